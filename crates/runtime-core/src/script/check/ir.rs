//! A checked script: every name is resolved, every value has a type, every conversion is written
//! out, and constants are folded. The compiler turns this into bytecode without judging it.

use std::rc::Rc;

use crate::script::bytecode::Arithmetic;
use crate::script::program::FormatSpec;
use crate::script::source::Span;
use crate::script::types::{ClassId, FunctionId, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalId(pub usize);

/// A function's code. Its parameters are its first locals.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub locals: Vec<Local>,
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Local {
    pub ty: Type,
    pub is_assigned: bool,
    /// The times that it is named, less those as the target of an assignment.
    pub reads: isize,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Declare(LocalId, Expr),
    Assign {
        place: Expr,
        operator: Option<Arithmetic>,
        value: Expr,
    },
    Discard(Expr),
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
    /// A scope for the locals that it declares.
    Block(Vec<Statement>),
    While {
        condition: Expr,
        body: Vec<Statement>,
        span: Span,
    },
    For {
        local: LocalId,
        over: Sequence,
        body: Vec<Statement>,
        span: Span,
    },
    Break,
    Continue,
    Return(Option<Expr>),
}

#[derive(Clone, Debug)]
pub enum Sequence {
    Range(Expr, Expr),
    Items(Expr),
    Objects(ClassId),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: Kind,
    pub ty: Type,
    pub span: Span,
    /// Whether working it out may run other code, which can change variables and pointers.
    pub calls: bool,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// A constant of one word.
    Word(i64),
    /// A constant struct or array.
    Table(Rc<[i64]>),
    Local(LocalId),
    /// A public variable, a register or a watch's record.
    Fixed(u32),
    SelfRef,
    ObjectField(Box<Expr>, u32),
    /// What lies at an offset into a struct or an array.
    Part(Box<Expr>, u32),
    Index(Box<Expr>, Box<Expr>),

    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    ToFloat(Box<Expr>),
    ToInt(Box<Expr>),
    /// Both sides have one type.
    Compare(Comparison, Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    Is(Box<Expr>, ClassId),
    /// The object if it is of this expression's type, or else `none`. The flag says that an `is`
    /// has tested it, so that only an assignment could make it otherwise.
    Narrow(Box<Expr>, bool),
    Slice(Box<Expr>),

    Aggregate(Vec<Expr>),
    Repeat(Box<Expr>),
    Format(Vec<TextPart>),
    If(Vec<(Expr, Expr)>, Box<Expr>),
    Block(Vec<Statement>, Box<Expr>),

    Call(Box<Call>),
    Start(Box<Call>),
    Command {
        index: u32,
        arguments: Vec<Expr>,
    },
    Spawn {
        class: Box<Expr>,
        place: Option<Box<[Expr; 2]>>,
        fields: Vec<(u32, Expr)>,
    },
    Wait(Box<Expr>),
}

#[derive(Clone, Debug)]
pub enum TextPart {
    Literal(String),
    Value(Expr, FormatSpec),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub target: Target,
    /// The object of a method.
    pub receiver: Option<Expr>,
    pub arguments: Vec<Expr>,
    pub waits: bool,
}

#[derive(Clone, Debug)]
pub enum Target {
    Function(FunctionId),
    /// This method of a class, or whatever overrides it in the receiver's.
    Method(ClassId, FunctionId),
    Value(Expr),
}

impl Expr {
    pub fn new(kind: Kind, ty: Type, span: Span) -> Self {
        let calls = match &kind {
            Kind::Word(_) | Kind::Table(_) | Kind::Local(_) | Kind::Fixed(_) | Kind::SelfRef => {
                false
            }
            Kind::ObjectField(a, _)
            | Kind::Part(a, _)
            | Kind::ToFloat(a)
            | Kind::ToInt(a)
            | Kind::Not(a)
            | Kind::Is(a, _)
            | Kind::Narrow(a, _)
            | Kind::Slice(a)
            | Kind::Repeat(a) => a.calls,
            Kind::Index(a, b)
            | Kind::Arithmetic(_, a, b)
            | Kind::Compare(_, a, b)
            | Kind::And(a, b)
            | Kind::Or(a, b) => a.calls || b.calls,
            // The checker adds that a command changes the state.
            Kind::Aggregate(items) | Kind::Command { arguments: items, .. } => {
                items.iter().any(|item| item.calls)
            }
            Kind::Format(parts) => {
                parts.iter().any(|part| matches!(part, TextPart::Value(value, _) if value.calls))
            }
            Kind::If(branches, otherwise) => {
                otherwise.calls || branches.iter().any(|(a, b)| a.calls || b.calls)
            }
            Kind::Block(..)
            | Kind::Call(_)
            | Kind::Start(_)
            | Kind::Spawn { .. }
            | Kind::Wait(_) => true,
        };
        Self { kind, ty, span, calls }
    }

    pub fn word(word: i64, ty: Type, span: Span) -> Self {
        Self::new(Kind::Word(word), ty, span)
    }

    pub fn int(value: i64, span: Span) -> Self {
        Self::word(value, Type::Int, span)
    }

    pub fn error(span: Span) -> Self {
        Self::word(0, Type::Error, span)
    }

    pub fn is_error(&self) -> bool {
        self.ty == Type::Error
    }

    pub fn as_word(&self) -> Option<i64> {
        match self.kind {
            Kind::Word(word) => Some(word),
            _ => None,
        }
    }

    /// Its words, if it is a constant.
    pub fn words(&self) -> Option<&[i64]> {
        match &self.kind {
            Kind::Word(word) => Some(std::slice::from_ref(word)),
            Kind::Table(words) => Some(words),
            _ => None,
        }
    }

    /// The variable, field or temporary value that it is a part of.
    pub fn root(&self) -> &Expr {
        match &self.kind {
            Kind::Part(whole, _) | Kind::Index(whole, _) => whole.root(),
            _ => self,
        }
    }

    pub fn is_in_state(&self) -> bool {
        matches!(self.root().kind, Kind::Fixed(_) | Kind::ObjectField(..))
    }
}

/// Whether no run of these statements reaches their end.
pub fn diverges(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| match statement {
        Statement::Return(_) | Statement::Break | Statement::Continue => true,
        Statement::Block(inner) => diverges(inner),
        Statement::If(branches, otherwise) => {
            diverges(otherwise) && branches.iter().all(|(_, body)| diverges(body))
        }
        Statement::While { condition, body, .. } => condition.as_word() == Some(1) && !breaks(body),
        _ => false,
    })
}

/// Whether a loop's body has a `break` of its own.
fn breaks(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| match statement {
        Statement::Break => true,
        Statement::Block(inner) => breaks(inner),
        Statement::If(branches, otherwise) => {
            breaks(otherwise) || branches.iter().any(|(_, body)| breaks(body))
        }
        _ => false,
    })
}
