//! Tiles and tilesets. A tile's number across all of a map's tilesets is its gid.

use std::sync::Arc;

use super::{Alignment, MapObject, Properties};
use crate::assets::Site;
use crate::picture::{Image, Region};

#[derive(Clone, Debug)]
pub struct Tileset {
    pub name: String,
    pub first_gid: u32,
    /// Added to the position of each tile as it is drawn.
    pub offset: [i32; 2],
    /// Whether tile layers scale its tiles to the map's grid.
    pub fit_to_grid: bool,
    /// Whether a scaled tile keeps its proportions, centred in its box.
    pub keep_aspect: bool,
    pub object_alignment: Alignment,
    pub properties: Properties,
    pub site: Site,
}

/// On a tile layer, a tile's bottom left corner is drawn at its cell's, whatever its size.
#[derive(Clone, Debug)]
pub struct Tile {
    pub gid: u32,
    /// The position of its tileset in the map's.
    pub tileset: usize,
    pub image: Arc<Image>,
    /// The part of `image` that it shows.
    pub region: Region,
    pub class: String,
    pub properties: Properties,
    pub animation: Vec<TileFrame>,
    /// Collision shapes, placed from the tile's top left corner.
    pub shapes: Vec<MapObject>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileFrame {
    pub gid: u32,
    pub milliseconds: u32,
}
