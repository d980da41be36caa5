//! Functions, scripts and methods: their signatures, overriding, and the checking of their bodies.

use std::rc::Rc;

use super::arguments::{Callable, Param};
use super::effects::Effects;
use super::handlers::Key;
use super::ir::{self, Body, Statement};
use super::names::{Meaning, Use};
use super::{Checker, Lazy};
use crate::diagnostic::Diagnostic;
use crate::script::program::Function;
use crate::script::source::Span;
use crate::script::syntax::ast;
use crate::script::types::{ClassId, FunctionId, Signature, Type};

/// A function as the compiler gets it. The compiler fills in where its code is.
pub struct FunctionInfo {
    pub function: Function,
    pub class: Option<ClassId>,
    /// A method's place in its class's table.
    pub slot: u32,
    /// Whether it, or what it calls, assigns to an array or a struct in the state.
    pub writes_tables: bool,
    pub body: Body,
}

pub struct Declared<'a> {
    pub written: Option<&'a ast::Function>,
    pub key: Option<Key>,
    callable: Lazy<Rc<Callable>>,
    pub effects: Effects,
    pub info: FunctionInfo,
}

impl<'a> Checker<'a> {
    pub(super) fn add_function(
        &mut self,
        written: &'a ast::Function,
        class: Option<ClassId>,
        key: Option<Key>,
    ) -> FunctionId {
        let owner = class
            .map(|class| format!("{}.", self.types.classes[class.index()].name))
            .unwrap_or_default();
        let name = match (key, class) {
            (Some(_), None) => format!("on {}", written.name.text),
            (Some(_), Some(_)) => format!("on {owner}{}", written.name.text),
            (None, _) => format!("{owner}{}", written.name.text),
        };
        let id = self.add_blank_function(name, class, written.head);
        let declared = &mut self.functions[id.index()];
        (declared.written, declared.key) = (Some(written), key);
        let function = &mut declared.info.function;
        (function.waits, function.persistent) = (written.is_script, written.persistent);
        function.extent = written.head.to(written.body.span);
        function.is_value = class.is_none() && key.is_none();
        id
    }

    fn add_blank_function(
        &mut self,
        name: String,
        class: Option<ClassId>,
        span: Span,
    ) -> FunctionId {
        let function = Function {
            name,
            signature: Signature { params: Vec::new(), result: Type::Void, is_script: false },
            span,
            origin: self.sources[span.file as usize].origin,
            waits: false,
            persistent: false,
            is_value: false,
            changes_state: false,
            paints: false,
            extent: span,
            locals: Vec::new(),
            code: 0..0,
            frame_words: 0,
            cost: 0,
        };
        let info =
            FunctionInfo { function, class, slot: 0, writes_tables: false, body: Body::default() };
        self.functions.push(Declared {
            written: None,
            key: None,
            callable: Lazy::Unknown,
            effects: Effects::default(),
            info,
        });
        FunctionId(self.functions.len() as u32 - 1)
    }

    /// Adds a function that no script wrote.
    pub(super) fn synthesise(
        &mut self,
        name: String,
        class: Option<ClassId>,
        span: Span,
        write: impl FnOnce(&mut Self) -> Vec<Statement>,
    ) -> FunctionId {
        let id = self.add_blank_function(name, class, span);
        self.at_top_level(class, |checker| {
            let statements = write(checker);
            checker.finish_function(id, statements);
        });
        id
    }

    fn finish_function(&mut self, id: FunctionId, statements: Vec<Statement>) {
        let declared = &mut self.functions[id.index()];
        declared.info.body = Body { locals: std::mem::take(&mut self.body.locals), statements };
        declared.info.function.locals =
            declared.info.body.locals.iter().map(|local| local.ty.clone()).collect();
        declared.effects = std::mem::take(&mut self.body.effects);
        declared.info.function.waits |= declared.effects.waits;
    }

