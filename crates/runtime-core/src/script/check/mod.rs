//! Resolves names and types, and turns the syntax tree into [`ir`].
//!
//! Order does not matter among declarations, so each is resolved when it is first needed. A value
//! that cannot be checked gets [`Type::Error`], which fits everywhere, so checking goes on and one
//! mistake gives one error.

mod arguments;
mod assign;
mod body;
mod calls;
mod classes;
mod commands;
mod constants;
mod convert;
mod declarations;
mod effects;
mod expressions;
mod functions;
mod handlers;
mod intrinsics;
pub mod ir;
mod names;
mod operators;
mod patterns;
mod statements;
mod templates;
mod type_names;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Environment;
use super::events::{Change, Event};
use super::limits::*;
use super::memory::TextPool;
use super::program::{Class, Global, Handler, Watch};
use super::source::{Origin, Source, Span};
use super::syntax::ast;
use super::types::{FunctionId, Type, Types};
use crate::diagnostic::Diagnostic;
pub use functions::FunctionInfo;
pub use templates::overrides;

/// A whole program, checked.
pub struct Checked {
    pub types: Types,
    pub functions: Vec<FunctionInfo>,
    pub classes: Vec<Class>,
    pub globals: Vec<Global>,
    pub init_globals: FunctionId,
    pub init_temps: FunctionId,
    pub texts: TextPool,
    pub handlers: Vec<Vec<Handler>>,
    pub watches: Vec<Watch>,
    pub watch_triggers: Vec<(u32, Change)>,
    pub fixed_words: u32,
}

/// A declaration's meaning, which is worked out on first use.
enum Lazy<T> {
    Unknown,
    InProgress,
    Known(T),
}

struct Checker<'a> {
    sources: &'a [Source],
    environment: &'a Environment,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// A value may be checked twice, once for its type and once for its code.
    reported: FxHashSet<(u32, u32, String)>,
    depth: usize,

    names: names::Names,
    types: Types,
    /// For each enum, whether it is built in.
    built_in_enums: Vec<bool>,
    structs: Vec<type_names::StructInfo<'a>>,
    constants: Vec<declarations::ConstantInfo<'a>>,
    globals: Vec<declarations::GlobalInfo<'a>>,
    classes: Vec<classes::ClassInfo<'a>>,
    functions: Vec<functions::Declared<'a>>,
    /// The functions that are used as values.
    functions_named: Vec<FunctionId>,
    commands: Vec<Option<Rc<arguments::Callable>>>,

    texts: TextPool,
    text_words: FxHashMap<String, i64>,
    folded_words: usize,
    fixed_words: u32,
    handlers: Vec<Vec<Handler>>,
    watches: Vec<Watch>,
    watch_triggers: Vec<(u32, Change)>,

    /// The function that is being checked.
    body: body::Builder,
}

pub fn check(
    sources: &[Source],
    files: &[Vec<ast::Item>],
    environment: &Environment,
    diagnostics: &mut Vec<Diagnostic>,
) -> Checked {
    let mut checker = Checker {
        sources,
        environment,
        diagnostics,
        reported: Default::default(),
        depth: 0,
        names: Default::default(),
        types: Types { assets: environment.assets.clone(), ..Default::default() },
        built_in_enums: Vec::new(),
        structs: Vec::new(),
        constants: Vec::new(),
        globals: Vec::new(),
        classes: Vec::new(),
        functions: Vec::new(),
        functions_named: Vec::new(),
        commands: vec![None; environment.commands.len()],
        texts: TextPool::default(),
        text_words: Default::default(),
        folded_words: 0,
        fixed_words: environment.banks.total(),
        handlers: vec![Vec::new(); Event::ALL.len()],
        watches: Vec::new(),
        watch_triggers: Vec::new(),
        body: Default::default(),
    };
    let items = || files.iter().flatten();
    checker.declare_built_ins();
    checker.declare_classes(items());
    items().for_each(|item| checker.declare(item));
    checker.resolve_declarations();
    checker.declare_handlers(items());
    let (init_globals, init_temps) = checker.initialise_globals();
    let classes = checker.build_classes();
    checker.check_bodies();
    classes.iter().for_each(|classes| checker.check_effects(classes));
    Checked {
        functions: checker.functions.into_iter().map(|declared| declared.info).collect(),
        globals: checker
            .globals
            .into_iter()
            .filter_map(declarations::GlobalInfo::into_global)
            .collect(),
        types: checker.types,
        classes: classes.unwrap_or_default(),
        init_globals,
        init_temps,
        texts: checker.texts,
        handlers: checker.handlers,
        watches: checker.watches,
        watch_triggers: checker.watch_triggers,
        fixed_words: checker.fixed_words,
    }
}

impl Checker<'_> {
    fn is_library(&self, span: Span) -> bool {
        self.sources[span.file as usize].origin == Origin::Library
    }

    fn has_too_many_errors(&self) -> bool {
        self.diagnostics.len() >= MAX_ERRORS
    }

    /// Reports a diagnostic, and gives the value that stands for what was wrong.
    fn report(&mut self, span: Span, diagnostic: Diagnostic) -> ir::Expr {
        // Warnings leave half of the room for errors.
        let has_room = self.diagnostics.len()
            < if diagnostic.is_error() { MAX_ERRORS } else { MAX_ERRORS / 2 };
        if has_room && self.reported.insert((span.file, span.start, diagnostic.message.clone())) {
            self.diagnostics.push(diagnostic.at(span.place(self.sources)));
        }
        ir::Expr::error(span)
    }

    fn error(&mut self, span: Span, message: impl Into<String>) -> ir::Expr {
        self.report(span, Diagnostic::error(message))
    }

    fn error_with_help(
        &mut self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> ir::Expr {
        self.report(span, Diagnostic::error(message).help(help))
    }

    /// Reports something that clashes with an earlier declaration.
    fn clash(&mut self, span: Span, message: String, earlier: Span) {
        if !self.has_too_many_errors() {
            let place = earlier.place(self.sources);
            self.report(span, Diagnostic::error(message).related(place, "the other one is here"));
        }
    }

    fn type_name(&self, ty: &Type) -> String {
        self.types.name(ty)
    }

    /// Runs one level of the checker's recursion, unless there are too many.
    fn deeper<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth >= MAX_CHECK_DEPTH {
            self.error(span, format!("this depends on too long a chain of others: the most is {MAX_CHECK_DEPTH} levels"));
            return None;
        }
        self.depth += 1;
        let result = check(self);
        self.depth -= 1;
        Some(result)
    }

    /// Gives an address to a public variable or a watch.
    fn allocate(&mut self, words: u32, span: Span) -> u32 {
        let address = STATE_START + self.fixed_words;
        if (self.fixed_words + words) as usize * size_of::<i64>() > MAX_STATE_BYTES {
            self.error(
                span,
                format!(
                    "the variables are too large: the whole state may take {} MiB",
                    MAX_STATE_BYTES >> 20
                ),
            );
        } else {
            self.fixed_words += words;
        }
        address
    }
}
