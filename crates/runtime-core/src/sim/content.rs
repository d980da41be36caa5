//! A game as loaded: everything that does not change as it runs.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use super::Level;
use crate::assets::{ActDef, Assets};
use crate::diagnostic::Diagnostic;
use crate::script::Program;
use crate::sound::SoundBank;

/// The levels kept ready, so that restarting one or stepping back into a room costs nothing.
const CACHED_LEVELS: usize = 4;

pub struct Content {
    pub assets: Assets,
    pub program: Arc<Program>,
    pub sounds: SoundBank,
    /// What the compiler and the loaders had to say.
    pub warnings: Vec<Diagnostic>,
    pub(super) empty_level: Arc<Level>,
    /// The latest first.
    levels: Mutex<VecDeque<Arc<Level>>>,
}

impl Content {
    pub fn new(
        assets: Assets,
        program: Program,
        warnings: Vec<Diagnostic>,
    ) -> Result<Self, Vec<Diagnostic>> {
        Ok(Self {
            sounds: SoundBank::new(assets.files.clone(), &assets.game),
            empty_level: Arc::new(Level::load(&assets, &program, 0, 0, &ActDef::default())?),
            levels: Mutex::default(),
            program: Arc::new(program),
            assets,
            warnings,
        })
    }

    /// The def of a level, or an error that lists the levels that there are.
    pub fn act(&self, zone: i64, act: i64) -> Result<&ActDef, Diagnostic> {
        let list = |numbers: Vec<&u32>| {
            numbers.iter().map(|n| n.to_string()).collect::<Vec<_>>().join(", ")
        };
        let zones = &self.assets.zones;
        let Some(def) = u32::try_from(zone).ok().and_then(|zone| zones.get(&zone)) else {
            let note = format!("the game's zones are {}", list(zones.keys().collect()));
            return Err(Diagnostic::error(format!("there is no zone {zone}")).note(note));
        };
        u32::try_from(act).ok().and_then(|act| def.acts.get(&act)).ok_or_else(|| {
            let note = format!("the acts of zone {zone} are {}", list(def.acts.keys().collect()));
            Diagnostic::error(format!("there is no act {act} in zone {zone}")).note(note)
        })
    }

    pub fn level(&self, zone: u32, act: u32) -> Result<Arc<Level>, Vec<Diagnostic>> {
        let mut levels = self.levels.lock().unwrap_or_else(PoisonError::into_inner);
        let cached = levels.iter().position(|level| (level.zone, level.act) == (zone, act));
        let level = match cached.and_then(|at| levels.remove(at)) {
            Some(level) => level,
            None => {
                let def = self.act(zone.into(), act.into())?;
                Arc::new(Level::load(&self.assets, &self.program, zone, act, def)?)
            }
        };
        levels.truncate(CACHED_LEVELS - 1);
        levels.push_front(level.clone());
        Ok(level)
    }
}
