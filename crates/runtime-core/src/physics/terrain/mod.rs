//! What is solid in a level.
//!
//! Loading only notes which layers, tiles and shapes count, so it takes no longer for a wide map than
//! for a small one. The level is turned into bits one [`block`] at a time, when something first comes
//! near, and the [`cache`] keeps those. All that moves sees only the bits, and so needs to know
//! nothing of tile sizes, flips or shapes.

mod block;
mod cache;
mod load;
mod outline;
mod switches;

use std::sync::Arc;

pub use block::Line;
use block::{Block, Canvas};
pub use cache::{Blocks, Ground};
use outline::{Transform, flipped};
pub use switches::{Switch, Switches};

use super::geometry::{Pixel, Point};
use super::index::BoxIndex;
use crate::assets::{LayerKind, Map};
use crate::picture::{Cell, Rect};
use crate::screen::ScreenState;

pub const COLLISION_LAYERS: i64 = 2;

/// How something is solid.
#[derive(Clone, Copy, Default)]
struct Solidity {
    solid: bool,
    one_way: bool,
    /// The collision layer that it is on, unless it is on both.
    only_on: Option<u8>,
}

impl Solidity {
    fn is_on(&self, layer: u8) -> bool {
        self.solid && self.only_on.is_none_or(|only| only == layer)
    }
}

/// What the properties of a layer, a tile or a shape say about that.
#[derive(Clone, Copy, Default)]
struct Marks {
    solid: Option<bool>,
    one_way: Option<bool>,
    only_on: Option<u8>,
}

impl Marks {
    /// The solidity of a thing with these marks that is part of `outer`.
    fn within(&self, outer: Solidity) -> Solidity {
        Solidity {
            solid: self.solid.unwrap_or(outer.solid || self.one_way == Some(true)),
            one_way: self.one_way.unwrap_or(outer.one_way),
            only_on: self.only_on.or(outer.only_on),
        }
    }
}

struct TileLayer {
    /// Its place among the map's layers.
    number: usize,
    offset: Pixel,
    repeat: [bool; 2],
    solidity: Solidity,
}

struct TileShapes {
    marks: Marks,
    /// With none, the tile's pixels are its shape.
    polygons: Vec<(Vec<Point>, Marks)>,
}

/// A solid thing on an object layer.
struct Figure {
    look: Look,
    place: Transform,
    solidity: Solidity,
}

enum Look {
    Polygon(Vec<Point>),
    Tile(u32),
}

/// A cell of a solid layer, and where its top left corner is in the level.
#[derive(Hash)]
struct PlacedCell {
    layer: usize,
    cell: Cell,
    corner: Pixel,
}

pub struct Terrain {
    map: Arc<Map>,
    layers: Vec<TileLayer>,
    /// In the order of the map's tiles.
    tiles: Vec<TileShapes>,
    /// All that any tile covers, measured from its cell's top left corner.
    reach: Rect,
    figures: Vec<Figure>,
    figure_index: BoxIndex,
    pub switches: Switches,
}

impl Terrain {
    /// The cells that may cover part of an area, as scripts have left them.
    fn cells_near(&self, area: Rect, screen: &ScreenState, cells: &mut Vec<PlacedCell>) {
        cells.clear();
        for (at, layer) in self.layers.iter().enumerate() {
            let LayerKind::Tiles(grid) = &self.map.layers[layer.number].kind else { continue };
            let (size, extent) = (grid.cell_size(), grid.extent());
            let near = |axis: usize, from: i32, to: i32, first: i32, count: i32| {
                let [from, to] =
                    [from, to].map(|at| (at - layer.offset[axis]).div_euclid(size[axis]));
                let repeats = layer.repeat[axis] && count > 0;
                let range = if repeats {
                    from + 1..to + 1
                } else {
                    first.max(from + 1)..(first + count).min(to + 1)
                };
                let corner = move |at: i32| at * size[axis] + layer.offset[axis];
                range.map(move |at| (first + (at - first).rem_euclid(count), corner(at)))
            };
            let reach = self.reach;
            let columns =
                near(0, area.x - reach.right(), area.right() - 1 - reach.x, extent.x, extent.width);
            let rows = near(
                1,
                area.y - reach.bottom(),
                area.bottom() - 1 - reach.y,
                extent.y,
                extent.height,
            );
            for (row, y) in rows {
                for (column, x) in columns.clone() {
                    let cell = screen.tiles.cell(layer.number, column, row, grid.cell(column, row));
                    if cell.tile() != 0 {
                        cells.push(PlacedCell { layer: at, cell, corner: [x, y] });
                    }
                }
            }
        }
    }

    /// The block for an area on a collision layer, unless nothing is near it.
    fn paint(&self, area: Rect, cells: &[PlacedCell], layer: u8) -> Option<Box<Block>> {
        let mut figures = Vec::new();
        self.figure_index.search(&area.into(), &mut figures);
        if cells.is_empty() && figures.is_empty() {
            return None;
        }
        let mut canvas = Canvas::new(area);
        for &PlacedCell { layer: at, cell, corner: [x, y] } in cells {
            let Some(tile) = self.map.tile_set.tile(cell) else { continue };
            let covered = tile.area(cell.flip(), self.map.tile_size[1] as i32).moved(x, y);
            let place = Transform::of(|point| {
                let [x, y] =
                    flipped(point, cell.flip(), [covered.width, covered.height].map(f64::from));
                [x + f64::from(covered.x), y + f64::from(covered.y)]
            });
            self.paint_tile(&mut canvas, cell.tile(), &place, layer, |marks| {
                marks.within(self.layers[at].solidity)
            });
        }
        for Figure { look, place, solidity } in figures.iter().map(|&at| &self.figures[at as usize])
        {
            match look {
                Look::Tile(gid) => self.paint_tile(&mut canvas, *gid, place, layer, |_| *solidity),
                Look::Polygon(points) if solidity.is_on(layer) => {
                    canvas.paint_polygon(points, place, solidity.one_way);
                }
                Look::Polygon(_) => {}
            }
        }
        Some(Box::new(canvas.finish()))
    }

    fn paint_tile(
        &self,
        canvas: &mut Canvas,
        gid: u32,
        place: &Transform,
        layer: u8,
        solidity: impl Fn(&Marks) -> Solidity,
    ) {
        let Some(at) = self.map.tile_index(gid) else { return };
        let (shapes, whole) = (&self.tiles[at], solidity(&self.tiles[at].marks));
        if shapes.polygons.is_empty() && whole.is_on(layer) {
            canvas.paint_pixels(&self.map.tiles[at], place, whole.one_way);
        }
        for (points, marks) in &shapes.polygons {
            let solidity = marks.within(whole);
            if solidity.is_on(layer) {
                canvas.paint_polygon(points, place, solidity.one_way);
            }
        }
    }
}
