//! Which objects run: those that are neither frozen nor out of their range.

use super::viewport::AXES;
use super::{ScreenState, Segment, screen_count};
use crate::registers as reg;
use crate::script::{Memory, Object, fields};

/// The bit of `freeze_objects` that freezes every object in the level.
const FREEZE_ALL: i64 = 1 << 3;
/// The bits that freeze the objects whose `flags` have the same bit.
const FREEZE_BY_FLAG: i64 = 0xF000_0000;

/// Which objects run in this frame. It is made once for each phase.
#[derive(Clone, Copy)]
pub struct Activity {
    frozen: i64,
    views: Views,
}

impl Activity {
    #[inline]
    pub fn new(memory: &Memory, _state: &ScreenState) -> Self {
        let frozen = memory.reg_word(reg::FREEZE_OBJECTS) & (FREEZE_ALL | FREEZE_BY_FLAG);
        Self { frozen, views: Views::new(memory) }
    }

    /// Whether an object is neither frozen nor out of its range.
    #[inline]
    pub fn is_active(&self, memory: &Memory, object: Object) -> bool {
        (self.frozen == 0 || !self.is_frozen(memory, object)) && self.is_in_range(memory, object)
    }

    #[inline]
    pub fn is_in_range(&self, memory: &Memory, object: Object) -> bool {
        let range = memory.get(object, fields::ACTIVE_RANGE);
        range <= 0 || self.views.reach(memory, object, range as f64)
    }

    /// Freezing all objects spares the status objects, which show the menu or HUD meanwhile.
    fn is_frozen(&self, memory: &Memory, object: Object) -> bool {
        memory.get(object, fields::FLAGS) & self.frozen & FREEZE_BY_FLAG != 0
            || self.frozen & FREEZE_ALL != 0 && !memory.is_status(object)
    }
}

/// Whether an object is within `margin` pixels of what a screen shows.
pub fn is_in_view(memory: &Memory, object: Object, margin: f64) -> bool {
    Views::new(memory).reach(memory, object, margin)
}

#[derive(Clone, Copy)]
struct Views {
    count: usize,
    half_size: [f64; 2],
    centres: [[f64; 2]; 2],
    loops: [[Option<Segment>; 2]; 2],
}

impl Views {
    #[inline]
    fn new(memory: &Memory) -> Self {
        let half_size = [0, 1].map(|axis| f64::from(memory.reg(AXES[axis].view_size)) / 2.0);
        let mut views = Self {
            count: screen_count(memory),
            half_size,
            centres: [[0.0; 2]; 2],
            loops: [[None; 2]; 2],
        };
        for screen in 0..views.count {
            for (at, axis) in AXES.iter().enumerate() {
                views.centres[screen][at] =
                    f64::from(memory.reg(axis.viewport[screen])) + half_size[at];
                views.loops[screen][at] = Segment::of(memory, screen, at);
            }
        }
        views
    }

    fn reach(&self, memory: &Memory, object: Object, margin: f64) -> bool {
        let get = |field| memory.get(object, field);
        let is_near = |screen: usize, axis: usize, [position, shift, size]: [_; 3]| {
            let distance = get(position) + get(shift) - self.centres[screen][axis];
            let distance =
                self.loops[screen][axis].map_or(distance, |segment| segment.shorten(distance));
            distance.abs() <= self.half_size[axis] + margin + get(size) / 2.0
        };
        let is_near = |screen| {
            is_near(screen, 0, [fields::X, fields::BOX_X, fields::WIDTH])
                && is_near(screen, 1, [fields::Y, fields::BOX_Y, fields::HEIGHT])
        };
        (0..self.count).any(is_near) || memory.is_status(object)
    }
}
