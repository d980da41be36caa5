//! Palettes, from the files that image editors and palette sites write.

use super::art::Loader;
use super::files::has_extension;
use super::{FileRef, PaletteDef};
use crate::diagnostic::{Diagnostic, Place};
use crate::picture::{Colour, Image, Pixels};

const MAX_COLOURS: usize = 256;
/// Room for every colour to have a long name.
const MAX_TEXT_BYTES: u64 = 1 << 20;

/// An act's palettes, each of at most 256 colours.
#[derive(Clone, Debug, Default)]
pub struct Palettes {
    pub dry: Vec<Vec<Colour>>,
    pub underwater: Vec<Vec<Colour>>,
}

/// `#rrggbb` or `#rrggbbaa`, with or without the `#`.
pub fn parse_colour(text: &str) -> Option<Colour> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let hex = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    match digits.len() {
        6 => Some(Colour::from_hex(hex)),
        8 => Some(Colour::from_hex(hex >> 8).with_alpha(hex as u8)),
        _ => None,
    }
}

pub fn load(def: &PaletteDef, loader: &mut Loader) -> Result<Vec<Colour>, Diagnostic> {
    match def {
        PaletteDef::Colours(colours) => Ok(colours.clone()),
        PaletteDef::File(file) => from_file(file, loader),
    }
}

fn from_file(file: &FileRef, loader: &mut Loader) -> Result<Vec<Colour>, Diagnostic> {
    let files = loader.files;
    let path = files.find(file)?;
    let fault = |cause: &str| file.site.error(format!("cannot use `{path}` as a palette: {cause}"));
    let colours = if ["gpl", "pal", "hex"].iter().any(|kind| has_extension(path, kind)) {
        from_text(path, &files.read_source_at_most(path, MAX_TEXT_BYTES)?.text)?
    } else {
        let sheet = loader.sheet(file, None)?;
        // Each use reads every pixel again.
        loader.charge_image(&sheet.image).map_err(|cause| fault(&cause))?;
        from_image(&sheet.image)
    };
    match colours.len() {
        0 => Err(fault("it has no colours")),
        1..=MAX_COLOURS => Ok(colours),
        _ => Err(fault(&format!("it has more than {MAX_COLOURS} colours"))),
    }
}

/// An indexed image's palette. Otherwise its pixels or, in a larger swatch, its distinct colours.
fn from_image(image: &Image) -> Vec<Colour> {
    match image.pixels() {
        Pixels::Indexed { palette, .. } => {
            let used = palette.0.iter().rposition(|&colour| colour != Colour::CLEAR);
            palette.0[..used.map_or(0, |last| last + 1)].to_vec()
        }
        Pixels::TrueColour(colours) if colours.len() <= MAX_COLOURS => colours.clone(),
        Pixels::TrueColour(colours) => {
            let mut seen = rustc_hash::FxHashSet::default();
            let distinct = colours.iter().copied().filter(|&colour| seen.insert(colour));
            distinct.take(MAX_COLOURS + 1).collect()
        }
    }
}

/// GIMP's and JASC's formats, with `red green blue` on each line, or one hex colour on each.
fn from_text(path: &str, text: &str) -> Result<Vec<Colour>, Diagnostic> {
    let is_hex = has_extension(path, "hex");
    let header_lines = if text.starts_with("JASC-PAL") { 3 } else { 0 };
    let lines = text.lines().map(str::trim).zip(1..).skip(header_lines);
    let is_data = |line: &str| is_hex || line.starts_with(|first: char| first.is_ascii_digit());
    let lines = lines.filter(|(line, _)| !line.is_empty() && is_data(line));
    let channels = |line: &str| {
        let mut channels = line.split_whitespace().map(|word| word.parse().ok());
        Some(Colour::rgb(channels.next()??, channels.next()??, channels.next()??))
    };
    let colour = |(line, number)| {
        let colour = if is_hex { parse_colour(line) } else { channels(line) };
        colour
            .ok_or_else(|| Diagnostic::error("this is not a colour").at(Place::line(path, number)))
    };
    lines.take(MAX_COLOURS + 1).map(colour).collect()
}
