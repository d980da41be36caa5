//! The last minute of a game, kept as keyframes and the input between them.
//!
//! A frame depends only on the state and its input, so any past frame is found by restoring the
//! keyframe before it and playing on. A reload or an edit in the inspector is the exception: it is
//! followed by a pinned keyframe, which stays when others are thinned out to save memory.

use std::collections::VecDeque;
use std::sync::Arc;

use runtime_core::game::{Content, Game, Snapshot, Start, Step};
use runtime_core::input::InputRecord;

/// A minute.
const KEPT_FRAMES: u64 = 3600;
/// Holds a minute of a game with a thousand objects before anything is thinned out.
const MAX_BYTES: usize = 256 << 20;
/// Stepping back plays up to this many frames again.
const KEYFRAME_GAP: u64 = 15;
/// Rather than thin keyframes further than this, the oldest are forgotten.
const WIDEST_GAP: u64 = 240;

struct Keyframe {
    snapshot: Snapshot,
    content: Arc<Content>,
    pinned: bool,
    bytes: usize,
}

impl Keyframe {
    fn frame(&self) -> u64 {
        self.snapshot.frame()
    }
}

pub struct History {
    /// Never empty, and none is later than the game.
    keyframes: VecDeque<Keyframe>,
    /// From the first keyframe's frame on. After a step back, they reach past the game.
    inputs: VecDeque<InputRecord>,
    max_bytes: usize,
}

impl History {
    pub fn new(game: &Game) -> Self {
        let mut history =
            Self { keyframes: VecDeque::new(), inputs: VecDeque::new(), max_bytes: MAX_BYTES };
        history.pin(game);
        history
    }

    pub fn first_frame(&self) -> u64 {
        self.keyframes[0].frame()
    }

    pub fn bytes(&self) -> usize {
        self.keyframes.iter().map(|keyframe| keyframe.bytes).sum()
    }

    /// The input that the game's next frame had, if it has been run or tried before.
    pub fn next_input(&self, game: &Game) -> Option<InputRecord> {
        self.inputs.get(self.place(game.frame())).cloned()
    }

    /// Notes the input of the game's next frame, and forgets any that came after it.
    pub fn set_next_input(&mut self, game: &Game, input: InputRecord) {
        self.inputs.truncate(self.place(game.frame()));
        self.inputs.push_back(input);
    }

    /// Notes that a frame has run.
    pub fn advance(&mut self, game: &Game) {
        if game.frame() >= self.latest().frame() + KEYFRAME_GAP {
            self.add(game, false);
        }
    }

    /// Notes that the state has been changed by something other than a frame.
    pub fn pin(&mut self, game: &Game) {
        self.keyframes.pop_back_if(|keyframe| keyframe.frame() == game.frame());
        self.add(game, true);
    }

    /// Puts the game back to the start of `frame`, or as near as is kept, with the content that it
    /// had then. It also mends a state that a fault left half-way through a frame.
    pub fn seek(&mut self, game: &mut Game, frame: u64) -> Step {
        let frame = frame.max(self.first_frame());
        // Playing at least one frame gives the very picture that was seen, which a redraw may not.
        let too_late = |it: &mut Keyframe| it.frame() > frame || it.frame() == frame && !it.pinned;
        while self.keyframes.len() > 1 && self.keyframes.pop_back_if(too_late).is_some() {}
        let keyframe = self.latest();
        if !Arc::ptr_eq(&keyframe.content, game.content()) {
            *game = Game::new(keyframe.content.clone(), Start::default())?;
        }
        game.restore(&keyframe.snapshot);
        let mut drawn = false;
        while game.frame() < frame {
            game.step(&self.inputs[self.place(game.frame())], game.frame() + 1 == frame)?;
            drawn = game.output().drawn;
            self.advance(game);
        }
        if drawn || frame == 0 { Ok(()) } else { game.redraw() }
    }

    fn place(&self, frame: u64) -> usize {
        (frame - self.first_frame()) as usize
    }

