//! The sync test, which finds state that a snapshot misses. After each frame the game goes back to
//! an earlier snapshot and plays the same input again, and every frame must hash as it did before.

use std::collections::VecDeque;

use runtime_core::diagnostic::Diagnostic;
use runtime_core::game::{Game, Snapshot};
use runtime_core::input::InputRecord;

use crate::console::Fallible;

/// The longest way back. Every second frame goes back two, every fourth four, and so on, so each
/// frame is played about four times in all.
const MAX_DEPTH: usize = 32;

/// The end of one frame.
struct Past {
    record: InputRecord,
    hash: u64,
    snapshot: Snapshot,
}

pub struct Rollbacks {
    past: VecDeque<Past>,
    frames: usize,
}

impl Rollbacks {
    pub fn new(game: &Game) -> Self {
        let start = Past { record: InputRecord::default(), hash: 0, snapshot: game.snapshot() };
        Self { past: VecDeque::from([start]), frames: 0 }
    }

    /// Checks a game that has just played `record`, and leaves it at the same frame.
    pub fn check(&mut self, game: &mut Game, record: InputRecord) -> Fallible {
        if self.past.len() > MAX_DEPTH {
            self.past.pop_front();
        }
        self.past.push_back(Past { record, hash: game.hash(), snapshot: game.snapshot() });
        self.frames += 1;
        let depth = MAX_DEPTH.min(1 << self.frames.trailing_zeros());
        let (first, first_frame) = (self.past.len() - depth, self.frames - depth);
        game.restore(&self.past[first - 1].snapshot);
        for (frame, past) in (first_frame..).zip(self.past.range(first..)) {
            game.step(&past.record, false)?;
            if game.hash() != past.hash {
                let message = format!("frame {frame} differs when played from a snapshot");
                let note = format!("the snapshot was taken before frame {first_frame}");
                let error = Diagnostic::error(message).note(note);
                return Err(error.note("this is a fault in hblank, not in the game").into());
            }
        }
        Ok(())
    }
}
