//! The registers that say where each screen looks and how large it is.

use crate::picture::Rect;
use crate::registers::{self as reg, Reg};
use crate::script::{Field, Memory, fields};

/// The values of `screen_mode`.
pub const SINGLE: i32 = 0;
pub const SPLIT: i32 = 2;

/// The registers of one axis, so that each rule is written once for X and Y. A pair holds one for
/// each screen.
pub struct Axis {
    pub viewport: [Reg; 2],
    pub main_viewport: Reg,
    pub view_size: Reg,
    /// The left or top bound, and then the right or bottom one.
    pub bounds: [[Reg; 2]; 2],
    pub targets: [[Reg; 2]; 2],
    pub loops: [Reg; 2],
    pub loop_size: [Reg; 2],
    pub offset: [Reg; 2],
    pub bounce: Reg,
    pub position: Field<f64>,
}

pub const AXES: [Axis; 2] = [
    Axis {
        viewport: reg::VPXR,
        main_viewport: reg::MAIN_VPX,
        view_size: reg::SCREEN_ACTIVE_WIDTH,
        bounds: [reg::LEVEL_BOUND_X1, reg::LEVEL_BOUND_X2],
        targets: [reg::TARGET_LEVEL_BOUND_X1, reg::TARGET_LEVEL_BOUND_X2],
        loops: reg::X_LOOP_ACTIVE,
        loop_size: reg::X_LOOP_SIZE,
        offset: reg::BG_OFFSET_X,
        bounce: reg::VPX_BOUNCE,
        position: fields::X,
    },
    Axis {
        viewport: reg::VPYR,
        main_viewport: reg::MAIN_VPY,
        view_size: reg::SCREEN_ACTIVE_HEIGHT,
        bounds: [reg::LEVEL_BOUND_Y1, reg::LEVEL_BOUND_Y2],
        targets: [reg::TARGET_LEVEL_BOUND_Y1, reg::TARGET_LEVEL_BOUND_Y2],
        loops: reg::Y_LOOP_ACTIVE,
        loop_size: reg::Y_LOOP_SIZE,
        offset: reg::BG_OFFSET_Y,
        bounce: reg::VPY_BOUNCE,
        position: fields::Y,
    },
];

impl Axis {
    /// Where a screen's view starts in the level, and its length.
    #[inline]
    pub fn view(&self, memory: &Memory, screen: usize) -> [i64; 2] {
        [memory.reg_word(self.viewport[screen]), memory.reg_word(self.view_size)]
    }
}

#[inline]
pub fn screen_count(memory: &Memory) -> usize {
    if memory.reg(reg::SCREEN_MODE) == SPLIT { 2 } else { 1 }
}

/// A screen's part of the picture, and the level's pixel at its top left corner, with the shake.
pub fn place_of(memory: &Memory, screen: usize) -> (Rect, [i64; 2]) {
    let [width, height] = AXES.each_ref().map(|axis| memory.reg(axis.view_size));
    let corner =
        |axis: &Axis| memory.reg_word(axis.viewport[screen]) + memory.reg_word(axis.bounce);
    (Rect::new(0, screen as i32 * height, width, height), AXES.each_ref().map(corner))
}

/// Sets `screen_mode` and the sizes that follow from it and from the resolution.
pub fn set_screen_mode(memory: &mut Memory, mode: i32, tile_size: [u32; 2]) {
    memory.set_reg(reg::SCREEN_MODE, mode);
    let width = memory.reg(reg::SCREEN_ACTUAL_WIDTH);
    let height = (memory.reg(reg::SCREEN_ACTUAL_HEIGHT) / screen_count(memory) as i32).max(1);
    let tiles = |side: i32, tile: u32| (side as u32).div_ceil(tile.max(1)) as i32;
    memory.set_reg(reg::SCREEN_ACTIVE_WIDTH, width);
    memory.set_reg(reg::SCREEN_ACTIVE_HEIGHT, height);
    memory.set_reg(reg::TILES_LENGTH_X, tiles(width, tile_size[0]));
    memory.set_reg(reg::TILES_LENGTH_Y, tiles(height, tile_size[1]));
}

/// Makes `curr_screen`, `mainvpx` and `mainvpy` speak of a screen. Outside `draw` that is screen 0.
#[inline]
pub fn select_screen(memory: &mut Memory, screen: usize) {
    memory.set_reg(reg::CURR_SCREEN, screen as i32);
    for axis in &AXES {
        memory.set_reg(axis.main_viewport, memory.reg(axis.viewport[screen]));
    }
}

/// Takes each shake a step along 4, -4, 3, -3 and so on to 0.
pub fn advance_bounce(memory: &mut Memory) {
    for axis in &AXES {
        let offset = memory.reg(axis.bounce);
        memory.set_reg(axis.bounce, if offset < 0 { -(offset + 1) } else { -offset });
    }
}
