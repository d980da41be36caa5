//! Values apart from any program's layout, with fields, members and assets by name. Saves, map
//! properties, reloading and the inspector all move values in this form.

use std::fmt;

use super::Memory;
use crate::diagnostic::nearest;
use crate::script::source::Origin;
use crate::script::types::{ClassId, Member, Type};
use crate::script::word::{ObjectRef, Slice, TaskId, Text, Word, optional};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    Int(i64),
    Float(f64),
    Bool(bool),
    Text(String),
    /// An enum's member, an asset, a function or a kind of object.
    Name(String),
    List(Vec<Value>),
    Record(Vec<(String, Value)>),
    Object(ObjectRef),
    Task(TaskId),
}

/// What writing a value does with the references to objects and scripts that are there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum References {
    Replace,
    Keep,
}

impl Memory {
    /// The value at an address: a [`Global`](crate::script::Global)'s, or [`Self::address_of`] a field.
    pub fn read(&self, address: u32, ty: &Type) -> Value {
        match ty {
            Type::Struct(id) => {
                let field = |f: &Member| (f.name.clone(), self.read(address + f.offset, &f.ty));
                Value::Record(
                    self.program.types.structs[id.index()].fields.iter().map(field).collect(),
                )
            }
            Type::Array(item, len) => self.read_list(Slice { address, len: *len }, item),
            _ => self.value_of(self.word(address), ty),
        }
    }

    /// The value of a type that takes one word.
    pub(super) fn value_of(&self, word: i64, ty: &Type) -> Value {
        let (program, types) = (&self.program, &self.program.types);
        let name = |name: Option<&String>| name.cloned().map_or(Value::None, Value::Name);
        let number = optional(word).map_or(usize::MAX, |number| number as usize);
        match ty {
            Type::Int => Value::Int(word),
            Type::Float => Value::Float(f64::from_word(word)),
            Type::Bool => Value::Bool(word != 0),
            Type::Text => Value::Text(self.text(Text(word)).to_owned()),
            Type::Enum(id) => name(types.enums[id.index()].members.get(word as usize)),
            Type::Asset(kind) => name(types.assets[*kind as usize].get(number)),
            Type::Kind(_) => name(types.classes.get(number).map(|class| &class.name)),
            Type::Function(_) => name(program.functions.get(number).map(|function| &function.name)),
            Type::Slice(item) => self.read_list(Slice::from_word(word), item),
            Type::Object(_) if word != 0 => Value::Object(ObjectRef(word)),
            Type::Task if word != 0 => Value::Task(TaskId(word)),
            _ => Value::None,
        }
    }

    fn read_list(&self, list: Slice, item: &Type) -> Value {
        let size = self.program.types.size(item);
        Value::List((0..list.len).map(|at| self.read(list.address + at * size, item)).collect())
    }

    pub fn address_of(&self, object: super::Object, field: &Member) -> u32 {
        object.0 + field.offset
    }

    /// Writes all of a value that fits the type, and leaves the rest of the place as it was. A
    /// list's length and a record's fields may differ from the type's. The error describes the
    /// first part that did not fit.
    pub fn write(
        &mut self,
        address: u32,
        ty: &Type,
        value: &Value,
        references: References,
    ) -> Result<(), String> {
        let program = self.program.clone();
        let mut outcome = Ok(());
        match (ty, value) {
            (Type::Object(_) | Type::Task, _) if references == References::Keep => {}
            (Type::Struct(id), Value::Record(values)) => {
                for field in &program.types.structs[id.index()].fields {
                    if let Some((_, value)) = values.iter().find(|(name, _)| *name == field.name) {
                        let written =
                            self.write(address + field.offset, &field.ty, value, references);
                        outcome = outcome.and(written);
                    }
                }
            }
            (Type::Array(item, len), Value::List(values)) => {
                let size = program.types.size(item);
                for (at, value) in (0..*len).zip(values) {
                    outcome = outcome.and(self.write(address + at * size, item, value, references));
                }
            }
            _ => {
                let word = self.word_for(ty, value)?;
                self.set_word(address, word);
            }
        }
        outcome
    }

