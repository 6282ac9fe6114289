//! Paths and lines.

use std::path::{Path, PathBuf};

use dps_source::files::Files;

/// `path` from the root, with `..` resolved if it is on the disk.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    Files::default().absolute(path)
}

/// The trimmed lines of a text that are neither blank nor `#` comments, each with its number from 1.
pub fn significant_lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let trimmed =
        text.lines().flat_map(|line| line.split('\r')).map(|line| line.trim_start_matches('\u{feff}').trim());
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}
