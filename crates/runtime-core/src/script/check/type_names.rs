//! Types as scripts and commands write them, and the layout of structs.

use std::sync::Arc;

use super::ir::Expr;
use super::names::{Meaning, Use};
use super::{Checker, Lazy};
use crate::registers::loose;
use crate::script::command::TypeName;
use crate::script::limits::{MAX_TYPE_DEPTH, MAX_VALUE_WORDS};
use crate::script::source::Span;
use crate::script::syntax;
use crate::script::syntax::ast::{self, TypeExpr, TypeKind};
use crate::script::types::{AssetKind, ClassId, Member, Signature, StructId, Type};
use crate::script::word::Shape;

pub const PRIMITIVES: [(&str, Type); 10] = [
    ("int", Type::Int),
    ("float", Type::Float),
    ("bool", Type::Bool),
    ("text", Type::Text),
    ("sprite", Type::Asset(AssetKind::Sprite)),
    ("sound", Type::Asset(AssetKind::Sound)),
    ("song", Type::Asset(AssetKind::Song)),
    ("music", Type::Asset(AssetKind::Song)),
    ("font", Type::Asset(AssetKind::Font)),
    ("script", Type::Task),
];

pub struct StructInfo<'a> {
    pub declared: &'a [ast::Variable],
    pub span: Span,
    pub layout: Lazy<Layout>,
}

pub struct Layout {
    defaults: Vec<Option<Expr>>,
    /// Whether it, or a struct inside it, has any.
    has_defaults: bool,
    /// How deep it nests.
    depth: usize,
}

