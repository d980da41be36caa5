//! A figure is a sprite's frame or a tile as it lies about its position. Objects, scenery and
//! `draw_sprite` all become figures, so that they flip, turn and round alike.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Scene;
use super::arts::Arts;
use crate::assets::{Assets, Map, SpriteId};
use crate::picture::{ArtId, Cell, Colour, Flip, Image, Rect, Sprite, Transform};
use crate::registers::Reg;
use crate::screen::scenery::TileLook;
use crate::screen::{alpha, narrow, pixel};
use crate::script::{Memory, Object, fields};

/// A sprite with one of these numbers stands for the one that a story variable names.
const VARIABLE_SPRITES: RangeInclusive<u32> = 101..=116;
/// The story variable for the first of those, which is `0x4020`.
const FIRST_SPRITE_VARIABLE: u32 = 0x20;
/// No figure reaches further than this from its position, so that its area fits a [`Rect`].
const MAX_REACH: f64 = (1 << 28) as f64;

/// The sprite that shows for an object's. A variable that names no sprite leaves it as it is.
#[inline]
pub fn shown_sprite(assets: &Assets, memory: &Memory, sprite: SpriteId) -> SpriteId {
    let number = assets.sprites.get(sprite).and_then(|sprite| sprite.number);
    let named = number.filter(|number| VARIABLE_SPRITES.contains(number)).and_then(|number| {
        let variable = Reg::story(FIRST_SPRITE_VARIABLE + number - VARIABLE_SPRITES.start());
        assets.sprite_numbered(memory.reg(variable) as u32)
    });
    named.unwrap_or(sprite)
}

/// A script's colour and opacity as one tint.
#[inline]
pub fn tint_of(colour: i64, opacity: f64) -> Colour {
    Colour::from_hex(colour as u32).with_alpha(alpha(opacity))
}

/// How a sprite or a tile is shown.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub sprite: Option<SpriteId>,
    pub frame: i64,
    pub palette: Option<SpriteId>,
    pub mirrored: [bool; 2],
    pub tint: Colour,
    pub scale: [f64; 2],
    pub degrees: f64,
}

impl Pose {
    pub(super) const PLAIN: Self = Self {
        sprite: None,
        frame: 0,
        palette: None,
        mirrored: [false; 2],
        tint: Colour::WHITE,
        scale: [1.0; 2],
        degrees: 0.0,
    };

    #[inline]
    pub(super) fn of(memory: &Memory, object: Object) -> Self {
        Self {
            sprite: memory.get(object, fields::SPRITE),
            frame: memory.get(object, fields::FRAME),
            palette: memory.get(object, fields::PALETTE),
            mirrored: [memory.get(object, fields::FLIP_X), memory.get(object, fields::FLIP_Y)],
            tint: tint_of(memory.get(object, fields::TINT), memory.get(object, fields::OPACITY)),
            scale: [memory.get(object, fields::SCALE_X), memory.get(object, fields::SCALE_Y)],
            degrees: memory.get(object, fields::ROTATION),
        }
    }

    #[inline]
    fn flip(&self) -> Flip {
        let [x, y] = self.mirrored.map(u8::from);
        Flip::from_bits_retain((x * Flip::HORIZONTAL.bits()) | (y * Flip::VERTICAL.bits()))
    }
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Sprite(SpriteId, Option<SpriteId>),
    Image(&'a Arc<Image>),
}

#[derive(Clone, Copy)]
pub struct Figure<'a> {
    source: Source<'a>,
    /// Its place is relative to the position, and its art is not yet known.
    sprite: Sprite,
    /// For one that is scaled or turned. Its place is relative to the position too.
    transform: Option<Transform>,
}

impl<'a> Figure<'a> {
    /// A sprite mirrors about its origin. Frames past the last go round again.
    #[inline(always)]
    pub fn of_sprite(scene: &Scene, pose: &Pose) -> Option<Self> {
        let id = shown_sprite(scene.assets, scene.memory, pose.sprite?);
        let sheet = scene.assets.sprites.get(id)?;
        let region = match sheet.frames.get(pose.frame as usize) {
            Some(&region) => region,
            None => sheet.frames[pose.frame.rem_euclid(sheet.frames.len() as i64) as usize],
        };
        let corner = |axis: usize, side: u16| match pose.mirrored[axis] {
            true => sheet.origin[axis].saturating_sub(side.into()),
            false => sheet.origin[axis].saturating_neg(),
        };
        let (x, y) = (corner(0, region.width), corner(1, region.height));
        let is_plain =
            pose.scale.map(f64::to_bits) == [1.0_f64.to_bits(); 2] && pose.degrees.to_bits() == 0;
        Some(Self {
            source: Source::Sprite(id, pose.palette),
            sprite: Sprite { x, y, art: ArtId(0), region, flip: pose.flip(), tint: pose.tint },
            transform: (!is_plain).then_some(Transform {
                x: 0.0,
                y: 0.0,
                scale: pose.scale,
                degrees: pose.degrees,
            }),
        })
    }

