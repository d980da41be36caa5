//! What is worked out once from a level's files: how deep each layer and object lies, and its
//! bounds, colours and water.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::palette::LevelColours;
use super::scenery::{Placed, Scenery, Stage};
use super::tiles::{self, TileTraits};
use super::water::LevelWater;
use super::{narrow, pixel};
use crate::assets::{ActDef, Assets, Layer, LayerKind, Map, Properties};
use crate::diagnostic::Diagnostic;
use crate::picture::{Image, Rect, TileGrid, TileSet};
use crate::script::{ClassId, Memory, Object, Program};

/// What `tiles_length_x` and `tiles_length_y` count in a level with no map.
const DEFAULT_TILE_SIZE: [u32; 2] = [16, 16];

pub struct ScreenLevel {
    pub bounds: Rect,
    pub tile_size: [u32; 2],
    pub colours: LevelColours,
    pub water: LevelWater,
    pub(super) sort_by_feet: bool,
    pub(super) traits: TileTraits,
    /// One for each of the map's layers.
    pub(super) layers: Vec<LayerPlan>,
    pub(super) scenery: Vec<Scenery>,
    /// By the map object's ID.
    placed: FxHashMap<i64, Placed>,
    layer_names: FxHashMap<String, usize>,
}

pub struct LayerPlan {
    pub priority: i32,
    /// The Y by which it is sorted among feet.
    pub baseline: Option<i32>,
    /// An image layer as a plane.
    pub image: Option<(TileSet, TileGrid)>,
    /// The priorities that its tiles have of their own.
    pub tile_priorities: Vec<i32>,
}

impl ScreenLevel {
    pub fn load(
        assets: &Assets,
        program: &Program,
        act: &ActDef,
        map: Option<&Arc<Map>>,
    ) -> Result<Self, Vec<Diagnostic>> {
        Self::read(assets, program, act, map.map(Arc::as_ref)).map_err(|error| vec![error])
    }

    fn read(
        assets: &Assets,
        program: &Program,
        act: &ActDef,
        map: Option<&Map>,
    ) -> Result<Self, Diagnostic> {
        let [width, height] = assets.game.resolution.map(|side| side as i32);
        let no_map = Map::default();
        let (bounds, tile_size) = match map {
            Some(map) => (map.bounds, map.tile_size),
            None => (Rect::new(0, 0, width, height), DEFAULT_TILE_SIZE),
        };
        let water = LevelWater::load(act, map)?;
        let map = map.unwrap_or(&no_map);
        let traits = TileTraits::load(map)?;
        let layers = plan_layers(map, &traits)?;
        let Stage { scenery, placed } = Stage::load(map, &layers, program)?;
        let sort_by_feet =
            map.properties.get("sort_by_feet").map(|property| property.bool()).transpose()?;
        let names = map.layers.iter().enumerate().rev().map(|(at, layer)| (layer.name.clone(), at));
        Ok(Self {
            bounds,
            tile_size,
            colours: LevelColours::load(
                assets,
                act,
                map.tile_set.images.iter().chain(map.layers.iter().filter_map(image_of)),
            )?,
            water,
            sort_by_feet: sort_by_feet.unwrap_or(assets.game.adventure.is_some()),
            traits,
            layers,
            scenery,
            placed,
            layer_names: names.collect(),
        })
    }

    /// The place in the map of the first layer with a name.
    #[inline]
    pub fn layer_named(&self, name: &str) -> Option<usize> {
        self.layer_names.get(name).copied()
    }

    pub fn layer_priority(&self, layer: usize) -> i32 {
        self.layers[layer].priority
    }

    /// The priority of the frontmost layer that has scenery or spawns objects, or 0.
    pub fn object_layer_priority(&self) -> i32 {
        let layers = self
            .scenery
            .iter()
            .map(|scenery| scenery.layer)
            .chain(self.placed.values().map(|placed| placed.layer));
        layers.max().map_or(0, |layer| self.layers[layer].priority)
    }

    /// Makes an object that the map has just spawned look as it does in Tiled.
    pub fn dress(&self, map_id: u32, object: Object, memory: &mut Memory) {
        if let Some(placed) = self.placed(map_id.into(), memory.class_of(object)) {
            placed.dress(object, memory);
        }
    }

    /// How the map placed an object. A persistent one may have its ID from another map.
    #[inline]
    pub(super) fn placed(&self, map_id: i64, class: ClassId) -> Option<&Placed> {
        if map_id == 0 {
            None
        } else {
            self.placed.get(&map_id).filter(|placed| placed.class == class)
        }
    }
}

fn image_of(layer: &Layer) -> Option<&Arc<Image>> {
    match &layer.kind {
        LayerKind::Image(layer) => layer.image.as_ref(),
        _ => None,
    }
}

/// Planes count down from -1 at the front. An object layer lies just behind the next of those, or
/// at 0 if there is none. Layers that state a priority or a baseline are left out of the count.
fn plan_layers(map: &Map, traits: &TileTraits) -> Result<Vec<LayerPlan>, Diagnostic> {
    let mut depth = 0;
    let plans = map.layers.iter().rev().map(|layer| {
        let is_plane = !matches!(layer.kind, LayerKind::Objects(_));
        let baseline = baseline(&layer.properties)?;
        let stated =
            tiles::priority(&layer.properties)?.or(baseline.filter(|_| is_plane).map(|_| 0));
        depth -= i32::from(is_plane && stated.is_none());
        let tile_priorities = match &layer.kind {
            LayerKind::Tiles(grid) if !traits.priorities.is_empty() => {
                let used: BTreeSet<_> =
                    grid.cells().iter().filter_map(|&cell| traits.priority(cell)).collect();
                used.into_iter().collect()
            }
            _ => Vec::new(),
        };
        let image = image_of(layer).map(TileSet::of_image);
        Ok(LayerPlan { priority: stated.unwrap_or(depth), baseline, image, tile_priorities })
    });
    let mut plans = plans.collect::<Result<Vec<_>, _>>()?;
    plans.reverse();
    Ok(plans)
}

pub fn baseline(properties: &Properties) -> Result<Option<i32>, Diagnostic> {
    Ok(properties.float("baseline")?.map(|y| narrow(pixel(y))))
}
