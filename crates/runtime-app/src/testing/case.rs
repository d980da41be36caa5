//! One test: a replay, the files beside it that share its name, and what playing it gives.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use runtime_core::game::{Content, Game};
use runtime_core::input::InputRecord;
use runtime_core::picture::Picture;

use super::sync::Rollbacks;
use crate::console::{Fallible, Faults};
use crate::feed::Feed;
use crate::session::{read_replay, start_of};
use crate::store::Store;

pub const PRINTED: &str = "out";
pub const PICTURE: &str = "png";
pub const ERROR: &str = "error";

pub struct Case {
    pub name: String,
    replay: PathBuf,
}

#[derive(Default)]
pub struct Outcome {
    pub printed: String,
    /// The message of the fault that stopped the game, if one did.
    pub fault: Option<String>,
    /// The last frame, if the test has a picture.
    pub picture: Option<Picture>,
}

/// The tests in `folder` and the folders below it, in the order of their names.
pub fn find(folder: &Path) -> io::Result<Vec<Case>> {
    let mut cases = Vec::new();
    if folder.is_dir() {
        collect(folder, "", &mut cases)?;
    }
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(cases)
}

fn collect(folder: &Path, prefix: &str, cases: &mut Vec<Case>) -> io::Result<()> {
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = format!("{prefix}{stem}");
        if stem.starts_with('.') {
            continue;
        }
        if entry.file_type()?.is_dir() {
            collect(&path, &format!("{name}/"), cases)?;
        } else if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("replay")) {
            cases.push(Case { name, replay: path });
        }
    }
    Ok(())
}

impl Case {
    /// The file beside the replay that has this extension.
    pub fn file(&self, extension: &str) -> PathBuf {
        self.replay.with_extension(extension)
    }

    pub fn expects_error(&self) -> bool {
        self.file(ERROR).exists()
    }

    pub fn play(&self, content: &Fallible<Arc<Content>>, sync: bool) -> Outcome {
        let mut outcome = Outcome::default();
        outcome.fault = match content {
            Ok(content) => {
                self.run(content, sync, &mut outcome).err().as_ref().map(Faults::to_string)
            }
            Err(faults) => Some(faults.to_string()),
        };
        outcome
    }

    fn run(&self, content: &Arc<Content>, sync: bool, outcome: &mut Outcome) -> Fallible {
        let replay = read_replay(&self.replay)?;
        let (frames, mut game) = (replay.frames(), Game::new(content.clone(), start_of(&replay))?);
        let mut feed = Feed::new(Some(replay), Store::new(None));
        let mut rollbacks = sync.then(|| Rollbacks::new(&game));
        game.shows_skipped_frames = true;
        for frame in 0..frames {
            let record = feed.next(InputRecord::default());
            let stepped = game.step(&record, frame + 1 == frames);
            let output = game.output();
            outcome.printed += &output.printed;
            stepped.map_err(|faults| {
                let note = format!("on frame {frame} of `{}`", self.name);
                Vec::from_iter(faults.into_iter().map(|fault| fault.note(&note)))
            })?;
            feed.store(&output.writes);
            let quit = output.quit;
            if let Some(rollbacks) = &mut rollbacks {
                rollbacks.check(&mut game, record)?;
            }
            if quit {
                break;
            }
        }
        if self.file(PICTURE).exists() {
            outcome.picture = Some(game.picture().clone());
        }
        Ok(())
    }
}
