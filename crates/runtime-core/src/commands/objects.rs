//! Commands for objects and the map's markers. `spawn` and `all` are part of the language.

use super::{Topic, commands};
use crate::assets::{Layer, MapObject, SpriteId};
use crate::diagnostic::Diagnostic;
use crate::script::{ClassId, Fault, Object, ObjectRef, Text, fields};
use crate::sim::Sim;

/// Looking at this many objects costs a unit of work.
const OBJECTS_PER_WORK: usize = 8;

pub const TOPICS: &[Topic] = &[commands! { "Objects":
    /// Stops an object's events at once, and its scripts at their next wait. Its fields stay usable
    /// until the frame ends. `none`, or an object that is gone, is harmless.
    changes fn destroy(sim, object: ObjectRef) {
        if let Some(object) = sim.memory.find(object) {
            sim.memory.destroy(object);
        }
    }

    /// Whether a reference names an object that has not been destroyed.
    reads fn alive(sim, object: ObjectRef) -> bool { sim.memory.find_alive(object).is_some() }

    /// The number of live objects of a kind and its subtypes.
    works fn count(sim, kind: Option<ClassId>) -> i64 {
        let Some(kind) = kind else { return Ok(0) };
        sim.memory.charge(sim.memory.roster(kind).len() / OBJECTS_PER_WORK)?;
        sim.memory.all(kind).count() as i64
    }

    /// The earliest live object of a kind, or `none`. The result has that kind's type.
    works fn first(sim, kind: Option<ClassId>) -> ObjectRef {
        let Some(kind) = kind else { return Ok(0) };
        let roster = sim.memory.roster(kind);
        let dead = roster.iter().take_while(|&&object| !sim.memory.is_alive(object)).count();
        let first = roster.get(dead).map(|&object| sim.memory.reference(object));
        sim.memory.charge(dead / OBJECTS_PER_WORK)?;
        first.unwrap_or_default()
    }

    /// The live object of a kind that is nearest to a point, or `none`. The result has that kind's type.
    works fn nearest(sim, kind: Option<ClassId>, x: f64, y: f64) -> ObjectRef {
        let Some(kind) = kind else { return Ok(0) };
        sim.memory.charge(sim.memory.roster(kind).len() / 4)?;
        let memory = &sim.memory;
        let distance = |object| {
            let (dx, dy) = (memory.get(object, fields::X) - x, memory.get(object, fields::Y) - y);
            (dx * dx + dy * dy).min(f64::MAX)
        };
        let nearest = memory.all(kind).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        nearest.map_or(ObjectRef::NONE, |object| memory.reference(object))
    }

    /// An object's kind, which `spawn` can take.
    reads fn kind_of(sim, object: Object) -> Option<ClassId> { Some(sim.memory.class_of(object)) }

    /// The object that the map's object of that name spawned, or `none`.
    works fn find_object(sim, name: Text) -> ObjectRef {
        let (level, memory) = (&sim.level, &mut sim.memory);
        memory.charge((level.placements.len() + memory.roster(ClassId::ROOT).len()) / OBJECTS_PER_WORK)?;
        let placement = level.placements.iter().find(|placement| placement.name == memory.text(name));
        let object = placement.and_then(|placement| {
            memory.all(placement.class).find(|&o| memory.get(o, fields::MAP_ID) == i64::from(placement.id))
        });
        object.map_or(ObjectRef::NONE, |object| memory.reference(object))
    }

    /// The sprite with that name, for a name that is worked out as the game runs.
    works fn find_sprite(sim, name: Text) -> Option<SpriteId> {
        let (sprites, name) = (&sim.content.assets.sprites, sim.memory.text(name));
        let unknown = || Diagnostic::error(format!("there is no sprite `{name}`")).suggest(name, sprites.names());
        Some(sprites.id(name).ok_or_else(unknown)?)
    }

    /// The sprite whose `number` in game.toml is that, or `none`.
    reads fn find_sprite(sim, number: i64) -> Option<SpriteId> {
        u32::try_from(number).ok().and_then(|number| sim.content.assets.sprite_numbered(number))
    }

    /// Whether the map has an object with that name.
    works fn has_marker(sim, name: Text) -> bool {
        charge_for_search(sim)?;
        find_marker(sim, name).is_some()
    }

    /// The X of the map's object with that name, as Tiled shows it.
    works fn marker_x(sim, name: Text) -> f64 { marker(sim, name, |layer, object| layer.offset[0] + object.x)? }

    /// Its Y.
    works fn marker_y(sim, name: Text) -> f64 { marker(sim, name, |layer, object| layer.offset[1] + object.y)? }

    /// Its width.
    works fn marker_width(sim, name: Text) -> f64 { marker(sim, name, |_, object| object.width)? }

    /// Its height.
    works fn marker_height(sim, name: Text) -> f64 { marker(sim, name, |_, object| object.height)? }
}];

fn map_objects(sim: &Sim) -> impl Iterator<Item = (&Layer, &MapObject)> {
    sim.level.map.iter().flat_map(|map| map.objects())
}

fn charge_for_search(sim: &mut Sim) -> Result<(), Fault> {
    sim.memory.charge(map_objects(sim).count() / OBJECTS_PER_WORK)
}

fn find_marker(sim: &Sim, name: Text) -> Option<(&Layer, &MapObject)> {
    map_objects(sim).find(|(_, object)| object.name == sim.memory.text(name))
}

fn marker(sim: &mut Sim, name: Text, measure: fn(&Layer, &MapObject) -> f64) -> Result<f64, Fault> {
    charge_for_search(sim)?;
    let Some((layer, object)) = find_marker(sim, name) else {
        let name = sim.memory.text(name);
        let error = Diagnostic::error(format!("this level's map has no object named `{name}`"));
        return Err(error.suggest(name, map_objects(sim).map(|(_, object)| &object.name)).into());
    };
    Ok(measure(layer, object))
}
