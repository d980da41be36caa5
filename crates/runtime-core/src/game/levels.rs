//! The level's state machine: pending, initialising, running.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Game, Step};
use crate::diagnostic::Diagnostic;
use crate::registers::{self as reg, Reg};
use crate::script::vm::Outcome;
use crate::script::{
    ClassId, Event, Memory, Object, ObjectRef, References, TaskSetup, Trigger, Value, fields,
};
use crate::sim::{Level, Placement};

impl Game {
    /// Gives the variables their starting values, and runs `setup`.
    pub(super) fn set_up(&mut self) -> Step {
        self.call(self.program.init_globals, None, TaskSetup::for_level(), &[])?;
        self.load_profile();
        self.send_to_game(Event::Setup, TaskSetup::for_level())?;
        self.sim.memory.start_watching();
        Ok(())
    }

    pub(super) fn load_pending_level(&mut self) -> Step {
        let loading = self.begin_pending_load()?;
        if !std::mem::take(&mut self.sim.state.flow.level_pending) {
            return Ok(());
        }
        let [zone, act] = [reg::ZONE, reg::ACT].map(|register| self.register(register));
        let asked_at = self.sim.state.flow.level_asked_at.take();
        if let Err(error) = self.sim.content.act(zone.into(), act.into()) {
            let place = asked_at.and_then(|location| self.sim.memory.place_of(location));
            return Err(place.into_iter().fold(error, Diagnostic::at).into());
        }
        let level = self.sim.content.level(zone as u32, act as u32)?;
        if !Arc::ptr_eq(&level, &self.sim.level) {
            self.sim.output.warnings.extend_from_slice(&level.warnings);
        }
        self.sim.level = level;
        self.reset_for_level()?;
        self.set_loading(loading);
        self.enter_screens();
        self.enter_physics();
        self.enter_room()?;
        if let Some(song) = self.sim.level.music {
            self.sim.state.sound.play_level_music(&self.sim.content.sounds, song)?;
            crate::commands::show_song_kind(&mut self.sim);
        }
        self.spawn_placements(|_| true)?;
        self.run_act_init()?;
        self.put_back_loading_save();
        Ok(())
    }

    fn reset_for_level(&mut self) -> Step {
        // What `setup` made belongs to the first level.
        if self.frame() > 0 && !self.sim.state.adventure.has_restarted {
            self.sim.memory.end_level();
        }
        self.sim.state.flow.initialising = Some(Vec::new());
        let memory = &mut self.sim.memory;
        memory.set_reg(reg::IN_LEVEL, 0);
        (0..reg::TEMPORARY_STORY_COUNT).for_each(|number| memory.set_reg(Reg::story(number), 0));
        memory.set_reg(reg::LEVELS_ENTERED, memory.reg(reg::LEVELS_ENTERED) + 1);
        memory.set_reg(reg::STORY_ZONE, self.sim.level.zone as i32);
        memory.set_reg(reg::STORY_ACT, self.sim.level.act as i32);
        self.call(self.program.init_temps, None, TaskSetup::for_level(), &[]).map(drop)
    }

    /// Spawns an object as `spawn` does, up to but not including its `setup`.
    pub(super) fn create(&mut self, class: ClassId, [x, y]: [f64; 2]) -> Step<Object> {
        let object = self.sim.memory.spawn(class, x, y)?;
        if let Some(init) = self.program.init_method(class) {
            self.call(init, Some(object), TaskSetup::for_level(), &[])?;
        }
        Ok(object)
    }

    /// Makes all the map's objects before setting any up, so that they can refer to each other. A
    /// persistent object that came from this map before is not made again.
    pub(super) fn spawn_placements(&mut self, is_wanted: impl Fn(&Placement) -> bool) -> Step {
        let level = self.sim.level.clone();
        let memory = &self.sim.memory;
        let survivors = memory
            .all(ClassId::ROOT)
            .map(|o| ((memory.class_of(o), memory.get(o, fields::MAP_ID)), o));
        let survivors: FxHashMap<_, _> = survivors.collect();
        let (mut by_id, mut made) = (FxHashMap::default(), Vec::new());
        for placement in &level.placements {
            let object = match survivors.get(&(placement.class, placement.id.into())) {
                Some(&survivor) if placement.id != 0 => survivor,
                _ if !is_wanted(placement) => continue,
                _ if placement.appears_if.as_ref().is_some_and(|c| !c.holds(&self.sim.memory)) => {
                    continue;
                }
                _ => {
                    made.push((placement, self.create(placement.class, placement.position)?));
                    made[made.len() - 1].1
                }
            };
            by_id.insert(placement.id, self.sim.memory.reference(object));
        }
        let errors = made.iter().flat_map(|&(placement, object)| {
            level.screen.dress(placement.id, object, &mut self.sim.memory);
            apply(placement, object, &by_id, &mut self.sim.memory)
        });
        let errors: Vec<_> = errors.collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        made.iter().try_for_each(|&(_, object)| {
            self.send_to(object, Event::Setup, TaskSetup::for_level(), &[]).map(drop)
        })
    }

