//! The stored files as the simulation knows them, and the writes that it has asked for.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Save;
use crate::input::{StoredFile, WriteResult};

pub const PROFILE: &str = "profile";
pub const MAX_SLOT: i64 = 999;
/// The most bytes in all of a game's saves together. They are held in memory, decoded.
pub const MAX_SAVE_BYTES: usize = 32 << 20;

pub fn slot_name(slot: i64) -> String {
    format!("slot{slot}")
}

struct File {
    bytes: usize,
    checksum: u32,
    save: Result<Arc<Save>, String>,
}

impl Hash for File {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.checksum.hash(hasher);
    }
}

#[derive(Clone, Default, Hash)]
pub struct Store {
    files: BTreeMap<String, Arc<File>>,
    /// For each file that is being written, what is on the disk meanwhile.
    unconfirmed: BTreeMap<String, Option<Arc<File>>>,
    /// Why the latest write failed.
    pub error: Option<String>,
    /// The `profile var`s' hash when they were last read or written.
    pub profile_hash: u64,
}

impl Store {
    pub fn receive(&mut self, file: &StoredFile) -> Option<&str> {
        let save = match self.has_room_for(&file.name, file.bytes.len()) {
            Ok(()) => Save::decode(&file.bytes).map(Arc::new),
            Err(cause) => Err(cause),
        };
        let bytes = if save.is_ok() { file.bytes.len() } else { 0 };
        self.files.insert(
            file.name.clone(),
            Arc::new(File { bytes, checksum: crc32fast::hash(&file.bytes), save }),
        );
        self.get(&file.name)?.err()
    }

    /// A file's save, or why it cannot be read.
    pub fn get(&self, name: &str) -> Option<Result<&Arc<Save>, &str>> {
        Some(self.files.get(name)?.save.as_ref().map_err(String::as_str))
    }

    fn has_room_for(&self, name: &str, bytes: usize) -> Result<(), String> {
        let others =
            self.files.iter().filter(|(other, _)| *other != name).map(|(_, file)| file.bytes);
        if others.sum::<usize>() + bytes > MAX_SAVE_BYTES {
            return Err(format!("a game's saves may take {} MiB together", MAX_SAVE_BYTES >> 20));
        }
        Ok(())
    }

    /// Adds a file to a frame's writes, and gives its size. It can be read back at once.
    pub fn write(
        &mut self,
        name: &str,
        save: &Save,
        writes: &mut Vec<StoredFile>,
    ) -> Result<usize, String> {
        let file = StoredFile { name: name.to_owned(), bytes: save.encode().into() };
        let bytes = file.bytes.len();
        self.has_room_for(name, bytes)?;
        let on_disk = self.files.get(name).cloned();
        self.unconfirmed.entry(name.to_owned()).or_insert(on_disk);
        self.receive(&file);
        writes.retain(|earlier| earlier.name != name);
        writes.push(file);
        Ok(bytes)
    }

    /// After a write that failed, the file is again what the disk holds.
    pub fn confirm(&mut self, result: &WriteResult) {
        let on_disk = self.unconfirmed.remove(&result.name);
        self.error.clone_from(&result.error);
        match (&result.error, on_disk) {
            (Some(_), Some(Some(file))) => _ = self.files.insert(result.name.clone(), file),
            (Some(_), Some(None)) => _ = self.files.remove(&result.name),
            _ => {}
        }
    }

    pub fn is_writing(&self) -> bool {
        !self.unconfirmed.is_empty()
    }
}
