//! TWIGZ's `.scr` files, a second front end to the compiler.
//!
//! [`lines`] reads the commands of [`table`], [`parse`] finds the scripts and their blocks, and
//! [`translate`] makes a script of the library from each, which calls what `.hb` scripts call.

mod lines;
mod parse;
mod table;
mod translate;

use std::ops::Range;

use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Place};
use crate::script::syntax::ast::Item;
use crate::script::{Compiler, FunctionId, Origin, Program, Source, Span};

/// A file's warnings past this many add nothing, and finding each one's line takes time.
const MAX_REPORTS: usize = 100;

/// What is wrong, and the bytes of the file that are.
type Fault = (Range<usize>, Diagnostic);
type Faulty<T> = Result<T, Fault>;

/// The level that a file belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Room {
    pub zone: u32,
    pub act: u32,
}

impl Room {
    /// The name of one of its scripts, which call stacks show and no `.hb` file can write.
    pub fn function(self, number: i64) -> String {
        format!("script {number} of zone {} act {}", self.zone, self.act)
    }
}

/// The `.hb` scripts that `.scr` files name, which can be looked for only once all is compiled.
#[derive(Default)]
pub struct NamedScripts(Vec<(String, Span)>);

impl NamedScripts {
    pub fn check(&self, program: &Program) -> Vec<Diagnostic> {
        let missing = self.0.iter().filter_map(|(name, span)| {
            Some(find_named(program, name).err()?.at(program.place(*span)))
        });
        missing.take(MAX_REPORTS).collect()
    }
}

/// The game's script of that name, if a `.scr` file can start it.
pub fn find_named(program: &Program, name: &str) -> Result<FunctionId, Diagnostic> {
    let Some(id) = program.find_function(Origin::Game, name) else {
        let own = program.functions.iter().filter(|function| function.origin == Origin::Game);
        let error = Diagnostic::error(format!("no `.hb` file has a script named `{name}`"));
        return Err(error.suggest(name, own.map(|function| &function.name)));
    };
    let signature = &program.function(id).signature;
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if is_plain && signature.params.is_empty() && program.types.size(&signature.result) == 0 {
        return Ok(id);
    }
    Err(Diagnostic::error(format!("`{name}` must be a script with no parameters and no result")))
}

/// Adds the game's `.scr` files.
pub fn add_scripts(assets: &Assets, compiler: &mut Compiler) -> NamedScripts {
    let (mut named, mut rooms) = (NamedScripts::default(), rustc_hash::FxHashMap::default());
    for path in assets.files.list("scr") {
        let file = room_of(assets, path).and_then(|room| match rooms.insert(room, path) {
            Some(other) => Err(Diagnostic::error(format!("`{other}` is for the same act"))),
            None => Ok(room),
        });
        let file = file.map_err(|fault| fault.at(Place::file(path)));
        match file.and_then(|room| Ok((room, assets.files.read_text(path)?))) {
            Ok((room, text)) => {
                let source =
                    Source { path: path.into(), text, origin: Origin::Library, zone: None };
                compiler.add_with(source, |source, file, diagnostics| {
                    translate(assets, room, source, file, &mut named, diagnostics)
                });
            }
            Err(fault) => compiler.diagnostics.push(fault),
        }
    }
    named
}

fn room_of(assets: &Assets, path: &str) -> Result<Room, Diagnostic> {
    let (zone, name) = match path.split_once('/') {
        Some((_, name)) => (assets.zone_of(path), name),
        None => (assets.zones.get(&0).filter(|zone| zone.folder.is_empty()).map(|_| 0), path),
    };
    let act = name.rsplit_once('.').and_then(|(stem, _)| stem.parse().ok());
    let (Some(zone), Some(act)) = (zone, act) else {
        return Err(Diagnostic::warning("this file belongs to no act, so it is not used")
            .help("put it in a zone's folder with its act's number, as in `zone00/1.scr`"));
    };
    if assets.game.adventure.is_none() {
        return Err(Diagnostic::error("`.scr` files are for adventures")
            .help("add the line `[adventure]` to the end of game.toml"));
    }
    Ok(Room { zone, act })
}

fn translate(
    assets: &Assets,
    room: Room,
    source: &Source,
    file: u32,
    named: &mut NamedScripts,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Item> {
    let mut faults = Vec::new();
    let scripts = parse::parse(&source.text, &mut faults);
    let mut translator = translate::Translator {
        assets,
        room,
        file,
        scripts: &scripts,
        faults: &mut faults,
        named: &mut named.0,
        span: Span { file, start: 0, end: 0 },
        has_current: false,
        has_spoken: false,
    };
    let items = scripts.iter().map(|(&number, script)| translator.script(number, script)).collect();
    faults.truncate(MAX_REPORTS);
    faults.sort_by_key(|(span, _)| span.start);
    let place = |(span, fault): Fault| fault.at(Place::span(&source.path, &source.text, span));
    diagnostics.extend(faults.into_iter().map(place));
    items
}
