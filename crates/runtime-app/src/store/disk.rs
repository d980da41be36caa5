//! Files that a crash, a full disk or a power cut must not harm.
//!
//! A file is written beside its place, flushed, and only then renamed into it, so its name always
//! leads to a whole file. A save also keeps its previous copy, which stands in if it is damaged.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use runtime_core::diagnostic::Diagnostic;
use runtime_core::input::StoredFile;
use tempfile::NamedTempFile;

use crate::console::{self, file_place};

const SAVE: &str = ".save";
const PREVIOUS: &str = ".previous";
const UNFINISHED: &str = ".unfinished-";

/// No game's state is as large, so a larger file is not a save, and is not read into memory.
const MAX_SAVE_BYTES: u64 = 512 << 20;

/// An unfinished file this old was left by a killed process, not by one that is still writing.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// Writes `bytes` under a temporary name in `folder`, all the way to the disk.
fn unfinished(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(folder)?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Replaces the file `name` in `folder` in one step.
pub fn write_atomically(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    unfinished(folder, bytes)?.persist(folder.join(name))?;
    Ok(())
}

/// Renames a damaged file to a name that nothing will overwrite, and returns that name.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("damaged{number}")));
    let aside = names.find(|name| !name.exists()).expect("the numbers do not end");
    fs::rename(path, &aside)?;
    Ok(aside)
}

/// The saves in one folder.
#[derive(Clone)]
pub struct Saves {
    pub folder: PathBuf,
    /// Tells a whole save from a damaged one.
    pub is_whole: fn(&[u8]) -> bool,
}

impl Saves {
    /// Every save that has a whole copy, in the order of their names.
    pub fn load_all(&self) -> Vec<StoredFile> {
        let mut names = BTreeSet::new();
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let file_name = entry.file_name().to_string_lossy().into_owned();
            if file_name.starts_with(UNFINISHED) {
                remove_if_abandoned(&entry.path());
            }
            let name = file_name.trim_end_matches(PREVIOUS).strip_suffix(SAVE);
            names.extend(name.filter(|name| is_plain(name)).map(str::to_owned));
        }
        let load = |name: String| Some(StoredFile { bytes: self.load(&name)?.into(), name });
        names.into_iter().filter_map(load).collect()
    }

    /// Replaces a save. The copy that it replaces becomes the previous one, if it is whole.
    pub fn write(&self, file: &StoredFile) -> io::Result<()> {
        let [current, previous] = self.paths(&file.name);
        let new = unfinished(&self.folder, &file.bytes)?;
        if self.read_whole(&current)?.is_some() {
            if self.read_whole(&previous)?.is_some() {
                fs::remove_file(&previous)?;
            }
            // A link leaves no moment without a current save. FAT has none.
            fs::hard_link(&current, &previous).or_else(|_| fs::rename(&current, &previous))?;
        }
        new.persist(current)?;
        Ok(())
    }

    fn paths(&self, name: &str) -> [PathBuf; 2] {
        ["", PREVIOUS].map(|suffix| self.folder.join(format!("{name}{SAVE}{suffix}")))
    }

    fn load(&self, name: &str) -> Option<Vec<u8>> {
        let read = |path: &Path| {
            self.read_whole(path).unwrap_or_else(|error| {
                console::warn(format!("cannot use the save `{}`: {error}", path.display()));
                None
            })
        };
        let [current, previous] = self.paths(name);
        read(&current).or_else(|| {
            let bytes = read(&previous)?;
            let warning = Diagnostic::warning(format!("using the previous copy of `{name}`"));
            console::report(&warning.at(file_place(&previous)));
            Some(bytes)
        })
    }

    /// Reads a save if it is there and whole. A damaged one is reported and set aside.
    fn read_whole(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        match File::open(path) {
            Ok(file) if file.metadata()?.len() > MAX_SAVE_BYTES => {}
            Ok(mut file) => drop(file.read_to_end(&mut bytes)?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(error),
        }
        if (self.is_whole)(&bytes) {
            return Ok(Some(bytes));
        }
        let damaged = Diagnostic::warning("this save is damaged").at(file_place(path));
        let aside = set_aside(path).inspect_err(|_| console::report(&damaged))?;
        console::report(&damaged.note(format!("it is kept as `{}`", aside.display())));
        Ok(None)
    }
}

/// Whether the game could have chosen this name, unlike a file manager's `slot0 (copy)`.
fn is_plain(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

fn remove_if_abandoned(path: &Path) {
    let age = path.metadata().and_then(|about| about.modified()).map(|time| time.elapsed());
    if matches!(age, Ok(Ok(age)) if age > ABANDONED_AFTER) {
        let _ = fs::remove_file(path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saves(folder: &Path) -> Saves {
        Saves { folder: folder.join("game"), is_whole: |bytes| bytes.starts_with(b"whole") }
    }

    fn slot(text: &str) -> StoredFile {
        StoredFile { name: "slot0".into(), bytes: text.as_bytes().into() }
    }

    #[test]
    fn the_previous_copy_stands_in_for_a_damaged_save_which_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let saves = saves(folder.path());
        for text in ["whole 1", "whole 2", "whole 3"] {
            saves.write(&slot(text)).unwrap();
        }
        assert_eq!(saves.load_all(), [slot("whole 3")]);
        fs::write(saves.folder.join("slot0.save"), "zeros").unwrap();
        assert_eq!(saves.load_all(), [slot("whole 2")]);
        assert_eq!(saves.load_all(), [slot("whole 2")]);
        assert_eq!(fs::read(saves.folder.join("slot0.save.damaged1")).unwrap(), b"zeros");
    }

    #[test]
    fn a_write_never_replaces_a_damaged_file_nor_makes_it_the_fallback() {
        let folder = tempfile::tempdir().unwrap();
        let saves = saves(folder.path());
        let read = |name| fs::read_to_string(saves.folder.join(name)).unwrap();
        saves.write(&slot("whole 1")).unwrap();
        saves.write(&slot("whole 2")).unwrap();
        for damage in ["first", "second"] {
            fs::write(saves.folder.join("slot0.save"), damage).unwrap();
            saves.write(&slot("whole 3")).unwrap();
        }
        let names =
            ["slot0.save", "slot0.save.previous", "slot0.save.damaged1", "slot0.save.damaged2"];
        assert_eq!(names.map(read), ["whole 3", "whole 1", "first", "second"]);
    }
}
