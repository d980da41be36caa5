//! Conditions become jumps, with the comparison and the jump in one instruction.

use super::Emitter;
use crate::script::bytecode::{Branch, Op, Operands, Pc, Slot};
use crate::script::check::ir::{Comparison, Expr, Kind};
use crate::script::source::Span;
use crate::script::types::Type;

impl Emitter<'_> {
    /// Writes code that jumps if the condition is `when`, and gives the jumps to be landed.
    pub(super) fn jump_if(&mut self, condition: &Expr, when: bool) -> Vec<Pc> {
        let top = self.top;
        let jumps = match (&condition.kind, when) {
            (Kind::Word(word), _) => {
                Vec::from_iter(((*word != 0) == when).then(|| self.emit(Op::Jump { target: 0 })))
            }
            (Kind::Not(inner), _) => self.jump_if(inner, !when),
            (Kind::And(a, b), false) | (Kind::Or(a, b), true) => {
                let mut jumps = self.jump_if(a, when);
                jumps.extend(self.jump_if(b, when));
                jumps
            }
            (Kind::And(a, b) | Kind::Or(a, b), _) => {
                let settled = self.jump_if(a, !when);
                let jumps = self.jump_if(b, when);
                self.land(settled);
                jumps
            }
            (Kind::Is(object, class), _) => {
                let object = self.operand(object);
                vec![self.jump_if_class(object, &Type::Object(*class), when)]
            }
            (Kind::Compare(comparison, a, b), _) => {
                vec![self.compare(condition, *comparison, a, b, when)]
            }
            _ => {
                let branch = Branch { a: self.operand(condition), b: self.constant(0), target: 0 };
                vec![self.emit(if when { Op::JumpNe(branch) } else { Op::JumpEq(branch) })]
            }
        };
        self.top = top;
        jumps
    }

    pub(super) fn jump_if_class(&mut self, object: Slot, ty: &Type, when: bool) -> Pc {
        let first = if let Type::Object(class) = ty { class.0 } else { 0 };
        self.emit(Op::JumpIs {
            when,
            object,
            first,
            end: self.checked.types.classes[first as usize].end,
            target: 0,
        })
    }

    fn compare(
        &mut self,
        whole: &Expr,
        comparison: Comparison,
        left: &Expr,
        right: &Expr,
        when: bool,
    ) -> Pc {
        let (mut a, mut b) = self.operands(left, right);
        if left.ty == Type::Text || left.ty.is_aggregate() {
            let operands = Operands { to: self.reserve(1), a, b };
            let (op, equal) = match &left.ty {
                Type::Text => (Op::CompareText(operands), 0),
                ty => {
                    self.out.compared.push(ty.clone());
                    (Op::Equal { operands, ty: self.out.compared.len() as u32 - 1 }, 1)
                }
            };
            self.emit_for(whole, op);
            (a, b) = (operands.to, self.constant(equal));
        }
        let (forward, swapped) = (Branch { a, b, target: 0 }, Branch { a: b, b: a, target: 0 });
        let (branch, other) = if matches!(comparison, Comparison::Gt | Comparison::Ge) {
            (swapped, forward)
        } else {
            (forward, swapped)
        };
        use Comparison::*;
        self.emit(match (left.ty == Type::Float, comparison, when) {
            (false, Eq, true) | (false, Ne, false) => Op::JumpEq(branch),
            (false, Eq | Ne, _) => Op::JumpNe(branch),
            (false, Lt | Gt, true) => Op::JumpLt(branch),
            (false, Lt | Gt, false) => Op::JumpLe(other),
            (false, Le | Ge, true) => Op::JumpLe(branch),
            (false, Le | Ge, false) => Op::JumpLt(other),
            (true, Eq, true) | (true, Ne, false) => Op::JumpEqFloat(branch),
            (true, Eq | Ne, _) => Op::JumpNeFloat(branch),
            (true, Lt | Gt, true) => Op::JumpLtFloat(branch),
            (true, Lt | Gt, false) => Op::JumpNotLtFloat(branch),
            (true, Le | Ge, true) => Op::JumpLeFloat(branch),
            (true, Le | Ge, false) => Op::JumpNotLeFloat(branch),
        })
    }
}

/// Makes a jump to a jump go straight on, and a jump to a return or a loop's end do that itself.
/// These jumps go forwards, so working backwards settles each target before it is needed.
pub fn shorten_jumps(code: &mut [Op], spans: &mut [Span], start: Pc) {
    for at in (start as usize..code.len()).rev() {
        let Some(&mut target) = code[at].target_mut() else { continue };
        match (code[at], code[target as usize]) {
            (_, Op::Jump { target: further }) => {
                code[at].target_mut().into_iter().for_each(|target| *target = further)
            }
            (Op::Jump { .. }, op @ (Op::Return { .. } | Op::Loop { .. })) => {
                (code[at], spans[at]) = (op, spans[target as usize])
            }
            _ => {}
        }
    }
}
