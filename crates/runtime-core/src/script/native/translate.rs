//! Translates one function's bytecode, an instruction at a time.
//!
//! The code takes the machine and the instruction to start at, and gives the one to go on from. It
//! can start at the function's head, at a loop's head, and after a call or a wait. No pointer is in
//! use at any of those.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I32, I64};
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, Value};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Switch};
use cranelift_jit::JITModule;
use cranelift_module::Module;

use super::UNWIND;
use super::emit::Emitter;
use crate::script::bytecode::{Base, Branch, Op, Pc};
use crate::script::program::Program;

pub struct Translator<'a> {
    pub emit: Emitter<'a>,
    pub entries: &'a [AtomicUsize],
    /// The instructions that can be jumped to.
    labels: BTreeMap<Pc, Block>,
    /// Takes the instruction to go on from, and leaves native code.
    pub unwind: Block,
}

/// Gives the address of the code, and the instructions at which it can start.
pub fn function(
    module: &mut JITModule,
    program: &Program,
    entries: &[AtomicUsize],
    code: Range<Pc>,
) -> Option<(usize, Vec<Pc>)> {
    let ops = || code.clone().map(|pc| (pc, program.code[pc as usize]));
    let mut starts = vec![code.start];
    starts.extend(ops().filter_map(|(pc, op)| match op {
        Op::Loop { target, .. } | Op::For { target, .. } => Some(target),
        Op::Call { .. } | Op::CallMethod { .. } | Op::CallValue { .. } | Op::Wait { .. } => {
            Some(pc + 1)
        }
        _ => None,
    }));
    starts.sort_unstable();
    starts.dedup();

    let mut context = module.make_context();
    let signature = &mut context.func.signature;
    signature.params.extend([I64, I32].map(AbiParam::new));
    signature.returns.push(AbiParam::new(I32));
    let (signature, mut scratch) = (signature.clone(), FunctionBuilderContext::new());
    let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
    let [head, give_up, unwind] = [(); 3].map(|()| builder.create_block());
    builder.append_block_params_for_function_params(head);
    let targets = ops().filter_map(|(_, mut op)| op.target_mut().copied());
    let labels =
        targets.chain(starts.iter().copied()).map(|pc| (pc, builder.create_block())).collect();
    let emit = Emitter {
        constants: &program.constants,
        machine: builder.block_params(head)[0],
        signature: builder.import_signature(signature.clone()),
        pc: code.start,
        give_up,
        is_out_of_reach: false,
        bases: Default::default(),
        known: Default::default(),
        builder,
    };
    let mut translator = Translator { emit, entries, labels, unwind };
    [give_up, unwind]
        .into_iter()
        .for_each(|block| _ = translator.emit.builder.append_block_param(block, I32));
    translator.head(head, &starts);
    let mut is_reachable = false;
    ops().for_each(|(pc, op)| is_reachable = translator.instruction(pc, op, is_reachable));
    translator.exits();
    if translator.emit.is_out_of_reach {
        return None;
    }
    translator.emit.builder.seal_all_blocks();
    translator.emit.builder.finalize(module.target_config());

    let id = module.declare_anonymous_function(&signature).ok()?;
    let defined = module.define_function(id, &mut context);
    debug_assert!(defined.is_ok(), "{defined:?}");
    defined.ok()?;
    module.finalize_definitions().ok()?;
    Some((module.get_finalized_function(id).expose_provenance(), starts))
}

