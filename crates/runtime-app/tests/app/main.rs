//! Tests of the `hblank` executable, run as a user runs it.

mod command_line;
mod games;
mod new;
mod replays;
mod saves;
mod support;
mod test_command;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod xvfb;
