//! What an instrument does to a note by itself: envelopes, fade-out and auto-vibrato.

use super::module::Instrument;

/// The top of an envelope. A pan envelope is centred on half of it.
const FULL: f32 = 64.0;
const UNFADED: u16 = 32_768;

pub struct Envelope {
    /// A tick and a value from 0 to 64 each. There is at least one, and the ticks never fall.
    pub points: Vec<(u16, u16)>,
    /// The tick to wait at until the key is released.
    pub sustain: Option<u16>,
    /// On reaching the second tick, go back to the first.
    pub repeat: Option<(u16, u16)>,
}

impl Envelope {
    fn value(&self, tick: u16) -> f32 {
        let after = self.points.partition_point(|point| point.0 <= tick);
        let (from_tick, from) = self.points[after.saturating_sub(1)];
        match self.points.get(after) {
            Some(&(to_tick, to)) if after > 0 => {
                let along = f32::from(tick - from_tick) / f32::from(to_tick - from_tick);
                f32::from(from) + (f32::from(to) - f32::from(from)) * along
            }
            _ => f32::from(from),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Cursor {
    tick: u16,
    sustained: bool,
}

impl Cursor {
    fn advance(&mut self, envelope: &Envelope, released: bool) -> f32 {
        if let Some((start, end)) = envelope.repeat
            && self.tick == end
            && !(released && envelope.sustain == Some(end))
        {
            self.tick = start;
        }
        let value = envelope.value(self.tick);
        self.sustained = !released && envelope.sustain == Some(self.tick);
        let goes_on = envelope.points.last().is_some_and(|last| self.tick < last.0);
        self.tick += u16::from(goes_on && !self.sustained);
        value
    }
}

/// How far a note has come through its instrument's curves. The default is a note just struck.
#[derive(Clone, Copy, Default)]
pub struct Contour {
    pub released: bool,
    volume: Cursor,
    pan: Cursor,
    faded: u16,
    vibrato_phase: u8,
    /// The depth that the sweep has reached, in 256ths.
    vibrato_swept: u32,
}

impl Contour {
    /// Runs `Lxx`. In FastTracker II it moves the pan envelope only if the volume one sustains.
    pub fn seek(&mut self, instrument: &Instrument, tick: u8) {
        self.volume = Cursor { tick: tick.into(), sustained: false };
        if instrument.volume_envelope.as_ref().is_some_and(|curve| curve.sustain.is_some()) {
            self.pan = self.volume;
        }
    }

    /// This tick's volume, from 0 to 1.
    pub fn volume(&mut self, instrument: &Instrument) -> f32 {
        if self.released {
            self.faded = self.faded.saturating_add(instrument.fadeout).min(UNFADED);
        }
        let envelope = instrument.volume_envelope.as_ref();
        let level = envelope.map_or(FULL, |curve| self.volume.advance(curve, self.released));
        level * f32::from(UNFADED - self.faded) / (FULL * f32::from(UNFADED))
    }

    /// This tick's swing, from -1 to 1. A pan envelope that has reached its sustain point stays.
    pub fn pan(&mut self, instrument: &Instrument) -> f32 {
        let released = self.released && !self.pan.sustained;
        let envelope = instrument.pan_envelope.as_ref();
        envelope.map_or(0.0, |curve| self.pan.advance(curve, released) * 2.0 / FULL - 1.0)
    }

    /// What auto-vibrato adds to this tick's period.
    pub fn vibrato(&mut self, instrument: &Instrument) -> i16 {
        let vibrato = instrument.vibrato;
        if vibrato.depth == 0 {
            return 0;
        }
        let full = u32::from(vibrato.depth) << 8;
        let depth = match full.checked_div(vibrato.sweep.into()) {
            // A release during the sweep drops the depth to that of its first tick.
            Some(step) if self.vibrato_swept < full + 256 && self.released => step,
            Some(step) if self.vibrato_swept < full + 256 => {
                self.vibrato_swept += step;
                self.vibrato_swept.min(full)
            }
            _ => full,
        };
        self.vibrato_phase = self.vibrato_phase.wrapping_add(vibrato.rate);
        let phase = i32::from(self.vibrato_phase);
        let swing = match vibrato.shape {
            1 if phase < 128 => -64,
            1 => 64,
            2 => ((64 + phase / 2) & 127) - 64,
            3 => ((64 - phase / 2) & 127) - 64,
            _ => libm::roundf(-64.0 * sine(self.vibrato_phase)) as i32,
        };
        (swing * depth as i32 / (64 * 256)) as i16
    }
}

/// The sine of a phase that counts 256 to a turn.
pub fn sine(phase: u8) -> f32 {
    libm::sinf(f32::from(phase) * std::f32::consts::TAU / 256.0)
}
