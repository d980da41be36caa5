//! Turns the state into a picture description.
//!
//! Each screen is a view of the level and then a dry view for its HUD and the fade. Over both
//! screens lies a last view of the whole picture. A view's contents are gathered as items, sorted
//! by [`Depth`], and drawn in that order.

mod arts;
mod figures;
mod marks;
mod objects;
mod planes;

pub use figures::{Pose, shown_sprite, tint_of};

use self::arts::Arts;
use self::planes::{LayerView, Pass};
use super::paint::Canvas;
use super::viewport::AXES;
use super::{
    Align, Clock, Painting, ScreenLevel, ScreenState, Segment, TextStyle, built_in_font, narrow,
    place_of, screen_count, text, video,
};
use crate::assets::{Assets, Map};
use crate::picture::{Colour, Picture, Rect, Sprite, Transform, View, Water};
use crate::registers as reg;
use crate::script::{Memory, Object};

/// All that a picture is made from.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub assets: &'a Assets,
    pub memory: &'a Memory,
    pub state: &'a ScreenState,
    pub level: &'a ScreenLevel,
    pub map: Option<&'a Map>,
    pub painting: &'a Painting,
    pub fps: f32,
}

impl Scene<'_> {
    fn time(&self) -> u64 {
        self.state.tile_clock.since(Clock(0))
    }

    fn sorts_by_feet(&self) -> bool {
        self.state.sort_by_feet.unwrap_or(self.level.sort_by_feet)
    }
}

/// How a view looks at the level. A HUD's looks at the origin.
#[derive(Clone, Copy, Default)]
struct Lens {
    screen: usize,
    /// The level's pixel at the top left corner, with the shake.
    corner: [i64; 2],
    size: [i32; 2],
    background_offset: [i64; 2],
    loops: [Option<Segment>; 2],
}

impl Lens {
    fn of(memory: &Memory, screen: usize) -> Self {
        let (area, corner) = place_of(memory, screen);
        Self {
            screen,
            corner,
            size: [area.width, area.height],
            background_offset: AXES.each_ref().map(|axis| memory.reg_word(axis.offset[screen])),
            loops: [0, 1].map(|axis| Segment::of(memory, screen, axis)),
        }
    }
}

/// Greater is nearer the viewer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Depth {
    /// The priority, and below it the Y of the feet where those are sorted.
    level: i64,
    /// The map's objects in Tiled's order, and then the others in spawn order.
    turn: u64,
}

impl Depth {
    #[inline]
    fn new(priority: i32, feet: i32, turn: u64) -> Self {
        Self { level: i64::from(priority) << 32 | i64::from(feet as u32 ^ 1 << 31), turn }
    }
}

#[derive(Clone, Copy)]
enum Item {
    Sprite(Sprite),
    /// A place in [`Describer::turned`].
    Turned(u32),
    Plane(u32, Pass),
    /// A place in [`Painting::strokes`], and where in the view its origin is.
    Stroke(u32, [i32; 2]),
}

/// The buffers that describing needs, kept from frame to frame.
#[derive(Default)]
pub struct Describer {
    arts: Arts,
    items: Vec<(Depth, Item)>,
    turned: Vec<(Sprite, Transform)>,
    /// The status objects, found while the level's were gathered.
    status: Vec<Object>,
    /// How the view that is being described sees each layer.
    layers: Vec<LayerView>,
    /// The gid that each tile animation shows.
    tile_frames: Vec<u32>,
    ripple: Vec<i32>,
    line_scroll: Vec<i32>,
}

impl Describer {
    pub fn describe(&mut self, scene: &Scene, picture: &mut Picture) {
        let [width, height] = scene.assets.game.resolution;
        self.arts.begin(scene, std::mem::take(picture));
        self.arts.picture.reset(width, height);
        self.tile_frames.clear();
        self.tile_frames.extend(scene.level.traits.frames_at(scene.time()));
        for screen in 0..screen_count(scene.memory) {
            let lens = Lens::of(scene.memory, screen);
            let (area, _) = place_of(scene.memory, screen);
            self.add_view(area, |this, view| this.level(scene, &lens, view));
            self.add_view(area, |this, view| {
                this.hud(scene, &Lens { screen, size: lens.size, ..Lens::default() }, view)
            });
        }
        self.add_view(self.arts.picture.area(), |this, view| this.overlay(scene, view));
        *picture = std::mem::take(&mut self.arts.picture);
        picture.colour_map = video::colour_map(scene.memory.reg(reg::VIDEO_MODE));
    }

    fn add_view(&mut self, area: Rect, fill: impl FnOnce(&mut Self, &mut View)) {
        let mut view = self.arts.picture.new_view(area);
        fill(self, &mut view);
        if !view.draws().is_empty() {
            self.arts.picture.views.push(view);
        }
    }

    fn level(&mut self, scene: &Scene, lens: &Lens, view: &mut View) {
        let line = narrow(scene.memory.reg_word(reg::WATER_LEVEL) - lens.corner[1]);
        view.water = (line < lens.size[1])
            .then(|| Water { line, wash: scene.state.water.wash(&scene.level.water) });
        let background = scene.map.and_then(|map| map.background).unwrap_or(Colour::BLACK);
        view.fill(view.bounds(), Colour::BLACK.washed(background));
        self.gather_planes(scene, lens, line);
        self.gather_scenery(scene);
        self.gather_objects(scene, lens);
        self.gather_strokes(scene, lens, Canvas::Level);
        self.draw_items(scene, view);
    }

    fn hud(&mut self, scene: &Scene, lens: &Lens, view: &mut View) {
        self.gather_status_objects(scene, lens);
        self.gather_strokes(scene, lens, Canvas::Screen);
        self.draw_items(scene, view);
        view.fill(view.bounds(), scene.state.fade.veil());
    }

    fn overlay(&mut self, scene: &Scene, view: &mut View) {
        self.gather_strokes(scene, &Lens::default(), Canvas::Picture);
        self.draw_items(scene, view);
        if scene.memory.reg(reg::GAME_FLAGS) & reg::FPS_DISPLAY_FLAG != 0 {
            let style = TextStyle {
                align: Align::Right,
                outline: Some(Colour::BLACK),
                ..TextStyle::plain(Colour::WHITE)
            };
            let (font, corner) = (built_in_font(), [i64::from(view.area.width) - 4, 2]);
            text::draw(
                view,
                font,
                self.arts.plain(&font.image),
                &format!("{:.0} FPS", scene.fps),
                corner,
                &style,
            );
        }
    }

    fn draw_items(&mut self, scene: &Scene, view: &mut View) {
        let mut items = std::mem::take(&mut self.items);
        items.sort_by_key(|&(depth, _)| depth);
        for (_, item) in &items {
            match *item {
                Item::Sprite(sprite) => view.sprite(sprite),
                Item::Turned(at) => {
                    view.transformed(self.turned[at as usize].0, self.turned[at as usize].1)
                }
                Item::Plane(layer, pass) => self.draw_plane(scene, layer as usize, pass, view),
                Item::Stroke(at, origin) => self.draw_stroke(scene, at as usize, origin, view),
            }
        }
        items.clear();
        self.items = items;
        self.turned.clear();
    }
}
