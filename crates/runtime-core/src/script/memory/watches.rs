//! Change detection. Only the variables that a script asks about are compared, at each frame's end.

use super::Memory;
use crate::script::events::{Change, Event, Trigger};
use crate::script::program::Watch;
use crate::script::types::Type;
use crate::script::word::{Text, Word};

impl Memory {
    /// Takes the present values as those that later ones are compared with.
    pub fn start_watching(&mut self) {
        for Watch { address, ty, record } in &self.program.watches {
            let (from, size) = (*address as usize, self.program.types.size(ty) as usize);
            self.machine.words.copy_within(from..from + size, *record as usize + 1);
        }
    }

    /// Records what each watched variable did since the last call.
    pub fn compare_watches(&mut self) {
        for at in 0..self.program.watches.len() {
            let Watch { address, ref ty, record } = self.program.watches[at];
            let changes = if self.equal(address, record + 1, ty, Floats::Same) {
                Change::Held as i64
            } else {
                Change::Changed as i64
                    | match (self.is_true(record + 1, ty), self.is_true(address, ty)) {
                        (false, true) => Change::Pressed as i64,
                        (true, false) => Change::Released as i64,
                        _ => 0,
                    }
            };
            self.set_word(record, changes);
        }
        self.start_watching();
    }

    /// The triggers of the changes made during the previous frame, in order of declaration.
    pub fn fired_watches(&self) -> Vec<Trigger> {
        let triggers = self.program.watch_triggers.iter().zip(Event::ALL.len() as u32..);
        let fired = triggers.filter(|((watch, change), _)| {
            self.word(self.program.watches[*watch as usize].record) & *change as i64 != 0
        });
        fired.map(|(_, trigger)| Trigger(trigger)).collect()
    }

    fn is_true(&self, address: u32, ty: &Type) -> bool {
        match ty {
            Type::Float => f64::from_word(self.word(address)) != 0.0,
            _ => (0..self.program.types.size(ty)).any(|at| self.word(address + at) != 0),
        }
    }

    /// Whether the values at two addresses are equal.
    pub(in crate::script) fn equal(&self, a: u32, b: u32, ty: &Type, floats: Floats) -> bool {
        let types = &self.program.types;
        match ty {
            Type::Float => {
                let (a, b) = (f64::from_word(self.word(a)), f64::from_word(self.word(b)));
                a == b || floats == Floats::Same && a.is_nan() && b.is_nan()
            }
            Type::Text => self.text(Text(self.word(a))) == self.text(Text(self.word(b))),
            Type::Struct(id) => types.structs[id.index()]
                .fields
                .iter()
                .all(|field| self.equal(a + field.offset, b + field.offset, &field.ty, floats)),
            Type::Array(item, len) => {
                let size = types.size(item);
                (0..*len).all(|at| self.equal(a + at * size, b + at * size, item, floats))
            }
            _ => self.word(a) == self.word(b),
        }
    }
}

/// Whether a NaN equals a NaN. It does not for `==`, but one that stays NaN has not changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Floats {
    Equal,
    Same,
}
