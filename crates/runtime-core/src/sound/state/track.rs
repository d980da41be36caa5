//! One playing of a song or a sound, on the simulation's clock.

use crate::sound::bank::{Asset, Audio};
use crate::sound::clock::{FRAME_SAMPLES, Factor, SECOND, SLACK, Time};
use crate::sound::mix::Source;

/// How far ahead a recording is decoded. The mixer is never further ahead than this.
const DECODE_AHEAD: Time = SECOND / 2;

/// A volume on its way to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fader {
    level: Factor,
    target: Factor,
    frames_left: u32,
    /// The track ends when the fade does.
    then_stop: bool,
}

impl Fader {
    pub fn fade(&mut self, target: Factor, frames: u32) {
        let level = if frames == 0 { target } else { self.level };
        *self = Self { level, target, frames_left: frames, then_stop: false };
    }

    pub fn fade_out(&mut self, frames: u32) {
        self.fade(Factor::ZERO, frames);
        self.then_stop = true;
    }

    pub fn is_stopping(&self) -> bool {
        self.then_stop
    }

    fn has_stopped(&self) -> bool {
        self.then_stop && self.frames_left == 0
    }

    fn step(&mut self) {
        if self.frames_left > 0 {
            let way = i64::from(self.target.0 - self.level.0);
            self.level.0 += (way / i64::from(self.frames_left)) as i32;
            self.frames_left -= 1;
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Track {
    pub serial: u32,
    /// How far along it is as this frame starts.
    pub time: Time,
    /// How far it goes for each of this frame's samples.
    pace: Time,
    pub length: Time,
    pub looping: bool,
    pub paused: bool,
    pub speed: Factor,
    pub fader: Fader,
}

impl Track {
    /// A track that starts with this frame, unless it is held.
    pub fn start(serial: u32, asset: &Asset, looping: bool, speed: Factor, held: bool) -> Self {
        Self {
            serial,
            time: 0,
            pace: if held { 0 } else { speed.0 as Time },
            length: asset.length,
            looping: looping && asset.may_loop,
            paused: false,
            speed,
            fader: Fader::default(),
        }
    }

    /// Moves on to the next frame, and says whether the track is still wanted. One that has ended
    /// is kept a little longer, since the mixer may be behind.
    pub fn begin_frame(&mut self, held: bool) -> bool {
        self.time += self.pace * FRAME_SAMPLES as Time;
        self.pace = if held || self.paused { 0 } else { self.speed.0 as Time };
        let stopped = self.fader.has_stopped();
        self.fader.step();
        !stopped && (self.looping || self.time < self.length + SLACK)
    }

    /// How far along it is as this frame ends.
    pub fn frame_end(&self) -> Time {
        let end = self.time + self.pace * FRAME_SAMPLES as Time;
        if self.looping { end } else { end.min(self.length) }
    }

    pub fn is_playing(&self) -> bool {
        !self.fader.has_stopped() && (self.looping || self.time < self.length)
    }

    pub fn describe(&self, slot: usize, audio: Audio, gain: [f32; 2]) -> Source {
        if let Audio::Recording(recording) = &audio {
            let ahead = DECODE_AHEAD * (self.speed.0 as Time).div_ceil(Factor::ONE.0 as Time);
            recording.decode_until(self.time + ahead);
        }
        Source {
            slot,
            serial: self.serial,
            audio,
            time: self.time,
            pace: self.pace,
            looping: self.looping,
            gain: gain.map(|side| side * self.fader.level.get()),
            pitch: 1.0,
            muted: 0,
        }
    }
}
