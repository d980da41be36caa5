//! Turns checked functions into bytecode.
//!
//! A frame is a stack that the compiler manages: the link, the parameters, the locals in scope, and
//! then temporaries. A call's frame starts at the top of the caller's, so arguments are worked out
//! in place. Every word below the top has been written, so a waiting script holds no stray values
//! for the state's hash to see.

mod branches;
mod calls;
mod places;
mod statements;
mod values;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Environment;
use super::bytecode::{Base, Op, Pc, Slot, cost_of};
use super::check::ir::{Body, Expr};
use super::check::{Checked, FunctionInfo};
use super::limits::{CONSTANTS_START, MAX_CONSTANT_WORDS, MAX_FRAME_WORDS};
use super::native::Native;
use super::program::{FormatPart, Program, Scope};
use super::source::{Source, Span};
use super::types::{ClassId, FunctionId, Type};
use crate::diagnostic::Diagnostic;

/// What all functions add to.
#[derive(Default)]
struct Output {
    code: Vec<Op>,
    spans: Vec<Span>,
    constants: Vec<i64>,
    words: FxHashMap<i64, Slot>,
    /// Tables by their address in the checker's memory, since uses of one constant share it.
    tables: FxHashMap<*const i64, Slot>,
    /// The overrides of each method that is called.
    methods: FxHashMap<(ClassId, u32), Rc<[Option<FunctionId>]>>,
    formats: Vec<Vec<FormatPart>>,
    compared: Vec<Type>,
    /// The first thing that did not fit a limit.
    overflow: Option<(Span, String)>,
}

/// Compiles one function.
struct Emitter<'a> {
    checked: &'a Checked,
    environment: &'a Environment,
    out: &'a mut Output,
    info: &'a FunctionInfo,
    body: &'a Body,
    locals: Vec<Slot>,
    top: Top,
    frame_words: u32,
    loops: Vec<statements::Loop>,
    /// In a method that waits: where `self` is kept, and the jumps taken when it is gone.
    kept_self: Option<Slot>,
    self_is_gone: Vec<Pc>,
    /// The source of the instructions being written.
    span: Span,
}

/// The first free word of the frame, and the first free pointer.
#[derive(Clone, Copy)]
struct Top {
    words: u32,
    pointer: u8,
}

pub fn compile(
    checked: Checked,
    sources: Vec<Source>,
    environment: &Environment,
) -> Result<Program, Diagnostic> {
    // The first constant is a word that is no handle, which slots with no object point at.
    let mut out = Output {
        code: vec![Op::Finish],
        spans: vec![Span::default()],
        constants: vec![-1],
        ..Default::default()
    };
    let placed: Vec<_> = checked
        .functions
        .iter()
        .map(|info| function(&checked, environment, &mut out, info))
        .collect();
    if let Some((span, message)) = out.overflow {
        return Err(Diagnostic::error(message).at(span.place(&sources)));
    }
    let functions = checked.functions.into_iter().zip(placed).map(|(info, (code, frame_words))| {
        let cost = cost_of(&out.code[code.start as usize..code.end as usize]);
        super::Function { code, frame_words, cost, ..info.function }
    });
    let functions: Vec<_> = functions.collect();
    for op in &mut out.code {
        if let Op::Call { entry, cost, .. } = op {
            let callee = &functions[*entry as usize];
            (*entry, *cost) = (callee.code.start, callee.cost);
        }
    }
    Ok(Program {
        functions,
        sources,
        types: checked.types,
        banks: environment.banks,
        classes: checked.classes,
        profile_globals: (0..checked.globals.len())
            .filter(|&at| checked.globals[at].scope == Scope::Profile)
            .collect(),
        globals: checked.globals,
        init_globals: checked.init_globals,
        init_temps: checked.init_temps,
        native: Native::new(out.code.len()),
        code: out.code,
        spans: out.spans,
        constants: out.constants,
        texts: checked.texts,
        formats: out.formats,
        compared: out.compared,
        pure_commands: environment
            .commands
            .iter()
            .map(|command| command.pure.unwrap_or(|_| Ok(0)))
            .collect(),
        handlers: checked.handlers,
        watches: checked.watches,
        watch_triggers: checked.watch_triggers,
        fixed_words: checked.fixed_words,
    })
}

