//! Runs the movers for objects: reads their fields, finds what is near, and writes back.

use super::geometry::{Area, Loops, Point, Side, floor, normalise};
use super::hit_box::{hit_box, position, set_position};
use super::movers::{BoxMover, Bumps, Runner, Stance};
use super::probe::Probe;
use super::space::{MAX_DISTANCE, Space, check_numbers, layer_number};
use crate::script::{Fault, Object, ObjectRef};

/// The most that a runner's half width, half height, push radius and snap distance, and a body's
/// step height, count for.
const MAX_RADIUS: f64 = 256.0;
/// The widest and tallest box that can move.
const MAX_BOX_SIDE: f64 = 4096.0;
/// About how many lines a runner reads for each pixel that it moves.
const RUNNER_LINES_PER_PIXEL: f64 = 8.0;

impl Space<'_> {
    /// Slides any object's box along what it meets, and tells whether it met anything.
    pub fn move_by(&mut self, object: Object, motion: Point) -> Result<bool, Fault> {
        check_numbers(&[("dx", motion[0]), ("dy", motion[1])])?;
        let (motion, mut mover) = (motion.map(limit), self.box_mover(object)?);
        self.with_box_probe(
            object,
            ObjectRef::NONE,
            &mut mover,
            motion.map(f64::abs),
            |mover, probe| mover.slide(probe, motion),
        )?;
        Ok(Side::CLOCK.iter().any(|&side| mover.bumps.on(side).is_some()))
    }

    /// Moves a `Body` by its speed.
    pub fn move_body(&mut self, object: Object) -> Result<(), Fault> {
        let (kind, mut mover) = (self.scratch.kinds.body, self.box_mover(object)?);
        let speed = self.speed(object)?;
        let is_walking = self.memory.get(object, kind.on_ground()) && speed[1] >= 0.0;
        let step_height = radius(self.memory.get(object, kind.step_height), 0.0);
        let rise =
            if is_walking { (step_height + 1.0) * (2.0 + speed[0].abs() / 4.0) } else { 0.0 };
        let reach = [speed[0].abs(), speed[1].abs() + rise];
        self.with_box_probe(object, ObjectRef::NONE, &mut mover, reach, |mover, probe| {
            match is_walking {
                true => mover.walk(probe, speed, step_height),
                false => mover.slide(probe, speed),
            }
        })?;
        for (axis, speed) in speed.into_iter().enumerate() {
            if mover.bumps.on(Side::of(axis, speed)).is_some() {
                self.memory.set(object, kind.speed[axis], 0.0);
            }
        }
        self.write_bumps(object, &mover.bumps);
        Ok(())
    }

    /// Moves a `Runner` by its speed.
    pub fn move_runner(&mut self, object: Object) -> Result<(), Fault> {
        let mut runner = self.runner(object)?;
        let [dx, dy] = if runner.on_ground { [runner.ground_speed, 0.0] } else { runner.speed };
        self.with_runner_probe(
            object,
            ObjectRef::NONE,
            &mut runner,
            dx.abs() + dy.abs(),
            Runner::step,
        )?;
        let (memory, kinds) = (&mut *self.memory, &self.scratch.kinds);
        (0..2).for_each(|axis| memory.set(object, kinds.body.speed[axis], runner.speed[axis]));
        memory.set(object, kinds.runner.ground_speed, runner.ground_speed);
        memory.set(object, kinds.runner.angle, runner.angle);
        self.write_bumps(object, &runner.bumps);
        Ok(())
    }

    /// Moves a `Runner`'s centre towards its feet, as when it curls up.
    pub fn lower_runner(&mut self, object: Object, distance: f64) -> Result<(), Fault> {
        check_numbers(&[("half_height", distance)])?;
        let (mut runner, distance) = (self.runner(object)?, limit(distance));
        self.with_runner_probe(
            object,
            ObjectRef::NONE,
            &mut runner,
            distance.abs(),
            |runner, probe| {
                runner.shift(probe, Side::under(runner.angle), distance);
            },
        )
    }

    pub fn runner_fits(&mut self, object: Object, half_height: f64) -> Result<bool, Fault> {
        let (mut runner, half_height) = (self.runner(object)?, radius(half_height, 1.0));
        self.with_runner_probe(
            object,
            ObjectRef::NONE,
            &mut runner,
            half_height,
            |runner, probe| runner.fits(probe, half_height),
        )
    }

    fn speed(&self, object: Object) -> Result<Point, Fault> {
        let [x, y] = self.scratch.kinds.body.speed.map(|field| self.memory.get(object, field));
        check_numbers(&[("speed_x", x), ("speed_y", y)])?;
        Ok([x, y].map(limit))
    }

    fn place(&self, object: Object) -> Result<Point, Fault> {
        let [x, y] = position(self.memory, object);
        check_numbers(&[("x", x), ("y", y)]).map(|()| [x, y])
    }

    /// An object with no box moves as one pixel.
    pub(super) fn box_mover(&self, object: Object) -> Result<BoxMover, Fault> {
        let place = self.place(object)?;
        let area =
            hit_box(self.memory, self.assets, object).unwrap_or(Area::around(place, [0.5; 2]));
        if area.size().iter().any(|&side| side > MAX_BOX_SIDE) {
            return Err(Fault::new(format!(
                "a box that moves can be at most {MAX_BOX_SIDE} pixels wide and high"
            )));
        }
        Ok(BoxMover::new(place, area))
    }

    pub(super) fn runner(&self, object: Object) -> Result<Runner, Fault> {
        let (kinds, get) = (&self.scratch.kinds, |field| self.memory.get::<f64>(object, field));
        let (ground_speed, angle) = (get(kinds.runner.ground_speed), get(kinds.runner.angle));
        check_numbers(&[("ground_speed", ground_speed), ("angle", angle)])?;
        Ok(Runner {
            position: self.place(object)?,
            speed: self.speed(object)?,
            ground_speed: limit(ground_speed),
            angle: normalise(angle),
            on_ground: self.memory.get(object, kinds.body.on_ground()),
            stance: Stance {
                half_width: radius(get(kinds.runner.half_width), 1.0),
                half_height: radius(get(kinds.runner.half_height), 1.0),
                push_radius: radius(get(kinds.runner.push_radius), 1.0),
                snap_distance: radius(get(kinds.runner.snap_distance), 0.0),
            },
            bumps: Bumps::default(),
        })
    }

    /// Lets a box move up to `reach` along each axis.
    pub(super) fn with_box_probe<T>(
        &mut self,
        object: Object,
        unseen: ObjectRef,
        mover: &mut BoxMover,
        reach: [f64; 2],
        run: impl FnOnce(&mut BoxMover, &mut Probe) -> T,
    ) -> Result<T, Fault> {
        let (area, [width, height]) = (mover.shape.moved(mover.position), mover.shape.size());
        let lines = (reach[0] + 1.0) * (height / 64.0 + 1.0)
            + (reach[1] + 1.0) * (width / 64.0 + 1.0) * 3.0;
        let centre = [(area.left + area.right) / 2.0, (area.top + area.bottom) / 2.0];
        let near = area.grown(reach.map(|reach| reach + 2.0));
        let result =
            self.with_probe(object, unseen, centre, &near, lines, |probe| run(mover, probe))?;
        set_position(self.memory, object, mover.position);
        Ok(result)
    }

    /// Lets a runner move up to `reach` in any direction.
    pub(super) fn with_runner_probe<T>(
        &mut self,
        object: Object,
        unseen: ObjectRef,
        runner: &mut Runner,
        reach: f64,
        run: impl FnOnce(&mut Runner, &mut Probe) -> T,
    ) -> Result<T, Fault> {
        let Stance { half_width, half_height, push_radius, snap_distance } = runner.stance;
        // Each step may also lift it by its height, and its sensors look further still.
        let size = half_width.max(half_height).max(push_radius);
        let near = Area::around(
            runner.position,
            [reach * (1.0 + size / 8.0) + 4.0 * size + snap_distance; 2],
        );
        let lines = (reach + 8.0) * RUNNER_LINES_PER_PIXEL;
        let result = self.with_probe(object, unseen, runner.position, &near, lines, |probe| {
            run(runner, probe)
        })?;
        set_position(self.memory, object, runner.position);
        Ok(result)
    }

    /// A mover does not see itself, nor `unseen`, nor a solid that its centre is in.
    fn with_probe<T>(
        &mut self,
        object: Object,
        unseen: ObjectRef,
        centre: Point,
        near: &Area,
        lines: f64,
        run: impl FnOnce(&mut Probe) -> T,
    ) -> Result<T, Fault> {
        let (kind, own, [x, y]) =
            (self.scratch.kinds.body, self.memory.reference(object), centre.map(floor));
        let is_body = self.memory.is_a(object, kind.class);
        let layer =
            layer_number(if is_body { self.memory.get(object, kind.collision_layer) } else { 0 })?;
        let loops = self.loops_of(own);
        self.gather(near, &loops, |solid| {
            ![own, unseen].contains(&solid.object) && (solid.one_way || !solid.rect.contains(x, y))
        })?;
        self.charge_lines(lines)?;
        let mut probe = self.probe(loops, layer);
        let (result, layer) = (run(&mut probe), probe.ground.layer);
        if is_body {
            self.memory.set(object, kind.collision_layer, layer.into());
        }
        Ok(result)
    }

    /// A player's own segments, and for any other object the current player's.
    pub fn loops_of(&self, object: ObjectRef) -> Loops {
        match (0..2).find(|&number| self.screen.player(number) == object) {
            Some(number) => Loops::of(self.memory, number),
            None => self.loops(),
        }
    }

    /// A solid that pushed the body stays in `met` until the library has told it so.
    fn write_bumps(&mut self, object: Object, bumps: &Bumps) {
        let kind = &self.scratch.kinds.body;
        for (at, side) in Side::CLOCK.into_iter().enumerate() {
            let (bump, solid) = (bumps.on(side), bumps.on(side).unwrap_or_default());
            self.memory.set(object, kind.blocked[at], bump.is_some());
            if side == Side::Down || solid != ObjectRef::NONE {
                self.memory.set(object, kind.met[at], solid);
            }
        }
    }
}

fn limit(distance: f64) -> f64 {
    distance.clamp(-MAX_DISTANCE, MAX_DISTANCE)
}

fn radius(value: f64, least: f64) -> f64 {
    if value >= least { value.min(MAX_RADIUS) } else { least }
}
