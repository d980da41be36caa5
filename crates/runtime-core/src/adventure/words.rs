//! The parser of typed lines.

use rustc_hash::FxHashMap;

use crate::assets::AdventureDef;

/// What the library's constants `ANY` and `REST` hold. No typed word can be either.
const ANY: &str = "*";
const REST: &str = "...";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Meaning {
    /// The number of a set of synonyms.
    Known(usize),
    Ignored,
    Unknown,
}

/// One entry of the dictionary or one unknown word, as it stands in a line.
#[derive(Clone, Debug, Hash)]
pub struct Word {
    meaning: Meaning,
    pub text: String,
    /// Where it starts among the words as typed, counting from 1.
    pub place: usize,
}

impl Word {
    pub fn is_unknown(&self) -> bool {
        self.meaning == Meaning::Unknown
    }
}

#[derive(Default)]
pub struct Dictionary {
    entries: FxHashMap<String, Meaning>,
    /// The most words in one entry.
    longest: usize,
}

impl Dictionary {
    pub fn new(def: &AdventureDef) -> Self {
        let sets = def.words.iter().enumerate();
        let known =
            sets.flat_map(|(set, words)| words.iter().map(move |w| (w, Meaning::Known(set))));
        let ignored = def.ignored_words.iter().map(|word| (word, Meaning::Ignored));
        let mut dictionary = Self::default();
        for (entry, meaning) in known.chain(ignored) {
            let words = split(entry);
            dictionary.longest = dictionary.longest.max(words.len());
            dictionary.entries.entry(words.join(" ")).or_insert(meaning);
        }
        dictionary
    }

    /// The entries in order, so that a suggestion is the same on every run.
    pub fn entries(&self) -> Vec<&String> {
        let mut entries: Vec<_> = self.entries.keys().collect();
        entries.sort();
        entries
    }

    /// A line's words, without the ignored ones.
    pub fn parse(&self, line: &str) -> Vec<Word> {
        let (typed, mut words, mut at) = (split(line), Vec::new(), 0);
        while at < typed.len() {
            let entry = (1..=self.longest.min(typed.len() - at)).rev().find_map(|length| {
                Some((length, *self.entries.get(&typed[at..at + length].join(" "))?))
            });
            let (length, meaning) = entry.unwrap_or((1, Meaning::Unknown));
            if meaning != Meaning::Ignored {
                words.push(Word { meaning, text: typed[at..at + length].join(" "), place: at + 1 });
            }
            at += length;
        }
        words
    }

    /// Whether a pattern accounts for all of a line. The error is a word of the pattern that is not
    /// in the dictionary.
    pub fn matches<'a>(
        &self,
        pattern: impl Iterator<Item = &'a str>,
        line: &[Word],
    ) -> Result<bool, String> {
        let (mut rest, mut fits) = (line.iter(), true);
        for part in pattern {
            match part {
                ANY => fits &= rest.next().is_some(),
                REST => rest = [].iter(),
                "" => fits = false,
                _ => {
                    for wanted in self.parse(part) {
                        if wanted.is_unknown() {
                            return Err(wanted.text);
                        }
                        fits &= rest.next().is_some_and(|word| word.meaning == wanted.meaning);
                    }
                }
            }
        }
        Ok(fits && rest.next().is_none())
    }
}

/// An apostrophe is dropped, and all other punctuation parts words as a space does.
fn split(line: &str) -> Vec<String> {
    let plain = line.to_lowercase().replace(['\'', '’'], "");
    let words = plain.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}
