//! Puts a running game onto new content, keeping its variables, objects and scripts by name.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Content, Game, Start, Step};
use crate::registers as reg;
use crate::script::{ClassId, TaskSetup, fields};
use crate::sim::{PauseHandler, Placement};

impl Game {
    /// On an error, the game is left as it was. Snapshots from before do not fit it afterwards.
    pub fn reload(&mut self, content: Arc<Content>) -> Step {
        let has_begun = self.frame() > 0;
        let [zone, act] = match has_begun {
            true => [self.sim.level.zone, self.sim.level.act],
            false => [reg::ZONE, reg::ACT].map(|register| self.register(register) as u32),
        };
        let mut new = Game::new(content, Start { zone: Some(zone), act: Some(act) })?;
        if has_begun {
            new.sim.level = new.sim.content.level(zone, act)?;
            new.adopt_state(self);
            new.adopt_memory(self)?;
            new.follow_map_edits(self)?;
        }
        (new.fps, new.profile) = (self.fps, self.profile.take());
        *self = new;
        Ok(())
    }

    fn adopt_state(&mut self, old: &Game) {
        self.sim.state = old.sim.state.clone();
        self.sim.state.sound.migrate(&old.sim.content.sounds, &self.sim.content.sounds);
        let flow = &mut self.sim.state.flow;
        (flow.level_asked_at, flow.paused_at) = (None, None);
        flow.pause_handler = flow.pause_handler.and_then(|handler| match handler {
            PauseHandler::Script(script) => {
                self.program.same_function(&old.program, script).map(PauseHandler::Script)
            }
            PauseHandler::Kind(class) => {
                self.program.same_class(&old.program, class).map(PauseHandler::Kind)
            }
            PauseHandler::Object(_) => Some(handler),
        });
    }

    /// What is new gets its starting value, and then all that was there before is copied over that.
    fn adopt_memory(&mut self, old: &Game) -> Step {
        let (state, memory) = (self.sim.state.clone(), &old.sim.memory);
        self.sim.memory.adopt_objects(memory)?;
        let adopted = self.sim.memory.roster(ClassId::ROOT).to_vec();
        self.start_variables_afresh()?;
        self.sim.memory.adopt_values(memory);
        let roster = self.sim.memory.roster(ClassId::ROOT).len();
        for &object in &adopted {
            if let Some(init) = self.program.init_method(self.sim.memory.class_of(object)) {
                self.call(init, Some(object), TaskSetup::for_level(), &[])?;
            }
        }
        self.destroy_objects_from(roster);
        self.sim.state = state;
        self.sim.memory.adopt_values(memory);
        self.sim.memory.adopt_tasks(memory)?;
        self.sim.memory.start_watching();
        if self.sim.content.assets.game.resolution != old.sim.content.assets.game.resolution {
            self.start_screens();
        }
        Ok(())
    }

    /// Objects that the author has added, changed or removed in the map follow suit, players apart.
    fn follow_map_edits(&mut self, old: &Game) -> Step {
        let level = self.sim.level.clone();
        let by_id = |game: &Game, placements: &[Placement]| -> FxHashMap<_, _> {
            placements
                .iter()
                .map(|placement| (i64::from(placement.id), placement.fingerprint(&game.program)))
                .collect()
        };
        let (before, now) = (by_id(old, &old.sim.level.placements), by_id(self, &level.placements));
        let players = self.players();
        for object in self.sim.memory.all(ClassId::ROOT).collect::<Vec<_>>() {
            let id = self.sim.memory.get(object, fields::MAP_ID);
            if before.get(&id) != now.get(&id) && !players.contains(&Some(object)) {
                self.sim.memory.destroy(object);
            }
        }
        self.spawn_placements(|placement| {
            before.get(&placement.id.into()) != now.get(&placement.id.into())
        })?;
        self.follow_map_size(old);
        self.sim.memory.reap_objects();
        Ok(())
    }

    /// A bound that was at the map's edge stays at it.
    fn follow_map_size(&mut self, old: &Game) {
        let (Some(before), Some(now)) = (&old.sim.level.map, &self.sim.level.map) else { return };
        let ends = |map: &crate::assets::Map| {
            [map.bounds.x + map.bounds.width, map.bounds.y + map.bounds.height]
        };
        let registers = [
            [reg::LEVEL_BOUND_X2, reg::TARGET_LEVEL_BOUND_X2],
            [reg::LEVEL_BOUND_Y2, reg::TARGET_LEVEL_BOUND_Y2],
        ];
        for ((before, now), registers) in ends(before).into_iter().zip(ends(now)).zip(registers) {
            for register in
                registers.into_iter().flatten().filter(|&register| old.register(register) == before)
            {
                self.sim.memory.set_reg(register, now);
            }
        }
    }
}
