//! Where each layer is scrolled to, and drawing the tile and image layers.

use super::{Depth, Describer, Item, Lens, Scene};
use crate::assets::{Layer, LayerKind, Map};
use crate::picture::{Cell, Colour, Plane, TileGrid, View, Wrap};
use crate::screen::{LayerState, alpha, narrow, pixel};
use crate::script::to_int;

/// Which of a layer's tiles to draw. Those with a priority of their own are drawn apart.
#[derive(Clone, Copy)]
pub enum Pass {
    Whole,
    Only(Option<i32>),
}

/// A layer as one view sees it.
#[derive(Clone, Copy)]
pub struct LayerView {
    /// Looks at the layer's objects, whose positions have the map's offset in them.
    pub lens: Lens,
    /// It is clear if the layer is hidden.
    pub tint: Colour,
    /// The map's offset.
    offset: [i64; 2],
    /// The X of the view's corner for a parallax factor of 0, and what a factor of 1 adds to it.
    parallax_x: [f64; 2],
}

impl LayerView {
    /// By Tiled's rule, a layer with parallax lies where a flat one would when the view's centre is
    /// at the map's parallax origin.
    fn new(map: &Map, layer: &Layer, state: &LayerState, lens: &Lens) -> Self {
        let is_flat = layer.parallax == [1.0; 2];
        let offset = layer.offset.map(|offset| pixel(offset + 0.5));
        let moved =
            [0, 1].map(|axis| state.offset.map_or(0, |now| i64::from(now[axis]) - offset[axis]));
        let parallax = [0, 1].map(|axis| {
            let rest = map.parallax_origin[axis] - f64::from(lens.size[axis]) / 2.0;
            [
                rest - moved[axis] as f64,
                (lens.corner[axis] + lens.background_offset[axis]) as f64 - rest,
            ]
        });
        let corner = [0, 1].map(|axis| match is_flat {
            true => lens.corner[axis] - moved[axis],
            false => scroll(parallax[axis], layer.parallax[axis], 0.0),
        });
        let opacity = match state.visible.unwrap_or(layer.visible) {
            true => state.opacity.unwrap_or(alpha(layer.opacity)),
            false => 0,
        };
        Self {
            lens: Lens { corner, loops: if is_flat { lens.loops } else { [None; 2] }, ..*lens },
            tint: state.tint.unwrap_or(layer.tint).times(Colour::WHITE.with_alpha(opacity)),
            offset,
            parallax_x: parallax[0],
        }
    }
}

fn scroll([rest, travel]: [f64; 2], factor: f64, drift: f64) -> i64 {
    /// Keeps a factor such as 0.3, which a float cannot hold, from falling short of a whole pixel.
    const NUDGE: f64 = 1e-6;
    /// Leaves room to add to the result.
    const FAR: f64 = (1_i64 << 60) as f64;
    to_int((rest + travel * factor + drift + NUDGE).clamp(-FAR, FAR))
}

impl Describer {
    /// `water_line` is the view's first line under water.
    pub(super) fn gather_planes(&mut self, scene: &Scene, lens: &Lens, water_line: i32) {
        self.layers.clear();
        let Some(map) = scene.map else { return };
        let ripple =
            |line: i32| scene.state.water.ripple(lens.corner[1] + i64::from(line), scene.time());
        self.ripple.clear();
        self.ripple.extend((water_line.max(0)..lens.size[1]).map(ripple));

        for (at, (layer, plan)) in map.layers.iter().zip(&scene.level.layers).enumerate() {
            let view = LayerView::new(map, layer, scene.state.layer(at), lens);
            self.layers.push(view);
            if view.tint.a == 0 || matches!(layer.kind, LayerKind::Objects(_)) {
                continue;
            }
            let baseline = plan.baseline.filter(|_| scene.sorts_by_feet());
            let depth = |priority| match baseline {
                Some(feet) => Depth::new(priority, feet, 0),
                None => Depth::new(priority, i32::MAX, u64::MAX),
            };
            let own = if scene.state.tiles.is_edited(at) {
                &scene.level.traits.priorities
            } else {
                &plan.tile_priorities
            };
            let rest = if own.is_empty() { Pass::Whole } else { Pass::Only(None) };
            let passes = own.iter().map(|&priority| (priority, Pass::Only(Some(priority))));
            let passes = [(plan.priority, rest)].into_iter().chain(passes);
            self.items.extend(
                passes.map(|(priority, pass)| (depth(priority), Item::Plane(at as u32, pass))),
            );
        }
    }

