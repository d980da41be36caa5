//! The game def, `game.toml`.

use unicode_normalization::UnicodeNormalization;

use super::reader::{Item, Table, read_def};
use super::{FontDef, MAX_NUMBER, SpriteDef};
use crate::assets::files::GAME_DEF;
use crate::assets::{FileRef, Files, FontId, Named, Site, SongId, SoundId, SpriteId};
use crate::diagnostic::Diagnostic;

/// The longest side of the picture, which every graphics card can hold as one texture.
const MAX_RESOLUTION: i64 = 4096;
const MAX_USER_REGISTERS: i64 = 16_384;
/// Story variables must include the special ones, and end before the private ones' IDs.
const STORY_VARIABLES: std::ops::RangeInclusive<i64> = 0x70..=0x4000;
/// Leaves room for the rest of a save's path on every system.
const MAX_ID_CHARS: usize = 60;
/// A day, far more than the largest sound file lasts.
const MAX_SECONDS: f64 = 86_400.0;
const MAX_VOLUME: f64 = 4.0;

#[derive(Clone, Debug)]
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
    /// Where `start` is written, if it is.
    pub(in crate::assets) start_site: Option<Site>,
    /// `None` stands for a def that is already reported as broken.
    pub(in crate::assets) sprites: Named<SpriteId, Option<SpriteDef>>,
    pub(in crate::assets) fonts: Named<FontId, Option<FontDef>>,
}

impl Default for GameDef {
    fn default() -> Self {
        Self {
            title: String::new(),
            id: "game".to_owned(),
            resolution: [424, 240],
            start_zone: 0,
            start_act: 0,
            user_registers: 256,
            story_variables: 368,
            music: Named::default(),
            sounds: Named::default(),
            adventure: None,
            start_site: None,
            sprites: Named::default(),
            fonts: Named::default(),
        }
    }
}

impl GameDef {
    /// Returns `None` if the file cannot be read as TOML.
    pub(in crate::assets) fn read(files: &Files, faults: &mut Vec<Diagnostic>) -> Option<Self> {
        read_def(files, GAME_DEF, faults, Self::from_table)
    }

    fn from_table(table: &mut Table) -> Self {
        let default = Self::default();
        let title = table.require("title").and_then(Item::text).unwrap_or_default();
        let size = |item: Item| item.ints(["width", "height"], 1..=MAX_RESOLUTION);
        let start = table.get("start");
        let level = |table: &mut Table| ["zone", "act"].map(|key| table.int(key, 0..=MAX_NUMBER));
        let [zone, act] = start.and_then(|start| start.table(level)).unwrap_or_default();
        Self {
            title: title.to_owned(),
            id: table.get("id").and_then(read_id).unwrap_or_else(|| id_from(title)),
            resolution: table.get("resolution").and_then(size).unwrap_or(default.resolution),
            start_zone: zone.unwrap_or(0),
            start_act: act.unwrap_or(0),
            start_site: start.map(Item::site),
            user_registers: table
                .int("user_registers", 0..=MAX_USER_REGISTERS)
                .unwrap_or(default.user_registers),
            story_variables: table
                .int("story_variables", STORY_VARIABLES)
                .unwrap_or(default.story_variables),
            sprites: named(table, "sprites", |item| item.table(SpriteDef::read).flatten()),
            fonts: named(table, "fonts", |item| item.table(FontDef::read).flatten()),
            music: named(table, "music", SongDef::read),
            sounds: named(table, "sounds", SoundDef::read),
            adventure: table.get("adventure").and_then(|item| item.table(AdventureDef::read)),
        }
    }
}

fn named<I, T>(table: &mut Table, key: &'static str, read: impl Fn(Item) -> T) -> Named<I, T> {
    table.named(key).into_iter().map(|item| (item.key.to_owned(), read(item))).collect()
}

