//! Points, boxes, segments and polygons, in a level's pixels.

use std::hash::{Hash, Hasher};
use std::ops::{Add, Mul, Sub};

/// Points nearer to each other than this are the same point.
pub const TOUCH: f64 = 1e-7;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points to the side of [`Self::turned`].
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// Turned by a quarter, clockwise on the screen.
    pub fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f64::MIN_POSITIVE))
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl Hash for Point {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.x, self.y].map(f64::to_bits).hash(state);
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An upright box that includes its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let grow = |Self { low, high }, Self { low: point, .. }| Self {
            low: Point::new(low.x.min(point.x), low.y.min(point.y)),
            high: Point::new(high.x.max(point.x), high.y.max(point.y)),
        };
        points.into_iter().map(Self::at).reduce(grow).unwrap_or_default()
    }

    pub fn at(point: Point) -> Self {
        Self { low: point, high: point }
    }

    pub fn grown(self, margin: Point) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub fn moved(self, by: Point) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    pub fn size(self) -> Point {
        self.high - self.low
    }

    pub fn centre(self) -> Point {
        (self.low + self.high) * 0.5
    }

    pub fn contains(self, Point { x, y }: Point) -> bool {
        self.low.x <= x && x <= self.high.x && self.low.y <= y && y <= self.high.y
    }

    pub fn nearest(self, Point { x, y }: Point) -> Point {
        Point::new(x.min(self.high.x).max(self.low.x), y.min(self.high.y).max(self.low.y))
    }

    pub fn corners(self) -> [Point; 4] {
        let Self { low, high } = self;
        [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub from: Point,
    pub to: Point,
}

impl Segment {
    pub fn along(self) -> Point {
        self.to - self.from
    }

    pub fn nearest(self, point: Point) -> Point {
        let along = self.along();
        match (point - self.from).dot(along) / along.dot(along) {
            1.0.. => self.to,
            // Dropping the part across the segment keeps the other coordinate exact on upright ones.
            0.0.. => {
                let across = along.turned().unit();
                point - across * (point - self.from).dot(across)
            }
            _ => self.from,
        }
    }

    pub fn touches(self, point: Point) -> bool {
        self.nearest(point).distance(point) < TOUCH
    }

    /// Whether the two have a point in common, unless they lie along one line.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        let sides = |line: Self, ends: Self| {
            [ends.from, ends.to].map(|end| line.along().cross(end - line.from))
        };
        let straddles = |[a, b]: [f64; 2]| a * b <= 0.0 && a != b;
        straddles(sides(self, other)) && straddles(sides(other, self))
    }

    /// Where the lines through the two meet.
    pub fn crossing(self, other: Self) -> Point {
        let share =
            (other.from - self.from).cross(other.along()) / self.along().cross(other.along());
        self.from + self.along() * share
    }
}

/// A closed outline, which may cross itself.
#[derive(Clone, Debug)]
pub struct Polygon {
    points: Vec<Point>,
    pub bounds: Bounds,
}

impl Polygon {
    pub fn new(points: impl IntoIterator<Item = Point>) -> Self {
        let points: Vec<_> = points.into_iter().collect();
        Self { bounds: Bounds::around(points.iter().copied()), points }
    }

    pub fn edges(&self) -> impl Iterator<Item = Segment> {
        let before = self.points.last().into_iter().chain(&self.points);
        before.zip(&self.points).map(|(&from, &to)| Segment { from, to })
    }

    /// A point on the outline may count as inside or not.
    pub fn surrounds(&self, point: Point) -> bool {
        let is_to_the_right = |edge: &Segment| {
            (edge.from.y > point.y) != (edge.to.y > point.y)
                && (edge.along().cross(point - edge.from) > 0.0) == (edge.to.y > edge.from.y)
        };
        self.bounds.contains(point) && self.edges().filter(is_to_the_right).count() % 2 == 1
    }

    /// A point on the outline counts as inside.
    pub fn contains(&self, point: Point) -> bool {
        self.surrounds(point)
            || self.bounds.grown(Point::new(TOUCH, TOUCH)).contains(point)
                && self.edges().any(|edge| edge.touches(point))
    }

    /// The point itself if it is inside, and otherwise the nearest one of the outline.
    pub fn nearest(&self, point: Point) -> Point {
        if self.surrounds(point) {
            return point;
        }
        let nearest = self.edges().map(|edge| edge.nearest(point));
        nearest.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
    }
}
