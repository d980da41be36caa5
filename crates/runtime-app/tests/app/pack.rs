//! `hblank pack`. How damaged packs are refused is tested where they are read, in the core.

use std::fs;
use std::process::Command;

use crate::support::{Ran, Sandbox, repository};

const SCRIPT: &str = "on act_init { print(\"zone {zone}, café\") }";
const PLAY: &str = "--headless --frames 2 --state-hash";

fn game() -> Sandbox {
    let sandbox = Sandbox::with_game("");
    sandbox.write("game/zone03/Café.hb", SCRIPT);
    sandbox
}

#[test]
fn a_pack_plays_as_its_folder_does() {
    let sandbox = game();
    sandbox.run("pack game -o out/game.zip").ends(0, &["3 files"]);
    let played = sandbox.run(&format!("out/game.zip {PLAY}")).ok();
    assert!(played.starts_with("zone 3, café\n"), "{played}");
    assert_eq!(played, sandbox.run(&format!("game {PLAY}")).ok());
}

#[test]
fn packing_ignores_dates_tests_hidden_files_and_earlier_packs() {
    let (plain, cluttered) = (game(), game());
    cluttered.write("game/tests/a.replay", "1 a");
    cluttered.write("game/.git/config", "private");
    let script = fs::File::options().write(true).open(cluttered.path("game/main.hb")).unwrap();
    script.set_modified(std::time::UNIX_EPOCH).unwrap();
    plain.run("pack game -o game.zip").ok();
    for name in ["game/old.zip", "game/new.zip", "game/new.zip"] {
        cluttered.run(&format!("pack game -o {name}")).ok();
        assert_eq!(
            fs::read(cluttered.path(name)).unwrap(),
            fs::read(plain.path("game.zip")).unwrap()
        );
    }
}

#[test]
fn a_standalone_game_plays_without_its_folder() {
    let sandbox = game();
    sandbox.run("pack game -o alone.exe --standalone").ok();
    let expected = sandbox.run(&format!("game {PLAY}")).ok();
    fs::remove_dir_all(sandbox.path("game")).unwrap();
    assert_eq!(
        Ran::from(Command::new(sandbox.path("alone.exe")).args(PLAY.split(' '))).ok(),
        expected
    );
}

#[test]
fn a_failed_pack_loses_nothing() {
    let sandbox = game();
    sandbox.run("pack game -o game/zone03/Café.hb").ends(1, &["one of the game's own files"]);
    assert_eq!(sandbox.read("game/zone03/Café.hb"), SCRIPT);
    sandbox.write("game.zip", "earlier");
    sandbox.write("game/zone09/zone.toml", "[act.0]\nmap = 'gone.tmx'");
    sandbox.run("pack game -o game.zip").ends(1, &["zone09/zone.toml:2"]);
    assert_eq!(sandbox.read("game.zip"), "earlier");
}

#[test]
fn a_pack_of_each_format_version_plays() {
    for version in 1..=runtime_core::assets::PACK_VERSION {
        let sandbox = Sandbox::new();
        let fixture = repository().join(format!("tests/fixtures/pack-v{version}.zip"));
        sandbox.write("old.zip", fs::read(fixture).unwrap());
        assert_eq!(sandbox.run("old.zip --headless --frames 1").ok(), "zone 3, café\n");
    }
}
