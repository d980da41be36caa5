//! One act, as loaded from its files.

use std::sync::Arc;

use super::placements::{self, Condition, Found, Placement};
use crate::adventure::AdventureLevel;
use crate::assets::{ActDef, Assets, Map, SongId};
use crate::diagnostic::Diagnostic;
use crate::physics::PhysicsLevel;
use crate::screen::ScreenLevel;
use crate::script::Program;

pub struct Level {
    pub zone: u32,
    pub act: u32,
    pub music: Option<SongId>,
    pub map: Option<Arc<Map>>,
    /// The map's objects that name a script's kind, in the order of the file.
    pub placements: Vec<Placement>,
    /// By ID, what the map's other objects need in order to be there.
    pub conditions: Vec<(u32, Condition)>,
    /// What is odd about the map, but does not stop it from playing.
    pub warnings: Vec<Diagnostic>,
    pub screen: ScreenLevel,
    pub physics: PhysicsLevel,
    pub adventure: AdventureLevel,
}

impl Level {
    pub(super) fn load(
        assets: &Assets,
        program: &Program,
        zone: u32,
        act: u32,
        def: &ActDef,
    ) -> Result<Self, Vec<Diagnostic>> {
        let map = assets.map(def)?;
        let parts = (
            map.as_ref().map_or(Ok(Found::default()), |map| placements::find(map, program)),
            ScreenLevel::load(assets, program, def, map.as_ref()),
            PhysicsLevel::load(assets, program, def, map.as_ref()),
            AdventureLevel::load(assets, program, def, map.as_ref()),
        );
        match parts {
            (Ok(found), Ok(screen), Ok(physics), Ok(adventure)) => Ok(Self {
                zone,
                act,
                music: def.music,
                map,
                placements: found.placements,
                conditions: found.conditions,
                warnings: found.warnings,
                screen,
                physics,
                adventure,
            }),
            (a, b, c, d) => {
                Err([a.err(), b.err(), c.err(), d.err()].into_iter().flatten().flatten().collect())
            }
        }
    }
}
