//! How native code reaches the machine: its words, its bases and its work.
//!
//! Every store goes to memory, so the interpreter can take over at any instruction. A word that was
//! just loaded or stored is remembered until something may have changed it.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, SigRef, Type, Value};
use cranelift_frontend::{FunctionBuilder, Variable};
use rustc_hash::FxHashMap;

use crate::script::bytecode::{Base, Pc, Slot};
use crate::script::limits::{CONSTANTS_START, MAX_OBJECTS, MEMORY_WORDS, STATE_START};
use crate::script::memory::{GUARD_WORDS, Machine};

pub const TRUSTED: MemFlagsData = MemFlagsData::trusted();
const WORDS: i32 = offset_of!(Machine, words) as i32;
const BASES: i32 = offset_of!(Machine, bases) as i32;
const WORK_LEFT: i32 = offset_of!(Machine, work_left) as i32;

pub struct Emitter<'a> {
    pub builder: FunctionBuilder<'a>,
    pub constants: &'a [i64],
    pub machine: Value,
    /// Of native functions and of the interpreter's step alike.
    pub signature: SigRef,
    /// The instruction being translated.
    pub pc: Pc,
    /// Takes an instruction, has the interpreter run it, and leaves native code.
    pub give_up: Block,
    /// Set if an offset is past the guard words, so that the code must not be used.
    pub is_out_of_reach: bool,
    pub bases: FxHashMap<Base, Variable>,
    pub known: FxHashMap<Slot, Value>,
}

