//! Runs the scripts in `tests/language`, each of which says in comments what it must do.
//!
//! `// expect: text` is a line that it prints. `// expect error: text` and `// expect fault: text`
//! are part of a compile error or a run-time fault on that line. `// frames: n` is how long it
//! runs, 1 by default, and `// input: ...` is a line of its replay.

use std::fs;
use std::path::{Path, PathBuf};

use runtime_core::diagnostic::Diagnostic;
use runtime_core::game::{Game, Start};
use runtime_core::input::Replay;

use super::{load, show};

pub fn scripts() -> Vec<(PathBuf, String)> {
    let list = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        list(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/language"))
            .flat_map(list)
            .collect();
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The text after each such mark, with its line's number.
fn marks<'a>(script: &'a str, mark: &str) -> Vec<(usize, &'a str)> {
    let mark = format!("// {mark}: ");
    (1..)
        .zip(script.lines())
        .filter_map(|(number, line)| Some((number, line.split_once(&mark)?.1)))
        .collect()
}

fn compare_errors(found: &[Diagnostic], expected: &[(usize, &str)]) -> Result<(), String> {
    let errors: Vec<_> = found.iter().filter(|diagnostic| diagnostic.is_error()).collect();
    let is_as_expected = |(error, (line, text)): (&&Diagnostic, &(usize, &str))| {
        let words = format!("{} {}", error.message, error.help.as_deref().unwrap_or(""));
        error.place.as_ref().is_some_and(|place| place.line == *line) && words.contains(text)
    };
    match errors.len() == expected.len() && errors.iter().zip(expected).all(is_as_expected) {
        true => Ok(()),
        false => Err(format!("expected {expected:?}, got\n{}", show(found))),
    }
}

/// Gives the state's hash at the end.
fn judge(script: &str, native: bool) -> Result<u64, String> {
    let content = match load(script, &[]) {
        Ok(content) => content,
        Err(errors) => return compare_errors(&errors, &marks(script, "expect error")).map(|()| 0),
    };
    compare_errors(&[], &marks(script, "expect error"))?;
    content.program.native.force(native);
    let lines =
        |mark| marks(script, mark).iter().map(|(_, line)| format!("{line}\n")).collect::<String>();
    let replay = Replay::parse("input", &lines("input")).unwrap();
    let (mut game, mut printed) = (Game::new(content, Start::default()).unwrap(), String::new());
    let outcome = (0..lines("frames").trim().parse().unwrap_or(1)).try_for_each(|frame| {
        let outcome = game.step(&replay.record(frame), false);
        printed += &game.output().printed;
        outcome
    });
    compare_errors(&outcome.err().unwrap_or_default(), &marks(script, "expect fault"))?;
    if printed == lines("expect") {
        Ok(game.hash())
    } else {
        Err(format!("expected\n{}got\n{printed}", lines("expect")))
    }
}

#[test]
fn every_script_does_what_its_comments_say() {
    let scripts = scripts();
    let failures = scripts.iter().filter_map(|(path, script)| {
        assert!(script.contains("// expect"), "{} expects nothing", path.display());
        Some(format!(
            "{}: {}",
            path.display(),
            match [false, true].map(|native| judge(script, native)) {
                [Ok(interpreted), Ok(native)] if interpreted == native => return None,
                [Err(cause), _] => cause,
                [_, native] => format!("native code differs: {native:?}"),
            }
        ))
    });
    let failures: Vec<_> = failures.collect();
    assert!(!scripts.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_script_saved_on_windows_does_the_same() {
    for (path, script) in scripts().iter().filter(|(path, _)| !path.ends_with("endless_loop.hb")) {
        let saved = format!("\u{FEFF}{}", script.replace('\n', "\r\n").replace("\n    ", "\n\t"));
        assert_eq!(judge(&saved, false), judge(script, false), "{}", path.display());
    }
}

#[test]
fn a_fault_shows_its_place_its_line_and_the_call_stack() {
    let mut game =
        super::game("fn inner(n: int) -> int {\n    return 1 / n\n}\n\non update { inner(0) }\n");
    let report = show(&game.step(&Default::default(), false).unwrap_err());
    for part in ["main.hb:2:12", "return 1 / n", "inner at main.hb:2", "on update at main.hb:5:13"]
    {
        assert!(report.contains(part), "{part} is not in\n{report}");
    }
}

#[test]
fn handlers_run_in_the_order_of_their_paths_and_only_in_their_zone() {
    let files = [
        ("a.hb", "on update { print(\"a\") }"),
        ("zone00/zone.toml", "[act.0]"),
        ("zone00/z.hb", "on update { print(\"zone 0\"); set_level(1, 0) }"),
        ("zone01/zone.toml", "[act.0]"),
        ("zone01/z.hb", "on update { print(\"zone 1\") }"),
    ];
    let mut game =
        Game::new(super::content("on update { print(\"main\") }", &files), Start::default())
            .unwrap();
    assert_eq!(super::run(&mut game, 2), "a\nmain\nzone 0\na\nmain\nzone 1\n");
}

#[test]
fn a_change_to_a_parameter_that_nothing_sees_is_a_warning() {
    let script = "struct P { hp: int }\nfn lost(p: P) { p.hp -= 1 }\nfn kept(p: P) -> P { p.hp -= 1; return p }";
    let warnings = &super::content(script, &[]).warnings;
    assert_eq!(
        warnings.iter().map(|warning| warning.place.as_ref().unwrap().line).collect::<Vec<_>>(),
        [2]
    );
}

#[test]
fn a_score_that_was_never_declared_is_a_warning() {
    let warnings = &super::content("on setup { score = 300 }", &[]).warnings;
    assert!(show(warnings).contains("declare `var score = 0`"), "{}", show(warnings));
}

#[test]
fn the_manuals_menus_start_pause_save_and_continue() {
    let blocks = include_str!("../../../../../docs/menus.md").split("```rust").skip(1);
    let mut script: String = blocks.filter_map(|block| block.split("```").next()).collect();
    script += "on update { if changed(points) || changed(act) { print(act, points, best) } }";
    let content = super::content(&script, &[("zone00/zone.toml", "[act.0]\n[act.1]")]);
    let presses =
        "1 a\n5 b\n9 start\n11 down\n13 a\n17 a\n21 start\n23 down\n25 a\n29 down\n31 down\n33 a";
    let (mut game, replay) =
        (Game::new(content, Start::default()).unwrap(), Replay::parse("input", presses).unwrap());
    let printed: String =
        (0..34).map(|frame| super::step(&mut game, &replay.record(frame))).collect();
    assert_eq!(printed, "1 0 0\n1 10 10\n0 10 10\n1 0 10\n0 0 10\n");
    assert!(game.output().opens_settings);
}
