//! Turns a picture into what the shaders read: quads, stamps and colours.
//!
//! Each sprite, fill and warp is one instanced quad, clipped here, and a plane is one or two.
//! A quad's numbers are relative to the picture's corner, so a shader needs only its pixel's position.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use runtime_core::picture::{ArtId, Band, Colour, Draw, Picture, Rect, Sprite, Strips, Warp};

use super::{bands, hidden};
use crate::compose::{self, ArtSlots, Inks, Pass, Pixel, Walk};

/// In place of a palette's address. `shaders.wgsl` has the same two.
const TRUE_COLOUR: i32 = -1;
const NO_TILE: i32 = -2;
/// Past this many draw calls, a costlier style is kept rather than make another.
const FEW_BATCHES: usize = 64;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// Left, top, right and bottom, in clip space.
    edges: [f32; 4],
    /// A sprite's walk and palette; a grid's offset, first stamp and stride; a line-scrolled plane's
    /// first line; or a warp's start, region's address and palette.
    where_from: [i32; 4],
    /// The tint and the wash, then a warp's stride and the size of its region.
    shade: [i32; 4],
    /// A warp's steps across and down, or the size of a plane's cells.
    steps: [i32; 4],
}

/// Which pipeline draws a quad.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Program {
    /// The fragment shader's name.
    pub entry: &'static str,
    pub style: Style,
}

/// How much work a pixel takes. Each style can draw whatever an earlier one can.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Style {
    /// Indexed art whose colours are each opaque or wholly transparent, which needs no blending.
    CutOut,
    Blended,
    /// Tinted or true-colour art.
    Shaded,
}

impl Style {
    fn of(colours: &[Pixel]) -> Self {
        let is_cut_out = colours.iter().all(|colour| matches!(colour >> 24, 0 | 255));
        if is_cut_out { Self::CutOut } else { Self::Blended }
    }

    fn with_tint(self, tint: Colour) -> Self {
        if tint == Colour::WHITE { self } else { Self::Shaded }
    }
}

#[derive(Default)]
pub struct Quads {
    pub quads: Vec<Quad>,
    pub batches: Vec<(Program, Range<u32>)>,
    /// A walk and a palette for each visible cell, and an entry for each line of a plane.
    pub stamps: Vec<[i32; 4]>,
    /// The colour map, if there is one, then each palette in use and each fill's colour.
    pub colours: Vec<Pixel>,
    /// What the picture is cleared to, which stands for a first fill that covers it all.
    pub background: Colour,
    palettes: ArtSlots<(i32, Style)>,
}

