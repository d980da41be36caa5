//! The window itself, and the presenter that draws to it.

use std::sync::Arc;

use runtime_core::assets::GameDef;
use runtime_core::diagnostic::Diagnostic;
use runtime_core::picture::Picture;
use runtime_render::{Backend, Overlay, Presenter};
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Icon, Window};

use crate::console::Fallible;
use crate::screenshot::Screenshot;
use crate::settings::{self, VSync};

/// A window of no chosen size takes up to this share of the monitor, which leaves room for its
/// frame and a task bar.
const MONITOR_SHARE: f64 = 0.8;

/// The scale where the monitor's size is unknown, as it may be on Wayland.
const USUAL_SCALE: u32 = 3;

/// No GPU draws to a larger window.
const MAX_SIDE: u32 = 8192;

pub struct Display {
    pub window: Arc<Window>,
    pub presenter: Presenter,
    /// Whether other windows cover it, or it is minimised. It is then not drawn.
    pub hidden: bool,
    resolution: [u32; 2],
    vsync: bool,
}

impl Display {
    pub fn open(
        event_loop: &ActiveEventLoop,
        game: &GameDef,
        wanted: settings::Window,
        backend: Backend,
    ) -> Fallible<Self> {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let attributes = Window::default_attributes()
            .with_title(&game.title)
            .with_window_icon(icon())
            .with_inner_size(window_size(game.resolution, wanted.scale, monitor))
            .with_fullscreen(borderless(wanted.fullscreen));
        let window = event_loop.create_window(attributes).map_err(cannot_open)?;
        let (window, vsync) = (Arc::new(window), wanted.vsync.applies(wanted.fullscreen));
        let presenter = Presenter::new(window.clone(), window.inner_size().into(), backend, vsync)?;
        log::debug!("vsync={vsync}");
        Ok(Self { window, presenter, hidden: false, resolution: game.resolution, vsync })
    }

    pub fn size(&self) -> [u32; 2] {
        self.window.inner_size().into()
    }

    pub fn is_fullscreen(&self) -> bool {
        self.window.fullscreen().is_some()
    }

    pub fn set_fullscreen(&self, fullscreen: bool) {
        self.window.set_fullscreen(borderless(fullscreen));
    }

    pub fn set_scale(&mut self, scale: u32) {
        let size = window_size(self.resolution, scale, self.window.current_monitor());
        if let Some(size) = self.window.request_inner_size(size) {
            self.presenter.resize(size.into());
        }
    }

    /// The largest scale that the monitor has room for.
    pub fn largest_scale(&self) -> u32 {
        fitting_scale(self.resolution, self.window.current_monitor(), 1.0)
    }

    /// Turns waiting for the monitor on or off, if the mode or the window now call for it.
    pub fn follow_vsync(&mut self, mode: VSync) {
        let vsync = mode.applies(self.is_fullscreen());
        if std::mem::replace(&mut self.vsync, vsync) != vsync {
            log::debug!("vsync={vsync}");
            self.presenter.set_vsync(vsync);
        }
    }

    pub fn present(&mut self, picture: &Picture, overlay: Option<&Overlay>) -> Fallible {
        if !self.hidden {
            // Wayland then sends no redraws to a hidden window, where presenting would block.
            self.window.pre_present_notify();
            self.presenter.present(picture, overlay)?;
        }
        Ok(())
    }
}

pub fn cannot_open(why: impl std::fmt::Display) -> Diagnostic {
    // winit starts its system errors with the line of its own source that met them.
    let why = why.to_string();
    let why =
        why.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*why, |s| s.1);
    let error = Diagnostic::error(format!("cannot open a window: {why}"));
    error.help("to run without one, add `--headless --frames N`")
}

/// Fullscreen never changes the monitor's mode.
fn borderless(fullscreen: bool) -> Option<Fullscreen> {
    fullscreen.then_some(Fullscreen::Borderless(None))
}

fn fitting_scale(resolution: [u32; 2], monitor: Option<MonitorHandle>, share: f64) -> u32 {
    let Some(room) = monitor.map(|monitor| monitor.size()).filter(|room| room.width > 0) else {
        return USUAL_SCALE;
    };
    let fits = |room: u32, side: u32| (f64::from(room) * share) as u32 / side;
    fits(room.width, resolution[0]).min(fits(room.height, resolution[1])).max(1)
}

fn window_size(
    resolution: [u32; 2],
    scale: u32,
    monitor: Option<MonitorHandle>,
) -> PhysicalSize<u32> {
    let scale = if scale == 0 { fitting_scale(resolution, monitor, MONITOR_SHARE) } else { scale };
    let scale = scale.min(MAX_SIDE / resolution[0].max(resolution[1])).max(1);
    resolution.map(|side| side * scale).into()
}

fn icon() -> Option<Icon> {
    let icon = Screenshot::from_png(include_bytes!("../../../../assets/icon.png")).ok()?;
    Icon::from_rgba(icon.pixels, icon.size[0], icon.size[1]).ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_embedded_icon_opens() {
        assert!(super::icon().is_some());
    }
}
