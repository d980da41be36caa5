//! `settings.toml`, which the menu writes and a player may edit.
//!
//! Every key is optional, so a file from an older version always opens. A file that cannot be read
//! never stops a game: it is reported, the defaults apply, and it is set aside before a new one is
//! written.

use std::collections::BTreeMap;
use std::path::Path;

use clap::ValueEnum;
use runtime_core::assets::decode_text;
use runtime_core::diagnostic::{Diagnostic, Place, nearest};
use runtime_core::input::{Button, Key};
use serde::de::{Deserialize, Deserializer, Error};

use super::{Bindings, FULL_VOLUME, PadButton, Settings, Table, Volume, Window};
use crate::console::{self, cannot};
use crate::store;

const FILE_NAME: &str = "settings.toml";
const VERSION: u32 = 1;

impl Settings {
    /// The settings kept in `folder`, or the defaults.
    pub fn load(folder: &Path) -> Self {
        read(&folder.join(FILE_NAME)).unwrap_or_else(|fault| {
            let mut warning = Diagnostic::warning(&fault.message);
            if let Some(place) = &fault.place {
                warning = warning.at(place.clone());
            }
            console::report(&warning.note("the default settings apply"));
            Self::default()
        })
    }

    pub fn save(&self, folder: &Path) {
        let path = folder.join(FILE_NAME);
        let write = || {
            if path.exists() && read(&path).is_err() {
                let aside = store::set_aside(&path)?;
                console::warn(format!("the unreadable settings are kept as `{}`", aside.display()));
            }
            store::write_atomically(folder, FILE_NAME, self.text().as_bytes())
        };
        if let Err(error) = write() {
            console::warn(&cannot("write", &path, error).message);
        }
    }

    fn text(&self) -> String {
        let Window { fullscreen, scale, vsync, show_fps } = self.window;
        let Volume { master, music, effects } = self.volume;
        let vsync = vsync.to_possible_value().expect("no mode is hidden");
        let vsync = vsync.get_name();
        let mut text = format!(
            "# The settings menu (F1 in the game) rewrites this file. Every key is optional.\n\
             version = {VERSION}\n\n\
             [window]\n\
             fullscreen = {fullscreen}\n\
             scale = {scale} # times the game's resolution, or 0 to suit the monitor\n\
             vsync = \"{vsync}\" # off, fullscreen, windowed or on\n\
             show_fps = {show_fps}\n\n\
             [volume] # 0 to 100\n\
             master = {master}\nmusic = {music}\neffects = {effects}\n"
        );
        for (player, Bindings { keys, pad }) in (1..).zip(&self.players) {
            text += &format!("\n[player{player}.keys]\n{}", table_text(keys));
            text += &format!("\n[player{player}.pad]\n{}", table_text(pad));
        }
        text
    }
}

fn table_text<T: Name + Copy + PartialEq>(table: &Table<T>) -> String {
    let line = |button: Button| {
        let names = Vec::from_iter(table.get(button).iter().map(Name::text));
        format!("{} = {}\n", button.name().to_ascii_lowercase(), toml::Value::from(names))
    };
    Button::ALL.map(line).concat()
}

fn read(path: &Path) -> Result<Settings, Diagnostic> {
    let name = path.display().to_string();
    match std::fs::read(path) {
        Ok(bytes) => parse(&name, &decode_text(&name, &bytes)?),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(Settings::default()),
        Err(error) => Err(cannot("read", path, error)),
    }
}

fn parse(path: &str, text: &str) -> Result<Settings, Diagnostic> {
    let file: File = toml::from_str(text).map_err(|error| {
        let place = Place::span(path, text, error.span().unwrap_or_default());
        Diagnostic::error(error.message()).at(place)
    })?;
    if file.version > VERSION {
        let message =
            format!("these settings are of version {}, from a newer hblank", file.version);
        return Err(Diagnostic::error(message).at(Place::file(path)));
    }
    let mut settings = Settings { window: file.window, volume: file.volume, ..Settings::default() };
    for (bindings, player) in settings.players.iter_mut().zip([file.player1, file.player2]) {
        fill(&mut bindings.keys, player.keys);
        fill(&mut bindings.pad, player.pad);
    }
    Ok(settings)
}

