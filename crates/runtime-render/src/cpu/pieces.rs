//! The compositor's cache of tiles and sprite frames, ready to draw.
//!
//! A piece is a small region of an image, already flipped, looked up in its palette and
//! premultiplied, so that indexed and true-colour art are drawn by the same loops. Pieces are made
//! when first seen. When a palette changes, only those that use a changed colour are made again, and
//! only once they are next drawn. Remaking a screenful takes a fraction of a frame, so a full cache
//! is simply emptied.

use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};
use runtime_core::picture::{Art, ArtId, Colour, Flip, Image, Pixels, Region};
use rustc_hash::FxHashMap;

use super::blend::{Coverage, SLACK};
use crate::compose::{ArtSlots, Inks, Pixel, Walk};

/// The longest side of a piece. Larger regions are cut up, so only what is seen gets made.
pub const PIECE_SIDE: i32 = 64;
/// 32 MiB, which is eighty screenfuls at the default resolution.
const MAX_PIXELS: usize = 8 << 20;
/// Far more pairs of image and palette than one frame shows.
const MAX_SHEETS: usize = 8192;

/// One cache line, so that a row of a 16-pixel tile is one aligned read.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([Pixel; SLACK]);

#[derive(Clone, Copy)]
pub struct Piece {
    /// Where its rows start in [`Pieces::pixels`]. They follow each other with no gap.
    pub start: u32,
    pub coverage: Coverage,
}

struct Entry {
    piece: Piece,
    /// Bit `n % 64` is set if the piece uses index `n`. It is zero while the piece is out of date.
    indices: u64,
}

/// One image in one set of colours.
pub struct Sheet {
    /// Keeps the image's address from being used again, but not its pixels from being freed.
    _image: Weak<Image>,
    pub inks: Inks,
    pub table: [Pixel; 256],
    entries: FxHashMap<u64, Entry>,
    last_frame: u64,
}

impl Sheet {
    fn recolour(&mut self, inks: Inks) {
        let table = inks.table();
        let differing = (0..256).filter(|&index| table[index] != self.table[index]);
        let changed = match inks.palette {
            Some(_) => differing.fold(0, |bits, index| bits | 1 << (index % 64)),
            None => u64::MAX,
        };
        for entry in self.entries.values_mut().filter(|entry| entry.indices & changed != 0) {
            entry.indices = 0;
        }
        (self.inks, self.table) = (inks, table);
    }
}

#[derive(Default)]
pub struct Pieces {
    /// The last line is always spare.
    lines: Vec<Line>,
    sheets: Vec<Sheet>,
    sheets_of_image: FxHashMap<usize, Vec<u32>>,
    sheet_of_art: ArtSlots<u32>,
    water: Option<Colour>,
    frame: u64,
}

impl Pieces {
    pub fn begin_frame(&mut self, arts: &[Art]) {
        self.frame += 1;
        self.sheet_of_art.forget(arts.len());
    }

    pub fn begin_pass(&mut self, water: Option<Colour>) {
        self.water = water;
        self.sheet_of_art.begin_pass(water);
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.lines.len() * SLACK > MAX_PIXELS || self.sheets.len() > MAX_SHEETS
    }

    /// Forgets every piece, including those that were handed out.
    pub fn empty(&mut self, arts: &[Art]) {
        self.lines.clear();
        self.sheets.clear();
        self.sheets_of_image.clear();
        self.sheet_of_art.forget(arts.len());
    }

    #[inline]
    pub fn pixels(&self) -> &[Pixel] {
        bytemuck::cast_slice(&self.lines)
    }

    pub fn sheet(&mut self, arts: &[Art], art: ArtId) -> &Sheet {
        let sheet = self.sheet_index(arts, art);
        &self.sheets[sheet]
    }

    /// `region` lies inside the art's image, and no side of it is over [`PIECE_SIDE`].
    #[inline(always)]
    pub fn get(&mut self, arts: &[Art], art: ArtId, region: Region, flip: Flip) -> Piece {
        let sheet = self.sheet_index(arts, art);
        match self.sheets[sheet].entries.get(&key(region, flip)) {
            Some(entry) if entry.indices != 0 => entry.piece,
            _ => self.make(sheet, &arts[art.0 as usize].image, region, flip),
        }
    }

