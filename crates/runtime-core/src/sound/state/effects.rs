//! Sound effects. Each sound has one voice at most, so playing it again restarts it.

use super::SoundState;
use super::track::Track;
use crate::assets::SoundId;
use crate::diagnostic::Diagnostic;
use crate::sound::bank::SoundBank;
use crate::sound::clock::Factor;
use crate::sound::mix::{MUSIC_SLOTS, Source};

/// The most effects that sound at once. Far fewer can be told apart.
pub const MAX_VOICES: usize = 32;

/// How to play a sound.
#[derive(Clone, Copy, Debug)]
pub struct Playing {
    /// From 0 to 1.
    pub volume: f64,
    /// From -1, left, to 1.
    pub pan: f64,
    /// 2 is an octave up, and twice as fast.
    pub pitch: f64,
    pub looping: bool,
}

impl Default for Playing {
    fn default() -> Self {
        Self { volume: 1.0, pan: 0.0, pitch: 1.0, looping: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    id: SoundId,
    pub track: Track,
    pan: Factor,
}

fn pan_factor(pan: f64) -> Factor {
    Factor::new(pan, -1.0, 1.0)
}

impl Effect {
    /// Panning turns the far side down, so a sound in the centre is as loud as its file.
    pub fn describe(&self, voice: usize, bank: &SoundBank, gain: f32) -> Option<Source> {
        let asset = bank.sound(self.id).ok()?;
        let gain = gain * asset.gain;
        let gain = [-self.pan.get(), self.pan.get()].map(|near| gain * (1.0 + near.min(0.0)));
        Some(self.track.describe(MUSIC_SLOTS + voice, asset.kept.clone()?, gain))
    }

    pub fn migrate(&mut self, old: &SoundBank, new: &SoundBank) -> Option<()> {
        self.id = new.same_sound(old, self.id)?;
        self.track.length = new.sound(self.id).ok()?.length;
        Some(())
    }
}

impl SoundState {
    /// With every voice busy, the oldest sound makes way; one that loops does so last.
    pub fn play_sound(
        &mut self,
        bank: &SoundBank,
        id: SoundId,
        how: Playing,
    ) -> Result<(), Diagnostic> {
        let (asset, speed) = (bank.sound(id)?, Factor::rate(how.pitch));
        let mut track = Track::start(self.next_serial(), asset, how.looping, speed, false);
        track.fader.fade(Factor::volume(how.volume), 0);
        let worth = |voice: &&mut Option<Effect>| match voice {
            Some(effect) if effect.id == id => (0, 0),
            None => (1, 0),
            Some(Effect { track, .. }) if !track.is_playing() => (2, track.serial),
            Some(Effect { track, .. }) => (3 + u8::from(track.looping), track.serial),
        };
        if let Some(voice) = self.effects[..self.voice_count].iter_mut().min_by_key(worth) {
            *voice = Some(Effect { id, track, pan: pan_factor(how.pan) });
        }
        Ok(())
    }

    fn change_sound(&mut self, id: SoundId, change: impl FnMut(&mut Effect)) {
        self.effects.iter_mut().flatten().filter(|effect| effect.id == id).for_each(change);
    }

    pub fn stop_sound(&mut self, id: SoundId) {
        for voice in &mut self.effects {
            voice.take_if(|effect| effect.id == id);
        }
    }

    pub fn stop_sounds(&mut self) {
        self.effects.fill(None);
    }

    /// Pauses or continues the sounds that are playing now. Later ones play as usual.
    pub fn set_sounds_paused(&mut self, paused: bool) {
        self.effects.iter_mut().flatten().for_each(|effect| effect.track.paused = paused);
    }

    pub fn fade_sound(&mut self, id: SoundId, volume: f64, frames: u32) {
        self.change_sound(id, |effect| effect.track.fader.fade(Factor::volume(volume), frames));
    }

    pub fn fade_out_sound(&mut self, id: SoundId, frames: u32) {
        self.change_sound(id, |effect| effect.track.fader.fade_out(frames));
    }

    pub fn set_sound_pan(&mut self, id: SoundId, pan: f64) {
        self.change_sound(id, |effect| effect.pan = pan_factor(pan));
    }

    pub fn set_sound_pitch(&mut self, id: SoundId, pitch: f64) {
        self.change_sound(id, |effect| effect.track.speed = Factor::rate(pitch));
    }

    /// Sets the volume of all effects from now on, from 0 to 1.
    pub fn set_effects_volume(&mut self, volume: f64) {
        self.effects_volume = Factor::volume(volume);
    }

    /// Sets how many effects may sound at once, up to [`MAX_VOICES`].
    pub fn set_voice_count(&mut self, count: usize) {
        let count = count.min(MAX_VOICES);
        if count < self.voice_count {
            self.effects[count..].fill(None);
        }
        self.voice_count = count;
    }

    pub fn sound_playing(&self, id: SoundId) -> bool {
        self.effects.iter().flatten().any(|effect| effect.id == id && effect.track.is_playing())
    }
}
