//! Commands for text. Positions and lengths count characters, not bytes.

use super::{Topic, commands};
use crate::script::{Fault, FaultKind, Text, check_length};
use crate::sim::Sim;

/// Scanning this many bytes costs a unit of work.
const BYTES_PER_WORK: usize = 32;

pub const TOPICS: &[Topic] = &[commands! { "Text":
    /// Writes a line to standard output. It takes any values, and puts spaces between them.
    works fn print(sim, line: Text) {
        sim.memory.charge(4 + sim.memory.text(line).len())?;
        sim.output.printed.push_str(sim.memory.text(line));
        sim.output.printed.push('\n');
    }

    /// The number of characters in a text, or of items in an array.
    works fn len(sim, text: Text) -> i64 { index_at(sim, text, sim.memory.text(text).len())? }

    /// The character at an index, as a text. `text[index]` is the same.
    works fn char_at(sim, text: Text, index: i64) -> Text {
        let (start, character) = character(sim, text, index)?;
        sim.memory.part_of_text(text, start..start + character.len_utf8())?
    }

    /// The characters from `start` up to `end`, as far as there are any. `text[start..end]` is the same.
    works fn slice(sim, text: Text, start: i64, end: i64 = 0x7FFFFFFF) -> Text {
        let bytes = byte_at(sim, text, start)?..byte_at(sim, text, end.max(start))?;
        sim.memory.part_of_text(text, bytes)?
    }

    /// The Unicode number of the character at an index.
    works fn code(sim, text: Text, index: i64 = 0) -> i64 { u32::from(character(sim, text, index)?.1).into() }

    /// The character with a Unicode number, as a text.
    works fn char(sim, code: i64) -> Text {
        let character = u32::try_from(code).ok().and_then(char::from_u32);
        let character = character.ok_or_else(|| Fault::new(format!("no character has the number {code}")))?;
        sim.memory.new_text(character.encode_utf8(&mut [0; 4]))?
    }

    /// In capitals.
    works fn upper(sim, text: Text) -> Text { recase(sim, text, str::make_ascii_uppercase, str::to_uppercase)? }
    /// In small letters.
    works fn lower(sim, text: Text) -> Text { recase(sim, text, str::make_ascii_lowercase, str::to_lowercase)? }
    /// Without the spaces at either end.
    works fn trim(sim, text: Text) -> Text { convert(sim, text, |text| text.trim().to_owned())? }

    /// The index at which `part` first appears, or -1.
    works fn find(sim, text: Text, part: Text) -> i64 {
        scan(sim, text)?;
        match position(sim.memory.text(text), sim.memory.text(part)) {
            Some(byte) => index_at(sim, text, byte)?,
            None => -1,
        }
    }

    /// Whether `part` appears.
    works fn contains(sim, text: Text, part: Text) -> bool { test(sim, text, part, |a, b| position(a, b).is_some())? }
    /// Whether it begins with `part`.
    works fn starts_with(sim, text: Text, part: Text) -> bool { test(sim, text, part, |a, b| a.starts_with(b))? }
    /// Whether it ends with `part`.
    works fn ends_with(sim, text: Text, part: Text) -> bool { test(sim, text, part, |a, b| a.ends_with(b))? }

    /// With each `old` changed to `new`.
    works fn replace(sim, text: Text, old: Text, new: Text) -> Text {
        sim.memory.charge((sim.memory.text(text).len() + sim.memory.text(old).len()) / 2)?;
        let [text, old, new] = [text, old, new].map(|text| sim.memory.text(text));
        let count = text.matches(old).count();
        check_length(text.len() - count * old.len() + count * new.len())?;
        let replaced = text.replace(old, new);
        sim.memory.new_text(&replaced)?
    }

    /// The text, that many times over.
    works fn repeat(sim, text: Text, times: i64) -> Text {
        let times = usize::try_from(times).unwrap_or(0);
        check_length(sim.memory.text(text).len().saturating_mul(times))?;
        convert(sim, text, |text| text.repeat(times))?
    }

    /// The whole number that a text spells, or else `otherwise`.
    works fn parse_int(sim, text: Text, otherwise: i64 = 0) -> i64 { scan(sim, text)?.trim().parse().unwrap_or(otherwise) }

    /// The number that a text spells, or else `otherwise`.
    works fn parse_float(sim, text: Text, otherwise: f64 = 0.0) -> f64 {
        scan(sim, text)?.trim().parse().ok().filter(|value: &f64| value.is_finite()).unwrap_or(otherwise)
    }
}];

/// Pays for one pass over a text.
#[inline(always)]
fn scan(sim: &mut Sim, text: Text) -> Result<&str, Fault> {
    sim.memory.charge(sim.memory.text(text).len() / BYTES_PER_WORK)?;
    Ok(sim.memory.text(text))
}

fn convert(sim: &mut Sim, text: Text, change: impl FnOnce(&str) -> String) -> Result<Text, Fault> {
    sim.memory.charge(2 + sim.memory.text(text).len() / 4)?;
    let changed = change(sim.memory.text(text));
    sim.memory.new_text(&changed)
}

fn test(
    sim: &mut Sim,
    text: Text,
    part: Text,
    test: fn(&str, &str) -> bool,
) -> Result<bool, Fault> {
    scan(sim, text)?;
    Ok(test(sim.memory.text(text), sim.memory.text(part)))
}

#[inline(always)]
fn recase(
    sim: &mut Sim,
    text: Text,
    in_place: fn(&mut str),
    anew: fn(&str) -> String,
) -> Result<Text, Fault> {
    if !sim.memory.is_ascii(text) {
        return convert(sim, text, anew);
    }
    sim.memory.build_text(|memory, out| {
        out.push_str(memory.text(text));
        in_place(out);
        Ok(())
    })
}

/// The byte at which `part` first appears. A search for a whole text takes long to set up.
#[inline]
fn position(text: &str, part: &str) -> Option<usize> {
    match part.as_bytes() {
        [only] => text.bytes().position(|byte| byte == *only),
        _ if part.len() > text.len() => None,
        _ => text.find(part),
    }
}

/// The index of the character that starts at a byte.
#[inline(always)]
fn index_at(sim: &mut Sim, text: Text, byte: usize) -> Result<i64, Fault> {
    Ok(if sim.memory.is_ascii(text) { byte } else { scan(sim, text)?[..byte].chars().count() }
        as i64)
}

/// The byte at which a character starts, or the nearer end of the text.
#[inline(always)]
fn byte_at(sim: &mut Sim, text: Text, index: i64) -> Result<usize, Fault> {
    let index = index.clamp(0, sim.memory.text(text).len() as i64) as usize;
    if sim.memory.is_ascii(text) {
        return Ok(index);
    }
    sim.memory.charge(index / 16)?;
    let text = sim.memory.text(text);
    Ok(text.char_indices().nth(index).map_or(text.len(), |(at, _)| at))
}

/// A character, and the byte at which it starts.
#[inline(always)]
fn character(sim: &mut Sim, text: Text, index: i64) -> Result<(usize, char), Fault> {
    let start = byte_at(sim, text, index)?;
    let text = sim.memory.text(text);
    let character = text[start..].chars().next().filter(|_| index >= 0).ok_or_else(|| {
        let message =
            format!("index {index} is out of range: the text's length is {}", text.chars().count());
        Fault::of(FaultKind::Index, message)
    });
    Ok((start, character?))
}
