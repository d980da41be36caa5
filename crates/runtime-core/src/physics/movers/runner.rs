//! Follows the ground through floor, wall and ceiling modes, and flies between landings.
//!
//! A runner is a centre with sensors: two at its sides that look towards its feet, two that look
//! towards its head, and one that looks the way it goes. On the ground these turn in quarters with
//! the angle. They give the feel, but not the safety: that comes from [`Runner::shift`], the only way
//! in which the centre moves, which never takes it into or across a solid pixel.

use super::{Bumps, step_count};
use crate::physics::geometry::{Point, Side, normalise};
use crate::physics::probe::{Hit, NO_LEDGES, Probe};

/// The longest step. The sensors see a curve again after each.
const MAX_STEP: f64 = 8.0;
/// The centre stays this far from solid pixels ahead of it.
const MARGIN: f64 = 0.5;
/// A surface that turns by more than this many degrees at once is a corner and not a curve.
const MAX_TURN: f64 = 50.0;
/// On ground flatter than this many degrees, a step higher than [`MAX_KERB`] is a wall.
const FLAT: f64 = 10.0;
const MAX_KERB: f64 = 11.0;
/// Even at rest, feet find ground that is this far below them.
const MIN_SNAP: f64 = 4.0;
/// A gap may be this much lower than the runner, since slopes make gaps seem lower than they are.
const SQUEEZE: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Stance {
    pub half_width: f64,
    pub half_height: f64,
    pub push_radius: f64,
    pub snap_distance: f64,
}

pub struct Runner {
    pub position: Point,
    pub speed: Point,
    pub ground_speed: f64,
    pub angle: f64,
    pub on_ground: bool,
    pub stance: Stance,
    /// `Down` is what it stands on, and `Right` and `Left` are forward and back along the ground.
    pub bumps: Bumps,
}

impl Runner {
    /// Moves by a frame's speed, or until it lands.
    pub fn step(&mut self, probe: &mut Probe) {
        self.escape(probe);
        let left = if self.on_ground { self.run(probe) } else { 1.0 };
        if !self.on_ground {
            self.angle = 0.0;
            self.bumps.set(Side::Down, None);
            self.fly(probe, left);
        }
    }

    /// Gets out of ground that it was put in, or that was put over it.
    pub fn escape(&mut self, probe: &mut Probe) {
        if probe.is_solid(self.position)
            && let Some((side, depth)) = probe.way_out(self.position)
        {
            self.position = side.move_point(self.position, depth + MARGIN);
            self.push(probe, side, self.radius(side) - MARGIN);
        }
    }

    /// How far an upright runner reaches to one side.
    pub fn radius(&self, side: Side) -> f64 {
        [self.stance.push_radius, self.stance.half_height][side.axis()]
    }

    /// Moves as far as it can and still keep its radius, and gives how far that was.
    pub fn push(&mut self, probe: &mut Probe, side: Side, distance: f64) -> f64 {
        let radius = self.radius(side);
        let distance = (probe.room(self.position, side, radius + distance) - radius).max(0.0);
        self.position = side.move_point(self.position, distance);
        distance
    }

    /// Moves the centre, backwards if the distance is negative.
    pub fn shift(&mut self, probe: &mut Probe, side: Side, distance: f64) {
        if distance != 0.0 {
            let (side, distance) =
                (if distance < 0.0 { side.opposite() } else { side }, distance.abs());
            let allowed = match probe.cast(self.position, side, distance + MARGIN, NO_LEDGES) {
                Some(hit) => (hit.distance - MARGIN).max(0.0),
                None => distance,
            };
            self.position = side.move_point(self.position, allowed);
        }
    }

    /// Whether there is room where it is to be this tall.
    pub fn fits(&self, probe: &mut Probe, half_height: f64) -> bool {
        self.headroom(probe, half_height) >= 2.0 * half_height - SQUEEZE
    }

    /// Runs along the ground, and gives the part of the frame that is left when it leaves it.
    fn run(&mut self, probe: &mut Probe) -> f64 {
        let steps = step_count(self.ground_speed, MAX_STEP);
        // The steps share one allowance, so that a crest throws a fast runner off however many there are.
        let mut snap = (self.ground_speed.abs() + MIN_SNAP).min(self.stance.snap_distance);
        let least_snap = snap.min(MIN_SNAP);
        for done in 1..=steps {
            let from = self.position;
            let length = self.ground_speed / f64::from(steps);
            self.stride(probe, length);
            snap -= self.follow(probe, length, snap.max(least_snap)).max(0.0);
            probe.cross_switches(from, self.position, true);
            self.speed = direction(self.angle).map(|part| part * self.ground_speed);
            if !self.on_ground {
                return f64::from(steps - done) / f64::from(steps);
            }
        }
        0.0
    }

