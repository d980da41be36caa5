//! Kinds of object: their hierarchy, fields, starting values and method tables.

use rustc_hash::FxHashMap;

use super::handlers::Key;
use super::ir::{Call, Expr, Kind, Statement, Target};
use super::names::{Meaning, Names, Use};
use super::{Checker, Lazy};
use crate::diagnostic::Diagnostic;
use crate::registers::loose;
use crate::script::events::{Event, Trigger};
use crate::script::fields::{self, HEADER_WORDS};
use crate::script::limits::{MAX_CLASSES, MAX_CONSTANT_WORDS, MAX_TYPE_DEPTH};
use crate::script::program::{Class, INIT_METHOD, SETUP_METHOD};
use crate::script::source::Span;
use crate::script::syntax::ast::{self, Item, ItemKind};
use crate::script::types::{ClassId, ClassType, FunctionId, Member, Type};

pub struct ClassInfo<'a> {
    pub declared: Option<&'a ast::Object>,
    pub names: Names,
    /// Its size in words.
    size: Lazy<u32>,
    /// Each field that it gives a starting value, its own or inherited.
    values: Vec<(Member, &'a ast::Expr)>,
    methods: Vec<FunctionId>,
    /// Its own, without the parent's.
    pub handlers: Vec<(Key, FunctionId)>,
}

impl<'a> Checker<'a> {
    /// Numbers the kinds parent first, and enters their names and their methods'.
    pub(super) fn declare_classes(&mut self, items: impl Iterator<Item = &'a Item>) {
        let objects = items.filter_map(|item| match &item.kind {
            ItemKind::Object(object) => Some((object, item.doc.as_str())),
            _ => None,
        });
        let mut objects: Vec<_> = objects.collect();
        if let Some((object, _)) = objects.get(MAX_CLASSES) {
            self.error(
                object.name.span,
                format!("too many kinds of object: the most is {MAX_CLASSES}"),
            );
            objects.truncate(MAX_CLASSES);
        }
        let mut children = vec![Vec::new(); objects.len() + 1];
        for (at, parent) in self.parents(&objects).into_iter().enumerate() {
            children[parent.map_or(0, |parent| parent + 1)].push(at);
        }
        self.add_class(None, None, &objects, &children);
    }

    fn parents(&mut self, objects: &[(&ast::Object, &str)]) -> Vec<Option<usize>> {
        let key = |name: &str, built_in: bool| {
            (built_in, if built_in { loose(name) } else { name.to_owned() })
        };
        let keys = objects
            .iter()
            .map(|(object, _)| key(&object.name.text, self.is_library(object.name.span)));
        let by_name: FxHashMap<_, _> = keys.zip(0..).collect();
        let parents = objects.iter().enumerate().map(|(at, (object, _))| {
            let name = object.parent.as_ref()?;
            let is_library = self.is_library(name.span);
            let is_visible = |&&parent: &&usize| is_library || !objects[parent].1.is_empty();
            // `object Player: Player` extends the library's.
            let own =
                by_name.get(&key(&name.text, false)).filter(|&&parent| !is_library && parent != at);
            let parent = own.or(by_name.get(&key(&name.text, true)).filter(is_visible)).copied();
            if parent.is_none() && loose(&name.text) != "object" && !self.has_too_many_errors() {
                let error = Diagnostic::error(format!(
                    "there is no kind of object `{}` to extend",
                    name.text
                ));
                let others = objects
                    .iter()
                    .map(|(other, _)| &other.name.text)
                    .filter(|other| **other != name.text);
                self.report(name.span, error.suggest(&name.text, others));
            }
            parent
        });
        let mut parents: Vec<_> = parents.collect();
        for at in 0..parents.len() {
            let line: Vec<_> = std::iter::successors(parents[at], |&parent| parents[parent])
                .take(MAX_TYPE_DEPTH)
                .collect();
            if line.len() == MAX_TYPE_DEPTH {
                let name = &objects[at].0.name;
                self.error(
                    name.span,
                    match line.contains(&at) {
                        true => format!("`{}` extends itself", name.text),
                        false => format!(
                            "`{}` has too many ancestors: the most is {}",
                            name.text,
                            MAX_TYPE_DEPTH - 1
                        ),
                    },
                );
                parents[at] = None;
            }
        }
        parents
    }

