//! The VM's inner loop: arithmetic, jumps, pointers and calls.

use super::function_in;
use crate::script::bytecode::{Arithmetic, Base, Branch, FINISH, Op, Operands, Pc, Slot, to_int};
use crate::script::fault::Fault;
use crate::script::limits::{MAX_STACK_WORDS, MEMORY_WORDS, WORDS_PER_WORK};
use crate::script::memory::{DYING, Machine, Memory, Words, index};
use crate::script::program::Program;
use crate::script::word::{Slice, Word};

const FRAME: usize = Base::FRAME.0 as usize;
const SELF: usize = Base::SELF.0 as usize;

/// The mask drops the slot's base number along with any overflow.
#[inline(always)]
pub fn address(bases: &[u32; 256], slot: Slot) -> usize {
    index(bases[slot.base().0 as usize].wrapping_add(slot.0))
}

/// A frame's first word: where to return to, and the caller's frame.
#[inline(always)]
pub fn split_link(link: i64) -> (Pc, u32) {
    ((link >> 32) as Pc, link as u32)
}

#[inline(always)]
pub fn join_link(back: Pc, caller: u32) -> i64 {
    i64::from(back) << 32 | i64::from(caller)
}

/// Runs up to a place where native code may start, or just `ONE` instruction. It also stops at an
/// instruction that is not for this loop, and gives it. `pc` is left at what is to run next.
#[inline(always)]
pub fn run<'a, const ONE: bool>(
    memory: &mut Memory,
    program: &'a Program,
    pc_out: &mut Pc,
) -> Result<Option<&'a Op>, Fault> {
    let Memory { machine, objects, scratch_texts, .. } = memory;
    let Machine { words, bases, work_left, .. } = &mut **machine;
    let code = &program.code[..];
    let mut pc = *pc_out as usize;

    macro_rules! at {
        ($slot:expr) => {
            words[address(bases, $slot)]
        };
    }
    macro_rules! fail {
        ($fault:expr) => {{
            *pc_out = pc as Pc;
            return Err($fault);
        }};
    }
    macro_rules! attempt {
        ($result:expr) => {
            match $result {
                Ok(value) => value,
                Err(fault) => fail!(fault),
            }
        };
    }
    macro_rules! pay {
        ($work:expr) => {{
            *work_left -= $work as i64;
            if *work_left < 0 {
                fail!(Fault::work());
            }
        }};
    }
    macro_rules! calculate {
        ($operation:ident, $operands:expr) => {{
            let Operands { to, a, b } = $operands;
            at!(to) = attempt!(Arithmetic::$operation.apply(at!(a), at!(b)));
        }};
    }
    // A real branch, which is predicted, and not a conditional move, which the next fetch waits for.
    macro_rules! jump_if {
        ($condition:expr, $target:expr) => {
            if $condition {
                pc = $target as usize;
                std::hint::black_box(());
            }
        };
    }
    macro_rules! branch {
        ($ty:ty, $branch:expr, $test:expr) => {{
            let Branch { a, b, target } = $branch;
            jump_if!($test(&<$ty>::from_word(at!(a)), &<$ty>::from_word(at!(b))), target)
        }};
    }
    macro_rules! find {
        ($slot:expr) => {
            match objects.address(words, at!($slot)) {
                Some(address) => address,
                None => fail!(Fault::reference(at!($slot))),
            }
        };
    }
    macro_rules! call {
        ($entry:expr, $frame:expr, $cost:expr) => {{
            let (caller, callee) = (bases[FRAME], bases[FRAME] + $frame);
            if callee > MAX_STACK_WORDS {
                fail!(Fault::recursion());
            }
            pay!($cost);
            words[index(callee)] = join_link(pc as Pc, caller);
            bases[FRAME] = callee;
            pc = $entry as usize;
            break;
        }};
    }

    loop {
        let op = &code[pc];
        pc += 1;
        match *op {
            Op::Move { to, from } => at!(to) = at!(from),
            Op::Copy { to, from, len } => {
                pay!(len as usize / WORDS_PER_WORK);
                copy(words, address(bases, from), address(bases, to), len as usize);
            }
            Op::Zero { to, len } => {
                pay!(len as usize / WORDS_PER_WORK);
                fill(words, address(bases, to), 0, len as usize);
            }
            Op::Fill { to, size, len } => {
                pay!(len as usize / WORDS_PER_WORK);
                fill(words, address(bases, to), size as usize, len as usize);
            }

            Op::Add(operands) => calculate!(Add, operands),
            Op::Sub(operands) => calculate!(Sub, operands),
            Op::Mul(operands) => calculate!(Mul, operands),
            Op::Div(operands) => calculate!(Div, operands),
            Op::Rem(operands) => calculate!(Rem, operands),
            Op::And(operands) => calculate!(And, operands),
            Op::Or(operands) => calculate!(Or, operands),
            Op::Xor(operands) => calculate!(Xor, operands),
            Op::Shl(operands) => calculate!(Shl, operands),
            Op::Shr(operands) => calculate!(Shr, operands),
            Op::Add32(operands) => calculate!(Add32, operands),
            Op::AddFloat(operands) => calculate!(AddFloat, operands),
            Op::SubFloat(operands) => calculate!(SubFloat, operands),
            Op::MulFloat(operands) => calculate!(MulFloat, operands),
            Op::DivFloat(operands) => calculate!(DivFloat, operands),
            Op::RemFloat(operands) => {
                // It takes a step for each bit by which the one is larger than the other.
                let exponent = |word: i64| word >> 52 & 0x7FF;
                pay!((exponent(at!(operands.a)) - exponent(at!(operands.b))).max(0) / 16);
                calculate!(RemFloat, operands);
            }
            Op::ToFloat { to, from } => at!(to) = (at!(from) as f64).into_word(),
            Op::ToInt { to, from } => at!(to) = to_int(f64::from_word(at!(from))),

            Op::Jump { target } => pc = target as usize,
            Op::JumpEq(branch) => branch!(i64, branch, i64::eq),
            Op::JumpNe(branch) => branch!(i64, branch, i64::ne),
            Op::JumpLt(branch) => branch!(i64, branch, i64::lt),
            Op::JumpLe(branch) => branch!(i64, branch, i64::le),
            Op::JumpEqFloat(branch) => branch!(f64, branch, f64::eq),
            Op::JumpNeFloat(branch) => branch!(f64, branch, f64::ne),
            Op::JumpLtFloat(branch) => branch!(f64, branch, f64::lt),
            Op::JumpLeFloat(branch) => branch!(f64, branch, f64::le),
            Op::JumpNotLtFloat(branch) => branch!(f64, branch, |a: &f64, b| !a.lt(b)),
            Op::JumpNotLeFloat(branch) => branch!(f64, branch, |a: &f64, b| !a.le(b)),
            Op::JumpIs { when, object, first, end, target } => {
                let class =
                    objects.address(words, at!(object)).map(|at| words[index(at + 1)] & !DYING);
                let is = class.is_some_and(|class| (first..end).contains(&(class as u32)));
                jump_if!(is == when, target);
            }
            Op::Loop { target, cost } => {
                pay!(cost);
                pc = target as usize;
                break;
            }
            Op::For { counter, limit, target, cost } => {
                pay!(cost);
                let next = at!(counter).wrapping_add(1);
                at!(counter) = next;
                if next < at!(limit) {
                    pc = target as usize;
                    break;
                }
            }

            Op::PointItem { pointer, bias, array, index, len, stride } => {
                let item = at!(index).wrapping_add(bias.into());
                if item as u64 >= len.into() {
                    fail!(Fault::index(item, len as usize));
                }
                bases[pointer.0 as usize] = address(bases, array) as u32 + item as u32 * stride;
            }
            Op::PointSlice { pointer, slice, index, stride } => {
                let (Slice { address, len }, item) = (Slice::from_word(at!(slice)), at!(index));
                if item as u64 >= len.into() {
                    fail!(Fault::index(item, len as usize));
                }
                bases[pointer.0 as usize] =
                    address.wrapping_add((item as u32).wrapping_mul(stride));
            }
            Op::PointObject { pointer, object } => bases[pointer.0 as usize] = find!(object),
            Op::MakeSlice { to, array, len } => {
                at!(to) = Slice { address: address(bases, array) as u32, len }.into_word();
            }

            Op::Call { entry, frame, cost } => call!(entry, frame, cost),
            Op::CallMethod { method, frame } => {
                let class = &program.classes[words[index(bases[SELF] + 1)] as u32 as usize];
                if let Some(Some(function)) = class.methods.get(method as usize) {
                    let function = program.function(*function);
                    call!(function.code.start, frame, function.cost);
                }
            }
            Op::CallValue { function, frame } => {
                let function = program.function(attempt!(function_in(program, at!(function))));
                if if scratch_texts.is_some() { function.changes_state } else { function.paints } {
                    fail!(Fault::misplaced_call(&function.name, scratch_texts.is_some()));
                }
                call!(function.code.start, frame, function.cost);
            }
            Op::Return { value } => {
                let frame = index(bases[FRAME]);
                let (back, caller) = split_link(words[frame]);
                words[frame] = at!(value);
                (pc, bases[FRAME]) = (back as usize, caller);
                break;
            }
            Op::ReturnMany { value, len } => {
                pay!(len as usize / WORDS_PER_WORK);
                let frame = index(bases[FRAME]);
                let (back, caller) = split_link(words[frame]);
                copy(words, address(bases, value), frame, len as usize);
                (pc, bases[FRAME]) = (back as usize, caller);
                break;
            }
            Op::Enter { object, save } => {
                let object = find!(object);
                at!(save) = bases[SELF].into();
                bases[SELF] = object;
            }
            Op::Leave { save } => bases[SELF] = at!(save) as u32,
            Op::Rebind { object, target } => match objects.address(words, at!(object)) {
                Some(address) => bases[SELF] = address,
                None => pc = target as usize,
            },

            Op::Finish => {
                pc = FINISH as usize;
                break;
            }
            Op::Command { .. }
            | Op::Pure { .. }
            | Op::Wait { .. }
            | Op::Start { .. }
            | Op::FindMethod { .. }
            | Op::Spawn { .. }
            | Op::Next { .. }
            | Op::Format { .. }
            | Op::CompareText(_)
            | Op::Equal { .. } => {
                *pc_out = pc as Pc;
                return Ok(Some(op));
            }
        }
        if ONE {
            break;
        }
    }
    *pc_out = pc as Pc;
    Ok(None)
}

#[inline(never)]
fn copy(words: &mut Words, from: usize, to: usize, len: usize) {
    let len = len.min(MEMORY_WORDS - from.max(to));
    words.copy_within(from..from + len, to);
}

/// Repeats the first `size` words until there are `len`. With no words to repeat, it writes zeros.
#[inline(never)]
fn fill(words: &mut Words, to: usize, size: usize, len: usize) {
    let words = &mut words[to..(to + len).min(MEMORY_WORDS)];
    match size {
        0 => words.fill(0),
        _ => (size..words.len()).for_each(|at| words[at] = words[at - size]),
    }
}
