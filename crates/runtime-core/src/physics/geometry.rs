//! Directions, boxes and pixels. Pixel `p` covers `p..p + 1`, so a body that stands on a row of
//! pixels has its feet at that row's number exactly.

use crate::picture::Rect;
use crate::screen::Segment;
pub use crate::screen::Side;
use crate::script::Memory;

pub type Point = [f64; 2];
pub type Pixel = [i32; 2];

/// Nothing is solid further than this from the origin, so sums of pixels cannot overflow.
pub const MAX_COORDINATE: f64 = (1 << 28) as f64;

/// The pixel that holds a coordinate.
#[inline]
pub fn floor(value: f64) -> i32 {
    let value = value.clamp(-MAX_COORDINATE, MAX_COORDINATE);
    let whole = value as i32;
    whole - i32::from(f64::from(whole) > value)
}

#[inline]
pub fn ceil(value: f64) -> i32 {
    -floor(-value)
}

/// The bits `from..to` of a word. Either end may lie outside it.
#[inline]
pub fn bits(from: i32, to: i32) -> u64 {
    let onward = |bit: i32| u64::MAX.checked_shl(bit.max(0) as u32).unwrap_or(0);
    onward(from) & !onward(to)
}

impl Side {
    /// Where the ground lies, in turn, for a runner that enters a loop going right.
    pub const CLOCK: [Self; 4] = [Self::Down, Self::Right, Self::Up, Self::Left];

    /// Its place in [`Self::CLOCK`].
    #[inline]
    pub fn place(self) -> usize {
        match self {
            Self::Down => 0,
            Self::Right => 1,
            Self::Up => 2,
            Self::Left => 3,
        }
    }

    /// The direction in which a distance along an axis goes.
    #[inline]
    pub fn of(axis: usize, distance: f64) -> Self {
        [[Self::Right, Self::Left], [Self::Down, Self::Up]][axis][usize::from(distance < 0.0)]
    }

    /// Where the ground is for something that stands at an angle. A tie goes to floor or ceiling.
    pub fn under(angle: f64) -> Self {
        match angle.abs() {
            ..=45.0 => Self::Down,
            135.0.. => Self::Up,
            _ => Self::of(0, -angle),
        }
    }

    /// The angle of a flat surface that lies on this side, in degrees clockwise.
    pub fn angle(self) -> f64 {
        [0.0, -90.0, 180.0, 90.0][self.place()]
    }

    /// 0 for X and 1 for Y.
    #[inline]
    pub fn axis(self) -> usize {
        1 - self.place() % 2
    }

    #[inline]
    pub fn sign(self) -> i32 {
        if matches!(self, Self::Down | Self::Right) { 1 } else { -1 }
    }

    /// The way forward along ground that lies on this side.
    #[inline]
    pub fn forward(self) -> Self {
        Self::CLOCK[(self.place() + 1) % 4]
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self::CLOCK[(self.place() + 2) % 4]
    }

    #[inline]
    pub fn move_point(self, mut point: Point, distance: f64) -> Point {
        point[self.axis()] += distance * f64::from(self.sign());
        point
    }

    #[inline]
    pub fn move_pixel(self, mut pixel: Pixel, distance: i32) -> Pixel {
        pixel[self.axis()] += distance * self.sign();
        pixel
    }
}

/// The same angle from -180 up to 180 degrees.
pub fn normalise(degrees: f64) -> f64 {
    match degrees {
        -179.999..=180.0 => degrees,
        _ => 180.0 - (180.0 - degrees).rem_euclid(360.0),
    }
}

