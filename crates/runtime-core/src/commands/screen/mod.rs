//! The commands for screens, cameras, layers, colours and painting.

mod colours;
mod layers;
mod paint;
mod players;

use super::Topic;
use crate::picture::Colour;
use crate::screen::{narrow, pixel};

pub const TOPICS: &[Topic] = &[players::TOPIC, layers::TOPIC, colours::TOPIC, paint::TOPIC];

fn whole(position: f64) -> i32 {
    narrow(pixel(position))
}

fn colour_of(hex: i64) -> Colour {
    Colour::from_hex(hex as u32)
}

/// A count of frames or lines, where less than none is none.
fn count_of(number: i64) -> u32 {
    number.clamp(0, u32::MAX.into()) as u32
}
