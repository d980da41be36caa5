//! The native tier: a function that has run often is translated to machine code by Cranelift.
//!
//! Native code keeps every value in the same words as the interpreter and pays the same work, so
//! either can take over from the other, and no game can tell which ran. It does only arithmetic,
//! jumps, pointers and plain calls. For all else, and for anything that may be a fault, it has the
//! interpreter run that one instruction. Where Cranelift has no back end, or the system refuses
//! executable memory, everything is interpreted.
//!
//! This file holds all of hblank's unsafe code. Native code is sound because of what it touches:
//! - the [`Machine`], at a masked base plus an offset that its guard words cover;
//! - the objects' slots, below the count that was stored with their address;
//! - the table of entries, at instructions of the program.
#![allow(unsafe_code, reason = "running generated code needs it; docs/performance.md has the gain")]

mod arithmetic;
mod calls;
mod emit;
mod translate;

use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use cranelift_jit::{JITBuilder, JITModule};

use super::bytecode::Pc;
use super::memory::Machine;
use super::program::Program;

/// Translating takes about as long as interpreting this many calls or loop turns.
const HOT: usize = 10_000;
/// An entry up to this is a count, or is this to say that there will be no code. Above, it is code.
const NO_CODE: usize = 0xFFFF;
/// A longer function stays interpreted, since translating it would delay a frame.
const MAX_INSTRUCTIONS: usize = 4000;
/// Marks a result that is not the return address, so that every native caller passes it on.
const UNWIND: Pc = 1 << 31;
/// In place of an instruction: the run has come to a halt.
pub const HALTED: Pc = UNWIND - 1;

type Code = unsafe extern "C" fn(*mut Machine, Pc) -> Pc;

/// What native code needs of the interpreter.
pub trait Interpreter {
    /// Gives the machine, with the address and count of the objects' slots brought up to date.
    fn machine(&mut self) -> &mut Machine;

    /// Runs one instruction, and gives the next or [`HALTED`].
    fn step(&mut self, pc: Pc) -> Pc;
}

pub struct Native {
    /// For each instruction: how often a run has been there, or the code that can start there.
    entries: Box<[AtomicUsize]>,
    threshold: AtomicUsize,
    module: Mutex<Option<JITModule>>,
}

impl Native {
    pub fn new(instructions: usize) -> Self {
        let entries = (0..instructions).map(|_| AtomicUsize::new(0)).collect();
        Self { entries, threshold: HOT.into(), module: Mutex::new(None) }
    }

    /// Translates each function when it first runs, or never, so that tests can compare the tiers.
    pub fn force(&self, native: bool) {
        self.threshold.store(if native { 0 } else { usize::MAX }, Ordering::Relaxed);
    }

    /// Runs native code from `pc` for as long as it can, if there is any, and gives where it got to.
    #[inline]
    pub(super) fn run<I: Interpreter>(
        program: &Program,
        interpreter: &mut I,
        pc: Pc,
    ) -> Option<Pc> {
        let entry = match program.native.entries[pc as usize].load(Ordering::Acquire) {
            count @ ..=NO_CODE => program.native.warm(program, pc, count)?,
            code => code,
        };
        let link = std::ptr::from_mut(interpreter);
        // SAFETY: `link` comes from a live `&mut`, which nothing else uses until the code returns.
        let machine = unsafe { (*link).machine() };
        (machine.interpreter, machine.step) =
            (link.expose_provenance(), step::<I> as *const () as usize);
        // SAFETY: an entry above `NO_CODE` is a finished function of this signature, in the module
        // that `program` keeps alive. The head of this file says why what it does is sound.
        Some(unsafe { std::mem::transmute::<usize, Code>(entry)(machine, pc) } & !UNWIND)
    }

    #[inline(never)]
    fn warm(&self, program: &Program, pc: Pc, count: usize) -> Option<usize> {
        let entry = &self.entries[pc as usize];
        if count == NO_CODE {
            return None;
        }
        if count < self.threshold.load(Ordering::Relaxed) {
            // Losing a race with another game on the same program costs speed at worst.
            entry.store(count + 1, Ordering::Relaxed);
            return None;
        }
        let mut module = self.module.lock().unwrap_or_else(PoisonError::into_inner);
        let code = program.function(program.function_at(pc)).code.clone();
        code.clone().for_each(|pc| self.entries[pc as usize].store(NO_CODE, Ordering::Relaxed));
        if module.is_none() {
            *module = new_module();
        }
        let module = module.as_mut().filter(|_| code.len() <= MAX_INSTRUCTIONS)?;
        let (function, starts) = translate::function(module, program, &self.entries, code)?;
        starts.iter().for_each(|&pc| self.entries[pc as usize].store(function, Ordering::Release));
        starts.contains(&pc).then_some(function)
    }
}

fn new_module() -> Option<JITModule> {
    let is_supported =
        cfg!(all(target_endian = "little", any(target_arch = "x86_64", target_arch = "aarch64")));
    let flags = [
        ("opt_level", "speed"),
        ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
    ];
    if !is_supported {
        return None;
    }
    JITBuilder::with_flags(&flags, cranelift_module::default_libcall_names())
        .map(JITModule::new)
        .ok()
}

/// What native code calls to have an instruction interpreted.
unsafe extern "C" fn step<I: Interpreter>(interpreter: *mut c_void, pc: Pc) -> Pc {
    // SAFETY: this is the pointer that `Native::run` stored beside this very function, and that
    // call is still waiting for the native code.
    let interpreter = unsafe { &mut *interpreter.cast::<I>() };
    let next = interpreter.step(pc);
    interpreter.machine();
    next
}

impl Drop for Native {
    fn drop(&mut self) {
        if let Some(module) = self.module.get_mut().unwrap_or_else(PoisonError::into_inner).take() {
            // SAFETY: running the code takes a borrow of the program, so none is running.
            unsafe { module.free_memory() }
        }
    }
}

impl std::fmt::Debug for Native {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Native").finish_non_exhaustive()
    }
}
