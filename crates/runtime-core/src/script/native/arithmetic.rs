//! Native code for the instructions that work one word out from others.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Type, Value};
use cranelift_frontend::FunctionBuilder;

use super::translate::Translator;
use crate::script::bytecode::{Op, Operands, Slot};

impl Translator<'_> {
    /// Gives whether the instruction is one of these.
    pub(super) fn arithmetic(&mut self, op: Op) -> bool {
        let is_small_shift =
            |shift| self.emit.constant(shift).is_some_and(|bits| (0..64).contains(&bits));
        match op {
            Op::Add(operands) => self.binary(I64, operands, |b, x, y| b.ins().iadd(x, y)),
            Op::Sub(operands) => self.binary(I64, operands, |b, x, y| b.ins().isub(x, y)),
            Op::Mul(operands) => self.binary(I64, operands, |b, x, y| b.ins().imul(x, y)),
            Op::And(operands) => self.binary(I64, operands, |b, x, y| b.ins().band(x, y)),
            Op::Or(operands) => self.binary(I64, operands, |b, x, y| b.ins().bor(x, y)),
            Op::Xor(operands) => self.binary(I64, operands, |b, x, y| b.ins().bxor(x, y)),
            Op::Shl(operands) if is_small_shift(operands.b) => {
                self.binary(I64, operands, |b, x, y| b.ins().ishl(x, y))
            }
            Op::Shr(operands) if is_small_shift(operands.b) => {
                self.binary(I64, operands, |b, x, y| b.ins().sshr(x, y))
            }
            Op::Add32(operands) => self.binary(I64, operands, |b, x, y| {
                let sum = b.ins().iadd(x, y);
                let low = b.ins().ireduce(I32, sum);
                b.ins().sextend(I64, low)
            }),
            Op::AddFloat(operands) => self.binary(F64, operands, |b, x, y| b.ins().fadd(x, y)),
            Op::SubFloat(operands) => self.binary(F64, operands, |b, x, y| b.ins().fsub(x, y)),
            Op::MulFloat(operands) => self.binary(F64, operands, |b, x, y| b.ins().fmul(x, y)),
            Op::DivFloat(operands) => self.binary(F64, operands, |b, x, y| b.ins().fdiv(x, y)),
            Op::Div(operands) => self.divide(operands, true),
            Op::Rem(operands) => self.divide(operands, false),
            Op::Move { to, from } => self.unary(I64, to, from, |_, word| word),
            Op::ToFloat { to, from } => {
                self.unary(I64, to, from, |b, int| b.ins().fcvt_from_sint(F64, int))
            }
            Op::ToInt { to, from } => self.unary(F64, to, from, |b, float| {
                let whole = b.ins().floor(float);
                b.ins().fcvt_to_sint_sat(I64, whole)
            }),
            Op::Zero { to, len: len @ ..=8 } => {
                let zero = self.emit.int(0);
                (0..len).for_each(|at| self.emit.store(to.plus(at), zero));
            }
            _ => return false,
        }
        true
    }

    fn unary(
        &mut self,
        ty: Type,
        to: Slot,
        from: Slot,
        work: impl FnOnce(&mut FunctionBuilder, Value) -> Value,
    ) {
        let value = self.emit.load(ty, from);
        let result = work(&mut self.emit.builder, value);
        self.emit.store(to, result);
    }

    fn binary(
        &mut self,
        ty: Type,
        Operands { to, a, b }: Operands,
        work: impl FnOnce(&mut FunctionBuilder, Value, Value) -> Value,
    ) {
        let b = self.emit.load(ty, b);
        self.unary(ty, to, a, |builder, a| work(builder, a, b));
    }

    /// For a positive divisor. With `s` all ones for a negative `a`, the floor of `a / b` is `s ^ ((s ^ a) / b)`.
    fn divide(&mut self, operands: Operands, wants_quotient: bool) {
        let (a, b) = (self.emit.load(I64, operands.a), self.emit.load(I64, operands.b));
        if self.emit.constant(operands.b).is_none_or(|divisor| divisor <= 0) {
            let is_unusual = self.emit.compare(IntCC::SignedLessThanOrEqual, b, 0);
            self.emit.give_up_if(is_unusual);
        }
        let (sign, builder) = (self.emit.shift_right(a, 63), &mut self.emit.builder);
        let positive = builder.ins().bxor(a, sign);
        let quotient = builder.ins().udiv(positive, b);
        let quotient = builder.ins().bxor(quotient, sign);
        let product = builder.ins().imul(quotient, b);
        let result = if wants_quotient { quotient } else { builder.ins().isub(a, product) };
        self.emit.store(operands.to, result);
    }
}
