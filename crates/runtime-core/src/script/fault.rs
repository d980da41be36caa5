//! What goes wrong while a script runs. The VM adds the place and the call stack.

use crate::diagnostic::Diagnostic;

/// The numbers are what `error_code` shows to an `on error` handler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// An index is out of range.
    Index = 1,
    /// An `int` was divided by zero.
    Division = 2,
    /// A reference is `none` or its object is gone.
    Reference = 3,
    /// Calls are nested too deep.
    Recursion = 4,
    /// A frame did too much work.
    Work = 5,
    /// The state, or a text, is too large.
    Memory = 6,
    /// An `assert` failed.
    Assertion = 7,
    /// A command cannot do what it was asked.
    Command = 8,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub diagnostic: Diagnostic,
}

impl Fault {
    /// A command's refusal. Say what was wrong and what is allowed.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self::of(FaultKind::Command, message)
    }

    #[cold]
    pub fn of(kind: FaultKind, message: impl Into<String>) -> Self {
        Self { kind, diagnostic: Diagnostic::error(message) }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { diagnostic: self.diagnostic.help(help), ..self }
    }

    #[cold]
    pub fn index(index: i64, len: usize) -> Self {
        Self::of(FaultKind::Index, format!("index {index} is out of range: the length is {len}"))
    }

    #[cold]
    pub(super) fn division() -> Self {
        Self::of(FaultKind::Division, "division by zero")
    }

    #[cold]
    pub(super) fn reference(handle: i64) -> Self {
        let message = match handle {
            0 => "dead reference: this is `none`, so there is no object",
            _ => "dead reference: this object was destroyed",
        };
        Self::of(FaultKind::Reference, message).help("test it with `alive(...)` first")
    }

    #[cold]
    pub(super) fn recursion() -> Self {
        Self::of(FaultKind::Recursion, "recursion is too deep: the call stack is full")
            .help("check that the function has a case in which it stops calling itself")
    }

    #[cold]
    pub(super) fn misplaced_call(function: &str, is_drawing: bool) -> Self {
        Self::new(match is_drawing {
            true => format!("`draw` cannot change the state, and `{function}` does"),
            false => format!("`{function}` paints, so it works only in `on draw`"),
        })
    }

    #[cold]
    pub(super) fn work() -> Self {
        Self::of(FaultKind::Work, "too much work in one frame: is this an endless loop?").help(
            "a loop that should go on for many frames belongs in a script, with `wait(1)` in it",
        )
    }
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { kind: FaultKind::Command, diagnostic }
    }
}

impl From<Fault> for Vec<Diagnostic> {
    fn from(fault: Fault) -> Self {
        vec![fault.diagnostic]
    }
}
