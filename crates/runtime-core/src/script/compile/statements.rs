//! Statements and loops.

use super::Emitter;
use super::places::{is_place, is_steady};
use crate::script::bytecode::{Arithmetic, Branch, Op, Operands, Pc, Slot, cost_of};
use crate::script::check::ir::{Expr, Kind, LocalId, Sequence, Statement};
use crate::script::limits::MAX_COPIED_WORDS;
use crate::script::source::Span;
use crate::script::types::{ClassId, Type};

/// The jumps out of the loop that is being written.
#[derive(Default)]
pub struct Loop {
    breaks: Vec<Pc>,
    continues: Vec<Pc>,
}

impl Emitter<'_> {
    pub(super) fn block(&mut self, statements: &[Statement]) {
        let top = self.top;
        statements.iter().for_each(|statement| self.statement(statement));
        self.top = top;
    }

    pub(super) fn statement(&mut self, statement: &Statement) {
        let top = self.top;
        match statement {
            Statement::Declare(local, value) => {
                self.span = value.span;
                return self.locals[local.0] = self.push(value);
            }
            Statement::Assign { place, operator, value } => self.assign(place, *operator, value),
            Statement::Discard(value) => _ = self.operand(value),
            Statement::If(branches, otherwise) => self.branches(branches, otherwise),
            Statement::Block(statements) => self.block(statements),
            Statement::While { condition, body, span } => {
                let start = self.here();
                let exits = self.jump_if(condition, false);
                self.loop_body(body, exits, *span, |cost| Op::Loop { target: start, cost }, start);
            }
            Statement::For { local, over: Sequence::Range(start, end), body, span } => {
                self.locals[local.0] = self.push(start);
                let limit =
                    if end.as_word().is_some() { self.operand(end) } else { self.push(end) };
                self.count(self.locals[local.0], limit, body, *span, |_| {});
            }
            Statement::For { local, over: Sequence::Items(array), body, span } => {
                self.for_items(*local, array, body, *span)
            }
            Statement::For { local, over: Sequence::Objects(class), body, span } => {
                self.for_objects(*local, *class, body, *span)
            }
            Statement::Break | Statement::Continue => {
                let jump = self.emit(Op::Jump { target: 0 });
                if let Some(Loop { breaks, continues }) = self.loops.last_mut() {
                    if matches!(statement, Statement::Break) { breaks } else { continues }
                        .push(jump);
                }
            }
            Statement::Return(None) => self.return_nothing(),
            Statement::Return(Some(result)) => {
                let (value, len) = (self.operand(result), self.size(&result.ty));
                self.emit(if len == 1 {
                    Op::Return { value }
                } else {
                    Op::ReturnMany { value, len }
                });
            }
        }
        self.top = top;
    }

    /// As in Rust, the value is worked out before the place.
    fn assign(&mut self, place: &Expr, operator: Option<Arithmetic>, value: &Expr) {
        let is_direct = match &place.kind {
            Kind::ObjectField(object, _) => {
                matches!(object.kind, Kind::SelfRef) && !self.info.function.waits
            }
            kind => matches!(kind, Kind::Local(_) | Kind::Fixed(_)),
        };
        let early = (!is_direct && (value.calls || place.calls)).then(|| {
            self.lasting_operand(value, place.calls || matches!(value.kind, Kind::Index(..)))
        });
        let to = self.operand(place);
        match (operator, early) {
            (None, None) => _ = self.value(value, Some(to)),
            (None, Some(from)) => self.copy(to, from, self.size(&value.ty)),
            (Some(operation), _) => {
                let (operation, b) =
                    early.map_or_else(|| self.right_operand(operation, value), |b| (operation, b));
                self.span = place.span.to(value.span);
                self.emit(operation.op(Operands { to, a: to, b }));
            }
        }
    }

    fn branches(&mut self, branches: &[(Expr, Vec<Statement>)], otherwise: &[Statement]) {
        let mut done = Vec::new();
        for (at, (condition, body)) in branches.iter().enumerate() {
            let skip = self.jump_if(condition, false);
            self.block(body);
            if at + 1 < branches.len() || !otherwise.is_empty() {
                done.push(self.emit(Op::Jump { target: 0 }));
            }
            self.land(skip);
        }
        self.block(otherwise);
        self.land(done);
    }

    /// Writes a loop's body and the instruction that goes round again.
    fn loop_body(
        &mut self,
        body: &[Statement],
        exits: Vec<Pc>,
        span: Span,
        again: impl FnOnce(u32) -> Op,
        start: Pc,
    ) {
        self.loops.push(Loop { breaks: exits, continues: Vec::new() });
        self.block(body);
        let Loop { breaks, continues } = self.loops.pop().unwrap_or_default();
        self.land(continues);
        self.span = span;
        self.emit(again(cost_of(&self.out.code[start as usize..])));
        self.land(breaks);
    }

    fn count(
        &mut self,
        counter: Slot,
        limit: Slot,
        body: &[Statement],
        span: Span,
        prepare: impl FnOnce(&mut Self),
    ) {
        let exit = self.emit(Op::JumpLe(Branch { a: limit, b: counter, target: 0 }));
        let start = self.here();
        prepare(self);
        self.loop_body(
            body,
            vec![exit],
            span,
            |cost| Op::For { counter, limit, target: start, cost },
            start,
        );
    }

    fn for_items(&mut self, local: LocalId, array: &Expr, body: &[Statement], span: Span) {
        let is_unchanging = match array.root().kind {
            Kind::Table(_) => true,
            Kind::Local(id) => {
                !self.body.locals[id.0].is_assigned && matches!(array.kind, Kind::Local(_))
            }
            _ => false,
        };
        let is_large = self.size(&array.ty) > MAX_COPIED_WORDS && is_place(array);
        let top = self.top;
        let mut kept =
            Some(if is_large || is_unchanging { self.operand(array) } else { self.push(array) });
        // A pointer does not outlast the body, so such an array is found again for each item.
        if kept.is_some_and(|slot| !is_steady(slot) && !matches!(array.kind, Kind::Fixed(_))) {
            self.top = top;
            kept = (!is_large).then(|| self.push(array));
        }
        let counter = self.push(&Expr::int(0, span));
        let limit = match (&array.ty, kept) {
            (Type::Slice(_), Some(a)) => {
                let operands =
                    Operands { to: self.reserve(1), a, b: self.constant(u32::MAX.into()) };
                self.emit(Op::And(operands));
                operands.to
            }
            (ty, _) => self.constant(super::values::array_len(ty).into()),
        };
        self.count(counter, limit, body, span, |emitter| {
            let top = emitter.top;
            let whole = kept.unwrap_or_else(|| emitter.operand(array));
            let (item, size) = (
                emitter.point_at_item(&array.ty, whole, counter, 0),
                emitter.size(&emitter.body.locals[local.0].ty),
            );
            emitter.top = top;
            emitter.locals[local.0] = emitter.reserve(size);
            emitter.copy(emitter.locals[local.0], item, size);
        });
    }

    fn for_objects(&mut self, local: LocalId, class: ClassId, body: &[Statement], span: Span) {
        let cursor = self.reserve(3);
        self.locals[local.0] = cursor;
        self.emit(Op::Zero { to: cursor, len: 3 });
        let start = self.emit(Op::Next { cursor, class: class.0, target: 0 });
        self.loop_body(body, vec![start], span, |cost| Op::Loop { target: start, cost }, start);
    }
}
