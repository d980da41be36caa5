//! Plays a game in a window.
//!
//! Frames run when the game's own clock says, and are presented when the window system asks, so
//! neither the monitor's rate nor a hidden window changes the game's speed. This file has the loop;
//! `events` has what the player's keys and the menu do to it.

mod display;
mod events;
mod pacing;

use std::sync::mpsc::Receiver;
use std::time::Instant;

use display::{Display, cannot_open};
use pacing::{FRAME, Lateness, Pacer, RateMeter};
use runtime_core::registers::{FRAME_LOCK, GAME_FLAGS, VSYNC};
use runtime_core::sound::Volumes;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::ModifiersState;
use winit::window::WindowId;

use crate::audio::Speaker;
use crate::cli::Run;
use crate::console::Fallible;
use crate::controls::{self, Controls, Device, PadEvent};
use crate::dev::Dev;
use crate::menu::Menu;
use crate::session::Session;
use crate::settings::{self, Settings, VSync};

pub fn play(session: &mut Session, options: &Run) -> Fallible {
    let event_loop = EventLoop::new().map_err(cannot_open)?;
    let mut app = App { options, session: Some(session), host: None, outcome: Ok(()) };
    event_loop.run_app(&mut app).map_err(cannot_open)?;
    app.outcome
}

/// Answers winit, which allows a window only once its loop runs.
struct App<'a> {
    options: &'a Run,
    session: Option<&'a mut Session>,
    host: Option<Host<'a>>,
    outcome: Fallible,
}

