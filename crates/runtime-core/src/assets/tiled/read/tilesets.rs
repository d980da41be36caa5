//! Reads tilesets, and gives each tile its gid.
//!
//! A gid belongs to the tileset with the highest `firstgid` that is not above it. If a tileset has
//! grown since the map was saved, its newer tiles would take the next one's gids, so they get spare
//! gids past all the others. So does a tileset that only a template uses.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::xml::{self, Element};
use super::{Reader, SIDE, properties};
use crate::assets::art::grid;
use crate::assets::{Alignment, Properties, Site, Tile, TileFrame, Tileset};
use crate::diagnostic::Diagnostic;
use crate::picture::{self, Image, Pixels, Region};

/// Tables are indexed by gid. This is sixteen images of 4,096 x 4,096, cut into 16-pixel tiles.
const MAX_GID: u32 = 1 << 20;
const MAX_ID: i64 = MAX_GID as i64;

const ALIGNMENTS: [(&str, [f64; 2]); 10] = [
    ("unspecified", [0.0, 1.0]),
    ("topleft", [0.0, 0.0]),
    ("top", [0.5, 0.0]),
    ("topright", [1.0, 0.0]),
    ("left", [0.0, 0.5]),
    ("center", [0.5, 0.5]),
    ("right", [1.0, 0.5]),
    ("bottomleft", [0.0, 1.0]),
    ("bottom", [0.5, 1.0]),
    ("bottomright", [1.0, 1.0]),
];

/// Where a tileset's own tile IDs lie among the map's gids.
#[derive(Clone, Copy)]
pub struct Gids {
    first: u32,
    /// The IDs from this one on are counted from `spare` instead.
    room: u32,
    spare: u32,
    count: u32,
}

impl Gids {
    pub fn of(self, id: u32) -> u32 {
        match id {
            _ if id >= self.count => MAX_GID + 1,
            _ if id < self.room => self.first + id,
            _ => self.spare + (id - self.room),
        }
    }
}

#[derive(Default)]
pub struct Tilesets {
    by_path: FxHashMap<String, Gids>,
    /// The gids of tilesets that are already reported as broken.
    broken: Vec<Range<u32>>,
    /// The position in the map's `tile_set` of each image, by its address.
    images: FxHashMap<*const Image, u32>,
    is_reading: bool,
}

