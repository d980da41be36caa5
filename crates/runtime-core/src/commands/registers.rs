//! Commands that take a register's ID.

use super::{Topic, commands};
use crate::registers::{Bank, Reg};
use crate::script::Fault;
use crate::sim::Sim;

pub const TOPICS: &[Topic] = &[commands! { "Registers":
    /// The value of the register with that ID. A flag reads as 0 or 1.
    reads fn reg_get(sim, id: i64) -> i64 { sim.read_register(sim.register(id)?)? }

    /// Stores a value, wrapped to the register's width.
    changes fn reg_set(sim, id: i64, value: i64) { change(sim, id, |_, _| Ok(value))? }

    /// Stores 1 or 0.
    changes fn reg_set(sim, id: i64, value: bool) { change(sim, id, |_, _| Ok(value.into()))? }

    /// Adds to a register.
    changes fn reg_add(sim, id: i64, value: i64) { change(sim, id, |_, old| Ok(old.wrapping_add(value)))? }

    /// Turns one of a register's bits on. Bit 0 is the lowest.
    changes fn reg_set_bit(sim, id: i64, bit: i64) { change(sim, id, |reg, old| Ok(old | mask(reg, bit)?))? }

    /// Turns a bit off.
    changes fn reg_clear_bit(sim, id: i64, bit: i64) { change(sim, id, |reg, old| Ok(old & !mask(reg, bit)?))? }

    /// Turns a bit over.
    changes fn reg_toggle_bit(sim, id: i64, bit: i64) { change(sim, id, |reg, old| Ok(old ^ mask(reg, bit)?))? }

    /// Whether a bit is on.
    reads fn reg_test_bit(sim, id: i64, bit: i64) -> bool {
        let register = sim.register(id)?;
        sim.read_register(register)? & mask(register, bit)? != 0
    }
}];

fn change(
    sim: &mut Sim,
    id: i64,
    new: impl FnOnce(Reg, i64) -> Result<i64, Fault>,
) -> Result<(), Fault> {
    let register = sim.register(id)?;
    let value = new(register, sim.read_register(register)?)?;
    sim.write_register(register, value)
}

fn mask(register: Reg, bit: i64) -> Result<i64, Fault> {
    let bits = match register.bank() {
        Bank::Game | Bank::User => 32,
        Bank::Story | Bank::Private => 16,
        Bank::Room => 8,
        Bank::Flag => 1,
    };
    if (0..bits).contains(&bit) {
        return Ok(1 << bit);
    }
    let bank = register.bank().name();
    Err(Fault::new(format!("there is no bit {bit}: a {bank} register has bits 0 to {}", bits - 1)))
}
