//! An adventure's part in a frame: entering a room, the cycle, and the variables that drive the
//! runtime. What actors and the interface do in each of these is in the script library.

mod restore;
mod skip;

use super::{Game, Step};
use crate::adventure::{AdventureState, Hooks, Room};
use crate::assets::MAX_ASSET_BYTES;
use crate::registers::{self as reg, PRIVATE_COUNT};
use crate::script::vm::Outcome;
use crate::script::{Event, FunctionId, TaskSetup, fields};

/// `cycle_delay` counts twentieths of a second.
const FRAMES_PER_DELAY: u32 = 3;
const LOUDEST: i32 = 15;

impl Game {
    fn is_adventure(&self) -> bool {
        self.sim.adventure.library.is_some()
    }

    /// Calls a function of the library, and gives its answer if it has one.
    fn hook(&mut self, pick: fn(&Hooks) -> FunctionId, arguments: &[i64]) -> Step<bool> {
        let Some(library) = &self.sim.adventure.library else { return Ok(false) };
        let outcome = self.call(pick(&library.hooks), None, TaskSetup::default(), arguments)?;
        Ok(matches!(outcome, Outcome::Finished(word) if word != 0))
    }

    /// A level has loaded, and its objects are not yet spawned.
    pub(super) fn enter_room(&mut self) -> Step {
        let Some(library) = self.sim.adventure.library else { return Ok(()) };
        let state = &mut self.sim.state.adventure;
        let AdventureState { clock_frames, is_restoring, skipped, restart_is_due, .. } = *state;
        let fresh = AdventureState::default();
        *state = AdventureState { clock_frames, is_restoring, skipped, restart_is_due, ..fresh };

        let (memory, level) = (&mut self.sim.memory, &self.sim.level);
        let map_bytes = level.map.as_ref().map_or(0, |map| map.bytes_used());
        let free = MAX_ASSET_BYTES.saturating_sub(self.sim.content.assets.bytes_used() + map_bytes);
        memory.set_reg(reg::FREE_MEMORY, (free / 256).min(255) as i32);
        memory.set_reg(reg::PREV_ROOM_NO, memory.reg(reg::LAST_ACT));
        memory.set_reg(reg::ROOM_NO, level.act as i32);
        memory.set_reg(reg::ROOM_IS_NEW, 1);

        for area in level.adventure.areas.iter() {
            if u32::try_from(area.id).is_ok_and(|id| self.sim.state.screen.absent.contains(&id)) {
                area.switch(false, &mut state.switched);
            }
        }
        for class in self.program.class_ids() {
            if class != library.item && self.program.types.is_a(class, library.item) {
                let item = self.create(class, [0.0; 2])?;
                self.send_to(item, Event::Setup, TaskSetup::for_level(), &[])?;
            }
        }
        self.hook(|hooks| hooks.prepare_room, &[]).map(drop)
    }

    /// `act_init` has ended.
    pub(super) fn begin_room(&mut self) -> Step {
        match self.sim.state.adventure.is_restoring {
            _ if !self.is_adventure() => Ok(()),
            true => self.run_entry_code_again(),
            false => self.start_entry_script(),
        }
    }

    fn start_entry_script(&mut self) -> Step {
        let room = Room { zone: self.sim.level.zone, act: self.sim.level.act };
        let script = self.sim.adventure.script(&self.program, room, 1);
        if let Some(script) = script.filter(|_| !self.sim.state.flow.level_pending) {
            let entry = self.sim.memory.start(script, TaskSetup::default(), &[0])?;
            self.sim.state.adventure.entry = entry;
        }
        Ok(())
    }

    /// Gives the interface the frame's input, and decides whether the frame has a cycle.
    pub(super) fn read_adventure_input(&mut self) -> Step {
        if !self.is_adventure() {
            return Ok(());
        }
        self.sim.memory.set_reg(reg::ROOM_NO, self.sim.level.act as i32);
        let is_blocked = self.hook(|hooks| hooks.read_controls, &[])?;
        if !is_blocked && self.sim.state.adventure.cycle_is_open {
            self.end_cycle()?;
        }
        let period = FRAMES_PER_DELAY * self.register(reg::CYCLE_DELAY) as u32;
        let state = &mut self.sim.state.adventure;
        state.since_cycle = state.since_cycle.map(|frames| frames.saturating_add(1));
        state.is_cycle_frame = !is_blocked && state.since_cycle.is_none_or(|since| since >= period);
        if state.is_cycle_frame && self.sim.state.flow.initialising.is_none() {
            state.since_cycle = Some(0);
        }
        Ok(())
    }

