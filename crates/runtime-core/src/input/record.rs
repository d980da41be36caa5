//! The input record: all that reaches one frame from outside the simulation.

use std::sync::Arc;

use super::{Buttons, Keys};

pub const PLAYERS: usize = 2;

/// How far a stick leans at most, on each axis. Positions are therefore percentages.
pub const STICK_REACH: i8 = 100;

/// One player's controls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pad {
    pub buttons: Buttons,
    /// Right and down are positive. It is raw, since a game can change the dead zone.
    pub stick: [i8; 2],
}

/// The system that the game runs on. Each value is that of the `Host_Platform` register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Platform {
    Windows = 1,
    Linux = 2,
    MacOs = 3,
}

/// A whole, undamaged file from the game's data folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StoredFile {
    /// Such as `slot0` or `profile`.
    pub name: String,
    pub bytes: Arc<[u8]>,
}

/// How a write that the game asked for went.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WriteResult {
    pub name: String,
    /// Why it failed, if it did.
    pub error: Option<String>,
}

/// What the host tells one frame. The default is a frame in which nothing happens.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct InputRecord {
    pub pads: [Pad; PLAYERS],
    /// The keys and mouse buttons that are down.
    pub keys: Keys,
    /// Where the pointer moved to or was clicked, in the game's pixels. Otherwise it stays put.
    pub pointer: Option<[i32; 2]>,
    /// The characters typed, in order, with `\n` for Enter and `\x08` for Backspace.
    pub typed: String,
    /// Game registers that the command line, a hot key or the settings changed, as ID and value.
    /// Of `GameFlags`, only bit 0 is the host's to change.
    pub registers: Vec<(u8, i32)>,
    /// Given on frame 0.
    pub platform: Option<Platform>,
    /// Every save, given on frame 0. The previous copy stands in for a damaged one.
    pub stored: Vec<StoredFile>,
    /// One result for each write that the previous frame asked for.
    pub written: Vec<WriteResult>,
}
