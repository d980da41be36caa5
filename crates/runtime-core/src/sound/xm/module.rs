//! A loaded module, as the sequencer and the mixer want it.

use super::envelope::Envelope;
use super::pitch::Tuning;
use super::voice::Wave;
use crate::sound::clock::Time;

/// FastTracker II has 32 channels; later trackers allow more.
pub const MAX_CHANNELS: usize = 64;
/// The note that releases a key. Notes 1 to 96 are C-0 to B-7, and 0 is none.
pub const KEY_OFF: u8 = 97;

/// The numbers of the effect column's commands. A tracker shows them as 0 to 9, then A to Z.
pub mod effect {
    pub const ARPEGGIO: u8 = 0x0;
    pub const SLIDE_UP: u8 = 0x1;
    pub const SLIDE_DOWN: u8 = 0x2;
    pub const GLIDE: u8 = 0x3;
    pub const VIBRATO: u8 = 0x4;
    pub const GLIDE_AND_VOLUME_SLIDE: u8 = 0x5;
    pub const VIBRATO_AND_VOLUME_SLIDE: u8 = 0x6;
    pub const TREMOLO: u8 = 0x7;
    pub const PAN: u8 = 0x8;
    pub const OFFSET: u8 = 0x9;
    pub const VOLUME_SLIDE: u8 = 0xA;
    pub const JUMP: u8 = 0xB;
    pub const VOLUME: u8 = 0xC;
    pub const BREAK: u8 = 0xD;
    pub const EXTENDED: u8 = 0xE;
    pub const TEMPO: u8 = 0xF;
    pub const GLOBAL_VOLUME: u8 = letter(b'G');
    pub const GLOBAL_VOLUME_SLIDE: u8 = letter(b'H');
    pub const RELEASE: u8 = letter(b'K');
    pub const ENVELOPE_POSITION: u8 = letter(b'L');
    pub const PAN_SLIDE: u8 = letter(b'P');
    pub const MULTI_RETRIGGER: u8 = letter(b'R');
    pub const TREMOR: u8 = letter(b'T');
    pub const EXTRA_FINE: u8 = letter(b'X');
    pub const CUE: u8 = letter(b'Z');

    const fn letter(letter: u8) -> u8 {
        letter - b'A' + 10
    }
}

/// The commands of effect E, by the first digit of its parameter.
pub mod extended {
    pub const FINE_SLIDE_UP: u8 = 0x1;
    pub const FINE_SLIDE_DOWN: u8 = 0x2;
    pub const GLISSANDO: u8 = 0x3;
    pub const VIBRATO_SHAPE: u8 = 0x4;
    pub const FINETUNE: u8 = 0x5;
    pub const LOOP: u8 = 0x6;
    pub const TREMOLO_SHAPE: u8 = 0x7;
    pub const PAN: u8 = 0x8;
    pub const RETRIGGER: u8 = 0x9;
    pub const FINE_VOLUME_UP: u8 = 0xA;
    pub const FINE_VOLUME_DOWN: u8 = 0xB;
    pub const CUT: u8 = 0xC;
    pub const NOTE_DELAY: u8 = 0xD;
    pub const ROW_DELAY: u8 = 0xE;
}

/// The volume column's commands, by their first digit. From 0x10 to 0x50 it holds a volume.
pub mod column {
    pub const SLIDE_DOWN: u8 = 0x6;
    pub const SLIDE_UP: u8 = 0x7;
    pub const FINE_DOWN: u8 = 0x8;
    pub const FINE_UP: u8 = 0x9;
    pub const VIBRATO_SPEED: u8 = 0xA;
    pub const VIBRATO: u8 = 0xB;
    pub const PAN: u8 = 0xC;
    pub const PAN_LEFT: u8 = 0xD;
    pub const PAN_RIGHT: u8 = 0xE;
    pub const GLIDE: u8 = 0xF;
}

