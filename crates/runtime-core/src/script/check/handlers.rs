//! Handlers: which trigger each `on` names, and the variables that are watched for them.

use super::Checker;
use super::ir::{Expr, Kind};
use super::names::{Meaning, Use};
use crate::diagnostic::Diagnostic;
use crate::registers::loose;
use crate::script::events::{Audience, Change, Event, Trigger};
use crate::script::limits::{MAX_WATCHES, STATE_START};
use crate::script::program::{Handler, Watch};
use crate::script::syntax::ast::{self, ExprKind, Item, ItemKind};
use crate::script::types::{ClassId, FunctionId, Type};

/// What a handler handles. An object's handler overrides its parent's with the same key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Trigger(Trigger),
    Touch(ClassId),
}

impl Key {
    pub fn may_wait(self) -> bool {
        match self {
            Key::Trigger(trigger) => {
                Event::ALL.get(trigger.0 as usize).is_none_or(|event| event.info().may_wait)
            }
            Key::Touch(_) => true,
        }
    }
}

pub fn event_named(name: &str) -> Option<Event> {
    let name = loose(name);
    Event::ALL.iter().copied().find(|event| loose(event.info().name) == name)
}

fn handler_in(item: &Item) -> Option<&ast::Handler> {
    match &item.kind {
        ItemKind::Handler(handler) => Some(handler),
        _ => None,
    }
}

impl<'a> Checker<'a> {
    pub(super) fn declare_handlers(&mut self, items: impl Iterator<Item = &'a Item>) {
        for handler in items.filter_map(handler_in) {
            let (key, function) = self.declare_handler(handler, None);
            if let Some(Key::Trigger(trigger)) = key {
                let zone = self.sources[handler.function.head.file as usize].zone;
                self.handlers[trigger.0 as usize].push(Handler { function, zone });
            }
        }
        for at in 0..self.classes.len() {
            for handler in self.classes[at]
                .declared
                .iter()
                .flat_map(|object| &object.items)
                .filter_map(handler_in)
                .collect::<Vec<_>>()
            {
                let (Some(key), function) = self.declare_handler(handler, Some(ClassId(at as u32)))
                else {
                    continue;
                };
                if let Some(&(_, earlier)) =
                    self.classes[at].handlers.iter().find(|(known, _)| *known == key)
                {
                    let message =
                        format!("this object has two `on {}` handlers", handler.function.name.text);
                    self.clash(
                        handler.function.head,
                        message,
                        self.functions[earlier.index()].info.function.span,
                    );
                }
                self.classes[at].handlers.push((key, function));
            }
        }
    }

    /// A handler whose event is wrong is still added, so that its body is checked.
    fn declare_handler(
        &mut self,
        handler: &'a ast::Handler,
        class: Option<ClassId>,
    ) -> (Option<Key>, FunctionId) {
        let id = self.add_function(&handler.function, class, Some(Key::Touch(ClassId::ROOT)));
        let key = self.at_top_level(class, |checker| checker.key_of(handler, id));
        if key.is_some() {
            self.functions[id.index()].key = key;
        }
        (key, id)
    }

    fn key_of(&mut self, handler: &ast::Handler, id: FunctionId) -> Option<Key> {
        let name = &handler.function.name;
        if let Some(change) = Change::named(&name.text) {
            let Some(watched) = &handler.watched else {
                let help =
                    format!("write `on {}(rings)`, or `on key_pressed` for buttons", name.text);
                self.error_with_help(
                    name.span,
                    format!("`on {}` needs a variable to watch", name.text),
                    help,
                );
                return None;
            };
            let value = self.expression(watched);
            let watch = self.watch(watched, value)?;
            let known = self.watch_triggers.iter().position(|known| *known == (watch, change));
            let at = known.unwrap_or_else(|| {
                self.watch_triggers.push((watch, change));
                self.handlers.push(Vec::new());
                self.watch_triggers.len() - 1
            });
            return Some(Key::Trigger(Trigger((Event::ALL.len() + at) as u32)));
        }
        let Some(event) = event_named(&name.text) else {
            let names = || {
                Event::ALL
                    .iter()
                    .map(|event| event.info().name)
                    .chain(Change::NAMES.map(|(name, _)| name))
            };
            let error = Diagnostic::error(format!("there is no event `{}`", name.text));
            let error =
                error.help(format!("the events are {}", names().collect::<Vec<_>>().join(", ")));
            self.report(name.span, error.suggest(&name.text, names()));
            return None;
        };
        self.event_key(event, handler, id)
    }