    pub(super) fn run_cycle(&mut self) -> Step {
        if !self.is_adventure() {
            return self.send(Event::Cycle);
        }
        if !self.sim.state.adventure.is_cycle_frame {
            return Ok(());
        }
        self.read_cycle_input()?;
        self.send(Event::Cycle)?;
        if self.hook(|hooks| hooks.is_blocked, &[])? {
            self.sim.state.adventure.cycle_is_open = true;
            return Ok(());
        }
        self.end_cycle()
    }

    fn read_cycle_input(&mut self) -> Step {
        let has_control = self.hook(|hooks| hooks.steer_ego, &[])?;
        let (memory, state) = (&mut self.sim.memory, &mut self.sim.state.adventure);
        let line = state.lines.pop_front_if(|_| has_control);
        let mut unknown = 0;
        if let Some(line) = &line {
            state.words = self.sim.adventure.dictionary.parse(line);
            unknown =
                state.words.iter().find(|word| word.is_unknown()).map_or(0, |word| word.place);
        }
        memory.set_reg(reg::INPUT_ENTERED, line.is_some().into());
        memory.set_reg(reg::INPUT_ACCEPTED, 0);
        memory.set_reg(reg::UNKNOWN_WORD_NO, unknown as i32);
        memory.set_reg(reg::KEY_PRESSED, std::mem::take(&mut state.key).into());
        Ok(())
    }

    fn end_cycle(&mut self) -> Step {
        let was_open = std::mem::take(&mut self.sim.state.adventure.cycle_is_open);
        if !was_open && self.register(reg::INPUT_ENTERED) > self.register(reg::INPUT_ACCEPTED) {
            self.hook(|hooks| hooks.answer_line, &[])?;
        }
        let spent = [
            reg::OBJECT_TOUCHING_EDGE,
            reg::OBJECT_EDGE_CODE,
            reg::ROOM_IS_NEW,
            reg::GAME_RESTARTED,
            reg::GAME_RESTORED,
        ];
        spent.into_iter().for_each(|register| self.sim.memory.set_reg(register, 0));
        Ok(())
    }

    /// Follows `update`.
    pub(super) fn move_actors(&mut self) -> Step {
        let state = &mut self.sim.state;
        state.adventure.scripts_have_run = true;
        let may_move = state.adventure.is_cycle_frame
            && !state.adventure.cycle_is_open
            && !state.flow.level_pending;
        self.hook(|hooks| hooks.run_actors, &[may_move.into()])?;

        let listener = std::mem::take(&mut self.sim.state.adventure.talk_to);
        let Some(listener) = self.sim.memory.find(listener) else { return Ok(()) };
        let mut privates = [0; PRIVATE_COUNT];
        privates[reg::TALKED_TO.number() as usize] =
            self.sim.memory.get(listener, fields::MAP_ID) as u16;
        let setup = TaskSetup::default().with_privates(privates);
        if let Outcome::Waiting(task) = self.send_to(listener, Event::Talk, setup, &[])? {
            self.sim.state.adventure.talk = task;
        }
        Ok(())
    }

    /// Ends each frame that is not paused.
    pub(super) fn advance_clock(&mut self) {
        if !self.is_adventure() {
            return;
        }
        let (memory, frames) = (&mut self.sim.memory, &mut self.sim.state.adventure.clock_frames);
        *frames = (*frames + 1) % 60;
        let mut carry = *frames == 0;
        let hands = [reg::CLOCK_SECONDS, reg::CLOCK_MINUTES, reg::CLOCK_HOURS, reg::CLOCK_DAYS];
        for (hand, turn) in hands.into_iter().zip([60, 60, 24, 256]) {
            if carry {
                carry = memory.reg(hand) + 1 >= turn;
                memory.set_reg(hand, if carry { 0 } else { memory.reg(hand) + 1 });
            }
        }
    }

    /// Ends every frame, so that a pause menu can change these too.
    pub(super) fn apply_adventure_settings(&mut self) {
        if !self.is_adventure() {
            return;
        }
        let (memory, state) = (&self.sim.memory, &mut self.sim.state);
        let volume = memory.reg(reg::SOUND_VOLUME).min(LOUDEST) * memory.reg(reg::SOUND_ON);
        state.sound.set_master_volume(f64::from(volume) / f64::from(LOUDEST));
        state.sound.set_voice_count(memory.reg(reg::SOUND_TYPE) as usize);
        state.input.set_dead_zone(memory.reg(reg::JOYSTICK_SENSITIVITY) as u8);
    }
}
