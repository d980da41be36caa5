//! Commands for the map's layers and tiles. What they change lasts until the level ends.

use super::{colour_of, whole};
use crate::assets::{LayerKind, Map, Property, Tile, Value};
use crate::commands::{Topic, commands, player_number};
use crate::diagnostic::Diagnostic;
use crate::picture::{Cell, Flip, TileGrid};
use crate::registers as reg;
use crate::screen::{Finite, LayerState, MAX_BANDS, ParallaxBand, alpha, narrow};
use crate::script::{Fault, Text};
use crate::sim::{Level, Sim};

pub const TOPIC: Topic = commands! { "Layers and tiles":
    /// Scrolls one line of a layer `dx` pixels further, which moves it left. Lines count from the
    /// top of a screen, and those outside it are ignored. `screen` is 0, 1, or -1 for both.
    changes fn set_line_scroll(sim, layer: Text, line: i64, dx: f64, screen: i64 = -1) {
        let screens = if screen == -1 { 0..2 } else { player_number(screen).map(|only| only..only + 1)? };
        let is_shown = (0..sim.memory.reg_word(reg::SCREEN_ACTUAL_HEIGHT)).contains(&line);
        let state = layer_mut(sim, layer)?;
        if is_shown {
            screens.for_each(|screen| state.scroll_line(screen, line as usize, whole(dx)));
        }
    }

    /// Gives the lines `first_line` to `last_line` of a layer's own pixels an X parallax that runs
    /// evenly from one factor to the other, and a drift in pixels a frame. Call it once for each band.
    changes fn set_line_parallax(sim, layer: Text, first_line: i64, last_line: i64, first_factor: f64, last_factor: f64, first_drift: f64 = 0.0, last_drift: f64 = 0.0) {
        let lines = [first_line, last_line].map(narrow);
        let bands = &mut layer_mut(sim, layer)?.bands;
        bands.retain(|band| band.lines != lines);
        let count = bands.len();
        if count >= MAX_BANDS {
            return Err(Fault::new(format!("too many parallax bands: the most for one layer is {MAX_BANDS}")));
        }
        let (factors, drifts) = ([first_factor, last_factor].map(Finite::new), [first_drift, last_drift].map(Finite::new));
        bands.push(ParallaxBand { lines, factors, drifts });
        sim.memory.charge(count / 8)?;
    }

    /// Takes away all of a layer's line scroll and parallax bands.
    changes fn clear_line_scroll(sim, layer: Text) {
        let state = layer_mut(sim, layer)?;
        let lines = state.line_scroll[0].len() + state.line_scroll[1].len();
        (state.line_scroll, state.bands) = Default::default();
        sim.memory.charge(lines / 64)?;
    }

    /// Whether the map has a layer with that name.
    reads fn has_layer(sim, layer: Text) -> bool { sim.level.screen.layer_named(sim.memory.text(layer)).is_some() }

    /// Shows or hides a layer, with the objects that it placed. A hidden layer is as solid as before.
    changes fn set_layer_visible(sim, layer: Text, visible: bool) { layer_mut(sim, layer)?.visible = Some(visible) }

    /// From 0, unseen, to 1, opaque.
    changes fn set_layer_opacity(sim, layer: Text, opacity: f64) { layer_mut(sim, layer)?.opacity = Some(alpha(opacity)) }

    /// Sets the colour that multiplies a layer's.
    changes fn set_layer_tint(sim, layer: Text, colour: i64) { layer_mut(sim, layer)?.tint = Some(colour_of(colour)) }

    /// Sets where a layer is drawn, as its offset in Tiled does. What is solid does not move.
    changes fn set_layer_offset(sim, layer: Text, x: f64, y: f64) { layer_mut(sim, layer)?.offset = Some([x, y].map(whole)) }

    /// A layer's priority. An object with the same one is just behind it.
    reads fn layer_priority(sim, layer: Text) -> i64 { sim.level.screen.layer_priority(find_layer(sim, layer)?).into() }

    /// The priority of the frontmost layer that has scenery or spawns objects. A spawned object
    /// with it goes among those, and under the planes in front of them.
    works fn object_layer_priority(sim) -> i64 {
        sim.memory.charge(map(&sim.level).map_or(0, |map| map.objects().count()) / 8)?;
        sim.level.screen.object_layer_priority().into()
    }

    /// Whether objects and scenery of one priority are drawn from the highest feet to the lowest.
    changes fn set_sort_by_feet(sim, sorted: bool) { sim.state.screen.sort_by_feet = Some(sorted) }

    /// The number of the tile in a cell, as the map's file has it, or 0 if there is none.
    reads fn tile_at(sim, layer: Text, column: i64, row: i64) -> i64 {
        let (layer, column, row) = (find_layer(sim, layer)?, narrow(column), narrow(row));
        sim.state.screen.tiles.cell(layer, column, row, grid(&sim.level, layer)?.cell(column, row)).tile().into()
    }

    /// Puts a tile in a cell, or with 0 empties it. The ground changes with it.
    changes fn set_tile(sim, layer: Text, column: i64, row: i64, tile: i64, flip_x: bool = false, flip_y: bool = false, flip_diagonal: bool = false) {
        let layer = find_layer(sim, layer)?;
        let grid = grid(&sim.level, layer)?;
        let extent = grid.extent();
        if !extent.contains(narrow(column), narrow(row)) {
            let (last_column, last_row) = (extent.right() - 1, extent.bottom() - 1);
            return Err(Fault::new(format!(
                "there is no cell {column}, {row}: this layer has columns {} to {last_column} and rows {} to {last_row}", extent.x, extent.y
            )));
        }
        if tile != 0 && find_tile(&sim.level, tile).is_none() {
            return Err(Fault::new(format!("this level's map has no tile {tile}")).help("`tile_number(tileset, id)` gives a tile's number"));
        }
        let flips = [(flip_x, Flip::HORIZONTAL), (flip_y, Flip::VERTICAL), (flip_diagonal, Flip::DIAGONAL)];
        let flip = flips.into_iter().filter_map(|(is_set, flip)| is_set.then_some(flip)).collect();
        sim.state.screen.tiles.set(layer, grid, column as i32, row as i32, Cell::new(tile as u32, flip));
        sim.memory.charge(2)?;
    }

    /// The number that `tile_at` and `set_tile` use for the tile with that ID in a tileset.
    reads fn tile_number(sim, tileset: Text, id: i64) -> i64 {
        let (tilesets, name) = (map(&sim.level).map_or(&[][..], |map| &map.tilesets), sim.memory.text(tileset));
        let unknown = || Diagnostic::error(format!("this level's map has no tileset `{name}`")).suggest(name, tilesets.iter().map(|set| &set.name));
        id.wrapping_add(tilesets.iter().find(|set| set.name == name).ok_or_else(unknown)?.first_gid.into())
    }

    /// A tile's class in its tileset, or "".
    works fn tile_class(sim, tile: i64) -> Text {
        sim.memory.new_text(find_tile(&sim.level, tile).map_or("", |tile| &tile.class))?
    }

    /// A tile's number or bool property, or 0 if it has none. True is 1.
    reads fn tile_property(sim, tile: i64, name: Text) -> f64 {
        match find_tile(&sim.level, tile).and_then(|tile| tile.properties.get(sim.memory.text(name))) {
            Some(Property { value: Value::Bool(value), .. }) => u8::from(*value).into(),
            Some(property) => property.float()?,
            None => 0.0,
        }
    }

    /// The width of the map's cells in pixels.
    reads fn tile_width(sim) -> i64 { sim.level.screen.tile_size[0].into() }

    /// Their height.
    reads fn tile_height(sim) -> i64 { sim.level.screen.tile_size[1].into() }

    /// The map's width in pixels, or the screen's if there is no map.
    reads fn map_width(sim) -> i64 { sim.level.screen.bounds.width.into() }

    /// Its height.
    reads fn map_height(sim) -> i64 { sim.level.screen.bounds.height.into() }
};

