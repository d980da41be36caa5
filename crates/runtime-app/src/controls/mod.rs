//! Gathers the keyboard, the mouse and gamepads into each frame's input record.

mod gamepads;
pub mod keyboard;
mod latch;
#[cfg(test)]
mod tests;

use gamepads::Seats;
pub use gamepads::{Device, PadEvent, listen};
use latch::Latch;
use runtime_core::input::{InputRecord, Key, PLAYERS};

use crate::settings::{Bindings, PadButton};

/// The devices as they are now, with what has happened since the last frame.
#[derive(Debug, Default)]
pub struct Controls {
    keys: Latch<Key>,
    typed: String,
    /// In the game's pixels, once the pointer has been in the window.
    pointer: Option<[i32; 2]>,
    pointer_is_news: bool,
    seats: Seats,
    pads: [Gamepad; PLAYERS],
}

#[derive(Debug, Default)]
struct Gamepad {
    buttons: Latch<PadButton>,
    stick: [i8; 2],
}

impl Controls {
    pub fn key(&mut self, key: Key, down: bool) {
        self.pointer_is_news |= down && matches!(key, Key::MouseLeft | Key::MouseRight);
        self.keys.set(key, down);
    }

    pub fn type_text(&mut self, text: impl Iterator<Item = char>) {
        self.typed.extend(text);
    }

    pub fn point(&mut self, at: [i32; 2]) {
        self.pointer_is_news |= self.pointer.replace(at) != Some(at);
    }

    /// Takes a gamepad's event, and says whether it asks for the settings menu.
    pub fn pad(&mut self, device: Device, event: PadEvent) -> bool {
        let Some(player) = self.seats.player(device, event) else { return false };
        let pad = &mut self.pads[player];
        match event {
            PadEvent::Connected => {}
            PadEvent::Disconnected => *pad = Gamepad::default(),
            PadEvent::Button(button, down) => pad.buttons.set(button, down),
            PadEvent::Stick(axis, lean) => pad.stick[axis] = lean,
        }
        let PadEvent::Button(pressed, true) = event else { return false };
        let chord = PadButton::MENU_CHORD;
        pressed == PadButton::HOME
            || chord.contains(&pressed) && chord.iter().all(|&part| pad.buttons.is_down(part))
    }

    /// Lets go of the keyboard and mouse, whose releases go elsewhere once the focus has.
    pub fn release_keys(&mut self) {
        self.keys.release_all();
    }

    /// Lets go of everything, so that the press that closes the menu does not reach the game.
    pub fn release_all(&mut self) {
        self.release_keys();
        self.typed.clear();
        self.pads.iter_mut().for_each(|pad| pad.buttons.release_all());
    }

    /// Starts a frame, and gives its record.
    pub fn next_frame(&mut self, bindings: &[Bindings; PLAYERS]) -> InputRecord {
        let keys = self.keys.next_frame();
        let mut record = InputRecord {
            keys: keys.iter().copied().collect(),
            pointer: self.pointer.filter(|_| self.pointer_is_news),
            typed: std::mem::take(&mut self.typed),
            ..InputRecord::default()
        };
        self.pointer_is_news = false;
        for ((out, pad), bound) in record.pads.iter_mut().zip(&mut self.pads).zip(bindings) {
            out.buttons = bound.keys.buttons(keys) | bound.pad.buttons(pad.buttons.next_frame());
            out.stick = pad.stick;
        }
        record
    }
}
