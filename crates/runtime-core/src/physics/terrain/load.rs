//! Reads what a map's properties say is solid.

use std::sync::Arc;

use super::outline::{self, Transform, flipped};
use super::{
    COLLISION_LAYERS, Figure, Look, Marks, Solidity, Switches, Terrain, TileLayer, TileShapes,
};
use crate::assets::{Layer, LayerKind, Map, MapObject, Properties, Property, Shape, Tile};
use crate::diagnostic::Diagnostic;
use crate::physics::geometry::{Area, Side, floor};
use crate::physics::index::BoxIndex;
use crate::picture::{Flip, Rect, TileGrid};
use crate::script::Program;

/// How many cells from its own a tile on a solid layer may reach. Painting a block looks that far.
const MAX_TILE_REACH: i32 = 64;

impl Terrain {
    /// The terrain of a map, unless nothing in it is solid.
    pub fn load(map: &Arc<Map>, program: &Program) -> Result<Option<Self>, Vec<Diagnostic>> {
        let mut errors = Vec::new();
        let mut terrain = Self {
            map: Arc::clone(map),
            layers: Vec::new(),
            tiles: Vec::new(),
            reach: Rect::default(),
            figures: Vec::new(),
            figure_index: BoxIndex::default(),
            switches: Switches::load(map, program, &mut errors),
        };
        for (number, layer) in map.layers.iter().enumerate() {
            errors.extend(terrain.add_layer(number, layer, program).err());
        }
        let is_solid = !(terrain.layers.is_empty() && terrain.figures.is_empty());
        if is_solid {
            let tiles = map.tiles.iter().map(TileShapes::of);
            terrain.tiles =
                tiles.filter_map(|tile| tile.map_err(|e| errors.push(e)).ok()).collect();
            terrain.figure_index.file();
            errors.extend(terrain.measure_reach().err());
        }
        if errors.is_empty() { Ok(is_solid.then_some(terrain)) } else { Err(errors) }
    }

    fn add_layer(
        &mut self,
        number: usize,
        layer: &Layer,
        program: &Program,
    ) -> Result<(), Diagnostic> {
        let solidity = Marks::of(&layer.properties)?.within(Solidity::default());
        match &layer.kind {
            LayerKind::Objects(group) => {
                for object in &group.objects {
                    self.add_object(layer, solidity, object, program)?;
                }
            }
            _ if !solidity.solid => {}
            LayerKind::Image(_) => {
                let error = layer.site.error("an image layer cannot be solid");
                return Err(error.help("draw its outline on an object layer that is `solid`"));
            }
            LayerKind::Tiles(_) if layer.parallax != [1.0; 2] => {
                let error = layer.site.error("a solid layer cannot have parallax");
                return Err(error.help("set its parallax factors to 1, or remove `solid`"));
            }
            LayerKind::Tiles(_) => {
                let offset = layer.offset.map(|offset| floor(offset + 0.5));
                self.layers.push(TileLayer { number, offset, repeat: layer.repeat, solidity });
            }
        }
        Ok(())
    }

    fn add_object(
        &mut self,
        layer: &Layer,
        outer: Solidity,
        object: &MapObject,
        program: &Program,
    ) -> Result<(), Diagnostic> {
        let is_marked =
            ["solid", "one_way"].iter().any(|name| object.properties.get(name).is_some());
        if !(outer.solid || is_marked)
            || Switches::is_switch(object, program)
            || !object.class.is_empty() && program.find_class(&object.class).is_some()
        {
            return Ok(());
        }
        let solidity = Marks::of(&object.properties)?.within(outer);
        if !solidity.solid {
            return Ok(());
        }
        let on_layer = |[x, y]: [f64; 2]| [x + layer.offset[0], y + layer.offset[1]];
        for points in outline::polygons(object) {
            let place = Transform::of(on_layer);
            self.figure_index.push(outline::bounds(points.iter().copied().map(on_layer)));
            self.figures.push(Figure { look: Look::Polygon(points), place, solidity });
        }
        if let Shape::Tile { cell, alignment } = object.shape
            && let Some(tile) = self.map.tile(cell.tile())
        {
            let (size, stretched) =
                (tile.region.size(cell.flip()).map(f64::from), [object.width, object.height]);
            let offset = self.map.tilesets[tile.tileset].offset.map(f64::from);
            let place = Transform::of(|point| {
                let point = flipped(point, cell.flip(), size);
                on_layer(object.to_map([0, 1].map(|axis| {
                    ((point[axis] + offset[axis]) / size[axis] - alignment.0[axis])
                        * stretched[axis]
                })))
            });
            let [width, height] = tile.region.size(Flip::empty());
            let shapes = tile.shapes.iter().flat_map(outline::polygons).flatten();
            let whole = outline::bounds(shapes.chain([[0.0; 2], [width.into(), height.into()]]));
            self.figure_index.push(place.bounds(whole));
            self.figures.push(Figure { look: Look::Tile(cell.tile()), place, solidity });
        }
        Ok(())
    }

