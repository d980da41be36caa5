//! Notes, periods and frequencies, in both of FastTracker II's tables.
//!
//! A period falls as the pitch rises. Slides and vibrato add to it, so they move evenly through
//! the linear table and faster at the top of the Amiga one.

/// The samples a second at which C-4 plays.
const MIDDLE_C_RATE: f64 = 8363.0;
const MIDDLE_C: i32 = 48;
const LINEAR_MIDDLE_C: i32 = 4608;
const AMIGA_MIDDLE_C: f64 = 1712.0;
/// Linear periods to an octave.
const OCTAVE: i32 = 768;
/// Finetune has 16 steps to a semitone.
const STEPS: i32 = 16;
/// The notes that arpeggio and glissando can reach.
const SCALE_NOTES: i32 = 96;

#[derive(Clone, Copy)]
pub enum Tuning {
    Linear,
    Amiga,
}

impl Tuning {
    /// The period of a note, where C-0 is 0.
    pub fn period(self, note: i32, finetune: i8) -> u16 {
        self.period_of_step(note * STEPS + i32::from(finetune >> 3))
    }

    fn period_of_step(self, step: i32) -> u16 {
        let below_middle_c = MIDDLE_C * STEPS - step;
        match self {
            Self::Linear => (LINEAR_MIDDLE_C + below_middle_c * 4) as u16,
            Self::Amiga => {
                let octaves = f64::from(below_middle_c) / f64::from(12 * STEPS);
                (AMIGA_MIDDLE_C * libm::exp2(octaves) + 0.5) as u16
            }
        }
    }

    /// The period of the note nearest to `period`, raised by some semitones.
    pub fn snap(self, period: u16, finetune: i8, semitones: u8) -> u16 {
        let fine = i32::from(finetune >> 3);
        let (mut low, mut high) = (0, SCALE_NOTES);
        while high - low > 1 {
            let note = (low + high) / 2;
            if period >= self.period_of_step(note * STEPS + fine - STEPS / 2) {
                high = note;
            } else {
                low = note;
            }
        }
        let step = (low + i32::from(semitones)) * STEPS + fine;
        self.period_of_step(step.min(SCALE_NOTES * STEPS - 1))
    }

    /// Samples a second.
    pub fn frequency(self, period: u16) -> f64 {
        match self {
            _ if period == 0 => 0.0,
            Self::Amiga => MIDDLE_C_RATE * AMIGA_MIDDLE_C / f64::from(period),
            Self::Linear => {
                // FastTracker II counts octaves in five bits, so the very lowest pitches wrap.
                let height = i32::from((12 * OCTAVE as u16).wrapping_sub(period));
                let octave = 8 - ((14 - height / OCTAVE) & 31);
                let within = f64::from(height % OCTAVE) / f64::from(OCTAVE);
                MIDDLE_C_RATE * libm::exp2(f64::from(octave) + within)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_tables_play_c4_at_8363_and_double_each_octave() {
        for tuning in [Tuning::Linear, Tuning::Amiga] {
            assert_eq!(tuning.frequency(tuning.period(48, 0)), 8363.0);
            assert_eq!(tuning.frequency(tuning.period(60, 0)), 16726.0);
        }
    }

    #[test]
    fn a_period_between_notes_snaps_to_the_nearer() {
        assert_eq!(Tuning::Linear.snap(4608 - 31, 0, 0), 4608);
        assert_eq!(Tuning::Linear.snap(4608 - 33, 0, 0), 4608 - 64);
        assert_eq!(Tuning::Linear.snap(4608, 0, 7), 4608 - 7 * 64);
    }
}
