//! Objects placed on a map, and collision shapes drawn on a tile.

use super::Properties;
use crate::assets::Site;
use crate::picture::Cell;

#[derive(Clone, Debug, Default)]
pub struct MapObject {
    pub id: u32,
    pub name: String,
    /// Its own, or else its template's or its tile's.
    pub class: String,
    /// The point that it turns about: the top left corner of a box, or a tile's alignment point.
    /// The layer's offset is not included.
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// In degrees, clockwise.
    pub rotation: f64,
    pub visible: bool,
    pub opacity: f64,
    pub shape: Shape,
    /// Its own, over its template's, over its tile's.
    pub properties: Properties,
    pub site: Site,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    /// Points are relative to the object's position, before rotation.
    Polygon(Vec<[f64; 2]>),
    Polyline(Vec<[f64; 2]>),
    Text(String),
    /// A tile stretched to the object's width and height.
    Tile {
        cell: Cell,
        alignment: Alignment,
    },
}

/// A point of a box, as fractions of its width and height from the top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alignment(pub [f64; 2]);

impl MapObject {
    /// The top left corner of its box before rotation.
    pub fn top_left(&self) -> [f64; 2] {
        let [across, down] = match self.shape {
            Shape::Tile { alignment, .. } => alignment.0,
            _ => [0.0, 0.0],
        };
        [self.x - across * self.width, self.y - down * self.height]
    }

    /// Where a point relative to the object's position lies once the object is rotated.
    pub fn to_map(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (sin, cos) = match self.rotation.rem_euclid(360.0) {
            0.0 => (0.0, 1.0),
            90.0 => (1.0, 0.0),
            180.0 => (0.0, -1.0),
            270.0 => (-1.0, 0.0),
            degrees => libm::sincos(degrees.to_radians()),
        };
        [self.x + x * cos - y * sin, self.y + x * sin + y * cos]
    }
}
