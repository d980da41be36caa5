//! What is playing, as part of the game's state.
//!
//! It is flat and holds no sound data. Anything started during a frame is heard from that frame's
//! first sample; pauses and changes of speed take effect from the next.

mod effects;
mod music;
mod track;

use effects::Effect;
pub use effects::{MAX_VOICES, Playing};
use music::Deck;

use super::bank::SoundBank;
use super::clock::Factor;
use super::mix::Mix;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SoundState {
    song: Option<Deck>,
    /// The song waits while this plays.
    jingle: Option<Deck>,
    effects: [Option<Effect>; MAX_VOICES],
    /// How many of `effects` may be used.
    voice_count: usize,
    /// How many tracks have been started.
    started: u32,
    game_paused: bool,
    song_is_xm: bool,
    master_volume: Factor,
    music_volume: Factor,
    effects_volume: Factor,
}

impl Default for SoundState {
    fn default() -> Self {
        Self {
            song: None,
            jingle: None,
            effects: [const { None }; MAX_VOICES],
            voice_count: MAX_VOICES,
            started: 0,
            game_paused: false,
            song_is_xm: false,
            master_volume: Factor::ONE,
            music_volume: Factor::ONE,
            effects_volume: Factor::ONE,
        }
    }
}

impl SoundState {
    /// Starts a frame. Music waits while the game is paused, and effects do not.
    pub fn begin_frame(&mut self, game_paused: bool) {
        self.game_paused = game_paused;
        self.jingle.take_if(|jingle| !jingle.track.begin_frame(game_paused));
        let held = game_paused || self.jingle_playing();
        self.song.take_if(|song| !song.track.begin_frame(held));
        for effect in &mut self.effects {
            effect.take_if(|effect| !effect.track.begin_frame(false));
        }
    }

    /// Describes this frame's sound, for a mixer.
    pub fn describe(&self, bank: &SoundBank) -> Mix {
        let gain = |volume: Factor| volume.get() * self.master_volume.get();
        let decks = [&self.song, &self.jingle].into_iter().enumerate();
        let music = decks.filter_map(|(slot, deck)| {
            deck.as_ref()?.describe(slot, bank, gain(self.music_volume))
        });
        let effects = self.effects.iter().enumerate().filter_map(|(voice, effect)| {
            effect.as_ref()?.describe(voice, bank, gain(self.effects_volume))
        });
        Mix { sources: music.chain(effects).collect() }
    }

    /// Carries on with a game's files loaded afresh. Songs and sounds keep their time, and stop if
    /// their name is gone or their file no longer loads.
    pub fn migrate(&mut self, old: &SoundBank, new: &SoundBank) {
        for deck in [&mut self.song, &mut self.jingle] {
            deck.take_if(|deck| deck.migrate(old, new).is_none());
        }
        for effect in &mut self.effects {
            effect.take_if(|effect| effect.migrate(old, new).is_none());
        }
    }

    /// Sets the volume of music and effects alike, from 0 to 1.
    pub fn set_master_volume(&mut self, volume: f64) {
        self.master_volume = Factor::volume(volume);
    }

    fn next_serial(&mut self) -> u32 {
        self.started = self.started.wrapping_add(1);
        self.started
    }
}
