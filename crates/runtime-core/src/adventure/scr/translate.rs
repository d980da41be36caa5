//! Turns a `.scr` file's scripts into the syntax of `.hb` ones, with spans into the file.

use std::collections::BTreeMap;
use std::ops::Range;

use super::lines::{Argument, Order, Value};
use super::parse::{Script, Step};
use super::table::{Action, Param};
use super::{Fault, Room};
use crate::assets::Assets;
use crate::diagnostic::Diagnostic;
use crate::script::Span;
use crate::script::syntax::ast::{
    self, Binary, Block, Expr, ExprKind, Function, Item, ItemKind, Name, Statement, StatementKind,
    TypeExpr, TypeKind, Variable,
};

/// A script's parameter, and the local that holds its current actor.
const FIRST_ACTOR: &str = "first actor";
const CURRENT: &str = "current actor";
/// Where `BinVar Status` leaves its value.
const STATUS: i64 = 0x800C;

pub struct Translator<'a> {
    pub assets: &'a Assets,
    pub room: Room,
    pub file: u32,
    pub scripts: &'a BTreeMap<i64, Script>,
    pub faults: &'a mut Vec<Fault>,
    /// The `.hb` scripts that the file names.
    pub named: &'a mut Vec<(String, Span)>,
    /// The line being translated, which all that is made of it points at.
    pub span: Span,
    pub has_current: bool,
    pub has_spoken: bool,
}

