//! A game's own bitmap fonts: an image cut into a grid, with a character to each cell.

use std::collections::BTreeMap;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::Sprite;
use super::art::Loader;
use super::defs::FontDef;
use super::sprite::cut;
use crate::diagnostic::Diagnostic;
use crate::picture::{Image, Region};

#[derive(Clone, Debug)]
pub struct Font {
    pub image: Arc<Image>,
    /// The size of a cell of the image's grid.
    pub size: [u32; 2],
    /// Each character's part of `image`. In a proportional font it is trimmed at both sides.
    /// There is always a space.
    pub glyphs: BTreeMap<char, Region>,
    /// Pixels between glyphs.
    pub spacing: i32,
    pub line_height: u32,
}

impl Font {
    /// Stands in for a font that could not be loaded.
    pub(super) fn blank() -> Self {
        let Sprite { image, size, frames, .. } = Sprite::blank();
        Self { image, size, glyphs: [(' ', frames[0])].into(), spacing: 0, line_height: 1 }
    }

    pub(super) fn load(def: &FontDef, loader: &mut Loader) -> Result<Self, Diagnostic> {
        let (sheet, cells) = cut(&def.sheet, loader)?;
        let image = Arc::clone(&sheet.image);
        let Region { width, height, .. } = cells[0];
        let trimmed = if def.proportional { image.width() * image.height() } else { 0 };
        // Trimming reads every pixel, so it is charged as a copy of them would be.
        let cost = trimmed as usize + cells.len() * 2 * size_of::<(char, Region)>();
        loader.charge(cost).map_err(|cause| def.sheet.image.site.error(cause))?;

        let space_width = if def.proportional { width.div_ceil(2) } else { width };
        // Whatever lies outside an image is transparent.
        let space = Region::new(0, image.height() as u16, space_width, height);
        let space = Region { width: def.space_width.unwrap_or(space.width), ..space };
        let mut glyphs = BTreeMap::from([(' ', space)]);
        for (letter, cell) in letters(def, cells.len())?.into_iter().zip(cells) {
            let glyph = if def.proportional { trim(&image, cell).unwrap_or(space) } else { cell };
            if letter != ' ' || !def.proportional && def.space_width.is_none() {
                glyphs.insert(letter, glyph);
            }
        }
        Ok(Self {
            image,
            size: [width.into(), height.into()],
            glyphs,
            spacing: def.spacing.unwrap_or(def.proportional.into()),
            line_height: def.line_height.unwrap_or(height.into()),
        })
    }
}

fn letters(def: &FontDef, cells: usize) -> Result<Vec<char>, Diagnostic> {
    let Some((chars, site)) = &def.chars else {
        return Ok((def.first..=char::MAX).take(cells).collect());
    };
    let letters: Vec<_> = chars.nfc().filter(|letter| !letter.is_control()).collect();
    match letters.len() {
        count if count <= cells => Ok(letters),
        count => Err(site.error(format!("these are {count} characters, for {cells} cells"))),
    }
}

/// The columns of `cell` from its first visible pixel to its last, if it has any.
fn trim(image: &Image, cell: Region) -> Option<Region> {
    let rows = || cell.y..cell.y + cell.height;
    let inked = |x: &u16| rows().any(|y| image.colour_at((*x).into(), y.into()).a > 0);
    let mut columns = (cell.x..cell.x + cell.width).filter(inked);
    let first = columns.next()?;
    let last = columns.next_back().unwrap_or(first);
    Some(Region { x: first, width: last - first + 1, ..cell })
}
