//! The live objects, and the fields of the one that is selected.

use egui::Ui;
use runtime_core::game::Game;
use runtime_core::script::{ClassId, Member, Memory, Object, ObjectRef, fields};
use runtime_render::Placement;

use super::values::show_value;
use super::{Filter, list, scrolling};
use crate::dev::guides;

/// The share of the tab's height that the list takes.
const LIST_SHARE: f32 = 0.3;

#[derive(Default)]
pub struct Objects {
    pub selected: ObjectRef,
    filter: Filter,
}

impl Objects {
    pub fn show(&mut self, ui: &mut Ui, game: &mut Game) -> bool {
        self.filter.show(ui);
        self.show_list(ui, &game.sim.memory);
        ui.separator();
        let memory = &mut game.sim.memory;
        let Some(object) = memory.find_alive(self.selected) else {
            ui.weak("Choose an object in the list, or click it in the game.");
            return false;
        };
        let program = memory.program().clone();
        ui.push_id("fields", |ui| {
            scrolling(ui, |ui| {
                list(ui, program.types.lineage(memory.class_of(object)), |ui, class| {
                    ui.strong(program.class_name(class));
                    list(ui, &program.types.classes[class.index()].fields, |ui, field: &Member| {
                        show_value(
                            ui,
                            memory,
                            &field.name,
                            memory.address_of(object, field),
                            &field.ty,
                        )
                    })
                })
            })
        })
        .inner
    }

    fn show_list(&mut self, ui: &mut Ui, memory: &Memory) {
        let program = memory.program();
        let allowed =
            program.class_ids().map(|class| self.filter.allows(program.class_name(class)));
        let allowed = Vec::from_iter(allowed);
        let wanted = |&object: &Object| allowed[memory.class_of(object).index()];
        let objects = Vec::from_iter(memory.all(ClassId::ROOT).filter(wanted));
        ui.weak(format!("{} alive", objects.len()));
        let area = egui::ScrollArea::vertical().max_height(ui.available_height() * LIST_SHARE);
        let height = ui.spacing().interact_size.y;
        area.auto_shrink(false).show_rows(ui, height, objects.len(), |ui, rows| {
            for &object in &objects[rows] {
                let [x, y] = [fields::X, fields::Y].map(|field| memory.get(object, field).floor());
                let label = format!("{} at {x}, {y}", program.class_name(memory.class_of(object)));
                ui.selectable_value(&mut self.selected, memory.reference(object), label);
            }
        });
    }

    /// Makes a click on the game select the object there.
    pub fn pick(&mut self, ui: &Ui, game: &Game, placement: Placement) {
        let room = ui.available_rect_before_wrap();
        let response = ui.interact(room, ui.scope_id().with("pick"), egui::Sense::CLICK);
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let at = at * ui.pixels_per_point();
            let pixel = placement.game_pixel(at.x.into(), at.y.into());
            self.selected = guides::object_at(game, pixel).unwrap_or(ObjectRef::NONE);
        }
    }
}
