//! Parses blocks and statements.

use super::ast::*;
use super::cursor::{Parsed, Parser};
use super::expressions::binary;
use super::lexer::Token;
use crate::diagnostic::Diagnostic;
use crate::script::source::Span;

impl Parser<'_> {
    pub fn block(&mut self) -> Parsed<Block> {
        let open = self.expect(Token::OpenCurly, "`{`")?;
        let statements = self.nested(false, |parser| {
            let mut statements = Vec::new();
            while !matches!(parser.peek(), Token::CloseCurly | Token::End)
                && !parser.is_at_declaration()
            {
                if !parser.eat(Token::Semicolon) {
                    statements.push(parser.statement_or_recover());
                }
            }
            Ok(statements)
        })?;
        self.close_curly(open);
        Ok(Block { statements, span: self.since(open) })
    }

    /// Takes a `}`. Where it is missing, parsing goes on as if it were there.
    pub fn close_curly(&mut self, open: Span) {
        if !self.eat(Token::CloseCurly) {
            let error = Diagnostic::error("this `{` is never closed");
            self.report(
                open,
                match self.peek() {
                    Token::End => error.help("add a `}` here or in a block inside it"),
                    _ => error.help(format!(
                        "add a `}}` before the `{}` that follows, which cannot be inside a block",
                        self.text()
                    )),
                },
            );
        }
    }

    fn is_at_declaration(&self) -> bool {
        let is_keyword = ["fn", "script", "object", "on", "struct", "enum"].contains(&self.text());
        is_keyword && self.ahead(1).token == Token::Name && !self.ahead(1).starts_line
    }

    fn statement_or_recover(&mut self) -> Statement {
        let (from, start) = (self.at, self.span());
        let statement = self.statement().and_then(|statement| {
            let ends_in_block = self.text_of(self.since(start)).ends_with('}');
            if ends_in_block { Ok(statement) } else { self.end_of_statement().map(|()| statement) }
        });
        statement.unwrap_or_else(|_| {
            let declares = self.broken_name(from);
            self.recover(from);
            Statement { kind: StatementKind::Broken { declares }, span: start }
        })
    }

    pub fn end_of_statement(&mut self) -> Parsed<()> {
        if self.is_at_line_end() { Ok(()) } else { Err(self.unexpected("the end of the line")) }
    }

    pub fn statement(&mut self) -> Parsed<Statement> {
        let start = self.span();
        let kind = if self.eat(Token::Var) {
            StatementKind::Var(self.variable()?)
        } else if self.eat(Token::Const) {
            StatementKind::Const(self.constant()?)
        } else if self.eat(Token::While) {
            StatementKind::While { condition: self.condition()?, body: self.block()? }
        } else if self.eat(Token::Loop) {
            StatementKind::Loop(self.block()?)
        } else if self.eat(Token::For) {
            let name = self.name("the loop variable's name")?;
            self.expect(Token::In, "`in`")?;
            StatementKind::For { name, over: self.condition()?, body: self.block()? }
        } else if self.eat(Token::Break) {
            StatementKind::Break
        } else if self.eat(Token::Continue) {
            StatementKind::Continue
        } else if self.eat(Token::Return) {
            let has_value = !self.is_at_line_end() && self.peek() != Token::Comma;
            StatementKind::Return(has_value.then(|| self.expression()).transpose()?)
        } else if matches!(self.peek(), Token::If | Token::Match) {
            StatementKind::Expr(self.primary()?)
        } else {
            self.assignment_or_call()?
        };
        Ok(Statement { kind, span: self.since(start) })
    }

    fn assignment_or_call(&mut self) -> Parsed<StatementKind> {
        let target = self.expression()?;
        let operator = match self.peek() {
            _ if self.ahead(0).starts_line => return Ok(StatementKind::Expr(target)),
            Token::Equals => None,
            Token::OperatorEquals => {
                binary(self.text().trim_end_matches('=')).map(|(operator, _)| operator)
            }
            _ => return Ok(StatementKind::Expr(target)),
        };
        self.advance();
        Ok(StatementKind::Assign { target, operator, value: self.expression()? })
    }

    /// An expression that a block follows.
    fn condition(&mut self) -> Parsed<Expr> {
        self.nested(self.in_brackets, |parser| {
            parser.in_condition = true;
            parser.expression()
        })
    }

    /// What follows an `if`.
    pub fn if_chain(&mut self) -> Parsed<ExprKind> {
        let mut branches = Vec::new();
        loop {
            branches.push((self.condition()?, self.block()?));
            if !self.eat(Token::Else) {
                return Ok(ExprKind::If(branches, None));
            }
            if !self.eat(Token::If) {
                return Ok(ExprKind::If(branches, Some(self.block()?)));
            }
        }
    }

    /// What follows a `match`.
    pub fn match_arms(&mut self) -> Parsed<ExprKind> {
        let subject = self.condition()?;
        self.expect(Token::OpenCurly, "`{`")?;
        let arms = self.nested(false, |parser| {
            let mut arms = Vec::new();
            while !parser.eat(Token::CloseCurly) {
                arms.push(parser.arm()?);
                parser.eat(Token::Comma);
            }
            Ok(arms)
        })?;
        Ok(ExprKind::Match(Box::new(subject), arms))
    }

    fn arm(&mut self) -> Parsed<Arm> {
        let mut patterns = vec![self.pattern()?];
        while self.text() == "|" || self.peek() == Token::Comma {
            self.advance();
            patterns.push(self.pattern()?);
        }
        let guard = self.eat(Token::If).then(|| self.expression()).transpose()?;
        self.expect(Token::FatArrow, "`=>`")?;
        let body = if self.peek() == Token::OpenCurly {
            self.block()?
        } else {
            let statement = self.nested(false, Self::statement)?;
            Block { span: statement.span, statements: vec![statement] }
        };
        Ok(Arm { patterns, guard, body })
    }
}
