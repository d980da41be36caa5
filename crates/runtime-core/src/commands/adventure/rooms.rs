//! Commands for the room, its areas and costumes.

use super::library;
use crate::adventure::{Area, AreaKind, Point, feet, set_feet};
use crate::assets::{MapObject, Sprite, SpriteId};
use crate::commands::{Topic, commands};
use crate::diagnostic::Diagnostic;
use crate::registers::loose;
use crate::screen::shown_sprite;
use crate::script::{Fault, Object, Text};
use crate::sim::Sim;

pub const TOPIC: Topic = commands! { "Adventure rooms":
    /// Switches the room's areas of that name on or off, until the room is left.
    changes fn set_area(sim, name: Text, on: bool) {
        let (level, name) = (sim.level.clone(), sim.memory.text(name).to_owned());
        let (areas, state) = (&level.adventure.areas, &mut sim.state.adventure);
        sim.memory.charge(areas.len() + 8 * level.adventure.polygon_count)?;
        let before = state.switched.clone();
        named(areas, &name)?.for_each(|area| area.switch(on, &mut state.switched));
        if state.switched != before {
            state.walks.values_mut().for_each(|walk| walk.points = None);
        }
    }

    /// Whether an area of that name is switched on.
    works fn area_is_on(sim, name: Text) -> bool {
        sim.memory.charge(sim.level.adventure.areas.len() / 8)?;
        let mut areas = named(&sim.level.adventure.areas, sim.memory.text(name))?;
        areas.any(|area| area.is_on(&sim.state.adventure.switched))
    }

    /// Starts the game again from `setup` at the next frame, keeping only `profile` variables.
    changes fn restart_game(sim) {
        library(sim)?;
        sim.state.adventure.restart_is_due = true;
    }

    reads fn stands_in(sim, object: Object, kind: AreaKind) -> bool { area_under(sim, object, kind).is_some() }

    reads fn walk_area_under(sim, object: Object) -> i64 {
        area_under(sim, object, AreaKind::WalkArea).map_or(0, |area| area.number)
    }

    changes fn move_into_walk_area(sim, object: Object, number: i64) {
        let from = feet(&sim.memory, object);
        let areas = sim.level.adventure.areas.iter().filter(|area| area.number == number && number != 0);
        let points = areas.flat_map(|area| &area.polygons).map(|polygon| polygon.nearest(from));
        let nearest = points.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
        set_feet(&mut sim.memory, object, nearest.unwrap_or(from));
    }

    reads fn room_left(sim) -> f64 { sim.level.adventure.bounds.low.x }
    reads fn room_top(sim) -> f64 { sim.level.adventure.bounds.low.y }
    reads fn room_right(sim) -> f64 { sim.level.adventure.bounds.high.x }
    reads fn room_bottom(sim) -> f64 { sim.level.adventure.bounds.high.y }

    reads fn room_property(sim, name: Text, otherwise: f64) -> f64 {
        sim.level.adventure.property(sim.memory.text(name)).unwrap_or(otherwise)
    }

    reads fn has_map_object(sim, id: i64) -> bool { standing_place(sim, id).is_some() }
    reads fn standing_x(sim, id: i64) -> f64 { standing_place(sim, id).unwrap_or_default().x }
    reads fn standing_y(sim, id: i64) -> f64 { standing_place(sim, id).unwrap_or_default().y }

    reads fn wants_point_and_click(sim) -> bool {
        sim.content.assets.game.adventure.as_ref().is_some_and(|def| def.point_and_click)
    }

    reads fn costume_number(sim, costume: Option<SpriteId>) -> i64 {
        sprite(sim, costume).and_then(|sprite| sprite.number).unwrap_or(0).into()
    }

    reads fn costume_frame(sim, costume: Option<SpriteId>, set: i64, image: i64) -> i64 {
        sprite(sim, costume).map_or(0, |sprite| frame_of(sprite, set, image))
    }
};

fn named<'a>(areas: &'a [Area], name: &'a str) -> Result<impl Iterator<Item = &'a Area>, Fault> {
    let mut found = areas.iter().filter(move |area| area.name == name).peekable();
    if found.peek().is_none() {
        let error = Diagnostic::error(format!("this room has no area named `{name}`"));
        return Err(error.suggest(name, areas.iter().map(|area| &area.name)).into());
    }
    Ok(found)
}

fn area_under(sim: &Sim, object: Object, kind: AreaKind) -> Option<&Area> {
    let (point, switched) = (feet(&sim.memory, object), &sim.state.adventure.switched);
    let mut areas = sim.level.adventure.areas.iter();
    areas.find(|area| area.kind == kind && area.is_on(switched) && area.contains(point))
}

/// Where one stands to use a map object: where its properties say, or else at the middle of its foot.
fn standing_place(sim: &Sim, id: i64) -> Option<Point> {
    let mut objects = sim.level.map.as_ref()?.objects();
    let (layer, object): (_, &MapObject) =
        objects.find(|(_, object)| i64::from(object.id) == id)?;
    let foot = Point::from(object.top_left()) + Point::new(object.width / 2.0, object.height);
    let foot = foot + layer.offset.into();
    let stated = |name| object.properties.iter().find(|p| loose(&p.name) == name)?.float().ok();
    Some(Point::new(stated("walktox").unwrap_or(foot.x), stated("walktoy").unwrap_or(foot.y)))
}

fn sprite(sim: &Sim, id: Option<SpriteId>) -> Option<&Sprite> {
    let assets = &sim.content.assets;
    assets.sprites.get(shown_sprite(assets, &sim.memory, id?))
}

/// Sets and images count from 1. One that the sheet does not have gives the nearest that it has.
fn frame_of(sprite: &Sprite, set: i64, image: i64) -> i64 {
    let [row, column] = [set, image].map(|number| number.clamp(1, i32::MAX.into()) as usize - 1);
    let is_the_set = |name: &str| name.strip_prefix("set").is_some_and(|n| n.parse() == Ok(set));
    if let Some(animation) = sprite.animations.iter().find(|own| is_the_set(&own.name)) {
        return animation.frames[column.min(animation.frames.len() - 1)].frame.into();
    }
    let frames = &sprite.frames;
    let columns = frames.iter().take_while(|frame| frame.y == frames[0].y).count();
    let row = row.min((frames.len() - 1) / columns);
    (row * columns + column).min(frames.len() - 1) as i64
}
