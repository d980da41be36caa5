//! Commands that sense and move among the terrain and solid objects. The library's `sense`, `Body`
//! and `Runner` are built on those that have no doc.

use crate::commands::{Topic, commands};
use crate::physics::Reading;
use crate::screen::Side;
use crate::script::{Object, ObjectRef};

pub const TOPIC: Topic = commands! { "Terrain":
    /// Whether a point is in solid terrain or a `Solid`. One-way platforms do not count.
    works fn solid_at(sim, x: f64, y: f64, layer: i64 = 0) -> bool { sim.space().is_solid([x, y], layer)? }

    /// Moves an object's box, which slides along the terrain and solids that it meets, and tells
    /// whether it met any. It suits games seen from above.
    changes fn move_by(sim, object: Object, dx: f64, dy: f64) -> bool { sim.space().move_by(object, [dx, dy])? }

    works fn run_sensor(sim, x: f64, y: f64, side: Side, reach: f64, layer: i64) -> bool {
        let reading = sim.space().sense([x, y], side, reach, layer, true)?;
        sim.physics.reading = reading.unwrap_or(Reading { distance: reach, ..Reading::default() });
        reading.is_some()
    }
    works fn is_ground_below(sim, x: f64, y: f64, reach: f64, layer: i64) -> bool {
        sim.space().sense([x, y], Side::Down, reach, layer, false)?.is_some()
    }
    reads fn sensed_distance(sim) -> f64 { sim.physics.reading.distance }
    reads fn sensed_angle(sim) -> f64 { sim.physics.reading.angle }
    reads fn sensed_object(sim) -> ObjectRef { sim.physics.reading.object }

    changes fn move_body(sim, body: Object) { sim.space().move_body(body)? }
    changes fn move_runner(sim, runner: Object) { sim.space().move_runner(runner)? }
    changes fn lower_runner(sim, runner: Object, distance: f64) { sim.space().lower_runner(runner, distance)? }
    works fn runner_fits(sim, runner: Object, half_height: f64) -> bool { sim.space().runner_fits(runner, half_height)? }
};
