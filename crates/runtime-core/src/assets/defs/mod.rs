//! What `game.toml` and each `zone.toml` say. The files that they name are not opened here.

mod game;
mod reader;
mod sheets;
mod zone;

pub use game::{AdventureDef, GameDef, SongDef, SoundDef, id_from};
pub use sheets::{FontDef, SheetDef, SpriteDef};
pub use zone::{ActDef, PaletteCycle, PaletteDef, ZoneDef, read_zones};

/// The highest number of a zone, an act or a sprite.
const MAX_NUMBER: i64 = 65_535;
/// The longest delay of an animation or a palette cycle, in frames: an hour.
const MAX_DELAY: i64 = 216_000;
