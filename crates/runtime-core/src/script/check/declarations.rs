//! Top-level declarations: entering their names, and resolving constants and public variables.

use rustc_hash::FxHashMap;

use super::intrinsics::Intrinsic;
use super::ir::{Expr, Kind, Statement};
use super::names::Meaning;
use super::type_names::StructInfo;
use super::{Checker, Lazy};
use crate::registers;
use crate::script::fields;
use crate::script::program::{Global, Scope};
use crate::script::source::{Origin, Span};
use crate::script::syntax::ast::{self, Item, ItemKind, Name, TypeKind};
use crate::script::types::*;

pub struct ConstantInfo<'a> {
    pub declared: &'a ast::Variable,
    pub class: Option<ClassId>,
    pub value: Lazy<Expr>,
}

pub struct GlobalInfo<'a> {
    declared: &'a ast::Variable,
    scope: Scope,
    origin: Origin,
    place: Lazy<(u32, Type)>,
}

impl ConstantInfo<'_> {
    pub fn is_in_progress(&self) -> bool {
        matches!(self.value, Lazy::InProgress)
    }
}

impl GlobalInfo<'_> {
    pub fn is_in_progress(&self) -> bool {
        matches!(self.place, Lazy::InProgress)
    }

    pub fn into_global(self) -> Option<Global> {
        let Lazy::Known((address, ty)) = self.place else { return None };
        Some(Global {
            name: self.declared.name.text.clone(),
            ty,
            scope: self.scope,
            origin: self.origin,
            address,
        })
    }
}

impl<'a> Checker<'a> {
    pub(super) fn declare_built_ins(&mut self) {
        let nowhere = Span::default();
        for (name, intrinsic) in Intrinsic::NAMES {
            self.names.add_built_in(name, Meaning::Intrinsic(intrinsic), true, nowhere);
        }
        for row in registers::named() {
            self.names.add_built_in(row.name, Meaning::Register(row), true, nowhere);
        }
        let commands = &self.environment.commands;
        for (index, command) in commands.iter().enumerate() {
            self.names.add_built_in(
                command.name,
                Meaning::Command(index as u32),
                !command.doc.is_empty(),
                nowhere,
            );
        }
        let types =
            commands.iter().flat_map(|c| c.params.iter().map(|param| &param.ty).chain([&c.result]));
        for declared in
            types.chain(fields::ALL.iter().map(|field| &field.ty)).filter_map(|ty| ty.declares)
        {
            if !self.types.enums.iter().any(|known| known.name == declared.name) {
                let id = self.add_enum(declared.name, declared.members.iter().copied(), true);
                self.names.add_built_in(declared.name, Meaning::Enum(id), true, nowhere);
            }
        }
    }

