//! Images. They never change, and are shared through an `Arc`, by whose address renderers
//! recognise one that they have already prepared.

use std::fmt;
use std::sync::Arc;

use super::{Colour, Palette, Region};

/// The longest side of an image. A position in one must fit a [`Region`] and a fixed-point warp.
pub const MAX_IMAGE_SIDE: u32 = 16_384;

/// An image's pixels, row by row from the top left.
#[derive(Clone, PartialEq, Eq)]
pub enum Pixels {
    Indexed { indices: Vec<u8>, palette: Arc<Palette> },
    TrueColour(Vec<Colour>),
}

#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Pixels,
}

impl Image {
    /// # Panics
    /// If a side is over [`MAX_IMAGE_SIDE`], or there are not `width * height` pixels.
    pub fn new(width: u32, height: u32, pixels: Pixels) -> Self {
        let count = match &pixels {
            Pixels::Indexed { indices, .. } => indices.len(),
            Pixels::TrueColour(colours) => colours.len(),
        };
        assert!(width <= MAX_IMAGE_SIDE && height <= MAX_IMAGE_SIDE, "the image is too large");
        assert_eq!(count, width as usize * height as usize, "the pixels do not fit the size");
        Self { width, height, pixels }
    }

    pub fn indexed(width: u32, height: u32, indices: Vec<u8>, palette: Palette) -> Self {
        Self::new(width, height, Pixels::Indexed { indices, palette: Arc::new(palette) })
    }

    pub fn true_colour(width: u32, height: u32, colours: Vec<Colour>) -> Self {
        Self::new(width, height, Pixels::TrueColour(colours))
    }

    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    #[inline]
    pub fn pixels(&self) -> &Pixels {
        &self.pixels
    }

    /// The whole image.
    pub fn region(&self) -> Region {
        Region::new(0, 0, self.width as u16, self.height as u16)
    }

    /// Whether all of `region` lies inside the image.
    #[inline]
    pub fn holds(&self, region: Region) -> bool {
        u32::from(region.x) + u32::from(region.width) <= self.width
            && u32::from(region.y) + u32::from(region.height) <= self.height
    }

    /// An indexed image's own colours.
    pub fn palette(&self) -> Option<&Arc<Palette>> {
        match &self.pixels {
            Pixels::Indexed { palette, .. } => Some(palette),
            Pixels::TrueColour(_) => None,
        }
    }

    /// One pixel in the image's own colours. Outside the image it is transparent.
    pub fn colour_at(&self, x: u32, y: u32) -> Colour {
        if x >= self.width || y >= self.height {
            return Colour::CLEAR;
        }
        let at = (y * self.width + x) as usize;
        match &self.pixels {
            Pixels::Indexed { indices, palette } => palette.0[usize::from(indices[at])],
            Pixels::TrueColour(colours) => colours[at],
        }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.palette().is_some() { "indexed" } else { "true-colour" };
        write!(f, "{kind} image of {}x{}", self.width, self.height)
    }
}
