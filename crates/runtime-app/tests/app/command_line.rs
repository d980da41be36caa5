//! Options, exit statuses and the two output streams.

use std::process::Stdio;

use crate::support::{Sandbox, read_png};

const COUNTER: &str = "on update { print(\"{frame_counter}\") }";

#[test]
fn a_game_is_named_by_its_folder_or_its_def_with_or_without_run() {
    let sandbox = Sandbox::with_game(COUNTER);
    for game in ["game", "run game", "game/game.toml", "--mute game"] {
        assert_eq!(sandbox.run(&format!("{game} --headless --frames 3")).ok(), "0\n1\n2\n");
    }
}

#[test]
fn a_wrong_command_line_exits_with_2_and_prints_nothing() {
    let sandbox = Sandbox::with_game(COUNTER);
    for (arguments, part) in [
        ("", "name a game"),
        ("chek game", "did you mean 'check'?"),
        ("game other", "unexpected argument 'other'"),
        ("game --headless", "--frames"),
        ("game --render-all --frames 1", "--headless"),
        ("game --vsync 4", "fullscreen"),
        ("game --scale 0", "--scale"),
        ("game --frames many", "--frames"),
        ("game --fulscreen", "--fullscreen"),
        ("new x --template racer", "platformer"),
    ] {
        let ran = sandbox.run(arguments);
        ran.ends(2, &[part]);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn a_fault_exits_with_1_and_names_its_place() {
    let sandbox = Sandbox::with_game("var n = 2\non update {\n  n -= 1\n  print(\"{6 / n}\")\n}");
    let ran = sandbox.run("game --headless --frames 9 --state-hash");
    ran.ends(1, &["main.hb:4"]);
    assert_eq!(ran.out, "6\n");
    sandbox.write("bad.replay", "1 a\n2 jump\n");
    std::fs::File::create(sandbox.path("huge.replay")).unwrap().set_len(33 << 20).unwrap();
    for (arguments, part) in [
        ("game --headless --input huge.replay", "over 32 MiB"),
        ("nowhere --headless --frames 1", "nowhere"),
        ("game --headless --input bad.replay", "bad.replay:2"),
        ("game --headless --input none.replay", "none.replay"),
        ("game --headless --frames 1 --zone 7", "zone 7"),
        ("game --headless --frames 1 --screenshot no/a.png", "no/a.png"),
        ("game --headless --frames 1 --audio-out no/a.wav", "no/a.wav"),
        ("game --headless --frames 1 --record no/a.replay", "no/a.replay"),
    ] {
        sandbox.run(arguments).ends(1, &[part]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_how_to_run_without_one() {
    Sandbox::with_game(COUNTER).run("game").ends(1, &["cannot open a window", "--headless"]);
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let sandbox = Sandbox::with_game(COUNTER);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command =
        sandbox.command("game --headless --frames 50 --state-hash --screenshot a.png");
    assert!(command.stdout(writer).stderr(Stdio::null()).status().unwrap().success());
    assert!(sandbox.path("a.png").exists());
}

#[test]
fn options_set_their_registers_without_changing_the_hash() {
    let sandbox = Sandbox::with_game("on setup { print(\"{r247} {r248 & 1} {r250} {r251}\") }");
    let run =
        |options| sandbox.run(&format!("game --headless --frames 5 --state-hash {options}")).ok();
    let hash = run("").strip_prefix("1 0 0 0\n").unwrap().to_owned();
    assert_eq!(run("--vsync on --fps --frame-skip 2 --no-frame-lock"), format!("3 1 2 1\n{hash}"));
    assert_eq!(run("--vsync 0 --render-all"), format!("0 0 0 0\n{hash}"));
}

#[test]
fn zone_and_act_choose_the_first_level() {
    let sandbox = Sandbox::with_game("on act_init { print(\"{zone} {act}\") }");
    sandbox.write("game/zone00/zone.toml", "[act.0]\n[act.1]\n");
    sandbox.write("game/zone03/zone.toml", "[act.1]\n[act.2]\n");
    let start = |options| sandbox.run(&format!("game --headless --frames 1 {options}")).ok();
    let starts = ["", "--act 1", "--zone 3", "--zone 3 --act 2"].map(start);
    assert_eq!(starts, ["0 0\n", "0 1\n", "3 1\n", "3 2\n"]);
}

#[test]
fn the_screenshot_is_of_the_last_frame_even_if_that_was_skipped() {
    let sandbox = Sandbox::with_game(
        "var x = -1\non update { x += 1 }\non draw { draw_rect(x, 0, 1, 1, 0xff0000) }",
    );
    for options in ["", "--frame-skip 3", "--renderer gpu"] {
        sandbox.run(&format!("game --headless --frames 7 --screenshot a.png {options}")).ok();
        let (size, pixels) = read_png(&sandbox.path("a.png"));
        assert_eq!(size, [256, 224]);
        assert_eq!(
            pixels.chunks(4).position(|pixel| pixel == [255, 0, 0, 255]),
            Some(6),
            "{options}"
        );
    }
}

#[test]
fn audio_out_has_800_stereo_samples_a_frame() {
    let sandbox = Sandbox::with_game("");
    sandbox.run("game --headless --frames 7 --audio-out a.wav").ok();
    let wav = hound::WavReader::open(sandbox.path("a.wav")).unwrap();
    let spec = wav.spec();
    assert_eq!((spec.sample_rate, spec.channels, spec.bits_per_sample), (48_000, 2, 16));
    assert_eq!(wav.duration(), 7 * 800);
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Sandbox::new().run(&format!("completions {shell}")).ok().contains("no-frame-lock"));
    }
}
