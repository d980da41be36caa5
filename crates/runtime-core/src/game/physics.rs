//! Collision's and animation's part in a frame.

use super::{Game, Step};
use crate::diagnostic::Diagnostic;
use crate::physics::{Contact, Loops, PhysicsState};
use crate::script::{Event, Fault, Object, TaskSetup, Word};

/// Looking at this many boxes costs a unit of work.
const BOXES_PER_WORK: usize = 4;

impl Game {
    pub(super) fn enter_physics(&mut self) {
        self.sim.state.physics = PhysicsState::default();
    }

    /// Sends `touch` to the objects whose boxes overlap. While a player is one of the two, it is the
    /// current one.
    pub(super) fn touch(&mut self) -> Step {
        if self.sim.memory.listeners(Event::Touch).is_empty() {
            return Ok(());
        }
        let (activity, players) = (self.activity(), self.players());
        let sim = &mut self.sim;
        let loops = [0, 1].map(|number| Loops::of(&sim.memory, number));
        let has_loops = loops.iter().any(Loops::any);
        sim.physics.touches.take_boxes(&sim.memory, &sim.content.assets, &activity, has_loops);
        let mut contacts = Vec::new();
        for at in 0.. {
            let Some(listener) = self.sim.physics.touches.listener(at) else { break };
            let (object, sim) = (listener.object, &mut self.sim);
            if !sim.memory.is_alive(object) {
                continue;
            }
            let loops = &loops[usize::from(players[1] == Some(object))];
            let looked_at = sim.physics.touches.find(
                &sim.memory,
                &self.program,
                loops,
                &listener,
                &mut contacts,
            );
            if let Err(fault) = sim.memory.charge(looked_at / BOXES_PER_WORK + contacts.len()) {
                return Err(self.blame_crowd(fault, object));
            }
            for &contact in &contacts {
                self.send_touch(object, contact, players)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn send_touch(
        &mut self,
        object: Object,
        contact: Contact,
        players: [Option<Object>; 2],
    ) -> Step {
        let memory = &self.sim.memory;
        if !(memory.is_alive(object) && memory.is_alive(contact.other)) {
            return Ok(());
        }
        let arguments = [memory.reference(contact.other).into_word()];
        let (handler, setup) = (contact.handler, TaskSetup::default());
        let number_of = |one| players.iter().position(|&player| player == Some(one));
        match number_of(object).or_else(|| number_of(contact.other)) {
            Some(number) => {
                self.as_player(number, |game| game.call(handler, Some(object), setup, &arguments))
            }
            None => self.call_in_loop(handler, Some(object), setup, &arguments),
        }
        .map(drop)
    }

    #[cold]
    fn blame_crowd(&self, fault: Fault, object: Object) -> Vec<Diagnostic> {
        let class = self.sim.memory.class_of(object);
        let message = format!(
            "too many objects touch `{}` objects in one frame",
            self.program.class_name(class)
        );
        let error = Fault::of(fault.kind, message)
            .help("spread them out, or let `on touch` take a narrower kind");
        let handlers = self.program.class(class).touch.iter().take(1);
        let places =
            handlers.map(|&(_, handler)| self.program.place(self.program.function(handler).span));
        vec![places.fold(error.diagnostic, Diagnostic::at)]
    }

    /// Lets the solids carry and push bodies, and moves animations on.
    pub(super) fn animate_objects(&mut self) -> Step {
        self.sim.space().settle_solids()?;
        let (activity, sim) = (self.activity(), &mut self.sim);
        sim.physics.animations.step(&mut sim.memory, &sim.content.assets, &activity);
        Ok(())
    }
}
