//! A square of terrain as bits, and how tiles and polygons are painted into one.

use super::outline::Transform;
use crate::assets::Tile;
use crate::physics::geometry::{Area, Pixel, Point, bits, ceil, floor};
use crate::picture::Rect;

/// A block's width and height in pixels, so that a row or a column of it is one word.
pub const SIDE: i32 = 64;
/// A pixel of a tile with no shapes is solid from this alpha up.
const OPAQUE: u8 = 128;
/// A polygon is sampled a little below each pixel's centre, through which a 45 degree edge would
/// pass exactly, so that a slope and its mirror image agree.
const SAMPLE: Point = [0.5, 0.5 + 1.0 / 128.0];

/// 64 pixels of a row or a column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub solid: u64,
    /// The top pixels of one-way terrain.
    pub ledge: u64,
}

#[derive(PartialEq, Eq)]
pub struct Block {
    /// The lines that run along X, and those that run along Y.
    pub lines: [[Line; SIDE as usize]; 2],
}

/// The rows of a block, after the row above it, which tells where one-way terrain has its top.
type Rows = [u64; SIDE as usize + 1];

pub struct Canvas {
    pub area: Rect,
    solid: Rows,
    one_way: Rows,
}

impl Canvas {
    /// The pixels that decide a block, which is named by its column and row.
    pub fn area_of([column, row]: Pixel) -> Rect {
        Rect::new(column * SIDE, row * SIDE - 1, SIDE, SIDE + 1)
    }

    pub fn new(area: Rect) -> Self {
        Self { area, solid: [0; _], one_way: [0; _] }
    }

    fn rows(&mut self, one_way: bool) -> &mut Rows {
        if one_way { &mut self.one_way } else { &mut self.solid }
    }

    /// Fills by the even-odd rule: each edge inverts all that lies to its right.
    pub fn paint_polygon(&mut self, points: &[Point], place: &Transform, one_way: bool) {
        let corner = [f64::from(self.area.x) + SAMPLE[0], f64::from(self.area.y) + SAMPLE[1]];
        let local = |&point: &Point| {
            let [x, y] = place.apply(point);
            [x - corner[0], y - corner[1]]
        };
        let Some(mut previous) = points.last().map(local) else { return };
        let mut inside: Rows = [0; _];
        for point in points.iter().map(local) {
            let (top, end) =
                if point[1] < previous[1] { (point, previous) } else { (previous, point) };
            for row in ceil(top[1]).max(0)..ceil(end[1]).min(SIDE + 1) {
                let x = top[0] + (f64::from(row) - top[1]) * (end[0] - top[0]) / (end[1] - top[1]);
                inside[row as usize] ^= bits(ceil(x), SIDE);
            }
            previous = point;
        }
        self.rows(one_way).iter_mut().zip(inside).for_each(|(row, inside)| *row |= inside);
    }

    pub fn paint_pixels(&mut self, tile: &Tile, place: &Transform, one_way: bool) {
        let [width, height] = [tile.region.width, tile.region.height].map(f64::from);
        let covered = place.bounds(Area { left: 0.0, top: 0.0, right: width, bottom: height });
        let (area, back) = (self.area, place.inverse());
        let is_opaque = |x: i32, y: i32| {
            let [u, v] = back.apply([f64::from(x) + 0.5, f64::from(y) + 0.5]);
            let (x, y) = (u32::from(tile.region.x), u32::from(tile.region.y));
            (0.0..width).contains(&u)
                && (0.0..height).contains(&v)
                && tile.image.colour_at(x + u as u32, y + v as u32).a >= OPAQUE
        };
        let columns = floor(covered.left).max(area.x)..ceil(covered.right).min(area.right());
        for y in floor(covered.top).max(area.y)..ceil(covered.bottom).min(area.bottom()) {
            let row = &mut self.rows(one_way)[(y - area.y) as usize];
            // Layers often lie over each other, and what is solid already needs no second look.
            if !*row & bits(columns.start - area.x, columns.end - area.x) != 0 {
                columns.clone().for_each(|x| *row |= u64::from(is_opaque(x, y)) << (x - area.x));
            }
        }
    }

    pub fn finish(self) -> Block {
        let solid: [u64; 64] = std::array::from_fn(|row| self.solid[row + 1]);
        let ledge = std::array::from_fn(|row| self.one_way[row + 1] & !self.one_way[row]);
        let lines =
            [(solid, ledge), (transposed(solid), transposed(ledge))].map(|(solid, ledge)| {
                std::array::from_fn(|at| Line { solid: solid[at], ledge: ledge[at] })
            });
        Block { lines }
    }
}

/// Swaps the quarters that lie off the diagonal, and then those of each quarter, and so on.
fn transposed(mut rows: [u64; 64]) -> [u64; 64] {
    let mut mask = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << half;
        for row in (0..64).filter(|row| row & half == 0) {
            let swapped = (rows[row] >> half ^ rows[row + half]) & mask;
            rows[row] ^= swapped << half;
            rows[row + half] ^= swapped;
        }
    }
    rows
}
