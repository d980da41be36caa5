//! The picture description: what one frame looks like, as plain data with no rules left in it.
//!
//! A [`Picture`] is a list of [`View`]s painted in order over black. A view is a clipping
//! rectangle, an optional water line and a list of [`Draw`]s, also painted in order. Priority is
//! therefore the order of the list. A split screen is two views. A HUD that stays dry is a later
//! view over the same rectangle. A fade is a translucent [`View::fill`], placed before or after the
//! HUD.
//!
//! Draws name their image and palette by an [`ArtId`] that is good for one frame, so a sprite is a
//! few bytes to describe. Every operation is defined in integers, so that renderers agree exactly.

mod axis;
mod colour;
mod geometry;
mod image;
mod plane;
mod tiles;
mod view;
mod warp;

use std::sync::Arc;

pub use colour::{Colour, ColourMap, Palette, scale_channel};
pub use geometry::{Flip, Rect, Region};
pub use image::{Image, MAX_IMAGE_SIDE, Pixels};
pub use plane::{Band, Plane, Stamp, Strips, Wrap};
pub use tiles::{Cell, RenderOrder, Tile, TileGrid, TileSet};
pub use view::{Draw, Sprite, View, Water};
pub use warp::{Transform, WARP_BITS, Warp};

/// An image with the colours that it has in this frame.
#[derive(Clone, Debug)]
pub struct Art {
    pub image: Arc<Image>,
    /// Replaces an indexed image's own palette. True-colour images ignore it.
    pub palette: Option<Arc<Palette>>,
    /// An indexed image's colours below a water line. Without it the art takes [`Water::wash`].
    pub underwater: Option<Arc<Palette>>,
}

impl Art {
    /// An image in its own colours.
    pub fn plain(image: &Arc<Image>) -> Self {
        Self { image: Arc::clone(image), palette: None, underwater: None }
    }

    /// The colours above water, or `None` for a true-colour image.
    pub fn dry_palette(&self) -> Option<&Arc<Palette>> {
        self.image.palette().map(|own| self.palette.as_ref().unwrap_or(own))
    }
}

/// A place in [`Picture::arts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArtId(pub u32);

/// One frame. Keep one and [`reset`](Self::reset) it, so that its lists keep their memory.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Renderers spend a little on each entry, so add an art once, and only when it is drawn.
    pub arts: Vec<Art>,
    pub views: Vec<View>,
    /// Applied to the finished picture, to imitate an old video card.
    pub colour_map: Option<Arc<ColourMap>>,
    spare_lists: Vec<Vec<Draw>>,
}

impl Picture {
    /// A black picture.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, ..Self::default() }
    }

    /// Makes the picture black again, and forgets its arts.
    pub fn reset(&mut self, width: u32, height: u32) {
        (self.width, self.height) = (width, height);
        self.arts.clear();
        self.colour_map = None;
        for mut view in self.views.drain(..).rev() {
            view.draws.clear();
            self.spare_lists.push(view.draws);
        }
    }

    pub fn add_art(&mut self, art: Art) -> ArtId {
        self.arts.push(art);
        ArtId(self.arts.len() as u32 - 1)
    }

    /// An empty view of `area`. Fill it, then push it on [`views`](Self::views).
    pub fn new_view(&mut self, area: Rect) -> View {
        View { area, water: None, draws: self.spare_lists.pop().unwrap_or_default() }
    }

    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }
}
