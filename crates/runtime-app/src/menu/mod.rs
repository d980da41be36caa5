//! The settings menu that every game has. It belongs to the host: the game stands still behind it
//! and never sees its input.
//!
//! It has a main page and a page of bindings for each player. It is driven by input records, like
//! a game, so the keyboard, pads and the mouse all work in the same way.

mod canvas;
mod paint;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use runtime_core::input::{Button, InputRecord, InputState, Key, PLAYERS, Press};

use crate::settings::{Bindings, FULL_VOLUME, MAX_SCALE, PadButton, Settings, VSync, Window};

/// The frames before a held direction repeats, and between repeats.
const REPEAT_DELAYS: (u32, u32) = (18, 4);

/// How long the menu waits for a new binding. A pad has no Escape key to give up with.
const LISTEN_FRAMES: u32 = 5 * 60;

const VOLUME_STEP: i32 = 10;

/// What the player wants after a frame in which the menu changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Stay,
    Resume,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Row {
    Resume,
    Fullscreen,
    Scale,
    VSync,
    ShowFps,
    Master,
    Music,
    Effects,
    Controls(usize),
    Quit,
    Binding(usize, Button),
    Reset(usize),
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    Keyboard,
    Gamepad,
}

pub struct Menu {
    /// The player whose bindings show, or none for the main page.
    player: Option<usize>,
    row: usize,
    column: Column,
    /// While it waits for a new binding, the frames left.
    listening: Option<u32>,
    /// The fixed scales on offer: those at which both the menu fits the window, and that the monitor.
    scales: RangeInclusive<u32>,
    /// Which way a click changes the row under the mouse, if it is over one.
    click: Option<i32>,
    input: InputState,
}

impl Menu {
    pub fn new(resolution: [u32; 2], largest_scale: u32) -> Self {
        let smallest = paint::smallest_scale(resolution);
        Self {
            player: None,
            row: 0,
            column: Column::Keyboard,
            listening: None,
            scales: smallest..=largest_scale.max(smallest).min(MAX_SCALE),
            click: None,
            input: InputState::default(),
        }
    }

    /// Takes a frame's input. With no choice, nothing has changed.
    pub fn step(
        &mut self,
        record: &InputRecord,
        window: &mut Window,
        settings: &mut Settings,
    ) -> Option<Choice> {
        self.input.advance(record, false, REPEAT_DELAYS.0, REPEAT_DELAYS.1);
        if let Some(frames) = self.listening {
            self.listening = frames.checked_sub(1);
            return (frames % 60 == 0).then_some(Choice::Stay);
        }
        let pressed = |key| self.input.key(key).pressed;
        let click = self.click.filter(|_| pressed(Key::MouseLeft));
        let wheel = i32::from(pressed(Key::WheelDown)) - i32::from(pressed(Key::WheelUp));
        let down = self.lean(Button::Up, Button::Down) + wheel;
        let right = self.lean(Button::Left, Button::Right);
        if pressed(Key::Escape) || pressed(Key::MouseRight) || self.pressed(Button::B) {
            return Some(self.back());
        }
        if click.is_some() || self.pressed(Button::A) || self.pressed(Button::Start) {
            return Some(self.choose(click.unwrap_or(1), window, settings));
        }
        // A thumb that rolls onto a diagonal must not change the row that it is passing.
        if down != 0 {
            self.row = wrap(self.row, down, self.rows().len());
        } else if right != 0 {
            self.adjust(right, window, settings);
        }
        (down != 0 || right != 0).then_some(Choice::Stay)
    }

    /// Offers a pressed key as the binding that is being waited for. Says whether it was taken.
    pub fn offer_key(&mut self, key: Key, settings: &mut Settings) -> bool {
        let Some((player, button)) = self.stop_listening() else { return false };
        if self.column == Column::Keyboard && key != Key::Escape {
            let old = settings.players[player].keys.get(button).first().copied();
            settings.players.iter_mut().for_each(|bindings| bindings.keys.release(key, old));
            settings.players[player].keys.set(button, vec![key]);
        }
        true
    }

