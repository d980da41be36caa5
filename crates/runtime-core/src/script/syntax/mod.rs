//! From a script's text to its syntax tree.

pub mod ast;
