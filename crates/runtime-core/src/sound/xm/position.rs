//! The walk through a song: which row plays when.
//!
//! A row lasts `speed` ticks and a tick lasts 2.5 / BPM seconds. The commands that steer the walk
//! (`Bxx`, `Dxx`, `Fxx`, `E6x`, `EEx`, `X6x`) are read here, and nowhere else.

use rustc_hash::FxHashSet;

use super::module::{Cell, MAX_CHANNELS, Module, digits, effect, extended};
use crate::sound::clock::{SECOND, Time};

/// The most rows walked to find a song's length. Pattern loops nest, and so can last for ages.
const MAX_MEASURED_ROWS: usize = 200_000;
/// `F00` holds its row for this many ticks, which is how composers stop a song.
const HALTED: u16 = u16::MAX;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub order: u16,
    pub row: u16,
    /// When the next tick starts.
    pub time: Time,
    speed: u16,
    bpm: u16,
    /// Ticks played and to play in this row, its repeats included.
    ticks_done: u32,
    ticks: u32,
    /// The order and row that come next.
    next: (u16, u16),
    /// FastTracker II starts the next pattern on the row where the last pattern loop began.
    entry_row: u16,
    loop_rows: [u16; MAX_CHANNELS],
    loop_counts: [u8; MAX_CHANNELS],
}

/// One step of the walk.
#[derive(Clone, Copy)]
pub struct Tick<'a> {
    /// The row's cells on its very first tick, and on no other.
    pub new_row: Option<&'a [Cell]>,
    /// Counts from 0, and starts again each time that a delayed row repeats.
    pub number: u16,
    pub speed: u16,
}

impl Tick<'_> {
    /// The parameters of the `Zxx` effects that this tick meets, from left to right.
    pub fn cues(&self) -> impl Iterator<Item = u8> {
        let cells = self.new_row.unwrap_or_default().iter();
        cells.filter(|cell| cell.effect == effect::CUE).map(|cell| cell.parameter)
    }
}

impl Default for Position {
    fn default() -> Self {
        Self {
            order: 0,
            row: 0,
            time: 0,
            speed: 6,
            bpm: 125,
            ticks_done: 0,
            ticks: 0,
            next: (0, 0),
            entry_row: 0,
            loop_rows: [0; MAX_CHANNELS],
            loop_counts: [0; MAX_CHANNELS],
        }
    }
}

impl Position {
    pub fn start(module: &Module) -> Self {
        Self { speed: module.speed, bpm: module.bpm, ..Self::default() }
    }

    pub fn tick<'a>(&mut self, module: &'a Module) -> Tick<'a> {
        let new_row = (self.ticks_done == self.ticks).then(|| self.enter_row(module));
        let number = (self.ticks_done % u32::from(self.speed)) as u16;
        self.ticks_done += 1;
        self.time += self.tick_length();
        Tick { new_row, number, speed: self.speed }
    }

    pub fn tick_length(&self) -> Time {
        SECOND * 5 / 2 / Time::from(self.bpm)
    }

    /// How long the song plays until it halts, or comes to a row that it has played with the same
    /// pattern loops under way.
    pub fn measure(module: &Module) -> Time {
        let mut walk = Self::start(module);
        let mut played = FxHashSet::default();
        while played.len() < MAX_MEASURED_ROWS && played.insert((walk.next, walk.loop_counts)) {
            let speed = walk.speed;
            walk.enter_row(module);
            if walk.speed == HALTED {
                return walk.time + Time::from(speed) * walk.tick_length();
            }
            walk.time += Time::from(walk.ticks) * walk.tick_length();
        }
        walk.time
    }

    fn enter_row<'a>(&mut self, module: &'a Module) -> &'a [Cell] {
        (self.order, self.row) = self.next;
        let cells = module.row(self.order, self.row);
        let (mut repeats, mut extra_ticks) = (0, 0);
        let (mut jump, mut looped) = (None, false);
        for (channel, cell) in cells.iter().enumerate() {
            let parameter = u16::from(cell.parameter);
            match (cell.effect, digits(cell.parameter)) {
                (effect::TEMPO, (0, 0)) => self.speed = HALTED,
                (effect::TEMPO, (0 | 1, _)) => self.speed = parameter,
                (effect::TEMPO, _) => self.bpm = parameter,
                (effect::JUMP, _) => (jump, self.entry_row) = (Some(parameter), 0),
                (effect::BREAK, (tens, units)) => {
                    jump = jump.or(Some(self.order + 1));
                    self.entry_row = u16::from(tens * 10 + units);
                }
                (effect::EXTENDED, (extended::LOOP, count)) => {
                    looped |= self.pattern_loop(channel, count);
                }
                (effect::EXTENDED, (extended::ROW_DELAY, rows)) => repeats = u32::from(rows),
                (effect::EXTRA_FINE, (6, ticks)) => extra_ticks += u32::from(ticks),
                _ => {}
            }
        }
        self.ticks = (u32::from(self.speed) + extra_ticks) * (repeats + 1);
        self.ticks_done = 0;
        self.next = match jump {
            Some(order) => self.entry(module, order),
            None if looped => (self.order, self.entry_row),
            None if self.row + 1 < module.rows(self.order) => (self.order, self.row + 1),
            None => self.entry(module, self.order + 1),
        };
        cells
    }

    /// Runs `E6x`, and says whether it goes back.
    fn pattern_loop(&mut self, channel: usize, count: u8) -> bool {
        if count == 0 {
            self.loop_rows[channel] = self.row;
            return false;
        }
        let left = &mut self.loop_counts[channel];
        *left = if *left == 0 { count } else { *left - 1 };
        if *left > 0 {
            self.entry_row = self.loop_rows[channel];
        }
        *left > 0
    }

    /// Where the song goes on when it moves to `order`.
    fn entry(&mut self, module: &Module, order: u16) -> (u16, u16) {
        let order = if usize::from(order) < module.orders.len() { order } else { module.restart };
        let row = std::mem::take(&mut self.entry_row);
        (order, if row < module.rows(order) { row } else { 0 })
    }
}
