//! Stretches of stereo sound, in the units of 16-bit samples, and the ways that they are added up.

use std::ops::Range;

use multiversion::multiversion;

/// The most samples mixed at once. A frame's fit in one block.
pub const BLOCK: usize = 1024;

#[derive(Clone)]
pub struct Block([[f32; BLOCK]; 2]);

impl Block {
    pub const SILENT: Self = Self([[0.0; BLOCK]; 2]);

    /// The first `samples`, cleared.
    pub fn silence(&mut self, samples: usize) -> Stereo<'_> {
        let [left, right] = self.0.each_mut().map(|side| &mut side[..samples]);
        left.fill(0.0);
        right.fill(0.0);
        Stereo { left, right }
    }
}

/// Two sides of the same length.
pub struct Stereo<'a> {
    pub left: &'a mut [f32],
    pub right: &'a mut [f32],
}

impl Stereo<'_> {
    pub fn len(&self) -> usize {
        self.left.len()
    }

    pub fn part(&mut self, range: Range<usize>) -> Stereo<'_> {
        Stereo { left: &mut self.left[range.clone()], right: &mut self.right[range] }
    }

    pub fn all(&mut self) -> Stereo<'_> {
        Stereo { left: self.left, right: self.right }
    }

    pub fn last(&self) -> [f32; 2] {
        [&self.left, &self.right].map(|side| side.last().copied().unwrap_or(0.0))
    }

    /// Adds `source`, with a gain that moves evenly from one value to another.
    pub fn add(&mut self, source: &Stereo, from: [f32; 2], to: [f32; 2]) {
        add_side(self.left, source.left, from[0], to[0]);
        add_side(self.right, source.right, from[1], to[1]);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn add_side(out: &mut [f32], source: &[f32], from: f32, to: f32) {
    let slope = (to - from) / out.len() as f32;
    for (index, (out, sample)) in out.iter_mut().zip(source).enumerate() {
        *out += sample * (from + slope * index as i32 as f32);
    }
}

/// Lets sounds that break off sink to zero from their last value, which would otherwise click.
#[derive(Clone, Copy, Default)]
pub struct Tail([f32; 2]);

impl Tail {
    /// What is left after each sample: half, after about four milliseconds.
    const DECAY: f32 = 255.0 / 256.0;
    const INAUDIBLE: f32 = 0.25;

    /// Takes on a sound that broke off at `level` just before `out`.
    pub fn begin(&mut self, level: [f32; 2], out: Stereo) {
        let mut new = Self(level);
        new.add_to(out);
        self.0 = [0, 1].map(|side| self.0[side] + new.0[side]);
    }

    pub fn add_to(&mut self, out: Stereo) {
        for (level, side) in self.0.iter_mut().zip([out.left, out.right]) {
            for sample in side {
                if level.abs() < Self::INAUDIBLE {
                    break;
                }
                *level *= Self::DECAY;
                *sample += *level;
            }
        }
    }
}
