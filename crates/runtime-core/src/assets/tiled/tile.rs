//! Tiles, and the cells that place them.

use std::sync::Arc;

use super::{Alignment, MapObject, Properties};
use crate::assets::{Image, Region, Site};

/// A tile's number across the map's tilesets (its gid) and its flips, packed as Tiled does.
/// The diagonal flip swaps x and y, and applies before the other two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell(pub u32);

impl Cell {
    pub const EMPTY: Self = Self(0);
    pub const FLIP_X: u32 = 1 << 31;
    pub const FLIP_Y: u32 = 1 << 30;
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    pub const GID: u32 = (1 << 28) - 1;

    /// 0 is no tile.
    pub fn gid(self) -> u32 {
        self.0 & Self::GID
    }

    pub fn flip_x(self) -> bool {
        self.0 & Self::FLIP_X != 0
    }

    pub fn flip_y(self) -> bool {
        self.0 & Self::FLIP_Y != 0
    }

    pub fn flip_diagonal(self) -> bool {
        self.0 & Self::FLIP_DIAGONAL != 0
    }
}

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
