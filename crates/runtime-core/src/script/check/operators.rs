//! Operators, casts, and what an `is` shows about a reference.

use std::cmp::Ordering;

use super::Checker;
use super::constants::{float_from, int_from};
use super::ir::{Comparison, Expr, Kind, TextPart};
use crate::script::bytecode::Arithmetic;
use crate::script::source::Span;
use crate::script::syntax::ast::{self, Binary, ExprKind, Unary};
use crate::script::types::Type;
use crate::script::word::Word;

/// What an operator does to two values of a type.
pub fn operation(operator: Binary, ty: &Type) -> Option<Arithmetic> {
    use Arithmetic::*;
    Some(match (ty, operator) {
        (Type::Int, Binary::Add) => Add,
        (Type::Int, Binary::Sub) => Sub,
        (Type::Int, Binary::Mul) => Mul,
        (Type::Int, Binary::Div) => Div,
        (Type::Int, Binary::Rem) => Rem,
        (Type::Int, Binary::Shl) => Shl,
        (Type::Int, Binary::Shr) => Shr,
        (Type::Int | Type::Bool, Binary::BitAnd) => And,
        (Type::Int | Type::Bool, Binary::BitOr) => Or,
        (Type::Int | Type::Bool, Binary::BitXor) => Xor,
        (Type::Float, Binary::Add) => AddFloat,
        (Type::Float, Binary::Sub) => SubFloat,
        (Type::Float, Binary::Mul) => MulFloat,
        (Type::Float, Binary::Div) => DivFloat,
        (Type::Float, Binary::Rem) => RemFloat,
        _ => return None,
    })
}

/// A name, or a chain of them such as `shot.target`, as one text.
pub fn path_of(expr: &ast::Expr) -> Option<String> {
    match &expr.kind {
        ExprKind::Name(name) => Some(name.clone()),
        ExprKind::SelfRef => Some("self".into()),
        ExprKind::Field(whole, name) => Some(path_of(whole)? + "." + &name.text),
        _ => None,
    }
}

/// The paths that must be of some kind for a condition to have that value.
pub fn narrowing_paths(condition: &ast::Expr, when: bool) -> Vec<(String, &ast::Name)> {
    match (&condition.kind, when) {
        (ExprKind::Is(value, class), true) => {
            Vec::from_iter(path_of(value).map(|path| (path, class)))
        }
        (ExprKind::Unary(Unary::Not, inner), _) => narrowing_paths(inner, !when),
        (ExprKind::Binary(Binary::And, a, b), true)
        | (ExprKind::Binary(Binary::Or, a, b), false) => {
            let mut paths = narrowing_paths(a, when);
            paths.extend(narrowing_paths(b, when));
            paths
        }
        _ => Vec::new(),
    }
}

