//! The window system's keys and mouse buttons, as the simulation's.

use runtime_core::input::Key;
use winit::event::{KeyEvent, MouseButton};
use winit::keyboard::{KeyCode, PhysicalKey};

macro_rules! translate {
    ($code:expr; $($same:ident)*; $($theirs:ident => $ours:ident),* $(,)?) => {
        match $code {
            $(KeyCode::$same => Some(Key::$same),)*
            $(KeyCode::$theirs => Some(Key::$ours),)*
            _ => None,
        }
    };
}

pub fn key(event: &KeyEvent) -> Option<Key> {
    let PhysicalKey::Code(code) = event.physical_key else { return None };
    translate! {
        code;
        Escape Enter Backspace Tab Space Delete Insert Home End PageUp PageDown
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
        Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
        Minus Backslash Semicolon Quote Backquote Comma Period Slash;
        ArrowUp => Up, ArrowDown => Down, ArrowLeft => Left, ArrowRight => Right,
        ShiftLeft => LeftShift, ShiftRight => RightShift, ControlLeft => LeftCtrl,
        ControlRight => RightCtrl, AltLeft => LeftAlt, AltRight => RightAlt,
        KeyA => A, KeyB => B, KeyC => C, KeyD => D, KeyE => E, KeyF => F, KeyG => G, KeyH => H,
        KeyI => I, KeyJ => J, KeyK => K, KeyL => L, KeyM => M, KeyN => N, KeyO => O, KeyP => P,
        KeyQ => Q, KeyR => R, KeyS => S, KeyT => T, KeyU => U, KeyV => V, KeyW => W, KeyX => X,
        KeyY => Y, KeyZ => Z,
        Equal => Equals, BracketLeft => LeftBracket, BracketRight => RightBracket,
        NumpadEnter => Enter, NumpadAdd => NumpadPlus, NumpadSubtract => NumpadMinus,
        NumpadMultiply => NumpadStar, NumpadDivide => NumpadSlash, NumpadDecimal => NumpadPeriod,
    }
}

pub fn mouse_key(button: MouseButton) -> Option<Key> {
    match button {
        MouseButton::Left => Some(Key::MouseLeft),
        MouseButton::Right => Some(Key::MouseRight),
        MouseButton::Middle => Some(Key::MouseMiddle),
        _ => None,
    }
}

/// What a key press types in the player's layout. Of a held key, only Backspace goes on typing,
/// since most held keys are playing the game.
pub fn typed(event: &KeyEvent) -> impl Iterator<Item = char> {
    let types = event.state.is_pressed() && (!event.repeat || key(event) == Some(Key::Backspace));
    let text = event.text.as_deref().filter(|_| types).unwrap_or_default();
    text.chars().filter_map(|character| match character {
        '\r' | '\n' => Key::Enter.typed(),
        '\x08' => Key::Backspace.typed(),
        _ => Some(character).filter(|character| !character.is_control()),
    })
}
