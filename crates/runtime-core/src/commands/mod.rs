//! What scripts may call. Each command is declared once, in the file of its topic, and the compiler,
//! the VM and the reference all read that declaration.

mod adventure;
mod declare;
mod flow;
mod input;
mod maths;
mod objects;
mod physics;
mod registers;
mod saves;
mod screen;
mod sound;
mod text;

use std::sync::LazyLock;

pub(crate) use declare::commands;
pub use declare::{Command, Topic};
pub(crate) use sound::show_song_kind;

use crate::script::{Arguments, Fault, Host, Memory};
use crate::sim::Sim;

/// Every topic, in the order of the reference.
pub fn topics() -> impl Iterator<Item = &'static Topic> {
    let files = [
        flow::TOPICS,
        objects::TOPICS,
        input::TOPICS,
        registers::TOPICS,
        saves::TOPICS,
        maths::TOPICS,
        text::TOPICS,
        screen::TOPICS,
        sound::TOPICS,
        physics::TOPICS,
        adventure::TOPICS,
    ];
    files.into_iter().flatten()
}

/// Every command. Bytecode names one by its index here.
pub static ALL: LazyLock<Vec<&Command>> =
    LazyLock::new(|| topics().flat_map(|topic| topic.commands).collect());

impl Host for Sim {
    #[inline]
    fn memory(&mut self) -> &mut Memory {
        &mut self.memory
    }

    #[inline]
    fn command(&mut self, index: u32, arguments: Arguments) -> Result<i64, Fault> {
        (ALL[index as usize].run)(self, arguments)
    }
}

/// A player's or a screen's number as an index.
pub(crate) fn player_number(number: i64) -> Result<usize, Fault> {
    match number {
        0 | 1 => Ok(number as usize),
        _ => Err(Fault::new(format!("there is no player or screen {number}: they are 0 and 1"))),
    }
}
