//! A player's settings for one game: the window, the volumes and both players' bindings.
//!
//! They belong to the host. The simulation sees only their effects, in the input record.

mod bindings;
mod file;

pub use bindings::{Bindings, PadButton, Table};
use runtime_core::input::PLAYERS;

/// The largest window, in multiples of the game's resolution. It fills an 8K monitor from 160x144.
pub const MAX_SCALE: u32 = 32;

pub const FULL_VOLUME: u8 = 100;

/// When presenting waits for the monitor. Each value is that of the `VSync` register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VSync {
    #[value(alias = "0")]
    Off,
    #[default]
    #[value(alias = "1")]
    Fullscreen,
    #[value(alias = "2")]
    Windowed,
    #[value(alias = "3")]
    On,
}

impl VSync {
    pub fn from_register(value: i32) -> Self {
        [Self::Off, Self::Fullscreen, Self::Windowed, Self::On][(value & 3) as usize]
    }

    pub fn applies(self, fullscreen: bool) -> bool {
        self == Self::On || self == if fullscreen { Self::Fullscreen } else { Self::Windowed }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Window {
    pub fullscreen: bool,
    /// The window's size in multiples of the game's resolution, or 0 for one that suits the monitor.
    #[serde(deserialize_with = "file::up_to::<_, _, MAX_SCALE>")]
    pub scale: u32,
    pub vsync: VSync,
    pub show_fps: bool,
}

/// Volumes in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volume {
    #[serde(deserialize_with = "file::percent")]
    pub master: u8,
    #[serde(deserialize_with = "file::percent")]
    pub music: u8,
    #[serde(deserialize_with = "file::percent")]
    pub effects: u8,
}

impl Default for Volume {
    fn default() -> Self {
        Self { master: FULL_VOLUME, music: FULL_VOLUME, effects: FULL_VOLUME }
    }
}

impl Volume {
    /// The gains of music and of effects. They are squared, so that even steps sound even.
    pub fn gains(self) -> [f32; 2] {
        let gain = |percent| (f32::from(percent) / f32::from(FULL_VOLUME)).powi(2);
        [self.music, self.effects].map(|percent| gain(self.master) * gain(percent))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub window: Window,
    pub volume: Volume,
    pub players: [Bindings; PLAYERS],
}

impl Default for Settings {
    fn default() -> Self {
        let players = std::array::from_fn(Bindings::standard);
        Self { window: Window::default(), volume: Volume::default(), players }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_vsync_mode_applies_where_its_register_value_says() {
        let applies = |value| [false, true].map(|full| VSync::from_register(value).applies(full));
        let windowed_and_fullscreen = [[false, false], [false, true], [true, false], [true, true]];
        assert_eq!([0, 1, 2, 3].map(applies), windowed_and_fullscreen);
    }
}
