//! One act, as loaded from its files.

use std::sync::Arc;

use super::placements::{self, Placement};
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
            map.as_ref().map_or(Ok(Vec::new()), |map| placements::find(map, program)),
            ScreenLevel::load(assets, program, def, map.as_ref()),
            PhysicsLevel::load(assets, program, def, map.as_ref()),
            AdventureLevel::load(assets, program, def, map.as_ref()),
        );
        match parts {
            (Ok(placements), Ok(screen), Ok(physics), Ok(adventure)) => Ok(Self {
                zone,
                act,
                music: def.music,
                map,
                placements,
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