impl Checker<'_> {
    /// A type that a variable, a field or an item may have.
    pub(super) fn stored_type(&mut self, written: &TypeExpr) -> Type {
        let ty = self.resolve_type(written);
        self.storable(ty, written.span)
    }

    pub(super) fn storable(&mut self, ty: Type, span: Span) -> Type {
        let (message, help) = match &ty {
            Type::Slice(item) => (
                format!("`{}` is for parameters alone, and cannot be stored", self.type_name(&ty)),
                format!("an array has a fixed length, as in `[{}; 8]`", self.type_name(item)),
            ),
            Type::Void => (
                "this gives no value".into(),
                "a function gives one with `-> type` and `return`".into(),
            ),
            _ if is_open(&ty) => (
                "this needs a type, since `none` and `[]` have none".into(),
                "write it, as in `var target: Enemy = none` or `var items: [int; 8]`. An array's length is fixed".into(),
            ),
            _ => return ty,
        };
        self.error_with_help(span, message, help).ty
    }

    pub(super) fn resolve_type(&mut self, written: &TypeExpr) -> Type {
        let span = written.span;
        let resolve = |checker: &mut Self| match &written.kind {
            TypeKind::Named(name) => checker.named_type(name, span),
            TypeKind::Slice(item) => Type::Slice(Arc::new(checker.stored_type(item))),
            TypeKind::Array(item, len) => {
                let item = checker.stored_type(item);
                checker
                    .array_length(len)
                    .map_or(Type::Error, |len| checker.array_type(item, len, span))
            }
            TypeKind::Kind(name) => checker.class_named(name).map_or(Type::Error, Type::Kind),
            TypeKind::Function { is_script, params, result } => {
                Type::Function(Arc::new(Signature {
                    params: params.iter().map(|param| checker.resolve_type(param)).collect(),
                    result: result
                        .as_ref()
                        .map_or(Type::Void, |result| checker.stored_type(result)),
                    is_script: *is_script,
                }))
            }
        };
        self.deeper(span, resolve).unwrap_or(Type::Error)
    }

    fn named_type(&mut self, name: &str, span: Span) -> Type {
        let primitive = |name: &str| {
            PRIMITIVES.iter().find(|(known, _)| *known == name).map(|(_, ty)| ty.clone())
        };
        if let Some(ty) = primitive(name) {
            return ty;
        }
        match self.look_up(name, span, Use::Type).first() {
            Some(Meaning::Enum(id)) => Type::Enum(*id),
            Some(Meaning::Class(id)) => Type::Object(*id),
            Some(Meaning::Struct(id)) => self.struct_type(*id, span),
            Some(_) => Type::Error,
            None => {
                primitive(&loose(name)).unwrap_or_else(|| self.unknown(name, span, Use::Type).ty)
            }
        }
    }

    pub(super) fn class_named(&mut self, name: &ast::Name) -> Option<ClassId> {
        match self.named_type(&name.text, name.span) {
            Type::Object(class) => return Some(class),
            Type::Error => {}
            _ => _ = self.error(name.span, format!("`{}` is not a kind of object", name.text)),
        }
        None
    }

    pub(super) fn array_length(&mut self, written: &ast::Expr) -> Option<u32> {
        let len = self.expect(written, &Type::Int);
        let len = self.must_be_constant(len, "an array's length");
        let fitting = u32::try_from(len.as_word().filter(|_| !len.is_error())?).ok();
        fitting.filter(|&len| len <= MAX_VALUE_WORDS).or_else(|| {
            self.error(
                written.span,
                format!("an array's length must be from 0 to {MAX_VALUE_WORDS}"),
            );
            None
        })
    }

    pub(super) fn array_type(&mut self, item: Type, len: u32, span: Span) -> Type {
        if item == Type::Error || !self.can_be_held(&item, span) {
            return Type::Error;
        }
        let array = Type::Array(Arc::new(item), len);
        if self.is_small_enough(self.types.size(&array), span) { array } else { Type::Error }
    }

    fn can_be_held(&mut self, ty: &Type, span: Span) -> bool {
        let message = if self.types.size(ty) == 0 {
            "an array or a struct cannot hold something empty".into()
        } else if self.type_depth(ty) >= MAX_TYPE_DEPTH {
            format!("arrays and structs may hold each other {MAX_TYPE_DEPTH} deep at most")
        } else {
            return true;
        };
        self.error(span, message);
        false
    }

    pub(super) fn is_small_enough(&mut self, words: u32, span: Span) -> bool {
        if words > MAX_VALUE_WORDS {
            self.error(span, format!("this is too large: an array, struct or object holds {MAX_VALUE_WORDS} values at most"));
        }
        words <= MAX_VALUE_WORDS
    }

    fn type_depth(&self, ty: &Type) -> usize {
        match ty {
            Type::Array(item, _) => 1 + self.type_depth(item),
            Type::Struct(id) => match &self.structs[id.index()].layout {
                Lazy::Known(layout) => layout.depth,
                _ => 0,
            },
            _ => 0,
        }
    }

    /// The struct's type, once it is laid out.
    pub(super) fn struct_type(&mut self, id: StructId, used_at: Span) -> Type {
        match self.structs[id.index()].layout {
            Lazy::Known(_) => {}
            Lazy::InProgress => {
                let message = format!(
                    "`{}` holds itself, so it would never end",
                    self.types.structs[id.index()].name
                );
                return self
                    .error_with_help(
                        used_at,
                        message,
                        "objects can refer to their own kind; structs cannot",
                    )
                    .ty;
            }
            Lazy::Unknown => {
                self.structs[id.index()].layout = Lazy::InProgress;
                let layout = self.at_top_level(None, |checker| checker.lay_out_struct(id));
                self.structs[id.index()].layout = Lazy::Known(layout);
            }
        }
        Type::Struct(id)
    }

    fn lay_out_struct(&mut self, id: StructId) -> Layout {
        let StructInfo { declared, span, .. } = self.structs[id.index()];
        let (mut fields, mut defaults, mut size, mut depth) =
            (Vec::<Member>::new(), Vec::new(), 0, 0);
        self.refuse_repeats(declared.iter().map(|field| &field.name));
        for field in declared {
            let (mut ty, default) = self.type_and_default(field);
            ty = self.storable(ty, field.name.span);
            if !self.can_be_held(&ty, field.name.span)
                || !self.is_small_enough(size + self.types.size(&ty), span)
            {
                ty = Type::Error;
            }
            depth = depth.max(1 + self.type_depth(&ty));
            let words = self.types.size(&ty);
            fields.push(Member {
                name: field.name.text.clone(),
                ty,
                offset: size,
                built_in: self.is_library(span),
            });
            defaults.push(default);
            size += words;
        }
        if fields.is_empty() {
            self.error(span, "a struct needs at least one field");
        }
        let has_defaults = defaults.iter().any(Option::is_some)
            || fields.iter().any(|field| self.has_defaults(&field.ty));
        let laid_out = &mut self.types.structs[id.index()];
        (laid_out.fields, laid_out.size) = (fields, size.max(1));
        Layout { defaults, has_defaults, depth }
    }

    /// Each field's default.
    pub(super) fn struct_defaults(&self, id: StructId) -> &[Option<Expr>] {
        match &self.structs[id.index()].layout {
            Lazy::Known(layout) => &layout.defaults,
            _ => &[],
        }
    }

    pub(super) fn has_defaults(&self, ty: &Type) -> bool {
        match ty {
            Type::Array(item, _) => self.has_defaults(item),
            Type::Struct(id) => {
                matches!(&self.structs[id.index()].layout, Lazy::Known(layout) if layout.has_defaults)
            }
            _ => false,
        }
    }

    /// The type of a parameter or a struct's field, and its default, which must be constant.
    pub(super) fn type_and_default(&mut self, variable: &ast::Variable) -> (Type, Option<Expr>) {
        let written = variable.ty.as_ref().map(|ty| self.resolve_type(ty));
        let Some(value) = &variable.value else { return (written.unwrap_or(Type::Error), None) };
        let value = self.expression(value);
        let value = self.must_be_constant(value, "a default");
        let ty = written.unwrap_or_else(|| self.storable(value.ty.clone(), value.span));
        (ty.clone(), Some(self.convert(value, &ty)))
    }

    /// The type that Rust has named for a command, a field or an event.
    pub(super) fn built_in_type(&mut self, written: &TypeName) -> Type {
        let ty = match PRIMITIVES.iter().find(|(name, _)| *name == written.name) {
            Some((_, ty)) => ty.clone(),
            None if written.name.is_empty() => Type::Void,
            None => match syntax::parse_built_in_type(written.name) {
                Some(ty) => self.at_top_level(None, |checker| checker.resolve_type(&ty)),
                None => self.error(Span::default(), format!("`{}` is not a type", written.name)).ty,
            },
        };
        if written.shape == Shape::One { ty } else { Type::Slice(Arc::new(ty)) }
    }
}

/// Whether a type still has a `none` in it that nothing has given a type.
fn is_open(ty: &Type) -> bool {
    *ty == Type::None || ty.item().is_some_and(is_open)
}
