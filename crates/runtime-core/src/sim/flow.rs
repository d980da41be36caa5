//! Where a game is in its run: the frame, the level's state machine and the pause.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::save::Save;
use crate::script::{ClassId, FunctionId, Location, ObjectRef, TaskId};

#[derive(Clone, Debug, Default, Hash)]
pub struct Flow {
    /// The steps taken, paused ones included. Replays count these.
    pub frame: u64,
    /// Whether a level loads at the next frame's start.
    pub level_pending: bool,
    /// The script that asked for it.
    pub level_asked_at: Option<Location>,
    /// While the level is initialising, the `act_init` handlers that are waiting.
    pub initialising: Option<Vec<TaskId>>,
    /// The save that `load_game` asked for.
    pub pending_load: Option<Loading>,
    /// The save whose level is initialising.
    pub loading: Option<Loading>,
    pub pause_handler: Option<PauseHandler>,
    /// The script or object that was made from `pause_handler` for this pause.
    pub pause_task: TaskId,
    pub pause_object: ObjectRef,
    /// The script that last wrote `game_paused`.
    pub paused_at: Option<Location>,
    /// Whether that was in the previous frame, which a countdown does not count.
    pub pause_is_new: bool,
    pub has_warned_of_pause: bool,
    /// The frames played in this second of the play time that the story variables count.
    pub play_frames: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PauseHandler {
    /// Started again whenever the game is paused and it is not running.
    Script(FunctionId),
    Object(ObjectRef),
    /// Spawned when the pause begins, and destroyed when it ends.
    Kind(ClassId),
}

#[derive(Clone, Debug)]
pub struct Loading {
    pub save: Arc<Save>,
    /// The scripts after this one were started by the level's entry code.
    pub last_task: TaskId,
}

impl Loading {
    pub fn new(save: Arc<Save>) -> Self {
        Self { save, last_task: TaskId::NONE }
    }
}

/// The store's hash covers what the save holds.
impl Hash for Loading {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.save.zone, self.save.act, self.last_task).hash(hasher);
    }
}
