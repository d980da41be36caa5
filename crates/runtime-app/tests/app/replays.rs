//! `--input` and `--record`.

use crate::support::{Sandbox, repository};

const ECHO: &str = r#"
on key_pressed {
    if pressed(Button.Right) { print("{frame_counter} right") }
    if pressed(Button.A) { print("{frame_counter} a") }
}
on changed(r247) { print("{frame_counter} vsync {r247}") }
"#;

#[test]
fn a_headless_run_ends_with_its_replay_unless_frames_says_otherwise() {
    let sandbox = Sandbox::with_game("on update { print(\"{frame_counter}\") }");
    sandbox.write("a.replay", "1-2 a\n");
    let frames = |options| sandbox.run(&format!("game --headless --input a.replay {options}")).ok();
    assert_eq!(
        ["", "--frames 2", "--frames 4"].map(frames),
        ["0\n1\n2\n", "0\n1\n", "0\n1\n2\n3\n"]
    );
}

#[test]
fn a_replay_works_as_windows_editors_save_it() {
    let sandbox = Sandbox::with_game(ECHO);
    let text = "\u{feff}3\tright # é\r\n5-6  A\r\n";
    sandbox.write("utf8.replay", text);
    sandbox.write("utf16.replay", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    for name in ["utf8", "utf16"] {
        let printed = sandbox.run(&format!("game --headless --input {name}.replay")).ok();
        assert_eq!(printed, "3 right\n5 a\n");
    }
}

#[test]
fn a_recording_of_a_replay_gives_the_same_run() {
    let sandbox = Sandbox::with_game(ECHO);
    sandbox.write("game/zone00/zone.toml", "[act.0]\n[act.1]\n");
    sandbox.write("a.replay", "3-9 right\n5 a register 247 3\n7 type hello\n");
    let first =
        "game --headless --state-hash --input a.replay --act 1 --frames 20 --record b.replay";
    let first = sandbox.run(first).ok();
    assert!(first.contains("vsync 3"), "{first}");
    assert_eq!(sandbox.run("game --headless --state-hash --input b.replay").ok(), first);
}

#[test]
fn the_recording_of_a_fault_shows_it_again() {
    let sandbox = Sandbox::with_game(
        "on key_pressed { assert(not_now()) }\nfn not_now() -> bool { return false }",
    );
    sandbox.write("a.replay", "4 b\n9 end");
    sandbox.run("game --headless --input a.replay --record b.replay").ends(1, &["main.hb:1"]);
    sandbox.run("game --headless --input b.replay").ends(1, &["main.hb:1"]);
}

#[test]
fn a_version_1_replay_plays() {
    let sandbox = Sandbox::with_game(ECHO);
    sandbox.write("game/zone01/zone.toml", "[act.2]\n");
    sandbox.write("game/zone00/zone.toml", "[act.0]\n");
    sandbox.write("game/start.hb", "on act_init { print(\"{zone} {act} on {r8}\") }");
    std::fs::copy(repository().join("tests/fixtures/replay-v1.replay"), sandbox.path("a")).unwrap();
    let printed = sandbox.run("game --headless --input a").ok();
    assert_eq!(printed, "1 2 on 1\n10 right\n10 a\n41 vsync 3\n72 right\n");
}
