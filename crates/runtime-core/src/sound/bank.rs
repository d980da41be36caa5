//! The game's songs and sounds. Each is read when it is first played, and then kept.

use std::sync::{Arc, OnceLock};

use super::clock::Time;
use super::recording::{Recording, Take};
use super::xm::{self, Module};
use crate::assets::{FileRef, Files, GameDef, Id, Named, SongDef, SongId, SoundId};
use crate::diagnostic::{Diagnostic, Place};

/// How much louder than its file a def may make a song or sound.
const MAX_GAIN: f64 = 16.0;

#[derive(Clone)]
pub(super) enum Audio {
    Module(Arc<Module>),
    Recording(Arc<Recording>),
}

pub(super) struct Asset {
    pub audio: Audio,
    pub length: Time,
    pub gain: f32,
    pub may_loop: bool,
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
        Self { files, songs: game.music.map(|def| entry(def.clone(), true)), sounds }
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

    /// The song here that has the name which `id` had in `old`.
    pub(super) fn same_song(&self, old: &Self, id: SongId) -> Option<SongId> {
        renumber(&old.songs, &self.songs, id)
    }

    pub(super) fn same_sound(&self, old: &Self, id: SoundId) -> Option<SoundId> {
        renumber(&old.sounds, &self.sounds, id)
    }

    fn asset<'a>(&self, entry: Option<&'a Entry>) -> Result<&'a Asset, Diagnostic> {
        let entry = entry.ok_or_else(|| Diagnostic::error("there is no such song or sound"))?;
        entry.loaded.get_or_init(|| self.load(entry)).as_ref().map_err(Diagnostic::clone)
    }

    fn load(&self, entry: &Entry) -> Result<Asset, Diagnostic> {
        let def = &entry.def;
        let bytes = self.read(&def.file)?;
        let (length, audio) = if xm::is_xm(&bytes) {
            let module = self.load_module(entry, &bytes)?;
            (module.length, Audio::Module(Arc::new(module)))
        } else {
            let recording = self.load_recording(def, bytes)?;
            (recording.length(), Audio::Recording(Arc::new(recording)))
        };
        let gain = def.volume.clamp(0.0, MAX_GAIN) as f32;
        Ok(Asset { audio, length, gain, may_loop: def.looping })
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