    #[inline]
    fn sheet_index(&mut self, arts: &[Art], art: ArtId) -> usize {
        let art = art.0 as usize;
        if let Some(sheet) = *self.sheet_of_art.slot(art) {
            return sheet as usize;
        }
        let sheet = self.claim_sheet(&arts[art]);
        *self.sheet_of_art.slot(art) = Some(sheet);
        sheet as usize
    }

    /// Prefers a sheet in the right colours, then one that this frame has not used, which most
    /// likely holds the same art as it was a frame ago.
    #[inline(never)]
    fn claim_sheet(&mut self, art: &Art) -> u32 {
        let inks = Inks::of(art, self.water);
        let known = self.sheets_of_image.entry(Arc::as_ptr(&art.image).addr()).or_default();
        let find = |wanted: &dyn Fn(&Sheet) -> bool| {
            known.iter().copied().find(|&index| wanted(&self.sheets[index as usize]))
        };
        let found = find(&|sheet| sheet.inks == inks).or_else(|| {
            find(&|sheet| sheet.last_frame != self.frame && sheet.inks.wash.a == inks.wash.a)
        });
        let index = found.unwrap_or_else(|| {
            known.push(self.sheets.len() as u32);
            self.sheets.push(Sheet {
                _image: Arc::downgrade(&art.image),
                inks: inks.clone(),
                table: inks.table(),
                entries: FxHashMap::default(),
                last_frame: self.frame,
            });
            self.sheets.len() as u32 - 1
        });
        let sheet = &mut self.sheets[index as usize];
        sheet.last_frame = self.frame;
        if sheet.inks != inks {
            sheet.recolour(inks);
        }
        index
    }

    #[inline(never)]
    fn make(&mut self, sheet: usize, image: &Image, region: Region, flip: Flip) -> Piece {
        let Sheet { entries, inks, table, .. } = &mut self.sheets[sheet];
        let [width, height] = region.size(flip).map(|side| side as usize);
        let entry = entries.entry(key(region, flip)).or_insert_with(|| {
            let first = self.lines.len().saturating_sub(1);
            self.lines.resize(first + (width * height).div_ceil(SLACK) + 1, Line::zeroed());
            let piece = Piece { start: (first * SLACK) as u32, coverage: Coverage::Empty };
            Entry { piece, indices: 0 }
        });
        let pixels: &mut [Pixel] = bytemuck::cast_slice_mut(&mut self.lines);
        let pixels = &mut pixels[entry.piece.start as usize..][..width * height];
        let walk = Walk::new(image, region, flip);
        match image.pixels() {
            Pixels::Indexed { indices, .. } => {
                let mut used = 0;
                copy(pixels, width, indices, walk, |index| {
                    used |= 1 << (index % 64);
                    table[usize::from(index)]
                });
                entry.indices = used;
            }
            Pixels::TrueColour(colours) => {
                copy(pixels, width, colours, walk, |colour| inks.pixel(colour));
                entry.indices = u64::MAX;
            }
        }
        entry.piece.coverage = Coverage::of(pixels);
        entry.piece
    }
}

#[inline]
fn key(region: Region, flip: Flip) -> u64 {
    let size = u64::from(region.width) << 32 | u64::from(region.height) << 44;
    u64::from(region.x) | u64::from(region.y) << 16 | size | u64::from(flip.bits()) << 56
}

fn copy<T: Copy>(
    pixels: &mut [Pixel],
    width: usize,
    source: &[T],
    walk: Walk,
    mut ink: impl FnMut(T) -> Pixel,
) {
    for (row, y) in pixels.chunks_exact_mut(width).zip(0..) {
        let start = walk.start + y * walk.down;
        if walk.across == 1 {
            let source = &source[start as usize..][..width];
            row.iter_mut().zip(source).for_each(|(pixel, &value)| *pixel = ink(value));
        } else {
            for (pixel, x) in row.iter_mut().zip(0..) {
                *pixel = ink(source[(start + x * walk.across) as usize]);
            }
        }
    }
}
