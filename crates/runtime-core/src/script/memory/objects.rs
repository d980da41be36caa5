//! The arena of objects.
//!
//! An object is a block of words. A handle holds a serial number and a slot, the slot gives the
//! block, and the block's first word repeats the handle, so one comparison tells whether a
//! reference is still good. Rosters list the objects of each class, and those that handle each
//! trigger, in spawn order, so an event costs time only for the objects that handle it.

use super::{Memory, Words, index};
use crate::registers::MAX_OBJECTS_USED;
use crate::script::events::Trigger;
use crate::script::fault::{Fault, FaultKind};
use crate::script::fields::{self, Field};
use crate::script::limits::*;
use crate::script::program::Program;
use crate::script::types::ClassId;
use crate::script::word::{ObjectRef, Word};

/// Set beside the class of an object that was destroyed in this frame.
pub const DYING: i64 = 1 << 32;
/// The address of a word that no handle equals, for slots that hold no object.
const NOWHERE: u32 = CONSTANTS_START;

/// An object that is known to exist. It is good until the frame ends, so state that lasts longer
/// keeps an [`ObjectRef`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object(pub(in crate::script) u32);

#[derive(Clone)]
pub struct Objects {
    /// The first address past all objects.
    pub top: u32,
    pub last_serial: i64,
    /// Each slot's block. Slot 0 is never used, so that `none` finds nothing.
    slots: Vec<u32>,
    free_slots: Vec<u32>,
    /// For each class, the first of its free blocks, which are chained through their second words.
    free_blocks: Vec<u32>,
    rosters: Vec<Vec<Object>>,
    dying: Vec<Object>,
}

impl Objects {
    pub fn new(program: &Program) -> Self {
        Self {
            top: STATE_START + program.fixed_words,
            last_serial: 0,
            slots: vec![NOWHERE],
            free_slots: Vec::new(),
            free_blocks: vec![0; program.classes.len()],
            rosters: vec![Vec::new(); program.classes.len() + program.handlers.len()],
            dying: Vec::new(),
        }
    }

    #[inline]
    pub fn slots(&self) -> &[u32] {
        &self.slots
    }

    /// The block of a handle's object, unless it was destroyed before this frame.
    #[inline(always)]
    pub fn address(&self, words: &Words, handle: i64) -> Option<u32> {
        let address = *self.slots.get(slot_of(handle))?;
        (words[index(address)] == handle).then_some(address)
    }
}

fn slot_of(handle: i64) -> usize {
    handle as usize & (MAX_OBJECTS - 1)
}

impl Memory {
    /// The object of a reference. It is found until the end of the frame in which it is destroyed.
    #[inline]
    pub fn find(&self, reference: ObjectRef) -> Option<Object> {
        self.objects.address(&self.machine.words, reference.0).map(Object)
    }

    /// The object of a reference, unless it has been destroyed.
    #[inline]
    pub fn find_alive(&self, reference: ObjectRef) -> Option<Object> {
        self.find(reference).filter(|&object| self.is_alive(object))
    }

    #[inline]
    pub fn is_alive(&self, object: Object) -> bool {
        self.word(object.0 + 1) & DYING == 0
    }

    #[inline]
    pub fn reference(&self, object: Object) -> ObjectRef {
        ObjectRef(self.word(object.0))
    }

    #[inline]
    pub fn class_of(&self, object: Object) -> ClassId {
        ClassId(self.word(object.0 + 1) as u32)
    }

    #[inline]
    pub fn is_a(&self, object: Object, class: ClassId) -> bool {
        self.program.types.is_a(self.class_of(object), class)
    }

    #[inline]
    pub fn is_status(&self, object: Object) -> bool {
        self.program.class(self.class_of(object)).is_status
    }

    #[inline]
    pub fn get<T: Word>(&self, object: Object, field: Field<T>) -> T {
        T::from_word(self.word(object.0 + field.0))
    }

    #[inline]
    pub fn set<T: Word>(&mut self, object: Object, field: Field<T>, value: T) {
        self.set_word(object.0 + field.0, value.into_word());
    }

    /// The objects of a class and its subtypes in spawn order, with those destroyed in this frame.
    /// The list only grows until the frame ends, so an index into it stays good while scripts run.
    #[inline]
    pub fn roster(&self, class: ClassId) -> &[Object] {
        &self.objects.rosters[class.index()]
    }

    /// Like [`Self::roster`], for the objects that handle a trigger.
    #[inline]
    pub fn listeners(&self, trigger: impl Into<Trigger>) -> &[Object] {
        &self.objects.rosters[self.program.classes.len() + trigger.into().0 as usize]
    }

    /// The live objects of a class and its subtypes, in spawn order.
    pub fn all(&self, class: ClassId) -> impl Iterator<Item = Object> {
        self.roster(class).iter().copied().filter(|&object| self.is_alive(object))
    }

    /// Makes an object with its constant starting values. No script runs.
    pub fn spawn(&mut self, class: ClassId, x: f64, y: f64) -> Result<Object, Fault> {
        let size = self.program.class(class).template.len();
        self.charge(2 + size / WORDS_PER_WORK)?;
        let slot = self.objects.free_slots.last().map_or(self.objects.slots.len(), |&s| s as usize);
        if slot >= MAX_OBJECTS {
            let message = format!("too many objects: the most is {}", MAX_OBJECTS - 1);
            return Err(Fault::of(FaultKind::Memory, message));
        }
        let handle = (self.objects.last_serial + 1) << SLOT_BITS | slot as i64;
        let object = self.place(class, ObjectRef(handle))?;
        self.objects.free_slots.pop();
        self.set(object, fields::X, x);
        self.set(object, fields::Y, y);
        Ok(object)
    }