/// A box in the level. Boxes that only share an edge do not overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    /// It overlaps nothing, and joining it changes nothing.
    pub const NOWHERE: Self = Self {
        left: f64::INFINITY,
        top: f64::INFINITY,
        right: f64::NEG_INFINITY,
        bottom: f64::NEG_INFINITY,
    };

    #[inline]
    pub fn around([x, y]: Point, [half_width, half_height]: [f64; 2]) -> Self {
        let (left, right) = (x - half_width, x + half_width);
        Self { left, top: y - half_height, right, bottom: y + half_height }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.left < other.right)
            & (other.left < self.right)
            & (self.top < other.bottom)
            & (other.top < self.bottom)
    }

    #[inline]
    pub fn size(&self) -> [f64; 2] {
        [self.right - self.left, self.bottom - self.top]
    }

    /// Its two ends along an axis.
    #[inline]
    pub fn span(&self, axis: usize) -> [f64; 2] {
        if axis == 0 { [self.left, self.right] } else { [self.top, self.bottom] }
    }

    /// How far its edge on one side lies in that side's direction.
    #[inline]
    pub fn extent(&self, side: Side) -> f64 {
        [self.bottom, self.right, -self.top, -self.left][side.place()]
    }

    #[inline]
    pub fn moved(&self, [dx, dy]: Point) -> Self {
        let (left, right) = (self.left + dx, self.right + dx);
        Self { left, top: self.top + dy, right, bottom: self.bottom + dy }
    }

    #[inline]
    pub fn grown(&self, [dx, dy]: [f64; 2]) -> Self {
        let (left, right) = (self.left - dx, self.right + dx);
        Self { left, top: self.top - dy, right, bottom: self.bottom + dy }
    }

    /// The box around both.
    #[inline]
    pub fn joined(&self, other: &Self) -> Self {
        let (left, right) = (self.left.min(other.left), self.right.max(other.right));
        Self { left, top: self.top.min(other.top), right, bottom: self.bottom.max(other.bottom) }
    }

    /// The box of whole pixels that lies where a sprite of this size and place is drawn.
    pub fn to_pixels(self) -> Rect {
        let [width, height] = self.size().map(|side| floor(side + 0.5).max(1));
        Rect::new(floor(self.left), floor(self.top), width, height)
    }
}

impl From<Rect> for Area {
    #[inline]
    fn from(rect: Rect) -> Self {
        let [left, top, right, bottom] =
            [rect.x, rect.y, rect.right(), rect.bottom()].map(f64::from);
        Self { left, top, right, bottom }
    }
}

/// The segment of the level that repeats along each axis, as a start and a positive length.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loops([Option<(i32, i32)>; 2]);

impl Loops {
    /// As one screen has them.
    #[inline]
    pub fn of(memory: &Memory, screen: usize) -> Self {
        Self([0, 1].map(|axis| {
            let segment = Segment::of(memory, screen, axis)?;
            Some((floor(segment.start as f64), floor(segment.size as f64).max(1)))
        }))
    }

    #[inline]
    pub fn any(&self) -> bool {
        self.0 != [None; 2]
    }

    /// The pixel that shows at a place along an axis, and how many follow it before the join.
    #[inline]
    pub fn wrap(&self, axis: usize, at: i32) -> (i32, i32) {
        let Some((start, length)) = self.0[axis] else { return (at, i32::MAX) };
        let within = (at - start).rem_euclid(length);
        (start + within, length - within)
    }

    /// A distance along an axis, taken the short way round.
    pub fn shortest(&self, axis: usize, distance: i32) -> i32 {
        let Some((_, length)) = self.0[axis] else { return distance };
        (distance + length / 2).rem_euclid(length) - length / 2
    }

    /// Gives the offsets at which to look for what overlaps a box: none, and those across each join.
    #[inline]
    pub fn for_each_lap(&self, mut visit: impl FnMut(Pixel)) {
        let laps = |axis: usize| match self.0[axis] {
            Some((_, length)) => ([0, -length, length], 3),
            None => ([0; 3], 1),
        };
        let ((across, columns), (down, rows)) = (laps(0), laps(1));
        for &dy in &down[..rows] {
            across[..columns].iter().for_each(|&dx| visit([dx, dy]));
        }
    }

    /// Whether a box that was found at one of those offsets counts: only the segment repeats.
    #[inline]
    pub fn repeats(&self, lap: Pixel, area: &Area) -> bool {
        (0..2).all(|axis| {
            let ([from, to], segment) = (area.span(axis), self.0[axis].filter(|_| lap[axis] != 0));
            segment
                .is_none_or(|(start, length)| from < (start + length).into() && to > start.into())
        })
    }
}
