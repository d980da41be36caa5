//! Running handlers and scripts: who gets an event and in what order, and what a fault does.

use super::{Game, Step};
use crate::registers as reg;
use crate::screen::Activity;
use crate::script::vm::{self, Outcome};
use crate::script::{Event, Fault, FaultKind, FunctionId, Object, ObjectRef, TaskSetup, Trigger};

/// The most faults that `on error` is given in one frame. One more ends the game.
const MAX_RECOVERIES: u32 = 100;

/// Handlers are looked up this many at a time, so that the processor need not wait for each lookup
/// after guessing wrongly which handler comes next.
const BATCH: usize = 64;

/// How far a game with an `on error` handler may still go in this frame.
#[derive(Default)]
pub struct Recovery {
    pub all_faults_are_fatal: bool,
    count: u32,
    had_more_work: bool,
}

impl Game {
    /// Runs a handler or a function, with `object` as its `self`.
    pub(super) fn call(
        &mut self,
        function: FunctionId,
        object: Option<Object>,
        setup: TaskSetup,
        arguments: &[i64],
    ) -> Step<Outcome> {
        self.call_in_loop(function, object, setup, arguments)
    }

    /// The same, written out where thousands of objects are called in turn.
    #[inline(always)]
    pub(super) fn call_in_loop(
        &mut self,
        function: FunctionId,
        object: Option<Object>,
        setup: TaskSetup,
        arguments: &[i64],
    ) -> Step<Outcome> {
        let started = self.profile.as_ref().map(|profile| profile.now());
        let outcome = vm::call(&mut self.sim, &self.program, function, object, setup, arguments);
        if let (Some(profile), Some(started)) = (&mut self.profile, started) {
            profile.add(function, started);
        }
        outcome.or_else(|fault| self.recover(fault).map(|()| Outcome::Nothing))
    }

    /// Sends a trigger to one object, if it handles it and has not been destroyed.
    #[inline]
    pub(super) fn send_to(
        &mut self,
        object: Object,
        trigger: impl Into<Trigger>,
        setup: TaskSetup,
        arguments: &[i64],
    ) -> Step<Outcome> {
        let memory = &self.sim.memory;
        match self.program.handler(memory.class_of(object), trigger) {
            Some(handler) if memory.is_alive(object) => {
                self.call(handler, Some(object), setup, arguments)
            }
            _ => Ok(Outcome::Nothing),
        }
    }

    /// Runs the game's own handlers for a trigger.
    pub(super) fn send_to_game(&mut self, trigger: impl Into<Trigger>, setup: TaskSetup) -> Step {
        let trigger = trigger.into();
        let is_before_any_level = trigger == Event::Setup.into();
        let zone =
            if is_before_any_level { self.register(reg::ZONE) as u32 } else { self.sim.level.zone };
        for at in 0..self.program.handlers(trigger).len() {
            let handler = self.program.handlers(trigger)[at];
            if handler.zone.is_none_or(|only| only == zone) {
                let outcome = self.call(handler.function, None, setup, &[])?;
                self.note_waiting(trigger, outcome);
            }
        }
        Ok(())
    }

    /// Sends a trigger to the game, and then to the active objects that were there before.
    pub(super) fn send(&mut self, trigger: impl Into<Trigger>) -> Step {
        let trigger = trigger.into();
        let count = self.sim.memory.listeners(trigger).len();
        self.send_to_game(trigger, TaskSetup::default())?;
        self.send_to_objects(trigger, count, |_| true)
    }

    #[inline]
    fn send_to_objects(
        &mut self,
        trigger: Trigger,
        count: usize,
        wanted: impl Fn(Object) -> bool,
    ) -> Step {
        if count == 0 {
            return Ok(());
        }
        let activity = self.activity();
        let players = self.players();
        let mut batch = Vec::with_capacity(BATCH.min(count));
        for from in (0..count).step_by(BATCH) {
            let memory = &self.sim.memory;
            let objects = memory.listeners(trigger)[from..count.min(from + BATCH)].iter();
            batch.extend(objects.filter(|&&object| wanted(object)).filter_map(|&object| {
                Some((object, self.program.handler(memory.class_of(object), trigger)?))
            }));
            for (object, handler) in batch.drain(..) {
                if !self.sim.memory.is_alive(object)
                    || !activity.is_active(&self.sim.memory, object)
                {
                    continue;
                }
                match players.iter().position(|&player| player == Some(object)) {
                    Some(number) => self.as_player(number, |game| {
                        game.call(handler, Some(object), TaskSetup::default(), &[])
                    })?,
                    None => self.call_in_loop(handler, Some(object), TaskSetup::default(), &[])?,
                };
            }
        }
        Ok(())
    }

    pub(super) fn activity(&self) -> Activity {
        Activity::new(&self.sim.memory, &self.sim.state.screen)
    }

    pub(super) fn players(&self) -> [Option<Object>; 2] {
        [0, 1].map(|number| self.sim.memory.find_alive(self.sim.state.screen.player(number)))
    }

    /// Runs something with `curr_player` set, and then puts that back.
    pub(super) fn as_player<T>(&mut self, number: usize, run: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.register(reg::CURR_PLAYER);
        self.sim.memory.set_reg(reg::CURR_PLAYER, number as i32);
        let result = run(self);
        self.sim.memory.set_reg(reg::CURR_PLAYER, before);
        result
    }

