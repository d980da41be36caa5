//! What the window's events do: most go to the game, while hot keys and the menu stay with the host.

use std::time::{Duration, Instant};

use runtime_core::input::Key;
use runtime_core::registers::{GAME_FLAGS, PIC_COUNT, VSYNC};
use runtime_render::{Backend, Renderer};
use winit::event::{KeyEvent, MouseScrollDelta, WindowEvent};

use super::Host;
use super::pacing::RateMeter;
use crate::console::{self, Fallible};
use crate::controls::{PadEvent, keyboard};
use crate::menu::{Choice, Menu};
use crate::screenshot::Screenshot;
use crate::settings::{self, Settings, VSync};

/// A mouse that has lain still this long is not in use, and its pointer would only cover the game.
const POINTER_IDLE: Duration = Duration::from_secs(3);

impl Host<'_> {
    pub(super) fn window_event(&mut self, event: &WindowEvent) -> Fallible {
        let dev = self.dev.as_mut().filter(|_| self.menu.is_none());
        if dev.is_some_and(|dev| dev.window_event(self.session, &self.display.window, event)) {
            return Ok(());
        }
        match event {
            WindowEvent::RedrawRequested => self.present()?,
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.closed = true,
            WindowEvent::Resized(size) => {
                self.display.presenter.resize((*size).into());
                self.display.window.request_redraw();
            }
            WindowEvent::Occluded(hidden) => {
                self.display.hidden = *hidden;
                self.display.window.request_redraw();
            }
            WindowEvent::Focused(false) => self.controls.release_keys(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // A synthetic press is of a key that was down before the focus came, such as Alt+Tab's.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.keyboard(event),
            WindowEvent::CursorMoved { position, .. } => self.point(position.x, position.y),
            WindowEvent::MouseInput { state, button, .. } => {
                if let Some(key) = keyboard::mouse_key(*button) {
                    self.key(key, state.is_pressed());
                }
            }
            WindowEvent::MouseWheel { delta, .. } => self.wheel(*delta),
            _ => {}
        }
        Ok(())
    }

    fn keyboard(&mut self, event: &KeyEvent) {
        let (key, down) = (keyboard::key(event), event.state.is_pressed());
        if let Some(action) = key.and_then(|key| self.hot_key(key)).filter(|_| down) {
            if !event.repeat {
                action(self);
            }
            return;
        }
        self.controls.type_text(keyboard::typed(event));
        if let Some(key) = key.filter(|_| !event.repeat) {
            self.key(key, down);
        }
    }

    fn hot_key(&self, key: Key) -> Option<fn(&mut Self)> {
        Some(match key {
            Key::F1 => Self::toggle_menu,
            Key::F3 => |host| host.change_window(|window| window.show_fps ^= true),
            Key::F11 => |host| host.change_window(|window| window.fullscreen ^= true),
            Key::Enter if self.modifiers.alt_key() => return self.hot_key(Key::F11),
            Key::F12 => Self::take_screenshot,
            _ => return None,
        })
    }

    fn key(&mut self, key: Key, down: bool) {
        let menu = self.menu.as_mut().filter(|_| down);
        if menu.is_some_and(|menu| menu.offer_key(key, &mut self.settings)) {
            log::debug!("menu: offered {key:?}");
            self.display.window.request_redraw();
        } else {
            self.controls.key(key, down);
        }
    }

    fn wheel(&mut self, delta: MouseScrollDelta) {
        let up = match delta {
            MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y,
        };
        if up != 0.0 {
            let key = if up > 0.0 { Key::WheelUp } else { Key::WheelDown };
            [true, false].into_iter().for_each(|down| self.controls.key(key, down));
        }
    }

    fn point(&mut self, x: f64, y: f64) {
        if self.pointer_shown.replace(Instant::now()).is_none() {
            self.display.window.set_cursor_visible(true);
        }
        self.controls.point(self.display.presenter.placement().game_pixel(x, y));
        if self.menu.as_mut().is_some_and(|menu| menu.point(self.display.size(), x, y)) {
            self.display.window.request_redraw();
        }
    }

    pub(super) fn hide_idle_pointer(&mut self, now: Instant) {
        if self.pointer_shown.take_if(|moved| now > *moved + POINTER_IDLE).is_some() {
            self.display.window.set_cursor_visible(false);
        }
    }

    pub(super) fn take_pad_events(&mut self) {
        while let Ok((device, event)) = self.pad_events.try_recv() {
            if let (PadEvent::Button(button, true), Some(menu)) = (event, &mut self.menu)
                && menu.offer_pad_button(button, &mut self.settings)
            {
                self.display.window.request_redraw();
            } else if self.controls.pad(device, event) {
                self.toggle_menu();
            }
        }
    }

    pub(super) fn toggle_menu(&mut self) {
        self.menu = match self.menu {
            None => {
                let resolution = self.session.game.content().assets.game.resolution;
                Some(Menu::new(resolution, self.display.largest_scale()))
            }
            Some(_) => None,
        };
        log::debug!("menu: open={}", self.menu.is_some());
        self.save_settings();
        self.controls.release_all();
        self.meter = RateMeter::new(Instant::now());
        self.display.window.request_redraw();
    }

    /// Runs one frame of the open menu, and says whether it looks different.
    pub(super) fn step_menu(&mut self) -> bool {
        // The standard bindings always work here, so no rebinding can lock a player out.
        let record = self.controls.next_frame(&Settings::default().players);
        let mut window = self.window_now();
        let Some(menu) = &mut self.menu else { return false };
        let Some(choice) = menu.step(&record, &mut window, &mut self.settings) else {
            return false;
        };
        log::debug!("menu: {choice:?}");
        self.change_window(|now| *now = window);
        self.apply_volume();
        match choice {
            Choice::Stay => {}
            Choice::Resume => self.toggle_menu(),
            Choice::Quit => self.closed = true,
        }
        true
    }

    /// The window as it is, which a script or the command line may have made unlike the settings.
    pub(super) fn window_now(&self) -> settings::Window {
        settings::Window {
            fullscreen: self.display.is_fullscreen(),
            scale: self.scale,
            vsync: VSync::from_register(self.session.register(VSYNC)),
            show_fps: self.session.register(GAME_FLAGS) & 1 == 1,
        }
    }

    /// Makes a change that the player asked for, and keeps just that change in the settings.
    fn change_window(&mut self, change: impl FnOnce(&mut settings::Window)) {
        let old = self.window_now();
        let mut new = old;
        change(&mut new);
        let kept = &mut self.settings.window;
        if new.fullscreen != old.fullscreen {
            kept.fullscreen = new.fullscreen;
            self.display.set_fullscreen(new.fullscreen);
        }
        if new.scale != old.scale {
            (kept.scale, self.scale) = (new.scale, new.scale);
            self.display.set_scale(new.scale);
        }
        if new.vsync != old.vsync {
            kept.vsync = new.vsync;
            self.session.feed.set_register(VSYNC, new.vsync as i32);
        }
        if new.show_fps != old.show_fps {
            kept.show_fps = new.show_fps;
            self.session.feed.set_register(GAME_FLAGS, new.show_fps.into());
        }
        self.display.window.request_redraw();
    }

    /// A screenshot that fails is no reason to stop the game.
    fn take_screenshot(&mut self) {
        match self.save_screenshot() {
            Ok(path) => console::say(&format!("saved {}", path.display())),
            Err(error) => console::warn(format!("cannot save a screenshot: {error}")),
        }
    }

    fn save_screenshot(&mut self) -> Result<std::path::PathBuf, Box<dyn std::error::Error>> {
        let folder = match &self.session.data_folder {
            Some(folder) => folder.join("screenshots"),
            None => tempfile::Builder::new().prefix("hblank-").tempdir()?.keep(),
        };
        let shot =
            Screenshot::take(self.session.game.picture(), &mut Renderer::new(Backend::Cpu)?)?;
        let wanted = self.session.register(PIC_COUNT).cast_unsigned();
        let (path, number) = shot.save_numbered(&folder, wanted)?;
        self.session.feed.set_register(PIC_COUNT, number.wrapping_add(1).cast_signed());
        Ok(path)
    }
}
