//! The adventure subsystem.

use std::sync::Arc;

use crate::assets::{ActDef, Assets, Map};
use crate::diagnostic::Diagnostic;
use crate::script::Program;

/// This subsystem's part of the state.
#[derive(Clone, Debug, Default, Hash)]
pub struct AdventureState {}

/// What lasts between frames but is not state: buffers, and what is looked up once in the program.
pub struct AdventureScratch {}

impl AdventureScratch {
    pub fn new(_assets: &Assets, _program: &Program) -> Self {
        Self {}
    }
}

/// What is worked out once from a level's files, and never changes.
pub struct AdventureLevel {}

impl AdventureLevel {
    pub fn load(
        _assets: &Assets,
        _program: &Program,
        _act: &ActDef,
        _map: Option<&Arc<Map>>,
    ) -> Result<Self, Vec<Diagnostic>> {
        Ok(Self {})
    }
}

/// Adds the game's `.scr` files.
pub fn add_scripts(_assets: &Assets, _compiler: &mut crate::script::Compiler) {}
