//! What the simulation remembers of its input, and the presses that follow from it.

use super::key::set_bits;
use super::{Button, Buttons, InputRecord, Key, Keys, PLAYERS, Pad, STICK_REACH};

/// How far a stick must lean, in percent, before it counts. Worn sticks rest at up to a quarter.
pub const DEFAULT_DEAD_ZONE: u8 = 35;

/// What one button or key is doing in this frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Press {
    /// It went down in this frame.
    pub pressed: bool,
    /// It is down, and was in the previous frame too.
    pub held: bool,
    pub released: bool,
    pub repeated: bool,
}

impl Press {
    pub fn down(self) -> bool {
        self.pressed || self.held
    }

    pub fn changed(self) -> bool {
        self.pressed || self.released
    }

    fn or(self, other: Self) -> Self {
        Self {
            pressed: self.pressed || other.pressed,
            held: self.held || other.held,
            released: self.released || other.released,
            repeated: self.repeated || other.repeated,
        }
    }
}

/// Up to `N` buttons or keys, one bit each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Switches<const N: usize> {
    now: u128,
    before: u128,
    repeated: u128,
    /// For each that is down, the frames left until it repeats.
    waits: [u32; N],
}

impl<const N: usize> Switches<N> {
    const UP: Self = Self { now: 0, before: 0, repeated: 0, waits: [0; N] };

    fn advance(&mut self, now: u128, initial_delay: u32, repeat_delay: u32) {
        (self.before, self.now, self.repeated) = (self.now, now, 0);
        for index in set_bits(now) {
            let wait =
                if self.before >> index & 1 == 0 { initial_delay } else { self.waits[index] };
            self.repeated |= u128::from(wait == 0) << index;
            self.waits[index] = wait.checked_sub(1).unwrap_or(repeat_delay);
        }
    }

    fn press(&self, mask: u128) -> Press {
        Press {
            pressed: self.now & !self.before & mask != 0,
            held: self.now & self.before & mask != 0,
            released: !self.now & self.before & mask != 0,
            repeated: self.repeated & mask != 0,
        }
    }
}

/// The input as scripts see it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InputState {
    buttons: [Switches<{ Button::ALL.len() }>; PLAYERS],
    keys: Switches<{ Key::ALL.len() }>,
    sticks: [[i8; 2]; PLAYERS],
    dead_zone: u8,
    pointer: [i32; 2],
    pointer_moved: bool,
    typed: String,
}

impl Default for InputState {
    fn default() -> Self {
        Self {
            buttons: [Switches::UP; PLAYERS],
            keys: Switches::UP,
            sticks: Default::default(),
            dead_zone: DEFAULT_DEAD_ZONE,
            pointer: [0, 0],
            pointer_moved: false,
            typed: String::new(),
        }
    }
}

impl InputState {
    /// Takes a frame's record. The first frame has no input events, so a button that is down from
    /// the start is pressed on the second. The delays are in frames.
    pub fn advance(
        &mut self,
        record: &InputRecord,
        first_frame: bool,
        initial_delay: u32,
        repeat_delay: u32,
    ) {
        self.pointer = record.pointer.unwrap_or(self.pointer);
        self.pointer_moved = record.pointer.is_some();
        if first_frame {
            return;
        }
        for (player, &Pad { buttons, stick }) in record.pads.iter().enumerate() {
            self.sticks[player] = outside_dead_zone(stick, self.dead_zone);
            let down = buttons | directions(self.sticks[player]);
            self.buttons[player].advance(down.0.into(), initial_delay, repeat_delay);
        }
        self.keys.advance(record.keys.0, initial_delay, repeat_delay);
        self.typed.clone_from(&record.typed);
    }

    /// Sets how far a stick must lean, in percent. A stick at full lean always counts.
    pub fn set_dead_zone(&mut self, percent: u8) {
        self.dead_zone = percent.min(STICK_REACH as u8 - 1);
    }

    /// A player's button. Players are 0 and 1; any other's buttons are all up.
    pub fn button(&self, player: usize, button: Button) -> Press {
        self.buttons.get(player).map(|pad| pad.press(1 << button as u32)).unwrap_or_default()
    }

    pub fn key(&self, key: Key) -> Press {
        self.keys.press(1 << key as u32)
    }

