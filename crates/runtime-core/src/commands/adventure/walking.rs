//! Commands that move feet over the room's floor.

use super::spots::spots;
use crate::adventure::{Floor, Point, Walk, feet, set_feet};
use crate::commands::{Topic, commands};
use crate::script::{Fault, Object, ObjectRef};
use crate::sim::Sim;

/// Looking at this many walls costs a unit of work.
const WALLS_PER_WORK: usize = 2;

pub const TOPIC: Topic = commands! { "Walking":
    /// Whether feet may be at that point of the room.
    works fn is_walkable(sim, x: f64, y: f64) -> bool { floor(sim)?.contains(Point::new(x, y)) }

    /// Whether an actor is on its way to a point.
    reads fn is_walking(sim, actor: ObjectRef) -> bool {
        sim.memory.find_alive(actor).is_some() && sim.state.adventure.walks.contains_key(&actor)
    }

    changes fn plan_walk(sim, actor: Object, x: f64, y: f64) {
        let (memory, goal) = (&sim.memory, Point::new(x, y));
        if !(goal.length() + feet(memory, actor).length()).is_finite() {
            return Err(Fault::new(format!("an actor cannot walk to {x}, {y}")));
        }
        let walks = &mut sim.state.adventure.walks;
        walks.retain(|&walker, _| memory.find_alive(walker).is_some());
        walks.insert(memory.reference(actor), Walk { goal, points: None });
        sim.memory.charge(walks.len())?;
        advance(sim, actor, 0.0)?;
    }

    changes fn cancel_walk(sim, actor: ObjectRef) { sim.state.adventure.walks.remove(&actor); }

    changes fn advance_walk(sim, actor: Object, distance: f64) { advance(sim, actor, distance)? }

    changes fn step_onto_floor(sim, actor: Object) {
        let from = feet(&sim.memory, actor);
        let floor = floor(sim)?;
        let to = if floor.contains(from) { None } else { floor.path(from, from).points.first().copied() };
        let inside = floor.limits.grown(Point::new(-1.0, -1.0));
        let to = to.map(|to| Some(inside.nearest(to)).filter(|&to| floor.contains(to)).unwrap_or(to));
        set_feet(&mut sim.memory, actor, to.unwrap_or(from));
    }

    changes fn take_step(sim, actor: Object, dx: f64, dy: f64) {
        let (from, step) = (feet(&sim.memory, actor), Point::new(dx, dy));
        let taken = spots(sim)?.in_the_way_of(actor);
        sim.memory.charge((8 + taken.len()) * (1 + step.length().min(1e6) as usize))?;
        let to = floor(sim)?.slide(from, step, |to| taken.iter().any(|place| place.contains(to)));
        set_feet(&mut sim.memory, actor, to);
    }
};

/// The charge covers making the floor anew, so it does not depend on what happens to be kept.
fn floor(sim: &mut Sim) -> Result<&Floor, Fault> {
    sim.memory.charge(4 + sim.level.adventure.polygon_count / 4)?;
    Ok(sim.adventure.floor(&sim.level.adventure, &sim.state.adventure.switched, &sim.memory))
}

fn advance(sim: &mut Sim, actor: Object, mut distance: f64) -> Result<(), Fault> {
    let (reference, mut at) = (sim.memory.reference(actor), feet(&sim.memory, actor));
    let Some(Walk { goal, points }) = sim.state.adventure.walks.remove(&reference) else {
        return Ok(());
    };
    let mut points = match points {
        Some(points) => points,
        None => {
            let path = floor(sim)?.path(at, goal);
            sim.memory.charge(path.work / WALLS_PER_WORK)?;
            path.points
        }
    };
    while let Some(next) = points.pop_if(|next| at.distance(*next) <= distance) {
        (distance, at) = (distance - at.distance(next), next);
    }
    if let Some(&next) = points.last() {
        at = at + (next - at).unit() * distance.max(0.0);
        sim.state.adventure.walks.insert(reference, Walk { goal, points: Some(points) });
    }
    set_feet(&mut sim.memory, actor, at);
    Ok(())
}
