//! Loads the game again whenever one of its files is saved, on a thread of its own so that the
//! running game does not stutter.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::event::{EventKind, ModifyKind};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use runtime_core::assets::Files;
use runtime_core::game::{Content, Step};

use crate::console::{self, cannot};

/// A save is often several writes and renames. It is taken to be over after this long without one.
const QUIET: Duration = Duration::from_millis(40);
/// Other files, such as an editor's backups or a log of this very run, cause no reload.
const EXTENSIONS: [&str; 15] = [
    "hb", "scr", "toml", "tmx", "tsx", "tx", "png", "aseprite", "ase", "gpl", "pal", "hex", "xm",
    "wav", "ogg",
];

pub struct Loaded {
    pub content: Step<Arc<Content>>,
    pub saved: Instant,
}

pub struct Watcher {
    changes: Sender<Instant>,
    loads: Receiver<Loaded>,
    _notifier: Option<RecommendedWatcher>,
}

impl Watcher {
    /// A packed game has no `folder`, and is never reloaded. `data_folder` may lie inside it.
    pub fn start(folder: Option<&Path>, data_folder: Option<&Path>) -> Self {
        let (changes, changed) = mpsc::channel();
        let (loaded, loads) = mpsc::channel();
        let notifier = folder.and_then(|folder| {
            let path = folder.to_owned();
            std::thread::spawn(move || load_on_change(&path, &changed, &loaded));
            let warn = |error| {
                let warning = cannot("watch", folder, error).into_warning();
                console::report(&warning.help("press F4 to reload after saving"));
            };
            notify_of_changes(folder, data_folder, changes.clone()).map_err(warn).ok()
        });
        Self { changes, loads, _notifier: notifier }
    }

    /// Loads the game as if a file had been saved.
    pub fn reload(&self) {
        let _ = self.changes.send(Instant::now());
    }

    /// The latest load that has finished since the last call.
    pub fn take(&self) -> Option<Loaded> {
        self.loads.try_iter().last()
    }
}

fn load_on_change(game: &Path, changed: &Receiver<Instant>, loaded: &Sender<Loaded>) {
    let mut pending = None;
    while let Some(mut saved) = pending.or_else(|| changed.recv().ok()) {
        while let Ok(later) = changed.recv_timeout(QUIET) {
            saved = later;
        }
        let content = Files::open(game).map_err(Vec::from).and_then(Content::load);
        // A file that changed meanwhile may have been read half-written.
        pending = changed.try_iter().last();
        if pending.is_none() && loaded.send(Loaded { content, saved }).is_err() {
            return;
        }
    }
}

fn notify_of_changes(
    folder: &Path,
    data_folder: Option<&Path>,
    changes: Sender<Instant>,
) -> notify::Result<RecommendedWatcher> {
    let (root, data_folder) = (folder.to_owned(), data_folder.map(PathBuf::from));
    let mut notifier = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let Ok(event) = event else { return };
        let data_folder = data_folder.as_ref().and_then(|folder| folder.canonicalize().ok());
        let data_folder = data_folder.filter(|data_folder| !root.starts_with(data_folder));
        let counts = |path: &PathBuf| {
            path.strip_prefix(&root).is_ok_and(|path| matters(event.kind, path))
                && !data_folder.as_ref().is_some_and(|folder| path.starts_with(folder))
        };
        if event.need_rescan() || event.paths.iter().any(counts) {
            let _ = changes.send(Instant::now());
        }
    })?;
    notifier.watch(folder, RecursiveMode::Recursive)?;
    Ok(notifier)
}

/// `path` is from the game's folder. One with no extension may be a folder that came or went.
fn matters(kind: EventKind, path: &Path) -> bool {
    let is_hidden = |part: Component| part.as_os_str().as_encoded_bytes().starts_with(b".");
    if kind.is_access() || path.starts_with("tests") || path.components().any(is_hidden) {
        return false;
    }
    match path.extension() {
        Some(extension) => EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)),
        None => !kind.is_modify() || matches!(kind, EventKind::Modify(ModifyKind::Name(_))),
    }
}

#[cfg(test)]
mod tests {
    use notify::event::{AccessKind, RenameMode};

    use super::*;

    #[test]
    fn only_changes_to_the_games_own_files_matter() {
        let written = |path| matters(EventKind::Modify(ModifyKind::Any), Path::new(path));
        assert!(["main.hb", "zone00/Act0.TMX", "art/hero.aseprite"].into_iter().all(written));
        let others = ["main.hb~", ".#main.hb", ".git/a.png", "tests/a.png", "log.txt", "log"];
        assert!(!others.into_iter().any(written));
        assert!(!matters(EventKind::Access(AccessKind::Any), Path::new("main.hb")));
        assert!(matters(EventKind::Modify(ModifyKind::Name(RenameMode::To)), Path::new("zone01")));
    }
}
