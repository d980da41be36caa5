//! Reads objects. One takes what it does not say itself from its template, and then its tile.

use std::rc::Rc;

use super::xml::{self, Element};
use super::{Reader, properties};
use crate::assets::{FileRef, MapObject, Shape};
use crate::diagnostic::Diagnostic;
use crate::picture::Cell;

/// Turns a gid as a file writes it into the map's, since a template numbers tiles its own way.
type Numbering<'a> = &'a dyn Fn(u32) -> u32;

impl Reader<'_> {
    pub(super) fn read_objects(&mut self, group: Element) -> Vec<MapObject> {
        let objects = group.all("object");
        objects.filter_map(|element| self.attempt(|reader| reader.read_placed(element))).collect()
    }

    fn read_placed(&mut self, element: Element) -> Result<MapObject, Diagnostic> {
        let template = element.file("template").map(|file| self.template(&file)).transpose()?;
        let mut object = self.read_object(element, template.flatten().as_deref(), &|gid| gid)?;
        if let Shape::Tile { cell, .. } = object.shape
            && let Some(tile) = self.map.tile(cell.tile())
        {
            let (region, inherited) = (tile.region, tile.properties.clone());
            if object.class.is_empty() {
                object.class.clone_from(&tile.class);
            }
            for (side, own) in
                [(&mut object.width, region.width), (&mut object.height, region.height)]
            {
                if *side == 0.0 {
                    *side = own.into();
                }
            }
            object.properties = self.inherit(element, object.properties, &inherited)?;
        }
        let shape_bytes = match &object.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => size_of_val(&points[..]),
            Shape::Text(text) => text.len(),
            _ => 0,
        };
        let text_bytes = object.name.len() + object.class.len();
        self.charge(element, size_of::<MapObject>() + text_bytes + shape_bytes)?;
        Ok(object)
    }

    /// Gives `None` for one that is already reported as broken.
    fn template(&mut self, file: &FileRef) -> Result<Option<Rc<MapObject>>, Diagnostic> {
        let files = self.loader.files;
        let path = files.find(file)?;
        if let Some(known) = self.templates.get(path) {
            return Ok(known.clone());
        }
        // This also ends a circle, where a tile's collision shape names the template again.
        self.templates.insert(path, None);
        let object = xml::with_root(files, path, "template", |root| self.read_template(root))?;
        let object = Some(Rc::new(object));
        self.templates.insert(path, object.clone());
        Ok(object)
    }

    fn read_template(&mut self, root: Element) -> Result<MapObject, Diagnostic> {
        self.charge(root, root.file_size())?;
        let object =
            root.child("object").ok_or_else(|| root.error("this template has no object"))?;
        let Some(tileset) = root.child("tileset") else {
            return self.read_object(object, None, &|gid| gid);
        };
        let first_gid: u32 = tileset.required("firstgid", 1..=u32::MAX.into())?;
        let gids = self.template_tileset(tileset)?;
        let numbering = |gid: u32| gid.checked_sub(first_gid).map_or(gid, |id| gids.of(id));
        self.read_object(object, None, &numbering)
    }

    fn read_object(
        &mut self,
        element: Element,
        template: Option<&MapObject>,
        numbering: Numbering,
    ) -> Result<MapObject, Diagnostic> {
        let blank = MapObject { visible: true, opacity: 1.0, ..MapObject::default() };
        let base = template.unwrap_or(&blank);
        let [x, y] = element.floats(["x", "y"], 0.0)?;
        Ok(MapObject {
            id: element.int("id", 0..=u32::MAX.into())?.unwrap_or(0),
            name: element.get("name").unwrap_or(&base.name).to_owned(),
            class: element.class().unwrap_or(&base.class).to_owned(),
            x,
            y,
            width: element.float("width")?.unwrap_or(base.width),
            height: element.float("height")?.unwrap_or(base.height),
            rotation: element.float("rotation")?.unwrap_or(base.rotation),
            visible: element.flag("visible")?.unwrap_or(base.visible),
            opacity: element.float("opacity")?.unwrap_or(base.opacity).clamp(0.0, 1.0),
            shape: self.read_shape(element, numbering)?.unwrap_or_else(|| base.shape.clone()),
            properties: self.inherit(element, properties::read(element)?, &base.properties)?,
            site: element.site(),
        })
    }

    fn read_shape(
        &self,
        object: Element,
        numbering: Numbering,
    ) -> Result<Option<Shape>, Diagnostic> {
        let cell = object.int("gid", 0..=u32::MAX.into())?.map(Cell);
        if let Some(written) = cell.filter(|cell| cell.tile() != 0) {
            let cell = written.with_tile(numbering(written.tile()));
            if !self.knows(cell.tile()) {
                return Err(Self::unknown_tile(&object.site_of("gid"), written.tile()));
            }
            let tileset = self.map.tile(cell.tile()).map(|tile| &self.map.tilesets[tile.tileset]);
            return Ok(tileset.map(|set| Shape::Tile { cell, alignment: set.object_alignment }));
        }
        let shape = |child: Element| match child.tag() {
            "ellipse" => Some(Ok(Shape::Ellipse)),
            "capsule" => Some(Ok(Shape::Capsule)),
            "point" => Some(Ok(Shape::Point)),
            "polygon" => Some(points(child).map(Shape::Polygon)),
            "polyline" => Some(points(child).map(Shape::Polyline)),
            "text" => Some(Ok(Shape::Text(child.content().to_owned()))),
            _ => None,
        };
        object.children().find_map(shape).transpose()
    }
}

fn points(element: Element) -> Result<Vec<[f64; 2]>, Diagnostic> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some([xml::coordinate(x)?, xml::coordinate(y)?])
    };
    let parse = |text: &str| text.split_ascii_whitespace().map(point).collect();
    Ok(element.parsed("points", "pairs such as `0,0 16,8`", parse)?.unwrap_or_default())
}
