//! Joins egui to the window: events in, an overlay out.

use egui::epaint::ClippedShape;
use runtime_render::Overlay;
use winit::event::WindowEvent;
use winit::window::Window;

use super::raster::Raster;

pub struct Gui {
    input: egui_winit::State,
    raster: Raster,
    overlay: Overlay,
    /// What the overlay shows. It is drawn again only when this changes.
    shapes: Vec<ClippedShape>,
}

impl Gui {
    pub fn new(window: &Window) -> Self {
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(|style| {
            style.animation_time = 0.0;
            style.interaction.selectable_labels = false;
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(200);
            (style.visuals.window_shadow, style.visuals.popup_shadow) = Default::default();
        });
        let zoom = Some(window.scale_factor() as f32);
        let input =
            egui_winit::State::new(context, egui::ViewportId::ROOT, window, zoom, None, None);
        Self { input, raster: Raster::default(), overlay: Overlay::default(), shapes: Vec::new() }
    }

    /// Says whether the event is for the panels alone. Keys are the game's unless a field is being
    /// typed in, and the game hears of every release, so that none of its keys sticks.
    pub fn window_event(&mut self, window: &Window, event: &WindowEvent) -> bool {
        let is_typing = self.input.egui_ctx().egui_wants_keyboard_input();
        let is_press = match event {
            WindowEvent::RedrawRequested => return false,
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() && !is_typing => {
                return false;
            }
            WindowEvent::KeyboardInput { event, .. } => event.state.is_pressed(),
            WindowEvent::MouseInput { state, .. } => state.is_pressed(),
            WindowEvent::MouseWheel { .. } => true,
            _ => false,
        };
        self.input.on_window_event(window, event).consumed && is_press
    }

    /// Lays the panels out and draws them. `show` gives the width, in points, that they take from
    /// the game.
    pub fn run(&mut self, window: &Window, mut show: impl FnMut(&mut egui::Ui) -> f32) {
        let (input, context) = (self.input.take_egui_input(window), self.input.egui_ctx().clone());
        let mut panel_width = 0.0;
        let output = context.run_ui(input, |ui| panel_width = show(ui));
        self.input.handle_platform_output(window, output.platform_output);
        let (size, zoom) = (window.inner_size(), output.pixels_per_point);
        let is_same = output.textures_delta.is_empty()
            && output.shapes == self.shapes
            && (size.width, size.height) == (self.overlay.width, self.overlay.height);
        self.raster.update_textures(output.textures_delta);
        (self.overlay.width, self.overlay.height) = (size.width, size.height);
        self.overlay.panel_width = (panel_width * zoom) as u32;
        self.shapes = output.shapes;
        if !is_same && !self.shapes.is_empty() {
            self.raster.draw(
                &context.tessellate(self.shapes.clone(), zoom),
                zoom,
                &mut self.overlay,
            );
        }
    }

    pub fn overlay(&self) -> Option<&Overlay> {
        (!self.shapes.is_empty()).then_some(&self.overlay)
    }
}
