//! The two output streams, and the faults that end a command.
//!
//! Standard output holds only what scripts print, the state's hash and a test report. Everything
//! else goes to standard error. A stream whose reader has gone is no fault: the run goes on.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use runtime_core::diagnostic::{Diagnostic, Place};
use runtime_render::RenderError;

/// Why a command failed. It ends the process with status 1.
#[derive(Debug, Default)]
pub struct Faults(pub Vec<Diagnostic>);

pub type Fallible<T = ()> = Result<T, Faults>;

impl From<Diagnostic> for Faults {
    fn from(fault: Diagnostic) -> Self {
        Self(vec![fault])
    }
}

impl From<Vec<Diagnostic>> for Faults {
    fn from(faults: Vec<Diagnostic>) -> Self {
        Self(faults)
    }
}

impl From<RenderError> for Faults {
    fn from(error: RenderError) -> Self {
        Diagnostic::error(error.to_string()).into()
    }
}

impl std::fmt::Display for Faults {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|fault| writeln!(f, "{fault}"))
    }
}

/// An error such as "cannot write `a.png`: permission denied".
pub fn cannot(verb: &str, path: &Path, why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot {verb} `{}`: {why}", path.display()))
}

pub fn file_place(path: &Path) -> Place {
    Place::file(path.display().to_string())
}

/// Writes to standard output.
pub fn print(text: &str) -> Result<(), Diagnostic> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error. There is nowhere to report a failure to do so.
pub fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn report(diagnostic: &Diagnostic) {
    say(&format!("{}\n", diagnostic.render(wants_colour(&io::stderr()))));
}

pub fn warn(message: impl Into<String>) {
    report(&Diagnostic::warning(message));
}

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
