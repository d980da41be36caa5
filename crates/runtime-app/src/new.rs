//! `hblank new`: copies an embedded template into a fresh folder, under the folder's name.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use clap::ValueEnum;
use include_dir::{Dir, DirEntry, include_dir};
use runtime_core::assets::id_from;
use runtime_core::diagnostic::Diagnostic;

use crate::cli::Template;
use crate::console::{self, Fallible, cannot};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/templates");

pub fn run(folder: &Path, template: Template) -> Fallible {
    let name = template.to_possible_value().expect("no template is hidden");
    let name = name.get_name();
    let source = TEMPLATES.get_dir(name);
    let source =
        source.ok_or_else(|| Diagnostic::error(format!("this build has no {name} template")))?;
    let title = prepare(folder).map_err(|error| cannot("make a game in", folder, error))?;
    copy(source, folder, &title)?;
    let shown = folder.display().to_string();
    let shown = if shown.contains(' ') { format!("\"{shown}\"") } else { shown };
    console::say(&format!(
        "Made \"{title}\" from the {name} template.\n\n  \
         hblank {shown} --dev    plays it, and reloads what you save\n  \
         hblank test {shown}     runs its tests"
    ));
    Ok(())
}

/// Makes the folder, which may exist if it holds only hidden files, and gives the game's title.
fn prepare(folder: &Path) -> io::Result<String> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            return Err(io::Error::other(format!("it is not empty (it holds `{name}`)")));
        }
    }
    let whole_path = folder.canonicalize()?;
    Ok(title_from(&whole_path.file_name().unwrap_or_default().to_string_lossy()))
}

/// `moon-base_2` becomes `Moon Base 2`.
fn title_from(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        Some(String::from_iter(letters.next()?.to_uppercase().chain(letters)))
    };
    let words = Vec::from_iter(name.split(['-', '_', ' ']).filter_map(capitalised));
    if words.is_empty() { "Untitled".into() } else { words.join(" ") }
}

fn copy(source: &Dir, folder: &Path, title: &str) -> Fallible {
    for entry in source.entries() {
        let name = entry.path().file_name().unwrap_or_default();
        let path = folder.join(name);
        let written = match entry {
            DirEntry::Dir(inner) => {
                fs::create_dir(&path).map_err(|error| cannot("make", &path, error))?;
                copy(inner, &path, title)?;
                continue;
            }
            DirEntry::File(file) => match file.contents_utf8().filter(|_| name == "game.toml") {
                Some(def) => create(&path, renamed(def, title).as_bytes()),
                // Only a hidden file can be there already, and the user's own stays.
                None if path.exists() => Ok(()),
                None => create(&path, file.contents()),
            },
        };
        written.map_err(|error| cannot("write", &path, error))?;
    }
    Ok(())
}

fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    File::create_new(path)?.write_all(bytes)
}

/// A template's game def with this title, and an id that keeps the saves if the title changes.
fn renamed(def: &str, title: &str) -> String {
    let (mut text, mut in_table) = (String::new(), false);
    for line in def.lines() {
        in_table |= line.starts_with('[');
        match line.split_once('=').map(|(key, _)| key.trim()).filter(|_| !in_table) {
            Some("title") => {
                let [title, id] = [title, &id_from(title)].map(toml::Value::from);
                text += &format!("title = {title}\nid = {id} # names the save folder\n");
            }
            Some("id") => {}
            _ => text += &format!("{line}\n"),
        }
    }
    text
}