    fn stride(&mut self, probe: &mut Probe, length: f64) {
        let (from, down) = (self.position, Side::under(self.angle));
        let (sin, cos) = libm::sincos((self.angle - down.angle()).to_radians());
        let (way, ahead) = match length < 0.0 {
            true => (Side::Left, down.forward().opposite()),
            false => (Side::Right, down.forward()),
        };
        let wanted = length.abs() * cos;
        let mut part = 1.0;
        if wanted > 0.0
            && let Some(wall) = self.wall_ahead(probe, ahead, wanted)
        {
            part = (wall.distance - self.stance.push_radius).max(0.0) / wanted;
            self.bumps.set(way, Some(probe.owner(&wall)));
            self.ground_speed = 0.0;
        }
        // Rising first and falling last keeps the centre clear of the slope.
        self.shift(probe, down, (length * sin * part).min(0.0));
        self.shift(probe, ahead, wanted * part);
        self.shift(probe, down, (length * sin * part).max(0.0));
        if self.is_squeezed(probe, from) {
            self.position = from;
            self.bumps.set(way, Some(Default::default()));
            self.ground_speed = 0.0;
        }
    }

    /// The wall that a step would bring within the push radius. A curve ahead is no wall.
    fn wall_ahead(&self, probe: &mut Probe, ahead: Side, distance: f64) -> Option<Hit> {
        let knee = Side::Down
            .move_point(self.position, (self.stance.half_height - MAX_KERB).max(0.0) - MARGIN);
        let origins = [Some(self.position), (self.angle.abs() < FLAT).then_some(knee)];
        let walls = origins.into_iter().flatten().filter_map(|origin| {
            let hit = probe.cast(origin, ahead, self.stance.push_radius + distance, NO_LEDGES)?;
            (normalise(probe.angle(&hit) - self.angle).abs() > MAX_TURN).then_some(hit)
        });
        nearest(walls)
    }

    /// Puts its feet on the ground and takes the ground's angle, or finds that it has left it. Gives
    /// how far it dropped.
    fn follow(&mut self, probe: &mut Probe, length: f64, snap: f64) -> f64 {
        let (down, height) = (Side::under(self.angle), self.stance.half_height);
        let ledges_from = height - length.abs() - MIN_SNAP;
        let Some(hit) = self.surface(probe, down, height + snap, ledges_from) else {
            self.on_ground = false;
            return 0.0;
        };
        let mut angle = probe.angle(&hit);
        let turn = normalise(angle - self.angle);
        if turn.abs() > MAX_TURN {
            if turn * length > 0.0 && Side::under(angle) != down && hit.distance > height {
                self.on_ground = false;
                return 0.0;
            }
            angle = down.angle();
        }
        self.stand_on(probe, &hit, down, angle);
        hit.distance - height
    }

    fn stand_on(&mut self, probe: &mut Probe, hit: &Hit, down: Side, angle: f64) {
        self.shift(probe, down, hit.distance - self.stance.half_height);
        self.bumps.set(Side::Down, Some(probe.owner(hit)));
        (self.angle, self.on_ground) = (angle, true);
    }

    fn fly(&mut self, probe: &mut Probe, time: f64) {
        let steps = step_count(self.speed[0].abs().max(self.speed[1].abs()) * time, MAX_STEP);
        for _ in 0..steps {
            let (from, [dx, dy]) =
                (self.position, self.speed.map(|part| part * time / f64::from(steps)));
            self.shift(probe, Side::Right, dx);
            self.keep_off_walls(probe);
            if self.position[0] != from[0] && self.is_squeezed(probe, from) {
                (self.position, self.speed[0]) = (from, 0.0);
                self.bumps.set(Side::of(0, dx), Some(Default::default()));
            }
            self.shift(probe, Side::Down, dy);
            self.keep_off_walls(probe);
            self.meet_ceiling(probe);
            if !self.on_ground {
                self.meet_floor(probe, dx.abs() + dy.max(0.0));
            }
            probe.cross_switches(from, self.position, false);
            if self.on_ground {
                return;
            }
        }
    }

