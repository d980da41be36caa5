//! Which scripts take the time, averaged over half a second so that the figures can be read.

use std::collections::BTreeMap;
use std::time::Duration;

use egui::Ui;
use runtime_core::game::Cost;

const FRAMES_AVERAGED: u32 = 30;
const MAX_SCRIPTS_SHOWN: usize = 50;

#[derive(Default)]
struct Totals {
    frames: u32,
    time: Duration,
    slowest: Duration,
    scripts: BTreeMap<String, (u32, Duration)>,
}

#[derive(Default)]
pub struct Profile {
    counting: Totals,
    finished: Option<Totals>,
}

impl Profile {
    pub fn count(&mut self, costs: Vec<Cost>, frame_time: Duration) {
        let totals = &mut self.counting;
        totals.frames += 1;
        totals.time += frame_time;
        totals.slowest = totals.slowest.max(frame_time);
        for cost in costs {
            let (runs, time) = totals.scripts.entry(cost.name).or_default();
            (*runs, *time) = (*runs + cost.runs, *time + cost.time);
        }
        if totals.frames == FRAMES_AVERAGED {
            self.finished = Some(std::mem::take(totals));
        }
    }

    pub fn show(&self, ui: &mut Ui) {
        let totals = self.finished.as_ref().unwrap_or(&self.counting);
        if totals.frames == 0 {
            ui.weak("Play or step the game to time it.");
            return;
        }
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        let (mean, slowest) =
            (milliseconds(totals.time / totals.frames), milliseconds(totals.slowest));
        ui.label(format!("A frame takes {mean:.2} of its 16.67 ms, and at most {slowest:.2}."));
        let mut scripts = Vec::from_iter(&totals.scripts);
        let in_scripts = scripts.iter().map(|(_, (_, time))| *time).sum();
        let rest = milliseconds(totals.time.saturating_sub(in_scripts) / totals.frames);
        ui.weak(format!("Of that, {rest:.2} is the runtime's own work."));
        scripts.sort_by_key(|(_, (_, time))| std::cmp::Reverse(*time));
        egui::Grid::new("scripts").striped(true).show(ui, |ui| {
            for heading in ["Share", "ms", "Runs", "Script or handler"] {
                ui.strong(heading);
            }
            ui.end_row();
            for (name, &(runs, time)) in scripts.into_iter().take(MAX_SCRIPTS_SHOWN) {
                let share = time.div_duration_f32(totals.time);
                ui.add(egui::ProgressBar::new(share).desired_width(70.0).corner_radius(0));
                ui.monospace(format!("{:.3}", milliseconds(time / totals.frames)));
                ui.monospace(format!("{:.1}", f64::from(runs) / f64::from(totals.frames)));
                ui.add(egui::Label::new(name).extend());
                ui.end_row();
            }
        });
    }
}
