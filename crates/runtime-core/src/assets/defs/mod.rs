//! What `game.toml` and each `zone.toml` say.

use std::collections::BTreeMap;

use super::{FileRef, Named, Site, SongId, SoundId};
use crate::picture::Colour;

#[derive(Clone, Debug, Default)]
pub struct GameDef {
    pub title: String,
    /// Names the save folder, and is safe as a folder's name on every system.
    pub id: String,
    pub resolution: [u32; 2],
    pub start_zone: u32,
    pub start_act: u32,
    pub user_registers: u32,
    pub story_variables: u32,
    pub music: Named<SongId, SongDef>,
    pub sounds: Named<SoundId, SoundDef>,
    pub adventure: Option<AdventureDef>,
}

#[derive(Clone, Debug, Default)]
pub struct SongDef {
    pub file: FileRef,
    /// Plays once before `file`.
    pub intro: Option<FileRef>,
    pub looping: bool,
    /// Where each repeat starts, in seconds from the start of `file`.
    pub loop_start: Option<f64>,
    pub loop_end: Option<f64>,
    /// 1 is the file's own loudness.
    pub volume: f64,
}

#[derive(Clone, Debug, Default)]
pub struct SoundDef {
    pub file: FileRef,
    pub volume: f64,
}

#[derive(Clone, Debug, Default)]
pub struct AdventureDef {
    pub ignored_words: Vec<String>,
    /// Sets of synonyms.
    pub words: Vec<Vec<String>>,
    pub site: Site,
}

#[derive(Clone, Debug, Default)]
pub struct ZoneDef {
    pub name: String,
    /// As spelt on disk, such as `zone00`. It is empty for the zone of a game that has none.
    pub folder: String,
    pub acts: BTreeMap<u32, ActDef>,
}

#[derive(Clone, Debug, Default)]
pub struct ActDef {
    pub name: String,
    pub map: Option<FileRef>,
    pub music: Option<SongId>,
    pub water_level: Option<i32>,
    pub palettes: Vec<PaletteDef>,
    /// The twin of each of `palettes`.
    pub underwater: Vec<PaletteDef>,
    pub cycles: Vec<PaletteCycle>,
    pub site: Site,
}

#[derive(Clone, Debug)]
pub enum PaletteDef {
    File(FileRef),
    Colours(Vec<Colour>),
}

/// Rotates the colours `first..=last` by one place every `delay` frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PaletteCycle {
    pub first: u8,
    pub last: u8,
    pub delay: u32,
    pub reverse: bool,
}
