//! A game's files, from a folder, a pack or memory, behaving alike on every system.
//!
//! Opening lists the files once. Every look-up then goes through that list, keyed by a spelling
//! without letter case, so nothing that a game writes in a path reaches the operating system.
//! Paths that this module returns are relative to the game's folder and use `/`.

mod folder;
mod pack;
mod paths;

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use pack::{PACK_MARK, PACK_VERSION};
pub(super) use paths::has_extension;

use super::{Site, Source};
use crate::diagnostic::{Diagnostic, Place};

/// The largest file that is read: about twenty minutes of CD-quality WAV.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
/// The largest script, def or map. A 4,096 x 256 map with ten layers of CSV is about 30 MiB.
const MAX_TEXT_BYTES: u64 = 64 << 20;
/// The most files and folders in a game, so that opening a whole disk by mistake ends quickly.
const MAX_FILES: usize = 100_000;

pub(super) const GAME_DEF: &str = "game.toml";

/// A path as an author wrote it, relative to the file that names it.
#[derive(Clone, Debug, Default)]
pub struct FileRef {
    pub name: String,
    pub site: Site,
}

enum Store {
    Disk(PathBuf),
    /// A symbolic link to somewhere outside the game's folder.
    Outside,
    Packed(Arc<pack::Pack>, usize),
    Memory(Vec<u8>),
}

struct Entry {
    path: String,
    store: Store,
}

#[derive(Clone)]
pub struct Files {
    /// By folded path. Several entries under one key differ only in case or accent form.
    entries: Arc<BTreeMap<String, Vec<Entry>>>,
    folder: Option<PathBuf>,
}

