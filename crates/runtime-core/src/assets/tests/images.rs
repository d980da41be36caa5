use png::{BitDepth, ColorType};

use super::{encode_png, samples};
use crate::assets::LoopMode;
use crate::assets::art::Sheet;
use crate::picture::{Colour, Pixels};

fn row(bytes: &[u8], key: Option<Colour>) -> Vec<Colour> {
    let image = Sheet::decode(bytes, key).unwrap().image;
    (0..image.width()).map(|x| image.colour_at(x, 0)).collect()
}

#[test]
fn every_colour_type_and_depth_of_png_loads() {
    use BitDepth::{Eight, Four, One, Sixteen, Two};
    use ColorType::{Grayscale, GrayscaleAlpha, Rgb, Rgba};
    let grey = |level, alpha| Colour::rgba(level, level, level, alpha);
    let cases: [(_, _, &[u8], _); 11] = [
        (Grayscale, One, &[0b1000_0000], grey(255, 255)),
        (Grayscale, Two, &[0b0100_0000], grey(85, 255)),
        (Grayscale, Four, &[0x30], grey(51, 255)),
        (Grayscale, Eight, &[7], grey(7, 255)),
        (Grayscale, Sixteen, &[7, 7], grey(7, 255)),
        (GrayscaleAlpha, Eight, &[7, 9], grey(7, 9)),
        (GrayscaleAlpha, Sixteen, &[7, 7, 9, 9], grey(7, 9)),
        (Rgb, Eight, &[1, 2, 3], Colour::rgb(1, 2, 3)),
        (Rgb, Sixteen, &[1, 1, 2, 2, 3, 3], Colour::rgb(1, 2, 3)),
        (Rgba, Eight, &[1, 2, 3, 4], Colour::rgba(1, 2, 3, 4)),
        (Rgba, Sixteen, &[1, 1, 2, 2, 3, 3, 4, 4], Colour::rgba(1, 2, 3, 4)),
    ];
    for (kind, depth, data, colour) in cases {
        let bytes = encode_png([1, 1], data, |png| {
            png.set_color(kind);
            png.set_depth(depth);
        });
        assert_eq!(row(&bytes, None), [colour], "{kind:?} {depth:?}");
    }
}

#[test]
fn an_indexed_png_keeps_its_indices_at_every_depth() {
    let cases: [(_, &[u8]); 4] = [
        (BitDepth::One, &[0b1010_0000, 0b0110_0000]),
        (BitDepth::Two, &[0b0100_0100, 0b0001_0100]),
        (BitDepth::Four, &[0x10, 0x10, 0x01, 0x10]),
        (BitDepth::Eight, &[1, 0, 1, 0, 1, 1]),
    ];
    for (depth, data) in cases {
        let bytes = encode_png([3, 2], data, |png| {
            png.set_color(ColorType::Indexed);
            png.set_depth(depth);
            png.set_palette(vec![1, 2, 3, 4, 5, 6]);
            png.set_trns(vec![128]);
        });
        let image = Sheet::decode(&bytes, Some(Colour::rgb(4, 5, 6))).unwrap().image;
        let Pixels::Indexed { indices, palette } = image.pixels() else { panic!("not indexed") };
        assert_eq!(indices, &[1, 0, 1, 0, 1, 1]);
        assert_eq!(palette.0[..2], [Colour::rgba(1, 2, 3, 128), Colour::rgba(4, 5, 6, 0)]);
    }
}

#[test]
fn a_true_colour_png_may_name_a_transparent_colour() {
    let bytes = encode_png([2, 1], &[1, 2, 3, 4, 5, 6], |png| {
        png.set_color(ColorType::Rgb);
        png.set_trns(vec![0, 1, 0, 2, 0, 3]);
    });
    assert_eq!(row(&bytes, None), [Colour::rgba(1, 2, 3, 0), Colour::rgb(4, 5, 6)]);
}

#[test]
fn a_png_past_the_size_limit_is_refused_by_its_header() {
    let mut bytes = Vec::new();
    drop(png::Encoder::new(&mut bytes, 16_000, 16_000).write_header());
    assert!(Sheet::decode(&bytes, None).unwrap_err().contains("16000 x 16000"));
}

#[test]
fn the_aseprite_samples_match_their_exports() {
    let Some(folder) = samples("aseprite") else { return };
    let decode = |name: String| Sheet::decode(&std::fs::read(folder.join(name)).unwrap(), None);
    let stills =
        ["background", "basic-16x16", "grayscale"].map(|name| (name, 0, format!("{name}.png")));
    let animated =
        [("indexed", 1), ("layers_and_tags", 4), ("linked_cels", 3), ("transparency", 2)];
    let frames = animated.into_iter().flat_map(|(name, count)| {
        (0..count).map(move |frame| (name, frame, format!("{name}_{:02}.png", frame + 1)))
    });
    for (name, frame, export) in stills.into_iter().chain(frames) {
        let sheet = decode(format!("{name}.aseprite")).unwrap();
        let (region, expected) = (sheet.frames[frame], decode(export.clone()).unwrap().image);
        assert_eq!(region.width, expected.region().width);
        for (x, y) in
            (0..expected.height()).flat_map(|y| (0..expected.width()).map(move |x| (x, y)))
        {
            let found = sheet.image.colour_at(x + u32::from(region.x), y + u32::from(region.y));
            let wanted = expected.colour_at(x, y);
            assert!(
                found == wanted || found.a | wanted.a == 0,
                "{export} {x},{y}: {found:?} {wanted:?}"
            );
        }
    }
    assert!(decode("indexed.aseprite".into()).unwrap().image.palette().is_some());
    assert!(decode("palette.aseprite".into()).is_ok() && decode("slice.aseprite".into()).is_ok());
}

