//! Reads one line of a `.scr` file: a command and its arguments, or some numbers.

use std::ops::Range;

use super::table::{COMMANDS, Command, Param};
use super::{Fault, Faulty};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Int(i64),
    /// A number with a decimal point.
    Float(f64),
    Text(String),
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub value: Value,
    pub span: Range<usize>,
}

/// A command with an argument for each of its parameters.
#[derive(Clone, Debug)]
pub struct Order {
    pub command: &'static Command,
    pub arguments: Vec<Argument>,
    pub span: Range<usize>,
}

pub enum Line {
    Numbers(Vec<i64>),
    Order(Order),
}

/// A part of a file, without the space around it.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    text: &'a str,
    start: usize,
}

impl<'a> Piece<'a> {
    fn new(text: &'a str, start: usize) -> Self {
        // DOS editors end a file with Ctrl-Z.
        let is_blank = |letter: char| letter.is_whitespace() || letter == '\x1A';
        let rest = text.trim_start_matches(is_blank);
        Self { text: rest.trim_end_matches(is_blank), start: start + text.len() - rest.len() }
    }

    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    fn split_at(self, at: usize) -> (Self, Self) {
        (Self::new(&self.text[..at], self.start), Self::new(&self.text[at..], self.start + at))
    }

    fn error(self, message: impl Into<String>) -> Fault {
        (self.span(), Diagnostic::error(message))
    }
}

/// The lines that are neither blank nor comments.
pub fn lines(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let lines = text.split_inclusive(['\n', '\r']).scan(0, |start, line| {
        *start += line.len();
        Some(Piece::new(line, *start - line.len()))
    });
    lines.filter(|line| !line.text.is_empty() && !line.text.starts_with("//"))
}

pub fn read(line: Piece) -> Faulty<Line> {
    let numbers = line.text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<i64>> = numbers.map(|word| word.parse().ok()).collect();
    if let Some(numbers) = numbers.filter(|numbers| !numbers.is_empty()) {
        return Ok(Line::Numbers(numbers));
    }
    let (command, rest) = command(line)?;
    let usage = |(span, error): Fault| (span, error.help(format!("write {}", command.usage())));
    let mut arguments = arguments(rest).map_err(usage)?;
    if command.params.last() == Some(&Param::Script) && arguments.len() == 1 {
        arguments.insert(0, Argument { value: Value::Int(0), span: line.span() });
    }
    let (name, wanted, given) = (command.name, command.params.len(), arguments.len());
    if wanted != given {
        let plural = if wanted == 1 { "" } else { "s" };
        let message =
            format!("`{name}` takes {wanted} argument{plural}, but this line has {given}");
        return Err(usage(line.error(message)));
    }
    for (&param, argument) in command.params.iter().zip(&arguments) {
        check(param, argument).map_err(usage)?;
    }
    Ok(Line::Order(Order { command, arguments, span: line.span() }))
}

fn command(line: Piece) -> Faulty<(&'static Command, Piece)> {
    let Some((name, _)) = line.text.strip_prefix('"').and_then(|rest| rest.split_once('"')) else {
        let (head, _) = line.split_at(line.text.find(',').unwrap_or(line.text.len()));
        let (span, error) = line.error("expected a command between two `\"`, or a script's number");
        return Err((span, suggest(error, head.text.trim_matches(['"', '“', '”', '\'']))));
    };
    let (head, rest) = line.split_at(name.len() + 2);
    let command = COMMANDS.iter().find(|command| command.name == name).ok_or_else(|| {
        let (span, error) = head.error(format!("there is no command `{}`", shorten(name)));
        (span, suggest(error, name))
    });
    Ok((command?, rest))
}

fn shorten(name: &str) -> &str {
    &name[..name.floor_char_boundary(60)]
}

/// There are few commands, so the nearest is worth naming however far off it is.
fn suggest(error: Diagnostic, wrong: &str) -> Diagnostic {
    let wrong = shorten(wrong).trim().to_lowercase();
    let distance = |command: &&Command| {
        let name = command.name.to_lowercase();
        let is_part = wrong.len() > 3 && name.contains(&wrong);
        let edits = strsim::osa_distance(&wrong, &name);
        (if is_part { edits.min(2) } else { edits }, edits)
    };
    match COMMANDS.iter().min_by_key(distance) {
        Some(command) => error.help(format!("did you mean `\"{}\"`?", command.name)),
        None => error,
    }
}

/// A text is always a command's last argument, so it runs to the line's last quote.
fn arguments(mut rest: Piece) -> Faulty<Vec<Argument>> {
    let mut arguments = Vec::new();
    while !["", ","].contains(&rest.text) {
        if !rest.text.starts_with(',') {
            return Err(rest.error("expected a comma here, or the line's end"));
        }
        rest = rest.split_at(1).1;
        let length = match rest.text.strip_prefix('"') {
            Some(text) => {
                2 + text.rfind('"').ok_or_else(|| rest.error("this text has no closing `\"`"))?
            }
            None => rest.text.find(',').unwrap_or(rest.text.len()),
        };
        let (piece, after) = rest.split_at(length);
        arguments.push(Argument { value: value(piece)?, span: piece.span() });
        rest = after;
    }
    Ok(arguments)
}

fn value(piece: Piece) -> Faulty<Value> {
    let text = piece.text;
    if text.starts_with('"') {
        return Ok(Value::Text(text[1..text.len() - 1].to_owned()));
    }
    let float = || text.parse().ok().filter(|float: &f64| float.is_finite()).map(Value::Float);
    let number = text.parse().ok().map(Value::Int).or_else(float);
    number.ok_or_else(|| piece.error("expected a number, or a text between two `\"`"))
}

fn check(param: Param, argument: &Argument) -> Faulty<()> {
    let is_a_time = matches!(param, Param::Seconds | Param::Delay);
    let wanted = match (param, &argument.value) {
        (Param::Text | Param::Script, Value::Text(_)) => return Ok(()),
        (Param::Text, _) => "between two `\"`",
        (_, Value::Float(0.0..) | Value::Int(0..)) if is_a_time => return Ok(()),
        _ if is_a_time => "a number, 0 or more",
        (_, Value::Int(int)) if i32::try_from(*int).is_err() => "a number that fits in 32 bits",
        (Param::Int(_), Value::Int(_)) | (_, Value::Int(0..)) => return Ok(()),
        (Param::Int(_), _) => "a whole number",
        _ => "a whole number, 0 or more",
    };
    let message = format!("the argument <{}> must be {wanted}", param.name());
    Err((argument.span.clone(), Diagnostic::error(message)))
}
