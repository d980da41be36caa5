//! Boundaries: rectangles that tell when a player or a camera enters, is inside, or leaves.

use std::collections::BTreeSet;

use super::viewport::AXES;
use super::{Extent, Finite, Segment, screen_count};
use crate::script::{ClassId, Event, Field, Memory, Object, ObjectRef, Program, script_enum};

/// A player that moves further than this in a frame was put there, and crossed nothing on the way.
const MAX_STRIDE: f64 = 64.0;

script_enum! {
    /// What a boundary is tested against.
    pub enum BoundaryTest { Centre, Box, Camera, View }
}

/// The library's `Boundary`, whose field chooses the test.
#[derive(Clone, Copy)]
pub struct BoundaryKind(Option<(ClassId, Field<BoundaryTest>)>);

impl BoundaryKind {
    pub(super) fn find(program: &Program) -> Self {
        Self(program.library_class("Boundary").map(|class| (class, program.field(class, "test"))))
    }

    fn test(self, memory: &Memory, object: Object) -> BoundaryTest {
        let field = self.0.filter(|&(class, _)| memory.is_a(object, class));
        field.map_or(BoundaryTest::Centre, |(_, field)| memory.get(object, field))
    }
}

/// One player and its screen, as boundaries meet them in this frame.
#[derive(Clone, Copy)]
pub struct Visitor {
    number: usize,
    extent: Option<Extent>,
    /// Where its centre was a frame ago.
    came_from: Option<[f64; 2]>,
    view: Option<Extent>,
}

/// Who is in which boundary.
#[derive(Clone, Debug, Default, Hash)]
pub struct Visits {
    inside: BTreeSet<(ObjectRef, u8)>,
    centres: [Option<[Finite; 2]>; 2],
}

impl Visits {
    /// Starts a frame's tests. `extents` are the boxes of the live players.
    pub fn begin(&mut self, memory: &Memory, extents: [Option<Extent>; 2]) -> [Visitor; 2] {
        self.inside.retain(|&(boundary, _)| memory.find_alive(boundary).is_some());
        [0, 1].map(|number| {
            let extent = extents[number];
            let now = extent.map(|extent| centre(extent).map(Finite::new));
            let came_from = std::mem::replace(&mut self.centres[number], now);
            let view = (number < screen_count(memory))
                .then(|| [0, 1].map(|axis| view(memory, number, axis)));
            Visitor {
                number,
                extent,
                came_from: came_from.map(|point| point.map(Finite::get)),
                view,
            }
        })
    }

    /// Tests a boundary whose rectangle is `area`, and gives the events to send it. While `may_fire`
    /// says no, nobody is in it and nobody leaves.
    #[inline]
    pub fn test(
        &mut self,
        memory: &Memory,
        kind: BoundaryKind,
        (boundary, area): (Object, Extent),
        visitor: &Visitor,
        may_fire: impl FnOnce() -> bool,
    ) -> &'static [Event] {
        let visit = (memory.reference(boundary), visitor.number as u8);
        let was_inside = self.inside.contains(&visit);
        let is_inside = match kind.test(memory, boundary) {
            BoundaryTest::Centre => visitor.extent.map(centre).is_some_and(|to| {
                contains(area, to)
                    || !was_inside && visitor.came_from.is_some_and(|from| leaps(area, from, to))
            }),
            BoundaryTest::Box => visitor.extent.is_some_and(|extent| overlaps(area, extent)),
            BoundaryTest::Camera => visitor.view.is_some_and(|view| contains(area, centre(view))),
            BoundaryTest::View => visitor.view.is_some_and(|view| overlaps(area, view)),
        };
        if !is_inside && !was_inside {
            return &[];
        }
        match (may_fire(), is_inside) {
            (true, true) if self.inside.insert(visit) => &[Event::Enter, Event::Inside],
            (true, true) => &[Event::Inside],
            (fires, _) => {
                self.inside.remove(&visit);
                if fires { &[Event::Leave] } else { &[] }
            }
        }
    }
}

/// What a screen sees along an axis. A script may have scrolled it many times round a segment.
fn view(memory: &Memory, screen: usize, axis: usize) -> [f64; 2] {
    let [start, size] = AXES[axis].view(memory, screen).map(|pixels| pixels as f64);
    let middle = start + size / 2.0;
    let middle = Segment::of(memory, screen, axis).map_or(middle, |segment| segment.wrap(middle));
    [middle - size / 2.0, middle + size / 2.0]
}

fn centre(extent: Extent) -> [f64; 2] {
    extent.map(|[low, high]| (low + high) / 2.0)
}

fn contains(area: Extent, point: [f64; 2]) -> bool {
    (0..2).all(|axis| (area[axis][0]..area[axis][1]).contains(&point[axis]))
}

fn overlaps(a: Extent, b: Extent) -> bool {
    (0..2).all(|axis| a[axis][0] < b[axis][1] && b[axis][0] < a[axis][1])
}

/// Whether one frame's move passed clean through an area, as a fast player does a thin one.
fn leaps(area: Extent, from: [f64; 2], to: [f64; 2]) -> bool {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let ([low, high], start, end) = (area[axis], from[axis], to[axis]);
        if start.max(end) < low || start.min(end) >= high || (end - start).abs() > MAX_STRIDE {
            return false;
        }
        if start != end {
            let [a, b] = [low, high].map(|edge| (edge - start) / (end - start));
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
    }
    enters < leaves && !contains(area, from)
}