impl Files {
    /// Opens a game's folder, its `game.toml`, a pack or a standalone executable.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let fault = |cause: String| {
            Diagnostic::error(format!("cannot open the game: {cause}"))
                .at(Place::file(path.display().to_string()))
        };
        let is_def = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(GAME_DEF));
        let real = path.canonicalize().map_err(|error| fault(error.to_string()))?;
        let folder = if is_def { real.parent() } else { real.is_dir().then_some(&*real) };
        let entries = match folder {
            Some(folder) => folder::list(folder),
            None => pack::list(&real),
        };
        Ok(Self::new(entries.map_err(fault)?, folder.map(Path::to_owned)))
    }

    pub fn from_memory<P: Into<String>, B: AsRef<[u8]>>(
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Self {
        let entry = |(path, bytes): (P, B)| Entry {
            path: path.into(),
            store: Store::Memory(bytes.as_ref().to_vec()),
        };
        Self::new(files.into_iter().map(entry).collect(), None)
    }

    fn new(mut list: Vec<Entry>, folder: Option<PathBuf>) -> Self {
        list.retain(|entry| !paths::is_left_out(&entry.path));
        list.sort_by(|a, b| a.path.cmp(&b.path));
        let mut entries = BTreeMap::<_, Vec<_>>::new();
        for entry in list {
            entries.entry(paths::fold(&entry.path)).or_default().push(entry);
        }
        Self { entries: Arc::new(entries), folder }
    }

    /// The game's folder on disk, unless it is packed or in memory.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Every file of the game itself, which leaves out `tests/` and hidden files. The order is by
    /// path, ignoring letter case.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.entries.values().flatten().map(|entry| entry.path.as_str())
    }

    /// Those of [`Self::paths`] that have this extension, given without its dot.
    pub fn list(&self, extension: &str) -> Vec<&str> {
        self.paths().filter(|path| paths::has_extension(path, extension)).collect()
    }

    pub fn exists(&self, path: &str) -> bool {
        self.entries.contains_key(&paths::fold(path))
    }

    /// The real path of the file that an author named.
    pub fn find(&self, file: &FileRef) -> Result<&str, Diagnostic> {
        let entry = self.entry(file.site.path(), &file.name);
        entry.map(|entry| entry.path.as_str()).map_err(|fault| fault.at(file.site.place()))
    }

    /// Reads a file by its path from the game's folder.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        self.read_at_most(path, MAX_FILE_BYTES)
    }

    pub fn read_text(&self, path: &str) -> Result<String, Diagnostic> {
        decode_text(path, &self.read_at_most(path, MAX_TEXT_BYTES)?)
    }

    pub fn read_source(&self, path: &str) -> Result<Arc<Source>, Diagnostic> {
        self.read_source_at_most(path, MAX_TEXT_BYTES)
    }

    pub fn read_source_at_most(&self, path: &str, limit: u64) -> Result<Arc<Source>, Diagnostic> {
        let text = decode_text(path, &self.read_at_most(path, limit)?)?;
        Ok(Arc::new(Source { path: path.to_owned(), text }))
    }

    pub fn read_at_most(&self, path: &str, limit: u64) -> Result<Vec<u8>, Diagnostic> {
        let entry = self.entry("", path).map_err(|fault| fault.at(Place::file(path)))?;
        let bytes = match &entry.store {
            Store::Disk(real) => folder::read(real, limit),
            Store::Packed(pack, index) => pack.read(*index, limit),
            Store::Memory(bytes) => read_limited(&bytes[..], bytes.len() as u64, limit),
            Store::Outside => Err(io::ErrorKind::PermissionDenied.into()),
        };
        bytes.map_err(|cause| {
            Diagnostic::error(format!("cannot read `{path}`: {cause}")).at(Place::file(path))
        })
    }

    fn entry(&self, naming_file: &str, name: &str) -> Result<&Entry, Diagnostic> {
        let outside = || {
            Diagnostic::error(format!("`{name}` leads outside the game's folder"))
                .help("a game reads only its own folder: copy the file there, and name the copy")
        };
        let path = paths::join(naming_file, name).ok_or_else(outside)?;
        let folded = paths::fold(&path);
        if self.passes_a_link_out(&folded) {
            return Err(outside().note("the way to it is a symbolic link"));
        }
        match self.entries.get(&folded).map(Vec::as_slice) {
            Some([entry]) => Ok(entry),
            Some([first, second, ..]) => Err(Diagnostic::error(format!(
                "`{name}` fits two files, `{}` and `{}`",
                first.path, second.path
            ))
            .help("letter case does not tell files apart on every system: rename one")),
            _ => Err(self.missing(naming_file, name, &path)),
        }
    }

    fn passes_a_link_out(&self, folded: &str) -> bool {
        let ends = folded.match_indices('/').map(|(at, _)| at).chain([folded.len()]);
        let mut on_the_way = ends.filter_map(|end| self.entries.get(&folded[..end])).flatten();
        on_the_way.any(|entry| matches!(entry.store, Store::Outside))
    }

    fn missing(&self, naming_file: &str, name: &str, path: &str) -> Diagnostic {
        let fault = Diagnostic::error(format!("cannot find `{name}`"));
        if paths::is_left_out(path) {
            return fault.note("`tests/`, and names that start with a dot, are no part of a game");
        }
        let from_here = |path| paths::relative(naming_file, path);
        let wanted = paths::fold(paths::file_name(path));
        match self.paths().find(|other| paths::fold(paths::file_name(other)) == wanted) {
            Some(moved) => fault.help(format!("did you mean `{}`?", from_here(moved))),
            None => fault.suggest(name, self.paths().map(from_here)),
        }
    }
}

/// Reads all of `reader`, which claims to hold `size` bytes and may be lying.
fn read_limited(reader: impl Read, size: u64, limit: u64) -> io::Result<Vec<u8>> {
    if size > limit {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {} MiB",
            limit >> 20
        )));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    reader.take(size + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 != size {
        return Err(io::Error::other(format!("it is not the {size} bytes long that it claims")));
    }
    Ok(bytes)
}

/// Turns the bytes of the file at `path` into text: UTF-8, or UTF-16 with a byte-order mark.
pub fn decode_text(path: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let (text, encoding, invalid) = encoding_rs::UTF_8.decode(bytes);
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| invalid) {
        None => Ok(text.into_owned()),
        Some(at) => Err(Diagnostic::error(format!("this is not valid {} text", encoding.name()))
            .at(Place::span(path, &text, at..at + char::REPLACEMENT_CHARACTER.len_utf8()))
            .help("save the file with the UTF-8 encoding")),
    }
}
