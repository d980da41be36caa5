//! Solid objects, as moving things see them.
//!
//! A script moves a solid by changing its position, at any point of the frame. Bodies go on seeing it
//! where it was until the frame's scripts have all run. Then it settles: it goes to its new place,
//! carrying and pushing bodies. So the order of updates never matters, and the boxes hold still for
//! long enough to be indexed. Only spawning one and taking one away have effect at once.

use std::sync::Arc;

use super::geometry::{Area, Loops, Pixel};
use super::hit_box::hit_box;
use super::index::{BoxIndex, FEW};
use super::library::SolidKind;
use crate::assets::Assets;
use crate::picture::Rect;
use crate::script::{Memory, Object, ObjectRef};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SolidBox {
    pub object: ObjectRef,
    pub rect: Rect,
    pub one_way: bool,
}

impl SolidBox {
    pub fn moved(self, [dx, dy]: Pixel) -> Self {
        Self { rect: self.rect.moved(dx, dy), ..self }
    }

    /// The box that an object has now, unless it is not solid.
    #[inline]
    pub fn of(memory: &Memory, assets: &Assets, kind: &SolidKind, object: Object) -> Option<Self> {
        if !kind.is_solid(memory, object) {
            return None;
        }
        let rect = hit_box(memory, assets, object)?.to_pixels();
        Some(Self {
            object: memory.reference(object),
            rect,
            one_way: memory.get(object, kind.one_way),
        })
    }
}

/// The solids as they last settled.
#[derive(Clone, Debug, Default, Hash)]
pub struct Settled {
    /// In spawn order. It is replaced only when something has changed, so snapshots share it.
    pub boxes: Arc<[SolidBox]>,
    /// The last solid that had been spawned. Later ones are seen where they are.
    pub newest: ObjectRef,
}

/// An index of the settled boxes.
#[derive(Default)]
pub struct SolidIndex {
    boxes: Arc<[SolidBox]>,
    index: BoxIndex,
    searches: usize,
    numbers: Vec<u32>,
}

impl SolidIndex {
    /// Adds the settled solids that reach into an area, with those across a join moved to this side.
    pub fn gather(
        &mut self,
        settled: &Settled,
        area: &Area,
        loops: &Loops,
        found: &mut Vec<SolidBox>,
    ) {
        if settled.boxes.is_empty() {
            return;
        }
        if !Arc::ptr_eq(&self.boxes, &settled.boxes) {
            (self.boxes, self.searches) = (Arc::clone(&settled.boxes), 0);
            self.index.clear();
            self.boxes.iter().for_each(|solid| self.index.push(solid.rect.into()));
        }
        self.searches += 1;
        if self.searches > FEW {
            self.index.file();
        }
        self.index.search_loops(area, loops, &mut self.numbers, |at, offset| {
            found.push(self.boxes[at].moved(offset))
        });
    }
}