impl Translator<'_> {
    pub fn script(&mut self, number: i64, script: &Script) -> Item {
        (self.has_current, self.has_spoken) = (false, false);
        let mut statements = self.block(&script.steps, 0);
        self.point_at(&script.span);
        if self.has_current {
            let actor = self.call("actor", vec![self.variable(FIRST_ACTOR)]);
            statements.insert(0, self.declare(CURRENT, actor));
        }
        let int = TypeExpr { kind: TypeKind::Named("int".into()), span: self.span };
        let function = Function {
            name: self.name(&self.room.function(number)),
            is_script: true,
            persistent: false,
            params: vec![Variable { name: self.name(FIRST_ACTOR), ty: Some(int), value: None }],
            result: None,
            head: self.span,
            body: Block { statements, span: self.span },
        };
        Item { doc: String::new(), kind: ItemKind::Function(function) }
    }

    /// Other commands may stand between an `IF` and its `ELSE`. In such a block each `IF` leaves its
    /// outcome in a local, of which each depth has one.
    fn block(&mut self, steps: &[Step], depth: usize) -> Vec<Statement> {
        let is_else = |step: &&Step| guard_of(step) == Some(Action::Else);
        let is_apart = |pair: &[Step]| is_else(&&pair[1]) && !is_plain_pair(&pair[0], &pair[1]);
        let failed = steps.windows(2).any(is_apart).then(|| format!("failed at depth {depth}"));
        let mut statements = Vec::new();
        statements.extend(failed.iter().map(|name| self.declare(name, self.bool(false))));
        let mut steps = steps.iter().peekable();
        while let Some(step) = steps.next() {
            let otherwise = steps.next_if(|next| failed.is_none() && is_else(next));
            statements.extend(self.step(step, otherwise, failed.as_deref(), depth));
        }
        statements
    }

    fn guarded(&mut self, step: &Step, failed: Option<&str>, depth: usize) -> Vec<Statement> {
        match step {
            Step::Block(steps) => self.block(steps, depth + 1),
            _ => self.step(step, None, failed, depth),
        }
    }

    fn step(
        &mut self,
        step: &Step,
        otherwise: Option<&Step>,
        failed: Option<&str>,
        depth: usize,
    ) -> Vec<Statement> {
        let (guard, guarded) = match step {
            Step::Plain(order) => return self.order(order),
            Step::Block(steps) => {
                let body = self.block(steps, depth + 1);
                return vec![self.branch(self.bool(true), body, None)];
            }
            Step::Guard(guard, guarded) => (guard, &**guarded),
        };
        let body = self.guarded(guarded, failed, depth);
        let otherwise = otherwise.and_then(guarded_by).map(|step| self.guarded(step, None, depth));
        self.point_at(&guard.span);
        let Action::If(comparison) = guard.command.action else {
            return vec![self.branch(self.variable(failed.unwrap_or_default()), body, None)];
        };
        let [bin_var, value] = [0, 1].map(|at| Box::new(self.argument(guard, at)));
        let test = self.expr(ExprKind::Binary(comparison, bin_var, value));
        let Some(failed) = failed else { return vec![self.branch(test, body, otherwise)] };
        let note = |outcome| self.assign(self.variable(failed), None, self.bool(outcome));
        // If this guards another `IF`, an `ELSE` is that one's.
        let otherwise = guard_of(guarded).is_none().then(|| vec![note(true)]);
        vec![note(false), self.branch(test, body, otherwise)]
    }

    fn order(&mut self, order: &Order) -> Vec<Statement> {
        self.point_at(&order.span);
        let action = order.command.action;
        if let Action::Start | Action::Run = action {
            let call = self.call_script(order, action == Action::Start);
            return vec![self.run(call)];
        }
        let mut arguments: Vec<_> =
            (0..order.arguments.len()).map(|at| self.argument(order, at)).collect();
        let (ego, current) = (self.variable("ego"), self.variable(CURRENT));
        self.has_current |= matches!(action, Action::CallOnCurrent(_) | Action::ChooseActor);
        self.has_spoken |= action == Action::Say;
        let call = |name, parts: &[&[Expr]]| self.run(self.call(name, parts.concat()));
        match action {
            Action::Call(name) => vec![call(name, &[&arguments])],
            Action::CallOnCurrent(name) => vec![call(name, &[&[current], &arguments])],
            Action::CallOnEgo(name) => vec![call(name, &[&[ego], &arguments])],
            Action::FaceEgo => vec![call("face", &[&arguments, &[ego]])],
            Action::Say => vec![call("begin_dialogue", &[]), call("say", &[&arguments])],
            Action::ChooseActor => vec![self.assign(current, None, arguments.remove(0))],
            Action::SetTopX => vec![call("scroll_to", &[&arguments])],
            Action::EgoAnimating => {
                let is_over = order.arguments[0].value == Value::Int(0);
                vec![call(if is_over { "end_cutscene" } else { "begin_cutscene" }, &[])]
            }
            Action::Set => vec![self.assign(arguments.remove(0), None, arguments.remove(0))],
            Action::Change(by) => vec![self.assign(arguments.remove(0), Some(by), self.int(1))],
            Action::Status => vec![call("reg_set", &[&[self.int(STATUS)], &arguments])],
            Action::EndScript => {
                let hush = self.has_spoken.then(|| call("end_dialogue", &[]));
                hush.into_iter().chain([self.statement(StatementKind::Return(None))]).collect()
            }
            _ => Vec::new(),
        }
    }

    fn call_script(&mut self, order: &Order, is_beside: bool) -> Expr {
        let [actor, script] = [0, 1].map(|at| &order.arguments[at]);
        let call = match &script.value {
            Value::Text(name) => {
                self.named.push((name.clone(), self.span_of(&script.span)));
                self.call("run_named_script", vec![self.literal(script)])
            }
            Value::Int(number) if self.scripts.contains_key(number) => {
                self.call(&self.room.function(*number), vec![self.literal(actor)])
            }
            _ => {
                let message = format!("there is no script {} in this file", whole(script));
                self.warn(script, &message, "the game stops with an error if it reaches this line");
                return self.call("fail", vec![self.expr(ExprKind::Text(message))]);
            }
        };
        if is_beside { self.expr(ExprKind::Start(Box::new(call))) } else { call }
    }

    fn argument(&mut self, order: &Order, at: usize) -> Expr {
        let argument = &order.arguments[at];
        let number = whole(argument);
        match (order.command.params[at], &argument.value) {
            (Param::Anyone, Value::Int(0)) => return self.expr(ExprKind::None),
            (Param::Actor | Param::Anyone, _) => return self.call("actor", vec![self.int(number)]),
            (Param::BinVar, _) => {
                let kind = ExprKind::Name(format!("R{number}"));
                return Expr { kind, span: self.span_of(&argument.span) };
            }
            (Param::Delay, Value::Float(seconds)) => {
                return self.int(libm::round(seconds * 60.0) as i64);
            }
            (Param::Costume, _) if self.assets.sprite_numbered(number as u32).is_none() => {
                let message = format!("there is no costume {number}, so the actor will be unseen");
                let note = format!("a costume is a sprite with `number = {number}` in game.toml");
                self.warn(argument, &message, &note);
            }
            (Param::Level, _) if self.assets.act(self.room.zone, number as u32).is_none() => {
                let message = format!("there is no act {number} in zone {}", self.room.zone);
                self.warn(
                    argument,
                    &message,
                    "the game stops with an error if it reaches this line",
                );
            }
            _ => {}
        }
        self.literal(argument)
    }

    fn warn(&mut self, argument: &Argument, message: &str, note: &str) {
        self.faults.push((argument.span.clone(), Diagnostic::warning(message).note(note)));
    }
}

