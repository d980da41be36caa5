//! What is shown over the game: its faults, and a line that says what is going on.

use egui::{Align2, Color32, Rect, RichText, Ui};

use super::transport::Trouble;

/// The terminal has them all.
const MAX_FAULTS_SHOWN: usize = 20;
const MARGIN: f32 = 12.0;
const RED: Color32 = Color32::from_rgb(255, 112, 104);
const BLUE: Color32 = Color32::from_rgb(128, 176, 255);
const YELLOW: Color32 = Color32::from_rgb(255, 208, 96);

/// `room` is the part of the window that the inspector leaves.
pub fn show_trouble(ui: &Ui, room: Rect, trouble: &Trouble) {
    let frame = egui::Frame::popup(ui.style())
        .fill(Color32::from_rgb(24, 16, 20))
        .stroke((1.0, RED))
        .inner_margin(MARGIN);
    let inside = (room.size() - egui::Vec2::splat(4.0 * MARGIN)).max(egui::Vec2::ZERO);
    let area = egui::Area::new(egui::Id::unique("trouble")).default_size(inside).constrain(false);
    area.fixed_pos(room.min + egui::Vec2::splat(MARGIN)).show(ui.ctx(), |ui| {
        frame.show(ui, |ui| {
            ui.set_width(inside.x);
            ui.set_max_height(inside.y);
            ui.label(RichText::new(trouble.title).heading().color(RED));
            ui.label("Save a fix and it goes on. F5 goes on without one. F8 rewinds.");
            ui.separator();
            egui::ScrollArea::vertical().show(ui, |ui| list_faults(ui, trouble));
        });
    });
}

fn list_faults(ui: &mut Ui, trouble: &Trouble) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut faults = Vec::from_iter(&trouble.faults);
    faults.sort_by_key(|fault| !fault.is_error());
    for fault in faults.iter().take(MAX_FAULTS_SHOWN) {
        for line in fault.render(false).lines().chain([""]) {
            let colour = match line.trim_start_matches([' ', '|']) {
                start if start.starts_with("error") || start.starts_with('^') => RED,
                start if start.starts_with("warning") => YELLOW,
                start if start.starts_with("-->") || start.starts_with(":::") => BLUE,
                _ => Color32::from_gray(225),
            };
            ui.label(RichText::new(line).monospace().size(14.0).color(colour));
        }
    }
    if faults.len() > MAX_FAULTS_SHOWN {
        ui.label(format!("The terminal has {} more.", faults.len() - MAX_FAULTS_SHOWN));
    }
}

pub fn show_status(ui: &Ui, room: Rect, status: &str) {
    let area =
        egui::Area::new(egui::Id::unique("status")).interactable(false).pivot(Align2::LEFT_BOTTOM);
    area.fixed_pos(room.left_bottom() + egui::vec2(MARGIN, -MARGIN)).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_max_width((room.width() - 3.0 * MARGIN).max(0.0));
            ui.label(RichText::new(status).size(14.0).color(Color32::WHITE));
        });
    });
}
