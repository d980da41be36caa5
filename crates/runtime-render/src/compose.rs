//! What both back ends work out alike before they touch a pixel.
//!
//! A view with water is painted in two passes, one above the line and one below, so that nothing
//! further down knows about water: it only sees a clipping rectangle and a choice of colours.

use std::sync::Arc;

use runtime_core::picture::{
    Art, Band, Colour, Draw, Flip, Image, Palette, Picture, Rect, Region, Sprite, Strips, Warp,
    scale_channel,
};

/// A premultiplied colour, whose bytes in memory are red, green, blue and alpha.
pub type Pixel = u32;

pub const BLACK: Pixel = 0xFF00_0000;

#[inline]
pub fn premultiply(colour: Colour) -> Pixel {
    let channel = |value| scale_channel(value, colour.a);
    Pixel::from_le_bytes([channel(colour.r), channel(colour.g), channel(colour.b), colour.a])
}

/// The part of a view that is all dry or all wet.
pub struct Pass<'a> {
    pub draws: &'a [Draw],
    /// In the view's coordinates. It lies inside the picture.
    pub clip: Rect,
    /// The view's top left corner in the picture.
    pub origin: [i32; 2],
    /// The water's colour, below the line.
    pub water: Option<Colour>,
}

pub fn passes(picture: &Picture) -> impl Iterator<Item = Pass<'_>> {
    picture.views.iter().flat_map(move |view| {
        let Rect { x, y, width, height } = view.area;
        let line = view.water.map_or(height, |water| water.line.min(height).max(0));
        let wet = Rect::new(0, line, width, height.saturating_sub(line));
        [(Rect::new(0, 0, width, line), None), (wet, view.water.map(|water| water.wash))]
            .into_iter()
            .filter_map(move |(part, water)| {
                let clip = part.moved(x, y).intersection(picture.area())?.moved(-x, -y);
                Some(Pass { draws: view.draws(), clip, origin: [x, y], water })
            })
    })
}

impl Pass<'_> {
    pub fn fill_colour(&self, colour: Colour) -> Colour {
        self.water.map_or(colour, |wash| colour.washed(wash))
    }

    /// The parts of a plane's bands that lie in this pass.
    pub fn bands<'s>(&self, strips: &'s Strips) -> impl Iterator<Item = Band> + use<'s> {
        let clip = self.clip;
        strips.bands.iter().filter_map(move |band| {
            let area = band.area.intersection(clip)?;
            let top = band.offset[1] + (area.y - band.area.y) as u16;
            if area.x == band.area.x {
                return Some(Band { area, offset: [band.offset[0], top], ..*band });
            }
            let left = u32::from(band.offset[0]) + (area.x - band.area.x) as u32;
            let cell = u32::from(strips.cell_size[0]);
            Some(Band {
                area,
                first: band.first + left / cell,
                offset: [(left % cell) as u16, top],
            })
        })
    }

    /// The part of a warp that lies in this pass and reads from inside `image`.
    pub fn warp(&self, warp: &Warp, image: &Image) -> Option<Warp> {
        let area = warp.area.intersection(self.clip)?;
        let start = warp.source_at(area.x - warp.area.x, area.y - warp.area.y);
        Some(Warp { area, start, region: inside(warp.region, image)?, ..*warp })
    }
}

fn inside(region: Region, image: &Image) -> Option<Region> {
    let whole = image.region();
    let width = region.width.min(whole.width.checked_sub(region.x)?);
    let height = region.height.min(whole.height.checked_sub(region.y)?);
    (width > 0 && height > 0).then_some(Region { width, height, ..region })
}

/// The sprite without whatever of its region lies outside `image`.
#[inline]
pub fn trimmed(sprite: Sprite, image: &Image) -> Option<Sprite> {
    if image.holds(sprite.region) {
        return Some(sprite);
    }
    let region = inside(sprite.region, image)?;
    let (old, new) = (sprite.region.size(sprite.flip), region.size(sprite.flip));
    let lost =
        |axis: usize, flip| if sprite.flip.contains(flip) { old[axis] - new[axis] } else { 0 };
    let (x, y) = (sprite.x + lost(0, Flip::HORIZONTAL), sprite.y + lost(1, Flip::VERTICAL));
    Some(Sprite { x, y, region, ..sprite })
}

/// A flipped region as a walk through its image's pixels: what is drawn at `x`, `y` is the pixel
/// `start + x * across + y * down`.
#[derive(Clone, Copy)]
pub struct Walk {
    pub start: i32,
    pub across: i32,
    pub down: i32,
}

impl Walk {
    #[inline]
    pub fn new(image: &Image, region: Region, flip: Flip) -> Self {
        let stride = image.width() as i32;
        let (across, down) = if flip.contains(Flip::DIAGONAL) { (stride, 1) } else { (1, stride) };
        let start = i32::from(region.y) * stride + i32::from(region.x);
        let mut walk = Self { start, across, down };
        let [width, height] = region.size(flip);
        if flip.contains(Flip::HORIZONTAL) {
            (walk.start, walk.across) = (walk.start + (width - 1) * across, -across);
        }
        if flip.contains(Flip::VERTICAL) {
            (walk.start, walk.down) = (walk.start + (height - 1) * down, -down);
        }
        walk
    }
}

/// The colours that an art takes in one pass.
#[derive(Clone, PartialEq, Eq)]
pub struct Inks {
    /// `None` for a true-colour image.
    pub palette: Option<Arc<Palette>>,
    pub wash: Colour,
}

impl Inks {
    pub fn of(art: &Art, water: Option<Colour>) -> Self {
        match (art.dry_palette(), &art.underwater, water) {
            (Some(_), Some(twin), Some(_)) => {
                Self { palette: Some(Arc::clone(twin)), wash: Colour::CLEAR }
            }
            (dry, ..) => Self { palette: dry.cloned(), wash: water.unwrap_or(Colour::CLEAR) },
        }
    }

    /// A true-colour pixel as it is drawn.
    #[inline]
    pub fn pixel(&self, colour: Colour) -> Pixel {
        premultiply(colour.washed(self.wash))
    }

    /// Each index as it is drawn.
    pub fn table(&self) -> [Pixel; 256] {
        self.palette.as_ref().map_or([0; 256], |palette| palette.0.map(|colour| self.pixel(colour)))
    }
}

/// Remembers, for one frame, what a back end has made of each art, dry and wet.
pub struct ArtSlots<T> {
    slots: Vec<[Option<T>; 2]>,
    wash: Option<Colour>,
    wet: bool,
}

impl<T> Default for ArtSlots<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), wash: None, wet: false }
    }
}

impl<T: Copy> ArtSlots<T> {
    pub fn forget(&mut self, arts: usize) {
        self.slots.clear();
        self.slots.resize(arts, [None; 2]);
    }

    pub fn begin_pass(&mut self, water: Option<Colour>) {
        self.wet = water.is_some();
        if self.wet && self.wash != water {
            self.wash = water;
            self.slots.iter_mut().for_each(|slot| slot[1] = None);
        }
    }

    #[inline]
    pub fn slot(&mut self, art: usize) -> &mut Option<T> {
        &mut self.slots[art][usize::from(self.wet)]
    }
}
