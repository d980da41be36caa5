//! Commands for music and sound effects. Given `none` for a song or a sound, they do nothing.

use super::{Topic, commands};
use crate::assets::{SongId, SoundId};
use crate::registers as reg;
use crate::script::Fault;
use crate::sim::Sim;
use crate::sound::{MAX_CHANNELS, Playing, SoundState};

pub const TOPICS: &[Topic] = &[MUSIC, EFFECTS];

const MUSIC: Topic = commands! { "Music":
    /// Starts a song from its beginning, in place of any other music.
    changes fn play_music(sim, song: Option<SongId>, looping: bool = true) {
        if let Some(song) = song {
            sim.state.sound.play_music(&sim.content.sounds, song, looping)?;
            show_song_kind(sim);
        }
    }

    /// Plays a song once. The main song waits, and then goes on from where it was.
    changes fn play_jingle(sim, song: Option<SongId>) {
        if let Some(song) = song {
            sim.state.sound.play_jingle(&sim.content.sounds, song)?;
            show_song_kind(sim);
        }
    }

    /// Stops the song and any jingle.
    changes fn stop_music(sim) { sim.state.sound.stop_music() }

    /// Ends a jingle early, so that the song goes on.
    changes fn stop_jingle(sim) { sim.state.sound.stop_jingle() }

    /// Holds the music where it is.
    changes fn pause_music(sim) { sim.state.sound.set_music_paused(true) }

    /// Lets paused music go on.
    changes fn continue_music(sim) { sim.state.sound.set_music_paused(false) }

    /// Fades the music to a volume from 0 to 1. The next song starts at 1 again.
    changes fn fade_music(sim, volume: f64, frames: i64) {
        sim.state.sound.fade_music(volume, duration(frames));
    }

    /// Fades the music up from silence.
    changes fn fade_in_music(sim, frames: i64) {
        sim.state.sound.fade_music(0.0, 0);
        sim.state.sound.fade_music(1.0, duration(frames));
    }

    /// Fades the music to silence, and stops it.
    changes fn fade_out_music(sim, frames: i64) { sim.state.sound.fade_out_music(duration(frames)) }

    /// Sets the volume of all music from now on, from 0 to 1.
    changes fn set_music_volume(sim, volume: f64) { sim.state.sound.set_music_volume(volume) }

    /// Plays this song faster or slower; 1 is as written. An XM song keeps its pitch.
    changes fn set_music_speed(sim, speed: f64) { sim.state.sound.set_music_speed(speed) }

    /// Plays this XM song higher or lower at the same speed; 2 is an octave up.
    changes fn set_music_pitch(sim, pitch: f64) { sim.state.sound.set_music_pitch(pitch) }

    /// Silences one channel of this XM song, counting from 0. Its `Zxx` effects still fire.
    changes fn mute_channel(sim, channel: i64, muted: bool = true) {
        if !(0..MAX_CHANNELS as i64).contains(&channel) {
            let last = MAX_CHANNELS - 1;
            return Err(Fault::new(format!("there is no channel {channel}: they are 0 to {last}")));
        }
        sim.state.sound.mute_channel(channel as usize, muted);
    }

    /// Whether a song has started and not ended. It may be paused.
    reads fn music_playing(sim) -> bool { sim.state.sound.music_playing() }

    /// Whether a jingle is playing.
    reads fn jingle_playing(sim) -> bool { sim.state.sound.jingle_playing() }

    /// The XM song's place in its order list, counting from 0.
    reads fn music_order(sim) -> i64 { sim.state.sound.music_place().0.into() }

    /// The row that the XM song is on, counting from 0.
    reads fn music_row(sim) -> i64 { sim.state.sound.music_place().1.into() }

    /// The seconds of the song that have been played, repeats included.
    reads fn music_time(sim) -> f64 { sim.state.sound.music_time() }
};

const EFFECTS: Topic = commands! { "Sound effects":
    /// Plays a sound, starting it again if it is playing. `volume` is from 0 to 1, `pan` from -1
    /// (left) to 1, and a `pitch` of 2 is an octave up.
    changes fn play_sound(
        sim,
        sound: Option<SoundId>,
        volume: f64 = 1.0,
        pan: f64 = 0.0,
        pitch: f64 = 1.0,
        looping: bool = false,
    ) {
        if let Some(sound) = sound {
            let how = Playing { volume, pan, pitch, looping };
            sim.state.sound.play_sound(&sim.content.sounds, sound, how)?;
        }
    }

    /// Stops a sound.
    changes fn stop_sound(sim, sound: Option<SoundId>) { change(sim, sound, SoundState::stop_sound) }

    /// Stops every sound.
    changes fn stop_sounds(sim) { sim.state.sound.stop_sounds() }

    /// Holds the sounds that are playing now. Later ones play as usual.
    changes fn pause_sounds(sim) { sim.state.sound.set_sounds_paused(true) }

    /// Lets paused sounds go on.
    changes fn continue_sounds(sim) { sim.state.sound.set_sounds_paused(false) }

    /// Fades a playing sound to a volume from 0 to 1.
    changes fn fade_sound(sim, sound: Option<SoundId>, volume: f64, frames: i64) {
        change(sim, sound, |state, id| state.fade_sound(id, volume, duration(frames)));
    }

    /// Fades a playing sound to silence, and stops it.
    changes fn fade_out_sound(sim, sound: Option<SoundId>, frames: i64) {
        change(sim, sound, |state, id| state.fade_out_sound(id, duration(frames)));
    }

    /// Sets a playing sound's volume, from 0 to 1.
    changes fn set_sound_volume(sim, sound: Option<SoundId>, volume: f64) {
        change(sim, sound, |state, id| state.fade_sound(id, volume, 0));
    }

    /// Moves a playing sound, from -1 (left) to 1.
    changes fn set_sound_pan(sim, sound: Option<SoundId>, pan: f64) {
        change(sim, sound, |state, id| state.set_sound_pan(id, pan));
    }

    /// Sets a playing sound's pitch and speed; 1 is as recorded.
    changes fn set_sound_pitch(sim, sound: Option<SoundId>, pitch: f64) {
        change(sim, sound, |state, id| state.set_sound_pitch(id, pitch));
    }

    /// Sets the volume of all sounds from now on, from 0 to 1.
    changes fn set_effects_volume(sim, volume: f64) { sim.state.sound.set_effects_volume(volume) }

    /// Whether a sound has started and not ended. It may be paused.
    reads fn sound_playing(sim, sound: Option<SoundId>) -> bool {
        sound.is_some_and(|sound| sim.state.sound.sound_playing(sound))
    }
};

fn duration(frames: i64) -> u32 {
    frames.clamp(0, u32::MAX.into()) as u32
}

fn change(sim: &mut Sim, sound: Option<SoundId>, change: impl FnOnce(&mut SoundState, SoundId)) {
    if let Some(sound) = sound {
        change(&mut sim.state.sound, sound);
    }
}

/// Brings the bit of `game_flags` that tells an XM song from a recorded one up to date.
pub fn show_song_kind(sim: &mut Sim) {
    let xm = if sim.state.sound.song_is_xm() { reg::XM_SONG_FLAG } else { 0 };
    let others = sim.memory.reg(reg::GAME_FLAGS) & !reg::XM_SONG_FLAG;
    sim.memory.set_reg(reg::GAME_FLAGS, others | xm);
}
