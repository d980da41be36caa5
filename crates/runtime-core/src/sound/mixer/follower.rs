//! Keeps one track in step with the game.
//!
//! A sound card's clock is not the game's, and frames do not reach it evenly. So a follower plays
//! on by its own time, and compares that with the game's. A small difference it lets be, or for a
//! module leans against by bending the tempo. Further ahead it waits for the game; further behind,
//! or after a rewind, it plays silently up to the game's time. In a written file the two clocks are
//! one, and none of this happens.

use super::buffer::Stereo;
use super::resample;
use crate::sound::bank::Audio;
use crate::sound::clock::{SAMPLE, SAMPLE_RATE, SECOND, SLACK, Time};
use crate::sound::mix::Source;
use crate::sound::xm::{Controls, Module, Player};

/// Frames and a sound card's requests interleave within this much, so it is no reason to bend.
const JITTER: Time = SECOND / 40;
/// The most that a module's tempo is bent. The pitch stays as it is.
const MAX_BEND: f64 = 0.04;
/// The ticks caught up in one block, which takes a fraction of a millisecond.
const CATCH_UP_TICKS: usize = 256;

#[derive(Default)]
pub struct Follower {
    /// The serial of what is playing, and a module's fingerprint.
    identity: Option<(u32, u64)>,
    time: Time,
    /// It has been held or moved, and goes on only from the game's own time.
    out_of_step: bool,
    /// The gain and the output as the last block ended.
    gain: [f32; 2],
    last: [f32; 2],
}

/// The output that a follower plays into.
#[derive(Clone, Copy)]
pub struct Clock {
    pub rate: u32,
    /// Samples rendered since the mix arrived.
    pub elapsed: u64,
    /// No mix has come for a while, so everything waits.
    pub stalled: bool,
}

impl Follower {
    /// Adds the source to `out`. If the sound breaks off, this gives the level that it had.
    /// Only music has a `player`.
    pub fn follow(
        &mut self,
        source: &Source,
        mut player: Option<&mut Option<Player>>,
        clock: Clock,
        gain: [f32; 2],
        (mut scratch, mut out): (Stereo, Stereo),
    ) -> [f32; 2] {
        let pace = (source.pace * Time::from(SAMPLE_RATE) / Time::from(clock.rate)).max(1);
        let target = source.time + clock.elapsed * pace;
        let slack = SLACK * source.pace.div_ceil(SAMPLE).max(1);
        let module = match &source.audio {
            Audio::Module(module) => Some(&**module),
            Audio::Recording(_) => None,
        };
        let identity = Some((source.serial, module.map_or(0, |module| module.fingerprint)));
        let held = clock.stalled || source.pace == 0;
        let mut broken_off = [0.0; 2];
        if identity != self.identity || (!held && self.time > target + 2 * slack) {
            broken_off = self.stop();
            (self.identity, self.gain) = (identity, gain);
            if let Some(player) = &mut player {
                **player = module.map(Player::new);
            }
        }
        let mut playing = module.zip(player.and_then(Option::as_mut));
        let Source { pitch, muted, looping, .. } = *source;
        let controls = Controls { rate: clock.rate, pace, pitch, muted, looping };
        if held || self.out_of_step || self.time.abs_diff(target) > slack {
            broken_off = [0, 1].map(|side| broken_off[side] + self.last[side]);
            (self.gain, self.last) = ([0.0; 2], [0.0; 2]);
            self.out_of_step = held || !self.catch_up(playing.as_mut(), controls, target);
            if self.out_of_step {
                return broken_off;
            }
        }
        match (&source.audio, playing) {
            (_, Some((module, player))) => {
                let controls = Controls { pace: self.bend(pace, target), ..controls };
                player.render(module, controls, scratch.all());
                self.time = player.time;
            }
            (Audio::Recording(recording), _) => {
                resample::play(recording, looping, self.time, pace, scratch.all());
                self.time += pace * out.len() as Time;
            }
            (Audio::Module(_), None) => {}
        }
        out.add(&scratch, self.gain, gain);
        self.gain = gain;
        self.last = [0, 1].map(|side| scratch.last()[side] * gain[side]);
        broken_off
    }

    /// Forgets the track, and gives the level at which it broke off.
    pub fn stop(&mut self) -> [f32; 2] {
        std::mem::take(self).last
    }

    /// Moves towards `target` if that is ahead, and says whether the two now meet.
    fn catch_up(
        &mut self,
        playing: Option<&mut (&Module, &mut Player)>,
        controls: Controls,
        target: Time,
    ) -> bool {
        self.time = match playing {
            Some((module, player)) => {
                player.skip_to(module, controls, target, CATCH_UP_TICKS);
                player.time
            }
            None => self.time.max(target),
        };
        (target..=target + controls.pace).contains(&self.time)
    }

    /// The pace that would close the gap to the game in a second.
    fn bend(&self, pace: Time, target: Time) -> Time {
        let gap = self.time.abs_diff(target).saturating_sub(JITTER) as f64 / SECOND as f64;
        let change = (pace as f64 * gap.min(MAX_BEND)) as Time;
        if self.time > target { pace - change } else { pace + change }
    }
}
