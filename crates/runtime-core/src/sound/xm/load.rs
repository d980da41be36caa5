//! Reads an XM file.
//!
//! Every count and length is checked against the file before anything is unpacked, so a damaged
//! file is refused at no cost. `xmrs` then unpacks the patterns and samples. An instrument's
//! settings are taken as written, because the form that `xmrs` converts them to rounds them.

use xmrs::core::cell_note::CellNote;
use xmrs::core::sample::SampleDataType;
use xmrs::tracker::import::xm::xmpattern::XmPattern;
use xmrs::tracker::import::xm::xmsample::{XMSAMPLE_HEADER_SIZE, XmSample};

use super::channel::MAX_VOLUME;
use super::envelope::Envelope;
use super::module::{AutoVibrato, Cell, Instrument, KEY_OFF, MAX_CHANNELS, Mixing, Module, Sample};
use super::pitch::Tuning;
use super::position::Position;
use super::voice::Wave;

/// These are what the format can number, or what OpenMPT allows where FastTracker II has less.
const MAX_ORDERS: usize = 256;
const MAX_PATTERNS: usize = 256;
const MAX_ROWS: usize = 1024;
const MAX_INSTRUMENTS: usize = 255;
const MAX_INSTRUMENT_SAMPLES: usize = 32;
/// An empty pattern takes no room in the file, so the sum needs a limit: twice FastTracker II's.
const MAX_CELLS: usize = 256 * 256 * 64;
/// Samples take up to eight times their size in the file once they are laid out for mixing.
const MAX_FILE_BYTES: usize = 64 << 20;
/// The rows of a pattern that the file leaves out.
const DEFAULT_ROWS: usize = 64;

pub fn is_xm(bytes: &[u8]) -> bool {
    bytes.get(..16).is_some_and(|start| start.eq_ignore_ascii_case(b"Extended Module:"))
}

/// The error is the cause, worded to follow the file's name.
pub fn load(bytes: &[u8]) -> Result<Module, String> {
    at_most("bytes", bytes.len(), MAX_FILE_BYTES)?;
    let mut file = Reader(bytes);
    let signature = file.take(60, "the header")?;
    if signature.word(58) < 0x0104 {
        return Err("it is in an early XM format; open it in a tracker and save it again".into());
    }
    let header = file.sized("the header", 20)?;
    let channels = at_most("channels", header.word(8).into(), MAX_CHANNELS)?;
    let order_count = at_most("orders", header.word(4).into(), MAX_ORDERS)?;
    if channels == 0 {
        return Err("it has no channels".into());
    }
    let packed_patterns = find_patterns(&mut file, header.word(10).into(), channels)?;
    let packed_instruments = find_instruments(&mut file, header.word(12).into())?;

    let patterns = packed_patterns.iter().enumerate().map(|(number, packed)| {
        packed.unpack(channels).ok_or_else(|| format!("pattern {number} ends inside a note"))
    });
    let mut patterns = patterns.collect::<Result<Vec<_>, _>>()?;
    let missing = patterns.len();
    patterns.push(vec![Cell::default(); DEFAULT_ROWS * channels]);
    let mut samples = vec![Sample::default()];
    let instruments = packed_instruments.iter().map(|packed| packed.unpack(&mut samples));
    let order = |index| usize::from(header.byte(20 + index)).min(missing);
    let or = |value, default| if value == 0 { default } else { value };
    let mut module = Module {
        channels,
        orders: (0..order_count.max(1)).map(order).collect(),
        restart: if usize::from(header.word(6)) < order_count { header.word(6) } else { 0 },
        patterns,
        instruments: instruments.collect::<Result<_, _>>()?,
        samples,
        tuning: if header.word(14) & 1 == 1 { Tuning::Linear } else { Tuning::Amiga },
        mixing: mixing(&signature.0[38..58]),
        speed: or(header.word(16), 6).min(255),
        bpm: or(header.word(18), 125).clamp(32, 1000),
        length: 0,
        fingerprint: xxhash_rust::xxh3::xxh3_64(bytes),
    };
    module.length = Position::measure(&module);
    Ok(module)
}

