//! The units of time in sound. They are whole numbers, so a song never drifts against the game.

/// Samples a second in the sound that a run writes, and the rate that track time is counted at.
pub const SAMPLE_RATE: u32 = 48_000;
/// Samples in one of the game's 60 frames a second.
pub const FRAME_SAMPLES: usize = 800;

/// Time along a song or an effect, in 65,536ths of a sample. It lasts 190 years.
pub(super) type Time = u64;

pub(super) const SAMPLE: Time = 1 << 16;
pub(super) const SECOND: Time = SAMPLE * SAMPLE_RATE as Time;

/// How far a track may be heard from where the game has it before the mixer moves it there.
/// It is longer than a sound card's buffer and than a hiccup of the game.
pub(super) const SLACK: Time = SECOND / 4;

/// A factor such as a speed or a volume, in 65,536ths, so that it can be hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Factor(pub i32);

impl Factor {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1 << 16);

    /// The nearest factor to `value` from `low` to `high`.
    pub fn new(value: f64, low: f64, high: f64) -> Self {
        let value = if value.is_nan() { 0.0 } else { value };
        Self(libm::round(value.clamp(low, high) * f64::from(Self::ONE.0)) as i32)
    }

    pub fn volume(value: f64) -> Self {
        Self::new(value, 0.0, 1.0)
    }

    /// A speed or a pitch: four octaves either way.
    pub fn rate(value: f64) -> Self {
        Self::new(value, 1.0 / 16.0, 16.0)
    }

    pub fn get(self) -> f32 {
        self.0 as f32 / Self::ONE.0 as f32
    }
}

impl Default for Factor {
    fn default() -> Self {
        Self::ONE
    }
}
