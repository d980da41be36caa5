//! A running game as the host sees it. The order of a frame is in [`frame`].

mod adventure;
mod dispatch;
mod frame;
mod levels;
mod load;
mod pause;
mod physics;
mod profile;
mod reload;
mod saves;
mod screen;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use profile::Cost;

use crate::diagnostic::Diagnostic;
use crate::picture::Picture;
use crate::registers::{self as reg, Reg};
use crate::script::{MemorySnapshot, Program};
pub use crate::sim::{Content, Output};
use crate::sim::{Level, Sim, State};
use crate::sound::Mix;

/// A frame fails with one fault of a script, or with all the faults of a level's files.
pub type Step<T = ()> = Result<T, Vec<Diagnostic>>;

/// The level to start in, where it is not the game def's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    pub zone: Option<u32>,
    pub act: Option<u32>,
}

pub struct Game {
    /// Open to the inspector. A change made through it is outside any replay.
    pub sim: Sim,
    /// The content's, held apart so that it can be borrowed while scripts change the `sim`.
    program: Arc<Program>,
    picture: Picture,
    /// Whether a skipped frame is described all the same, as the last must be for a screenshot.
    pub shows_skipped_frames: bool,
    /// The host's measure, for the FPS display.
    fps: f32,
    recovery: dispatch::Recovery,
    profile: Option<profile::Profile>,
}

/// The whole state between two frames. It fits only a game with the same content.
#[derive(Clone)]
pub struct Snapshot {
    memory: MemorySnapshot,
    state: State,
    level: Arc<Level>,
}

impl Snapshot {
    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        self.memory.bytes() + size_of::<Self>()
    }

    /// The number of the frame that follows it.
    pub fn frame(&self) -> u64 {
        self.state.flow.frame
    }
}

impl Game {
    /// A game before its frame 0. With only a zone given, it starts at that zone's first act.
    pub fn new(content: Arc<Content>, start: Start) -> Step<Self> {
        let def = &content.assets.game;
        let zone = start.zone.unwrap_or(def.start_zone);
        let first_act = content.assets.zones.get(&zone).and_then(|zone| zone.acts.keys().next());
        let usual_act =
            if zone == def.start_zone { def.start_act } else { *first_act.unwrap_or(&0) };
        let act = start.act.unwrap_or(usual_act);
        content.act(zone.into(), act.into())?;

        let mut game = Self {
            program: content.program.clone(),
            sim: Sim::new(content),
            picture: Picture::default(),
            shows_skipped_frames: false,
            fps: 0.0,
            recovery: Default::default(),
            profile: None,
        };
        game.sim.memory.set_reg(reg::ZONE, zone as i32);
        game.sim.memory.set_reg(reg::ACT, act as i32);
        game.sim.state.flow.level_pending = true;
        game.start_screens();
        Ok(game)
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.sim.content
    }

    /// The number of the next frame, which is how many have run.
    pub fn frame(&self) -> u64 {
        self.sim.state.flow.frame
    }

    pub fn register(&self, register: Reg) -> i32 {
        self.sim.memory.reg(register)
    }

    /// What the last step gave.
    pub fn output(&self) -> &Output {
        &self.sim.output
    }

    /// The last picture that was described.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// What is sounding at the end of the last step.
    pub fn sound(&self) -> Mix {
        self.sim.state.sound.describe(&self.sim.content.sounds)
    }

    pub fn set_fps(&mut self, fps: f32) {
        self.fps = fps;
    }

    /// The same for the same game and input on every host.
    pub fn hash(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        let Sim { memory, state, level, .. } = &self.sim;
        (memory, state, level.zone, level.act).hash(&mut hasher);
        hasher.finish()
    }

    pub fn snapshot(&self) -> Snapshot {
        let Sim { memory, state, level, .. } = &self.sim;
        Snapshot { memory: memory.snapshot(), state: state.clone(), level: level.clone() }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.sim.memory.restore(&snapshot.memory);
        self.sim.state.clone_from(&snapshot.state);
        self.sim.level = snapshot.level.clone();
    }
}