fn guard_of(step: &Step) -> Option<Action> {
    if let Step::Guard(guard, _) = step { Some(guard.command.action) } else { None }
}

fn guarded_by(step: &Step) -> Option<&Step> {
    if let Step::Guard(_, guarded) = step { Some(guarded) } else { None }
}

/// Whether an `IF` and the `ELSE` straight after it are no more than an `if` and its `else`.
fn is_plain_pair(first: &Step, second: &Step) -> bool {
    let guards_no_guard = |step| guarded_by(step).and_then(guard_of).is_none();
    matches!(guard_of(first), Some(Action::If(_)))
        && guards_no_guard(first)
        && guards_no_guard(second)
}

fn whole(argument: &Argument) -> i64 {
    if let Value::Int(int) = argument.value { int } else { 0 }
}

/// The pieces of syntax, each at the line being translated.
impl Translator<'_> {
    fn span_of(&self, range: &Range<usize>) -> Span {
        Span { file: self.file, start: range.start as u32, end: range.end as u32 }
    }

    fn point_at(&mut self, range: &Range<usize>) {
        self.span = self.span_of(range);
    }

    fn name(&self, text: &str) -> Name {
        Name { text: text.to_owned(), span: self.span }
    }

    fn expr(&self, kind: ExprKind) -> Expr {
        Expr { kind, span: self.span }
    }

    fn int(&self, value: i64) -> Expr {
        self.expr(ExprKind::Int(value))
    }

    fn bool(&self, value: bool) -> Expr {
        self.expr(ExprKind::Bool(value))
    }

    fn literal(&self, argument: &Argument) -> Expr {
        self.expr(match &argument.value {
            Value::Int(int) => ExprKind::Int(*int),
            Value::Float(float) => ExprKind::Float(*float),
            Value::Text(text) => ExprKind::Text(text.clone()),
        })
    }

    fn variable(&self, name: &str) -> Expr {
        self.expr(ExprKind::Name(name.to_owned()))
    }

    fn call(&self, name: &str, arguments: Vec<Expr>) -> Expr {
        let arguments = arguments.into_iter().map(|value| ast::Argument { name: None, value });
        self.expr(ExprKind::Call(Box::new(self.variable(name)), arguments.collect()))
    }

    fn statement(&self, kind: StatementKind) -> Statement {
        Statement { kind, span: self.span }
    }

    fn run(&self, expr: Expr) -> Statement {
        self.statement(StatementKind::Expr(expr))
    }

    fn declare(&self, name: &str, value: Expr) -> Statement {
        let variable = Variable { name: self.name(name), ty: None, value: Some(value) };
        self.statement(StatementKind::Var(variable))
    }

    fn assign(&self, target: Expr, operator: Option<Binary>, value: Expr) -> Statement {
        self.statement(StatementKind::Assign { target, operator, value })
    }

    fn branch(&self, test: Expr, then: Vec<Statement>, or: Option<Vec<Statement>>) -> Statement {
        let block = |statements| Block { statements, span: self.span };
        self.run(self.expr(ExprKind::If(vec![(test, block(then))], or.map(block))))
    }
}
