//! The script language: [`syntax`] parses, `check` resolves names and types, `compile` writes
//! bytecode, and [`vm`] runs it on a [`Memory`].

mod bytecode;
mod check;
mod command;
mod compile;
mod compiler;
mod events;
mod fault;
pub mod fields;
pub mod limits;
mod memory;
mod native;
mod program;
mod source;
pub mod syntax;
mod types;
pub mod vm;
mod word;

pub use bytecode::to_int;
pub use command::{Argument, Arguments, CommandInfo, Effect, Host, Parameter, TypeName};
pub use compiler::{Compiler, Environment};
pub use events::{Audience, Change, Event, Trigger};
pub use fault::{Fault, FaultKind};
pub use fields::Field;
pub use memory::{
    Location, Memory, MemorySnapshot, Object, Privates, References, Task, TaskSetup, Value,
    check_length,
};
pub use program::{Class, Function, Global, Handler, Program, Scope, Variable};
pub use source::{LIBRARY_PREFIX, Origin, Source, Span};
pub use types::{AssetKind, ClassId, FunctionId, Member, Type, Types};
pub(crate) use word::script_enum;
pub use word::{EnumDeclaration, List, ObjectRef, Rest, ScriptName, TaskId, Text, Word};
