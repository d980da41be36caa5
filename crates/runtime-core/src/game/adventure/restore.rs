//! An adventure's part in saving, loading and starting again.

use std::collections::BTreeMap;

use crate::adventure::{AdventureState, cast};
use crate::game::{Game, Step};
use crate::registers::{self as reg, Bank};
use crate::script::{ClassId, Event, References, Scope, TaskId, TaskSetup, Value, fields};

impl Game {
    /// Runs all the entry code that would otherwise come later, so that the save can be put back
    /// once, over whatever that code did.
    pub(super) fn run_entry_code_now(&mut self, first_task: usize) -> Step {
        self.resume_due_scripts(first_task)?;
        for register in
            [reg::INPUT_ENTERED, reg::KEY_PRESSED, reg::EGO_EDGE_CODE, reg::GAME_RESTORED]
        {
            self.sim.memory.set_reg(register, 0);
        }
        self.sim.memory.set_reg(reg::ROOM_IS_NEW, 1);
        let first_task = self.sim.memory.tasks().len();
        self.send(Event::Cycle)?;
        self.resume_due_scripts(first_task)
    }

    /// Puts back what [`Sim::saved_adventure`](crate::sim::Sim::saved_adventure) gave.
    pub(in crate::game) fn restore_adventure(&mut self, saved: &Value) -> Step {
        self.sim.state.adventure.is_restoring = false;
        let Some(library) = self.sim.adventure.library else { return Ok(()) };
        let ids = |name| cast::items(cast::entry(saved, name)).iter().map(cast::int);
        let state = &mut self.sim.state.adventure;
        state.switched = ids("switched").collect();
        state.walks.clear();

        let mut present = BTreeMap::<_, Vec<_>>::new();
        for object in cast::members(&self.sim.memory, &library).into_iter().rev() {
            present
                .entry(cast::identity(&self.sim.memory, &library, object))
                .or_default()
                .push(object);
        }
        for member in cast::items(cast::entry(saved, "cast")) {
            let identity = cast::saved_identity(&self.sim.memory, &library, member);
            let Some(identity @ (class, ..)) = identity else { continue };
            let object = match present.get_mut(&identity).and_then(Vec::pop) {
                Some(object) => object,
                None => {
                    let object = self.create(class, [0.0; 2])?;
                    cast::put_back(&mut self.sim.memory, object, member);
                    self.send_to(object, Event::Setup, TaskSetup::for_level(), &[])?;
                    object
                }
            };
            cast::put_back(&mut self.sim.memory, object, member);
        }
        // What the author has added to the map since the save stays.
        for ((_, _, map_id), objects) in present {
            if *saved != Value::None && (map_id == 0 || ids("gone").any(|gone| gone == map_id)) {
                objects.into_iter().for_each(|object| self.sim.memory.destroy(object));
            }
        }
        self.sim.memory.set_reg(reg::ROOM_IS_NEW, 0);
        self.sim.memory.set_reg(reg::GAME_RESTARTED, 0);
        self.sim.memory.set_reg(reg::GAME_RESTORED, 1);
        self.hook(|hooks| hooks.settle_restored_room, &[]).map(drop)
    }

    pub(in crate::game) fn restart_if_asked(&mut self) -> Step {
        if !self.sim.state.adventure.restart_is_due {
            return Ok(());
        }
        self.sim.state.adventure = AdventureState::default();
        self.sim.state.flow.initialising = None;
        self.sim.state.flow.level_pending = true;
        self.clear_memory();

        let program = self.program.clone();
        let profile = program.globals.iter().filter(|global| global.scope == Scope::Profile);
        let profile: Vec<_> =
            profile.map(|g| (g, self.sim.memory.read(g.address, &g.ty))).collect();
        self.call(program.init_globals, None, TaskSetup::for_level(), &[])?;
        for (global, value) in profile {
            self.sim.memory.write(global.address, &global.ty, &value, References::Keep).ok();
        }
        self.sim.memory.set_reg(reg::GAME_RESTARTED, 1);
        self.send_to_game(Event::Setup, TaskSetup::for_level())?;
        self.sim.memory.start_watching();
        Ok(())
    }

    /// Ends every object and script, and gives the saved registers their first values.
    fn clear_memory(&mut self) {
        let (memory, def) = (&mut self.sim.memory, &self.sim.content.assets.game);
        memory.allow_work();
        let tasks: Vec<TaskId> = memory.tasks().iter().map(|task| task.id()).collect();
        tasks.into_iter().for_each(|task| memory.stop(task));
        for object in memory.all(ClassId::ROOT).collect::<Vec<_>>() {
            memory.set(object, fields::PERSISTENT, false);
        }
        memory.end_level();
        for bank in Bank::SAVED {
            for register in (0..self.program.banks.len(bank)).map(|number| bank.at(number)) {
                memory.set_reg(register, register.info().map_or(0, |info| info.default));
            }
        }
        for register in [reg::GAME_PAUSED, reg::LAST_ZONE, reg::LAST_ACT] {
            memory.set_reg(register, 0);
        }
        memory.set_reg(reg::ZONE, def.start_zone as i32);
        memory.set_reg(reg::ACT, def.start_act as i32);
    }
}