    fn event_key(&mut self, event: Event, handler: &ast::Handler, id: FunctionId) -> Option<Key> {
        let (info, params) = (event.info(), self.callable(id).signature().params);
        if info.audience == Audience::Objects && self.body.class.is_none() {
            let message = format!("only an object can have `on {}`", info.name);
            self.error_with_help(handler.function.name.span, message, "move it inside an `object`");
            return None;
        }
        let fits = |(ty, (_, wanted)): (&Type, &(&str, &str))| match ty {
            Type::Object(_) => *wanted == "Object",
            _ => *ty == Type::Error || self.type_name(ty) == *wanted,
        };
        if params.len() > info.params.len() || !params.iter().zip(info.params).all(fits) {
            let help = format!("write `on {}`", info.signature());
            self.error_with_help(
                handler.function.head,
                format!("`{}` does not give these parameters", info.name),
                help,
            );
            return None;
        }
        Some(match (event, params.first()) {
            (Event::Touch, Some(Type::Object(class))) => Key::Touch(*class),
            (Event::Touch, _) => Key::Touch(ClassId::ROOT),
            _ => Key::Trigger(event.into()),
        })
    }

    /// The index of the watch on a public variable, a part of one, or a register by value or by ID.
    pub(super) fn watch(&mut self, written: &ast::Expr, value: Expr) -> Option<u32> {
        let (address, ty) = match (&value.kind, &value.ty) {
            (_, Type::Error) => return None,
            (Kind::Fixed(address), ty) => (*address, ty.clone()),
            (Kind::Word(id), Type::Int) => {
                let register = self.register_with_id(*id, value.span)?;
                let Some(offset) = self.environment.banks.offset(register) else {
                    self.error(value.span, "a private variable cannot be watched, since it lasts for one run of a script");
                    return None;
                };
                (STATE_START + offset, Type::of_register(register))
            }
            _ => {
                let is_field = match &written.kind {
                    ExprKind::Name(name) => matches!(
                        self.look_up(name, written.span, Use::Value).first(),
                        Some(Meaning::Field(_))
                    ),
                    _ => false,
                };
                let help = match &value.ty {
                    Type::Enum(_) if !is_field => {
                        "for a button, write `on key_pressed { if pressed(Button.A) { ... } }`"
                    }
                    _ => "a public variable is a `var` at the top level of a file",
                };
                self.error_with_help(
                    value.span,
                    "only a public variable or a register can be watched",
                    help,
                );
                return None;
            }
        };
        let known =
            self.watches.iter().position(|watch| watch.address == address && watch.ty == ty);
        if known.is_none() && self.watches.len() >= MAX_WATCHES {
            self.error(
                value.span,
                format!("too many variables are watched: the most is {MAX_WATCHES}"),
            );
            return None;
        }
        let at = known.unwrap_or_else(|| {
            let record = self.allocate(1 + self.types.size(&ty), value.span);
            self.watches.push(Watch { address, ty, record });
            self.watches.len() - 1
        });
        Some(at as u32)
    }

    /// The handler that a class inherits for a key.
    pub(super) fn inherited_handler(&self, class: ClassId, key: Key) -> Option<FunctionId> {
        let mut handlers = self
            .types
            .lineage(class)
            .skip(1)
            .flat_map(|class| &self.classes[class.index()].handlers);
        handlers.find(|(known, _)| *known == key).map(|&(_, handler)| handler)
    }
}
