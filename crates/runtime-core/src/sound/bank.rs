//! The game's songs and sounds. Each is read when it is first played.
//!
//! Modules and effects are then kept. A recorded song takes about 10 MiB a minute once it has been
//! heard, so only the latest few are; of the others the simulation needs just the length.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::clock::Time;
use super::recording::{Recording, Take};
use super::xm::{self, Module};
use crate::assets::{FileRef, Files, GameDef, Id, Named, SongDef, SongId, SoundId};
use crate::diagnostic::{Diagnostic, Place};

/// A song, a jingle, and the song before.
const KEPT_RECORDED_SONGS: usize = 3;

#[derive(Clone)]
pub(super) enum Audio {
    Module(Arc<Module>),
    Recording(Arc<Recording>),
}

pub(super) struct Asset {
    /// A recorded song has none.
    pub kept: Option<Audio>,
    pub length: Time,
    pub gain: f32,
    pub may_loop: bool,
}

impl Asset {
    pub fn module(&self) -> Option<&Module> {
        match &self.kept {
            Some(Audio::Module(module)) => Some(module),
            _ => None,
        }
    }
}

struct Entry {
    def: SongDef,
    is_song: bool,
    loaded: OnceLock<Result<Asset, Diagnostic>>,
}

pub struct SoundBank {
    files: Files,
    songs: Named<SongId, Entry>,
    sounds: Named<SoundId, Entry>,
    /// The one heard last is at the back. One that has become unreadable is silent.
    recorded_songs: Mutex<VecDeque<(SongId, Option<Audio>)>>,
}

impl SoundBank {
    /// This reads nothing yet.
    pub fn new(files: Files, game: &GameDef) -> Self {
        let entry = |def, is_song| Entry { def, is_song, loaded: OnceLock::new() };
        let sounds = game.sounds.map(|def| {
            let (file, volume) = (def.file.clone(), def.volume);
            let (intro, loop_start, loop_end) = (None, None, None);
            entry(SongDef { file, volume, looping: true, intro, loop_start, loop_end }, false)
        });
        let songs = game.music.map(|def| entry(def.clone(), true));
        Self { files, songs, sounds, recorded_songs: Mutex::default() }
    }

    /// Reads every song and sound, keeping none, and reports those that are damaged. A missing
    /// file is reported when the game def loads.
    pub fn check(&self) -> Vec<Diagnostic> {
        let songs = self.songs.iter().map(|(_, _, entry)| entry);
        let entries = songs.chain(self.sounds.iter().map(|(_, _, entry)| entry));
        let found = |entry: &&Entry| {
            let mut files = entry.def.intro.iter().chain([&entry.def.file]);
            files.all(|file| self.files.find(file).is_ok())
        };
        entries.filter(found).filter_map(|entry| self.load(entry).err()).collect()
    }

    pub(super) fn song(&self, id: SongId) -> Result<&Asset, Diagnostic> {
        self.asset(self.songs.get(id))
    }

    pub(super) fn sound(&self, id: SoundId) -> Result<&Asset, Diagnostic> {
        self.asset(self.sounds.get(id))
    }

    /// A song's sound, for a listener.
    pub(super) fn song_audio(&self, id: SongId) -> Option<Audio> {
        if let Some(kept) = &self.song(id).ok()?.kept {
            return Some(kept.clone());
        }
        let mut recent = self.recorded_songs.lock().unwrap_or_else(PoisonError::into_inner);
        let found = recent.iter().position(|song| song.0 == id).and_then(|at| recent.remove(at));
        let audio = found.map_or_else(|| self.load(&self.songs[id]).ok(), |song| song.1);
        if recent.len() == KEPT_RECORDED_SONGS {
            recent.pop_front();
        }
        recent.push_back((id, audio.clone()));
        audio
    }

    /// The song here that has the name which `id` had in `old`.
    pub(super) fn same_song(&self, old: &Self, id: SongId) -> Option<SongId> {
        renumber(&old.songs, &self.songs, id)
    }

    pub(super) fn same_sound(&self, old: &Self, id: SoundId) -> Option<SoundId> {
        renumber(&old.sounds, &self.sounds, id)
    }

    fn asset<'a>(&self, entry: Option<&'a Entry>) -> Result<&'a Asset, Diagnostic> {
        let entry = entry.ok_or_else(|| Diagnostic::error("there is no such song or sound"))?;
        let loaded = entry.loaded.get_or_init(|| {
            let audio = self.load(entry)?;
            let (length, keep) = match &audio {
                Audio::Module(module) => (module.length, true),
                Audio::Recording(recording) => (recording.length(), !entry.is_song),
            };
            let (gain, may_loop) = (entry.def.volume as f32, entry.def.looping);
            Ok(Asset { kept: keep.then_some(audio), length, gain, may_loop })
        });
        loaded.as_ref().map_err(Diagnostic::clone)
    }

    fn load(&self, entry: &Entry) -> Result<Audio, Diagnostic> {
        let bytes = self.read(&entry.def.file)?;
        Ok(if xm::is_xm(&bytes) {
            Audio::Module(Arc::new(self.load_module(entry, &bytes)?))
        } else {
            Audio::Recording(Arc::new(self.load_recording(&entry.def, bytes)?))
        })
    }

    fn load_module(&self, entry: &Entry, bytes: &[u8]) -> Result<Module, Diagnostic> {
        let def = &entry.def;
        if !entry.is_song {
            let fault = def.file.site.error("an XM module cannot be a sound effect");
            return Err(fault.help("list it under `[music]`, and play it with `play_jingle`"));
        }
        if def.intro.is_some() || def.loop_start.is_some() || def.loop_end.is_some() {
            let fault = def.file.site.error("an XM module takes no intro or loop points");
            return Err(fault.help("set its restart position in the tracker"));
        }
        xm::load(bytes).map_err(|cause| self.damaged(&def.file, &cause))
    }

    fn load_recording(&self, def: &SongDef, bytes: Vec<u8>) -> Result<Recording, Diagnostic> {
        let open = |file, bytes| Take::open(bytes).map_err(|cause| self.damaged(file, &cause));
        let intro = def.intro.as_ref().map(|file| open(file, self.read(file)?)).transpose()?;
        Recording::new(intro, open(&def.file, bytes)?, def.loop_start, def.loop_end)
            .map_err(|cause| def.file.site.error(cause))
    }

    fn read(&self, file: &FileRef) -> Result<Vec<u8>, Diagnostic> {
        self.files.read(self.files.find(file)?)
    }

    fn damaged(&self, file: &FileRef, cause: &str) -> Diagnostic {
        let path = self.files.find(file).unwrap_or(&file.name);
        Diagnostic::error(format!("cannot play `{path}`: {cause}"))
            .at(Place::file(path))
            .related(file.site.place(), "it is named here")
    }
}

fn renumber<I: Id>(old: &Named<I, Entry>, new: &Named<I, Entry>, id: I) -> Option<I> {
    new.id(old.name(id)?)
}
