//! The VM's instructions.
//!
//! Types are known at compile time, so a word has no tag. Every operand is a [`Slot`]: a base and
//! an offset. One `Add` therefore serves locals, fields, globals, registers, constants and array
//! items alike, and `px += dir` is a single instruction.

use super::fault::Fault;
use super::limits::{INSTRUCTIONS_PER_COMMAND, INSTRUCTIONS_PER_WORK};
use super::word::Word;

/// Names one of the VM's base addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Base(pub u8);

impl Base {
    /// Always 0: globals, registers and constants.
    pub const FIXED: Self = Self(0);
    /// The running function's frame, whose first word links to the caller.
    pub const FRAME: Self = Self(1);
    /// The object that `self` names.
    pub const SELF: Self = Self(2);
    /// This base and all later ones are pointers, set by the `Point` instructions. A call may
    /// change any of them.
    pub const FIRST_POINTER: Self = Self(3);
}

/// A base in the top byte, and an offset from it below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(pub u32);

impl Slot {
    const OFFSET_MASK: u32 = (1 << 24) - 1;

    pub const fn new(base: Base, offset: u32) -> Self {
        Self((base.0 as u32) << 24 | offset & Self::OFFSET_MASK)
    }

    #[inline(always)]
    pub const fn base(self) -> Base {
        Base((self.0 >> 24) as u8)
    }

    pub const fn offset(self) -> u32 {
        self.0 & Self::OFFSET_MASK
    }

    pub const fn plus(self, words: u32) -> Self {
        Self::new(self.base(), self.offset() + words)
    }
}

/// An instruction's index in the program.
pub type Pc = u32;

/// Where the link of a stack's first frame returns to. The code there is [`Op::Finish`].
pub const FINISH: Pc = 0;

/// The operands of an instruction that works one word out from two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operands {
    pub to: Slot,
    pub a: Slot,
    pub b: Slot,
}

/// The operands of an instruction that compares two words and may jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Branch {
    pub a: Slot,
    pub b: Slot,
    pub target: Pc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Op {
    Move {
        to: Slot,
        from: Slot,
    },
    Copy {
        to: Slot,
        from: Slot,
        len: u32,
    },
    Zero {
        to: Slot,
        len: u32,
    },
    /// Repeats the first `size` words at `to` until there are `len`.
    Fill {
        to: Slot,
        size: u32,
        len: u32,
    },

    Add(Operands),
    Sub(Operands),
    Mul(Operands),
    Div(Operands),
    Rem(Operands),
    And(Operands),
    Or(Operands),
    Xor(Operands),
    Shl(Operands),
    Shr(Operands),
    Add32(Operands),
    AddFloat(Operands),
    SubFloat(Operands),
    MulFloat(Operands),
    DivFloat(Operands),
    RemFloat(Operands),
    ToFloat {
        to: Slot,
        from: Slot,
    },
    ToInt {
        to: Slot,
        from: Slot,
    },

    Jump {
        target: Pc,
    },
    JumpEq(Branch),
    JumpNe(Branch),
    JumpLt(Branch),
    JumpLe(Branch),
    JumpEqFloat(Branch),
    JumpNeFloat(Branch),
    JumpLtFloat(Branch),
    JumpLeFloat(Branch),
    // A NaN is neither less nor greater, so these two cannot be had by swapping operands.
    JumpNotLtFloat(Branch),
    JumpNotLeFloat(Branch),
    /// Jumps if whether `object` is live and of a class in `first..end` equals `when`.
    JumpIs {
        when: bool,
        object: Slot,
        first: u32,
        end: u32,
        target: Pc,
    },
    /// The only backward jumps are this and `For`, and both pay `cost` from the frame's work.
    Loop {
        target: Pc,
        cost: u32,
    },
    /// Adds 1 to `counter`, and jumps while it is under `limit`.
    For {
        counter: Slot,
        limit: Slot,
        target: Pc,
        cost: u32,
    },

    /// Points at item `index + bias` of an array.
    PointItem {
        pointer: Base,
        bias: i16,
        array: Slot,
        index: Slot,
        len: u32,
        stride: u32,
    },
    PointSlice {
        pointer: Base,
        slice: Slot,
        index: Slot,
        stride: u32,
    },
    PointObject {
        pointer: Base,
        object: Slot,
    },
    MakeSlice {
        to: Slot,
        array: Slot,
        len: u32,
    },

    /// The callee's frame starts `frame` words into the caller's. Its arguments follow its link,
    /// and its result replaces them both.
    Call {
        entry: Pc,
        frame: u32,
        cost: u32,
    },
    /// Calls a method of `self`'s own class.
    CallMethod {
        method: u32,
        frame: u32,
    },
    CallValue {
        function: Slot,
        frame: u32,
    },
    Return {
        value: Slot,
    },
    ReturnMany {
        value: Slot,
        len: u32,
    },
    /// Makes `object` the new `self`, keeping the old one in `save` for `Leave`.
    Enter {
        object: Slot,
        save: Slot,
    },
    Leave {
        save: Slot,
    },
    /// Finds `self` again after a wait, or jumps if it is gone.
    Rebind {
        object: Slot,
        target: Pc,
    },

    // The rest need more than the words, and leave the inner loop.
    Finish,
    /// Calls one of the program's `pure_commands`, whose arguments start at `arguments`.
    Pure {
        to: Slot,
        command: u32,
        arguments: Slot,
    },
    /// Calls a command whose arguments start at `arguments`.
    Command {
        to: Slot,
        command: u32,
        arguments: Slot,
    },
    /// Suspends the script with the first `size` words of this frame and all frames below.
    Wait {
        frames: Slot,
        size: u32,
    },
    /// Starts a script from the words at `block`: a function, an owner, and then a stack of `len`
    /// words whose frame is at `base`.
    Start {
        to: Slot,
        block: Slot,
        len: u32,
        base: u32,
    },
    FindMethod {
        to: Slot,
        object: Slot,
        method: u32,
    },
    Spawn {
        to: Slot,
        class: Slot,
        place: Option<[Slot; 2]>,
    },
    /// Steps a cursor over a class's objects, or jumps at their end. See `Memory::next_object`.
    Next {
        cursor: Slot,
        class: u32,
        target: Pc,
    },
    Format {
        to: Slot,
        format: u32,
    },
    /// Gives -1, 0 or 1.
    CompareText(Operands),
    /// Gives whether two values of one of the program's `compared` types are equal.
    Equal {
        operands: Operands,
        ty: u32,
    },
}