fn fill<T: Copy + PartialEq>(table: &mut Table<T>, rows: Rows<T>) {
    for (Named(button), inputs) in rows {
        table.set(button, inputs.into_iter().map(|Named(input)| input).collect());
    }
}

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    version: u32,
    window: Window,
    volume: Volume,
    player1: Player,
    player2: Player,
}

type Rows<T> = BTreeMap<Named<Button>, Vec<Named<T>>>;

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Player {
    keys: Rows<Key>,
    pad: Rows<PadButton>,
}

/// Something that the file calls by a name.
trait Name: Sized {
    const KIND: &str;
    fn parse(name: &str) -> Option<Self>;
    fn text(&self) -> String;
    fn names() -> Vec<&'static str>;
}

macro_rules! name {
    ($type:ty, $kind:literal, $names:expr) => {
        impl Name for $type {
            const KIND: &str = $kind;

            fn parse(name: &str) -> Option<Self> {
                Self::from_name(name)
            }

            fn text(&self) -> String {
                self.name().into()
            }

            fn names() -> Vec<&'static str> {
                $names.to_vec()
            }
        }
    };
}

name!(Button, "button", Button::NAMES);
name!(Key, "key", Key::NAMES);
name!(PadButton, "pad button", PadButton::STANDARD.map(|(_, name)| name));

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Named<T>(T);

impl<'de, T: Name> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        T::parse(&name).map(Self).ok_or_else(|| {
            let hint = nearest(&name, T::names()).map(|near| format!("; did you mean `{near}`?"));
            Error::custom(format!("there is no {} `{name}`{}", T::KIND, hint.unwrap_or_default()))
        })
    }
}

pub(super) fn up_to<'de, D: Deserializer<'de>, T: TryFrom<i64>, const MAX: u32>(
    deserializer: D,
) -> Result<T, D::Error> {
    let number = Some(i64::deserialize(deserializer)?).filter(|&number| number <= MAX.into());
    let number = number.and_then(|number| T::try_from(number).ok());
    number.ok_or_else(|| Error::custom(format!("expected a number from 0 to {MAX}")))
}

pub(super) fn percent<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    up_to::<D, u8, { FULL_VOLUME as u32 }>(deserializer)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::VSync;

    const VERSION_1: &str = include_str!("../../../../tests/fixtures/settings-v1.toml");

    #[test]
    fn a_version_1_file_opens() {
        let settings = parse("settings.toml", VERSION_1).unwrap();
        let window = Window { fullscreen: true, scale: 4, vsync: VSync::On, show_fps: true };
        assert_eq!(settings.window, window);
        assert_eq!(settings.volume, Volume { master: 80, music: 50, effects: 100 });
        assert_eq!(settings.players[0].keys.get(Button::Left), [Key::Q, Key::Numpad4]);
        assert_eq!(settings.players[1].pad.get(Button::Z), [PadButton::Numbered(292)]);
        assert_eq!(settings.players[1].keys.get(Button::Select), []);
    }

    #[test]
    fn what_is_written_reads_back() {
        for settings in [Settings::default(), parse("a", VERSION_1).unwrap()] {
            assert_eq!(parse("a", &settings.text()), Ok(settings));
        }
    }

    #[test]
    fn what_a_file_leaves_out_keeps_its_default() {
        let mut expected = Settings::default();
        expected.players[1].keys.set(Button::A, vec![Key::LeftShift]);
        assert_eq!(parse("a", "[player2.keys]\r\nA = ['left_shift']\r\n"), Ok(expected));
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, expected) in [
            ("\n[player1.keys]\na = ['Spcae']", ["a:3", "did you mean `Space`?"]),
            ("[volume]\nmusic = 101", ["a:2", "from 0 to 100"]),
            ("[window]\nscale = -1", ["a:2", "from 0 to 32"]),
            ("[window]\nfulscreen = true", ["a:2", "`fullscreen`"]),
            ("version = 2", ["version 2", "newer hblank"]),
        ] {
            let error = parse("a", text).unwrap_err().to_string();
            assert!(expected.iter().all(|part| error.contains(part)), "{error}");
        }
    }

    #[test]
    fn an_unreadable_file_gives_the_defaults_and_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        std::fs::write(folder.path().join(FILE_NAME), "[window").unwrap();
        let settings = Settings::load(folder.path());
        settings.save(folder.path());
        assert_eq!(read(FILE_NAME), Settings::default().text());
        assert_eq!(read("settings.toml.damaged1"), "[window");
    }
}
