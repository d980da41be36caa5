//! The scripts that have been started and have not ended, in the order in which they started.
//!
//! A waiting script is a place in the code and a copy of its stack, kept in one arena. It is copied
//! back to address 0 to run, so it needs no stack of its own.

use std::collections::BTreeSet;

use super::Memory;
use crate::registers::PRIVATE_COUNT;
use crate::script::bytecode::Pc;
use crate::script::fault::{Fault, FaultKind};
use crate::script::limits::*;
use crate::script::types::FunctionId;
use crate::script::word::{ObjectRef, TaskId};

/// The private variables of one run of a script.
pub type Privates = [u16; PRIVATE_COUNT];

/// What a run of a script or handler has besides its code and its stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TaskSetup {
    /// The object that it runs on, and with which it ends.
    pub owner: ObjectRef,
    /// A level script has none.
    pub privates: Option<Privates>,
    /// Whether it runs while the game is paused. The scripts that it starts inherit this.
    pub runs_paused: bool,
    /// Set once it has an ID. A handler gets one when it first waits.
    pub(in crate::script) id: TaskId,
    pub(in crate::script) stopped: bool,
}

impl Default for TaskSetup {
    fn default() -> Self {
        Self {
            owner: ObjectRef::NONE,
            privates: Some(Privates::default()),
            runs_paused: false,
            id: TaskId::NONE,
            stopped: false,
        }
    }
}

impl TaskSetup {
    /// A handler has none until it first waits.
    pub fn id(&self) -> TaskId {
        self.id
    }

    pub fn for_level() -> Self {
        Self { privates: None, ..Self::default() }
    }

    pub fn for_pause() -> Self {
        Self { runs_paused: true, ..Self::default() }
    }

    pub fn with_owner(self, owner: ObjectRef) -> Self {
        Self { owner, ..self }
    }