    /// The game's `update`, the players', and then the other objects' in spawn order.
    pub(super) fn update(&mut self) -> Step {
        let (trigger, players) = (Trigger::from(Event::Update), self.players());
        let count = self.sim.memory.listeners(trigger).len();
        self.send_to_game(trigger, TaskSetup::default())?;
        for (number, player) in players.into_iter().enumerate() {
            let is_repeat = number == 1 && player == players[0];
            if let Some(player) =
                player.filter(|&p| !is_repeat && self.activity().is_active(&self.sim.memory, p))
            {
                self.as_player(number, |game| {
                    game.send_to(player, trigger, TaskSetup::default(), &[])
                })?;
            }
        }
        self.send_to_objects(trigger, count, |object| !players.contains(&Some(object)))
    }

    /// Sends the key events to everyone, or while paused to the one object that handles the pause.
    pub(super) fn send_key_events(&mut self, only: Option<Object>) -> Step {
        let any = self.sim.state.input.any();
        let events = [
            (any.pressed, Event::KeyPressed),
            (any.held, Event::KeyHeld),
            (any.released, Event::KeyReleased),
            (any.repeated, Event::KeyRepeated),
        ];
        for (_, event) in events.into_iter().filter(|(happened, _)| *happened) {
            match only {
                Some(object) => {
                    self.send_to(object, event, TaskSetup::for_pause(), &[]).map(drop)?
                }
                None => self.send(event)?,
            }
        }
        Ok(())
    }

    pub(super) fn send_variable_events(&mut self) -> Step {
        self.sim.memory.fired_watches().into_iter().try_for_each(|trigger| self.send(trigger))
    }

    pub(super) fn send_music_events(&mut self, cues: &[u8]) -> Step {
        cues.iter().try_for_each(|&cue| {
            self.sim.memory.set_reg(reg::XM_EFFECT_PARAM, cue.into());
            self.send(Event::XmEvent)
        })
    }

    /// Resumes the scripts that are due, in the order in which they were started. The scripts of
    /// an object that is frozen or out of range lose no time from their waits, nor does a pause
    /// handler during a countdown.
    pub(super) fn resume_scripts(&mut self) -> Step {
        let activity = self.activity();
        let pause_task = self.sim.state.flow.pause_task;
        self.sim.memory.hold_tasks(|memory, task| {
            let is_inactive = |owner| !activity.is_active(memory, owner);
            task.id() == pause_task
                || task.setup.owner != ObjectRef::NONE
                    && memory.find(task.setup.owner).is_some_and(is_inactive)
        });
        self.resume_due_scripts(0)
    }

    pub(super) fn resume_due_scripts(&mut self, mut from: usize) -> Step {
        let players = [0, 1].map(|number| self.sim.state.screen.player(number));
        while let Some(at) = self.sim.memory.next_due_task(from) {
            from = at + 1;
            let owner = self.sim.memory.tasks()[at].setup.owner;
            match players.iter().position(|&player| player == owner && owner != ObjectRef::NONE) {
                Some(number) => self.as_player(number, |game| game.resume(at))?,
                None => self.resume(at)?,
            }
            if self.sim.state.flow.initialising.is_some() {
                self.finish_initialising_if_done()?;
            }
        }
        self.finish_initialising_if_done()
    }

    #[inline]
    fn resume(&mut self, at: usize) -> Step {
        let started = self.profile.as_ref().map(|profile| profile.now());
        let outcome = vm::resume(&mut self.sim, &self.program, at);
        if let (Some(profile), Some(started)) = (&mut self.profile, started) {
            profile.add(self.sim.memory.tasks()[at].function, started);
        }
        outcome.or_else(|fault| self.recover(fault))
    }

    /// Gives a fault to the game's `on error` handlers, if it has any. A failed `assert` is never
    /// theirs, so that tests still fail.
    #[cold]
    fn recover(&mut self, fault: Fault) -> Step {
        let is_handled = !self.program.handlers(Event::Error).is_empty()
            || !self.sim.memory.listeners(Event::Error).is_empty();
        let recovery = &mut self.recovery;
        let is_out_of_work = fault.kind == FaultKind::Work;
        if !is_handled
            || recovery.all_faults_are_fatal
            || recovery.count >= MAX_RECOVERIES
            || fault.kind == FaultKind::Assertion
            || is_out_of_work && std::mem::replace(&mut recovery.had_more_work, true)
        {
            return Err(fault.into());
        }
        recovery.count += 1;
        let memory = &mut self.sim.memory;
        if is_out_of_work {
            memory.allow_work();
        }
        let line = fault.diagnostic.place.as_ref().map_or(0, |place| place.line);
        memory.set_reg(reg::ERROR_CODE, fault.kind as i32);
        memory.set_reg(reg::ERROR_INFORMATION, line.min(255) as i32);
        self.sim.output.warnings.push(fault.diagnostic.into_warning());
        self.recovery.all_faults_are_fatal = true;
        let outcome = self.send(Event::Error);
        self.recovery.all_faults_are_fatal = false;
        outcome
    }
}
