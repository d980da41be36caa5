//! What the VM needs of each kind of object: the words of a new one, its methods and its handlers.

use super::Checker;
use super::handlers::Key;
use super::ir::{Call, Expr, Kind, Statement, Target};
use crate::script::events::{Event, Trigger};
use crate::script::fields::{self, HEADER_WORDS};
use crate::script::limits::MAX_CONSTANT_WORDS;
use crate::script::program::{Class, INIT_METHOD, SETUP_METHOD};
use crate::script::source::Span;
use crate::script::types::{ClassId, FunctionId, Type, Types};

impl Checker<'_> {
    /// Builds each class's template and tables from its parent's, unless they are too large.
    pub(super) fn build_classes(&mut self) -> Option<Vec<Class>> {
        let (mut classes, mut words) = (Vec::<Class>::new(), 0);
        for id in (0..self.classes.len() as u32).map(ClassId) {
            let mut class = match self.types.classes[id.index()].parent {
                Some(parent) => classes[parent.index()].clone(),
                None => self.root_class(),
            };
            let (size, declared) =
                (self.lay_out(id).unwrap_or(0) as usize, self.classes[id.index()].declared);
            let span = declared.map_or(Span::default(), |object| object.name.span);
            words += size + class.methods.len() + class.handlers.len();
            if words > 4 * MAX_CONSTANT_WORDS as usize {
                self.error(span, "the kinds of object are too large together");
                return None;
            }
            class.template.resize(size, 0);
            class.template[1] = id.0.into();
            class.is_status |= declared.is_some_and(|object| object.status);
            class.template[fields::PERSISTENT.0 as usize] |=
                i64::from(declared.is_some_and(|object| object.persistent));
            self.add_starting_values(id, span, &mut class);
            self.add_methods(id, &mut class);
            self.add_handlers(id, &mut class);
            classes.push(class);
        }
        Some(classes)
    }

    fn root_class(&self) -> Class {
        let header = std::iter::repeat_n(0, HEADER_WORDS as usize);
        Class {
            template: header.chain(fields::ALL.iter().map(|field| (field.default)())).collect(),
            methods: vec![None; 2],
            handlers: vec![None; self.handlers.len()],
            ..Default::default()
        }
    }

    /// Constants go in the template. The rest, and what must follow them, is the init method.
    fn add_starting_values(&mut self, id: ClassId, span: Span, class: &mut Class) {
        let (inherited, values) = (
            class.methods[INIT_METHOD as usize],
            std::mem::take(&mut self.classes[id.index()].values),
        );
        let this = || Expr::new(Kind::SelfRef, Type::Object(id), span);
        let mut is_needed = false;
        let name = format!("{}'s starting values", self.types.classes[id.index()].name);
        let init = self.synthesise(name, Some(id), span, |checker| {
            let mut statements = Vec::from_iter(inherited.map(|parent| {
                let call = Call {
                    target: Target::Function(parent),
                    receiver: Some(this()),
                    arguments: Vec::new(),
                    waits: false,
                };
                Statement::Discard(Expr::new(Kind::Call(Box::new(call)), Type::Void, span))
            }));
            for (field, value) in values {
                let value = match value {
                    Some(value) => checker.expect(value, &field.ty),
                    None => checker.blank(field.ty.clone(), span),
                };
                let value = checker.fold_repeats(value);
                let constant = value
                    .words()
                    .filter(|words| words.len() == checker.types.size(&field.ty) as usize);
                if let Some(words) = constant {
                    class.template[field.offset as usize..][..words.len()].copy_from_slice(words);
                }
                let is_own = checker.types.classes[id.index()]
                    .fields
                    .first()
                    .is_some_and(|first| first.offset <= field.offset);
                if constant.is_none() || inherited.is_some() && !is_own {
                    let place = Expr::new(
                        Kind::ObjectField(Box::new(this()), field.offset),
                        field.ty,
                        value.span,
                    );
                    statements.push(Statement::Assign { place, operator: None, value });
                    is_needed = true;
                }
            }
            statements
        });
        if is_needed {
            class.methods[INIT_METHOD as usize] = Some(init);
        }
    }

    fn add_methods(&mut self, id: ClassId, class: &mut Class) {
        for method in self.classes[id.index()].methods.clone() {
            let slot = self.overridden(id, method).unwrap_or(class.methods.len() as u32);
            class.methods.resize(class.methods.len().max(slot as usize + 1), None);
            class.methods[slot as usize] = Some(method);
            self.functions[method.index()].info.slot = slot;
        }
    }

    fn add_handlers(&mut self, id: ClassId, class: &mut Class) {
        for &(key, handler) in &self.classes[id.index()].handlers {
            let trigger = match key {
                Key::Trigger(trigger) => trigger,
                Key::Touch(other) => {
                    match class.touch.iter_mut().find(|(known, _)| *known == other) {
                        Some(inherited) => inherited.1 = handler,
                        None => class.touch.push((other, handler)),
                    }
                    Event::Touch.into()
                }
            };
            class.handlers[trigger.0 as usize] = Some(handler);
        }
        class.methods[SETUP_METHOD as usize] =
            class.handlers[Trigger::from(Event::Setup).0 as usize];
        let handled = class
            .handlers
            .iter()
            .zip(self.classes.len() as u32..)
            .filter(|(handler, _)| handler.is_some());
        class.rosters = self
            .types
            .lineage(id)
            .map(|class| class.0)
            .chain(handled.map(|(_, roster)| roster))
            .collect();
    }
}

/// The distinct methods in one slot of a class and its subtypes.
pub fn overrides(
    classes: &[Class],
    types: &Types,
    class: ClassId,
    slot: u32,
) -> Vec<Option<FunctionId>> {
    let subtypes = &classes[class.index()..types.classes[class.index()].end as usize];
    let mut methods: Vec<_> = subtypes
        .iter()
        .map(|subtype| *subtype.methods.get(slot as usize).unwrap_or(&None))
        .collect();
    methods.dedup();
    methods
}
