//! The CPU compositor.
//!
//! Every draw comes down to blocks: rectangles of premultiplied pixels to lay over the canvas.
//! Tiles and sprites take theirs from a cache of [`pieces`]; fills and warps make a row at a time.
//! Blocks are queued, and [`blend`] draws a whole queue with the widest vectors that the machine has.

mod blend;
mod pieces;

use blend::{Block, Coverage, SLACK};
use pieces::{PIECE_SIDE, Piece, Pieces};
use runtime_core::picture::{
    Art, Band, Colour, ColourMap, Draw, Picture, Pixels, Rect, Sprite, Stamp, Strips, WARP_BITS,
    Warp,
};

use crate::compose::{self, BLACK, Pass, Pixel};

/// Enough blocks to make the dispatch cheap, and few enough to stay in the nearest cache.
const QUEUE_LENGTH: usize = 256;

#[derive(Default)]
pub struct Compositor {
    canvas: Vec<Pixel>,
    pieces: Pieces,
    queue: Vec<Block>,
    /// The piece for each stamp of the plane being drawn, once it has been looked up.
    stamps: Vec<Option<Piece>>,
    row: Vec<Pixel>,
}

impl Compositor {
    pub fn render(&mut self, picture: &Picture) -> &[Pixel] {
        let (stride, height) = (picture.width as usize, picture.height as usize);
        self.canvas.resize(stride * height + SLACK, BLACK);
        self.row.resize(stride + SLACK, 0);
        if !is_covered(picture) {
            self.canvas.fill(BLACK);
        }
        self.pieces.begin_frame(&picture.arts);
        for pass in compose::passes(picture) {
            self.pieces.begin_pass(pass.water);
            Painter { on: self, arts: &picture.arts, pass, stride, tint: Colour::WHITE }.paint();
        }
        let pixels = &mut self.canvas[..stride * height];
        if let Some(map) = &picture.colour_map {
            apply_map(map, bytemuck::cast_slice_mut(pixels), stride);
        }
        pixels
    }
}

/// Whether opaque backgrounds cover the picture from top to bottom, so that it needs no clearing.
fn is_covered(picture: &Picture) -> bool {
    let covered = picture.views.iter().fold(0, |covered, view| match view.draws().first() {
        Some(Draw::Fill(area, colour)) if colour.a == 255 => {
            let area = area.moved(view.area.x, view.area.y);
            let spans = area.x <= 0 && area.right() >= picture.width as i32 && area.y <= covered;
            if spans { covered.max(area.bottom()) } else { covered }
        }
        _ => covered,
    });
    covered >= picture.height as i32
}

fn apply_map(map: &ColourMap, colours: &mut [Colour], stride: usize) {
    for (y, row) in colours.chunks_exact_mut(stride.max(1)).enumerate() {
        row.iter_mut().enumerate().for_each(|(x, colour)| *colour = map.apply(*colour, x, y));
    }
}

/// Paints one pass.
struct Painter<'a> {
    on: &'a mut Compositor,
    arts: &'a [Art],
    pass: Pass<'a>,
    stride: usize,
    /// The tint of all that is queued.
    tint: Colour,
}

