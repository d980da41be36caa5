//! Reads a replay's text, a line at a time.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Held, Hold, MAX_REPLAY_FRAMES, Moment, PLATFORMS, Replay, VERSION};
use crate::diagnostic::{Diagnostic, Place};
use crate::input::{Button, Key, STICK_REACH, StoredFile, WriteResult};

/// After this many bad lines the file is most likely not a replay at all.
const MAX_ERRORS: usize = 20;

const ACTIONS: &str =
    "p1 p2 stick key click rightclick point type text register platform stored failed end";

type Parsed<T = ()> = Result<T, Diagnostic>;

pub(super) fn parse(path: &str, source: &str) -> Result<Replay, Vec<Diagnostic>> {
    let mut parser = Parser::default();
    let mut errors = Vec::new();
    let mut start = 0;
    for line in source.split_inclusive(['\n', '\r']) {
        let mut words = Words { path, source, last: start..start, end: start + line.len() };
        start = words.end;
        errors.extend(parser.line(&mut words).err());
        if errors.len() == MAX_ERRORS || parser.too_new {
            break;
        }
    }
    if errors.is_empty() { Ok(parser.finish()) } else { Err(errors) }
}

/// The words of one line. A `#` at the start of a word begins a comment.
struct Words<'a> {
    path: &'a str,
    source: &'a str,
    last: Range<usize>,
    end: usize,
}

impl<'a> Words<'a> {
    fn rest(&self) -> &'a str {
        let rest = self.source[self.last.end..self.end].trim_start();
        if rest.starts_with('#') { &rest[rest.len()..] } else { rest }
    }

    /// Moves over the next `length` bytes that are not leading space.
    fn take(&mut self, length: usize) -> &'a str {
        let start = self.end - self.rest().len();
        self.last = start..start + length;
        &self.source[self.last.clone()]
    }

    fn next(&mut self) -> Option<&'a str> {
        let length = self.rest().split_whitespace().next()?.len();
        Some(self.take(length))
    }

    /// An error that points at the last word taken.
    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(Place::span(self.path, self.source, self.last.clone()))
    }

    fn word(&mut self, what: &str) -> Parsed<&'a str> {
        self.next().ok_or_else(|| self.error(format!("expected {what} after this")))
    }

    fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Parsed<T>
    where
        T: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        let number = self.word(what)?.parse().ok().filter(|number| range.contains(number));
        let (low, high) = range.into_inner();
        number.ok_or_else(|| {
            self.error(format!("expected {what}, a whole number from {low} to {high}"))
        })
    }

    fn point(&mut self) -> Parsed<[i32; 2]> {
        let any = i32::MIN..=i32::MAX;
        Ok([self.number("an x position", any.clone())?, self.number("a y position", any)?])
    }

    /// A text in double quotes, with JSON's escapes.
    fn quoted(&mut self) -> Parsed<String> {
        let mut texts = serde_json::Deserializer::from_str(self.rest()).into_iter::<String>();
        let text = texts.next().and_then(Result::ok);
        let text = text.ok_or_else(|| self.error("expected a text in double quotes after this"))?;
        self.take(texts.byte_offset());
        Ok(text)
    }

    /// All that is left before any comment, with its inner spaces.
    fn phrase(&mut self) -> &'a str {
        let Some(_) = self.next() else { return "" };
        let start = self.last.start;
        while self.next().is_some() {}
        &self.source[start..self.last.end]
    }
}

#[derive(Default)]
struct Parser {
    replay: Replay,
    /// The frame on which each hold starts (true) and the one after its last (false).
    edges: Vec<(u64, bool, Hold)>,
    too_new: bool,
}

impl Parser {
    fn line(&mut self, words: &mut Words) -> Parsed {
        let Some(first) = words.next() else { return Ok(()) };
        match first.to_ascii_lowercase().as_str() {
            "version" => self.version(words)?,
            "level" => {
                let mut number = |what| words.number(what, 0..=i32::MAX as u32);
                self.replay.level = Some((number("a zone")?, number("an act")?));
            }
            _ => {
                let frames = frames(first, words)?;
                self.replay.frames = self.replay.frames.max(frames.end);
                let mut player = 0;
                while let Some(word) = words.next() {
                    self.action(word, &frames, &mut player, words)?;
                }
            }
        }
        words.next().map_or(Ok(()), |_| Err(words.error("expected the line to end")))
    }

    fn version(&mut self, words: &mut Words) -> Parsed {
        let version = words.number("a version", 1..=u32::MAX)?;
        self.too_new = version > VERSION;
        if self.too_new {
            let message = format!("this replay is of version {version}, from a newer hblank");
            return Err(words.error(message).note(format!("this one reads up to {VERSION}")));
        }
        Ok(())
    }

    fn action(
        &mut self,
        word: &str,
        frames: &Range<u64>,
        player: &mut usize,
        words: &mut Words,
    ) -> Parsed {
        let frame = frames.start;
        match word.to_ascii_lowercase().as_str() {
            "p1" => *player = 0,
            "p2" => *player = 1,
            "stick" => {
                let mut lean = |what| words.number(what, -STICK_REACH..=STICK_REACH);
                let stick = [lean("the stick's x")?, lean("the stick's y")?];
                self.hold(frames, Hold::Stick(*player, stick));
            }
            "key" => self.hold(frames, Hold::Key(key(words)?)),
            "click" => self.click(frames, Key::MouseLeft, words.point()?),
            "rightclick" => self.click(frames, Key::MouseRight, words.point()?),
            "point" => self.moment(frame).record.pointer = Some(words.point()?),
            "type" => {
                self.text(frame, &format!("{}\n", words.phrase()));
                self.hold(&(frame..frame + 1), Hold::Key(Key::Enter));
            }
            "text" => self.text(frame, &words.quoted()?),
            "register" => {
                let id = words.number("a game register's ID", 0..=u8::MAX)?;
                let value = words.number("a value", i32::MIN..=i32::MAX)?;
                self.moment(frame).record.registers.push((id, value));
            }
            "platform" => self.moment(frame).record.platform = Some(platform(words)?),
            "stored" => self.stored(frame, words)?,
            "failed" => {
                let name = words.word("a save's name")?.to_owned();
                let error = Some(words.quoted()?);
                self.moment(frame).record.written.push(WriteResult { name, error });
            }
            "end" => {}
            _ => self.hold(frames, Hold::Button(*player, button(word, words)?)),
        }
        Ok(())
    }

