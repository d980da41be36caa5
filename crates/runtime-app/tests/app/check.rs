//! `hblank check`.

use crate::support::Sandbox;

#[test]
fn a_sound_game_passes_without_running() {
    let ran = Sandbox::with_game("on setup { print(1) }").run("check game");
    ran.ends(0, &["No errors."]);
    assert_eq!(ran.out, "");
}

#[test]
fn one_run_reports_scripts_defs_maps_images_and_sounds_in_every_zone() {
    let sandbox = Sandbox::with_game("on setup {\n    print(rigns)\n}");
    let def = "title = 'A'\nresolutoin = [1, 1]\nsprites.a.image = 'a.png'\nsounds.a = 'a.wav'";
    sandbox.write("game/game.toml", def);
    sandbox.write("game/a.png", b"\x89PNG cut off");
    sandbox.write("game/a.wav", "RIFF");
    sandbox.write("game/zone00/zone.toml", "[act.0]\nmap = 'gone.tmx'");
    sandbox.write("game/zone07/zone.toml", "[act.3]\nmap = 'a.tmx'\n[act.4]\nmap = 'a.tmx'");
    sandbox.write("game/zone07/a.tmx", "\n<map orientation='hexagonal'/>");
    sandbox.write("game/zone07/boss.hb", "\n\nvar phase: int = \"one\"");
    let places = ["main.hb:2", "game.toml:2", "a.png", "a.wav", "zone00/zone.toml:2", "a.tmx:2"];
    let ran = sandbox.run("check game");
    ran.ends(1, &places);
    ran.ends(1, &["zone07/boss.hb:3", "the game has 7 errors"]);
}
