//! Maps made with Tiled.
//!
//! The XML is read directly, which keeps every element's line for errors and opens the older
//! tilesets that Tiled itself still opens. Where the format leaves room, the reading follows
//! Tiled's: a tileset's columns come from its image, whatever its attributes say.

mod map;
mod object;
mod properties;
mod read;
mod tile;

pub use map::{ImageLayer, Layer, LayerKind, Map, ObjectLayer};
pub use object::{Alignment, MapObject, Shape};
pub use properties::{Properties, Property, Value};
pub use read::load;
pub use tile::{Tile, TileFrame, Tileset};
