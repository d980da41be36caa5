//! Plays a recording at the output's rate, by cubic interpolation.

use super::buffer::Stereo;
use crate::sound::clock::Time;
use crate::sound::recording::{Point, Recording};

/// The recording's points are copied out this many at a time.
const WINDOW: usize = 1024;
/// Interpolation reads one point before its place and two after.
const MARGIN: usize = 4;
const ONE: u64 = 1 << 32;

/// Fills `out` from `time` on, moving on by `pace` for each sample.
pub fn play(recording: &Recording, looping: bool, time: Time, pace: Time, out: Stereo) {
    let room = (WINDOW - MARGIN) as u64 * ONE;
    let step = (recording.point_at(pace) as u64).clamp(1, room);
    let run = (room / step) as usize;
    let mut place = recording.point_at(time);
    let mut window = [[0; 2]; WINDOW];
    for (left, right) in out.left.chunks_mut(run).zip(out.right.chunks_mut(run)) {
        let (first, mut offset) = ((place >> 32) as u64, place as u64 % ONE);
        let length = left.len() as u64 * step;
        let window = &mut window[..((offset + length - step) / ONE) as usize + MARGIN];
        recording.read(first.saturating_sub(1), looping, &mut window[usize::from(first == 0)..]);
        for (left, right) in left.iter_mut().zip(right) {
            let around = &window[(offset / ONE) as usize..][..MARGIN];
            let along = offset as u32 as f32 / ONE as f32;
            (*left, *right) = (interpolate(around, 0, along), interpolate(around, 1, along));
            offset += step;
        }
        place += u128::from(length);
    }
}

/// The Catmull-Rom curve through one side of four points, `along` the way from the second to the
/// third.
fn interpolate(around: &[Point], side: usize, along: f32) -> f32 {
    let point = |at: usize| f32::from(around[at][side]);
    let (before, from, to, after) = (point(0), point(1), point(2), point(3));
    let cubic = 3.0 * (from - to) + after - before;
    let square = 2.0 * before - 5.0 * from + 4.0 * to - after;
    from + 0.5 * along * (to - before + along * (square + along * cubic))
}
