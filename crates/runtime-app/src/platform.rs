//! All that hblank itself does differently from one operating system to the next.

use std::io;
use std::path::{Path, PathBuf};

use runtime_core::input::Platform;

pub const HOST: Platform = if cfg!(windows) {
    Platform::Windows
} else if cfg!(target_os = "macos") {
    Platform::MacOs
} else {
    Platform::Linux
};

/// Where this user's saves and settings for a game belong, if the user has a home.
pub fn data_folder(game_id: &str) -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.data_dir().join("hblank").join(game_id))
}

/// Makes a rename in `folder` outlast a power cut. Windows cannot open a folder, and has no need.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(windows) { Ok(()) } else { std::fs::File::open(folder)?.sync_all() }
}

/// Makes temporary files that are fit to be renamed and shared, where the default is private.
pub fn shareable_files(executable: bool) -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(match executable {
        true => 0o777,
        false => 0o666,
    }));
    #[cfg(not(unix))]
    let _ = (executable, &mut builder);
    builder
}
