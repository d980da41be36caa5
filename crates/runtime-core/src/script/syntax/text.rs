//! Parses text literals: their escapes, and the values between their curly brackets.

use std::fmt::Alignment;

use super::ast::{ExprKind, TextPart};
use super::cursor::{Parsed, Parser};
use super::lexer::Token;
use crate::diagnostic::Diagnostic;
use crate::script::program::FormatSpec;
use crate::script::source::Span;

/// The greatest width or precision in a format.
const MAX_WIDTH: u16 = 1000;

/// The bytes of a literal after its opening quote, with its closing one. A value inside it may hold
/// literals of its own. If it is not closed, the error is the length of the rest of the line.
pub fn literal_length(rest: &str) -> Result<usize, usize> {
    let bytes = rest.as_bytes();
    // For each literal that is open, the curly brackets that are open in it.
    let (mut open, mut at) = (vec![0usize], 0);
    while let (Some(&byte), Some(curly)) = (bytes.get(at), open.last_mut()) {
        at += 1;
        match (byte, *curly) {
            (b'\n', _) => return Err(at - 1),
            (b'\\', 0) => {
                at += usize::from(bytes.get(at).is_some_and(|next| b"\"\\{}".contains(next)))
            }
            (b'{', 0) if bytes.get(at) == Some(&b'{') => at += 1,
            (b'{', _) => *curly += 1,
            (b'}', _) => *curly = curly.saturating_sub(1),
            (b'"', 0) => _ = open.pop(),
            (b'"', _) => open.push(0),
            _ => {}
        }
    }
    if open.is_empty() { Ok(at) } else { Err(at) }
}

impl Parser<'_> {
    pub fn text_literal(&mut self, span: Span) -> Parsed<ExprKind> {
        let (mut parts, mut literal) = (Vec::new(), String::new());
        let mut rest = Span { start: span.start + 1, end: span.end - 1, ..span };
        while let Some(at) = self.text_of(rest).find(['\\', '{', '}']) {
            literal.push_str(&self.text_of(rest)[..at]);
            rest.start += at as u32;
            let text = self.text_of(rest);
            let taken = if text.starts_with('\\') {
                let Some((character, length)) = escape(text) else {
                    let error = Diagnostic::error("unknown escape in a text")
                        .help(r#"the escapes are `\n`, `\t`, `\"`, `\\`, `\{`, `\}` and `\u{E9}`"#);
                    return Err(self.report(Span { end: rest.start + 1, ..rest }, error));
                };
                literal.push(character);
                length
            } else if text.starts_with("{{") || text.starts_with('}') {
                literal.push_str(&text[..1]);
                if text[1..].starts_with(&text[..1]) { 2 } else { 1 }
            } else {
                parts.push(TextPart::Literal(std::mem::take(&mut literal)));
                let (part, length) = self.interpolation(rest)?;
                parts.push(part);
                length
            };
            rest.start += taken as u32;
        }
        literal.push_str(self.text_of(rest));
        if parts.is_empty() {
            return Ok(ExprKind::Text(literal));
        }
        parts.push(TextPart::Literal(literal));
        Ok(ExprKind::Interpolated(parts))
    }

    /// Parses the `{value:format}` at the start of `rest`, and gives its length too.
    fn interpolation(&mut self, rest: Span) -> Parsed<(TextPart, usize)> {
        let length = value_length(self.text_of(rest));
        let whole = Span { end: rest.start + length as u32, ..rest };
        let inside =
            whole.start as usize + 1..(whole.end as usize - 1).max(whole.start as usize + 1);
        if self.source.text.get(inside.clone()).is_none_or(|text| text.trim().is_empty()) {
            let error = Diagnostic::error("there is no value between these brackets");
            return Err(self.report(
                whole,
                error.help("write the value inside, as in \"{rings}\", or `{{` for a `{`"),
            ));
        }
        let mut inner = Parser::new(self.source, rest.file, inside.clone(), self.errors);
        inner.depth = self.depth;
        let value = inner.nested(true, Parser::expression)?;
        if inner.peek() == Token::End {
            return Ok((TextPart::Value(value, FormatSpec::default()), length));
        }
        let format =
            inner.expect(Token::Colon, "`}`, or `:` and a format")?.end as usize..inside.end;
        let spec = format_spec(&self.source.text[format]).ok_or_else(|| {
            let help = format!("formats look like `{{n:03}}`, `{{x:.2}}`, `{{name:>8}}`, `{{n:+}}` and `{{n:04x}}`, up to {MAX_WIDTH} wide");
            self.report(whole, Diagnostic::error("unknown format").help(help))
        })?;
        Ok((TextPart::Value(value, spec), length))
    }
}

/// The bytes from a `{` to its `}`.
fn value_length(text: &str) -> usize {
    let (mut depth, mut at) = (0, 0);
    while let Some(&byte) = text.as_bytes().get(at) {
        at += 1;
        match byte {
            b'"' => at += literal_length(&text[at..]).unwrap_or_else(|rest| rest),
            b'{' => depth += 1,
            b'}' if depth == 1 => break,
            b'}' => depth -= 1,
            _ => {}
        }
    }
    at
}

fn escape(text: &str) -> Option<(char, usize)> {
    Some(match text[1..].chars().next()? {
        'n' => ('\n', 2),
        't' => ('\t', 2),
        'r' => ('\r', 2),
        same @ ('"' | '\'' | '\\' | '{' | '}') => (same, 2),
        _ => {
            let (digits, _) = text.strip_prefix("\\u{")?.split_once('}')?;
            (char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, digits.len() + 4)
        }
    })
}

/// Reads Rust's `[[fill]align][+][0][width][.precision][x|X|b]`.
fn format_spec(mut text: &str) -> Option<FormatSpec> {
    let mut spec = FormatSpec::default();
    if let Some((at, align)) =
        text.char_indices().take(2).filter(|(_, c)| "<^>".contains(*c)).last()
    {
        spec.fill = text[..at].chars().next();
        spec.align =
            Some([Alignment::Left, Alignment::Center, Alignment::Right]["<^>".find(align)?]);
        text = &text[at + 1..];
    }
    let mut take = |prefix| text.strip_prefix(prefix).map(|rest| text = rest).is_some();
    (spec.plus, spec.zeros) = (take('+'), take('0'));
    spec.radix = text.chars().last().filter(|radix| "xXb".contains(*radix));
    let numbers = &text[..text.len() - spec.radix.iter().len()];
    let number = |digits: &str| digits.parse().ok().filter(|&number| number <= MAX_WIDTH);
    let (width, precision) = numbers.split_once('.').map_or((numbers, None), |(w, p)| (w, Some(p)));
    spec.width = if width.is_empty() { 0 } else { number(width)? };
    if let Some(precision) = precision {
        spec.precision = Some(number(precision)?);
    }
    Some(spec)
}