    pub(super) fn callable(&mut self, id: FunctionId) -> Rc<Callable> {
        let declared = &mut self.functions[id.index()];
        let (written, class) = (declared.written, declared.info.class);
        let mut callable = Callable {
            name: declared.info.function.name.clone(),
            params: Vec::new(),
            result: Type::Error,
            is_script: false,
        };
        let written = match (&declared.callable, written) {
            (Lazy::Known(callable), _) => return callable.clone(),
            (Lazy::Unknown, Some(written)) => written,
            _ => {
                let span = declared.info.function.span;
                self.error(span, format!("the signature of `{}` depends on itself", callable.name));
                return Rc::new(callable);
            }
        };
        declared.callable = Lazy::InProgress;
        self.refuse_repeats(written.params.iter().map(|param| &param.name));
        self.at_top_level(class, |checker| {
            for param in &written.params {
                let (ty, default) = checker.type_and_default(param);
                callable.params.push(Param {
                    name: param.name.text.clone(),
                    ty,
                    default,
                    takes_the_rest: false,
                });
            }
            callable.result =
                written.result.as_ref().map_or(Type::Void, |result| checker.stored_type(result));
        });
        callable.is_script = written.is_script;
        let (declared, callable) = (&mut self.functions[id.index()], Rc::new(callable));
        declared.info.function.signature = callable.signature();
        declared.callable = Lazy::Known(callable.clone());
        callable
    }

    /// The table slot of the parent's method that this one overrides.
    pub(super) fn overridden(&mut self, class: ClassId, method: FunctionId) -> Option<u32> {
        let name = &self.functions[method.index()].written?.name;
        let parent = self.types.classes[class.index()].parent?;
        let Meaning::Method(inherited) = self.member(parent, &name.text, name.span, Use::Call)?
        else {
            return None;
        };
        let inherited_name = &self.functions[inherited.index()].written?.name;
        if inherited_name.text != name.text {
            return None;
        }
        let (ours, theirs) =
            (self.callable(method).signature(), self.callable(inherited).signature());
        if theirs.accepts(&ours)
            || [&ours, &theirs]
                .iter()
                .any(|s| s.result == Type::Error || s.params.contains(&Type::Error))
        {
            return Some(self.functions[inherited.index()].info.slot);
        }
        let head = self.functions[inherited.index()].info.function.span;
        let help = format!(
            "to override it, declare it as `{}`",
            &self.sources[head.file as usize].text[head.range()]
        );
        // A method that the library gains must not break a game that already has one by that name.
        let diagnostic = if self.is_library(head) && !self.is_library(name.span) {
            Diagnostic::warning(format!(
                "this `{}` hides the inherited one, and does not override it",
                name.text
            ))
        } else {
            Diagnostic::error(format!(
                "`{}` does not match the method that it overrides",
                name.text
            ))
        };
        self.report(name.span, diagnostic.help(help));
        None
    }

    /// Parents' handlers come before their children's, so a `super` call knows whether it waits.
    pub(super) fn check_bodies(&mut self) {
        for at in 0..self.functions.len() {
            if let Some(written) = self.functions[at].written {
                self.at_top_level(self.functions[at].info.class, |checker| {
                    checker.check_body(FunctionId(at as u32), written)
                });
            }
        }
    }

    fn check_body(&mut self, id: FunctionId, written: &ast::Function) {
        let (callable, key, name) =
            (self.callable(id), self.functions[id.index()].key, &written.name);
        self.body.key = key;
        self.body.cannot_wait = match key {
            Some(key) if key.may_wait() => None,
            Some(_) => Some(format!("`on {}`, which runs to its end,", name.text)),
            None if written.is_script => None,
            None => Some(format!("`fn {}`", name.text)),
        };
        self.body.result = Some(callable.result.clone());
        for (written, param) in written.params.iter().zip(&callable.params) {
            self.body.declare(&written.name, param.ty.clone(), false);
        }
        self.body.param_count = callable.params.len();
        let has_result = callable.result != Type::Void;
        let statements = self.block(&written.body, &[], has_result);
        if has_result && callable.result != Type::Error && !ir::diverges(&statements) {
            let message = format!(
                "`{}` can reach its end without giving `{}`",
                name.text,
                self.type_name(&callable.result)
            );
            self.error_with_help(name.span, message, "add a `return` for every case");
        }
        self.warn_of_lost_changes(written);
        self.finish_function(id, statements);
    }

    fn warn_of_lost_changes(&mut self, written: &ast::Function) {
        let params = written.params.iter().zip(self.body.locals.clone());
        for (param, _) in params
            .filter(|(_, local)| local.ty.is_aggregate() && local.is_assigned && local.reads == 0)
        {
            let warning = Diagnostic::warning(format!(
                "`{}` is a copy, so the caller never sees it change",
                param.name.text
            ));
            self.report(param.name.span, warning.help("return the changed value, and assign that"));
        }
    }
}