    /// Gives a block to a handle that is later than all others and whose slot is free.
    pub(in crate::script) fn place(
        &mut self,
        class: ClassId,
        handle: ObjectRef,
    ) -> Result<Object, Fault> {
        let size = self.program.class(class).template.len();
        let mut address = self.objects.free_blocks[class.index()];
        if address == 0 {
            self.make_room(size * size_of::<i64>())?;
            address = self.objects.top;
            self.objects.top += size as u32;
        } else {
            self.objects.free_blocks[class.index()] = self.word(address + 1) as u32;
        }
        let (objects, info) = (&mut self.objects, self.program.class(class));
        self.machine.words[address as usize..][..size].copy_from_slice(&info.template);
        self.machine.words[address as usize] = handle.0;
        let slot = slot_of(handle.0);
        if slot >= objects.slots.len() {
            objects.slots.resize(slot + 1, NOWHERE);
        }
        objects.slots[slot] = address;
        objects.last_serial = handle.0 >> SLOT_BITS;
        for &roster in &info.rosters {
            objects.rosters[roster as usize].push(Object(address));
        }
        self.count(Object(address), 1);
        Ok(Object(address))
    }

    fn count(&mut self, object: Object, change: i32) {
        if !self.is_status(object) {
            self.set_reg(MAX_OBJECTS_USED, self.reg(MAX_OBJECTS_USED) + change);
        }
    }

    /// Stops an object's events and scripts. Its fields stay until the frame ends.
    pub fn destroy(&mut self, object: Object) {
        if self.is_alive(object) {
            self.machine.words[index(object.0 + 1)] |= DYING;
            self.objects.dying.push(object);
            self.count(object, -1);
        }
    }

    /// Frees the objects that were destroyed.
    pub fn reap_objects(&mut self) {
        if self.objects.dying.is_empty() {
            return;
        }
        self.end_orphans();
        let mut classes: Vec<_> = self.objects.dying.iter().map(|&o| self.class_of(o)).collect();
        classes.sort_unstable();
        classes.dedup();
        let rosters = classes.iter().flat_map(|&class| &self.program.class(class).rosters);
        let mut rosters: Vec<u32> = rosters.copied().collect();
        rosters.sort_unstable();
        rosters.dedup();
        let (objects, words) = (&mut self.objects, &mut self.machine.words);
        for roster in rosters {
            objects.rosters[roster as usize].retain(|o| words[index(o.0 + 1)] & DYING == 0);
        }
        for Object(address) in objects.dying.drain(..) {
            let (slot, class) = (slot_of(words[index(address)]), words[index(address + 1)] as u32);
            objects.slots[slot] = NOWHERE;
            objects.free_slots.push(slot as u32);
            words[index(address)] = 0;
            words[index(address + 1)] = objects.free_blocks[class as usize].into();
            objects.free_blocks[class as usize] = address;
        }
    }

    /// Packs the persistent objects at the start of the arena, and forgets the rest.
    pub(super) fn keep_persistent_objects(&mut self) {
        let kept = self.all(ClassId::ROOT).filter(|&object| self.get(object, fields::PERSISTENT));
        let kept = kept.map(|object| {
            let class = self.class_of(object);
            let size = self.program.class(class).template.len();
            (class, self.machine.words[object.0 as usize..][..size].to_vec())
        });
        let kept: Vec<_> = kept.collect();
        let last_serial = self.objects.last_serial;
        self.objects = Objects::new(&self.program);
        self.set_reg(MAX_OBJECTS_USED, 0);
        for (class, words) in kept {
            // They fitted before, and take no more room now.
            if let Ok(object) = self.place(class, ObjectRef(words[0])) {
                self.machine.words[object.0 as usize..][..words.len()].copy_from_slice(&words);
            }
        }
        self.finish_placing(last_serial);
    }

    /// Ends a run of [`Self::place`] calls on a new arena.
    pub(in crate::script) fn finish_placing(&mut self, last_serial: i64) {
        let objects = &mut self.objects;
        objects.last_serial = last_serial;
        let free = (1..objects.slots.len()).rev().filter(|&slot| objects.slots[slot] == NOWHERE);
        objects.free_slots = free.map(|slot| slot as u32).collect();
    }

    /// Steps `for e in all(Class)`. The cursor is three words that start as zeros: the current
    /// handle, a guess at the next index, and the first handle too late to be visited. A roster
    /// may shrink while the loop waits, so the guess is checked.
    #[inline]
    pub(in crate::script) fn next_object(&mut self, class: ClassId, cursor: u32) -> bool {
        if self.word(cursor + 2) == 0 {
            self.set_word(cursor + 2, (self.objects.last_serial + 1) << SLOT_BITS);
        }
        let (current, guess) = (self.word(cursor), self.word(cursor + 1) as usize);
        let roster = self.roster(class);
        let from = match roster.get(guess.wrapping_sub(1)) {
            Some(object) if self.word(object.0) == current => guess,
            _ => roster.partition_point(|object| self.word(object.0) <= current),
        };
        let skipped = roster[from..].iter().take_while(|&&object| !self.is_alive(object)).count();
        let next = roster.get(from + skipped).map(|object| self.word(object.0));
        self.machine.work_left -= (skipped / WORDS_PER_WORK) as i64;
        let Some(handle) = next.filter(|&handle| handle < self.word(cursor + 2)) else {
            return false;
        };
        self.set_word(cursor, handle);
        self.set_word(cursor + 1, (from + skipped + 1) as i64);
        true
    }
}
