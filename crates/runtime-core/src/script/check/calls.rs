//! Calls and `start`: of functions, methods, function values and commands.

use std::rc::Rc;

use super::Checker;
use super::arguments::{Argument, Callable, Param};
use super::effects::Callee;
use super::handlers::{Key, event_named};
use super::ir::{Call, Expr, Kind, Target};
use super::names::{Meaning, Use};
use crate::diagnostic::Diagnostic;
use crate::script::command::{CommandInfo, Effect};
use crate::script::source::Span;
use crate::script::syntax::{self, ast, ast::ExprKind};
use crate::script::types::Type;
use crate::script::word::Shape;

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

    fn call_method(
        &mut self,
        receiver: Expr,
        method: crate::script::FunctionId,
        site: Site,
    ) -> Expr {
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
            Some((_, Some(event))) if event != crate::script::Event::Touch => {
                Some(Key::Trigger(event.into()))
            }
            Some((name, None)) if crate::script::Change::named(&name.text).is_none() => {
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
                Expr::new(Kind::Local(super::ir::LocalId(at)), local.ty.clone(), site.span).into()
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
    fn call_best(&mut self, meanings: &[Meaning], site: Site) -> Expr {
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

    /// Calls a command that the language itself stands on, whatever names the game hides.
    pub(super) fn call_command(&mut self, name: &str, arguments: Vec<Expr>, span: Span) -> Expr {
        let named =
            self.environment.commands.iter().zip(0..).filter(|(command, _)| command.name == name);
        let meanings: Vec<_> = named.map(|(_, index)| Meaning::Command(index)).collect();
        self.call_best(
            &meanings,
            Site {
                arguments: arguments.into_iter().map(Argument::from).collect(),
                span,
                is_start: false,
            },
        )
    }

    pub(super) fn command(&mut self, index: u32) -> Rc<Callable> {
        if let Some(known) = &self.commands[index as usize] {
            return known.clone();
        }
        let info: &CommandInfo = self.environment.commands[index as usize];
        let params = info.params.iter().map(|param| {
            let ty = self.built_in_type(&param.ty);
            let default = param.default.map(|text| match syntax::parse_built_in_value(text) {
                Some(value) => self.at_top_level(None, |checker| checker.expect(&value, &ty)),
                None => self.error(Span::default(), format!("`{text}` is not a value")),
            });
            Param {
                name: param.name.to_owned(),
                ty,
                default,
                takes_the_rest: param.ty.shape == Shape::Rest,
            }
        });
        let params = params.collect();
        let callable = Rc::new(Callable {
            name: info.name.to_owned(),
            params,
            result: self.built_in_type(&info.result),
            is_script: false,
        });
        self.commands[index as usize] = Some(callable.clone());
        callable
    }

    fn finish_command(&mut self, index: u32, callable: &Callable, site: Site) -> Expr {
        let (info, span) = (self.environment.commands[index as usize], site.span);
        if site.is_start {
            return self.error_with_help(
                span,
                format!("`{}` is a command, and not a script", info.name),
                "leave out `start`",
            );
        }
        let result = narrowed_result(&callable.result, &site.arguments);
        let Some(arguments) = self.pass(callable, site.arguments, span) else {
            return Expr::error(span);
        };
        match info.effect {
            Effect::Reads => {}
            Effect::Paints => self.body.effects.paints.push((span, info.name)),
            Effect::Changes => self.body.effects.changes.push((span, Some(info.name))),
        }
        if let Some(direct) =
            self.register_command(info.name, info.effect == Effect::Changes, &arguments, span)
        {
            return direct;
        }
        let words: Option<Vec<i64>> = arguments.iter().map(Expr::as_word).collect();
        if let Some(Ok(word)) = info.pure.zip(words).map(|(pure, words)| pure(&words)) {
            return Expr::word(word, result, span);
        }
        let command = Expr::new(Kind::Command { index, arguments }, result, span);
        Expr { calls: command.calls || info.effect == Effect::Changes, ..command }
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

/// A command that takes a kind and gives an object gives one of that kind, and the other way round.
fn narrowed_result(declared: &Type, arguments: &[Argument]) -> Type {
    let narrowed = arguments.iter().find_map(|argument| match (declared, &argument.value.ty) {
        (Type::Object(_), Type::Kind(class)) => Some(Type::Object(*class)),
        (Type::Kind(_), Type::Object(class)) => Some(Type::Kind(*class)),
        _ => None,
    });
    narrowed.unwrap_or_else(|| declared.clone())
}
