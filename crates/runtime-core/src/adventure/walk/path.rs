//! A* over the corners of a floor. A line of sight is tested only when the search is about to
//! rely on it, and only if a taut string could lie along it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::floor::Floor;
use super::geometry::Point;
use super::walls::{Corner, INSET, Walls};

/// A point on a wall is planned from at least this far from the wall's ends, where there is room
/// even in a sharp corner.
const END_GAP: f64 = 0.05;
/// A line that cuts into a corner by an angle whose sine is less than this is tried anyway.
const SLACK: f64 = 0.02;
/// A search that has taken about a tenth of a second settles for the best that it has found. Only a
/// maze of thousands of corners comes near this.
const MAX_WORK: usize = 10_000_000;

#[derive(Debug, Default)]
pub struct Path {
    /// From the last point to the first that is walked to.
    pub points: Vec<Point>,
    /// About how many segments were looked at.
    pub work: usize,
}

/// A place on the floor, and the point clear of all walls that stands for it in the search.
#[derive(Clone, Copy)]
struct Place {
    exact: Point,
    clear: Point,
}

pub fn find(floor: &Floor, walls: &Walls, from: Point, goal: Point) -> Path {
    let Some(start) = places_near(floor, walls, from).next() else { return Path::default() };
    let mut search = Search::new(walls, start.clear);
    let mut ends = places_near(floor, walls, goal);
    let best = ends.next().and_then(|end| Some((end, search.run(end.clear)?)));
    // A search that fails has found the shortest way to every corner that can be reached.
    let (end, last) = best.unwrap_or_else(|| search.settle_for_one_of(ends, goal));
    let stops = std::iter::successors(Some(last), |&stop| search.stops[stop].before);
    let mut points = vec![end.exact, end.clear];
    points.extend(stops.map(|stop| search.stops[stop].point).chain([start.exact, from]));
    points.dedup();
    points.pop();
    if end.exact == from {
        points.clear();
    }
    Path { points, work: search.work }
}

/// The point itself if it is on the floor, and then the nearest point of each wall, nearest first.
fn places_near(floor: &Floor, walls: &Walls, point: Point) -> impl Iterator<Item = Place> {
    let is_clear = |point| floor.has_room_at(point) && !walls.graze(point);
    let on_walls = std::iter::once_with(move || {
        let places = walls.segments.iter().map(|wall| {
            let (exact, length) = (wall.nearest(point), wall.along().length());
            let (gap, along) = (END_GAP.min(length / 2.0), wall.along().unit());
            let progress = exact.distance(wall.from).min(length - gap).max(gap);
            let clear = wall.from + along * progress + along.turned() * INSET;
            (exact.distance(point), Place { exact: floor.limits.nearest(exact), clear })
        });
        let mut places: Vec<_> = places.collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        places.into_iter().map(|(_, place)| place)
    });
    let itself = Place { exact: point, clear: point };
    let places = std::iter::once(itself).chain(on_walls.flatten());
    // There is no room for feet in the very tip of a crack between two obstacles.
    let roomy = |place: Place| match floor.contains(place.exact) {
        true => place,
        false => Place { exact: place.clear, ..place },
    };
    places.filter(move |place| is_clear(place.clear)).map(roomy)
}

/// A corner, or the start, which comes after them all.
struct Stop {
    point: Point,
    /// The length of the shortest way here, once it is known.
    distance: Option<f64>,
    before: Option<usize>,
}

struct Search<'a> {
    walls: &'a Walls,
    stops: Vec<Stop>,
    work: usize,
}

impl<'a> Search<'a> {
    fn new(walls: &'a Walls, start: Point) -> Self {
        let points = walls.corners.iter().map(|corner| corner.point).chain([start]);
        let stops = points.map(|point| Stop { point, distance: None, before: None }).collect();
        Self { walls, stops, work: walls.segments.len() }
    }

    fn start(&self) -> usize {
        self.stops.len() - 1
    }

    /// Gives the last stop on the shortest way to `goal`.
    fn run(&mut self, goal: Point) -> Option<usize> {
        // The bits of lengths sort as the lengths do.
        let mut open = BinaryHeap::from([Reverse((0, self.start(), None))]);
        while let Some(Reverse((_, at, before))) = open.pop().filter(|_| self.work < MAX_WORK) {
            self.work += 4;
            let Stop { point, distance: None, .. } = self.stops[at] else { continue };
            let distance = before.map_or(Some(0.0), |before| self.distance_by(before, point));
            let Some(distance) = distance else { continue };
            self.stops[at] = Stop { point, distance: Some(distance), before };
            if self.distance_by(at, goal).is_some() {
                return Some(at);
            }
            let corners = &self.walls.corners;
            self.work += corners.len();
            for (next, corner) in corners.iter().enumerate() {
                let line = corner.point - point;
                if self.stops[next].distance.is_none()
                    && passes(corner, line)
                    && corners.get(at).is_none_or(|here| passes(here, line))
                {
                    let estimate = distance + line.length() + corner.point.distance(goal);
                    self.work += 2;
                    open.push(Reverse((estimate.to_bits(), next, Some(at))));
                }
            }
        }
        None
    }

    /// The first of some places that can be reached, or else the stop nearest to the goal.
    fn settle_for_one_of(
        &mut self,
        ends: impl Iterator<Item = Place>,
        goal: Point,
    ) -> (Place, usize) {
        let reached = (0..self.stops.len()).filter(|&stop| self.stops[stop].distance.is_some());
        let reached: Vec<_> = reached.collect();
        for end in ends {
            if self.work >= MAX_WORK {
                break;
            }
            if let Some(stop) = self.last_stop(&reached, end.clear) {
                return (end, stop);
            }
        }
        let miss = |stop: &usize| self.stops[*stop].point.distance(goal);
        let nearest = reached.into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b)));
        let nearest = nearest.unwrap_or(self.start());
        let point = self.stops[nearest].point;
        (Place { exact: point, clear: point }, nearest)
    }

    /// The length of the way to a point that ends with a straight line from a stop, if it is clear.
    fn distance_by(&mut self, stop: usize, to: Point) -> Option<f64> {
        let Stop { point, distance, .. } = self.stops[stop];
        let distance = distance? + point.distance(to);
        self.walls.is_clear(to, point, &mut self.work).then_some(distance)
    }

    /// The best of the stops reached so far from which to go straight to `goal`.
    fn last_stop(&mut self, reached: &[usize], goal: Point) -> Option<usize> {
        self.work += reached.len();
        let ways = reached.iter().filter_map(|&stop| {
            let line = goal - self.stops[stop].point;
            let is_taut = self.walls.corners.get(stop).is_none_or(|corner| passes(corner, line));
            Some((is_taut.then(|| self.distance_by(stop, goal))??, stop))
        });
        ways.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, stop)| stop)
    }
}

/// Whether a line through a corner's tip has both its walls on one side.
#[inline]
fn passes(corner: &Corner, line: Point) -> bool {
    let [a, b] = corner.sides.map(|side| line.cross(side));
    let slack = SLACK * (line.x.abs() + line.y.abs()) + 4.0 * INSET;
    a.min(b) > -slack || a.max(b) < slack
}