    fn add_enum<'n>(
        &mut self,
        name: &str,
        members: impl Iterator<Item = &'n str>,
        built_in: bool,
    ) -> EnumId {
        self.types
            .enums
            .push(EnumType { name: name.to_owned(), members: members.map(String::from).collect() });
        self.built_in_enums.push(built_in);
        EnumId(self.types.enums.len() as u32 - 1)
    }

    pub(super) fn declare(&mut self, item: &'a Item) {
        let (name, meaning) = match &item.kind {
            ItemKind::Const(declared) => (&declared.name, self.add_constant(declared, None)),
            ItemKind::Var(scope, declared) => {
                let origin = self.sources[declared.name.span.file as usize].origin;
                self.globals.push(GlobalInfo {
                    declared,
                    scope: *scope,
                    origin,
                    place: Lazy::Unknown,
                });
                (&declared.name, Meaning::Global(self.globals.len() - 1))
            }
            ItemKind::Enum { name, members } => {
                self.refuse_repeats(members.iter());
                if members.is_empty() {
                    self.error(name.span, "an enum needs at least one member");
                }
                let members = members.iter().map(|member| member.text.as_str());
                (
                    name,
                    Meaning::Enum(self.add_enum(&name.text, members, self.is_library(name.span))),
                )
            }
            ItemKind::Struct { name, fields } => {
                self.types
                    .structs
                    .push(StructType { name: name.text.clone(), ..Default::default() });
                self.structs.push(StructInfo {
                    declared: fields,
                    span: name.span,
                    layout: Lazy::Unknown,
                });
                (name, Meaning::Struct(StructId(self.structs.len() as u32 - 1)))
            }
            ItemKind::Function(function) => {
                (&function.name, Meaning::Function(self.add_function(function, None, None)))
            }
            ItemKind::Broken(name) => (name, Meaning::Broken),
            ItemKind::Object(_) | ItemKind::Handler(_) | ItemKind::Default { .. } => return,
        };
        self.add_name(None, name, &item.doc, meaning);
    }

    pub(super) fn add_constant(
        &mut self,
        declared: &'a ast::Variable,
        class: Option<ClassId>,
    ) -> Meaning {
        self.constants.push(ConstantInfo { declared, class, value: Lazy::Unknown });
        Meaning::Constant(self.constants.len() - 1)
    }

    pub(super) fn refuse_repeats<'n>(&mut self, names: impl Iterator<Item = &'n Name>) {
        let mut seen = FxHashMap::default();
        for name in names {
            if let Some(earlier) = seen.insert(&name.text, name.span) {
                self.clash(name.span, format!("`{}` is named twice", name.text), earlier);
            }
        }
    }

    /// Resolves what nothing has needed yet, so that its mistakes are found too.
    pub(super) fn resolve_declarations(&mut self) {
        for at in 0..self.structs.len() {
            self.struct_type(StructId(at as u32), Span::default());
        }
        for at in 0..self.constants.len() {
            self.constant(at, Span::default());
        }
        for at in 0..self.globals.len() {
            self.global(at, Span::default());
        }
        for at in 0..self.classes.len() {
            self.lay_out(ClassId(at as u32));
        }
    }

    pub(super) fn constant(&mut self, at: usize, span: Span) -> Expr {
        let ConstantInfo { declared, class, .. } = self.constants[at];
        match &self.constants[at].value {
            Lazy::Known(value) => Expr { span, ..value.clone() },
            Lazy::InProgress => {
                self.error(span, format!("`{}` is defined in terms of itself", declared.name.text))
            }
            Lazy::Unknown => {
                self.constants[at].value = Lazy::InProgress;
                let value = self.at_top_level(class, |checker| checker.constant_value(declared));
                self.constants[at].value = Lazy::Known(value.clone());
                Expr { span, ..value }
            }
        }
    }

    pub(super) fn constant_value(&mut self, declared: &ast::Variable) -> Expr {
        let value = self.initial_value(declared);
        self.must_be_constant(value, "a `const`")
    }

    /// A variable's starting value, of its type. `[T]` with a value takes the value's length.
    pub(super) fn initial_value(&mut self, declared: &ast::Variable) -> Expr {
        let value = declared.value.as_ref().map(|value| self.expression(value));
        let ty = match (&declared.ty, value.as_ref().map(|value| &value.ty)) {
            (
                Some(ast::TypeExpr { kind: TypeKind::Slice(item), span }),
                Some(&Type::Array(_, len)),
            ) => {
                let item = self.stored_type(item);
                self.array_type(item, len, *span)
            }
            (Some(written), _) => self.stored_type(written),
            (None, ty) => self.storable(
                ty.cloned().unwrap_or(Type::Error),
                value.as_ref().map_or(declared.name.span, |v| v.span),
            ),
        };
        match value {
            Some(value) => Expr { ty: ty.clone(), ..self.convert(value, &ty) },
            None => self.blank(ty, declared.name.span),
        }
    }

    /// A variable's type, without checking its value unless the type depends on that.
    pub(super) fn variable_type(
        &mut self,
        declared: &ast::Variable,
        class: Option<ClassId>,
    ) -> Type {
        self.at_top_level(class, |checker| match &declared.ty {
            Some(written) if !matches!(written.kind, TypeKind::Slice(_)) => {
                checker.stored_type(written)
            }
            _ => checker.initial_value(declared).ty,
        })
    }

    pub(super) fn global(&mut self, at: usize, span: Span) -> Expr {
        let declared = self.globals[at].declared;
        let (address, ty) = match &self.globals[at].place {
            Lazy::Known(place) => place.clone(),
            Lazy::InProgress => {
                let message = format!("`{}` is defined in terms of itself", declared.name.text);
                return self.error(span, message);
            }
            Lazy::Unknown => {
                self.globals[at].place = Lazy::InProgress;
                let ty = self.variable_type(declared, None);
                let place = (self.allocate(self.types.size(&ty), declared.name.span), ty);
                self.globals[at].place = Lazy::Known(place.clone());
                place
            }
        };
        self.body.globals_used.push(at);
        Expr::new(Kind::Fixed(address), ty, span)
    }

    /// Makes the functions that give all variables, and the `temp` ones, their starting values.
    pub(super) fn initialise_globals(&mut self) -> (FunctionId, FunctionId) {
        let mut make = |name: &str, only_temps: bool| {
            self.synthesise(name.to_owned(), None, Span::default(), |checker| {
                checker.initialisers(only_temps)
            })
        };
        (
            make("the variables' starting values", false),
            make("the temp variables' starting values", true),
        )
    }

    /// Constants come first, and then each value after the variables that it reads.
    fn initialisers(&mut self, only_temps: bool) -> Vec<Statement> {
        let (mut statements, mut waiting) = (Vec::new(), Vec::new());
        for at in 0..self.globals.len() {
            let GlobalInfo { declared, scope, .. } = self.globals[at];
            waiting.push((None, Vec::new()));
            let place = self.global(at, declared.name.span);
            let starts_as_zeros = declared.value.is_none() && !self.has_defaults(&place.ty);
            if if only_temps { scope != Scope::Temp } else { starts_as_zeros } {
                continue;
            }
            self.body.globals_used.clear();
            let value = self.initial_value(declared);
            let reads = std::mem::take(&mut self.body.globals_used);
            let is_plain = !value.calls && reads.is_empty();
            let statement = Statement::Assign { place, operator: None, value };
            if is_plain {
                statements.push(statement)
            } else {
                waiting[at] = (Some(statement), reads)
            }
        }
        for first in 0..waiting.len() {
            let mut path = vec![first];
            while let Some(&at) = path.last() {
                match waiting[at].1.pop() {
                    Some(read) => path.push(read),
                    None => statements.extend(path.pop().and_then(|at| waiting[at].0.take())),
                }
            }
        }
        statements
    }
}
