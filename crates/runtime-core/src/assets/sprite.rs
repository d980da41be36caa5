//! Sprite sheets: frames cut from an image, and named animations over them.

use std::sync::Arc;

use super::art::{Loader, Sheet, grid};
use super::defs::{SheetDef, SpriteDef};
use crate::diagnostic::Diagnostic;
use crate::picture::{Colour, Image, Rect, Region};

/// The most frames of a sprite or an animation, and the most characters of a font.
pub(super) const MAX_FRAMES: usize = 65_536;
/// Ten pictures a second, as in Aseprite.
pub(super) const DEFAULT_DELAY: u32 = 6;

#[derive(Clone, Debug)]
pub struct Sprite {
    pub image: Arc<Image>,
    /// The width and height of every frame.
    pub size: [u32; 2],
    /// Parts of `image`, left to right and then down. There is at least one.
    pub frames: Vec<Region>,
    /// The point of a frame that is drawn at the object's position.
    pub origin: [i32; 2],
    pub number: Option<u32>,
    /// Relative to the origin.
    pub hit_box: Option<Rect>,
    pub animations: Vec<Animation>,
}

impl Sprite {
    /// The position of an animation in `animations`.
    pub fn animation(&self, name: &str) -> Option<usize> {
        self.animations.iter().position(|animation| animation.name == name)
    }

    /// Stands in for a sprite that could not be loaded.
    pub(super) fn blank() -> Self {
        let image = Arc::new(Image::true_colour(1, 1, vec![Colour::CLEAR]));
        let (frames, animations) = (vec![image.region()], Vec::new());
        Self {
            image,
            size: [1, 1],
            frames,
            origin: [0, 0],
            number: None,
            hit_box: None,
            animations,
        }
    }

    pub(super) fn load(def: &SpriteDef, loader: &mut Loader) -> Result<Self, Diagnostic> {
        let (sheet, frames) = cut(&def.sheet, loader)?;
        let size = [frames[0].width, frames[0].height].map(u32::from);
        let mut charge = |length: usize| {
            let charged = loader.charge(length * size_of::<AnimationFrame>());
            charged.map_err(|cause| def.sheet.image.site.error(cause))
        };
        // Tags count Aseprite's frames, so they mean nothing once those are cut up further.
        let tags = if frames.len() == sheet.frames.len() { &sheet.animations[..] } else { &[] };
        charge(tags.iter().map(|tag| tag.frames.len()).sum())?;
        let mut animations = Vec::new();
        for own in &def.animations {
            let (highest, last) = (own.highest_frame(), frames.len() as u32 - 1);
            if highest > last {
                let message = format!("there is no frame {highest}: this sprite has 0 to {last}");
                return Err(own.site.error(message));
            }
            charge(own.length())?;
            animations.push(own.expand());
        }
        let is_replaced = |tag: &Animation| def.animations.iter().any(|own| own.name == tag.name);
        animations.splice(0..0, tags.iter().filter(|tag| !is_replaced(tag)).cloned());
        Ok(Self {
            image: Arc::clone(&sheet.image),
            size,
            frames,
            origin: def.origin.unwrap_or(size.map(|side| side as i32 / 2)),
            number: def.number.as_ref().map(|(number, _)| *number),
            hit_box: def.hit_box,
            animations,
        })
    }
}

/// A def's image and its frames, of which there is at least one.
pub(super) fn cut(
    def: &SheetDef,
    loader: &mut Loader,
) -> Result<(Arc<Sheet>, Vec<Region>), Diagnostic> {
    let sheet = loader.sheet(&def.image, def.colour_key)?;
    let Region { width, height, .. } = sheet.frames[0];
    let (size, site) = def.frame.clone().unwrap_or(([width, height], def.image.site.clone()));
    let cells = sheet.frames.iter().flat_map(|&whole| grid(whole, size, def.margin, def.spacing));
    let frames: Vec<_> = cells.take(MAX_FRAMES + 1).collect();
    loader.charge(size_of_val(&frames[..])).map_err(|cause| site.error(cause))?;
    match frames.len() {
        0 => Err(site.error(format!("no such frame fits the image, which is {width} x {height}"))),
        1..=MAX_FRAMES => Ok((sheet, frames)),
        _ => Err(site.error(format!("this cuts the image into more than {MAX_FRAMES} frames"))),
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    pub name: String,
    /// Never empty. Reversed and ping-pong animations are written out in full.
    pub frames: Vec<AnimationFrame>,
    pub mode: LoopMode,
}

impl Animation {
    /// Adds the way back through the looping frames, without showing either end twice.
    pub(super) fn there_and_back(mut self) -> Self {
        let LoopMode::From(start) = self.mode else { return self };
        let between = self.frames.get(start + 1..self.frames.len() - 1).unwrap_or_default();
        let back: Vec<_> = between.iter().rev().copied().collect();
        self.frames.extend(back);
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnimationFrame {
    pub frame: u32,
    /// How many of the game's frames it shows for: 1 or more.
    pub delay: u32,
}

/// What an animation does after its last frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopMode {
    /// Goes on from this position in its `frames`.
    From(usize),
    /// Stays on the last frame.
    Once,
}
