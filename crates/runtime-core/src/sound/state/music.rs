//! The song, and the jingle that interrupts it.

use super::SoundState;
use super::track::{Fader, Track};
use crate::assets::SongId;
use crate::diagnostic::Diagnostic;
use crate::sound::bank::{Asset, SoundBank};
use crate::sound::clock::{Factor, SECOND, Time};
use crate::sound::mix::Source;
use crate::sound::xm::{MAX_CHANNELS, Position};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deck {
    id: SongId,
    pub track: Track,
    /// Where a module has got to. A recording has none.
    position: Option<Position>,
    pitch: Factor,
    muted: u64,
}

impl Deck {
    /// Plays the ticks that start before `end`.
    fn walk(&mut self, bank: &SoundBank, end: Time, mut cue: impl FnMut(u8)) {
        let Some(position) = self.position.as_mut().filter(|position| position.time < end) else {
            return;
        };
        if let Some(module) = bank.song(self.id).ok().and_then(Asset::module) {
            while position.time < end {
                position.tick(module).cues().for_each(&mut cue);
            }
        }
    }

    pub fn describe(&self, slot: usize, bank: &SoundBank, gain: f32) -> Option<Source> {
        let gain = gain * bank.song(self.id).ok()?.gain;
        let source = self.track.describe(slot, bank.song_audio(self.id)?, [gain; 2]);
        Some(Source { pitch: self.pitch.get(), muted: self.muted, ..source })
    }

    pub fn migrate(&mut self, old: &SoundBank, new: &SoundBank) -> Option<()> {
        self.id = new.same_song(old, self.id)?;
        let asset = new.song(self.id).ok()?;
        let walked = self.position.as_ref().map_or(self.track.frame_end(), |walk| walk.time);
        self.track.length = asset.length;
        self.position = asset.module().map(Position::start);
        self.walk(new, walked, |_| {});
        Some(())
    }
}

impl SoundState {
    /// Adds the parameter of each `Zxx` that plays during this frame to `cues`, in order.
    pub fn take_cues(&mut self, bank: &SoundBank, cues: &mut Vec<u8>) {
        for deck in [&mut self.song, &mut self.jingle].into_iter().flatten() {
            deck.walk(bank, deck.track.frame_end(), |cue| cues.push(cue));
        }
    }

    /// Starts a song from its beginning, in place of any other music.
    pub fn play_music(
        &mut self,
        bank: &SoundBank,
        id: SongId,
        looping: bool,
    ) -> Result<(), Diagnostic> {
        let song = self.start_deck(bank, id, looping)?;
        self.song_is_xm = song.position.is_some();
        (self.song, self.jingle) = (Some(song), None);
        Ok(())
    }

    /// Starts a level's song. If that is playing already, it goes on as it is written.
    pub fn play_level_music(&mut self, bank: &SoundBank, id: SongId) -> Result<(), Diagnostic> {
        let goes_on = |song: &&mut Deck| {
            song.id == id && song.track.is_playing() && !song.track.fader.is_stopping()
        };
        let Some(song) = self.song.as_mut().filter(goes_on) else {
            return self.play_music(bank, id, true);
        };
        (song.pitch, song.muted) = (Factor::ONE, 0);
        let track = &mut song.track;
        (track.paused, track.speed, track.fader) = (false, Factor::ONE, Fader::default());
        Ok(())
    }

    /// Plays a song once, while the main one waits.
    pub fn play_jingle(&mut self, bank: &SoundBank, id: SongId) -> Result<(), Diagnostic> {
        self.jingle = Some(self.start_deck(bank, id, false)?);
        Ok(())
    }

    fn start_deck(
        &mut self,
        bank: &SoundBank,
        id: SongId,
        looping: bool,
    ) -> Result<Deck, Diagnostic> {
        let asset = bank.song(id)?;
        let track = Track::start(self.next_serial(), asset, looping, Factor::ONE, self.game_paused);
        Ok(Deck {
            id,
            track,
            position: asset.module().map(Position::start),
            pitch: Factor::ONE,
            muted: 0,
        })
    }

    fn music_tracks(&mut self) -> impl Iterator<Item = &mut Track> {
        [&mut self.song, &mut self.jingle].into_iter().flatten().map(|deck| &mut deck.track)
    }

    pub fn stop_music(&mut self) {
        (self.song, self.jingle) = (None, None);
    }

    pub fn stop_jingle(&mut self) {
        self.jingle = None;
    }

    pub fn set_music_paused(&mut self, paused: bool) {
        self.music_tracks().for_each(|track| track.paused = paused);
    }

    /// Fades the music that is playing now. The next song starts at full volume.
    pub fn fade_music(&mut self, volume: f64, frames: u32) {
        self.music_tracks().for_each(|track| track.fader.fade(Factor::volume(volume), frames));
    }

    pub fn fade_out_music(&mut self, frames: u32) {
        self.music_tracks().for_each(|track| track.fader.fade_out(frames));
    }

    /// Sets the volume of all music from now on, from 0 to 1.
    pub fn set_music_volume(&mut self, volume: f64) {
        self.music_volume = Factor::volume(volume);
    }

    pub fn set_music_speed(&mut self, speed: f64) {
        if let Some(song) = &mut self.song {
            song.track.speed = Factor::rate(speed);
        }
    }

    pub fn set_music_pitch(&mut self, pitch: f64) {
        if let Some(song) = &mut self.song {
            song.pitch = Factor::rate(pitch);
        }
    }

    /// Channels count from 0.
    pub fn mute_channel(&mut self, channel: usize, muted: bool) {
        if let Some(song) = self.song.as_mut().filter(|_| channel < MAX_CHANNELS) {
            song.muted = song.muted & !(1 << channel) | u64::from(muted) << channel;
        }
    }

    /// Whether a song has been started and has not ended. It may be paused.
    pub fn music_playing(&self) -> bool {
        self.song.as_ref().is_some_and(|song| song.track.is_playing())
    }

    pub fn jingle_playing(&self) -> bool {
        self.jingle.as_ref().is_some_and(|jingle| jingle.track.is_playing())
    }

    /// Whether the music that is heard, or else the last song, is a module: `GameFlags` bit 1.
    pub fn song_is_xm(&self) -> bool {
        let jingle = self.jingle.as_ref().filter(|jingle| jingle.track.is_playing());
        jingle.map_or(self.song_is_xm, |jingle| jingle.position.is_some())
    }

    /// The order and row that a module is on.
    pub fn music_place(&self) -> (u16, u16) {
        let position = self.song.as_ref().and_then(|song| song.position.as_ref());
        position.map_or((0, 0), |position| (position.order, position.row))
    }

    /// The seconds of the song that have been played, repeats included.
    pub fn music_time(&self) -> f64 {
        self.song.as_ref().map_or(0.0, |song| song.track.time as f64 / SECOND as f64)
    }
}
