//! Text in a bitmap font: breaking it into lines, measuring it and drawing it.

use std::ops::Range;

use unicode_normalization::char::decompose_canonical;

use super::{built_in_font, narrow};
use crate::assets::{Font, FontId};
use crate::picture::{Art, ArtId, Colour, Picture, Region, Sprite, Transform, View};
use crate::script::script_enum;

/// Where the shadow of an outline shows, and the outline itself.
const BEYOND_OUTLINE: [[i64; 2]; 5] = [[2, 0], [2, 1], [2, 2], [1, 2], [0, 2]];
const AROUND: [[i64; 2]; 8] =
    [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

script_enum! {
    /// Which part of each line is at the text's X.
    pub enum Align { Left, Centre, Right }
}

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    /// `None` is the built-in font.
    pub font: Option<FontId>,
    pub colour: Colour,
    pub align: Align,
    /// Lines break to fit this, if it is above 0.
    pub width: i32,
    pub scale: u8,
    pub shadow: Option<Colour>,
    pub outline: Option<Colour>,
    /// How many characters show. The rest still take up their room.
    pub letters: usize,
}

impl TextStyle {
    pub const fn plain(colour: Colour) -> Self {
        Self {
            font: None,
            colour,
            align: Align::Left,
            width: 0,
            scale: 1,
            shadow: None,
            outline: None,
            letters: usize::MAX,
        }
    }

    /// Each offset and colour in which the text is drawn, from the back.
    pub fn coats(&self) -> impl Iterator<Item = ([i64; 2], Colour)> {
        let cast: &[[i64; 2]] = if self.outline.is_some() { &BEYOND_OUTLINE } else { &[[1, 1]] };
        let shadow = self
            .shadow
            .into_iter()
            .flat_map(move |colour| cast.iter().map(move |&offset| (offset, colour)));
        let outline =
            self.outline.into_iter().flat_map(|colour| AROUND.map(|offset| (offset, colour)));
        shadow.chain(outline).chain([([0, 0], self.colour)])
    }
}

/// Draws text in the built-in font, with its top left corner at `x`, `y`.
pub fn paint_text(
    picture: &mut Picture,
    view: &mut View,
    text: &str,
    x: i32,
    y: i32,
    colour: Colour,
) {
    let font = built_in_font();
    let art = picture.add_art(Art::plain(&font.image));
    draw(view, font, art, text, [x, y].map(i64::from), &TextStyle::plain(colour));
}

/// The width of text in the built-in font.
pub fn text_width(text: &str) -> i32 {
    narrow(measure_text(built_in_font(), text, 0)[0])
}

/// The width and height of text whose lines break to fit `width`.
pub fn measure_text(font: &Font, text: &str, width: i64) -> [i64; 2] {
    let line_height = i64::from(font.line_height);
    lines(font, text, width)
        .fold([0, 0], |[widest, height], line| [widest.max(line.width), height + line_height])
}

/// The text with a line break wherever drawing it in `width` makes one.
pub fn wrap_text(font: &Font, text: &str, width: i64) -> String {
    lines(font, text, width).map(|line| &text[line.bytes]).collect::<Vec<_>>().join("\n")
}

pub(super) fn draw(
    view: &mut View,
    font: &Font,
    art: ArtId,
    text: &str,
    [x, y]: [i64; 2],
    style: &TextStyle,
) {
    let scale = i64::from(style.scale);
    let width = if style.width > 0 { (i64::from(style.width) / scale).max(1) } else { 0 };
    let hidden_from =
        text.char_indices().nth(style.letters.min(text.len())).map_or(text.len(), |(at, _)| at);
    for ([dx, dy], tint) in style.coats() {
        for (row, line) in lines(font, text, width).enumerate() {
            let top = y + (dy + row as i64 * i64::from(font.line_height)) * scale;
            let mut left = x + (dx - line.width * style.align as i64 / 2) * scale;
            for letter in
                text[line.bytes.start.min(hidden_from)..line.bytes.end.min(hidden_from)].chars()
            {
                let Some(region) = glyph(font, letter) else { continue };
                if letter != ' ' {
                    let place = Transform {
                        x: left as f64,
                        y: top as f64,
                        scale: [scale as f64; 2],
                        degrees: 0.0,
                    };
                    view.transformed(Sprite { tint, ..Sprite::new(art, region, 0, 0) }, place);
                }
                left += advance(font, region) * scale;
            }
        }
    }
}

