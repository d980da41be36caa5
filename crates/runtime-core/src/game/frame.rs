//! The order of a frame.

use super::{Game, Step};
use crate::input::InputRecord;
use crate::registers::{self as reg, Reg};

impl Game {
    /// Runs one frame. Its `draw` handlers run whenever it is not skipped, since they may print,
    /// but its picture is described only if `describe` asks for that or the game quits.
    pub fn step(&mut self, input: &InputRecord, describe: bool) -> Step {
        self.begin_step();
        self.restart_if_asked()?;
        self.take_input(input);
        let is_paused = self.is_paused();
        self.sim.state.sound.begin_frame(is_paused);
        if is_paused {
            self.run_pause_handler()?;
            self.update_paused_screens();
            self.draw(describe)?;
        } else {
            if self.frame() == 0 {
                self.set_up()?;
            }
            self.run_frame(Some(describe))?;
        }
        self.sim.memory.end_frame();
        self.sim.state.flow.frame += 1;
        self.skip_cutscene(describe)?;
        self.apply_adventure_settings();
        self.store_profile_if_changed()
    }

    /// A frame that is not paused. With no `describe`, it is not drawn at all.
    fn run_frame(&mut self, describe: Option<bool>) -> Step {
        self.load_pending_level()?;

        let cues = self.step_music();
        self.send_key_events(None)?;
        self.send_variable_events()?;
        self.send_music_events(&cues)?;

        self.read_adventure_input()?;
        let is_in_level = self.sim.state.flow.initialising.is_none();
        if is_in_level {
            self.run_cycle()?;
            self.update()?;
        }
        self.move_actors()?;
        if is_in_level {
            self.touch()?;
        }
        self.resume_scripts()?;

        self.animate_objects()?;
        self.update_screens()?;
        match describe {
            Some(describe) if self.register(reg::FRAME_SKIP_COUNT) == 0 => self.draw(describe)?,
            Some(_) if self.shows_skipped_frames || self.sim.output.quit => self.redraw()?,
            _ => {}
        }

        self.advance_counters();
        self.sim.memory.compare_watches();
        Ok(())
    }

    /// A frame of a skipped cutscene. It has no input, and replays do not count it.
    pub(super) fn run_unseen_frame(&mut self) -> Step {
        self.take_input(&InputRecord::default());
        if !self.is_paused() {
            self.sim.state.sound.begin_frame(false);
            self.run_frame(None)?;
            self.sim.memory.end_frame();
        }
        Ok(())
    }

    /// Describes the present state without running a frame. What `draw` prints is dropped.
    pub fn redraw(&mut self) -> Step {
        let (printed, drawn) = (self.sim.output.printed.len(), self.sim.output.drawn);
        let outcome = self.draw(true);
        self.sim.output.printed.truncate(printed);
        self.sim.output.drawn = drawn;
        outcome
    }

    fn begin_step(&mut self) {
        self.start_profiling_frame();
        let output = &mut self.sim.output;
        output.printed.clear();
        output.warnings.clear();
        output.writes.clear();
        (output.drawn, output.opens_settings, output.quit) = (false, false, false);
    }

    fn take_input(&mut self, input: &InputRecord) {
        self.recovery = Default::default();
        self.take_stored_files(input);
        let (memory, state) = (&mut self.sim.memory, &mut self.sim.state);
        memory.allow_work();

        if let Some(platform) = input.platform {
            memory.set_reg(reg::HOST_PLATFORM, platform as i32);
        }
        for &(id, value) in &input.registers {
            let register = Reg::game(id);
            let kept = if register == reg::GAME_FLAGS { !reg::FPS_DISPLAY_FLAG } else { 0 };
            if reg::HOST_BITS.iter().any(|&(host, _)| host == register) {
                memory.set_reg(register, memory.reg(register) & kept | value & !kept);
            }
        }
        let [initial, repeat] =
            [reg::KEY_INITIAL_DELAY, reg::KEY_REPEAT_DELAY].map(|r| memory.reg(r).max(0) as u32);
        state.input.advance(input, state.flow.frame == 0, initial, repeat);
    }

    fn step_music(&mut self) -> Vec<u8> {
        let mut cues = Vec::new();
        self.sim.state.sound.take_cues(&self.sim.content.sounds, &mut cues);
        cues
    }

    fn draw(&mut self, describe: bool) -> Step {
        self.sim.output.drawn = true;
        self.sim.memory.allow_work();
        self.sim.memory.set_drawing(true);
        let fatal = std::mem::replace(&mut self.recovery.all_faults_are_fatal, true);
        let outcome = self.draw_screens(describe || self.sim.output.quit);
        self.recovery.all_faults_are_fatal = fatal;
        self.sim.memory.set_drawing(false);
        outcome
    }

    fn advance_counters(&mut self) {
        let memory = &mut self.sim.memory;
        memory.set_reg(reg::FRAME_COUNTER, memory.reg(reg::FRAME_COUNTER).wrapping_add(1));
        let count = memory.reg(reg::FRAME_SKIP_COUNT);
        let is_skipping = (0..memory.reg(reg::FRAME_SKIP)).contains(&count);
        memory.set_reg(reg::FRAME_SKIP_COUNT, if is_skipping { count + 1 } else { 0 });
        crate::commands::show_song_kind(&mut self.sim);
        self.advance_bounce();
        self.advance_clock();
        self.count_play_time();
    }
}