fn read_id(item: Item) -> Option<String> {
    let id: String = item.text()?.nfc().collect();
    let fits = id.chars().all(|letter| letter.is_alphanumeric() || "-_. ".contains(letter))
        && (1..=MAX_ID_CHARS).contains(&id.chars().count())
        && id.trim_matches(['.', ' ']) == id
        && !is_device_name(&id);
    let wanted = "fit to name a folder on every system, such as \"my-game\"";
    item.expect(fits.then_some(id), wanted)
}

/// The default `id`. Saves are found by it, so what it makes of a title must never change.
pub fn id_from(title: &str) -> String {
    let lower: String = title.to_lowercase().nfc().collect();
    let words = lower.split(|letter: char| !letter.is_alphanumeric());
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let id: String = joined.chars().take(MAX_ID_CHARS).collect();
    match id.as_str() {
        "" => format!("game-{:08x}", crc32fast::hash(title.as_bytes())),
        name if is_device_name(name) => format!("{id}-game"),
        _ => id,
    }
}

/// Windows lets no folder have one of these names.
fn is_device_name(id: &str) -> bool {
    let stem = id.split('.').next().unwrap_or(id).to_ascii_lowercase();
    let port = stem.strip_suffix(|last: char| last.is_ascii_digit());
    matches!(&*stem, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

#[derive(Clone, Debug)]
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

impl SongDef {
    fn read(item: Item) -> Self {
        let plain = |SoundDef { file, volume }| Self {
            file,
            volume,
            intro: None,
            looping: true,
            loop_start: None,
            loop_end: None,
        };
        let full = |table: &mut Table| {
            let seconds = |item: Item| item.float(0.0..=MAX_SECONDS);
            let loop_start = table.get("loop_start").and_then(seconds);
            let loop_end = table.get("loop_end").and_then(|item| {
                let end = seconds(item)?;
                item.expect((end > loop_start.unwrap_or(0.0)).then_some(end), "after `loop_start`")
            });
            let intro = table.get("intro").and_then(Item::file);
            let looping = table.bool("loop").unwrap_or(true);
            Self { intro, looping, loop_start, loop_end, ..plain(SoundDef::from_table(table)) }
        };
        let song = item.raw().is_table().then(|| item.table(full)).flatten();
        song.unwrap_or_else(|| plain(SoundDef::read(item)))
    }
}

#[derive(Clone, Debug)]
pub struct SoundDef {
    pub file: FileRef,
    pub volume: f64,
}

impl SoundDef {
    fn read(item: Item) -> Self {
        let sound = item.raw().is_table().then(|| item.table(Self::from_table)).flatten();
        sound.unwrap_or_else(|| Self { file: item.file().unwrap_or_default(), volume: 1.0 })
    }

    fn from_table(table: &mut Table) -> Self {
        let file = table.require("file").and_then(Item::file).unwrap_or_default();
        let volume = table.get("volume").and_then(|item| item.float(0.0..=MAX_VOLUME));
        Self { file, volume: volume.unwrap_or(1.0) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct AdventureDef {
    pub ignored_words: Vec<String>,
    /// Sets of synonyms.
    pub words: Vec<Vec<String>>,
    pub point_and_click: bool,
    pub site: Site,
}

impl AdventureDef {
    fn read(table: &mut Table) -> Self {
        let word = |item: Item| item.text().map(str::to_owned);
        let synonyms = |item: Item| match item.raw().as_str() {
            Some(alone) => Some(vec![alone.to_owned()]),
            None => Some(item.list(word)),
        };
        Self {
            ignored_words: table.list("ignored_words", word),
            words: table.list("words", synonyms),
            point_and_click: table.bool("point_and_click").unwrap_or(false),
            site: table.site(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::id_from;

    #[test]
    fn a_title_makes_an_id_that_any_system_can_use() {
        assert_eq!(id_from("Tidal Rush: Part 2!"), "tidal-rush-part-2");
        assert_eq!(id_from("../Cafe\u{301}"), "café");
        assert_eq!(id_from("CON"), "con-game");
        assert_ne!(id_from("?"), id_from("!"));
    }
}
