//! Gathers the objects and the scenery that a view can see.

use super::figures::{Figure, drop_of_sprite};
use super::{Depth, Describer, Item, Lens, Pose, Scene};
use crate::picture::Colour;
use crate::screen::scenery::Placed;
use crate::screen::{Segment, narrow, pixel};
use crate::script::{ClassId, Object, Word, fields};

/// A short segment repeats each figure many times. These bound what that can cost, along one axis
/// and in a whole view.
const MAX_REPEATS: usize = 64;
const MAX_ITEMS: usize = 1 << 19;
/// Puts what scripts spawn after all that the map placed.
const SPAWNED: u64 = 1 << 63;

impl Describer {
    pub(super) fn gather_scenery(&mut self, scene: &Scene) {
        let Some(map) = scene.map else { return };
        for scenery in scene.level.scenery.iter().filter(|it| !scene.state.absent.contains(&it.id))
        {
            let layer = self.layers[scenery.layer];
            let pose = Pose {
                tint: layer.tint.times(Colour::WHITE.with_alpha(scenery.alpha)),
                degrees: scenery.degrees,
                ..Pose::PLAIN
            };
            let position =
                [0, 1].map(|axis| scenery.position[axis] + map.layers[scenery.layer].offset[axis]);
            let cell = scene.level.traits.animated(scenery.look.cell, &self.tile_frames);
            if let Some(figure) = Figure::of_tile(map, &scenery.look, cell, &pose, position) {
                let feet = if scene.sorts_by_feet() { scenery.feet } else { 0 };
                let depth = || Depth::new(scenery.priority, feet, scenery.rank.into());
                self.place(scene, &layer.lens, &figure, position, Some(position), depth);
            }
        }
    }

    pub(super) fn gather_objects(&mut self, scene: &Scene, lens: &Lens) {
        self.status.clear();
        let memory = scene.memory;
        for &object in memory.roster(ClassId::ROOT) {
            if !memory.is_alive(object) || !memory.get(object, fields::VISIBLE) {
                continue;
            }
            if memory.is_status(object) {
                self.status.push(object);
            } else if let Some(placed) = placed(scene, object) {
                self.gather_placed(scene, object, placed);
            } else {
                self.gather_spawned(scene, lens, object);
            }
        }
    }

    pub(super) fn gather_status_objects(&mut self, scene: &Scene, lens: &Lens) {
        for at in 0..self.status.len() {
            self.gather_spawned(scene, lens, self.status[at]);
        }
    }

    #[inline(always)]
    fn gather_spawned(&mut self, scene: &Scene, lens: &Lens, object: Object) {
        if let Some(figure) = Figure::of_sprite(scene, &Pose::of(scene.memory, object)) {
            self.place(scene, lens, &figure, position(scene, object), None, || {
                depth(scene, object, None)
            });
        }
    }

    /// An object of the map keeps its layer's parallax and tint, and its tile until it has a sprite.
    fn gather_placed(&mut self, scene: &Scene, object: Object, placed: &Placed) {
        let layer = self.layers[placed.layer];
        let mut pose = Pose::of(scene.memory, object);
        pose.tint = pose.tint.times(layer.tint);
        let figure = Figure::of_sprite(scene, &pose).or_else(|| {
            let look = placed.look.as_ref()?;
            let cell = scene.level.traits.animated(look.cell, &self.tile_frames);
            Figure::of_tile(scene.map?, look, cell, &pose, placed.position)
        });
        if let Some(figure) = figure {
            let depth = || depth(scene, object, Some(placed));
            self.place(
                scene,
                &layer.lens,
                &figure,
                position(scene, object),
                Some(placed.position),
                depth,
            );
        }
    }

    /// Adds a figure wherever it shows, which in a looping view may be several places.
    #[inline(always)]
    fn place(
        &mut self,
        scene: &Scene,
        lens: &Lens,
        figure: &Figure,
        position: [f64; 2],
        placed_at: Option<[f64; 2]>,
        depth: impl Fn() -> Depth,
    ) {
        let area = figure.area();
        let spans = [[area.x, area.width], [area.y, area.height]].map(|span| span.map(i64::from));
        let seen_at = [0, 1].map(|axis| pixel(position[axis]) - lens.corner[axis]);
        let shows = |axis: usize, at: i64| {
            let [start, length] = spans[axis];
            at + start < lens.size[axis].into() && at + start + length > 0
        };
        if lens.loops[0].is_none() && lens.loops[1].is_none() {
            if shows(0, seen_at[0]) && shows(1, seen_at[1]) {
                self.push(scene, figure, seen_at, depth());
            }
            return;
        }
        let [columns, rows] = [0, 1].map(|axis| {
            let placed_at = placed_at.map(|placed| placed[axis]);
            let holds =
                |segment: Segment| segment.holds(placed_at, position[axis], lens.size[axis].into());
            let last_pixel = spans[axis][0] + spans[axis][1] - 1;
            let (first, step, count) = match lens.loops[axis] {
                Some(segment) if holds(segment) => (
                    (seen_at[axis] + last_pixel).rem_euclid(segment.size) - last_pixel,
                    segment.size,
                    MAX_REPEATS,
                ),
                // The segment is all that there is of the map.
                Some(_) if placed_at.is_some() => (0, 0, 0),
                _ => (seen_at[axis], 0, 1),
            };
            (0..count as i64)
                .map(move |lap| first + lap * step)
                .take_while(move |&at| shows(axis, at))
        });
        for x in columns {
            for y in rows.clone().take(MAX_ITEMS.saturating_sub(self.items.len())) {
                self.push(scene, figure, [x, y], depth());
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, scene: &Scene, figure: &Figure, at: [i64; 2], depth: Depth) {
        let item = match figure.at(at, scene.assets, &mut self.arts) {
            (sprite, None) => Item::Sprite(sprite),
            (sprite, Some(transform)) => {
                self.turned.push((sprite, transform));
                Item::Turned(self.turned.len() as u32 - 1)
            }
        };
        self.items.push((depth, item));
    }
}

#[inline]
pub fn placed<'a>(scene: &Scene<'a>, object: Object) -> Option<&'a Placed> {
    scene.level.placed(scene.memory.get(object, fields::MAP_ID), scene.memory.class_of(object))
}

#[inline]
pub fn position(scene: &Scene, object: Object) -> [f64; 2] {
    [fields::X, fields::Y].map(|field| scene.memory.get(object, field))
}

#[inline(always)]
pub fn depth(scene: &Scene, object: Object, placed: Option<&Placed>) -> Depth {
    let memory = scene.memory;
    let turn = placed
        .map_or(SPAWNED | memory.reference(object).into_word() as u64, |placed| placed.rank.into());
    let feet = if scene.sorts_by_feet() { feet(scene, object, placed) } else { 0 };
    Depth::new(narrow(memory.get(object, fields::PRIORITY)), feet, turn)
}

fn feet(scene: &Scene, object: Object, placed: Option<&Placed>) -> i32 {
    let memory = scene.memory;
    if memory.is_status(object) {
        return 0;
    }
    let drop = match memory.get(object, fields::SPRITE) {
        Some(sprite) => drop_of_sprite(scene, sprite),
        None => placed.and_then(|placed| placed.look).map_or(0.0, |look| look.drop()),
    };
    narrow(pixel(memory.get(object, fields::Y) + drop * memory.get(object, fields::SCALE_Y)))
}
