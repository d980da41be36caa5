//! Runs bytecode: a handler from its start, or a script from where it waited.
//!
//! [`inner`] runs the instructions that need only the words. This file runs the rest, and turns a
//! `wait` into a task.

mod format;
mod inner;
mod trace;

pub(super) use inner::{join_link, split_link};

use super::bytecode::{Base, FINISH, Op, Operands, Pc, Slot};
use super::command::{Arguments, Host};
use super::fault::{Fault, FaultKind};
use super::limits::WORDS_PER_WORK;
use super::memory::{Floats, Location, Machine, Memory, Object, TaskSetup};
use super::native::{HALTED, Interpreter, Native};
use super::program::Program;
use super::types::{ClassId, FunctionId};
use super::word::{ObjectRef, TaskId, Text, Word, optional};

/// How a run came to a halt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It reached its end, with its result's first word.
    Finished(i64),
    /// It waits, and goes on as this script.
    Waiting(TaskId),
    /// It stopped itself, or is a handler whose last run is still waiting.
    Nothing,
}

enum Halt {
    Finished,
    Stopped,
    Wait { frames: u64, pc: Pc, stack_words: usize },
}

/// Runs a handler or a function whose arguments are one word each. `object` is its `self`.
#[inline(always)]
pub fn call<H: Host>(
    host: &mut H,
    program: &Program,
    function: FunctionId,
    object: Option<Object>,
    setup: TaskSetup,
    arguments: &[i64],
) -> Result<Outcome, Fault> {
    let (memory, info) = (host.memory(), program.function(function));
    memory.running = setup;
    if let Some(object) = object {
        memory.running.owner = memory.reference(object);
    }
    if info.waits && memory.is_waiting(function, memory.running.owner) {
        return Ok(Outcome::Nothing);
    }
    memory.machine.words[0] = 0;
    for (word, &argument) in memory.machine.words[1..].iter_mut().zip(arguments) {
        *word = argument;
    }
    memory.machine.bases[Base::FRAME.0 as usize] = 0;
    memory.machine.bases[Base::SELF.0 as usize] = object.map_or(0, |object| object.0);
    memory
        .charge(info.cost as usize)
        .map_err(|fault| trace::locate(fault, memory, info.code.start))?;
    match run(host, program, info.code.start)? {
        Halt::Finished => Ok(Outcome::Finished(host.memory().machine.words[0])),
        Halt::Stopped => Ok(Outcome::Nothing),
        Halt::Wait { frames, pc, stack_words } => {
            let memory = host.memory();
            let waiting = memory.add_task(function, memory.running, true).and_then(|at| {
                suspend(memory, at, frames, pc, stack_words)?;
                Ok(Outcome::Waiting(memory.tasks.list[at].id()))
            });
            waiting.map_err(|fault| trace::locate(fault, memory, pc - 1))
        }
    }
}

/// Runs the script with that index in [`Memory::tasks`] until it ends or waits again.
#[inline]
pub fn resume<H: Host>(host: &mut H, program: &Program, at: usize) -> Result<(), Fault> {
    let memory = host.memory();
    let task = &memory.tasks.list[at];
    if !memory.is_live(&task.setup) {
        memory.tasks.end(at);
        return Ok(());
    }
    let (stack, pc) = (memory.tasks.stack(task), task.pc);
    memory.machine.words[..stack.len()].copy_from_slice(stack);
    memory.running = task.setup;
    memory.machine.bases[Base::FRAME.0 as usize] = task.base;
    memory.machine.bases[Base::SELF.0 as usize] =
        memory.find(task.setup.owner).map_or(0, |owner| owner.0);
    memory.machine.work_left -= 1;
    let halt = run(host, program, pc);
    let memory = host.memory();
    let outcome = match halt {
        Ok(Halt::Wait { frames, pc, stack_words }) => {
            match suspend(memory, at, frames, pc, stack_words) {
                Ok(()) => return Ok(()),
                Err(fault) => Err(trace::locate(fault, memory, pc - 1)),
            }
        }
        other => other.map(|_| ()),
    };
    memory.tasks.end(at);
    outcome
}

