//! The twelve buttons that each player has, whatever device they are bound to.

/// A player's button. Scripts number them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    C,
    X,
    Y,
    Z,
    Start,
    Select,
}

impl Button {
    pub const ALL: [Button; 12] = {
        use Button::*;
        [Up, Down, Left, Right, A, B, C, X, Y, Z, Start, Select]
    };

    /// The members of the scripts' `Button` enum.
    pub const NAMES: &[&str] =
        &["Up", "Down", "Left", "Right", "A", "B", "C", "X", "Y", "Z", "Start", "Select"];

    pub fn from_index(index: usize) -> Option<Self> {
        Self::ALL.get(index).copied()
    }

    /// Finds a button by its name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|button| button.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A set of one player's buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons(pub(super) u16);

impl Buttons {
    pub fn contains(self, button: Button) -> bool {
        self.0 >> button as u16 & 1 == 1
    }

    pub fn set(&mut self, button: Button, down: bool) {
        self.0 = self.0 & !(1 << button as u16) | u16::from(down) << button as u16;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Button> {
        Button::ALL.into_iter().filter(move |&button| self.contains(button))
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        Self(buttons.into_iter().fold(0, |bits, button| bits | 1 << button as u16))
    }
}

impl std::ops::BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
