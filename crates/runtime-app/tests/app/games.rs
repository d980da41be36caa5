//! Every game in the repository passes its own tests, with the sync test on.

use std::path::{Path, PathBuf};

use crate::support::{Ran, Sandbox, repository};

fn games_under(folder: &Path) -> Vec<PathBuf> {
    if folder.join("game.toml").exists() {
        return vec![folder.to_owned()];
    }
    let entries = std::fs::read_dir(folder).into_iter().flatten();
    entries.flat_map(|entry| games_under(&entry.unwrap().path())).collect()
}

fn all_pass(folder: &str) {
    let (games, sandbox) = (games_under(&repository().join(folder)), Sandbox::new());
    assert!(!games.is_empty(), "there are no games in {folder}");
    let failure = |game: &PathBuf| {
        let ran = Ran::from(sandbox.command("test --sync").arg(game));
        let passed = ran.status == Some(0) && !ran.out.contains("running 0 tests");
        (!passed).then(|| format!("==== {} ====\n{}{}", game.display(), ran.out, ran.err))
    };
    let failures = Vec::from_iter(games.iter().filter_map(failure));
    assert!(
        failures.is_empty(),
        "{} of {} failed:\n{}",
        failures.len(),
        games.len(),
        failures.concat()
    );
}

#[test]
fn the_example_games_pass() {
    all_pass("games");
}

#[test]
fn the_templates_pass() {
    all_pass("assets/templates");
}

#[test]
fn the_behaviour_games_pass() {
    all_pass("tests/games");
}
