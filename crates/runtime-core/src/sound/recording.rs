//! WAV and Ogg Vorbis files.
//!
//! Opening one walks its packets without decoding them, which finds its exact length and any
//! damage. It is then decoded a little ahead of where it plays, on the game's thread, so a long
//! song starts at once and a game that nobody hears decodes nothing. A decoded chunk never
//! changes, so the audio thread reads it without a lock.

use std::collections::VecDeque;
use std::io::Cursor;
use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use super::clock::{SECOND, Time};

/// Left and right.
pub type Point = [i16; 2];

/// The longest file: 23 minutes at 48 kHz, which is 256 MiB once it has all been decoded.
const MAX_POINTS: u64 = 1 << 26;
/// No equipment records outside of these rates, so a file that claims to is damaged.
const RATES: std::ops::RangeInclusive<u32> = 1_000..=768_000;
const CHUNK_POINTS: usize = 4096;

/// One file, ready to be decoded from its start.
pub struct Take {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    /// Points that are still to be decoded.
    points: u64,
}

impl Take {
    /// The error is the cause, worded to follow the file's name.
    pub fn open(bytes: Vec<u8>) -> Result<Self, String> {
        if !bytes.starts_with(b"RIFF") && !bytes.starts_with(b"OggS") {
            return Err("it is not an XM, WAV or Ogg Vorbis file".into());
        }
        let mut scan =
            Self::start(MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default()))?;
        let points = scan.count_points()?;
        let mut stream = scan.reader.into_inner();
        std::io::Seek::rewind(&mut stream).map_err(|error| error.to_string())?;
        Ok(Self { points, ..Self::start(stream)? })
    }

    fn start(stream: MediaSourceStream<'static>) -> Result<Self, String> {
        let reader = symphonia::default::get_probe()
            .probe(&Default::default(), stream, Default::default(), Default::default())
            .map_err(explain)?;
        let no_sound = "it is damaged, or holds neither WAV nor Vorbis sound";
        let track = reader.default_track(TrackType::Audio).ok_or(no_sound)?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(no_sound)?;
        let rate = codec.sample_rate.unwrap_or(0);
        if !RATES.contains(&rate) {
            return Err(format!("it is damaged: it claims {rate} samples a second"));
        }
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &Default::default())
            .map_err(explain)?;
        Ok(Self { track: track.id, points: track.num_frames.unwrap_or(0), reader, decoder, rate })
    }

    fn count_points(&mut self) -> Result<u64, String> {
        let mut points = 0;
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track => points += packet.dur.get(),
                Ok(Some(_)) => {}
                Ok(None) if points >= self.points => return Ok(points),
                Ok(None) => return Err("it is cut off or damaged: part of it is missing".into()),
                Err(error) => return Err(explain(error)),
            }
            if points > MAX_POINTS {
                return Err(format!("it is longer than the limit of {MAX_POINTS} samples"));
            }
        }
    }

    /// Adds the next packet to `out`. What will not decode is silence, so that time is kept.
    fn decode_packet(&mut self, out: &mut Vec<Point>) {
        let (start, mut points) = (out.len(), self.points.min(CHUNK_POINTS as u64));
        if let Ok(Some(packet)) = self.reader.next_packet() {
            if packet.track_id != self.track {
                return;
            }
            points = packet.dur.get().min(self.points);
            if let Ok(decoded) = self.decoder.decode(&packet) {
                let mut samples = Vec::new();
                decoded.copy_to_vec_interleaved(&mut samples);
                out.extend(samples.chunks_exact(decoded.num_planes().max(1)).map(to_stereo));
            }
        }
        out.resize(start + points as usize, [0; 2]);
        self.points -= points;
    }
}

/// Mono plays on both sides, and surround sound is mixed down to mono.
fn to_stereo(channels: &[i16]) -> Point {
    match *channels {
        [left, right] => [left, right],
        _ => {
            let sum: i32 = channels.iter().copied().map(i32::from).sum();
            [(sum / channels.len() as i32) as i16; 2]
        }
    }
}

fn explain(error: Error) -> String {
    match error {
        Error::IoError(_) => "it is cut off or damaged: the file ends too soon".into(),
        Error::ResetRequired => "it is several Ogg files joined together; export it as one".into(),
        Error::Unsupported(what) => format!("it is damaged, or not PCM, ADPCM or Vorbis ({what})"),
        other => format!("it is damaged ({other})"),
    }
}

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
