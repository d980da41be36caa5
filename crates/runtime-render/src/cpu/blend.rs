//! The inner loops: laying a block of premultiplied pixels over the canvas.
//!
//! They work on whole arrays of 8 or 16 pixels, which the compiler turns into vector instructions.
//! A block's last array usually reaches past its edge. Those lanes are made transparent rather than
//! skipped, so every buffer ends in [`SLACK`] spare pixels.

use std::array;

use multiversion::multiversion;
use runtime_core::picture::Colour;

use crate::compose::{BLACK, Pixel, premultiply};

pub const SLACK: usize = 16;
const ALPHA: Pixel = BLACK;
/// Any number of lanes can be kept by reading this from the right place.
static LANE_MASKS: [[Pixel; SLACK]; 2] = [[Pixel::MAX; SLACK], [0; SLACK]];

/// The cheapest way to draw some pixels correctly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Empty,
    Opaque,
    /// Each pixel is either opaque or wholly transparent.
    CutOut,
    Translucent,
}

impl Coverage {
    #[inline]
    pub fn of(pixels: &[Pixel]) -> Self {
        let partial = |pixel: Pixel| ((pixel >> 24) + 1) & 0xFE;
        match pixels.iter().fold((0, 0), |(any, some), &pixel| (any | pixel, some | partial(pixel)))
        {
            (0, _) => Self::Empty,
            (_, 0) if pixels.iter().all(|&pixel| pixel >= ALPHA) => Self::Opaque,
            (_, 0) => Self::CutOut,
            _ => Self::Translucent,
        }
    }
}

/// One rectangle to copy, by where it starts in the canvas and in the source.
#[derive(Clone, Copy)]
pub struct Block {
    pub to: u32,
    pub from: u32,
    pub width: u16,
    pub height: u16,
    pub source_stride: u16,
    pub coverage: Coverage,
}

/// Draws `blocks` in order. The rows of `canvas` are `stride` pixels apart.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn draw(canvas: &mut [Pixel], stride: usize, source: &[Pixel], blocks: &[Block], tint: Colour) {
    let opacity = Pixel::from_le_bytes([tint.a; 4]);
    if tint == Colour::WHITE {
        for block in blocks {
            match block.coverage {
                Coverage::Translucent => merge(canvas, stride, source, block, Over),
                Coverage::Opaque if block.width == 8 => {
                    merge_by::<8>(canvas, stride, source, block, Replace)
                }
                Coverage::Opaque if block.width % 16 == 0 => {
                    merge_by::<16>(canvas, stride, source, block, Replace)
                }
                _ if block.width <= 8 => merge_by::<8>(canvas, stride, source, block, CutOut),
                _ => merge_by::<16>(canvas, stride, source, block, CutOut),
            }
        }
    } else if tint.with_alpha(255) == Colour::WHITE {
        for block in blocks {
            merge(canvas, stride, source, block, Faded(opacity));
        }
    } else {
        let tinted = Tinted(premultiply(tint.with_alpha(255)), Faded(opacity));
        for block in blocks {
            merge(canvas, stride, source, block, tinted);
        }
    }
}

#[inline(always)]
fn merge(canvas: &mut [Pixel], stride: usize, source: &[Pixel], block: &Block, mix: impl Mix) {
    if block.width <= 8 {
        merge_by::<8>(canvas, stride, source, block, mix);
    } else {
        merge_by::<16>(canvas, stride, source, block, mix);
    }
}

#[inline(always)]
fn merge_by<const N: usize>(
    canvas: &mut [Pixel],
    stride: usize,
    source: &[Pixel],
    block: &Block,
    mix: impl Mix,
) {
    let mut x = 0;
    while x < usize::from(block.width) {
        let lanes = N.min(usize::from(block.width) - x);
        let inside = &LANE_MASKS.as_flattened()[SLACK - lanes..];
        let inside: [Pixel; N] = *inside.first_chunk().expect("N masks");
        let (mut to, mut from) = (block.to as usize + x, block.from as usize + x);
        for _ in 0..block.height {
            let under: &mut [Pixel; N] = (&mut canvas[to..to + N]).try_into().expect("N pixels");
            let over: &[Pixel; N] = source[from..from + N].try_into().expect("N pixels");
            *under = mix.mix(array::from_fn(|lane| over[lane] & inside[lane]), *under);
            to += stride;
            from += usize::from(block.source_stride);
        }
        x += N;
    }
}

trait Mix: Copy {
    fn mix<const N: usize>(self, over: [Pixel; N], under: [Pixel; N]) -> [Pixel; N];
}

/// Only for a block that fills its last array, since it would write the spare lanes too.
#[derive(Clone, Copy)]
struct Replace;

impl Mix for Replace {
    #[inline(always)]
    fn mix<const N: usize>(self, over: [Pixel; N], _: [Pixel; N]) -> [Pixel; N] {
        over
    }
}

#[derive(Clone, Copy)]
struct CutOut;

impl Mix for CutOut {
    #[inline(always)]
    fn mix<const N: usize>(self, over: [Pixel; N], under: [Pixel; N]) -> [Pixel; N] {
        array::from_fn(|lane| over[lane] | under[lane] & !((over[lane] as i32 >> 31) as Pixel))
    }
}

#[derive(Clone, Copy)]
struct Over;

impl Mix for Over {
    #[inline(always)]
    fn mix<const N: usize>(self, over: [Pixel; N], under: [Pixel; N]) -> [Pixel; N] {
        let through = scale(under, array::from_fn(|lane| alpha_everywhere(!over[lane])));
        array::from_fn(|lane| over[lane].wrapping_add(through[lane]))
    }
}

/// Holds the opacity in each byte.
#[derive(Clone, Copy)]
struct Faded(Pixel);

impl Mix for Faded {
    #[inline(always)]
    fn mix<const N: usize>(self, over: [Pixel; N], under: [Pixel; N]) -> [Pixel; N] {
        Over.mix(scale(over, [self.0; N]), under)
    }
}

/// Tints as Tiled does: the pixel is laid over white, multiplied, and given its own alpha back.
#[derive(Clone, Copy)]
struct Tinted(Pixel, Faded);

impl Mix for Tinted {
    #[inline(always)]
    fn mix<const N: usize>(self, over: [Pixel; N], under: [Pixel; N]) -> [Pixel; N] {
        let alpha: [Pixel; N] = array::from_fn(|lane| alpha_everywhere(over[lane]));
        let on_white = array::from_fn(|lane| over[lane].wrapping_add(!alpha[lane]) | ALPHA);
        self.1.mix(scale(scale(on_white, [self.0; N]), alpha), under)
    }
}

#[inline(always)]
fn alpha_everywhere(pixel: Pixel) -> Pixel {
    let half = pixel >> 24 | pixel >> 24 << 16;
    half | half << 8
}

/// `scale_channel` on every byte. Odd and even bytes go separately, each in a 16-bit lane.
#[inline(always)]
fn scale<const N: usize>(mut pixels: [Pixel; N], shares: [Pixel; N]) -> [Pixel; N] {
    let pairs: &mut [u16] = bytemuck::cast_slice_mut(&mut pixels);
    let shares: &[u16] = bytemuck::cast_slice(&shares);
    let rounded = |product: u16| product.wrapping_add(product >> 8).wrapping_add(128);
    for (pair, share) in pairs.iter_mut().zip(shares) {
        let low = rounded((*pair & 0xFF).wrapping_mul(share & 0xFF)) >> 8;
        *pair = rounded((*pair >> 8).wrapping_mul(share >> 8)) & 0xFF00 | low;
    }
    pixels
}