    fn run_act_init(&mut self) -> Step {
        let trigger = Trigger::from(Event::ActInit);
        self.send_to_game(trigger, TaskSetup::for_level())?;
        for at in 0..self.sim.memory.listeners(trigger).len() {
            let object = self.sim.memory.listeners(trigger)[at];
            let outcome = self.send_to(object, trigger, TaskSetup::for_level(), &[])?;
            self.note_waiting(trigger, outcome);
        }
        self.finish_initialising_if_done()
    }

    /// Keeps the level initialising for as long as an `act_init` handler waits.
    pub(super) fn note_waiting(&mut self, trigger: Trigger, outcome: Outcome) {
        if let (Outcome::Waiting(task), Some(waiting)) =
            (outcome, &mut self.sim.state.flow.initialising)
            && trigger == Event::ActInit.into()
        {
            waiting.push(task);
        }
    }

    pub(super) fn finish_initialising_if_done(&mut self) -> Step {
        let (memory, flow) = (&mut self.sim.memory, &mut self.sim.state.flow);
        let Some(waiting) = &mut flow.initialising else { return Ok(()) };
        while waiting.pop_if(|task| !memory.is_running(*task)).is_some() {}
        if !waiting.is_empty() {
            return Ok(());
        }
        flow.initialising = None;
        memory.set_reg(reg::IN_LEVEL, (!flow.level_pending).into());
        memory.set_reg(reg::LAST_ZONE, self.sim.level.zone as i32);
        memory.set_reg(reg::LAST_ACT, self.sim.level.act as i32);
        self.begin_room()?;
        self.finish_loading()
    }

    pub(super) fn count_play_time(&mut self) {
        let (memory, frames) = (&mut self.sim.memory, &mut self.sim.state.flow.play_frames);
        *frames = (*frames + 1) % 60;
        if *frames == 0 {
            let seconds = memory.reg(reg::SECONDS_PLAYED) + 1;
            memory.set_reg(reg::SECONDS_PLAYED, seconds % 60);
            memory.set_reg(
                reg::MINUTES_PLAYED,
                (memory.reg(reg::MINUTES_PLAYED) + seconds / 60).min(u16::MAX.into()),
            );
        }
    }
}

/// The faults that spawning a level's objects would meet in their properties.
pub(super) fn check_placements(level: &Level, memory: &mut Memory) -> Vec<Diagnostic> {
    let spawn = |placement: &Placement| {
        memory.spawn(placement.class, 0.0, 0.0).map_err(|fault| fault.diagnostic)
    };
    let objects: Vec<Object> = match level.placements.iter().map(spawn).collect() {
        Ok(objects) => objects,
        Err(error) => return vec![error],
    };
    let made = || level.placements.iter().zip(objects.iter().copied());
    let by_id =
        made().map(|(placement, object)| (placement.id, memory.reference(object))).collect();
    made().flat_map(|(placement, object)| apply(placement, object, &by_id, memory)).collect()
}

/// Sets an object's fields from its place in the map, and gives the properties that do not fit.
fn apply(
    placement: &Placement,
    object: Object,
    by_id: &FxHashMap<u32, ObjectRef>,
    memory: &mut Memory,
) -> Vec<Diagnostic> {
    memory.set(object, fields::MAP_ID, placement.id.into());
    if let Some([width, height]) = placement.size {
        memory.set(object, fields::WIDTH, width);
        memory.set(object, fields::HEIGHT, height);
        memory.set(object, fields::BOX_X, width / 2.0);
        memory.set(object, fields::BOX_Y, height / 2.0);
    }
    let errors = placement.settings.iter().filter_map(|setting| {
        let (field, value) = (
            &setting.field,
            setting
                .value(&|id| by_id.get(&id).map_or(Value::None, |&object| Value::Object(object))),
        );
        let written =
            memory.write(memory.address_of(object, field), &field.ty, &value, References::Replace);
        written.err().map(|cause| {
            setting.site.error(format!("this property cannot set `{}`: {cause}", field.name))
        })
    });
    errors.collect()
}
