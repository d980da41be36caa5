//! Kinds of object: their hierarchy and the layout of their fields.

use rustc_hash::FxHashMap;

use super::handlers::Key;
use super::names::{Meaning, Names, Use};
use super::{Checker, Lazy};
use crate::diagnostic::Diagnostic;
use crate::registers::loose;
use crate::script::fields::{self, HEADER_WORDS};
use crate::script::limits::{MAX_CLASSES, MAX_TYPE_DEPTH};
use crate::script::source::Span;
use crate::script::syntax::ast::{self, Item, ItemKind};
use crate::script::types::{ClassId, ClassType, FunctionId, Member, Type};

pub struct ClassInfo<'a> {
    pub declared: Option<&'a ast::Object>,
    pub names: Names,
    /// Its size in words.
    size: Lazy<u32>,
    /// Each field that it gives a starting value, its own or inherited.
    pub values: Vec<(Member, Option<&'a ast::Expr>)>,
    pub methods: Vec<FunctionId>,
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
                Some(member) => self.classes[class.index()].values.push((member, Some(value))),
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
                if declared.value.is_some() || self.has_defaults(&member.ty) {
                    self.classes[class.index()].values.push((member, declared.value.as_ref()));
                }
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
}