impl Op {
    /// The target of a forward jump, for the compiler to fill in.
    pub fn target_mut(&mut self) -> Option<&mut Pc> {
        use Op::*;
        match self {
            JumpEq(branch)
            | JumpNe(branch)
            | JumpLt(branch)
            | JumpLe(branch)
            | JumpEqFloat(branch)
            | JumpNeFloat(branch)
            | JumpLtFloat(branch)
            | JumpLeFloat(branch)
            | JumpNotLtFloat(branch)
            | JumpNotLeFloat(branch) => Some(&mut branch.target),
            Jump { target }
            | JumpIs { target, .. }
            | Rebind { target, .. }
            | Next { target, .. } => Some(target),
            _ => None,
        }
    }
}

/// The work that one pass through some code pays, whichever way its branches go.
pub fn cost_of(code: &[Op]) -> u32 {
    let weight = |op: &Op| match op {
        Op::Pure { .. } | Op::Command { .. } | Op::Format { .. } => INSTRUCTIONS_PER_COMMAND,
        _ => 1,
    };
    1 + code.iter().map(weight).sum::<u32>() / INSTRUCTIONS_PER_WORK
}

/// The operations on two words. The VM and the constant folder both get their meaning here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    /// The sum as a signed 32-bit register holds it.
    Add32,
    AddFloat,
    SubFloat,
    MulFloat,
    DivFloat,
    RemFloat,
}

impl Arithmetic {
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Result<i64, Fault> {
        let (x, y) = (f64::from_word(a), f64::from_word(b));
        Ok(match self {
            Self::Add => a.wrapping_add(b),
            Self::Sub => a.wrapping_sub(b),
            Self::Mul => a.wrapping_mul(b),
            Self::Div => floored(a, b)?.0,
            Self::Rem => floored(a, b)?.1,
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Shl if (0..64).contains(&b) => a << b,
            Self::Shl => 0,
            Self::Shr => a >> (b as u64).min(63),
            Self::Add32 => (a.wrapping_add(b) as i32).into(),
            Self::AddFloat => (x + y).into_word(),
            Self::SubFloat => (x - y).into_word(),
            Self::MulFloat => (x * y).into_word(),
            Self::DivFloat => (x / y).into_word(),
            Self::RemFloat => floored_remainder(x, y).into_word(),
        })
    }

    pub fn op(self, operands: Operands) -> Op {
        let op = match self {
            Self::Add => Op::Add,
            Self::Sub => Op::Sub,
            Self::Mul => Op::Mul,
            Self::Div => Op::Div,
            Self::Rem => Op::Rem,
            Self::And => Op::And,
            Self::Or => Op::Or,
            Self::Xor => Op::Xor,
            Self::Shl => Op::Shl,
            Self::Shr => Op::Shr,
            Self::Add32 => Op::Add32,
            Self::AddFloat => Op::AddFloat,
            Self::SubFloat => Op::SubFloat,
            Self::MulFloat => Op::MulFloat,
            Self::DivFloat => Op::DivFloat,
            Self::RemFloat => Op::RemFloat,
        };
        op(operands)
    }
}

/// The quotient, rounded down, and the remainder, which has the divisor's sign.
#[inline(always)]
fn floored(a: i64, b: i64) -> Result<(i64, i64), Fault> {
    // Small positive operands are the rule, and a 32-bit division is the quicker.
    if (a | b) as u64 >> 32 == 0 && b != 0 {
        return Ok(((a as u32 / b as u32).into(), (a as u32 % b as u32).into()));
    }
    if b == 0 {
        return Err(Fault::division());
    }
    let (quotient, rest) = (a.wrapping_div(b), a.wrapping_rem(b));
    Ok(if rest != 0 && (rest < 0) != (b < 0) { (quotient - 1, rest + b) } else { (quotient, rest) })
}

#[inline(never)]
fn floored_remainder(x: f64, y: f64) -> f64 {
    let rest = libm::fmod(x, y);
    if rest != 0.0 && (rest < 0.0) != (y < 0.0) { rest + y } else { rest }
}

/// `int(x)`: rounds down, saturates, and makes NaN 0.
#[inline(always)]
pub fn to_int(value: f64) -> i64 {
    let whole = value as i64;
    whole.saturating_sub((whole as f64 > value).into())
}