    pub fn with_privates(self, privates: Privates) -> Self {
        Self { privates: Some(privates), ..self }
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Task {
    pub function: FunctionId,
    pub setup: TaskSetup,
    pub(in crate::script) is_handler: bool,
    /// The clock's value at which it next runs.
    pub(in crate::script) wake: u64,
    pub(in crate::script) pc: Pc,
    pub(in crate::script) base: u32,
    stack_start: u32,
    stack_len: u32,
    stack_room: u32,
}

impl Task {
    pub fn id(&self) -> TaskId {
        self.setup.id
    }
}

#[derive(Clone, Default)]
pub struct Tasks {
    /// Counts every frame, paused or not.
    pub clock: u64,
    pub last_id: i64,
    pub list: Vec<Task>,
    stacks: Vec<i64>,
    /// The words of `stacks` that no task uses.
    wasted: usize,
    ended: usize,
    /// The handlers that are waiting, which must not fire again for the same owner.
    waiting_handlers: BTreeSet<(FunctionId, ObjectRef)>,
}

impl Tasks {
    pub fn bytes(&self) -> usize {
        self.list.len() * size_of::<Task>() + self.stacks.len() * size_of::<i64>()
    }

    pub fn stacks(&self) -> &[i64] {
        &self.stacks
    }

    #[inline]
    pub fn stack(&self, task: &Task) -> &[i64] {
        &self.stacks[task.stack_start as usize..][..task.stack_len as usize]
    }

    fn position(&self, id: TaskId) -> Option<usize> {
        self.list.binary_search_by_key(&id, Task::id).ok()
    }

    pub fn end(&mut self, at: usize) {
        let task = &mut self.list[at];
        if !task.setup.stopped {
            (task.setup.stopped, task.wake) = (true, u64::MAX);
            self.wasted += task.stack_room as usize;
            self.ended += 1;
            if task.is_handler {
                self.waiting_handlers.remove(&(task.function, task.setup.owner));
            }
        }
    }

    fn pack(&mut self) {
        let mut stacks = Vec::with_capacity(self.stacks.len() - self.wasted);
        for task in &mut self.list {
            let start = std::mem::replace(&mut task.stack_start, stacks.len() as u32) as usize;
            stacks.extend_from_slice(&self.stacks[start..][..task.stack_len as usize]);
            task.stack_room = task.stack_len;
        }
        (self.stacks, self.wasted) = (stacks, 0);
    }
}

impl Memory {
    /// The scripts of this frame, some of which may have ended. The list only grows until the frame
    /// ends.
    pub fn tasks(&self) -> &[Task] {
        &self.tasks.list
    }

    /// The index of the first script from `from` on whose wait is over.
    #[inline]
    pub fn next_due_task(&self, from: usize) -> Option<usize> {
        let due = self.tasks.list.get(from..)?.iter().position(|t| t.wake <= self.tasks.clock);
        Some(from + due?)
    }

    /// Makes this frame not count towards the waits of the scripts that `is_frozen` picks.
    pub fn hold_tasks(&mut self, is_frozen: impl Fn(&Memory, &Task) -> bool) {
        for at in 0..self.tasks.list.len() {
            if is_frozen(self, &self.tasks.list[at]) {
                let (clock, task) = (self.tasks.clock, &mut self.tasks.list[at]);
                task.wake = task.wake.max(clock).saturating_add(1);
            }
        }
    }

    /// The private variables of the script that is running, unless it is a level script.
    pub fn privates(&mut self) -> Option<&mut Privates> {
        self.running.privates.as_mut()
    }

    /// The script or handler that is running.
    pub fn running_task(&self) -> &TaskSetup {
        &self.running
    }

    pub fn is_running(&self, id: TaskId) -> bool {
        self.tasks.position(id).is_some_and(|at| self.is_live(&self.tasks.list[at].setup))
    }

    #[inline]
    pub(in crate::script) fn is_live(&self, setup: &TaskSetup) -> bool {
        !setup.stopped && (setup.owner == ObjectRef::NONE || self.find_alive(setup.owner).is_some())
    }

    /// Ends a script. One that stops itself ends at once.
    pub fn stop(&mut self, id: TaskId) {
        if let Some(at) = self.tasks.position(id) {
            self.tasks.end(at);
            self.running.stopped |= self.running.id == id;
        }
    }

    pub(in crate::script) fn is_waiting(&self, handler: FunctionId, owner: ObjectRef) -> bool {
        self.tasks.waiting_handlers.contains(&(handler, owner))
    }

    /// Queues a script whose arguments are one word each. It first runs in the next script phase.
    pub fn start(
        &mut self,
        function: FunctionId,
        setup: TaskSetup,
        arguments: &[i64],
    ) -> Result<TaskId, Fault> {
        let at = self.add_task(function, setup, false)?;
        let stack: Vec<i64> = std::iter::once(0).chain(arguments.iter().copied()).collect();
        self.set_stack(at, &stack)?;
        Ok(self.tasks.list[at].id())
    }

    pub(super) fn set_stack(&mut self, at: usize, stack: &[i64]) -> Result<(), Fault> {
        self.reserve_stack(at, stack.len())?;
        let start = self.tasks.list[at].stack_start as usize;
        self.tasks.stacks[start..][..stack.len()].copy_from_slice(stack);
        Ok(())
    }

    /// The script that was started last.
    pub fn last_task(&self) -> TaskId {
        TaskId(self.tasks.last_id)
    }

    /// Adds a task with no stack, due now at its function's start, and gives its index.
    pub(in crate::script) fn add_task(
        &mut self,
        function: FunctionId,
        setup: TaskSetup,
        is_handler: bool,
    ) -> Result<usize, Fault> {
        self.charge(4)?;
        self.make_room(size_of::<Task>())?;
        let tasks = &mut self.tasks;
        if tasks.list.len() - tasks.ended >= MAX_RUNNING_SCRIPTS {
            let message =
                format!("too many scripts are running: the most is {MAX_RUNNING_SCRIPTS}");
            return Err(Fault::of(FaultKind::Memory, message));
        }
        tasks.last_id += 1;
        if is_handler {
            tasks.waiting_handlers.insert((function, setup.owner));
        }
        tasks.list.push(Task {
            function,
            setup: TaskSetup { id: TaskId(tasks.last_id), stopped: false, ..setup },
            is_handler,
            wake: tasks.clock,
            pc: self.program.function(function).code.start,
            base: 0,
            stack_start: 0,
            stack_len: 0,
            stack_room: 0,
        });
        Ok(tasks.list.len() - 1)
    }

    /// Makes a task's stack a copy of `len` words from the address `from`.
    #[inline]
    pub(in crate::script) fn save_stack(
        &mut self,
        at: usize,
        from: u32,
        len: usize,
    ) -> Result<(), Fault> {
        self.charge(len / WORDS_PER_WORK)?;
        self.reserve_stack(at, len)?;
        let start = self.tasks.list[at].stack_start as usize;
        self.tasks.stacks[start..][..len]
            .copy_from_slice(&self.machine.words[from as usize..][..len]);
        Ok(())
    }

    #[inline]
    fn reserve_stack(&mut self, at: usize, len: usize) -> Result<(), Fault> {
        if len > self.tasks.list[at].stack_room as usize {
            self.make_room(len * size_of::<i64>())?;
            let Tasks { list, stacks, wasted, .. } = &mut self.tasks;
            *wasted += list[at].stack_room as usize;
            (list[at].stack_start, list[at].stack_room) = (stacks.len() as u32, len as u32);
            stacks.resize(stacks.len() + len, 0);
        }
        self.tasks.list[at].stack_len = len as u32;
        Ok(())
    }

    /// Ends the scripts whose objects are gone.
    pub(super) fn end_orphans(&mut self) {
        for at in 0..self.tasks.list.len() {
            if !self.is_live(&self.tasks.list[at].setup) {
                self.tasks.end(at);
            }
        }
    }

    pub(super) fn reap_tasks(&mut self) {
        let tasks = &mut self.tasks;
        tasks.clock += 1;
        if std::mem::take(&mut tasks.ended) > 0 {
            tasks.list.retain(|task| !task.setup.stopped);
        }
        if tasks.wasted * 2 > tasks.stacks.len() {
            tasks.pack();
        }
    }

    /// The scripts of a persistent object go on with it.
    pub(super) fn keep_persistent_tasks(&mut self) {
        self.end_orphans();
        for at in 0..self.tasks.list.len() {
            let Task { function, setup, .. } = self.tasks.list[at];
            if setup.owner == ObjectRef::NONE && !self.program.function(function).persistent {
                self.tasks.end(at);
            }
        }
    }
}
