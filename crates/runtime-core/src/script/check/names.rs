//! What a name means.
//!
//! Locals hide fields, fields hide globals, and all of a game's names hide built-in ones. Built-in
//! names match loosely. The library's own code sees no name of the game's.

use rustc_hash::FxHashMap;

use super::Checker;
use super::body::Binding;
use super::intrinsics::Intrinsic;
use crate::diagnostic::Diagnostic;
use crate::registers::{Register, loose};
use crate::script::source::Span;
use crate::script::syntax::ast::Name;
use crate::script::types::{ClassId, EnumId, FunctionId, Member, StructId, Type};

#[derive(Clone, Debug)]
pub enum Meaning {
    Local(Binding),
    Field(Member),
    Method(FunctionId),
    Constant(usize),
    Global(usize),
    Register(&'static Register),
    Function(FunctionId),
    Command(u32),
    Intrinsic(Intrinsic),
    Enum(EnumId),
    Struct(StructId),
    Class(ClassId),
    /// Its declaration could not be parsed.
    Broken,
}

/// Where a name stands. What cannot stand there does not hide what can, so `var max = max(a, b)`
/// is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Value,
    Call,
    Type,
}

pub struct Entry {
    pub name: String,
    pub meaning: Meaning,
    /// Whether a game may use it, if it is built in.
    pub is_public: bool,
    pub span: Span,
}

/// The top level's names, or one class's own.
#[derive(Default)]
pub struct Names {
    game: FxHashMap<String, Entry>,
    /// By their loose form.
    built_in: FxHashMap<String, Vec<Entry>>,
    /// All of them, in order, for suggestions.
    spellings: Vec<(String, bool)>,
}

/// The rounds of a search, in order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Round {
    Game,
    Exact,
    Loose,
}

impl Names {
    pub fn add_built_in(&mut self, name: &str, meaning: Meaning, is_public: bool, span: Span) {
        self.spellings.push((name.to_owned(), is_public));
        self.built_in.entry(loose(name)).or_default().push(Entry {
            name: name.to_owned(),
            meaning,
            is_public,
            span,
        });
    }

    pub fn game(&self, name: &str) -> Option<&Entry> {
        self.game.get(name)
    }

    fn matches<'n>(
        &'n self,
        name: &'n str,
        key: &str,
        round: Round,
    ) -> impl Iterator<Item = &'n Entry> + use<'n> {
        let entries = match round {
            Round::Game => self.game.get(name).map(std::slice::from_ref),
            _ => self.built_in.get(key).map(Vec::as_slice),
        };
        entries
            .unwrap_or(&[])
            .iter()
            .filter(move |entry| round != Round::Exact || entry.name == name)
    }
}

