//! Finds where a value is, so that an instruction can use it there without a copy.

use super::Emitter;
use crate::script::bytecode::{Arithmetic, Base, Op, Slot};
use crate::script::check::ir::{Expr, Kind};
use crate::script::limits::STATE_START;
use crate::script::types::Type;

/// Past this pointer, values are copied to the frame so that no expression can run out of them.
const LAST_KEPT_POINTER: u8 = 200;

/// Whether a value lies in a variable, a field or a constant, and not in a temporary.
pub fn is_place(expr: &Expr) -> bool {
    let root = expr.root();
    matches!(
        root.kind,
        Kind::Word(_)
            | Kind::Table(_)
            | Kind::Local(_)
            | Kind::Fixed(_)
            | Kind::SelfRef
            | Kind::ObjectField(..)
    )
}

impl Emitter<'_> {
    /// Where a value is, working it out if need be. What that takes stays reserved.
    pub(super) fn operand(&mut self, expr: &Expr) -> Slot {
        match &expr.kind {
            Kind::Word(word) => self.constant(*word),
            Kind::Table(words) => self.table(words),
            Kind::Local(id) => self.locals[id.0],
            Kind::Fixed(address) => Slot::new(Base::FIXED, *address),
            Kind::SelfRef => Slot::new(Base::SELF, 0),
            Kind::ObjectField(object, offset) if matches!(object.kind, Kind::SelfRef) => {
                Slot::new(Base::SELF, *offset)
            }
            Kind::ObjectField(object, offset) => {
                let top = self.top;
                let handle = self.operand(object);
                self.top = top;
                let pointer = self.take_pointer();
                self.emit_for(object, Op::PointObject { pointer, object: handle });
                Slot::new(pointer, *offset)
            }
            Kind::Part(whole, offset) => self.operand(whole).plus(*offset),
            Kind::Index(whole, index) => self.item(expr, whole, index),
            Kind::Narrow(object, true) if self.cannot_change(object) => self.operand(object),
            _ => self.push(expr),
        }
    }

    fn cannot_change(&self, expr: &Expr) -> bool {
        match expr.kind {
            Kind::Local(id) => !self.body.locals[id.0].is_assigned,
            _ => matches!(expr.kind, Kind::SelfRef),
        }
    }

    /// An operand that is still good after other code, which runs scripts if `calls` is set.
    pub(super) fn lasting_operand(&mut self, expr: &Expr, calls: bool) -> Slot {
        let is_safe = match expr.kind {
            Kind::Word(_) | Kind::Table(_) | Kind::Local(_) => true,
            _ => !calls && self.top.pointer < LAST_KEPT_POINTER,
        };
        if is_safe { self.operand(expr) } else { self.push(expr) }
    }

    /// Two operands, worked out from left to right.
    pub(super) fn operands(&mut self, a: &Expr, b: &Expr) -> (Slot, Slot) {
        (self.lasting_operand(a, b.calls), self.operand(b))
    }

    pub(super) fn take_pointer(&mut self) -> Base {
        self.top.pointer += 1;
        Base(self.top.pointer - 1)
    }

    /// An array and an index into it. A constant that is added to the index comes apart as a bias.
    pub(super) fn array_and_index(&mut self, whole: &Expr, index: &Expr) -> (Slot, Slot, i16) {
        let (index, bias) = match (&whole.ty, &index.kind) {
            (
                Type::Array(..),
                Kind::Arithmetic(operation @ (Arithmetic::Add | Arithmetic::Sub), base, amount),
            ) => {
                let amount = amount.as_word().map(|word| {
                    if *operation == Arithmetic::Sub { word.wrapping_neg() } else { word }
                });
                amount
                    .and_then(|amount| i16::try_from(amount).ok())
                    .map_or((index, 0), |bias| (&**base, bias))
            }
            _ => (index, 0),
        };
        // A call would spoil a pointer to the array, so such an index goes first.
        if index.calls || self.top.pointer >= LAST_KEPT_POINTER {
            let index = self.push(index);
            return (self.operand(whole), index, bias);
        }
        (self.operand(whole), self.operand(index), bias)
    }

    fn item(&mut self, expr: &Expr, whole: &Expr, index: &Expr) -> Slot {
        let first_free = self.top.pointer;
        let (array, index, bias) = self.array_and_index(whole, index);
        self.top.pointer = first_free;
        self.span = expr.span;
        self.point_at_item(&whole.ty, array, index, bias)
    }

    pub(super) fn point_at_item(
        &mut self,
        whole: &Type,
        array: Slot,
        index: Slot,
        bias: i16,
    ) -> Slot {
        let (pointer, stride) =
            (self.take_pointer(), whole.item().map_or(1, |item| self.size(item)));
        self.emit(match *whole {
            Type::Array(_, len) => Op::PointItem { pointer, bias, array, index, len, stride },
            _ => Op::PointSlice { pointer, slice: array, index, stride },
        });
        Slot::new(pointer, 0)
    }
}

/// Whether a slot names the same word whatever runs in between.
pub fn is_steady(slot: Slot) -> bool {
    slot.base() == Base::FRAME || slot.base() == Base::FIXED && slot.offset() < STATE_START
}
