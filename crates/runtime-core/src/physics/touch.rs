//! Who touches whom in a frame.
//!
//! Boxes are taken once, before any handler runs, so touching is mutual whatever the handlers move.
//! Only the kinds that some active object listens for are looked at, each in an index of its own, so
//! a crowd of shots costs nothing to shots. Pairs are found one listener at a time and never stored.

use super::geometry::{Area, Loops};
use super::hit_box::hit_box;
use super::index::{BoxIndex, FEW};
use crate::assets::Assets;
use crate::screen::Activity;
use crate::script::{ClassId, Event, FunctionId, Memory, Object, Program};

#[derive(Clone, Copy)]
pub struct Listener {
    pub object: Object,
    area: Area,
}

/// A handler that is due, and the object that it is about.
#[derive(Clone, Copy, PartialEq)]
pub struct Contact {
    pub other: Object,
    pub handler: FunctionId,
    /// The handler's place among the listener's.
    turn: u32,
}

/// The active objects of one kind.
#[derive(Default)]
struct Targets {
    listeners: usize,
    objects: Vec<Object>,
    index: BoxIndex,
}

#[derive(Default)]
pub struct Touches {
    listeners: Vec<Listener>,
    /// By class.
    targets: Vec<Targets>,
    wanted: Vec<ClassId>,
    numbers: Vec<u32>,
}

impl Touches {
    /// Takes the boxes of the listeners and of all that they listen for.
    pub fn take_boxes(
        &mut self,
        memory: &Memory,
        assets: &Assets,
        activity: &Activity,
        has_loops: bool,
    ) {
        let program = memory.program();
        let box_of = |object: Object| {
            let takes_part = memory.is_alive(object)
                && !memory.is_status(object)
                && activity.is_active(memory, object);
            takes_part.then(|| hit_box(memory, assets, object)).flatten()
        };
        self.targets.resize_with(program.classes.len(), Targets::default);
        self.wanted.drain(..).for_each(|class| self.targets[class.index()].listeners = 0);
        self.listeners.clear();
        for &object in memory.listeners(Event::Touch) {
            let Some(area) = box_of(object) else { continue };
            self.listeners.push(Listener { object, area });
            for &(class, _) in &program.class(memory.class_of(object)).touch {
                let targets = &mut self.targets[class.index()];
                targets.listeners += 1;
                if targets.listeners == 1 {
                    self.wanted.push(class);
                }
            }
        }
        let (mut covered, mut count) = (Area::NOWHERE, 0);
        for &class in &self.wanted {
            let targets = &mut self.targets[class.index()];
            targets.objects.clear();
            targets.index.clear();
            for &object in memory.roster(class) {
                if let Some(area) = box_of(object) {
                    targets.objects.push(object);
                    targets.index.push(area);
                }
            }
            if targets.listeners > FEW {
                targets.index.file();
            }
            count += targets.objects.len();
            if count <= FEW {
                covered = targets.index.areas().iter().fold(covered, |all, area| all.joined(area));
            }
        }
        // Most often hundreds listen for a player or two, and nearly all are far from them.
        if count <= FEW && !has_loops {
            self.listeners.retain(|listener| listener.area.overlaps(&covered));
        }
    }

    /// The listeners that have a box, in spawn order.
    #[inline]
    pub fn listener(&self, at: usize) -> Option<Listener> {
        self.listeners.get(at).copied()
    }

    /// Lists a listener's contacts in the others' spawn order, and for one other in the order of the
    /// handlers. Gives the number of boxes that it looked at.
    #[inline]
    pub fn find(
        &mut self,
        memory: &Memory,
        program: &Program,
        loops: &Loops,
        listener: &Listener,
        contacts: &mut Vec<Contact>,
    ) -> usize {
        let handlers = &program.class(memory.class_of(listener.object)).touch;
        let mut looked_at = 0;
        contacts.clear();
        for (turn, &(class, handler)) in (0..).zip(handlers) {
            let (targets, numbers) = (&self.targets[class.index()], &mut self.numbers);
            looked_at += targets.index.search_loops(&listener.area, loops, numbers, |at, _| {
                if targets.objects[at] != listener.object {
                    contacts.push(Contact { other: targets.objects[at], handler, turn });
                }
            });
        }
        if handlers.len() > 1 || loops.any() {
            contacts.sort_by_key(|contact| (memory.reference(contact.other), contact.turn));
            contacts.dedup();
        }
        looked_at
    }
}

/// Whether two boxes overlap, also across the join of a looping segment.
pub fn overlap(loops: &Loops, a: &Area, b: &Area) -> bool {
    let mut found = false;
    loops.for_each_lap(|lap| {
        found |= a.moved(lap.map(f64::from)).overlaps(b) && loops.repeats(lap, b);
    });
    found
}
