//! The parser's place among the tokens, its errors, and how it recovers from one.

use std::ops::Range;

use logos::Logos;

use super::ast::Name;
use super::lexer::Token;
use crate::diagnostic::{Diagnostic, Place};
use crate::script::limits::{MAX_ERRORS, MAX_NESTING};
use crate::script::source::{Source, Span};

/// A mistake that has been reported.
pub struct Reported;
pub type Parsed<T> = Result<T, Reported>;

#[derive(Clone, Copy)]
pub struct Lexeme {
    pub token: Token,
    pub span: Span,
    pub starts_line: bool,
}

pub struct Parser<'a> {
    pub source: &'a Source,
    pub errors: &'a mut Vec<Diagnostic>,
    lexemes: Vec<Lexeme>,
    pub at: usize,
    pub depth: usize,
    /// Inside round or square brackets, a line's end does not end an expression.
    pub in_brackets: bool,
    /// Before the `{` of an `if`, a name and a `{` are not a struct.
    pub in_condition: bool,
}

impl<'a> Parser<'a> {
    pub fn new(
        source: &'a Source,
        file: u32,
        range: Range<usize>,
        errors: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let span = |part: Range<usize>| Span {
            file,
            start: (range.start + part.start) as u32,
            end: (range.start + part.end) as u32,
        };
        let (mut lexemes, mut starts_line) = (Vec::<Lexeme>::new(), true);
        for (token, part) in Token::lexer(&source.text[range.clone()]).spanned() {
            match token.unwrap_or(Token::Unknown) {
                Token::Newline => starts_line = true,
                Token::Comment => starts_line |= source.text[span(part).range()].contains('\n'),
                token => lexemes.push(Lexeme {
                    token,
                    span: span(part),
                    starts_line: std::mem::take(&mut starts_line),
                }),
            }
        }
        let end =
            lexemes.last().map_or(span(0..0), |last| Span { start: last.span.end, ..last.span });
        lexemes.push(Lexeme { token: Token::End, span: end, starts_line: true });
        Self { source, errors, lexemes, at: 0, depth: 0, in_brackets: false, in_condition: false }
    }

    pub fn ahead(&self, count: usize) -> Lexeme {
        self.lexemes[(self.at + count).min(self.lexemes.len() - 1)]
    }

    pub fn peek(&self) -> Token {
        self.ahead(0).token
    }

    pub fn span(&self) -> Span {
        self.ahead(0).span
    }

