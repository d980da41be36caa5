//! Interpolation: turns the values in `"{rings:03} rings"` into text.

use std::fmt::{Alignment, Write};

use crate::script::fault::Fault;
use crate::script::limits::MAX_TEXT_BYTES;
use crate::script::memory::{Memory, check_length};
use crate::script::program::{FormatPart, FormatSpec};
use crate::script::types::Type;
use crate::script::word::{Slice, Text, Word};

/// The work of showing one value that is neither an `int` nor a text.
const VALUE_WORK: usize = 8;

pub fn run(memory: &mut Memory, parts: &[FormatPart]) -> Result<Text, Fault> {
    let mut values = 0;
    let text = memory.build_text(|memory, out| {
        for part in parts {
            match part {
                FormatPart::Literal(text) => out.push_str(text),
                FormatPart::Value { slot, ty, spec } => {
                    let start = out.len();
                    values += push_value(out, memory, memory.address(*slot), ty, spec)?;
                    if spec.width > 0
                        && !(spec.zeros
                            && *ty == Type::Int
                            && out.len() - start >= spec.width.into())
                    {
                        pad(out, start, spec, ty.is_number());
                    }
                }
            }
            check_length(out.len())?;
        }
        Ok(())
    })?;
    memory.charge(values * VALUE_WORK)?;
    Ok(text)
}

/// Gives how many costly values it showed. Writing to a `String` cannot fail.
fn push_value(
    out: &mut String,
    memory: &Memory,
    address: u32,
    ty: &Type,
    spec: &FormatSpec,
) -> Result<usize, Fault> {
    let word = memory.word(address);
    match ty {
        Type::Text => out.push_str(memory.text(Text(word))),
        Type::Int => push_int(out, word, spec),
        Type::Float => {
            let value = f64::from_word(word);
            // Adding zero turns -0 into 0. The sign of a NaN differs between processors.
            let (value, plus) = (value + 0.0, if spec.plus && value >= 0.0 { "+" } else { "" });
            let start = out.len();
            let _ = match spec.precision {
                Some(digits) => write!(out, "{plus}{value:.*}", digits.into()),
                None => write!(out, "{plus}{value}"),
            };
            return Ok(1 + (out.len() - start) / 4);
        }
        _ => {
            let types = &memory.program.types;
            let values = match ty {
                Type::Slice(item) => {
                    Slice::from_word(word).len as usize * types.size(item) as usize
                }
                _ => types.size(ty) as usize,
            };
            check_length(values)?;
            let mut out = Bounded(out);
            if write!(out, "{}", memory.show(&memory.read(address, ty))).is_err() {
                check_length(usize::MAX)?;
            }
            return Ok(values);
        }
    }
    Ok(0)
}

fn push_int(out: &mut String, value: i64, spec: &FormatSpec) {
    if spec.plus && value >= 0 {
        out.push('+');
    }
    let _ = match spec.radix {
        // Scores and clocks are this common a case that they are not left to `pad`.
        None if spec.zeros && !spec.plus && value >= 0 => {
            let mut buffer = itoa::Buffer::new();
            let digits = buffer.format(value);
            (digits.len()..spec.width.into()).for_each(|_| out.push('0'));
            out.write_str(digits)
        }
        None => out.write_str(itoa::Buffer::new().format(value)),
        Some('b') => write!(out, "{value:b}"),
        Some('x') => write!(out, "{value:x}"),
        Some(_) => write!(out, "{value:X}"),
    };
}

/// Widens what was written from `start` on. As in Rust, numbers go right and all else left.
fn pad(out: &mut String, start: usize, spec: &FormatSpec, is_number: bool) {
    let missing = usize::from(spec.width).saturating_sub(out[start..].chars().count());
    let (fill, before, at) = if spec.zeros {
        ('0', missing, start + usize::from(is_number && out[start..].starts_with(['+', '-'])))
    } else {
        let before = match spec.align {
            Some(Alignment::Center) => missing / 2,
            Some(Alignment::Right) => missing,
            None if is_number => missing,
            _ => 0,
        };
        (spec.fill.unwrap_or(' '), before, start)
    };
    (0..before).for_each(|_| out.insert(at, fill));
    out.extend(std::iter::repeat_n(fill, missing - before));
}

/// A string that refuses to grow past the longest text.
struct Bounded<'a>(&'a mut String);

impl Write for Bounded<'_> {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.push_str(text);
        if self.0.len() > MAX_TEXT_BYTES { Err(std::fmt::Error) } else { Ok(()) }
    }
}
