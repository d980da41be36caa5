use std::io::{Cursor, Write};
use std::sync::Arc;

use zip::write::SimpleFileOptions;

use super::assert_faults;
use crate::assets::{FileRef, Files, Site, Source, decode_text};

fn find(files: &Files, naming_file: &str, name: &str) -> Result<String, String> {
    let source = Arc::new(Source { path: naming_file.into(), text: name.into() });
    let file = FileRef { name: name.into(), site: Site::new(&source, 0..name.len()) };
    files.find(&file).map(str::to_owned).map_err(|fault| super::brief(&[fault]).remove(0))
}

fn empty_files(paths: &[&str]) -> Files {
    Files::from_memory(paths.iter().map(|path| (*path, "")))
}

#[test]
fn a_path_may_use_either_slash_any_case_and_either_form_of_an_accent() {
    let files = empty_files(&["Art/Cafe\u{301}.png"]);
    for name in ["../art/café.png", "..\\ART\\CAFÉ.PNG", "./..//Art/Cafe\u{301}.png"] {
        assert_eq!(find(&files, "zone00/zone.toml", name).unwrap(), "Art/Cafe\u{301}.png");
    }
}

#[test]
fn only_a_name_that_fits_two_files_is_ambiguous() {
    let files = empty_files(&["art/a.png", "Art/A.png", "Art/b.png"]);
    assert!(find(&files, "game.toml", "art/a.png").unwrap_err().contains("fits two files"));
    assert_eq!(find(&files, "game.toml", "art/b.png").unwrap(), "Art/b.png");
}

#[test]
fn a_path_that_leads_out_says_so() {
    let files = empty_files(&["a.png"]);
    for name in ["../a.png", "x/../../a.png", "/a.png", "C:\\a.png", "\\\\host\\a.png"] {
        assert!(find(&files, "game.toml", name).unwrap_err().contains("leads outside"), "{name}");
    }
}

#[test]
fn a_missing_file_gets_the_nearest_path_as_the_naming_file_would_write_it() {
    let files = empty_files(&["art/hero.png"]);
    for name in ["hero.png", "../art/heor.png"] {
        let fault = find(&files, "zone00/zone.toml", name).unwrap_err();
        assert!(fault.ends_with("(did you mean `../art/hero.png`?)"), "{fault}");
    }
}

#[test]
fn a_listing_leaves_out_tests_and_hidden_files() {
    let files = empty_files(&["b.HB", "a.hb", "tests/c.hb", ".d.hb", ".e/f.hb", "g/tests/h.hb"]);
    assert_eq!(files.list("hb"), ["a.hb", "b.HB", "g/tests/h.hb"]);
}

#[test]
fn text_reads_as_windows_editors_save_it() {
    let wide = "\u{feff}café".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(decode_text("a", &wide).unwrap(), "café");
    assert_eq!(decode_text("a", "\u{feff}café".as_bytes()).unwrap(), "café");
    let fault = decode_text("a.hb", b"one\r\ncaf\xE9").unwrap_err();
    assert_faults(&[fault], &["a.hb:2: this is not valid UTF-8"]);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_inside_the_folder() {
    use std::os::unix::fs::symlink;
    let outer = tempfile::tempdir().unwrap();
    let game = outer.path().join("game");
    std::fs::create_dir(&game).unwrap();
    std::fs::write(outer.path().join("private.png"), "private").unwrap();
    std::fs::write(game.join("game.toml"), "own").unwrap();
    let links = [("../private.png", "a.png"), ("..", "up"), ("game.toml", "b"), (".", "circle")];
    for (target, link) in links {
        symlink(target, game.join(link)).unwrap();
    }
    let files = Files::open(&game.join("game.toml")).unwrap();
    assert_eq!(files.read("b").unwrap(), b"own");
    for path in ["a.png", "up/private.png"] {
        assert!(files.read(path).unwrap_err().message.contains("leads outside"));
    }
}

fn zip(comment: &str, entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(comment).unwrap();
    for (name, bytes) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn read_packed(pack: &[u8], path: &str) -> Result<Vec<u8>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pack).unwrap();
    Files::open(file.path()).and_then(|files| files.read(path)).map_err(|e| e.message.clone())
}

#[test]
fn a_folder_zipped_by_another_tool_opens() {
    let pack = zip("", &[("My Game/Game.toml", b"def"), ("My Game/art\\a.png", b"art")]);
    assert_eq!(read_packed(&pack, "art/a.png").unwrap(), b"art");
}

#[test]
fn a_pack_with_a_path_that_leads_out_is_refused() {
    for name in ["../a", "/a", "x\\..\\..\\a", "C:a"] {
        let pack = zip("", &[("game.toml", b""), (name, b"")]);
        assert!(read_packed(&pack, "game.toml").unwrap_err().contains("leads outside"), "{name}");
    }
}

#[test]
fn a_pack_from_a_later_release_asks_for_one() {
    let fault = read_packed(&zip("hblank pack 2", &[("game.toml", b"")]), "game.toml").unwrap_err();
    assert!(fault.contains("newer hblank"), "{fault}");
}

#[test]
fn a_pack_that_lies_about_a_size_is_refused() {
    let honest = zip("", &[("game.toml", &[b' '; 100_000])]);
    let directory = honest.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    let claims =
        [(10, "cannot read"), (200_000, "cannot read"), (1 << 29, "limit"), (1 << 31, "unpacks")];
    for (claim, cause) in claims {
        let mut pack = honest.clone();
        pack[directory + 24..][..4].copy_from_slice(&u32::to_le_bytes(claim));
        let fault = read_packed(&pack, "game.toml").unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}
