//! `game_paused`: its countdown, and the handler that runs while all else stands still.

use super::{Game, Step};
use crate::diagnostic::Diagnostic;
use crate::registers::GAME_PAUSED;
use crate::script::{Event, Object, ObjectRef, TaskSetup};
use crate::sim::PauseHandler;

impl Game {
    /// Decides whether this frame is paused. A countdown from n shows n down to 1 in the frames
    /// that it lets run.
    pub(super) fn is_paused(&mut self) -> bool {
        let (memory, flow) = (&mut self.sim.memory, &mut self.sim.state.flow);
        match memory.reg(GAME_PAUSED) {
            1 => return true,
            2.. if std::mem::take(&mut flow.pause_is_new) => {}
            count @ 2.. => memory.set_reg(GAME_PAUSED, count - 1),
            _ => {
                (flow.pause_handler, flow.paused_at) = (None, None);
                memory.stop(std::mem::take(&mut flow.pause_task));
                if let Some(object) = memory.find(std::mem::take(&mut flow.pause_object)) {
                    memory.destroy(object);
                }
            }
        }
        false
    }

    pub(super) fn run_pause_handler(&mut self) -> Step {
        let object = match self.sim.state.flow.pause_handler {
            Some(PauseHandler::Script(script)) => {
                let (memory, flow) = (&mut self.sim.memory, &mut self.sim.state.flow);
                if !memory.is_running(flow.pause_task) {
                    flow.pause_task = memory.start(script, TaskSetup::for_pause(), &[])?;
                }
                None
            }
            Some(PauseHandler::Object(reference)) => self.sim.memory.find_alive(reference),
            Some(PauseHandler::Kind(class)) => {
                if self.sim.state.flow.pause_object == ObjectRef::NONE {
                    let object = self.create(class, self.program.starting_place(class))?;
                    self.sim.state.flow.pause_object = self.sim.memory.reference(object);
                    self.send_to(object, Event::Setup, TaskSetup::for_pause(), &[])?;
                }
                self.sim.memory.find_alive(self.sim.state.flow.pause_object)
            }
            None => None,
        };
        self.warn_if_frozen(object);
        if let Some(object) = object {
            self.send_key_events(Some(object))?;
            self.send_to(object, Event::Update, TaskSetup::for_pause(), &[])?;
        }
        let owner = object.map(|object| self.sim.memory.reference(object));
        self.sim
            .memory
            .hold_tasks(|_, task| !task.setup.runs_paused && Some(task.setup.owner) != owner);
        self.resume_due_scripts(0)
    }

    fn warn_if_frozen(&mut self, object: Option<Object>) {
        let flow = &mut self.sim.state.flow;
        let is_frozen =
            object.is_none() && !matches!(flow.pause_handler, Some(PauseHandler::Script(_)));
        if is_frozen && !std::mem::replace(&mut flow.has_warned_of_pause, true) {
            let warning = Diagnostic::warning(
                "the game is paused with no pause handler, so nothing can unpause it",
            )
            .help("pause with `pause_game(handler)`, and have the handler set `game_paused = 0`");
            let place = flow.paused_at.and_then(|location| self.sim.memory.place_of(location));
            self.sim.output.warnings.push(place.into_iter().fold(warning, Diagnostic::at));
        }
    }
}