#[inline]
fn suspend(
    memory: &mut Memory,
    at: usize,
    frames: u64,
    pc: Pc,
    stack_words: usize,
) -> Result<(), Fault> {
    let (clock, task) = (memory.tasks.clock, &mut memory.tasks.list[at]);
    (task.wake, task.pc, task.base) =
        (clock + frames, pc, memory.machine.bases[Base::FRAME.0 as usize]);
    task.setup.privates = memory.running.privates;
    memory.save_stack(at, 0, stack_words).inspect_err(|_| memory.tasks.end(at))
}

/// One run of a handler or a script, which native code and the interpreter take in turns.
struct Run<'a, H> {
    host: &'a mut H,
    program: &'a Program,
    halt: Result<Halt, Fault>,
}

#[inline(always)]
fn run<H: Host>(host: &mut H, program: &Program, mut pc: Pc) -> Result<Halt, Fault> {
    let mut run = Run { host, program, halt: Ok(Halt::Finished) };
    while pc != FINISH && pc != HALTED {
        pc = Native::run(program, &mut run, pc).unwrap_or_else(|| run.interpret::<false>(pc));
    }
    run.halt
}

impl<H: Host> Interpreter for Run<'_, H> {
    #[inline]
    fn machine(&mut self) -> &mut Machine {
        self.host.memory().native_machine()
    }

    /// Native code mostly needs these, so they skip the inner loop's setting up.
    #[inline]
    fn step(&mut self, pc: Pc) -> Pc {
        match self.program.code[pc as usize] {
            ref op @ (Op::Pure { .. }
            | Op::Command { .. }
            | Op::Next { .. }
            | Op::Wait { .. }
            | Op::Format { .. }
            | Op::CompareText(_)
            | Op::Spawn { .. }) => self.outer(op, pc + 1),
            _ => self.interpret::<true>(pc),
        }
    }
}

impl<H: Host> Run<'_, H> {
    #[inline(never)]
    fn interpret<const ONE: bool>(&mut self, mut pc: Pc) -> Pc {
        match inner::run::<ONE>(self.host.memory(), self.program, &mut pc) {
            Ok(None) => pc,
            Ok(Some(op)) => self.outer(op, pc),
            Err(fault) => self.fail(fault, pc),
        }
    }

    /// Runs an instruction that needs more than the words. `next` is the one after it.
    #[inline(always)]
    fn outer(&mut self, op: &Op, next: Pc) -> Pc {
        let memory = self.host.memory();
        let outcome = match *op {
            Op::Pure { to, command, arguments } => {
                let arguments = &memory.machine.words[memory.address(arguments) as usize..];
                return match self.program.pure_commands[command as usize](arguments) {
                    Ok(result) => {
                        memory.store(to, result);
                        next
                    }
                    Err(fault) => self.fail(fault, next),
                };
            }
            Op::Next { cursor, class, target } => {
                return if memory.next_object(ClassId(class), memory.address(cursor)) {
                    next
                } else {
                    target
                };
            }
            Op::Wait { frames, size } => {
                let frames @ 1.. = memory.load(frames) else { return next };
                let stack_words = memory.address(Slot::new(Base::FRAME, size)) as usize;
                return self.stop(Ok(Halt::Wait { frames: frames as u64, pc: next, stack_words }));
            }
            Op::Command { to, command, arguments } => {
                memory.caller = Location(next - 1);
                let arguments = Arguments(memory.address(arguments));
                self.host
                    .command(command, arguments)
                    .map(|result| self.host.memory().store(to, result))
            }
            Op::Format { to, format } => {
                format::run(memory, &self.program.formats[format as usize])
                    .map(|text| memory.store(to, text.0))
            }
            Op::CompareText(Operands { to, a, b }) => {
                let (a, b) = (memory.text(Text(memory.load(a))), memory.text(Text(memory.load(b))));
                let (order, bytes) = (a.cmp(b), a.len().min(b.len()));
                memory.store(to, order as i64);
                memory.charge(bytes / 256)
            }
            _ => run_rare(memory, self.program, op),
        };
        let memory = self.host.memory();
        match outcome {
            Err(fault) => self.fail(fault, next),
            Ok(()) if memory.running.stopped => self.stop(Ok(Halt::Stopped)),
            Ok(()) => {
                sweep_texts(memory, self.program, next);
                next
            }
        }
    }

    fn stop(&mut self, halt: Result<Halt, Fault>) -> Pc {
        self.halt = halt;
        HALTED
    }

    #[cold]
    fn fail(&mut self, fault: Fault, next: Pc) -> Pc {
        let fault = trace::locate(fault, self.host.memory(), next - 1);
        self.stop(Err(fault))
    }
}

