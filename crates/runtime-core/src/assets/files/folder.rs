//! Lists and reads a game's folder on disk.
//!
//! A symbolic link is followed if it stays inside the folder. One that leaves is listed as such,
//! so that naming it gets an honest error. Pipes and devices are not files of a game.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::{Entry, GAME_DEF, MAX_FILES, Store, paths, read_limited};

/// `root` must be canonical.
pub fn list(root: &Path) -> Result<Vec<Entry>, String> {
    let names = fs::read_dir(root).map_err(|cause| cause.to_string())?;
    if !names.flatten().any(|item| item.file_name().eq_ignore_ascii_case(GAME_DEF)) {
        return Err(format!("this folder has no `{GAME_DEF}`"));
    }
    let mut walk = Walk { root, entries: Vec::new(), inside: Vec::new(), seen: 0 };
    walk.folder(root.to_owned(), "")?;
    Ok(walk.entries)
}

pub fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_limited(&file, file.metadata()?.len(), limit)
}

struct Walk<'a> {
    root: &'a Path,
    entries: Vec<Entry>,
    /// The folders being listed, which a link must not lead back into.
    inside: Vec<PathBuf>,
    seen: usize,
}

impl Walk<'_> {
    fn folder(&mut self, real: PathBuf, prefix: &str) -> Result<(), String> {
        if self.inside.contains(&real) {
            return Ok(());
        }
        let unreadable = |cause: io::Error| format!("cannot list `{prefix}`: {cause}");
        let items = fs::read_dir(&real).map_err(unreadable)?;
        self.inside.push(real);
        for item in items {
            let item = item.map_err(unreadable)?;
            let path = format!("{prefix}{}", item.file_name().to_string_lossy());
            if !paths::is_left_out(&path) {
                let kind = item.file_type().map_err(unreadable)?;
                self.item(item.path(), kind, path)?;
            }
        }
        self.inside.pop();
        Ok(())
    }

    fn item(&mut self, real: PathBuf, kind: fs::FileType, path: String) -> Result<(), String> {
        self.seen += 1;
        if self.seen > MAX_FILES {
            return Err(format!("it holds more than {MAX_FILES} files and folders"));
        }
        if kind.is_symlink() {
            match real.canonicalize().and_then(|target| Ok((target.metadata()?, target))) {
                Ok((found, target)) if target.starts_with(self.root) => {
                    self.item(target, found.file_type(), path)?;
                }
                Ok(_) => self.entries.push(Entry { path, store: Store::Outside }),
                // Reading a broken link says what is wrong with it.
                Err(_) => self.entries.push(Entry { path, store: Store::Disk(real) }),
            }
        } else if kind.is_dir() {
            self.folder(real, &format!("{path}/"))?;
        } else if kind.is_file() {
            self.entries.push(Entry { path, store: Store::Disk(real) });
        }
        Ok(())
    }
}
