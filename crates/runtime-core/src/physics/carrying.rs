//! Settles the solids: each goes to its new place, with those who ride it and those in its way.

use std::sync::Arc;

use super::geometry::{Area, Loops, Pixel, Side, floor};
use super::hit_box::{hit_box, position, set_position};
use super::index::{BoxIndex, FEW};
use super::solids::SolidBox;
use super::space::{MAX_DISTANCE, Space};
use crate::picture::Rect;
use crate::screen::Activity;
use crate::script::{Fault, Object, ObjectRef};

/// A solid that moves further than this along an axis in a frame has jumped, and takes nobody along.
const MAX_CARRY: i32 = 64;
/// A body is crushed once a solid is this far into it.
const CRUSH_DEPTH: f64 = 4.0;
/// A runner's hands and feet may overlap a solid by this much, as they do on a step or a ledge.
const RUNNER_SLACK: f64 = 2.0;

/// A solid that has moved, changed its size or appeared.
struct Shift {
    solid: SolidBox,
    /// Where it slid from, on this side of any join.
    was: Option<Rect>,
}

/// A frame's shifts in spawn order, indexed by all that each passed over.
#[derive(Default)]
pub struct Shifts {
    list: Vec<Shift>,
    index: BoxIndex,
}

impl Shifts {
    fn find(&mut self, before: &[SolidBox], after: &[SolidBox], loops: &[Loops; 2]) {
        self.list.clear();
        self.index.clear();
        let mut before = before.iter().peekable();
        for &solid in after {
            while before.next_if(|old| old.object < solid.object).is_some() {}
            let old = before.next_if(|old| old.object == solid.object);
            if old == Some(&solid) {
                continue;
            }
            let now = solid.rect;
            let slide = |old: &SolidBox, loops: &Loops| {
                let (dx, dy) =
                    (loops.shortest(0, now.x - old.rect.x), loops.shortest(1, now.y - old.rect.y));
                (dx.abs().max(dy.abs()) <= MAX_CARRY).then_some(Rect {
                    x: now.x - dx,
                    y: now.y - dy,
                    ..old.rect
                })
            };
            let was = old.and_then(|old| loops.iter().find_map(|loops| slide(old, loops)));
            self.index.push(Area::from(now).joined(&was.unwrap_or(now).into()));
            self.list.push(Shift { solid, was });
        }
    }

    fn motion_of(&self, solid: ObjectRef) -> Option<Pixel> {
        let at = self.list.binary_search_by_key(&solid, |shift| shift.solid.object).ok()?;
        let (now, was) = (self.list[at].solid.rect, self.list[at].was?);
        Some([now.x - was.x, now.y - was.y])
    }
}

