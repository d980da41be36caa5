//! Tests of assets as the rest of the runtime sees them, on small games held in memory.

mod damage;
mod defs;
mod files;
mod images;
mod maps;

use std::path::PathBuf;

use super::{Assets, Files};
use crate::diagnostic::Diagnostic;

/// Other people's files, which are tested where they are at hand.
fn samples(kind: &str) -> Option<PathBuf> {
    Some(PathBuf::from(std::env::var_os("HBLANK_SHARED")?).join("samples").join(kind))
}

fn encode_png(size: [u32; 2], data: &[u8], set_up: impl FnOnce(&mut Encoder)) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    set_up(&mut encoder);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

type Encoder<'a> = png::Encoder<'a, &'a mut Vec<u8>>;

/// An opaque image whose red and green are each pixel's x and y.
fn gradient(width: u8, height: u8) -> Vec<u8> {
    let data: Vec<_> = (0..height).flat_map(|y| (0..width).flat_map(move |x| [x, y, 0])).collect();
    encode_png([width.into(), height.into()], &data, |png| png.set_color(png::ColorType::Rgb))
}

/// A game of these text files, with `art.png`, which is 64 x 32.
fn load(texts: &[(&str, &str)]) -> (Assets, Vec<Diagnostic>) {
    let texts = texts.iter().map(|(path, text)| (*path, text.as_bytes().to_vec()));
    load_files(Files::from_memory(texts.chain([("art.png", gradient(64, 32))])))
}

fn load_files(files: Files) -> (Assets, Vec<Diagnostic>) {
    let mut faults = Vec::new();
    (Assets::load(files, &mut faults), faults)
}

fn load_clean(texts: &[(&str, &str)]) -> Assets {
    let (assets, faults) = load(texts);
    assert_eq!(brief(&faults), [""; 0]);
    assets
}

/// Each fault as `path:line: message`, and its help in brackets.
fn brief(faults: &[Diagnostic]) -> Vec<String> {
    let line = |fault: &Diagnostic| {
        let help = fault.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
        format!("{}: {}{help}", fault.place.as_ref().unwrap(), fault.message)
    };
    faults.iter().map(line).collect()
}

#[track_caller]
fn assert_faults(faults: &[Diagnostic], starts: &[&str]) {
    let found = brief(faults);
    let agree = found.iter().zip(starts).all(|(fault, start)| fault.starts_with(start));
    assert!(agree && found.len() == starts.len(), "{found:#?}");
}
