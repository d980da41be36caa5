//! Where feet may be, and the shortest way between two such places.
//!
//! A [`Floor`] is a union of polygons less some others, which may touch and overlap as they like.
//! Its outline is worked out once as [`walls`], and a [`path`] bends only at their outer corners.
//! Paths are planned a hair's breadth inside the outline, so no test has to decide a tie.

mod buckets;
mod floor;
mod geometry;
mod path;
#[cfg(test)]
mod tests;
mod walls;

pub use floor::Floor;
pub use geometry::{Bounds, Point, Polygon};
