//! `--dev`: reload on save, an inspector, and a game that can be paused and rewound.
//!
//! The window gives its events and its ticks to [`Dev`] in place of the session. [`transport`] decides
//! what the game does, and the rest is what the author sees of it.

mod gui;
mod guides;
mod history;
mod inspector;
mod notices;
mod raster;
mod transport;
mod watch;

use std::time::{Duration, Instant};

use gui::Gui;
use inspector::Inspector;
use runtime_core::game::Game;
use runtime_core::input::InputRecord;
use runtime_core::picture::Picture;
use runtime_render::{Overlay, Placement};
use transport::{Command, Transport};
use watch::Watcher;
use winit::event::{KeyEvent, WindowEvent};
use winit::keyboard::{Key, NamedKey};
use winit::window::Window;

use crate::session::Session;

const KEYS: &str = "F2 inspector    F5 pause    F6 F7 step    F8 rewind    F9 restart level";
const NEWS_TIME: Duration = Duration::from_secs(3);

pub struct Dev {
    transport: Transport,
    watcher: Watcher,
    inspector: Inspector,
    gui: Gui,
    /// The line to show, and since when.
    news: (String, Instant),
    /// The game's picture with the guides on it, while any are on.
    guided: Option<Picture>,
}

impl Dev {
    /// The session has yet to run a frame.
    pub fn new(session: &Session, window: &Window) -> Self {
        let folder = session.game.content().assets.files.folder();
        Self {
            transport: Transport::new(&session.game),
            watcher: Watcher::start(folder, session.data_folder.as_deref()),
            inspector: Inspector::default(),
            gui: Gui::new(window),
            news: (KEYS.into(), Instant::now()),
            guided: None,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.transport.is_playing()
    }

    /// Stands in for a step of the session, and says whether a frame ran and is to be heard.
    pub fn tick(&mut self, session: &mut Session, live: InputRecord) -> bool {
        if let Some(loaded) = self.watcher.take() {
            self.transport.reload(session, loaded);
        }
        session.game.set_profiling(self.inspector.wants_profile());
        let ran = self.transport.tick(session, live);
        if ran {
            self.inspector.count_frame(&session.game, self.transport.frame_time);
        }
        ran
    }

    /// Says whether it has taken the event, which the game then does not get.
    pub fn window_event(
        &mut self,
        session: &mut Session,
        window: &Window,
        event: &WindowEvent,
    ) -> bool {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if self.hot_key(session, event) =>
            {
                return true;
            }
            WindowEvent::Focused(false) => self.transport.rewinding = None,
            _ => {}
        }
        self.gui.window_event(window, event)
    }

    fn hot_key(&mut self, session: &mut Session, event: &KeyEvent) -> bool {
        let (Key::Named(key), down) = (&event.logical_key, event.state.is_pressed()) else {
            return false;
        };
        let first = down && !event.repeat;
        match key {
            NamedKey::F2 if first => self.inspector.is_open ^= true,
            NamedKey::F4 if first => self.watcher.reload(),
            NamedKey::F5 if first => self.transport.obey(session, Command::TogglePause),
            NamedKey::F6 if down => self.transport.obey(session, Command::StepBack),
            NamedKey::F7 if down => self.transport.obey(session, Command::StepForward),
            NamedKey::F8 if !event.repeat => self.transport.rewinding = down.then_some(0),
            NamedKey::F9 if first => self.transport.obey(session, Command::RestartLevel),
            NamedKey::F2 | NamedKey::F4 | NamedKey::F5 | NamedKey::F8 | NamedKey::F9 => {}
            _ => return false,
        }
        true
    }

    /// Runs the panels, and gives what the window is to show. `placement` is the last picture's.
    pub fn show<'a>(
        &'a mut self,
        session: &'a mut Session,
        window: &Window,
        placement: Placement,
    ) -> (&'a Picture, Option<&'a Overlay>) {
        let status = self.status(&session.game);
        let mut wishes = inspector::Wishes::default();
        self.gui.run(window, |ui| {
            let whole = ui.available_rect_before_wrap();
            self.inspector.show(ui, &mut session.game, &self.transport, placement, &mut wishes);
            let room = ui.available_rect_before_wrap();
            if let Some(trouble) = &self.transport.trouble {
                notices::show_trouble(ui, room, trouble);
            } else if let Some(status) = &status {
                notices::show_status(ui, room, status);
            }
            whole.width() - room.width()
        });
        if wishes.edited {
            self.transport.edited(&mut session.game);
        }
        if let Some(command) = wishes.command {
            self.transport.obey(session, command);
        }
        self.guided = self.inspector.guides().draw(&session.game);
        (self.guided.as_ref().unwrap_or(session.game.picture()), self.gui.overlay())
    }

    fn status(&mut self, game: &Game) -> Option<String> {
        if let Some(news) = self.transport.news.take() {
            self.news = (news, Instant::now());
        }
        if self.transport.rewinding.is_some() {
            let left = game.frame().saturating_sub(self.transport.history.first_frame());
            Some(format!("Rewinding: {:.1} s left", left as f64 / 60.0))
        } else if self.transport.paused {
            Some(format!("Paused before frame {}    F5 play    F6 F7 step", game.frame()))
        } else {
            (self.news.1.elapsed() < NEWS_TIME).then(|| self.news.0.clone())
        }
    }
}
