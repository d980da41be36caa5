//! A player: its object, the bounds that hold it, and the camera that follows it.

use super::viewport::{AXES, Axis};
use super::{Segment, narrow, pixel};
use crate::script::{Memory, Object, ObjectRef};

/// An object's box: its lowest and highest X, and then Y.
pub type Extent = [[f64; 2]; 2];

/// At 320 by 224 this is X 144 to 160, and 32 either way from Y 96, as in the 16-bit platformers.
const DEFAULT_WINDOW: [[i32; 2]; 2] = [[-16, 0], [-48, 16]];
const DEFAULT_SPEED: i32 = 16;

#[derive(Clone, Debug, Hash)]
pub struct Player {
    pub object: ObjectRef,
    /// By [`Side`](super::Side): whether it may cross that bound, and whether that bound stopped it
    /// in the last frame.
    pub may_leave: [bool; 4],
    pub stopped: [bool; 4],
    pub follows: bool,
    /// For each axis, how far from the view's centre it moves before the camera does.
    pub window: [[i32; 2]; 2],
    /// The most pixels a frame that the camera moves.
    pub speed: i32,
    /// Added to the point that the camera follows.
    pub look: [i32; 2],
    /// In this frame only, the speed at which the camera seeks the window's middle height.
    pub settle: Option<i32>,
    /// Whether the camera jumps to it in this frame.
    pub snaps: bool,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            object: ObjectRef::NONE,
            may_leave: [false; 4],
            stopped: [false; 4],
            follows: true,
            window: DEFAULT_WINDOW,
            speed: DEFAULT_SPEED,
            look: [0; 2],
            settle: None,
            snaps: true,
        }
    }
}

impl Player {
    pub(super) fn in_next_level(&self) -> Self {
        Self { object: self.object, window: self.window, speed: self.speed, ..Self::default() }
    }

    /// The camera scrolls over from another live object, and otherwise jumps.
    pub(super) fn become_object(&mut self, memory: &Memory, object: ObjectRef) {
        self.snaps |= memory.find_alive(self.object).is_none();
        self.object = object;
    }

    /// Puts the camera on the player. It keeps within the bounds' targets, so that bounds which are
    /// still on their way find themselves out of view and jump.
    pub fn snap(&self, memory: &mut Memory, screen: usize) {
        let Some(object) = memory.find_alive(self.object) else { return };
        for (at, axis) in AXES.iter().enumerate() {
            let [low, high] = self.window_in_view(memory, at);
            let start = self.focus(memory, object, at) - (low + high) / 2;
            let limits = Segment::of(memory, screen, at).is_none().then_some(axis.targets);
            place_view(
                memory,
                screen,
                axis,
                start,
                limits.map(|ends| ends.map(|end| memory.reg_word(end[screen]))),
            );
        }
    }

    pub(super) fn snap_if_due(&mut self, memory: &mut Memory, screen: usize) {
        if std::mem::take(&mut self.snaps) && self.follows {
            self.snap(memory, screen);
        }
    }

    /// Pushes the player's box back inside the bounds that it may not leave.
    pub(super) fn keep_in_bounds(
        &mut self,
        memory: &mut Memory,
        screen: usize,
        object: Object,
        extent: Extent,
    ) {
        for (at, axis) in AXES.iter().enumerate() {
            if Segment::of(memory, screen, at).is_some() {
                continue;
            }
            let position = memory.get(object, axis.position);
            for (end, outwards) in [(1, 1.0), (0, -1.0)] {
                let (side, bound) = (at + 2 * end, f64::from(memory.reg(axis.bounds[end][screen])));
                let limit = bound - (extent[at][end] - position);
                if !self.may_leave[side]
                    && (memory.get(object, axis.position) - limit) * outwards >= 0.0
                {
                    memory.set(object, axis.position, limit);
                    self.stopped[side] = true;
                }
            }
        }
    }

    pub(super) fn follow(&mut self, memory: &mut Memory, screen: usize, object: Object) {
        let settle = self.settle.take();
        if !self.follows {
            return;
        }
        for (at, axis) in AXES.iter().enumerate() {
            let start = memory.reg_word(axis.viewport[screen]);
            let seen_at = self.focus(memory, object, at) - start;
            let [low, high] = self.window_in_view(memory, at);
            let (wanted, speed) = match settle.filter(|_| at == 1) {
                Some(speed) => ((low + high) / 2, speed),
                None => (seen_at.min(high).max(low), self.speed),
            };
            let speed = i64::from(speed.max(0));
            let start = start + (seen_at - wanted).clamp(-speed, speed);
            let limits = Segment::of(memory, screen, at).is_none().then_some(axis.bounds);
            place_view(
                memory,
                screen,
                axis,
                start,
                limits.map(|ends| ends.map(|end| memory.reg_word(end[screen]))),
            );
        }
    }

    fn focus(&self, memory: &Memory, object: Object, axis: usize) -> i64 {
        pixel(memory.get(object, AXES[axis].position)) + i64::from(self.look[axis])
    }

    /// The window's ends from the view's edge. A view too small for the usual window, such as half
    /// of a split screen, gets a smaller one.
    fn window_in_view(&self, memory: &Memory, axis: usize) -> [i64; 2] {
        let size = memory.reg_word(AXES[axis].view_size);
        let ends = self.window[axis].map(i64::from);
        let is_cramped = self.window == DEFAULT_WINDOW && size < 4 * ends[0].abs();
        ends.map(|end| (size / 2 + if is_cramped { end / 2 } else { end }).clamp(0, size))
    }
}

/// Where the limits are closer together than the view is long, the first one holds.
fn place_view(
    memory: &mut Memory,
    screen: usize,
    axis: &Axis,
    start: i64,
    limits: Option<[i64; 2]>,
) {
    let size = memory.reg_word(axis.view_size);
    let start = limits.map_or(start, |[low, high]| start.min(high - size).max(low));
    memory.set_reg(axis.viewport[screen], narrow(start));
}
