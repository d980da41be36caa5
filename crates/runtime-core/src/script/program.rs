//! A game's scripts, compiled. A program never changes, so it stays outside the state.

use std::marker::PhantomData;

use super::bytecode::{Op, Pc, Slot};
use super::command::PureFunction;
use super::events::{Change, Trigger};
use super::fields::{self, Field};
use super::limits::STATE_START;
use super::memory::TextPool;
use super::native::Native;
use super::source::{Origin, Source, Span};
use super::types::{ClassId, FunctionId, Member, Signature, Type, Types};
use super::word::Word;
use crate::diagnostic::Place;
use crate::registers::{Banks, Reg, loose};

/// The method that gives an object's fields those starting values that are not constant.
pub(super) const INIT_METHOD: u32 = 0;
/// The method that is an object's `setup` handler.
pub(super) const SETUP_METHOD: u32 = 1;

#[derive(Debug)]
pub struct Function {
    /// As a call stack shows it: `Crab.patrol`, `on update`.
    pub name: String,
    pub signature: Signature,
    pub span: Span,
    pub origin: Origin,
    /// Whether a call of it can reach a `wait`.
    pub waits: bool,
    pub persistent: bool,
    /// Whether a variable may hold it, as it cannot a method or a handler.
    pub(super) is_value: bool,
    /// What it, or anything that it calls, does. The VM needs these for calls through values.
    pub(super) changes_state: bool,
    pub(super) paints: bool,
    /// Its whole source, and the types of its locals, by which a reload tells whether it changed.
    pub(super) extent: Span,
    pub(super) locals: Vec<Type>,
    pub(super) code: std::ops::Range<Pc>,
    pub(super) frame_words: u32,
    /// The work that a call of it pays.
    pub(super) cost: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Class {
    /// Whether its objects are HUDs or menus, placed on the screen and not in the level.
    pub is_status: bool,
    /// Its `touch` handlers, each with the kind of object that it takes.
    pub touch: Vec<(ClassId, FunctionId)>,
    /// The words of a new object.
    pub(super) template: Vec<i64>,
    pub(super) methods: Vec<Option<FunctionId>>,
    /// For each trigger.
    pub(super) handlers: Vec<Option<FunctionId>>,
    /// The rosters that list its objects: one for each class that it is, and each trigger it handles.
    pub(super) rosters: Vec<u32>,
}

/// How long a public variable keeps its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The whole game. It is saved in a slot.
    Game,
    /// Until a level loads. It is saved in a slot too.
    Temp,
    /// It belongs to the player, outside the slots.
    Profile,
}

#[derive(Debug)]
pub struct Global {
    pub name: String,
    pub ty: Type,
    pub scope: Scope,
    pub origin: Origin,
    pub address: u32,
}

/// A public variable of the library, of a known type.
#[derive(Debug)]
pub struct Variable<T>(pub(super) u32, PhantomData<fn() -> T>);

impl<T> Clone for Variable<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Variable<T> {}

/// One of the game's own handlers, as opposed to an object's.
#[derive(Clone, Copy, Debug)]
pub struct Handler {
    pub function: FunctionId,
    pub zone: Option<u32>,
}

