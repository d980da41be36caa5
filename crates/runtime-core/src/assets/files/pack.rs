//! Lists and reads a packed game: a zip file, alone or at the end of an executable.
//!
//! Nothing is ever unpacked to disk. The sizes that the zip claims are checked against the limits
//! before anything is inflated, and inflating stops at the claimed size. The zip's comment holds
//! the format version; a zip made by another tool has none and is read as version 1.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use super::{Entry, GAME_DEF, MAX_FILES, Store, paths, read_limited};

/// A pack's zip comment is this, followed by its format version.
pub const PACK_MARK: &str = "hblank pack ";
pub const PACK_VERSION: u32 = 1;

/// The most that a pack may hold once inflated, which bounds the time spent reading it.
const MAX_UNPACKED_BYTES: u64 = 1 << 30;

pub struct Pack(Mutex<ZipArchive<BufReader<File>>>);

impl Pack {
    pub fn read(&self, index: usize, limit: u64) -> io::Result<Vec<u8>> {
        let mut archive = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let file = archive.by_index(index)?;
        let size = file.size();
        read_limited(file, size, limit)
    }
}

pub fn list(path: &Path) -> Result<Vec<Entry>, String> {
    let not_a_pack = |cause: &dyn std::fmt::Display| {
        format!("it is not a folder, a `{GAME_DEF}` or a whole packed game ({cause})")
    };
    if !path.is_file() {
        return Err(not_a_pack(&"not a plain file"));
    }
    let file = File::open(path).map_err(|cause| cause.to_string())?;
    let archive = ZipArchive::new(BufReader::new(file)).map_err(|cause| not_a_pack(&cause))?;
    check_version(archive.comment())?;
    let names = names(&archive)?;
    let top = top_folder(&names).ok_or(format!("this zip file has no `{GAME_DEF}`"))?;
    let pack = Arc::new(Pack(Mutex::new(archive)));
    let entry = |(index, name): &(usize, String)| {
        let path = name.strip_prefix(top)?.to_owned();
        Some(Entry { path, store: Store::Packed(Arc::clone(&pack), *index) })
    };
    Ok(names.iter().filter_map(entry).collect())
}

fn check_version(comment: &[u8]) -> Result<(), String> {
    let comment = String::from_utf8_lossy(comment);
    match comment.strip_prefix(PACK_MARK).map(str::parse::<u32>) {
        None | Some(Ok(1..=PACK_VERSION)) => Ok(()),
        Some(_) => Err(format!("it is an `{comment}`, which needs a newer hblank")),
    }
}

/// The index and path of each file.
fn names(archive: &ZipArchive<BufReader<File>>) -> Result<Vec<(usize, String)>, String> {
    if archive.len() > MAX_FILES {
        return Err(format!("it holds more than {MAX_FILES} files and folders"));
    }
    let mut names = Vec::new();
    let mut total = 0_u64;
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(|cause| cause.to_string())?;
        let name = entry.name().map_err(|cause| cause.to_string())?;
        let path = paths::join("", &name).filter(|_| !entry.is_symlink());
        let path = path.ok_or_else(|| format!("`{name}` in it leads outside the game's folder"))?;
        total = total.saturating_add(entry.size());
        if total > MAX_UNPACKED_BYTES {
            return Err(format!("it unpacks to more than {} MiB", MAX_UNPACKED_BYTES >> 20));
        }
        if !entry.is_dir() {
            names.push((index, path));
        }
    }
    Ok(names)
}

/// What comes before the game def's name, since zipping a folder by hand adds that folder's.
fn top_folder(names: &[(usize, String)]) -> Option<&str> {
    let defs = names.iter().map(|(_, name)| name);
    let defs = defs.filter(|name| paths::file_name(name).eq_ignore_ascii_case(GAME_DEF));
    let def = defs.min_by_key(|name| name.matches('/').count())?;
    Some(&def[..def.len() - GAME_DEF.len()])
}
