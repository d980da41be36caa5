//! Remembers where something was written, cheaply enough to do so for every key and map object.
//!
//! A [`Site`] is a byte range of a shared [`Source`]. The line, column and quotation are worked
//! out only when a diagnostic needs them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Place};

/// A text file of the game.
#[derive(Default)]
pub struct Source {
    /// Relative to the game's folder.
    pub path: String,
    pub text: String,
}

#[derive(Clone, Default)]
pub struct Site {
    source: Arc<Source>,
    span: Range<usize>,
}

impl Site {
    pub fn new(source: &Arc<Source>, span: Range<usize>) -> Self {
        Self { source: Arc::clone(source), span }
    }

    pub fn path(&self) -> &str {
        &self.source.path
    }

    pub fn place(&self) -> Place {
        Place::span(self.path(), &self.source.text, self.span.clone())
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.place())
    }

    pub fn warning(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::warning(message).at(self.place())
    }
}

impl fmt::Debug for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.path(), self.span.start)
    }
}
