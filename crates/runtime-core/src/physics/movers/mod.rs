//! The ways to move among solid things. Each works on plain numbers and a [`Probe`], and cuts a move
//! into short steps that are each checked along their whole length, so no speed tunnels.
//!
//! [`Probe`]: super::probe::Probe

mod boxes;
mod runner;

pub use boxes::BoxMover;
pub use runner::{Runner, Stance};

use super::geometry::Side;
use crate::script::ObjectRef;

/// What a move ran into on each [`Side`]: a solid object, or `none` for the terrain.
#[derive(Clone, Copy, Default)]
pub struct Bumps([Option<ObjectRef>; 4]);

impl Bumps {
    pub fn on(&self, side: Side) -> Option<ObjectRef> {
        self.0[side.place()]
    }

    fn set(&mut self, side: Side, bump: Option<ObjectRef>) {
        self.0[side.place()] = bump;
    }
}

/// Into how many equal steps a distance is cut so that none is longer than `longest`.
fn step_count(distance: f64, longest: f64) -> i32 {
    super::geometry::ceil(distance.abs() / longest).max(1)
}
