//! Sound, from files to samples, without scripts.

mod control;
mod cues;
mod damage;
mod effects;
mod following;
mod peers;
mod recordings;
pub mod rig;
mod songs;
