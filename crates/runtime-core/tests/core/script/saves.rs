//! Save slots and the profile, as the simulation sees them.

use runtime_core::game::{Game, Start};
use runtime_core::input::{InputRecord, StoredFile, WriteResult};

use super::{content, game, run, step};

const TWO_ACTS: [(&str, &str); 1] = [("zone00/zone.toml", "[act.0]\n[act.1]")];

/// The files that a game writes in its first frames.
fn written(script: &str, frames: usize) -> Vec<StoredFile> {
    let mut game = Game::new(content(script, &TWO_ACTS), Start::default()).unwrap();
    (0..frames).flat_map(|_| (run(&mut game, 1), game.output().writes.clone()).1).collect()
}

/// What a game prints when it starts with these files.
fn printed(script: &str, stored: Vec<StoredFile>, frames: usize) -> String {
    let mut game = Game::new(content(script, &TWO_ACTS), Start::default()).unwrap();
    step(&mut game, &InputRecord { stored, ..Default::default() }) + &run(&mut game, frames - 1)
}

#[test]
fn loading_puts_everything_back_and_entry_code_does_not_count_twice() {
    let script = r#"
        var visits = 0
        temp var door = false
        var pet: Dog
        object Dog {}
        script greet() { R1 += 1; loop { wait(2); print("background") } }
        on act_init { visits += 1; door = false; start greet() }
        on update {
            match frame_counter {
                0 => set_level(0, 1)
                1 => { door = true; pet = spawn(Dog, 0, 0); reg_set(0x4000, 5); v200 = 6; f200 = true }
                2 => { save_game(3); visits = 50; R1 = 50; v200 = 0; set_level(0, 0) }
                3 => load_game(3)
                _ => print(act, visits, door, pet, R1, reg_get(0x4000), v200, f200)
            }
        }"#;
    let state = "1 2 true none 2 5 6 true\n";
    assert_eq!(printed(script, Vec::new(), 7), format!("{state}{state}{state}background\n"));
}

#[test]
fn a_save_survives_its_author_changing_the_variables() {
    let before = r#"
        enum Mood { Calm, Angry, Gone }
        struct Hero { name: text, health: int, old: bool }
        var removed = 1
        var moods = [Mood.Angry, Mood.Gone]
        var hero = Hero { name: "Zoë", health: 3, old: true }
        var shrunk = [1, 2, 3]
        var grown = [0.1, 0.2]
        var widened = 4
        var retyped = "x"
        on update { save_game(0) }"#;
    let after = r#"
        enum Mood { Sad, Calm, Angry }
        struct Hero { luck: int, health: int, name: text }
        var retyped = 8
        var widened = 0.0
        var added = 7
        var grown = [9.0; 3]
        var shrunk: [int; 2]
        var hero = Hero { luck: 5, health: 0, name: "" }
        var moods = [Mood.Calm; 2]
        on setup { added = 100; load_game(0) }
        on update { print(retyped, widened, added, grown, shrunk, hero, moods) }"#;
    let expected =
        "8 4 7 [0.1, 0.2, 9] [1, 2] { luck: 5, health: 3, name: \"Zoë\" } [Angry, Calm]\n";
    assert_eq!(printed(after, written(before, 1), 1), expected);
}

#[test]
fn a_title_screen_reads_a_slot_without_loading_it() {
    let variables = "var name = \"new\"\nvar times = [0, 0]\n";
    let files = written(
        &format!("{variables}on update {{ name = \"Ada\"; times[1] = 9; R5 = 2; save_game(1) }}"),
        1,
    );
    let title = "on draw { for i in 0..2 { print(has_save(i), saved(i, name), saved(1, times[i]), saved(i, R5), name) } }";
    assert_eq!(
        printed(&format!("{variables}{title}"), files, 1),
        "false  0 0 new\ntrue Ada 9 2 new\n"
    );
}

#[test]
fn a_save_made_on_the_way_to_a_level_enters_it_once() {
    let entry = "var visits = 0\non act_init { visits += 1 }\n";
    let files = written(&format!("{entry}on update {{ set_level(0, 1); save_game(0) }}"), 1);
    assert_eq!(
        printed(
            &format!("{entry}on setup {{ load_game(0) }}\non update {{ print(act, visits) }}"),
            files,
            1
        ),
        "1 2\n"
    );
}

#[test]
fn the_profile_is_written_when_it_changes_and_is_no_part_of_a_slot() {
    let script = "profile var best = 1\non update { if frame_counter == 0 { save_game(0) }\n if frame_counter == 2 { best = 5 } }";
    let files = written(script, 6);
    assert_eq!(
        files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>(),
        ["slot0", "profile"]
    );
    let later =
        "profile var best = 1\non setup { print(best); load_game(0) }\non update { print(best) }";
    assert_eq!(printed(later, files, 1), "5\n5\n");
}

#[test]
fn a_failed_write_reaches_the_script() {
    let mut game = game(
        "on update { if frame_counter == 0 { save_game(0) }\n print(is_saving(), has_save(0), save_error()) }",
    );
    assert_eq!(run(&mut game, 1), "true true \n");
    let written =
        vec![WriteResult { name: "slot0".into(), error: Some("the disk is full".into()) }];
    assert_eq!(
        step(&mut game, &InputRecord { written, ..Default::default() }),
        "false false the disk is full\n"
    );
}

#[test]
fn the_saves_of_format_1_still_open() {
    let file = |name: &str, bytes: &[u8]| StoredFile { name: name.into(), bytes: bytes.into() };
    let files = vec![
        file("slot0", include_bytes!("../../../../../tests/fixtures/saves/1/slot0.save")),
        file("profile", include_bytes!("../../../../../tests/fixtures/saves/1/profile.save")),
    ];
    let script = r#"
        enum Mood { Calm, Angry }
        struct Hero { name: text, mood: Mood, speed: float }
        var heroes: [Hero; 1]
        temp var door = false
        profile var best = 0
        on setup { load_game(0) }
        on update { print(act, heroes, door, best, R1, reg_get(0x4001), v200, f200) }"#;
    assert_eq!(
        printed(script, files, 1),
        "1 [{ name: \"Zoë\", mood: Angry, speed: 0.1 }] true 42 -3 65535 7 true\n"
    );
}
