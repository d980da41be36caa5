//! `--dev` in a real window: files are edited while the game runs, and the screen is looked at.

use crate::support::{Running, Sandbox};
use crate::xvfb::Xvfb;

const RED: u32 = 0xFF_0000;
const GREEN: u32 = 0x00_FF00;
const BLUE: u32 = 0x00_00FF;
/// The background of the window's error message.
const MESSAGE: u32 = 0x18_1014;

/// Places in a window at twice the game's size: the script's square, the map's first tile, and a
/// part of the window that any message covers.
const SQUARE: [u32; 2] = [505, 440];
const TILE: [u32; 2] = [4, 4];
const UNDER_MESSAGE: [u32; 2] = [18, 40];

/// A corner of the inspector's first variable, and its colours at rest and while typed in.
const FIRST_FIELD: [u32; 2] = [330, 157];
const RESTING: u32 = 0x32_3232;
const TYPING: u32 = 0x0A_0A0A;

fn script(colour: &str) -> String {
    format!(
        r#"
var presses = 0
var ticks = 0
var divisor = 1
on setup {{ print("ready") }}
on update {{ ticks += 1 / divisor }}
on key_pressed {{
    if pressed(Button.A) {{
        presses += 1
        print("press {{presses}}")
    }}
    if pressed(Button.B) {{ divisor = 0 }}
}}
on draw {{ draw_rect(240, 208, 16, 16, {colour}) }}
"#
    )
}

fn map(tile: u32) -> String {
    format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
<layer name="ground" width="1" height="1"><data encoding="csv">{tile}</data></layer></map>"#
    )
}

/// Two tiles, each of one colour.
fn tiles(colours: [u32; 2]) -> Vec<u8> {
    let pixel = |at: usize| colours[at % 16 / 8].to_be_bytes().into_iter().skip(1);
    let mut bytes = Vec::new();
    let mut png = png::Encoder::new(&mut bytes, 16, 8);
    png.set_color(png::ColorType::Rgb);
    png.write_header()
        .unwrap()
        .write_image_data(&Vec::from_iter((0..128).flat_map(pixel)))
        .unwrap();
    bytes
}

fn start(options: &str) -> (Running, Sandbox, Xvfb) {
    let (sandbox, x) = (Sandbox::with_game(&script("0xFF0000")), Xvfb::start());
    sandbox.write("game/zone00/zone.toml", "[act.0]\nmap = \"map.tmx\"\n");
    sandbox.write("game/zone00/map.tmx", map(1));
    sandbox.write("game/zone00/tiles.png", tiles([GREEN, BLUE]));
    (x.play(&sandbox, &format!("game --dev --scale 2 {options}")), sandbox, x)
}

#[track_caller]
fn press(game: &Running, x: &Xvfb, expected_count: u32) {
    x.xdotool("key z");
    assert_eq!(game.until("press ").pop().unwrap(), format!("press {expected_count}"));
}

#[test]
fn edits_show_in_the_running_game_and_a_broken_one_waits_for_its_repair() {
    for renderer in ["cpu", "gpu"] {
        let (game, sandbox, x) = start(&format!("--renderer {renderer}"));
        x.await_colour(SQUARE, RED);
        x.await_colour(TILE, GREEN);
        press(&game, &x, 1);

        sandbox.write("game/main.hb", script("0x0000FF"));
        x.await_colour(SQUARE, BLUE);
        sandbox.write("game/zone00/map.tmx", map(2));
        x.await_colour(TILE, BLUE);
        sandbox.write("game/zone00/tiles.png", tiles([GREEN, RED]));
        x.await_colour(TILE, RED);
        press(&game, &x, 2);

        sandbox.write("game/main.hb", script("greem"));
        game.until("main.hb:14");
        x.await_colour(UNDER_MESSAGE, MESSAGE);
        sandbox.write("game/main.hb", script("0x00FF00"));
        x.await_colour(SQUARE, GREEN);
        x.await_colour(UNDER_MESSAGE, 0);
        press(&game, &x, 3);
    }
}

#[test]
fn a_fault_undoes_its_frame_which_runs_again_once_the_script_is_fixed() {
    let (game, sandbox, x) = start("");
    press(&game, &x, 1);
    x.xdotool("key x");
    game.until("main.hb:6");
    x.await_colour(UNDER_MESSAGE, MESSAGE);
    sandbox.write("game/main.hb", script("0x00FF00").replace("1 / divisor", "1"));
    x.await_colour(SQUARE, GREEN);
    press(&game, &x, 2);
}

#[test]
fn rewinding_past_a_reload_undoes_play_and_keeps_the_edit() {
    let (game, sandbox, x) = start("");
    press(&game, &x, 1);
    press(&game, &x, 2);
    sandbox.write("game/main.hb", script("0x0000FF"));
    x.await_colour(SQUARE, BLUE);
    x.xdotool("keydown F8");
    game.until("dev: back to frame 1.");
    x.xdotool("keyup F8");
    x.await_colour(SQUARE, BLUE);
    press(&game, &x, 1);
}

#[test]
fn a_paused_game_steps_one_frame_each_way() {
    let (game, sandbox, x) = start("");
    sandbox.write("game/main.hb", script("0") + r#"on update { print("tick {ticks}.") }"#);
    game.until("tick ");
    x.xdotool("key F5");
    let is_tick = |line: &&String| line.starts_with("tick ");
    let paused_at = game.until("dev: TogglePause").pop().unwrap();
    let frame: u32 = paused_at.rsplit(' ').next().unwrap().parse().unwrap();
    x.xdotool("key F7");
    assert_eq!(game.until("tick ").iter().find(is_tick).unwrap(), &format!("tick {}.", frame + 1));
    x.xdotool("key F6 key F6 key F7");
    assert_eq!(game.until("tick ").iter().find(is_tick).unwrap(), &format!("tick {frame}."));
}

#[test]
fn restarting_the_level_keeps_variables_and_restarting_the_game_does_not() {
    let (game, sandbox, x) = start("");
    press(&game, &x, 1);
    sandbox.write("game/level.hb", r#"on act_init { print("entered with {presses}") }"#);
    game.until("reloaded");
    x.xdotool("key F9");
    game.until("entered with 1");
    x.xdotool("key F2");
    x.await_colour(FIRST_FIELD, RESTING);
    x.xdotool("mousemove 450 16 click 1");
    game.until("entered with 0");
}

#[test]
fn a_variable_typed_into_the_inspector_reaches_the_game() {
    let (game, _sandbox, x) = start("");
    x.xdotool("key F2");
    x.await_colour(FIRST_FIELD, RESTING);
    x.xdotool("mousemove 344 151 click 1 mousemove 344 400");
    x.await_colour(FIRST_FIELD, TYPING);
    x.xdotool("key 4 1 Return");
    x.await_colour(FIRST_FIELD, RESTING);
    press(&game, &x, 42);
}
