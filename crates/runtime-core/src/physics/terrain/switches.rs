//! Switch lines, which move a body that crosses them to another collision layer.

use super::load::collision_layer;
use super::outline::{Transform, bounds};
use crate::assets::{Layer, Map, MapObject, Shape};
use crate::diagnostic::Diagnostic;
use crate::physics::geometry::{Area, Loops, Point};
use crate::physics::index::BoxIndex;
use crate::script::Program;

const CLASS: &str = "LayerSwitch";
/// The properties for the two sides of a line that is crossed along X, and along Y.
const SIDES: [[&str; 2]; 2] = [["left", "right"], ["above", "below"]];
const GROUNDED: &str = "grounded";

#[derive(Clone, Copy)]
pub struct Switch {
    /// The line, as a box with no width or no height.
    pub line: Area,
    /// The axis along which it is crossed.
    axis: usize,
    layers: [Option<u8>; 2],
    needs_ground: bool,
}

impl Switch {
    fn read(layer: &Layer, object: &MapObject) -> Result<Self, Diagnostic> {
        let own = match &object.shape {
            Shape::Polyline(points) | Shape::Polygon(points) => bounds(points.iter().copied()),
            _ => {
                let [x, y] = object.top_left();
                let corner = [x - object.x, y - object.y];
                bounds([corner, [corner[0] + object.width, corner[1] + object.height]])
            }
        };
        let area = Transform::of(|point| object.to_map(point)).bounds(own).moved(layer.offset);
        let [width, height] = area.size();
        let axis = usize::from(width > height);
        let line = area.grown(if axis == 0 { [-width / 2.0, 0.0] } else { [0.0, -height / 2.0] });

        let ([before, after], shape) = (SIDES[axis], ["an upright", "a flat"][axis]);
        let known = [before, after, GROUNDED];
        let usage = format!(
            "{shape} `{CLASS}` takes `{before}` and `{after}`, each 0 or 1, and `{GROUNDED}`"
        );
        if let Some(odd) = object.properties.iter().find(|p| !known.contains(&p.name.as_str())) {
            let error = odd.site.error(format!("this switch line has no use for `{}`", odd.name));
            return Err(error.note(usage).suggest(&odd.name, known));
        }
        let layer_on = |side| collision_layer(&object.properties, side);
        let layers = [layer_on(before)?, layer_on(after)?];
        if layers == [None; 2] {
            return Err(object.site.error("this switch line names no collision layer").note(usage));
        }
        Ok(Self { line, axis, layers, needs_ground: object.properties.flag(GROUNDED)? })
    }

    /// The layer that a short move leads to, if it crosses this line.
    pub fn layer_after(&self, from: Point, to: Point, on_ground: bool) -> Option<u8> {
        let (at, [start, end]) = (self.line.span(self.axis)[0], self.line.span(1 - self.axis));
        let [was_past, is_past] = [from, to].map(|point| point[self.axis] >= at);
        let crosses = was_past != is_past && (start..=end).contains(&to[1 - self.axis]);
        self.layers[usize::from(is_past)].filter(|_| crosses && (on_ground || !self.needs_ground))
    }
}

pub struct Switches {
    pub all: Vec<Switch>,
    index: BoxIndex,
}

impl Switches {
    /// A game's own kind of that name hides this meaning.
    pub(super) fn is_switch(object: &MapObject, program: &Program) -> bool {
        object.class == CLASS && program.find_class(CLASS).is_none()
    }

    pub(super) fn load(map: &Map, program: &Program, errors: &mut Vec<Diagnostic>) -> Self {
        let objects = map.objects().filter(|(_, object)| Self::is_switch(object, program));
        let read = objects.map(|(layer, object)| Switch::read(layer, object));
        let all: Vec<_> =
            read.filter_map(|switch| switch.map_err(|e| errors.push(e)).ok()).collect();
        Self { index: BoxIndex::filed(all.iter().map(|switch| switch.line.grown([1.0; 2]))), all }
    }

    /// Adds the lines that reach into an area, in the order of the map.
    pub fn gather(
        &self,
        area: &Area,
        loops: &Loops,
        numbers: &mut Vec<u32>,
        found: &mut Vec<Switch>,
    ) {
        self.index.search_loops(area, loops, numbers, |at, offset| {
            found.push(Switch {
                line: self.all[at].line.moved(offset.map(f64::from)),
                ..self.all[at]
            });
        });
    }
}
