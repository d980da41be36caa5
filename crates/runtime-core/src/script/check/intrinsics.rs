//! The built-in functions that no signature could describe.

use super::Checker;
use super::arguments::{Argument, Callable, Param};
use super::calls::Site;
use super::effects::Callee;
use super::ir::{Comparison, Expr, Kind, Statement, TextPart};
use super::names::{Meaning, Use};
use crate::diagnostic::Diagnostic;
use crate::script::bytecode::Arithmetic;
use crate::script::events::Change;
use crate::script::source::Span;
use crate::script::syntax::ast::{self, Binary};
use crate::script::types::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    Spawn,
    All,
    Wait,
    Int,
    Float,
    Text,
    Len,
    Print,
    AssertEq,
    Saved,
    Ask(Change),
}

impl Intrinsic {
    pub const NAMES: [(&str, Self); 14] = [
        ("spawn", Self::Spawn),
        ("all", Self::All),
        ("wait", Self::Wait),
        ("int", Self::Int),
        ("float", Self::Float),
        ("text", Self::Text),
        ("len", Self::Len),
        ("print", Self::Print),
        ("assert_eq", Self::AssertEq),
        ("saved", Self::Saved),
        ("changed", Self::Ask(Change::Changed)),
        ("pressed", Self::Ask(Change::Pressed)),
        ("released", Self::Ask(Change::Released)),
        ("held", Self::Ask(Change::Held)),
    ];
}

