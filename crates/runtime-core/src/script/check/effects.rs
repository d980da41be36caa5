//! What each function does, followed through its calls: `draw` must change no state, and nothing
//! but `draw` may paint.
//!
//! A call through a function value is judged here only if every function that it could reach is at
//! fault. The VM checks the rest as they happen.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Checker;
use super::handlers::Key;
use super::templates::overrides;
use crate::diagnostic::Diagnostic;
use crate::script::events::Event;
use crate::script::program::{Class, INIT_METHOD, SETUP_METHOD};
use crate::script::source::Span;
use crate::script::types::{ClassId, FunctionId, Signature};

#[derive(Clone, Debug)]
pub enum Callee {
    Function(FunctionId),
    Method(ClassId, FunctionId),
    /// What `spawn` runs for this class or a subtype.
    Setup(ClassId),
    Value(Signature),
}

/// What one function does itself.
#[derive(Default)]
pub struct Effects {
    pub calls: Vec<(Callee, Span)>,
    /// Each with its command, unless it is an assignment.
    pub changes: Vec<(Span, Option<&'static str>)>,
    pub paints: Vec<(Span, &'static str)>,
    pub writes_tables: bool,
    pub waits: bool,
}

/// For each function, those that it calls and where.
type Graph = Vec<Vec<(usize, Span)>>;

impl Checker<'_> {
    pub(super) fn check_effects(&mut self, classes: &[Class]) {
        let graph = self.call_graph(classes);
        let mut callers = vec![Vec::new(); graph.len()];
        for (caller, calls) in graph.iter().enumerate() {
            calls.iter().for_each(|&(callee, span)| callers[callee].push((caller, span)));
        }
        let calls_a_value = |effects: &Effects| {
            effects.calls.iter().any(|(callee, _)| matches!(callee, Callee::Value(_)))
        };
        let spread = |does: &dyn Fn(&Effects) -> bool| {
            reach(
                &callers,
                (0..self.functions.len()).filter(|&at| does(&self.functions[at].effects)),
            )
        };
        let changes = spread(&|effects| !effects.changes.is_empty() || effects.waits);
        let paints = spread(&|effects| !effects.paints.is_empty());
        let writes_tables = spread(&|effects| effects.writes_tables || calls_a_value(effects));
        for (at, declared) in self.functions.iter_mut().enumerate() {
            declared.info.function.changes_state = changes[at].is_some();
            declared.info.function.paints = paints[at].is_some();
            declared.info.writes_tables = writes_tables[at].is_some();
        }

        let is_draw =
            |at: &usize| self.functions[*at].key == Some(Key::Trigger(Event::Draw.into()));
        let is_root = |at: &usize| {
            let declared = &self.functions[*at];
            declared.key.is_some() || declared.written.is_none_or(|written| written.is_script)
        };
        let from_draw = reach(&graph, (0..self.functions.len()).filter(is_draw));
        let from_others =
            reach(&graph, (0..self.functions.len()).filter(|at| is_root(at) && !is_draw(at)));
        self.refuse_changes_in_draw(&from_draw);
        self.refuse_painting(&from_others);
    }

    /// After the functions comes a node for each method that is called, which leads to its overrides.
    fn call_graph(&self, classes: &[Class]) -> Graph {
        let (mut graph, mut methods) =
            (vec![Vec::new(); self.functions.len()], FxHashMap::default());
        for (caller, declared) in self.functions.iter().enumerate() {
            for (callee, span) in &declared.effects.calls {
                let (class, slots) = match *callee {
                    Callee::Function(id) => {
                        graph[caller].push((id.index(), *span));
                        continue;
                    }
                    Callee::Method(class, id) => {
                        (class, vec![self.functions[id.index()].info.slot])
                    }
                    Callee::Setup(class) => (class, vec![INIT_METHOD, SETUP_METHOD]),
                    Callee::Value(_) => continue,
                };
                for slot in slots {
                    let node = *methods.entry((class, slot)).or_insert_with(|| {
                        let overrides =
                            overrides(classes, &self.types, class, slot).into_iter().flatten();
                        graph.push(overrides.map(|id| (id.index(), Span::default())).collect());
                        graph.len() - 1
                    });
                    graph[caller].push((node, *span));
                }
            }
        }
        graph
    }

    fn refuse_changes_in_draw(&mut self, from_draw: &[Option<Step>]) {
        let always_changes = |checker: &Self, signature: &Signature| {
            let candidates = checker
                .functions_named
                .iter()
                .map(|id| &checker.functions[id.index()].info.function);
            let mut candidates =
                candidates.filter(|function| signature.accepts(&function.signature)).peekable();
            candidates.peek().is_some() && candidates.all(|function| function.changes_state)
        };
        for at in (0..self.functions.len()).filter(|&at| from_draw[at].is_some()) {
            let effects = &self.functions[at].effects;
            let direct = effects.changes.iter().map(|&(span, command)| match command {
                Some("reg_set") | None => (span, "this assignment".to_owned()),
                Some(command) => (span, format!("`{command}`")),
            });
            let through_values = effects.calls.iter().filter(
                |(callee, _)| matches!(callee, Callee::Value(s) if always_changes(self, s)),
            );
            let faults: Vec<_> = direct
                .chain(through_values.map(|&(_, span)| (span, "this call".to_owned())))
                .collect();
            for (span, what) in faults {
                let error =
                    Diagnostic::error(format!("`draw` cannot change the state, and {what} does"));
                self.report_through(
                    from_draw,
                    at,
                    span,
                    error.help("frames may be drawn or skipped, so do this in `update`"),
                );
            }
        }
    }

    fn refuse_painting(&mut self, from_others: &[Option<Step>]) {
        for at in (0..self.functions.len()).filter(|&at| from_others[at].is_some()) {
            for (span, command) in self.functions[at].effects.paints.clone() {
                let error =
                    Diagnostic::error(format!("`{command}` paints, so it works only in `on draw`"));
                self.report_through(
                    from_others,
                    at,
                    span,
                    error.help("keep what to show in a variable, and paint it from `on draw`"),
                );
            }
        }
    }

    /// Reports a fault at the game's own code that is nearest to it, with the call that leads there.
    fn report_through(
        &mut self,
        steps: &[Option<Step>],
        function: usize,
        span: Span,
        mut error: Diagnostic,
    ) {
        if self.has_too_many_errors() {
            return;
        }
        let calls = std::iter::successors(steps[function].flatten(), |(caller, _)| {
            steps[*caller].flatten()
        });
        let mut places = std::iter::once(span).chain(calls.map(|(_, span)| span)).peekable();
        let mut blamed = span;
        while let Some(place) = places.next() {
            blamed = place;
            if !self.sources[place.file as usize].is_embedded() || places.peek().is_none() {
                break;
            }
        }
        if let Some(first_call) = places.last() {
            error = error.related(first_call.place(self.sources), "it is reached from this call");
        }
        self.report(blamed, error);
    }
}

/// How a function was reached: from a caller at a place, or as a root.
type Step = Option<(usize, Span)>;

fn reach(graph: &Graph, roots: impl Iterator<Item = usize>) -> Vec<Option<Step>> {
    let mut steps = vec![None; graph.len()];
    let mut queue: VecDeque<usize> = roots.collect();
    queue.iter().for_each(|&root| steps[root] = Some(None));
    while let Some(from) = queue.pop_front() {
        for &(to, span) in &graph[from] {
            if steps[to].is_none() {
                steps[to] = Some(Some((from, span)));
                queue.push_back(to);
            }
        }
    }
    steps
}
