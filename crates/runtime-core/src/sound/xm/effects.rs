//! The commands of the effect and volume columns, and what each remembers.
//!
//! A command acts either once, on its row's first tick, or on every other tick of the row.

use super::channel::{Channel, MAX_VOLUME};
use super::envelope::sine;
use super::module::{Cell, Module, column, digits, effect, extended};
use super::position::Tick;

/// Slides stop at this period, unless one step takes them past 32,767.
const LOWEST_PITCH: i16 = 31_999;

/// A parameter that is used again when a cell gives 0.
#[derive(Clone, Copy, Default)]
pub struct Remembered(u8);

impl Remembered {
    pub fn recall(&mut self, given: u8) -> u8 {
        if given != 0 {
            self.0 = given;
        }
        self.0
    }
}

/// The wave behind vibrato or tremolo.
#[derive(Clone, Copy, Default)]
struct Oscillator {
    /// 0 is a sine, 1 a ramp, 2 and 3 a square. With 4 added, a new note does not restart it.
    shape: u8,
    phase: u8,
    speed: Remembered,
    depth: Remembered,
}

impl Oscillator {
    fn set(&mut self, (speed, depth): (u8, u8)) {
        self.speed.recall(speed);
        self.depth.recall(depth);
    }

    /// The next value, of up to 255 times the depth over `divisor`. The ramp slopes by
    /// `ramp_phase`, which in FastTracker II is the vibrato's phase for tremolo too.
    fn swing(&mut self, ramp_phase: u8, divisor: i16) -> i16 {
        let within_half = self.phase & 0x7C;
        let height = match self.shape & 3 {
            0 => (sine(within_half) * 255.0) as u8,
            1 if ramp_phase < 128 => within_half << 1,
            1 => !(within_half << 1),
            _ => 255,
        };
        let size = i16::from(height) * i16::from(self.depth.0) / divisor;
        let swing = if self.phase < 128 { size } else { -size };
        self.phase = self.phase.wrapping_add(self.speed.0 * 4);
        swing
    }
}

#[derive(Clone, Copy, Default)]
pub struct Memory {
    pub offset: Remembered,
    pub glide_speed: Remembered,
    pub glide_target: u16,
    pub glide_has_arrived: bool,
    glissando: bool,
    /// Up, then down.
    slide: [Remembered; 2],
    fine_slide: [Remembered; 2],
    extra_fine_slide: [Remembered; 2],
    fine_volume: [Remembered; 2],
    volume_slide: Remembered,
    global_volume_slide: Remembered,
    pan_slide: Remembered,
    vibrato: Oscillator,
    tremolo: Oscillator,
    retrigger_change: Remembered,
    retrigger_interval: Remembered,
    retrigger_ticks: u8,
    tremor: Remembered,
    tremor_on: bool,
    tremor_ticks: u8,
}

impl Memory {
    /// Starts the counters again, for a new note.
    pub fn restart(&mut self) {
        for oscillator in [&mut self.vibrato, &mut self.tremolo] {
            if oscillator.shape & 4 == 0 {
                oscillator.phase = 0;
            }
        }
        (self.retrigger_ticks, self.tremor_ticks, self.tremor_on) = (0, 0, false);
    }
}

/// The step of a slide whose first digit goes up and whose second, if it stands alone, goes down.
fn up_or_down(parameter: u8) -> i16 {
    match digits(parameter) {
        (0, down) => -i16::from(down),
        (up, _) => up.into(),
    }
}

impl Channel {
    pub(super) fn run_first_tick(&mut self, module: &Module, global_volume: &mut u8) {
        self.set_by_column();
        match digits(self.cell.column) {
            (column::FINE_DOWN, step) => self.slide_volume(-i16::from(step)),
            (column::FINE_UP, step) => self.slide_volume(step.into()),
            (column::VIBRATO_SPEED, speed) => self.memory.vibrato.set((speed, 0)),
            _ => {}
        }
        let parameter = self.cell.parameter;
        match (self.cell.effect, digits(parameter)) {
            (effect::PAN, _) => self.pan = parameter,
            (effect::VOLUME, _) => self.jump_to_volume(parameter),
            (effect::EXTENDED, (command, value)) => self.run_extended(command, value),
            (effect::GLOBAL_VOLUME, _) => *global_volume = parameter.min(MAX_VOLUME),
            (effect::ENVELOPE_POSITION, _) => {
                self.contour.seek(module.instrument(self.instrument), parameter);
            }
            (effect::MULTI_RETRIGGER, (change, interval)) => {
                self.memory.retrigger_change.recall(change);
                self.memory.retrigger_interval.recall(interval);
                if matches!(self.cell.column, 0 | 0x10) {
                    self.multi_retrigger(module);
                }
            }
            (effect::EXTRA_FINE, (way @ (1 | 2), step)) => {
                let step = self.memory.extra_fine_slide[usize::from(way - 1)].recall(step);
                self.slide_pitch(way == 1, step.into());
            }
            _ => {}
        }
    }

