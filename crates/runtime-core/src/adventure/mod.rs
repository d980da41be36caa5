//! What adventures need from Rust: `.scr` files, the geometry of walking, the parser of typed
//! lines, and saving actors.
//!
//! Actors, verbs, speech and the whole interface are scripts, in `assets/library/adventure/`. The
//! frame calls into them through [`Hooks`], and they call back through the adventure commands.

pub mod cast;
mod room;
mod scr;
mod spots;
mod walk;
mod words;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

pub use room::{AdventureLevel, Area, AreaKind};
use rustc_hash::{FxHashMap, FxHashSet};
pub use scr::{NamedScripts, Room, add_scripts, find_named};
pub use spots::{Spots, feet, set_feet};
pub use walk::{Bounds, Floor, Point};
pub use words::{Dictionary, Word};

use crate::assets::Assets;
use crate::script::{
    ClassId, Field, FunctionId, Memory, ObjectRef, Origin, Program, TaskId, Variable,
};

/// This subsystem's part of the state.
#[derive(Clone, Debug, Default, Hash)]
pub struct AdventureState {
    /// The frames since the last cycle, or `None` if one is due at once.
    pub since_cycle: Option<u32>,
    pub is_cycle_frame: bool,
    /// A window opened during the last cycle, which ends only once that has closed.
    pub cycle_is_open: bool,
    /// The frames counted towards the clock's next second.
    pub clock_frames: u8,
    /// The key and the lines that wait for the next cycle.
    pub key: u8,
    pub lines: VecDeque<String>,
    /// The words of the last line.
    pub words: Vec<Word>,
    /// The room's areas that are not as its map has them.
    pub switched: BTreeSet<i64>,
    pub walks: BTreeMap<ObjectRef, Walk>,
    /// The object whose `talk` handler is about to run, and then that run.
    pub talk_to: ObjectRef,
    pub talk: TaskId,
    /// The run of the room's script 1.
    pub entry: TaskId,
    /// Whether a frame in this room has come as far as its scripts.
    pub scripts_have_run: bool,
    /// From `load_game` until the save has been put back.
    pub is_restoring: bool,
    /// While a cutscene is being skipped, the frames run unseen so far.
    pub skipped: Option<u32>,
    pub restart_is_due: bool,
    /// `setup` has just run again, and what it made belongs to the level that is about to load.
    pub has_restarted: bool,
}

#[derive(Clone, Debug, Hash)]
pub struct Walk {
    pub goal: Point,
    /// The points still to pass, last first. It is `None` when the way must be found again.
    pub points: Option<Vec<Point>>,
}

/// What lasts between frames but is not state: buffers, and what is looked up once in the program.
#[derive(Default)]
pub struct AdventureScratch {
    /// `None` in a game that is not an adventure.
    pub library: Option<Library>,
    pub dictionary: Dictionary,
    /// The words of `said` patterns that have been reported as missing from the dictionary.
    pub reported: FxHashSet<String>,
    scripts: FxHashMap<(Room, i64), Option<FunctionId>>,
    floor: Option<KeptFloor>,
}

/// The floor last asked for, with all that it was made from.
struct KeptFloor {
    areas: Arc<[Area]>,
    switched: BTreeSet<i64>,
    floor: Floor,
}

/// The parts of the script library that Rust uses.
#[derive(Clone, Copy)]
pub struct Library {
    pub hooks: Hooks,
    pub hotspot: ClassId,
    pub actor: ClassId,
    pub item: ClassId,
    number: Field<i64>,
    enabled: Field<bool>,
    solid: Field<bool>,
    horizon: Variable<i64>,
}

#[derive(Clone, Copy)]
pub struct Hooks {
    pub prepare_room: FunctionId,
    pub read_controls: FunctionId,
    pub is_blocked: FunctionId,
    pub steer_ego: FunctionId,
    pub answer_line: FunctionId,
    pub run_actors: FunctionId,
    pub can_skip: FunctionId,
    pub settle_restored_room: FunctionId,
}

impl Library {
    fn find(program: &Program) -> Option<Self> {
        let function = |name| program.find_function(Origin::Library, name);
        let hotspot = program.library_class("Hotspot")?;
        Some(Self {
            hooks: Hooks {
                prepare_room: function("prepare_room")?,
                read_controls: function("read_controls")?,
                is_blocked: function("is_blocked")?,
                steer_ego: function("steer_ego")?,
                answer_line: function("answer_line")?,
                run_actors: function("run_actors")?,
                can_skip: function("can_skip")?,
                settle_restored_room: function("settle_restored_room")?,
            },
            hotspot,
            actor: program.library_class("Actor")?,
            item: program.library_class("Item")?,
            number: program.field(hotspot, "number"),
            enabled: program.field(hotspot, "enabled"),
            solid: program.field(hotspot, "solid"),
            horizon: program.variable("horizon")?,
        })
    }
}

impl AdventureScratch {
    pub fn new(assets: &Assets, program: &Program) -> Self {
        let Some(def) = &assets.game.adventure else { return Self::default() };
        let library = Library::find(program);
        debug_assert!(library.is_some(), "the adventure library lacks something that Rust uses");
        Self { library, dictionary: Dictionary::new(def), ..Self::default() }
    }

    /// A script of a room's `.scr` file.
    pub fn script(&mut self, program: &Program, room: Room, number: i64) -> Option<FunctionId> {
        let find = || program.find_function(Origin::Library, &room.function(number));
        *self.scripts.entry((room, number)).or_insert_with(find)
    }

    /// The room's floor, as its areas and its horizon now are.
    pub fn floor(
        &mut self,
        level: &AdventureLevel,
        switched: &BTreeSet<i64>,
        memory: &Memory,
    ) -> &Floor {
        let mut limits = level.bounds;
        if let Some(library) = &self.library {
            let horizon = memory.variable(library.horizon) as f64;
            limits.low = limits.nearest(Point::new(limits.low.x, horizon));
        }
        self.floor.take_if(|kept| {
            !Arc::ptr_eq(&kept.areas, &level.areas)
                || kept.switched != *switched
                || kept.floor.limits != limits
        });
        let make = || KeptFloor {
            areas: level.areas.clone(),
            switched: switched.clone(),
            floor: level.floor(limits, switched),
        };
        &self.floor.get_or_insert_with(make).floor
    }
}
