//! The unchanging parts of a plane: a set of tiles, and a grid of cells that name them.
//!
//! An image layer is a grid of one cell, as large as its image: see [`TileSet::of_image`].

use std::ops::Range;
use std::sync::Arc;

use super::{Flip, Image, Rect, Region};

/// A tile's number and its flips, laid out as in a Tiled map. Number 0 is an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell(pub u32);

impl Cell {
    pub const EMPTY: Self = Self(0);
    /// Tiled keeps the four top bits for flips, one of them for hexagonal maps alone.
    const NUMBER: u32 = 0x0FFF_FFFF;

    #[inline]
    pub const fn new(tile: u32, flip: Flip) -> Self {
        Self(tile & Self::NUMBER | (flip.bits() as u32) << 29)
    }

    #[inline]
    pub const fn tile(self) -> u32 {
        self.0 & Self::NUMBER
    }

    #[inline]
    pub const fn flip(self) -> Flip {
        Flip::from_bits_truncate((self.0 >> 29) as u8)
    }

    /// Another tile with the same flips, as an animation needs.
    #[inline]
    pub const fn with_tile(self, tile: u32) -> Self {
        Self::new(tile, self.flip())
    }
}

/// A tile of any size. As in Tiled, its bottom left corner goes on its cell's, plus `offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// A place in [`TileSet::images`].
    pub image: u32,
    pub region: Region,
    pub offset: [i16; 2],
}

impl Tile {
    /// What it covers, measured from the top left corner of a cell of that height.
    #[inline]
    pub fn area(&self, flip: Flip, cell_height: i32) -> Rect {
        let [width, height] = self.region.size(flip);
        let [x, y] = self.offset.map(i32::from);
        Rect::new(x, y + cell_height - height, width, height)
    }
}

/// All the tiles of one map, whichever of Tiled's tilesets they came from.
#[derive(Clone, Debug, Default)]
pub struct TileSet {
    pub images: Vec<Arc<Image>>,
    /// By [`Cell::tile`], so the first is `None`.
    pub tiles: Vec<Option<Tile>>,
}

impl TileSet {
    /// The set and grid that show `image` once, with its top left corner at the origin.
    pub fn of_image(image: &Arc<Image>) -> (Self, TileGrid) {
        let tile = Tile { image: 0, region: image.region(), offset: [0, 0] };
        let set = Self { images: vec![Arc::clone(image)], tiles: vec![None, Some(tile)] };
        let cell_size = [tile.region.width, tile.region.height];
        let grid = TileGrid::new(cell_size, Rect::new(0, 0, 1, 1), vec![Cell(1)], &set);
        (set, grid)
    }

    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.tiles.get(cell.tile() as usize)?.as_ref()
    }

    /// All that any of `cells` covers, measured from a cell's top left corner. It is `None` if
    /// each of them fills its cell exactly.
    pub(super) fn reach(&self, cells: impl Iterator<Item = Cell>, size: [i32; 2]) -> Option<Rect> {
        let whole = Rect::new(0, 0, size[0], size[1]);
        cells
            .filter_map(|cell| {
                let tile = self.tile(cell)?;
                let area = tile.area(cell.flip(), size[1]);
                (area != whole || !self.images[tile.image as usize].holds(tile.region))
                    .then_some(area)
            })
            .reduce(Rect::union)
            .map(|reach| reach.union(whole))
    }
}

/// The order in which overlapping tiles are drawn. The default is Tiled's `right-down`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RenderOrder {
    pub leftward: bool,
    pub upward: bool,
}

/// One tile layer.
#[derive(Clone, Debug)]
pub struct TileGrid {
    pub order: RenderOrder,
    cell_size: [i32; 2],
    extent: Rect,
    cells: Vec<Cell>,
    /// The reach of every tile in the set, since an animation or a script may put any in a cell.
    pub(super) reach: Option<Rect>,
}

impl TileGrid {
    /// `extent` counts cells, and may start anywhere, as an infinite map's layers do. `cells` go row
    /// by row.
    ///
    /// # Panics
    /// If `cells` do not fill `extent` exactly.
    pub fn new(cell_size: [u16; 2], extent: Rect, cells: Vec<Cell>, tiles: &TileSet) -> Self {
        assert_eq!(cells.len() as i64, i64::from(extent.width) * i64::from(extent.height));
        let cell_size = cell_size.map(|side| i32::from(side.max(1)));
        let either_way = |tile| [Cell(tile), Cell::new(tile, Flip::DIAGONAL)];
        let reach = tiles.reach((0..tiles.tiles.len() as u32).flat_map(either_way), cell_size);
        Self { order: RenderOrder::default(), cell_size, extent, cells, reach }
    }

    /// A cell's width and height in pixels.
    #[inline]
    pub fn cell_size(&self) -> [i32; 2] {
        self.cell_size
    }

    /// The columns and rows that exist.
    #[inline]
    pub fn extent(&self) -> Rect {
        self.extent
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The columns and cells of part of a row, all of it inside the extent.
    #[inline]
    pub(super) fn row(&self, row: i32, columns: Range<i32>) -> impl Iterator<Item = (i32, Cell)> {
        let Rect { x, y, width, .. } = self.extent;
        let start = (row - y) as usize * width as usize + (columns.start - x) as usize;
        let cells = &self.cells[start..][..columns.len()];
        columns.zip(cells.iter().copied())
    }

    /// Cells outside the extent are empty.
    #[inline]
    pub fn cell(&self, column: i32, row: i32) -> Cell {
        let Rect { x, y, width, .. } = self.extent;
        match self.extent.contains(column, row) {
            true => self.cells[(row - y) as usize * width as usize + (column - x) as usize],
            false => Cell::EMPTY,
        }
    }
}
