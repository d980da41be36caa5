//! One channel of the tracker: how a cell starts, releases and carries on notes.
//!
//! The order of things here is FastTracker II's, oddities included, since songs depend on them.
//! The commands themselves are in `effects`.

use super::effects::Memory;
use super::envelope::Contour;
use super::module::{Cell, KEY_OFF, Module, column, digits, effect, extended};
use super::position::Tick;

pub const MAX_VOLUME: u8 = 64;
/// A note that its sample transposes outside of this range is not played.
const PLAYABLE: std::ops::Range<i32> = 0..119;

#[derive(Clone, Copy, Default)]
pub struct Channel {
    pub(super) cell: Cell,
    pub(super) memory: Memory,
    pub(super) contour: Contour,
    /// The last instrument that was named, and the one that sounds.
    named_instrument: u8,
    pub(super) instrument: u8,
    note: u8,
    transpose: i8,
    pub(super) finetune: i8,
    sample_volume: u8,
    sample_pan: u8,
    /// Vibrato, arpeggio, tremolo and tremor change what is heard and leave these two alone.
    pub(super) period: u16,
    pub(super) volume: u8,
    pub(super) heard_period: u16,
    pub(super) heard_volume: u8,
    pub(super) pan: u8,
    strike: Option<Strike>,
    pub(super) abrupt: bool,
}

/// A sample to start.
#[derive(Clone, Copy)]
pub struct Strike {
    pub sample: u16,
    pub offset: u32,
}

/// What a channel sounds like for one tick.
pub struct Tone {
    pub strike: Option<Strike>,
    pub period: u16,
    /// From 0 to 1, before the global volume.
    pub volume: f32,
    /// From 0, left, to 1.
    pub pan: f32,
    /// The volume was set, not slid, so it should not take the whole tick to arrive.
    pub abrupt: bool,
}

impl Channel {
    pub fn new() -> Self {
        Self { pan: 128, sample_pan: 128, ..Self::default() }
    }

    /// Plays a row's first tick.
    pub fn start_row(&mut self, module: &Module, cell: Cell, global_volume: &mut u8) {
        if !(self.cell.glides() && cell.glides()) {
            self.heard_period = self.period;
        }
        if self.cell.effect == effect::TREMOLO {
            self.heard_volume = self.volume;
        }
        self.cell = cell;
        if cell.instrument != 0 {
            self.named_instrument = cell.instrument;
        }
        if cell.extended(extended::NOTE_DELAY).is_none_or(|ticks| ticks == 0) {
            self.read_note(module);
            self.run_first_tick(module, global_volume);
            self.hold_oscillators();
        }
    }

    /// Plays any other tick.
    pub fn continue_row(&mut self, module: &Module, tick: Tick, global_volume: &mut u8) {
        if self.cell.column >= column::SLIDE_DOWN << 4 {
            self.slide_by_column(module);
        }
        if (self.cell.effect, self.cell.parameter) != (effect::ARPEGGIO, 0) {
            self.run_later_tick(module, tick, global_volume);
        }
    }

    /// Moves the instrument's curves on by a tick, and gives the result.
    pub fn tone(&mut self, module: &Module) -> Tone {
        let instrument = module.instrument(self.instrument);
        let pan = f32::from(self.pan) / 256.0;
        let volume = f32::from(self.heard_volume) / f32::from(MAX_VOLUME);
        Tone {
            strike: self.strike.take(),
            period: self.heard_period.wrapping_add_signed(self.contour.vibrato(instrument)),
            volume: volume * self.contour.volume(instrument),
            pan: pan + self.contour.pan(instrument) * pan.min(1.0 - pan),
            abrupt: std::mem::take(&mut self.abrupt),
        }
    }

    fn read_note(&mut self, module: &Module) {
        let cell = self.cell;
        let retriggers = cell.extended(extended::RETRIGGER) == Some(0);
        let glides = cell.glides() && !retriggers;
        let released = cell.note == KEY_OFF
            || (!glides && (cell.effect, cell.parameter) == (effect::RELEASE, 0));
        if glides {
            self.read_glide_speed();
        }
        if released {
            self.release(module);
        } else if glides {
            self.aim_glide(module);
        } else if cell.note != 0 || retriggers {
            self.strike(module, cell);
        }
        if cell.instrument != 0 {
            self.recall_sample_settings();
            if !released {
                self.restart_instrument();
            }
        }
    }

    fn read_glide_speed(&mut self) {
        let speed = match (digits(self.cell.column), self.cell.effect) {
            ((column::GLIDE, speed), _) => speed << 4,
            (_, effect::GLIDE) => self.cell.parameter,
            _ => 0,
        };
        self.memory.glide_speed.recall(speed);
    }

    fn aim_glide(&mut self, module: &Module) {
        let note = i32::from(self.cell.note) - 1 + i32::from(self.transpose);
        if self.cell.note != 0 && PLAYABLE.contains(&note) {
            self.memory.glide_target = module.tuning.period(note, self.finetune);
            self.memory.glide_has_arrived = false;
        }
    }

    /// Starts the cell's note, or the last note again if it has none.
    pub(super) fn strike(&mut self, module: &Module, cell: Cell) {
        if cell.note != 0 {
            self.note = cell.note;
        }
        let Some(key) = self.note.checked_sub(1) else { return };
        self.instrument = self.named_instrument;
        let number = module.instrument(self.instrument).samples[usize::from(key)];
        let sample = &module.samples[usize::from(number)];
        self.transpose = sample.transpose;
        let note = i32::from(key) + i32::from(sample.transpose);
        if !PLAYABLE.contains(&note) {
            return;
        }
        (self.sample_volume, self.sample_pan) = (sample.volume, sample.pan);
        let written_finetune = cell.extended(extended::FINETUNE).map(|step| (step as i8 - 8) * 16);
        self.finetune = written_finetune.unwrap_or(sample.finetune);
        self.set_period(module.tuning.period(note, self.finetune));
        self.memory.glide_has_arrived = false;
        let offset = match cell.effect {
            effect::OFFSET => u32::from(self.memory.offset.recall(cell.parameter)) << 8,
            _ => 0,
        };
        self.strike = Some(Strike { sample: number, offset });
    }

    /// Plays the note that `EDx` held back.
    pub(super) fn play_delayed(&mut self, module: &Module) {
        if self.cell.note == KEY_OFF {
            self.release(module);
        } else {
            self.strike(module, self.cell);
        }
        if self.cell.instrument != 0 {
            self.recall_sample_settings();
        }
        self.restart_instrument();
        if self.cell.note != KEY_OFF || digits(self.cell.column).0 != column::PAN {
            self.set_by_column();
        }
    }

    pub(super) fn release(&mut self, module: &Module) {
        self.contour.released = true;
        if module.instrument(self.instrument).volume_envelope.is_none() {
            self.jump_to_volume(0);
        }
    }

    fn recall_sample_settings(&mut self) {
        self.jump_to_volume(self.sample_volume);
        self.pan = self.sample_pan;
    }

    pub(super) fn restart_instrument(&mut self) {
        self.contour = Contour::default();
        self.memory.restart();
    }

    pub(super) fn set_period(&mut self, period: u16) {
        (self.period, self.heard_period) = (period, period);
    }

    pub(super) fn set_volume(&mut self, volume: i16) {
        self.volume = volume.clamp(0, MAX_VOLUME.into()) as u8;
        self.heard_volume = self.volume;
    }

    pub(super) fn jump_to_volume(&mut self, volume: u8) {
        self.set_volume(volume.into());
        self.abrupt = true;
    }
}