    fn add_class(
        &mut self,
        at: Option<usize>,
        parent: Option<ClassId>,
        objects: &[(&'a ast::Object, &str)],
        children: &[Vec<usize>],
    ) {
        let (id, declared) = (ClassId(self.classes.len() as u32), at.map(|at| objects[at].0));
        self.types.classes.push(ClassType {
            name: declared.map_or("Object", |object| &object.name.text).to_owned(),
            parent,
            end: 0,
            built_in: declared.is_none_or(|object| self.is_library(object.name.span)),
            fields: Vec::new(),
        });
        let (names, size) = (Names::default(), Lazy::Unknown);
        self.classes.push(ClassInfo {
            declared,
            names,
            size,
            values: Vec::new(),
            methods: Vec::new(),
            handlers: Vec::new(),
        });
        match at.map(|at| objects[at]) {
            Some((object, doc)) => self.add_name(None, &object.name, doc, Meaning::Class(id)),
            None => self.names.add_built_in("Object", Meaning::Class(id), true, Span::default()),
        }
        for item in declared.iter().flat_map(|object| &object.items) {
            let (name, meaning) = match &item.kind {
                ItemKind::Function(function) => {
                    let method = self.add_function(function, Some(id), None);
                    self.classes[id.index()].methods.push(method);
                    (&function.name, Meaning::Method(method))
                }
                ItemKind::Const(constant) => {
                    (&constant.name, self.add_constant(constant, Some(id)))
                }
                ItemKind::Broken(name) => (name, Meaning::Broken),
                _ => continue,
            };
            self.add_name(Some(id), name, &item.doc, meaning);
        }
        for &child in &children[at.map_or(0, |at| at + 1)] {
            self.add_class(Some(child), Some(id), objects, children);
        }
        self.types.classes[id.index()].end = self.classes.len() as u32;
    }

    /// Gives a class's fields their types and offsets, and gives its size. While that goes on, a
    /// field's starting value sees only the fields above it.
    pub(super) fn lay_out(&mut self, class: ClassId) -> Option<u32> {
        match self.classes[class.index()].size {
            Lazy::Known(size) => return Some(size),
            Lazy::InProgress => return None,
            Lazy::Unknown => {}
        }
        let mut size = match self.types.classes[class.index()].parent {
            Some(parent) => self.lay_out(parent)?,
            None => HEADER_WORDS,
        };
        self.classes[class.index()].size = Lazy::InProgress;
        match self.classes[class.index()].declared {
            Some(object) => {
                object.items.iter().for_each(|item| self.add_field(class, item, &mut size))
            }
            None => {
                for (field, offset) in fields::ALL.iter().zip(size..) {
                    let member = Member {
                        name: field.name.into(),
                        ty: self.built_in_type(&field.ty),
                        offset,
                        built_in: true,
                    };
                    self.classes[0].names.add_built_in(
                        field.name,
                        Meaning::Field(member.clone()),
                        !field.doc.is_empty(),
                        Span::default(),
                    );
                    self.types.classes[0].fields.push(member);
                    size += 1;
                }
            }
        }
        self.classes[class.index()].size = Lazy::Known(size);
        Some(size)
    }

    fn add_field(&mut self, class: ClassId, item: &'a Item, size: &mut u32) {
        let parent = self.types.classes[class.index()].parent.unwrap_or(ClassId::ROOT);
        let mut inherited =
            |name: &ast::Name| match self.member(parent, &name.text, name.span, Use::Value) {
                Some(Meaning::Field(field)) => Some(field),
                _ => None,
            };
        match &item.kind {
            ItemKind::Default { field, value } => match inherited(field) {
                Some(member) => self.classes[class.index()].values.push((member, value)),
                None => {
                    let error = Diagnostic::error(format!(
                        "there is no inherited field `{}` to set",
                        field.text
                    ));
                    let error = error.help("a new field is declared with `var`");
                    let error =
                        error.suggest(&field.text, self.member_spellings(parent, field.span));
                    self.report(field.span, error);
                }
            },
            ItemKind::Var(_, declared) => {
                let (name, hidden) = (&declared.name, inherited(&declared.name));
                let built_in = self.is_library(name.span);
                let member = match hidden.filter(|hidden| hidden.name == name.text) {
                    // Declaring a game's field again gives it another starting value.
                    Some(member) if member.built_in == built_in => {
                        self.redeclared(declared, member)
                    }
                    hidden => {
                        if hidden.is_some_and(|hidden| {
                            hidden.offset >= HEADER_WORDS + fields::ALL.len() as u32
                        }) {
                            let warning = Diagnostic::warning(format!(
                                "this new field hides the inherited `{}`, which keeps its own value",
                                name.text
                            ));
                            self.report(
                                name.span,
                                warning.help("to change the inherited one, leave out `var`"),
                            );
                        }
                        let mut ty = self.variable_type(declared, Some(class));
                        if !self.is_small_enough(*size + self.types.size(&ty), name.span) {
                            ty = Type::Error;
                        }
                        let member =
                            Member { name: name.text.clone(), offset: *size, built_in, ty };
                        *size += self.types.size(&member.ty);
                        self.add_name(Some(class), name, &item.doc, Meaning::Field(member.clone()));
                        self.types.classes[class.index()].fields.push(member.clone());
                        member
                    }
                };
                self.classes[class.index()]
                    .values
                    .extend(declared.value.as_ref().map(|value| (member, value)));
            }
            _ => {}
        }
    }

    fn redeclared(&mut self, declared: &ast::Variable, member: Member) -> Member {
        if let Some(written) = &declared.ty {
            let ty = self.at_top_level(None, |checker| checker.stored_type(written));
            if ty != member.ty && ty != Type::Error {
                self.error(
                    written.span,
                    format!("the parent's `{}` is `{}`", member.name, self.type_name(&member.ty)),
                );
            }
        }
        member
    }

    /// Builds each class's template and tables from its parent's.
    pub(super) fn build_classes(&mut self) -> Vec<Class> {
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
                class = self.root_class();
            } else {
                class.template.resize(size, 0);
                class.template[1] = id.0.into();
                class.is_status |= declared.is_some_and(|object| object.status);
                class.template[fields::PERSISTENT.0 as usize] |=
                    i64::from(declared.is_some_and(|object| object.persistent));
                self.add_starting_values(id, span, &mut class);
                self.add_methods(id, &mut class);
                self.add_handlers(id, &mut class);
            }
            classes.push(class);
        }
        classes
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
                let value = checker.expect(value, &field.ty);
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
