//! Matches a call's arguments to a signature's parameters, and a struct's values to its fields.

use super::Checker;
use super::ir::Expr;
use super::names::{Meaning, Use};
use crate::diagnostic::Diagnostic;
use crate::registers::loose;
use crate::script::source::Span;
use crate::script::syntax::ast::{self, ExprKind, Name};
use crate::script::types::{Signature, Type};

/// A function, a command or a function type, as a call sees it.
#[derive(Debug)]
pub struct Callable {
    pub name: String,
    pub params: Vec<Param>,
    pub result: Type,
    pub is_script: bool,
}

#[derive(Debug)]
pub struct Param {
    pub name: String,
    pub ty: Type,
    pub default: Option<Expr>,
    pub takes_the_rest: bool,
}

pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

impl From<Expr> for Argument {
    fn from(value: Expr) -> Self {
        Self { name: None, value }
    }
}

/// Why arguments do not line up with parameters.
enum Misfit {
    TooMany(usize),
    Missing(usize),
    UnknownName(usize),
    Twice(usize),
}

impl Callable {
    pub fn signature(&self) -> Signature {
        let params = self.params.iter().map(|param| param.ty.clone()).collect();
        Signature { params, result: self.result.clone(), is_script: self.is_script }
    }

    /// The parameter of each argument.
    fn line_up(&self, arguments: &[Argument]) -> Result<Vec<usize>, Misfit> {
        let rest = self.params.iter().position(|param| param.takes_the_rest);
        let (mut places, mut is_given) = (Vec::new(), vec![false; self.params.len()]);
        for (at, argument) in arguments.iter().enumerate() {
            let param = match &argument.name {
                Some(name) => {
                    let exact = self.params.iter().position(|param| param.name == name.text);
                    exact.ok_or(Misfit::UnknownName(at))?
                }
                None if at < self.params.len() => at,
                None => rest.ok_or(Misfit::TooMany(at))?,
            };
            if std::mem::replace(&mut is_given[param], true) && Some(param) != rest {
                return Err(Misfit::Twice(at));
            }
            places.push(param);
        }
        let is_missing =
            |at: &usize| !is_given[*at] && self.params[*at].default.is_none() && Some(*at) != rest;
        (0..self.params.len()).find(is_missing).map_or(Ok(places), |at| Err(Misfit::Missing(at)))
    }

    pub fn takes_as_many(&self, arguments: &[Argument]) -> bool {
        self.line_up(arguments).is_ok()
    }
}

impl Param {
    fn argument_type(&self) -> &Type {
        self.ty.item().filter(|_| self.takes_the_rest).unwrap_or(&self.ty)
    }
}

impl Checker<'_> {
    pub(super) fn arguments(&mut self, written: &[ast::Argument]) -> Vec<Argument> {
        written
            .iter()
            .map(|argument| Argument {
                name: argument.name.clone(),
                value: self.expression(&argument.value),
            })
            .collect()
    }

    pub(super) fn accepts(&self, callable: &Callable, arguments: &[Argument]) -> bool {
        let fits = |(argument, at): (&Argument, usize)| {
            self.fits(&argument.value, callable.params[at].argument_type())
        };
        callable.line_up(arguments).is_ok_and(|places| arguments.iter().zip(places).all(fits))
    }

    /// One value for each parameter, or `None` if they do not line up.
    pub(super) fn pass(
        &mut self,
        callable: &Callable,
        arguments: Vec<Argument>,
        span: Span,
    ) -> Option<Vec<Expr>> {
        let places = callable
            .line_up(&arguments)
            .map_err(|misfit| self.explain(misfit, callable, &arguments, span))
            .ok()?;
        let mut given = vec![Vec::new(); callable.params.len()];
        for (argument, at) in arguments.into_iter().zip(places) {
            given[at].push(self.convert(argument.value, callable.params[at].argument_type()));
        }
        let values = callable.params.iter().zip(given).map(|(param, mut given)| {
            if param.takes_the_rest {
                let rest = self.array(given, span);
                return self.convert(rest, &param.ty);
            }
            given
                .pop()
                .or_else(|| param.default.clone().map(|default| Expr { span, ..default }))
                .unwrap_or(Expr::error(span))
        });
        Some(values.collect())
    }

    fn explain(&mut self, misfit: Misfit, callable: &Callable, arguments: &[Argument], span: Span) {
        let (name, params) = (&callable.name, &callable.params);
        let given = |at: usize| {
            arguments[at]
                .name
                .as_ref()
                .map_or((arguments[at].value.span, ""), |name| (name.span, &name.text))
        };
        let (span, error) = match misfit {
            Misfit::TooMany(at) => (
                given(at).0,
                Diagnostic::error(format!("too many values: `{name}` takes {}", params.len())),
            ),
            Misfit::Missing(at) => (
                span,
                Diagnostic::error(format!("`{name}` needs a value for `{}`", params[at].name)),
            ),
            Misfit::Twice(at) => (given(at).0, Diagnostic::error("this is given twice")),
            Misfit::UnknownName(at) => {
                let error = Diagnostic::error(format!("`{name}` has no `{}`", given(at).1));
                (given(at).0, error.suggest(given(at).1, params.iter().map(|param| &param.name)))
            }
        };
        let note = format!("it is `{}`", self.describe(callable));
        self.report(span, error.note(note));
    }

    pub(super) fn describe(&self, callable: &Callable) -> String {
        let params = callable.params.iter().map(|param| {
            let more = if param.takes_the_rest {
                "..."
            } else if param.default.is_some() {
                " = ..."
            } else {
                ""
            };
            format!("{}: {}{more}", param.name, self.type_name(param.argument_type()))
        });
        format!("{}({})", callable.name, params.collect::<Vec<_>>().join(", "))
    }

    pub(super) fn struct_value(
        &mut self,
        name: &Name,
        written: &[ast::Argument],
        span: Span,
    ) -> Expr {
        let mut values = self.arguments(written);
        let id = match self.look_up(&name.text, name.span, Use::Type).first() {
            Some(&Meaning::Struct(id)) if self.struct_type(id, name.span) != Type::Error => id,
            Some(Meaning::Struct(_) | Meaning::Broken) => return Expr::error(span),
            Some(_) => {
                let help = "an object is made with `spawn(Kind, x, y, field: value)`";
                return self.error_with_help(
                    name.span,
                    format!("`{}` is not a struct", name.text),
                    help,
                );
            }
            None => return self.unknown(&name.text, name.span, Use::Type),
        };
        let (fields, defaults) = (&self.types.structs[id.index()].fields, self.struct_defaults(id));
        for (value, written) in values.iter_mut().zip(written) {
            // `Point { x, y }` is short for `Point { x: x, y: y }`.
            if let (None, ExprKind::Name(text)) = (&value.name, &written.value.kind)
                && fields.iter().any(|field| field.name == *text)
            {
                value.name = Some(Name { text: text.clone(), span: written.value.span });
            }
            if let Some(given) = &mut value.name
                && let Some(field) = fields
                    .iter()
                    .find(|field| field.built_in && loose(&field.name) == loose(&given.text))
            {
                given.text.clone_from(&field.name);
            }
        }
        let params = fields.iter().zip(defaults).map(|(field, default)| Param {
            name: field.name.clone(),
            ty: field.ty.clone(),
            default: default.clone(),
            takes_the_rest: false,
        });
        let callable = Callable {
            name: name.text.clone(),
            params: params.collect(),
            result: Type::Struct(id),
            is_script: false,
        };
        self.pass(&callable, values, span)
            .map_or(Expr::error(span), |values| self.aggregate(values, callable.result, span))
    }
}