impl Checker<'_> {
    pub(super) fn unary(&mut self, operator: Unary, value: Expr, span: Span) -> Expr {
        let (operation, operand) = match (operator, &value.ty) {
            (_, Type::Error) => return value,
            (Unary::Not, Type::Bool) if value.as_word().is_none() => {
                return Expr::new(Kind::Not(Box::new(value)), Type::Bool, span);
            }
            (Unary::Not, Type::Bool) => (Arithmetic::Xor, 1),
            (Unary::Not, Type::Int) => (Arithmetic::Xor, -1),
            (Unary::Negate, Type::Int) => (Arithmetic::Mul, -1),
            (Unary::Negate, Type::Float) => (Arithmetic::Xor, i64::MIN),
            (Unary::Not, _) => return self.convert(value, &Type::Bool),
            (Unary::Negate, ty) => {
                return self
                    .error(span, format!("`-` needs a number, not `{}`", self.type_name(ty)));
            }
        };
        let ty = value.ty.clone();
        self.arithmetic(operation, value, Expr::int(operand, span), ty, span)
    }

    pub(super) fn binary_expression(
        &mut self,
        operator: Binary,
        a: &ast::Expr,
        b: &ast::Expr,
        span: Span,
    ) -> Expr {
        if !matches!(operator, Binary::And | Binary::Or) {
            let (a, b) = (self.expression(a), self.expression(b));
            return self.binary(operator, a, b, span);
        }
        let (left, known) = (self.condition(a), self.narrowings(a, operator == Binary::And));
        let right = self.scoped(&known, |checker| checker.condition(b));
        Expr { span, ..self.logical(operator, left, right) }
    }

    pub(super) fn logical(&mut self, operator: Binary, a: Expr, b: Expr) -> Expr {
        let (span, is_and) = (a.span.to(b.span), operator == Binary::And);
        match a.as_word() {
            Some(word) if (word != 0) == is_and => b,
            Some(_) => a,
            None if is_and => Expr::new(Kind::And(Box::new(a), Box::new(b)), Type::Bool, span),
            None => Expr::new(Kind::Or(Box::new(a), Box::new(b)), Type::Bool, span),
        }
    }

    pub(super) fn binary(&mut self, operator: Binary, a: Expr, b: Expr, span: Span) -> Expr {
        use Binary::*;
        if matches!(operator, Eq | Ne | Lt | Le | Gt | Ge) {
            return self.comparison(operator, a, b, span);
        }
        let ty = self.common_type([&a, &b].into_iter());
        match operation(operator, &ty) {
            _ if ty == Type::Error => Expr::error(span),
            _ if !self.fits(&a, &ty) || !self.fits(&b, &ty) => self.misused(operator, &a, &b, span),
            Some(operation) => {
                let (a, b) = (self.convert(a, &ty), self.convert(b, &ty));
                self.arithmetic(operation, a, b, ty, span)
            }
            None if operator == Add && ty == Type::Text => self
                .format([a, b].map(|text| TextPart::Value(text, Default::default())).into(), span),
            None => self.misused(operator, &a, &b, span),
        }
    }

    fn misused(&mut self, operator: Binary, a: &Expr, b: &Expr, span: Span) -> Expr {
        let (left, right) = (self.type_name(&a.ty), self.type_name(&b.ty));
        let message = format!("`{}` does not work on `{left}` and `{right}`", operator.symbol());
        let help = match (operator, &a.ty, &b.ty) {
            (Binary::Add, Type::Text, _) | (Binary::Add, _, Type::Text) => {
                "put the value in the text, as in \"{rings} rings\""
            }
            (_, Type::Enum(_) | Type::Bool, Type::Int) => "`int(...)` gives its number",
            (Binary::BitXor, Type::Float, _) => "for a power, use `pow(base, exponent)`",
            (_, Type::Object(_), Type::Kind(_)) => {
                "to test an object's kind, write `other is Crab`"
            }
            (_, Type::Array(..), Type::Int | Type::Float) => "choose an item with `[...]`",
            _ => return self.error(span, message),
        };
        self.error_with_help(span, message, help)
    }

    pub(super) fn comparison(&mut self, operator: Binary, a: Expr, b: Expr, span: Span) -> Expr {
        let comparison = match operator {
            Binary::Eq => Comparison::Eq,
            Binary::Ne => Comparison::Ne,
            Binary::Lt => Comparison::Lt,
            Binary::Le => Comparison::Le,
            Binary::Gt => Comparison::Gt,
            _ => Comparison::Ge,
        };
        let ty = self.common_type([&a, &b].into_iter());
        let is_comparable = match ty {
            Type::Error => return Expr::error(span),
            Type::Int | Type::Float | Type::Text | Type::Enum(_) => true,
            Type::Void | Type::Slice(_) => false,
            _ => matches!(comparison, Comparison::Eq | Comparison::Ne),
        };
        if !is_comparable || !self.fits(&a, &ty) || !self.fits(&b, &ty) {
            return self.misused(operator, &a, &b, span);
        }
        let (a, b) = (self.convert(a, &ty), self.convert(b, &ty));
        let Some((x, y)) = a.as_word().zip(b.as_word()) else {
            return Expr::new(
                Kind::Compare(comparison, Box::new(a), Box::new(b)),
                Type::Bool,
                span,
            );
        };
        let order = match ty {
            Type::Float => f64::from_word(x).partial_cmp(&f64::from_word(y)),
            Type::Text => Some(self.texts.get(x).cmp(self.texts.get(y))),
            _ => Some(x.cmp(&y)),
        };
        let holds = match comparison {
            Comparison::Eq => order.is_some_and(Ordering::is_eq),
            Comparison::Ne => order.is_none_or(Ordering::is_ne),
            Comparison::Lt => order.is_some_and(Ordering::is_lt),
            Comparison::Le => order.is_some_and(Ordering::is_le),
            Comparison::Gt => order.is_some_and(Ordering::is_gt),
            Comparison::Ge => order.is_some_and(Ordering::is_ge),
        };
        Expr::word(holds.into(), Type::Bool, span)
    }

    /// `value as Type`, `int(value)` and `float(value)`.
    pub(super) fn cast(&mut self, value: Expr, to: &Type, span: Span) -> Expr {
        let cast = match (&value.ty, to) {
            (Type::Float, Type::Int) => int_from(value),
            (Type::Enum(_) | Type::Bool, Type::Int) => Expr { ty: Type::Int, ..value },
            (Type::Bool, Type::Float) => float_from(value),
            (Type::Text, Type::Int) => self.call_command("parse_int", vec![value], span),
            (Type::Text, Type::Float) => self.call_command("parse_float", vec![value], span),
            (Type::Int, Type::Enum(id)) => {
                let count = self.types.enums[id.index()].members.len() as u32;
                let members = self.table(Type::Array(to.clone().into(), count), span, || {
                    (0..count.into()).collect()
                });
                self.index(members, value, span)
            }
            (Type::Object(_), Type::Object(_)) if !self.fits(&value, to) => {
                Expr::new(Kind::Narrow(Box::new(value), false), to.clone(), span)
            }
            _ => self.convert(value, to),
        };
        Expr { span, ..cast }
    }

    pub(super) fn is_test(&mut self, value: &ast::Expr, class: &ast::Name, span: Span) -> Expr {
        let value = self.expect(value, &Type::Object(crate::script::ClassId::ROOT));
        match self.class_named(class) {
            Some(class) => Expr::new(Kind::Is(Box::new(value), class), Type::Bool, span),
            None => Expr::error(span),
        }
    }

    /// Gives a reference the kind that an `is` has shown it to be.
    pub(super) fn narrow(&mut self, written: &ast::Expr, value: Expr) -> Expr {
        let Type::Object(declared) = value.ty else { return value };
        let path = self.body.has_narrowings().then(|| path_of(written)).flatten();
        let known = path.and_then(|path| self.body.narrowed(&path));
        match known.filter(|&class| !self.types.is_a(declared, class)) {
            Some(class) => {
                Expr::new(Kind::Narrow(Box::new(value), true), Type::Object(class), written.span)
            }
            None => value,
        }
    }
}
