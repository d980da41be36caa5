//! `hblank check`: every error and warning in a game, for all zones, without running it.

use std::path::Path;

use runtime_core::assets::Files;
use runtime_core::diagnostic::Diagnostic;
use runtime_core::game::Content;

use crate::console::{self, Fallible, Faults};

pub fn run(game: &Path) -> Fallible {
    let warnings = inspect(&Files::open(game)?)?;
    let rest =
        if warnings > 0 { format!(", and {}", count(warnings, "warning")) } else { "".into() };
    console::say(&format!("No errors{rest}."));
    Ok(())
}

/// Fails with all that it finds if any of it is an error. Otherwise it reports the warnings, and
/// gives their number.
pub fn inspect(files: &Files) -> Fallible<usize> {
    let mut found = Content::check(files.clone());
    let errors = found.iter().filter(|fault| fault.is_error()).count();
    if errors == 0 {
        found.iter().for_each(console::report);
        return Ok(found.len());
    }
    // Errors come last, where a terminal leaves them in view.
    found.sort_by_key(Diagnostic::is_error);
    found.push(Diagnostic::error(format!("the game has {}", count(errors, "error"))));
    Err(Faults(found))
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
