//! Compares a test's outcome with its expected files, or makes it the new expected one.

use std::fs;
use std::path::Path;

use runtime_core::assets::decode_text;
use runtime_core::picture::Picture;
use runtime_render::{Backend, Renderer};

use super::case::{Case, ERROR, Outcome, PICTURE, PRINTED};
use crate::cli::RendererChoice;
use crate::console::{self, cannot};
use crate::screenshot::Screenshot;

/// The most lines of a difference that are shown.
const MAX_DIFF_LINES: usize = 60;

const ACCEPT_HINT: &str = "If that is right, run again with `--accept`.";

/// How a test passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Matched,
    Accepted,
}

/// An error is the reason that a test failed.
type Judged<T = Verdict> = Result<T, String>;

pub struct Judge {
    choice: RendererChoice,
    accept: bool,
    /// Opened for the first picture, since a GPU takes a while.
    renderers: Vec<(&'static str, Renderer)>,
}

impl Judge {
    pub fn new(choice: RendererChoice, accept: bool) -> Self {
        Self { choice, accept, renderers: Vec::new() }
    }

    pub fn verdict(&mut self, case: &Case, outcome: &Outcome) -> Judged {
        judge_fault(case, outcome)?;
        if self.accept
            && outcome.printed.is_empty()
            && outcome.picture.is_none()
            && outcome.fault.is_none()
        {
            console::warn(format!(
                "`{}` prints nothing and has no picture, so it checks only asserts",
                case.name
            ));
        }
        let printed = self.judge_printed(&case.file(PRINTED), &outcome.printed);
        let picture = match &outcome.picture {
            Some(picture) => self.judge_picture(&case.file(PICTURE), picture),
            None => Ok(Verdict::Matched),
        };
        match (printed, picture) {
            (Err(first), Err(second)) => Err(format!("{first}\n{second}")),
            (printed, picture) => Ok(printed?.max(picture?)),
        }
    }

    fn judge_printed(&self, path: &Path, printed: &str) -> Judged {
        // Editors add and remove both carriage returns and the spaces at the ends of lines.
        let tidy = |text: &str| {
            String::from_iter(text.trim_end().lines().flat_map(|l| [l.trim_end(), "\n"]))
        };
        let (expected, actual) = (tidy(&read_text(path)?.unwrap_or_default()), tidy(printed));
        if expected == actual {
            return Ok(Verdict::Matched);
        }
        if self.accept {
            return write(path, printed.as_bytes()).map(|()| Verdict::Accepted);
        }
        if actual.is_empty() {
            return Err(format!(
                "The game printed nothing, where `{}` expects {} lines.\n\
                 If the game now starts somewhere else, begin the replay with `level ZONE ACT`.",
                path.display(),
                expected.lines().count()
            ));
        }
        let mut config = similar::TextDiff::configure();
        let diff = config.timeout(std::time::Duration::from_secs(1)).diff_lines(&expected, &actual);
        let diff = diff.unified_diff().header(&path.display().to_string(), "printed").to_string();
        let mut lines = Vec::from_iter(diff.lines().take(MAX_DIFF_LINES));
        lines.extend(diff.lines().nth(MAX_DIFF_LINES).map(|_| "..."));
        Err(format!("The game printed something else:\n{}\n{ACCEPT_HINT}", lines.join("\n")))
    }

    fn judge_picture(&mut self, path: &Path, picture: &Picture) -> Judged {
        self.open_renderers()?;
        let actual_path = path.with_extension("actual.png");
        let file = fs::read(path).map_err(|error| error.to_string());
        let (mut expected, mut verdict) =
            (file.and_then(|it| Screenshot::from_png(&it)), Verdict::Matched);
        for (index, (name, renderer)) in self.renderers.iter_mut().enumerate() {
            let actual = Screenshot::take(picture, renderer).map_err(|error| error.to_string())?;
            let difference = match &expected {
                Ok(expected) => difference(expected, &actual),
                Err(why) => Some(format!("that file cannot be read ({why})")),
            };
            let Some(difference) = difference else { continue };
            // The other renderer must still agree with what the first one drew.
            if self.accept && index == 0 {
                write(path, &actual.to_png())?;
                (expected, verdict) = (Ok(actual), Verdict::Accepted);
                continue;
            }
            write(&actual_path, &actual.to_png())?;
            let (path, actual) = (path.display(), actual_path.display());
            return Err(format!(
                "The last frame is not `{path}` on the {name} renderer: {difference}.\n\
                 It is in `{actual}`. {ACCEPT_HINT}"
            ));
        }
        let _ = fs::remove_file(actual_path);
        Ok(verdict)
    }

    fn open_renderers(&mut self) -> Judged<()> {
        if !self.renderers.is_empty() {
            return Ok(());
        }
        for (name, backend) in [("CPU", Backend::Cpu), ("GPU", Backend::Gpu)] {
            let wanted = Backend::from(self.choice);
            match [backend, Backend::Auto].contains(&wanted).then(|| Renderer::new(backend)) {
                Some(Ok(renderer)) => self.renderers.push((name, renderer)),
                Some(Err(error)) if wanted == backend => return Err(error.to_string()),
                _ => {}
            }
        }
        Ok(())
    }
}

/// A fault fails the test unless its `.error` file expects it. `--accept` never takes one.
fn judge_fault(case: &Case, outcome: &Outcome) -> Judged<()> {
    let path = case.file(ERROR);
    let (fault, expected) = match (&outcome.fault, read_text(&path)?) {
        (None, None) => return Ok(()),
        (None, Some(_)) => {
            return Err(format!("`{}` expects an error, and there was none.", path.display()));
        }
        (Some(fault), expected) => (fault, expected),
    };
    let Some(expected) = expected else {
        let lines = Vec::from_iter(outcome.printed.lines());
        let last = &lines[lines.len().saturating_sub(MAX_DIFF_LINES)..];
        return Err(last.iter().flat_map(|line| [line, "\n"]).chain([fault.as_str()]).collect());
    };
    match expected.lines().map(str::trim).find(|line| !fault.contains(line)) {
        Some(line) => Err(format!(
            "{fault}\nThat error lacks \"{line}\", which `{}` expects.",
            path.display()
        )),
        None => Ok(()),
    }
}

fn difference(expected: &Screenshot, actual: &Screenshot) -> Option<String> {
    let ([width, height], [expected_width, expected_height]) = (actual.size, expected.size);
    if actual.size != expected.size {
        return Some(format!("it is {width}x{height}, not {expected_width}x{expected_height}"));
    }
    let pairs = expected.pixels.chunks(4).zip(actual.pixels.chunks(4));
    let mut wrong = (0..).zip(pairs).filter(|(_, (a, b))| a != b).map(|(at, _): (u32, _)| at);
    let first = wrong.next()?;
    let (count, x, y) = (wrong.count() + 1, first % width, first / width);
    Some(format!("{count} of its pixels differ, the first at {x}, {y}"))
}

fn read_text(path: &Path) -> Judged<Option<String>> {
    if !path.exists() {
        return Ok(None);
    }
    let bytes = fs::read(path).map_err(|error| cannot("read", path, error));
    let text = bytes.and_then(|bytes| decode_text(&path.display().to_string(), &bytes));
    text.map(Some).map_err(|error| error.to_string())
}

fn write(path: &Path, bytes: &[u8]) -> Judged<()> {
    fs::write(path, bytes).map_err(|error| cannot("write", path, error).to_string())
}
