//! The physics subsystem.

use std::sync::Arc;

use crate::assets::{ActDef, Assets, Map};
use crate::diagnostic::Diagnostic;
use crate::script::Program;

/// This subsystem's part of the state.
#[derive(Clone, Debug, Default, Hash)]
pub struct PhysicsState {}

/// What lasts between frames but is not state: buffers, and what is looked up once in the program.
pub struct PhysicsScratch {}

impl PhysicsScratch {
    pub fn new(_assets: &Assets, _program: &Program) -> Self {
        Self {}
    }
}

/// What is worked out once from a level's files, and never changes.
pub struct PhysicsLevel {}

impl PhysicsLevel {
    pub fn load(
        _assets: &Assets,
        _program: &Program,
        _act: &ActDef,
        _map: Option<&Arc<Map>>,
    ) -> Result<Self, Vec<Diagnostic>> {
        Ok(Self {})
    }
}
