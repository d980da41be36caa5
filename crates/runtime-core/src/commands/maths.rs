//! Arithmetic that gives the same answer on every platform, and random numbers from the state.

use super::{Topic, commands};
use crate::script::{Fault, to_int};
use crate::sim::Sim;

pub const TOPICS: &[Topic] = &[
    commands! { "Maths":
        /// The value without its sign.
        pure fn abs(value: i64) -> i64 { value.wrapping_abs() }
        /// The same for a float.
        pure fn abs(value: f64) -> f64 { value.abs() }
        /// -1, 0 or 1.
        pure fn sign(value: i64) -> i64 { value.signum() }
        /// The same for a float.
        pure fn sign(value: f64) -> i64 { i64::from(value > 0.0) - i64::from(value < 0.0) }
        /// The lesser.
        pure fn min(a: i64, b: i64) -> i64 { a.min(b) }
        /// The same for floats.
        pure fn min(a: f64, b: f64) -> f64 { lesser(a, b) }
        /// The greater.
        pure fn max(a: i64, b: i64) -> i64 { a.max(b) }
        /// The same for floats.
        pure fn max(a: f64, b: f64) -> f64 { greater(a, b) }
        /// The value, kept from `low` to `high`.
        pure fn clamp(value: i64, low: i64, high: i64) -> i64 { value.min(high).max(low) }
        /// The same for floats.
        pure fn clamp(value: f64, low: f64, high: f64) -> f64 { greater(lesser(value, high), low) }
        /// The value moved towards a target by at most `step`.
        pure fn approach(value: i64, target: i64, step: i64) -> i64 {
            if value < target { value.saturating_add(step).min(target) } else { value.saturating_sub(step).max(target) }
        }
        /// The same for floats.
        pure fn approach(value: f64, target: f64, step: f64) -> f64 {
            if value < target { lesser(value + step, target) } else { greater(value - step, target) }
        }
        /// The point that is the fraction `t` of the way from `a` to `b`.
        pure fn lerp(a: f64, b: f64, t: f64) -> f64 { a + (b - a) * t }
        /// Rounds down.
        pure fn floor(value: f64) -> i64 { to_int(value) }
        /// Rounds up.
        pure fn ceil(value: f64) -> i64 { to_int(-value).saturating_neg() }
        /// Rounds to the nearest, and halves away from zero.
        pure fn round(value: f64) -> i64 { libm::round(value) as i64 }
        /// The square root.
        pure fn sqrt(value: f64) -> f64 { value.sqrt() }
        /// The base to a power that is not negative. It wraps like all `int` arithmetic.
        pure fn pow(base: i64, exponent: i64) -> i64 {
            let refusal = |_| Fault::new(format!("an int cannot be raised to the power {exponent}")).help("make the base a float");
            base.wrapping_pow(exponent.try_into().map_err(refusal)?)
        }
        /// The base to any power.
        pure fn pow(base: f64, exponent: f64) -> f64 { libm::pow(base, exponent) }
        /// e to a power.
        pure fn exp(value: f64) -> f64 { libm::exp(value) }
        /// The natural logarithm.
        pure fn ln(value: f64) -> f64 { libm::log(value) }
        /// The sine of an angle in radians.
        pure fn sin(angle: f64) -> f64 { libm::sin(angle) }
        /// The cosine.
        pure fn cos(angle: f64) -> f64 { libm::cos(angle) }
        /// The tangent.
        pure fn tan(angle: f64) -> f64 { libm::tan(angle) }
        /// The angle in radians with that sine.
        pure fn asin(value: f64) -> f64 { libm::asin(value) }
        /// The angle with that cosine.
        pure fn acos(value: f64) -> f64 { libm::acos(value) }
        /// The angle with that tangent.
        pure fn atan(value: f64) -> f64 { libm::atan(value) }
        /// The angle in radians of the direction (x, y), from -PI to PI.
        pure fn atan2(y: f64, x: f64) -> f64 { libm::atan2(y, x) }
        /// An angle in degrees, as radians.
        pure fn radians(degrees: f64) -> f64 { degrees.to_radians() }
        /// An angle in radians, as degrees.
        pure fn degrees(radians: f64) -> f64 { radians.to_degrees() }
        /// The length of the vector (x, y).
        pure fn hypot(x: f64, y: f64) -> f64 { (x * x + y * y).sqrt() }
        /// The distance between two points.
        pure fn distance(x1: f64, y1: f64, x2: f64, y2: f64) -> f64 {
            ((x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1)).sqrt()
        }
    },
    commands! { "Random numbers":
        /// From 0 up to, but not including, `count`. Every run gets the same numbers until `set_random_seed`.
        changes fn random(sim, count: i64) -> i64 {
            if count <= 0 {
                return Err(Fault::new(format!("`random({count})` has nothing to choose from: the count must be above 0")));
            }
            below(sim, count as u128) as i64
        }
        /// From `low` to `high`, both included.
        changes fn random(sim, low: i64, high: i64) -> i64 {
            if high < low {
                return Err(Fault::new(format!("`random({low}, {high})` has nothing to choose from: the lower number comes first")));
            }
            low.wrapping_add(below(sim, u128::from(high.abs_diff(low)) + 1) as i64)
        }
        /// From `low` up to, but not including, `high`.
        changes fn random(sim, low: f64 = 0.0, high: f64 = 1.0) -> f64 {
            low + (high - low) * ((next(sim) >> 11) as f64 / (1u64 << 53) as f64)
        }
        /// Starts another sequence. The frame on which the player pressed Start makes a good seed.
        changes fn set_random_seed(sim, seed: i64) { sim.state.random = seed as u64 }
    },
];

// `f64::min` may give either zero for 0 and -0, and so differ between processors.
fn lesser(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

fn greater(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

/// SplitMix64. Replays depend on this sequence, so it must never change.
fn next(sim: &mut Sim) -> u64 {
    sim.state.random = sim.state.random.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let mut mixed = sim.state.random;
    mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}

fn below(sim: &mut Sim, count: u128) -> u64 {
    ((u128::from(next(sim)) * count) >> 64) as u64
}
