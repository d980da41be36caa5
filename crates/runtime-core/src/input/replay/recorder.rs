//! Writes input records as a replay, with one line for each stretch that something is held.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Held, Hold, PLATFORMS, VERSION};
use crate::input::{InputRecord, Key};

/// Frames and what happens in them, as a line says it.
#[derive(Clone, Debug)]
struct Line {
    first: u64,
    last: u64,
    words: String,
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { first, last, words } = self;
        let frames = if first == last { first.to_string() } else { format!("{first}-{last}") };
        writeln!(f, "{frames:<11} {words}")
    }
}

/// Collects a run's records. Playing its text gives each of them back.
#[derive(Clone, Debug)]
pub struct Recorder {
    header: String,
    frame: u64,
    held: Held,
    /// The holds that have not ended: the first frame of each, and its words.
    open: BTreeMap<Hold, (u64, String)>,
    /// In the order in which they ended.
    lines: Vec<Line>,
    lines_given: usize,
}

impl Recorder {
    /// `level` is the zone and act in which the run starts, if not the game's own.
    pub fn new(level: Option<(u32, u32)>) -> Self {
        let level = level.map(|(zone, act)| format!("level {zone} {act}\n")).unwrap_or_default();
        Self {
            header: format!("version {VERSION}\n{level}"),
            frame: 0,
            held: Held::default(),
            open: BTreeMap::new(),
            lines: Vec::new(),
            lines_given: 0,
        }
    }

    /// Adds the next frame.
    pub fn push(&mut self, record: &InputRecord) {
        let held = Held { pads: record.pads, keys: record.keys };
        let mut pointer = record.pointer;
        if held != self.held {
            let holds = holds(&held);
            self.close(|hold| !holds.contains(hold));
            for hold in holds {
                self.open.entry(hold).or_insert_with(|| (self.frame, words(hold, &mut pointer)));
            }
        }
        if let Some([x, y]) = pointer {
            self.moment(format!("point {x} {y}"));
        }
        if record.typed != held.typed_since(&self.held) {
            self.moment(format!("text {}", quoted(&record.typed)));
        }
        self.host_moments(record);
        self.held = held;
        self.frame += 1;
    }

    /// The lines finished since the last call. Appended to a file, they make a replay that
    /// outlives a killed process, lacking only what was held at the time.
    pub fn news(&mut self) -> String {
        let header = if self.lines_given == 0 { self.header.as_str() } else { "" };
        let lines = self.lines[self.lines_given..].iter().map(Line::to_string);
        let news = std::iter::once(header.to_owned()).chain(lines).collect();
        self.lines_given = self.lines.len();
        news
    }

    /// The whole replay, in the order of its lines' first frames.
    pub fn finish(mut self) -> String {
        self.close(|_| true);
        self.lines.sort_by_key(|line| line.first);
        if let Some(last) = self.frame.checked_sub(1) {
            self.lines.push(Line { first: last, last, words: "end".into() });
        }
        self.lines_given = 0;
        self.news()
    }

    fn host_moments(&mut self, record: &InputRecord) {
        if let Some((name, _)) = PLATFORMS.iter().find(|(_, it)| Some(*it) == record.platform) {
            self.moment(format!("platform {name}"));
        }
        for (id, value) in &record.registers {
            self.moment(format!("register {id} {value}"));
        }
        for file in &record.stored {
            self.moment(format!("stored {} {}", file.name, BASE64_STANDARD.encode(&file.bytes)));
        }
        if self.frame == 0 && record.stored.is_empty() {
            self.moment("stored none".into());
        }
        for result in &record.written {
            if let Some(error) = &result.error {
                self.moment(format!("failed {} {}", result.name, quoted(error)));
            }
        }
    }

    fn moment(&mut self, words: String) {
        self.lines.push(Line { first: self.frame, last: self.frame, words });
    }

    /// Ends holds with the previous frame. Those of one player and one range share a line.
    fn close(&mut self, ended: impl Fn(&Hold) -> bool) {
        let mut lines = BTreeMap::<(u64, bool), Vec<String>>::new();
        for (hold, (first, words)) in self.open.extract_if(.., |hold, _| ended(hold)) {
            let second_player = matches!(hold, Hold::Button(1, _) | Hold::Stick(1, _));
            lines.entry((first, second_player)).or_default().push(words);
        }
        self.lines.extend(lines.into_iter().map(|((first, second_player), words)| {
            let player = if second_player { "p2 " } else { "" };
            Line { first, last: self.frame - 1, words: format!("{player}{}", words.join(" ")) }
        }));
    }
}

fn holds(held: &Held) -> Vec<Hold> {
    let mut holds = Vec::from_iter(held.keys.iter().map(Hold::Key));
    for (player, pad) in held.pads.iter().enumerate() {
        holds.extend(pad.buttons.iter().map(|button| Hold::Button(player, button)));
        holds.extend((pad.stick != [0, 0]).then_some(Hold::Stick(player, pad.stick)));
    }
    holds
}

/// How a line says a hold. A click takes the pointer, which then needs no line of its own.
fn words(hold: Hold, pointer: &mut Option<[i32; 2]>) -> String {
    match hold {
        Hold::Button(_, button) => button.name().to_ascii_lowercase(),
        Hold::Stick(_, [x, y]) => format!("stick {x} {y}"),
        Hold::Key(key) => {
            match pointer.take_if(|_| matches!(key, Key::MouseLeft | Key::MouseRight)) {
                Some([x, y]) if key == Key::MouseLeft => format!("click {x} {y}"),
                Some([x, y]) => format!("rightclick {x} {y}"),
                None => format!("key {}", key.name().to_ascii_lowercase()),
            }
        }
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