impl Checker<'_> {
    /// Whether a call is for the intrinsic, where commands share its name.
    pub(super) fn is_for_intrinsic(&self, intrinsic: Intrinsic, site: &Site) -> bool {
        match (intrinsic, site.arguments.first().map(|argument| &argument.value.ty)) {
            (Intrinsic::Len, Some(Type::Text)) => false,
            (Intrinsic::Ask(_), Some(Type::Enum(id))) => {
                !["Button", "Key"].contains(&self.types.enums[id.index()].name.as_str())
                    || !self.built_in_enums[id.index()]
            }
            _ => true,
        }
    }

    pub(super) fn call_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        site: Site,
        first: Option<&ast::Argument>,
    ) -> Expr {
        let Site { mut arguments, span, is_start } = site;
        let name = Intrinsic::NAMES
            .iter()
            .find(|(_, known)| *known == intrinsic)
            .map_or("", |(name, _)| name);
        if is_start {
            return self.error_with_help(
                span,
                format!("`{name}` is not a script"),
                "leave out `start`",
            );
        }
        match (intrinsic, arguments.len()) {
            (Intrinsic::Spawn, _) => return self.spawn(arguments, span),
            (Intrinsic::Print, _) => return self.print(arguments, span),
            (Intrinsic::All, _) => {
                return self.error_with_help(
                    span,
                    "`all` is for a loop",
                    "write `for enemy in all(Enemy) { ... }`",
                );
            }
            (Intrinsic::AssertEq, 2) => {
                return self.assert_eq([0, 0].map(|at| arguments.remove(at).value), span);
            }
            (Intrinsic::AssertEq, _) => return self.error(span, "`assert_eq` takes two values"),
            (Intrinsic::Saved, 2) => {
                return self.saved([0, 0].map(|at| arguments.remove(at).value), span);
            }
            (Intrinsic::Saved, _) => return self.error(span, "write `saved(slot, variable)`"),
            (Intrinsic::Wait, 0) => arguments.push(Expr::int(1, span).into()),
            (_, 1) => {}
            _ => return self.error(span, format!("`{name}` takes one value")),
        }
        let value = arguments.remove(0).value;
        match intrinsic {
            Intrinsic::Wait => {
                self.note_wait(span, None);
                Expr::new(Kind::Wait(Box::new(self.convert(value, &Type::Int))), Type::Void, span)
            }
            Intrinsic::Int => self.cast(value, &Type::Int, span),
            Intrinsic::Text => {
                let shown = self.shown(value, Default::default());
                self.format(vec![shown], span)
            }
            Intrinsic::Float => self.cast(value, &Type::Float, span),
            Intrinsic::Ask(change) => match first
                .and_then(|written| self.watch(&written.value, value))
            {
                Some(watch) => self.ask(watch, change, span),
                None if first.is_none() => self.error(span, format!("write `{name}(variable)`")),
                None => Expr::error(span),
            },
            _ => self.len(value, span),
        }
    }

    fn ask(&mut self, watch: u32, change: Change, span: Span) -> Expr {
        let record = Expr::new(Kind::Fixed(self.watches[watch as usize].record), Type::Int, span);
        let bit = self.arithmetic(
            Arithmetic::And,
            record,
            Expr::int(change as i64, span),
            Type::Int,
            span,
        );
        Expr::new(
            Kind::Compare(Comparison::Ne, Box::new(bit), Box::new(Expr::int(0, span))),
            Type::Bool,
            span,
        )
    }

    /// A variable's value in a slot. The command gets the address at which the variable lies.
    fn saved(&mut self, [slot, variable]: [Expr; 2], span: Span) -> Expr {
        let ty = variable.ty.clone();
        match self.address_of(variable).filter(|_| !ty.is_aggregate()) {
            Some(address) => {
                Expr { ty, ..self.call_command("saved_word", vec![slot, address], span) }
            }
            None if ty == Type::Error => Expr::error(span),
            None => {
                let message =
                    "`saved` reads a register or a public variable, or one item or field of it";
                self.error_with_help(
                    span,
                    message,
                    "write `saved(0, rings)` or `saved(0, best_times[act])`",
                )
            }
        }
    }

    fn address_of(&mut self, place: Expr) -> Option<Expr> {
        let span = place.span;
        let (whole, offset) = match place.kind {
            Kind::Fixed(address) => return Some(Expr::int(address.into(), span)),
            Kind::Part(whole, offset) => (whole, Expr::int(offset.into(), span)),
            Kind::Index(whole, index) => {
                let (&Type::Array(_, len), size) =
                    (&whole.ty, i64::from(self.types.size(&place.ty)))
                else {
                    return None;
                };
                let offsets = self.table(Type::Array(Type::Int.into(), len), span, || {
                    (0..len.into()).map(|at: i64| at * size).collect()
                });
                (whole, self.index(offsets, *index, span))
            }
            _ => return None,
        };
        let start = self.address_of(*whole)?;
        Some(self.arithmetic(Arithmetic::Add, start, offset, Type::Int, span))
    }

    fn len(&mut self, value: Expr, span: Span) -> Expr {
        match value.ty {
            Type::Array(_, len) if value.calls => Expr::new(
                Kind::Block(vec![Statement::Discard(value)], Box::new(Expr::int(len.into(), span))),
                Type::Int,
                span,
            ),
            Type::Array(_, len) => Expr::int(len.into(), span),
            // A slice's length is the low half of its word.
            Type::Slice(_) => self.arithmetic(
                Arithmetic::And,
                value,
                Expr::int(u32::MAX.into(), span),
                Type::Int,
                span,
            ),
            Type::Error => value,
            _ => self.error(
                value.span,
                format!("`len` takes an array or a text, not `{}`", self.type_name(&value.ty)),
            ),
        }
    }

    fn print(&mut self, arguments: Vec<Argument>, span: Span) -> Expr {
        let parts = arguments
            .into_iter()
            .flat_map(|a| [TextPart::Literal(" ".into()), self.shown(a.value, Default::default())]);
        let parts = parts.skip(1).collect();
        let line = self.format(parts, span);
        self.call_command("print", vec![line], span)
    }

    /// Like `assert(a == b)`, with both values in the message.
    fn assert_eq(&mut self, values: [Expr; 2], span: Span) -> Expr {
        let ty = self.common_type(values.iter());
        let mut statements = Vec::new();
        let [a, b] = values.map(|value| {
            let (local, kept) = self.body.temporary(ty.clone(), value.span);
            statements.push(Statement::Declare(local, self.convert(value, &ty)));
            kept
        });
        let differ = self.comparison(Binary::Ne, a.clone(), b.clone(), span);
        let parts = vec![
            self.shown(a, Default::default()),
            TextPart::Literal(" is not ".into()),
            self.shown(b, Default::default()),
        ];
        let message = self.format(parts, span);
        let failure =
            self.call_command("assert", vec![Expr::word(0, Type::Bool, span), message], span);
        statements
            .push(Statement::If(vec![(differ, vec![Statement::Discard(failure)])], Vec::new()));
        Expr::new(
            Kind::Block(statements, Box::new(Expr::word(0, Type::Void, span))),
            Type::Void,
            span,
        )
    }

    fn spawn(&mut self, arguments: Vec<Argument>, span: Span) -> Expr {
        let (named, placed): (Vec<_>, Vec<_>) =
            arguments.into_iter().partition(|argument| argument.name.is_some());
        let class = match placed.first().map(|kind| (&kind.value.ty, kind.value.span)) {
            Some((&Type::Kind(class), _)) => class,
            Some((Type::Error, _)) => return Expr::error(span),
            other => {
                let span = other.map_or(span, |(_, span)| span);
                return self.error_with_help(
                    span,
                    "`spawn` needs a kind of object first",
                    "write `spawn(Crab, x, y)`",
                );
            }
        };
        let is_placed = placed.len() > 1;
        let param = |name: &str, ty, default| Param {
            name: name.into(),
            ty,
            default,
            takes_the_rest: false,
        };
        let zero = || Some(Expr::word(0, Type::Float, span));
        let params = vec![
            param("kind", Type::Kind(class), None),
            param("x", Type::Float, zero()),
            param("y", Type::Float, zero()),
        ];
        let callable = Callable {
            name: "spawn".into(),
            params,
            result: Type::Object(class),
            is_script: false,
        };
        let Some(Ok([kind, x, y])) = self.pass(&callable, placed, span).map(<[Expr; 3]>::try_from)
        else {
            return Expr::error(span);
        };

        self.refuse_repeats(named.iter().filter_map(|argument| argument.name.as_ref()));
        let mut fields = Vec::new();
        for (name, value) in
            named.into_iter().filter_map(|argument| Some((argument.name?, argument.value)))
        {
            match self.member(class, &name.text, name.span, Use::Value) {
                Some(Meaning::Field(field)) => {
                    fields.push((field.offset, self.convert(value, &field.ty)))
                }
                Some(Meaning::Broken) => {}
                _ => {
                    let error = Diagnostic::error(format!(
                        "`{}` has no field `{}`",
                        self.type_name(&callable.result),
                        name.text
                    ));
                    let error = error.suggest(&name.text, self.member_spellings(class, name.span));
                    self.report(name.span, error);
                }
            }
        }
        self.body.effects.changes.push((span, Some("spawn")));
        self.body.effects.calls.push((Callee::Setup(class), span));
        Expr::new(
            Kind::Spawn {
                class: Box::new(kind),
                place: is_placed.then(|| Box::new([x, y])),
                fields,
            },
            callable.result,
            span,
        )
    }
}
