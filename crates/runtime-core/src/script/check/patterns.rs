//! `match`, and `if` as a value. A `match` becomes a chain of `if`s on a hidden local.

use super::Checker;
use super::body::Narrowing;
use super::ir::{self, Expr, Kind, Statement};
use crate::script::source::Span;
use crate::script::syntax::ast::{self, Binary, ExprKind, StatementKind};
use crate::script::types::Type;

/// A `match` with its arms' conditions worked out.
struct Tests {
    subject: Statement,
    conditions: Vec<Expr>,
    /// The cases that no arm takes, unless it is none of them.
    missing: Option<String>,
}

impl Checker<'_> {
    pub(super) fn match_statement(
        &mut self,
        subject: &ast::Expr,
        arms: &[ast::Arm],
        gives_result: bool,
    ) -> Statement {
        let Tests { subject, conditions, missing } = self.tests(subject, arms);
        let bodies =
            arms.iter().map(|arm| self.block(&arm.body, &[], gives_result && missing.is_none()));
        let mut branches: Vec<_> = conditions.into_iter().zip(bodies).collect();
        let otherwise = branches.pop_if(|_| missing.is_none()).map(|(_, body)| body);
        Statement::Block(vec![subject, Statement::If(branches, otherwise.unwrap_or_default())])
    }

    pub(super) fn match_value(
        &mut self,
        subject: &ast::Expr,
        arms: &[ast::Arm],
        span: Span,
    ) -> Expr {
        let Tests { subject, mut conditions, missing } = self.tests(subject, arms);
        let values = arms.iter().map(|arm| self.block_value(&arm.body, &[])).collect();
        if let Some(missing) = missing {
            return self.error_with_help(
                span,
                format!("this `match` gives no value for {missing}"),
                "add arms for them, or `_ => ...`",
            );
        }
        conditions.pop();
        let value = self.choice(conditions, values, span);
        let ty = value.ty.clone();
        Expr::new(Kind::Block(vec![subject], Box::new(value)), ty, span)
    }

    pub(super) fn if_value(
        &mut self,
        branches: &[(ast::Expr, ast::Block)],
        otherwise: Option<&ast::Block>,
        span: Span,
    ) -> Expr {
        let Some(otherwise) = otherwise else {
            return self.error(span, "an `if` that gives a value needs an `else`");
        };
        let (mut conditions, mut values) = (Vec::new(), Vec::new());
        self.scoped(&[], |checker| {
            for (condition, block) in branches {
                conditions.push(checker.condition(condition));
                let [if_true, if_false] =
                    [true, false].map(|when| checker.narrowings(condition, when));
                values.push(checker.block_value(block, &if_true));
                checker.body.learn(&if_false);
            }
            values.push(checker.block_value(otherwise, &[]));
        });
        self.choice(conditions, values, span)
    }

    /// The statements of a block and its last value, which it lacks if it leaves.
    fn block_value(
        &mut self,
        block: &ast::Block,
        known: &[Narrowing],
    ) -> (Vec<Statement>, Option<Expr>) {
        self.scoped(known, |checker| match block.statements.split_last() {
            Some((ast::Statement { kind: StatementKind::Expr(last), .. }, before)) => {
                (checker.statements(before, false), Some(checker.expression(last)))
            }
            _ => {
                let statements = checker.statements(&block.statements, false);
                let error = (!ir::diverges(&statements))
                    .then(|| checker.error(block.span, "this branch must end with a value"));
                (statements, error)
            }
        })
    }

    /// There is one more value than there are conditions.
    fn choice(
        &mut self,
        conditions: Vec<Expr>,
        values: Vec<(Vec<Statement>, Option<Expr>)>,
        span: Span,
    ) -> Expr {
        let ty = self.common_type(values.iter().filter_map(|(_, value)| value.as_ref()));
        let values = values.into_iter().map(|(statements, value)| {
            let value = match value {
                Some(value) => self.convert(value, &ty),
                None => self.zero(ty.clone(), span),
            };
            if statements.is_empty() {
                value
            } else {
                Expr::new(Kind::Block(statements, Box::new(value)), ty.clone(), span)
            }
        });
        let mut values: Vec<_> = values.collect();
        let Some(mut otherwise) = values.pop() else { return Expr::error(span) };
        let mut branches: Vec<_> = conditions
            .into_iter()
            .zip(values)
            .filter(|(test, _)| test.as_word() != Some(0))
            .collect();
        if let Some(certain) = branches.iter().position(|(test, _)| test.as_word().is_some()) {
            otherwise = branches.drain(certain..).next().map_or(otherwise, |(_, value)| value);
        }
        if branches.is_empty() {
            otherwise
        } else {
            Expr::new(Kind::If(branches, Box::new(otherwise)), ty, span)
        }
    }

    fn tests(&mut self, subject: &ast::Expr, arms: &[ast::Arm]) -> Tests {
        let value = self.expression(subject);
        let ty = self.storable(value.ty.clone(), subject.span);
        let (local, subject) = self.body.temporary(ty, subject.span);
        let (mut conditions, mut covered, mut has_default) =
            (Vec::new(), Vec::new(), subject.is_error());
        for arm in arms {
            if has_default && !subject.is_error() {
                self.error(
                    arm.patterns[0].span,
                    "this arm is never reached, since the `_` above takes everything",
                );
            }
            let mut tests: Vec<_> =
                arm.patterns.iter().map(|pattern| self.pattern(&subject, pattern)).collect();
            if arm.guard.is_none() {
                has_default |= tests.iter().any(|(test, _)| test.as_word() == Some(1));
                covered.extend(tests.iter().filter_map(|(_, word)| *word));
            }
            // Pairing them off keeps the tree shallow, however many patterns there are.
            while tests.len() > 1 {
                let mut rest = std::mem::take(&mut tests).into_iter();
                while let Some((first, _)) = rest.next() {
                    tests.push((
                        rest.next()
                            .into_iter()
                            .fold(first, |a, (b, _)| self.logical(Binary::Or, a, b)),
                        None,
                    ));
                }
            }
            let guard = arm.guard.as_ref().map(|guard| self.condition(guard));
            conditions.push(
                guard
                    .into_iter()
                    .fold(tests.remove(0).0, |test, guard| self.logical(Binary::And, test, guard)),
            );
        }
        let missing = (!has_default).then(|| self.missing_cases(&subject.ty, &covered)).flatten();
        // With every case taken, the last arm needs no test, unless its guard may fail.
        if missing.is_none() && arms.last().is_some_and(|arm| arm.guard.is_some()) && !has_default {
            self.error(
                arms[arms.len() - 1].body.span,
                "this arm is never reached, since those above take every case",
            );
        }
        Tests { subject: Statement::Declare(local, value), conditions, missing }
    }

    fn missing_cases(&self, ty: &Type, covered: &[i64]) -> Option<String> {
        let names = match ty {
            Type::Enum(id) => self.types.enums[id.index()].members.clone(),
            Type::Bool => vec!["false".into(), "true".into()],
            _ => return Some(format!("every `{}`", self.type_name(ty))),
        };
        let missing = names.iter().zip(0..).filter(|(_, word)| !covered.contains(word));
        let missing: Vec<_> = missing.take(8).map(|(name, _)| format!("`{name}`")).collect();
        (!missing.is_empty()).then(|| missing.join(", "))
    }

    /// The test for one pattern, and the word that it stands for if it is a single one.
    fn pattern(&mut self, subject: &Expr, written: &ast::Expr) -> (Expr, Option<i64>) {
        let (span, always) = (written.span, Expr::word(1, Type::Bool, written.span));
        let compare = |checker: &mut Self, operator, bound: &ast::Expr| {
            let value = checker.pattern_value(subject, bound);
            let word = value.as_word();
            (checker.comparison(operator, subject.clone(), value, span), word)
        };
        match &written.kind {
            ExprKind::Name(name) if name == "_" => (always, None),
            ExprKind::Range { start, end, inclusive } => {
                let from = start
                    .as_ref()
                    .map_or(always.clone(), |start| compare(self, Binary::Ge, start).0);
                let to = end.as_ref().map_or(always, |end| {
                    compare(self, if *inclusive { Binary::Le } else { Binary::Lt }, end).0
                });
                (self.logical(Binary::And, from, to), None)
            }
            _ => compare(self, Binary::Eq, written),
        }
    }

    /// In a pattern, an enum's member needs no prefix.
    fn pattern_value(&mut self, subject: &Expr, written: &ast::Expr) -> Expr {
        if let (ExprKind::Name(name), Type::Enum(id)) = (&written.kind, &subject.ty)
            && let Some(at) =
                self.types.enums[id.index()].members.iter().position(|member| member == name)
        {
            return Expr::word(at as i64, subject.ty.clone(), written.span);
        }
        let value = self.expression(written);
        self.must_be_constant(value, "a pattern")
    }
}
