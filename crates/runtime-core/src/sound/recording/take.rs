//! One WAV or Ogg file, read through symphonia.

use std::io::Cursor;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use super::{CHUNK_POINTS, Point, framing};

/// The longest file: 23 minutes at 48 kHz, which is 256 MiB once it has all been decoded.
const MAX_POINTS: u64 = 1 << 26;
/// No equipment records outside of these rates, so a file that claims to is damaged.
const RATES: std::ops::RangeInclusive<u32> = 1_000..=768_000;

/// One file, ready to be decoded from its start.
pub struct Take {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    pub rate: u32,
    /// Points that are still to be decoded.
    pub points: u64,
}

impl Take {
    /// The error is the cause, worded to follow the file's name.
    pub fn open(mut bytes: Vec<u8>) -> Result<Self, String> {
        framing::check(&mut bytes)?;
        contain(|| Self::scan(bytes)).unwrap_or_else(|| Err("it is damaged".into()))
    }

    fn scan(bytes: Vec<u8>) -> Result<Self, String> {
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
    pub fn decode_packet(&mut self, out: &mut Vec<Point>) {
        let start = out.len();
        let length = contain(|| self.try_packet(out)).flatten().unwrap_or(CHUNK_POINTS as u64);
        let length = length.min(self.points);
        out.resize(start + length as usize, [0; 2]);
        self.points -= length;
    }

    /// Gives the points that the packet should hold.
    fn try_packet(&mut self, out: &mut Vec<Point>) -> Option<u64> {
        let packet = self.reader.next_packet().ok()??;
        if packet.track_id != self.track {
            return Some(0);
        }
        if let Ok(decoded) = self.decoder.decode(&packet) {
            let mut samples = Vec::new();
            decoded.copy_to_vec_interleaved(&mut samples);
            out.extend(samples.chunks_exact(decoded.num_planes().max(1)).map(to_stereo));
        }
        Some(packet.dur.get())
    }
}

/// symphonia 0.6 panics on some Vorbis tables that have a good checksum and make no sense.
fn contain<T>(work: impl FnOnce() -> T) -> Option<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).ok()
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
