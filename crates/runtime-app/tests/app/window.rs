//! Games in a real window, with real keys.

use std::time::{Duration, Instant};

use crate::support::{Ran, Sandbox, read_png};
use crate::xvfb::Xvfb;

/// Says what it is told, and quits on Select.
const ECHO: &str = r#"
var x = 0
on setup { print("ready") }
on update { if down(Button.Right) { x += 1 } }
on key_pressed {
    if pressed(Button.Right) { print("right") }
    if pressed(Button.A) { print("a") }
    if pressed(Button.A, 1) { print("second a") }
    if pressed(Key.MouseLeft) { print("click {pointer_x()} {pointer_y()}") }
    if typed() == "Q" { print("capital") }
    if pressed(Button.Select) { quit() }
}
on key_released { if released(Button.Right) { print("let go") } }
on changed(r248) { print("fps {r248 & 1}") }
on changed(r252) { print("piccount {r252}") }
"#;

#[test]
fn real_keys_reach_the_game_and_their_recording_replays_headless() {
    let (sandbox, x) = (Sandbox::with_game(ECHO), Xvfb::start());
    let game = x.play(&sandbox, "game --scale 2 --record a.replay --state-hash");
    x.xdotool("keydown Right");
    game.until("right");
    x.xdotool("key shift+q");
    let mut played = game.until("capital");
    x.xdotool("key --delay 0 z b keyup Right");
    x.xdotool(&format!("mousemove --window {} 241 193 click 1", x.window()));
    x.xdotool("key F3 sleep 0.1 key Tab");
    played.extend(game.finish());
    played.retain(|line| !line.starts_with('['));
    for line in ["a", "second a", "capital", "let go", "click 120 96"] {
        assert!(played.iter().any(|played| played == line), "no {line} in {played:#?}");
    }
    let replayed = sandbox.run("game --headless --input a.replay --state-hash").ok();
    assert_eq!(replayed, format!("ready\nright\n{}\n", played.join("\n")));
}

#[test]
fn a_replay_gives_one_hash_and_picture_however_it_is_played() {
    let script = format!("{ECHO}on draw {{ draw_rect(x, 9, 9, 9, 0x30a0ff) }}");
    let (sandbox, x) = (Sandbox::with_game(&script), Xvfb::start());
    sandbox.write("a.replay", "2-20 right\n10 register 247 3\n15 p2 a\n");
    let run = "game --input a.replay --frames 30 --state-hash --screenshot a.png";
    let headless = sandbox.run(&format!("{run} --headless")).ok();
    let picture = read_png(&sandbox.path("a.png"));
    for options in [
        "--renderer cpu",
        "--renderer gpu --scale 1",
        "--no-frame-lock --frame-skip 2",
        "--fullscreen",
    ] {
        assert_eq!(Ran::from(&mut x.command(&sandbox, &format!("{run} {options}"))).ok(), headless);
        assert!(read_png(&sandbox.path("a.png")) == picture, "{options}");
    }
    assert!(!sandbox.path("home/hblank").exists(), "a replay must not touch the player's folder");
}

/// These are bounds that hold under any load. The benchmark measures how well the pace is kept.
#[test]
fn the_frame_lock_holds_the_game_to_sixty_frames_a_second_until_it_is_lifted() {
    let (sandbox, x) = (Sandbox::with_game(""), Xvfb::start());
    let time = |options| {
        let start = Instant::now();
        Ran::from(&mut x.command(&sandbox, &format!("game --scale 1 {options}"))).ok();
        start.elapsed()
    };
    assert!(time("--frames 60") >= Duration::from_secs(1));
    assert!(time("--frames 3600 --no-frame-lock --frame-skip 9") < Duration::from_secs(59));
    sandbox.write("game/main.hb", "on setup { r251 = 1\n r250 = 9 }");
    assert!(time("--frames 3600") < Duration::from_secs(59));
}

#[test]
fn keys_are_let_go_with_the_focus_and_a_hidden_or_tiny_window_plays_on() {
    let (sandbox, x) = (Sandbox::with_game(ECHO), Xvfb::start());
    let game = x.play(&sandbox, "game --scale 1");
    let window = x.window();
    x.xdotool("keydown Right");
    game.until("right");
    x.xdotool(&format!("windowsize {window} 1 1 windowunmap --sync {window}"));
    game.until("let go");
    x.xdotool(&format!(
        "keyup Right windowmap --sync {window} windowfocus --sync {window} key Tab"
    ));
    game.finish();
}

#[test]
fn the_screenshot_key_counts_on_and_never_overwrites() {
    let (sandbox, x) =
        (Sandbox::with_game(&format!("{ECHO}on setup {{ r252 = 6 }}")), Xvfb::start());
    sandbox.write("home/hblank/test-game/screenshots/screenshot0007.png", "mine");
    let game = x.play(&sandbox, "game --scale 2");
    for count in [7, 9] {
        x.xdotool("key F12");
        game.until(&format!("piccount {count}"));
    }
    let shot = |number| format!("home/hblank/test-game/screenshots/screenshot000{number}.png");
    assert_eq!(sandbox.read(&shot(7)), "mine");
    assert_eq!([6, 8].map(|number| read_png(&sandbox.path(&shot(number))).0), [[256, 224]; 2]);
}

#[test]
fn vsync_follows_both_its_register_and_fullscreen() {
    let script = format!("{ECHO}on key_pressed {{ if pressed(Button.B) {{ r247 = 2 }} }}");
    let (sandbox, x) = (Sandbox::with_game(&script), Xvfb::start());
    let game = x.play(&sandbox, "game --scale 1 --renderer gpu");
    for (key, vsync) in [("F11", true), ("x", false), ("alt+Return", true)] {
        x.xdotool(&format!("key {key}"));
        game.until(&format!("vsync={vsync}"));
    }
}

#[test]
fn a_key_rebound_in_the_menu_works_at_once_and_in_the_next_run() {
    let (sandbox, x) = (Sandbox::with_game(ECHO), Xvfb::start());
    let game = x.play(&sandbox, "game --scale 1 --data-dir data");
    let press = |key: &str, answer: &str| {
        x.xdotool(&format!("key {key}"));
        game.until(answer);
    };
    press("F1", "menu: open=true");
    // Player 1's controls, then the row of Right, then the new key.
    for key in ["Up", "Up", "Up", "Return", "Down", "Down", "Down", "Return"] {
        press(key, "menu: Stay");
    }
    press("e", "menu: offered");
    press("F1", "menu: open=false");
    press("e", "right");
    x.xdotool("key Tab");
    game.finish();
    assert!(sandbox.read("data/settings.toml").contains("right = [\"E\"]"));
    let game = x.play(&sandbox, "game --scale 1 --data-dir data");
    x.xdotool("key Right e Tab");
    assert_eq!(game.finish().iter().filter(|line| *line == "right").count(), 1);
}
