//! Decides what the game does at each tick of the window's clock: play, wait, step, rewind or take
//! new content.
//!
//! A fault never ends the run. The game is put back to the start of the frame that failed, and that
//! frame is tried again when the author saves a fix or asks to go on.

use std::sync::Arc;
use std::time::{Duration, Instant};

use runtime_core::diagnostic::Diagnostic;
use runtime_core::game::{Content, Game, Start, Step};
use runtime_core::input::InputRecord;
use runtime_core::registers as reg;

use super::history::History;
use super::watch::Loaded;
use crate::console::{self, Faults};
use crate::session::Session;

/// Rewinding starts at the speed of play, and gains that much again after each of these.
const TICKS_TO_SPEED_UP: u64 = 45;
const FASTEST_REWIND: u64 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    TogglePause,
    StepBack,
    StepForward,
    RestartLevel,
    RestartGame,
}

/// Why the game cannot go on.
pub struct Trouble {
    pub title: &'static str,
    pub faults: Vec<Diagnostic>,
}

pub struct Transport {
    pub history: History,
    pub paused: bool,
    pub trouble: Option<Trouble>,
    /// The ticks for which rewind has been held, while it is.
    pub rewinding: Option<u64>,
    /// Something to tell the author in passing.
    pub news: Option<String>,
    /// How long the last frame took to run.
    pub frame_time: Duration,
    /// The latest that loaded. The game may have an earlier one only while it is rewinding.
    content: Arc<Content>,
    start: Start,
    step_wanted: bool,
}

impl Transport {
    /// The game has yet to run a frame.
    pub fn new(game: &Game) -> Self {
        let [zone, act] = [reg::ZONE, reg::ACT].map(|it| Some(game.register(it).cast_unsigned()));
        Self {
            history: History::new(game),
            paused: false,
            trouble: None,
            rewinding: None,
            news: None,
            frame_time: Duration::ZERO,
            content: game.content().clone(),
            start: Start { zone, act },
            step_wanted: false,
        }
    }

    pub fn is_playing(&self) -> bool {
        !self.paused && self.trouble.is_none() && self.rewinding.is_none()
    }

    /// Says whether a frame ran forwards.
    pub fn tick(&mut self, session: &mut Session, live: InputRecord) -> bool {
        if let Some(ticks) = &mut self.rewinding {
            let frames = FASTEST_REWIND.min(1 + *ticks / TICKS_TO_SPEED_UP);
            *ticks += 1;
            self.go_back(session, frames);
            return false;
        }
        self.catch_up(session);
        (std::mem::take(&mut self.step_wanted) || self.is_playing())
            && self.run_frame(session, live)
    }

    pub fn obey(&mut self, session: &mut Session, command: Command) {
        match command {
            Command::TogglePause => self.paused = self.trouble.take().is_none() && !self.paused,
            Command::StepForward => {
                (self.paused, self.trouble, self.step_wanted) = (true, None, true)
            }
            Command::StepBack => {
                self.paused = true;
                self.go_back(session, 1);
            }
            Command::RestartLevel => {
                session.game.sim.state.flow.level_pending = true;
                session.game.sim.memory.set_reg(reg::IN_LEVEL, 0);
                session.game.sim.memory.set_reg(reg::GAME_PAUSED, 0);
                self.history.pin(&session.game);
                (self.paused, self.trouble) = (false, None);
            }
            Command::RestartGame => {
                (self.paused, self.trouble) = (false, None);
                let outcome = self.start_again(session, self.content.clone());
                self.stop_on(outcome, "The game cannot start");
            }
        }
        log::debug!("dev: {command:?} at frame {}", session.game.frame());
    }

    /// Keeps a change that the inspector made, and shows it.
    pub fn edited(&mut self, game: &mut Game) {
        self.history.pin(game);
        if !self.is_playing() {
            self.redraw(game);
        }
    }

