//! Writes small XM files, at 6 ticks a row and 125 BPM: 960 samples a tick.

use super::rig::sine;

pub const TICK: usize = 960;
/// The pitch of the instrument at C-4: 8,363 points a second, and 32 to a wave.
pub const C4_HERTZ: f64 = 8363.0 / 32.0;

pub struct Song {
    pub channels: usize,
    /// A note, an instrument, the volume column, an effect and its parameter each.
    pub cells: Vec<[u8; 5]>,
    pub linear: bool,
    pub points: Vec<i16>,
    /// 0 for no loop, 1 to repeat all the points, 2 to go back and forth over them.
    pub loop_kind: u8,
    /// Bytes to put into the instrument's header, each run after its offset.
    pub settings: Vec<(usize, Vec<u8>)>,
}

/// A cell from the words that a tracker shows: a note such as `C-4` (which names the instrument,
/// unless a dot follows) or `off`, `v` and the volume column's byte, and an effect such as `A0F`.
fn cell(text: &str) -> [u8; 5] {
    let mut cell = [0; 5];
    let byte = |digits| u8::from_str_radix(digits, 16).unwrap();
    for word in text.split_whitespace() {
        match *word.as_bytes() {
            [b'o', ..] => cell[0] = 97,
            [b'v', ..] => cell[2] = byte(&word[1..]),
            [letter, b'-', octave, ref dot @ ..] => {
                let semitone = "C D EF G A B".find(char::from(letter)).unwrap() as u8;
                cell[..2]
                    .copy_from_slice(&[(octave - b'0') * 12 + semitone + 1, dot.is_empty().into()]);
            }
            _ => cell[3..]
                .copy_from_slice(&[u8::from_str_radix(&word[..1], 36).unwrap(), byte(&word[1..])]),
        }
    }
    cell
}

impl Song {
    /// One pattern for a looping sine. `;` ends a row and `|` a channel.
    pub fn new(rows: &str) -> Self {
        Self {
            channels: rows.split(';').next().unwrap().split('|').count(),
            cells: rows.split([';', '|']).map(cell).collect(),
            linear: true,
            points: sine(1.0, 32, 32).map(|point| (point * 30_000.0) as i16).collect(),
            loop_kind: 1,
            settings: Vec::new(),
        }
    }

    /// Adds the volume envelope (0) or the pan envelope (1). The marks are the sustain point and
    /// the loop's two ends, and `flags` turns them on with 2 and 4.
    pub fn envelope(
        mut self,
        which: usize,
        points: &[[u16; 2]],
        flags: u8,
        marks: [u8; 3],
    ) -> Self {
        self.settings.extend([
            (
                129 + 48 * which,
                points.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect(),
            ),
            (225 + which, vec![points.len() as u8]),
            (227 + 3 * which, marks.to_vec()),
            (233 + which, vec![1 | flags]),
        ]);
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let words = |words: &[usize]| {
            Vec::from_iter(words.iter().flat_map(|&it| (it as u16).to_le_bytes()))
        };
        let (notes, length) = (self.cells.as_flattened(), self.points.len() * 2);
        let mut instrument = [0; 263];
        (instrument[0], instrument[1], instrument[27], instrument[29]) = (7, 1, 1, 40);
        for (at, bytes) in &self.settings {
            instrument[*at..][..bytes.len()].copy_from_slice(bytes);
        }
        let before = [0].iter().chain(&self.points);
        let steps =
            self.points.iter().zip(before).map(|(point, before)| point.wrapping_sub(*before));
        let parts: [&[u8]; _] = [
            b"Extended Module:                     \x1aFastTracker v2.00   ",
            &words(&[0x104, 276, 0, 1, 0, self.channels, 1, 1, self.linear.into(), 6, 125]),
            &[0; 256],
            &[9, 0, 0, 0, 0],
            &words(&[self.cells.len() / self.channels, notes.len()]),
            notes,
            &instrument,
            &words(&[length, 0, 0, 0, length, 0]),
            &[64, 0, 0x10 | self.loop_kind, 128],
            &[0; 24],
            &Vec::from_iter(steps.flat_map(i16::to_le_bytes)),
        ];
        parts.concat()
    }
}

pub fn song(rows: &str) -> Vec<u8> {
    Song::new(rows).bytes()
}
