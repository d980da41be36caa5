//! A script's reads and writes of registers by ID, with the rules that its writes must obey.

use super::Sim;
use crate::registers::{self as reg, Bank, Reg};
use crate::script::Fault;

impl Sim {
    pub fn register(&self, id: i64) -> Result<Reg, Fault> {
        self.content.program.banks.find(id).map_err(Fault::new)
    }

    pub fn read_register(&self, register: Reg) -> Result<i64, Fault> {
        Ok(match register.bank() {
            Bank::Private => {
                let privates = self.memory.running_task().privates.ok_or_else(no_privates)?;
                privates[register.number() as usize].into()
            }
            _ => self.memory.reg_word(register),
        })
    }

    pub fn write_register(&mut self, register: Reg, value: i64) -> Result<(), Fault> {
        let value = register.fit(value);
        match register.bank() {
            Bank::Private => {
                let privates = self.memory.privates().ok_or_else(no_privates)?;
                privates[register.number() as usize] = value as u16;
            }
            Bank::Game => {
                if let Some(refusal) = register.refusal() {
                    return Err(Fault::new(refusal));
                }
                if !register.is_unused() {
                    self.memory.set_reg(register, value as i32);
                    self.after_write(register, value as i32);
                }
            }
            _ => self.memory.set_reg(register, value as i32),
        }
        Ok(())
    }

    /// Most registers are read when they are needed. These act on the write itself.
    fn after_write(&mut self, register: Reg, value: i32) {
        let (memory, flow) = (&mut self.memory, &mut self.state.flow);
        let screen = (memory.reg(reg::CURR_SCREEN) & 1) as usize;
        match register {
            reg::IN_LEVEL => {
                flow.level_pending = value == 0;
                flow.level_asked_at = flow.level_pending.then(|| memory.caller());
            }
            reg::GAME_PAUSED => (flow.paused_at, flow.pause_is_new) = (Some(memory.caller()), true),
            reg::MAIN_VPX => memory.set_reg(reg::VPXR[screen], value),
            reg::MAIN_VPY => memory.set_reg(reg::VPYR[screen], value),
            _ if register == reg::VPXR[screen] => memory.set_reg(reg::MAIN_VPX, value),
            _ if register == reg::VPYR[screen] => memory.set_reg(reg::MAIN_VPY, value),
            _ => {}
        }
    }
}

fn no_privates() -> Fault {
    Fault::new("a level script (`setup` or `act_init`) has no private variables")
        .help("use a `var`, or `start` a script that uses them")
}
