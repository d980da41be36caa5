//! From a script's text to its syntax tree.
//!
//! The parser is recursive descent. After a mistake it skips to the next line at the same depth of
//! brackets and goes on, so that one run finds every mistake.

pub mod ast;
mod cursor;
mod expressions;
mod items;
mod lexer;
mod statements;
mod text;

use cursor::Parser;

use super::source::{Origin, Source};
use crate::diagnostic::Diagnostic;

pub fn parse(source: &Source, file: u32, errors: &mut Vec<Diagnostic>) -> Vec<ast::Item> {
    Parser::new(source, file, 0..source.text.len(), errors).file()
}

/// Parses a command's default. Its spans are in the first source, which stands for the runtime.
pub(super) fn parse_built_in_value(text: &str) -> Option<ast::Expr> {
    Parser::new(&built_in(text), 0, 0..text.len(), &mut Vec::new()).expression().ok()
}

pub(super) fn parse_built_in_type(text: &str) -> Option<ast::TypeExpr> {
    Parser::new(&built_in(text), 0, 0..text.len(), &mut Vec::new()).ty().ok()
}

fn built_in(text: &str) -> Source {
    Source { path: String::new(), text: text.to_owned(), origin: Origin::Library, zone: None }
}
