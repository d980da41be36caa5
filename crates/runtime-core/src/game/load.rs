//! From a game's files to its [`Content`], and checking all of them without running any.

use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::{Step, levels};
use crate::assets::{Assets, Files};
use crate::diagnostic::Diagnostic;
use crate::registers::Banks;
use crate::script::{Compiler, Environment, LIBRARY_PREFIX, Memory, Origin, Program, Source};
use crate::sim::Content;
use crate::{adventure, commands};

static LIBRARY: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/library");

impl Content {
    /// Loads the defs, sprites and scripts. A level's files load when it is entered.
    pub fn load(files: Files) -> Step<Arc<Self>> {
        let (assets, program, diagnostics) = compile(files);
        match program {
            Some(program) if !diagnostics.iter().any(Diagnostic::is_error) => {
                Ok(Arc::new(Self::new(assets, program, diagnostics)?))
            }
            _ => Err(diagnostics),
        }
    }

    /// Every error and warning in a game's files, for all zones.
    pub fn check(files: Files) -> Vec<Diagnostic> {
        let (assets, program, mut found) = compile(files);
        // Maps and sounds are checked even when the scripts are broken, against the library alone.
        let program = program.or_else(|| library(&assets).finish(&environment(&assets)).0);
        match program.map(|program| Self::new(assets, program, Vec::new())) {
            Some(Ok(content)) => {
                found.extend(content.sounds.check());
                for (&zone, def) in &content.assets.zones {
                    found.extend(def.acts.keys().flat_map(|&act| content.check_level(zone, act)));
                }
            }
            Some(Err(errors)) => found.extend(errors),
            None => {}
        }
        let mut seen = rustc_hash::FxHashSet::default();
        found.retain(|diagnostic| {
            seen.insert((diagnostic.message.clone(), diagnostic.place.clone()))
        });
        found
    }

    fn check_level(&self, zone: u32, act: u32) -> Vec<Diagnostic> {
        match self.level(zone, act) {
            Ok(level) => {
                let mut found =
                    levels::check_placements(&level, &mut Memory::new(self.program.clone()));
                found.extend(level.warnings.iter().cloned());
                found
            }
            Err(errors) => errors,
        }
    }
}

fn compile(files: Files) -> (Assets, Option<Program>, Vec<Diagnostic>) {
    let mut diagnostics = Vec::new();
    let assets = Assets::load(files, &mut diagnostics);
    if !assets.has_names {
        return (assets, None, diagnostics);
    }
    let mut compiler = library(&assets);
    for path in assets.files.list("hb") {
        match assets.files.read_text(path) {
            Ok(text) => compiler.add(Source {
                path: path.into(),
                text,
                origin: Origin::Game,
                zone: assets.zone_of(path),
            }),
            Err(error) => diagnostics.push(error),
        }
    }
    let named = adventure::add_scripts(&assets, &mut compiler);
    let (program, more) = compiler.finish(&environment(&assets));
    diagnostics.extend(more);
    diagnostics.extend(program.iter().flat_map(|program| named.check(program)));
    (assets, program, diagnostics)
}

/// A compiler that holds the embedded library. Its `adventure` folder is only for adventures.
pub(super) fn library(assets: &Assets) -> Compiler {
    let mut compiler = Compiler::default();
    let folders = LIBRARY
        .dirs()
        .filter(|folder| assets.game.adventure.is_some() || !folder.path().ends_with("adventure"));
    for file in folders.flat_map(Dir::files) {
        let path = format!("{LIBRARY_PREFIX}{}", file.path().to_string_lossy().replace('\\', "/"));
        let text = String::from_utf8_lossy(file.contents()).into_owned();
        compiler.add(Source { path, text, origin: Origin::Library, zone: None });
    }
    compiler
}

pub(super) fn environment(assets: &Assets) -> Environment {
    let game = &assets.game;
    Environment {
        commands: commands::ALL.iter().map(|command| &command.info).collect(),
        assets: [
            assets.sprites.names().map(String::from).collect(),
            game.sounds.names().map(String::from).collect(),
            game.music.names().map(String::from).collect(),
            assets.fonts.names().map(String::from).collect(),
        ],
        is_adventure: game.adventure.is_some(),
        banks: Banks { story: game.story_variables, user: game.user_registers },
    }
}
