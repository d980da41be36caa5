//! Reads a `.tmx` file, and the tilesets, templates and images that it names.
//!
//! Tilesets are read first, wherever the file has them. A fault in one tileset, layer or object is
//! recorded and the reading goes on, so that one run reports them all.

mod cells;
mod layers;
mod objects;
mod properties;
mod tilesets;
mod xml;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::tilesets::Tilesets;
use self::xml::{Element, MAX_COORDINATE};
use super::{Layer, LayerKind, Map, MapObject, Value};
use crate::assets::MAX_FAULTS;
use crate::assets::art::{Loader, Sheet};
use crate::assets::palette::parse_colour;
use crate::diagnostic::Diagnostic;
use crate::picture::{Image, MAX_IMAGE_SIDE, Rect, Region, RenderOrder};

const SIDE: i64 = MAX_IMAGE_SIDE as i64;

pub fn load(path: &str, loader: Loader) -> Result<Map, Vec<Diagnostic>> {
    let files = loader.files;
    let read = |root: Element| Ok(Reader::new(root, loader)?.read(root));
    xml::with_root(files, path, "map", read).map_err(|fault| vec![fault])?
}

struct Reader<'a> {
    loader: Loader<'a>,
    map: Map,
    infinite: bool,
    order: RenderOrder,
    tilesets: Tilesets,
    /// By path. `None` is one that is already reported as broken.
    templates: FxHashMap<&'a str, Option<Rc<MapObject>>>,
    faults: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn new(root: Element, loader: Loader<'a>) -> Result<Self, Diagnostic> {
        if let Some(other) = root.get("orientation").filter(|&kind| kind != "orthogonal") {
            let message = format!("this map is {other}, and hblank draws only orthogonal maps");
            return Err(root
                .site_of("orientation")
                .error(message)
                .help("in Tiled, open Map > Map Properties and set Orientation to Orthogonal"));
        }
        let tile_size: [i64; 2] =
            [root.required("tilewidth", 1..=SIDE)?, root.required("tileheight", 1..=SIDE)?];
        let side = |name, step| Ok(root.required::<i64>(name, 0..=MAX_COORDINATE / step)? * step);
        let (width, height) = (side("width", tile_size[0])?, side("height", tile_size[1])?);
        let order = |leftward, upward| RenderOrder { leftward, upward };
        let orders = [
            ("right-down", order(false, false)),
            ("right-up", order(false, true)),
            ("left-down", order(true, false)),
            ("left-up", order(true, true)),
        ];
        let map = Map {
            class: root.text("class"),
            tile_size: tile_size.map(|side| side as u32),
            bounds: Rect::new(0, 0, width as i32, height as i32),
            background: root.colour("backgroundcolor"),
            parallax_origin: root.floats(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
            site: root.site(),
            ..Map::default()
        };
        Ok(Self {
            loader,
            map,
            infinite: root.flag("infinite")?.unwrap_or(false),
            order: root.choice("renderorder", &orders)?,
            tilesets: Tilesets::default(),
            templates: FxHashMap::default(),
            faults: Vec::new(),
        })
    }

    fn read(mut self, root: Element) -> Result<Map, Vec<Diagnostic>> {
        self.attempt(|reader| reader.charge(root, root.file_size()));
        self.map.properties = self.attempt(|_| properties::read(root)).unwrap_or_default();
        self.read_tilesets(root);
        self.read_layers(root, &Layer::outermost());
        if self.infinite {
            self.map.bounds = self.extent_of_tiles().unwrap_or(self.map.bounds);
        }
        if !self.faults.is_empty() {
            return Err(self.faults);
        }
        self.warn_of_lost_objects();
        Ok(Map { holdings: self.loader.finish(), ..self.map })
    }

    /// Runs one part of the reading and records its fault, unless there is no point in going on.
    fn attempt<T>(&mut self, part: impl FnOnce(&mut Self) -> Result<T, Diagnostic>) -> Option<T> {
        if self.faults.len() >= MAX_FAULTS || self.loader.is_spent() {
            return None;
        }
        part(self).map_err(|fault| self.faults.push(fault)).ok()
    }

    fn charge(&mut self, element: Element, bytes: usize) -> Result<(), Diagnostic> {
        let too_large = |cause| element.error(format!("the map is too large: {cause}"));
        self.loader.charge(bytes).map_err(too_large)
    }

    fn warn(&mut self, warning: impl FnOnce() -> Diagnostic) {
        if self.map.warnings.len() < MAX_FAULTS {
            self.map.warnings.push(warning());
        }
    }

    /// An `<image>`, and the part of it that Tiled shows: of an Aseprite file, the first frame.
    fn read_image(&mut self, element: Element) -> Result<Option<(Arc<Image>, Region)>, Diagnostic> {
        let key = element.parsed("trans", "a colour such as ff00ff", parse_colour)?;
        let sheet = match (element.file("source"), element.child("data")) {
            (Some(file), _) => self.loader.sheet(&file, key)?,
            (None, Some(data)) => {
                let broken = |cause| data.error(format!("cannot load this image: {cause}"));
                let sheet = Sheet::decode(&cells::base64(data)?, key).map_err(broken)?;
                self.loader.charge_image(&sheet.image).map_err(broken)?;
                Arc::new(sheet)
            }
            (None, None) => return Ok(None),
        };
        Ok(Some((Arc::clone(&sheet.image), sheet.frames[0])))
    }

    fn extent_of_tiles(&self) -> Option<Rect> {
        let extents = self.map.layers.iter().filter_map(|layer| match &layer.kind {
            LayerKind::Tiles(grid) => Some(grid.extent()),
            _ => None,
        });
        let Rect { x, y, width, height } = cells::union(extents)?;
        let [across, down] = self.map.tile_size.map(|side| side as i32);
        Some(Rect::new(x * across, y * down, width * across, height * down))
    }

    /// Tiled keeps a reference to an object that has been deleted.
    fn warn_of_lost_objects(&mut self) {
        let ids: rustc_hash::FxHashSet<_> =
            self.map.objects().map(|(_, object)| object.id).collect();
        let properties = self.map.objects().flat_map(|(_, object)| object.properties.iter());
        let lost = properties.filter_map(|property| match property.value {
            Value::Object(id) if id != 0 && !ids.contains(&id) => {
                Some(property.site.warning(format!("the map has no object with the ID {id}")))
            }
            _ => None,
        });
        let lost: Vec<_> = lost.take(MAX_FAULTS).collect();
        self.map.warnings.extend(lost);
    }
}
