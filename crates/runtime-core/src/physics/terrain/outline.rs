//! Tiled's shapes as polygons, and the transforms that put a tile or a shape in the level.

use std::f64::consts::TAU;

use crate::assets::{MapObject, Shape};
use crate::physics::geometry::{Area, Point};
use crate::picture::Flip;

/// A curve's polygon strays about this many pixels from it at most.
const CURVE_ERROR: f64 = 0.05;
const MAX_CURVE_CORNERS: f64 = 1024.0;
/// Half the thickness of a polyline, enough for it to have no gaps at any angle.
const LINE_RADIUS: f64 = 1.0;

/// An affine map: where the origin goes, and where a step along each axis goes.
#[derive(Clone, Copy)]
pub struct Transform {
    origin: Point,
    axes: [Point; 2],
}

impl Transform {
    /// The affine map that `place` is.
    pub fn of(place: impl Fn(Point) -> Point) -> Self {
        let origin = place([0.0; 2]);
        let axes =
            [[1.0, 0.0], [0.0, 1.0]].map(&place).map(|[x, y]| [x - origin[0], y - origin[1]]);
        Self { origin, axes }
    }

    #[inline]
    pub fn apply(&self, [x, y]: Point) -> Point {
        [0, 1].map(|axis| self.origin[axis] + x * self.axes[0][axis] + y * self.axes[1][axis])
    }

    pub fn inverse(&self) -> Self {
        let [[a, b], [c, d]] = self.axes;
        let axes = [[d, -b], [-c, a]].map(|axis| axis.map(|part| part / (a * d - b * c)));
        let origin = Self { origin: [0.0; 2], axes }.apply(self.origin).map(|part| -part);
        Self { origin, axes }
    }

    /// The box around where a box goes.
    pub fn bounds(&self, Area { left, top, right, bottom }: Area) -> Area {
        bounds([[left, top], [right, top], [left, bottom], [right, bottom]].map(|p| self.apply(p)))
    }
}

/// Where a point of a tile shows once the tile is flipped. `size` is the flipped tile's.
pub fn flipped([x, y]: Point, flip: Flip, [width, height]: [f64; 2]) -> Point {
    let [x, y] = if flip.contains(Flip::DIAGONAL) { [y, x] } else { [x, y] };
    [
        if flip.contains(Flip::HORIZONTAL) { width - x } else { x },
        if flip.contains(Flip::VERTICAL) { height - y } else { y },
    ]
}

pub fn bounds(points: impl IntoIterator<Item = Point>) -> Area {
    points
        .into_iter()
        .fold(Area::NOWHERE, |area, point| area.joined(&Area::around(point, [0.0; 2])))
}

/// The polygons that cover a shape, where its object puts them. Points, text and tiles have none.
pub fn polygons(object: &MapObject) -> Vec<Vec<Point>> {
    let (width, height) = (object.width, object.height);
    let mut polygons = match &object.shape {
        Shape::Rectangle => vec![vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]],
        Shape::Ellipse => vec![rounded([width, height], [width / 2.0, height / 2.0])],
        Shape::Capsule => vec![rounded([width, height], [width.min(height) / 2.0; 2])],
        Shape::Polygon(points) => vec![points.clone()],
        Shape::Polyline(points) => points.windows(2).map(|ends| band(ends[0], ends[1])).collect(),
        Shape::Point | Shape::Text(_) | Shape::Tile { .. } => Vec::new(),
    };
    polygons.iter_mut().flatten().for_each(|point| *point = object.to_map(*point));
    polygons
}

/// A box whose corners are quarters of an ellipse.
fn rounded(size: [f64; 2], radii: [f64; 2]) -> Vec<Point> {
    let corners = TAU / (8.0 * CURVE_ERROR / radii[0].max(radii[1])).sqrt();
    let count = corners.clamp(8.0, MAX_CURVE_CORNERS) as u32 / 4 * 4;
    let corner = |at: u32| {
        let (sin, cos) = libm::sincos((f64::from(at) + 0.5) * TAU / f64::from(count));
        [(0, cos), (1, sin)].map(|(axis, part)| {
            let centre = if part < 0.0 { radii[axis] } else { size[axis] - radii[axis] };
            centre + part * radii[axis]
        })
    };
    (0..count).map(corner).collect()
}

/// A thin band along a line, which reaches past its ends so that it meets the next.
fn band(from: Point, to: Point) -> Vec<Point> {
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    let scale = LINE_RADIUS / (dx * dx + dy * dy).sqrt().max(f64::EPSILON);
    let corners = [(from, -1.0, -1.0), (to, 1.0, -1.0), (to, 1.0, 1.0), (from, -1.0, 1.0)];
    let corner = |([x, y], along, across): (Point, f64, f64)| {
        [x + (dx * along - dy * across) * scale, y + (dy * along + dx * across) * scale]
    };
    corners.map(corner).into()
}
