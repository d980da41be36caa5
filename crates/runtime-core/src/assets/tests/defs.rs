use super::{assert_faults, load, load_clean};
use crate::assets::{LoopMode, SongId, SpriteId};
use crate::picture::{Colour, Rect, Region};

const TITLE: (&str, &str) = ("game.toml", "title = 'A Game'");

#[test]
fn the_smallest_game_has_the_defaults_and_one_empty_level() {
    let assets = load_clean(&[TITLE]);
    let game = &assets.game;
    assert_eq!((&*game.id, game.resolution), ("a-game", [424, 240]));
    assert_eq!((game.user_registers, game.story_variables), (256, 368));
    assert!(assets.map(assets.act(0, 0).unwrap()).unwrap().is_none());
}

#[test]
fn one_run_reports_every_mistake_and_keeps_the_names() {
    let game = "titel = 'A'
        resolution = [0, 240]
        id = '../up'
        [sprites.ring]
        image = 'atr.png'
        [sprites.hero]
        image = 'art.png'
        farme = [16, 16]
        [music]
        harbour = 'a.xm'";
    let zone = "[act.0]\nmusic = 'harbor'\nwater = 3\n[act.one]";
    let (assets, faults) = load(&[("game.toml", game), ("zone00/zone.toml", zone)]);
    assert_faults(
        &faults,
        &[
            "game.toml:1: unknown key `titel` (did you mean `title`?)",
            "game.toml:2: `resolution` must be `[width, height]`",
            "game.toml:3: `id` must be",
            "game.toml:8: unknown key `farme` (did you mean `frame`?)",
            "zone00/zone.toml:2: there is no song named `harbor` (did you mean `harbour`?)",
            "zone00/zone.toml:3: unknown key `water` (did you mean `water_level`?)",
            "zone00/zone.toml:4: `one` is not an act's number",
            "game.toml:10: cannot find `a.xm`",
            "game.toml:5: cannot find `atr.png` (did you mean `art.png`?)",
        ],
    );
    assert_eq!(assets.sprites.names().collect::<Vec<_>>(), ["ring", "hero"]);
}

#[test]
fn a_backslash_between_double_quotes_gets_its_fix() {
    for path in [r#""art\ring.png""#, r#""art\hero.png""#, r#""art\up.png""#] {
        let (_, faults) = load(&[("game.toml", &format!("title = ''\nsounds.a = {path}"))]);
        assert_faults(&faults, &["game.toml:2: "]);
        assert!(faults[0].help.as_ref().unwrap().contains("single quotes"));
    }
}

#[test]
fn zones_may_skip_numbers_and_the_game_starts_at_the_first_level() {
    let game = (
        "game.toml",
        "title = ''\nmusic = { b = 'art.png', a = { file = 'art.png', loop_start = 4 } }",
    );
    let assets =
        load_clean(&[game, ("Zone07/Zone.toml", "[act.2]\nmusic = 'a'"), ("zone100/a.hb", "")]);
    assert_eq!(assets.zones.keys().collect::<Vec<_>>(), [&7, &100]);
    assert_eq!((assets.game.start_zone, assets.game.start_act), (7, 2));
    assert_eq!(assets.act(7, 2).unwrap().music, Some(SongId(1)));
    assert_eq!(assets.game.music[SongId(1)].loop_start, Some(4.0));
    assert_eq!(assets.zone_of("Zone07/boss/a.hb"), Some(7));
}

#[test]
fn an_adventures_script_files_make_their_acts_exist() {
    let game = ("game.toml", "title = ''\n[adventure]");
    let assets =
        load_clean(&[game, ("zone00/2.SCR", ""), ("zone00/5.scr", ""), ("zone00/x.scr", "")]);
    assert_eq!(assets.zones[&0].acts.keys().collect::<Vec<_>>(), [&2, &5]);
}

#[test]
fn a_start_must_exist_and_a_zone_must_have_its_own_number() {
    let (_, faults) = load(&[("game.toml", "title = ''\nstart = { zone = 1 }")]);
    assert_faults(&faults, &["game.toml:2: the game has no zone 1 act 0"]);
    let zones = ["zone001/zone.toml", "zone01/zone.toml", "zone2/zone.toml"].map(|path| (path, ""));
    let (_, faults) = load(&[TITLE, zones[0], zones[1], zones[2]]);
    assert_faults(&faults, &["zone01/zone.toml: `zone001` has", "zone2/zone.toml: `zone2` is not"]);
}