impl Painter<'_> {
    fn paint(&mut self) {
        for draw in self.pass.draws {
            match draw {
                Draw::Sprite(sprite) => self.sprite(*sprite, self.pass.clip),
                Draw::Strips(strips) => self.strips(strips),
                Draw::Fill(area, colour) => self.fill(*area, self.pass.fill_colour(*colour)),
                Draw::Warp(warp) => self.warp(warp),
            }
        }
        self.flush();
    }

    fn flush(&mut self) {
        let Compositor { canvas, pieces, queue, .. } = self.on;
        blend::draw(canvas, self.stride, pieces.pixels(), queue, self.tint);
        queue.clear();
    }

    /// Makes room for more blocks, which are to have `tint`.
    #[inline]
    fn prepare(&mut self, tint: Colour) {
        if tint != self.tint || self.on.queue.len() >= QUEUE_LENGTH {
            self.flush();
            self.tint = tint;
        }
        if self.on.pieces.is_full() {
            self.flush();
            self.on.pieces.empty(self.arts);
            self.on.stamps.fill(None);
        }
    }

    /// Where a point of the view is in the canvas.
    #[inline]
    fn place(&self, x: i32, y: i32) -> usize {
        (y + self.pass.origin[1]) as usize * self.stride + (x + self.pass.origin[0]) as usize
    }

    #[inline(always)]
    fn sprite(&mut self, sprite: Sprite, clip: Rect) {
        let image = &self.arts[sprite.art.0 as usize].image;
        let Some(sprite) = compose::trimmed(sprite, image) else { return };
        let area = sprite.area();
        let Some(shown) = area.intersection(clip) else { return };
        if area.width > PIECE_SIDE || area.height > PIECE_SIDE {
            return self.large_sprite(sprite, shown);
        }
        self.prepare(sprite.tint);
        let piece = self.on.pieces.get(self.arts, sprite.art, sprite.region, sprite.flip);
        if piece.coverage != Coverage::Empty {
            self.on.queue.push(Block {
                to: self.place(shown.x, shown.y) as u32,
                from: piece.start + ((shown.y - area.y) * area.width + shown.x - area.x) as u32,
                width: shown.width as u16,
                height: shown.height as u16,
                source_stride: area.width as u16,
                coverage: piece.coverage,
            });
        }
    }

    /// Cuts a sprite on a grid of its own, so that the pieces stay the same as it moves.
    #[inline(never)]
    fn large_sprite(&mut self, sprite: Sprite, shown: Rect) {
        let edges = |start: i32, from: i32, to: i32| {
            (from - (from - start) % PIECE_SIDE..to).step_by(PIECE_SIDE as usize)
        };
        for y in edges(sprite.y, shown.y, shown.bottom()) {
            for x in edges(sprite.x, shown.x, shown.right()) {
                if let Some(part) = sprite.clipped(Rect::new(x, y, PIECE_SIDE, PIECE_SIDE)) {
                    self.sprite(part, shown);
                }
            }
        }
    }

    fn strips(&mut self, strips: &Strips) {
        self.on.stamps.clear();
        self.on.stamps.resize(strips.stamps.len(), None);
        let large = strips.cell_size.iter().any(|&side| i32::from(side) > PIECE_SIDE);
        for band in self.pass.bands(strips) {
            if large { self.band_of_sprites(strips, band) } else { self.band(strips, band) }
        }
    }

    fn band(&mut self, strips: &Strips, band: Band) {
        self.prepare(strips.tint);
        let cell_width = strips.cell_size[0];
        let top = u32::from(band.offset[1]) * u32::from(cell_width);
        let mut to = self.place(band.area.x, band.area.y) as u32;
        let end = to + band.area.width as u32;
        let (mut index, mut left) = (band.first as usize, band.offset[0]);
        let Compositor { pieces, queue, stamps, .. } = self.on;
        while to < end {
            let width = u32::from(cell_width - left).min(end - to);
            let piece = *stamps[index].get_or_insert_with(|| match strips.stamps[index] {
                Some(stamp) => pieces.get(self.arts, stamp.art, strips.region(stamp), stamp.flip),
                None => Piece { start: 0, coverage: Coverage::Empty },
            });
            if piece.coverage != Coverage::Empty {
                queue.push(Block {
                    to,
                    from: piece.start + top + u32::from(left),
                    width: width as u16,
                    height: band.area.height as u16,
                    source_stride: cell_width,
                    coverage: piece.coverage,
                });
            }
            (to, index, left) = (to + width, index + 1, 0);
        }
    }

    fn band_of_sprites(&mut self, strips: &Strips, band: Band) {
        let [left, top] = band.offset.map(i32::from);
        let edges = (band.area.x - left..band.area.right()).step_by(strips.cell_size[0].into());
        for (x, stamp) in edges.zip(&strips.stamps[band.first as usize..]) {
            let Some(stamp @ Stamp { art, flip, .. }) = *stamp else { continue };
            let sprite = Sprite::new(art, strips.region(stamp), x, band.area.y - top);
            self.sprite(Sprite { flip, tint: strips.tint, ..sprite }, band.area);
        }
    }

    fn fill(&mut self, area: Rect, colour: Colour) {
        let Some(area) = area.intersection(self.pass.clip) else { return };
        self.flush();
        let (pixel, width) = (compose::premultiply(colour), area.width as usize);
        self.on.row[..width].fill(pixel);
        for y in area.y..area.bottom() {
            let to = self.place(area.x, y);
            if colour.a == 255 {
                self.on.canvas[to..to + width].copy_from_slice(&self.on.row[..width]);
            } else {
                self.draw_row(to, width, Colour::WHITE);
            }
        }
    }

    fn warp(&mut self, warp: &Warp) {
        let image = &self.arts[warp.art.0 as usize].image;
        let Some(warp) = self.pass.warp(warp, image) else { return };
        self.prepare(warp.tint);
        self.flush();
        let (width, stride) = (warp.area.width as usize, image.width());
        for y in 0..warp.area.height {
            let sheet = self.on.pieces.sheet(self.arts, warp.art);
            let row = &mut self.on.row[..width];
            match image.pixels() {
                Pixels::Indexed { indices, .. } => {
                    sample(row, &warp, y, stride, |at| sheet.table[usize::from(indices[at])]);
                }
                Pixels::TrueColour(colours) => {
                    sample(row, &warp, y, stride, |at| bytemuck::cast(colours[at]));
                    for pixel in row {
                        *pixel = sheet.inks.pixel(bytemuck::cast(*pixel));
                    }
                }
            }
            self.draw_row(self.place(warp.area.x, warp.area.y + y), width, warp.tint);
        }
    }

    fn draw_row(&mut self, to: usize, width: usize, tint: Colour) {
        let (to, width, coverage) = (to as u32, width as u16, Coverage::Translucent);
        let block = Block { to, from: 0, width, height: 1, source_stride: 0, coverage };
        blend::draw(&mut self.on.canvas, self.stride, &self.on.row, &[block], tint);
    }
}

/// Fills `row` with one line of a warp. `read` gets a place in an image `stride` pixels wide.
#[inline]
fn sample(row: &mut [Pixel], warp: &Warp, y: i32, stride: u32, read: impl Fn(usize) -> Pixel) {
    let region = warp.region;
    let corner = u32::from(region.y) * stride + u32::from(region.x);
    let [mut u, mut v] = warp.source_at(0, y);
    for pixel in row {
        let (x, y) = ((u >> WARP_BITS) as u32, (v >> WARP_BITS) as u32);
        let inside = x < region.width.into() && y < region.height.into();
        *pixel = if inside { read((corner + y * stride + x) as usize) } else { 0 };
        (u, v) = (u.wrapping_add(warp.across[0]), v.wrapping_add(warp.across[1]));
    }
}