    fn keep_off_walls(&mut self, probe: &mut Probe) {
        let radius = self.stance.push_radius;
        for side in [Side::Right, Side::Left] {
            let Some(hit) = probe.cast(self.position, side, radius, NO_LEDGES) else { continue };
            self.push(probe, side.opposite(), radius - hit.distance);
            if self.speed[0] * f64::from(side.sign()) > 0.0 {
                self.speed[0] = 0.0;
                self.bumps.set(side, Some(probe.owner(&hit)));
            }
        }
    }

    /// Bumps its head, or carries on along a ceiling that is steep enough.
    fn meet_ceiling(&mut self, probe: &mut Probe) {
        let height = self.stance.half_height;
        let Some(hit) = self.surface(probe, Side::Up, height, NO_LEDGES) else { return };
        let angle = probe.angle(&hit);
        if -self.speed[1] > self.speed[0].abs() && Side::under(angle).axis() == 0 {
            return self.land(probe, &hit, Side::Up, angle);
        }
        self.push(probe, Side::Down, height - hit.distance);
        if self.speed[1] < 0.0 {
            self.speed[1] = 0.0;
            self.bumps.set(Side::Up, Some(probe.owner(&hit)));
        }
    }

    /// Lands if its feet are in ground that it is moving into. `sunk` is how far the step can have
    /// taken them past the top of a one-way platform.
    fn meet_floor(&mut self, probe: &mut Probe, sunk: f64) {
        let (height, is_rising) = (self.stance.half_height, self.speed[1] < 0.0);
        let ledges_from = if is_rising { NO_LEDGES } else { height - sunk - MIN_SNAP };
        let Some(hit) = self.surface(probe, Side::Down, height, ledges_from) else { return };
        let angle = probe.angle(&hit);
        let [cos, sin] = direction(angle);
        if self.speed[1] * cos - self.speed[0] * sin >= 0.0 {
            self.land(probe, &hit, Side::Down, angle);
        } else if !is_rising {
            self.shift(probe, Side::Down, hit.distance - height);
        }
    }

    fn land(&mut self, probe: &mut Probe, hit: &Hit, side: Side, angle: f64) {
        self.stand_on(probe, hit, side, angle);
        let [cos, sin] = direction(angle);
        self.ground_speed = self.speed[0] * cos + self.speed[1] * sin;
    }

    /// Where the two sensors that look in a direction start.
    fn flanks(&self, side: Side) -> [Point; 2] {
        let offset = self.stance.half_width - 0.5;
        [-offset, offset].map(|offset| side.forward().move_point(self.position, offset))
    }

    /// The nearer of what those two see. One that starts in a wall sees nothing, and the centre looks
    /// too where neither is close, so that a thin pole can be stood on.
    fn surface(&self, probe: &mut Probe, side: Side, reach: f64, ledges_from: f64) -> Option<Hit> {
        let [left, right] = self.flanks(side);
        let mut look =
            |from| probe.cast(from, side, reach, ledges_from).filter(|hit| hit.distance > 0.0);
        let (flanks, centre) =
            (nearest([left, right].into_iter().filter_map(&mut look)), look(self.position));
        match (flanks, centre) {
            (Some(flank), Some(centre)) if centre.distance < flank.distance - MIN_SNAP => {
                Some(centre)
            }
            _ => flanks.or(centre),
        }
    }

    /// The least height of the gap that it is in, up to twice `half_height`.
    fn headroom(&self, probe: &mut Probe, half_height: f64) -> f64 {
        let (down, most) = (Side::under(self.angle), 2.0 * half_height);
        let [left, right] = self.flanks(down);
        let heights = [left, self.position, right].map(|flank| {
            let above = probe.room(flank, down.opposite(), most);
            if above >= most || above <= 0.0 { most } else { above + probe.room(flank, down, most) }
        });
        heights.into_iter().fold(most, f64::min)
    }

    /// Whether it has come into a gap that is too low, and lower than where it was.
    fn is_squeezed(&self, probe: &mut Probe, from: Point) -> bool {
        let height = self.stance.half_height;
        !self.fits(probe, height)
            && self.headroom(probe, height)
                < Self { position: from, ..*self }.headroom(probe, height)
    }
}

/// The way forward along ground at an angle.
fn direction(angle: f64) -> Point {
    let down = Side::under(angle);
    let (sin, cos) = libm::sincos((angle - down.angle()).to_radians());
    down.move_point(down.forward().move_point([0.0; 2], cos), sin)
}

fn nearest(hits: impl Iterator<Item = Hit>) -> Option<Hit> {
    hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
}