/// A byte's two hexadecimal digits.
pub fn digits(byte: u8) -> (u8, u8) {
    (byte >> 4, byte & 15)
}

/// One channel of one row, as written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Cell {
    pub note: u8,
    /// Counts from 1, and 0 is none.
    pub instrument: u8,
    pub column: u8,
    pub effect: u8,
    pub parameter: u8,
}

impl Cell {
    /// Whether the pitch slides to this cell's note, in place of its being struck.
    pub fn glides(self) -> bool {
        let in_effect = matches!(self.effect, effect::GLIDE | effect::GLIDE_AND_VOLUME_SLIDE);
        in_effect || digits(self.column).0 == column::GLIDE
    }

    /// The value of the given E command, if that is this cell's effect.
    pub fn extended(self, command: u8) -> Option<u8> {
        let (written, value) = digits(self.parameter);
        (self.effect == effect::EXTENDED && written == command).then_some(value)
    }
}

#[derive(Default)]
pub struct Sample {
    pub wave: Wave,
    pub volume: u8,
    pub pan: u8,
    /// In 128ths of a semitone.
    pub finetune: i8,
    pub transpose: i8,
}

#[derive(Clone, Copy, Default)]
pub struct AutoVibrato {
    pub shape: u8,
    pub sweep: u8,
    pub depth: u8,
    pub rate: u8,
}

pub struct Instrument {
    /// For each note, an index into the module's samples.
    pub samples: [u16; 96],
    pub volume_envelope: Option<Envelope>,
    pub pan_envelope: Option<Envelope>,
    pub vibrato: AutoVibrato,
    pub fadeout: u16,
}

impl Instrument {
    pub const SILENT: Self = Self {
        samples: [0; 96],
        volume_envelope: None,
        pan_envelope: None,
        vibrato: AutoVibrato { shape: 0, sweep: 0, depth: 0, rate: 0 },
        fadeout: 0,
    };
}

/// The ways in which the tracker that wrote a module mixes it, as libopenmpt has them.
#[derive(Clone, Copy)]
pub struct Mixing {
    /// Panning keeps a note's power, as in FastTracker II, and not the sum of its two sides.
    pub constant_power: bool,
    /// The seconds taken to start a note, stop it or set its volume.
    pub quick_ramp: f32,
}

pub struct Module {
    pub(super) channels: usize,
    /// Indices into `patterns`; there is at least one.
    pub(super) orders: Vec<usize>,
    /// The order that follows the last.
    pub(super) restart: u16,
    /// Each holds one row or more, of `channels` cells.
    pub(super) patterns: Vec<Vec<Cell>>,
    pub(super) instruments: Vec<Instrument>,
    /// The first is silent, and stands for every sample that is missing.
    pub(super) samples: Vec<Sample>,
    pub(super) tuning: Tuning,
    pub(super) mixing: Mixing,
    pub(super) speed: u16,
    pub(super) bpm: u16,
    /// How long the song plays before it repeats itself.
    pub length: Time,
    /// Tells a song that was edited from one that was only loaded again.
    pub fingerprint: u64,
}

impl Module {
    /// The instrument with this number, counting from 1.
    pub(super) fn instrument(&self, number: u8) -> &Instrument {
        self.instruments.get(usize::from(number).wrapping_sub(1)).unwrap_or(&Instrument::SILENT)
    }

    fn pattern(&self, order: u16) -> &[Cell] {
        self.orders.get(usize::from(order)).map_or(&[], |&pattern| &self.patterns[pattern])
    }

    pub(super) fn rows(&self, order: u16) -> u16 {
        (self.pattern(order).len() / self.channels) as u16
    }

    /// A row's cells. A snapshot from before the song was edited may ask for one that is gone.
    pub(super) fn row(&self, order: u16, row: u16) -> &[Cell] {
        let start = usize::from(row) * self.channels;
        self.pattern(order).get(start..start + self.channels).unwrap_or_default()
    }
}
