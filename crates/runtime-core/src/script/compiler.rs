//! Gathers a game's scripts, and takes them through parsing, checking and compiling together.

use super::command::CommandInfo;
use super::limits::{MAX_ERRORS, MAX_SOURCE_BYTES};
use super::program::Program;
use super::source::{LIBRARY_PREFIX, Origin, Source};
use super::syntax::ast::Item;
use super::{check, compile, syntax};
use crate::diagnostic::{Diagnostic, Place};
use crate::registers::Banks;

/// The compiler recurses as deep as the limits on nesting allow, which is more than a usual
/// thread's stack holds. Only the pages that it touches cost memory.
const STACK_BYTES: usize = 128 << 20;

/// What the runtime and the game def offer to scripts.
pub struct Environment {
    pub commands: Vec<&'static CommandInfo>,
    /// The names of the assets of each [`AssetKind`](super::AssetKind).
    pub assets: [Vec<String>; 4],
    pub banks: Banks,
    pub is_adventure: bool,
}

pub struct Compiler {
    sources: Vec<Source>,
    /// The tree of each source, unless it is still to be parsed.
    files: Vec<Option<Vec<Item>>>,
    bytes: usize,
    pub diagnostics: Vec<Diagnostic>,
}

impl Default for Compiler {
    /// The first source is empty, and stands for what Rust declares.
    fn default() -> Self {
        let source = Source {
            path: format!("{LIBRARY_PREFIX}runtime"),
            text: String::new(),
            origin: Origin::Library,
            zone: None,
        };
        Self { sources: vec![source], files: vec![None], bytes: 0, diagnostics: Vec::new() }
    }
}

impl Compiler {
    /// Adds a `.hb` file. Handlers run in the order in which their files were added.
    pub fn add(&mut self, source: Source) {
        if self.has_room_for(&source) {
            self.files.push(None);
            self.sources.push(source);
        }
    }

    /// Adds a file of another language. `translate` gets the number that its spans must carry.
    pub fn add_with(
        &mut self,
        source: Source,
        translate: impl FnOnce(&Source, u32, &mut Vec<Diagnostic>) -> Vec<Item>,
    ) {
        if self.has_room_for(&source) {
            self.files.push(Some(translate(
                &source,
                self.sources.len() as u32,
                &mut self.diagnostics,
            )));
            self.sources.push(source);
        }
    }

    fn has_room_for(&mut self, source: &Source) -> bool {
        self.bytes += source.text.len();
        if self.bytes > MAX_SOURCE_BYTES {
            let message = format!(
                "the scripts are too long: together they may be {} MiB",
                MAX_SOURCE_BYTES >> 20
            );
            self.diagnostics.push(Diagnostic::error(message).at(Place::file(&source.path)));
        }
        self.bytes <= MAX_SOURCE_BYTES
    }

    /// Gives the program unless there is an error, and every error and warning in order of place.
    pub fn finish(self, environment: &Environment) -> (Option<Program>, Vec<Diagnostic>) {
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            match thread.spawn_scoped(scope, || self.run(environment)) {
                Ok(running) => {
                    running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }
                Err(cause) => {
                    (None, vec![Diagnostic::error(format!("cannot start the compiler: {cause}"))])
                }
            }
        })
    }

    fn run(self, environment: &Environment) -> (Option<Program>, Vec<Diagnostic>) {
        let Self { sources, files, bytes, mut diagnostics } = self;
        if bytes > MAX_SOURCE_BYTES {
            return (None, diagnostics);
        }
        let files = files.into_iter().zip(&sources).zip(0..);
        let files = files.map(|((items, source), file)| {
            items.unwrap_or_else(|| syntax::parse(source, file, &mut diagnostics))
        });
        let files: Vec<_> = files.collect();
        let checked = check::check(&sources, &files, environment, &mut diagnostics);
        let is_cut_short = diagnostics.len() >= MAX_ERRORS;
        diagnostics.sort_by_cached_key(|found| {
            found.place.as_ref().map(|place| (place.path.clone(), place.line, place.column))
        });
        if is_cut_short {
            diagnostics.push(Diagnostic::error(format!(
                "there may be more errors: a run lists {MAX_ERRORS} at most"
            )));
        }
        if diagnostics.iter().any(Diagnostic::is_error) {
            return (None, diagnostics);
        }
        (
            compile::compile(checked, sources, environment)
                .map_err(|error| diagnostics.push(error))
                .ok(),
            diagnostics,
        )
    }
}
