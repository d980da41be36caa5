//! Fits a mix into 16 bits. One that fits is left exactly as it is; one that does not is turned
//! down at once and let back up slowly, which keeps its waves' shapes where clipping would not.

use multiversion::multiversion;

use super::buffer::Stereo;

const FULL_SCALE: f32 = 32_768.0;
/// A mix that is too loud is brought down to this, a little under full scale.
const CEILING: f32 = 31_500.0;
/// How long the gain takes to come most of the way back, in seconds.
const RELEASE: f32 = 0.04;

pub struct Limiter {
    /// How far the gain is below 1.
    reduction: f32,
    release: f32,
}

impl Limiter {
    pub fn new(rate: u32) -> Self {
        Self { reduction: 0.0, release: 1.0 - 1.0 / (RELEASE * rate as f32).max(1.0) }
    }

    pub fn write(&mut self, mix: Stereo, out: &mut [[i16; 2]]) {
        if self.reduction > 1.0 / FULL_SCALE || peak(mix.left).max(peak(mix.right)) > FULL_SCALE {
            for (left, right) in mix.left.iter_mut().zip(mix.right.iter_mut()) {
                let needed = 1.0 - CEILING / left.abs().max(right.abs()).max(CEILING);
                self.reduction = needed.max(self.reduction * self.release);
                *left *= 1.0 - self.reduction;
                *right *= 1.0 - self.reduction;
            }
        }
        interleave(mix.left, mix.right, out);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn peak(samples: &[f32]) -> f32 {
    // Positive floats are in the order of their bits, and a search through those is vectorised.
    f32::from_bits(samples.iter().map(|sample| sample.abs().to_bits()).fold(0, u32::max))
}

#[multiversion(targets("x86_64+avx2"))]
fn interleave(left: &[f32], right: &[f32], out: &mut [[i16; 2]]) {
    // Adding this leaves the nearest whole number in a float's low bits; `as` is not vectorised.
    const ROUNDER: f32 = 12_582_912.0;
    let round = |sample: f32| (sample.min(FULL_SCALE - 1.0) + ROUNDER).to_bits() as i16;
    for ((out, &left), &right) in out.iter_mut().zip(left).zip(right) {
        *out = [round(left), round(right)];
    }
}
