//! hblank's simulation. It knows no window, GPU or audio device.

pub mod assets;
pub mod diagnostic;
pub mod input;
pub mod picture;
pub mod sound;
