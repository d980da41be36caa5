//! Colours, palettes, and the integer arithmetic that mixes them.

use std::fmt;

use bytemuck::{Pod, Zeroable};

/// Red, green, blue and alpha, not premultiplied. Its bytes are in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Colour {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

/// `value * share / 255`, rounded as Tiled and Mesa round it. All blending is built from this.
#[inline]
pub const fn scale_channel(value: u8, share: u8) -> u8 {
    let product = value as u16 * share as u16;
    ((product + (product >> 8) + 128) >> 8) as u8
}

impl Colour {
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn from_hex(hex: u32) -> Self {
        Self::rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
    }

    /// `0xRRGGBB`, without the alpha.
    pub const fn hex(self) -> u32 {
        u32::from_be_bytes([0, self.r, self.g, self.b])
    }

    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The product of two tints, alpha included.
    pub const fn times(self, other: Self) -> Self {
        Self {
            r: scale_channel(self.r, other.r),
            g: scale_channel(self.g, other.g),
            b: scale_channel(self.b, other.b),
            a: scale_channel(self.a, other.a),
        }
    }

    /// Moves toward `wash` by as much as `wash`'s alpha says. The colour's own alpha is kept.
    pub fn washed(self, wash: Self) -> Self {
        let mix = |own, other| scale_channel(own, 255 - wash.a) + scale_channel(other, wash.a);
        Self::rgba(mix(self.r, wash.r), mix(self.g, wash.g), mix(self.b, wash.b), self.a)
    }
}

/// The colours of an indexed image. Transparency is in the entries' alpha: no index is special.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Palette(pub [Colour; 256]);

impl Palette {
    /// Entries past the end of `colours` are transparent.
    pub fn new(colours: impl IntoIterator<Item = Colour>) -> Self {
        let mut colours = colours.into_iter().fuse();
        Self(std::array::from_fn(|_| colours.next().unwrap_or(Colour::CLEAR)))
    }
}

impl fmt::Debug for Palette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Palette").field(&&self.0[..4]).finish_non_exhaustive()
    }
}

/// Replaces each finished pixel, going by the top four bits of each channel and by the pixel's
/// place in a 2 by 2 pattern, which allows dithering. Building one is slow, so keep it.
#[derive(PartialEq, Eq)]
pub struct ColourMap(Vec<Colour>);

impl ColourMap {
    /// The entries for one place in the pattern.
    pub const SHADES: usize = 4096;

    /// `choose` gets a colour and its place in the pattern, which is `x % 2 + 2 * (y % 2)`.
    pub fn new(choose: impl Fn(Colour, usize) -> Colour) -> Self {
        let entry = |index: usize| {
            let level = |shift: usize| (index >> shift & 15) as u8 * 17;
            choose(Colour::rgb(level(8), level(4), level(0)), index / Self::SHADES).with_alpha(255)
        };
        Self((0..4 * Self::SHADES).map(entry).collect())
    }

    #[inline]
    pub fn apply(&self, colour: Colour, x: usize, y: usize) -> Colour {
        let level = |channel: u8| usize::from(channel >> 4);
        let shade = level(colour.r) << 8 | level(colour.g) << 4 | level(colour.b);
        self.0[(x % 2 + 2 * (y % 2)) * Self::SHADES + shade]
    }

    /// The table that [`apply`](Self::apply) reads.
    pub fn entries(&self) -> &[Colour] {
        &self.0
    }
}

impl fmt::Debug for ColourMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ColourMap").finish_non_exhaustive()
    }
}