impl Space<'_> {
    pub fn settle_solids(&mut self) -> Result<(), Fault> {
        let (kinds, memory) = (self.scratch.kinds, &*self.memory);
        let (roster, boxes) = (memory.roster(kinds.solid.class), &mut self.scratch.solids);
        boxes.clear();
        boxes.extend(
            roster.iter().filter_map(|&o| SolidBox::of(memory, self.assets, &kinds.solid, o)),
        );
        self.state.solids.newest =
            roster.last().map_or(ObjectRef::NONE, |&last| memory.reference(last));
        if boxes[..] == self.state.solids.boxes[..] {
            return Ok(());
        }
        let settled: Arc<[SolidBox]> = Arc::from(&boxes[..]);
        let mut shifts = std::mem::take(&mut self.scratch.shifts);
        let loops = [0, 1].map(|screen| Loops::of(self.memory, screen));
        shifts.find(&self.state.solids.boxes, &settled, &loops);
        self.state.solids.boxes = settled;
        let activity = Activity::new(self.memory, self.screen);
        let mut searches = 0;
        for at in 0..self.memory.roster(kinds.body.class).len() {
            let (memory, kind) = (&*self.memory, &kinds.body);
            let body = memory.roster(kind.class)[at];
            let ridden = memory.get(body, kind.met[Side::Down.place()]);
            let motion = (ridden != ObjectRef::NONE && memory.get(body, kind.on_ground()))
                .then(|| shifts.motion_of(ridden))
                .flatten();
            // A body that is frozen or out of range is carried, but not pushed.
            if motion.is_none() && !activity.is_active(memory, body)
                || !memory.is_alive(body)
                || memory.get(body, kind.ghost)
                || memory.is_status(body)
            {
                continue;
            }
            let Some(start) = self.outline(body) else { continue };
            if let Some(motion) = motion {
                self.ride(body, ridden, motion)?;
            }
            searches += 1;
            if searches > FEW {
                shifts.index.file();
            }
            self.push_aside(body, &start, &shifts)?;
        }
        self.scratch.shifts = shifts;
        Ok(())
    }

    fn push_aside(&mut self, body: Object, start: &Area, shifts: &Shifts) -> Result<(), Fault> {
        let (area, loops) =
            (self.outline(body).unwrap_or(*start), self.loops_of(self.memory.reference(body)));
        let mut near = Vec::new();
        shifts.index.search_loops(
            &area,
            &loops,
            &mut self.scratch.numbers,
            |at, offset @ [dx, dy]| {
                let Shift { solid, was } = &shifts.list[at];
                near.push((solid.moved(offset), was.map(|was| was.moved(dx, dy).into())));
            },
        );
        self.memory.charge(near.len())?;
        near.iter().try_for_each(|(solid, was)| self.make_way(body, solid, *was, start))
    }

    fn ride(&mut self, body: Object, solid: ObjectRef, motion: Pixel) -> Result<(), Fault> {
        for axis in [1, 0].into_iter().filter(|&axis| motion[axis] != 0) {
            let distance = f64::from(motion[axis]);
            self.shove(body, solid, Side::of(axis, distance), distance.abs())?;
        }
        Ok(())
    }

    /// Pushes a body ahead of a solid that has come from `was`. The body was at `start`.
    fn make_way(
        &mut self,
        body: Object,
        solid: &SolidBox,
        was: Option<Area>,
        start: &Area,
    ) -> Result<(), Fault> {
        let (kind, now) = (self.scratch.kinds.body, Area::from(solid.rect));
        let slack = if self.is_runner(body) { RUNNER_SLACK } else { 0.01 };
        let sides = if solid.one_way {
            &[Side::Up][..]
        } else {
            &[Side::Up, Side::Left, Side::Right, Side::Down]
        };
        for &side in sides {
            let (Some(area), Some(was)) = (self.outline(body), was) else { break };
            let back = side.opposite();
            let depth = now.extent(side) + area.extent(back);
            let ([from, to], [start_of_solid, end_of_solid]) =
                (area.span(1 - side.axis()), now.span(1 - side.axis()));
            let is_in_line = from + slack < end_of_solid && start_of_solid < to - slack;
            // One that could not get clear is still on the side where most of it is.
            let allowed = if solid.one_way { 1.0 } else { start.size()[side.axis()] / 2.0 };
            let was_ahead = was.extent(side) + start.extent(back) <= allowed;
            if now.extent(side) > was.extent(side) && was_ahead && is_in_line && depth > 0.0 {
                let left = depth - self.shove(body, solid.object, side, depth)?;
                if left > CRUSH_DEPTH && !solid.one_way {
                    self.memory.set(body, kind.crushed, true);
                }
                if side != Side::Up {
                    self.memory.set(body, kind.met[back.place()], solid.object);
                }
                break;
            }
        }
        if solid.one_way { Ok(()) } else { self.squeeze_out(body, solid) }
    }

    /// Moves a body whose centre is in a solid out by the shortest way that is open.
    fn squeeze_out(&mut self, body: Object, solid: &SolidBox) -> Result<(), Fault> {
        let is_inside = |area: &Area| {
            solid.rect.contains(
                floor((area.left + area.right) / 2.0),
                floor((area.top + area.bottom) / 2.0),
            )
        };
        let Some(area) = self.outline(body).filter(is_inside) else { return Ok(()) };
        let start = position(self.memory, body);
        let depth = |side: Side| Area::from(solid.rect).extent(side) + area.extent(side.opposite());
        let mut sides = [Side::Up, Side::Left, Side::Right, Side::Down];
        sides.sort_by(|&a, &b| depth(a).total_cmp(&depth(b)));
        // Failing a way that clears all of it, one that frees its centre will do.
        for must_clear in [true, false] {
            for side in sides.into_iter().filter(|&side| depth(side) <= MAX_DISTANCE) {
                let left = depth(side) - self.shove(body, solid.object, side, depth(side))?;
                if left < if must_clear { CRUSH_DEPTH } else { area.size()[side.axis()] / 2.0 } {
                    return Ok(());
                }
                set_position(self.memory, body, start);
            }
            self.memory.set(body, self.scratch.kinds.body.crushed, true);
        }
        Ok(())
    }

    /// Moves a body as far as all but one solid let it, and gives how far that was.
    fn shove(
        &mut self,
        body: Object,
        by: ObjectRef,
        side: Side,
        distance: f64,
    ) -> Result<f64, Fault> {
        if self.is_runner(body) {
            let mut runner = self.runner(body)?;
            return self.with_runner_probe(body, by, &mut runner, distance, |runner, probe| {
                let from = runner.position;
                let moved = runner.push(probe, side, distance);
                probe.cross_switches(from, runner.position, runner.on_ground);
                moved
            });
        }
        let mut mover = self.box_mover(body)?;
        self.with_box_probe(body, by, &mut mover, [distance; 2], |mover, probe| {
            mover.go(probe, side, distance)
        })
    }

    fn is_runner(&self, body: Object) -> bool {
        self.memory.is_a(body, self.scratch.kinds.runner.class)
    }

    /// The box that solids keep out of.
    fn outline(&self, body: Object) -> Option<Area> {
        if !self.is_runner(body) {
            return hit_box(self.memory, self.assets, body);
        }
        let runner = self.runner(body).ok()?;
        Some(Area::around(
            runner.position,
            [Side::Right, Side::Down].map(|side| runner.radius(side)),
        ))
    }
}
