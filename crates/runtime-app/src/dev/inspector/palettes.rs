//! The water level, and the palettes as swatches that open a colour picker.

use egui::{Color32, Ui};
use runtime_core::game::Game;
use runtime_core::picture::{Colour, Palette};
use runtime_core::registers::WATER_LEVEL;

use super::list;
use super::registers::show_register;

const SWATCHES_PER_ROW: usize = 16;
const SWATCH_GAP: f32 = 2.0;

pub fn show(ui: &mut Ui, game: &mut Game) -> bool {
    let water = show_water(ui, game);
    ui.separator();
    let palettes = game.palettes();
    if palettes.is_empty() {
        ui.weak("This level has no indexed art.");
    }
    water
        | list(ui, (0..=u8::MAX).zip(&palettes), |ui, (which, palette)| {
            let header =
                egui::CollapsingHeader::new(format!("Palette {which}")).default_open(which == 0);
            let change = header.show(ui, |ui| show_swatches(ui, palette)).body_returned.flatten();
            change.map(|(index, colour)| game.set_palette_colour(which, index, colour)).is_some()
        })
}

/// A dry level's water lies too far down to be dragged into view, so a button fetches it.
fn show_water(ui: &mut Ui, game: &mut Game) -> bool {
    let edited = show_register(ui, game, WATER_LEVEL, "water_level");
    let middle = game.screens().first().map(|(area, [_, top])| top + i64::from(area.height / 2));
    let fetched = ui.button("Put the water in the middle of the view").clicked();
    edited
        | middle.is_some_and(|line| fetched && game.sim.write_register(WATER_LEVEL, line).is_ok())
}

fn show_swatches(ui: &mut Ui, palette: &Palette) -> Option<(u8, Colour)> {
    let used = palette.0.iter().rposition(|colour| colour.a > 0).map_or(0, |last| last + 1);
    let side = (ui.available_width() / SWATCHES_PER_ROW as f32 - SWATCH_GAP).floor().max(1.0);
    ui.spacing_mut().item_spacing = egui::Vec2::splat(SWATCH_GAP);
    let mut change = None;
    for (row, colours) in palette.0[..used].chunks(SWATCHES_PER_ROW).enumerate() {
        ui.horizontal(|ui| {
            for (colour, index) in colours.iter().zip(row * SWATCHES_PER_ROW..) {
                change =
                    change.or(show_swatch(ui, index, *colour, side).map(|new| (index as u8, new)));
            }
        });
    }
    change
}

fn show_swatch(ui: &mut Ui, index: usize, colour: Colour, side: f32) -> Option<Colour> {
    let mut picked = Color32::from_rgb(colour.r, colour.g, colour.b);
    let (area, response) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::CLICK);
    let shown = if colour.a == 0 { Color32::TRANSPARENT } else { picked };
    egui::color_picker::show_color_at(ui.painter(), shown, area);
    let response = response.on_hover_text(format!("{index}: 0x{:06X}", colour.hex()));
    let popup =
        egui::Popup::menu(&response).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    let changed = popup.show(|ui| {
        ui.spacing_mut().slider_width = 220.0;
        egui::color_picker::color_picker_color32(ui, &mut picked, egui::color_picker::Alpha::Opaque)
    })?;
    changed.inner.then(|| Colour::rgba(picked.r(), picked.g(), picked.b(), colour.a))
}
