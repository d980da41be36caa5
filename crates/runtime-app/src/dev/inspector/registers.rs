//! Every stored register, bank by bank. An edit obeys the rules of a script's write.

use egui::Ui;
use runtime_core::game::Game;
use runtime_core::registers::{Bank, Reg};

use super::values::edit_int;
use super::{Filter, list, row};

const BANKS: [(Bank, &str); 5] = [
    (Bank::Game, "Game registers"),
    (Bank::User, "User registers"),
    (Bank::Story, "Story variables"),
    (Bank::Room, "Room variables"),
    (Bank::Flag, "Flags"),
];

pub fn show(ui: &mut Ui, game: &mut Game, filter: &Filter) -> bool {
    let banks = game.content().program.banks;
    list(ui, BANKS, |ui, (bank, title)| {
        let used = (0..banks.len(bank)).map(|number| bank.at(number)).filter(|it| !it.is_unused());
        let named = used.map(|it| (it, name_of(it))).filter(|(_, name)| filter.allows(name));
        let header = egui::CollapsingHeader::new(title).default_open(bank == Bank::Game);
        let shown = header.open((!filter.0.is_empty()).then_some(true)).show(ui, |ui| {
            list(ui, named, |ui, (register, name)| show_register(ui, game, register, &name))
        });
        shown.body_returned.unwrap_or(false)
    })
}

pub fn show_register(ui: &mut Ui, game: &mut Game, register: Reg, name: &str) -> bool {
    row(ui, name, register.info().map_or("Yours to use.", |info| info.doc), |ui| {
        let mut value = game.sim.memory.reg_word(register);
        if let Some(refusal) = register.refusal() {
            ui.label(value.to_string()).on_hover_text(refusal);
            return false;
        }
        let changed = if register.bank() == Bank::Flag {
            let mut flag = value != 0;
            let changed = ui.checkbox(&mut flag, "").changed();
            value = flag.into();
            changed
        } else {
            edit_int(ui, &mut value)
        };
        changed && game.sim.write_register(register, value).is_ok()
    })
}

/// The form that a script reads it by, then its name if it has one.
fn name_of(register: Reg) -> String {
    let number = register.number();
    let form = match register.bank() {
        Bank::Game => format!("r{number}"),
        Bank::User => format!("R{number}"),
        Bank::Room => format!("v{number}"),
        Bank::Flag => format!("f{number}"),
        Bank::Story | Bank::Private => format!("{:#06x}", register.id()),
    };
    match register.info() {
        None => form,
        Some(info) if info.ids.len() == 1 => format!("{form}  {}", info.name),
        Some(info) => format!("{form}  {}[{}]", info.name, u8::from(info.ids[0] != register)),
    }
}
