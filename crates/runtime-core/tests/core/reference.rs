//! Writes the reference pages from the tables in the code, and fails when those in `docs/` differ.
//! `HBLANK_ACCEPT=1` brings them up to date.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use runtime_core::commands;
use runtime_core::input::{Button, Key};
use runtime_core::registers::{self as reg, Access, Register};
use runtime_core::script::syntax::{self, ast};
use runtime_core::script::{Audience, Effect, Event, Origin, Source, Span, Word, fields};

const NOTICE: &str =
    "<!-- Written from the code by crates/runtime-core/tests/core/reference.rs. Do not edit. -->";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn assert_fresh(page: &str, body: &str) {
    let (path, text) = (root().join("docs").join(page), format!("{NOTICE}\n{body}"));
    if std::env::var_os("HBLANK_ACCEPT").is_some() {
        fs::write(&path, &text).unwrap();
    }
    assert!(
        fs::read_to_string(&path).is_ok_and(|old| old == text),
        "docs/{page} is stale: run this test with HBLANK_ACCEPT=1"
    );
}

fn table(
    page: &mut String,
    title: &str,
    heads: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
) {
    writeln!(page, "\n{title}\n\n| {} |\n|{}", heads.join(" | "), "---|".repeat(heads.len()))
        .unwrap();
    for row in rows {
        let cells: Vec<_> = row.iter().map(|cell| cell.replace('|', "\\|")).collect();
        writeln!(page, "| {} |", cells.join(" | ")).unwrap();
    }
}

fn register_rows(
    rows: &[Register],
    id: fn(reg::Reg) -> String,
) -> impl Iterator<Item = Vec<String>> {
    rows.iter().map(move |row| {
        let ids: Vec<_> = row.ids.iter().map(|&register| format!("`{}`", id(register))).collect();
        let name = format!("`{}{}`", row.name, if ids.len() > 1 { "[2]" } else { "" });
        let doc = match row.access {
            Access::ReadWrite => row.doc.to_owned(),
            Access::ReadOnly(advice) => format!("{} Read-only: {advice}.", row.doc),
        };
        vec![
            ids.join(", "),
            name,
            if row.default == 0 { String::new() } else { row.default.to_string() },
            doc,
        ]
    })
}

#[test]
fn the_register_reference_is_up_to_date() {
    let mut page = "# Registers\n\n[The language](language.md#registers) explains the banks. A register with no default starts at 0, \
        unless the level or the host sets it. Game registers that are not listed read 0.\n"
        .to_owned();
    let heads = ["ID", "Name", "Default", "Meaning"];
    table(
        &mut page,
        "## Game registers",
        &heads,
        register_rows(reg::GAME_REGISTERS, |r| r.id().to_string()),
    );
    table(
        &mut page,
        "## Special story variables",
        &heads,
        register_rows(reg::SPECIAL_STORY_VARIABLES, |r| format!("{:#X}", r.id())),
    );
    table(
        &mut page,
        "## Room variables",
        &heads,
        register_rows(reg::ROOM_VARIABLES, |r| format!("V{}", r.number())),
    );
    table(&mut page, "## Flags", &heads, register_rows(reg::FLAGS, |r| format!("F{}", r.number())));
    assert_fresh("registers.md", &page);
}

#[test]
fn the_command_reference_is_up_to_date() {
    let mut page = "# Commands, events and fields\n\nThe second column says where a command works: *draw* only in `on draw`, *state* \
        anywhere else, and the rest in both. `spawn`, `wait` and the like are in [the language](language.md), and what is written \
        in script is in [the library](library.md).\n"
        .to_owned();
    let events = Event::ALL.iter().map(|event| {
        let info = event.info();
        let who = if info.audience == Audience::Objects { "objects" } else { "anyone" };
        vec![
            format!("`on {}`", info.signature()),
            who.into(),
            if info.may_wait { "yes" } else { "no" }.into(),
            info.doc.into(),
        ]
    });
    table(&mut page, "## Events", &["Handler", "For", "May wait", "When"], events);
    let fields = fields::ALL.iter().filter(|field| !field.doc.is_empty()).map(|field| {
        let word = (field.default)();
        let default = match field.ty.name {
            "float" => format!("{:?}", f64::from_word(word)),
            "bool" => bool::from_word(word).to_string(),
            "int" if word > 255 => format!("{word:#X}"),
            "int" => word.to_string(),
            _ => "none".into(),
        };
        vec![format!("`{}: {} = {default}`", field.name, field.ty.name), field.doc.into()]
    });
    table(&mut page, "## Every object's fields", &["Field", "Meaning"], fields);
    for topic in commands::topics() {
        let public =
            topic.commands.iter().map(|command| &command.info).filter(|info| !info.doc.is_empty());
        let rows = public.map(|info| {
            let place = match info.effect {
                Effect::Reads => "",
                Effect::Paints => "draw",
                Effect::Changes => "state",
            };
            vec![format!("`{}`", info.signature()), place.into(), info.doc.into()]
        });
        let rows: Vec<_> = rows.collect();
        if !rows.is_empty() {
            table(
                &mut page,
                &format!("## {}", topic.title),
                &["Command", "", "What it does"],
                rows,
            );
        }
    }
    let params = commands::ALL.iter().flat_map(|command| {
        command.info.params.iter().map(|param| &param.ty).chain([&command.info.result])
    });
    let enums: std::collections::BTreeMap<_, _> =
        params.filter_map(|ty| ty.declares).map(|e| (e.name, e.members)).collect();
    assert!(enums.contains_key(Button::TYPE) && enums.contains_key(Key::TYPE));
    table(
        &mut page,
        "## Enums",
        &["Enum", "Members"],
        enums.iter().map(|(name, members)| vec![format!("`{name}`"), members.join(", ")]),
    );
    assert_fresh("commands.md", &page);
}

