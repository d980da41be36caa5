use runtime_core::input::{Button, Buttons};

use super::*;
use crate::settings::Settings;

const SOUTH: PadButton = PadButton::Standard(gilrs::Button::South);

fn device(number: usize, model: u8) -> Device {
    Device { number, model: [model; 16] }
}

fn frame(controls: &mut Controls) -> InputRecord {
    controls.next_frame(&Settings::default().players)
}

/// The player whose A button a tap on this pad presses.
fn player_of(controls: &mut Controls, pad: Device) -> Option<usize> {
    controls.pad(pad, PadEvent::Button(SOUTH, true));
    controls.pad(pad, PadEvent::Button(SOUTH, false));
    let player = frame(controls).pads.iter().position(|pad| pad.buttons.contains(Button::A));
    assert_eq!(frame(controls), InputRecord::default());
    player
}

fn with_pads(pads: &[Device]) -> Controls {
    let mut controls = Controls::default();
    for &pad in pads {
        controls.pad(pad, PadEvent::Connected);
    }
    controls
}

#[test]
fn each_player_has_keys_without_set_up() {
    let mut controls = Controls::default();
    [Key::Right, Key::Space, Key::J].into_iter().for_each(|key| controls.key(key, true));
    let expected = [&[Button::Right, Button::A][..], &[Button::Left]];
    let expected = expected.map(|buttons| Buttons::from_iter(buttons.iter().copied()));
    assert_eq!(frame(&mut controls).pads.map(|pad| pad.buttons), expected);
}

#[test]
fn no_key_sticks_after_the_focus_is_lost() {
    let mut controls = Controls::default();
    controls.key(Key::Right, true);
    frame(&mut controls);
    controls.release_keys();
    assert_eq!(frame(&mut controls), InputRecord::default());
}

#[test]
fn the_pointer_is_reported_when_it_moves_or_clicks() {
    let mut controls = Controls::default();
    controls.point([3, 4]);
    assert_eq!(frame(&mut controls).pointer, Some([3, 4]));
    controls.point([3, 4]);
    assert_eq!(frame(&mut controls).pointer, None);
    controls.key(Key::MouseLeft, true);
    assert_eq!(frame(&mut controls).pointer, Some([3, 4]));
}

#[test]
fn a_pad_keeps_its_player_through_any_number_of_reconnections() {
    let (first, second) = (device(0, 1), device(1, 1));
    let mut controls = with_pads(&[first, second]);
    for _ in 0..5 {
        controls.pad(first, PadEvent::Disconnected);
        assert_eq!(player_of(&mut controls, second), Some(1));
        controls.pad(second, PadEvent::Disconnected);
        controls.pad(second, PadEvent::Connected);
        controls.pad(first, PadEvent::Connected);
        assert_eq!([first, second].map(|pad| player_of(&mut controls, pad)), [Some(0), Some(1)]);
    }
}

#[test]
fn a_pad_that_comes_back_under_a_new_number_is_known_by_its_model() {
    let pads = [device(0, 1), device(1, 2)];
    let mut controls = with_pads(&pads);
    for pad in pads {
        controls.pad(pad, PadEvent::Disconnected);
    }
    controls.pad(device(7, 2), PadEvent::Connected);
    assert_eq!(player_of(&mut controls, device(7, 2)), Some(1));
}

#[test]
fn a_third_pad_waits_for_a_free_seat() {
    let pads = [device(0, 1), device(1, 2), device(2, 3)];
    let mut controls = with_pads(&pads);
    assert_eq!(player_of(&mut controls, pads[2]), None);
    controls.pad(pads[0], PadEvent::Disconnected);
    assert_eq!(player_of(&mut controls, pads[2]), Some(0));
}

#[test]
fn a_stick_presses_no_button_and_an_unplugged_pad_lets_go() {
    let pad = device(0, 1);
    let mut controls = with_pads(&[pad]);
    assert!(!controls.pad(pad, PadEvent::Stick(1, -100)), "a stick opens no menu");
    let leaning = frame(&mut controls).pads[0];
    assert_eq!((leaning.stick, leaning.buttons), ([0, -100], Buttons::default()));
    controls.pad(pad, PadEvent::Button(SOUTH, true));
    frame(&mut controls);
    controls.pad(pad, PadEvent::Disconnected);
    assert_eq!(frame(&mut controls), InputRecord::default());
}

#[test]
fn home_or_start_with_select_asks_for_the_menu() {
    let pad = device(0, 1);
    let [start, select] = PadButton::MENU_CHORD;
    let mut controls = with_pads(&[pad]);
    let presses = [start, SOUTH, select, PadButton::HOME];
    let asks = presses.map(|button| controls.pad(pad, PadEvent::Button(button, true)));
    assert_eq!(asks, [false, false, true, true]);
}
