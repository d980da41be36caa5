//! Parses expressions, with Rust's operators and their precedence.

use super::ast::*;
use super::cursor::{Parsed, Parser};
use super::lexer::Token;
use crate::diagnostic::Diagnostic;

const LOWEST: u8 = 1;
const COMPARISON: u8 = 3;
/// A pattern's operators bind tighter than the `|` between patterns.
const PATTERN: u8 = 5;
const CAST: u8 = 10;

/// An operator and how tightly it binds.
pub fn binary(symbol: &str) -> Option<(Binary, u8)> {
    Some(match symbol {
        "||" => (Binary::Or, 1),
        "&&" => (Binary::And, 2),
        "==" => (Binary::Eq, COMPARISON),
        "!=" => (Binary::Ne, COMPARISON),
        "<" => (Binary::Lt, COMPARISON),
        "<=" => (Binary::Le, COMPARISON),
        ">" => (Binary::Gt, COMPARISON),
        ">=" => (Binary::Ge, COMPARISON),
        "|" => (Binary::BitOr, 4),
        "^" => (Binary::BitXor, 5),
        "&" => (Binary::BitAnd, 6),
        "<<" => (Binary::Shl, 7),
        ">>" => (Binary::Shr, 7),
        "+" => (Binary::Add, 8),
        "-" => (Binary::Sub, 8),
        "*" => (Binary::Mul, 9),
        "/" => (Binary::Div, 9),
        "%" => (Binary::Rem, 9),
        _ => return None,
    })
}

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed<Expr> {
        self.range(LOWEST)
    }

    pub fn pattern(&mut self) -> Parsed<Expr> {
        self.range(PATTERN)
    }

    fn range(&mut self, tightness: u8) -> Parsed<Expr> {
        use Token::*;
        let from = self.span();
        let is_at_dots = |parser: &Self| matches!(parser.peek(), DotDot | DotDotEquals);
        let start = if is_at_dots(self) {
            Option::None
        } else {
            let start = self.operators(tightness)?;
            if !is_at_dots(self) || !self.goes_on() {
                return Ok(start);
            }
            Some(Box::new(start))
        };
        let inclusive = self.peek() == DotDotEquals;
        self.advance();
        let is_open = matches!(self.peek(), CloseSquare | FatArrow | If) || self.text() == "|";
        let end = (!is_open).then(|| self.operators(tightness).map(Box::new)).transpose()?;
        Ok(Expr { kind: ExprKind::Range { start, end, inclusive }, span: self.since(from) })
    }

    /// Whether the next token continues this expression. One that no statement could begin with
    /// does so from the next line too.
    fn goes_on(&self) -> bool {
        let cannot_begin =
            self.peek() == Token::Operator && self.text() != "-" || self.peek() == Token::Dot;
        !self.ahead(0).starts_line || self.in_brackets || cannot_begin
    }

    fn operators(&mut self, tightness: u8) -> Parsed<Expr> {
        let depth = self.depth;
        let parsed = self.operator_chain(tightness);
        self.depth = depth;
        parsed
    }

    fn operator_chain(&mut self, tightness: u8) -> Parsed<Expr> {
        let mut left = self.unary()?;
        let mut has_compared = false;
        while self.goes_on() {
            let start = left.span;
            let kind = if tightness <= CAST && self.eat(Token::As) {
                ExprKind::As(Box::new(left), self.ty()?)
            } else if tightness <= COMPARISON && self.eat(Token::Is) {
                match self.eat(Token::None) {
                    true => ExprKind::Binary(
                        Binary::Eq,
                        Box::new(left),
                        Box::new(Expr { kind: ExprKind::None, span: start }),
                    ),
                    false => ExprKind::Is(Box::new(left), self.name("a kind of object")?),
                }
            } else if let Some((operator, level)) =
                binary(self.text()).filter(|(_, level)| *level >= tightness)
            {
                let span = self.advance();
                if level == COMPARISON && has_compared {
                    let error = Diagnostic::error("comparisons cannot be chained")
                        .help("write `a < b && b < c`");
                    return Err(self.report(span, error));
                }
                has_compared = level == COMPARISON;
                ExprKind::Binary(operator, Box::new(left), Box::new(self.operators(level + 1)?))
            } else {
                break;
            };
            self.descend()?;
            left = Expr { kind, span: self.since(start) };
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let kind = if let Some(operator) =
            [("-", Unary::Negate), ("!", Unary::Not)].iter().find(|(s, _)| *s == self.text())
        {
            self.advance();
            self.descend()?;
            ExprKind::Unary(operator.1, Box::new(self.unary()?))
        } else if self.eat_keyword("start") {
            ExprKind::Start(Box::new(self.postfix()?))
        } else {
            return self.postfix();
        };
        Ok(Expr { kind, span: self.since(start) })
    }

    fn postfix(&mut self) -> Parsed<Expr> {
        let mut expr = self.primary()?;
        loop {
            let (start, on_same_line) = (expr.span, !self.ahead(0).starts_line);
            let kind = if self.peek() == Token::Dot && self.ahead(1).token != Token::Number {
                self.advance();
                ExprKind::Field(Box::new(expr), self.name("a field's or a method's name")?)
            } else if on_same_line && self.eat(Token::OpenRound) {
                ExprKind::Call(Box::new(expr), self.list(Token::CloseRound, Self::argument)?)
            } else if on_same_line && self.eat(Token::OpenSquare) {
                let index = self.nested(true, Self::expression)?;
                self.expect(Token::CloseSquare, "`]`")?;
                ExprKind::Index(Box::new(expr), Box::new(index))
            } else {
                return Ok(expr);
            };
            self.descend()?;
            expr = Expr { kind, span: self.since(start) };
        }
    }

    fn argument(&mut self) -> Parsed<Argument> {
        let is_named = self.peek() == Token::Name && self.ahead(1).token == Token::Colon;
        let name = is_named.then(|| self.name("a name")).transpose()?;
        self.at += usize::from(is_named);
        Ok(Argument { name, value: self.expression()? })
    }

    pub fn primary(&mut self) -> Parsed<Expr> {
        use Token::*;
        let (start, token) = (self.span(), self.peek());
        if !matches!(
            token,
            Number
                | Text
                | True
                | False
                | None
                | SelfRef
                | Super
                | Name
                | OpenRound
                | OpenSquare
                | If
                | Match
        ) {
            return Err(self.unexpected("a value"));
        }
        self.advance();
        let kind = match token {
            Number => self.number(start)?,
            Text => self.text_literal(start)?,
            True | False => ExprKind::Bool(token == True),
            None => ExprKind::None,
            SelfRef => ExprKind::SelfRef,
            Super => ExprKind::Super,
            OpenRound => {
                let inner = self.nested(true, Self::expression)?;
                self.expect(CloseRound, "`)`")?;
                inner.kind
            }
            OpenSquare => self.array()?,
            If => self.if_chain()?,
            Match => self.match_arms()?,
            _ => self.name_or_struct(start)?,
        };
        Ok(Expr { kind, span: self.since(start) })
    }

    fn name_or_struct(&mut self, span: crate::script::Span) -> Parsed<ExprKind> {
        let text = self.text_of(span).to_owned();
        let has_field = self.ahead(1).token == Token::Name && self.ahead(2).token == Token::Colon;
        if self.peek() != Token::OpenCurly
            || self.ahead(0).starts_line
            || self.in_condition && !has_field
        {
            return Ok(ExprKind::Name(text));
        }
        self.advance();
        Ok(ExprKind::Struct(Name { text, span }, self.list(Token::CloseCurly, Self::argument)?))
    }

    fn array(&mut self) -> Parsed<ExprKind> {
        let (mut is_first, mut count) = (true, None);
        let mut items = self.list(Token::CloseSquare, |parser| {
            let item = parser.expression()?;
            if std::mem::take(&mut is_first) && parser.eat(Token::Semicolon) {
                count = Some(parser.expression()?);
                if parser.peek() != Token::CloseSquare {
                    return Err(parser.unexpected("`]`"));
                }
            }
            Ok(item)
        })?;
        Ok(match count {
            Some(count) => ExprKind::Repeat(Box::new(items.remove(0)), Box::new(count)),
            None => ExprKind::Array(items),
        })
    }

    fn number(&mut self, span: crate::script::Span) -> Parsed<ExprKind> {
        let digits = self.text_of(span).replace('_', "");
        let mut prefixes = [("0x", 16), ("0X", 16), ("0b", 2), ("0o", 8)].into_iter();
        let number = match prefixes
            .find_map(|(prefix, radix)| Some((digits.strip_prefix(prefix)?, radix)))
        {
            Some((digits, radix)) => {
                u64::from_str_radix(digits, radix).ok().map(|bits| ExprKind::Int(bits as i64))
            }
            None if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                // The least int is written as the negation of one past the greatest.
                let is_negated = self.source.text[..span.start as usize].ends_with('-');
                let most = i64::MAX as u64 + u64::from(is_negated);
                digits
                    .parse()
                    .ok()
                    .filter(|&int: &u64| int <= most)
                    .map(|int| ExprKind::Int(int as i64))
            }
            None => {
                digits.parse().ok().filter(|float: &f64| float.is_finite()).map(ExprKind::Float)
            }
        };
        number.ok_or_else(|| {
            let error = Diagnostic::error("this is not a number, or is too large to be one");
            self.report(span, error.help("numbers look like `42`, `0.5`, `1e6`, `0xFF` and `0b101`, and an int has 64 bits"))
        })
    }
}
