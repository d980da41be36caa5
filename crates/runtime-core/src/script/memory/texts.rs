//! The arena of texts.
//!
//! A text's word is a tag, which no arithmetic on floats produces, and an index into a pool. Texts
//! are immutable and refer to nothing, so copying a value never has to count references: once
//! enough new text has been made, one pass over the words finds the texts that are still held.
//! Scripts cannot see an index, and the hash takes a text's characters in its place.

use super::Memory;
use crate::script::fault::{Fault, FaultKind};
use crate::script::limits::*;
use crate::script::word::Text;

const TAG: i64 = 0x7FF5 << 48;
const CONSTANT: i64 = TAG;
const STORED: i64 = TAG | 1 << 32;
const SCRATCH: i64 = TAG | 2 << 32;
const INDEX_MASK: i64 = u32::MAX as i64;
/// The least garbage that is worth a sweep. It bounds what a snapshot copies in vain.
const MIN_SWEEP_BYTES: usize = 16 << 10;
/// A sweep gives each part its own characters, so a long part could outgrow the budget unseen.
const MAX_SHARED_BYTES: usize = 16;

#[inline]
pub fn is_text(word: i64) -> bool {
    word >> 48 == TAG >> 48
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    start: u32,
    end: u32,
    /// Whether each character is known to be one byte, so that finding one takes no scan.
    is_ascii: bool,
}

#[derive(Clone, Debug, Default)]
pub struct TextPool {
    characters: String,
    entries: Vec<Entry>,
    free: Vec<u32>,
}

impl TextPool {
    /// Adds one of a program's literals, and gives its word.
    pub fn constant(&mut self, text: &str) -> i64 {
        self.add(CONSTANT, text)
    }

    #[inline]
    fn add(&mut self, tag: i64, text: &str) -> i64 {
        if text.is_empty() {
            return 0;
        }
        let start = self.characters.len() as u32;
        self.characters.push_str(text);
        self.add_entry(
            tag,
            Entry { start, end: self.characters.len() as u32, is_ascii: text.is_ascii() },
        )
    }

