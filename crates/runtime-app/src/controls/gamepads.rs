//! Gamepads: a thread that listens to gilrs, and the seats that say whose pad is whose.
//!
//! Opening gilrs scans every device, so it happens on that thread and never delays a frame.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
use runtime_core::input::{PLAYERS, STICK_REACH};

use crate::settings::PadButton;

/// Sticks are read in steps of this many percent, so that a trembling one does not fill a replay.
const STICK_STEP: f32 = 5.0;

/// Keeps the thread from spinning on a system whose wait for an event returns at once.
const RETRY_AFTER: Duration = Duration::from_millis(4);

/// Which pad an event is from. A system may give it a new number when it is plugged in again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Device {
    pub number: usize,
    pub model: [u8; 16],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadEvent {
    Connected,
    Disconnected,
    Button(PadButton, bool),
    /// The left stick's axis (0 for x) and its new position.
    Stick(usize, i8),
}

/// Starts listening. Where there is no gamepad support, no event ever comes.
pub fn listen() -> Receiver<(Device, PadEvent)> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || match GilrsBuilder::new().with_force_feedback(false).build() {
        Ok(gilrs) => drop(forward(gilrs, &sender)),
        Err(error) => log::info!("no gamepads: {error}"),
    });
    receiver
}

/// Passes events on until the receiver has gone.
fn forward(mut gilrs: Gilrs, sender: &Sender<(Device, PadEvent)>) -> Option<()> {
    let device = |pad: gilrs::Gamepad| Device { number: pad.id().into(), model: pad.uuid() };
    for (_, pad) in gilrs.gamepads() {
        sender.send((device(pad), PadEvent::Connected)).ok()?;
    }
    loop {
        let Some(gilrs::Event { id, event, .. }) = gilrs.next_event_blocking(None) else {
            std::thread::sleep(RETRY_AFTER);
            continue;
        };
        if let Some(event) = translate(event) {
            sender.send((device(gilrs.gamepad(id)), event)).ok()?;
        }
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    let button = |button, code: gilrs::ev::Code| match button {
        Button::Unknown => PadButton::Numbered(code.into_u32()),
        known => PadButton::Standard(known),
    };
    let lean =
        |value: f32| ((value * f32::from(STICK_REACH) / STICK_STEP).round() * STICK_STEP) as i8;
    Some(match event {
        EventType::Connected => PadEvent::Connected,
        EventType::Disconnected => PadEvent::Disconnected,
        EventType::ButtonPressed(which, code) => PadEvent::Button(button(which, code), true),
        EventType::ButtonReleased(which, code) => PadEvent::Button(button(which, code), false),
        EventType::AxisChanged(Axis::LeftStickX, x, _) => PadEvent::Stick(0, lean(x)),
        EventType::AxisChanged(Axis::LeftStickY, y, _) => PadEvent::Stick(1, lean(-y)),
        _ => return None,
    })
}

/// Which pad each player has. A seat remembers its last pad, and no pad is moved while it is
/// plugged in, so that one player's loose cable never swaps the players.
#[derive(Debug, Default)]
pub struct Seats {
    last: [Option<Device>; PLAYERS],
    taken: [bool; PLAYERS],
}

impl Seats {
    /// The player whose pad sent this. A pad with no seat takes a free one when it is plugged in
    /// or when one of its buttons is pressed.
    pub fn player(&mut self, device: Device, event: PadEvent) -> Option<usize> {
        let holds = |&seat: &usize| {
            self.taken[seat] && self.last[seat].is_some_and(|last| last.number == device.number)
        };
        let wants_seat = matches!(event, PadEvent::Connected | PadEvent::Button(_, true));
        let seated = (0..PLAYERS).find(holds);
        let seat = seated.or_else(|| self.free_seat(device).filter(|_| wants_seat))?;
        self.last[seat] = Some(device);
        self.taken[seat] = event != PadEvent::Disconnected;
        Some(seat)
    }

    /// The pad's own old seat, else one last held by its model, else the first.
    fn free_seat(&self, device: Device) -> Option<usize> {
        (0..PLAYERS).filter(|&seat| !self.taken[seat]).min_by_key(|&seat| {
            let last = self.last[seat];
            (last != Some(device), last.map(|last| last.model) != Some(device.model))
        })
    }
}
