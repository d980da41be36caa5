//! A script as written. `.hb` files are parsed into this, and `.scr` files are translated into it.

use crate::script::program::{FormatSpec, Scope};
use crate::script::source::Span;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Item {
    /// The `///` comment above it. In the library, only what has one is public.
    pub doc: String,
    pub kind: ItemKind,
}

#[derive(Clone, Debug)]
pub enum ItemKind {
    Const(Variable),
    Var(Scope, Variable),
    Enum {
        name: Name,
        members: Vec<Name>,
    },
    Struct {
        name: Name,
        fields: Vec<Variable>,
    },
    Object(Object),
    Function(Function),
    Handler(Handler),
    /// In an object, `field = value` gives an inherited field another starting value.
    Default {
        field: Name,
        value: Expr,
    },
    /// Stands where a declaration could not be parsed, so that uses of its name are not errors too.
    Broken(Name),
}

/// A constant, a variable, a field or a parameter.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    pub ty: Option<TypeExpr>,
    pub value: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Object {
    pub name: Name,
    pub parent: Option<Name>,
    pub persistent: bool,
    pub status: bool,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Name,
    pub is_script: bool,
    pub persistent: bool,
    pub params: Vec<Variable>,
    pub result: Option<TypeExpr>,
    /// From its first word to the end of its result's type.
    pub head: Span,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Handler {
    /// Its name is the event's.
    pub function: Function,
    /// The `v` of `on changed(v)`.
    pub watched: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct TypeExpr {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    Named(String),
    Array(Box<TypeExpr>, Box<Expr>),
    Slice(Box<TypeExpr>),
    Kind(Name),
    Function { is_script: bool, params: Vec<TypeExpr>, result: Option<Box<TypeExpr>> },
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Var(Variable),
    Const(Variable),
    Assign {
        target: Expr,
        operator: Option<Binary>,
        value: Expr,
    },
    /// A call, a `start`, an `if` or a `match`.
    Expr(Expr),
    While {
        condition: Expr,
        body: Block,
    },
    Loop(Block),
    For {
        name: Name,
        over: Expr,
        body: Block,
    },
    Break,
    Continue,
    Return(Option<Expr>),
    /// Stands where a statement could not be parsed, so that the rest is still checked.
    Broken {
        declares: Option<Name>,
    },
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Int(i64),
    Float(f64),
    Bool(bool),
    Text(String),
    Interpolated(Vec<TextPart>),
    None,
    SelfRef,
    Super,
    Name(String),
    Field(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    Call(Box<Expr>, Vec<Argument>),
    /// `start` and a call.
    Start(Box<Expr>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    Is(Box<Expr>, Name),
    As(Box<Expr>, TypeExpr),
    Range {
        start: Option<Box<Expr>>,
        end: Option<Box<Expr>>,
        inclusive: bool,
    },
    Array(Vec<Expr>),
    Repeat(Box<Expr>, Box<Expr>),
    Struct(Name, Vec<Argument>),
    /// An `if` and its `else if`s, and then the `else`.
    If(Vec<(Expr, Block)>, Option<Block>),
    Match(Box<Expr>, Vec<Arm>),
}

#[derive(Clone, Debug)]
pub enum TextPart {
    Literal(String),
    Value(Expr, FormatSpec),
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct Arm {
    /// Constants and ranges. The name `_` matches anything.
    pub patterns: Vec<Expr>,
    pub guard: Option<Expr>,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    And,
    Or,
}

impl Binary {
    pub fn symbol(self) -> &'static str {
        const SYMBOLS: [&str; 18] = [
            "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">=",
            "&&", "||",
        ];
        SYMBOLS[self as usize]
    }
}
