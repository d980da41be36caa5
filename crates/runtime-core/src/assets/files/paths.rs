//! Paths as text, with the same rules on every system.

use unicode_normalization::UnicodeNormalization;

/// One spelling for all paths that differ only in letter case or in how accents are encoded.
pub fn fold(path: &str) -> String {
    if path.is_ascii() { path.to_ascii_lowercase() } else { path.to_lowercase().nfc().collect() }
}

/// Where `name` leads from the folder of `naming_file`, unless that is outside the game.
pub fn join(naming_file: &str, name: &str) -> Option<String> {
    let has_drive = matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    if has_drive || name.starts_with(['/', '\\']) {
        return None;
    }
    let mut parts = folders(naming_file);
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// How `naming_file` would name `path`.
pub fn relative(naming_file: &str, path: &str) -> String {
    let from = folders(naming_file);
    let shared = from.iter().zip(folders(path)).take_while(|(a, b)| *a == b).count();
    let up = std::iter::repeat_n("..", from.len() - shared);
    up.chain(path.split('/').skip(shared)).collect::<Vec<_>>().join("/")
}

fn folders(path: &str) -> Vec<&str> {
    path.rsplit_once('/').map_or_else(Vec::new, |(folder, _)| folder.split('/').collect())
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub fn has_extension(path: &str, extension: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, found)| found.eq_ignore_ascii_case(extension))
}

/// Whether it is hidden or among the tests. A pack has neither, so a folder does not either.
pub fn is_left_out(path: &str) -> bool {
    let top = path.split('/').next().unwrap_or(path);
    top.eq_ignore_ascii_case("tests") || path.split('/').any(|part| part.starts_with('.'))
}
