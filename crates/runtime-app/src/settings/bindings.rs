//! Which keys and pad buttons press each of a player's buttons.

use gilrs::Button as Pad;
use runtime_core::input::{Button, Buttons, Key};

/// A gamepad's button, by its place on a standard pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    Standard(Pad),
    /// The system's number for a button that no mapping knows, as on many retro pads.
    Numbered(u32),
}

impl PadButton {
    /// Opens the settings menu, as Start and Select together do on a pad that lacks it.
    pub const HOME: Self = Self::Standard(Pad::Mode);
    pub const MENU_CHORD: [Self; 2] = [Self::Standard(Pad::Start), Self::Standard(Pad::Select)];

    pub const STANDARD: [(Pad, &str); 19] = [
        (Pad::DPadUp, "Up"),
        (Pad::DPadDown, "Down"),
        (Pad::DPadLeft, "Left"),
        (Pad::DPadRight, "Right"),
        (Pad::South, "South"),
        (Pad::East, "East"),
        (Pad::West, "West"),
        (Pad::North, "North"),
        (Pad::C, "C"),
        (Pad::Z, "Z"),
        (Pad::LeftTrigger, "L1"),
        (Pad::LeftTrigger2, "L2"),
        (Pad::LeftThumb, "L3"),
        (Pad::RightTrigger, "R1"),
        (Pad::RightTrigger2, "R2"),
        (Pad::RightThumb, "R3"),
        (Pad::Start, "Start"),
        (Pad::Select, "Select"),
        (Pad::Mode, "Home"),
    ];

    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let standard = Self::STANDARD.iter().find(|(_, known)| known.eq_ignore_ascii_case(&name));
        let numbered = || name.strip_prefix("button")?.parse().ok().map(Self::Numbered);
        standard.map(|&(button, _)| Self::Standard(button)).or_else(numbered)
    }

    pub fn name(self) -> String {
        match self {
            Self::Numbered(number) => format!("Button{number}"),
            Self::Standard(button) => {
                let known = Self::STANDARD.iter().find(|(known, _)| *known == button);
                known.map_or("Button0", |(_, name)| name).to_owned()
            }
        }
    }
}

/// For each of a player's buttons, the inputs of one device that press it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<T>([Vec<T>; Button::ALL.len()]);

impl<T: Copy + PartialEq> Table<T> {
    pub fn get(&self, button: Button) -> &[T] {
        &self.0[button as usize]
    }

    pub fn set(&mut self, button: Button, inputs: Vec<T>) {
        self.0[button as usize] = inputs;
    }

    /// The buttons that are pressed while the inputs `down` are.
    pub fn buttons(&self, down: &[T]) -> Buttons {
        let pressed = |&button: &Button| self.get(button).iter().any(|input| down.contains(input));
        Button::ALL.into_iter().filter(pressed).collect()
    }

    /// Takes `input` from every button. One that is left with nothing gets `instead`, so that
    /// rebinding swaps two inputs and never strands a button.
    pub fn release(&mut self, input: T, instead: Option<T>) {
        for inputs in self.0.iter_mut().filter(|inputs| inputs.contains(&input)) {
            inputs.retain(|&bound| bound != input);
            inputs.extend(instead.filter(|&instead| inputs.is_empty() && instead != input));
        }
    }
}

/// One player's bindings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    pub keys: Table<Key>,
    pub pad: Table<PadButton>,
}

impl Bindings {
    /// What works without set-up. The two players' keys do not overlap.
    pub fn standard(player: usize) -> Self {
        use Key::*;
        #[rustfmt::skip]
        let keys: [&[Key]; 12] = match player {
            0 => [
                &[Up], &[Down], &[Left], &[Right], &[Z, Space], &[X], &[C], &[A], &[S], &[D],
                &[Enter], &[Tab],
            ],
            _ => [
                &[I], &[K], &[J], &[L], &[B], &[N], &[M], &[Y], &[U], &[O], &[P], &[Digit0],
            ],
        };
        #[rustfmt::skip]
        let pad: [&[Pad]; 12] = [
            &[Pad::DPadUp], &[Pad::DPadDown], &[Pad::DPadLeft], &[Pad::DPadRight],
            &[Pad::South], &[Pad::East], &[Pad::RightTrigger, Pad::C],
            &[Pad::West], &[Pad::North], &[Pad::LeftTrigger, Pad::Z],
            &[Pad::Start], &[Pad::Select],
        ];
        let pad = pad.map(|buttons| buttons.iter().copied().map(PadButton::Standard).collect());
        Self { keys: Table(keys.map(Vec::from)), pad: Table(pad) }
    }
}