    /// Each field says whether any button or key is so.
    pub fn any(&self) -> Press {
        let buttons = self.buttons.iter().map(|pad| pad.press(u128::MAX));
        buttons.fold(self.keys.press(u128::MAX), Press::or)
    }

    /// A player's stick in percent, or the centre while it is inside the dead zone.
    pub fn stick(&self, player: usize) -> [i8; 2] {
        self.sticks.get(player).copied().unwrap_or_default()
    }

    /// The pointer, in the game's pixels from the picture's top left corner.
    pub fn pointer(&self) -> [i32; 2] {
        self.pointer
    }

    /// Whether the pointer was moved or clicked in this frame.
    pub fn pointer_moved(&self) -> bool {
        self.pointer_moved
    }

    /// The characters typed in this frame, with `\n` for Enter and `\x08` for Backspace.
    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// The ASCII code of the first key pressed in this frame, with Shift and the layout applied.
    pub fn ascii(&self) -> Option<u8> {
        match self.typed.chars().next() {
            Some('\n') => Key::Enter.ascii(),
            Some(typed) => u8::try_from(typed).ok().filter(u8::is_ascii),
            None => Keys(self.keys.now & !self.keys.before).iter().find_map(Key::ascii),
        }
    }
}

fn outside_dead_zone(stick: [i8; 2], dead_zone: u8) -> [i8; 2] {
    let [x, y] = stick.map(i32::from);
    if x * x + y * y > i32::from(dead_zone).pow(2) { stick } else { [0, 0] }
}

/// The direction buttons that a stick presses: one of eight sectors. A diagonal's is the narrower,
/// so that running with the stick a little low does not crouch.
fn directions(stick: [i8; 2]) -> Buttons {
    let [x, y] = stick.map(i32::from);
    let mut buttons = Buttons::default();
    buttons.set(if x < 0 { Button::Left } else { Button::Right }, 2 * x.abs() > y.abs());
    buttons.set(if y < 0 { Button::Up } else { Button::Down }, 2 * y.abs() > x.abs());
    buttons
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames, of the first 20, on which `question` holds while A is down during `frames`.
    fn frames_when(frames: std::ops::Range<u32>, question: fn(Press) -> bool) -> Vec<u32> {
        let mut state = InputState::default();
        let answers = (0..20).filter(|&frame| {
            let mut record = InputRecord::default();
            record.pads[1].buttons.set(Button::A, frames.contains(&frame));
            state.advance(&record, frame == 0, 5, 2);
            assert_eq!(state.button(0, Button::A), Press::default());
            assert_eq!(state.any(), state.button(1, Button::A));
            question(state.any())
        });
        answers.collect()
    }

    #[test]
    fn a_press_is_followed_by_holds_and_a_release() {
        assert_eq!(frames_when(3..6, |press| press.pressed), [3]);
        assert_eq!(frames_when(3..6, |press| press.held), [4, 5]);
        assert_eq!(frames_when(3..6, |press| press.released), [6]);
        assert_eq!(frames_when(3..6, Press::changed), [3, 6]);
        assert_eq!(frames_when(3..6, Press::down), [3, 4, 5]);
    }

    #[test]
    fn a_key_repeats_after_the_initial_delay_and_then_every_delay_plus_one() {
        assert_eq!(frames_when(3..16, |press| press.repeated), [8, 11, 14]);
    }

    #[test]
    fn the_first_frame_has_no_events() {
        assert_eq!(frames_when(0..1, Press::changed), [0; 0]);
        assert_eq!(frames_when(0..3, Press::changed), [1, 3]);
    }

    #[test]
    fn a_stick_presses_directions_only_outside_the_dead_zone() {
        let down = |stick, dead_zone| {
            let (mut state, mut record) = (InputState::default(), InputRecord::default());
            state.set_dead_zone(dead_zone);
            record.pads[0].stick = stick;
            state.advance(&record, false, 0, 0);
            Vec::from_iter(Button::ALL.into_iter().filter(|&b| state.button(0, b).down()))
        };
        assert_eq!(down([30, 0], DEFAULT_DEAD_ZONE), []);
        assert_eq!(down([30, 0], 10), [Button::Right]);
        assert_eq!(down([-90, 30], DEFAULT_DEAD_ZONE), [Button::Left]);
        assert_eq!(down([70, -70], DEFAULT_DEAD_ZONE), [Button::Up, Button::Right]);
        assert_eq!(down([0, 100], 255), [Button::Down]);
    }
}