/// An indexed Aseprite file of 2 x 1 pixels, in which index n is the grey of level 10 n.
pub fn aseprite(frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xA5E0, frames.len() as u16, 2, 1, 8, 1]);
    file.resize(128, 0);
    let greys = (0..8).flat_map(|index| [index * 10; 3]);
    let palette = chunk(0x0004, &[words(&[1]), vec![0, 8], greys.collect()]);
    for chunks in frames {
        let header = words(&[0xF1FA, chunks.len() as u16 + 1, 50, 0, 0, 0]);
        file.extend(sized([header, palette.clone(), chunks.concat()].concat()));
    }
    file
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn sized(body: Vec<u8>) -> Vec<u8> {
    [(body.len() as u32 + 4).to_le_bytes().to_vec(), body].concat()
}

fn chunk(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    sized([words(&[kind]), parts.concat()].concat())
}

fn deflated(data: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, data).unwrap();
    encoder.finish().unwrap()
}

const VISIBLE: u16 = 1;
const IMAGE: u16 = 0;
const GROUP: u16 = 1;
const TILEMAP: u16 = 2;

fn layer(flags: u16, kind: u16, depth: u16) -> Vec<u8> {
    chunk(0x2004, &[words(&[flags, kind, depth, 0, 0, 0, 255, 0, 0, 0, 0])])
}

fn cel_of(layer: u16, opacity: u8, z_index: u16, kind: u16, body: Vec<u8>) -> Vec<u8> {
    let header = [words(&[layer, 0, 0]), vec![opacity], words(&[kind, z_index]), vec![0; 5]];
    chunk(0x2005, &[header.concat(), body])
}

fn cel(layer: u16, opacity: u8, z_index: u16, indices: [u8; 2]) -> Vec<u8> {
    cel_of(layer, opacity, z_index, 0, [words(&[2, 1]), indices.to_vec()].concat())
}

/// One frame, whose tilemap shows the tile `[1, 2]` mirrored, under a translucent cel.
pub fn tilemap_frame() -> Vec<Vec<u8>> {
    let tiles = deflated(&[0, 0, 1, 2]);
    let header = words(&[0, 0, 2, 0, 2, 0, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, tiles.len() as u16, 0]);
    let masks = words(&[1, 1, 32, 0xFFFF, 0x1FFF, 0, 0x8000, 0, 0x4000, 0, 0x2000, 0, 0, 0, 0, 0]);
    let cells = deflated(&0x8000_0001_u32.to_le_bytes());
    vec![
        chunk(0x2023, &[header, tiles]),
        layer(VISIBLE, TILEMAP, 0),
        layer(VISIBLE, IMAGE, 0),
        cel_of(0, 255, 0, 3, [masks, cells].concat()),
        cel(1, 51, 0, [0, 6]),
    ]
}

fn greys(levels: [u8; 2]) -> [Colour; 2] {
    levels.map(|level| Colour::rgb(level, level, level))
}

#[test]
fn aseprite_cels_follow_their_z_index_and_hide_with_their_group() {
    let file = aseprite(&[vec![
        layer(VISIBLE, IMAGE, 0),
        layer(VISIBLE, IMAGE, 0),
        layer(0, GROUP, 0),
        layer(VISIBLE, IMAGE, 1),
        layer(VISIBLE | 0x40, IMAGE, 0),
        cel(0, 255, 1, [1, 0]),
        cel(1, 255, 0, [2, 2]),
        cel(3, 255, 0, [3, 3]),
        cel(4, 255, 0, [4, 4]),
    ]]);
    assert_eq!(row(&file, None), greys([10, 20]));
    assert!(Sheet::decode(&file, None).unwrap().image.palette().is_some());
}

#[test]
fn aseprite_tilemaps_and_cel_opacity_are_drawn() {
    assert_eq!(row(&aseprite(&[tilemap_frame()]), None), greys([20, 10 + (60 - 10) / 5]));
}

#[test]
fn a_true_colour_aseprite_file_may_have_any_number_of_swatches() {
    let swatches = chunk(0x2019, &[words(&[300, 0, 0, 0, 299, 0, 0, 0, 0, 0]), vec![0; 300 * 6]]);
    let pixels = [words(&[2, 1]), vec![1, 1, 1, 255, 2, 2, 2, 255]].concat();
    let mut file =
        aseprite(&[vec![swatches, layer(VISIBLE, IMAGE, 0), cel_of(0, 255, 0, 0, pixels)]]);
    const BITS_PER_PIXEL: usize = 12;
    file[BITS_PER_PIXEL] = 32;
    assert_eq!(row(&file, None), greys([1, 2]));
}

#[test]
fn aseprite_tags_become_animations() {
    let tag = |(direction, repeat)| {
        [words(&[0, 2]), vec![direction], words(&[repeat, 0, 0, 0, 0, 0, 1]), b"t".to_vec()]
            .concat()
    };
    let tags = [(0, 0), (1, 0), (2, 0), (0, 2), (3, 2)].map(tag).concat();
    let file = aseprite(&[vec![chunk(0x2018, &[words(&[5, 0, 0, 0, 0]), tags])], vec![], vec![]]);
    let animations = Sheet::decode(&file, None).unwrap().animations;
    let played = animations.iter().map(|animation| {
        assert!(animation.frames.iter().all(|frame| frame.delay == 3));
        let frames = animation.frames.iter().map(|frame| frame.frame.to_string());
        (frames.collect::<String>(), animation.mode == LoopMode::Once)
    });
    let expected =
        [("012", false), ("210", false), ("0121", false), ("012012", true), ("21012", true)];
    assert_eq!(played.collect::<Vec<_>>(), expected.map(|(frames, once)| (frames.into(), once)));
}
