//! Reads layers, folding each group's settings and properties into the layers inside it.

use std::sync::Arc;

use super::xml::Element;
use super::{Reader, properties, tilesets};
use crate::assets::{ImageLayer, Layer, LayerKind, ObjectLayer, Properties, Site};
use crate::diagnostic::Diagnostic;
use crate::picture::Colour;

/// Each layer is visited on every frame.
const MAX_LAYERS: usize = 1024;

impl Layer {
    /// The settings of the map itself, seen as a group.
    pub(super) fn outermost() -> Self {
        Self {
            name: String::new(),
            class: String::new(),
            visible: true,
            opacity: 1.0,
            tint: Colour::WHITE,
            offset: [0.0; 2],
            parallax: [1.0; 2],
            repeat: [false; 2],
            properties: Properties::default(),
            kind: LayerKind::Image(ImageLayer { image: None }),
            site: Site::default(),
        }
    }
}

impl Reader<'_> {
    pub(super) fn read_layers(&mut self, parent: Element, group: &Layer) {
        for element in parent.children() {
            if matches!(element.tag(), "layer" | "imagelayer" | "objectgroup" | "group") {
                self.attempt(|reader| reader.read_layer(element, group));
            }
        }
    }

    fn read_layer(&mut self, element: Element, group: &Layer) -> Result<(), Diagnostic> {
        let layer = self.read_settings(element, group)?;
        let kind = match element.tag() {
            "layer" => LayerKind::Tiles(self.read_grid(element)?),
            "imagelayer" => LayerKind::Image(self.read_image_layer(element)?),
            "objectgroup" => LayerKind::Objects(ObjectLayer {
                top_down: element.choice("draworder", &[("topdown", true), ("index", false)])?,
                objects: self.read_objects(element),
            }),
            _ => {
                element.check_depth()?;
                self.read_layers(element, &layer);
                return Ok(());
            }
        };
        self.map.layers.push(Layer { kind, ..layer });
        match self.map.layers.len() - 1 {
            MAX_LAYERS => Err(element.error(format!("a map may have {MAX_LAYERS} layers"))),
            _ => Ok(()),
        }
    }

    fn read_settings(&mut self, element: Element, group: &Layer) -> Result<Layer, Diagnostic> {
        if let Some(mode) = element.get("mode").filter(|&mode| mode != "normal") {
            let message = format!("the blend mode `{mode}` is drawn as `normal`");
            self.warn(|| element.site_of("mode").warning(message));
        }
        let properties = self.inherit(element, properties::read(element)?, &group.properties)?;
        // Before Tiled 0.15, an image layer had a position instead of an offset.
        let has_position = element.tag() == "imagelayer" && element.get("offsetx").is_none();
        let position = if has_position { element.floats(["x", "y"], 0.0)? } else { [0.0; 2] };
        let offset = element.floats(["offsetx", "offsety"], 0.0)?;
        let parallax = element.floats(["parallaxx", "parallaxy"], 1.0)?;
        let repeats = |attribute, property| {
            Ok::<_, Diagnostic>(
                element.flag(attribute)? == Some(true) || properties.flag(property)?,
            )
        };
        Ok(Layer {
            name: element.text("name"),
            class: element.text("class"),
            visible: group.visible && element.flag("visible")?.unwrap_or(true),
            opacity: group.opacity * element.float("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
            tint: group.tint.times(element.colour("tintcolor").unwrap_or(Colour::WHITE)),
            offset: [0, 1].map(|axis| group.offset[axis] + offset[axis] + position[axis]),
            parallax: [0, 1].map(|axis| (group.parallax[axis] * parallax[axis]).clamp(-1e9, 1e9)),
            repeat: [repeats("repeatx", "repeat_x")?, repeats("repeaty", "repeat_y")?],
            properties,
            site: element.site(),
            ..Layer::outermost()
        })
    }

    fn read_image_layer(&mut self, element: Element) -> Result<ImageLayer, Diagnostic> {
        let image = element.child("image").map(|image| self.read_image(image)).transpose()?;
        let Some((image, region)) = image.flatten() else { return Ok(ImageLayer { image: None }) };
        if region == image.region() {
            return Ok(ImageLayer { image: Some(image) });
        }
        self.charge(element, usize::from(region.width) * usize::from(region.height) * 4)?;
        let frame = tilesets::resampled(&image, region, [region.width, region.height]);
        Ok(ImageLayer { image: Some(Arc::new(frame)) })
    }
}
