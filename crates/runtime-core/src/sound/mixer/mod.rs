//! Turns mixes into samples. Once made, a mixer neither allocates, frees nor locks, so it can run
//! in a sound card's callback. The same code writes `--audio-out`.

mod buffer;
mod follower;
mod limiter;
mod resample;

use buffer::{BLOCK, Block};
pub(super) use buffer::{Stereo, Tail};
use follower::{Clock, Follower};
use limiter::Limiter;

use super::mix::{MUSIC_SLOTS, Mix};
use super::state::MAX_VOICES;
use super::xm::Player;

/// Sound plays on through a hiccup of the game for a tenth of a second, and then waits.
const STALLS_A_SECOND: u32 = 10;

/// The player's own settings, from 0 to 1. They are no part of the game's state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub music: f32,
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { music: 1.0, effects: 1.0 }
    }
}

pub struct Mixer {
    pub volumes: Volumes,
    mix: Mix,
    clock: Clock,
    followers: [Follower; MUSIC_SLOTS + MAX_VOICES],
    players: [Option<Player>; MUSIC_SLOTS],
    tail: Tail,
    limiter: Limiter,
    sum: Block,
    scratch: Block,
    samples: [[i16; 2]; BLOCK],
}

impl Mixer {
    /// A mixer that renders `rate` samples a second.
    pub fn new(rate: u32) -> Box<Self> {
        Box::new(Self {
            volumes: Volumes::default(),
            mix: Mix::default(),
            clock: Clock { rate: rate.max(1), elapsed: 0, stalled: false },
            followers: std::array::from_fn(|_| Follower::default()),
            players: [None, None],
            tail: Tail::default(),
            limiter: Limiter::new(rate),
            sum: Block::SILENT,
            scratch: Block::SILENT,
            samples: [[0; 2]; BLOCK],
        })
    }

    /// Takes the game's latest frame, and hands back the one before to be dropped elsewhere.
    pub fn follow(&mut self, mix: Mix) -> Mix {
        self.clock.elapsed = 0;
        std::mem::replace(&mut self.mix, mix)
    }

    /// Renders the next `count` samples, and gives them to `write` in one piece or several.
    pub fn render(&mut self, count: usize, mut write: impl FnMut(&[[i16; 2]])) {
        self.clock.stalled = self.clock.elapsed > u64::from(self.clock.rate / STALLS_A_SECOND);
        for start in (0..count).step_by(BLOCK) {
            let length = BLOCK.min(count - start);
            self.render_block(length);
            write(&self.samples[..length]);
            self.clock.elapsed += length as u64;
        }
    }

    fn render_block(&mut self, length: usize) {
        let mut sum = self.sum.silence(length);
        self.tail.add_to(sum.all());
        let mut sources = self.mix.sources.iter().peekable();
        for (slot, follower) in self.followers.iter_mut().enumerate() {
            let broken_off = match sources.next_if(|source| source.slot == slot) {
                Some(source) => {
                    let Volumes { music, effects } = self.volumes;
                    let volume = if slot < MUSIC_SLOTS { music } else { effects };
                    let gain = source.gain.map(|side| side * volume);
                    let buffers = (self.scratch.silence(length), sum.all());
                    follower.follow(source, self.players.get_mut(slot), self.clock, gain, buffers)
                }
                None => follower.stop(),
            };
            if broken_off != [0.0; 2] {
                self.tail.begin(broken_off, sum.all());
            }
        }
        self.limiter.write(sum, &mut self.samples);
    }
}
