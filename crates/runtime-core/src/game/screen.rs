//! The screens' part in a frame.

use super::{Game, Step};
use crate::script::{Event, TaskSetup};

impl Game {
    /// Sets the registers that describe the screen, before frame 0.
    pub(super) fn start_screens(&mut self) {}

    /// Resets viewports, bounds, looping, offsets, bounce, palette, water and freeze flags for a level.
    pub(super) fn enter_screens(&mut self) {}

    /// Boundary events, bounds, viewports, looping, and palette and tile animation.
    pub(super) fn update_screens(&mut self) -> Step {
        Ok(())
    }

    /// Runs `draw` for each screen, and describes the picture if asked to. It leaves the state as it was.
    pub(super) fn draw_screens(&mut self, describe: bool) -> Step {
        self.send_to_game(Event::Draw, TaskSetup::default())?;
        if describe {
            let [width, height] = self.sim.content.assets.game.resolution;
            self.picture.reset(width, height);
        }
        Ok(())
    }

    pub(super) fn advance_bounce(&mut self) {}
}
