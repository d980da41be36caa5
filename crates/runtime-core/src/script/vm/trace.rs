//! Gives a fault its place and the script's call stack.

use super::inner::split_link;
use crate::script::bytecode::{Base, FINISH, Pc};
use crate::script::fault::Fault;
use crate::script::memory::Memory;

/// The most lines of a call stack that are shown.
const MAX_LINES: usize = 12;

#[cold]
#[inline(never)]
pub fn locate(mut fault: Fault, memory: &Memory, pc: Pc) -> Fault {
    let program = &memory.program;
    let calls = calls(memory, pc);
    let place = |pc: Pc| program.place(program.spans[pc as usize]);

    // An author cannot mend the library, so the fault is put at the game's own call into it.
    let is_library =
        |pc: Pc| program.sources[program.spans[pc as usize].file as usize].is_embedded();
    let blamed = calls.iter().map(|call| call.0).find(|&pc| !is_library(pc)).unwrap_or(pc);
    fault.diagnostic = match fault.diagnostic.place {
        None => fault.diagnostic.at(place(blamed)),
        Some(_) => fault.diagnostic.related(place(blamed), "a script needed it here"),
    };

    let mut stack = String::from("call stack, innermost first:");
    for &(pc, times) in calls.iter().take(MAX_LINES) {
        let (name, place) = (&program.function(program.function_at(pc)).name, place(pc));
        let times = if times > 1 { format!(" ({times} times)") } else { String::new() };
        stack += &format!("\n{name} at {place}:{}{times}", place.column);
    }
    if calls.len() > MAX_LINES {
        stack += &format!("\nand {} more", calls.len() - MAX_LINES);
    }
    fault.diagnostic = fault.diagnostic.note(stack);
    fault
}

/// The instruction that each frame is at, with repeats counted.
fn calls(memory: &Memory, pc: Pc) -> Vec<(Pc, usize)> {
    let mut calls = vec![(pc, 1)];
    let mut frame = memory.machine.bases[Base::FRAME.0 as usize];
    loop {
        let (back, caller) = split_link(memory.word(frame));
        if back == FINISH || caller >= frame {
            return calls;
        }
        match calls.last_mut() {
            Some((last, times)) if *last == back - 1 => *times += 1,
            _ => calls.push((back - 1, 1)),
        }
        frame = caller;
    }
}
