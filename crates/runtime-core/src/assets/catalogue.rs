//! All of a game's assets behind one value.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::art::{Gallery, Holdings, Loader};
use super::defs::read_zones;
use super::{
    ActDef, Files, Font, FontId, GameDef, MAX_FAULTS, Map, Named, Palettes, Site, Sprite, SpriteId,
    ZoneDef, palette, tiled,
};
use crate::diagnostic::Diagnostic;

/// The memory that maps keep after their level has ended, so that returning to one costs nothing.
const MAP_CACHE_BYTES: usize = 64 << 20;

pub struct Assets {
    pub files: Files,
    pub game: GameDef,
    /// A game with no zones has zone 0, with an empty act 0.
    pub zones: BTreeMap<u32, ZoneDef>,
    pub sprites: Named<SpriteId, Sprite>,
    pub fonts: Named<FontId, Font>,
    /// False if `game.toml` could not be read at all. Every asset's name is then unknown, so
    /// checking the scripts would only bury that one error.
    pub has_names: bool,
    sprite_numbers: BTreeMap<u32, (SpriteId, Site)>,
    gallery: Gallery,
    holdings: Holdings,
    /// From the longest unused to the latest.
    maps: Mutex<Vec<Arc<Map>>>,
}

impl Assets {
    /// Loads the defs, sprites and fonts. What is broken is reported and keeps its name with a
    /// blank in its place, so that the scripts can still be checked.
    pub fn load(files: Files, faults: &mut Vec<Diagnostic>) -> Self {
        let game = GameDef::read(&files, faults);
        let before_zones = faults.len();
        let zones = read_zones(&files, game.as_ref(), faults);
        let zones_are_whole = !faults[before_zones..].iter().any(Diagnostic::is_error);
        let (has_names, mut game) = (game.is_some(), game.unwrap_or_default());
        faults.extend(settle_start(&mut game, &zones).filter(|_| zones_are_whole));

        faults.extend(missing_sounds(&game, &files).take(MAX_FAULTS));

        let gallery = Gallery::default();
        let mut loader = Loader::new(&files, &gallery);
        let sprites = game.sprites.map(|def| {
            attempt(def, &mut loader, faults, Sprite::load).unwrap_or_else(Sprite::blank)
        });
        let fonts = game
            .fonts
            .map(|def| attempt(def, &mut loader, faults, Font::load).unwrap_or_else(Font::blank));
        let (holdings, maps) = (loader.finish(), Mutex::default());
        let sprite_numbers = number_sprites(&game, faults);
        Self {
            files,
            game,
            zones,
            sprites,
            fonts,
            has_names,
            sprite_numbers,
            gallery,
            holdings,
            maps,
        }
    }

    pub fn act(&self, zone: u32, act: u32) -> Option<&ActDef> {
        self.zones.get(&zone)?.acts.get(&act)
    }

    /// The zone whose folder holds the file at `path`.
    pub fn zone_of(&self, path: &str) -> Option<u32> {
        let (folder, _) = path.split_once('/')?;
        let mut zones = self.zones.iter();
        zones.find(|(_, zone)| zone.folder.eq_ignore_ascii_case(folder)).map(|(number, _)| *number)
    }

    pub fn sprite_numbered(&self, number: u32) -> Option<SpriteId> {
        self.sprite_numbers.get(&number).map(|(id, _)| *id)
    }

    /// The act's map, if it has one.
    pub fn map(&self, act: &ActDef) -> Result<Option<Arc<Map>>, Vec<Diagnostic>> {
        let Some(file) = &act.map else { return Ok(None) };
        let path = self.files.find(file).map_err(|fault| vec![fault])?;
        let mut maps = self.maps.lock().unwrap_or_else(PoisonError::into_inner);
        let cached = maps.iter().position(|map| map.site.path() == path).map(|at| maps.remove(at));
        let mut bytes: usize = maps.iter().map(|map| map.bytes_used()).sum();
        while bytes > MAP_CACHE_BYTES {
            bytes -= maps.remove(0).bytes_used();
        }
        let map = match cached {
            Some(map) => map,
            None => Arc::new(tiled::load(path, Loader::new(&self.files, &self.gallery))?),
        };
        maps.push(Arc::clone(&map));
        Ok(Some(map))
    }

    pub fn palettes(&self, act: &ActDef) -> Result<Palettes, Diagnostic> {
        let mut loader = Loader::new(&self.files, &self.gallery);
        let mut load = |def| palette::load(def, &mut loader);
        Ok(Palettes {
            dry: act.palettes.iter().map(&mut load).collect::<Result<_, _>>()?,
            underwater: act.underwater.iter().map(&mut load).collect::<Result<_, _>>()?,
        })
    }

    /// The memory that sprites and fonts take. It is the same on every run.
    pub fn bytes_used(&self) -> usize {
        self.holdings.bytes
    }
}

/// Loads what a def describes, unless it is broken or there is no point in going on.
fn attempt<Def, T>(
    def: &Option<Def>,
    loader: &mut Loader,
    faults: &mut Vec<Diagnostic>,
    load: impl Fn(&Def, &mut Loader) -> Result<T, Diagnostic>,
) -> Option<T> {
    let hopeless = faults.len() >= MAX_FAULTS && faults.iter().any(Diagnostic::is_error);
    let def = def.as_ref().filter(|_| !hopeless && !loader.is_spent())?;
    load(def, loader).map_err(|fault| faults.push(fault)).ok()
}

/// Sounds are decoded when they first play, but a wrong path should not wait until then.
fn missing_sounds(game: &GameDef, files: &Files) -> impl Iterator<Item = Diagnostic> {
    let songs = game.music.iter().flat_map(|(.., song)| song.intro.iter().chain([&song.file]));
    let named = songs.chain(game.sounds.iter().map(|(.., sound)| &sound.file));
    // A path with no site stands in for one that is already reported.
    named.filter(|file| !file.site.path().is_empty()).filter_map(|file| files.find(file).err())
}

/// Without a `start`, the game starts at its first level. Gives the error if `start` names none.
fn settle_start(game: &mut GameDef, zones: &BTreeMap<u32, ZoneDef>) -> Option<Diagnostic> {
    let (zone, act) = (game.start_zone, game.start_act);
    let levels =
        || zones.iter().flat_map(|(&zone, def)| def.acts.keys().map(move |&at| (zone, at)));
    let Some(site) = &game.start_site else {
        (game.start_zone, game.start_act) = levels().next()?;
        return None;
    };
    levels().all(|level| level != (zone, act)).then(|| {
        site.error(format!("the game has no zone {zone} act {act} to start in"))
            .help(format!("that would be `[act.{act}]` in `zone{zone:02}/zone.toml`"))
    })
}

fn number_sprites(game: &GameDef, faults: &mut Vec<Diagnostic>) -> BTreeMap<u32, (SpriteId, Site)> {
    let mut numbers = BTreeMap::new();
    for (id, _, def) in game.sprites.iter() {
        let Some((number, site)) = def.as_ref().and_then(|def| def.number.as_ref()) else {
            continue;
        };
        let earlier = numbers.insert(*number, (id, site.clone()));
        if let Some((_, earlier)) = earlier.filter(|_| faults.len() < MAX_FAULTS) {
            let fault = site.error(format!("two sprites have the number {number}"));
            faults.push(fault.related(earlier.place(), "the other is here"));
        }
    }
    numbers
}