    fn word_for(&mut self, ty: &Type, value: &Value) -> Result<i64, String> {
        let word = match (ty, value) {
            (Type::Int, Value::Int(int)) => Some(*int),
            (Type::Int, Value::Float(float)) => {
                Some(*float as i64).filter(|&int| int as f64 == *float)
            }
            (Type::Float, Value::Int(int)) => Some((*int as f64).into_word()),
            (Type::Float, Value::Float(float)) => {
                Some(if float.is_nan() { f64::NAN } else { *float }.into_word())
            }
            (Type::Bool, Value::Bool(bool)) => Some(bool.into_word()),
            (Type::Text, Value::Text(text)) => {
                Some(self.new_text(text).map_err(|fault| fault.diagnostic.message.clone())?.0)
            }
            (Type::Enum(id), Value::Int(int)) => {
                let count = self.program.types.enums[id.index()].members.len();
                Some(*int).filter(|&int| (int as usize) < count)
            }
            (_, Value::None) if ty.can_be_none() => Some(0),
            (_, Value::Text(text)) if ty.can_be_none() && text.is_empty() => Some(0),
            (_, Value::Name(name) | Value::Text(name)) => self.word_named(ty, name)?,
            (Type::Object(class), Value::Object(reference)) => match self.find(*reference) {
                Some(object) if !self.is_a(object, *class) => None,
                _ => Some(reference.0),
            },
            (Type::Task, Value::Task(task)) => Some(task.0),
            _ => None,
        };
        word.ok_or_else(|| {
            format!("expected `{}`, found {}", self.program.types.name(ty), self.show(value))
        })
    }

    fn word_named(&self, ty: &Type, name: &str) -> Result<Option<i64>, String> {
        let (program, types) = (&self.program, &self.program.types);
        let among = |names: &[String]| {
            names.iter().position(|known| known == name).map(|at| at as i64).ok_or_else(|| {
                let hint = nearest(name, names).map(|near| format!("; did you mean `{near}`?"));
                format!(
                    "there is no `{}` named `{name}`{}",
                    types.name(ty),
                    hint.unwrap_or_default()
                )
            })
        };
        Ok(match ty {
            Type::Enum(id) => Some(among(&types.enums[id.index()].members)?),
            Type::Asset(kind) => Some(among(&types.assets[*kind as usize])? + 1),
            Type::Kind(ancestor) => {
                let class: Option<ClassId> = program.find_class(name);
                class.filter(|&class| types.is_a(class, *ancestor)).map(|c| Some(c).into_word())
            }
            Type::Function(wanted) => [Origin::Game, Origin::Library]
                .into_iter()
                .find_map(|origin| program.find_function(origin, name))
                .filter(|&id| {
                    program.function(id).is_value && wanted.accepts(&program.function(id).signature)
                })
                .map(|id| i64::from(id.0) + 1),
            _ => None,
        })
    }

    /// A value as `print` shows it inside an array or a struct.
    pub fn show<'a>(&'a self, value: &'a Value) -> impl fmt::Display {
        fmt::from_fn(move |f| self.show_in(f, value))
    }

    fn show_in(&self, f: &mut fmt::Formatter<'_>, value: &Value) -> fmt::Result {
        match value {
            Value::None => f.write_str("none"),
            Value::Int(int) => write!(f, "{int}"),
            Value::Float(float) => write!(f, "{float}"),
            Value::Bool(bool) => write!(f, "{bool}"),
            Value::Text(text) => write!(f, "{text:?}"),
            Value::Name(name) => f.write_str(name),
            Value::Task(task) => write!(f, "script#{}", task.0),
            Value::Object(reference) => {
                let class = self.find(*reference).map(|object| self.class_of(object));
                let name = class.map_or("destroyed", |class| self.program.class_name(class));
                write!(f, "{name}#{}", reference.0 >> crate::script::limits::SLOT_BITS)
            }
            Value::List(items) => {
                f.write_str("[")?;
                for (at, item) in items.iter().enumerate() {
                    f.write_str(if at == 0 { "" } else { ", " })?;
                    self.show_in(f, item)?;
                }
                f.write_str("]")
            }
            Value::Record(fields) => {
                f.write_str("{")?;
                for (at, (name, value)) in fields.iter().enumerate() {
                    write!(f, "{}{name}: ", if at == 0 { " " } else { ", " })?;
                    self.show_in(f, value)?;
                }
                f.write_str(" }")
            }
        }
    }
}
