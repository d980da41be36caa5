//! Damaged files load or give an error with a place, and never panic.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::{gradient, images, load_files};
use crate::assets::Files;

const GAME: &str = "title = 'A'
resolution = [320, 224]
start = { zone = 0, act = 0 }
music.a = { file = 'a.ogg', loop_start = 1, loop_end = 2 }
adventure = { ignored_words = ['a'], words = [['look', 'see']] }
fonts.a = { image = 'a.png', frame = [4, 4], chars = 'ab', proportional = true, spacing = 1 }
sprites.b = { image = 'a.aseprite', frame = [1, 1], number = 1 }
[sprites.a]
image = 'a.png'
frame = [4, 4]
margin = 1
spacing = 2
animations.run = { frames = ['0-2', 1], delay = [1, 2, 3, 4], loop = 'ping-pong', loop_from = 1 }";

const ZONE: &str = "[act.0]
map = '../a.tmx'
palettes = ['../a.aseprite', ['#010203']]
cycles = [{ first = 1, last = 2, delay = 3 }]";

const MAP: &str = "<map width='2' height='1' tilewidth='4' tileheight='4' infinite='0'>
<tileset firstgid='1' source='a.tsx'/>
<tileset firstgid='5' tilerendersize='grid' fillmode='preserve-aspect-fit'>
<tile id='1' x='1' y='2' width='3' height='5'><image source='a.png' trans='000000'/></tile></tileset>
<group offsetx='1' parallaxx='2'><layer width='2' height='1'><data encoding='csv'>1,6</data></layer>
<layer><data encoding='base64'><chunk x='-3' y='4' width='1' height='1'>AQAAAA==</chunk></data></layer>
</group><imagelayer repeatx='1'><image source='a.aseprite'/></imagelayer>
<objectgroup><object id='1' gid='2' x='3'/><object template='a.tx' rotation='4'/></objectgroup></map>";

const TILESET: &str = "<tileset tilewidth='4' tileheight='4' margin='1' spacing='1'>
<tileoffset x='1' y='2'/><image source='a.png'/><tile id='1' type='A'>
<animation><frame tileid='7' duration='9'/></animation>
<objectgroup><object x='1'><polygon points='0,0 1,2 3,4'/></object></objectgroup></tile></tileset>";

const TEMPLATE: &str = "<template><tileset firstgid='2' source='a.tsx'/><object gid='8'>
<properties><property name='a' type='int' value='1'/></properties></object></template>";

fn whole_game() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("game.toml", GAME.into()),
        ("zone00/zone.toml", ZONE.into()),
        ("a.tmx", MAP.into()),
        ("a.tsx", TILESET.into()),
        ("a.tx", TEMPLATE.into()),
        ("a.png", gradient(16, 16)),
        ("a.ogg", "only its name is checked here".into()),
        ("a.aseprite", images::aseprite(&[images::tilemap_frame(), Vec::new()])),
    ]
}

fn fault_count(game: Vec<(&str, Vec<u8>)>) -> usize {
    let (assets, mut faults) = load_files(Files::from_memory(game));
    for act in assets.zones.values().flat_map(|zone| zone.acts.values()) {
        faults.extend(assets.map(act).err().into_iter().flatten());
        faults.extend(assets.palettes(act).err());
    }
    assert!(faults.iter().all(|fault| fault.place.is_some() && !fault.to_string().is_empty()));
    faults.len()
}

#[test]
fn the_undamaged_game_has_no_faults() {
    assert_eq!(fault_count(whole_game()), 0);
}

const NUMBERS: [&str; 10] =
    ["0", "-1", "255", "16384", "65535", "1048576", "67108864", "4294967295", "1e300", "nan"];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn changed_and_missing_bytes_never_panic(
        file: Index,
        changes in prop::collection::vec(any::<(Index, u8)>(), 0..4),
        cut in prop::option::weighted(0.2, any::<Index>()),
    ) {
        let mut game = whole_game();
        let (_, bytes) = file.get_mut(&mut game);
        changes.iter().for_each(|(at, byte)| *at.get_mut(bytes) = *byte);
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        fault_count(game);
    }

    #[test]
    fn extreme_numbers_never_panic(changes in prop::collection::vec(any::<[Index; 3]>(), 1..4)) {
        let mut game = whole_game();
        for [file, place, number] in changes {
            let (_, text) = file.get_mut(&mut game[..5]);
            let digits: Vec<_> = (0..text.len()).filter(|&at| text[at].is_ascii_digit()).collect();
            let at = *place.get(&digits);
            text.splice(at..=at, number.get(&NUMBERS).bytes());
        }
        fault_count(game);
    }
}
