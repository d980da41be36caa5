//! Plays a sprite's named animations by setting the object's `frame`.
//!
//! Two hidden fields hold all that there is to know. One names the animation by a hash of its name,
//! so it plays on when the object takes another sprite that has that name too, or the game reloads.

use crate::assets::{Animation, Assets, LoopMode, Named, SpriteId};
use crate::diagnostic::Diagnostic;
use crate::screen::Activity;
use crate::script::{ClassId, Fault, Memory, Object, fields};

/// Time and speed count in this many parts of a frame.
const TICKS_PER_FRAME: u64 = 256;

/// What is playing. Its word is 0 when nothing is.
#[derive(Clone, Copy)]
struct Choice {
    name: u32,
    speed: u16,
}

impl Choice {
    #[inline]
    fn of(memory: &Memory, object: Object) -> Option<Self> {
        let word = memory.get(object, fields::ANIMATION);
        (word != 0).then_some(Self { name: (word >> 16) as u32, speed: word as u16 })
    }

    fn into_word(self) -> i64 {
        1 << 48 | i64::from(self.name) << 16 | i64::from(self.speed)
    }
}

/// How far it has come.
#[derive(Clone, Copy)]
struct Clock {
    is_done: bool,
    step: usize,
    ticks: u64,
}

impl Clock {
    const TICK_BITS: u32 = 42;

    fn of(memory: &Memory, object: Object) -> Self {
        let word = memory.get(object, fields::ANIMATION_CLOCK) as u64;
        let (step, ticks) =
            (word >> (Self::TICK_BITS + 1), word >> 1 & ((1 << Self::TICK_BITS) - 1));
        Self { is_done: word & 1 != 0, step: step as usize, ticks }
    }

    fn into_word(self) -> i64 {
        let word = (self.step as u64) << Self::TICK_BITS | self.ticks;
        (word << 1 | u64::from(self.is_done)) as i64
    }

    /// Gives the picture for this frame, and counts the frame.
    fn advance(&mut self, animation: &Animation, speed: u16) -> u32 {
        let last = animation.frames.len() - 1;
        let length = |step: usize| u64::from(animation.frames[step].delay) * TICKS_PER_FRAME;
        self.step = self.step.min(last);
        while self.ticks >= length(self.step) {
            self.ticks -= length(self.step);
            self.is_done |= self.step == last;
            self.step = match animation.mode {
                _ if self.step < last => self.step + 1,
                LoopMode::From(start) => start,
                LoopMode::Once => last,
            };
        }
        self.ticks += u64::from(speed);
        self.is_done |= self.step == last && self.ticks >= length(last);
        animation.frames[self.step].frame
    }
}

/// The hashes of the names of every sprite's animations.
pub struct Animations(Named<SpriteId, Vec<u32>>);

impl Animations {
    pub fn new(assets: &Assets) -> Self {
        let hash = |own: &Animation| xxhash_rust::xxh3::xxh3_64(own.name.as_bytes()) as u32;
        Self(assets.sprites.map(|sprite| sprite.animations.iter().map(hash).collect()))
    }

    /// The place of a name among the animations of an object's sprite.
    pub fn find(
        memory: &Memory,
        assets: &Assets,
        object: Object,
        name: &str,
    ) -> Option<(SpriteId, usize)> {
        let id = memory.get(object, fields::SPRITE)?;
        Some((id, assets.sprites.get(id)?.animation(name)?))
    }

    pub fn play(
        &self,
        memory: &mut Memory,
        assets: &Assets,
        object: Object,
        (sprite, at): (SpriteId, usize),
        speed: f64,
        restart: bool,
    ) {
        let name = self.0[sprite][at];
        if restart || Choice::of(memory, object).is_none_or(|playing| playing.name != name) {
            let first = assets.sprites[sprite].animations[at].frames[0].frame;
            memory.set(object, fields::FRAME, first.into());
            memory.set(object, fields::ANIMATION_CLOCK, 0);
        }
        let speed = (speed.abs() * TICKS_PER_FRAME as f64 + 0.5) as u16;
        memory.set(object, fields::ANIMATION, Choice { name, speed }.into_word());
    }

    pub fn stop(memory: &mut Memory, object: Object) {
        memory.set(object, fields::ANIMATION, 0);
        memory.set(object, fields::ANIMATION_CLOCK, 0);
    }

    #[inline]
    pub fn playing<'a>(
        &self,
        memory: &Memory,
        assets: &'a Assets,
        object: Object,
    ) -> Option<&'a Animation> {
        let (choice, sprite) = (Choice::of(memory, object)?, memory.get(object, fields::SPRITE)?);
        let at = self.0.get(sprite)?.iter().position(|&name| name == choice.name)?;
        Some(&assets.sprites[sprite].animations[at])
    }

    pub fn is_done(memory: &Memory, object: Object) -> bool {
        Choice::of(memory, object).is_none() || Clock::of(memory, object).is_done
    }

    /// Moves every active object's animation on by a frame.
    pub fn step(&self, memory: &mut Memory, assets: &Assets, activity: &Activity) {
        for at in 0..memory.roster(ClassId::ROOT).len() {
            let object = memory.roster(ClassId::ROOT)[at];
            let Some(choice) = Choice::of(memory, object) else { continue };
            if !activity.is_active(memory, object) {
                continue;
            }
            let Some(animation) = self.playing(memory, assets, object) else {
                Self::stop(memory, object);
                continue;
            };
            let mut clock = Clock::of(memory, object);
            let frame = clock.advance(animation, choice.speed);
            memory.set(object, fields::FRAME, frame.into());
            memory.set(object, fields::ANIMATION_CLOCK, clock.into_word());
        }
    }

    /// Says why [`Self::find`] found nothing.
    pub fn missing(memory: &Memory, assets: &Assets, object: Object, name: &str) -> Fault {
        let id = memory.get(object, fields::SPRITE);
        let Some((own, sprite)) =
            id.and_then(|id| assets.sprites.name(id).zip(assets.sprites.get(id)))
        else {
            let kind = memory.program().class_name(memory.class_of(object));
            return Fault::new(format!("this `{kind}` has no sprite, so it cannot play `{name}`"))
                .help("set its `sprite` first");
        };
        let names: Vec<_> = sprite.animations.iter().map(|own| own.name.as_str()).collect();
        let error = Diagnostic::error(format!("the sprite `{own}` has no animation `{name}`"));
        let error = match names.is_empty() {
            true => error.help(format!(
                "list it under [sprites.{own}.animations] in game.toml, or tag it in Aseprite"
            )),
            false => error.note(format!("it has {}", names.join(", "))).suggest(name, &names),
        };
        error.into()
    }
}
