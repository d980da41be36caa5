//! The terrain and the objects' boxes, drawn over the game's picture in its own pixels.

use runtime_core::game::Game;
use runtime_core::physics::{Area, Loops, Surface, Survey, hit_box};
use runtime_core::picture::{Colour, Picture, Rect, View};
use runtime_core::script::{ClassId, Object, ObjectRef, fields};

const SOLID_TERRAIN: [Colour; 2] = [Colour::rgba(0, 255, 96, 110), Colour::rgba(255, 0, 255, 110)];
const ONE_WAY: Colour = Colour::rgb(255, 224, 0);
const HIT_BOX: Colour = Colour::rgb(255, 64, 64);
const SOLID_BOX: Colour = Colour::rgb(64, 200, 255);
/// An object with no box can be clicked within this many pixels of its place.
const POINT_REACH: i32 = 3;

#[derive(Clone, Copy, Default)]
pub struct Guides {
    /// For each collision layer.
    pub terrain: [bool; 2],
    pub boxes: bool,
    pub selected: Option<ObjectRef>,
}

impl Guides {
    pub fn show(&mut self, ui: &mut egui::Ui) {
        ui.checkbox(&mut self.boxes, "Boxes").on_hover_text("Red to touch, blue if solid");
        for (layer, shown) in self.terrain.iter_mut().enumerate() {
            ui.checkbox(shown, format!("Collision layer {layer}"))
                .on_hover_text("Yellow if one-way");
        }
    }

    /// The game's picture with the guides on it, unless none is on.
    pub fn draw(&self, game: &Game) -> Option<Picture> {
        let memory = &game.sim.memory;
        let selected = self.selected.and_then(|selected| memory.find_alive(selected));
        if self.terrain == [false; 2] && !self.boxes && selected.is_none() {
            return None;
        }
        let mut picture = game.picture().clone();
        picture.colour_map = None;
        for (screen, (area, corner)) in game.screens().into_iter().enumerate() {
            let mut view = picture.new_view(area);
            for layer in (0..2).filter(|&layer| self.terrain[layer]) {
                draw_terrain(&mut view, game, screen, corner, layer as u8);
            }
            for object in memory.all(ClassId::ROOT).filter(|_| self.boxes) {
                draw_box(&mut view, Marks::of(game, object, corner), HIT_BOX);
            }
            if self.boxes || self.terrain != [false; 2] {
                draw_obstacles(&mut view, game, corner);
            }
            if let Some(object) = selected {
                draw_box(&mut view, Marks::of(game, object, corner), Colour::WHITE);
            }
            picture.views.push(view);
        }
        Some(picture)
    }
}

/// The object with the smallest box that holds a pixel of the picture.
pub fn object_at(game: &Game, [x, y]: [i32; 2]) -> Option<ObjectRef> {
    let (screen, corner) = game.screens().into_iter().find(|(area, _)| area.contains(x, y))?;
    let under = game.sim.memory.all(ClassId::ROOT).filter_map(|object| {
        let Marks { place: [left, top], hit_box } = Marks::of(game, object, corner);
        let around =
            Rect::new(-POINT_REACH, -POINT_REACH, 2 * POINT_REACH + 1, 2 * POINT_REACH + 1);
        let area = hit_box.unwrap_or(around.moved(left, top));
        let size = i64::from(area.width) * i64::from(area.height);
        area.contains(x - screen.x, y - screen.y).then_some((size, object))
    });
    under.min_by_key(|&(size, _)| size).map(|(_, object)| game.sim.memory.reference(object))
}

/// Where an object is in a view.
struct Marks {
    place: [i32; 2],
    hit_box: Option<Rect>,
}

impl Marks {
    /// `corner` is the level's pixel at the view's top left.
    fn of(game: &Game, object: Object, corner: [i64; 2]) -> Self {
        let memory = &game.sim.memory;
        let corner = if memory.is_status(object) { [0; 2] } else { corner };
        let hit_box = hit_box(memory, &game.content().assets, object);
        let [left, top] = [fields::X, fields::Y].map(|field| memory.get(object, field));
        let Rect { x, y, .. } = in_view(Area { left, top, right: left, bottom: top }, corner);
        Self { place: [x, y], hit_box: hit_box.map(|area| in_view(area, corner)) }
    }
}

fn draw_box(view: &mut View, Marks { place: [x, y], hit_box }: Marks, colour: Colour) {
    hit_box.into_iter().for_each(|area| view.outline(area, colour));
    view.fill(Rect::new(-1, 0, 3, 1).moved(x, y), colour);
    view.fill(Rect::new(0, -1, 1, 3).moved(x, y), colour);
}

/// Solid objects, and the lines that move a body to the other collision layer.
fn draw_obstacles(view: &mut View, game: &Game, corner: [i64; 2]) {
    for (solid, surface) in game.sim.state.physics.solid_boxes() {
        let colour = if surface == Surface::Solid { SOLID_BOX } else { ONE_WAY };
        view.outline(in_view(solid.into(), corner), colour);
    }
    for line in game.sim.level.physics.switch_lines() {
        view.fill(in_view(line, corner), Colour::WHITE);
    }
}

fn draw_terrain(view: &mut View, game: &Game, screen: usize, corner: [i64; 2], layer: u8) {
    let sim = &game.sim;
    let [left, top] = corner.map(|at| at as i32);
    let mut runs: Vec<(Rect, Surface)> = Vec::new();
    let add = |[x, y]: [i32; 2], surface| match runs.last_mut() {
        Some((run, last)) if (run.right(), run.y, *last) == (x, y, surface) => run.width += 1,
        _ => runs.push((Rect::new(x, y, 1, 1), surface)),
    };
    let (loops, area) = (Loops::of(&sim.memory, screen), view.bounds().moved(left, top));
    Survey::default().terrain(&sim.level.physics, &sim.state.screen, loops, layer, area, add);
    for (run, surface) in runs {
        let colour =
            if surface == Surface::Solid { SOLID_TERRAIN[usize::from(layer)] } else { ONE_WAY };
        view.fill(in_view(run.into(), corner), colour);
    }
}

/// At least one pixel each way, so that a line shows.
fn in_view(area: Area, corner: [i64; 2]) -> Rect {
    let pixel = |at: f64, axis: usize| (at.floor() - corner[axis] as f64) as i32;
    let [width, height] =
        [area.right - area.left, area.bottom - area.top].map(|side| (side as i32).max(1));
    Rect::new(pixel(area.left, 0), pixel(area.top, 1), width, height)
}
