//! Turns a picture into what the shaders read: quads, stamps and colours.
//!
//! Each sprite, fill, warp and band is one instanced quad, clipped here. Its numbers are relative
//! to the picture's corner, so a shader needs nothing but its own pixel's position.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use runtime_core::picture::{ArtId, Colour, Draw, Picture, Rect, Sprite, Strips, Warp};

use crate::compose::{self, ArtSlots, Inks, Pass, Pixel, Walk};

/// In place of a palette's address. `shaders.wgsl` has the same two.
const TRUE_COLOUR: i32 = -1;
const NO_TILE: i32 = -2;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// Left, top, right and bottom, in clip space.
    edges: [f32; 4],
    /// A sprite's walk and palette; a band's offset, first stamp and cell width; or a warp's
    /// start, region's address and palette.
    where_from: [i32; 4],
    /// The tint and the wash, then a warp's stride and the size of its region.
    shade: [i32; 4],
    /// A warp's steps across and down.
    steps: [i32; 4],
}

/// Which pipeline draws a quad.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Program {
    /// The fragment shader's name.
    pub entry: &'static str,
    /// Whether the art may be tinted or true-colour.
    pub shaded: bool,
}

#[derive(Default)]
pub struct Quads {
    pub quads: Vec<Quad>,
    pub batches: Vec<(Program, Range<u32>)>,
    /// A walk and a palette for each visible cell.
    pub stamps: Vec<[i32; 4]>,
    /// The colour map, if there is one, then each palette in use and each fill's colour.
    pub colours: Vec<Pixel>,
    palettes: ArtSlots<i32>,
}

impl Quads {
    /// `starts` says where each art's image is in the table of images.
    pub fn describe(&mut self, picture: &Picture, starts: &[u32]) {
        self.quads.clear();
        self.batches.clear();
        self.stamps.clear();
        self.colours.clear();
        self.palettes.forget(picture.arts.len());
        if let Some(map) = &picture.colour_map {
            self.colours.extend(map.entries().iter().copied().map(compose::premultiply));
        }
        for pass in compose::passes(picture) {
            self.palettes.begin_pass(pass.water);
            Writer { to: self, picture, starts, pass }.write();
        }
    }
}

/// Writes one pass's quads.
struct Writer<'a> {
    to: &'a mut Quads,
    picture: &'a Picture,
    starts: &'a [u32],
    pass: Pass<'a>,
}

impl Writer<'_> {
    fn write(&mut self) {
        for draw in self.pass.draws {
            match draw {
                Draw::Sprite(sprite) => self.sprite(*sprite),
                Draw::Strips(strips) => self.strips(strips),
                Draw::Fill(area, colour) => self.fill(*area, self.pass.fill_colour(*colour)),
                Draw::Warp(warp) => self.warp(warp),
            }
        }
    }

    fn sprite(&mut self, sprite: Sprite) {
        let image = &self.picture.arts[sprite.art.0 as usize].image;
        let Some(sprite) = compose::trimmed(sprite, image) else { return };
        let Some(area) = sprite.area().intersection(self.pass.clip) else { return };
        let Walk { start, across, down } = Walk::new(image, sprite.region, sprite.flip);
        let [x, y] = self.in_picture(sprite.x, sprite.y);
        let start = (self.start(sprite.art) + start)
            .wrapping_sub(x.wrapping_mul(across))
            .wrapping_sub(y.wrapping_mul(down));
        let palette = self.palette(sprite.art);
        let quad = self.quad(area, [start, across, down, palette], sprite.tint);
        self.push("sprite", palette == TRUE_COLOUR || sprite.tint != Colour::WHITE, quad);
    }

    /// A fill is a sprite that stays on an index of zero, with a palette of one colour.
    fn fill(&mut self, area: Rect, colour: Colour) {
        let Some(area) = area.intersection(self.pass.clip) else { return };
        let quad = self.quad(area, [0, 0, 0, self.to.colours.len() as i32], Colour::WHITE);
        self.to.colours.push(compose::premultiply(colour));
        self.push("sprite", false, quad);
    }

    fn strips(&mut self, strips: &Strips) {
        let first = self.to.stamps.len() as i32;
        let mut shaded = strips.tint != Colour::WHITE;
        for stamp in &strips.stamps {
            let entry = stamp.map_or([0, 0, 0, NO_TILE], |stamp| {
                let image = &self.picture.arts[stamp.art.0 as usize].image;
                let Walk { start, across, down } =
                    Walk::new(image, strips.region(stamp), stamp.flip);
                [self.start(stamp.art) + start, across, down, self.palette(stamp.art)]
            });
            shaded |= entry[3] == TRUE_COLOUR;
            self.to.stamps.push(entry);
        }
        for band in self.pass.bands(strips) {
            let [x, y] = self.in_picture(band.area.x, band.area.y);
            let [left, top] = band.offset.map(i32::from);
            let words = [left - x, top - y, first + band.first as i32, strips.cell_size[0].into()];
            self.push("band", shaded, self.quad(band.area, words, strips.tint));
        }
    }

    fn warp(&mut self, warp: &Warp) {
        let image = &self.picture.arts[warp.art.0 as usize].image;
        let Some(warp) = self.pass.warp(warp, image) else { return };
        let [x, y] = self.in_picture(warp.area.x, warp.area.y);
        let [u, v] = warp.source_at(-x, -y);
        let Walk { start, down, .. } = Walk::new(image, warp.region, Default::default());
        let palette = self.palette(warp.art);
        let mut quad =
            self.quad(warp.area, [u, v, self.start(warp.art) + start, palette], warp.tint);
        quad.shade[2] = down;
        quad.shade[3] = i32::from(warp.region.width) | i32::from(warp.region.height) << 16;
        quad.steps = bytemuck::cast([warp.across, warp.down]);
        self.push("warp", true, quad);
    }

    fn in_picture(&self, x: i32, y: i32) -> [i32; 2] {
        [x + self.pass.origin[0], y + self.pass.origin[1]]
    }

    fn start(&self, art: ArtId) -> i32 {
        self.starts[art.0 as usize] as i32
    }

    fn palette(&mut self, art: ArtId) -> i32 {
        let Quads { palettes, colours, .. } = self.to;
        *palettes.slot(art.0 as usize).get_or_insert_with(|| {
            let inks = Inks::of(&self.picture.arts[art.0 as usize], self.pass.water);
            if inks.palette.is_none() {
                return TRUE_COLOUR;
            }
            colours.extend(inks.table());
            colours.len() as i32 - 256
        })
    }

    fn quad(&self, area: Rect, where_from: [i32; 4], tint: Colour) -> Quad {
        let clip_space = |x, y| {
            let [x, y] = self.in_picture(x, y).map(|at| at as f32 * 2.0);
            [x / self.picture.width as f32 - 1.0, 1.0 - y / self.picture.height as f32]
        };
        let edges = [clip_space(area.x, area.y), clip_space(area.right(), area.bottom())];
        let wash = self.pass.water.unwrap_or(Colour::CLEAR);
        let shade = [bytemuck::cast(tint), bytemuck::cast(wash), 0, 0];
        Quad { edges: bytemuck::cast(edges), where_from, shade, steps: [0; 4] }
    }

    fn push(&mut self, entry: &'static str, shaded: bool, quad: Quad) {
        let (program, at) = (Program { entry, shaded }, self.to.quads.len() as u32);
        self.to.quads.push(quad);
        match self.to.batches.last_mut() {
            Some((last, quads)) if *last == program => quads.end += 1,
            _ => self.to.batches.push((program, at..at + 1)),
        }
    }
}
