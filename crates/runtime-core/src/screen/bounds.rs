//! The level bounds, and how they travel to their targets.

use super::narrow;
use super::viewport::AXES;
use crate::script::{Memory, script_enum};

/// The pixels a frame that a bound moves while a viewer could notice.
const BOUND_SPEED: i64 = 2;

script_enum! {
    /// The order is that of `x1, y1, x2, y2`.
    pub enum Side { Left, Up, Right, Down }
}

/// Sets a screen's four targets, and the loop sizes to match.
pub fn set_target_bounds(memory: &mut Memory, screen: usize, sides: [i32; 4], at_once: bool) {
    for (at, axis) in AXES.iter().enumerate() {
        let ends = [sides[at], sides[at + 2]];
        memory.set_reg(axis.loop_size[screen], ends[1].saturating_sub(ends[0]));
        for (end, value) in ends.into_iter().enumerate() {
            memory.set_reg(axis.targets[end][screen], value);
            if at_once {
                memory.set_reg(axis.bounds[end][screen], value);
            }
        }
    }
}

/// Moves a screen's bounds for one frame.
#[inline]
pub fn scroll(memory: &mut Memory, screen: usize) {
    for axis in &AXES {
        for end in 0..2 {
            let register = axis.bounds[end][screen];
            let [bound, target] = [register, axis.targets[end][screen]].map(|r| memory.reg_word(r));
            if bound != target {
                let [start, length] = axis.view(memory, screen);
                memory.set_reg(register, narrow(step(bound, target, [start, start + length])));
            }
        }
    }
}

/// The way up to the view takes no time. The view's edges count as part of it.
fn step(bound: i64, target: i64, [near, far]: [i64; 2]) -> i64 {
    if target < bound {
        -step(-bound, -target, [-far, -near])
    } else if bound > far {
        target
    } else {
        (bound.max(near) + BOUND_SPEED).min(target)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VIEW: [i64; 2] = [100, 524];

    fn way(from: i64, to: i64) -> Vec<i64> {
        std::iter::successors(Some(from), |&at| (at != to).then(|| step(at, to, VIEW))).collect()
    }

    #[test]
    fn a_bound_that_stays_out_of_view_jumps() {
        assert_eq!(way(2000, 600), [2000, 600]);
        assert_eq!(way(600, 2000), [600, 2000]);
        assert_eq!(way(0, 100), [0, 100]);
        assert_eq!(way(99, -50), [99, -50]);
    }

    #[test]
    fn a_bound_in_view_moves_by_twos_and_never_overshoots() {
        assert_eq!(way(2000, 519), [2000, 522, 520, 519]);
        assert_eq!(way(0, 105), [0, 102, 104, 105]);
    }

    #[test]
    fn a_bound_that_leaves_the_view_steps_off_its_edge_and_then_jumps() {
        assert_eq!(way(520, 2000), [520, 522, 524, 526, 2000]);
        assert_eq!(way(100, 0), [100, 98, 0]);
    }
}
