//! Cuts a script into tokens.
//!
//! Words such as `on`, `object`, `script` and `start` are keywords only where a name could not
//! stand, so a game may also use them as names.

use logos::{Lexer, Logos};

use super::text::literal_length;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\x0C\u{A0}\u{FEFF}]+")]
pub enum Token {
    #[token("\n")]
    Newline,
    #[token("//", line_comment)]
    #[token("/*", block_comment)]
    Comment,
    #[regex(
        r"[A-Za-z_\u{C0}-\u{1FFF}\u{3040}-\u{D7FF}][A-Za-z0-9_\u{C0}-\u{1FFF}\u{3040}-\u{D7FF}]*"
    )]
    Name,
    #[regex(r"[0-9][0-9A-Za-z_]*", rest_of_number)]
    Number,
    #[token("\"", text_literal)]
    Text,

    #[token("as")]
    As,
    #[token("break")]
    Break,
    #[token("const")]
    Const,
    #[token("continue")]
    Continue,
    #[token("else")]
    Else,
    #[token("enum")]
    Enum,
    #[token("false")]
    False,
    #[token("fn")]
    Fn,
    #[token("for")]
    For,
    #[token("if")]
    If,
    #[token("in")]
    In,
    #[token("is")]
    Is,
    #[token("loop")]
    Loop,
    #[token("match")]
    Match,
    #[token("none")]
    None,
    #[token("return")]
    Return,
    #[token("self")]
    SelfRef,
    #[token("struct")]
    Struct,
    #[token("super")]
    Super,
    #[token("true")]
    True,
    #[token("var")]
    Var,
    #[token("while")]
    While,
    /// Kept for later versions of the language.
    #[regex("async|await|impl|import|let|trait|yield")]
    Reserved,

    #[token("(")]
    OpenRound,
    #[token(")")]
    CloseRound,
    #[token("[")]
    OpenSquare,
    #[token("]")]
    CloseSquare,
    #[token("{")]
    OpenCurly,
    #[token("}")]
    CloseCurly,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token(";")]
    Semicolon,
    #[token(".")]
    #[token("::")]
    Dot,
    #[token("..")]
    DotDot,
    #[token("..=")]
    DotDotEquals,
    #[token("->")]
    Arrow,
    #[token("=>")]
    FatArrow,
    #[token("=")]
    Equals,
    #[token("!")]
    Bang,
    #[regex(r"[-+*/%&|^<>]|<<|>>|==|!=|<=|>=|&&|\|\|")]
    Operator,
    #[regex(r"([-+*/%&|^]|<<|>>)=")]
    OperatorEquals,

    /// Something that is no token. The parser says what it is when it gets there.
    Unknown,
    End,
}

fn line_comment(lexer: &mut Lexer<Token>) {
    lexer.bump(lexer.remainder().find('\n').unwrap_or(lexer.remainder().len()));
}

fn block_comment(lexer: &mut Lexer<Token>) -> bool {
    let end = lexer.remainder().find("*/");
    lexer.bump(end.map_or(lexer.remainder().len(), |at| at + 2));
    end.is_some()
}

fn text_literal(lexer: &mut Lexer<Token>) -> bool {
    let length = literal_length(lexer.remainder());
    lexer.bump(length.unwrap_or_else(|line| line));
    length.is_ok()
}

/// Takes in a fraction and a signed exponent, but not the dots of `0..9`.
fn rest_of_number(lexer: &mut Lexer<Token>) {
    for marks in [&['.'][..], &['+', '-']] {
        let may_follow = marks == ['.']
            || lexer.slice().ends_with(['e', 'E']) && !lexer.slice().starts_with("0x");
        let rest = lexer.remainder().strip_prefix(marks).filter(|_| may_follow);
        if let Some(rest) = rest.filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
            lexer.bump(
                1 + rest
                    .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                    .unwrap_or(rest.len()),
            );
        }
    }
}
