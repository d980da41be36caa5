//! The language, and what is built on its memory: saves, snapshots and reloading.

mod arithmetic;
mod expectations;
mod limits;
mod mangled;
mod maps;
mod reload;
mod saves;
mod state;
mod story;

use std::sync::Arc;

use runtime_core::assets::Files;
use runtime_core::diagnostic::Diagnostic;
use runtime_core::game::{Content, Game, Start};
use runtime_core::input::InputRecord;

pub fn show(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect()
}

/// A game of one script and any other files, which may include a `game.toml` of their own.
pub fn load(script: &str, others: &[(&str, &str)]) -> Result<Arc<Content>, Vec<Diagnostic>> {
    let def = [("game.toml", "title = \"Test\"")]
        .into_iter()
        .filter(|def| others.iter().all(|other| other.0 != def.0));
    Content::load(Files::from_memory(
        def.chain([("main.hb", script)]).chain(others.iter().copied()),
    ))
}

pub fn content(script: &str, others: &[(&str, &str)]) -> Arc<Content> {
    load(script, others).unwrap_or_else(|errors| panic!("{}", show(&errors)))
}

pub fn game(script: &str) -> Game {
    Game::new(content(script, &[]), Start::default()).unwrap()
}

/// Runs one frame, and gives what it printed.
pub fn step(game: &mut Game, input: &InputRecord) -> String {
    game.step(input, false).unwrap_or_else(|errors| panic!("{}", show(&errors)));
    game.output().printed.clone()
}

pub fn run(game: &mut Game, frames: usize) -> String {
    (0..frames).map(|_| step(game, &InputRecord::default())).collect()
}
