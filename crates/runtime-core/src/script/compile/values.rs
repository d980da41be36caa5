//! Works values out, into a given slot or onto the top of the frame.

use super::{Emitter, Top};
use crate::script::bytecode::{Arithmetic, Op, Operands, Slot};
use crate::script::check::ir::{Expr, Kind, TextPart};
use crate::script::program::FormatPart;
use crate::script::types::Type;

/// Where a value goes: a slot that working it out cannot spoil, or else the top of the frame as
/// it was at the start.
#[derive(Clone, Copy)]
pub struct Destination {
    slot: Option<Slot>,
    top: Top,
    words: u32,
}

impl Emitter<'_> {
    /// Works a value out onto the top of the frame, where it stays reserved.
    pub(super) fn push(&mut self, expr: &Expr) -> Slot {
        self.value(expr, None)
    }

    /// Frees what working a value out took, and gives the slot for the last instruction to write.
    pub(super) fn settle(&mut self, destination: Destination) -> Slot {
        self.top = destination.top;
        destination.slot.unwrap_or_else(|| self.reserve(destination.words))
    }

    /// Moves a value that is already somewhere to its destination.
    pub(super) fn deliver(&mut self, from: Slot, destination: Destination) -> Slot {
        let to = self.settle(destination);
        self.copy(to, from, destination.words);
        to
    }

    pub(super) fn value(&mut self, expr: &Expr, slot: Option<Slot>) -> Slot {
        let destination = Destination { slot, top: self.top, words: self.size(&expr.ty) };
        let last = |emitter: &mut Self, op: &dyn Fn(Slot) -> Op| {
            let to = emitter.settle(destination);
            emitter.emit_for(expr, op(to));
            to
        };
        match &expr.kind {
            Kind::Word(_)
            | Kind::Table(_)
            | Kind::Local(_)
            | Kind::Fixed(_)
            | Kind::SelfRef
            | Kind::ObjectField(..)
            | Kind::Part(..)
            | Kind::Index(..) => {
                let from = self.operand(expr);
                self.deliver(from, destination)
            }
            Kind::Arithmetic(operation, a, b) => {
                let a = self.lasting_operand(a, b.calls);
                let (operation, b) = self.right_operand(*operation, b);
                last(self, &|to| operation.op(Operands { to, a, b }))
            }
            Kind::ToFloat(int) => {
                let from = self.operand(int);
                last(self, &|to| Op::ToFloat { to, from })
            }
            Kind::ToInt(float) => {
                let from = self.operand(float);
                last(self, &|to| Op::ToInt { to, from })
            }
            Kind::Slice(array) => {
                // The caller has seen to it that the array outlives the slice.
                let (len, array) = (array_len(&array.ty), self.operand(array));
                last(self, &|to| Op::MakeSlice { to, array, len })
            }
            Kind::Format(parts) => {
                let format = self.format(parts);
                last(self, &|to| Op::Format { to, format })
            }
            Kind::Not(bool) if !is_test(bool) => {
                let (a, b) = (self.operand(bool), self.constant(1));
                last(self, &|to| Op::Xor(Operands { to, a, b }))
            }
            Kind::Compare(..) | Kind::Not(_) | Kind::And(..) | Kind::Or(..) | Kind::Is(..) => {
                let [yes, no] = [1, 0].map(|word| Expr::word(word, Type::Bool, expr.span));
                self.choose(std::iter::once((expr, &yes)), &no, expr.calls, destination)
            }
            Kind::If(branches, otherwise) => self.choose(
                branches.iter().map(|(a, b)| (a, b)),
                otherwise,
                expr.calls,
                destination,
            ),
            Kind::Narrow(object, _) => {
                let (found, none) = (self.push(object), self.constant(0));
                let is = self.jump_if_class(found, &expr.ty, true);
                self.emit(Op::Move { to: found, from: none });
                self.land([is]);
                self.deliver(found, destination)
            }
            Kind::Block(statements, value) => {
                statements.iter().for_each(|statement| self.statement(statement));
                let from = self.operand(value);
                self.deliver(from, destination)
            }
            Kind::Aggregate(items) => {
                let from = self.reserve(0);
                items.iter().for_each(|item| _ = self.push(item));
                self.deliver(from, destination)
            }
            Kind::Repeat(item) => self.repeat(item, destination),
            Kind::Call(call) => self.call(expr, call, destination),
            Kind::Start(call) => self.start(expr, call, destination),
            Kind::Command { index, arguments } => {
                self.command(expr, *index, arguments, destination)
            }
            Kind::Spawn { class, place, fields } => {
                self.spawn(expr, class, place.as_deref(), fields, destination)
            }
            Kind::Wait(frames) => {
                let frames = self.operand(frames);
                let to = self.settle(destination);
                self.emit_for(expr, Op::Wait { frames, size: self.top.words });
                self.rebind_self();
                to
            }
        }
    }

    /// The second operand. Flooring makes a division by a power of two exactly a shift or a mask.
    pub(super) fn right_operand(&mut self, operation: Arithmetic, b: &Expr) -> (Arithmetic, Slot) {
        match (operation, b.as_word().filter(|&word| word > 0 && word.count_ones() == 1)) {
            (Arithmetic::Div, Some(power)) => {
                (Arithmetic::Shr, self.constant(power.ilog2().into()))
            }
            (Arithmetic::Rem, Some(power)) => (Arithmetic::And, self.constant(power - 1)),
            _ => (operation, self.operand(b)),
        }
    }

    fn choose<'e>(
        &mut self,
        branches: impl Iterator<Item = (&'e Expr, &'e Expr)>,
        otherwise: &Expr,
        calls: bool,
        destination: Destination,
    ) -> Slot {
        let to =
            destination.slot.unwrap_or_else(|| self.reserve_for_later(destination.words, calls));
        let mut done = Vec::new();
        for (condition, value) in branches {
            let skip = self.jump_if(condition, false);
            self.value(value, Some(to));
            done.push(self.emit(Op::Jump { target: 0 }));
            self.land(skip);
        }
        self.value(otherwise, Some(to));
        self.land(done);
        to
    }

    fn repeat(&mut self, mut item: &Expr, destination: Destination) -> Slot {
        while let Kind::Repeat(inner) = &item.kind {
            item = inner;
        }
        let (size, len) = (self.size(&item.ty), destination.words);
        let from = self.operand(item);
        let to = self.settle(destination);
        if item.as_word() == Some(0) {
            self.emit(Op::Zero { to, len });
        } else if len > 0 {
            self.copy(to, from, size);
            self.emit(Op::Fill { to, size, len });
        }
        to
    }

    fn format(&mut self, parts: &[TextPart]) -> u32 {
        let last_call =
            parts.iter().rposition(|part| matches!(part, TextPart::Value(value, _) if value.calls));
        let parts = parts.iter().enumerate().map(|(at, part)| match part {
            TextPart::Literal(text) => FormatPart::Literal(text.clone()),
            TextPart::Value(value, spec) => FormatPart::Value {
                slot: self.lasting_operand(value, last_call.is_some_and(|last| at < last)),
                ty: value.ty.clone(),
                spec: *spec,
            },
        });
        let parts = parts.collect();
        self.out.formats.push(parts);
        self.out.formats.len() as u32 - 1
    }
}

pub fn array_len(ty: &Type) -> u32 {
    match ty {
        Type::Array(_, len) => *len,
        _ => 0,
    }
}

/// Whether a bool is better had by jumping than by reading it.
fn is_test(bool: &Expr) -> bool {
    matches!(
        bool.kind,
        Kind::Compare(..) | Kind::Not(_) | Kind::And(..) | Kind::Or(..) | Kind::Is(..)
    )
}