impl Translator<'_> {
    fn head(&mut self, head: Block, starts: &[Pc]) {
        self.emit.builder.switch_to_block(head);
        let pc = self.emit.builder.block_params(head)[1];
        self.emit.read_base(Base::FRAME);
        self.emit.read_base(Base::SELF);
        if starts.len() > 1 {
            self.jump_if_pc(pc, starts[0]);
        }
        let mut switch = Switch::new();
        starts[1..].iter().for_each(|&start| switch.set_entry(start.into(), self.labels[&start]));
        switch.emit(&mut self.emit.builder, pc, self.labels[&starts[0]]);
    }

    fn exits(&mut self) {
        let emit = &mut self.emit;
        emit.builder.switch_to_block(emit.give_up);
        emit.builder.set_cold_block(emit.give_up);
        let next = emit.step(emit.builder.block_params(emit.give_up)[0]);
        emit.builder.ins().jump(self.unwind, &[next.into()]);

        emit.builder.switch_to_block(self.unwind);
        emit.builder.set_cold_block(self.unwind);
        let (next, mark) = (emit.builder.block_params(self.unwind)[0], emit.pc_value(UNWIND));
        let next = emit.builder.ins().bor(next, mark);
        emit.builder.ins().return_(&[next]);
    }

    /// Gives whether the next instruction can be reached from this one.
    fn instruction(&mut self, pc: Pc, op: Op, is_reachable: bool) -> bool {
        if let Some(&label) = self.labels.get(&pc) {
            if is_reachable {
                self.emit.builder.ins().jump(label, &[]);
            }
            self.emit.builder.switch_to_block(label);
            self.emit.known.clear();
        } else if !is_reachable {
            return false;
        }
        self.emit.pc = pc;
        if self.arithmetic(op) || self.branch(op) || self.pointer(op) {
            return true;
        }
        match op {
            Op::Jump { target } => _ = self.emit.builder.ins().jump(self.labels[&target], &[]),
            Op::Loop { target, cost } => {
                self.emit.pay(cost);
                self.emit.builder.ins().jump(self.labels[&target], &[]);
            }
            Op::Return { value } => self.return_word(value),
            Op::ReturnMany { .. } => {
                let back = self.step();
                self.emit.builder.ins().return_(&[back]);
            }
            _ => {
                self.other(op);
                return true;
            }
        }
        false
    }

    fn branch(&mut self, op: Op) -> bool {
        match op {
            Op::JumpEq(branch) => self.compare_ints(IntCC::Equal, branch),
            Op::JumpNe(branch) => self.compare_ints(IntCC::NotEqual, branch),
            Op::JumpLt(branch) => self.compare_ints(IntCC::SignedLessThan, branch),
            Op::JumpLe(branch) => self.compare_ints(IntCC::SignedLessThanOrEqual, branch),
            Op::JumpEqFloat(branch) => self.compare_floats(FloatCC::Equal, branch),
            Op::JumpNeFloat(branch) => self.compare_floats(FloatCC::NotEqual, branch),
            Op::JumpLtFloat(branch) => self.compare_floats(FloatCC::LessThan, branch),
            Op::JumpLeFloat(branch) => self.compare_floats(FloatCC::LessThanOrEqual, branch),
            Op::JumpNotLtFloat(branch) => {
                self.compare_floats(FloatCC::UnorderedOrGreaterThanOrEqual, branch)
            }
            Op::JumpNotLeFloat(branch) => {
                self.compare_floats(FloatCC::UnorderedOrGreaterThan, branch)
            }
            Op::For { counter, limit, target, cost } => {
                self.emit.pay(cost);
                let count = self.emit.load(I64, counter);
                let count = self.emit.add(count, 1);
                self.emit.store(counter, count);
                self.compare_ints(IntCC::SignedLessThan, Branch { a: counter, b: limit, target });
            }
            _ => return false,
        }
        true
    }

    fn compare_ints(&mut self, test: IntCC, Branch { a, b, target }: Branch) {
        let (a, b) = (self.emit.load(I64, a), self.emit.load(I64, b));
        let condition = self.emit.builder.ins().icmp(test, a, b);
        self.jump_if(condition, target);
    }

    fn compare_floats(&mut self, test: FloatCC, Branch { a, b, target }: Branch) {
        let (a, b) = (self.emit.load(F64, a), self.emit.load(F64, b));
        let condition = self.emit.builder.ins().fcmp(test, a, b);
        self.jump_if(condition, target);
    }

    fn jump_if(&mut self, condition: Value, target: Pc) {
        let next = self.emit.builder.create_block();
        self.emit.builder.ins().brif(condition, self.labels[&target], &[], next, &[]);
        self.emit.builder.switch_to_block(next);
    }

    fn is_pc(&mut self, value: Value, pc: Pc) -> Value {
        let pc = self.emit.pc_value(pc);
        self.emit.builder.ins().icmp(IntCC::Equal, value, pc)
    }

    pub(super) fn jump_if_pc(&mut self, value: Value, target: Pc) {
        let condition = self.is_pc(value, target);
        self.jump_if(condition, target);
    }

    fn pointer(&mut self, op: Op) -> bool {
        let emit = &mut self.emit;
        match op {
            Op::PointItem { pointer, bias, array, index, len, stride } => {
                let (index, len, start) =
                    (emit.load(I64, index), emit.int(len), emit.base(array.base()));
                let (index, start) = (emit.add(index, bias), emit.add(start, array.offset()));
                self.point_at_item(pointer, start, index, len, stride);
            }
            Op::PointSlice { pointer, slice, index, stride } => {
                let (slice, index) = (emit.load(I64, slice), emit.load(I64, index));
                let (start, len) =
                    (emit.shift_right(slice, 32), emit.mask(slice, u32::MAX as usize));
                self.point_at_item(pointer, start, index, len, stride);
            }
            Op::PointObject { pointer, object } => {
                let address = emit.find_object(object);
                emit.set_base(pointer, address);
            }
            Op::Enter { object, save } => {
                let (address, outer) = (emit.find_object(object), emit.base(Base::SELF));
                emit.store(save, outer);
                emit.set_base(Base::SELF, address);
            }
            Op::Leave { save } => {
                let outer = emit.load(I64, save);
                emit.set_base(Base::SELF, outer);
            }
            _ => return false,
        }
        true
    }

    fn point_at_item(
        &mut self,
        pointer: Base,
        start: Value,
        index: Value,
        len: Value,
        stride: u32,
    ) {
        let is_outside =
            self.emit.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, index, len);
        self.emit.give_up_if(is_outside);
        let stride = self.emit.int(stride);
        let offset = self.emit.builder.ins().imul(index, stride);
        let address = self.emit.builder.ins().iadd(start, offset);
        self.emit.set_base(pointer, address);
    }

    pub(super) fn step(&mut self) -> Value {
        let pc = self.emit.pc_value(self.emit.pc);
        self.emit.step(pc)
    }

    /// Leaves native code for `next` unless `condition` holds.
    pub(super) fn unwind_unless(&mut self, condition: Value, next: Value) {
        let go_on = self.emit.builder.create_block();
        self.emit.builder.ins().brif(condition, go_on, &[], self.unwind, &[next.into()]);
        self.emit.builder.switch_to_block(go_on);
    }

    /// A call, or an instruction that the interpreter runs.
    fn other(&mut self, mut op: Op) {
        let after = self.emit.pc + 1;
        let next = match op {
            Op::Call { entry, frame, cost } => self.call(entry, frame, cost),
            Op::CallMethod { .. } | Op::CallValue { .. } => self.call_through_interpreter(),
            _ => self.step(),
        };
        if matches!(op, Op::Rebind { .. }) {
            self.emit.read_base(Base::SELF);
        }
        if let Some(&mut target) = op.target_mut() {
            self.jump_if_pc(next, target);
        }
        let is_next = self.is_pc(next, after);
        self.unwind_unless(is_next, next);
    }
}