    /// On a row's first tick, vibrato and tremolo are heard but do not move on.
    pub(super) fn hold_oscillators(&mut self) {
        let phases = (self.memory.vibrato.phase, self.memory.tremolo.phase);
        if let (column::VIBRATO, depth) = digits(self.cell.column) {
            self.vibrato((0, depth));
            self.memory.vibrato.phase = phases.0;
        }
        match self.cell.effect {
            effect::VIBRATO => self.vibrato(digits(self.cell.parameter)),
            effect::VIBRATO_AND_VOLUME_SLIDE => self.vibrato((0, 0)),
            effect::TREMOLO => self.tremolo(digits(self.cell.parameter)),
            _ => {}
        }
        (self.memory.vibrato.phase, self.memory.tremolo.phase) = phases;
    }

    fn run_extended(&mut self, command: u8, value: u8) {
        let memory = &mut self.memory;
        match command {
            extended::FINE_SLIDE_UP | extended::FINE_SLIDE_DOWN => {
                let up = command == extended::FINE_SLIDE_UP;
                let step = memory.fine_slide[usize::from(!up)].recall(value);
                self.slide_pitch(up, u16::from(step) * 4);
            }
            extended::FINE_VOLUME_UP | extended::FINE_VOLUME_DOWN => {
                let up = command == extended::FINE_VOLUME_UP;
                let step = i16::from(memory.fine_volume[usize::from(!up)].recall(value));
                self.slide_volume(if up { step } else { -step });
            }
            extended::GLISSANDO => memory.glissando = value != 0,
            extended::VIBRATO_SHAPE => memory.vibrato.shape = value,
            extended::TREMOLO_SHAPE => memory.tremolo.shape = value,
            extended::PAN => self.pan = value * 17,
            extended::CUT if value == 0 => self.jump_to_volume(0),
            _ => {}
        }
    }

    pub(super) fn run_later_tick(&mut self, module: &Module, tick: Tick, global_volume: &mut u8) {
        let Cell { effect, parameter, .. } = self.cell;
        let memory = &mut self.memory;
        let is_now = |wanted: u8| tick.number == u16::from(wanted);
        match (effect, digits(parameter)) {
            (effect::ARPEGGIO, notes) => self.arpeggio(module, tick, notes),
            (effect::SLIDE_UP | effect::SLIDE_DOWN, _) => {
                let up = effect == effect::SLIDE_UP;
                let step = memory.slide[usize::from(!up)].recall(parameter);
                self.slide_pitch(up, u16::from(step) * 4);
            }
            (effect::GLIDE, _) => self.glide(module),
            (effect::VIBRATO, settings) => self.vibrato(settings),
            (effect::GLIDE_AND_VOLUME_SLIDE, _) => {
                self.glide(module);
                self.volume_slide(parameter);
            }
            (effect::VIBRATO_AND_VOLUME_SLIDE, _) => {
                self.vibrato((0, 0));
                self.volume_slide(parameter);
            }
            (effect::TREMOLO, settings) => self.tremolo(settings),
            (effect::VOLUME_SLIDE, _) => self.volume_slide(parameter),
            (effect::EXTENDED, (extended::RETRIGGER, interval @ 1..))
                if tick.number.is_multiple_of(interval.into()) =>
            {
                self.strike(module, Cell::default());
                self.restart_instrument();
            }
            (effect::EXTENDED, (extended::CUT, at)) if is_now(at) => self.jump_to_volume(0),
            (effect::EXTENDED, (extended::NOTE_DELAY, at)) if is_now(at) => {
                self.play_delayed(module);
            }
            (effect::GLOBAL_VOLUME_SLIDE, _) => {
                let step = up_or_down(memory.global_volume_slide.recall(parameter));
                *global_volume = global_volume.saturating_add_signed(step as i8).min(MAX_VOLUME);
            }
            (effect::RELEASE, _) if is_now(parameter) => self.release(module),
            (effect::PAN_SLIDE, _) => {
                let step = up_or_down(memory.pan_slide.recall(parameter));
                self.pan = self.pan.saturating_add_signed(step as i8);
            }
            (effect::MULTI_RETRIGGER, _) => self.multi_retrigger(module),
            (effect::TREMOR, _) => self.tremor(parameter),
            _ => {}
        }
    }

