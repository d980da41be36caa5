//! The blocks that have been painted.
//!
//! A block follows from the map and the scripts' tile changes alone, so the cache is not state, and
//! nothing that a game can see depends on what it holds. When the tile changes differ from those that
//! a block was last checked against, it is painted again only if its own cells differ.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::block::{Block, Canvas, Line, SIDE};
use super::{PlacedCell, Terrain};
use crate::physics::geometry::{Loops, Pixel};
use crate::screen::ScreenState;

/// Past this many blocks, of 2 KB each at most, the cache starts again.
const MAX_BLOCKS: usize = 1 << 16;

/// A block's column and row, and the collision layer.
type Key = (Pixel, u8);

struct Entry {
    block: Option<Box<Block>>,
    tile_stamp: u64,
    cells_hash: u64,
}

#[derive(Default)]
pub struct Blocks {
    terrain: Option<Arc<Terrain>>,
    places: FxHashMap<Key, usize>,
    entries: Vec<Entry>,
    cells: Vec<PlacedCell>,
}

impl Blocks {
    fn clear(&mut self) {
        self.places.clear();
        self.entries.clear();
    }

    /// The place in `entries` of a block, which is brought up to date.
    fn find(&mut self, terrain: &Terrain, screen: &ScreenState, key: Key) -> usize {
        let (known, tile_stamp) = (self.places.get(&key).copied(), screen.tiles.stamp());
        if let Some(at) = known.filter(|&at| self.entries[at].tile_stamp == tile_stamp) {
            return at;
        }
        let area = Canvas::area_of(key.0);
        terrain.cells_near(area, screen, &mut self.cells);
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        self.cells.hash(&mut hasher);
        let cells_hash = hasher.finish();
        if let Some(at) = known.filter(|&at| self.entries[at].cells_hash == cells_hash) {
            self.entries[at].tile_stamp = tile_stamp;
            return at;
        }
        let entry =
            Entry { block: terrain.paint(area, &self.cells, key.1), tile_stamp, cells_hash };
        if let Some(at) = known {
            self.entries[at] = entry;
            return at;
        }
        self.places.insert(key, self.entries.len());
        self.entries.push(entry);
        self.entries.len() - 1
    }
}

/// The terrain as it is at one moment, read 64 pixels at a time.
pub struct Ground<'a> {
    terrain: Option<&'a Terrain>,
    blocks: &'a mut Blocks,
    screen: &'a ScreenState,
    pub loops: Loops,
    pub layer: u8,
    /// The last block read in each quarter of a chequerboard, since sensors stay among four.
    recent: [Option<(Key, usize)>; 4],
}

impl<'a> Ground<'a> {
    pub fn new(
        terrain: Option<&'a Arc<Terrain>>,
        blocks: &'a mut Blocks,
        screen: &'a ScreenState,
        loops: Loops,
        layer: u8,
    ) -> Self {
        let is_same = blocks.terrain.as_ref().map(Arc::as_ptr) == terrain.map(Arc::as_ptr);
        if !is_same || blocks.entries.len() > MAX_BLOCKS {
            blocks.clear();
            blocks.terrain = terrain.cloned();
        }
        Self { terrain: terrain.map(Arc::as_ref), blocks, screen, loops, layer, recent: [None; 4] }
    }

    /// Up to 64 pixels from `first` on along an axis, lowest bit first.
    #[inline]
    pub fn line(&mut self, axis: usize, first: Pixel, length: i32) -> Line {
        let mut line = Line::default();
        let Some(terrain) = self.terrain else { return line };
        let (across, _) = self.loops.wrap(1 - axis, first[1 - axis]);
        let mut filled = 0;
        while filled < length {
            let (along, until_join) = self.loops.wrap(axis, first[axis] + filled);
            let pixel = if axis == 0 { [along, across] } else { [across, along] };
            let skipped = along.rem_euclid(SIDE);
            let count = until_join.min(SIDE - skipped).min(length - filled);
            let mask = u64::MAX >> (SIDE - count);
            if let Some(block) = self.block(terrain, pixel.map(|at| at.div_euclid(SIDE))) {
                let part = block.lines[axis][across.rem_euclid(SIDE) as usize];
                line.solid |= (part.solid >> skipped & mask) << filled;
                line.ledge |= (part.ledge >> skipped & mask) << filled;
            }
            filled += count;
        }
        line
    }

    #[inline]
    fn block(&mut self, terrain: &Terrain, place: Pixel) -> Option<&Block> {
        let key = (place, self.layer);
        let recent = &mut self.recent[((place[0] & 1) * 2 + (place[1] & 1)) as usize];
        let at = match *recent {
            Some((known, at)) if known == key => at,
            _ => recent.insert((key, self.blocks.find(terrain, self.screen, key))).1,
        };
        self.blocks.entries[at].block.as_deref()
    }
}
