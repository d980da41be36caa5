//! FastTracker II modules.
//!
//! The sequencer has two layers. [`Position`] walks the song: orders, rows, tempo, jumps, loops
//! and `Zxx`. It is part of the game's state. [`Player`] walks a `Position` of its own to the same
//! time and plays the notes that it passes, so it runs only when someone listens.

mod channel;
mod effects;
mod envelope;
mod load;
mod module;
mod pitch;
mod player;
mod position;
mod voice;

pub(super) use load::{is_xm, load};
pub use module::MAX_CHANNELS;
pub(super) use module::Module;
pub(super) use player::{Controls, Player};
pub(super) use position::Position;
