//! Assignments, and the registers' place in them.
//!
//! A script reads a register straight from memory. A write must wrap, and a game register's must
//! obey its rules, so those go through `reg_set`.

use std::sync::Arc;

use super::Checker;
use super::ir::{Expr, Kind, Statement};
use super::names::{Meaning, Use};
use super::operators::{operation, path_of};
use crate::diagnostic::Diagnostic;
use crate::registers::{Bank, MAX_SCORE, Reg, Register, SCORE};
use crate::script::bytecode::Arithmetic;
use crate::script::limits::STATE_START;
use crate::script::source::Span;
use crate::script::syntax::ast::{self, Binary, ExprKind};
use crate::script::types::Type;

impl Checker<'_> {
    pub(super) fn assignment(
        &mut self,
        target: &ast::Expr,
        operator: Option<Binary>,
        value: &ast::Expr,
        span: Span,
    ) -> Statement {
        let (mut place, value) = (self.expression(target), self.expression(value));
        if let Kind::Narrow(declared, true) = place.kind {
            place = *declared;
        }
        if let Some(path) = path_of(target) {
            self.body.forget(&path);
        }
        if place.is_error() {
            return Statement::Block(Vec::new());
        }
        if let Some(id) = self.register_id(&place) {
            return self.register_assignment(id, operator, value, span);
        }
        self.note_assignment(target, &place);
        match operator.map(|operator| (operator, operation(operator, &place.ty))) {
            None => {
                Statement::Assign { value: self.convert(value, &place.ty), place, operator: None }
            }
            Some((_, Some(operation))) if place.ty.is_number() => Statement::Assign {
                value: self.convert(value, &place.ty),
                place,
                operator: Some(operation),
            },
            Some((operator, _)) => {
                if place.calls {
                    self.error_with_help(
                        place.span,
                        "this place is worked out by a call",
                        "keep the call's result in a `var` first",
                    );
                }
                let value = self.binary(operator, place.clone(), value, span);
                Statement::Assign { value: self.convert(value, &place.ty), place, operator: None }
            }
        }
    }

    /// Refuses what cannot be assigned, and records what an assignment changes.
    fn note_assignment(&mut self, target: &ast::Expr, place: &Expr) {
        let root = place.root();
        let (message, help) = match &root.kind {
            _ if matches!(root.ty, Type::Slice(_)) => (
                "a `[T]` parameter is read-only",
                "take an array of a fixed length, and return the changed one",
            ),
            Kind::Local(_) if self.is_loop_variable(target) => (
                "a loop's variable cannot be assigned",
                "it is a copy. To change an array, use `for i in 0..len(array)`",
            ),
            Kind::Local(id) => {
                let local = &mut self.body.locals[id.0];
                (local.is_assigned, local.reads) = (true, local.reads - 1);
                return;
            }
            Kind::Fixed(address) if *address < STATE_START + self.environment.banks.total() => {
                ("a pair of registers cannot be assigned at once", "assign `[0]` and `[1]`")
            }
            Kind::Fixed(_) | Kind::ObjectField(..) => {
                let effects = &mut self.body.effects;
                effects.writes_tables |= root.ty.is_aggregate()
                    || place.ty.is_aggregate()
                    || !matches!(target.kind, ExprKind::Name(_))
                        && matches!(root.kind, Kind::Fixed(_));
                return effects.changes.push((target.span, None));
            }
            Kind::Word(_) | Kind::Table(_) => (
                "this is a constant, and cannot be assigned",
                match &target.kind {
                    ExprKind::Name(name) if self.environment.banks.numbered(name).is_some() => {
                        "it is a register's ID. The value is `R2`, `v3` or `f5`"
                    }
                    _ => "declare it with `var` if it should change",
                },
            ),
            _ => ("this cannot be assigned", "assign to a variable, a field or an array's item"),
        };
        self.error_with_help(target.span, message, help);
    }

    fn is_loop_variable(&mut self, target: &ast::Expr) -> bool {
        match &target.kind {
            ExprKind::Field(whole, _) | ExprKind::Index(whole, _) => self.is_loop_variable(whole),
            ExprKind::Name(name) => {
                matches!(self.look_up(name, target.span, Use::Value).first(), Some(Meaning::Local(binding)) if binding.is_loop_variable)
            }
            _ => false,
        }
    }

    /// The register with a constant ID.
    pub(super) fn register_with_id(&mut self, id: i64, span: Span) -> Option<Reg> {
        self.environment.banks.find(id).map_err(|message| self.error(span, message)).ok()
    }

    pub(super) fn register_value(&mut self, register: Reg, span: Span) -> Expr {
        match self.environment.banks.offset(register) {
            Some(offset) => {
                Expr::new(Kind::Fixed(STATE_START + offset), Type::of_register(register), span)
            }
            None => self.call_command("reg_get", vec![Expr::int(register.id().into(), span)], span),
        }
    }

    /// A register by its name. A pair is an array of two.
    pub(super) fn named_register(&mut self, row: &Register, span: Span) -> Expr {
        if [SCORE, MAX_SCORE].contains(&row.ids[0])
            && !self.environment.is_adventure
            && !self.is_library(span)
        {
            let warning = Diagnostic::warning(format!(
                "`{}` is an adventure's register, which holds 0 to 255",
                row.name
            ));
            self.report(
                span,
                warning.help(format!("for a variable of your own, declare `var {} = 0`", row.name)),
            );
        }
        let first = self.register_value(row.ids[0], span);
        match row.ids.len() {
            1 => first,
            len => Expr { ty: Type::Array(Arc::new(Type::Int), len as u32), ..first },
        }
    }

    /// The ID of the register that an expression reads, if it reads one.
    fn register_id(&mut self, place: &Expr) -> Option<Expr> {
        let banks = self.environment.banks;
        let at = |address: u32| Some(i64::from(banks.at_offset(address - STATE_START)?.id()));
        match &place.kind {
            Kind::Fixed(address) if !place.ty.is_aggregate() => {
                Some(Expr::int(at(*address)?, place.span))
            }
            Kind::Index(pair, index) => {
                let Kind::Fixed(address) = pair.kind else { return None };
                let ids = Expr::new(
                    Kind::Table([at(address)?, at(address + 1)?].into()),
                    pair.ty.clone(),
                    pair.span,
                );
                Some(Expr::new(Kind::Index(Box::new(ids), index.clone()), Type::Int, place.span))
            }
            Kind::Command { index, arguments }
                if self.environment.commands[*index as usize].name == "reg_get" =>
            {
                arguments.first().cloned()
            }
            _ => None,
        }
    }

    fn register_assignment(
        &mut self,
        id: Expr,
        operator: Option<Binary>,
        value: Expr,
        span: Span,
    ) -> Statement {
        let mut statements = Vec::new();
        let id = if id.as_word().is_some() || operator.is_none() {
            id
        } else {
            let (local, kept) = self.body.temporary(Type::Int, id.span);
            statements.push(Statement::Declare(local, id));
            kept
        };
        let value = match operator {
            Some(operator) => {
                let old = self.call_command("reg_get", vec![id.clone()], id.span);
                let value =
                    if value.ty == Type::Bool { Expr { ty: Type::Int, ..value } } else { value };
                self.binary(operator, old, value, span)
            }
            None => value,
        };
        let value = if value.ty == Type::Bool { value } else { self.convert(value, &Type::Int) };
        statements.push(Statement::Discard(self.call_command("reg_set", vec![id, value], span)));
        Statement::Block(statements)
    }

    /// Checks a `reg_` command whose ID is known now, and does without the call where it can.
    pub(super) fn register_command(
        &mut self,
        name: &str,
        writes: bool,
        arguments: &[Expr],
        span: Span,
    ) -> Option<Expr> {
        let id = arguments.first().filter(|id| name.starts_with("reg_") && !id.is_error())?;
        let Some(register) = self.register_with_id(id.as_word()?, id.span) else {
            return Some(Expr::error(span));
        };
        if let Some(refusal) = register.refusal().filter(|_| writes) {
            return Some(self.error(id.span, refusal));
        }
        if writes && register.is_unused() {
            let warning = Diagnostic::warning(format!(
                "game register {} is unused, and always reads 0",
                register.id()
            ));
            self.report(id.span, warning.help("user registers are written `U2` and `R2`"));
        }
        if register.bank() == Bank::Private {
            return None;
        }
        let place = Expr { ty: Type::Int, ..self.register_value(register, span) };
        let value = match (name, arguments) {
            ("reg_get", _) => return Some(place),
            ("reg_set", [_, value]) => Expr { ty: Type::Int, ..value.clone() },
            ("reg_add", [_, value]) if !value.calls => {
                self.arithmetic(Arithmetic::Add, place.clone(), value.clone(), Type::Int, span)
            }
            _ => return None,
        };
        let (operation, a, b) = match (register.bank(), value.kind.clone()) {
            (Bank::Room | Bank::Story, _) => {
                (Arithmetic::And, value, Expr::int(register.fit(-1), span))
            }
            (Bank::User, Kind::Arithmetic(Arithmetic::Add, a, b)) => (Arithmetic::Add32, *a, *b),
            (Bank::User, _) => (Arithmetic::Add32, value, Expr::int(0, span)),
            _ => return None,
        };
        let value = self.arithmetic(operation, a, b, Type::Int, span);
        let assign = Statement::Assign { place, operator: None, value };
        Some(Expr::new(
            Kind::Block(vec![assign], Box::new(Expr::word(0, Type::Void, span))),
            Type::Void,
            span,
        ))
    }
}
