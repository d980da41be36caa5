//! Commands for typed lines.

use super::library;
use crate::commands::{Topic, commands};
use crate::diagnostic::Diagnostic;
use crate::registers::{INPUT_ACCEPTED, INPUT_ENTERED};
use crate::script::{Rest, Text};
use crate::sim::Sim;

/// Each cycle takes one line. More than this many waiting are lost, as in a keyboard's buffer.
const MAX_WAITING_LINES: usize = 16;
/// Variable 24, a byte, can allow no more characters than this.
const MAX_LINE: usize = 255;

pub const TOPIC: Topic = commands! { "Typed commands":
    /// Whether this cycle's line is these words or their synonyms, and nothing has matched it yet.
    /// `ANY` stands for one word and `REST` for all that remain.
    changes fn said(sim, words: Rest<Text>) -> bool {
        library(sim)?;
        let (memory, dictionary) = (&sim.memory, &sim.adventure.dictionary);
        if memory.reg(INPUT_ENTERED) == 0 || memory.reg(INPUT_ACCEPTED) != 0 {
            return Ok(0);
        }
        let pattern = || memory.items(words.0).map(|word| memory.text(word));
        let work = pattern().map(|word| 8 + word.len()).sum();
        let outcome = dictionary.matches(pattern(), &sim.state.adventure.words);
        sim.memory.charge(work)?;
        let is_match = outcome.map_err(|word| report(sim, word)).unwrap_or(false);
        sim.memory.set_reg(INPUT_ACCEPTED, is_match.into());
        is_match
    }

    /// Gives the parser a line for the next cycle, as if it were typed.
    changes fn enter_line(sim, line: Text) {
        library(sim)?;
        let (lines, line) = (&mut sim.state.adventure.lines, sim.memory.text(line));
        if lines.len() < MAX_WAITING_LINES {
            lines.push_back(line.chars().take(MAX_LINE).collect());
        }
    }

    /// The word at that place in the last line, counting from 1 as `unknown_word_no` does. It is
    /// empty for an ignored word.
    works fn typed_word(sim, place: i64) -> Text {
        let word = sim.state.adventure.words.iter().find(|word| word.place as i64 == place);
        sim.memory.new_text(word.map_or("", |word| &word.text))?
    }

    reads fn has_words(sim) -> bool {
        sim.content.assets.game.adventure.as_ref().is_some_and(|def| !def.words.is_empty())
    }

    changes fn note_key(sim) {
        let state = &mut sim.state;
        state.adventure.key = state.input.ascii().unwrap_or(state.adventure.key);
    }
};

fn report(sim: &mut Sim, word: String) {
    const MAX_REPORTS: usize = 100;
    if sim.adventure.reported.len() < MAX_REPORTS && sim.adventure.reported.insert(word.clone()) {
        let message =
            format!("`{word}` is not among the `words` in game.toml, so this never matches");
        let warning =
            Diagnostic::warning(message).suggest(&word, sim.adventure.dictionary.entries());
        let place = sim.memory.place_of(sim.memory.caller());
        sim.output.warnings.push(place.into_iter().fold(warning, Diagnostic::at));
    }
}
