//! Calls and `start`: finding what is called, be it a function, a method, a value or a command.

use super::Checker;
use super::arguments::{Argument, Callable, Param};
use super::effects::Callee;
use super::handlers::{Key, event_named};
use super::ir::{Call, Expr, Kind, LocalId, Target};
use super::names::{Meaning, Use};
use crate::diagnostic::Diagnostic;
use crate::script::events::{Change, Event};
use crate::script::source::Span;
use crate::script::syntax::ast::{self, ExprKind};
use crate::script::types::{FunctionId, Type};

/// A call with its arguments checked, and its callee still to be found.
pub struct Site {
    pub arguments: Vec<Argument>,
    pub span: Span,
    pub is_start: bool,
}

impl Checker<'_> {
    pub(super) fn call(
        &mut self,
        callee: &ast::Expr,
        written: &[ast::Argument],
        span: Span,
        is_start: bool,
    ) -> Expr {
        let site = Site { arguments: self.arguments(written), span, is_start };
        match &callee.kind {
            ExprKind::Name(name) => self.call_named(name, callee.span, site, written.first()),
            ExprKind::Super => self.call_super(None, site),
            ExprKind::Field(receiver, name) if matches!(receiver.kind, ExprKind::Super) => {
                self.call_super(Some(name), site)
            }
            ExprKind::Field(receiver, name) => {
                let receiver = self.expression(receiver);
                self.call_on(receiver, name, site)
            }
            _ => {
                let function = self.expression(callee);
                self.call_value(function, site)
            }
        }
    }

    fn call_named(
        &mut self,
        name: &str,
        span: Span,
        site: Site,
        first: Option<&ast::Argument>,
    ) -> Expr {
        let mut meanings = self.look_up(name, span, Use::Call);
        if let Some(&Meaning::Intrinsic(intrinsic)) = meanings.first() {
            if meanings.len() == 1 || self.is_for_intrinsic(intrinsic, &site) {
                return self.call_intrinsic(intrinsic, site, first);
            }
            meanings.remove(0);
        }
        match meanings.first().cloned() {
            None => self.unknown(name, span, Use::Call),
            Some(Meaning::Method(method)) => {
                let this = self.this(span);
                self.call_method(this, method, site)
            }
            Some(Meaning::Function(_) | Meaning::Command(_)) => self.call_best(&meanings, site),
            Some(variable) => {
                let function = self.value_of(variable, name, span);
                self.call_value(function, site)
            }
        }
    }

    /// `receiver.name(...)` is a method, a field that holds a function, or else `name(receiver, ...)`.
    fn call_on(&mut self, receiver: Expr, name: &ast::Name, mut site: Site) -> Expr {
        let is_field = match receiver.ty {
            Type::Error => return receiver,
            Type::Object(class) => match self.member(class, &name.text, name.span, Use::Call) {
                Some(Meaning::Method(method)) => return self.call_method(receiver, method, site),
                Some(_) => true,
                None => {
                    let error = Diagnostic::error(format!(
                        "`{}` has no method `{}`",
                        self.type_name(&receiver.ty),
                        name.text
                    ));
                    let mut error = self.advise_on_member(error, class, name);
                    if matches!(
                        self.top_level(&name.text, name.span).first(),
                        Some(Meaning::Function(_) | Meaning::Command(_))
                    ) {
                        error = error.help(format!(
                            "`{0}` is a function: write `{0}(object, ...)`",
                            name.text
                        ));
                    }
                    return self.report(name.span, error);
                }
            },
            Type::Struct(id) => {
                self.types.structs[id.index()].fields.iter().any(|field| field.name == name.text)
            }
            _ => false,
        };
        if is_field {
            let function = self.field_of(receiver, name, name.span);
            return self.call_value(function, site);
        }
        site.arguments.insert(0, receiver.into());
        let class = self.body.class.take();
        let call = self.call_named(&name.text, name.span, site, None);
        self.body.class = class;
        call
    }

    fn top_level(&mut self, name: &str, span: Span) -> Vec<Meaning> {
        self.at_top_level(None, |checker| checker.look_up(name, span, Use::Call))
    }

    fn call_method(&mut self, receiver: Expr, method: FunctionId, site: Site) -> Expr {
        let Type::Object(class) = receiver.ty else { return Expr::error(site.span) };
        let callable = self.callable(method);
        self.finish_call(
            &callable,
            Target::Method(class, method),
            Some(receiver),
            callable.is_script,
            site,
        )
    }

    /// `super.name(...)` is the parent's method or handler. A bare `super` is the handler at hand.
    fn call_super(&mut self, name: Option<&ast::Name>, mut site: Site) -> Expr {
        let this = self.this(site.span);
        let Type::Object(class) = this.ty else { return this };
        let parent = self.types.classes[class.index()].parent.unwrap_or(class);
        if let Some(Meaning::Method(method)) =
            name.and_then(|name| self.member(parent, &name.text, name.span, Use::Call))
        {
            let callable = self.callable(method);
            return self.finish_call(
                &callable,
                Target::Function(method),
                Some(this),
                callable.is_script,
                site,
            );
        }
        let key = match name.map(|name| (name, event_named(&name.text))) {
            Some((_, Some(event))) if event != Event::Touch => Some(Key::Trigger(event.into())),
            Some((name, None)) if Change::named(&name.text).is_none() => {
                let error = Diagnostic::error(format!("the parent has no method `{}`", name.text));
                let error = error.suggest(&name.text, self.member_spellings(parent, name.span));
                return self.report(name.span, error);
            }
            _ => self.body.key,
        };
        let Some(key) = key else {
            return self.error_with_help(
                site.span,
                "`super` needs a method's name here",
                "write `super.hurt()`",
            );
        };
        // A parent that does not handle the event has nothing to add.
        let Some(handler) = self.inherited_handler(class, key) else {
            return Expr::word(0, Type::Void, site.span);
        };
        let (callable, waits) =
            (self.callable(handler), self.functions[handler.index()].info.function.waits);
        if site.arguments.is_empty() && self.body.key == Some(key) {
            let params = self.body.locals.iter().zip(0..).take(self.body.param_count);
            site.arguments.extend(params.map(|(local, at)| {
                Expr::new(Kind::Local(LocalId(at)), local.ty.clone(), site.span).into()
            }));
        }
        site.arguments.truncate(callable.params.len());
        self.finish_call(&callable, Target::Function(handler), Some(this), waits, site)
    }

    fn call_value(&mut self, function: Expr, site: Site) -> Expr {
        let Type::Function(signature) = &function.ty else {
            return if function.is_error() {
                function
            } else {
                self.error(
                    function.span,
                    format!("`{}` cannot be called", self.type_name(&function.ty)),
                )
            };
        };
        let params = signature.params.iter().zip(1..).map(|(ty, number): (_, u32)| Param {
            name: format!("parameter {number}"),
            ty: ty.clone(),
            default: None,
            takes_the_rest: false,
        });
        let name = self.sources[function.span.file as usize]
            .text
            .get(function.span.range())
            .unwrap_or("this")
            .to_owned();
        let callable = Callable {
            name,
            params: params.collect(),
            result: signature.result.clone(),
            is_script: signature.is_script,
        };
        self.finish_call(&callable, Target::Value(function), None, callable.is_script, site)
    }

    /// Calls the first of several built-in functions that takes these arguments.
    pub(super) fn call_best(&mut self, meanings: &[Meaning], site: Site) -> Expr {
        let candidates = meanings.iter().filter_map(|meaning| match *meaning {
            Meaning::Function(id) => Some((meaning, self.callable(id))),
            Meaning::Command(index) => Some((meaning, self.command(index))),
            _ => None,
        });
        let candidates: Vec<_> = candidates.collect();
        let near: Vec<_> = candidates
            .iter()
            .filter(|(_, c)| candidates.len() == 1 || c.takes_as_many(&site.arguments))
            .collect();
        let best = near
            .iter()
            .find(|(_, callable)| near.len() == 1 || self.accepts(callable, &site.arguments));
        match best {
            _ if near.len() != 1
                && site.arguments.iter().any(|argument| argument.value.is_error()) =>
            {
                Expr::error(site.span)
            }
            Some((Meaning::Function(id), callable)) => {
                self.finish_call(callable, Target::Function(*id), None, callable.is_script, site)
            }
            Some((Meaning::Command(index), callable)) => {
                self.finish_command(*index, callable, site)
            }
            _ => {
                let given: Vec<_> = site
                    .arguments
                    .iter()
                    .map(|argument| self.type_name(&argument.value.ty))
                    .collect();
                let error = Diagnostic::error(format!(
                    "`{}` does not take ({})",
                    candidates[0].1.name,
                    given.join(", ")
                ));
                let error = candidates.iter().fold(error, |error, (_, c)| {
                    error.note(format!("it can be `{}`", self.describe(c)))
                });
                self.report(site.span, error)
            }
        }
    }

    fn finish_call(
        &mut self,
        callable: &Callable,
        target: Target,
        receiver: Option<Expr>,
        waits: bool,
        site: Site,
    ) -> Expr {
        let span = site.span;
        let Some(arguments) = self.pass(callable, site.arguments, span) else {
            return Expr::error(span);
        };
        let callee = match &target {
            Target::Function(id) => Callee::Function(*id),
            Target::Method(class, id) => Callee::Method(*class, *id),
            Target::Value(_) => Callee::Value(callable.signature()),
        };
        self.body.effects.calls.push((callee, span));
        if !site.is_start {
            if waits {
                self.note_wait(span, Some(&callable.name));
            }
            return Expr::new(
                Kind::Call(Box::new(Call { target, receiver, arguments, waits })),
                callable.result.clone(),
                span,
            );
        }
        self.body.effects.changes.push((span, Some("start")));
        for borrowed in arguments
            .iter()
            .filter(|a| matches!(a.ty, Type::Slice(_)) && !matches!(a.kind, Kind::Slice(_)))
        {
            let help = "give this parameter a fixed length, or call the script without `start`";
            self.error_with_help(
                borrowed.span,
                "a started script would outlive this `[T]` parameter",
                help,
            );
        }
        Expr::new(
            Kind::Start(Box::new(Call { target, receiver, arguments, waits })),
            Type::Task,
            span,
        )
    }

    /// Records a `wait`, or a call of a script, where one is allowed.
    pub(super) fn note_wait(&mut self, span: Span, script: Option<&str>) {
        let Some(place) = self.body.cannot_wait.clone() else {
            return self.body.effects.waits = true;
        };
        match script {
            Some(name) => {
                let message = format!("`{name}` is a script, and {place} cannot wait for it");
                self.error_with_help(
                    span,
                    message,
                    "put `start` before the call, or make the caller a `script`",
                )
            }
            None => self.error_with_help(
                span,
                format!("{place} cannot wait"),
                "move this into a `script`, and `start` that",
            ),
        };
    }
}
