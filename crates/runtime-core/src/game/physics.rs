//! Collision's and animation's part in a frame.

use super::{Game, Step};

impl Game {
    pub(super) fn enter_physics(&mut self) {}

    /// Sends `touch` to the objects whose boxes overlap.
    pub(super) fn touch(&mut self) -> Step {
        Ok(())
    }

    pub(super) fn animate_objects(&mut self) {}
}
