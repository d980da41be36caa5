//! The script language: [`syntax`] parses, `check` resolves names and types, `compile` writes
//! bytecode, and [`vm`] runs it on a [`Memory`].

mod bytecode;
mod command;
mod events;
mod fault;
pub mod fields;
pub mod limits;
mod memory;
mod program;
mod source;
pub mod syntax;
mod types;
pub mod vm;
mod word;

pub use bytecode::to_int;
pub use command::{Argument, Arguments, CommandInfo, Effect, Host, Parameter, TypeName};
pub use events::{Audience, Change, Event, Trigger};
pub use fault::{Fault, FaultKind};
pub use fields::Field;
pub use memory::{
    Location, Memory, MemorySnapshot, Object, Privates, References, Task, TaskSetup, Value,
    check_length,
};
pub use program::{Class, Function, Global, Handler, LibraryEntry, Program, Scope, Variable};
pub use source::{LIBRARY_PREFIX, Origin, Source, Span};
pub use types::{AssetKind, ClassId, FunctionId, Member, Type, Types};
pub(crate) use word::script_enum;
pub use word::{EnumDeclaration, List, ObjectRef, Rest, ScriptName, TaskId, Text, Word};

use crate::diagnostic::Diagnostic;
use crate::registers::Banks;
use syntax::ast::Item;

/// What the runtime and the game def offer to scripts.
pub struct Environment {
    pub commands: Vec<&'static CommandInfo>,
    /// The names of the assets of each [`AssetKind`].
    pub assets: [Vec<String>; 4],
    pub banks: Banks,
}

/// Gathers a game's scripts, and compiles them together.
#[derive(Default)]
pub struct Compiler {
    sources: Vec<Source>,
    files: Vec<Vec<Item>>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Compiler {
    /// Adds a `.hb` file. Handlers run in the order in which their files were added.
    pub fn add(&mut self, source: Source) {
        self.add_with(source, |_, _, _| Vec::new());
    }

    /// Adds a file of another language. `translate` gets the number that its spans must carry.
    pub fn add_with(
        &mut self,
        source: Source,
        translate: impl FnOnce(&Source, u32, &mut Vec<Diagnostic>) -> Vec<Item>,
    ) {
        self.files.push(translate(&source, self.sources.len() as u32, &mut self.diagnostics));
        self.sources.push(source);
    }

    /// Gives the program unless there is an error, and every error and warning.
    pub fn finish(mut self, _: &Environment) -> (Option<Program>, Vec<Diagnostic>) {
        self.diagnostics.push(Diagnostic::error("scripts cannot be compiled yet"));
        (None, self.diagnostics)
    }
}
