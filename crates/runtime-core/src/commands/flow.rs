//! Commands for levels, pausing, scripts and checks.

use super::{Topic, commands};
use crate::registers as reg;
use crate::script::{ClassId, Fault, FaultKind, Object, ScriptName, TaskId, Text};
use crate::sim::{PauseHandler, Sim};

pub const TOPICS: &[Topic] = &[commands! { "Levels, pausing and scripts":
    /// Loads a level at the next frame's start. From a pause handler, it ends the pause.
    changes fn set_level(sim, zone: i64, act: i64) {
        sim.content.act(zone, act)?;
        sim.write_register(reg::ZONE, zone)?;
        sim.write_register(reg::ACT, act)?;
        sim.write_register(reg::IN_LEVEL, 0)?;
        if sim.memory.running_task().runs_paused && sim.memory.reg(reg::GAME_PAUSED) == 1 {
            sim.write_register(reg::GAME_PAUSED, 0)?;
        }
    }

    /// Whether the game has that level.
    reads fn has_level(sim, zone: i64, act: i64) -> bool { sim.content.act(zone, act).is_ok() }

    /// The `name` in the current zone's def.
    works fn zone_name(sim) -> Text {
        let content = sim.content.clone();
        sim.memory.new_text(content.assets.zones.get(&sim.level.zone).map_or("", |zone| &zone.name))?
    }

    /// The `name` in the current act's def.
    works fn act_name(sim) -> Text {
        let content = sim.content.clone();
        let act = content.assets.act(sim.level.zone, sim.level.act);
        sim.memory.new_text(act.map_or("", |act| &act.name))?
    }

    /// Pauses from the next frame. Only the handler runs, starting again if it ends, until it sets
    /// `game_paused` to 0. It ends with the pause.
    changes fn pause_game(sim, handler: ScriptName) { pause(sim, handler.0.map(PauseHandler::Script))? }

    /// Pauses with a status object as the handler: its key events, `update` and scripts go on.
    changes fn pause_game(sim, handler: Object) {
        pause(sim, Some(PauseHandler::Object(sim.memory.reference(handler))))?
    }

    /// Pauses with a new status object of that kind, which is destroyed when the pause ends.
    changes fn pause_game(sim, handler: Option<ClassId>) { pause(sim, handler.map(PauseHandler::Kind))? }

    /// Opens the player's settings menu once this frame is over, if there is a window.
    changes fn open_settings(sim) { sim.output.opens_settings = true }

    /// Ends the game once this frame is over.
    changes fn quit(sim) { sim.output.quit = true }

    /// Ends a script, if it has not ended.
    changes fn stop(sim, script: TaskId) { sim.memory.stop(script) }

    /// Whether a script has not yet ended.
    reads fn running(sim, script: TaskId) -> bool { sim.memory.is_running(script) }

    /// Is a fault, which fails a test, unless the condition holds.
    reads fn assert(sim, condition: bool, message: Text = "") {
        if !condition {
            let message = sim.memory.text(message);
            let colon = if message.is_empty() { "" } else { ": " };
            return Err(Fault::of(FaultKind::Assertion, format!("assertion failed{colon}{message}")));
        }
    }

    /// Is a fault with that message.
    reads fn fail(sim, message: Text) { Err(Fault::new(sim.memory.text(message)))? }
}];

fn pause(sim: &mut Sim, handler: Option<PauseHandler>) -> Result<(), Fault> {
    let flow = &mut sim.state.flow;
    if std::mem::replace(&mut flow.pause_handler, handler) != handler {
        sim.memory.stop(std::mem::take(&mut flow.pause_task));
        if let Some(earlier) = sim.memory.find(std::mem::take(&mut flow.pause_object)) {
            sim.memory.destroy(earlier);
        }
    }
    sim.write_register(reg::GAME_PAUSED, 1)
}
