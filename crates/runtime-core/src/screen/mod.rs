//! The screen subsystem.

use std::sync::Arc;

use crate::assets::{ActDef, Assets, Map};
use crate::diagnostic::Diagnostic;
use crate::script::Program;

/// This subsystem's part of the state.
#[derive(Clone, Debug, Default, Hash)]
pub struct ScreenState {}

/// What lasts between frames but is not state: buffers, and what is looked up once in the program.
pub struct ScreenScratch {}

impl ScreenScratch {
    pub fn new(_assets: &Assets, _program: &Program) -> Self {
        Self {}
    }
}

/// What is worked out once from a level's files, and never changes.
pub struct ScreenLevel {}

impl ScreenLevel {
    pub fn load(
        _assets: &Assets,
        _program: &Program,
        _act: &ActDef,
        _map: Option<&Arc<Map>>,
    ) -> Result<Self, Vec<Diagnostic>> {
        Ok(Self {})
    }
}

/// Which objects run in this frame. It is made once for each phase.
#[derive(Clone, Copy)]
pub struct Activity {}

impl Activity {
    pub fn new(_memory: &crate::script::Memory, _state: &ScreenState) -> Self {
        Self {}
    }

    /// Whether an object is neither frozen nor out of its range.
    #[inline]
    pub fn is_active(
        &self,
        _memory: &crate::script::Memory,
        _object: crate::script::Object,
    ) -> bool {
        true
    }
}

impl ScreenState {
    /// The object of player 0 or 1, or `none`.
    pub fn player(&self, _number: usize) -> crate::script::ObjectRef {
        crate::script::ObjectRef::NONE
    }
}
