//! The sound interface with no sound behind it.

use crate::assets::{Files, GameDef, SongId};
use crate::diagnostic::Diagnostic;

pub struct Mix;
pub struct SoundBank;
#[derive(Clone, Default, Hash)]
pub struct SoundState;

impl SoundBank {
    pub fn new(_: Files, _: &GameDef) -> Self {
        Self
    }
    pub fn check(&self) -> Vec<Diagnostic> {
        Vec::new()
    }
}

impl SoundState {
    pub fn begin_frame(&mut self, _: bool) {}
    pub fn take_cues(&mut self, _: &SoundBank, _: &mut Vec<u8>) {}
    pub fn song_is_xm(&self) -> bool {
        false
    }
    pub fn describe(&self, _: &SoundBank) -> Mix {
        Mix
    }
    pub fn play_level_music(&mut self, _: &SoundBank, _: SongId) -> Result<(), Diagnostic> {
        Ok(())
    }
}
