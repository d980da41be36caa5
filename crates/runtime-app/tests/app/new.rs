//! `hblank new`.

use crate::support::Sandbox;

#[test]
fn each_template_makes_a_named_game_that_passes_its_test() {
    for template in ["platformer", "adventure", "blank"] {
        let sandbox = Sandbox::new();
        assert_eq!(sandbox.run(&format!("new games/moon-base --template {template}")).ok(), "");
        let def: toml::Table = sandbox.read("games/moon-base/game.toml").parse().unwrap();
        assert_eq!(
            [def["title"].as_str(), def["id"].as_str()],
            [Some("Moon Base"), Some("moon-base")]
        );
        let ran = sandbox.run("test games/moon-base --renderer cpu");
        ran.ends(0, &["... ok"]);
        assert_eq!(ran.err, "");
    }
}

#[test]
fn it_never_overwrites() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/main.hb", "my work");
    sandbox.run("new mine --template blank").ends(1, &["not empty", "main.hb"]);
    sandbox.run("new mine/main.hb --template blank").ends(1, &["mine/main.hb"]);
    assert_eq!(sandbox.read("mine/main.hb"), "my work");
    assert!(!sandbox.path("mine/game.toml").exists());
}

#[test]
fn a_fresh_repository_with_an_awkward_name_will_do() {
    let sandbox = Sandbox::new();
    sandbox.write("l'été#2/.gitignore", "mine");
    sandbox.run("new l'été#2 --template blank").ok();
    assert!(sandbox.read("l'été#2/game.toml").contains("\"L'été#2\""));
    assert_eq!(sandbox.read("l'été#2/.gitignore"), "mine");
    sandbox.run("l'été#2 --headless --frames 2").ok();
}
