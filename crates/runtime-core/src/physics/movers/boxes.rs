//! Moves an upright box, one axis at a time, so that it slides along what it hits.

use super::{Bumps, step_count};
use crate::physics::geometry::{Area, Point, Side};
use crate::physics::probe::Probe;

/// A slanting move strays at most this many pixels from its line.
const MAX_STEP: f64 = 4.0;

pub struct BoxMover {
    pub position: Point,
    /// The box, measured from the position.
    pub shape: Area,
    pub bumps: Bumps,
}

impl BoxMover {
    pub fn new(position: Point, area: Area) -> Self {
        Self { position, shape: area.moved(position.map(|at| -at)), bumps: Bumps::default() }
    }

    /// Goes up to `distance` in one direction, and gives how far that was.
    pub fn go(&mut self, probe: &mut Probe, side: Side, distance: f64) -> f64 {
        let hit = probe.sweep(&self.shape.moved(self.position), side, distance);
        self.bumps.set(side, hit.map(|hit| probe.owner(&hit)));
        let distance = hit.map_or(distance, |hit| hit.distance);
        self.position = side.move_point(self.position, distance);
        distance
    }

    /// Moves freely, as in the air or seen from above.
    pub fn slide(&mut self, probe: &mut Probe, motion: Point) {
        let steps = step_count(motion[0].abs().min(motion[1].abs()), MAX_STEP);
        for _ in 0..steps {
            let from = self.position;
            for (axis, distance) in motion.into_iter().enumerate().filter(|&(_, d)| d != 0.0) {
                self.go(probe, Side::of(axis, distance), distance.abs() / f64::from(steps));
            }
            probe.cross_switches(from, self.position, false);
        }
    }

    /// Moves along the ground, over rises and down drops of up to `step_height`. Each step lifts the
    /// box, moves it on and sets it down. Past a cliff's edge it starts to fall.
    pub fn walk(&mut self, probe: &mut Probe, [distance, fall]: Point, step_height: f64) {
        let steps = step_count(distance, MAX_STEP);
        for _ in 0..steps {
            let from = self.position;
            let lifted = if distance == 0.0 { 0.0 } else { self.go(probe, Side::Up, step_height) };
            self.go(probe, Side::of(0, distance), distance.abs() / f64::from(steps));
            self.go(probe, Side::Down, lifted + step_height.max(1.0));
            if self.bumps.on(Side::Down).is_none() {
                self.position[1] = from[1];
            }
            probe.cross_switches(from, self.position, true);
        }
        self.bumps.set(Side::Up, None);
        if self.bumps.on(Side::Down).is_none() {
            self.go(probe, Side::Down, fall);
        }
    }
}
