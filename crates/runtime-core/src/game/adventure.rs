//! An adventure's part in a frame.

use super::{Game, Step};
use crate::script::Event;

impl Game {
    /// A level has loaded, and its objects are not yet spawned.
    pub(super) fn enter_room(&mut self) -> Step {
        Ok(())
    }

    /// `act_init` has ended.
    pub(super) fn begin_room(&mut self) -> Step {
        Ok(())
    }

    /// Whether the room's entry script is still at work. After `load_game`, the save's values are
    /// put back at the end of each frame until it is not.
    pub(super) fn is_entering_room(&self) -> bool {
        false
    }

    pub(super) fn run_cycle(&mut self) -> Step {
        self.send(Event::Cycle)
    }

    /// Follows `update`.
    pub(super) fn move_actors(&mut self) -> Step {
        Ok(())
    }

    /// Ends each frame that is not paused.
    pub(super) fn advance_clock(&mut self) {}
}
