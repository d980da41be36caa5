//! What `draw` handlers paint, kept until the picture is described.
//!
//! A frame that will not be described keeps nothing, but it counts all the same, so that going past
//! the limit is a fault on the same frame with a window or without.

use std::ops::Range;

use super::{Pose, TextStyle};
use crate::picture::{Colour, Rect};
use crate::script::{Fault, Object, script_enum};

/// The most that one frame may paint, in sprites, rectangles, letters and the pixels of lines.
pub const MAX_PAINT: usize = 1 << 20;

script_enum! {
    /// Where paint goes, which decides what its coordinates mean.
    pub enum Canvas { Screen, Level, Picture }
}

#[derive(Clone, Debug)]
pub enum Mark {
    Sprite([i32; 2], Pose),
    Fill(Rect, Colour),
    Outline(Rect, Colour),
    Line([[i32; 2]; 2], Colour),
    Circle([i32; 2], i32, Colour),
    /// The range is in [`Painting::letters`].
    Text([i32; 2], Range<usize>, TextStyle),
}

/// Who paints, and where.
#[derive(Clone, Copy, PartialEq)]
pub struct Brush {
    pub screen: usize,
    pub canvas: Canvas,
    pub owner: Option<Object>,
}

pub struct Painting {
    brush: Brush,
    is_kept: bool,
    amount: usize,
    pub(super) marks: Vec<Mark>,
    pub(super) letters: String,
    /// Each run of `marks` that was made with one brush.
    pub(super) strokes: Vec<(Brush, Range<usize>)>,
}

impl Default for Painting {
    fn default() -> Self {
        let brush = Brush { screen: 0, canvas: Canvas::Screen, owner: None };
        Self {
            brush,
            is_kept: false,
            amount: 0,
            marks: Vec::new(),
            letters: String::new(),
            strokes: Vec::new(),
        }
    }
}

impl Painting {
    pub fn begin_frame(&mut self, is_kept: bool) {
        (self.is_kept, self.amount) = (is_kept, 0);
        self.marks.clear();
        self.letters.clear();
        self.strokes.clear();
    }

    #[inline]
    pub fn begin_handler(&mut self, screen: usize, canvas: Canvas, owner: Option<Object>) {
        self.brush = Brush { screen, canvas, owner };
    }

    pub fn set_canvas(&mut self, canvas: Canvas) {
        self.brush.canvas = canvas;
    }

    /// Adds a mark that counts as `amount` towards the limit. `mark` may append to the letters.
    #[inline]
    pub fn add(
        &mut self,
        amount: usize,
        mark: impl FnOnce(&mut String) -> Mark,
    ) -> Result<(), Fault> {
        self.amount += amount.max(1);
        if self.amount > MAX_PAINT {
            let message = format!(
                "too much painting in one frame: the most is {MAX_PAINT} sprites, rectangles, letters and pixels of lines"
            );
            return Err(Fault::new(message));
        }
        // The whole picture is painted once, by the first screen's turn.
        let is_repeat = self.brush.canvas == Canvas::Picture && self.brush.screen > 0;
        if self.is_kept && !is_repeat {
            let at = self.marks.len();
            self.marks.push(mark(&mut self.letters));
            match self.strokes.last_mut() {
                Some((brush, marks)) if *brush == self.brush => marks.end += 1,
                _ => self.strokes.push((self.brush, at..at + 1)),
            }
        }
        Ok(())
    }
}