/// A variable or register whose changes a script asks about.
#[derive(Debug)]
pub(super) struct Watch {
    pub address: u32,
    pub ty: Type,
    /// The word that holds its [`Change`] bits. A copy of its last value follows.
    pub record: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FormatSpec {
    pub fill: Option<char>,
    pub align: Option<std::fmt::Alignment>,
    pub plus: bool,
    pub zeros: bool,
    pub width: u16,
    pub precision: Option<u16>,
    /// `x`, `X` or `b`.
    pub radix: Option<char>,
}

#[derive(Debug)]
pub(super) enum FormatPart {
    Literal(String),
    Value { slot: Slot, ty: Type, spec: FormatSpec },
}

#[derive(Debug)]
pub struct Program {
    pub sources: Vec<Source>,
    pub types: Types,
    pub banks: Banks,
    pub functions: Vec<Function>,
    pub classes: Vec<Class>,
    pub globals: Vec<Global>,
    /// Gives every public variable its starting value.
    pub init_globals: FunctionId,
    /// Gives the `temp` variables theirs again.
    pub init_temps: FunctionId,
    /// The indexes of the `profile var`s.
    pub(super) profile_globals: Vec<usize>,
    pub native: Native,
    pub(super) code: Vec<Op>,
    /// For each instruction.
    pub(super) spans: Vec<Span>,
    pub(super) constants: Vec<i64>,
    pub(super) texts: TextPool,
    pub(super) formats: Vec<Vec<FormatPart>>,
    pub(super) compared: Vec<Type>,
    pub(super) pure_commands: Vec<PureFunction>,
    /// The game's handlers for each trigger.
    pub(super) handlers: Vec<Vec<Handler>>,
    pub(super) watches: Vec<Watch>,
    /// The triggers that follow the events: each is a watch's index and a change.
    pub(super) watch_triggers: Vec<(u32, Change)>,
    /// The words of registers, variables and watches. Objects come after them.
    pub(super) fixed_words: u32,
}

impl Program {
    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.index()]
    }

    pub fn class(&self, id: ClassId) -> &Class {
        &self.classes[id.index()]
    }

    pub fn class_name(&self, id: ClassId) -> &str {
        &self.types.classes[id.index()].name
    }

    pub fn class_ids(&self) -> impl DoubleEndedIterator<Item = ClassId> + use<> {
        (0..self.classes.len() as u32).map(ClassId)
    }

    /// The game's own handlers for a trigger, in the order in which they run.
    pub fn handlers(&self, trigger: impl Into<Trigger>) -> &[Handler] {
        &self.handlers[trigger.into().0 as usize]
    }

    /// The handler that objects of a class have for a trigger.
    #[inline]
    pub fn handler(&self, class: ClassId, trigger: impl Into<Trigger>) -> Option<FunctionId> {
        self.class(class).handlers[trigger.into().0 as usize]
    }

    /// The method to run, before any other, on an object that Rust has spawned.
    pub fn init_method(&self, class: ClassId) -> Option<FunctionId> {
        self.class(class).methods[INIT_METHOD as usize]
    }

    /// The `x` and `y` of an object that nothing places.
    pub fn starting_place(&self, class: ClassId) -> [f64; 2] {
        [fields::X, fields::Y]
            .map(|field| f64::from_word(self.class(class).template[field.0 as usize]))
    }

    /// The kind that a name means to a game: its own, or else the library's.
    pub fn find_class(&self, name: &str) -> Option<ClassId> {
        let classes = &self.types.classes;
        let own = classes.iter().position(|class| !class.built_in && class.name == name);
        own.map(|index| ClassId(index as u32)).or_else(|| self.library_class(name))
    }

    pub fn library_class(&self, name: &str) -> Option<ClassId> {
        let name = loose(name);
        let mut classes = self.types.classes.iter();
        let index = classes.position(|class| class.built_in && loose(&class.name) == name)?;
        Some(ClassId(index as u32))
    }

    /// The field that a name means to a game: its own, or else a built-in one.
    pub fn find_field(&self, class: ClassId, name: &str) -> Option<&Member> {
        let fields = || self.types.fields(class);
        fields().find(|field| !field.built_in && field.name == name).or_else(|| {
            let name = loose(name);
            fields().find(|field| field.built_in && loose(&field.name) == name)
        })
    }

    /// A field that the library declares. Use it only on objects of that class.
    ///
    /// # Panics
    /// If the library declares no such field of that type.
    pub fn field<T: Word>(&self, class: ClassId, name: &str) -> Field<T> {
        let mut fields = self.types.fields(class);
        let field = fields.find(|field| field.built_in && field.name == name);
        let field = field.filter(|field| self.holds::<T>(&field.ty));
        Field(
            field.unwrap_or_else(|| panic!("no library field `{name}: {}`", T::TYPE)).offset,
            PhantomData,
        )
    }

    /// A public variable that the library declares.
    pub fn variable<T: Word>(&self, name: &str) -> Option<Variable<T>> {
        let mut globals = self.globals.iter().filter(|global| global.origin == Origin::Library);
        let global = globals.find(|global| global.name == name && self.holds::<T>(&global.ty))?;
        Some(Variable(global.address, PhantomData))
    }

    fn holds<T: Word>(&self, ty: &Type) -> bool {
        match ty {
            Type::Object(_) => T::TYPE == "Object",
            _ => self.types.name(ty) == T::TYPE,
        }
    }

    /// A function or script by its whole name, such as `say` or `Crab.patrol`.
    pub fn find_function(&self, origin: Origin, name: &str) -> Option<FunctionId> {
        let index = self.functions.iter().position(|f| f.origin == origin && f.name == name)?;
        Some(FunctionId(index as u32))
    }

    /// The address and type of a register, unless it is private.
    pub fn register(&self, reg: Reg) -> Option<(u32, Type)> {
        Some((STATE_START + self.banks.offset(reg)?, Type::of_register(reg)))
    }

    pub fn register_at(&self, address: u32) -> Option<Reg> {
        self.banks.at_offset(address.checked_sub(STATE_START)?)
    }

    /// The public variable that has a word at an address.
    pub fn global_at(&self, address: u32) -> Option<&Global> {
        self.globals
            .iter()
            .find(|global| address.wrapping_sub(global.address) < self.types.size(&global.ty))
    }

    /// The words of all registers and public variables.
    pub fn variable_words(&self) -> usize {
        self.fixed_words as usize
    }

    pub fn place(&self, span: Span) -> Place {
        span.place(&self.sources)
    }

    /// The function that holds an instruction.
    pub(super) fn function_at(&self, pc: Pc) -> FunctionId {
        FunctionId(self.functions.partition_point(|function| function.code.end <= pc) as u32)
    }
}
