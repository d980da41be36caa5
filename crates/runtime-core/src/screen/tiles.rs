//! The tiles that scripts have changed, and what a map says of each tile's animation and priority.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::assets::{Map, Properties, Value};
use crate::diagnostic::Diagnostic;
use crate::picture::{Cell, Rect, TileGrid};

/// A layer is drawn once for each priority that its tiles have.
const MAX_TILE_PRIORITIES: usize = 64;
const CHUNK_SIDE: usize = 16;
/// No map has this cell, since it sets the flip bit that only hexagonal maps use.
const UNCHANGED: Cell = Cell(u32::MAX);

type Chunk = [Cell; CHUNK_SIDE * CHUNK_SIDE];

/// The changed cells of every layer. Snapshots share them, and a change copies only what it touches.
#[derive(Clone, Debug, Default)]
pub struct TileEdits {
    layers: Vec<Option<Arc<LayerEdits>>>,
    stamp: u64,
}

#[derive(Clone, Debug)]
struct LayerEdits {
    extent: Rect,
    chunks: Vec<Option<Arc<Chunk>>>,
}

impl LayerEdits {
    fn new(extent: Rect) -> Self {
        let [across, down] =
            [extent.width, extent.height].map(|side| (side as usize).div_ceil(CHUNK_SIDE));
        Self { extent, chunks: vec![None; across * down] }
    }

    /// A cell's chunk, and its place in that.
    #[inline]
    fn locate(&self, column: i32, row: i32) -> Option<(usize, usize)> {
        self.extent.contains(column, row).then(|| {
            let (x, y) = ((column - self.extent.x) as usize, (row - self.extent.y) as usize);
            let across = (self.extent.width as usize).div_ceil(CHUNK_SIDE);
            (y / CHUNK_SIDE * across + x / CHUNK_SIDE, y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE)
        })
    }
}

impl TileEdits {
    /// What a cell holds now. `original` is what the map has there.
    #[inline]
    pub fn cell(&self, layer: usize, column: i32, row: i32, original: Cell) -> Cell {
        let edit = || {
            let edits = self.layers.get(layer)?.as_ref()?;
            let (chunk, at) = edits.locate(column, row)?;
            Some(edits.chunks[chunk].as_ref()?[at])
        };
        edit().filter(|&cell| cell != UNCHANGED).unwrap_or(original)
    }

    #[inline]
    pub fn is_edited(&self, layer: usize) -> bool {
        self.layers.get(layer).is_some_and(Option::is_some)
    }

    /// A hash of the cells that differ from the map. It is 0 when none does.
    #[inline]
    pub fn stamp(&self) -> u64 {
        self.stamp
    }

    /// A cell outside the grid is left alone.
    pub fn set(&mut self, layer: usize, grid: &TileGrid, column: i32, row: i32, cell: Cell) {
        if layer >= self.layers.len() {
            self.layers.resize(layer + 1, None);
        }
        // The map may have been reloaded with another size.
        self.layers[layer].take_if(|edits| edits.extent != grid.extent());
        let edits =
            self.layers[layer].get_or_insert_with(|| Arc::new(LayerEdits::new(grid.extent())));
        let Some((chunk, at)) = edits.locate(column, row) else { return };
        let chunk =
            Arc::make_mut(edits).chunks[chunk].get_or_insert_with(|| Arc::new([UNCHANGED; _]));
        let cell = if cell == grid.cell(column, row) { UNCHANGED } else { cell };
        let before = std::mem::replace(&mut Arc::make_mut(chunk)[at], cell);
        for cell in [before, cell].into_iter().filter(|&cell| cell != UNCHANGED) {
            let words = [layer as u32, column as u32, row as u32, cell.0].map(u32::to_le_bytes);
            self.stamp ^= xxhash_rust::xxh3::xxh3_64(words.as_flattened());
        }
    }
}

impl Hash for TileEdits {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.stamp.hash(hasher);
    }
}

/// The animations and priorities of a map's tiles. Each table is by gid, and reaches only as far
/// as it needs to.
#[derive(Default)]
pub struct TileTraits {
    /// Places in `animations`.
    animation_of: Vec<Option<u32>>,
    /// For each frame, its gid and the millisecond at which it ends.
    animations: Vec<Vec<(u32, u64)>>,
    priority_of: Vec<Option<i32>>,
    /// Each priority that some tile has, once.
    pub priorities: Vec<i32>,
}

impl TileTraits {
    pub fn load(map: &Map) -> Result<Self, Diagnostic> {
        let mut traits = Self::default();
        for tile in &map.tiles {
            if !tile.animation.is_empty() {
                let frames = tile.animation.iter().scan(0, |time, frame| {
                    *time += u64::from(frame.milliseconds);
                    Some((frame.gid, *time))
                });
                store(&mut traits.animation_of, tile.gid, traits.animations.len() as u32);
                traits.animations.push(frames.collect());
            }
            if let Some(priority) = priority(&tile.properties)? {
                store(&mut traits.priority_of, tile.gid, priority);
                traits.priorities.push(priority);
            }
        }
        traits.priorities.sort_unstable();
        traits.priorities.dedup();
        if traits.priorities.len() > MAX_TILE_PRIORITIES {
            return Err(map.site.error(format!(
                "the map's tiles have more than {MAX_TILE_PRIORITIES} different priorities"
            )));
        }
        Ok(traits)
    }

    /// The gid that each animation shows after some frames of the game.
    pub fn frames_at(&self, time: u64) -> impl Iterator<Item = u32> {
        let now = time * 1000 / 60;
        self.animations.iter().map(move |frames| {
            match now.checked_rem(frames[frames.len() - 1].1) {
                Some(into) => frames[frames.partition_point(|&(_, end)| end <= into)].0,
                None => frames[0].0,
            }
        })
    }

    /// `frames` is what [`frames_at`](Self::frames_at) gave.
    #[inline]
    pub fn animated(&self, cell: Cell, frames: &[u32]) -> Cell {
        match self.animation_of.get(cell.tile() as usize) {
            Some(&Some(animation)) => cell.with_tile(frames[animation as usize]),
            _ => cell,
        }
    }

    #[inline]
    pub fn priority(&self, cell: Cell) -> Option<i32> {
        *self.priority_of.get(cell.tile() as usize)?
    }
}

fn store<T: Copy>(table: &mut Vec<Option<T>>, gid: u32, value: T) {
    table.resize(table.len().max(gid as usize + 1), None);
    table[gid as usize] = Some(value);
}

/// The property `priority`. As a bool, true puts it in front of ordinary objects.
pub fn priority(properties: &Properties) -> Result<Option<i32>, Diagnostic> {
    match properties.get("priority") {
        Some(property) if matches!(property.value, Value::Bool(_)) => {
            Ok(property.bool()?.then_some(0))
        }
        property => property.map(|property| property.int().map(super::narrow)).transpose(),
    }
}
