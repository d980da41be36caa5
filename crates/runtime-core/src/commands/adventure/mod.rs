//! The adventure commands. Most are for the library, which builds actors and the interface on them.

mod rooms;
mod scripts;
mod spots;
mod walking;
mod words;

use super::Topic;
use crate::adventure::Library;
use crate::script::Fault;
use crate::sim::Sim;

pub const TOPICS: &[Topic] =
    &[rooms::TOPIC, walking::TOPIC, words::TOPIC, spots::TOPIC, scripts::TOPIC];

fn library(sim: &Sim) -> Result<&Library, Fault> {
    sim.adventure.library.as_ref().ok_or_else(|| {
        Fault::new("this command is for adventures")
            .help("add the line `[adventure]` to the end of game.toml")
    })
}
