//! An object's box, by which it touches others, is solid, and moves among the terrain.

use super::geometry::{Area, Point};
use crate::assets::Assets;
use crate::picture::Rect;
use crate::script::{Memory, Object, fields};

#[inline]
pub fn position(memory: &Memory, object: Object) -> Point {
    [memory.get(object, fields::X), memory.get(object, fields::Y)]
}

pub fn set_position(memory: &mut Memory, object: Object, [x, y]: Point) {
    memory.set(object, fields::X, x);
    memory.set(object, fields::Y, y);
}

/// The box from an object's `width` and `height`, or else its sprite's `hit_box` or frame. It is
/// flipped and scaled with the sprite, but not turned. An object with no size has none.
#[inline]
pub fn hit_box(memory: &Memory, assets: &Assets, object: Object) -> Option<Area> {
    let get = |field| memory.get::<f64>(object, field);
    let mut size = [get(fields::WIDTH), get(fields::HEIGHT)];
    let mut centre = [get(fields::BOX_X), get(fields::BOX_Y)];
    if !(size[0] > 0.0 && size[1] > 0.0) {
        let sprite = assets.sprites.get(memory.get(object, fields::SPRITE)?)?;
        let ([x, y], [width, height]) = (sprite.origin, sprite.size.map(|side| side as i32));
        let drawn = Area::from(sprite.hit_box.unwrap_or(Rect::new(-x, -y, width, height)));
        for axis in 0..2 {
            if size[axis] <= 0.0 {
                let [from, to] = drawn.span(axis);
                size[axis] = to - from;
                centre[axis] += (from + to) / 2.0;
            }
        }
    }
    let signed = |scale, flip| if memory.get(object, flip) { -get(scale) } else { get(scale) };
    let scale = [signed(fields::SCALE_X, fields::FLIP_X), signed(fields::SCALE_Y, fields::FLIP_Y)];
    let place = position(memory, object);
    let area = Area::around(
        [0, 1].map(|axis| place[axis] + centre[axis] * scale[axis]),
        [0, 1].map(|axis| size[axis] * scale[axis].abs() / 2.0),
    );
    let [width, height] = area.size();
    (width > 0.0 && height > 0.0 && width + height < f64::INFINITY).then_some(area)
}