impl Reader<'_> {
    /// Whether a cell may name this gid without a further error.
    #[inline]
    pub(super) fn knows(&self, gid: u32) -> bool {
        gid == 0
            || self.map.tile_index(gid).is_some()
            || self.tilesets.broken.iter().any(|gids| gids.contains(&gid))
    }

    pub(super) fn unknown_tile(site: &Site, gid: u32) -> Diagnostic {
        site.error(format!("no tileset of this map has tile {gid}"))
            .help("Tiled shows a red cross there: erase it, or put the tile back in its tileset")
    }

    pub(super) fn read_tilesets(&mut self, root: Element) {
        let mut listed = BTreeMap::new();
        for element in root.all("tileset") {
            let first = self.attempt(|_| element.required::<u32>("firstgid", 1..=MAX_ID));
            match first {
                Some(first) => _ = listed.insert(first, element),
                None => self.tilesets.broken = vec![Range { start: 0, end: u32::MAX }],
            }
        }
        // The last goes first, so that the spare gids after its tiles are known to the others.
        let mut end = u32::MAX;
        for (&first, &element) in listed.iter().rev() {
            if self.attempt(|reader| reader.open_tileset(element, first..end)).is_none() {
                self.tilesets.broken.push(first..end);
            }
            end = first;
        }
        let last = self.map.tilesets.len().saturating_sub(1);
        self.map.tilesets.reverse();
        self.map.tiles.iter_mut().for_each(|tile| tile.tileset = last - tile.tileset);
    }

    pub(super) fn template_tileset(&mut self, element: Element) -> Result<Gids, Diagnostic> {
        let path = element.file("source").map(|file| self.loader.files.find(&file)).transpose()?;
        match path.and_then(|path| self.tilesets.by_path.get(path)) {
            Some(gids) => Ok(*gids),
            None if self.tilesets.is_reading => {
                Err(element.error("a template of a collision shape cannot be a tile"))
            }
            None => self.open_tileset(element, self.spare_gid()..u32::MAX),
        }
    }

    fn spare_gid(&self) -> u32 {
        self.map.tile_slots.len().max(1) as u32
    }

    fn open_tileset(&mut self, element: Element, gids: Range<u32>) -> Result<Gids, Diagnostic> {
        let files = self.loader.files;
        let path = element.file("source").map(|file| files.find(&file)).transpose()?;
        self.tilesets.is_reading = true;
        let read = match path {
            None => self.read_tileset(element, gids),
            Some(path) => xml::with_root(files, path, "tileset", |root| {
                self.charge(root, root.file_size())?;
                self.read_tileset(root, gids)
            }),
        };
        self.tilesets.is_reading = false;
        let gids = read?;
        self.tilesets.by_path.extend(path.map(|path| (path.to_owned(), gids)));
        Ok(gids)
    }

    fn read_tileset(&mut self, element: Element, gids: Range<u32>) -> Result<Gids, Diagnostic> {
        let tileset = settings(element, gids.start)?;
        let mut tiles = self.cut_tiles(element)?;
        for described in element.all("tile") {
            if self.attempt(|reader| reader.read_tile(described, &mut tiles)).is_none() {
                self.tilesets.broken = vec![Range { start: 0, end: u32::MAX }];
            }
        }
        let count = tiles.last_key_value().map_or(0, |(id, _)| id + 1);
        let room = (gids.end - gids.start).min(count);
        let spare = self.spare_gid().max(gids.start + room);
        if spare + (count - room) > MAX_GID + 1 {
            return Err(element.error(format!("a map's tilesets may have {MAX_GID} tiles in all")));
        }
        let gids = Gids { first: gids.start, room, spare, count };
        let length = (spare + count - room) as usize;
        let slot = size_of::<u32>() + size_of::<Option<picture::Tile>>();
        self.charge(element, (length - self.map.tile_slots.len()) * slot)?;
        self.map.tile_slots.resize(length, u32::MAX);
        self.map.tile_set.tiles.resize(length, None);

        let ids: Vec<u32> = tiles.keys().copied().collect();
        for (id, mut tile) in tiles {
            // Tiled keeps the frames of tiles that have been removed, and shows nothing for them.
            for frame in &mut tile.animation {
                frame.gid = ids.binary_search(&frame.gid).map_or(0, |_| gids.of(frame.gid));
            }
            self.add_tile(element, &tileset, Tile { gid: gids.of(id), ..tile })?;
        }
        self.map.tilesets.push(tileset);
        Ok(gids)
    }

    /// The tiles of a tileset that is one image, by ID.
    fn cut_tiles(&mut self, element: Element) -> Result<BTreeMap<u32, Tile>, Diagnostic> {
        let image = element.child("image").map(|image| self.read_image(image)).transpose()?;
        let Some((image, whole)) = image.flatten() else { return Ok(BTreeMap::new()) };
        let size =
            [element.required("tilewidth", 1..=SIDE)?, element.required("tileheight", 1..=SIDE)?];
        let margin = element.int("margin", 0..=SIDE)?.unwrap_or(0);
        let spacing = element.int("spacing", 0..=SIDE)?.unwrap_or(0);
        let regions = grid(whole, size, margin, spacing).take(MAX_GID as usize + 1);
        self.charge(element, regions.len() * size_of::<Tile>())?;
        Ok((0..).zip(regions.map(|region| self.plain_tile(&image, region))).collect())
    }

    fn plain_tile(&self, image: &Arc<Image>, region: Region) -> Tile {
        Tile {
            gid: 0,
            tileset: self.map.tilesets.len(),
            image: Arc::clone(image),
            region,
            class: String::new(),
            properties: Properties::default(),
            animation: Vec::new(),
            shapes: Vec::new(),
        }
    }

    fn read_tile(
        &mut self,
        element: Element,
        tiles: &mut BTreeMap<u32, Tile>,
    ) -> Result<(), Diagnostic> {
        let id = element.required("id", 0..=MAX_ID)?;
        let image = element.child("image").map(|image| self.read_image(image)).transpose()?;
        if let Some((image, whole)) = image.flatten() {
            let side = |name, default| Ok(element.int(name, 0..=SIDE)?.unwrap_or(default));
            let (width, height) = (side("width", whole.width)?, side("height", whole.height)?);
            let region = Region::new(side("x", 0)?, side("y", 0)?, width, height);
            self.charge(element, size_of::<Tile>())?;
            tiles.insert(id, self.plain_tile(&image, region));
        }
        // What is said of a tile outlives it when its image shrinks.
        let Some(tile) = tiles.get_mut(&id) else { return Ok(()) };
        tile.class = element.class().unwrap_or_default().to_owned();
        tile.properties = properties::read(element)?;
        for frame in element.all("animation").flat_map(|animation| animation.all("frame")) {
            let gid = frame.required("tileid", 0..=MAX_ID)?;
            let milliseconds = frame.required("duration", 0..=i32::MAX.into())?;
            tile.animation.push(TileFrame { gid, milliseconds });
        }
        if let Some(group) = element.child("objectgroup") {
            tile.shapes = self.read_objects(group);
        }
        Ok(())
    }

    fn add_tile(
        &mut self,
        element: Element,
        tileset: &Tileset,
        tile: Tile,
    ) -> Result<(), Diagnostic> {
        let (mut image, mut region) = (Arc::clone(&tile.image), tile.region);
        let mut offset = tileset.offset.map(|along| along as i16);
        let cell = self.map.tile_size.map(|side| side as u16);
        if tileset.fit_to_grid && [region.width, region.height] != cell {
            let size = if tileset.keep_aspect { fitted(region, cell) } else { cell };
            self.charge(element, usize::from(size[0]) * usize::from(size[1]) * 4)?;
            image = Arc::new(resampled(&image, region, size));
            region = image.region();
            offset[0] += ((cell[0] - size[0]) / 2) as i16;
            offset[1] -= ((cell[1] - size[1]) / 2) as i16;
        }
        let set = &mut self.map.tile_set;
        let image = *self.tilesets.images.entry(Arc::as_ptr(&image)).or_insert_with(|| {
            set.images.push(image);
            set.images.len() as u32 - 1
        });
        set.tiles[tile.gid as usize] = Some(picture::Tile { image, region, offset });
        self.map.tile_slots[tile.gid as usize] = self.map.tiles.len() as u32;
        self.map.tiles.push(tile);
        Ok(())
    }
}

