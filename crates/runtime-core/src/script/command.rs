//! What the compiler and the VM need to know of a command. The commands themselves are in
//! [`crate::commands`].

use std::fmt::Write;

use super::fault::Fault;
use super::memory::{Memory, Object};
use super::word::{EnumDeclaration, ObjectRef, Shape, Word};

/// What running a command does, which decides where it may be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Changes no state, so it may be called anywhere.
    Reads,
    /// Adds to the picture, so it is for `draw` alone.
    Paints,
    /// Changes the state, so `draw` may not call it.
    Changes,
}

/// Works a result out from the arguments alone, so the compiler can call it for a `const`.
pub type PureFunction = fn(&[i64]) -> Result<i64, Fault>;

#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub ty: TypeName,
    /// As a script would write it.
    pub default: Option<&'static str>,
}

#[derive(Debug)]
pub struct TypeName {
    pub name: &'static str,
    pub shape: Shape,
    pub declares: Option<&'static EnumDeclaration>,
}

impl TypeName {
    pub const fn of<T: Word>() -> Self {
        Self { name: T::TYPE, shape: T::SHAPE, declares: T::ENUM }
    }
}

/// A command's declaration. Several may share a name, and a call takes the first that fits.
#[derive(Debug)]
pub struct CommandInfo {
    pub name: &'static str,
    pub params: &'static [Parameter],
    pub result: TypeName,
    pub effect: Effect,
    /// A command with no doc is for the embedded library alone.
    pub doc: &'static str,
    pub pure: Option<PureFunction>,
}

impl CommandInfo {
    /// The signature as the manual shows it.
    pub fn signature(&self) -> String {
        let params = self.params.iter().map(|Parameter { name, ty, default }| {
            let mut text = match ty.shape {
                Shape::One => format!("{name}: {}", ty.name),
                Shape::List => format!("{name}: [{}]", ty.name),
                Shape::Rest => format!("{name}: {}...", ty.name),
            };
            if let Some(default) = default {
                let _ = write!(text, " = {default}");
            }
            text
        });
        let head = format!("{}({})", self.name, params.collect::<Vec<_>>().join(", "));
        if self.result.name.is_empty() { head } else { format!("{head} -> {}", self.result.name) }
    }
}

/// A Rust type that a command can take.
pub trait Argument: Sized {
    const NAME: TypeName;

    fn take(word: i64, memory: &Memory) -> Result<Self, Fault>;
}

impl<T: Word> Argument for T {
    const NAME: TypeName = TypeName::of::<T>();

    #[inline]
    fn take(word: i64, _: &Memory) -> Result<Self, Fault> {
        Ok(Self::from_word(word))
    }
}

/// Taking an [`Object`] makes a dead reference a fault, where an [`ObjectRef`] accepts one.
impl Argument for Object {
    const NAME: TypeName = TypeName::of::<ObjectRef>();

    #[inline]
    fn take(word: i64, memory: &Memory) -> Result<Self, Fault> {
        memory.find(ObjectRef(word)).ok_or_else(|| Fault::reference(word))
    }
}

/// What a script runs inside: the owner of the memory and of the commands.
pub trait Host {
    fn memory(&mut self) -> &mut Memory;

    /// Runs the command with that index, whose arguments are the words from `arguments` on.
    fn command(&mut self, index: u32, arguments: Arguments) -> Result<i64, Fault>;
}

/// Where a command's next argument is.
#[derive(Debug)]
pub struct Arguments(pub(super) u32);

impl Arguments {
    #[inline]
    pub fn take<T: Argument>(&mut self, memory: &Memory) -> Result<T, Fault> {
        self.0 += 1;
        T::take(memory.word(self.0 - 1), memory)
    }
}
