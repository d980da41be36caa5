//! Sensors: how far it is to the terrain or a solid object, and at what angle its surface lies.
//!
//! An angle is the slope of a straight line fitted through the surface pixels near the one that was
//! hit. The fit stops at a cliff or a wall, so the edge of a ledge is as flat as its middle.

use super::geometry::{Area, MAX_COORDINATE, Pixel, Point, Side, bits, ceil, floor, normalise};
use super::solids::SolidBox;
use super::terrain::{Ground, Line, Switch};
use crate::script::ObjectRef;

/// An angle is fitted through this many pixels on each side.
const FIT_RADIUS: usize = 8;
/// A surface goes on to the next pixel if it rises or falls by at most this many.
const MAX_RISE: i32 = 2;
/// A fit through fewer pixels than this says nothing about a slope.
const MIN_FIT: usize = 4;
/// A box may reach this far into a pixel without being in it, which forgives rounding.
const SLACK: f64 = 1.0 / 4096.0;
/// How far something that is found inside the ground is moved to get it out.
const MAX_ESCAPE: i32 = 256;

/// As the distance from which one-way platforms count, this leaves them out.
pub const NO_LEDGES: f64 = MAX_COORDINATE;

#[derive(Clone, Copy)]
pub struct Hit {
    /// To the pixel's near edge, so it is 0 or less if the sensor starts in the pixel.
    pub distance: f64,
    pixel: Pixel,
    side: Side,
}

/// All that is solid around one place, on one collision layer.
pub struct Probe<'a> {
    pub ground: Ground<'a>,
    pub solids: &'a [SolidBox],
    pub switches: &'a [Switch],
}

