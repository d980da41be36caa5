//! `hblank test`.

use crate::support::{Sandbox, read_png};

const GAME: &str = r#"
var presses = 0
on key_pressed {
    presses += 1
    print("press {presses}")
    assert(presses < 3)
}
on draw { draw_rect(presses, 0, 1, 1, 0xffffff) }
"#;

#[test]
fn it_reports_each_test_as_cargo_does() {
    let sandbox = Sandbox::with_game(GAME);
    sandbox.write("game/tests/silent.replay", "");
    sandbox.write("game/tests/more/right.replay", "1 a");
    sandbox.write("game/tests/more/right.out", "\u{feff}press 1\r\n");
    sandbox.write("game/tests/wrong.replay", "1 a\n3 a");
    sandbox.write("game/tests/wrong.out", "press 1\npress 7\n");
    sandbox.write("game/tests/asserts.replay", "1 a\n3 a\n5 a");
    sandbox.run("test game").ends(1, &[
        "running 4 tests\ntest asserts ... FAILED\ntest more/right ... ok\ntest silent ... ok\n",
        "main.hb:6",
        "on frame 5",
        "---- wrong ----",
        " press 1\n-press 7\n+press 2\n",
        "test result: FAILED. 2 passed; 2 failed; 0 filtered out",
    ]);
    sandbox.run("test game/game.toml right").ends(0, &["ok. 1 passed; 0 failed; 3 filtered out"]);
}

#[test]
fn accept_takes_new_output_and_pictures_but_never_a_fault() {
    let sandbox = Sandbox::with_game(GAME);
    sandbox.write("game/tests/a.replay", "1 a");
    sandbox.write("game/tests/a.png", "");
    sandbox.run("test game").ends(1, &["+press 1", "a.png", "--accept"]);
    sandbox.run("test game --accept").ends(0, &["accepted"]);
    assert_eq!(sandbox.read("game/tests/a.out"), "press 1\n");
    assert_eq!(read_png(&sandbox.path("game/tests/a.png")).1[4..8], [255; 4]);
    sandbox.run("test game").ends(0, &["test a ... ok\n"]);
    assert!(!sandbox.path("game/tests/a.actual.png").exists());

    sandbox.write("game/tests/a.replay", "1 a\n3 a");
    sandbox
        .run("test game")
        .ends(1, &["2 of its pixels differ, the first at 1, 0", "a.actual.png"]);
    sandbox.write("game/tests/a.replay", "1 a\n3 a\n5 a");
    sandbox.run("test game --accept").ends(1, &["main.hb:6"]);
    assert_eq!(sandbox.read("game/tests/a.out"), "press 1\n");
}

#[test]
fn an_expected_error_must_happen_and_match() {
    let sandbox = Sandbox::with_game("on update { prnt(\"a\") }");
    sandbox.write("game/tests/a.replay", "");
    sandbox.run("test game").ends(1, &["main.hb:1"]);
    sandbox.write("game/tests/a.error", "main.hb:1\nprnt\n");
    sandbox.run("test game").ends(0, &["1 passed"]);
    sandbox.write("game/tests/a.error", "main.hb:2\n");
    sandbox.run("test game").ends(1, &["lacks \"main.hb:2\""]);
    sandbox.write("game/main.hb", "");
    sandbox.run("test game").ends(1, &["expects an error"]);
}

#[test]
fn a_game_with_no_tests_is_told_how_to_make_one() {
    Sandbox::with_game("").run("test game").ends(0, &["running 0 tests", "--record"]);
}