    pub fn reload(&mut self, session: &mut Session, loaded: Loaded) {
        let outcome = loaded.content.and_then(|content| self.adopt(session, content));
        if outcome.is_ok() {
            let warnings = &self.content.warnings;
            warnings.iter().for_each(console::report);
            console::say(&format!("reloaded in {} ms", loaded.saved.elapsed().as_millis()));
            self.news = Some(match warnings.first() {
                Some(first) => format!("Reloaded, with a warning: {}", first.message),
                None => "Reloaded".into(),
            });
            self.trouble = None;
            self.redraw(&mut session.game);
        }
        self.stop_on(outcome, "The game does not load");
    }

    /// Runs a frame with the input that it had before, if it has run before. In play that is only
    /// the first frame after a stop, which may be owed the answer to a save.
    fn run_frame(&mut self, session: &mut Session, live: InputRecord) -> bool {
        let (frame, earlier) = (session.game.frame(), self.history.next_input(&session.game));
        let keeps_future = self.paused && earlier.is_some();
        let input = earlier.unwrap_or_else(|| session.feed.next(live));
        if !keeps_future {
            self.history.set_next_input(&session.game, input.clone());
        }
        let started = Instant::now();
        let outcome = session.run_frame(&input, true).map_err(|Faults(faults)| faults);
        self.frame_time = started.elapsed();
        let ran = outcome.is_ok();
        if ran {
            self.history.advance(&session.game);
        } else {
            // If drawing is what fails, it fails here again, with the same message.
            let _ = self.history.seek(&mut session.game, frame);
        }
        session.feed.seek(session.game.frame());
        self.stop_on(outcome.map(drop), "The game has stopped");
        ran
    }

    fn go_back(&mut self, session: &mut Session, frames: u64) {
        let now = session.game.frame();
        // Before frame 0 has run there is nothing to see.
        let frame = now.saturating_sub(frames).max(self.history.first_frame()).max(1);
        if frame < now {
            self.trouble = None;
            let outcome = keeping_host_settings(session, |game| self.history.seek(game, frame));
            log::debug!("dev: back to frame {frame}.");
            self.stop_on(outcome, "The game has stopped");
        }
    }

    /// Brings a game that was rewound to before a reload up to date with the files.
    fn catch_up(&mut self, session: &mut Session) {
        if self.trouble.is_none() && !Arc::ptr_eq(session.game.content(), &self.content) {
            let outcome = self.adopt(session, self.content.clone());
            self.stop_on(outcome, "The game does not load");
            self.redraw(&mut session.game);
        }
    }

    fn adopt(&mut self, session: &mut Session, content: Arc<Content>) -> Step {
        if session.game.frame() == 0 {
            self.start_again(session, content.clone())?;
        } else {
            session.game.reload(content.clone())?;
            self.history.pin(&session.game);
        }
        self.content = content;
        Ok(())
    }

    fn start_again(&mut self, session: &mut Session, content: Arc<Content>) -> Step {
        keeping_host_settings(session, |game| {
            Game::new(content, self.start).map(|new| *game = new)
        })?;
        self.history = History::new(&session.game);
        Ok(())
    }

    fn redraw(&mut self, game: &mut Game) {
        if game.frame() > 0 && self.trouble.is_none() {
            self.stop_on(game.redraw(), "The game has stopped");
        }
    }

    fn stop_on(&mut self, outcome: Step, title: &'static str) {
        if let Err(faults) = outcome {
            faults.iter().for_each(console::report);
            self.trouble = Some(Trouble { title, faults });
        }
    }
}

/// Moves the game in time. The feed follows it, and the window's settings stay as they are.
fn keeping_host_settings(session: &mut Session, change: impl FnOnce(&mut Game) -> Step) -> Step {
    let settings = [reg::VSYNC, reg::GAME_FLAGS, reg::FRAME_LOCK, reg::FRAME_SKIP, reg::PIC_COUNT];
    let values = settings.map(|register| session.register(register));
    let outcome = change(&mut session.game);
    session.feed.seek(session.game.frame());
    for (register, value) in settings.into_iter().zip(values) {
        if session.register(register) != value {
            session.feed.set_register(register, value);
        }
    }
    outcome
}
