//! Commands by which the library finds scripts, and hurries them.

use crate::adventure::{Room, find_named};
use crate::commands::{Topic, commands};
use crate::script::{Fault, ScriptName, TaskId, Text, Word};

/// A script of a `.scr` file, which takes its first current actor.
struct RoomScript(ScriptName);

impl Word for RoomScript {
    const TYPE: &'static str = "script(int)";

    fn from_word(word: i64) -> Self {
        Self(ScriptName::from_word(word))
    }

    fn into_word(self) -> i64 {
        self.0.into_word()
    }
}

pub const TOPIC: Topic = commands! { "Cutscenes":
    /// Whether this frame is one of a skipped cutscene's.
    reads fn is_skipping(sim) -> bool { sim.state.adventure.skipped.is_some() }

    /// Skips the rest of the cutscene, as the player can.
    changes fn skip_cutscene(sim) { sim.state.adventure.skipped.get_or_insert(0); }

    works fn room_script(sim, number: i64) -> RoomScript {
        let (zone, act) = (sim.level.zone, sim.level.act);
        let script = sim.adventure.script(&sim.content.program, Room { zone, act }, number);
        let missing = || Fault::new(format!("there is no script {number} in zone {zone}'s `{act}.scr`"));
        RoomScript(ScriptName(Some(script.ok_or_else(missing)?)))
    }

    works fn named_script(sim, name: Text) -> ScriptName {
        sim.memory.charge(sim.content.program.functions.len() / 8)?;
        ScriptName(Some(find_named(&sim.content.program, sim.memory.text(name))?))
    }

    reads fn this_script(sim) -> TaskId { sim.memory.running_task().id() }

    reads fn entry_script(sim) -> TaskId { sim.state.adventure.entry }

    // Entry code that runs again for `load_game` does not wait. Only `act_init` has no privates.
    reads fn is_hurried(sim) -> bool {
        let (state, task) = (&sim.state.adventure, sim.memory.running_task());
        let is_entry = state.entry != TaskId::NONE && task.id() == state.entry;
        state.is_restoring && (is_entry || task.privates.is_none())
    }
};
