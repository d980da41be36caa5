//! A room's actors and hot-spots as a save holds them: each with its kind and its fields by name.
//!
//! Loading runs the room's entry code first, so most of them exist again by the time that they are
//! put back. Those keep their identity, and with it the scripts that run on them.

use super::Library;
use crate::script::{ClassId, Memory, Object, References, Value, fields};

/// A game's field may have the name of a built-in one, so the two are kept apart.
const GROUPS: [(&str, bool); 2] = [("built_in", true), ("own", false)];

/// How far a room's entry code had come when a save was made. Saves hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    InActInit = 3,
    BeforeScripts = 2,
    InEntryScript = 1,
    Done = 0,
}

impl Progress {
    pub fn of(saved: &Value) -> Self {
        let number = int(entry(saved, "entry_left"));
        let unfinished = [Self::InActInit, Self::BeforeScripts, Self::InEntryScript];
        unfinished.into_iter().find(|&progress| progress as i64 == number).unwrap_or(Self::Done)
    }

    pub fn has_begun_scripts(self) -> bool {
        matches!(self, Self::InEntryScript | Self::Done)
    }
}

pub fn entry<'a>(record: &'a Value, name: &str) -> &'a Value {
    let Value::Record(entries) = record else { return &Value::None };
    entries.iter().find(|(key, _)| key == name).map_or(&Value::None, |(_, value)| value)
}

pub fn items(list: &Value) -> &[Value] {
    if let Value::List(items) = list { items } else { &[] }
}

pub fn int(value: &Value) -> i64 {
    if let Value::Int(int) = value { *int } else { 0 }
}

pub fn members(memory: &Memory, library: &Library) -> Vec<Object> {
    memory.all(library.hotspot).filter(|&object| !memory.is_a(object, library.item)).collect()
}

pub fn describe(memory: &Memory, object: Object) -> Value {
    let (program, class) = (memory.program(), memory.class_of(object));
    let groups = GROUPS.map(|(group, built_in)| {
        let fields = program.types.fields(class).filter(|field| field.built_in == built_in);
        let values =
            fields.map(|f| (f.name.clone(), memory.read(memory.address_of(object, f), &f.ty)));
        let values =
            values.filter(|(_, value)| !matches!(value, Value::Object(_) | Value::Task(_)));
        (group.to_owned(), Value::Record(values.collect()))
    });
    let kind = ("kind".to_owned(), Value::Name(program.class_name(class).to_owned()));
    Value::Record(std::iter::once(kind).chain(groups).collect())
}

/// What tells one member of the cast from the others: its kind, its number and its map ID.
pub type Identity = (ClassId, i64, i64);

pub fn identity(memory: &Memory, library: &Library, object: Object) -> Identity {
    (
        memory.class_of(object),
        memory.get(object, library.number),
        memory.get(object, fields::MAP_ID),
    )
}

/// `None` if the game no longer has such a kind.
pub fn saved_identity(memory: &Memory, library: &Library, saved: &Value) -> Option<Identity> {
    let (Value::Name(kind) | Value::Text(kind)) = entry(saved, "kind") else { return None };
    let program = memory.program();
    let is_member = |class: &ClassId| program.types.is_a(*class, library.hotspot);
    let class = program.find_class(kind).filter(is_member);
    let class = class.or_else(|| program.library_class(kind).filter(is_member))?;
    let [number, map_id] =
        ["number", "map_id"].map(|name| int(entry(entry(saved, "built_in"), name)));
    Some((class, number, map_id))
}

/// A field that the save lacks, or that no longer fits, keeps the value that it has.
pub fn put_back(memory: &mut Memory, object: Object, saved: &Value) {
    let program = memory.program().clone();
    for (group, built_in) in GROUPS {
        let Value::Record(values) = entry(saved, group) else { continue };
        let fields = program.types.fields(memory.class_of(object));
        for field in fields.filter(|field| field.built_in == built_in) {
            if let Some((_, value)) = values.iter().find(|(name, _)| *name == field.name) {
                let address = memory.address_of(object, field);
                memory.write(address, &field.ty, value, References::Keep).ok();
            }
        }
    }
}