fn settings(element: Element, first_gid: u32) -> Result<Tileset, Diagnostic> {
    let offset = |axis| match element.child("tileoffset") {
        Some(offset) => Ok(offset.int(axis, -SIDE..=SIDE)?.unwrap_or(0)),
        None => Ok::<_, Diagnostic>(0),
    };
    let fills = [("stretch", false), ("preserve-aspect-fit", true)];
    Ok(Tileset {
        name: element.text("name"),
        first_gid,
        offset: [offset("x")?, offset("y")?],
        fit_to_grid: element.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
        keep_aspect: element.choice("fillmode", &fills)?,
        object_alignment: Alignment(element.choice("objectalignment", &ALIGNMENTS)?),
        properties: properties::read(element)?,
        site: element.site(),
    })
}

/// The largest size with the proportions of `region` that fits in `cell`.
fn fitted(region: Region, cell: [u16; 2]) -> [u16; 2] {
    let own = [region.width, region.height].map(|side| f64::from(side.max(1)));
    let scale = (f64::from(cell[0]) / own[0]).min(f64::from(cell[1]) / own[1]);
    own.map(|side| (side * scale).round() as u16)
}

/// A part of an image, stretched to `size` without smoothing.
pub fn resampled(image: &Image, region: Region, size: [u16; 2]) -> Image {
    let [width, height] = size.map(u32::from);
    let source = |at: u32, length: u32, start: u16, side: u16| {
        u32::from(start) + (2 * at + 1) * u32::from(side) / (2 * length)
    };
    let points = (0..height).flat_map(|y| {
        let y = source(y, height, region.y, region.height);
        (0..width).map(move |x| (source(x, width, region.x, region.width), y))
    });
    let fits = |start: u16, side: u16, length| u32::from(start) + u32::from(side.max(1)) <= length;
    let is_inside = fits(region.x, region.width, image.width())
        && fits(region.y, region.height, image.height());
    let pixels = match image.pixels() {
        Pixels::Indexed { indices, palette } if is_inside => Pixels::Indexed {
            indices: points.map(|(x, y)| indices[(y * image.width() + x) as usize]).collect(),
            palette: Arc::clone(palette),
        },
        _ => Pixels::TrueColour(points.map(|(x, y)| image.colour_at(x, y)).collect()),
    };
    Image::new(width, height, pixels)
}
