//! Everything that a game's folder holds besides its scripts and sound data.
//!
//! Assets are immutable and stay outside the simulation's state. The defs, sprites and fonts load
//! at the start; maps load on demand through a bounded cache. Whatever may be at fault later keeps
//! the [`Site`] where the author wrote it.

mod catalogue;
mod defs;
mod files;
mod names;
mod site;
mod sprite;
mod tiled;

pub use catalogue::{Assets, Font, MAX_ASSET_BYTES, Palettes};
pub use defs::{
    ActDef, AdventureDef, GameDef, PaletteCycle, PaletteDef, SongDef, SoundDef, ZoneDef,
};
pub use files::{FileRef, Files, MAX_FILE_BYTES, PACK_MARK, PACK_VERSION, decode_text};
pub use names::{FontId, Id, Named, SongId, SoundId, SpriteId};
pub use site::{Site, Source};
pub use sprite::{Animation, AnimationFrame, LoopMode, Sprite};
pub use tiled::{
    Alignment, ImageLayer, Layer, LayerKind, Map, MapObject, ObjectLayer, Properties, Property,
    Shape, Tile, TileFrame, Tileset, Value,
};
