//! Sample playback: the loop in which rendering a module spends its time.
//!
//! A wave is laid out so that this loop has no cases. Every loop runs forwards, and each point
//! carries the one that follows it, so one read serves linear interpolation, at a loop's seam too.

use std::ops::Range;

use multiversion::multiversion;

use crate::sound::mixer::Stereo;

/// Short loops are written out again until they are this long, so that runs between seams are too.
const MIN_LOOP: usize = 1024;
/// Points are fetched this many at a time, and then mixed with vector instructions.
const BATCH: usize = 256;
/// Within a batch they are fetched in groups, each from a stretch that a byte can index, so that
/// bounds are checked once for the group.
const GROUP: usize = 8;
const REACH: usize = 256;
/// The most points to a sample that keep a group within reach. It is seven octaves above C-4.
const MAX_STEP: f64 = ((REACH - 1) / GROUP) as f64;
const FRACTION_BITS: u32 = 32;

#[derive(Default)]
pub struct Wave {
    /// A point in the low half, and the next one in the high half. [`REACH`] of padding follow.
    pairs: Vec<u32>,
    /// How many points at the end repeat. With 0 the wave ends.
    loop_length: usize,
    /// The first offset that is too far in to start at.
    offset_limit: usize,
}

impl Wave {
    /// `repeat` is empty for no loop, and otherwise lies within `points`.
    pub fn new(mut points: Vec<i16>, repeat: Range<usize>, ping_pong: bool) -> Self {
        let (mut offset_limit, mut loop_length) = (points.len(), 0);
        let mut after_end = points.last().copied().unwrap_or(0);
        if !repeat.is_empty() {
            (offset_limit, after_end) = (repeat.end, points[repeat.start]);
            points.truncate(repeat.end);
            if ping_pong {
                points.extend_from_within(repeat.clone());
                points[repeat.end..].reverse();
            }
            while points.len() - repeat.start < MIN_LOOP {
                points.extend_from_within(repeat.start..);
            }
            loop_length = points.len() - repeat.start;
        }
        points.push(after_end);
        let pair = |(&this, &next)| u32::from(this as u16) | u32::from(next as u16) << 16;
        let pairs = points.iter().zip(&points[1..]).map(pair).chain([0; REACH]).collect();
        Self { pairs, loop_length, offset_limit }
    }

    fn end(&self) -> u64 {
        (self.pairs.len().saturating_sub(REACH) as u64) << FRACTION_BITS
    }
}

/// A wave being played. The default is silent.
#[derive(Clone, Copy, Default)]
pub struct Voice {
    pub sample: u16,
    pub playing: bool,
    /// In points, with 32 bits of fraction.
    position: u64,
    step: u64,
    gain: [f32; 2],
    target: [f32; 2],
    /// Samples until the gain reaches its target.
    ramp: usize,
}

impl Voice {
    pub fn start(sample: u16, wave: &Wave, offset: u32) -> Self {
        let playing = (offset as usize) < wave.offset_limit;
        Self { sample, playing, position: u64::from(offset) << FRACTION_BITS, ..Self::default() }
    }

    /// Sets how many points pass for each sample rendered.
    pub fn set_step(&mut self, points: f64) {
        self.step = (points.min(MAX_STEP) * (1_u64 << FRACTION_BITS) as f64) as u64;
    }

    pub fn ramp_to(&mut self, target: [f32; 2], samples: usize) {
        self.ramp = if target == self.gain { 0 } else { samples };
        self.target = target;
    }

    pub fn is_audible(&self) -> bool {
        self.playing && (self.ramp > 0 || self.gain != [0.0; 2])
    }

    /// Moves on without being heard.
    pub fn skip(&mut self, wave: &Wave, samples: usize) {
        self.position = self.position.saturating_add(self.step.saturating_mul(samples as u64));
        if samples >= self.ramp {
            self.gain = self.target;
        }
        self.ramp = self.ramp.saturating_sub(samples);
        if let Some(beyond) = self.position.checked_sub(wave.end()) {
            let loop_length = (wave.loop_length as u64) << FRACTION_BITS;
            match beyond.checked_rem(loop_length) {
                Some(into_loop) => self.position = wave.end() - loop_length + into_loop,
                None => self.playing = false,
            }
        }
    }

    /// Adds the voice to `out`. If the wave ends, this gives the place in `out` and the level at
    /// which it broke off.
    pub fn mix(&mut self, wave: &Wave, mut out: Stereo) -> Option<(usize, [f32; 2])> {
        let mut done = 0;
        while done < out.len() && self.is_audible() {
            let mut run = out.len() - done;
            if self.position + self.step * run as u64 > wave.end() {
                run = (wave.end() - self.position).div_ceil(self.step) as usize;
            }
            let mut slope = [0.0; 2];
            if self.ramp > 0 {
                run = run.min(self.ramp);
                slope = [0, 1].map(|side| (self.target[side] - self.gain[side]) / self.ramp as f32);
            }
            let Stereo { left, right } = out.part(done..done + run);
            let last = mix_run(&wave.pairs, self, slope, left, right);
            self.gain = [0, 1].map(|side| self.gain[side] + slope[side] * run as f32);
            self.skip(wave, run);
            done += run;
            if !self.playing {
                return Some((done, self.gain.map(|gain| gain * last)));
            }
        }
        self.skip(wave, out.len() - done);
        None
    }
}

/// Mixes a run that crosses no seam, and gives its last value.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn mix_run(
    pairs: &[u32],
    voice: &Voice,
    slope: [f32; 2],
    left: &mut [f32],
    right: &mut [f32],
) -> f32 {
    let Voice { mut position, step, mut gain, .. } = *voice;
    let mut fetched = [0; BATCH];
    let offsets: [u64; GROUP] = std::array::from_fn(|index| index as u64 * step);
    let mut last = 0.0;
    for (left, right) in left.chunks_mut(BATCH).zip(right.chunks_mut(BATCH)) {
        let mut fraction = position as u32;
        for group in &mut fetched.as_chunks_mut::<GROUP>().0[..left.len().div_ceil(GROUP)] {
            let near = &pairs[(position >> FRACTION_BITS) as usize..][..REACH];
            let within = u64::from(position as u32);
            *group =
                offsets.map(|offset| near[usize::from(((within + offset) >> FRACTION_BITS) as u8)]);
            position += step * GROUP as u64;
        }
        for (((left, right), &pair), index) in left.iter_mut().zip(right).zip(&fetched).zip(0_i32..)
        {
            let (this, next) = (f32::from(pair as i16), f32::from((pair >> 16) as i16));
            let along = (fraction >> 8) as i32 as f32 / (1 << 24) as f32;
            last = this + (next - this) * along;
            *left += last * (gain[0] + slope[0] * index as f32);
            *right += last * (gain[1] + slope[1] * index as f32);
            fraction = fraction.wrapping_add(step as u32);
        }
        gain = [0, 1].map(|side| gain[side] + slope[side] * BATCH as f32);
    }
    last
}