    /// Finds how far tiles, and shapes that are drawn over their edges, reach from their cells.
    fn measure_reach(&mut self) -> Result<(), Diagnostic> {
        let map = Arc::clone(&self.map);
        let [width, height] = map.tile_size.map(|side| side as i32);
        let cell = Area::from(Rect::new(0, 0, width, height));
        let allowed = cell.grown(cell.size().map(|side| side * f64::from(MAX_TILE_REACH)));
        let (mut corners, mut too_large) = (vec![[0.0; 2], cell.size()], Vec::new());
        for (tile, shapes) in map.tiles.iter().zip(&self.tiles) {
            let [own_width, own_height] = tile.region.size(Flip::empty()).map(f64::from);
            let points = shapes.polygons.iter().flat_map(|(points, _)| points);
            let overhangs =
                points.map(|&[x, y]| (-x).max(-y).max(x - own_width).max(y - own_height));
            let overhang = overhangs.fold(0.0, f64::max).ceil();
            let (side, [x, y]) = (own_width.max(own_height), map.tilesets[tile.tileset].offset);
            let (left, bottom) = (f64::from(x), f64::from(y) + cell.bottom);
            let area =
                Area { left, top: bottom - side, right: left + side, bottom }.grown([overhang; 2]);
            if Side::CLOCK.iter().all(|&side| area.extent(side) <= allowed.extent(side)) {
                corners.extend([[area.left, area.top], [area.right, area.bottom]]);
            } else {
                too_large.push(tile.gid);
            }
        }
        self.reach = outline::bounds(corners).to_pixels();
        too_large.sort_unstable();
        let uses_one = |grid: &TileGrid| {
            !too_large.is_empty()
                && grid.cells().iter().any(|cell| too_large.binary_search(&cell.tile()).is_ok())
        };
        let mut layers = self.layers.iter().map(|layer| &map.layers[layer.number]);
        match layers.find(|layer| matches!(&layer.kind, LayerKind::Tiles(grid) if uses_one(grid))) {
            None => Ok(()),
            Some(layer) => Err(layer
                .site
                .error(format!("a tile on this solid layer reaches more than {MAX_TILE_REACH} cells from its own"))
                .help("place it as a tile object on an object layer that is `solid`")),
        }
    }
}

impl Marks {
    fn of(properties: &Properties) -> Result<Self, Diagnostic> {
        let flag = |name| properties.get(name).map(Property::bool).transpose();
        let only_on = collision_layer(properties, "collision_layer")?;
        Ok(Self { solid: flag("solid")?, one_way: flag("one_way")?, only_on })
    }
}

impl TileShapes {
    fn of(tile: &Tile) -> Result<Self, Diagnostic> {
        let mut polygons = Vec::new();
        for shape in &tile.shapes {
            let marks = Marks::of(&shape.properties)?;
            polygons.extend(outline::polygons(shape).into_iter().map(|points| (points, marks)));
        }
        Ok(Self { marks: Marks::of(&tile.properties)?, polygons })
    }
}

/// A property that names a collision layer.
pub fn collision_layer(properties: &Properties, name: &str) -> Result<Option<u8>, Diagnostic> {
    let Some(property) = properties.get(name) else { return Ok(None) };
    match property.int() {
        Ok(layer @ 0..COLLISION_LAYERS) => Ok(Some(layer as u8)),
        _ => Err(property.mismatch("a collision layer: 0 or 1")),
    }
}
