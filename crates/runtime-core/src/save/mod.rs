//! Saves: what one holds, its file format, and the files that the simulation knows of.
//!
//! The simulation touches no file. The host hands it the stored files in frame 0's input record,
//! takes new ones from a frame's output, and says in a later record how writing them went.

mod format;
mod store;

pub use format::{VERSION, is_whole};
pub use store::{MAX_SAVE_BYTES, MAX_SLOT, PROFILE, Store, slot_name};

use crate::registers::Bank;
use crate::script::{Global, Memory, Origin, References, Scope, Value};

/// A slot or the profile, by name and so apart from any one version of the game's scripts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Save {
    pub zone: u32,
    pub act: u32,
    /// Whether the level's entry code had run. It has not for a save made just after `set_level`.
    pub is_entered: bool,
    /// For each of [`Bank::SAVED`].
    pub banks: Vec<Vec<i64>>,
    pub variables: Vec<(String, Value)>,
    pub adventure: Option<Value>,
}

/// The library's variables are kept apart from a game's of the same name.
fn key(global: &Global) -> String {
    match global.origin {
        Origin::Game => global.name.clone(),
        Origin::Library => format!("hblank.{}", global.name),
    }
}

impl Save {
    /// Takes the variables of these scopes. Those of other names that it already holds stay.
    pub fn take_variables(&mut self, memory: &Memory, scopes: &[Scope]) {
        let globals =
            memory.program().globals.iter().filter(|global| scopes.contains(&global.scope));
        let taken = globals.map(|global| (key(global), memory.read(global.address, &global.ty)));
        let by_name: std::collections::BTreeMap<_, _> =
            self.variables.drain(..).chain(taken).collect();
        self.variables = by_name.into_iter().collect();
    }

    pub fn take_registers(&mut self, memory: &Memory) {
        let bank = |bank: Bank| {
            (0..memory.program().banks.len(bank))
                .map(|number| memory.reg_word(bank.at(number)))
                .collect()
        };
        self.banks = Bank::SAVED.map(bank).into();
    }

    pub fn variable(&self, global: &Global) -> Option<&Value> {
        let key = key(global);
        self.variables
            .binary_search_by(|(name, _)| name.cmp(&key))
            .ok()
            .map(|at| &self.variables[at].1)
    }

    /// Gives the variables of these scopes their saved values, as far as those still fit their types.
    /// References were not saved, and stay as they are.
    pub fn put_variables(&self, memory: &mut Memory, scopes: &[Scope]) {
        let program = memory.program().clone();
        for global in program.globals.iter().filter(|global| scopes.contains(&global.scope)) {
            if let Some(value) = self.variable(global) {
                _ = memory.write(global.address, &global.ty, value, References::Keep);
            }
        }
    }

    pub fn put_registers(&self, memory: &mut Memory) {
        for bank in Bank::SAVED {
            for number in 0..memory.program().banks.len(bank) {
                memory.set_reg(bank.at(number), self.register(bank, number) as i32);
            }
        }
    }

    pub fn register(&self, bank: Bank, number: u32) -> i64 {
        let saved =
            Bank::SAVED.iter().position(|&known| known == bank).and_then(|at| self.banks.get(at));
        saved.and_then(|values| values.get(number as usize)).copied().unwrap_or(0)
    }
}