impl Probe<'_> {
    /// From 1 to 64 pixels from `first` on in a direction, lowest bit first.
    #[inline]
    fn line(&mut self, side: Side, first: Pixel, length: i32) -> Line {
        let (axis, is_backward) = (side.axis(), side.sign() < 0);
        let first = if is_backward { side.move_pixel(first, length - 1) } else { first };
        let mut line = self.ground.line(axis, first, length);
        for solid in self.solids {
            let (start, size) =
                ([solid.rect.x, solid.rect.y], [solid.rect.width, solid.rect.height]);
            let size = if solid.one_way { [size[0], 1] } else { size };
            if (0..size[1 - axis]).contains(&(first[1 - axis] - start[1 - axis])) {
                let from = start[axis] - first[axis];
                *if solid.one_way { &mut line.ledge } else { &mut line.solid } |=
                    bits(from, (from + size[axis]).min(length));
            }
        }
        let turned =
            |bits: u64| if is_backward { bits.reverse_bits() >> (64 - length) } else { bits };
        Line { solid: turned(line.solid), ledge: turned(line.ledge) }
    }

    pub fn is_solid(&mut self, point: Point) -> bool {
        self.is_solid_pixel(point.map(floor))
    }

    fn is_solid_pixel(&mut self, pixel: Pixel) -> bool {
        self.line(Side::Down, pixel, 1).solid != 0
    }

    /// The first solid pixel within `reach` of a point. Looking down, the top of a one-way platform
    /// counts too if it is at least `ledges_from` away.
    #[inline]
    pub fn cast(&mut self, from: Point, side: Side, reach: f64, ledges_from: f64) -> Option<Hit> {
        let (start, behind) = first_pixel(from, side);
        let (mut passed, length) = (0, floor(reach + behind) + 1);
        while passed < length {
            let line = self.line(side, side.move_pixel(start, passed), (length - passed).min(64));
            let mut stops = line.solid;
            if side == Side::Down {
                stops |= line.ledge & bits(ceil(ledges_from + behind) - passed, 64);
            }
            if stops != 0 {
                passed += stops.trailing_zeros() as i32;
                let (distance, pixel) =
                    (f64::from(passed) - behind, side.move_pixel(start, passed));
                return Some(Hit { distance, pixel, side });
            }
            passed += 64;
        }
        None
    }

    /// How far it is to solid ground, up to `reach`.
    pub fn room(&mut self, from: Point, side: Side, reach: f64) -> f64 {
        self.cast(from, side, reach, NO_LEDGES).map_or(reach, |hit| hit.distance)
    }

    /// Like a cast, but from inside the ground it looks back for the surface, at a negative distance.
    pub fn sense(&mut self, from: Point, side: Side, reach: f64) -> Option<Hit> {
        let hit = self.cast(from, side, reach, 0.0)?;
        if hit.distance > 0.0 {
            return Some(hit);
        }
        let behind = side.move_pixel(hit.pixel, -1);
        let depth = self.depth(behind, side.opposite(), floor(reach));
        let distance = (hit.distance - f64::from(depth)).max(-reach);
        Some(Hit { distance, pixel: side.move_pixel(hit.pixel, -depth), side })
    }

    /// The number of solid pixels in a row from `first` on, up to `most`.
    fn depth(&mut self, first: Pixel, side: Side, most: i32) -> i32 {
        let mut depth = 0;
        while depth < most && depth % 64 == 0 {
            match self.line(side, side.move_pixel(first, depth), 64).solid.trailing_ones() {
                0 => break,
                run => depth += run as i32,
            }
        }
        depth.min(most)
    }

    /// The nearest way out for a point in solid ground, and how far it is to the surface.
    pub fn way_out(&mut self, point: Point) -> Option<(Side, f64)> {
        let pixel = point.map(floor);
        let ways = [Side::Up, Side::Left, Side::Right, Side::Down]
            .map(|side| (side, self.depth(pixel, side, MAX_ESCAPE)));
        let (side, depth) = ways.into_iter().min_by_key(|&(_, depth)| depth)?;
        let centre = f64::from(pixel[side.axis()]) + 0.5;
        let to_centre = (centre - point[side.axis()]) * f64::from(side.sign());
        (1..MAX_ESCAPE).contains(&depth).then_some((side, to_centre + f64::from(depth) - 0.5))
    }

    /// How far a box can go, up to `distance`, and what stops it. Only the pixels that it would enter
    /// count, so a box that overlaps the ground can leave it.
    pub fn sweep(&mut self, area: &Area, side: Side, distance: f64) -> Option<Hit> {
        let (axis, along) = (side.axis(), Side::of(1 - side.axis(), 1.0));
        let [from, to] = area.span(1 - axis);
        let (first, end) = (floor(from + SLACK), ceil(to - SLACK).max(floor(from + SLACK) + 1));
        let edge = area.extent(side);
        for entered in ceil(edge - SLACK)..ceil(edge + distance - SLACK) {
            let mut pixel = [if side.sign() > 0 { entered } else { -entered - 1 }; 2];
            for start in (first..end).step_by(64) {
                pixel[1 - axis] = start;
                let line = self.line(along, pixel, (end - start).min(64));
                let ledge = if side == Side::Down { line.ledge } else { 0 };
                let stops = line.solid | ledge;
                if stops != 0 {
                    let pixel = along.move_pixel(pixel, stops.trailing_zeros() as i32);
                    return Some(Hit { distance: f64::from(entered) - edge, pixel, side });
                }
            }
        }
        None
    }

    /// The solid object that was hit, or `none` for the terrain.
    pub fn owner(&self, hit: &Hit) -> ObjectRef {
        let [x, y] = hit.pixel;
        let is_hit = |solid: &&SolidBox| {
            solid.rect.contains(x, y)
                && (!solid.one_way || hit.side == Side::Down && solid.rect.y == y)
        };
        self.solids.iter().find(is_hit).map_or(ObjectRef::NONE, |solid| solid.object)
    }

    /// The angle of the surface that was hit, in degrees clockwise from a flat floor.
    pub fn angle(&mut self, hit: &Hit) -> f64 {
        let Hit { pixel, side, .. } = *hit;
        if self.owner(hit) != ObjectRef::NONE {
            return side.angle();
        }
        let slope = self.fit(pixel, side);
        if slope.is_none_or(|slope| slope.abs() > 1.0) {
            // So steep a surface is better seen from the side that it faces.
            let ways = [side.forward(), side.forward().opposite()];
            let [ahead, behind] = ways.map(|way| self.is_solid_pixel(way.move_pixel(pixel, 1)));
            let way = ways[usize::from(behind)];
            if ahead != behind
                && let Some(slope) = self.fit(pixel, way).filter(|slope| *slope != 0.0)
            {
                return angle_of(way, slope);
            }
        }
        angle_of(side, slope.unwrap_or(0.0))
    }

    /// How much deeper a surface lies for each pixel forward, by least squares.
    fn fit(&mut self, pixel: Pixel, side: Side) -> Option<f64> {
        let mut ends = [Some((0, 0)); 2];
        let (mut count, mut sums) = (1, [0; 4]);
        // Where the surface ends on one side, the other side gives more pixels.
        while count <= 2 * FIT_RADIUS && ends != [None; 2] {
            for (end, step) in ends.iter_mut().zip([1, -1]) {
                *end = end.and_then(|(along, depth)| {
                    let near =
                        side.move_pixel(side.forward().move_pixel(pixel, along + step), depth);
                    Some((along + step, depth + self.rise(near, side)?))
                });
                if let Some((x, y)) = *end {
                    count += 1;
                    sums = [sums[0] + x, sums[1] + y, sums[2] + x * x, sums[3] + x * y];
                }
            }
        }
        let (n, [x, y, xx, xy]) = (count as i32, sums);
        (count >= MIN_FIT).then(|| f64::from(n * xy - x * y) / f64::from(n * xx - x * x))
    }

    /// How much deeper than a pixel the nearest surface lies, if it is near enough to go on from it.
    fn rise(&mut self, pixel: Pixel, side: Side) -> Option<i32> {
        let middle = MAX_RISE + 1;
        let line = self.line(side, side.move_pixel(pixel, -middle), 2 * middle);
        let ledge = if side == Side::Down { line.ledge } else { 0 };
        let surfaces = (line.solid | ledge) & !(line.solid << 1);
        let nearest_first = (0..=MAX_RISE).flat_map(|rise| [-rise, rise]);
        nearest_first.into_iter().find(|rise| surfaces >> (middle + rise) & 1 != 0)
    }

    /// Changes layer if a short move crossed a switch line, unless that would bury the mover.
    pub fn cross_switches(&mut self, from: Point, to: Point, on_ground: bool) {
        for switch in self.switches {
            if let Some(layer) = switch.layer_after(from, to, on_ground) {
                let before = std::mem::replace(&mut self.ground.layer, layer);
                if self.is_solid(to) {
                    self.ground.layer = before;
                }
            }
        }
    }
}

/// The pixel that a sensor starts in, and how far behind the point its near edge is.
#[inline]
fn first_pixel(from: Point, side: Side) -> (Pixel, f64) {
    let mut pixel = from.map(floor);
    let ahead = from[side.axis()].clamp(-MAX_COORDINATE, MAX_COORDINATE) * f64::from(side.sign());
    let edge = floor(ahead);
    pixel[side.axis()] = if side.sign() > 0 { edge } else { -edge - 1 };
    (pixel, ahead - f64::from(edge))
}

fn angle_of(side: Side, slope: f64) -> f64 {
    normalise(side.angle() + libm::atan(slope).to_degrees())
}
