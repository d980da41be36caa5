//! Shows and edits a script's values, by their types. An array or a struct is read only while it
//! is unfolded, and a long array unfolds a hundred parts at a time.

use std::ops::Range;

use egui::{CollapsingHeader, DragValue, Ui};
use runtime_core::game::Game;
use runtime_core::script::{Global, Memory, Origin, References, Scope, Type, Value};

use super::{Filter, list, row};

const ITEMS_PER_FOLD: u32 = 100;

pub fn show_variables(ui: &mut Ui, game: &mut Game, filter: &Filter) -> bool {
    let (program, memory) = (game.content().program.clone(), &mut game.sim.memory);
    let from = |origin| {
        program.globals.iter().filter(move |it| it.origin == origin && filter.allows(&it.name))
    };
    let mut show = |ui: &mut Ui, global: &Global| {
        let name = match global.scope {
            Scope::Game => global.name.clone(),
            Scope::Temp => format!("{} (temp)", global.name),
            Scope::Profile => format!("{} (profile)", global.name),
        };
        show_value(ui, memory, &name, global.address, &global.ty)
    };
    let own = list(ui, from(Origin::Game), &mut show);
    own | fold(ui, "The library's", |ui| list(ui, from(Origin::Library), &mut show))
}

pub fn fold(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
    CollapsingHeader::new(name).show(ui, contents).body_returned.unwrap_or(false)
}

/// Says whether the value was changed.
pub fn show_value(ui: &mut Ui, memory: &mut Memory, name: &str, address: u32, ty: &Type) -> bool {
    let program = memory.program().clone();
    match ty {
        Type::Array(item, len) => {
            fold(ui, name, |ui| show_items(ui, memory, address, item, 0..*len))
        }
        Type::Struct(id) => fold(ui, name, |ui| {
            list(ui, &program.types.structs[id.index()].fields, |ui, field| {
                show_value(ui, memory, &field.name, address + field.offset, &field.ty)
            })
        }),
        _ => row(ui, name, &program.types.name(ty), |ui| {
            let mut value = memory.read(address, ty);
            edit(ui, memory, &mut value, ty)
                && memory.write(address, ty, &value, References::Keep).is_ok()
        }),
    }
}

fn show_items(
    ui: &mut Ui,
    memory: &mut Memory,
    start: u32,
    item: &Type,
    range: Range<u32>,
) -> bool {
    let size = memory.program().types.size(item);
    let step = ITEMS_PER_FOLD.pow((range.len().max(2) as u32 - 1).ilog(ITEMS_PER_FOLD));
    list(ui, range.clone().step_by(step as usize), |ui, at| {
        if step == 1 {
            return show_value(ui, memory, &format!("[{at}]"), start + at * size, item);
        }
        let part = at..range.end.min(at + step);
        fold(ui, &format!("[{part:?}]"), |ui| show_items(ui, memory, start, item, part))
    })
}

fn edit(ui: &mut Ui, memory: &Memory, value: &mut Value, ty: &Type) -> bool {
    let types = &memory.program().types;
    match (&mut *value, ty) {
        (Value::Int(int), _) => edit_int(ui, int),
        (Value::Float(float), _) => {
            let drag = DragValue::new(float).speed(0.05).update_while_editing(false);
            ui.add(drag.clamp_existing_to_range(false)).changed()
        }
        (Value::Bool(flag), _) => ui.checkbox(flag, "").changed(),
        (Value::Text(text), _) => ui.text_edit_singleline(text).changed(),
        (_, Type::Enum(id)) => choose(ui, value, &types.enums[id.index()].members, None),
        (_, Type::Asset(kind)) => {
            choose(ui, value, &types.assets[*kind as usize], Some(Value::None))
        }
        (value, _) => {
            ui.add(egui::Label::new(memory.show(value).to_string()).truncate());
            false
        }
    }
}

/// Shows and takes every digit, which a plain `DragValue`, working in floats, would not.
pub fn edit_int(ui: &mut Ui, int: &mut i64) -> bool {
    let (old, typed) = (*int, std::cell::Cell::new(None));
    let drag = DragValue::new(int)
        .speed(0.25)
        .update_while_editing(false)
        .clamp_existing_to_range(false)
        .custom_formatter(|_, _| old.to_string())
        .custom_parser(|text| {
            let hex = text.trim().strip_prefix("0x").map(|digits| i64::from_str_radix(digits, 16));
            typed.set(hex.unwrap_or_else(|| text.trim().parse()).ok());
            typed.get().map(|int| int as f64)
        });
    ui.add(drag);
    *int = typed.get().unwrap_or(*int);
    *int != old
}

fn choose(ui: &mut Ui, value: &mut Value, names: &[String], none: Option<Value>) -> bool {
    let label =
        |value: &Value| if let Value::Name(name) = value { name.clone() } else { "none".into() };
    let old = value.clone();
    egui::ComboBox::from_id_salt("choice").selected_text(label(&old)).show_ui(ui, |ui| {
        for choice in none.into_iter().chain(names.iter().cloned().map(Value::Name)) {
            let text = label(&choice);
            ui.selectable_value(value, choice, text);
        }
    });
    *value != old
}