    pub(super) fn draw_plane(&mut self, scene: &Scene, at: usize, pass: Pass, view: &mut View) {
        let Some(map) = scene.map else { return };
        let (layer, seen) = (&map.layers[at], self.layers[at]);
        let image_art;
        let (grid, tiles) = match (&layer.kind, &scene.level.layers[at].image) {
            (LayerKind::Tiles(grid), _) => {
                image_art = None;
                if self.arts.of_tile_set.is_empty() {
                    self.arts.of_tile_set =
                        map.tile_set.images.iter().map(|image| self.arts.image(image)).collect();
                }
                (grid, &map.tile_set)
            }
            (_, Some((tiles, grid))) => {
                image_art = Some([self.arts.image(&tiles.images[0])]);
                (grid, tiles)
            }
            _ => return,
        };
        let scroll = [0, 1].map(|axis| seen.lens.corner[axis] - seen.offset[axis]);
        let mut wrap = [0, 1].map(|axis| wrap_of(layer, &seen, grid, axis));
        self.scroll_lines(scene, scene.state.layer(at), &seen, scroll[1], wrap[1]);
        self.add_ripple(seen.lens.size, scroll[0], span(grid, 0), &mut wrap[0]);
        let arts = image_art.as_ref().map_or(&self.arts.of_tile_set[..], |art| art);
        let plane = Plane {
            grid,
            tiles,
            arts,
            scroll,
            line_scroll: &self.line_scroll,
            wrap,
            tint: seen.tint,
        };

        let (traits, edits, frames) =
            (&scene.level.traits, &scene.state.tiles, &self.tile_frames[..]);
        match pass {
            _ if image_art.is_some() => view.plane(&plane, |_, _, cell| cell),
            Pass::Whole if !edits.is_edited(at) => {
                view.plane(&plane, |_, _, cell| traits.animated(cell, frames))
            }
            _ => view.plane(&plane, |column, row, cell| {
                match (edits.cell(at, column, row, cell), pass) {
                    (cell, Pass::Only(priority)) if traits.priority(cell) != priority => {
                        Cell::EMPTY
                    }
                    (cell, _) => traits.animated(cell, frames),
                }
            }),
        }
    }

    /// Adds up the script's line scroll and its parallax bands. `top` is the layer's Y at line 0.
    fn scroll_lines(
        &mut self,
        scene: &Scene,
        state: &LayerState,
        seen: &LayerView,
        top: i64,
        wrap: Option<Wrap>,
    ) {
        self.line_scroll.clone_from(&state.line_scroll[seen.lens.screen]);
        if state.bands.is_empty() {
            return;
        }
        self.line_scroll.resize(seen.lens.size[1] as usize, 0);
        for (y, dx) in (top..).zip(&mut self.line_scroll) {
            let y = wrap.map_or(y, |wrap| wrap.start + (y - wrap.start).rem_euclid(wrap.length));
            if let Some([factor, drift]) = state.bands.iter().rev().find_map(|band| band.at(y)) {
                let corner = scroll(seen.parallax_x, factor, drift * scene.time() as f64);
                *dx = narrow(i64::from(*dx) + corner - seen.lens.corner[0]);
            }
        }
    }

    /// The ripple never uncovers the edge of a plane that fills the view. It stops short at the
    /// edge, or wraps if the plane has no room to move at all.
    fn add_ripple(&mut self, size: [i32; 2], left: i64, span: Wrap, wrap: &mut Option<Wrap>) {
        if self.ripple.iter().all(|&dx| dx == 0) {
            return;
        }
        let room = span.start - left..=span.start + span.length - i64::from(size[0]) - left;
        if room == (0..=0) {
            wrap.get_or_insert(span);
        }
        self.line_scroll.resize(size[1] as usize, 0);
        for (dx, &ripple) in self.line_scroll.iter_mut().rev().zip(self.ripple.iter().rev()) {
            let moved = i64::from(*dx) + i64::from(ripple);
            let is_held = wrap.is_none() && room.contains(&i64::from(*dx));
            *dx = narrow(if is_held { moved.clamp(*room.start(), *room.end()) } else { moved });
        }
    }
}

/// The pixels that a grid covers along an axis.
fn span(grid: &TileGrid, axis: usize) -> Wrap {
    let (extent, cell) = (grid.extent(), i64::from(grid.cell_size()[axis]));
    let [start, length] = [[extent.x, extent.width], [extent.y, extent.height]][axis];
    Wrap { start: i64::from(start) * cell, length: i64::from(length) * cell }
}

/// A looping segment wraps a flat layer, unless that repeats by itself and ends inside the segment.
fn wrap_of(layer: &Layer, seen: &LayerView, grid: &TileGrid, axis: usize) -> Option<Wrap> {
    let own = Some(span(grid, axis)).filter(|own| layer.repeat[axis] && own.length > 0);
    let segment = seen.lens.loops[axis]
        .map(|segment| Wrap { start: segment.start - seen.offset[axis], length: segment.size });
    let fits = |part: &Wrap| {
        own.is_none_or(|own| {
            own.start <= part.start && part.start + part.length <= own.start + own.length
        })
    };
    segment.filter(fits).or(own)
}
