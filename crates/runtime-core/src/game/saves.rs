//! Loading a slot, and keeping the profile.
//!
//! A save is put in place before its level loads, so that the map's conditions and the entry code
//! see it, and again once the entry code has run, so that nothing counts twice.

use super::{Game, Step};
use crate::diagnostic::Diagnostic;
use crate::input::InputRecord;
use crate::registers as reg;
use crate::save::{PROFILE, Save};
use crate::script::{ClassId, Scope, TaskSetup, Value};
use crate::sim::Loading;

impl Game {
    pub(super) fn take_stored_files(&mut self, input: &InputRecord) {
        for file in &input.stored {
            if let Some(cause) = self.sim.state.saves.receive(file) {
                let warning = Diagnostic::warning(format!(
                    "the save `{}` cannot be read, since {cause}",
                    file.name
                ));
                self.sim.output.warnings.push(warning);
            }
        }
        input.written.iter().for_each(|result| self.sim.state.saves.confirm(result));
    }

    pub(super) fn load_profile(&mut self) {
        if let Some(Ok(profile)) = self.sim.state.saves.get(PROFILE) {
            profile.put_variables(&mut self.sim.memory, &[Scope::Profile]);
        }
        self.sim.state.saves.profile_hash = self.sim.memory.hash_of_profile();
    }

    /// A profile that cannot be read is never written over.
    pub(super) fn store_profile_if_changed(&mut self) -> Step {
        let (saves, hash) = (&mut self.sim.state.saves, self.sim.memory.hash_of_profile());
        if std::mem::replace(&mut saves.profile_hash, hash) == hash {
            return Ok(());
        }
        let Ok(earlier) = saves.get(PROFILE).transpose() else { return Ok(()) };
        let mut profile = earlier.map(|profile| Save::clone(profile)).unwrap_or_default();
        profile.take_variables(&self.sim.memory, &[Scope::Profile]);
        let written = saves.write(PROFILE, &profile, &mut self.sim.output.writes);
        written
            .map(drop)
            .map_err(|cause| Diagnostic::error(format!("the profile is too large: {cause}")).into())
    }

    /// Makes a slot's level the pending one. Variables that the save lacks start afresh.
    pub(super) fn begin_pending_load(&mut self) -> Step<Option<Loading>> {
        let Some(loading) = self.sim.state.flow.pending_load.take() else { return Ok(None) };
        let (def, mut zone, mut act) =
            (&self.sim.content.assets.game, loading.save.zone, loading.save.act);
        if self.sim.content.assets.act(zone, act).is_none() {
            let message = format!(
                "the save is in zone {zone}, act {act}, which this game no longer has, so it starts at the first level"
            );
            self.sim.output.warnings.push(Diagnostic::warning(message));
            (zone, act) = (def.start_zone, def.start_act);
        }
        let mut profile = Save::default();
        profile.take_variables(&self.sim.memory, &[Scope::Profile]);
        let references = self.sim.memory.references_in_variables();
        self.start_variables_afresh()?;
        self.sim.memory.put_references(&references);
        profile.put_variables(&mut self.sim.memory, &[Scope::Profile]);

        self.sim.memory.set_reg(reg::ZONE, zone as i32);
        self.sim.memory.set_reg(reg::ACT, act as i32);
        self.sim.state.flow.level_pending = true;
        if !loading.save.is_entered {
            self.put_back(&loading.save);
            return Ok(None);
        }
        Ok(Some(Loading { last_task: self.sim.memory.last_task(), ..loading }))
    }

    /// Gives every variable its starting value, and undoes whatever working those out spawned or started.
    pub(super) fn start_variables_afresh(&mut self) -> Step {
        let memory = &self.sim.memory;
        let (objects, tasks) = (memory.roster(ClassId::ROOT).len(), memory.tasks().len());
        self.sim.memory.clear_variables();
        self.call(self.program.init_globals, None, TaskSetup::for_level(), &[])?;
        self.destroy_objects_from(objects);
        let memory = &mut self.sim.memory;
        (tasks..memory.tasks().len()).for_each(|at| memory.stop(memory.tasks()[at].id()));
        Ok(())
    }

    /// Destroys the objects that were spawned since there were `count` in the roster.
    pub(super) fn destroy_objects_from(&mut self, count: usize) {
        let memory = &mut self.sim.memory;
        (count..memory.roster(ClassId::ROOT).len())
            .for_each(|at| memory.destroy(memory.roster(ClassId::ROOT)[at]));
    }

    fn put_back(&mut self, save: &Save) {
        save.put_registers(&mut self.sim.memory);
        save.put_variables(&mut self.sim.memory, &[Scope::Game, Scope::Temp]);
    }

    /// Follows the end of the previous level, whose objects the variables then no longer name.
    pub(super) fn set_loading(&mut self, loading: Option<Loading>) {
        self.sim.state.adventure.is_restoring = loading.is_some();
        if loading.is_some() {
            self.sim.memory.put_references(&self.sim.memory.references_in_variables());
        }
        self.sim.state.flow.loading = loading;
        self.put_back_loading_save();
    }

    /// Puts back the save that is being loaded, if there is one.
    pub(super) fn put_back_loading_save(&mut self) {
        if let Some(loading) = self.sim.state.flow.loading.clone() {
            self.put_back(&loading.save);
        }
    }

    /// The scripts that the entry code started are entry code too, until they first wait.
    pub(super) fn finish_loading(&mut self) -> Step {
        let Some(Loading { save, last_task }) = self.sim.state.flow.loading.take() else {
            return Ok(());
        };
        self.resume_due_scripts(
            self.sim.memory.tasks().partition_point(|task| task.id() <= last_task),
        )?;
        self.put_back(&save);
        self.restore_adventure(save.adventure.as_ref().unwrap_or(&Value::None))
    }
}
