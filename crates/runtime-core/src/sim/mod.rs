//! A running game's data, which commands read and change. [`crate::game`] holds the frame order.
//!
//! The state is `memory`, `state`, and which `level` is loaded. All else here is either immutable
//! or made again each frame, so a snapshot leaves it out.

mod adventure;
mod content;
mod flow;
mod level;
mod placements;
mod registers;

use std::sync::Arc;

pub use content::Content;
pub use flow::{Flow, Loading, PauseHandler};
pub use level::Level;
pub use placements::{Condition, Placement, Setting};

use crate::adventure::{AdventureScratch, AdventureState};
use crate::diagnostic::Diagnostic;
use crate::input::{InputState, StoredFile};
use crate::physics::{PhysicsScratch, PhysicsState};
use crate::save::Store;
use crate::screen::{ScreenScratch, ScreenState};
use crate::script::Memory;
use crate::sound::SoundState;

/// The state that scripts reach only through commands.
#[derive(Clone, Default, Hash)]
pub struct State {
    pub flow: Flow,
    pub input: InputState,
    pub random: u64,
    pub saves: Store,
    pub sound: SoundState,
    pub screen: ScreenState,
    pub physics: PhysicsState,
    pub adventure: AdventureState,
}

/// What a frame gives the host, besides its picture and its sound.
#[derive(Debug, Default)]
pub struct Output {
    /// Whole lines.
    pub printed: String,
    pub warnings: Vec<Diagnostic>,
    /// Files to store. How that went comes back in a later input record.
    pub writes: Vec<StoredFile>,
    /// Whether the frame was drawn, and not skipped.
    pub drawn: bool,
    pub opens_settings: bool,
    pub quit: bool,
}

pub struct Sim {
    pub content: Arc<Content>,
    pub memory: Memory,
    pub state: State,
    /// It is empty until the first level loads.
    pub level: Arc<Level>,
    pub output: Output,
    pub screen: ScreenScratch,
    pub physics: PhysicsScratch,
    pub adventure: AdventureScratch,
}

impl Sim {
    pub fn new(content: Arc<Content>) -> Self {
        let (assets, program) = (&content.assets, &content.program);
        Self {
            memory: Memory::new(program.clone()),
            state: State::default(),
            level: content.empty_level.clone(),
            output: Output::default(),
            screen: ScreenScratch::new(assets, program),
            physics: PhysicsScratch::new(assets, program),
            adventure: AdventureScratch::new(assets, program),
            content,
        }
    }
}