/// Between two instructions every text in use is in a word, so it is safe to sweep.
#[inline]
fn sweep_texts(memory: &mut Memory, program: &Program, pc: Pc) {
    let base = memory.machine.bases[Base::FRAME.0 as usize];
    memory.sweep_texts_if_due(|| {
        (base + program.function(program.function_at(pc - 1)).frame_words) as usize
    });
}

#[inline(never)]
fn run_rare(memory: &mut Memory, program: &Program, op: &Op) -> Result<(), Fault> {
    match *op {
        Op::Spawn { to, class, place } => {
            let class = optional(memory.load(class))
                .filter(|&class| (class as usize) < program.classes.len());
            let class =
                class.ok_or_else(|| Fault::of(FaultKind::Reference, "cannot spawn `none`"))?;
            let [x, y] = match place {
                Some(place) => place.map(|slot| f64::from_word(memory.load(slot))),
                None => program.starting_place(ClassId(class)),
            };
            let object = memory.spawn(ClassId(class), x, y)?;
            memory.store(to, memory.reference(object).0);
        }
        Op::Start { to, block, len, base } => {
            let function = function_in(program, memory.load(block))?;
            let owner = ObjectRef(memory.load(block.plus(1)));
            let setup =
                TaskSetup { owner, runs_paused: memory.running.runs_paused, ..Default::default() };
            let at = memory.add_task(function, setup, false)?;
            memory.tasks.list[at].base = base;
            let saved = memory.save_stack(at, memory.address(block.plus(2)), len as usize);
            saved.inspect_err(|_| memory.tasks.end(at))?;
            memory.store(to, memory.tasks.list[at].id().0);
        }
        Op::FindMethod { to, object, method } => {
            let handle = memory.load(object);
            let object = memory.find(ObjectRef(handle)).ok_or_else(|| Fault::reference(handle))?;
            let function = program.class(memory.class_of(object)).methods.get(method as usize);
            memory.store(to, function.copied().flatten().map_or(0, |id| i64::from(id.0) + 1));
        }
        Op::Equal { operands: Operands { to, a, b }, ty } => {
            let ty = &program.compared[ty as usize];
            memory.charge(program.types.size(ty) as usize * 4 / WORDS_PER_WORK)?;
            let equal = memory.equal(memory.address(a), memory.address(b), ty, Floats::Equal);
            memory.store(to, equal.into());
        }
        _ => unreachable!("the inner loop runs {op:?}"),
    }
    Ok(())
}

#[inline]
fn function_in(program: &Program, word: i64) -> Result<FunctionId, Fault> {
    let id = optional(word).filter(|&id| (id as usize) < program.functions.len());
    id.map(FunctionId)
        .ok_or_else(|| Fault::of(FaultKind::Reference, "cannot call this: it is `none`"))
}

impl Memory {
    #[inline]
    fn address(&self, slot: Slot) -> u32 {
        inner::address(&self.machine.bases, slot) as u32
    }

    #[inline]
    fn load(&self, slot: Slot) -> i64 {
        self.machine.words[inner::address(&self.machine.bases, slot)]
    }

    #[inline]
    fn store(&mut self, slot: Slot, word: i64) {
        self.machine.words[inner::address(&self.machine.bases, slot)] = word;
    }
}
