//! A map's objects as things to draw: scenery, and how each object that it spawns was placed.

use rustc_hash::FxHashMap;

use super::level::{LayerPlan, baseline};
use super::tiles::priority;
use super::{alpha, narrow, pixel};
use crate::assets::{LayerKind, Map, MapObject, Shape};
use crate::diagnostic::Diagnostic;
use crate::picture::{Cell, Flip};
use crate::script::{ClassId, Memory, Object, Program, fields};

/// A tile stretched over a box.
#[derive(Clone, Copy)]
pub struct TileLook {
    pub cell: Cell,
    pub size: [f64; 2],
    /// The point of the box that is at the object's position, as shares of its size.
    pub alignment: [f64; 2],
}

impl TileLook {
    /// How far the box's bottom edge is below the object's position.
    pub fn drop(&self) -> f64 {
        (1.0 - self.alignment[1]) * self.size[1]
    }
}

/// A tile object that no script spawns from.
pub struct Scenery {
    pub id: u32,
    pub layer: usize,
    /// Its turn among the map's objects in Tiled's drawing order.
    pub rank: u32,
    pub priority: i32,
    pub feet: i32,
    /// Without the layer's offset.
    pub position: [f64; 2],
    pub look: TileLook,
    pub degrees: f64,
    pub alpha: u8,
}

/// A map object that spawns a script's object.
pub struct Placed {
    pub class: ClassId,
    pub layer: usize,
    pub rank: u32,
    /// With the layer's offset, as the object has it.
    pub position: [f64; 2],
    /// What it shows while it has no sprite. Its flips are in the object's fields.
    pub look: Option<TileLook>,
    priority: i32,
    flip: Flip,
    degrees: f64,
    opacity: f64,
    visible: bool,
}

impl Placed {
    /// Sets only what the map changes from the usual, so that a kind's own starting values hold.
    pub fn dress(&self, object: Object, memory: &mut Memory) {
        if memory.get(object, fields::PRIORITY) == 0 && !memory.is_status(object) {
            memory.set(object, fields::PRIORITY, self.priority.into());
        }
        for (field, flip) in [(fields::FLIP_X, Flip::HORIZONTAL), (fields::FLIP_Y, Flip::VERTICAL)]
        {
            memory.set(object, field, memory.get(object, field) || self.flip.contains(flip));
        }
        memory.set(object, fields::ROTATION, memory.get(object, fields::ROTATION) + self.degrees);
        memory.set(object, fields::OPACITY, memory.get(object, fields::OPACITY) * self.opacity);
        memory.set(object, fields::VISIBLE, memory.get(object, fields::VISIBLE) && self.visible);
    }
}

#[derive(Default)]
pub struct Stage {
    pub scenery: Vec<Scenery>,
    pub placed: FxHashMap<i64, Placed>,
}

impl Stage {
    pub fn load(map: &Map, plans: &[LayerPlan], program: &Program) -> Result<Self, Diagnostic> {
        let (mut stage, mut classes, mut rank) = (Self::default(), FxHashMap::default(), 0);
        for (at, (layer, plan)) in map.layers.iter().zip(plans).enumerate() {
            let LayerKind::Objects(group) = &layer.kind else { continue };
            let mut objects: Vec<_> = group.objects.iter().collect();
            if group.top_down {
                objects.sort_by(|a, b| a.y.total_cmp(&b.y));
            }
            for object in objects {
                rank += 1;
                let class = classes
                    .entry(&object.class)
                    .or_insert_with(|| program.find_class(&object.class));
                match (class.filter(|&class| class != ClassId::ROOT), look_of(object)) {
                    (Some(class), look) => {
                        let unflipped =
                            |cell: Cell| Cell::new(cell.tile(), cell.flip() & Flip::DIAGONAL);
                        let placed = Placed {
                            class,
                            layer: at,
                            rank,
                            position: [object.x + layer.offset[0], object.y + layer.offset[1]],
                            look: look.map(|look| TileLook { cell: unflipped(look.cell), ..look }),
                            priority: plan.priority,
                            flip: look.map_or(Flip::empty(), |look| look.cell.flip()),
                            degrees: object.rotation,
                            opacity: object.opacity,
                            visible: object.visible,
                        };
                        stage.placed.insert(object.id.into(), placed);
                    }
                    (None, Some(look)) if object.visible => {
                        let bottom = narrow(pixel(object.y + layer.offset[1] + look.drop()));
                        stage.scenery.push(Scenery {
                            id: object.id,
                            layer: at,
                            rank,
                            priority: priority(&object.properties)?.unwrap_or(plan.priority),
                            feet: baseline(&object.properties)?.or(plan.baseline).unwrap_or(bottom),
                            position: [object.x, object.y],
                            look,
                            degrees: object.rotation,
                            alpha: alpha(object.opacity),
                        });
                    }
                    (None, _) => {}
                }
            }
        }
        Ok(stage)
    }
}

fn look_of(object: &MapObject) -> Option<TileLook> {
    let Shape::Tile { cell, alignment } = object.shape else { return None };
    Some(TileLook { cell, size: [object.width, object.height], alignment: alignment.0 })
}
