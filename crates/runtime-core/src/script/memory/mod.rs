//! All that scripts can read and write, in flat arrays that copy and hash quickly.
//!
//! One array of words holds the stack, the program's constants, and then the state: registers,
//! public variables, watches and objects. Texts and waiting scripts have arenas beside it.

mod migrate;
mod objects;
mod snapshot;
mod tasks;
mod texts;
mod value;
mod variables;
mod watches;

use std::sync::Arc;

pub use objects::Object;
pub(super) use objects::{DYING, Objects};
pub use snapshot::MemorySnapshot;
pub use tasks::{Privates, Task, TaskSetup};
pub use texts::check_length;
pub(super) use texts::{TextPool, is_text};
pub use value::{References, Value};
pub(super) use watches::Floats;

use super::fault::{Fault, FaultKind};
use super::limits::*;
use super::program::{Program, Variable};
use super::word::{List, Word};
use crate::diagnostic::Place;
use crate::registers::{self, Reg};

pub(super) type Words = [i64; MEMORY_WORDS];

/// Masking keeps any address inside the memory, so no access can panic.
#[inline(always)]
pub(super) fn index(address: u32) -> usize {
    address as usize & (MEMORY_WORDS - 1)
}

/// A place in the program, cheap to keep until a message needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location(pub(super) u32);

/// The words past the last, so that native code may add an offset to a masked base unchecked.
pub(super) const GUARD_WORDS: usize = 1 << 20;

/// The part of the memory that instructions work on, laid out for native code to reach.
#[derive(bytemuck::Zeroable)]
#[repr(C)]
pub struct Machine {
    pub(super) work_left: i64,
    // Addresses, which are set each time that native code is entered.
    pub(super) interpreter: usize,
    pub(super) step: usize,
    pub(super) slots: usize,
    pub(super) slot_count: usize,
    pub(super) bases: [u32; 256],
    pub(super) words: Words,
    guard: [i64; GUARD_WORDS],
}

pub struct Memory {
    pub(super) program: Arc<Program>,
    pub(super) machine: Box<Machine>,
    pub(super) objects: Objects,
    pub(super) texts: texts::Texts,
    pub(super) tasks: tasks::Tasks,

    // The rest lasts for one run of a script or one frame, and is not part of the state.
    /// The texts that `draw` makes. They must leave no trace in the state.
    pub(super) scratch_texts: Option<TextPool>,
    pub(super) running: TaskSetup,
    pub(super) spare_string: String,
    pub(super) caller: Location,
}

impl Memory {
    pub fn new(program: Arc<Program>) -> Self {
        let mut memory = Self {
            machine: bytemuck::zeroed_box(),
            objects: Objects::new(&program),
            texts: Default::default(),
            tasks: Default::default(),
            scratch_texts: None,
            running: TaskSetup::default(),
            spare_string: String::new(),
            caller: Location(0),
            program,
        };
        memory.allow_work();
        let constants = &memory.program.constants;
        memory.machine.words[CONSTANTS_START as usize..][..constants.len()]
            .copy_from_slice(constants);
        for row in registers::named() {
            row.ids.iter().for_each(|&reg| memory.set_reg(reg, row.default));
        }
        memory
    }

    #[inline]
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    #[inline]
    pub(super) fn word(&self, address: u32) -> i64 {
        self.machine.words[index(address)]
    }

    #[inline]
    pub(super) fn set_word(&mut self, address: u32, word: i64) {
        self.machine.words[index(address)] = word;
    }

    /// A register's low 32 bits. One that the game does not have reads 0.
    #[inline]
    pub fn reg(&self, reg: Reg) -> i32 {
        self.reg_word(reg) as i32
    }

    /// A register as a script sees it, which differs from [`Self::reg`] for the unsigned ones.
    #[inline]
    pub fn reg_word(&self, reg: Reg) -> i64 {
        self.program.banks.offset(reg).map_or(0, |offset| self.word(STATE_START + offset))
    }

    /// Stores a value, wrapped to the register's width, whatever the register's access.
    #[inline]
    pub fn set_reg(&mut self, reg: Reg, value: i32) {
        if let Some(offset) = self.program.banks.offset(reg) {
            self.set_word(STATE_START + offset, reg.fit(value.into()));
        }
    }

    #[inline]
    pub fn variable<T: Word>(&self, variable: Variable<T>) -> T {
        T::from_word(self.word(variable.0))
    }

    #[inline]
    pub fn set_variable<T: Word>(&mut self, variable: Variable<T>, value: T) {
        self.set_word(variable.0, value.into_word());
    }

    /// The items of a command's list parameter.
    pub fn items<T: Word>(&self, list: List<T>) -> impl ExactSizeIterator<Item = T> {
        (0..list.0.len).map(move |at| T::from_word(self.word(list.0.address + at)))
    }

    /// The machine, ready for native code.
    #[inline]
    pub(super) fn native_machine(&mut self) -> &mut Machine {
        let slots = self.objects.slots();
        (self.machine.slots, self.machine.slot_count) =
            (slots.as_ptr().expose_provenance(), slots.len());
        &mut self.machine
    }

    /// Where the command that is running was called.
    pub fn caller(&self) -> Location {
        self.caller
    }

    pub fn place_of(&self, location: Location) -> Option<Place> {
        Some(self.program.place(*self.program.spans.get(location.0 as usize)?))
    }

    /// Gives scripts a frame's allowance of work.
    pub fn allow_work(&mut self) {
        self.machine.work_left = WORK_PER_FRAME;
    }

    pub fn work_left(&self) -> i64 {
        self.machine.work_left
    }

    /// Takes from the frame's work. A unit is about 20 nanoseconds' worth, so a costly command
    /// charges for what it costs and a loop of such commands still ends within seconds.
    #[inline]
    pub fn charge(&mut self, work: usize) -> Result<(), Fault> {
        self.machine.work_left = self.machine.work_left.saturating_sub_unsigned(work as u64);
        if self.machine.work_left < 0 { Err(Fault::work()) } else { Ok(()) }
    }

    /// The bytes of variables, objects, texts and waiting scripts.
    pub fn state_bytes(&self) -> usize {
        (self.objects.top - STATE_START) as usize * size_of::<i64>()
            + self.texts.pool.bytes()
            + self.tasks.bytes()
    }

    /// Refuses to grow the state past its budget.
    fn make_room(&self, bytes: usize) -> Result<(), Fault> {
        if self.state_bytes() + bytes <= MAX_STATE_BYTES {
            return Ok(());
        }
        let message = format!(
            "out of memory: variables, objects, texts and scripts may take {} MiB together",
            MAX_STATE_BYTES >> 20
        );
        Err(Fault::of(FaultKind::Memory, message))
    }

    /// Frees what ended during the frame, and moves on the clock by which scripts wait.
    pub fn end_frame(&mut self) {
        self.reap_objects();
        self.reap_tasks();
        self.sweep_texts_if_due(|| 0);
    }

    /// Ends every object and script that is not persistent. No script may be running.
    pub fn end_level(&mut self) {
        self.keep_persistent_objects();
        self.keep_persistent_tasks();
    }
}
