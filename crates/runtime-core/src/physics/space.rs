//! The level as a place to sense and move in: the terrain and the solid objects together.

use super::geometry::{Area, Loops, Point, Side};
use super::probe::Probe;
use super::solids::SolidBox;
use super::terrain::{COLLISION_LAYERS, Ground};
use super::{PhysicsLevel, PhysicsScratch, PhysicsState};
use crate::assets::Assets;
use crate::registers::CURR_PLAYER;
use crate::screen::ScreenState;
use crate::script::{Fault, Memory, ObjectRef};

/// The furthest that a sensor sees, and that anything moves at once.
pub const MAX_DISTANCE: f64 = 4096.0;
/// What it costs to look at a place at all.
const WORK_PER_PROBE: usize = 16;

/// What a sensor found.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub distance: f64,
    pub angle: f64,
    pub object: ObjectRef,
}

pub struct Space<'a> {
    pub memory: &'a mut Memory,
    pub assets: &'a Assets,
    pub level: &'a PhysicsLevel,
    pub screen: &'a ScreenState,
    pub state: &'a mut PhysicsState,
    pub scratch: &'a mut PhysicsScratch,
}

impl Space<'_> {
    /// The segments that loop for the current player.
    pub fn loops(&self) -> Loops {
        Loops::of(self.memory, usize::from(self.memory.reg(CURR_PLAYER) == 1))
    }

    /// Finds the solids in an area that are `wanted`, for the next probe.
    pub(super) fn gather(
        &mut self,
        area: &Area,
        loops: &Loops,
        wanted: impl Fn(&SolidBox) -> bool,
    ) -> Result<(), Fault> {
        let (memory, scratch, settled) = (&*self.memory, &mut *self.scratch, &self.state.solids);
        let (kind, solids) = (scratch.kinds.solid, &mut scratch.solids);
        solids.clear();
        scratch.solid_index.gather(settled, area, loops, solids);
        let roster = memory.roster(kind.class).iter().rev();
        let newcomers = roster.take_while(|&&object| memory.reference(object) > settled.newest);
        let mut looked_at = solids.len();
        let boxes = newcomers.inspect(|_| looked_at += 1);
        let boxes = boxes.filter_map(|&object| SolidBox::of(memory, self.assets, &kind, object));
        solids.extend(boxes.filter(|solid| area.overlaps(&solid.rect.into())));
        solids.retain(|solid| {
            wanted(solid) && memory.find(solid.object).is_some_and(|o| kind.is_solid(memory, o))
        });
        scratch.switches.clear();
        if let Some(terrain) = &self.level.terrain {
            terrain.switches.gather(area, loops, &mut scratch.numbers, &mut scratch.switches);
        }
        self.memory.charge(WORK_PER_PROBE + looked_at + scratch.switches.len())
    }

    /// Pays for reading that many lines, each of which looks at all the solids that were gathered.
    pub(super) fn charge_lines(&mut self, lines: f64) -> Result<(), Fault> {
        let nearby = self.scratch.solids.len() + self.scratch.switches.len();
        self.memory.charge(lines as usize * (1 + nearby / 4))
    }

    pub(super) fn probe(&mut self, loops: Loops, layer: u8) -> Probe<'_> {
        let PhysicsScratch { blocks, solids, switches, .. } = self.scratch;
        let ground = Ground::new(self.level.terrain.as_ref(), blocks, self.screen, loops, layer);
        Probe { ground, solids, switches }
    }

    pub fn is_solid(&mut self, point: Point, layer: i64) -> Result<bool, Fault> {
        let (loops, layer) = (self.loops(), layer_number(layer)?);
        check_numbers(&[("x", point[0]), ("y", point[1])])?;
        self.gather(&Area::around(point, [1.0; 2]), &loops, |_| true)?;
        Ok(self.probe(loops, layer).is_solid(point))
    }

    /// The angle, which takes most of the time, is left at 0 unless it is wanted.
    pub fn sense(
        &mut self,
        from: Point,
        side: Side,
        reach: f64,
        layer: i64,
        wants_angle: bool,
    ) -> Result<Option<Reading>, Fault> {
        let (loops, layer) = (self.loops(), layer_number(layer)?);
        check_numbers(&[("x", from[0]), ("y", from[1]), ("reach", reach)])?;
        let reach = reach.clamp(0.0, MAX_DISTANCE);
        let mut size = [1.0; 2];
        size[side.axis()] += reach;
        self.gather(&Area::around(from, size), &loops, |_| true)?;
        self.charge_lines(24.0 + reach / 32.0)?;
        let mut probe = self.probe(loops, layer);
        Ok(probe.sense(from, side, reach).map(|hit| Reading {
            distance: hit.distance,
            angle: if wants_angle { probe.angle(&hit) } else { 0.0 },
            object: probe.owner(&hit),
        }))
    }
}

pub(super) fn layer_number(layer: i64) -> Result<u8, Fault> {
    match layer {
        0..COLLISION_LAYERS => Ok(layer as u8),
        _ => Err(Fault::new(format!("there is no collision layer {layer}: they are 0 and 1"))),
    }
}

pub(super) fn check_numbers(values: &[(&str, f64)]) -> Result<(), Fault> {
    match values.iter().find(|(_, value)| !value.is_finite()) {
        None => Ok(()),
        Some((name, value)) => {
            Err(Fault::new(format!("`{name}` is {value}, which is no place or distance"))
                .help("look for a division by zero, or the square root of a negative number"))
        }
    }
}
