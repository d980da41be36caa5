//! Native calls and returns. They make the same links as the interpreter's, and use the processor's
//! own stack besides, so that it can predict each return.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};

use super::emit::TRUSTED;
use super::translate::Translator;
use super::{HALTED, NO_CODE};
use crate::script::bytecode::{Base, Pc, Slot};

/// A call whose frame starts past this goes through the interpreter, which bounds the native stack.
const MAX_NATIVE_STACK_WORDS: i64 = 2048;

impl Translator<'_> {
    /// The code that starts at an instruction, and whether it may be called with a frame at `frame`.
    fn callee(&mut self, entry: Value, frame: Value) -> (Value, Value) {
        let emit = &mut self.emit;
        let offset = emit.shift_left(entry, 3);
        let address = emit.add(offset, self.entries.as_ptr().expose_provenance() as i64);
        let code = emit.builder.ins().atomic_load(I64, TRUSTED, address);
        let is_missing = emit.compare(IntCC::UnsignedLessThanOrEqual, code, NO_CODE as i64);
        (code, {
            let is_deep = emit.compare(IntCC::UnsignedGreaterThan, frame, MAX_NATIVE_STACK_WORDS);
            emit.builder.ins().bor(is_missing, is_deep)
        })
    }

    pub(super) fn call(&mut self, entry: Pc, frame: u32, cost: u32) -> Value {
        let (caller, wide_entry) = (self.emit.base(Base::FRAME), self.emit.int(entry));
        let callee = self.emit.add(caller, frame);
        let (code, is_refused) = self.callee(wide_entry, callee);
        let emit = &mut self.emit;
        emit.give_up_if(is_refused);
        emit.pay(cost);
        let link = emit.add(caller, crate::script::vm::join_link(emit.pc + 1, 0));
        emit.store(Slot::new(Base::FRAME, frame), link);
        emit.store_base(Base::FRAME, callee);
        let entry = emit.pc_value(entry);
        emit.call(code, emit.machine, entry)
    }

    /// The interpreter finds the callee and makes its frame, and then its code is called.
    pub(super) fn call_through_interpreter(&mut self) -> Value {
        let entry = self.step();
        self.jump_if_pc(entry, self.emit.pc + 1);
        let halted = self.emit.pc_value(HALTED);
        let is_running = self.emit.builder.ins().icmp(IntCC::NotEqual, entry, halted);
        self.unwind_unless(is_running, entry);
        let (wide_entry, frame) =
            (self.emit.builder.ins().uextend(I64, entry), self.emit.stored_base(Base::FRAME));
        let (code, is_refused) = self.callee(wide_entry, frame);
        let allowed = self.emit.builder.create_block();
        self.emit.builder.ins().brif(is_refused, self.unwind, &[entry.into()], allowed, &[]);
        self.emit.builder.switch_to_block(allowed);
        self.emit.call(code, self.emit.machine, entry)
    }

    pub(super) fn return_word(&mut self, value: Slot) {
        let (emit, head) = (&mut self.emit, Slot::new(Base::FRAME, 0));
        let (link, value) = (emit.load(I64, head), emit.load(I64, value));
        emit.store(head, value);
        emit.store_base(Base::FRAME, link);
        let back = emit.shift_right(link, 32);
        let back = emit.builder.ins().ireduce(I32, back);
        emit.builder.ins().return_(&[back]);
    }
}
