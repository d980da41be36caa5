//! The panel at the window's right: the transport's buttons, the guides' switches, and a tab for
//! each part of the state. Tabs change the game in place, and say so, so that history can keep it.

mod objects;
mod palettes;
mod profile;
mod registers;
mod values;

use std::time::Duration;

use egui::Ui;
use objects::Objects;
use profile::Profile;
use runtime_core::game::Game;
use runtime_core::registers::{ACT, ZONE};
use runtime_render::Placement;

use super::guides::Guides;
use super::transport::{Command, Transport};

const WIDTH: f32 = 400.0;
/// A longer list is cut short, to keep the panel quick. The filter finds the rest.
const MAX_ROWS: usize = 400;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Variables,
    Objects,
    Registers,
    Colours,
    Time,
}

/// What the author did in the panel.
#[derive(Default)]
pub struct Wishes {
    pub edited: bool,
    pub command: Option<Command>,
}

/// The text that a row's name must contain.
#[derive(Default)]
struct Filter(String);

impl Filter {
    fn show(&mut self, ui: &mut Ui) {
        ui.add(
            egui::TextEdit::singleline(&mut self.0)
                .hint_text("Filter")
                .desired_width(f32::INFINITY),
        );
    }

    fn allows(&self, name: &str) -> bool {
        self.0.is_empty() || name.to_lowercase().contains(&self.0.trim().to_lowercase())
    }
}

#[derive(Default)]
pub struct Inspector {
    pub is_open: bool,
    tab: Tab,
    guides: Guides,
    variable_filter: Filter,
    register_filter: Filter,
    objects: Objects,
    profile: Profile,
}

impl Inspector {
    pub fn wants_profile(&self) -> bool {
        self.shows(Tab::Time)
    }

    pub fn count_frame(&mut self, game: &Game, time: Duration) {
        if self.wants_profile() {
            self.profile.count(game.profile(), time);
        }
    }

    pub fn guides(&self) -> Guides {
        Guides {
            selected: self.shows(Tab::Objects).then_some(self.objects.selected),
            ..self.guides
        }
    }

    fn shows(&self, tab: Tab) -> bool {
        self.is_open && self.tab == tab
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        game: &mut Game,
        transport: &Transport,
        placement: Placement,
        wishes: &mut Wishes,
    ) {
        if !self.is_open {
            return;
        }
        egui::Panel::right("inspector").default_size(WIDTH).show(ui, |ui| {
            ui.add_space(4.0);
            wishes.command = wishes.command.or(show_transport(ui, game, transport));
            ui.horizontal_wrapped(|ui| self.guides.show(ui));
            ui.separator();
            ui.horizontal_wrapped(|ui| {
                for tab in [Tab::Variables, Tab::Objects, Tab::Registers, Tab::Colours, Tab::Time] {
                    ui.selectable_value(&mut self.tab, tab, format!("{tab:?}"));
                }
            });
            ui.separator();
            wishes.edited |= ui.push_id(self.tab as u8, |ui| self.show_tab(ui, game)).inner;
        });
        if self.tab == Tab::Objects {
            self.objects.pick(ui, game, placement);
        }
    }

    fn show_tab(&mut self, ui: &mut Ui, game: &mut Game) -> bool {
        match self.tab {
            Tab::Variables => {
                self.variable_filter.show(ui);
                scrolling(ui, |ui| values::show_variables(ui, game, &self.variable_filter))
            }
            Tab::Objects => self.objects.show(ui, game),
            Tab::Registers => {
                self.register_filter.show(ui);
                scrolling(ui, |ui| registers::show(ui, game, &self.register_filter))
            }
            Tab::Colours => scrolling(ui, |ui| palettes::show(ui, game)),
            Tab::Time => {
                scrolling(ui, |ui| self.profile.show(ui));
                false
            }
        }
    }
}

fn show_transport(ui: &mut Ui, game: &Game, transport: &Transport) -> Option<Command> {
    let play = if transport.is_playing() { "Pause" } else { "Play" };
    let buttons = [
        (play, "F5", Command::TogglePause),
        ("Back", "One frame (F6). Hold F8 to rewind", Command::StepBack),
        ("Forward", "One frame (F7)", Command::StepForward),
        ("Restart level", "F9", Command::RestartLevel),
        ("Restart game", "From frame 0, with new variables", Command::RestartGame),
    ];
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for (label, hint, command) in buttons {
            let button = egui::Button::new(label).min_size(egui::vec2(48.0, 20.0));
            if ui.add(button).on_hover_text(hint).clicked() {
                chosen = Some(command);
            }
        }
    });
    let (zone, act, frame) = (game.register(ZONE), game.register(ACT), game.frame());
    let seconds = frame.saturating_sub(transport.history.first_frame()) / 60;
    let megabytes = transport.history.bytes().div_ceil(1 << 20);
    ui.weak(format!(
        "Zone {zone}, act {act}, frame {frame}. History: {seconds} s in {megabytes} MiB"
    ));
    chosen
}

fn scrolling<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, contents).inner
}

/// Shows each of `items` with `show`, and says whether any was edited.
fn list<T>(
    ui: &mut Ui,
    items: impl IntoIterator<Item = T>,
    mut show: impl FnMut(&mut Ui, T) -> bool,
) -> bool {
    let mut items = items.into_iter();
    let edited = items.by_ref().take(MAX_ROWS).fold(false, |edited, item| show(ui, item) | edited);
    if items.next().is_some() {
        ui.weak("There are more. Use the filter to find one.");
    }
    edited
}

/// A name and its editor. The editor is skipped while the row is scrolled out of sight.
fn row(ui: &mut Ui, name: &str, hint: &str, editor: impl FnOnce(&mut Ui) -> bool) -> bool {
    let size = egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
    let (_, area) = ui.allocate_space(size);
    if !ui.is_rect_visible(area) {
        return false;
    }
    let (left, right) = area.split_left_right_at_x(area.right() - ui.clip_rect().width() * 0.45);
    let mut part = |area, side| {
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        ui.new_child(
            egui::UiBuilder::new().id_salt((name, hint, side)).max_rect(area).layout(layout),
        )
    };
    part(left, 0).add(egui::Label::new(name).truncate()).on_hover_text(hint);
    editor(&mut part(right, 1))
}
