//! The keyboard's keys and the mouse's buttons, for games that need more than a pad.
//!
//! A key is a place on the keyboard, named for what a US layout prints there. What the player's
//! own layout types arrives separately, as text.

macro_rules! keys {
    ($($name:ident = $ascii:expr,)*) => {
        /// A key or a mouse button. Scripts number them in this order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Key { $($name),* }

        impl Key {
            pub const ALL: &[Key] = &[$(Key::$name),*];
            /// The members of the scripts' `Key` enum.
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];
            const ASCII: &[u8] = &[$($ascii),*];
        }
    };
}

keys! {
    Escape = 27, Enter = 13, Backspace = 8, Tab = 9, Space = 32, Delete = 127, Up = 0, Down = 0,
    Left = 0, Right = 0, Insert = 0, Home = 0, End = 0, PageUp = 0, PageDown = 0, LeftShift = 0,
    RightShift = 0, LeftCtrl = 0, RightCtrl = 0, LeftAlt = 0, RightAlt = 0, F1 = 0, F2 = 0,
    F3 = 0, F4 = 0, F5 = 0, F6 = 0, F7 = 0, F8 = 0, F9 = 0, F10 = 0, F11 = 0, F12 = 0, A = b'a',
    B = b'b', C = b'c', D = b'd', E = b'e', F = b'f', G = b'g', H = b'h', I = b'i', J = b'j',
    K = b'k', L = b'l', M = b'm', N = b'n', O = b'o', P = b'p', Q = b'q', R = b'r', S = b's',
    T = b't', U = b'u', V = b'v', W = b'w', X = b'x', Y = b'y', Z = b'z', Digit0 = b'0',
    Digit1 = b'1', Digit2 = b'2', Digit3 = b'3', Digit4 = b'4', Digit5 = b'5', Digit6 = b'6',
    Digit7 = b'7', Digit8 = b'8', Digit9 = b'9', Minus = b'-', Equals = b'=',
    LeftBracket = b'[', RightBracket = b']', Backslash = b'\\', Semicolon = b';', Quote = b'\'',
    Backquote = b'`', Comma = b',', Period = b'.', Slash = b'/', Numpad0 = b'0', Numpad1 = b'1',
    Numpad2 = b'2', Numpad3 = b'3', Numpad4 = b'4', Numpad5 = b'5', Numpad6 = b'6',
    Numpad7 = b'7', Numpad8 = b'8', Numpad9 = b'9', NumpadPlus = b'+', NumpadMinus = b'-',
    NumpadStar = b'*', NumpadSlash = b'/', NumpadPeriod = b'.', MouseLeft = 0, MouseRight = 0,
    MouseMiddle = 0, WheelUp = 0, WheelDown = 0,
}

const _: () = assert!(Key::ALL.len() <= u128::BITS as usize, "a set of keys is one u128");

impl Key {
    pub fn from_index(index: usize) -> Option<Self> {
        Self::ALL.get(index).copied()
    }

    /// Finds a key by its name, in any letter case and with or without underscores, or by the
    /// character that it types.
    pub fn from_name(name: &str) -> Option<Self> {
        let plain = name.replace('_', "").to_ascii_lowercase();
        let plain = match plain.as_str() {
            "esc" => "escape",
            "return" => "enter",
            other => other,
        };
        Self::ALL.iter().copied().find(|key| {
            key.name().eq_ignore_ascii_case(plain)
                || key.ascii().is_some_and(|code| plain.as_bytes() == [code])
        })
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The key's ASCII code, without Shift. Enter's is 13.
    pub fn ascii(self) -> Option<u8> {
        Some(Self::ASCII[self as usize]).filter(|&code| code != 0)
    }

    /// What the key adds to a frame's typed text on a US layout: its printable character, `\n`
    /// for Enter or `\x08` for Backspace.
    pub fn typed(self) -> Option<char> {
        match self {
            Key::Enter => Some('\n'),
            Key::Backspace => Some('\x08'),
            _ => self.ascii().map(char::from).filter(|typed| !typed.is_control()),
        }
    }
}

/// A set of keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keys(pub(super) u128);

impl Keys {
    pub fn contains(self, key: Key) -> bool {
        self.0 >> key as u32 & 1 == 1
    }

    pub fn set(&mut self, key: Key, down: bool) {
        self.0 = self.0 & !(1 << key as u32) | u128::from(down) << key as u32;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The keys of this set that are not in `other`.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Key> {
        set_bits(self.0).map(|index| Key::ALL[index])
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        Self(keys.into_iter().fold(0, |bits, key| bits | 1 << key as u32))
    }
}

impl std::ops::BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The positions of the ones in `bits`, lowest first.
pub(super) fn set_bits(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
