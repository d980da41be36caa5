//! The command line. clap answers a wrong one with a message and exit status 2.

use std::path::PathBuf;

use clap::error::{ContextKind, ErrorKind};
use clap::{ArgGroup, Args, CommandFactory, Parser, Subcommand, ValueEnum, ValueHint};
use runtime_core::diagnostic::nearest;
use runtime_render::Backend;

use crate::settings::{MAX_SCALE, VSync};

const HOT_KEYS: &str =
    "In a game: F1 settings, F3 frame rate, F11 or Alt+Enter fullscreen, F12 screenshot.";

/// Plays 16-bit-style 2D games.
#[derive(Debug, Parser)]
#[command(name = "hblank", version, args_conflicts_with_subcommands = true, after_help = HOT_KEYS)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: Run,
}

impl Cli {
    /// The command that this process was given. A wrong one ends the process.
    pub fn read() -> Command {
        match Self::try_parse() {
            Ok(cli) => cli.command.unwrap_or(Command::Run(Box::new(cli.run))),
            Err(error) => match error.get(ContextKind::InvalidSubcommand) {
                Some(extra) if error.kind() == ErrorKind::ArgumentConflict => {
                    Self::refuse_extra(&extra.to_string())
                }
                _ => error.exit(),
            },
        }
    }

    /// Ends the process as a wrong command line does.
    pub fn refuse(message: &str) -> ! {
        Self::command().error(ErrorKind::InvalidValue, message).exit()
    }

    /// clap takes a misspelt command for the game, and blames the word after it.
    fn refuse_extra(extra: &str) -> ! {
        let first = std::env::args_os().nth(1).unwrap_or_default().to_string_lossy().into_owned();
        Self::refuse(&match nearest(
            &first,
            Self::command().get_subcommands().map(|it| it.get_name()),
        ) {
            Some(command) => format!("there is no command '{first}'; did you mean '{command}'?"),
            None => {
                format!("unexpected argument '{extra}'; a command comes first, and takes one game")
            }
        })
    }
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play a game. The word `run` may be left out
    #[command(after_help = HOT_KEYS)]
    Run(Box<Run>),
    /// Report every error and warning in a game, without running it
    Check {
        /// A game's folder, its game.toml, or a packed game
        game: PathBuf,
    },
    /// Start a game from a template
    New {
        /// The folder to make. The game is named after it
        #[arg(value_hint = ValueHint::DirPath)]
        dir: PathBuf,
        #[arg(long, value_enum, default_value = "platformer")]
        template: Template,
    },
    /// Play the replays in a game's tests folder, and compare the results
    Test(Test),
    /// Make one file of a game
    Pack {
        /// A game's folder or its game.toml
        game: PathBuf,
        /// The file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Make an executable that needs no hblank beside it
        #[arg(long)]
        standalone: bool,
    },
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Template {
    Platformer,
    Adventure,
    Blank,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum RendererChoice {
    #[default]
    Auto,
    Gpu,
    Cpu,
}

impl From<RendererChoice> for Backend {
    fn from(choice: RendererChoice) -> Self {
        match choice {
            RendererChoice::Auto => Self::Auto,
            RendererChoice::Gpu => Self::Gpu,
            RendererChoice::Cpu => Self::Cpu,
        }
    }
}

#[derive(Clone, Debug, Default, Args)]
#[command(group = ArgGroup::new("length").args(["frames", "input"]).multiple(true))]
pub struct Run {
    /// A game's folder, its game.toml, or a packed game
    pub game: Option<PathBuf>,

    /// Show the frame rate
    #[arg(long, help_heading = "Display")]
    pub fps: bool,
    /// When to wait for the monitor; also 0 to 3
    #[arg(long, value_enum, value_name = "MODE", help_heading = "Display")]
    pub vsync: Option<VSync>,
    /// Run as fast as the machine can
    #[arg(long, help_heading = "Display")]
    pub no_frame_lock: bool,
    /// Draw one frame in N + 1
    #[arg(long, value_name = "N", value_parser = register_value(), help_heading = "Display")]
    pub frame_skip: Option<i32>,
    /// Fill the screen
    #[arg(long, help_heading = "Display")]
    pub fullscreen: bool,
    /// Make the window N times the game's resolution
    #[arg(long, value_name = "N", help_heading = "Display")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SCALE)))]
    pub scale: Option<u32>,
    /// What draws the picture; `auto` takes a hardware GPU if there is a window and one to take
    #[arg(long, value_enum, default_value = "auto", help_heading = "Display")]
    pub renderer: RendererChoice,
    /// Play no sound
    #[arg(long)]
    pub mute: bool,
    /// Keep saves, settings and screenshots here, not in the user's folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub data_dir: Option<PathBuf>,

    /// Start in this zone
    #[arg(long, value_name = "Z", value_parser = register_value(), help_heading = "Development")]
    pub zone: Option<i32>,
    /// Start in this act
    #[arg(long, value_name = "A", value_parser = register_value(), help_heading = "Development")]
    pub act: Option<i32>,
    /// Reload on save, with an inspector and rewind
    #[arg(long, conflicts_with_all = ["headless", "record"], help_heading = "Development")]
    pub dev: bool,

    /// Quit after N frames
    #[arg(long, value_name = "N", help_heading = "Automation")]
    pub frames: Option<u64>,
    /// Run with no window and no devices, as fast as possible; needs --frames or --input
    #[arg(long, requires = "length", help_heading = "Automation")]
    pub headless: bool,
    /// With --headless, turn every frame into pixels, for timing
    #[arg(long, requires = "headless", help_heading = "Automation")]
    pub render_all: bool,
    /// Play a replay
    #[arg(long, value_name = "FILE", help_heading = "Automation")]
    pub input: Option<PathBuf>,
    /// Write a replay
    #[arg(long, value_name = "FILE", help_heading = "Automation")]
    pub record: Option<PathBuf>,
    /// Write the last frame, at the game's resolution
    #[arg(long, value_name = "FILE.png", help_heading = "Automation")]
    pub screenshot: Option<PathBuf>,
    /// Write all the sound of the run, as 48 kHz 16-bit stereo
    #[arg(long, value_name = "FILE.wav", help_heading = "Automation")]
    pub audio_out: Option<PathBuf>,
    /// Print a hash of the final state as the last line
    #[arg(long, help_heading = "Automation")]
    pub state_hash: bool,
}

#[derive(Debug, Args)]
pub struct Test {
    /// A game's folder or its game.toml
    pub game: PathBuf,
    /// Run only the tests whose names contain this
    pub filter: Option<String>,
    /// Take what the game now prints and shows as the expected results
    #[arg(long, visible_alias = "bless")]
    pub accept: bool,
    /// What draws the pictures; `auto` checks the CPU renderer, and the GPU one where it opens
    #[arg(long, value_enum, default_value = "auto")]
    pub renderer: RendererChoice,
    /// At each frame, also go back to an earlier snapshot, play on from it and compare hashes
    #[arg(long)]
    pub sync: bool,
}

/// Accepts what a game register holds, from 0 up.
fn register_value() -> clap::builder::RangedI64ValueParser<i32> {
    clap::value_parser!(i32).range(0..=i64::from(i32::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_names_every_command_and_option() {
        let manual = include_str!("../../../docs/command-line.md");
        let cli = Cli::command();
        cli.clone().debug_assert();
        for command in cli.get_subcommands() {
            assert!(manual.contains(command.get_name()), "{}", command.get_name());
            for option in command.get_arguments().filter_map(clap::Arg::get_long) {
                assert!(manual.contains(&format!("--{option}")), "--{option}");
            }
        }
    }
}
