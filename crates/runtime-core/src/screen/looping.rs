//! Segment looping.
//!
//! The picture repeats the segment wherever the viewport is, so a script may scroll on for ever. A
//! player is different, since it must meet the segment's ground: it is carried back by the
//! segment's size, with its camera, and the background offset makes up for the camera's jump.

use super::ScreenLevel;
use super::viewport::{AXES, Axis};
use crate::picture::Wrap;
use crate::script::{ClassId, Memory, Object, ObjectRef, fields};

/// A shorter segment does not loop. Repeating it across a view would take too many draws.
const MIN_LOOP_SIZE: i64 = 8;

/// The stretch of one axis that loops.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub start: i64,
    pub size: i64,
}

impl Segment {
    /// `axis` is 0 for X and 1 for Y.
    #[inline]
    pub fn of(memory: &Memory, screen: usize, axis: usize) -> Option<Self> {
        let Axis { loops, loop_size, bounds, .. } = &AXES[axis];
        if memory.reg(loops[screen]) == 0 {
            return None;
        }
        let size = memory.reg_word(loop_size[screen]);
        (size >= MIN_LOOP_SIZE).then(|| Self { start: memory.reg_word(bounds[0][screen]), size })
    }

    /// The same place within the segment.
    pub fn wrap(self, position: f64) -> f64 {
        position - self.laps(position) * self.size as f64
    }

    /// The shortest distance that leads to the same place.
    #[inline]
    pub fn shorten(self, distance: f64) -> f64 {
        distance - libm::floor(distance / self.size as f64 + 0.5) * self.size as f64
    }

    /// Whether something goes round with the segment. What the map placed does if it was placed
    /// inside. What a script spawned does while it is within a view's length.
    #[inline]
    pub(super) fn holds(self, placed_at: Option<f64>, position: f64, view: i64) -> bool {
        let (position, margin) = placed_at.map_or((position, view), |placed| (placed, 0));
        ((self.start - margin) as f64..(self.start + self.size + margin) as f64).contains(&position)
    }

    fn laps(self, position: f64) -> f64 {
        let laps = libm::floor((position - self.start as f64) / self.size as f64);
        if laps.is_finite() { laps } else { 0.0 }
    }
}

/// How a screen's X and Y loop.
pub fn loops(memory: &Memory, screen: usize) -> [Option<Wrap>; 2] {
    [0, 1].map(|axis| {
        Segment::of(memory, screen, axis).map(|s| Wrap { start: s.start, length: s.size })
    })
}

/// Carries a player that has left its segment back into it.
pub fn carry_player(memory: &mut Memory, screen: usize, player: Object, with_camera: bool) {
    for (at, axis) in AXES.iter().enumerate() {
        let Some(segment) = Segment::of(memory, screen, at) else { continue };
        let position = memory.get(player, axis.position);
        memory.set(player, axis.position, segment.wrap(position));
        if with_camera {
            let jump = (segment.laps(position) as i32).wrapping_mul(segment.size as i32);
            let [viewport, offset] = [axis.viewport[screen], axis.offset[screen]];
            memory.set_reg(viewport, memory.reg(viewport).wrapping_sub(jump));
            memory.set_reg(offset, memory.reg(offset).wrapping_add(jump));
        }
    }
}

/// Carries the objects that have just left a player's segment back into it, so that they stay
/// where the player can meet them.
pub fn carry_objects(memory: &mut Memory, level: &ScreenLevel, players: [ObjectRef; 2]) {
    for (screen, player) in players.into_iter().enumerate() {
        for (at, axis) in AXES.iter().enumerate() {
            let segment = Segment::of(memory, screen, at);
            let Some(segment) = segment.filter(|_| memory.find_alive(player).is_some()) else {
                continue;
            };
            let view = memory.reg_word(axis.view_size);
            for index in 0..memory.roster(ClassId::ROOT).len() {
                let object = memory.roster(ClassId::ROOT)[index];
                let position = memory.get(object, axis.position);
                let is_inside = segment.holds(None, position, 0);
                if is_inside
                    || memory.is_status(object)
                    || players.contains(&memory.reference(object))
                {
                    continue;
                }
                let placed =
                    level.placed(memory.get(object, fields::MAP_ID), memory.class_of(object));
                if segment.holds(placed.map(|placed| placed.position[at]), position, view) {
                    memory.set(object, axis.position, segment.wrap(position));
                }
            }
        }
    }
}