    /// A tile as Tiled draws an object: stretched over its box, and mirrored within it. `placed_at`
    /// gives the fraction of a pixel by which the map has it off the grid.
    pub fn of_tile(
        map: &'a Map,
        look: &TileLook,
        cell: Cell,
        pose: &Pose,
        placed_at: [f64; 2],
    ) -> Option<Self> {
        let tile = map.tile(cell.tile())?;
        let tileset = &map.tilesets[tile.tileset];
        let own = tile.region.size(Flip::empty()).map(f64::from);
        let mut stretch = [0, 1].map(|axis| look.size[axis] / own[axis]);
        if tileset.keep_aspect {
            stretch = [stretch[0].min(stretch[1]); 2];
        }
        let mut corner = [0, 1].map(|axis| {
            let margin = (look.size[axis] - own[axis] * stretch[axis]) / 2.0;
            margin - look.alignment[axis] * look.size[axis]
                + f64::from(tileset.offset[axis]) * stretch[axis]
        });
        if cell.flip().contains(Flip::DIAGONAL) {
            corner[1] += look.size[1] - look.size[0];
            stretch.reverse();
        }
        let [x, y] = [0, 1].map(|axis| corner[axis] * pose.scale[axis]);
        let (sin, cos) =
            if pose.degrees == 0.0 { (0.0, 1.0) } else { libm::sincos(pose.degrees.to_radians()) };
        let [off_x, off_y] = placed_at.map(|at| at - pixel(at) as f64);
        let (x, y) = (off_x + x * cos - y * sin, off_y + x * sin + y * cos);
        let scale = [0, 1].map(|axis| stretch[axis] * pose.scale[axis]);

        let sprite = Sprite {
            flip: cell.flip() ^ pose.flip(),
            tint: pose.tint,
            ..Sprite::new(ArtId(0), tile.region, 0, 0)
        };
        let source = Source::Image(&tile.image);
        Some(if scale == [1.0; 2] && pose.degrees == 0.0 {
            let [x, y] = [x, y].map(|at| narrow(pixel(at + 0.5)));
            Self { source, sprite: Sprite { x, y, ..sprite }, transform: None }
        } else {
            Self {
                source,
                sprite,
                transform: Some(Transform { x, y, scale, degrees: pose.degrees }),
            }
        })
    }

    /// A rectangle that holds all of it, relative to its position.
    #[inline(always)]
    pub fn area(&self) -> Rect {
        let area = self.sprite.area();
        let Some(Transform { x, y, scale, .. }) = self.transform else { return area };
        let furthest = |low: i32, high: i32| f64::from(low.unsigned_abs().max(high.unsigned_abs()));
        let across = furthest(area.x, area.right()) * scale[0].abs()
            + furthest(area.y, area.bottom()) * scale[1].abs();
        let reach = (across + x.abs() + y.abs()).min(MAX_REACH) as i32 + 1;
        Rect::new(-reach, -reach, 2 * reach, 2 * reach)
    }

    /// What to draw when its position is at a point of the view.
    #[inline(always)]
    pub fn at(
        &self,
        [x, y]: [i64; 2],
        assets: &Assets,
        arts: &mut Arts,
    ) -> (Sprite, Option<Transform>) {
        let art = match self.source {
            Source::Sprite(id, palette) => arts.sprite(assets, id, palette),
            Source::Image(image) => arts.image(image),
        };
        let sprite = Sprite { art, ..self.sprite };
        match self.transform {
            Some(turn) => {
                (sprite, Some(Transform { x: turn.x + x as f64, y: turn.y + y as f64, ..turn }))
            }
            None => (
                Sprite {
                    x: narrow(x + i64::from(sprite.x)),
                    y: narrow(y + i64::from(sprite.y)),
                    ..sprite
                },
                None,
            ),
        }
    }
}

/// How far below its position a sprite's feet are: at the bottom of its hit box, or of its frame.
pub fn drop_of_sprite(scene: &Scene, sprite: SpriteId) -> f64 {
    let sheet = scene.assets.sprites.get(shown_sprite(scene.assets, scene.memory, sprite));
    sheet.map_or(0.0, |sheet| {
        sheet.hit_box.map_or(f64::from(sheet.size[1]) - f64::from(sheet.origin[1]), |area| {
            area.bottom().into()
        })
    })
}