fn map(level: &Level) -> Option<&Map> {
    level.map.as_deref()
}

#[inline]
fn find_layer(sim: &Sim, name: Text) -> Result<usize, Fault> {
    let name = sim.memory.text(name);
    sim.level.screen.layer_named(name).ok_or_else(|| no_such_layer(&sim.level, name))
}

#[cold]
fn no_such_layer(level: &Level, name: &str) -> Fault {
    let names = map(level).into_iter().flat_map(|map| &map.layers).map(|layer| &layer.name);
    Diagnostic::error(format!("this level's map has no layer `{name}`")).suggest(name, names).into()
}

#[inline]
fn layer_mut(sim: &mut Sim, name: Text) -> Result<&mut LayerState, Fault> {
    let layer = find_layer(sim, name)?;
    Ok(sim.state.screen.layer_mut(layer))
}

fn grid(level: &Level, layer: usize) -> Result<&TileGrid, Fault> {
    match map(level).map(|map| &map.layers[layer].kind) {
        Some(LayerKind::Tiles(grid)) => Ok(grid),
        _ => Err(Fault::new("that layer is not a tile layer, so it has no cells")),
    }
}

fn find_tile(level: &Level, number: i64) -> Option<&Tile> {
    map(level)?.tile(number.try_into().ok()?)
}
