//! `hblank pack`: a game as one zip file, or as this executable with that zip at its end.
//!
//! The same files give the same bytes: entries go in the order of their paths, with one fixed date
//! and mode. The zip's comment holds the format version. It is also the last thing in the file,
//! which is how a standalone executable knows that it carries a game.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use runtime_core::assets::{Files, PACK_MARK, PACK_VERSION};
use runtime_core::diagnostic::Diagnostic;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::console::{self, Fallible, cannot};
use crate::{check, platform};

/// Deflating these again takes time and saves nothing.
const COMPRESSED_ALREADY: [&str; 4] = [".png", ".ogg", ".aseprite", ".ase"];

pub fn run(game: &Path, output: &Path, standalone: bool) -> Fallible {
    let files = Files::open(game)?;
    check::inspect(&files)?;
    let paths = contents(&files, output)?;
    let unwritable = |error: io::Error| cannot("write", output, error);
    let folder =
        output.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(unwritable)?;
    // Whatever goes wrong, an earlier pack of this name stays whole.
    let mut pack = platform::shareable_files(standalone).tempfile_in(folder).map_err(unwritable)?;
    if standalone {
        let mut runtime = std::env::current_exe().and_then(File::open).map_err(unwritable)?;
        io::copy(&mut runtime, pack.as_file_mut()).map_err(unwritable)?;
    }
    let mut zip = ZipWriter::new(BufWriter::new(pack.as_file()));
    for path in &paths {
        add(&mut zip, path, &files.read(path)?).map_err(unwritable)?;
    }
    let size = finish(zip).map_err(unwritable)?;
    Files::open(pack.path()).map_err(|fault| cannot("make", output, &fault.message))?;
    pack.persist(output).map_err(|failure| unwritable(failure.error))?;
    let (count, kibibytes) = (check::count(paths.len(), "file"), size.div_ceil(1024));
    console::say(&format!("Packed {count} into `{}` ({kibibytes} KiB).", output.display()));
    Ok(())
}

/// This executable, if it is a standalone game.
pub fn own_game() -> Option<PathBuf> {
    std::env::current_exe().ok().filter(|path| is_pack(path))
}

/// The game's files, without any packs that were written among them.
fn contents<'a>(files: &'a Files, output: &Path) -> Result<Vec<&'a str>, Diagnostic> {
    let Some(folder) = files.folder() else { return Ok(files.paths().collect()) };
    let paths: Vec<_> = files.paths().filter(|path| !is_pack(&folder.join(path))).collect();
    let replaced = output.canonicalize().ok();
    if paths.iter().any(|path| Some(folder.join(path)) == replaced) {
        return Err(cannot("write", output, "it is one of the game's own files"));
    }
    Ok(paths)
}

fn add(zip: &mut ZipWriter<impl Write + Seek>, path: &str, bytes: &[u8]) -> io::Result<()> {
    let name = path.to_ascii_lowercase();
    let stored = COMPRESSED_ALREADY.iter().any(|extension| name.ends_with(extension));
    let method = if stored { CompressionMethod::Stored } else { CompressionMethod::Deflated };
    let options = SimpleFileOptions::default()
        .compression_method(method)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    zip.start_file(path, options)?;
    zip.write_all(bytes)
}

/// Gives the size of the whole file.
fn finish(mut zip: ZipWriter<BufWriter<&File>>) -> io::Result<u64> {
    zip.set_comment(format!("{PACK_MARK}{PACK_VERSION}"))?;
    let file = zip.finish()?.into_inner()?;
    file.sync_all()?;
    Ok(file.metadata()?.len())
}

/// Whether the file ends with a zip's closing record, whose comment is a pack's.
fn is_pack(path: &Path) -> bool {
    const RECORD: &[u8] = b"PK\x05\x06";
    const COMMENT_OFFSET: usize = 22;
    const TAIL: i64 = 64;
    let mut tail = [0; TAIL as usize];
    let read = File::open(path).and_then(|mut file| {
        file.seek(SeekFrom::End(-TAIL))?;
        file.read_exact(&mut tail)
    });
    let closes = |part: &[u8]| part.starts_with(RECORD) && part.ends_with(PACK_MARK.as_bytes());
    read.is_ok() && tail.windows(COMMENT_OFFSET + PACK_MARK.len()).any(closes)
}
