//! WAV and Ogg Vorbis files.
//!
//! Opening one walks its packets without decoding them, which finds its exact length and any
//! damage. It is then decoded a little ahead of where it plays, on the game's thread, so a long
//! song starts at once and a game that nobody hears decodes nothing. A decoded chunk never
//! changes, so the audio thread reads it without a lock.

mod framing;
mod take;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

pub use take::Take;

use super::clock::{SECOND, Time};

/// Left and right.
pub type Point = [i16; 2];

const CHUNK_POINTS: usize = 4096;

struct Decoding {
    takes: VecDeque<Take>,
    /// Decoded, but not yet a whole chunk.
    pending: Vec<Point>,
    next_chunk: usize,
}

/// A sound, or a song with its intro in front.
pub struct Recording {
    pub rate: u32,
    points: u64,
    /// The part that plays again when the recording loops.
    repeat: Range<u64>,
    chunks: Box<[OnceLock<Box<[Point]>>]>,
    decoding: Mutex<Decoding>,
}

impl Recording {
    /// The loop points are in seconds from the start of `body`.
    pub fn new(
        intro: Option<Take>,
        body: Take,
        loop_start: Option<f64>,
        loop_end: Option<f64>,
    ) -> Result<Self, String> {
        let rate = body.rate;
        if let Some(other) = intro.as_ref().map(|intro| intro.rate).filter(|&other| other != rate) {
            return Err(format!("the song is at {rate} Hz, but its intro is at {other} Hz"));
        }
        let at = |seconds: f64| (libm::round(seconds * f64::from(rate)) as u64).min(body.points);
        let (start, end) = (loop_start.map_or(0, at), loop_end.map_or(body.points, at));
        if start >= end && body.points > 0 {
            let seconds = end as f64 / f64::from(rate);
            return Err(format!("the loop must start before its end, at {seconds:.3} seconds"));
        }
        let lead_in = intro.as_ref().map_or(0, |intro| intro.points);
        let points = lead_in + body.points;
        let takes = intro.into_iter().chain([body]).collect();
        Ok(Self {
            rate,
            points,
            repeat: lead_in + start..lead_in + end,
            chunks: (0..points.div_ceil(CHUNK_POINTS as u64)).map(|_| OnceLock::new()).collect(),
            decoding: Mutex::new(Decoding { takes, pending: Vec::new(), next_chunk: 0 }),
        })
    }

    pub fn length(&self) -> Time {
        (self.points * SECOND).div_ceil(self.rate.into())
    }

    /// The point that plays at `time`, with 32 bits of fraction.
    pub fn point_at(&self, time: Time) -> u128 {
        ((u128::from(time) * u128::from(self.rate)) << 32) / u128::from(SECOND)
    }

    /// Decodes whatever plays before `time` and is not decoded yet.
    pub fn decode_until(&self, time: Time) {
        let chunks = (self.point_at(time) >> 32) as usize / CHUNK_POINTS + 1;
        let mut decoding = self.decoding.lock().unwrap_or_else(PoisonError::into_inner);
        let Decoding { takes, pending, next_chunk } = &mut *decoding;
        for chunk in self.chunks.iter().take(chunks).skip(*next_chunk) {
            while pending.len() < CHUNK_POINTS
                && let Some(take) = takes.front_mut()
            {
                take.decode_packet(pending);
                takes.retain(|take| take.points > 0);
            }
            chunk.get_or_init(|| pending.drain(..pending.len().min(CHUNK_POINTS)).collect());
            *next_chunk += 1;
        }
    }

    /// Copies the points from `first` on, going round the loop or ending in silence.
    pub fn read(&self, mut first: u64, looping: bool, mut out: &mut [Point]) {
        let looping = looping && !self.repeat.is_empty();
        let end = if looping { self.repeat.end } else { self.points };
        while !out.is_empty() {
            if looping && first >= end {
                first = self.repeat.start + (first - end) % (end - self.repeat.start);
            }
            let (chunk, within) = (first as usize / CHUNK_POINTS, first as usize % CHUNK_POINTS);
            let chunk = self.chunks.get(chunk).and_then(OnceLock::get);
            let Some(chunk) = chunk.filter(|_| first < end) else { return out.fill([0; 2]) };
            let count = out.len().min(chunk.len() - within).min((end - first) as usize);
            out[..count].copy_from_slice(&chunk[within..within + count]);
            (first, out) = (first + count as u64, &mut out[count..]);
        }
    }
}
