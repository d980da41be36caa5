//! Tests of the `hblank` executable, run as a user runs it.

mod check;
mod command_line;
#[cfg(target_os = "linux")]
mod dev;
mod games;
mod new;
mod pack;
mod replays;
mod saves;
mod screen;
#[cfg(target_os = "linux")]
mod sound;
mod support;
mod test_command;
mod tiled;
mod tutorial;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod xvfb;
