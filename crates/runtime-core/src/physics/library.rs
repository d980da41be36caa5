//! The fields of the embedded library's kinds that the runtime reads and writes.

use crate::script::{ClassId, Field, Memory, Object, ObjectRef, Program};

#[derive(Clone, Copy)]
pub struct SolidKind {
    pub class: ClassId,
    solid: Field<bool>,
    pub one_way: Field<bool>,
}

impl SolidKind {
    #[inline]
    pub fn is_solid(&self, memory: &Memory, object: Object) -> bool {
        memory.is_alive(object)
            && memory.is_a(object, self.class)
            && memory.get(object, self.solid)
            && !memory.is_status(object)
    }
}

#[derive(Clone, Copy)]
pub struct BodyKind {
    pub class: ClassId,
    pub speed: [Field<f64>; 2],
    pub collision_layer: Field<i64>,
    pub step_height: Field<f64>,
    pub ghost: Field<bool>,
    pub crushed: Field<bool>,
    /// Whether it was stopped below, to the right, above and to the left.
    pub blocked: [Field<bool>; 4],
    /// The solids that it met there.
    pub met: [Field<ObjectRef>; 4],
}

impl BodyKind {
    pub fn on_ground(&self) -> Field<bool> {
        self.blocked[0]
    }
}

#[derive(Clone, Copy)]
pub struct RunnerKind {
    pub class: ClassId,
    pub ground_speed: Field<f64>,
    pub angle: Field<f64>,
    pub half_width: Field<f64>,
    pub half_height: Field<f64>,
    pub push_radius: Field<f64>,
    pub snap_distance: Field<f64>,
}

#[derive(Clone, Copy)]
pub struct Kinds {
    pub solid: SolidKind,
    pub body: BodyKind,
    pub runner: RunnerKind,
}

impl Kinds {
    /// # Panics
    /// If the library lacks one of them.
    pub fn new(program: &Program) -> Self {
        let [solid, body, runner] = ["Solid", "Body", "Runner"]
            .map(|name| program.library_class(name).expect("the library declares it"));
        Self {
            solid: SolidKind {
                class: solid,
                solid: program.field(solid, "solid"),
                one_way: program.field(solid, "one_way"),
            },
            body: BodyKind {
                class: body,
                speed: ["speed_x", "speed_y"].map(|name| program.field(body, name)),
                collision_layer: program.field(body, "collision_layer"),
                step_height: program.field(body, "step_height"),
                ghost: program.field(body, "ghost"),
                crushed: program.field(body, "crushed"),
                blocked: ["on_ground", "blocked_right", "blocked_up", "blocked_left"]
                    .map(|name| program.field(body, name)),
                met: ["standing_on", "met_right", "met_up", "met_left"]
                    .map(|name| program.field(body, name)),
            },
            runner: RunnerKind {
                class: runner,
                ground_speed: program.field(runner, "ground_speed"),
                angle: program.field(runner, "angle"),
                half_width: program.field(runner, "half_width"),
                half_height: program.field(runner, "half_height"),
                push_radius: program.field(runner, "push_radius"),
                snap_distance: program.field(runner, "snap_distance"),
            },
        }
    }
}