    fn moment(&mut self, frame: u64) -> &mut Moment {
        self.replay.moments.entry(frame).or_default()
    }

    fn hold(&mut self, frames: &Range<u64>, hold: Hold) {
        self.edges.extend([(frames.start, true, hold), (frames.end, false, hold)]);
    }

    fn click(&mut self, frames: &Range<u64>, button: Key, at: [i32; 2]) {
        self.moment(frames.start).record.pointer = Some(at);
        self.hold(frames, Hold::Key(button));
    }

    fn text(&mut self, frame: u64, text: &str) {
        let moment = self.moment(frame);
        moment.record.typed.push_str(text);
        moment.has_text = true;
    }

    fn stored(&mut self, frame: u64, words: &mut Words) -> Parsed {
        if frame != 0 {
            return Err(words.error("saves can be given only on frame 0"));
        }
        self.replay.has_saves = true;
        let name = words.word("a save's name, or `none`")?.to_owned();
        if name != "none" {
            let bytes = BASE64_STANDARD.decode(words.word("the save's bytes")?);
            let bytes = bytes.map_err(|_| words.error("the save's bytes are not valid Base64"))?;
            self.moment(0).record.stored.push(StoredFile { name, bytes: bytes.into() });
        }
        Ok(())
    }

    /// Sweeps over the edges in order, counting the lines that cover each hold, as they may overlap.
    fn finish(mut self) -> Replay {
        self.edges.sort_unstable();
        let mut lines = BTreeMap::<Hold, u32>::new();
        let mut held = Held::default();
        for edges in self.edges.chunk_by(|a, b| a.0 == b.0) {
            for &(_, starts, hold) in edges {
                let count = lines.entry(hold).or_default();
                *count = if starts { *count + 1 } else { *count - 1 };
                let down = *count > 0 || lines.remove(&hold).is_none();
                match hold {
                    Hold::Button(player, button) => held.pads[player].buttons.set(button, down),
                    Hold::Key(key) => held.keys.set(key, down),
                    Hold::Stick(player, _) => held.pads[player].stick = stick(&lines, player),
                }
            }
            self.replay.changes.push((edges[0].0, held));
        }
        self.replay
    }
}

/// Where the lines now in force put a player's stick.
fn stick(lines: &BTreeMap<Hold, u32>, player: usize) -> [i8; 2] {
    let all = Hold::Stick(player, [i8::MIN; 2])..=Hold::Stick(player, [i8::MAX; 2]);
    match lines.range(all).next_back() {
        Some((&Hold::Stick(_, stick), _)) => stick,
        _ => [0, 0],
    }
}

/// Reads `10` or `10-70`, which may have spaces round its dash, or the dash of a word processor.
fn frames(first: &str, words: &mut Words) -> Parsed<Range<u64>> {
    const DASHES: [char; 2] = ['-', '–'];
    let start = words.last.start;
    let mut range = first.to_owned();
    if !range.contains(DASHES) && words.rest().starts_with(DASHES) {
        range.extend(words.next());
    }
    if range.ends_with(DASHES) {
        range.extend(words.next());
    }
    words.last.start = start;
    let (from, to) = range.split_once(DASHES).unwrap_or((&range, &range));
    let (Ok(from), Ok(to)) = (from.parse::<u128>(), to.parse::<u128>()) else {
        let error = words.error("expected a frame, such as `30`, or a range, such as `10-70`");
        return Err(error.suggest(first, ["version", "level"]));
    };
    if from > to {
        return Err(words.error("this range ends before it starts"));
    }
    if to >= MAX_REPLAY_FRAMES.into() {
        return Err(words.error(format!("a replay lasts at most {MAX_REPLAY_FRAMES} frames")));
    }
    Ok(from as u64..to as u64 + 1)
}

fn lowercase(names: &[&str]) -> impl Iterator<Item = String> {
    names.iter().map(|name| name.to_ascii_lowercase())
}

fn button(word: &str, words: &Words) -> Parsed<Button> {
    Button::from_name(word).ok_or_else(|| {
        let buttons = Vec::from_iter(lowercase(Button::NAMES)).join(" ");
        let error = words.error(format!("`{word}` is not a button or an action"));
        let error = error.note(format!("the buttons are: {buttons}"));
        match Key::from_name(word) {
            Some(_) => error.help(format!("for the keyboard's key, write `key {word}`")),
            None => error.suggest(word, buttons.split(' ').chain(ACTIONS.split(' '))),
        }
    })
}

fn key(words: &mut Words) -> Parsed<Key> {
    let name = words.word("a key's name")?;
    Key::from_name(name).ok_or_else(|| {
        words.error(format!("there is no key `{name}`")).suggest(name, lowercase(Key::NAMES))
    })
}

fn platform(words: &mut Words) -> Parsed<crate::input::Platform> {
    let word = words.word("a platform")?;
    let found = PLATFORMS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|found| found.1).ok_or_else(|| words.error("expected `windows`, `linux` or `macos`"))
}
