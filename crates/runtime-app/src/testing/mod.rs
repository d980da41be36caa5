//! `hblank test`: plays each replay in a game's `tests` folder, and compares what happens with the
//! files beside it. The report reads like `cargo test`'s.
//!
//! The replays play side by side on every core. They are judged in order on the main thread, which
//! has the renderers.

mod case;
mod judge;
mod sync;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::time::Instant;

use case::{Case, Outcome};
use judge::{Judge, Verdict};
use runtime_core::diagnostic::Diagnostic;

use crate::cli::Test;
use crate::console::{self, Fallible, Faults, cannot};
use crate::session;

pub fn run(options: &Test) -> Fallible {
    let started = Instant::now();
    let folder = tests_folder(&options.game);
    let mut cases = case::find(&folder).map_err(|error| cannot("read", &folder, error))?;
    let found = cases.len();
    cases.retain(|case| options.filter.as_ref().is_none_or(|filter| case.name.contains(filter)));
    let content = match session::load(&options.game) {
        Err(faults) if !cases.iter().any(Case::expects_error) => return Err(faults),
        content => content,
    };
    if found == 0 {
        let warning = Diagnostic::warning(format!("`{}` has no `.replay` files", folder.display()));
        console::report(
            &warning.help("make one with `--record tests/NAME.replay`, then `--accept` it"),
        );
    }
    let mut report = Report::start(cases.len())?;
    let mut judge = Judge::new(options.renderer, options.accept);
    let play = |case: &Case| case.play(&content, options.sync);
    play_all(&cases, play, |case, outcome| report.add(case, judge.verdict(case, &outcome)))?;
    report.finish(found - cases.len(), started)
}

fn tests_folder(game: &Path) -> PathBuf {
    if game.is_file() { game.with_file_name("tests") } else { game.join("tests") }
}

/// Plays the cases on all cores, and hands over their outcomes in order.
fn play_all(
    cases: &[Case],
    play: impl Fn(&Case) -> Outcome + Sync,
    mut done: impl FnMut(&Case, Outcome) -> Fallible,
) -> Fallible {
    let (senders, receivers): (Vec<_>, Vec<_>) = cases.iter().map(|_| mpsc::channel()).unzip();
    let queue = Mutex::new(cases.iter().zip(senders));
    let next = || queue.lock().ok()?.next();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        for _ in 0..cores.min(cases.len()) {
            let worker = std::thread::Builder::new().stack_size(MAIN_STACK_BYTES);
            let spawned = worker.spawn_scoped(scope, || {
                while let Some((case, sender)) = next() {
                    let _ = sender.send(play(case));
                }
            });
            spawned
                .map_err(|error| Diagnostic::error(format!("cannot start a thread: {error}")))?;
        }
        let outcomes = receivers.into_iter().map_while(|receiver| receiver.recv().ok());
        cases.iter().zip(outcomes).try_for_each(|(case, outcome)| done(case, outcome))
    })
}

/// A test gets as much stack as a game that is played on the main thread.
const MAIN_STACK_BYTES: usize = 8 << 20;

struct Report {
    passed: usize,
    /// The name of each test that failed, and why it did.
    failures: Vec<(String, String)>,
    coloured: bool,
}

impl Report {
    fn start(tests: usize) -> Fallible<Self> {
        console::print(&format!("\nrunning {tests} test{}\n", if tests == 1 { "" } else { "s" }))?;
        Ok(Self { passed: 0, failures: Vec::new(), coloured: console::wants_colour(&io::stdout()) })
    }

    fn word(&self, ok: bool) -> String {
        let (word, colour) = if ok { ("ok", 32) } else { ("FAILED", 31) };
        if self.coloured { format!("\x1b[{colour}m{word}\x1b[0m") } else { word.into() }
    }

    fn add(&mut self, case: &Case, verdict: Result<Verdict, String>) -> Fallible {
        let note = if verdict == Ok(Verdict::Accepted) { " (accepted new results)" } else { "" };
        console::print(&format!("test {} ... {}{note}\n", case.name, self.word(verdict.is_ok())))?;
        match verdict {
            Ok(_) => self.passed += 1,
            Err(why) => self.failures.push((case.name.clone(), why)),
        }
        Ok(())
    }

    fn finish(self, filtered_out: usize, started: Instant) -> Fallible {
        let (passed, failed, mut text) = (self.passed, self.failures.len(), String::new());
        if failed > 0 {
            text += "\nfailures:\n";
            for (name, why) in &self.failures {
                text += &format!("\n---- {name} ----\n{}\n", why.trim_end());
            }
            text += "\nfailures:\n";
            text.extend(self.failures.iter().map(|(name, _)| format!("    {name}\n")));
        }
        let (word, seconds) = (self.word(failed == 0), started.elapsed().as_secs_f64());
        text += &format!("\ntest result: {word}. {passed} passed; {failed} failed; ");
        console::print(&format!(
            "{text}{filtered_out} filtered out; finished in {seconds:.2}s\n\n"
        ))?;
        // The report has said what is wrong.
        if failed == 0 { Ok(()) } else { Err(Faults::default()) }
    }
}
