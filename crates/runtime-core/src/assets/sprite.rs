//! Sprite sheets: frames cut from an image, and named animations over them.

use std::sync::Arc;

use crate::picture::{Image, Rect, Region};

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
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    pub name: String,
    /// Never empty. Reversed and ping-pong animations are written out in full.
    pub frames: Vec<AnimationFrame>,
    pub mode: LoopMode,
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
