//! A scene as a game would state it, before the picture description resolves its rules.

use std::sync::Arc;

use runtime_core::picture::{
    Art, ArtId, Cell, Colour, ColourMap, Picture, Plane, Rect, Sprite, TileGrid, TileSet,
    Transform, Water, Wrap,
};

pub struct Scene {
    pub size: [u32; 2],
    pub arts: Vec<Art>,
    pub screens: Vec<Screen>,
    pub colour_map: Option<Arc<ColourMap>>,
}

pub struct Screen {
    pub area: Rect,
    pub water: Option<Water>,
    pub things: Vec<Thing>,
}

pub enum Thing {
    Sprite(Sprite),
    Turned(Sprite, Transform),
    Fill(Rect, Colour),
    Layer(Layer),
}

/// Its tile set's images are the scene's, in order.
pub struct Layer {
    pub tiles: TileSet,
    pub grid: TileGrid,
    pub scroll: [i64; 2],
    pub line_scroll: Vec<i32>,
    pub wrap: [Option<Wrap>; 2],
    pub tint: Colour,
    /// A script's change to every cell of one column.
    pub edit: (i32, Cell),
}

impl Layer {
    pub fn shown(&self, column: i32, cell: Cell) -> Cell {
        if column == self.edit.0 { self.edit.1 } else { cell }
    }
}

impl Scene {
    pub fn describe(&self) -> Picture {
        let mut picture = Picture::new(self.size[0], self.size[1]);
        let arts: &[ArtId] =
            &Vec::from_iter(self.arts.iter().map(|art| picture.add_art(art.clone())));
        picture.colour_map = self.colour_map.clone();
        for screen in &self.screens {
            let mut view = picture.new_view(screen.area);
            view.water = screen.water;
            for thing in &screen.things {
                match *thing {
                    Thing::Sprite(sprite) => view.sprite(sprite),
                    Thing::Turned(sprite, transform) => view.transformed(sprite, transform),
                    Thing::Fill(area, colour) => view.fill(area, colour),
                    Thing::Layer(ref layer @ Layer { scroll, wrap, tint, .. }) => {
                        let Layer { grid, tiles, line_scroll, .. } = layer;
                        let plane = Plane { grid, tiles, arts, scroll, line_scroll, wrap, tint };
                        view.plane(&plane, |column, _, cell| layer.shown(column, cell));
                    }
                }
            }
            picture.views.push(view);
        }
        picture
    }
}
