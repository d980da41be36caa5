//! A loaded map. Groups, templates and inheritance are already resolved, and positions are the
//! pixels that Tiled shows, so an infinite map may reach below zero.

use std::sync::Arc;

use super::{MapObject, Properties, Tile, Tileset};
use crate::assets::Site;
use crate::assets::art::Holdings;
use crate::diagnostic::Diagnostic;
use crate::picture::{Colour, Image, Rect, TileGrid, TileSet};

#[derive(Debug, Default)]
pub struct Map {
    pub class: String,
    /// The grid's step in pixels.
    pub tile_size: [u32; 2],
    /// In pixels. For an infinite map, the extent of its chunks.
    pub bounds: Rect,
    pub background: Option<Colour>,
    pub parallax_origin: [f64; 2],
    pub tilesets: Vec<Tileset>,
    /// The tiles of all tilesets.
    pub tiles: Vec<Tile>,
    /// What tile layers draw for each gid.
    pub tile_set: TileSet,
    /// From the back to the front, hidden ones included.
    pub layers: Vec<Layer>,
    pub properties: Properties,
    pub site: Site,
    /// What the author may want to know, but that does not stop the map from playing.
    pub warnings: Vec<Diagnostic>,
    pub(super) holdings: Holdings,
    /// For each gid, its position in `tiles`, or `u32::MAX`.
    pub(super) tile_slots: Vec<u32>,
}

impl Map {
    /// The memory that it takes with its images. It is the same on every run.
    pub fn bytes_used(&self) -> usize {
        self.holdings.bytes
    }

    /// The position of a gid's tile in `tiles`.
    pub fn tile_index(&self, gid: u32) -> Option<usize> {
        self.tile_slots.get(gid as usize).filter(|&&slot| slot != u32::MAX).map(|&at| at as usize)
    }

    pub fn tile(&self, gid: u32) -> Option<&Tile> {
        self.tile_index(gid).map(|index| &self.tiles[index])
    }

    /// The position in `layers` of the first with this name.
    pub fn layer_index(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name == name)
    }

    /// Every object with its layer, in the order of the file.
    pub fn objects(&self) -> impl Iterator<Item = (&Layer, &MapObject)> {
        self.layers.iter().flat_map(|layer| {
            let objects = match &layer.kind {
                LayerKind::Objects(group) => &group.objects[..],
                _ => &[],
            };
            objects.iter().map(move |object| (layer, object))
        })
    }
}

/// A layer, with the settings of the groups around it folded in.
#[derive(Debug)]
pub struct Layer {
    pub name: String,
    pub class: String,
    pub visible: bool,
    pub opacity: f64,
    /// Multiplies each channel, alpha included. White leaves the layer alone.
    pub tint: Colour,
    pub offset: [f64; 2],
    pub parallax: [f64; 2],
    /// From an image layer's own settings, or the properties `repeat_x` and `repeat_y`.
    pub repeat: [bool; 2],
    pub properties: Properties,
    pub kind: LayerKind,
    pub site: Site,
}

#[derive(Debug)]
pub enum LayerKind {
    Tiles(TileGrid),
    Image(ImageLayer),
    Objects(ObjectLayer),
}

#[derive(Debug)]
pub struct ImageLayer {
    pub image: Option<Arc<Image>>,
}

#[derive(Debug)]
pub struct ObjectLayer {
    /// In the order of the file.
    pub objects: Vec<MapObject>,
    /// Whether they are drawn in the order of their `y`, with ties in the order of the file.
    pub top_down: bool,
}
