//! What a room's map means to an adventure: its areas, and the outlines of its hot-spots.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::walk::{Bounds, Floor, Point, Polygon};
use crate::assets::{ActDef, Assets, Layer, LayerKind, Map, MapObject, Properties, Shape};
use crate::diagnostic::Diagnostic;
use crate::picture::TileGrid;
use crate::registers::loose;
use crate::script::{Program, script_enum};

/// The most corners in all of a room's drawn areas, counting the points at which their edges cross.
/// Finding the outline takes time by the square of this.
const MAX_DRAWN_CORNERS: usize = 8192;
/// The most rectangles that a room's tiles may make, once neighbours are joined.
const MAX_TILE_AREAS: usize = 65_536;
/// How far feet keep from solid tiles, so that a body does not seem to stand in the wall.
pub const CLEARANCE: Point = Point::new(4.0, 2.0);
const ELLIPSE_CORNERS: u32 = 16;

/// The numbers that the library reads from a map's properties.
const PROPERTIES: [&str; 9] =
    ["horizon", "north", "east", "south", "west", "far_y", "far_scale", "near_y", "near_scale"];

script_enum! {
    /// Each is named as its class is in Tiled.
    pub enum AreaKind { WalkArea, Obstacle, WaterArea, SignalArea, CoverArea }
}

impl AreaKind {
    fn of_class(class: &str) -> Option<Self> {
        let class = Some(class).filter(|class| !class.is_empty()).map(loose)?;
        Self::NAMES.iter().position(|name| loose(name) == class).map(|at| Self::ALL[at])
    }
}

pub struct Area {
    pub kind: AreaKind,
    pub name: String,
    /// A walk area's number, or 0.
    pub number: i64,
    /// A map object's ID, or a layer's index negated. Saves name an area by it.
    pub id: i64,
    starts_on: bool,
    pub polygons: Vec<Arc<Polygon>>,
}

impl Area {
    /// `switched` holds the areas that are not as the map has them.
    pub fn is_on(&self, switched: &BTreeSet<i64>) -> bool {
        self.starts_on != switched.contains(&self.id)
    }

    pub fn switch(&self, on: bool, switched: &mut BTreeSet<i64>) {
        if on == self.starts_on {
            switched.remove(&self.id)
        } else {
            switched.insert(self.id)
        };
    }

    pub fn contains(&self, point: Point) -> bool {
        self.polygons.iter().any(|polygon| polygon.contains(point))
    }
}

/// What is worked out once from a level's files, and never changes.
#[derive(Default)]
pub struct AdventureLevel {
    /// From the first pixel to the last.
    pub bounds: Bounds,
    pub areas: Arc<[Area]>,
    /// The polygons in all the areas.
    pub polygon_count: usize,
    /// By map ID and relative to the object's position, for those whose shape is not their box.
    pub outlines: FxHashMap<i64, Polygon>,
    properties: Vec<(&'static str, f64)>,
}

impl AdventureLevel {
    pub fn load(
        assets: &Assets,
        program: &Program,
        _act: &ActDef,
        map: Option<&Arc<Map>>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let Some(map) = map.filter(|_| assets.game.adventure.is_some()) else {
            let size = assets.game.resolution.map(f64::from).into();
            return Ok(Self { bounds: pixels(Point::default(), size), ..Self::default() });
        };
        let mut areas = drawn_areas(map)?;
        areas.extend(tile_areas(map)?);
        let mut properties = Vec::new();
        for name in PROPERTIES {
            properties.extend(map.properties.float(name)?.map(|value| (name, value)));
        }
        let outlines = map.objects().filter(|(_, object)| {
            !matches!(object.shape, Shape::Rectangle) && program.find_class(&object.class).is_some()
        });
        let outlines = outlines.filter_map(|(_, object)| {
            Some((object.id.into(), outline(object, Point::new(-object.x, -object.y))?))
        });
        let rect = map.bounds;
        Ok(Self {
            bounds: pixels(
                [rect.x, rect.y].map(f64::from).into(),
                [rect.width, rect.height].map(f64::from).into(),
            ),
            polygon_count: areas.iter().map(|area| area.polygons.len()).sum(),
            areas: areas.into(),
            outlines: outlines.collect(),
            properties,
        })
    }

    pub fn property(&self, name: &str) -> Option<f64> {
        self.properties.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }

