//! The built-in font. `assets/font.txt` draws its letters and accents, and the accented letters of
//! Latin-1 and Latin Extended-A are put together from those.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use unicode_normalization::UnicodeNormalization;

use crate::assets::Font;
use crate::picture::{Colour, Image, Palette, Region};

const SOURCE: &str = include_str!("../../../../assets/font.txt");

pub const LINE_HEIGHT: i32 = 11;
const ROWS: usize = LINE_HEIGHT as usize;
/// The source's rows start at the top of a capital, below the room for its accent.
const CAPITAL_TOP: usize = 2;
const SMALL_LETTER_TOP: usize = 4;
/// The row that a tall letter gives up to make a gap under its accent.
const SPARE_ROW: usize = 7;
const SPACE_WIDTH: usize = 3;
/// The sheet has this many glyphs to a row, each in a square cell.
const COLUMNS: usize = 32;

/// A bit for each pixel, with the leftmost lowest.
#[derive(Clone, Copy, Default)]
struct Glyph {
    width: usize,
    rows: [u16; ROWS],
}

pub fn built_in_font() -> &'static Font {
    static FONT: LazyLock<Font> = LazyLock::new(|| {
        let mut glyphs = read();
        let composed: Vec<_> =
            ('À'..='ž').filter_map(|letter| Some((letter, compose(letter, &glyphs)?))).collect();
        for (letter, glyph) in composed {
            glyphs.entry(letter).or_insert(glyph);
        }
        glyphs.retain(|&letter, _| !unicode_normalization::char::is_combining_mark(letter));
        let space = Glyph { width: SPACE_WIDTH, ..Glyph::default() };
        glyphs.extend([(' ', space), ('\u{A0}', space), ('\u{AD}', glyphs[&'-'])]);
        sheet(&glyphs)
    });
    &FONT
}

/// Each block of the source is a line of characters, and then their rows side by side.
fn read() -> BTreeMap<char, Glyph> {
    let mut glyphs = BTreeMap::<char, Glyph>::new();
    let lines: Vec<_> = SOURCE.lines().collect();
    for block in lines.split(|line| line.is_empty()).skip(1) {
        let letters = || block[0].split_whitespace().filter_map(|name| name.chars().next_back());
        for (row, line) in block[1..].iter().enumerate() {
            for (letter, pixels) in letters().zip(line.split_whitespace()) {
                let glyph = glyphs.entry(letter).or_default();
                glyph.width = pixels.len();
                glyph.rows[CAPITAL_TOP + row] =
                    pixels.bytes().rfold(0, |bits, pixel| bits << 1 | u16::from(pixel == b'#'));
            }
        }
    }
    glyphs
}

/// An accent is drawn where a small letter has it. Over a tall letter it is raised.
fn compose(letter: char, glyphs: &BTreeMap<char, Glyph>) -> Option<Glyph> {
    let [bare, mark] = std::iter::once(letter).nfd().collect::<Vec<_>>()[..] else { return None };
    let mut accent = *glyphs.get(&mark)?;
    let is_inked = |glyph: &Glyph| glyph.rows[..SMALL_LETTER_TOP].iter().any(|&row| row != 0);
    let is_above = is_inked(&accent);
    let mut base = *glyphs.get(&if bare == 'i' && is_above { 'ı' } else { bare })?;
    if is_above {
        let is_tall = is_inked(&base);
        accent.rows.rotate_left(if is_tall { 2 } else { 1 });
        if is_tall {
            base.rows.copy_within(..SPARE_ROW, 1);
        }
    }
    let width = base.width.max(accent.width);
    let centred = |glyph: Glyph, row: usize| glyph.rows[row] << ((width - glyph.width).div_ceil(2));
    Some(Glyph {
        width,
        rows: std::array::from_fn(|row| centred(base, row) | centred(accent, row)),
    })
}

fn sheet(glyphs: &BTreeMap<char, Glyph>) -> Font {
    let (width, height) = (COLUMNS * ROWS, glyphs.len().div_ceil(COLUMNS) * ROWS);
    let mut pixels = vec![0; width * height];
    let regions = glyphs.iter().enumerate().map(|(at, (&letter, glyph))| {
        let (left, top) = (at % COLUMNS * ROWS, at / COLUMNS * ROWS);
        for (y, bits) in glyph.rows.iter().enumerate() {
            (0..glyph.width)
                .for_each(|x| pixels[(top + y) * width + left + x] = (bits >> x & 1) as u8);
        }
        (letter, Region::new(left as u16, top as u16, glyph.width as u16, ROWS as u16))
    });
    let glyphs = regions.collect();
    let image = Image::indexed(
        width as u32,
        height as u32,
        pixels,
        Palette::new([Colour::CLEAR, Colour::WHITE]),
    );
    Font {
        image: Arc::new(image),
        size: [ROWS as u32; 2],
        glyphs,
        spacing: 1,
        line_height: ROWS as u32,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_visible_character_of_latin_1_has_a_glyph_of_its_own() {
        let font = built_in_font();
        let mut seen = BTreeMap::new();
        for letter in ('!'..='~').chain('¡'..='ÿ').filter(|&letter| letter != '\u{AD}') {
            let Region { x, y, width, height } =
                *font.glyphs.get(&letter).unwrap_or_else(|| panic!("no {letter}"));
            let rows = (y..y + height).flat_map(|y| (x..x + width).map(move |x| (x, y)));
            let pixels: Vec<_> =
                rows.map(|(x, y)| font.image.colour_at(x.into(), y.into()).a).collect();
            assert!(pixels.contains(&255), "{letter} is blank");
            assert_eq!(seen.insert(pixels, letter), None, "looks the same as {letter}");
        }
    }

    #[test]
    fn every_row_of_the_source_is_whole() {
        let lines: Vec<_> = SOURCE.lines().collect();
        for block in lines.split(|line| line.is_empty()).skip(1) {
            let widths = |line: &str| line.split_whitespace().map(str::len).collect::<Vec<_>>();
            assert_eq!(widths(block[0]).len(), widths(block[1]).len(), "{}", block[0]);
            assert!(block[1..].iter().all(|line| widths(line) == widths(block[1])), "{}", block[0]);
        }
    }
}
