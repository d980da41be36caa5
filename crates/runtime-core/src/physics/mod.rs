//! Terrain, movers, solid objects, touching and animation.
//!
//! The runtime traces and imposes no physics: it answers where things are and moves them as far as
//! they can go. Gravity, friction and all else that makes the feel are script, in the embedded
//! library. From the bottom up, [`terrain`] turns the map into bits, [`probe`] senses them,
//! [`movers`] move by those senses, and a [`Space`] does all that for objects.

mod animation;
mod bodies;
mod carrying;
mod geometry;
mod hit_box;
mod index;
mod library;
mod movers;
mod probe;
mod solids;
mod space;
mod survey;
mod terrain;
mod touch;

use std::sync::Arc;

pub use animation::Animations;
use carrying::Shifts;
pub use geometry::{Area, Loops};
pub use hit_box::hit_box;
use library::Kinds;
use solids::{Settled, SolidBox, SolidIndex};
pub use space::{Reading, Space};
pub use survey::{Surface, Survey};
use terrain::{Blocks, Switch, Terrain};
pub use touch::{Contact, Touches, overlap};

use crate::assets::{ActDef, Assets, Map};
use crate::diagnostic::Diagnostic;
use crate::script::Program;

/// This subsystem's part of the state.
#[derive(Clone, Debug, Default, Hash)]
pub struct PhysicsState {
    solids: Settled,
}

/// What lasts between frames but is not state: buffers, and what is looked up once in the program.
pub struct PhysicsScratch {
    kinds: Kinds,
    pub(crate) animations: Animations,
    pub(crate) touches: Touches,
    /// What the last sensor found, which the library reads straight after asking.
    pub(crate) reading: Reading,
    blocks: Blocks,
    solid_index: SolidIndex,
    solids: Vec<SolidBox>,
    shifts: Shifts,
    switches: Vec<Switch>,
    numbers: Vec<u32>,
}

impl PhysicsScratch {
    pub fn new(assets: &Assets, program: &Program) -> Self {
        Self {
            kinds: Kinds::new(program),
            animations: Animations::new(assets),
            touches: Touches::default(),
            reading: Reading::default(),
            blocks: Blocks::default(),
            solid_index: SolidIndex::default(),
            solids: Vec::new(),
            shifts: Shifts::default(),
            switches: Vec::new(),
            numbers: Vec::new(),
        }
    }
}

/// What is worked out once from a level's files, and never changes.
pub struct PhysicsLevel {
    terrain: Option<Arc<Terrain>>,
}

impl PhysicsLevel {
    pub fn load(
        _assets: &Assets,
        program: &Program,
        _act: &ActDef,
        map: Option<&Arc<Map>>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let terrain = map.map(|map| Terrain::load(map, program)).transpose()?;
        Ok(Self { terrain: terrain.flatten().map(Arc::new) })
    }
}
