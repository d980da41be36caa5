//! A floor's outline. Every edge is cut where it meets another, and a piece is a wall if the floor
//! lies on just one side of it.

use super::buckets::Buckets;
use super::floor::Floor;
use super::geometry::{Point, Polygon, Segment, TOUCH};

/// How far to either side of an edge the floor is looked for.
const PROBE: f64 = 1e-5;
/// How far inside the outline paths are planned.
pub const INSET: f64 = 1e-3;

pub struct Walls {
    /// The floor is on the side to which each one's direction is [`turned`](Point::turned).
    pub segments: Vec<Segment>,
    pub corners: Vec<Corner>,
    buckets: Buckets,
}

/// A corner that juts into the floor, and so one that a path may bend round.
pub struct Corner {
    /// Just off its tip.
    pub point: Point,
    /// The directions in which its two walls leave the tip.
    pub sides: [Point; 2],
}

impl Walls {
    pub fn new(floor: &Floor) -> Self {
        let limits = Polygon::new(floor.limits.corners());
        let edges = floor.polygons().flat_map(|polygon| polygon.edges()).chain(limits.edges());
        let edges: Vec<_> = edges.filter(|edge| edge.along().length() > TOUCH).collect();
        let buckets = file(floor, &edges);
        let mut segments = Vec::new();
        for at in 0..edges.len() {
            let cuts = cuts(at, &edges, &buckets);
            let pieces = cuts.windows(2).map(|ends| Segment { from: ends[0], to: ends[1] });
            segments.extend(pieces.filter_map(|piece| as_wall(floor, piece)));
        }
        let buckets = file(floor, &segments);
        let corners = segments.iter().flat_map(|&wall| {
            let next = buckets.near(wall.to).map(|id| segments[id]);
            let next = next.filter(move |next| next.from.distance(wall.to) < PROBE);
            next.filter_map(move |next| corner(wall, next))
        });
        let corners = corners.filter(|corner| floor.has_room_at(corner.point)).collect();
        Self { segments, corners, buckets }
    }

    /// Whether no wall comes between two points. Each wall tried adds 1 to `work`.
    #[inline]
    pub fn is_clear(&self, from: Point, to: Point, work: &mut usize) -> bool {
        let line = Segment { from, to };
        !self.buckets.any_along(line, |id| {
            *work += 1;
            line.meets(self.segments[id])
        })
    }

    /// Whether a point is too near a wall to plan from.
    pub fn graze(&self, point: Point) -> bool {
        let distance = |id: usize| self.segments[id].nearest(point).distance(point);
        self.buckets.near(point).any(|id| distance(id) < PROBE)
    }
}

fn file(floor: &Floor, segments: &[Segment]) -> Buckets {
    let mut buckets = Buckets::new(floor.limits, segments.len());
    segments.iter().enumerate().for_each(|(id, &segment)| buckets.add_segment(id, segment));
    buckets
}

/// An edge's ends, and the points between them at which other edges meet it, in order.
fn cuts(at: usize, edges: &[Segment], buckets: &Buckets) -> Vec<Point> {
    let edge = edges[at];
    let (length, mut cuts) = (edge.along().length(), vec![edge.from, edge.to]);
    buckets.any_along(edge, |id| {
        let other = edges[id];
        let is_on_the_line =
            |end: Point| edge.along().cross(end - edge.from).abs() < TOUCH * length;
        if is_on_the_line(other.from) || is_on_the_line(other.to) {
            cuts.extend([other.from, other.to].into_iter().filter(|&end| edge.touches(end)));
        } else if edge.meets(other) {
            cuts.push(edge.crossing(other));
        }
        false
    });
    let progress = |point: &Point| (*point - edge.from).dot(edge.along());
    cuts.sort_by(|a, b| progress(a).total_cmp(&progress(b)));
    cuts.dedup_by(|a, b| a.distance(*b) < TOUCH);
    cuts
}

fn as_wall(floor: &Floor, piece: Segment) -> Option<Segment> {
    let (middle, aside) = ((piece.from + piece.to) * 0.5, piece.along().unit().turned() * PROBE);
    match (floor.surrounds(middle + aside), floor.surrounds(middle - aside)) {
        (true, false) => Some(piece),
        (false, true) => Some(Segment { from: piece.to, to: piece.from }),
        _ => None,
    }
}

fn corner(wall: Segment, next: Segment) -> Option<Corner> {
    let (before, after) = (wall.along().unit(), next.along().unit());
    let outwards = before.turned() + after.turned() + before - after;
    let point = wall.to + outwards.unit() * INSET;
    (before.cross(after) < -1e-12).then_some(Corner { point, sides: [before * -1.0, after] })
}
