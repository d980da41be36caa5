//! Commands for the save slots.

use std::sync::Arc;

use super::{Topic, commands};
use crate::registers as reg;
use crate::save::{MAX_SLOT, Save, slot_name};
use crate::script::{Fault, Scope, Text};
use crate::sim::{Loading, Sim};

pub const TOPICS: &[Topic] = &[commands! { "Saves":
    /// Saves the level, the saved registers and the public variables in a slot, from 0 to 999.
    changes fn save_game(sim, slot: i64 = 0) { save_game(sim, &name_of(slot)?)? }

    /// Loads a slot's level at the next frame's start, with everything as it was saved. It ends a pause.
    changes fn load_game(sim, slot: i64 = 0) {
        let save = read(sim, slot)?.ok_or_else(|| {
            Fault::new(format!("there is no save in slot {slot}")).help("ask `has_save(slot)` first")
        })?;
        sim.state.flow.pending_load = Some(Loading::new(save));
        sim.write_register(reg::GAME_PAUSED, 0)?;
    }

    /// Whether a slot holds a save that can be loaded.
    reads fn has_save(sim, slot: i64 = 0) -> bool { matches!(sim.state.saves.get(&name_of(slot)?), Some(Ok(_))) }

    /// Whether a save has yet to reach the disk.
    reads fn is_saving(sim) -> bool { sim.state.saves.is_writing() }

    /// Why the latest save could not be written, such as a full disk, or `""`. Ask once `is_saving` is false.
    works fn save_error(sim) -> Text { sim.memory.new_text(sim.state.saves.error.as_deref().unwrap_or(""))? }

    // `saved(slot, variable)` is this, with the variable's address and its type.
    works fn saved_word(sim, slot: i64, address: i64) -> i64 {
        let Some(save) = read(sim, slot)? else { return Ok(0) };
        let (program, address) = (sim.content.program.clone(), address as u32);
        match (program.register_at(address), program.global_at(address)) {
            (Some(register), _) => save.register(register.bank(), register.number()),
            (_, Some(global)) => save.variable(global).map_or(Ok(0), |value| sim.memory.word_if_written(global, value, address))?,
            _ => 0,
        }
    }
}];

fn name_of(slot: i64) -> Result<String, Fault> {
    match slot {
        0..=MAX_SLOT => Ok(slot_name(slot)),
        _ => Err(Fault::new(format!("there is no slot {slot}: they go from 0 to {MAX_SLOT}"))),
    }
}

fn read(sim: &Sim, slot: i64) -> Result<Option<Arc<Save>>, Fault> {
    let save = sim.state.saves.get(&name_of(slot)?).transpose();
    Ok(save
        .map_err(|cause| {
            Fault::new(format!("the save in slot {slot} cannot be read, since {cause}"))
        })?
        .cloned())
}

fn save_game(sim: &mut Sim, name: &str) -> Result<(), Fault> {
    let adventure = sim.content.assets.game.adventure.is_some().then(|| sim.saved_adventure());
    let [zone, act] = [reg::ZONE, reg::ACT].map(|register| sim.memory.reg(register) as u32);
    // Just after `set_level` the save is of the coming level, unless it holds this room's actors.
    let is_on_its_way =
        sim.state.flow.level_pending && (adventure.is_none() || sim.state.flow.frame == 0);
    let (zone, act) = if is_on_its_way { (zone, act) } else { (sim.level.zone, sim.level.act) };
    sim.memory.set_reg(reg::TIMES_SAVED, sim.memory.reg(reg::TIMES_SAVED) + 1);
    let mut save = Save { zone, act, is_entered: !is_on_its_way, adventure, ..Save::default() };
    sim.memory.charge(sim.content.program.variable_words() * 4)?;
    save.take_registers(&sim.memory);
    save.take_variables(&sim.memory, &[Scope::Game, Scope::Temp]);
    let written = sim.state.saves.write(name, &save, &mut sim.output.writes);
    sim.memory.charge(
        1000 + written.map_err(|cause| Fault::new(format!("this save is too large: {cause}")))?,
    )
}