    /// Runs the volume column's plain volume or pan, which a delayed or repeated note takes too.
    pub(super) fn set_by_column(&mut self) {
        match digits(self.cell.column) {
            (1..=4, _) | (5, 0) => self.jump_to_volume(self.cell.column - 0x10),
            (column::PAN, pan) => self.pan = pan << 4,
            _ => {}
        }
    }

    pub(super) fn slide_by_column(&mut self, module: &Module) {
        match digits(self.cell.column) {
            (column::SLIDE_DOWN, step) => self.slide_volume(-i16::from(step)),
            (column::SLIDE_UP, step) => self.slide_volume(step.into()),
            (column::VIBRATO, depth) => self.vibrato((0, depth)),
            (column::PAN_LEFT, 0) => self.pan = 0,
            (column::PAN_LEFT, step) => self.pan = self.pan.saturating_sub(step),
            (column::PAN_RIGHT, step) => self.pan = self.pan.saturating_add(step),
            (column::GLIDE, _) => self.glide(module),
            _ => {}
        }
    }

    fn slide_volume(&mut self, step: i16) {
        self.set_volume(i16::from(self.volume) + step);
    }

    fn volume_slide(&mut self, parameter: u8) {
        let step = up_or_down(self.memory.volume_slide.recall(parameter));
        self.slide_volume(step);
    }

    fn slide_pitch(&mut self, up: bool, step: u16) {
        self.set_period(if up {
            (self.period.wrapping_sub(step) as i16).max(1) as u16
        } else {
            (self.period.wrapping_add(step) as i16).min(LOWEST_PITCH) as u16
        });
    }

    fn glide(&mut self, module: &Module) {
        let memory = &mut self.memory;
        let (step, target) = (u16::from(memory.glide_speed.0) * 4, memory.glide_target);
        self.period = match self.period {
            _ if target == 0 => return,
            period if period < target => period.saturating_add(step).min(target),
            // Once a glide has arrived, FastTracker II brings a lower pitch back at once.
            _ if memory.glide_has_arrived => target,
            period => period.saturating_sub(step).max(target),
        };
        memory.glide_has_arrived |= self.period == target;
        self.heard_period = match memory.glissando {
            true => module.tuning.snap(self.period, self.finetune, 0),
            false => self.period,
        };
    }

    /// FastTracker II counts ticks down, and its table of turns has only 16 entries.
    fn arpeggio(&mut self, module: &Module, tick: Tick, (second, third): (u8, u8)) {
        let raised = |semitones| module.tuning.snap(self.period, self.finetune, semitones);
        self.heard_period = match tick.speed - tick.number {
            0 | 3 | 6 | 9 | 12 | 15 | 16 => self.period,
            1 | 4 | 7 | 10 | 13 => raised(second),
            _ => raised(third),
        };
    }

    fn vibrato(&mut self, settings: (u8, u8)) {
        let vibrato = &mut self.memory.vibrato;
        vibrato.set(settings);
        self.heard_period = self.period.wrapping_add_signed(vibrato.swing(vibrato.phase, 32));
    }

    fn tremolo(&mut self, settings: (u8, u8)) {
        self.memory.tremolo.set(settings);
        let swing = self.memory.tremolo.swing(self.memory.vibrato.phase, 64);
        self.heard_volume = self.volume.saturating_add_signed(swing as i8).min(MAX_VOLUME);
    }

    fn tremor(&mut self, parameter: u8) {
        let memory = &mut self.memory;
        let (on_ticks, off_ticks) = digits(memory.tremor.recall(parameter));
        if memory.tremor_ticks == 0 {
            memory.tremor_on = !memory.tremor_on;
            memory.tremor_ticks = if memory.tremor_on { on_ticks } else { off_ticks };
        } else {
            memory.tremor_ticks -= 1;
        }
        self.heard_volume = if memory.tremor_on { self.volume } else { 0 };
        self.abrupt = true;
    }

    fn multi_retrigger(&mut self, module: &Module) {
        self.memory.retrigger_ticks += 1;
        if self.memory.retrigger_ticks < self.memory.retrigger_interval.0 {
            return;
        }
        self.memory.retrigger_ticks = 0;
        let volume = i16::from(self.volume);
        self.set_volume(match self.memory.retrigger_change.0 {
            change @ 0x1..=0x5 => volume - (1 << (change - 0x1)),
            0x6 => volume / 2 + volume / 8 + volume / 16,
            0x7 => volume / 2,
            change @ 0x9..=0xD => volume + (1 << (change - 0x9)),
            0xE => volume + volume / 2,
            0xF => volume * 2,
            _ => volume,
        });
        self.set_by_column();
        self.strike(module, Cell::default());
    }
}
