//! A view of what is solid, for the inspector. It keeps blocks of its own, and so changes nothing.

use super::geometry::{Area, Loops, Pixel};
use super::terrain::{Blocks, Ground};
use super::{PhysicsLevel, PhysicsState};
use crate::picture::Rect;
use crate::screen::ScreenState;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Solid,
    /// The top of a one-way platform.
    OneWay,
}

#[derive(Default)]
pub struct Survey {
    blocks: Blocks,
}

impl Survey {
    /// Visits each pixel of terrain in an area of a collision layer.
    pub fn terrain(
        &mut self,
        level: &PhysicsLevel,
        screen: &ScreenState,
        loops: Loops,
        layer: u8,
        area: Rect,
        mut visit: impl FnMut(Pixel, Surface),
    ) {
        let area = Area::from(area).to_pixels();
        let mut ground =
            Ground::new(level.terrain.as_ref(), &mut self.blocks, screen, loops, layer);
        for y in area.y..area.bottom() {
            for x in (area.x..area.right()).step_by(64) {
                let line = ground.line(0, [x, y], (area.right() - x).min(64));
                let mut left = line.solid | line.ledge;
                while left != 0 {
                    let bit = left.trailing_zeros();
                    let surface =
                        if line.solid >> bit & 1 != 0 { Surface::Solid } else { Surface::OneWay };
                    visit([x + bit as i32, y], surface);
                    left &= left - 1;
                }
            }
        }
    }
}

impl PhysicsLevel {
    /// The switch lines, as boxes with no width or no height.
    pub fn switch_lines(&self) -> impl Iterator<Item = Area> {
        self.terrain.iter().flat_map(|terrain| &terrain.switches.all).map(|switch| switch.line)
    }
}

impl PhysicsState {
    /// The boxes of the solid objects, and how each is solid.
    pub fn solid_boxes(&self) -> impl Iterator<Item = (Rect, Surface)> {
        let surface = |one_way| if one_way { Surface::OneWay } else { Surface::Solid };
        self.solids.boxes.iter().map(move |solid| (solid.rect, surface(solid.one_way)))
    }
}
