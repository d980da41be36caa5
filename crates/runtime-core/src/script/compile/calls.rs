//! Calls, `start`, commands and `spawn`.

use std::rc::Rc;

use super::Emitter;
use super::places::is_place;
use super::values::{Destination, array_len};
use crate::script::bytecode::{Op, Slot};
use crate::script::check::ir::{Call, Expr, Kind, Target};
use crate::script::check::overrides;
use crate::script::limits::MAX_COPIED_WORDS;
use crate::script::program::{INIT_METHOD, SETUP_METHOD};
use crate::script::types::{ClassId, FunctionId, Type};
use crate::script::word::Slice;

/// The words before the stack in a `Start` block: the function and the owner.
const START_HEADER: u32 = 2;

impl Emitter<'_> {
    fn methods(&mut self, class: ClassId, slot: u32) -> Rc<[Option<FunctionId>]> {
        let find = || overrides(&self.checked.classes, &self.checked.types, class, slot).into();
        self.out.methods.entry((class, slot)).or_insert_with(find).clone()
    }

    /// Calls a method of `self`, directly if no subtype overrides it.
    fn method_call(&mut self, class: ClassId, method: u32, frame: u32) -> Option<Op> {
        match self.methods(class, method)[..] {
            [only] => only.map(|function| Op::Call { entry: function.0, frame, cost: 0 }),
            _ => Some(Op::CallMethod { method, frame }),
        }
    }

    fn may_write_tables(&mut self, target: &Target) -> bool {
        let checked = self.checked;
        let writes = |id: FunctionId| checked.functions[id.index()].writes_tables;
        match *target {
            Target::Function(id) => writes(id),
            Target::Method(class, id) => self
                .methods(class, checked.functions[id.index()].slot)
                .iter()
                .flatten()
                .copied()
                .any(writes),
            Target::Value(_) => true,
        }
    }

    /// Puts in the frame the arrays that slices must not borrow from where they are.
    fn keep_arrays(
        &mut self,
        arguments: &[Expr],
        must_copy: impl Fn(&mut Self, &Expr) -> bool,
    ) -> Vec<Option<Slot>> {
        let kept = arguments.iter().map(|argument| match &argument.kind {
            Kind::Slice(array) if !is_place(array) || array.calls || must_copy(self, array) => {
                Some(self.push(array))
            }
            _ => None,
        });
        kept.collect()
    }

    fn push_arguments(&mut self, arguments: &[Expr], kept: &[Option<Slot>]) {
        for (argument, kept) in arguments.iter().zip(kept) {
            match (&argument.kind, *kept) {
                (Kind::Slice(whole), Some(array)) => {
                    let to = self.reserve(1);
                    self.emit(Op::MakeSlice { to, array, len: array_len(&whole.ty) });
                }
                _ => _ = self.push(argument),
            }
        }
    }

    pub(super) fn call(&mut self, expr: &Expr, call: &Call, destination: Destination) -> Slot {
        let calls = call.arguments.iter().any(|argument| argument.calls);
        let other =
            call.receiver.as_ref().filter(|receiver| !matches!(receiver.kind, Kind::SelfRef));
        let object = other.map(|receiver| self.lasting_operand(receiver, calls));
        let function = match &call.target {
            Target::Value(function) => self.lasting_operand(function, calls),
            _ => Slot(0),
        };
        // A waiting script's slices must point into its own stack, which moves with it.
        let kept = self.keep_arrays(&call.arguments, |emitter, array| {
            let may_change = array.is_in_state() && emitter.size(&array.ty) <= MAX_COPIED_WORDS;
            call.waits || may_change && (calls || emitter.may_write_tables(&call.target))
        });
        let save = self.reserve_for_later(other.iter().len() as u32, calls);
        let link = self.reserve_for_later(1, calls);
        self.push_arguments(&call.arguments, &kept);

        if let (Some(receiver), Some(object)) = (other, object) {
            self.emit_for(receiver, Op::Enter { object, save });
        }
        let frame = link.offset();
        let op = match call.target {
            Target::Function(id) => Some(Op::Call { entry: id.0, frame, cost: 0 }),
            Target::Method(class, id) => {
                self.method_call(class, self.checked.functions[id.index()].slot, frame)
            }
            Target::Value(_) => Some(Op::CallValue { function, frame }),
        };
        op.into_iter().for_each(|op| _ = self.emit_for(expr, op));
        if other.is_some() {
            self.emit(Op::Leave { save });
        }
        if call.waits {
            self.rebind_self();
        }
        self.deliver(link, destination)
    }

    /// Objects may have moved or gone during a wait.
    pub(super) fn rebind_self(&mut self) {
        if let Some(object) = self.kept_self {
            let gone = self.emit(Op::Rebind { object, target: 0 });
            self.self_is_gone.push(gone);
        }
    }

    /// Builds the new script's whole stack: copies of its arrays, a link that ends it, its arguments.
    pub(super) fn start(&mut self, expr: &Expr, call: &Call, destination: Destination) -> Slot {
        let word = |word| Expr::int(word, expr.span);
        let block = match &call.target {
            Target::Value(function) => self.push(function),
            Target::Function(id) | Target::Method(_, id) => self.push(&word(i64::from(id.0) + 1)),
        };
        let object = self.push(call.receiver.as_ref().unwrap_or(&word(0)));
        if let (Target::Method(_, id), Some(receiver)) = (&call.target, &call.receiver) {
            self.emit_for(
                receiver,
                Op::FindMethod {
                    to: block,
                    object,
                    method: self.checked.functions[id.index()].slot,
                },
            );
        }
        let stack = block.offset() + START_HEADER;
        let kept = self.keep_arrays(&call.arguments, |_, _| true);
        let base = self.push(&word(0)).offset() - stack;
        for (argument, kept) in call.arguments.iter().zip(kept) {
            match (&argument.kind, kept) {
                (Kind::Slice(array), Some(copy)) => self.push(&word(
                    Slice { address: copy.offset() - stack, len: array_len(&array.ty) }.into_word(),
                )),
                _ => self.push(argument),
            };
        }
        let len = self.top.words - stack;
        let to = self.settle(destination);
        self.emit_for(expr, Op::Start { to, block, len, base });
        to
    }

    pub(super) fn command(
        &mut self,
        expr: &Expr,
        command: u32,
        given: &[Expr],
        destination: Destination,
    ) -> Slot {
        let arguments = match given {
            [only] if !matches!(only.kind, Kind::Slice(_)) => self.operand(only),
            _ => {
                let kept = self.keep_arrays(given, |_, _| false);
                let first = self.reserve(0);
                self.push_arguments(given, &kept);
                first
            }
        };
        // With no result, the command writes a zero just past the top of the frame.
        let to = self.settle(destination);
        let result = if expr.ty == Type::Void { self.reserve(0) } else { to };
        self.emit_for(
            expr,
            match self.environment.commands[command as usize].pure {
                Some(_) => Op::Pure { to: result, command, arguments },
                None => Op::Command { to: result, command, arguments },
            },
        );
        to
    }

    /// The object gets its starting values, then the named arguments, and then its `setup` runs.
    pub(super) fn spawn(
        &mut self,
        expr: &Expr,
        kind: &Expr,
        place: Option<&[Expr; 2]>,
        fields: &[(u32, Expr)],
        destination: Destination,
    ) -> Slot {
        let Type::Object(class) = expr.ty else { return self.settle(destination) };
        let runs =
            [INIT_METHOD, SETUP_METHOD].map(|method| self.method_call(class, method, 0).is_some());
        let mut given = place.into_iter().flatten().chain(fields.iter().map(|(_, value)| value));
        let calls = runs[0] || given.any(|value| value.calls);
        let kind = self.lasting_operand(kind, calls);
        let place =
            place.map(|place| place.each_ref().map(|value| self.lasting_operand(value, calls)));
        let values: Vec<_> =
            fields.iter().map(|(_, value)| self.lasting_operand(value, calls)).collect();
        let (object, save) = (self.reserve(1), self.reserve(1));
        self.emit_for(expr, Op::Spawn { to: object, class: kind, place });
        if runs == [false; 2] && fields.is_empty() {
            return self.deliver(object, destination);
        }
        let run = |emitter: &mut Self, method| {
            let op = emitter.method_call(class, method, emitter.top.words);
            op.into_iter().for_each(|op| _ = emitter.emit(op));
        };
        // The arguments may be fields of the old `self`, so they are copied through a pointer.
        if runs[0] {
            self.emit(Op::Enter { object, save });
            run(self, INIT_METHOD);
            self.emit(Op::Leave { save });
        }
        if !fields.is_empty() {
            let pointer = self.take_pointer();
            self.emit(Op::PointObject { pointer, object });
            for ((offset, value), from) in fields.iter().zip(values) {
                self.copy(Slot::new(pointer, *offset), from, self.size(&value.ty));
            }
        }
        if runs[1] {
            self.emit(Op::Enter { object, save });
            run(self, SETUP_METHOD);
            self.emit(Op::Leave { save });
        }
        self.deliver(object, destination)
    }
}
