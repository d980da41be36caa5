//! Zones: folders named `zone` and a number, each with a `zone.toml` that lists its acts.

use std::collections::BTreeMap;

use super::reader::{Item, Table, read_def};
use super::{GameDef, MAX_DELAY, MAX_NUMBER};
use crate::assets::{FileRef, Files, MAX_FAULTS, Site, SongId};
use crate::diagnostic::{Diagnostic, Place};
use crate::picture::Colour;

const ZONE_DEF: &str = "zone.toml";
/// The most palettes, or palette cycles, of one act.
const MAX_PALETTES: usize = 256;

#[derive(Clone, Debug, Default)]
pub struct ZoneDef {
    pub name: String,
    /// As spelt on disk, such as `zone00`. It is empty for the zone of a game that has none.
    pub folder: String,
    /// Never empty.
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

/// Reads every zone. Without `game`, whose def is broken, the names of songs go unchecked.
pub fn read_zones(
    files: &Files,
    game: Option<&GameDef>,
    faults: &mut Vec<Diagnostic>,
) -> BTreeMap<u32, ZoneDef> {
    let mut zones = zone_folders(files, faults);
    for zone in zones.values_mut() {
        let path = format!("{}/{ZONE_DEF}", zone.folder);
        if files.exists(&path) {
            read_def(files, &path, faults, |table| zone.read(table, game));
        }
    }
    if zones.is_empty() {
        zones.insert(0, ZoneDef::default());
    }
    let rooms = match game.and_then(|game| game.adventure.as_ref()) {
        Some(_) => script_file_acts(files),
        None => BTreeMap::new(),
    };
    let start =
        game.filter(|game| game.start_site.is_some()).map(|it| (it.start_zone, it.start_act));
    for (&number, zone) in &mut zones {
        let rooms = rooms.get(zone.folder.as_str()).map_or(&[][..], Vec::as_slice);
        let needs_act_0 = zone.acts.is_empty() && (rooms.is_empty() || start == Some((number, 0)));
        for &act in rooms.iter().chain(needs_act_0.then_some(&0)) {
            zone.acts.entry(act).or_default();
        }
    }
    zones
}

/// For each folder, the numbers of the `N.scr` files in it. Each makes its act exist.
fn script_file_acts(files: &Files) -> BTreeMap<&str, Vec<u32>> {
    let mut acts = BTreeMap::<_, Vec<_>>::new();
    for path in files.list("scr") {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        acts.entry(folder).or_default().extend(number(&name[..name.len() - ".scr".len()]));
    }
    acts
}

fn zone_folders(files: &Files, faults: &mut Vec<Diagnostic>) -> BTreeMap<u32, ZoneDef> {
    let mut zones = BTreeMap::<u32, ZoneDef>::new();
    for path in files.paths() {
        let Some((folder, rest)) = path.split_once('/') else { continue };
        let zone = zone_number(folder).map(|number| {
            let new = || ZoneDef { folder: folder.to_owned(), ..ZoneDef::default() };
            &*zones.entry(number).or_insert_with(new)
        });
        if !rest.eq_ignore_ascii_case(ZONE_DEF) || faults.len() >= MAX_FAULTS {
            continue;
        }
        let fault = match zone {
            Some(zone) if zone.folder.eq_ignore_ascii_case(folder) => continue,
            Some(zone) => Diagnostic::error(format!("`{}` has this zone's number", zone.folder)),
            None => Diagnostic::warning(format!("`{folder}` is not a zone's folder"))
                .help("name it `zone` and a number of two digits or more, such as `zone01`"),
        };
        faults.push(fault.at(Place::file(path)));
    }
    zones
}

fn zone_number(folder: &str) -> Option<u32> {
    let (word, digits) = folder.split_at_checked("zone".len())?;
    number(digits).filter(|_| word.eq_ignore_ascii_case("zone") && digits.len() >= 2)
}

fn number(digits: &str) -> Option<u32> {
    let plain = digits.bytes().all(|digit| digit.is_ascii_digit());
    digits.parse().ok().filter(|&number| plain && i64::from(number) <= MAX_NUMBER)
}

impl ZoneDef {
    fn read(&mut self, table: &mut Table, game: Option<&GameDef>) {
        self.name = table.text("name").unwrap_or_default().to_owned();
        for item in table.named("act") {
            let Some(number) = number(item.key) else {
                item.report(|site| {
                    site.error(format!("`{}` is not an act's number", item.key))
                        .help(format!("acts go from `[act.0]` to `[act.{MAX_NUMBER}]`"))
                });
                continue;
            };
            let act = item.table(|table| ActDef::read(table, game)).unwrap_or_default();
            if self.acts.insert(number, act).is_some() {
                item.fail(format!("there are two acts numbered {number}"));
            }
        }
    }
}

impl ActDef {
    fn read(table: &mut Table, game: Option<&GameDef>) -> Self {
        let whole = i64::from(i32::MIN)..=i64::from(i32::MAX);
        let cycles = |item: Item| item.list(|item| item.table(PaletteCycle::read).flatten());
        Self {
            name: table.text("name").unwrap_or_default().to_owned(),
            map: table.get("map").and_then(Item::file),
            music: table.get("music").and_then(|item| read_song(item, game?)),
            water_level: table.int("water_level", whole),
            palettes: bounded(table.get("palettes"), PaletteDef::read_all),
            underwater: bounded(table.get("underwater"), PaletteDef::read_all),
            cycles: bounded(table.get("cycles"), cycles),
            site: table.site(),
        }
    }
}

fn bounded<T>(item: Option<Item>, read: impl Fn(Item) -> Vec<T>) -> Vec<T> {
    let list = item.and_then(|item| {
        let list = Some(read(item)).filter(|list| list.len() <= MAX_PALETTES);
        item.expect(list, format_args!("a list of at most {MAX_PALETTES}"))
    });
    list.unwrap_or_default()
}

fn read_song(item: Item, game: &GameDef) -> Option<SongId> {
    let name = item.text()?;
    let song = game.music.id(name);
    if song.is_none() {
        item.report(|site| {
            site.error(format!("there is no song named `{name}`"))
                .help("give it a name under `[music]` in `game.toml`, and use that name here")
                .suggest(name, game.music.names())
        });
    }
    song
}

impl PaletteDef {
    /// A list of palettes, or one without the list around it.
    fn read_all(item: Item) -> Vec<Self> {
        let first = item.raw().as_array().and_then(|list| list.first()?.get_ref().as_str());
        let alone = item.raw().is_str() || first.is_some_and(|first| first.starts_with('#'));
        if alone { Self::read(item).into_iter().collect() } else { item.list(Self::read) }
    }

    fn read(item: Item) -> Option<Self> {
        if !item.raw().is_array() {
            return item.file().map(Self::File);
        }
        let colours = Some(item.list(Item::colour)).filter(|colours| colours.len() <= 256);
        item.expect(colours, "palettes of at most 256 colours").map(Self::Colours)
    }
}

impl PaletteCycle {
    fn read(table: &mut Table) -> Option<Self> {
        let first: Option<u8> = table.require("first").and_then(|item| item.int(0..=255));
        let lowest = first.map_or(0, i64::from);
        let last = table.require("last").and_then(|item| item.int(lowest..=255));
        let delay = table.int("delay", 1..=MAX_DELAY);
        let delay = delay.unwrap_or(crate::assets::sprite::DEFAULT_DELAY);
        let reverse = table.bool("reverse").unwrap_or(false);
        Some(Self { first: first?, last: last?, delay, reverse })
    }
}