    /// As `offer_key`. The players' pads are separate, so both may use the same button.
    pub fn offer_pad_button(&mut self, pressed: PadButton, settings: &mut Settings) -> bool {
        let Some((player, button)) = self.stop_listening() else { return false };
        if self.column == Column::Gamepad && pressed != PadButton::HOME {
            let pad = &mut settings.players[player].pad;
            pad.release(pressed, pad.get(button).first().copied());
            pad.set(button, vec![pressed]);
        }
        true
    }

    fn stop_listening(&mut self) -> Option<(usize, Button)> {
        match (self.listening.take()?, self.selected()) {
            (_, Row::Binding(player, button)) => Some((player, button)),
            _ => None,
        }
    }

    fn rows(&self) -> Vec<Row> {
        use Row::*;
        match self.player {
            Some(player) => {
                let bindings = Button::ALL.into_iter().map(|button| Binding(player, button));
                bindings.chain([Reset(player), Back]).collect()
            }
            None => [Resume, Fullscreen, Scale, VSync, ShowFps, Master, Music, Effects]
                .into_iter()
                .chain((0..PLAYERS).map(Controls))
                .chain([Quit])
                .collect(),
        }
    }

    fn selected(&self) -> Row {
        self.rows()[self.row]
    }

    fn any_player(&self, button: Button, question: fn(Press) -> bool) -> bool {
        (0..PLAYERS).any(|player| question(self.input.button(player, button)))
    }

    fn pressed(&self, button: Button) -> bool {
        self.any_player(button, |press| press.pressed)
    }

    /// -1, 0 or 1, for two opposite directions that repeat while held.
    fn lean(&self, less: Button, more: Button) -> i32 {
        let fires = |button| self.any_player(button, |press| press.pressed || press.repeated);
        i32::from(fires(more)) - i32::from(fires(less))
    }

    fn back(&mut self) -> Choice {
        let Some(player) = self.player.take() else { return Choice::Resume };
        self.row = self.rows().iter().position(|&row| row == Row::Controls(player)).unwrap_or(0);
        Choice::Stay
    }

    fn choose(&mut self, by: i32, window: &mut Window, settings: &mut Settings) -> Choice {
        match self.selected() {
            Row::Resume | Row::Back => return self.back(),
            Row::Quit => return Choice::Quit,
            Row::Controls(player) => (self.player, self.row) = (Some(player), 0),
            Row::Binding(..) => self.listening = Some(LISTEN_FRAMES - 1),
            Row::Reset(player) => settings.players[player] = Bindings::standard(player),
            _ => self.adjust(by, window, settings),
        }
        Choice::Stay
    }

    fn adjust(&mut self, by: i32, window: &mut Window, settings: &mut Settings) {
        let turn = |volume: &mut u8| {
            *volume = (i32::from(*volume) + by * VOLUME_STEP).clamp(0, FULL_VOLUME.into()) as u8;
        };
        match self.selected() {
            Row::Fullscreen => window.fullscreen ^= true,
            Row::ShowFps => window.show_fps ^= true,
            Row::VSync => window.vsync = VSync::from_register(window.vsync as i32 + by),
            Row::Scale => {
                let scales = Vec::from_iter(std::iter::once(0).chain(self.scales.clone()));
                let now = scales.iter().position(|&scale| scale == window.scale).unwrap_or(0);
                window.scale = scales[wrap(now, by, scales.len())];
            }
            Row::Master => turn(&mut settings.volume.master),
            Row::Music => turn(&mut settings.volume.music),
            Row::Effects => turn(&mut settings.volume.effects),
            Row::Binding(..) => {
                self.column = if by < 0 { Column::Keyboard } else { Column::Gamepad }
            }
            Row::Resume | Row::Controls(_) | Row::Quit | Row::Reset(_) | Row::Back => {}
        }
    }
}

fn wrap(index: usize, by: i32, length: usize) -> usize {
    (index as i32 + by).rem_euclid(length as i32) as usize
}
