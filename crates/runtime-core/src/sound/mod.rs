//! Music and sound effects.
//!
//! Sound follows the same idea as the picture. The game's [`SoundState`] says what is playing and
//! how far along it is, on the simulation's clock; that alone decides when `Zxx` cues fire. Where
//! someone listens, the state is described as a [`Mix`] each frame, and a [`Mixer`] follows it.
//! A mix is complete in itself, so after a rewind, a reload, a stall or a lost device the mixer
//! finds its place again from the next one.

mod bank;
mod clock;
mod mix;
mod mixer;
mod recording;
mod state;
mod xm;

pub use bank::SoundBank;
pub use clock::{FRAME_SAMPLES, SAMPLE_RATE};
pub use mix::Mix;
pub use mixer::{Mixer, Volumes};
pub use state::{MAX_VOICES, Playing, SoundState};
pub use xm::MAX_CHANNELS;