/// A declaration as the library writes it, unless it has no doc and so is not public.
fn library_row(source: &Source, item: &ast::Item) -> Option<Vec<String>> {
    let text =
        |span: Span| source.text[span.range()].split_whitespace().collect::<Vec<_>>().join(" ");
    let variable = |variable: &ast::Variable| {
        let value =
            variable.value.as_ref().map(|value| value.span).filter(|span| span.range().len() < 40);
        text(
            [variable.ty.as_ref().map(|ty| ty.span), value]
                .into_iter()
                .flatten()
                .fold(variable.name.span, Span::to),
        )
    };
    let list = |names: Vec<String>| names.join(", ");
    let declaration = match &item.kind {
        _ if item.doc.is_empty() => return None,
        ast::ItemKind::Const(constant) => format!("const {}", variable(constant)),
        ast::ItemKind::Var(_, declared) => format!("var {}", variable(declared)),
        ast::ItemKind::Enum { name, members } => format!(
            "enum {} {{ {} }}",
            name.text,
            list(members.iter().map(|m| m.text.clone()).collect())
        ),
        ast::ItemKind::Struct { name, fields } => {
            format!("struct {} {{ {} }}", name.text, list(fields.iter().map(variable).collect()))
        }
        ast::ItemKind::Function(function) => text(function.head),
        _ => return None,
    };
    Some(vec![format!("`{declaration}`"), item.doc.clone()])
}

#[test]
fn the_library_reference_is_up_to_date() {
    let mut page = "# The script library\n\nThese are written in the script language, in `assets/library/`, and are built into \
        hblank. The `adventure` part is there only for a game with an `[adventure]` table.\n"
        .to_owned();
    let sorted = |folder: &Path| {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        paths.collect::<std::collections::BTreeSet<_>>()
    };
    for folder in sorted(&root().join("assets/library")) {
        let parse = |path| {
            let source = Source {
                path: String::new(),
                text: fs::read_to_string(path).unwrap(),
                origin: Origin::Library,
                zone: None,
            };
            (syntax::parse(&source, 0, &mut Vec::new()), source)
        };
        let files: Vec<_> = sorted(&folder).into_iter().map(parse).collect();
        let items = || {
            files.iter().flat_map(|(items, source)| items.iter().map(move |item| (source, item)))
        };
        let heads = ["Declaration", "Meaning"];
        let title = format!("## {}", folder.file_name().unwrap().display());
        let rows: Vec<_> = items().filter_map(|(source, item)| library_row(source, item)).collect();
        if rows.is_empty() {
            writeln!(page, "\n{title}").unwrap()
        } else {
            table(&mut page, &title, &heads, rows)
        }
        for (source, item) in items().filter(|(_, item)| !item.doc.is_empty()) {
            let ast::ItemKind::Object(object) = &item.kind else { continue };
            let parent = object
                .parent
                .as_ref()
                .map(|parent| format!(": {}", parent.text))
                .unwrap_or_default();
            let title = format!("### `object {}{parent}`\n\n{}", object.name.text, item.doc);
            let rows: Vec<_> =
                object.items.iter().filter_map(|member| library_row(source, member)).collect();
            if rows.is_empty() {
                writeln!(page, "\n{title}").unwrap()
            } else {
                table(&mut page, &title, &heads, rows)
            }
        }
    }
    assert_fresh("library.md", &page);
}

/// A command's types and defaults are text until a script first calls it.
#[test]
fn every_public_command_has_a_signature_that_the_compiler_understands() {
    let public = commands::ALL.iter().filter(|command| !command.info.doc.is_empty());
    let calls: String =
        public.map(|command| format!("{}(no_such_parameter: 1)\n", command.info.name)).collect();
    let errors = crate::script::load(&format!("on update {{\n{calls}}}"), &[]).err().unwrap();
    let faults: Vec<_> = errors
        .into_iter()
        .filter(|error| error.place.as_ref().is_none_or(|place| place.path != "main.hb"))
        .collect();
    assert!(faults.is_empty(), "{}", crate::script::show(&faults));
}
