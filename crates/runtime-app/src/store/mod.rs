//! Stores what a game saves, on a thread of its own.
//!
//! A slot is written while the frame that asked for it is drawn and slept out, and the next frame
//! waits for the result, so a script that is told "saved" can trust it. The profile may change on
//! every frame, so nothing waits for it: only its newest contents are written, and a failure is
//! given as the result of the next write of it.

mod disk;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use disk::Saves;
pub use disk::{set_aside, write_atomically};
use runtime_core::input::{StoredFile, WriteResult};
use runtime_core::save::is_whole;

use crate::{console, platform};

const PROFILE: &str = "profile";

/// A game's saves. With no folder they last only for the run, and every write succeeds.
pub struct Store {
    saves: Option<Saves>,
    writer: Option<Writer>,
    /// The names written since results were last taken.
    asked: Vec<String>,
    profile_error: Option<String>,
}

impl Store {
    pub fn new(folder: Option<PathBuf>) -> Self {
        let saves = folder.map(|folder| Saves { folder, is_whole });
        Self { saves, writer: None, asked: Vec::new(), profile_error: None }
    }

    pub fn load_all(&self) -> Vec<StoredFile> {
        self.saves.as_ref().map(Saves::load_all).unwrap_or_default()
    }

    pub fn write(&mut self, file: StoredFile) {
        self.asked.push(file.name.clone());
        if let Some(saves) = &self.saves {
            let writer = self.writer.get_or_insert_with(|| Writer::start(saves.clone()));
            writer.files.send(file).expect("the writer runs until its channel closes");
        }
    }

    /// How each write since the last call went.
    pub fn results(&mut self) -> Vec<WriteResult> {
        let asked = std::mem::take(&mut self.asked).into_iter();
        asked.map(|name| WriteResult { error: self.error(&name), name }).collect()
    }

    fn error(&mut self, name: &str) -> Option<String> {
        let writer = self.writer.as_ref()?;
        if name != PROFILE {
            return writer.slot_errors.recv().expect("the writer answers every slot");
        }
        if let Some(latest) = writer.profile_errors.try_iter().last() {
            self.profile_error = latest;
        }
        self.profile_error.clone()
    }
}

impl Drop for Store {
    /// Waits until everything asked for is on the disk.
    fn drop(&mut self) {
        if let Some(Writer { files, thread, .. }) = self.writer.take() {
            drop(files);
            let _ = thread.join();
        }
    }
}

struct Writer {
    files: Sender<StoredFile>,
    slot_errors: Receiver<Option<String>>,
    profile_errors: Receiver<Option<String>>,
    thread: JoinHandle<()>,
}

impl Writer {
    fn start(saves: Saves) -> Self {
        let (files, queue) = mpsc::channel::<StoredFile>();
        let (slot_results, slot_errors) = mpsc::channel();
        let (profile_results, profile_errors) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            let mut last_errors = BTreeMap::new();
            while let Ok(first) = queue.recv() {
                let batch = std::iter::once(first).chain(queue.try_iter());
                let (profiles, slots): (Vec<_>, Vec<_>) = batch.partition(|it| it.name == PROFILE);
                for slot in &slots {
                    let _ = slot_results.send(write(&saves, slot, &mut last_errors));
                }
                if let Some(profile) = profiles.last() {
                    let _ = profile_results.send(write(&saves, profile, &mut last_errors));
                }
                // Either name leads to a whole save, so a failure here loses nothing yet.
                let _ = platform::sync_folder(&saves.folder);
            }
        });
        Self { files, slot_errors, profile_errors, thread }
    }
}

/// Writes a save, and says why if it cannot. The console hears of each failure once in a row.
fn write(
    saves: &Saves,
    file: &StoredFile,
    last_errors: &mut BTreeMap<String, Option<String>>,
) -> Option<String> {
    let failure = saves.write(file).err();
    // The kind's words are the same on every system, and name no path of the player's.
    let error = failure.as_ref().map(|failure| failure.kind().to_string());
    let repeated = last_errors.insert(file.name.clone(), error.clone()).as_ref() == Some(&error);
    if let Some(failure) = failure.filter(|_| !repeated) {
        let folder = saves.folder.display();
        console::warn(format!("cannot save `{}` in `{folder}`: {failure}", file.name));
    }
    error
}
