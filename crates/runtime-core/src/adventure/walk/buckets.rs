//! A coarse grid over a room, which narrows a search to the things near a point or a line.

use std::ops::RangeInclusive;

use super::geometry::{Bounds, Point, Segment};

/// A thing is filed in every cell that it comes this near to, so rounding cannot hide it.
const REACH: f64 = 0.01;
const MAX_SIDE: usize = 64;

/// The outer cells reach on without end, so every point is in one.
pub struct Buckets {
    origin: Point,
    cell: Point,
    side: usize,
    cells: Vec<Vec<u32>>,
}

impl Buckets {
    /// A grid that suits `count` things.
    pub fn new(bounds: Bounds, count: usize) -> Self {
        let side = (count / 3).isqrt().clamp(1, MAX_SIDE);
        let cell = bounds.size() * (1.0 / side as f64);
        let cell = Point::new(cell.x.max(1.0), cell.y.max(1.0));
        Self { origin: bounds.low, cell, side, cells: vec![Vec::new(); side * side] }
    }

    pub fn add_box(&mut self, id: usize, Bounds { low, high }: Bounds) {
        for column in self.columns(low.x, high.x) {
            for row in self.rows(low.y, high.y) {
                self.cells[row * self.side + column].push(id as u32);
            }
        }
    }

    pub fn add_segment(&mut self, id: usize, segment: Segment) {
        let mut cells = std::mem::take(&mut self.cells);
        self.any_cell_along(segment, |cell| {
            cells[cell].push(id as u32);
            false
        });
        self.cells = cells;
    }

    pub fn near(&self, point: Point) -> impl Iterator<Item = usize> {
        let cell = self.row(point.y) * self.side + self.column(point.x);
        self.cells[cell].iter().map(|&id| id as usize)
    }

    /// Asks about the things near a segment, from its start on, and some more than once.
    #[inline]
    pub fn any_along(&self, segment: Segment, mut test: impl FnMut(usize) -> bool) -> bool {
        self.any_cell_along(segment, |cell| self.cells[cell].iter().any(|&id| test(id as usize)))
    }

    #[inline]
    fn any_cell_along(&self, segment: Segment, mut test: impl FnMut(usize) -> bool) -> bool {
        let Segment { from, to } = segment;
        let (left, right) = (from.x.min(to.x), from.x.max(to.x));
        let mut columns = self.columns(left, right);
        let (first, last) = (*columns.start(), *columns.end());
        let slope = (to.y - from.y) / (to.x - from.x);
        let height_at = |x: f64| from.y + slope * (x.clamp(left, right) - from.x);
        let test_column = |column: usize| {
            let start = self.origin.x + column as f64 * self.cell.x;
            let [a, b] = if right - left < REACH {
                [from.y, to.y]
            } else {
                [
                    height_at(if column == first { left } else { start - REACH }),
                    height_at(if column == last { right } else { start + self.cell.x + REACH }),
                ]
            };
            self.rows(a.min(b), a.max(b)).any(|row| test(row * self.side + column))
        };
        if from.x <= to.x { columns.any(test_column) } else { columns.rev().any(test_column) }
    }

    fn column(&self, x: f64) -> usize {
        (((x - self.origin.x) / self.cell.x) as usize).min(self.side - 1)
    }

    fn row(&self, y: f64) -> usize {
        (((y - self.origin.y) / self.cell.y) as usize).min(self.side - 1)
    }

    fn columns(&self, left: f64, right: f64) -> RangeInclusive<usize> {
        self.column(left - REACH)..=self.column(right + REACH)
    }

    fn rows(&self, top: f64, bottom: f64) -> RangeInclusive<usize> {
        self.row(top - REACH)..=self.row(bottom + REACH)
    }
}
