//! Commands for the things that a player points at and talks to.

use super::library;
use crate::adventure::{Point, Spots};
use crate::commands::{Topic, commands};
use crate::script::{Fault, Object, ObjectRef};
use crate::sim::Sim;

pub const TOPIC: Topic = commands! { "Hot-spots":
    /// The left edge of the box by which the pointer finds a hot-spot or an actor.
    reads fn spot_left(sim, spot: Object) -> f64 { spots(sim)?.bounds(spot).low.x }
    /// Its top.
    reads fn spot_top(sim, spot: Object) -> f64 { spots(sim)?.bounds(spot).low.y }
    /// Its right edge.
    reads fn spot_right(sim, spot: Object) -> f64 { spots(sim)?.bounds(spot).high.x }
    /// Its bottom.
    reads fn spot_bottom(sim, spot: Object) -> f64 { spots(sim)?.bounds(spot).high.y }

    reads fn spot_under(sim, x: f64, y: f64, except: Object) -> ObjectRef {
        reference(sim, spots(sim)?.under(Point::new(x, y), except))
    }

    reads fn spot_in_front(sim, talker: Object, dx: f64, dy: f64) -> ObjectRef {
        reference(sim, spots(sim)?.in_front_of(talker, Point::new(dx, dy)))
    }

    reads fn can_talk(sim, object: Object) -> bool { spots(sim)?.can_talk(object) }

    changes fn send_talk(sim, object: ObjectRef) { sim.state.adventure.talk_to = object }

    reads fn is_talk_going_on(sim) -> bool {
        let state = &sim.state.adventure;
        state.talk_to != ObjectRef::NONE || sim.memory.is_running(state.talk)
    }

    reads fn is_awake(sim, object: Object) -> bool {
        crate::screen::Activity::new(&sim.memory, &sim.state.screen).is_active(&sim.memory, object)
    }
};

pub fn spots(sim: &Sim) -> Result<Spots<'_>, Fault> {
    let (memory, assets, level) = (&sim.memory, &sim.content.assets, &sim.level.adventure);
    Ok(Spots { memory, assets, level, library: library(sim)? })
}

fn reference(sim: &Sim, object: Option<Object>) -> ObjectRef {
    object.map_or(ObjectRef::NONE, |object| sim.memory.reference(object))
}
