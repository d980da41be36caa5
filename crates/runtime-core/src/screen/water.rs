//! The water's tint and ripple. Its height is the register `water_level`.

use super::{Finite, narrow, pixel};
use crate::assets::{ActDef, Map, Value};
use crate::diagnostic::Diagnostic;
use crate::picture::Colour;

/// Below any map, with room left for a script to add to it.
const NO_WATER: i32 = 1_000_000_000;
const BLUE_TINT: Colour = Colour::rgba(16, 72, 200, 112);

pub struct LevelWater {
    pub level: i32,
    wash: Colour,
}

impl LevelWater {
    pub fn load(act: &ActDef, map: Option<&Map>) -> Result<Self, Diagnostic> {
        let property = |name| map.and_then(|map| map.properties.get(name));
        let of_map = property("water_level").map(|level| level.float()).transpose()?;
        let wash = match property("water_colour").map(|property| (property, &property.value)) {
            None => BLUE_TINT,
            Some((_, &Value::Colour(colour))) if colour.a == u8::MAX => {
                colour.with_alpha(BLUE_TINT.a)
            }
            Some((_, &Value::Colour(colour))) => colour,
            Some((property, _)) => return Err(property.mismatch("a colour")),
        };
        Ok(Self {
            level: act.water_level.or(of_map.map(|y| narrow(pixel(y)))).unwrap_or(NO_WATER),
            wash,
        })
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct WaterState {
    /// A script's tint, in place of the level's.
    pub wash: Option<Colour>,
    /// How far the ripple moves a line, the lines in one wave, and the lines that it travels in a frame.
    pub ripple_pixels: Finite,
    pub ripple_lines: u32,
    pub ripple_speed: Finite,
}

impl Default for WaterState {
    fn default() -> Self {
        Self {
            wash: None,
            ripple_pixels: Finite::new(2.0),
            ripple_lines: 64,
            ripple_speed: Finite::new(0.5),
        }
    }
}

impl WaterState {
    pub fn wash(&self, level: &LevelWater) -> Colour {
        self.wash.unwrap_or(level.wash)
    }

    /// How far the ripple scrolls the line at a level's Y.
    pub(super) fn ripple(&self, y: i64, time: u64) -> i32 {
        let lines = i64::from(self.ripple_lines.max(1));
        let phase =
            y.wrapping_add((self.ripple_speed.get() * time as f64) as i64).rem_euclid(lines);
        let height = libm::sin(phase as f64 / lines as f64 * std::f64::consts::TAU);
        libm::round(height * self.ripple_pixels.get()) as i32
    }
}
