//! Names, literals, fields and indexing.

use std::sync::Arc;

use super::Checker;
use super::ir::{Expr, Kind, TextPart};
use super::names::{Meaning, Use};
use crate::diagnostic::Diagnostic;
use crate::registers::{Form, loose};
use crate::script::program::FormatSpec;
use crate::script::source::Span;
use crate::script::syntax::ast::{self, ExprKind, Name};
use crate::script::types::{ClassId, EnumId, Member, Type};
use crate::script::word::Word;

impl Checker<'_> {
    pub(super) fn expression(&mut self, written: &ast::Expr) -> Expr {
        self.deeper(written.span, |checker| checker.expression_of_any_kind(written))
            .unwrap_or(Expr::error(written.span))
    }

    fn expression_of_any_kind(&mut self, written: &ast::Expr) -> Expr {
        let span = written.span;
        match &written.kind {
            ExprKind::Int(int) => Expr::int(*int, span),
            ExprKind::Float(float) => Expr::word(float.into_word(), Type::Float, span),
            ExprKind::Bool(bool) => Expr::word(bool.into_word(), Type::Bool, span),
            ExprKind::None => Expr::word(0, Type::None, span),
            ExprKind::Text(text) => self.text(text, span),
            ExprKind::Interpolated(parts) => self.interpolated(parts, span),
            ExprKind::SelfRef | ExprKind::Name(_) | ExprKind::Field(..) => {
                let value = match &written.kind {
                    ExprKind::Name(name) => self.name(name, span),
                    ExprKind::Field(whole, name) => self.field(whole, name, span),
                    _ => self.this(span),
                };
                self.narrow(written, value)
            }
            ExprKind::Super => self.call(written, &[], span, false),
            ExprKind::Index(whole, index) => self.index_expression(whole, index, span),
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, span, false),
            ExprKind::Start(call) => match &call.kind {
                ExprKind::Call(callee, arguments) => self.call(callee, arguments, span, true),
                _ => self.error_with_help(
                    call.span,
                    "`start` needs a call",
                    "write `start patrol()`",
                ),
            },
            ExprKind::Unary(operator, value) => {
                let value = self.expression(value);
                self.unary(*operator, value, span)
            }
            ExprKind::Binary(operator, a, b) => self.binary_expression(*operator, a, b, span),
            ExprKind::Is(value, class) => self.is_test(value, class, span),
            ExprKind::As(value, ty) => {
                let (value, ty) = (self.expression(value), self.stored_type(ty));
                self.cast(value, &ty, span)
            }
            ExprKind::Range { .. } => {
                self.error(span, "a range is not a value: it works in `for i in a..b`, `(a..b).rev()`, a `match` and a text's `[...]`")
            }
            ExprKind::Array(items) => {
                let items = items.iter().map(|item| self.expression(item)).collect();
                self.array(items, span)
            }
            ExprKind::Repeat(item, count) => {
                let (item, count) = (self.expression(item), self.array_length(count));
                let ty =
                    count.map_or(Type::Error, |count| self.array_of(item.ty.clone(), count, span));
                self.repeat(item, ty, span)
            }
            ExprKind::Struct(name, fields) => self.struct_value(name, fields, span),
            ExprKind::If(branches, otherwise) => self.if_value(branches, otherwise.as_ref(), span),
            ExprKind::Match(subject, arms) => self.match_value(subject, arms, span),
        }
    }

    pub(super) fn this(&mut self, span: Span) -> Expr {
        match self.body.class {
            Some(class) => Expr::new(Kind::SelfRef, Type::Object(class), span),
            None => self.error(span, "there is no `self` outside an object"),
        }
    }

    fn name(&mut self, name: &str, span: Span) -> Expr {
        if let Some(meaning) = self.look_up(name, span, Use::Value).into_iter().next() {
            return self.value_of(meaning, name, span);
        }
        match self.environment.banks.numbered(name) {
            Some(Ok((register, Form::Id))) => Expr::int(register.id().into(), span),
            Some(Ok((register, Form::Value))) => self.register_value(register, span),
            Some(Err(message)) => self.error(span, message),
            None => self.unknown(name, span, Use::Value),
        }
    }

    pub(super) fn value_of(&mut self, meaning: Meaning, name: &str, span: Span) -> Expr {
        match meaning {
            Meaning::Local(binding) => {
                if let Kind::Local(id) = binding.value.kind {
                    self.body.locals[id.0].reads += 1;
                }
                Expr { span, ..binding.value }
            }
            Meaning::Field(field) => {
                let this = self.this(span);
                object_field(this, field, span)
            }
            Meaning::Constant(at) => self.constant(at, span),
            Meaning::Global(at) => self.global(at, span),
            Meaning::Register(row) => self.named_register(row, span),
            Meaning::Function(id) => {
                self.functions_named.push(id);
                Expr::word(
                    i64::from(id.0) + 1,
                    Type::Function(Arc::new(self.callable(id).signature())),
                    span,
                )
            }
            Meaning::Class(class) => Expr::word(Some(class).into_word(), Type::Kind(class), span),
            Meaning::Enum(id) => {
                let first =
                    self.types.enums[id.index()].members.first().cloned().unwrap_or_default();
                self.error_with_help(
                    span,
                    format!("`{name}` is an enum, and is not a value"),
                    format!("choose a member, such as `{name}.{first}`"),
                )
            }
            Meaning::Broken => Expr::error(span),
            _ => self.error(span, format!("`{name}` is not a value")),
        }
    }

    fn field(&mut self, whole: &ast::Expr, name: &Name, span: Span) -> Expr {
        if let ExprKind::Name(prefix) = &whole.kind {
            match self.look_up(prefix, whole.span, Use::Value).first() {
                Some(Meaning::Enum(id)) => return Expr { span, ..self.enum_member(*id, name) },
                Some(&Meaning::Class(class)) => {
                    if let Some(Meaning::Constant(at)) =
                        self.member(class, &name.text, name.span, Use::Value)
                    {
                        return self.constant(at, span);
                    }
                }
                _ => {}
            }
        }
        let whole = self.expression(whole);
        self.field_of(whole, name, span)
    }

    pub(super) fn field_of(&mut self, whole: Expr, name: &Name, span: Span) -> Expr {
        let error = Diagnostic::error(format!(
            "`{}` has no field `{}`",
            self.type_name(&whole.ty),
            name.text
        ));
        let error = match whole.ty {
            Type::Error => return whole,
            Type::Object(class) => match self.member(class, &name.text, name.span, Use::Value) {
                Some(Meaning::Field(field)) => return object_field(whole, field, span),
                Some(meaning) => return self.value_of(meaning, &name.text, span),
                None => self.advise_on_member(error, class, name),
            },
            Type::Struct(id) => {
                let fields = &self.types.structs[id.index()].fields;
                let is_it = |field: &&Member| {
                    field.name == name.text
                        || field.built_in && loose(&field.name) == loose(&name.text)
                };
                match fields.iter().find(is_it).cloned() {
                    Some(field) => return self.part(whole, field.offset, field.ty, span),
                    None => error.suggest(&name.text, fields.iter().map(|field| &field.name)),
                }
            }
            Type::Kind(_) => {
                error.help("this is a kind of object. `spawn` makes one, and `first` finds one")
            }
            Type::Array(..) | Type::Slice(_) | Type::Text => {
                error.help("`len(...)` gives its length, and `[...]` an item")
            }
            _ => error,
        };
        self.report(name.span, error)
    }

    /// Adds the likeliest cure for a member that a class lacks.
    pub(super) fn advise_on_member(
        &mut self,
        error: Diagnostic,
        class: ClassId,
        name: &Name,
    ) -> Diagnostic {
        if self.has_too_many_errors() {
            return error;
        }
        if let Some(Meaning::Method(_)) = self.member(class, &name.text, name.span, Use::Call) {
            return error.help("it is a method: to call it, add `()`");
        }
        let mut subtypes = class.index()..self.types.classes[class.index()].end as usize;
        match subtypes.find(|&subtype| self.classes[subtype].names.game(&name.text).is_some()) {
            Some(subtype) => {
                let subtype = &self.types.classes[subtype].name;
                error.help(format!("`{subtype}` has it: test for that first, as in `if other is {subtype} {{ ... }}`"))
            }
            None => error.suggest(&name.text, self.member_spellings(class, name.span)),
        }
    }

    fn enum_member(&mut self, id: EnumId, name: &Name) -> Expr {
        let declared = &self.types.enums[id.index()];
        let exact = declared.members.iter().position(|member| *member == name.text);
        let loosely =
            || declared.members.iter().position(|member| loose(member) == loose(&name.text));
        match exact.or_else(|| loosely().filter(|_| self.built_in_enums[id.index()])) {
            Some(at) => Expr::word(at as i64, Type::Enum(id), name.span),
            None => {
                let error =
                    Diagnostic::error(format!("`{}` has no member `{}`", declared.name, name.text));
                let error = error.suggest(&name.text, &declared.members);
                self.report(name.span, error)
            }
        }
    }

    fn index_expression(&mut self, whole: &ast::Expr, index: &ast::Expr, span: Span) -> Expr {
        let whole = self.expression(whole);
        let ExprKind::Range { start, end, inclusive } = &index.kind else {
            let index = self.expression(index);
            return self.index(whole, index, span);
        };
        let mut arguments = vec![self.convert(whole, &Type::Text)];
        arguments.push(
            start.as_ref().map_or(Expr::int(0, span), |start| self.expect(start, &Type::Int)),
        );
        if let Some(end) = end {
            let end = self.expect(end, &Type::Int);
            arguments.push(if *inclusive { self.offset_by(end, 1) } else { end });
        }
        self.call_command("slice", arguments, span)
    }

    /// An enum's member is an index too, so that a table can have a row for each.
    pub(super) fn index(&mut self, whole: Expr, index: Expr, span: Span) -> Expr {
        let index = if matches!(index.ty, Type::Enum(_)) {
            Expr { ty: Type::Int, ..index }
        } else {
            self.convert(index, &Type::Int)
        };
        match (&whole.ty, index.as_word()) {
            _ if whole.is_error() || index.is_error() => Expr::error(span),
            (Type::Text, _) => self.call_command("char_at", vec![whole, index], span),
            // One that is out of range is left to fail when it runs, where `on error` can see it.
            (Type::Array(item, len), Some(at)) if (0..i64::from(*len)).contains(&at) => {
                let (item, size) = ((**item).clone(), self.types.size(item));
                self.part(whole, at as u32 * size, item, span)
            }
            (Type::Array(item, _) | Type::Slice(item), known) => {
                let item = (**item).clone();
                if let (Type::Array(_, len), Some(at)) = (&whole.ty, known) {
                    self.report(
                        span,
                        crate::script::Fault::index(at, *len as usize).diagnostic.into_warning(),
                    );
                }
                Expr::new(Kind::Index(Box::new(whole), Box::new(index)), item, span)
            }
            (ty, _) => {
                self.error(whole.span, format!("`{}` has no items to index", self.type_name(ty)))
            }
        }
    }

    pub(super) fn array(&mut self, items: Vec<Expr>, span: Span) -> Expr {
        let item = self.common_type(items.iter());
        let ty = self.array_of(item.clone(), items.len() as u32, span);
        // Among the names of assets, `none` is the empty name.
        let is_gap = |value: &Expr| item == Type::Text && value.ty == Type::None;
        let items = items
            .into_iter()
            .map(|value| {
                if is_gap(&value) {
                    Expr { ty: Type::Text, ..value }
                } else {
                    self.convert(value, &item)
                }
            })
            .collect();
        self.aggregate(items, ty, span)
    }

    fn array_of(&mut self, item: Type, len: u32, span: Span) -> Type {
        let item = if matches!(item, Type::Slice(_) | Type::Void) {
            self.storable(item, span)
        } else {
            item
        };
        self.array_type(item, len, span)
    }

    fn interpolated(&mut self, written: &[ast::TextPart], span: Span) -> Expr {
        let parts = written.iter().map(|part| match part {
            ast::TextPart::Literal(text) => TextPart::Literal(text.clone()),
            ast::TextPart::Value(value, spec) => {
                let value = self.expression(value);
                self.shown(value, *spec)
            }
        });
        let parts = parts.collect();
        self.format(parts, span)
    }

    pub(super) fn shown(&mut self, value: Expr, spec: FormatSpec) -> TextPart {
        let value = match spec {
            _ if value.ty == Type::Void => self.error(value.span, "this gives no value to show"),
            FormatSpec { radix: Some(_), .. } => self.convert(value, &Type::Int),
            FormatSpec { precision: Some(_), .. } => self.convert(value, &Type::Float),
            _ => value,
        };
        TextPart::Value(value, spec)
    }
}

pub fn object_field(object: Expr, field: Member, span: Span) -> Expr {
    Expr::new(Kind::ObjectField(Box::new(object), field.offset), field.ty, span)
}