impl Emitter<'_> {
    pub fn int(&mut self, value: impl Into<i64>) -> Value {
        self.builder.ins().iconst(I64, value.into())
    }

    pub fn pc_value(&mut self, pc: Pc) -> Value {
        self.builder.ins().iconst(I32, i64::from(pc))
    }

    pub fn add(&mut self, value: Value, amount: impl Into<i64>) -> Value {
        let amount = self.int(amount);
        self.builder.ins().iadd(value, amount)
    }

    pub fn mask(&mut self, value: Value, bits: usize) -> Value {
        let bits = self.int(bits as i64);
        self.builder.ins().band(value, bits)
    }

    pub fn shift_left(&mut self, value: Value, bits: u8) -> Value {
        let bits = self.int(bits);
        self.builder.ins().ishl(value, bits)
    }

    pub fn shift_right(&mut self, value: Value, bits: u8) -> Value {
        let bits = self.int(bits);
        self.builder.ins().sshr(value, bits)
    }

    pub fn compare(&mut self, test: IntCC, value: Value, with: impl Into<i64>) -> Value {
        let with = self.int(with);
        self.builder.ins().icmp(test, value, with)
    }

    pub fn constant(&self, slot: Slot) -> Option<i64> {
        let is_constant =
            slot.base() == Base::FIXED && (CONSTANTS_START..STATE_START).contains(&slot.offset());
        is_constant
            .then(|| self.constants.get((slot.offset() - CONSTANTS_START) as usize).copied())?
    }

    fn variable(&mut self, base: Base) -> Variable {
        *self.bases.entry(base).or_insert_with(|| self.builder.declare_var(I64))
    }

    /// A base's address, in words. It is always below [`MEMORY_WORDS`].
    pub fn base(&mut self, base: Base) -> Value {
        if base == Base::FIXED {
            return self.int(0);
        }
        let variable = self.variable(base);
        self.builder.use_var(variable)
    }

    fn define_base(&mut self, base: Base, address: Value) -> Value {
        let (variable, address) = (self.variable(base), self.mask(address, MEMORY_WORDS - 1));
        self.builder.def_var(variable, address);
        self.known.retain(|slot, _| slot.base() != base);
        address
    }

    pub fn stored_base(&mut self, base: Base) -> Value {
        self.builder.ins().uload32(TRUSTED, self.machine, BASES + 4 * i32::from(base.0))
    }

    /// Takes a base that the interpreter has set.
    pub fn read_base(&mut self, base: Base) {
        let address = self.stored_base(base);
        self.define_base(base, address);
    }

    /// Tells the interpreter of a base, without changing what this code takes it to be.
    pub fn store_base(&mut self, base: Base, address: Value) {
        self.builder.ins().istore32(TRUSTED, address, self.machine, BASES + 4 * i32::from(base.0));
    }

    pub fn set_base(&mut self, base: Base, address: Value) {
        let address = self.define_base(base, address);
        self.store_base(base, address);
    }

    fn pointer_to(&mut self, address: Value) -> Value {
        let bytes = self.shift_left(address, 3);
        self.builder.ins().iadd(self.machine, bytes)
    }

    fn locate(&mut self, slot: Slot) -> (Value, i32) {
        let offset = WORDS + 8 * slot.offset() as i32;
        if slot.base() == Base::FIXED {
            return (self.machine, offset);
        }
        self.is_out_of_reach |= slot.offset() as usize >= GUARD_WORDS;
        let base = self.base(slot.base());
        (self.pointer_to(base), offset)
    }

    /// A word, as an `I64` or an `F64`.
    pub fn load(&mut self, ty: Type, slot: Slot) -> Value {
        match (self.constant(slot), self.known.get(&slot).copied()) {
            (Some(word), _) if ty == I64 => self.int(word),
            (Some(word), _) => self.builder.ins().f64const(f64::from_bits(word as u64)),
            (_, Some(value)) if self.builder.func.dfg.value_type(value) == ty => value,
            (_, Some(value)) => self.builder.ins().bitcast(ty, MemFlagsData::new(), value),
            _ => {
                let (pointer, offset) = self.locate(slot);
                let value = self.builder.ins().load(ty, TRUSTED, pointer, offset);
                self.known.insert(slot, value);
                value
            }
        }
    }

    /// The frame, `self` and the variables never overlap each other, but a pointer may point at any.
    pub fn store(&mut self, slot: Slot, value: Value) {
        let (pointer, offset) = self.locate(slot);
        self.builder.ins().store(TRUSTED, value, pointer, offset);
        let is_pointer = |slot: &Slot| slot.base().0 >= Base::FIRST_POINTER.0;
        self.known.retain(|other, _| !is_pointer(other) && !is_pointer(&slot));
        self.known.insert(slot, value);
    }

    /// Goes on only if `condition` is false. Nothing of the instruction may have been done yet.
    pub fn give_up_if(&mut self, condition: Value) {
        let (pc, next) = (self.pc_value(self.pc), self.builder.create_block());
        self.builder.ins().brif(condition, self.give_up, &[pc.into()], next, &[]);
        self.builder.switch_to_block(next);
    }

    pub fn pay(&mut self, work: u32) {
        let left = self.builder.ins().load(I64, TRUSTED, self.machine, WORK_LEFT);
        let left = self.add(left, -i64::from(work));
        let is_spent = self.compare(IntCC::SignedLessThan, left, 0);
        self.give_up_if(is_spent);
        self.builder.ins().store(TRUSTED, left, self.machine, WORK_LEFT);
    }

    fn machine_field(&mut self, offset: usize) -> Value {
        self.builder.ins().load(I64, TRUSTED, self.machine, offset as i32)
    }

    /// The address of the object whose handle is in a slot, as `Objects::address` finds it.
    pub fn find_object(&mut self, object: Slot) -> Value {
        let handle = self.load(I64, object);
        let (slot, count) = (
            self.mask(handle, MAX_OBJECTS - 1),
            self.machine_field(offset_of!(Machine, slot_count)),
        );
        let is_outside = self.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, slot, count);
        self.give_up_if(is_outside);
        let (slots, bytes) =
            (self.machine_field(offset_of!(Machine, slots)), self.shift_left(slot, 2));
        let entry = self.builder.ins().iadd(slots, bytes);
        let address = self.builder.ins().uload32(TRUSTED, entry, 0);
        let address = self.mask(address, MEMORY_WORDS - 1);
        let header = self.pointer_to(address);
        let header = self.builder.ins().load(I64, TRUSTED, header, WORDS);
        let is_gone = self.builder.ins().icmp(IntCC::NotEqual, header, handle);
        self.give_up_if(is_gone);
        address
    }

    /// Has the interpreter run an instruction, and gives the next one.
    pub fn step(&mut self, pc: Value) -> Value {
        let [step, interpreter] = [offset_of!(Machine, step), offset_of!(Machine, interpreter)]
            .map(|at| self.machine_field(at));
        self.call(step, interpreter, pc)
    }

    pub fn call(&mut self, code: Value, first: Value, pc: Value) -> Value {
        self.known.clear();
        let call = self.builder.ins().call_indirect(self.signature, code, &[first, pc]);
        self.builder.inst_results(call)[0]
    }
}