    fn latest(&self) -> &Keyframe {
        &self.keyframes[self.keyframes.len() - 1]
    }

    fn add(&mut self, game: &Game, pinned: bool) {
        let (snapshot, content) = (game.snapshot(), game.content().clone());
        // A replaced content is alive only for the sake of its keyframes, so its last one pays.
        if let Some(old) =
            self.keyframes.back_mut().filter(|it| !Arc::ptr_eq(&it.content, &content))
        {
            old.bytes = old.snapshot.bytes() + old.content.assets.bytes_used();
            old.pinned = true;
        }
        self.keyframes.push_back(Keyframe { bytes: snapshot.bytes(), snapshot, content, pinned });
        while self.keyframes.get(1).is_some_and(|next| next.frame() + KEPT_FRAMES <= game.frame()) {
            self.forget_oldest();
        }
        while self.keyframes.len() > 1 && self.bytes() > self.max_bytes {
            self.thin_out();
        }
    }

    fn thin_out(&mut self) {
        let keyframes = &self.keyframes;
        let is_spare = |&at: &usize| {
            !keyframes[at].pinned
                && keyframes[at + 1].frame() - keyframes[at - 1].frame() <= WIDEST_GAP
        };
        match (1..keyframes.len() - 1).find(is_spare) {
            Some(at) => drop(self.keyframes.remove(at)),
            None => self.forget_oldest(),
        }
    }

    fn forget_oldest(&mut self) {
        self.inputs.drain(..self.place(self.keyframes[1].frame()));
        self.keyframes.pop_front();
    }
}

#[cfg(test)]
mod tests {
    use runtime_core::assets::Files;
    use runtime_core::registers::Bank;

    use super::*;

    const SCRIPT: &str = "var sum = 0\non update { sum = sum * 3 + len(typed()) + R0 }";

    fn new_game() -> Game {
        let files = Files::from_memory([("game.toml", "title = \"T\""), ("main.hb", SCRIPT)]);
        Game::new(Content::load(files).unwrap(), Start::default()).unwrap()
    }

    /// Plays with input that varies, and gives the hash before each frame.
    fn play(game: &mut Game, history: &mut History, frames: u64) -> Vec<u64> {
        let play_one = |_| {
            let typed = "x".repeat(game.frame() as usize % 7);
            let (hash, input) = (game.hash(), InputRecord { typed, ..InputRecord::default() });
            history.set_next_input(game, input.clone());
            game.step(&input, false).unwrap();
            history.advance(game);
            hash
        };
        (0..frames).map(play_one).collect()
    }

    #[test]
    fn stepping_back_finds_every_frame_as_it_was_even_around_an_edit() {
        let mut game = new_game();
        let mut history = History::new(&game);
        let mut hashes = play(&mut game, &mut history, 37);
        game.sim.memory.set_reg(Bank::User.at(0), 5);
        history.pin(&game);
        hashes.extend(play(&mut game, &mut history, 40));
        for (frame, &hash) in hashes.iter().enumerate().rev() {
            history.seek(&mut game, frame as u64).unwrap();
            assert_eq!(game.hash(), hash, "frame {frame}");
        }
    }

    #[test]
    fn a_minute_is_kept_and_no_more() {
        let mut game = new_game();
        let mut history = History::new(&game);
        let hashes = play(&mut game, &mut history, 4000);
        history.seek(&mut game, 0).unwrap();
        assert_eq!((game.frame(), game.hash()), (390, hashes[390]));
    }

    #[test]
    fn under_a_small_cap_keyframes_are_thinned_and_the_minute_is_still_there() {
        let mut game = new_game();
        let mut history = History::new(&game);
        history.max_bytes = 30 * game.snapshot().bytes();
        let hashes = play(&mut game, &mut history, 3600);
        for frame in [3599, 2000, 1999, 1] {
            assert!(history.bytes() <= history.max_bytes);
            history.seek(&mut game, frame).unwrap();
            assert_eq!(game.hash(), hashes[frame as usize]);
        }
    }
}
