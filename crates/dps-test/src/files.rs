//! Paths and lines.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use datapack_sandbox::Result;

use crate::json::error_in;

/// Writes a file and its parent folders. A reader sees the old contents or the new, never a part.
///
/// # Errors
/// If the file cannot be written. It is then as it was.
pub fn write_atomically(file: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(file, contents.as_ref()).map_err(|error| error_in(file, format!("cannot be written: {error}")))
}

fn replace(file: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::symlink_metadata(file).ok();
    // A link, a pipe or a device such as `/dev/stdout` must stay what it is.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fs::write(file, contents);
    }
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Opened here because a temporary file is otherwise readable by its owner alone.
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.write_all(contents)?;
    temporary.persist(file).map(drop).map_err(|error| error.error)
}

/// `path` from the root, with `..` resolved if it exists.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    dunce::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// The trimmed lines of a text that are neither blank nor `#` comments, each with its number from 1.
pub fn significant_lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let trimmed =
        text.lines().flat_map(|line| line.split('\r')).map(|line| line.trim_start_matches('\u{feff}').trim());
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}
