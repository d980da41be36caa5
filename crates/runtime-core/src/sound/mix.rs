//! The description of one frame's sound: all that passes from the game to the mixer.

use super::bank::Audio;
use super::clock::Time;

/// The song and the jingle have the first slots, and the effects' voices follow.
pub(super) const MUSIC_SLOTS: usize = 2;

/// Everything that is playing during one frame. The default is silence.
#[derive(Clone, Default)]
pub struct Mix {
    /// In the order of their slots.
    pub(super) sources: Vec<Source>,
}

#[derive(Clone)]
pub(super) struct Source {
    pub slot: usize,
    /// Differs each time that something is started.
    pub serial: u32,
    pub audio: Audio,
    /// How far along it is as the frame starts.
    pub time: Time,
    /// How far it goes for each of the frame's samples; 0 while it is paused.
    pub pace: Time,
    pub looping: bool,
    /// Left and right.
    pub gain: [f32; 2],
    /// These two are for modules.
    pub pitch: f32,
    pub muted: u64,
}