    #[inline]
    fn add_entry(&mut self, tag: i64, entry: Entry) -> i64 {
        match self.free.pop() {
            Some(at) => {
                self.entries[at as usize] = entry;
                tag | i64::from(at)
            }
            None => {
                self.entries.push(entry);
                tag | (self.entries.len() - 1) as i64
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, word: i64) -> &str {
        let entry = self.entry(word);
        &self.characters[entry.start as usize..entry.end as usize]
    }

    #[inline(always)]
    fn entry(&self, word: i64) -> Entry {
        self.entries
            .get((word & INDEX_MASK) as usize)
            .filter(|_| word != 0)
            .copied()
            .unwrap_or_default()
    }

    pub fn bytes(&self) -> usize {
        self.characters.len() + (self.entries.len() - self.free.len()) * size_of::<Entry>()
    }

    fn keep(&mut self, held: &[bool]) {
        let mut characters = String::with_capacity(self.characters.len());
        self.entries.truncate(held.iter().rposition(|&held| held).map_or(0, |last| last + 1));
        self.free.clear();
        for (at, entry) in self.entries.iter_mut().enumerate().rev() {
            let start = characters.len() as u32;
            if held[at] {
                characters.push_str(&self.characters[entry.start as usize..entry.end as usize]);
            } else {
                self.free.push(at as u32);
            }
            (entry.start, entry.end) = (start, characters.len() as u32);
        }
        self.characters = characters;
    }
}

#[derive(Clone, Default)]
pub struct Texts {
    pub pool: TextPool,
    /// The pool's size after the last sweep, and the growth that makes the next one due.
    swept_bytes: usize,
    allowance: usize,
}

impl Memory {
    #[inline(always)]
    fn pool_of(&self, Text(word): Text) -> Option<&TextPool> {
        match word & !INDEX_MASK {
            STORED => Some(&self.texts.pool),
            CONSTANT => Some(&self.program.texts),
            SCRATCH => self.scratch_texts.as_ref(),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn text(&self, text: Text) -> &str {
        self.pool_of(text).map_or("", |pool| pool.get(text.0))
    }

    #[inline(always)]
    pub fn is_ascii(&self, text: Text) -> bool {
        self.pool_of(text).is_none_or(|pool| pool.entry(text.0).is_ascii)
    }

    /// Some bytes of a text, which must start and end between characters. A short part shares the
    /// whole's characters until the next sweep.
    #[inline]
    pub fn part_of_text(
        &mut self,
        text: Text,
        bytes: std::ops::Range<usize>,
    ) -> Result<Text, Fault> {
        let can_share = text.0 & !INDEX_MASK == STORED && self.scratch_texts.is_none();
        if !can_share || !(1..=MAX_SHARED_BYTES).contains(&bytes.len()) {
            return self.build_text(|memory, out| {
                out.push_str(&memory.text(text)[bytes]);
                Ok(())
            });
        }
        self.charge(1)?;
        self.make_room(bytes.len())?;
        let whole = self.texts.pool.entry(text.0);
        let [start, end] = [bytes.start, bytes.end].map(|at| whole.start + at as u32);
        Ok(Text(self.texts.pool.add_entry(STORED, Entry { start, end, ..whole })))
    }

    /// Adds a text. It lasts while a variable, a field or a script holds it.
    #[inline]
    pub fn new_text(&mut self, text: &str) -> Result<Text, Fault> {
        check_length(text.len())?;
        self.charge(1 + text.len() / 64)?;
        self.make_room(text.len() + self.scratch_texts.as_ref().map_or(0, TextPool::bytes))?;
        Ok(Text(match &mut self.scratch_texts {
            Some(pool) => pool.add(SCRATCH, text),
            None => self.texts.pool.add(STORED, text),
        }))
    }

    /// Adds the text that `write` builds, which may read other texts.
    #[inline]
    pub fn build_text(
        &mut self,
        write: impl FnOnce(&Memory, &mut String) -> Result<(), Fault>,
    ) -> Result<Text, Fault> {
        let mut string = std::mem::take(&mut self.spare_string);
        string.clear();
        let text = write(self, &mut string).and_then(|()| self.new_text(&string));
        self.spare_string = string;
        text
    }

    /// While drawing, new texts go to a pool that is then thrown away, so that the state is the
    /// same whichever frames are drawn.
    pub fn set_drawing(&mut self, drawing: bool) {
        self.scratch_texts = drawing.then(TextPool::default);
    }

    /// Frees the texts that nothing holds. `stack_words` gives how much of the stack is in use.
    #[inline]
    pub(in crate::script) fn sweep_texts_if_due(&mut self, stack_words: impl FnOnce() -> usize) {
        let Texts { pool, swept_bytes, allowance } = &self.texts;
        if pool.bytes() > swept_bytes + allowance.max(&MIN_SWEEP_BYTES)
            && self.scratch_texts.is_none()
        {
            self.sweep_texts(stack_words());
        }
    }

    #[cold]
    fn sweep_texts(&mut self, stack_words: usize) {
        let roots = [
            &self.machine.words[..stack_words],
            &self.machine.words[STATE_START as usize..self.objects.top as usize],
            self.tasks.stacks(),
        ];
        let mut held = vec![false; self.texts.pool.entries.len()];
        for &word in roots.into_iter().flatten().filter(|&word| word & !INDEX_MASK == STORED) {
            if let Some(held) = held.get_mut((word & INDEX_MASK) as usize) {
                *held = true;
            }
        }
        let scanned: usize = roots.iter().map(|words| words.len()).sum();
        self.texts.pool.keep(&held);
        self.texts.swept_bytes = self.texts.pool.bytes();
        // In step with the cost of a sweep, so that sweeping takes constant time for each byte made,
        // but soon enough that garbage does not use up the budget.
        let room = MAX_STATE_BYTES.saturating_sub(self.state_bytes());
        self.texts.allowance = (scanned * 4 + self.texts.swept_bytes).min(room / 2);
        self.machine.work_left -= ((scanned + self.texts.swept_bytes / 8) / WORDS_PER_WORK) as i64;
    }
}

/// Refuses a text that is, or is about to be, too long.
#[inline]
pub fn check_length(bytes: usize) -> Result<(), Fault> {
    if bytes <= MAX_TEXT_BYTES {
        return Ok(());
    }
    let message = format!("this text is too long: the most is {MAX_TEXT_BYTES} bytes");
    Err(Fault::of(FaultKind::Memory, message))
}
