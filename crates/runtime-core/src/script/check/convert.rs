//! Which values fit which types.
//!
//! An expression is checked with no thought of where it goes, and converted afterwards. That is how
//! an `int` becomes a `float`, `none` a reference, and a literal text an asset, in a table too.

use std::sync::Arc;

use super::Checker;
use super::constants::float_from;
use super::ir::{Expr, Kind};
use crate::diagnostic::Diagnostic;
use crate::script::source::Span;
use crate::script::syntax::ast;
use crate::script::types::{AssetKind, ClassId, Type};
use crate::script::word::Word;

impl Checker<'_> {
    pub(super) fn expect(&mut self, written: &ast::Expr, ty: &Type) -> Expr {
        let value = self.expression(written);
        self.convert(value, ty)
    }

    pub(super) fn condition(&mut self, written: &ast::Expr) -> Expr {
        self.expect(written, &Type::Bool)
    }

    /// Whether the words of one type are a good value of another.
    fn is_subtype(&self, from: &Type, to: &Type) -> bool {
        match (from, to) {
            (Type::Error, _) | (_, Type::Error) => true,
            (Type::None, to) => to.can_be_none(),
            (Type::Object(from), Type::Object(to)) | (Type::Kind(from), Type::Kind(to)) => {
                self.types.is_a(*from, *to)
            }
            (Type::Function(from), Type::Function(to)) => to.accepts(from),
            (Type::Array(from, len), Type::Array(to, wanted)) => {
                len == wanted && (*len == 0 || self.is_subtype(from, to))
            }
            (Type::Slice(from), Type::Slice(to)) => self.is_subtype(from, to),
            _ => from == to,
        }
    }

    /// Whether a constant of one type can be rewritten as another.
    fn constant_fits(&self, from: &Type, to: &Type) -> bool {
        match (from, to) {
            (Type::Int, Type::Float) | (Type::Text, Type::Asset(_)) => true,
            (Type::Array(from, len), Type::Array(to, wanted)) if len == wanted && *len > 0 => {
                self.constant_fits(from, to)
            }
            _ => self.is_subtype(from, to),
        }
    }

    pub(super) fn fits(&self, value: &Expr, to: &Type) -> bool {
        match (&value.kind, &value.ty, to) {
            (_, from, _) if self.is_subtype(from, to) => true,
            (_, Type::Int, Type::Float) => true,
            (_, Type::Array(_, len), Type::Slice(item)) => {
                self.fits(value, &Type::Array(item.clone(), *len))
            }
            (Kind::Word(_) | Kind::Table(_), from, _) => self.constant_fits(from, to),
            (Kind::Index(table, _), from, _) if table.words().is_some() => {
                self.constant_fits(from, to)
            }
            (Kind::Aggregate(items), Type::Array(_, len), Type::Array(to, wanted)) => {
                len == wanted && items.iter().all(|item| self.fits(item, to))
            }
            (Kind::Repeat(item), Type::Array(from, len), Type::Array(to, wanted)) => {
                len == wanted && item.ty == **from && self.fits(item, to)
            }
            (Kind::If(branches, otherwise), ..) => {
                branches.iter().all(|(_, value)| self.fits(value, to)) && self.fits(otherwise, to)
            }
            (Kind::Block(_, value), ..) => self.fits(value, to),
            _ => false,
        }
    }

    pub(super) fn convert(&mut self, value: Expr, to: &Type) -> Expr {
        let span = value.span;
        if value.is_error() || *to == Type::Error {
            return Expr::error(span);
        } else if self.is_subtype(&value.ty, to) {
            return Expr { ty: to.clone(), ..value };
        } else if !self.fits(&value, to) {
            return self.mismatch(&value, to);
        }
        match (&value.ty, to) {
            (Type::Int, Type::Float) => return float_from(value),
            (&Type::Array(_, len), Type::Slice(item)) => {
                let array = self.convert(value, &Type::Array(item.clone(), len));
                return Expr::new(Kind::Slice(Box::new(array)), to.clone(), span);
            }
            _ => {}
        }
        let item = to.item().unwrap_or(to);
        let kind = match value.kind {
            Kind::Aggregate(items) => {
                Kind::Aggregate(items.into_iter().map(|value| self.convert(value, item)).collect())
            }
            Kind::Repeat(value) => Kind::Repeat(Box::new(self.convert(*value, item))),
            Kind::If(branches, otherwise) => Kind::If(
                branches.into_iter().map(|(test, value)| (test, self.convert(value, to))).collect(),
                Box::new(self.convert(*otherwise, to)),
            ),
            Kind::Block(statements, value) => {
                Kind::Block(statements, Box::new(self.convert(*value, to)))
            }
            Kind::Index(table, index) => {
                let Type::Array(_, len) = table.ty else { return Expr::error(span) };
                Kind::Index(
                    Box::new(self.convert(*table, &Type::Array(Arc::new(to.clone()), len))),
                    index,
                )
            }
            _ => return self.convert_constant(&value, to),
        };
        Expr::new(kind, to.clone(), span)
    }

    fn convert_constant(&mut self, value: &Expr, to: &Type) -> Expr {
        let leaf = std::iter::successors(Some(to), |ty| ty.item()).last();
        let words = value.words().unwrap_or(&[]).iter().map(|&word| match leaf {
            Some(Type::Asset(kind)) => self.asset(*kind, word, value.span),
            _ => (word as f64).into_word(),
        });
        let words = words.collect();
        self.table(to.clone(), value.span, || words)
    }

    fn asset(&mut self, kind: AssetKind, text: i64, span: Span) -> i64 {
        let (name, names) = (self.texts.get(text), &self.types.assets[kind as usize]);
        if let Some(at) = names.iter().position(|known| known == name) {
            return at as i64 + 1;
        }
        if !name.is_empty() && !self.has_too_many_errors() {
            let error = Diagnostic::error(format!("there is no {} `{name}`", kind.name()));
            let error = error
                .help(format!("add it under `[{}]` in game.toml", kind.table()))
                .suggest(name, names);
            self.report(span, error);
        }
        0
    }

    fn mismatch(&mut self, value: &Expr, to: &Type) -> Expr {
        let (found, wanted) = (self.type_name(&value.ty), self.type_name(to));
        let help = match (&value.ty, to) {
            (Type::Void, _) => return self.error(value.span, format!("expected `{wanted}`, but this gives no value")),
            (Type::Float, Type::Int) => "round it with `int(...)`, or make the variable a float by starting it at `0.0`".into(),
            (Type::Int | Type::Float, Type::Bool) => "compare it, as in `count != 0`".into(),
            (Type::Object(_), Type::Bool) => "to test a reference, write `alive(...)`".into(),
            (Type::Enum(_) | Type::Bool, Type::Int) => "`int(...)` gives its number".into(),
            (Type::Text, Type::Asset(AssetKind::Sprite)) => "write the name here, give the variable the type `sprite`, or use `find_sprite(name)`".into(),
            (Type::Text, Type::Asset(_)) => format!("write the name here, or give the variable the type `{wanted}`"),
            (Type::Array(..) | Type::Slice(_), Type::Text) => "this works on text alone. For an array, write a loop".into(),
            (_, Type::Text) => "\"{...}\" makes a text of any value".into(),
            (Type::Object(_), Type::Object(_)) => format!("test it first, as in `if other is {wanted} {{ ... }}`"),
            (Type::Kind(_), Type::Object(_)) => "this is a kind of object. `spawn` makes one, and `first` finds one".into(),
            (Type::Function(from), _) if from.result == *to => "to call it, add `()`".into(),
            (Type::Function(from), Type::Function(_)) if from.is_script => "a script's type is written `script(...)`".into(),
            _ => return self.error(value.span, format!("expected `{wanted}`, found `{found}`")),
        };
        self.error_with_help(value.span, format!("expected `{wanted}`, found `{found}`"), help)
    }

    /// The narrowest type that all the values may fit. Converting them reports those that do not.
    pub(super) fn common_type<'e>(&self, values: impl Iterator<Item = &'e Expr>) -> Type {
        values.map(|value| value.ty.clone()).reduce(|a, b| self.unify(a, b)).unwrap_or(Type::None)
    }

    fn unify(&self, a: Type, b: Type) -> Type {
        let ancestor = |a: ClassId, b| {
            self.types.lineage(a).find(|&class| self.types.is_a(b, class)).unwrap_or(ClassId::ROOT)
        };
        match (&a, &b) {
            (Type::Error, _) | (_, Type::Error) => Type::Error,
            (Type::Object(a), Type::Object(b)) => Type::Object(ancestor(*a, *b)),
            (Type::Kind(a), Type::Kind(b)) => Type::Kind(ancestor(*a, *b)),
            (Type::Array(a, len), Type::Array(b, _)) => {
                Type::Array(Arc::new(self.unify((**a).clone(), (**b).clone())), *len)
            }
            _ if self.constant_fits(&a, &b) => b,
            _ => a,
        }
    }
}
