//! Replays: a run's input records as text that a person can write and a diff can show.
//!
//! A line gives a frame or a range, then what happens. Buttons, keys and sticks are *holds*, which
//! last for the range. All else is a *moment*, which happens on the range's first frame. A parsed
//! replay keeps only the frames on which something changes, so its size follows the text's.

mod parse;
mod recorder;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use recorder::Recorder;

use super::{Button, InputRecord, Key, Keys, PLAYERS, Pad, Platform};
use crate::diagnostic::Diagnostic;

/// The newest version of the format. A replay with no `version` line is of version 1.
const VERSION: u32 = 1;

/// The longest replay: nineteen days of play. A larger frame number is surely a slip.
pub const MAX_REPLAY_FRAMES: u64 = 100_000_000;

const PLATFORMS: [(&str, Platform); 3] =
    [("windows", Platform::Windows), ("linux", Platform::Linux), ("macos", Platform::MacOs)];

/// Something that stays so for a range of frames. Those of a player carry the player's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Hold {
    Button(usize, Button),
    Stick(usize, [i8; 2]),
    Key(Key),
}

/// All the holds of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Held {
    pads: [Pad; PLAYERS],
    keys: Keys,
}

impl Held {
    /// What the keys that went down since `before` type, unless the frame gives its own text.
    fn typed_since(&self, before: &Held) -> String {
        self.keys.without(before.keys).iter().filter_map(Key::typed).collect()
    }
}

/// What happens once, on one frame.
#[derive(Clone, Debug, Default)]
struct Moment {
    record: InputRecord,
    has_text: bool,
}

/// The input of a whole run.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    level: Option<(u32, u32)>,
    frames: u64,
    has_saves: bool,
    /// The holds from each frame on which they change, in order.
    changes: Vec<(u64, Held)>,
    moments: BTreeMap<u64, Moment>,
}

impl Replay {
    /// Reads a replay's text, and reports every bad line. `path` names it in those reports.
    pub fn parse(path: &str, source: &str) -> Result<Self, Vec<Diagnostic>> {
        parse::parse(path, source)
    }

    /// The zone and act in which the run starts, if not the game's own.
    pub fn level(&self) -> Option<(u32, u32)> {
        self.level
    }

    /// How many frames it lasts: through the last that it names, and at least one.
    pub fn frames(&self) -> u64 {
        self.frames.max(1)
    }

    /// Whether it says which saves there are and how writing goes, as a recorded one does. The
    /// data folder then has no say in the run.
    pub fn has_saves(&self) -> bool {
        self.has_saves
    }

    /// A frame's record. Of the results of writes, it holds only the failures.
    pub fn record(&self, frame: u64) -> InputRecord {
        let held = self.held(frame);
        let moment = self.moments.get(&frame).cloned().unwrap_or_default();
        let mut record = InputRecord { pads: held.pads, keys: held.keys, ..moment.record };
        if !moment.has_text && !held.keys.is_empty() {
            let before = frame.checked_sub(1).map(|frame| self.held(frame));
            record.typed = held.typed_since(&before.unwrap_or_default());
        }
        record
    }

    fn held(&self, frame: u64) -> Held {
        let after = self.changes.partition_point(|&(from, _)| from <= frame);
        self.changes[..after].last().map(|&(_, held)| held).unwrap_or_default()
    }
}
