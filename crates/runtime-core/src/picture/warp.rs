//! Scaled and rotated sprites.
//!
//! Floating point is used once, here, to find a fixed-point map from the view back to the image.
//! Renderers only add integers, and take the image's pixel under each pixel's centre. Where a centre
//! falls between two, the numbers are rounded so that the one that Tiled shows is taken.

use super::{ArtId, Colour, Flip, Rect, Region, Sprite};

/// The fraction bits of a [`Warp`]'s numbers.
pub const WARP_BITS: u32 = 16;
const ONE: f64 = (1 << WARP_BITS) as f64;
/// A sprite shrunk more than this is not drawn, which keeps every step inside 32 bits.
const MAX_SHRINK: f64 = 8192.0;

/// Scales about a pivot, turns about it, and puts it at `x`, `y` in the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub x: f64,
    pub y: f64,
    /// A negative scale mirrors.
    pub scale: [f64; 2],
    /// Clockwise.
    pub degrees: f64,
}

impl Transform {
    /// The move to the nearest pixel, if moving is all that it does.
    pub(super) fn as_move(&self) -> Option<[i32; 2]> {
        let only_moves = self.scale == [1.0; 2] && self.degrees == 0.0;
        let nearest = || [self.x, self.y].map(|at| libm::floor(at + 0.5) as i32);
        (only_moves && !self.x.is_nan() && !self.y.is_nan()).then(nearest)
    }

    /// The sine and cosine, exact at the quarter turns so that those lose no pixel.
    fn turn(&self) -> (f64, f64) {
        match self.degrees.rem_euclid(360.0) {
            0.0 => (0.0, 1.0),
            90.0 => (1.0, 0.0),
            180.0 => (0.0, -1.0),
            270.0 => (-1.0, 0.0),
            degrees => libm::sincos(degrees.to_radians()),
        }
    }
}

/// The pixel `dx`, `dy` of `area` shows the pixel `(start + dx * across + dy * down) >> WARP_BITS`
/// of `region`, in wrapping arithmetic, or nothing if that is outside the region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warp {
    pub area: Rect,
    pub art: ArtId,
    pub region: Region,
    pub tint: Colour,
    pub start: [i32; 2],
    pub across: [i32; 2],
    pub down: [i32; 2],
}

impl Warp {
    /// The fixed-point place in the region that the pixel `dx`, `dy` of the area shows.
    #[inline]
    pub fn source_at(&self, dx: i32, dy: i32) -> [i32; 2] {
        [0, 1].map(|axis| {
            let (across, down) =
                (self.across[axis].wrapping_mul(dx), self.down[axis].wrapping_mul(dy));
            self.start[axis].wrapping_add(across).wrapping_add(down)
        })
    }

    pub(super) fn new(sprite: Sprite, transform: Transform, clip: Rect) -> Option<Self> {
        let Transform { x, y, scale, degrees } = transform;
        let finite = [x, y, scale[0], scale[1], degrees].iter().all(|value| value.is_finite());
        if !finite || sprite.tint.a == 0 || scale.iter().any(|by| by.abs() * MAX_SHRINK < 1.0) {
            return None;
        }
        let (sin, cos) = transform.turn();
        let [width, height] = sprite.region.size(sprite.flip).map(f64::from);
        let (left, top) = (f64::from(sprite.x), f64::from(sprite.y));
        let corners = [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]].map(|[u, v]| {
            let (u, v) = ((left + u) * scale[0], (top + v) * scale[1]);
            [x + u * cos - v * sin, y + u * sin + v * cos]
        });
        let area = covering(corners, clip)?;

        let source = |dx: f64, dy: f64| {
            let (dx, dy) = (f64::from(area.x) + dx + 0.5 - x, f64::from(area.y) + dy + 0.5 - y);
            let u = (dx * cos + dy * sin) / scale[0] - left;
            let v = (dy * cos - dx * sin) / scale[1] - top;
            let u = if sprite.flip.contains(Flip::HORIZONTAL) { width - u } else { u };
            let v = if sprite.flip.contains(Flip::VERTICAL) { height - v } else { v };
            if sprite.flip.contains(Flip::DIAGONAL) { [v, u] } else { [u, v] }
        };
        let start = source(0.0, 0.0);
        let step = |to: [f64; 2]| [0, 1].map(|axis| to[axis] - start[axis]);
        Some(Self {
            area,
            art: sprite.art,
            region: sprite.region,
            tint: sprite.tint,
            start: start.map(|at| fixed(at, libm::floor).wrapping_sub(1)),
            across: step(source(1.0, 0.0)).map(|by| fixed(by, libm::trunc)),
            down: step(source(0.0, 1.0)).map(|by| fixed(by, libm::floor)),
        })
    }
}

/// The first rounding removes floating point's own noise, which `round` would otherwise magnify.
fn fixed(value: f64, round: fn(f64) -> f64) -> i32 {
    round(libm::round(value * ONE * 256.0) / 256.0) as i64 as i32
}

/// The pixels of `clip` that the corners' bounding box touches.
fn covering(corners: [[f64; 2]; 4], clip: Rect) -> Option<Rect> {
    let ends = |axis: usize, low: i32, high: i32| {
        let along = corners.map(|corner| corner[axis]);
        let least = libm::floor(along.into_iter().fold(f64::INFINITY, f64::min));
        let most = libm::ceil(along.into_iter().fold(f64::NEG_INFINITY, f64::max));
        ((least as i32).max(low), (most as i32).min(high))
    };
    let ((x, right), (y, bottom)) = (ends(0, clip.x, clip.right()), ends(1, clip.y, clip.bottom()));
    (x < right && y < bottom).then(|| Rect::new(x, y, right - x, bottom - y))
}
