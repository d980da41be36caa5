//! Saves on the disk: where they go, and what a crash, damage or a full disk does to them.

use std::time::Duration;

use crate::support::{Running, Sandbox};

/// Loads slot 0 if there is one. A adds one and saves.
const COUNTER: &str = r#"
var count = 0
on setup { if has_save(0) { load_game(0) } }
on update { if frame_counter == 2 { print("count {count}") } }
on key_pressed {
    count += 1
    save_game(0)
}
"#;

fn counter() -> Sandbox {
    let sandbox = Sandbox::with_game(COUNTER);
    sandbox.write("save.replay", "4 a\n6 end\n");
    sandbox
}

const SAVE: &str = "game --headless --input save.replay --data-dir data";

#[test]
fn a_save_is_there_in_the_next_run() {
    let sandbox = counter();
    assert_eq!([(); 3].map(|()| sandbox.run(SAVE).ok()), ["count 0\n", "count 1\n", "count 2\n"]);
}

#[test]
fn without_a_data_dir_a_headless_run_keeps_nothing() {
    let sandbox = counter();
    for _ in 0..2 {
        assert_eq!(sandbox.run("game --headless --input save.replay").ok(), "count 0\n");
    }
    assert!(!sandbox.path("home").exists());
}

#[test]
fn a_damaged_save_is_reported_and_kept_and_the_previous_one_loads() {
    let sandbox = counter();
    (0..3).for_each(|_| drop(sandbox.run(SAVE).ok()));
    let zeros = vec![0; std::fs::read(sandbox.path("data/slot0.save")).unwrap().len()];
    sandbox.write("data/slot0.save", &zeros);
    sandbox.run(SAVE).ends(0, &["count 2", "damaged", "slot0.save"]);
    assert_eq!(std::fs::read(sandbox.path("data/slot0.save.damaged1")).unwrap(), zeros);
    assert_eq!(sandbox.run(SAVE).ok(), "count 3\n");
}

#[test]
fn a_recording_holds_the_saves_that_it_began_with() {
    let sandbox = counter();
    for name in ["none", "one"] {
        let recorded = sandbox.run(&format!("{SAVE} --state-hash --record {name}.replay")).ok();
        for data in ["", "--data-dir data"] {
            let replay = format!("game --headless --state-hash --input {name}.replay {data}");
            assert_eq!(sandbox.run(&replay).ok(), recorded);
        }
    }
}

const WATCHER: &str = r#"
on update {
    if frame_counter == 1 { save_game(0) }
    if frame_counter == 2 { print("failed: {save_error() != ""}") }
}
"#;

#[test]
fn a_script_sees_a_failed_write_and_so_does_its_replay() {
    let sandbox = Sandbox::with_game(WATCHER);
    let run = |options| sandbox.run(&format!("game --headless --frames 3 {options}"));
    assert_eq!(run("--data-dir data").ok(), "failed: false\n");
    sandbox.write("file", "not a folder");
    run("--data-dir file --record a.replay").ends(0, &["failed: true", "cannot save `slot0`"]);
    assert_eq!(run("--input a.replay").ok(), "failed: true\n");
}

/// A limit on the size of files makes a write fail just as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_save_alone() {
    let sandbox = Sandbox::with_game(WATCHER);
    sandbox.run("game --headless --frames 3 --data-dir data").ok();
    let files = || {
        Vec::from_iter(
            sandbox
                .path("data")
                .read_dir()
                .unwrap()
                .map(|file| std::fs::read(file.unwrap().path()).unwrap()),
        )
    };
    let before = files();
    let mut command = std::process::Command::new("sh");
    let script =
        "trap '' XFSZ; ulimit -f 0; exec \"$0\" game --headless --frames 3 --data-dir data";
    command.args(["-c", script, env!("CARGO_BIN_EXE_hblank")]).current_dir(sandbox.path(""));
    assert_eq!(crate::support::Ran::from(&mut command).ok(), "failed: true\n");
    assert_eq!(files(), before);
}

/// Saves on every frame, and says what it loaded and each count that is safely saved.
const SAVER: &str = r#"
var count = 0
var copies: [int; 500]
on setup { if has_save(0) { load_game(0) } }
on update {
    if frame_counter == 2 {
        for copy in copies { assert(copy == count) }
        print("loaded {count}")
    } else if frame_counter > 2 {
        print("saved {count}")
        count += 1
        for i in 0..500 { copies[i] = count }
        save_game(0)
    }
}
"#;

#[test]
fn a_kill_at_any_moment_leaves_a_whole_save_old_or_new() {
    let sandbox = Sandbox::with_game(SAVER);
    let number = |line: &String| line.split(' ').nth(1).and_then(|it| it.parse::<u64>().ok());
    let (mut saved, mut random) = (0, 1u64);
    for kill in 0..=200 {
        let game =
            Running::start(sandbox.command("game --headless --frames 99999999 --data-dir data"));
        let start = game.until("loaded");
        assert_eq!(start.len(), 1, "after kill {kill}: {start:#?}");
        let loaded = number(&start[0]).unwrap();
        assert!(
            [saved, saved + 1].contains(&loaded),
            "kill {kill}: saved {saved}, loaded {loaded}"
        );
        game.until("saved");
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        std::thread::sleep(Duration::from_micros((random >> 33) % 12_000));
        saved = game.kill().iter().filter_map(number).next_back().unwrap_or(loaded);
    }
    assert!(saved > 0, "no save ever finished");
}

#[test]
fn the_profile_is_on_the_disk_when_the_run_ends() {
    let script =
        "profile var frames = 0\non setup { print(\"{frames}\") }\non update { frames += 1 }";
    let sandbox = Sandbox::with_game(script);
    let run = |()| sandbox.run("game --headless --frames 500 --data-dir data").ok();
    assert_eq!([(); 2].map(run), ["0\n", "500\n"]);
}
