//! Script files, and places in them.

use std::ops::Range;

use crate::diagnostic::Place;

/// Whose names a file declares and sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A game's own file. It sees the game's names, and then the documented built-in ones.
    Game,
    /// A file of the embedded library, or code made from a `.scr` file. It sees only built-in names.
    Library,
}

#[derive(Clone, Debug)]
pub struct Source {
    pub path: String,
    pub text: String,
    pub origin: Origin,
    /// The zone in whose folder it lies. Its top-level handlers run only there.
    pub zone: Option<u32>,
}

/// What the paths of the embedded library's files start with.
pub const LIBRARY_PREFIX: &str = "<hblank>/";

impl Source {
    /// Whether it is part of the runtime, and not a file of the game.
    pub fn is_embedded(&self) -> bool {
        self.path.starts_with(LIBRARY_PREFIX)
    }
}

/// A range of bytes in one of a program's sources.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end.max(self.end), ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn place(self, sources: &[Source]) -> Place {
        let source = &sources[self.file as usize];
        Place::span(&source.path, &source.text, self.range())
    }
}
