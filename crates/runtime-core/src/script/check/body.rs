//! The function that is being checked: its locals, their scopes, and what it has been seen to do.

use rustc_hash::FxHashMap;

use super::Checker;
use super::effects::Effects;
use super::handlers::Key;
use super::ir::{Expr, Kind, Local, LocalId};
use crate::script::source::Span;
use crate::script::syntax::ast::Name;
use crate::script::types::{ClassId, Type};

/// Each use of a name looks through what is known, so a function learns no more than this at once.
const MAX_NARROWINGS: usize = 1024;

/// What a local name stands for: a local, or a constant.
#[derive(Clone, Debug)]
pub struct Binding {
    pub value: Expr,
    pub is_loop_variable: bool,
}

/// What an `is` has shown about a name, or a chain of names such as `shot.target`.
#[derive(Clone, Debug)]
pub struct Narrowing {
    pub path: String,
    /// `None` takes back what was known about the path, and the paths that start with it.
    pub class: Option<ClassId>,
}

#[derive(Default)]
pub struct Builder {
    pub class: Option<ClassId>,
    /// Set for a handler.
    pub key: Option<Key>,
    pub result: Option<Type>,
    /// Why it may not wait, or `None` if it may.
    pub cannot_wait: Option<String>,
    pub loops: usize,
    pub locals: Vec<Local>,
    pub param_count: usize,
    pub effects: Effects,
    pub globals_used: Vec<usize>,
    /// Each name's bindings, the innermost last.
    bindings: FxHashMap<String, Vec<Binding>>,
    bound: Vec<String>,
    narrowings: Vec<Narrowing>,
}

impl Builder {
    pub fn find(&self, name: &str) -> Option<&Binding> {
        self.bindings.get(name)?.last()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.bound.iter().rev().map(String::as_str)
    }

    pub fn bind(&mut self, name: &str, binding: Binding) {
        self.forget(name);
        self.bindings.entry(name.to_owned()).or_default().push(binding);
        self.bound.push(name.to_owned());
    }

    /// A local with no name, and an expression that reads it.
    pub fn temporary(&mut self, ty: Type, span: Span) -> (LocalId, Expr) {
        let id = LocalId(self.locals.len());
        self.locals.push(Local { ty: ty.clone(), is_assigned: false, reads: 0 });
        (id, Expr::new(Kind::Local(id), ty, span))
    }

    pub fn declare(&mut self, name: &Name, ty: Type, is_loop_variable: bool) -> LocalId {
        let (id, value) = self.temporary(ty, name.span);
        self.bind(&name.text, Binding { value, is_loop_variable });
        id
    }

    pub fn has_narrowings(&self) -> bool {
        !self.narrowings.is_empty()
    }

    /// Adds what an `is` has shown, until the scope ends.
    pub fn learn(&mut self, known: &[Narrowing]) {
        if self.narrowings.len() < MAX_NARROWINGS {
            self.narrowings.extend_from_slice(known);
        }
    }

    pub fn narrowed(&self, path: &str) -> Option<ClassId> {
        let covers = |known: &&Narrowing| match path.strip_prefix(&known.path) {
            Some(rest) => rest.is_empty() || known.class.is_none() && rest.starts_with('.'),
            None => false,
        };
        self.narrowings.iter().rev().find(covers)?.class
    }

    pub fn forget(&mut self, path: &str) {
        let newest = self.narrowings.iter().rev();
        let mut unforgotten =
            newest.take_while(|known| known.class.is_some() || known.path != path);
        if unforgotten.any(|known| known.class.is_some() && known.path.starts_with(path)) {
            self.narrowings.push(Narrowing { path: path.to_owned(), class: None });
        }
    }
}

impl Checker<'_> {
    /// Checks something whose locals and narrowings end with it.
    pub(super) fn scoped<T>(
        &mut self,
        known: &[Narrowing],
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (bound, narrowings) = (self.body.bound.len(), self.body.narrowings.len());
        self.body.learn(known);
        let result = check(self);
        for name in self.body.bound.drain(bound..) {
            self.body.bindings.entry(name).or_default().pop();
        }
        self.body.narrowings.truncate(narrowings);
        result
    }

    /// Checks something apart from the function at hand, as a declaration that it uses must be.
    pub(super) fn at_top_level<T>(
        &mut self,
        class: Option<ClassId>,
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let fresh =
            Builder { class, cannot_wait: Some("a starting value".into()), ..Default::default() };
        let outer = std::mem::replace(&mut self.body, fresh);
        let result = check(self);
        self.body = outer;
        result
    }
}
