//! Random rooms, judged by a flood fill over their pixels.

use std::sync::Arc;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::{Bounds, Floor, Point, Polygon};

const SIDE: usize = 64;
const LIMITS: Bounds = Bounds { low: Point::new(0.0, 0.0), high: Point::new(64.0, 64.0) };

fn polygon(points: &[[f64; 2]]) -> Arc<Polygon> {
    Arc::new(Polygon::new(points.iter().map(|&point| point.into())))
}

fn rectangle(left: f64, top: f64, right: f64, bottom: f64) -> Arc<Polygon> {
    polygon(&[[left, top], [right, top], [right, bottom], [left, bottom]])
}

fn walk(floor: &Floor, from: Point, goal: Point) -> Vec<Point> {
    std::iter::once(from).chain(floor.path(from, goal).points.into_iter().rev()).collect()
}

fn length(points: &[Point]) -> f64 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

#[test]
fn a_path_bends_at_an_obstacles_nearer_corners() {
    let floor = Floor::new(LIMITS, None, vec![rectangle(20.0, 16.0, 40.0, 60.0)]);
    let points = walk(&floor, Point::new(17.0, 20.0), Point::new(43.0, 20.0));
    assert!((length(&points) - 30.0).abs() < 0.01, "{points:?}");
}

#[test]
fn areas_that_share_an_edge_join_and_obstacles_that_do_leave_no_gap() {
    let halves = || vec![rectangle(10.0, 0.0, 30.0, 32.0), rectangle(10.0, 32.0, 30.0, 64.0)];
    let joined = Floor::new(LIMITS, Some(halves()), Vec::new());
    let across = walk(&joined, Point::new(20.0, 5.0), Point::new(20.0, 60.0));
    assert_eq!(across, [Point::new(20.0, 5.0), Point::new(20.0, 60.0)]);

    let divided = Floor::new(LIMITS, None, halves());
    let (from, goal) = (Point::new(5.0, 32.0), Point::new(50.0, 32.0));
    assert_eq!(walk(&divided, from, goal).last(), Some(&Point::new(10.0, 32.0)));
    assert_eq!(divided.slide(from, goal - from, |_| false), Point::new(10.0, 32.0));
}

/// Half the rooms lie on a coarse grid, so that their edges and corners often coincide.
struct Dice(TestRng, f64);

impl Dice {
    fn roll(&mut self, sides: u32) -> u32 {
        self.0.next_u32() % sides
    }

    fn point(&mut self) -> Point {
        let steps = (80.0 / self.1) as u32;
        [self.roll(steps), self.roll(steps)].map(|step| f64::from(step) * self.1 - 8.0).into()
    }

    fn shapes(&mut self, most: u32) -> Vec<Arc<Polygon>> {
        let shape = |dice: &mut Self| match dice.roll(7) {
            0..3 => Polygon::new(Bounds::around([dice.point(), dice.point()]).corners()),
            corners => Polygon::new((0..corners).map(|_| dice.point())),
        };
        (0..self.roll(most + 1)).map(|_| Arc::new(shape(self))).collect()
    }
}

/// The steps to each pixel's centre, going only through pixels that are wholly on the floor.
fn flood(floor: &Floor, from: [usize; 2]) -> Vec<(Point, usize)> {
    let centre = |[x, y]: [usize; 2]| Point::new(x as f64 + 0.5, y as f64 + 0.5);
    let edges: Vec<_> = floor.polygons().flat_map(|polygon| polygon.edges()).collect();
    let is_open = |point: Point| {
        floor.contains(point) && edges.iter().all(|edge| edge.nearest(point).distance(point) > 0.6)
    };
    let mut seen = [[false; SIDE]; SIDE];
    let (mut queue, mut reached) = (std::collections::VecDeque::from([(from, 0)]), Vec::new());
    while let Some(([x, y], steps)) = queue.pop_front() {
        let is_new = x < SIDE && y < SIDE && !std::mem::replace(&mut seen[y][x], true);
        if is_new && is_open(centre([x, y])) {
            reached.push((centre([x, y]), steps));
            let around = [[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]];
            queue.extend(around.map(|next| (next, steps + 1)));
        }
    }
    reached
}

fn assert_on_floor(floor: &Floor, points: &[Point], room: u32) {
    for leg in points.windows(2) {
        for step in 0..=40 {
            let point = leg[0] + (leg[1] - leg[0]) * (f64::from(step) / 40.0);
            let point = floor.limits.nearest(point);
            assert!(floor.contains(point), "room {room}: {point:?} of {points:?} is off the floor");
        }
    }
}

#[test]
fn walkers_stay_on_the_floor_and_reach_what_can_be_reached() {
    let rooms = std::env::var("HBLANK_FUZZ").map_or(150, |rounds| rounds.parse().unwrap());
    let mut dice = Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]), 1.0);
    let mut walks = 0;
    for room in 0..rooms {
        dice.1 = if room % 2 == 0 { 8.0 } else { 0.37 };
        let grounds = Some(dice.shapes(5)).filter(|grounds| !grounds.is_empty());
        let floor = Floor::new(LIMITS, grounds, dice.shapes(4));
        let reached = flood(&floor, [dice.roll(64), dice.roll(64)].map(|at| at as usize));
        let Some(&(from, _)) = reached.first() else { continue };
        for _ in 0..6 {
            let (goal, steps) = reached[dice.roll(reached.len() as u32) as usize];
            let points = walk(&floor, from, goal);
            assert_on_floor(&floor, &points, room);
            assert_eq!(points.last(), Some(&goal), "room {room}");
            assert!(length(&points) <= steps as f64 + 0.1, "room {room}: {points:?} is too long");

            let anywhere = dice.point();
            let points = walk(&floor, from, anywhere);
            assert_on_floor(&floor, &points, room);
            let end = points[points.len() - 1];
            let miss = end.distance(anywhere);
            let nearer = reached.iter().find(|(at, _)| at.distance(anywhere) < miss - 0.1);
            assert_eq!(nearer, None, "room {room}: {points:?} ends too far from {anywhere:?}");
            assert!(floor.contains(floor.slide(end, anywhere - from, |_| false)), "room {room}");
            walks += 1;
        }
    }
    assert!(walks > rooms, "too few rooms had a floor");
}
