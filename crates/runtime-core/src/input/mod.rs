//! Everything that the host tells the simulation, and replays of it.
//!
//! One [`InputRecord`] a frame is the only way in, for play and for replays alike. The simulation
//! keeps an [`InputState`], which turns successive records into presses, holds and repeats.

mod button;
mod key;
mod record;
mod replay;
mod state;

pub use button::{Button, Buttons};
pub use key::{Key, Keys};
pub use record::{InputRecord, PLAYERS, Pad, Platform, STICK_REACH, StoredFile, WriteResult};
pub use replay::{MAX_REPLAY_FRAMES, Recorder, Replay};
pub use state::{DEFAULT_DEAD_ZONE, InputState, Press};
