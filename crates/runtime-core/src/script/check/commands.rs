//! Calls of commands: their signatures, their effects, and folding the pure ones.

use std::rc::Rc;

use super::Checker;
use super::arguments::{Argument, Callable, Param};
use super::calls::Site;
use super::ir::{Expr, Kind};
use super::names::Meaning;
use crate::script::command::{CommandInfo, Effect};
use crate::script::source::Span;
use crate::script::syntax;
use crate::script::types::Type;
use crate::script::word::Shape;

impl Checker<'_> {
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

    pub(super) fn finish_command(&mut self, index: u32, callable: &Callable, site: Site) -> Expr {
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
