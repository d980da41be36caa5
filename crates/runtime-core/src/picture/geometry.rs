//! Rectangles on the screen and in images, and the eight ways to turn a tile over.

/// A rectangle of pixels or cells. It is empty unless both sides are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    #[inline]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    #[inline]
    pub const fn contains(self, x: i32, y: i32) -> bool {
        x >= self.x && x < self.right() && y >= self.y && y < self.bottom()
    }

    #[inline]
    pub const fn moved(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x.saturating_add(dx), y: self.y.saturating_add(dy), ..self }
    }

    /// The least rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::new(x, y, right.saturating_sub(x), bottom.saturating_sub(y))
    }

    /// The part that lies in both, if there is one.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (x < right && y < bottom).then(|| Self::new(x, y, right - x, bottom - y))
    }
}

/// A rectangle in an image. Whatever part of it lies outside the image is transparent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Region {
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
}

impl Region {
    #[inline]
    pub const fn new(x: u16, y: u16, width: u16, height: u16) -> Self {
        Self { x, y, width, height }
    }

    /// The width and height that it covers when drawn with `flip`.
    #[inline]
    pub const fn size(self, flip: Flip) -> [i32; 2] {
        let (width, height) = (self.width as i32, self.height as i32);
        if flip.contains(Flip::DIAGONAL) { [height, width] } else { [width, height] }
    }

    /// The region that shows as `part` when this one is drawn with `flip` at the origin.
    pub fn cropped(self, flip: Flip, part: Rect) -> Self {
        let [width, height] = self.size(flip);
        let x = if flip.contains(Flip::HORIZONTAL) { width - part.right() } else { part.x };
        let y = if flip.contains(Flip::VERTICAL) { height - part.bottom() } else { part.y };
        let [x, y, width, height] = match flip.contains(Flip::DIAGONAL) {
            true => [y, x, part.height, part.width],
            false => [x, y, part.width, part.height],
        }
        .map(|value| value as u16);
        Self::new(self.x.saturating_add(x), self.y.saturating_add(y), width, height)
    }
}

bitflags::bitflags! {
    /// As in Tiled: the diagonal flip, which swaps x and y, comes before the other two.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flip: u8 {
        const DIAGONAL = 1;
        const VERTICAL = 2;
        const HORIZONTAL = 4;
    }
}
