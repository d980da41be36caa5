//! The walkable part of a room, with its areas switched as they are now.

use std::cell::OnceCell;
use std::sync::Arc;

use super::buckets::Buckets;
use super::geometry::{Bounds, Point, Polygon};
use super::path::{self, Path};
use super::walls::Walls;

/// Feet are in an obstacle if all of these points about them are, so that they can stand on its
/// edge but cannot slip between two that touch. None lies on an upright or a diagonal.
const AROUND: [Point; 4] = [
    Point::new(3e-5, 1e-5),
    Point::new(-1e-5, 3e-5),
    Point::new(-3e-5, -1e-5),
    Point::new(1e-5, -3e-5),
];

pub struct Floor {
    /// The room, from its horizon down.
    pub limits: Bounds,
    /// With `None`, all within the limits is ground.
    grounds: Option<Shapes>,
    obstacles: Shapes,
    /// Only paths need them, and a large town walked with the pad may never ask for one.
    walls: OnceCell<Walls>,
}

struct Shapes {
    polygons: Vec<Arc<Polygon>>,
    buckets: Buckets,
}

impl Shapes {
    fn new(limits: Bounds, polygons: Vec<Arc<Polygon>>) -> Self {
        let mut buckets = Buckets::new(limits, polygons.len());
        polygons.iter().enumerate().for_each(|(id, polygon)| buckets.add_box(id, polygon.bounds));
        Self { polygons, buckets }
    }

    fn any(&self, point: Point, test: fn(&Polygon, Point) -> bool) -> bool {
        self.buckets.near(point).any(|id| test(&self.polygons[id], point))
    }
}

impl Floor {
    pub fn new(
        limits: Bounds,
        grounds: Option<Vec<Arc<Polygon>>>,
        obstacles: Vec<Arc<Polygon>>,
    ) -> Self {
        Self {
            limits,
            grounds: grounds.map(|grounds| Shapes::new(limits, grounds)),
            obstacles: Shapes::new(limits, obstacles),
            walls: OnceCell::new(),
        }
    }

    /// Whether feet may be there. The outline itself is walkable.
    pub fn contains(&self, point: Point) -> bool {
        self.limits.contains(point)
            && self.grounds.as_ref().is_none_or(|grounds| grounds.any(point, Polygon::contains))
            && !AROUND.iter().all(|&offset| self.obstacles.any(point + offset, Polygon::surrounds))
    }

    /// Like [`Self::contains`], and quicker, for a point that is not on any edge.
    pub(super) fn surrounds(&self, point: Point) -> bool {
        self.limits.contains(point)
            && self.grounds.as_ref().is_none_or(|grounds| grounds.any(point, Polygon::surrounds))
            && !self.obstacles.any(point, Polygon::surrounds)
    }

    /// Whether there is floor all about a point, even if it lies on a seam between two areas.
    pub(super) fn has_room_at(&self, point: Point) -> bool {
        AROUND.iter().all(|&offset| self.surrounds(point + offset))
    }

    pub(super) fn polygons(&self) -> impl Iterator<Item = &Arc<Polygon>> {
        self.grounds.iter().chain([&self.obstacles]).flat_map(|shapes| &shapes.polygons)
    }

    /// The shortest way to the point nearest `goal` that can be reached. From off the floor, it
    /// first goes straight to the floor.
    pub fn path(&self, from: Point, goal: Point) -> Path {
        path::find(self, self.walls.get_or_init(|| Walls::new(self)), from, goal)
    }

    /// Where a step ends, sliding along what it meets. Feet that are off the floor move freely
    /// until they reach it.
    pub fn slide(&self, from: Point, step: Point, is_taken: impl Fn(Point) -> bool) -> Point {
        let size = self.limits.size();
        let step = Bounds::at(Point::default()).grown(size).nearest(step);
        let pixels = step.x.abs().max(step.y.abs()).ceil().max(1.0);
        let step = step * (1.0 / pixels);
        let mut feet = from;
        for _ in 0..pixels as usize {
            let is_free =
                |&to: &Point| (self.contains(to) || !self.contains(feet)) && !is_taken(to);
            let tries = [step, Point::new(step.x, 0.0), Point::new(0.0, step.y)];
            let mut ends = tries.into_iter().map(|step| self.limits.nearest(feet + step));
            feet = ends.find(|to| *to != feet && is_free(to)).unwrap_or(feet);
        }
        feet
    }
}
