//! Notes, periods and frequencies, in both of FastTracker II's tables.
//!
//! A period falls as the pitch rises. Slides and vibrato add to it, so they move evenly through
//! the linear table and faster at the top of the Amiga one.

/// The samples a second at which C-4 plays.
const MIDDLE_C_RATE: f64 = 8363.0;
const MIDDLE_C: i32 = 48;
const LINEAR_MIDDLE_C: i32 = 4608;
/// The Amiga's periods from C-4 to C-5, which are a few cents off even temperament.
const AMIGA_OCTAVE: [i32; 13] =
    [1712, 1616, 1524, 1440, 1356, 1280, 1208, 1140, 1076, 1016, 960, 907, 856];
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
        match self {
            Self::Linear => (LINEAR_MIDDLE_C + (MIDDLE_C * STEPS - step) * 4) as u16,
            Self::Amiga => {
                // Counting from an octave lower keeps a finetuned C-0 from going negative.
                let (note, fine) = (step.div_euclid(STEPS) + 12, step.rem_euclid(STEPS));
                let [from, to] = [0, 1].map(|next| AMIGA_OCTAVE[(note % 12 + next) as usize]);
                ((2 * (from * STEPS + (to - from) * fine)) >> (note / 12)) as u16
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
            Self::Amiga => MIDDLE_C_RATE * f64::from(AMIGA_OCTAVE[0]) / f64::from(period),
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
