//! Blocks, loops and branches.
//!
//! A function that gives a result may end with the bare value. `gives_result` marks the statements
//! that are last in it.

use super::Checker;
use super::body::{Binding, Narrowing};
use super::intrinsics::Intrinsic;
use super::ir::{self, Expr, Kind, LocalId, Sequence, Statement};
use super::names::{Meaning, Use};
use super::operators::narrowing_paths;
use crate::script::bytecode::Arithmetic;
use crate::script::source::Span;
use crate::script::syntax::ast::{self, ExprKind, StatementKind};
use crate::script::types::{ClassId, Type};

impl Checker<'_> {
    pub(super) fn block(
        &mut self,
        block: &ast::Block,
        known: &[Narrowing],
        gives_result: bool,
    ) -> Vec<Statement> {
        self.scoped(known, |checker| checker.statements(&block.statements, gives_result))
    }

    pub(super) fn statements(
        &mut self,
        written: &[ast::Statement],
        gives_result: bool,
    ) -> Vec<Statement> {
        let checked = written.iter().enumerate().map(|(at, statement)| {
            let is_last = gives_result && at + 1 == written.len();
            self.deeper(statement.span, |checker| checker.statement(statement, is_last))
                .unwrap_or(Statement::Return(None))
        });
        checked.collect()
    }

    fn statement(&mut self, written: &ast::Statement, gives_result: bool) -> Statement {
        let span = written.span;
        match &written.kind {
            StatementKind::Var(variable) => {
                let value = self.initial_value(variable);
                Statement::Declare(
                    self.body.declare(&variable.name, value.ty.clone(), false),
                    value,
                )
            }
            StatementKind::Const(constant) => {
                let value = self.constant_value(constant);
                self.body.bind(&constant.name.text, Binding { value, is_loop_variable: false });
                Statement::Block(Vec::new())
            }
            StatementKind::Assign { target, operator, value } => {
                self.assignment(target, *operator, value, span)
            }
            StatementKind::Expr(expr) => self.expression_statement(expr, gives_result),
            StatementKind::While { condition, body } => {
                let (condition, known) =
                    (self.condition(condition), self.narrowings(condition, true));
                Statement::While { condition, body: self.loop_body(body, &known), span }
            }
            StatementKind::Loop(body) => Statement::While {
                condition: Expr::word(1, Type::Bool, span),
                body: self.loop_body(body, &[]),
                span,
            },
            StatementKind::For { name, over, body } => {
                self.scoped(&[], |checker| checker.for_loop(name, over, body, span))
            }
            StatementKind::Break => self.in_loop(Statement::Break, "break", span),
            StatementKind::Continue => self.in_loop(Statement::Continue, "continue", span),
            StatementKind::Return(value) => {
                let value = value.as_ref().map(|value| self.expression(value));
                self.return_statement(value, span)
            }
            StatementKind::Broken { declares } => {
                declares.iter().for_each(|name| _ = self.body.declare(name, Type::Error, false));
                Statement::Return(None)
            }
        }
    }

    fn expression_statement(&mut self, written: &ast::Expr, gives_result: bool) -> Statement {
        match &written.kind {
            ExprKind::If(branches, otherwise) => {
                return self.if_statement(branches, otherwise.as_ref(), gives_result);
            }
            ExprKind::Match(subject, arms) => {
                return self.match_statement(subject, arms, gives_result);
            }
            _ => {}
        }
        let value = self.expression(written);
        if gives_result && value.ty != Type::Void {
            return self.return_statement(Some(value), written.span);
        }
        if !value.is_error()
            && !matches!(written.kind, ExprKind::Call(..) | ExprKind::Start(_) | ExprKind::Super)
        {
            let help = match (&written.kind, &value.ty) {
                (ExprKind::Binary(ast::Binary::Eq, ..), _) => "to assign, write `=`",
                (_, Type::Function(_)) => "to call it, add `()`",
                _ => "a statement assigns, calls, or starts a script",
            };
            self.error_with_help(
                written.span,
                "this works a value out, and does nothing with it",
                help,
            );
        }
        match value.kind {
            Kind::Command { index, .. }
                if self.environment.commands[index as usize].name == "fail" =>
            {
                Statement::Block(vec![Statement::Discard(value), Statement::Return(None)])
            }
            _ => Statement::Discard(value),
        }
    }

    fn if_statement(
        &mut self,
        written: &[(ast::Expr, ast::Block)],
        otherwise: Option<&ast::Block>,
        gives_result: bool,
    ) -> Statement {
        let gives_result = gives_result && otherwise.is_some();
        // What the failed conditions show holds after the `if` too, if their branches leave.
        let mut after = Vec::new();
        let (branches, otherwise) = self.scoped(&[], |checker| {
            let (mut branches, mut all_leave) = (Vec::new(), true);
            for (condition, block) in written {
                let test = checker.condition(condition);
                let [if_true, if_false] =
                    [true, false].map(|when| checker.narrowings(condition, when));
                let body = checker.block(block, &if_true, gives_result);
                all_leave &= ir::diverges(&body);
                after.extend(if_false.iter().filter(|_| all_leave).cloned());
                checker.body.learn(&if_false);
                branches.push((test, body));
            }
            (branches, otherwise.map(|block| checker.block(block, &[], gives_result)))
        });
        self.body.learn(&after);
        Statement::If(branches, otherwise.unwrap_or_default())
    }

    /// What a condition shows about references when it has that value.
    pub(super) fn narrowings(&mut self, condition: &ast::Expr, when: bool) -> Vec<Narrowing> {
        let paths = narrowing_paths(condition, when).into_iter();
        paths
            .filter_map(|(path, class)| {
                Some(Narrowing { path, class: Some(self.class_named(class)?) })
            })
            .collect()
    }

    fn return_statement(&mut self, value: Option<Expr>, span: Span) -> Statement {
        match (self.body.result.clone().unwrap_or(Type::Void), value) {
            (Type::Void, Some(value)) if value.ty == Type::Void => {
                return Statement::Block(vec![Statement::Discard(value), Statement::Return(None)]);
            }
            (Type::Void, Some(value)) if !value.is_error() => {
                let help = format!(
                    "to give a value, a function declares it: `-> {}`",
                    self.type_name(&value.ty)
                );
                self.error_with_help(value.span, "nothing takes this value", help);
            }
            (Type::Void | Type::Error, _) => {}
            (result, Some(value)) => return Statement::Return(Some(self.convert(value, &result))),
            (result, None) => {
                _ = self.error(
                    span,
                    format!("this `return` needs a value of type `{}`", self.type_name(&result)),
                )
            }
        }
        Statement::Return(None)
    }

    fn in_loop(&mut self, statement: Statement, word: &str, span: Span) -> Statement {
        if self.body.loops == 0 {
            self.error(span, format!("`{word}` is outside any loop"));
        }
        statement
    }

    fn loop_body(&mut self, body: &ast::Block, known: &[Narrowing]) -> Vec<Statement> {
        self.body.loops += 1;
        let body = self.block(body, known, false);
        self.body.loops -= 1;
        body
    }

    fn for_loop(
        &mut self,
        name: &ast::Name,
        over: &ast::Expr,
        body: &ast::Block,
        span: Span,
    ) -> Statement {
        if let ExprKind::Call(callee, arguments) = &over.kind {
            match (&callee.kind, arguments.as_slice()) {
                (ExprKind::Name(function), [kind]) if self.is_all(function, callee.span) => {
                    let kind = self.expression(&kind.value);
                    let class = self.constant_class(&kind);
                    let local =
                        self.body.declare(name, class.map_or(Type::Error, Type::Object), true);
                    let body = self.loop_body(body, &[]);
                    return Statement::For {
                        local,
                        over: Sequence::Objects(class.unwrap_or(ClassId::ROOT)),
                        body,
                        span,
                    };
                }
                (ExprKind::Field(range, method), [])
                    if method.text == "rev" && matches!(range.kind, ExprKind::Range { .. }) =>
                {
                    return self.backwards(name, range, body, span);
                }
                _ => {}
            }
        }
        let (over, item) = if let Some((start, end)) = self.loop_range(over) {
            (Sequence::Range(start, end), Type::Int)
        } else {
            let sequence = self.expression(over);
            if sequence.ty == Type::Text {
                return self.characters(name, sequence, body, span);
            }
            let item = sequence.ty.item().cloned().unwrap_or(Type::Error);
            if sequence.ty.item().is_none() && !sequence.is_error() {
                let message = format!("`for` cannot go through `{}`", self.type_name(&sequence.ty));
                self.error_with_help(
                    over.span,
                    message,
                    "it takes a range such as `0..n`, an array, a text or `all(Kind)`",
                );
            }
            (Sequence::Items(sequence), item)
        };
        let local = self.body.declare(name, item, true);
        Statement::For { local, over, body: self.loop_body(body, &[]), span }
    }

    fn is_all(&mut self, name: &str, span: Span) -> bool {
        matches!(
            self.look_up(name, span, Use::Call).first(),
            Some(Meaning::Intrinsic(Intrinsic::All))
        )
    }

    /// The start and the exclusive end.
    fn loop_range(&mut self, written: &ast::Expr) -> Option<(Expr, Expr)> {
        let ExprKind::Range { start, end, inclusive } = &written.kind else { return None };
        let [start, end] = [start, end].map(|bound| match bound {
            Some(bound) => self.expect(bound, &Type::Int),
            None => self.error(written.span, "this range needs a start and an end"),
        });
        Some((start, if *inclusive { self.offset_by(end, 1) } else { end }))
    }

    pub(super) fn offset_by(&mut self, value: Expr, amount: i64) -> Expr {
        let span = value.span;
        self.arithmetic(Arithmetic::Add, value, Expr::int(amount, span), Type::Int, span)
    }

    /// `(a..b).rev()` counts `!i` upwards from `-b` to `-a`.
    fn backwards(
        &mut self,
        name: &ast::Name,
        range: &ast::Expr,
        body: &ast::Block,
        span: Span,
    ) -> Statement {
        let Some((start, end)) = self.loop_range(range) else { return Statement::Return(None) };
        let [from, to] = [end, start].map(|bound| {
            self.arithmetic(Arithmetic::Sub, Expr::int(0, span), bound, Type::Int, span)
        });
        let (counter, count) = self.body.temporary(Type::Int, span);
        let value = self.arithmetic(Arithmetic::Xor, count, Expr::int(-1, span), Type::Int, span);
        self.derived_loop(name, counter, Sequence::Range(from, to), value, body, span)
    }

    fn characters(
        &mut self,
        name: &ast::Name,
        text: Expr,
        body: &ast::Block,
        span: Span,
    ) -> Statement {
        let ((local, kept), (counter, index)) =
            (self.body.temporary(Type::Text, span), self.body.temporary(Type::Int, span));
        let over =
            Sequence::Range(Expr::int(0, span), self.call_command("len", vec![kept.clone()], span));
        let character = self.call_command("char_at", vec![kept, index], span);
        Statement::Block(vec![
            Statement::Declare(local, text),
            self.derived_loop(name, counter, over, character, body, span),
        ])
    }

    /// A loop whose variable is worked out from a hidden counter.
    fn derived_loop(
        &mut self,
        name: &ast::Name,
        counter: LocalId,
        over: Sequence,
        value: Expr,
        body: &ast::Block,
        span: Span,
    ) -> Statement {
        let mut statements =
            vec![Statement::Declare(self.body.declare(name, value.ty.clone(), true), value)];
        statements.extend(self.loop_body(body, &[]));
        Statement::For { local: counter, over, body: statements, span }
    }
}
