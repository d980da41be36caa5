//! Maps made with Tiled.

mod map;
mod object;
mod properties;
mod tile;

pub use map::{ImageLayer, Layer, LayerKind, Map, ObjectLayer};
pub use object::{Alignment, MapObject, Shape};
pub use properties::{Properties, Property, Value};
pub use tile::{Tile, TileFrame, Tileset};