impl<'a> App<'a> {
    /// Does something with the open window, and ends the loop if the run then is over.
    fn with_host(&mut self, event_loop: &ActiveEventLoop, act: impl FnOnce(&mut Host) -> Fallible) {
        if let Some(host) = self.host.as_mut().filter(|_| !event_loop.exiting()) {
            self.outcome = act(host);
            if self.outcome.is_err() || host.closed {
                event_loop.exit();
            }
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.session.take().map(|session| Host::open(event_loop, session, self.options)) {
            Some(Ok(host)) => self.host = Some(host),
            Some(Err(faults)) => {
                self.outcome = Err(faults);
                event_loop.exit();
            }
            None => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_host(event_loop, |host| host.window_event(&event));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.with_host(event_loop, |host| {
            host.run_due_frames()?;
            let wait = ControlFlow::WaitUntil(host.pacer.deadline());
            event_loop.set_control_flow(if host.is_locked() { wait } else { ControlFlow::Poll });
            Ok(())
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(mut host) = self.host.take() {
            host.save_settings();
            log::debug!("pacing: {}", host.lateness);
        }
    }
}

/// A running game with its window and devices.
struct Host<'a> {
    session: &'a mut Session,
    display: Display,
    speaker: Option<Speaker>,
    controls: Controls,
    pad_events: Receiver<(Device, PadEvent)>,
    modifiers: ModifiersState,
    /// When the mouse last moved, while its pointer shows.
    pointer_shown: Option<Instant>,
    settings: Settings,
    saved_settings: Settings,
    /// The window's scale, which the command line may have set for this run alone.
    scale: u32,
    menu: Option<Menu>,
    dev: Option<Dev>,
    pacer: Pacer,
    meter: RateMeter,
    lateness: Lateness,
    presented: Instant,
    closed: bool,
}

impl<'a> Host<'a> {
    fn open(
        event_loop: &ActiveEventLoop,
        session: &'a mut Session,
        options: &Run,
    ) -> Fallible<Self> {
        let (speaker, pad_events) = ((!options.mute).then(Speaker::open), controls::listen());
        let settings = session.data_folder.as_deref().map(Settings::load).unwrap_or_default();
        let wanted = settings::Window {
            fullscreen: options.fullscreen || settings.window.fullscreen && options.scale.is_none(),
            scale: options.scale.unwrap_or(settings.window.scale),
            vsync: options.vsync.unwrap_or(settings.window.vsync),
            show_fps: options.fps || settings.window.show_fps,
        };
        if wanted.vsync != VSync::default() {
            session.feed.set_register(VSYNC, wanted.vsync as i32);
        }
        if wanted.show_fps {
            session.feed.set_register(GAME_FLAGS, 1);
        }
        let game = &session.game.content().assets.game;
        let display = Display::open(event_loop, game, wanted, options.renderer.into())?;
        let dev = options.dev.then(|| Dev::new(session, &display.window));
        let now = Instant::now();
        let mut host = Self {
            session,
            display,
            speaker,
            controls: Controls::default(),
            pad_events,
            modifiers: ModifiersState::empty(),
            pointer_shown: Some(now),
            saved_settings: settings.clone(),
            settings,
            scale: wanted.scale,
            menu: None,
            dev,
            pacer: Pacer::new(now),
            meter: RateMeter::new(now),
            lateness: Lateness::default(),
            presented: now,
            closed: false,
        };
        host.apply_volume();
        Ok(host)
    }

    fn is_locked(&self) -> bool {
        let is_stopped = self.dev.as_ref().is_some_and(|dev| !dev.is_playing());
        self.menu.is_some() || is_stopped || self.session.register(FRAME_LOCK) == 0
    }

    fn run_due_frames(&mut self) -> Fallible {
        let now = Instant::now();
        if !self.is_locked() {
            self.pacer = Pacer::new(now);
        }
        let deadline = self.pacer.deadline();
        let mut drawn = false;
        for frame in 0..self.pacer.take_due(now) {
            self.take_pad_events();
            if self.menu.is_some() {
                drawn |= self.step_menu();
            } else if self.session.is_over() {
                // Ending only now lets the last frame be presented.
                self.closed = true;
            } else {
                self.lateness.count((deadline + FRAME * frame).elapsed());
                drawn |= self.step_game()?;
            }
        }
        self.display.follow_vsync(VSync::from_register(self.session.register(VSYNC)));
        self.hide_idle_pointer(now);
        // Unlocked, the game must not wait for the monitor after every frame.
        let too_soon = self.display.presenter.waits_for_vsync() && now < self.presented + FRAME;
        if drawn && (self.is_locked() || !too_soon) {
            self.display.window.request_redraw();
        }
        Ok(())
    }

    /// Runs one frame of the game, and says whether it was drawn.
    fn step_game(&mut self) -> Fallible<bool> {
        if let Some(rate) = self.meter.count(Instant::now()) {
            self.session.game.set_fps(rate);
        }
        let was_replayed = self.session.feed.is_replaying();
        let live = self.controls.next_frame(&self.settings.players);
        let (ran, drawn) = match &mut self.dev {
            Some(dev) => (dev.tick(self.session, live), true),
            None => (true, self.session.step(live, true)?),
        };
        if let Some(speaker) = self.speaker.as_mut().filter(|_| ran) {
            speaker.submit(self.session.game.sound());
        }
        // Nobody is there to close a menu that a replay opens.
        if ran && self.session.game.output().opens_settings && !was_replayed {
            self.toggle_menu();
        }
        Ok(drawn)
    }

    fn present(&mut self) -> Fallible {
        let window = self.menu.is_some().then(|| self.window_now());
        let menu = self.menu.as_ref().zip(window);
        let overlay =
            menu.map(|(menu, window)| menu.paint(self.display.size(), window, &self.settings));
        let Display { window, presenter, .. } = &self.display;
        let (picture, overlay) = match self.dev.as_mut().filter(|_| overlay.is_none()) {
            Some(dev) => dev.show(self.session, window, presenter.placement()),
            None => (self.session.game.picture(), overlay.as_ref()),
        };
        self.display.present(picture, overlay)?;
        self.presented = Instant::now();
        Ok(())
    }

    fn apply_volume(&mut self) {
        let [music, effects] = self.settings.volume.gains();
        if let Some(speaker) = &mut self.speaker {
            speaker.set_volumes(Volumes { music, effects });
        }
    }

    fn save_settings(&mut self) {
        let changed = self.settings != self.saved_settings;
        if let Some(folder) = self.session.data_folder.as_ref().filter(|_| changed) {
            self.settings.save(folder);
            self.saved_settings.clone_from(&self.settings);
        }
    }
}
