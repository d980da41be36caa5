//! Scripts, replays and saves with their words swapped, dropped and borrowed at random. None may
//! cause a panic. The runs are seeded, and `HBLANK_FUZZ` sets the number of cases.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use runtime_core::assets::Files;
use runtime_core::game::{Content, Game, Start};
use runtime_core::input::{InputRecord, Replay, StoredFile};

use super::{expectations, load, show};

const ODD_WORDS: [&str; 8] =
    ["0", "-1", "99999999999", "9223372036854775807", "1e999", "null", "é", "\""];

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Gives `judge` mangled copies of the originals, and shows the copy on which it panics.
fn mangle(originals: &[String], usual_cases: usize, judge: impl Fn(&str)) {
    let originals: Vec<Vec<&str>> =
        originals.iter().map(|text| text.split_inclusive(|c| !is_word(c)).collect()).collect();
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut below = |count: usize| random.next_u32() as usize % count;
    for _ in 0..std::env::var("HBLANK_FUZZ").map_or(usual_cases, |cases| cases.parse().unwrap()) {
        let original = &originals[below(originals.len())];
        let mut words: Vec<String> = original.iter().map(|&word| word.into()).collect();
        for _ in 0..1 + below(3) {
            let donor = if below(3) == 0 { &originals[below(originals.len())] } else { original };
            let (at, borrowed) = (below(words.len()), donor[below(donor.len())]);
            let ending = words[at].trim_start_matches(is_word);
            words[at] = match below(7) {
                0 => String::new(),
                1 => borrowed.into(),
                2 => format!("{}{ending}", ODD_WORDS[below(ODD_WORDS.len())]),
                _ => format!("{}{ending}", borrowed.trim_end_matches(|c| !is_word(c))),
            };
        }
        let text = words.concat();
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| judge(&text)));
        assert!(outcome.is_ok(), "on this:\n{text}");
    }
}

#[test]
fn a_mangled_script_runs_alike_on_both_tiers_or_is_refused_with_its_line() {
    let is_slow = |path: &Path| {
        ["endless_loop", "garbage"].iter().any(|slow| path.to_string_lossy().contains(slow))
    };
    let without_comments = |script: String| {
        script.lines().flat_map(|line| [line.split("//").next().unwrap_or(""), "\n"]).collect()
    };
    let scripts = expectations::scripts().into_iter().filter(|(path, _)| !is_slow(path));
    mangle(
        &scripts.map(|(_, script)| without_comments(script)).collect::<Vec<_>>(),
        150,
        |script| {
            let content = match load(script, &[]) {
                Ok(content) => content,
                Err(errors) => {
                    return assert!(
                        errors.iter().all(|error| error.to_string().contains("main.hb:")),
                        "{}",
                        show(&errors)
                    );
                }
            };
            let [interpreted, native] = [false, true].map(|native| {
                content.program.native.force(native);
                let mut game = Game::new(content.clone(), Start::default())?;
                (0..4).try_for_each(|_| game.step(&Default::default(), false)).map(|()| game.hash())
            });
            assert_eq!(interpreted, native);
        },
    );
}

#[test]
fn a_mangled_replay_plays_or_is_refused_with_its_line() {
    let every_word = r#"version 1
        level 0 0
        0 platform linux
        0 stored slot0 aGk=
        1-9 right a p2 stick 5 -100 # a comment
        2 click 1 2
        3 rightclick 3 4 point 9 9
        4 type look
        5 key escape text "a\n"
        6 register 247 3
        7 failed slot0 "full"
        12 end"#;
    let every_word: String = every_word.lines().flat_map(|line| [line.trim(), "\n"]).collect();
    assert!(Replay::parse("a.replay", &every_word).is_ok());
    let content =
        super::content("on update { print(typed(), stick_x(1), pointer_x(), has_save(0)) }", &[]);
    mangle(&[every_word], 300, |text| match Replay::parse("a.replay", text) {
        Ok(replay) => {
            let mut game = Game::new(content.clone(), Start::default()).unwrap();
            (0..13).for_each(|frame| game.step(&replay.record(frame), false).unwrap());
        }
        Err(errors) => assert!(show(&errors).contains("a.replay:"), "{}", show(&errors)),
    });
}

/// The checksum is made right again, so that the mangled values reach the game.
#[test]
fn a_mangled_save_loads_or_is_refused() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/games/adventure/saves");
    let content = Content::load(Files::open(&folder).unwrap()).unwrap();
    let replay =
        Replay::parse("", &fs::read_to_string(folder.join("tests/resumes.replay")).unwrap())
            .unwrap();
    let (mut game, mut frames) =
        (Game::new(content.clone(), Start::default()).unwrap(), 0..replay.frames());
    let save = frames.find_map(|frame| {
        game.step(&replay.record(frame), false).unwrap();
        game.output().writes.first().cloned()
    });
    let (save, just_saved) = (save.unwrap(), game.snapshot());
    let body = String::from_utf8_lossy(&save.bytes).split_once('\n').unwrap().1.to_owned();
    mangle(&[body], 40, |body| {
        let bytes = format!("hblank save 1 {:08x}\n{body}", crc32fast::hash(body.as_bytes()));
        let mut stored =
            vec![StoredFile { name: save.name.clone(), bytes: bytes.into_bytes().into() }];
        let mut game = Game::new(content.clone(), Start::default()).unwrap();
        game.restore(&just_saved);
        let outcome = frames.clone().try_for_each(|frame| {
            game.step(
                &InputRecord { stored: std::mem::take(&mut stored), ..replay.record(frame) },
                true,
            )
        });
        assert!(
            outcome.err().is_none_or(|errors| errors.iter().all(|error| error.place.is_some()))
        );
    });
}
