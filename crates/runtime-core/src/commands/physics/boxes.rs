//! Commands that ask about objects' boxes as they are at this moment.

use crate::commands::{Topic, commands};
use crate::physics::{Area, hit_box, overlap};
use crate::screen::Side;
use crate::script::{ClassId, Fault, Object, ObjectRef, fields};
use crate::sim::Sim;

pub const TOPIC: Topic = commands! { "Boxes":
    /// The X or the Y of one side of an object's box. With no box, it is the object's own.
    reads fn box_edge(sim, object: Object, side: Side) -> f64 {
        let area = hit_box(&sim.memory, &sim.content.assets, object);
        let own = sim.memory.get(object, [fields::X, fields::Y][side.axis()]);
        area.map_or(own, |area| area.extent(side) * f64::from(side.sign()))
    }

    /// Whether the boxes of two live objects overlap.
    works fn overlaps(sim, a: ObjectRef, b: ObjectRef) -> bool {
        let loops = sim.space().loops_of(a);
        box_of(sim, a).zip(box_of(sim, b)).is_some_and(|(a, b)| overlap(&loops, &a, &b))
    }

    /// The earliest other object of a kind that overlaps this one, or `none`. The result has that
    /// kind's type. It looks at every object of the kind, so for crowds `on touch` is much quicker.
    works fn touching(sim, object: Object, kind: Option<ClassId>) -> ObjectRef {
        let object = sim.memory.reference(object);
        box_of(sim, object).map_or(Ok(ObjectRef::NONE), |area| first_in(sim, kind, &area, object))?
    }

    /// The earliest object of a kind whose box overlaps a rectangle, or `none`. The result has that kind's type.
    works fn object_at(sim, kind: Option<ClassId>, x: f64, y: f64, width: f64 = 1.0, height: f64 = 1.0) -> ObjectRef {
        first_in(sim, kind, &Area { left: x, top: y, right: x + width, bottom: y + height }, ObjectRef::NONE)?
    }
};

fn box_of(sim: &Sim, object: ObjectRef) -> Option<Area> {
    hit_box(&sim.memory, &sim.content.assets, sim.memory.find_alive(object)?)
}

fn first_in(
    sim: &mut Sim,
    kind: Option<ClassId>,
    area: &Area,
    except: ObjectRef,
) -> Result<ObjectRef, Fault> {
    let Some(kind) = kind else { return Ok(ObjectRef::NONE) };
    sim.memory.charge(sim.memory.roster(kind).len())?;
    let (loops, memory) = (sim.space().loops_of(except), &sim.memory);
    let others = memory
        .all(kind)
        .filter(|&other| !memory.is_status(other) && memory.reference(other) != except);
    let mut boxes =
        others.filter_map(|other| Some((other, hit_box(memory, &sim.content.assets, other)?)));
    let found = boxes.find(|(_, other)| overlap(&loops, area, other));
    Ok(found.map_or(ObjectRef::NONE, |(other, _)| memory.reference(other)))
}
