//! One run of a game, with a window or without: the game, its input, and the files that the
//! command line asked for. Both kinds of run step through here, which is why they agree.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use runtime_core::assets::{Files, decode_text};
use runtime_core::game::{Content, Game, Start};
use runtime_core::input::{InputRecord, Recorder, Replay};
use runtime_core::registers::{self as reg, Reg};
use runtime_render::Renderer;

use crate::audio::WavWriter;
use crate::cli::Run;
use crate::console::{self, Fallible, cannot};
use crate::feed::Feed;
use crate::platform;
use crate::screenshot::Screenshot;
use crate::store::Store;

/// The largest replay: a recording of six hours in which the mouse never rests.
const MAX_REPLAY_BYTES: u64 = 32 << 20;

/// Loads a game, and reports its warnings.
pub fn load(game: &Path) -> Fallible<Arc<Content>> {
    let content = Content::load(Files::open(game)?)?;
    content.warnings.iter().for_each(console::report);
    Ok(content)
}

pub fn read_replay(path: &Path) -> Fallible<Replay> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MAX_REPLAY_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| cannot("read", path, error))? as u64 > MAX_REPLAY_BYTES {
        return Err(
            cannot("read", path, format!("it is over {} MiB", MAX_REPLAY_BYTES >> 20)).into()
        );
    }
    let name = path.display().to_string();
    Ok(Replay::parse(&name, &decode_text(&name, &bytes)?)?)
}

pub struct Session {
    pub game: Game,
    /// Where saves, settings and screenshots go. With none, nothing of the player's is touched.
    pub data_folder: Option<PathBuf>,
    pub feed: Feed,
    frame_limit: Option<u64>,
    quit: bool,
    recording: Option<Recording>,
    wav: Option<(PathBuf, WavWriter)>,
}

impl Session {
    pub fn start(game: &Path, options: &Run) -> Fallible<Self> {
        let content = load(game)?;
        let replay = options.input.as_deref().map(read_replay).transpose()?;
        let [zone, act] = [options.zone, options.act].map(|number| number.map(i32::cast_unsigned));
        let start = match &replay {
            Some(replay) if zone.or(act).is_none() => start_of(replay),
            _ => Start { zone, act },
        };
        let game = Game::new(content.clone(), start)?;
        let [zone, act] = [reg::ZONE, reg::ACT].map(|it| game.register(it).cast_unsigned());
        let level = start.zone.or(start.act).map(|_| (zone, act));
        let replay_frames = replay.as_ref().map(Replay::frames).filter(|_| options.headless);
        let data_folder = data_folder(&content.assets.game.id, options);
        let create_wav = |path: &PathBuf| match WavWriter::create(path) {
            Ok(wav) => Ok((path.clone(), wav)),
            Err(error) => Err(cannot("write", path, error)),
        };
        let mut session = Self {
            game,
            feed: Feed::new(replay, Store::new(data_folder.clone())),
            data_folder,
            frame_limit: options.frames.or(replay_frames),
            quit: false,
            wav: options.audio_out.as_ref().map(create_wav).transpose()?,
            recording: options
                .record
                .as_ref()
                .map(|path| Recording::new(path, level))
                .transpose()?,
        };
        session.set_registers_from(options);
        Ok(session)
    }

    fn set_registers_from(&mut self, options: &Run) {
        let flags = [
            (reg::VSYNC, options.vsync.map(|mode| mode as i32)),
            (reg::GAME_FLAGS, options.fps.then_some(1)),
            (reg::FRAME_SKIP, options.frame_skip),
            (reg::FRAME_LOCK, options.no_frame_lock.then_some(1)),
        ];
        for (id, value) in flags {
            value.into_iter().for_each(|value| self.feed.set_register(id, value));
        }
    }

    /// A game register, counting a change of the host's that the game has yet to see.
    pub fn register(&self, id: Reg) -> i32 {
        self.feed.waiting_value(id).unwrap_or_else(|| self.game.register(id))
    }

    pub fn is_over(&self) -> bool {
        self.quit || self.frame_limit.is_some_and(|limit| self.feed.frames() >= limit)
    }

    /// Runs one frame, and says whether it was drawn. Its picture is described only if it is to be
    /// `shown`, or is the last.
    pub fn step(&mut self, live: InputRecord, shown: bool) -> Fallible<bool> {
        let record = self.feed.next(live);
        self.run_frame(&record, shown)
    }

    /// Like [`Self::step`], with a record that the feed has already given.
    pub fn run_frame(&mut self, record: &InputRecord, shown: bool) -> Fallible<bool> {
        if let Some(recording) = &mut self.recording {
            recording.push(record)?;
        }
        self.game.shows_skipped_frames = self.is_over();
        let outcome = self.game.step(record, shown || self.is_over());
        // What was printed and saved before a fault still counts.
        let output = self.game.output();
        if !output.printed.is_empty() {
            console::print(&output.printed)?;
        }
        output.warnings.iter().for_each(console::report);
        self.feed.store(&output.writes);
        self.quit = output.quit;
        outcome?;
        if let Some((path, wav)) = &mut self.wav {
            wav.write_frame(self.game.sound()).map_err(|error| cannot("write", path, error))?;
        }
        Ok(output.drawn)
    }

    /// Completes the run's files. The replay of a run that failed is kept, to show the fault again.
    pub fn finish(mut self, outcome: Fallible, options: &Run) -> Fallible {
        let recorded = self.recording.take().map_or(Ok(()), Recording::finish);
        let sounded = self.wav.take().map_or(Ok(()), |(path, wav)| {
            wav.finish().map_err(|error| cannot("write", &path, error))
        });
        outcome?;
        recorded?;
        sounded?;
        if let Some(path) = &options.screenshot {
            let mut renderer = Renderer::new(options.renderer.into())?;
            let png = Screenshot::take(self.game.picture(), &mut renderer)?.to_png();
            fs::write(path, png).map_err(|error| cannot("write", path, error))?;
        }
        if options.state_hash {
            console::print(&format!("{:016x}\n", self.game.hash()))?;
        }
        Ok(())
    }
}

/// Where a replay says that its run starts.
pub fn start_of(replay: &Replay) -> Start {
    let (zone, act) = replay.level().unzip();
    Start { zone, act }
}

fn data_folder(game_id: &str, options: &Run) -> Option<PathBuf> {
    if options.data_dir.is_some() || options.headless || options.input.is_some() {
        return options.data_dir.clone();
    }
    let folder = platform::data_folder(game_id);
    if folder.is_none() {
        console::warn("there is no home folder, so saves will not be kept; use `--data-dir`");
    }
    folder
}

/// A replay being written. Each line goes to the file as it is finished, so a run that is killed
/// keeps its recording; one that ends has the lines put in order.
struct Recording {
    path: PathBuf,
    file: File,
    recorder: Recorder,
}

impl Recording {
    fn new(path: &Path, level: Option<(u32, u32)>) -> Fallible<Self> {
        let file = File::create(path).map_err(|error| cannot("write", path, error))?;
        Ok(Self { path: path.into(), file, recorder: Recorder::new(level) })
    }

    fn push(&mut self, record: &InputRecord) -> Fallible {
        self.recorder.push(record);
        let written = self.file.write_all(self.recorder.news().as_bytes());
        Ok(written.map_err(|error| cannot("write", &self.path, error))?)
    }

    fn finish(self) -> Fallible {
        let Self { path, file, recorder } = self;
        drop(file);
        Ok(fs::write(&path, recorder.finish()).map_err(|error| cannot("write", &path, error))?)
    }
}