impl Checker<'_> {
    /// Declares a name at the top level, or in a class. Only the library's functions may overload.
    pub(super) fn add_name(
        &mut self,
        class: Option<ClassId>,
        name: &Name,
        doc: &str,
        meaning: Meaning,
    ) {
        let is_library = self.is_library(name.span);
        let names = class.map_or(&mut self.names, |class| &mut self.classes[class.index()].names);
        let earlier = if is_library {
            let is_callable = |m: &Meaning| {
                matches!(m, Meaning::Function(_) | Meaning::Command(_) | Meaning::Intrinsic(_))
            };
            let same = names.matches(&name.text, &loose(&name.text), Round::Exact);
            same.filter(|entry| !is_callable(&entry.meaning) && !is_callable(&meaning))
                .map(|entry| entry.span)
                .next()
        } else {
            names.game.get(&name.text).map(|entry| entry.span)
        };
        match earlier {
            Some(earlier) => {
                self.clash(name.span, format!("`{}` is declared twice", name.text), earlier)
            }
            None if is_library => {
                names.add_built_in(&name.text, meaning, !doc.is_empty(), name.span)
            }
            None => {
                names.spellings.push((name.text.clone(), true));
                names.game.insert(
                    name.text.clone(),
                    Entry { name: name.text.clone(), meaning, is_public: true, span: name.span },
                );
            }
        }
    }

    /// All that a name can mean where it stands: one thing, or several built-in functions.
    pub(super) fn look_up(&mut self, name: &str, span: Span, usage: Use) -> Vec<Meaning> {
        if let Some(binding) = self.body.find(name) {
            let local = Meaning::Local(binding.clone());
            if self.suits(&local, usage) {
                return vec![local];
            }
        }
        let class = self.body.class.filter(|_| usage != Use::Type);
        self.search(class, true, name, span, usage)
    }

    /// What a name means after a dot.
    pub(super) fn member(
        &mut self,
        class: ClassId,
        name: &str,
        span: Span,
        usage: Use,
    ) -> Option<Meaning> {
        self.search(Some(class), false, name, span, usage).into_iter().next()
    }

    fn search(
        &mut self,
        class: Option<ClassId>,
        top_level: bool,
        name: &str,
        span: Span,
        usage: Use,
    ) -> Vec<Meaning> {
        let is_library = self.is_library(span);
        if let Some(class) = class {
            self.lay_out(class);
        }
        let mut key = String::new();
        for round in [Round::Game, Round::Exact, Round::Loose].into_iter().skip(is_library.into()) {
            if round == Round::Exact {
                key = loose(name);
            }
            let mut scope = class;
            loop {
                let names = scope.map_or(&self.names, |class| &self.classes[class.index()].names);
                let visible =
                    names.matches(name, &key, round).filter(|entry| entry.is_public || is_library);
                let mut found: Vec<_> = visible.map(|entry| entry.meaning.clone()).collect();
                found.retain(|meaning| self.suits(meaning, usage));
                if !found.is_empty() {
                    return found;
                }
                let Some(class) = scope else { break };
                scope = self.types.classes[class.index()].parent;
                if scope.is_none() && !top_level {
                    break;
                }
            }
        }
        Vec::new()
    }

    fn suits(&mut self, meaning: &Meaning, usage: Use) -> bool {
        use Meaning::*;
        let is_callable = |ty: &Type| matches!(ty, Type::Function(_) | Type::Error);
        match (usage, meaning) {
            (_, Broken) => true,
            (Use::Value, _) => !matches!(meaning, Command(_) | Intrinsic(_) | Method(_)),
            (Use::Type, _) => matches!(meaning, Enum(_) | Struct(_) | Class(_)),
            (Use::Call, Method(_) | Function(_) | Command(_) | Intrinsic(_)) => true,
            (Use::Call, Local(binding)) => is_callable(&binding.value.ty),
            (Use::Call, Field(field)) => is_callable(&field.ty),
            // One that is being resolved is not what its own value calls.
            (Use::Call, Constant(at)) => {
                !self.constants[*at].is_in_progress()
                    && is_callable(&self.constant(*at, Span::default()).ty)
            }
            (Use::Call, Global(at)) => {
                !self.globals[*at].is_in_progress()
                    && is_callable(&self.global(*at, Span::default()).ty)
            }
            (Use::Call, _) => false,
        }
    }

    /// The names of a class's members that code at `span` can see.
    pub(super) fn member_spellings(
        &self,
        class: ClassId,
        span: Span,
    ) -> impl Iterator<Item = &str> {
        self.types
            .lineage(class)
            .flat_map(move |class| self.spellings(&self.classes[class.index()].names, span))
    }

    fn spellings<'n>(
        &self,
        names: &'n Names,
        span: Span,
    ) -> impl Iterator<Item = &'n str> + use<'n> {
        let is_library = self.is_library(span);
        names
            .spellings
            .iter()
            .filter(move |(_, is_public)| *is_public || is_library)
            .map(|(name, _)| name.as_str())
    }

    /// Reports a name that means nothing where it stands.
    pub(super) fn unknown(&mut self, name: &str, span: Span, usage: Use) -> super::ir::Expr {
        if self.has_too_many_errors() {
            return super::ir::Expr::error(span);
        }
        let mut means = |usage| !self.look_up(name, span, usage).is_empty();
        let error = match usage {
            Use::Value if means(Use::Call) => Diagnostic::error(format!("`{name}` is a method or a command, and is not a value"))
                .help(format!("to call it, write `{name}(...)`")),
            Use::Call if means(Use::Type) => Diagnostic::error(format!("`{name}` is a type, and cannot be called"))
                .help(format!("make an object with `spawn({name}, x, y)`, a struct with `{name} {{ field: value }}`, and an enum with `number as {name}`")),
            Use::Call if means(Use::Value) => Diagnostic::error(format!("`{name}` is not a function")),
            _ => {
                let what = ["name", "function", "type"][usage as usize];
                let error = Diagnostic::error(format!("unknown {what} `{name}`"));
                let members = self.body.class.into_iter().flat_map(|class| self.member_spellings(class, span));
                let types = super::type_names::PRIMITIVES.iter().map(|(name, _)| *name).filter(|_| usage == Use::Type);
                let names = types.chain(self.body.names()).chain(members).chain(self.spellings(&self.names, span));
                match habit(name) {
                    Some(help) => error.help(help),
                    None => error.suggest(name, names.filter(|known| *known != name)),
                }
            }
        };
        self.report(span, error)
    }
}

/// What people bring from other languages.
fn habit(name: &str) -> Option<&'static str> {
    Some(match name {
        "nil" | "null" | "None" => "write `none`",
        "this" => "write `self`",
        "not" => "write `!`",
        "True" | "False" => "write `true` or `false`",
        "string" | "String" | "str" => "the type is `text`, and \"{value}\" makes one",
        "i32" | "i64" | "u8" | "u32" | "usize" | "integer" => "the type is `int`",
        "f32" | "f64" | "double" | "number" => "the type is `float`",
        "void" => "a function with no result has no `->`",
        "Object_Flags" | "object_flags" => "an object's flags are its field `flags`",
        "set_bit" | "set_flag" | "clear_bit" | "test_bit" | "toggle_bit" => {
            "the commands are `reg_set_bit`, `reg_clear_bit`, `reg_toggle_bit` and `reg_test_bit`"
        }
        "push" | "pop" | "append" | "insert" | "remove" => {
            "an array's length is fixed: keep a count of the items in use"
        }
        "sort" | "swap" | "reverse" | "step_by" | "enumerate" | "iter" | "map" => {
            "write it as a loop, such as `for i in 0..len(items)`"
        }
        "boolean" => "the type is `bool`",
        _ => return None,
    })
}
