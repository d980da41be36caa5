//! Errors and warnings about a game's files, in the one form that authors see.
//!
//! A diagnostic keeps the source lines that it quotes, so it can be shown after the file has
//! changed or gone.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// The most bytes quoted on either side of a fault, since a generated file may be one long line.
const QUOTE_REACH: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// A place in a file. `path` is relative to the game's folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub path: String,
    /// Counts from 1. It is 0 where the whole file is meant.
    pub line: usize,
    pub column: usize,
    quote: Option<(String, Range<usize>)>,
}

impl Place {
    /// A whole file, for those that have no lines.
    pub fn file(path: impl Into<String>) -> Self {
        Self::line(path, 0)
    }

    /// A line whose text is not at hand.
    pub fn line(path: impl Into<String>, line: usize) -> Self {
        Self { path: path.into(), line, column: 1, quote: None }
    }

    /// The bytes `span` of `source`. Only their first line is quoted. This reads all of `source`
    /// before the span, so keep spans and make places only when something is wrong.
    pub fn span(path: impl Into<String>, source: &str, span: Range<usize>) -> Self {
        let start = source.floor_char_boundary(span.start);
        let line_start = source[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = source[start..].find(['\r', '\n']).map_or(source.len(), |at| start + at);
        let from = source.floor_char_boundary(line_start.max(start.saturating_sub(QUOTE_REACH)));
        let to = source.floor_char_boundary(line_end.min(start + QUOTE_REACH));
        let end = source.floor_char_boundary(span.end.clamp(start, to));
        Self {
            path: path.into(),
            line: source.as_bytes()[..start].iter().filter(|&&byte| byte == b'\n').count() + 1,
            column: source[line_start..start].chars().count() + 1,
            quote: Some((source[from..to].to_owned(), start - from..end - from)),
        }
    }

    fn show<'a>(&'a self, group: Group<'a>, kind: AnnotationKind, label: &'a str) -> Group<'a> {
        match &self.quote {
            Some((text, span)) => {
                let mark = kind.span(span.clone()).label((!label.is_empty()).then_some(label));
                let snippet = Snippet::source(text).path(&self.path).line_start(self.line);
                group.element(snippet.annotation(mark))
            }
            None if self.line == 0 => group.element(Origin::path(&self.path)),
            None => group.element(Origin::path(&self.path).line(self.line)),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}", self.path),
            line => write!(f, "{}:{line}", self.path),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub severity: Severity,
    pub message: String,
    pub place: Option<Place>,
    /// Other places that explain this one, such as the line that named a missing file.
    pub related: Vec<(Place, String)>,
    pub notes: Vec<String>,
    pub help: Option<String>,
}

/// One error or warning. It is a single pointer, so a `Result` that holds one stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

impl Diagnostic {
    fn new(severity: Severity, message: String) -> Self {
        let (related, notes) = (Vec::new(), Vec::new());
        Self(Box::new(Details { severity, message, place: None, related, notes, help: None }))
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message.into())
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message.into())
    }

    pub fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub fn related(mut self, place: Place, label: impl Into<String>) -> Self {
        self.0.related.push((place, label.into()));
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Offers the candidate nearest to a misspelt name, if any is near.
    pub fn suggest<S: AsRef<str>>(self, wrong: &str, names: impl IntoIterator<Item = S>) -> Self {
        match nearest(wrong, names) {
            Some(name) => self.help(format!("did you mean `{}`?", name.as_ref())),
            None => self,
        }
    }

    pub fn into_warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The whole report, with terminal colours or without.
    pub fn render(&self, coloured: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut first = Group::with_title(level.primary_title(&self.message));
        if let Some(place) = &self.place {
            first = place.show(first, AnnotationKind::Primary, "");
        }
        first = first.elements(self.notes.iter().map(|note| Level::NOTE.message(note)));
        first = first.elements(self.help.iter().map(|help| Level::HELP.message(help)));
        let mut report = vec![first];
        report.extend(self.related.iter().map(|(place, label)| {
            let group = Group::with_title(Level::NOTE.secondary_title(label));
            place.show(group, AnnotationKind::Primary, "")
        }));
        if coloured { Renderer::styled() } else { Renderer::plain() }.render(&report)
    }
}

impl std::ops::Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}

impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(diagnostic: Diagnostic) -> Self {
        vec![diagnostic]
    }
}

/// The candidate that `wrong` is most likely a misspelling of. Ties go to the earliest.
pub fn nearest<S: AsRef<str>>(wrong: &str, names: impl IntoIterator<Item = S>) -> Option<S> {
    let wrong = wrong.to_lowercase();
    let reach = wrong.chars().count().div_ceil(3).max(1);
    let distance = |name: &str| {
        let far = name.len().abs_diff(wrong.len()) > reach;
        if far { usize::MAX } else { strsim::osa_distance(&wrong, &name.to_lowercase()) }
    };
    let scored = names.into_iter().map(|name| (distance(name.as_ref()), name));
    let near = scored.filter(|(distance, _)| *distance <= reach);
    near.min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_names_the_line_and_column_and_quotes_the_source() {
        let place = Place::span("main.hb", "var a = 1\r\nvar é = rigns\r\n", 20..25);
        let report = Diagnostic::error("unknown name").at(place).suggest("rigns", ["x", "rings"]);
        let text = report.to_string();
        assert!(text.contains("main.hb:2:9"), "{text}");
        assert!(text.contains("var é = rigns"), "{text}");
        assert!(text.contains("did you mean `rings`?"), "{text}");
    }

    #[test]
    fn a_span_past_the_end_still_reports() {
        let text = Diagnostic::error("cut off").at(Place::span("a", "é", 9..12)).to_string();
        assert!(text.contains("a:1:2"), "{text}");
    }

    #[test]
    fn a_distant_name_is_not_offered() {
        assert_eq!(nearest("colour", ["x", "frame"]), None);
    }
}