/// A font that lacks a character shows it without its accent, in the other case, or as `?`.
fn glyph(font: &Font, letter: char) -> Option<Region> {
    let find = |letter: char| font.glyphs.get(&letter).copied();
    let any_case = |letter: char| {
        [letter]
            .into_iter()
            .chain(letter.to_uppercase())
            .chain(letter.to_lowercase())
            .find_map(find)
    };
    find(letter).or_else(|| match letter {
        _ if letter.is_whitespace() && letter != '\r' => find(' '),
        _ if letter.is_control() || unicode_normalization::char::is_combining_mark(letter) => None,
        _ => {
            let mut bare = None;
            decompose_canonical(letter, |part| bare = bare.or(Some(part)));
            [letter].into_iter().chain(bare).chain(['?', ' ']).find_map(any_case)
        }
    })
}

fn advance(font: &Font, region: Region) -> i64 {
    i64::from(region.width) + i64::from(font.spacing)
}

struct Line {
    bytes: Range<usize>,
    width: i64,
}

/// Lines break at `\n`, after the last word that fits, or within a word that is too long by itself.
fn lines(font: &Font, text: &str, limit: i64) -> impl Iterator<Item = Line> {
    let mut next = (!text.is_empty()).then_some(0);
    std::iter::from_fn(move || {
        let start = next.take()?;
        let (mut pen, mut last_gap, mut in_gap) = (0, None, true);
        let up_to = |end: usize, pen: i64| Line {
            bytes: start..end,
            width: if end > start { (pen - i64::from(font.spacing)).max(0) } else { 0 },
        };
        for (at, letter) in text[start..].char_indices().map(|(at, letter)| (start + at, letter)) {
            if letter == '\n' {
                next = Some(at + 1);
                return Some(up_to(at, pen));
            }
            let Some(region) = glyph(font, letter) else { continue };
            if letter == ' ' && !in_gap {
                last_gap = Some((at, pen));
            }
            in_gap = letter == ' ';
            if !in_gap && at > start && limit > 0 && pen + i64::from(region.width) > limit {
                let (end, pen) = last_gap.unwrap_or((at, pen));
                next = Some(text.len() - text[end..].trim_start_matches(' ').len());
                return Some(up_to(end, pen));
            }
            pen += advance(font, region);
        }
        Some(up_to(text.len(), pen))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The built-in digits are 5 wide with 1 between, and a space is 3 wide.
    fn wrapped(text: &str, width: i64) -> String {
        wrap_text(built_in_font(), text, width)
    }

    #[test]
    fn a_line_is_as_wide_as_its_glyphs_and_the_gaps_between_them() {
        assert_eq!(measure_text(built_in_font(), "000", 0), [17, 11]);
        assert_eq!(measure_text(built_in_font(), "0 0\r\n0", 0), [15, 22]);
        assert_eq!(measure_text(built_in_font(), "", 0), [0, 0]);
    }

    #[test]
    fn lines_break_after_the_last_word_that_fits() {
        assert_eq!(wrapped("11 22 33", 27), "11 22\n33");
        assert_eq!(wrapped("11 22 33", 26), "11\n22\n33");
        assert_eq!(wrapped("11   22", 12), "11\n22");
    }

    #[test]
    fn a_word_that_is_too_long_is_cut_and_loses_nothing() {
        assert_eq!(wrapped("12345", 11), "12\n34\n5");
        assert_eq!(wrapped("é12", 1), "é\n1\n2");
    }

    #[test]
    fn a_missing_character_falls_back_to_its_bare_letter_and_then_to_a_question_mark() {
        let font = built_in_font();
        assert_eq!(glyph(font, 'ạ'), glyph(font, 'a'));
        assert_eq!(glyph(font, '漢'), glyph(font, '?'));
    }
}