/// Gives the function's code and the size of its frame. A `Call` holds its callee's ID for now.
fn function(
    checked: &Checked,
    environment: &Environment,
    out: &mut Output,
    info: &FunctionInfo,
) -> (std::ops::Range<Pc>, u32) {
    let (start, body, signature) = (out.code.len() as Pc, &info.body, &info.function.signature);
    let mut emitter = Emitter {
        checked,
        environment,
        out,
        info,
        body,
        locals: vec![Slot(0); body.locals.len()],
        top: Top { words: 1, pointer: Base::FIRST_POINTER.0 },
        frame_words: 1,
        loops: Vec::new(),
        kept_self: None,
        self_is_gone: Vec::new(),
        span: info.function.span,
    };
    for (at, ty) in signature.params.iter().enumerate() {
        emitter.locals[at] = emitter.reserve(emitter.size(ty));
    }
    if info.function.waits && info.class.is_some() {
        let to = emitter.reserve(1);
        emitter.emit(Op::Move { to, from: Slot::new(Base::SELF, 0) });
        emitter.kept_self = Some(to);
    }
    emitter.block(&body.statements);
    let gone = std::mem::take(&mut emitter.self_is_gone);
    emitter.land(gone);
    emitter.return_nothing();
    let frame_words = emitter.frame_words;
    branches::shorten_jumps(&mut out.code, &mut out.spans, start);
    (start..out.code.len() as Pc, frame_words)
}

impl Emitter<'_> {
    fn size(&self, ty: &Type) -> u32 {
        self.checked.types.size(ty)
    }

    fn here(&self) -> Pc {
        self.out.code.len() as Pc
    }

    fn emit(&mut self, op: Op) -> Pc {
        self.out.code.push(op);
        self.out.spans.push(self.span);
        self.here() - 1
    }

    /// Writes an instruction that may fault, with the expression to blame.
    fn emit_for(&mut self, expr: &Expr, op: Op) -> Pc {
        self.span = expr.span;
        self.emit(op)
    }

    /// Points jumps at the next instruction.
    fn land(&mut self, jumps: impl IntoIterator<Item = Pc>) {
        let here = self.here();
        for jump in jumps {
            if let Some(target) = self.out.code[jump as usize].target_mut() {
                *target = here;
            }
        }
    }

    fn reserve(&mut self, words: u32) -> Slot {
        let slot = Slot::new(Base::FRAME, self.top.words);
        if self.top.words + words > MAX_FRAME_WORDS {
            let message = format!(
                "this function's locals are too large: they may hold {MAX_FRAME_WORDS} values, so make a large array a top-level `var`"
            );
            self.out.overflow.get_or_insert((self.span, message));
        } else {
            self.top.words += words;
        }
        self.frame_words = self.frame_words.max(self.top.words);
        slot
    }

    /// Reserves words that are written only after other code, which may wait if `calls` is set.
    fn reserve_for_later(&mut self, words: u32, calls: bool) -> Slot {
        let to = self.reserve(words);
        if calls && self.info.function.waits && words > 0 {
            self.emit(Op::Zero { to, len: words });
        }
        to
    }

    fn constant(&mut self, word: i64) -> Slot {
        if let Some(&slot) = self.out.words.get(&word) {
            return slot;
        }
        let slot = self.add_constants(&[word]);
        self.out.words.insert(word, slot);
        slot
    }

    fn table(&mut self, words: &[i64]) -> Slot {
        if let Some(&slot) = self.out.tables.get(&words.as_ptr()) {
            return slot;
        }
        let slot = self.add_constants(words);
        self.out.tables.insert(words.as_ptr(), slot);
        slot
    }

    fn add_constants(&mut self, words: &[i64]) -> Slot {
        let offset = self.out.constants.len();
        if offset + words.len() > MAX_CONSTANT_WORDS as usize {
            let message = format!(
                "the constants are too large: together they may hold {MAX_CONSTANT_WORDS} values"
            );
            self.out.overflow.get_or_insert((self.span, message));
        } else {
            self.out.constants.extend_from_slice(words);
        }
        Slot::new(Base::FIXED, CONSTANTS_START + offset as u32)
    }

    fn copy(&mut self, to: Slot, from: Slot, len: u32) {
        match len {
            _ if to == from => {}
            0 => {}
            1..=4 => (0..len)
                .for_each(|at| _ = self.emit(Op::Move { to: to.plus(at), from: from.plus(at) })),
            _ => _ = self.emit(Op::Copy { to, from, len }),
        }
    }

    /// Leaves the function, with zeros for its result.
    fn return_nothing(&mut self) {
        match self.size(&self.info.function.signature.result) {
            0 | 1 => {
                let value = self.constant(0);
                self.emit(Op::Return { value });
            }
            len => {
                let top = self.top;
                let value = self.reserve(len);
                self.emit(Op::Zero { to: value, len });
                self.emit(Op::ReturnMany { value, len });
                self.top = top;
            }
        }
    }
}
