//! An adventure's part in saving, loading and starting again.

use std::collections::BTreeMap;

use crate::adventure::AdventureState;
use crate::adventure::cast::{self, Progress};
use crate::game::{Game, Step};
use crate::registers::{self as reg, Bank};
use crate::script::{ClassId, Event, TaskId, TaskSetup, Value, fields};

impl Game {
    /// Runs at once the entry code that had begun when the save was made, so that the save can be
    /// put back over whatever it does. What had not begun runs afterwards, in the usual way.
    pub(super) fn run_entry_code_again(&mut self) -> Step {
        let loading = self.sim.state.flow.loading.as_ref();
        let saved = loading.and_then(|loading| loading.save.adventure.as_ref());
        let progress = saved.map_or(Progress::Done, Progress::of);
        if progress.has_begun_scripts() {
            let first_task = self.sim.memory.tasks().len();
            self.start_entry_script()?;
            self.resume_due_scripts(first_task)?;
        }
        if progress == Progress::InActInit {
            return Ok(());
        }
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
        // What the author has added to the map since the save stays, and so does what the entry
        // code had yet to make.
        let progress = Progress::of(saved);
        let is_whole_cast = *saved != Value::None && progress == Progress::Done;
        for ((_, _, map_id), objects) in present {
            if is_whole_cast && map_id == 0 || ids("gone").any(|gone| gone == map_id) {
                objects.into_iter().for_each(|object| self.sim.memory.destroy(object));
            }
        }
        if progress == Progress::Done {
            self.stay_in_room();
        }
        if !progress.has_begun_scripts() {
            self.start_entry_script()?;
        }
        self.sim.memory.set_reg(reg::ROOM_IS_NEW, (progress == Progress::InActInit).into());
        self.sim.memory.set_reg(reg::GAME_RESTARTED, 0);
        self.sim.memory.set_reg(reg::GAME_RESTORED, 1);
        self.hook(|hooks| hooks.settle_restored_room, &[]).map(drop)
    }

    /// Calls off a change of room that the entry code did not make when it first ran.
    fn stay_in_room(&mut self) {
        let (memory, level) = (&mut self.sim.memory, &self.sim.level);
        self.sim.state.flow.level_pending = false;
        memory.set_reg(reg::ZONE, level.zone as i32);
        memory.set_reg(reg::ACT, level.act as i32);
        memory.set_reg(reg::IN_LEVEL, 1);
    }

    pub(in crate::game) fn restart_if_asked(&mut self) -> Step {
        if !self.sim.state.adventure.restart_is_due {
            return Ok(());
        }
        self.sim.state.adventure = AdventureState { has_restarted: true, ..Default::default() };
        self.sim.state.flow.initialising = None;
        self.sim.state.flow.level_pending = true;
        self.clear_memory();

        self.sim.memory.set_reg(reg::GAME_RESTARTED, 1);
        self.set_up()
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
        memory.clear_variables();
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
