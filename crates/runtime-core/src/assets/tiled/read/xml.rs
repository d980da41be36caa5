//! XML elements that know their file, with attributes read as the types that Tiled writes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use roxmltree::{Document, Node, ParsingOptions};

use crate::assets::palette::parse_colour;
use crate::assets::{FileRef, Files, Site, Source};
use crate::diagnostic::{Diagnostic, Place};
use crate::picture::Colour;

/// Bounds the memory of a parsed file. Only tile layers stored as XML come near it.
const MAX_NODES: u32 = 4_000_000;
/// The deepest nesting of groups, or of properties.
const MAX_DEPTH: usize = 64;
/// The farthest position in pixels, so that sums of a few still fit 32 bits.
pub const MAX_COORDINATE: i64 = 1 << 28;

/// Parses the file at `path`, whose root must be a `kind` element, and gives that to `read`.
pub fn with_root<T>(
    files: &Files,
    path: &str,
    kind: &str,
    read: impl FnOnce(Element) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let source = files.read_source(path)?;
    let start = source.text.trim_start();
    if start.starts_with('{') {
        let extension = match kind {
            "map" => "tmx",
            "tileset" => "tsx",
            _ => "tx",
        };
        return Err(Diagnostic::error(format!(
            "this {kind} is JSON, and hblank reads Tiled's XML"
        ))
        .at(Place::line(path, 1))
        .help(format!("open it in Tiled, and use File > Save As to make a `.{extension}` file")));
    }
    let document = parse(&source)?;
    let root = Element { node: document.root_element(), source: &source };
    if root.tag() != kind {
        return Err(
            root.error(format!("this is not a Tiled {kind}: it holds a `<{}>`", root.tag()))
        );
    }
    read(root)
}

fn parse(source: &Arc<Source>) -> Result<Document<'_>, Diagnostic> {
    // Older files declare a DTD. None declares entities, which can expand without bound.
    let has_dtd = source.text.contains("<!DOCTYPE");
    if let Some(at) = has_dtd.then(|| source.text.find("<!ENTITY")).flatten() {
        return Err(Site::new(source, at..at + 8).error("Tiled's files declare no XML entities"));
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    Document::parse_with_options(&source.text, options).map_err(|error| {
        use roxmltree::Error::{NodesLimitReached, UnclosedRootNode, UnexpectedEndOfStream};
        let (message, line) = match error {
            NodesLimitReached => (format!("this file has more than {MAX_NODES} XML nodes"), 0),
            UnclosedRootNode | UnexpectedEndOfStream => {
                ("the file is cut off here".to_owned(), source.text.lines().count())
            }
            _ => (format!("this is not valid XML: {error}"), error.pos().row as usize),
        };
        Diagnostic::error(message).at(Place::line(&source.path, line))
    })
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    source: &'a Arc<Source>,
}

impl<'a> Element<'a> {
    pub fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn site(self) -> Site {
        Site::new(self.source, self.node.range())
    }

    pub fn file_size(self) -> usize {
        self.source.text.len()
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.site().error(message)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn all(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub fn child(self, tag: &'static str) -> Option<Self> {
        self.all(tag).next()
    }

    /// Call this before going into an element that can hold others of its kind.
    pub fn check_depth(self) -> Result<(), Diagnostic> {
        match self.node.ancestors().nth(MAX_DEPTH) {
            Some(_) => Err(self.error(format!("this is nested more than {MAX_DEPTH} deep"))),
            None => Ok(()),
        }
    }

    pub fn content(self) -> &'a str {
        self.node.text().unwrap_or_default()
    }

    /// Where the `index`th item of the comma-separated content is.
    pub fn item_site(self, index: usize) -> Site {
        let Some(text) = self.node.first_child().map(|text| text.range()) else {
            return self.site();
        };
        let mut items = self.source.text[text.clone()].split(',');
        let before: usize = items.by_ref().take(index).map(|item| item.len() + 1).sum();
        let item = items.next().unwrap_or_default();
        let start = text.start + before + item.len() - item.trim_start().len();
        Site::new(self.source, start..start + item.trim().len())
    }

    pub fn get(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name)
    }

    pub fn text(self, name: &str) -> String {
        self.get(name).unwrap_or_default().to_owned()
    }

    /// Tiled 1.9 alone wrote `class` where the others write `type`.
    pub fn class(self) -> Option<&'a str> {
        ["type", "class"].iter().find_map(|name| self.get(name).filter(|class| !class.is_empty()))
    }

    pub fn site_of(self, name: &str) -> Site {
        let span = self.node.attribute_node(name).map(|attribute| attribute.range());
        Site::new(self.source, span.unwrap_or_else(|| self.node.range()))
    }

    pub fn file(self, name: &str) -> Option<FileRef> {
        let path = self.get(name).filter(|path| !path.is_empty())?;
        Some(FileRef { name: path.to_owned(), site: self.site_of(name) })
    }

    /// An attribute, if it is there, which `parse` must accept.
    pub fn parsed<T>(
        self,
        name: &str,
        wanted: impl std::fmt::Display,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Diagnostic> {
        let wrong = || self.site_of(name).error(format!("`{name}` must be {wanted}"));
        self.get(name).map(|text| parse(text.trim()).ok_or_else(wrong)).transpose()
    }

    pub fn int<T: TryFrom<i64>>(
        self,
        name: &str,
        range: RangeInclusive<i64>,
    ) -> Result<Option<T>, Diagnostic> {
        let wanted = format_args!("a whole number from {} to {}", range.start(), range.end());
        let parse = |text: &str| text.parse().ok().filter(|number| range.contains(number));
        self.parsed(name, wanted, |text| T::try_from(parse(text)?).ok())
    }

    pub fn required<T: TryFrom<i64>>(
        self,
        name: &str,
        range: RangeInclusive<i64>,
    ) -> Result<T, Diagnostic> {
        self.int(name, range)?.ok_or_else(|| self.error(format!("this needs a `{name}`")))
    }

    pub fn float(self, name: &str) -> Result<Option<f64>, Diagnostic> {
        self.parsed(name, format_args!("a number no larger than {MAX_COORDINATE}"), coordinate)
    }

    pub fn floats(self, [x, y]: [&str; 2], default: f64) -> Result<[f64; 2], Diagnostic> {
        Ok([self.float(x)?.unwrap_or(default), self.float(y)?.unwrap_or(default)])
    }

    pub fn flag(self, name: &str) -> Result<Option<bool>, Diagnostic> {
        self.parsed(name, "0 or 1", flag)
    }

    /// Tiled ignores a colour that it cannot read, such as one without its `#`.
    pub fn colour(self, name: &str) -> Option<Colour> {
        self.get(name).filter(|text| text.starts_with('#')).and_then(colour)
    }

    /// The meaning of an attribute that is one of a few words. The first is the default.
    pub fn choice<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
        let wanted = format_args!("one of `{}`", words.join("`, `"));
        let found =
            self.parsed(name, wanted, |text| words.iter().position(|word| *word == text))?;
        Ok(choices[found.unwrap_or(0)].1)
    }
}

pub fn coordinate(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.abs() <= MAX_COORDINATE as f64)
}

pub fn flag(text: &str) -> Option<bool> {
    match text {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

/// Tiled writes the alpha first.
pub fn colour(text: &str) -> Option<Colour> {
    let read = parse_colour(text)?;
    let has_alpha = text.trim_start_matches('#').len() == 8;
    Some(if has_alpha { Colour::rgba(read.g, read.b, read.a, read.r) } else { read })
}
