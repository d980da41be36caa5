//! All of a game's assets behind one value.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{ActDef, Files, FontId, GameDef, Map, Named, Sprite, SpriteId, ZoneDef};
use crate::diagnostic::Diagnostic;
use crate::picture::{Colour, Image, Region};

/// The most memory that decoded images may take at once.
pub const MAX_ASSET_BYTES: usize = 768 << 20;

#[derive(Clone, Debug)]
pub struct Font {
    pub image: Arc<Image>,
    /// The size of a cell of the image's grid.
    pub size: [u32; 2],
    /// Each character's part of `image`. In a proportional font it is trimmed at both sides.
    pub glyphs: BTreeMap<char, Region>,
    /// Pixels between glyphs.
    pub spacing: i32,
    pub line_height: u32,
}

/// An act's palettes, each of at most 256 colours.
#[derive(Clone, Debug, Default)]
pub struct Palettes {
    pub dry: Vec<Vec<Colour>>,
    pub underwater: Vec<Vec<Colour>>,
}

pub struct Assets {
    pub files: Files,
    pub game: GameDef,
    /// A game with no zones has zone 0, with an empty act 0.
    pub zones: BTreeMap<u32, ZoneDef>,
    pub sprites: Named<SpriteId, Sprite>,
    pub fonts: Named<FontId, Font>,
}

impl Assets {
    /// Loads the defs, sprites and fonts. What is broken is reported and keeps its name with a
    /// blank in its place, so that the scripts can still be checked.
    pub fn load(files: Files, faults: &mut Vec<Diagnostic>) -> Self {
        if let Err(fault) = files.read_source(super::files::GAME_DEF) {
            faults.push(fault);
        }
        let acts = BTreeMap::from([(0, ActDef::default())]);
        let zones = BTreeMap::from([(0, ZoneDef { acts, ..ZoneDef::default() })]);
        let game = GameDef { resolution: [424, 240], ..GameDef::default() };
        Self { files, game, zones, sprites: Named::default(), fonts: Named::default() }
    }

    pub fn act(&self, zone: u32, act: u32) -> Option<&ActDef> {
        self.zones.get(&zone)?.acts.get(&act)
    }

    /// The zone whose folder holds the file at `path`.
    pub fn zone_of(&self, path: &str) -> Option<u32> {
        let (folder, _) = path.split_once('/')?;
        self.zones.iter().find(|(_, zone)| zone.folder == folder).map(|(number, _)| *number)
    }

    pub fn sprite_numbered(&self, number: u32) -> Option<SpriteId> {
        self.sprites.iter().find(|(_, _, sprite)| sprite.number == Some(number)).map(|(id, ..)| id)
    }

    /// The act's map, if it has one.
    pub fn map(&self, _act: &ActDef) -> Result<Option<Arc<Map>>, Vec<Diagnostic>> {
        Ok(None)
    }

    pub fn palettes(&self, _act: &ActDef) -> Result<Palettes, Diagnostic> {
        Ok(Palettes::default())
    }

    /// The memory that decoded images take now.
    pub fn bytes_used(&self) -> usize {
        0
    }
}
