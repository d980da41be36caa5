//! Everything that a game's folder holds besides its scripts and sound data.
//!
//! Assets are immutable and stay outside the simulation's state. The defs, sprites and fonts load
//! at the start; maps load on demand through a bounded cache. Whatever may be at fault later keeps
//! the [`Site`] where the author wrote it.

mod art;
mod catalogue;
mod defs;
mod files;
mod glyphs;
mod names;
mod palette;
mod site;
mod sprite;
#[cfg(test)]
mod tests;
mod tiled;

pub use art::{MAX_ASSET_BYTES, decode_png};
pub use catalogue::Assets;
pub use defs::{
    ActDef, AdventureDef, GameDef, PaletteCycle, PaletteDef, SongDef, SoundDef, ZoneDef, id_from,
};
pub use files::{FileRef, Files, MAX_FILE_BYTES, PACK_MARK, PACK_VERSION, decode_text};
pub use glyphs::Font;
pub use names::{FontId, Id, Named, SongId, SoundId, SpriteId};
pub use palette::Palettes;
pub use site::{Site, Source};
pub use sprite::{Animation, AnimationFrame, LoopMode, Sprite};
pub use tiled::{
    Alignment, ImageLayer, Layer, LayerKind, Map, MapObject, ObjectLayer, Properties, Property,
    Shape, Tile, TileFrame, Tileset, Value,
};

/// The most errors reported for one file. Finding an error's line reads the file up to it.
const MAX_FAULTS: usize = 200;
