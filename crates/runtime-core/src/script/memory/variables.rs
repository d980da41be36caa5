//! The public variables as a whole, for saving and loading.

use std::hash::Hasher;

use super::{Memory, References, Value};
use crate::script::fault::Fault;
use crate::script::program::{Global, Scope};
use crate::script::types::{Type, Types};
use crate::script::word::{ObjectRef, TaskId};

/// A reference to an object or a script, and where a variable holds it.
pub struct Reference {
    address: u32,
    word: i64,
    is_task: bool,
}

impl Memory {
    fn words_of(&self, global: &Global) -> std::ops::Range<usize> {
        global.address as usize..(global.address + self.program.types.size(&global.ty)) as usize
    }

    pub fn clear_variables(&mut self) {
        for at in 0..self.program.globals.len() {
            let words = self.words_of(&self.program.globals[at]);
            self.machine.words[words].fill(0);
        }
    }

    /// It differs once a `profile var` does, and is 0 in a game with none.
    pub fn hash_of_profile(&self) -> u64 {
        let mut hash = 0;
        for global in self.program.profile_globals.iter().map(|&at| &self.program.globals[at]) {
            debug_assert_eq!(global.scope, Scope::Profile);
            let mut hasher = rustc_hash::FxHasher::with_seed(hash as usize);
            self.hash_words(&self.machine.words[self.words_of(global)], &mut hasher);
            hash = hasher.finish();
        }
        hash
    }

    pub fn references_in_variables(&self) -> Vec<Reference> {
        let mut found = Vec::new();
        for global in &self.program.globals {
            find_references(
                &self.program.types,
                &global.ty,
                global.address,
                &mut |address, is_task| {
                    found.push(Reference { address, word: self.word(address), is_task });
                },
            );
        }
        found
    }

    /// Writes references back, as `none` where what they name has ended.
    pub fn put_references(&mut self, references: &[Reference]) {
        for &Reference { address, word, is_task } in references {
            let is_live = if is_task {
                self.is_running(TaskId(word))
            } else {
                self.find_alive(ObjectRef(word)).is_some()
            };
            self.set_word(address, if is_live { word } else { 0 });
        }
    }

    /// The word that would be at an address in a variable, had it that value.
    pub fn word_if_written(
        &mut self,
        global: &Global,
        value: &Value,
        address: u32,
    ) -> Result<i64, Fault> {
        let range = self.words_of(global);
        self.charge(range.len())?;
        let kept = self.machine.words[range.clone()].to_vec();
        self.machine.words[range.clone()].fill(0);
        _ = self.write(global.address, &global.ty, value, References::Keep);
        let word = self.word(address);
        self.machine.words[range].copy_from_slice(&kept);
        Ok(word)
    }
}

fn find_references(types: &Types, ty: &Type, address: u32, found: &mut impl FnMut(u32, bool)) {
    match ty {
        Type::Object(_) | Type::Task => found(address, *ty == Type::Task),
        Type::Struct(id) => {
            types.structs[id.index()]
                .fields
                .iter()
                .for_each(|field| find_references(types, &field.ty, address + field.offset, found));
        }
        Type::Array(item, len) => (0..*len)
            .for_each(|at| find_references(types, item, address + at * types.size(item), found)),
        _ => {}
    }
}