fn mixing(tracker: &[u8]) -> Mixing {
    let original =
        tracker.starts_with(b"FastTracker v2.00") || tracker.starts_with(b"Fasttracker II");
    let newer_openmpt = tracker.starts_with(b"OpenMPT ") && tracker >= &b"OpenMPT 1.22.07.19"[..];
    let newer_milky = tracker.starts_with(b"MilkyTracker 1");
    Mixing {
        constant_power: original || newer_openmpt || newer_milky,
        quick_ramp: if original { 0.005 } else { 0.000_7 },
    }
}

fn at_most(what: &str, count: usize, limit: usize) -> Result<usize, String> {
    if count > limit {
        return Err(format!("it claims {count} {what}, and the limit is {limit}"));
    }
    Ok(count)
}

/// The rest of the file.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize, what: &str) -> Result<Fields<'a>, String> {
        let cut_off = || format!("it is cut off or damaged: the file ends inside {what}");
        self.0.split_off(..length).map(Fields).ok_or_else(cut_off)
    }

    /// A header that begins with its own length.
    fn sized(&mut self, what: &str, shortest: usize) -> Result<Fields<'a>, String> {
        let length = Reader(self.0).take(4, what)?.long(0);
        if length < shortest {
            return Err(format!("it is damaged: {what} claims to be only {length} bytes long"));
        }
        self.take(length, what)
    }
}

/// A header. Some trackers shorten them, and the fields left out are zero.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn byte(self, at: usize) -> u8 {
        self.0.get(at).copied().unwrap_or(0)
    }

    fn word(self, at: usize) -> u16 {
        u16::from_le_bytes([self.byte(at), self.byte(at + 1)])
    }

    fn long(self, at: usize) -> usize {
        usize::from(self.word(at)) | usize::from(self.word(at + 2)) << 16
    }
}

struct PackedPattern<'a> {
    rows: usize,
    /// The header and the notes.
    bytes: &'a [u8],
}

fn find_patterns<'a>(
    file: &mut Reader<'a>,
    count: usize,
    channels: usize,
) -> Result<Vec<PackedPattern<'a>>, String> {
    let mut patterns = Vec::new();
    let mut cells = 0;
    for number in 0..at_most("patterns", count, MAX_PATTERNS)? {
        let (start, what) = (file.0, format!("pattern {number}"));
        let header = file.sized(&what, 9)?;
        let rows = match at_most("rows in a pattern", header.word(5).into(), MAX_ROWS)? {
            0 => DEFAULT_ROWS,
            rows => rows,
        };
        cells = at_most("pattern cells", cells + rows * channels, MAX_CELLS)?;
        file.take(header.word(7).into(), &what)?;
        patterns.push(PackedPattern { rows, bytes: &start[..start.len() - file.0.len()] });
    }
    Ok(patterns)
}

impl PackedPattern<'_> {
    fn unpack(&self, channels: usize) -> Option<Vec<Cell>> {
        let (_, unpacked) = XmPattern::load(self.bytes, channels as u16).ok()?;
        let mut cells = Vec::with_capacity(self.rows * channels);
        cells.extend(unpacked.pattern.iter().take(self.rows).flatten().map(|slot| Cell {
            note: match slot.note {
                CellNote::Play(pitch) if pitch.value() < KEY_OFF => pitch.value() + 1,
                CellNote::KeyOff => KEY_OFF,
                _ => 0,
            },
            instrument: slot.instrument.map_or(0, |index| index as u8 + 1),
            column: slot.volume,
            effect: slot.effect_type,
            parameter: slot.effect_parameter,
        }));
        Some(cells)
    }
}

struct PackedInstrument<'a> {
    header: Fields<'a>,
    /// Each one's header and points.
    samples: Vec<(Fields<'a>, Fields<'a>)>,
}

