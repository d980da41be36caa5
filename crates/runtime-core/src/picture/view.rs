//! A view and the things that are drawn in it.
//!
//! Positions count from the view's top left corner. Any position is allowed: what falls outside is
//! dropped as it is added.
//!
//! A pixel is drawn in four steps. Its colour is looked up, in the underwater colours if it lands
//! below the water line. It is premultiplied. It is multiplied by the draw's tint, whose alpha is
//! the draw's opacity. Then it is laid over what is there.

use super::{ArtId, Colour, Flip, Rect, Region, Strips, Transform, Warp};

/// Part of an image, drawn pixel for pixel. A glyph is a white sprite with a tint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)] // With the odd byte last, a copy reads whole the fields that were just written.
pub struct Sprite {
    /// Where the top left corner goes, after flipping.
    pub x: i32,
    pub y: i32,
    pub art: ArtId,
    pub region: Region,
    /// Multiplies the colours, and its alpha is the opacity. White changes nothing.
    pub tint: Colour,
    pub flip: Flip,
}

impl Sprite {
    #[inline]
    pub const fn new(art: ArtId, region: Region, x: i32, y: i32) -> Self {
        Self { x, y, art, region, flip: Flip::empty(), tint: Colour::WHITE }
    }

    #[inline]
    pub const fn area(&self) -> Rect {
        let [width, height] = self.region.size(self.flip);
        Rect::new(self.x, self.y, width, height)
    }

    /// The part of it that lies in `clip`.
    pub fn clipped(self, clip: Rect) -> Option<Self> {
        let shown = self.area().intersection(clip)?;
        let part = Rect { x: shown.x - self.x, y: shown.y - self.y, ..shown };
        Some(Self { x: shown.x, y: shown.y, region: self.region.cropped(self.flip, part), ..self })
    }
}

#[derive(Clone, Debug)]
pub enum Draw {
    Sprite(Sprite),
    Warp(Box<Warp>),
    Fill(Rect, Colour),
    Strips(Box<Strips>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Water {
    /// The first line of the view that is under water. It may lie outside the view.
    pub line: i32,
    /// Colours fills, and art with no underwater palette: see [`Colour::washed`].
    pub wash: Colour,
}

/// A rectangle of the picture. It is transparent until something is drawn, so a screen starts
/// with a [`fill`](Self::fill) in its background colour.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// Where it lies in the picture.
    pub area: Rect,
    pub water: Option<Water>,
    pub(super) draws: Vec<Draw>,
}

impl View {
    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }

    /// The whole view, in its own coordinates.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect { x: 0, y: 0, ..self.area }
    }

    #[inline]
    pub fn sprite(&mut self, sprite: Sprite) {
        if sprite.tint.a > 0 && sprite.area().intersection(self.bounds()).is_some() {
            self.draws.push(Draw::Sprite(sprite));
        }
    }

    /// Draws a sprite scaled and rotated. The sprite's own position is relative to the pivot, so one
    /// that turns about its origin is at minus that origin.
    pub fn transformed(&mut self, sprite: Sprite, transform: Transform) {
        if let Some([x, y]) = transform.as_move() {
            let Rect { x, y, .. } = sprite.area().moved(x, y);
            self.sprite(Sprite { x, y, ..sprite });
        } else if let Some(warp) = Warp::new(sprite, transform, self.bounds()) {
            self.draws.push(Draw::Warp(Box::new(warp)));
        }
    }

    /// A solid rectangle, which may be translucent.
    pub fn fill(&mut self, area: Rect, colour: Colour) {
        if let Some(area) = area.intersection(self.bounds()).filter(|_| colour.a > 0) {
            self.draws.push(Draw::Fill(area, colour));
        }
    }

    /// The outermost pixels of a rectangle, each drawn once.
    pub fn outline(&mut self, area: Rect, colour: Colour) {
        if area.width <= 2 || area.height <= 2 {
            return self.fill(area, colour);
        }
        let row = Rect { height: 1, ..area };
        let column = Rect { width: 1, height: area.height - 2, ..area }.moved(0, 1);
        for side in [row, row.moved(0, area.height - 1), column, column.moved(area.width - 1, 0)] {
            self.fill(side, colour);
        }
    }

    /// A line one pixel thick, with both of its ends. It costs only as much as is visible.
    pub fn line(&mut self, from: [i32; 2], to: [i32; 2], colour: Colour) {
        let along = usize::from(from[1].abs_diff(to[1]) > from[0].abs_diff(to[0]));
        let (from, to) = if from[along] <= to[along] { (from, to) } else { (to, from) };
        let span = |axis: usize| i128::from(to[axis]) - i128::from(from[axis]);
        let (length, rise) = (span(along).max(1), span(1 - along));
        let across_at = |step: i32| {
            let gone = i128::from(step) - i128::from(from[along]);
            (i128::from(from[1 - along]) + (2 * gone * rise + length).div_euclid(2 * length)) as i32
        };
        let last = to[along].min([self.area.width, self.area.height][along].saturating_sub(1));
        let mut step = from[along].max(0);
        while step <= last {
            let across = across_at(step);
            let run = (step..=last).take_while(|&step| across_at(step) == across).count() as i32;
            let area = [Rect::new(step, across, run, 1), Rect::new(across, step, 1, run)][along];
            self.fill(area, colour);
            step += run;
        }
    }
}
