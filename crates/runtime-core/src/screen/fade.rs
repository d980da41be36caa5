//! Fades. A fade is a veil of one colour over the screens, so it takes in every kind of art.

use crate::picture::Colour;

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Fade {
    from: Colour,
    to: Colour,
    progress: Progress,
    /// Whether a pause handler began it, so that it goes on during the pause.
    pub runs_paused: bool,
}

impl Fade {
    /// The colour over the screens. Its alpha says how much of them it hides.
    pub fn veil(&self) -> Colour {
        self.progress.mix(self.from, self.to)
    }

    pub fn is_moving(&self) -> bool {
        !self.progress.is_done()
    }

    /// Goes from the present veil to another.
    pub fn begin(&mut self, to: Colour, frames: u32) {
        let veil = self.veil();
        let from = if veil.a == 0 { to.with_alpha(0) } else { veil };
        *self = Self { from, to, progress: Progress::over(frames), runs_paused: false };
    }

    /// Goes from a solid colour to the plain picture.
    pub fn lift(&mut self, from: Colour, frames: u32) {
        self.begin(from.with_alpha(255), 0);
        self.begin(from.with_alpha(0), frames);
    }

    pub fn advance(&mut self) {
        self.progress.advance();
    }

    /// A new level is never left hidden, but a fade that is lifting goes on.
    pub(super) fn in_next_level(self) -> Self {
        if self.to.a == 0 { self } else { Self { to: self.to.with_alpha(0), ..Self::default() } }
    }
}

/// How far a change that takes some frames has got.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Progress {
    gone: u32,
    frames: u32,
}

impl Progress {
    pub fn over(frames: u32) -> Self {
        Self { gone: 0, frames }
    }

    pub fn is_done(self) -> bool {
        self.gone >= self.frames
    }

    pub fn advance(&mut self) {
        self.gone += u32::from(!self.is_done());
    }

    pub fn mix(self, from: Colour, to: Colour) -> Colour {
        if self.is_done() {
            return to;
        }
        let [gone, frames] = [self.gone, self.frames].map(u64::from);
        let mix = |a: u8, b: u8| {
            ((u64::from(a) * (frames - gone) + u64::from(b) * gone + frames / 2) / frames) as u8
        };
        Colour::rgba(mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a))
    }
}