    pub fn text_of(&self, span: Span) -> &'a str {
        &self.source.text[span.range()]
    }

    pub fn text(&self) -> &'a str {
        self.text_of(self.span())
    }

    /// From `start` to the end of the last token taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.lexemes[self.at.saturating_sub(1)].span)
    }

    pub fn advance(&mut self) -> Span {
        let span = self.span();
        self.at = (self.at + 1).min(self.lexemes.len() - 1);
        span
    }

    pub fn eat(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        if found {
            self.advance();
        }
        found
    }

    /// Takes a word that is a keyword because a name or a keyword follows it on its line.
    pub fn eat_keyword(&mut self, word: &str) -> bool {
        use Token::*;
        let next = self.ahead(1);
        let leads =
            matches!(next.token, Name | Var | Fn | SelfRef | Super | Reserved) && !next.starts_line;
        self.text() == word && leads && self.eat(Name)
    }

    pub fn is_at_line_end(&self) -> bool {
        self.ahead(0).starts_line || matches!(self.peek(), Token::CloseCurly | Token::Semicolon)
    }

    pub fn expect(&mut self, token: Token, wanted: &str) -> Parsed<Span> {
        if self.peek() == token { Ok(self.advance()) } else { Err(self.unexpected(wanted)) }
    }

    pub fn name(&mut self, wanted: &str) -> Parsed<Name> {
        let span = self.expect(Token::Name, wanted)?;
        Ok(Name { text: self.text_of(span).to_owned(), span })
    }

    pub fn report(&mut self, span: Span, error: Diagnostic) -> Reported {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(error.at(Place::span(
                &self.source.path,
                &self.source.text,
                span.range(),
            )));
        }
        Reported
    }

    pub fn unexpected(&mut self, wanted: &str) -> Reported {
        let (next, text) = (self.ahead(0), self.text());
        let previous = self.lexemes[self.at.saturating_sub(1)].span;
        let error = |found: &str| Diagnostic::error(format!("expected {wanted}, found {found}"));
        let (span, error) = match next.token {
            Token::End => (next.span, error("nothing more")),
            Token::Unknown => (next.span, unknown(text)),
            Token::Reserved if text == "let" => {
                (next.span, error("`let`").help("a variable is declared with `var`"))
            }
            Token::Reserved => (
                next.span,
                error(&format!("`{text}`")).help("this word is reserved, so choose another"),
            ),
            // What is missing belongs at the end of the line before.
            _ if next.starts_line && self.at > 0 && wanted.starts_with('`') => {
                (Span { start: previous.end, ..previous }, error("the end of the line"))
            }
            _ => {
                let error = error(&format!("`{}`", &text[..text.floor_char_boundary(40)]));
                (next.span, advice(text).into_iter().fold(error, Diagnostic::help))
            }
        };
        self.report(span, error)
    }

    /// Counts one more level of the tree. The caller puts `depth` back.
    pub fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth <= MAX_NESTING {
            return Ok(());
        }
        let error = Diagnostic::error(format!(
            "this is nested too deeply: the most is {MAX_NESTING} levels"
        ));
        Err(self.report(self.span(), error.help("move a part of it into a variable or a function")))
    }

    /// Parses something one level deeper, with its own rules for line ends and structs.
    pub fn nested<T>(
        &mut self,
        in_brackets: bool,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outer = (self.depth, self.in_brackets, self.in_condition);
        (self.in_brackets, self.in_condition) = (in_brackets, false);
        let parsed = self.descend().and_then(|()| parse(self));
        (self.depth, self.in_brackets, self.in_condition) = outer;
        parsed
    }

    /// Parses items up to `close`. Between curly brackets, a line's end does as well as a comma.
    pub fn list<T>(
        &mut self,
        close: Token,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.nested(close != Token::CloseCurly, |parser| {
            let mut items = Vec::new();
            while !parser.eat(close) {
                items.push(item(parser)?);
                let ends_line = close == Token::CloseCurly
                    && parser.ahead(0).starts_line
                    && parser.peek() != Token::End;
                if !parser.eat(Token::Comma) && parser.peek() != close && !ends_line {
                    return Err(parser.unexpected(match close {
                        Token::CloseRound => "`,` or `)`",
                        Token::CloseSquare => "`,` or `]`",
                        _ => "`,` or `}`",
                    }));
                }
            }
            Ok(items)
        })
    }

    /// Skips the rest of a broken statement or declaration that began at the token `from`.
    pub fn recover(&mut self, from: usize) {
        let failed_at = std::mem::replace(&mut self.at, from);
        let (mut curly, mut other) = (0usize, 0usize);
        loop {
            let next = self.ahead(0);
            let is_past = self.at > from && self.at >= failed_at;
            // A round bracket that was never closed must not swallow the rest of the block.
            let is_settled =
                other == 0 || self.column(self.at) <= self.column(from) && next.starts_line;
            match next.token {
                Token::End => return,
                Token::OpenCurly => curly += 1,
                Token::CloseCurly if curly == 0 && self.at > from => return,
                Token::CloseCurly => curly = curly.saturating_sub(1),
                Token::CloseRound | Token::CloseSquare => other = other.saturating_sub(1),
                Token::Else => {}
                _ if is_past && next.starts_line && curly == 0 && is_settled => return,
                Token::OpenRound | Token::OpenSquare => other += 1,
                _ => {}
            }
            self.advance();
        }
    }

    /// The indentation of a token that starts a line, or 0.
    pub fn column(&self, at: usize) -> usize {
        let lexeme = self.lexemes[at];
        let before = self.source.text.as_bytes()[..lexeme.span.start as usize].iter().rev();
        if lexeme.starts_line { before.take_while(|byte| b" \t".contains(byte)).count() } else { 0 }
    }

    /// The `///` lines just above the next token.
    pub fn doc(&self) -> String {
        let from = if self.at == 0 { 0 } else { self.lexemes[self.at - 1].span.end as usize };
        let gap = self
            .source
            .text
            .get(from..self.span().start as usize)
            .unwrap_or("")
            .trim_end_matches([' ', '\t']);
        let mut lines: Vec<_> = gap
            .lines()
            .rev()
            .map_while(|line| line.trim().strip_prefix("///"))
            .map(str::trim)
            .collect();
        lines.reverse();
        lines.join(" ")
    }
}

fn unknown(text: &str) -> Diagnostic {
    match text.chars().next().unwrap_or(' ') {
        '"' => Diagnostic::error("this text has no closing `\"` on its line")
            .help("write `\\n` for a line break, and `{{` for a `{`"),
        '/' => Diagnostic::error("this comment has no closing `*/`"),
        character => {
            let error =
                Diagnostic::error(format!("unexpected character `{}`", character.escape_debug()));
            match character {
                '\'' | '“' | '”' | '‘' | '’' => {
                    error.help("text goes between straight double quotes: \"like this\"")
                }
                '#' => error.help("a comment starts with `//`, and a colour is written `0xFF8800`"),
                '?' => error.help("write `if condition { a } else { b }`"),
                _ => error,
            }
        }
    }
}

/// What people bring from other languages.
fn advice(word: &str) -> Option<&'static str> {
    Some(match word {
        "=" => "to compare, write `==`",
        "and" => "write `&&`",
        "or" => "write `||`",
        "then" | "do" | "end" => "a block goes between `{` and `}`",
        "elif" | "elseif" => "write `else if`",
        "function" | "def" | "func" => "a function is declared with `fn`",
        "class" => "a kind of object is declared with `object`",
        "local" => "a variable is declared with `var`",
        "." => "a number has a digit on both sides of its point, as in `0.5` and `1.0`",
        "*" => "for a power, use `pow(base, exponent)`",
        "," => "there are no tuples. For an index and an item, write `for i in 0..len(items)`",
        "fn" => {
            "a struct holds only fields, and a function is declared at the top level or in an `object`"
        }
        "+" => "to add 1, write `+= 1`",
        _ => return None,
    })
}
