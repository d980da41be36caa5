//! What the game folders in `tests/games/adventure/` cannot show.

mod sample;
mod script_files;
mod volume;

use runtime_core::assets::Files;
use runtime_core::game::{Content, Game, Start};
use runtime_core::input::InputRecord;

const DEF: &str = "title = \"Adventure\"\n[adventure]\n";

/// A bare adventure whose act 1 has this `.scr` file.
fn files(scr: &str, script: &str) -> Files {
    Files::from_memory([("game.toml", DEF), ("zone00/1.scr", scr), ("main.hb", script)])
}

fn start(files: Files) -> Game {
    Game::new(Content::load(files).unwrap(), Start::default()).unwrap()
}

/// What the game prints in that many frames, or else its fault.
fn play(game: &mut Game, frames: usize) -> Result<String, String> {
    let mut printed = String::new();
    for _ in 0..frames {
        game.step(&InputRecord::default(), false).map_err(|faults| faults[0].to_string())?;
        printed += &game.output().printed;
    }
    Ok(printed)
}
