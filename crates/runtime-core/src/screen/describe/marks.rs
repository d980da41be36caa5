//! Draws what `draw` handlers painted.

use super::figures::Figure;
use super::objects::{depth, placed, position};
use super::{Depth, Describer, Item, Lens, Scene};
use crate::picture::{Colour, Rect, View};
use crate::screen::{Canvas, Mark, built_in_font, narrow, pixel, text};
use crate::script::Object;

impl Describer {
    /// An object's paint lies just over its sprite. The game's has priority 0: on a screen it is
    /// under the status objects, and in the level it is over the objects.
    pub(super) fn gather_strokes(&mut self, scene: &Scene, lens: &Lens, canvas: Canvas) {
        for (at, (brush, _)) in scene.painting.strokes.iter().enumerate() {
            if (brush.screen, brush.canvas) != (lens.screen, canvas) {
                continue;
            }
            let (depth, origin) = match (brush.owner, canvas) {
                (Some(owner), Canvas::Level) => {
                    (depth(scene, owner, placed(scene, owner)), self.origin_for(scene, lens, owner))
                }
                (Some(owner), _) => (depth(scene, owner, None), Some([0; 2])),
                (None, Canvas::Level) => {
                    (Depth::new(0, i32::MAX, u64::MAX - 1), Some(lens.corner.map(|at| -at)))
                }
                (None, _) => (Depth::new(0, i32::MIN, 0), Some([0; 2])),
            };
            self.items
                .extend(origin.map(|origin| (depth, Item::Stroke(at as u32, origin.map(narrow)))));
        }
    }

    /// Where the level's origin is in the view, for the repeat of an object that is nearest.
    fn origin_for(&self, scene: &Scene, lens: &Lens, owner: Object) -> Option<[i64; 2]> {
        let placed = placed(scene, owner);
        let lens = placed.map_or(lens, |placed| &self.layers[placed.layer].lens);
        let [x, y] = [0, 1].map(|axis| {
            let (position, size) = (position(scene, owner)[axis], i64::from(lens.size[axis]));
            match lens.loops[axis] {
                Some(segment)
                    if segment.holds(
                        placed.map(|placed| placed.position[axis]),
                        position,
                        size,
                    ) =>
                {
                    let distance = (pixel(position) - lens.corner[axis] - size / 2) as f64;
                    Some((segment.shorten(distance) - distance) as i64 - lens.corner[axis])
                }
                Some(_) if placed.is_some() => None,
                _ => Some(-lens.corner[axis]),
            }
        });
        Some([x?, y?])
    }

    pub(super) fn draw_stroke(
        &mut self,
        scene: &Scene,
        stroke: usize,
        [dx, dy]: [i32; 2],
        view: &mut View,
    ) {
        let moved = |[x, y]: [i32; 2]| [i64::from(x) + i64::from(dx), i64::from(y) + i64::from(dy)];
        let painting = scene.painting;
        for mark in &painting.marks[painting.strokes[stroke].1.clone()] {
            match mark {
                Mark::Fill(area, colour) => view.fill(area.moved(dx, dy), *colour),
                Mark::Outline(area, colour) => view.outline(area.moved(dx, dy), *colour),
                Mark::Line([from, to], colour) => {
                    view.line(moved(*from).map(narrow), moved(*to).map(narrow), *colour)
                }
                Mark::Circle(centre, radius, colour) => {
                    circle(view, moved(*centre), (*radius).into(), *colour)
                }
                Mark::Sprite(at, pose) => {
                    match Figure::of_sprite(scene, pose)
                        .map(|figure| figure.at(moved(*at), scene.assets, &mut self.arts))
                    {
                        Some((sprite, Some(transform))) => view.transformed(sprite, transform),
                        Some((sprite, None)) => view.sprite(sprite),
                        None => {}
                    }
                }
                Mark::Text(at, letters, style) => {
                    let (font, art) = match style.font.and_then(|font| scene.assets.fonts.get(font))
                    {
                        Some(font) => (font, self.arts.image(&font.image)),
                        None => (built_in_font(), self.arts.plain(&built_in_font().image)),
                    };
                    text::draw(
                        view,
                        font,
                        art,
                        &painting.letters[letters.clone()],
                        moved(*at),
                        style,
                    );
                }
            }
        }
    }
}

/// Fills the pixels that are within half a pixel more than `radius` of the centre's.
fn circle(view: &mut View, [x, y]: [i64; 2], radius: i64, colour: Colour) {
    for row in (y - radius).max(0)..=(y + radius).min(i64::from(view.area.height) - 1) {
        let half = (radius * radius + radius - (row - y).pow(2)).isqrt();
        let [left, right] =
            [x - half, x + half + 1].map(|edge| edge.clamp(0, view.area.width.into()) as i32);
        view.fill(Rect::new(left, row as i32, right - left, 1), colour);
    }
}
