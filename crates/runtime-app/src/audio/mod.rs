//! Where a game's sound goes: to a sound card, or into a file.

mod speaker;
mod stream;
mod wav;

pub use speaker::Speaker;
pub use wav::WavWriter;
