//! The things that a player can point at, bump into and talk to: hot-spots, and any object that has
//! a `talk` handler.

use super::room::CLEARANCE;
use super::{AdventureLevel, Bounds, Library, Point};
use crate::assets::Assets;
use crate::picture::Rect;
use crate::screen::shown_sprite;
use crate::script::{Event, Memory, Object, fields};

/// How near one actor's feet may come to another's.
const PERSONAL_SPACE: Point = Point::new(11.0, 7.0);
/// Half the size of a thing that has no size of its own.
const HALF_A_TILE: Point = Point::new(8.0, 8.0);
/// A talker reaches for the point this far in front, and takes what is nearly as near to that.
const REACH: f64 = 10.0;
const GRASP: f64 = 8.0;

pub fn feet(memory: &Memory, object: Object) -> Point {
    Point::new(memory.get(object, fields::X), memory.get(object, fields::Y))
}

pub fn set_feet(memory: &mut Memory, object: Object, point: Point) {
    memory.set(object, fields::X, point.x);
    memory.set(object, fields::Y, point.y);
}

pub struct Spots<'a> {
    pub memory: &'a Memory,
    pub assets: &'a Assets,
    pub level: &'a AdventureLevel,
    pub library: &'a Library,
}

impl Spots<'_> {
    /// The smallest thing at a point, which is the one most likely meant.
    pub fn under(&self, point: Point, except: Object) -> Option<Object> {
        let is_hit = |&spot: &Object| match self.outline(spot) {
            Some(outline) => outline.contains(point - feet(self.memory, spot)),
            None => self.bounds(spot).contains(point),
        };
        let area = |spot| self.bounds(spot).size().x * self.bounds(spot).size().y;
        self.enabled(except).filter(is_hit).min_by(|&a, &b| area(a).total_cmp(&area(b)))
    }

    /// What someone who faces that way can talk to. Those who can answer come before scenery.
    pub fn in_front_of(&self, talker: Object, facing: Point) -> Option<Object> {
        let hand = feet(self.memory, talker) + facing * REACH;
        let near = self.enabled(talker).filter_map(|spot| {
            let gap = self.footprint(spot).nearest(hand).distance(hand);
            let rank = if self.is_solid(spot) || self.can_talk(spot) { gap } else { gap + GRASP };
            (gap <= GRASP).then_some((rank, spot))
        });
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, spot)| spot)
    }

    /// The places that a walker may not step into. One that it is already in lets it out.
    pub fn in_the_way_of(&self, walker: Object) -> Vec<Bounds> {
        let from = feet(self.memory, walker);
        let solid = self.all(walker).filter(|&spot| self.is_solid(spot));
        solid.map(|spot| self.footprint(spot)).filter(|place| !place.contains(from)).collect()
    }

    pub fn can_talk(&self, object: Object) -> bool {
        self.memory.program().handler(self.memory.class_of(object), Event::Talk).is_some()
    }

    /// The box around a thing's outline, or else its own box, or else its sprite's frame.
    pub fn bounds(&self, spot: Object) -> Bounds {
        let get = |field| self.memory.get::<f64>(spot, field);
        let half = Point::new(get(fields::WIDTH), get(fields::HEIGHT)) * 0.5;
        let own = Bounds::at(Point::new(get(fields::BOX_X), get(fields::BOX_Y))).grown(half);
        let is_drawn_actor = self.is_actor(spot) && self.frame(spot).is_some();
        let bounds = self.outline(spot).map(|outline| outline.bounds);
        let bounds = bounds.or((half.x > 0.0 && !is_drawn_actor).then_some(own));
        let bounds = bounds.or_else(|| self.frame(spot));
        bounds.unwrap_or(Bounds::default().grown(HALF_A_TILE)).moved(feet(self.memory, spot))
    }

    fn frame(&self, spot: Object) -> Option<Bounds> {
        let memory = self.memory;
        let shown = shown_sprite(self.assets, memory, memory.get(spot, fields::SPRITE)?);
        let sprite = self.assets.sprites.get(shown)?;
        let ([left, top], [width, height]) = (sprite.origin, sprite.size.map(|side| side as i32));
        // A short hit box is for the feet, and a tall one for the body.
        let body = sprite.hit_box.filter(|body| body.height > height / 2);
        let body = body.unwrap_or(Rect::new(-left, -top, width, height));
        let across = if memory.get(spot, fields::FLIP_X) { -1.0 } else { 1.0 };
        let (x, y) =
            (across * memory.get(spot, fields::SCALE_X), memory.get(spot, fields::SCALE_Y));
        let corners = [[body.x, body.y], [body.right(), body.bottom()]];
        let corners = corners.map(|corner| Point::from(corner.map(f64::from)));
        Some(Bounds::around(corners.map(|corner| Point::new(corner.x * x, corner.y * y))))
    }

    fn outline(&self, spot: Object) -> Option<&super::walk::Polygon> {
        self.level.outlines.get(&self.memory.get(spot, fields::MAP_ID))
    }

    fn footprint(&self, spot: Object) -> Bounds {
        if self.is_actor(spot) {
            Bounds::at(feet(self.memory, spot)).grown(PERSONAL_SPACE)
        } else {
            self.bounds(spot).grown(CLEARANCE)
        }
    }

    fn is_actor(&self, spot: Object) -> bool {
        self.memory.is_a(spot, self.library.actor)
    }

    fn is_hotspot(&self, spot: Object) -> bool {
        self.memory.is_a(spot, self.library.hotspot)
    }

    fn is_solid(&self, spot: Object) -> bool {
        !self.is_hotspot(spot) || self.memory.get(spot, self.library.solid)
    }

    fn all(&self, except: Object) -> impl Iterator<Item = Object> {
        let memory = self.memory;
        let talkers = memory.listeners(Event::Talk).iter().copied();
        let others = talkers.filter(|&spot| memory.is_alive(spot) && !self.is_hotspot(spot));
        memory.all(self.library.hotspot).chain(others).filter(move |&spot| {
            // A shape from the map counts though it is never drawn.
            let is_there = match memory.get(spot, fields::SPRITE) {
                Some(_) => memory.get(spot, fields::VISIBLE),
                None if !self.is_actor(spot) => true,
                None => memory.get(spot, fields::MAP_ID) != 0 || self.can_talk(spot),
            };
            spot != except && is_there && !memory.is_a(spot, self.library.item)
        })
    }

    fn enabled(&self, except: Object) -> impl Iterator<Item = Object> {
        let is_enabled =
            |&spot: &Object| !self.is_hotspot(spot) || self.memory.get(spot, self.library.enabled);
        self.all(except).filter(is_enabled)
    }
}
