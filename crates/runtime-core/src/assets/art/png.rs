//! PNG files of every colour type and depth. Indexed ones keep their indices and palette.

use std::io::Cursor;

use png::{ColorType, Decoder, Info, Transformations};

use super::check_size;
use crate::picture::{Colour, Image, Palette};

/// Fails with the reason, as a clause.
pub fn decode(bytes: &[u8]) -> Result<Image, String> {
    let damaged = |cause: png::DecodingError| format!("it is cut off or damaged ({cause})");
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let &Info { width, height, color_type, .. } = decoder.read_header_info().map_err(damaged)?;
    check_size(width, height)?;
    if color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut data = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
    let frame = reader.next_frame(&mut data).map_err(damaged)?;
    if (frame.width, frame.height) != (width, height) {
        return Err("its first frame does not fill it".into());
    }
    Ok(match frame.color_type {
        ColorType::Indexed => {
            let indices = unpack(data, frame.line_size, width as usize, frame.bit_depth as usize);
            Image::indexed(width, height, indices, palette(reader.info())?)
        }
        ColorType::GrayscaleAlpha => Image::true_colour(width, height, from_grey(&data)),
        _ => Image::true_colour(width, height, bytemuck::cast_slice(&data).to_vec()),
    })
}

/// Colours from pairs of a grey level and an alpha.
pub fn from_grey(data: &[u8]) -> Vec<Colour> {
    data.as_chunks().0.iter().map(|&[grey, alpha]| Colour::rgba(grey, grey, grey, alpha)).collect()
}

fn palette(info: &Info) -> Result<Palette, String> {
    let colours = info.palette.as_deref().ok_or("it is indexed but has no palette")?;
    let alphas = info.trns.as_deref().unwrap_or_default().iter().chain(std::iter::repeat(&255));
    let colours = colours.as_chunks().0.iter().zip(alphas);
    Ok(Palette::new(colours.map(|(&[r, g, b], &a)| Colour::rgba(r, g, b, a))))
}

/// One byte for each index, from rows that hold `depth` bits for each.
fn unpack(data: Vec<u8>, line_size: usize, width: usize, depth: usize) -> Vec<u8> {
    if depth == 8 {
        return data;
    }
    let mut indices = Vec::with_capacity(data.len() / line_size * width);
    for row in data.chunks_exact(line_size) {
        let bits = (0..width).map(|x| x * depth);
        indices.extend(bits.map(|bit| row[bit / 8] << (bit % 8) >> (8 - depth)));
    }
    indices
}