impl Quads {
    /// `starts` says where each art's image is in the table of images.
    pub fn describe(&mut self, picture: &Picture, starts: &[u32], skip_hidden: bool) {
        self.background = Colour::BLACK;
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
            let parts =
                if skip_hidden { hidden::showing_parts(&pass, &picture.arts) } else { Vec::new() };
            Writer { to: self, picture, starts, pass }.write(&parts);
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
    fn write(&mut self, showing_parts: &[Rect]) {
        for (at, draw) in self.pass.draws.iter().enumerate() {
            match draw {
                Draw::Sprite(sprite) => {
                    self.sprite(*sprite, *showing_parts.get(at).unwrap_or(&self.pass.clip))
                }
                Draw::Strips(strips) => self.strips(strips),
                Draw::Fill(area, colour) => self.fill(*area, self.pass.fill_colour(*colour)),
                Draw::Warp(warp) => self.warp(warp),
            }
        }
    }

    fn sprite(&mut self, sprite: Sprite, clip: Rect) {
        let image = &self.picture.arts[sprite.art.0 as usize].image;
        let Some(sprite) = compose::trimmed(sprite, image) else { return };
        let Some(area) = sprite.area().intersection(clip) else { return };
        let Walk { start, across, down } = Walk::new(image, sprite.region, sprite.flip);
        let [x, y] = self.in_picture(sprite.x, sprite.y);
        let start = (self.start(sprite.art) + start)
            .wrapping_sub(x.wrapping_mul(across))
            .wrapping_sub(y.wrapping_mul(down));
        let (palette, style) = self.palette(sprite.art);
        let quad = self.quad(area, [start, across, down, palette], sprite.tint);
        self.push("sprite", style.with_tint(sprite.tint), quad);
    }

    /// A fill is a sprite that stays on an index of zero, with a palette of one colour.
    fn fill(&mut self, area: Rect, colour: Colour) {
        let Some(area) = area.intersection(self.pass.clip) else { return };
        let [x, y] = self.pass.origin;
        if self.to.quads.is_empty() && colour.a == 255 && area.moved(x, y) == self.picture.area() {
            self.to.background = colour;
            return;
        }
        let quad = self.quad(area, [0, 0, 0, self.to.colours.len() as i32], Colour::WHITE);
        let pixel = compose::premultiply(colour);
        self.to.colours.push(pixel);
        self.push("sprite", Style::of(&[pixel]), quad);
    }

    fn strips(&mut self, strips: &Strips) {
        let first = self.to.stamps.len() as i32;
        let mut style = Style::CutOut.with_tint(strips.tint);
        for stamp in &strips.stamps {
            let entry = stamp.map_or([0, 0, 0, NO_TILE], |stamp| {
                let image = &self.picture.arts[stamp.art.0 as usize].image;
                let Walk { start, across, down } =
                    Walk::new(image, strips.region(stamp), stamp.flip);
                let (palette, needed) = self.palette(stamp.art);
                style = style.max(needed);
                [self.start(stamp.art) + start, across, down, palette]
            });
            self.to.stamps.push(entry);
        }
        for run in bands::runs(self.pass.bands(strips)) {
            let area = run.iter().map(|band| band.area).reduce(Rect::union).unwrap_or_default();
            let [x, y] = self.in_picture(area.x, area.y);
            let [width, height] = strips.cell_size.map(i32::from);
            let (entry, words) = match bands::grid_stride(&run, height) {
                Some(stride) => {
                    let [left, top] = run[0].offset.map(i32::from);
                    ("grid", [left - x, top - y, first + run[0].first as i32, stride])
                }
                None => ("lines", [self.lines(&run, area, first) - y, 0, 0, 0]),
            };
            let quad = Quad { steps: [width, height, 0, 0], ..self.quad(area, words, strips.tint) };
            self.push(entry, style, quad);
        }
    }

    /// Adds an entry for each line of `area`, and gives where they start. One holds the offset from
    /// the picture to its band's first cell, that cell's stamp, and the band's left and right ends.
    fn lines(&mut self, run: &[Band], area: Rect, first_stamp: i32) -> i32 {
        let start = self.to.stamps.len();
        self.to.stamps.resize(start + area.height as usize, [0; 4]);
        for band in run {
            let [x, _] = self.in_picture(band.area.x, band.area.y);
            let [left, top] = band.offset.map(i32::from);
            let ends = x | (x + band.area.width) << 16;
            let lines = &mut self.to.stamps[start + (band.area.y - area.y) as usize..];
            for (line, row) in lines.iter_mut().zip(top..top + band.area.height) {
                *line = [left - x, row, first_stamp + band.first as i32, ends];
            }
        }
        start as i32
    }

    fn warp(&mut self, warp: &Warp) {
        let image = &self.picture.arts[warp.art.0 as usize].image;
        let Some(warp) = self.pass.warp(warp, image) else { return };
        let [x, y] = self.in_picture(warp.area.x, warp.area.y);
        let [u, v] = warp.source_at(-x, -y);
        let Walk { start, down, .. } = Walk::new(image, warp.region, Default::default());
        let (palette, _) = self.palette(warp.art);
        let mut quad =
            self.quad(warp.area, [u, v, self.start(warp.art) + start, palette], warp.tint);
        quad.shade[2] = down;
        quad.shade[3] = i32::from(warp.region.width) | i32::from(warp.region.height) << 16;
        quad.steps = bytemuck::cast([warp.across, warp.down]);
        self.push("warp", Style::Shaded, quad);
    }

    fn in_picture(&self, x: i32, y: i32) -> [i32; 2] {
        [x + self.pass.origin[0], y + self.pass.origin[1]]
    }

    fn start(&self, art: ArtId) -> i32 {
        self.starts[art.0 as usize] as i32
    }

    /// Where an art's palette is in the table of colours, and the least style that draws it.
    fn palette(&mut self, art: ArtId) -> (i32, Style) {
        let Quads { palettes, colours, .. } = self.to;
        *palettes.slot(art.0 as usize).get_or_insert_with(|| {
            let inks = Inks::of(&self.picture.arts[art.0 as usize], self.pass.water);
            if inks.palette.is_none() {
                return (TRUE_COLOUR, Style::Shaded);
            }
            let (start, table) = (colours.len() as i32, inks.table());
            colours.extend(table);
            (start, Style::of(&table))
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

    fn push(&mut self, entry: &'static str, style: Style, quad: Quad) {
        let (program, at) = (Program { entry, style }, self.to.quads.len() as u32);
        self.to.quads.push(quad);
        let is_thrifty = self.to.batches.len() > FEW_BATCHES;
        let serves = |last: Program| {
            last == program || is_thrifty && last.entry == entry && last.style > style
        };
        match self.to.batches.last_mut() {
            Some((last, quads)) if serves(*last) => quads.end += 1,
            _ => self.to.batches.push((program, at..at + 1)),
        }
    }
}
