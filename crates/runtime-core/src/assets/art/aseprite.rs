//! Aseprite files: each frame flattened as Aseprite exports it, and tags as animations.
//!
//! `aseprite-loader` parses the chunks and knows the blend modes. Its own flattening overlooks
//! cel opacity, hidden groups, z-indices and tilemaps, so the stacking is done here. An indexed
//! file keeps its indices unless translucency makes a colour that its palette lacks.

use std::sync::Arc;

use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::parse_header;
use aseprite_loader::binary::raw_file::RawFile;
use aseprite_loader::binary::raw_frame::RawFrame;

use super::aseprite_cels::{Canvas, DAMAGED, Stack};
use super::{Sheet, check_size, grid};
use crate::assets::sprite::MAX_FRAMES;
use crate::assets::{Animation, AnimationFrame, LoopMode};
use crate::picture::{Colour, Image, MAX_IMAGE_SIDE, Region};

/// A thousand layers in each of a thousand frames. A file with more counts as damaged.
const MAX_CHUNKS: usize = 1 << 20;

pub fn decode(bytes: &[u8]) -> Result<Sheet, String> {
    let file = parse(bytes).ok_or(DAMAGED)?;
    let size = [file.header.width, file.header.height];
    let count = file.frames.len();
    if size.contains(&0) || count == 0 {
        return Err(DAMAGED.into());
    }
    let [width, height] = sheet_size(size, count as u32);
    check_size(width, height).map_err(|cause| format!("with its frames laid out, {cause}"))?;
    let whole = Region::new(0, 0, width as u16, height as u16);
    let frames: Vec<_> = grid(whole, size, 0, 0).take(count).collect();

    let mut stack = Stack::new(&file)?;
    let mut sheet = stack.blank(whole);
    for (index, frame) in frames.iter().enumerate() {
        sheet.paste(&stack.flatten(index)?, frame.x.into(), frame.y.into(), |_| true);
    }
    let Canvas { colours, indices, .. } = sheet;
    let image = match stack.palette {
        Some(palette) if shows(&palette.0, &indices, &colours) => {
            Image::indexed(width, height, indices, palette)
        }
        _ => Image::true_colour(width, height, colours),
    };
    Ok(Sheet { image: Arc::new(image), frames, animations: animations(&file)? })
}

/// Parses only the chunks that decide the pixels and tags. The crate refuses some of the others
/// that Aseprite writes, such as a true-colour file's palette of more than 256 swatches.
fn parse(bytes: &[u8]) -> Option<RawFile<'_>> {
    const LAYER_CEL_TAGS_TILESET: [u16; 4] = [0x2004, 0x2005, 0x2018, 0x2023];
    const PALETTES: [u16; 3] = [0x0004, 0x0011, 0x2019];
    const FRAME_HEADER: usize = 16;
    let (mut rest, header) = parse_header(bytes).ok()?;
    let word = |bytes: &[u8], at: usize| Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let is_indexed = header.color_depth == ColorDepth::Indexed;
    let (mut frames, mut chunks_left) = (Vec::new(), MAX_CHUNKS);
    for _ in 0..header.frames {
        let frame = take_sized(&mut rest)?;
        let (mut body, mut chunks) = (frame.get(FRAME_HEADER..)?, Vec::new());
        while !body.is_empty() {
            let chunk = take_sized(&mut body)?;
            let kind = word(chunk, 4)?;
            if LAYER_CEL_TAGS_TILESET.contains(&kind) || is_indexed && PALETTES.contains(&kind) {
                chunks.push(parse_chunk(chunk).ok()?.1);
            }
            chunks_left = chunks_left.checked_sub(1)?;
        }
        frames.push(RawFrame { duration: word(frame, 8)?, chunks });
    }
    Some(RawFile { header, frames })
}

/// Takes a frame or a chunk, which starts with its own size.
fn take_sized<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    bytes.split_off(..u32::from_le_bytes(*bytes.first_chunk()?) as usize)
}

/// Whether `indices` alone give `colours`.
fn shows(palette: &[Colour; 256], indices: &[u8], colours: &[Colour]) -> bool {
    let entries = indices.iter().map(|&index| palette[usize::from(index)]);
    entries.zip(colours).all(|(entry, colour)| entry == *colour || entry.a | colour.a == 0)
}

/// One row of frames if it fits, and otherwise as few rows as can be.
fn sheet_size(frame: [u16; 2], count: u32) -> [u32; 2] {
    let [width, height] = frame.map(u32::from);
    let rows = count.div_ceil((MAX_IMAGE_SIDE / width).max(1));
    [count.div_ceil(rows) * width, rows * height]
}

fn animations(file: &RawFile) -> Result<Vec<Animation>, String> {
    let chunks = file.frames.iter().flat_map(|frame| &frame.chunks);
    let tags = chunks.flat_map(|chunk| match chunk {
        Chunk::Tags(chunk) => &chunk.tags[..],
        _ => &[],
    });
    let mut total = 0;
    let checked = |tag: &Tag| {
        total += tag.frames.len() * usize::from(tag.animation_repeat.max(1));
        if total > MAX_FRAMES {
            return Err(format!("its tags play more than {MAX_FRAMES} frames"));
        }
        animation(file, tag).ok_or_else(|| DAMAGED.to_owned())
    };
    tags.map(checked).collect()
}

fn animation(file: &RawFile, tag: &Tag) -> Option<Animation> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let timed = |frame: u16| {
        let milliseconds = u32::from(file.frames.get(usize::from(frame))?.duration);
        Some(AnimationFrame {
            frame: frame.into(),
            delay: ((milliseconds * 60 + 500) / 1000).max(1),
        })
    };
    let mut frames = tag.frames.clone().map(timed).collect::<Option<Vec<_>>>()?;
    if matches!(tag.animation_direction, Reverse | PingPongReverse) {
        frames.reverse();
    }
    let (pass, passes) = (frames.len(), usize::from(tag.animation_repeat));
    let mut animation = Animation { name: tag.name.to_owned(), frames, mode: LoopMode::From(0) };
    let mut length = pass * passes;
    if matches!(tag.animation_direction, PingPong | PingPongReverse) {
        // Each way counts as a pass, and the frame at a turn shows once.
        length = (pass - 1) * passes + 1;
        animation = animation.there_and_back();
    }
    if passes > 0 {
        animation.frames = animation.frames.iter().copied().cycle().take(length).collect();
        animation.mode = LoopMode::Once;
    }
    Some(animation)
}