    pub fn floor(&self, limits: Bounds, switched: &BTreeSet<i64>) -> Floor {
        let all = |kind| self.areas.iter().filter(move |area| area.kind == kind);
        let polygons = |kind| {
            let on = all(kind).filter(|area| area.is_on(switched));
            on.flat_map(|area| area.polygons.iter().cloned()).collect()
        };
        let grounds = all(AreaKind::WalkArea).next().map(|_| polygons(AreaKind::WalkArea));
        Floor::new(limits, grounds, polygons(AreaKind::Obstacle))
    }
}

fn pixels(low: Point, size: Point) -> Bounds {
    Bounds { low, high: low + Point::new(size.x.max(1.0) - 1.0, size.y.max(1.0) - 1.0) }
}

fn starts_on(properties: &Properties) -> Result<bool, Diagnostic> {
    properties.get("enabled").map_or(Ok(true), |property| property.bool())
}

fn drawn_areas(map: &Map) -> Result<Vec<Area>, Diagnostic> {
    let (mut areas, mut edges, mut corners, mut walk_areas) = (Vec::new(), Vec::new(), 0, 0);
    for (layer, object) in map.objects() {
        let class = if object.class.is_empty() { &layer.class } else { &object.class };
        let Some(kind) = AreaKind::of_class(class) else { continue };
        let polygon = outline(object, layer.offset.into()).ok_or_else(|| {
            object.site.error(format!("a `{class}` must be a polygon, a rectangle or an ellipse"))
        })?;
        for edge in polygon.edges() {
            corners += edges.iter().filter(|&&earlier| edge.meets(earlier)).count().max(1);
            edges.push(edge);
            if corners > MAX_DRAWN_CORNERS {
                let most = format!("{MAX_DRAWN_CORNERS} corners and crossings");
                return Err(object.site.error(format!("a room's areas may have {most} in all")));
            }
        }
        let is_walk_area = kind == AreaKind::WalkArea;
        walk_areas += i64::from(is_walk_area);
        let number = object.properties.int("number")?.unwrap_or(walk_areas);
        areas.push(Area {
            kind,
            name: object.name.clone(),
            number: if is_walk_area { number } else { 0 },
            id: object.id.into(),
            starts_on: starts_on(&object.properties)?,
            polygons: vec![Arc::new(polygon)],
        });
    }
    Ok(areas)
}

fn outline(object: &MapObject, offset: Point) -> Option<Polygon> {
    let size = Point::new(object.width, object.height);
    let points = match &object.shape {
        Shape::Polygon(points) | Shape::Polyline(points) => {
            points.iter().map(|&point| point.into()).collect()
        }
        _ if size.x <= 0.0 || size.y <= 0.0 => return None,
        Shape::Ellipse => (0..ELLIPSE_CORNERS)
            .map(|at| {
                libm::sincos(std::f64::consts::TAU * f64::from(at) / f64::from(ELLIPSE_CORNERS))
            })
            .map(|(sin, cos)| Point::new(size.x * (1.0 + cos), size.y * (1.0 + sin)) * 0.5)
            .collect(),
        _ => {
            let low = Point::from(object.top_left()) - Point::new(object.x, object.y);
            Bounds { low, high: low + size }.corners().to_vec()
        }
    };
    Some(Polygon::new(points.iter().map(|at| Point::from(object.to_map([at.x, at.y])) + offset)))
}

/// One area for each kind that a tile layer has cells of. A `solid` layer is an obstacle.
fn tile_areas(map: &Map) -> Result<Vec<Area>, Diagnostic> {
    let tile_kinds: Vec<_> = map.tiles.iter().map(|tile| AreaKind::of_class(&tile.class)).collect();
    let (mut areas, mut count) = (Vec::new(), 0);
    for (index, layer) in map.layers.iter().enumerate() {
        let LayerKind::Tiles(grid) = &layer.kind else { continue };
        let solid = layer.properties.flag("solid")?.then_some(AreaKind::Obstacle);
        let layer_kind = AreaKind::of_class(&layer.class).or(solid);
        let kinds = AreaKind::ALL.iter().map(|&kind| Some(kind));
        for kind in kinds.filter(|kind| layer_kind == *kind || tile_kinds.contains(kind)).flatten()
        {
            let cells = join_cells(grid, |gid| {
                map.tile_index(gid).is_some_and(|at| tile_kinds[at].or(layer_kind) == Some(kind))
            });
            count += cells.len();
            if count > MAX_TILE_AREAS {
                let message = format!("a room's tiles may make {MAX_TILE_AREAS} separate areas");
                return Err(layer.site.error(message));
            }
            let polygons = cells.into_iter().map(|cells| cover(map, layer, kind, cells));
            areas.push(Area {
                kind,
                name: layer.name.clone(),
                number: 0,
                id: -1 - index as i64,
                starts_on: starts_on(&layer.properties)?,
                polygons: polygons.collect(),
            });
        }
    }
    areas.retain(|area| !area.polygons.is_empty());
    Ok(areas)
}

fn cover(map: &Map, layer: &Layer, kind: AreaKind, cells: Bounds) -> Arc<Polygon> {
    let [width, height] = map.tile_size.map(f64::from);
    let corners = [cells.low, cells.high].map(|at| Point::new(at.x * width, at.y * height));
    let margin = if kind == AreaKind::Obstacle { CLEARANCE } else { Point::default() };
    let bounds = Bounds::around(corners).moved(layer.offset.into()).grown(margin);
    Arc::new(Polygon::new(bounds.corners()))
}

/// The chosen cells as rectangles: the runs of each row, joined to the same run in the row above.
fn join_cells(grid: &TileGrid, is_chosen: impl Fn(u32) -> bool) -> Vec<Bounds> {
    let extent = grid.extent();
    let (mut rectangles, mut latest) = (Vec::<Bounds>::new(), FxHashMap::<_, usize>::default());
    for row in extent.y..extent.y + extent.height {
        let is_in = |column| is_chosen(grid.cell(column, row).tile());
        let mut columns = extent.x..extent.x + extent.width;
        while let Some(start) = columns.find(|&column| is_in(column)) {
            let end = columns.find(|&column| !is_in(column)).unwrap_or(columns.end);
            let [low, high] =
                [[start, row], [end, row + 1]].map(|at| Point::from(at.map(f64::from)));
            match latest.get(&(start, end)).map(|&at| &mut rectangles[at]) {
                Some(above) if above.high.y == low.y => above.high = high,
                _ => {
                    latest.insert((start, end), rectangles.len());
                    rectangles.push(Bounds { low, high });
                }
            }
        }
    }
    rectangles
}