#[test]
fn a_sheet_is_cut_into_frames_with_animations() {
    let game = "title = ''
        [sprites.hero]
        image = 'art.png'
        frame = [14, 12]
        margin = 1
        spacing = 2
        number = 7
        hit_box = [-3, -4, 6, 8]
        [sprites.hero.animations]
        idle = 2
        run = { frames = ['3-1', 7], delay = [1, 2, 3, 4], loop = false }
        sway = { frames = '0-3', delay = 2, loop = 'ping-pong' }";
    let assets = load_clean(&[("game.toml", game)]);
    assert_eq!(assets.sprite_numbered(7), Some(SpriteId(0)));
    let hero = &assets.sprites[SpriteId(0)];
    assert_eq!((hero.frames.len(), hero.frames[5]), (8, Region::new(17, 15, 14, 12)));
    assert_eq!((hero.origin, hero.hit_box), ([7, 6], Some(Rect::new(-3, -4, 6, 8))));
    let played = |name| {
        let animation = &hero.animations[hero.animation(name).unwrap()];
        (animation.frames.iter().map(|at| (at.frame, at.delay)).collect::<Vec<_>>(), animation.mode)
    };
    assert_eq!(played("idle"), (vec![(2, 6)], LoopMode::From(0)));
    assert_eq!(played("run"), (vec![(3, 1), (2, 2), (1, 3), (7, 4)], LoopMode::Once));
    assert_eq!(played("sway").0, [0, 1, 2, 3, 2, 1].map(|frame| (frame, 2)));
}

#[test]
fn frames_must_fit_their_image_and_animations_their_sprite() {
    let game = "title = ''
        sprites.a = { image = 'art.png', frame = [65, 8], number = 1 }
        sprites.b = { image = 'art.png', frame = [32, 32], animations.run = '0-2' }
        sprites.c = { image = 'game.toml', number = 1 }";
    assert_faults(
        &load(&[("game.toml", game)]).1,
        &[
            "game.toml:2: no such frame fits the image, which is 64 x 32",
            "game.toml:3: there is no frame 2: this sprite has 0 to 1",
            "game.toml: cannot load the image `game.toml`: it is not a PNG",
            "game.toml:4: two sprites have the number 1",
        ],
    );
}

#[test]
fn a_proportional_font_is_trimmed_to_its_ink() {
    let game = "title = ''
        fonts.plain = { image = 'art.png', frame = [8, 8], first = 'A' }
        [fonts.thin]
        image = 'art.png'
        frame = [4, 1]
        chars = 'é!'
        proportional = true
        colour_key = '#000000'";
    let fonts = load_clean(&[("game.toml", game)]).fonts;
    let [plain, thin] = ["plain", "thin"].map(|name| &fonts[fonts.id(name).unwrap()]);
    assert_eq!((plain.glyphs[&'J'], plain.spacing), (Region::new(8, 8, 8, 8), 0));
    assert_eq!((thin.glyphs[&'é'], thin.spacing), (Region::new(1, 0, 3, 1), 1));
    assert_eq!((thin.glyphs.len(), thin.glyphs[&' '].width), (3, 2));
}

#[test]
fn palettes_come_from_lists_and_from_each_kind_of_file() {
    let zone = "[act.0]
        palettes = [['#010203', '#ff0000'], 'a.gpl', 'a.pal', 'a.hex']
        underwater = ['#010203']";
    let assets = load_clean(&[
        TITLE,
        ("zone00/zone.toml", zone),
        ("zone00/a.gpl", "GIMP Palette\nName: A\n#\n  1   2   3\tOne\n255 0 0 Red\n"),
        ("zone00/a.pal", "JASC-PAL\r\n0100\r\n2\r\n1 2 3\r\n255 0 0\r\n"),
        ("zone00/a.hex", "010203\nFF0000\n"),
    ]);
    let palettes = assets.palettes(assets.act(0, 0).unwrap()).unwrap();
    assert_eq!(palettes.dry, [[Colour::rgb(1, 2, 3), Colour::rgb(255, 0, 0)]; 4]);
    assert_eq!(palettes.underwater, [[Colour::rgb(1, 2, 3)]]);

    let assets = load_clean(&[TITLE, ("zone00/zone.toml", "[act.0]\npalettes = '../art.png'")]);
    let fault = assets.palettes(assets.act(0, 0).unwrap()).unwrap_err();
    assert_faults(
        &[fault],
        &["zone00/zone.toml:2: cannot use `art.png` as a palette: it has more"],
    );
}
