//! Skipping a cutscene, by running its frames unseen between two of the host's.

use crate::game::{Game, Step};
use crate::registers::GAME_PAUSED;
use crate::script::limits::WORK_PER_FRAME;

/// A skip gives up after ten minutes of the game's time, as such a cutscene may never end.
const MAX_SKIPPED_FRAMES: u32 = 10 * 60 * 60;
/// What a frame costs besides its scripts, in their units of work.
const WORK_PER_EMPTY_FRAME: i64 = 200;
/// A skip that has done this much work goes on in the next step, so the window stays alive.
const WORK_PER_STEP: i64 = 5_000_000;

impl Game {
    pub(in crate::game) fn skip_cutscene(&mut self, describe: bool) -> Step {
        if self.sim.state.adventure.skipped.is_none() {
            return Ok(());
        }
        // The unseen frames have no input, and the next seen one must not find held keys newly down.
        let input = self.sim.state.input.clone();
        let mut work = 0;
        while work < WORK_PER_STEP && self.is_still_skipping()? {
            self.run_unseen_frame()?;
            work += WORK_PER_EMPTY_FRAME + WORK_PER_FRAME - self.sim.memory.work_left();
        }
        self.sim.state.input = input;
        if describe || self.sim.output.quit { self.redraw() } else { Ok(()) }
    }

    fn is_still_skipping(&mut self) -> Step<bool> {
        let can_skip = !self.sim.output.quit
            && self.register(GAME_PAUSED) != 1
            && self.hook(|hooks| hooks.can_skip, &[])?;
        let skipped = &mut self.sim.state.adventure.skipped;
        *skipped = skipped.filter(|&count| can_skip && count < MAX_SKIPPED_FRAMES).map(|n| n + 1);
        Ok(skipped.is_some())
    }
}