fn find_instruments<'a>(
    file: &mut Reader<'a>,
    count: usize,
) -> Result<Vec<PackedInstrument<'a>>, String> {
    const ADPCM_MARK: u8 = 0xAD;
    let find = |number| {
        let what = format!("instrument {number}");
        let header = file.sized(&what, 4)?;
        let count = header.word(27).into();
        let count = at_most("samples in an instrument", count, MAX_INSTRUMENT_SAMPLES)?;
        let headers = file.take(count * XMSAMPLE_HEADER_SIZE, &what)?;
        let samples = headers.0.chunks(XMSAMPLE_HEADER_SIZE).map(Fields).map(|sample| {
            if sample.byte(17) == ADPCM_MARK && sample.byte(14) & 0x30 == 0 {
                return Err(format!("{what} is packed as ADPCM; save it again from OpenMPT"));
            }
            Ok((sample, file.take(sample.long(0), &what)?))
        });
        Ok(PackedInstrument { header, samples: samples.collect::<Result<_, _>>()? })
    };
    (1..=at_most("instruments", count, MAX_INSTRUMENTS)?).map(find).collect()
}

impl PackedInstrument<'_> {
    /// Adds the instrument's samples to the module's.
    fn unpack(&self, samples: &mut Vec<Sample>) -> Result<Instrument, String> {
        let (header, first) = (self.header, samples.len());
        for &(header, points) in &self.samples {
            samples.push(unpack_sample(header, points.0).ok_or("a sample is damaged")?);
        }
        let [shape, sweep, depth, rate] = [235, 236, 237, 238].map(|at| header.byte(at));
        Ok(Instrument {
            samples: std::array::from_fn(|note| match usize::from(header.byte(33 + note)) {
                index if index < self.samples.len() => (first + index) as u16,
                _ => 0,
            }),
            volume_envelope: self.envelope(0),
            pan_envelope: self.envelope(1),
            vibrato: AutoVibrato { shape, sweep, depth, rate },
            fadeout: header.word(239),
        })
    }

    /// The volume envelope is 0 and the pan envelope 1.
    fn envelope(&self, which: usize) -> Option<Envelope> {
        let header = self.header;
        let (count, flags) = (header.byte(225 + which).min(12), header.byte(233 + which));
        if count == 0 || flags & 1 == 0 {
            return None;
        }
        let mut tick = 0;
        let point = |index| {
            let at = 129 + which * 48 + usize::from(index) * 4;
            tick = if index == 0 { 0 } else { header.word(at).max(tick) };
            (tick, header.word(at + 2).min(MAX_VOLUME.into()))
        };
        let points: Vec<_> = (0..count).map(point).collect();
        let [sustain, start, end] = [227, 228, 229]
            .map(|at| points.get(usize::from(header.byte(at + which * 3))).map(|point| point.0));
        Some(Envelope {
            sustain: sustain.filter(|_| flags & 2 != 0),
            repeat: start.zip(end).filter(|(start, end)| flags & 4 != 0 && start <= end),
            points,
        })
    }
}

fn unpack_sample(header: Fields, packed: &[u8]) -> Option<Sample> {
    let flags = header.byte(14);
    let (looped, ping_pong) = (flags & 3 != 0, flags & 2 != 0);
    let (wide, stereo) = (flags & 0x10 != 0, flags & 0x20 != 0);
    let (_, mut sample) = XmSample::load(header.0).ok()?;
    sample.add_sample(packed).ok()?;
    let mut points = match sample.data()? {
        SampleDataType::Mono8(points) => points.iter().map(|&low| i16::from(low) << 8).collect(),
        SampleDataType::Mono16(points) => points.to_vec(),
        _ => return None,
    };
    if stereo {
        points = mix_down(&points);
    }
    let [start, length] = [4, 8].map(|at| header.long(at) >> wide as u8 >> stereo as u8);
    let repeat = if looped { start..start.saturating_add(length).min(points.len()) } else { 0..0 };
    Some(Sample {
        wave: Wave::new(points, repeat, ping_pong),
        volume: header.byte(12).min(MAX_VOLUME),
        finetune: header.byte(13) as i8,
        pan: header.byte(15),
        transpose: header.byte(16) as i8,
    })
}

/// OpenMPT stores a stereo sample as the left side and then the right, each as differences from
/// zero. Read as one, the right side is off by the left's last point.
fn mix_down(points: &[i16]) -> Vec<i16> {
    let (left, right) = points.split_at(points.len() / 2);
    let offset = left.last().copied().unwrap_or(0);
    left.iter().zip(right).map(|(left, right)| left.midpoint(right.wrapping_sub(offset))).collect()
}
