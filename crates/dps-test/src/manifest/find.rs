//! Finding the manifests below a folder.

use std::collections::{HashSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};

use datapack_sandbox::{Error, Result};
use dps_source::files::{Entry, FileKind, Files};

use crate::json::error_in;

/// How the name of a manifest ends.
pub const MANIFEST_SUFFIX: &str = ".dps.json";

/// The manifests that `input` stands for: itself if it is a file, else those below it, sorted by path.
///
/// Hidden files and folders, `__MACOSX` and `node_modules` are left out. Links are followed, but not back to a folder
/// that holds them, and a manifest that has several names is given once.
///
/// # Errors
/// If `input` or a folder below it cannot be read.
pub fn find_manifests(input: &Path) -> Result<Vec<PathBuf>> {
    manifests_in(&Files::default(), input)
}

/// As [`find_manifests`], among `files`.
pub(crate) fn manifests_in(files: &Files, input: &Path) -> Result<Vec<PathBuf>> {
    if files.metadata(input).map_err(|error| unreadable(input, &error))?.kind != FileKind::Folder {
        return Ok(vec![input.to_owned()]);
    }
    let mut search = Search { files: files.clone(), ..Search::default() };
    search.visit(Place { real: files.absolute(input), path: input.to_owned() })?;
    // Links come last, so that a manifest goes by its own name where it can.
    while let Some(link) = search.links.pop_front() {
        search.follow(link)?;
    }
    search.found.sort_by(|left, right| left.as_os_str().cmp(right.as_os_str()));
    Ok(search.found)
}

/// A file or folder as it was reached, and without links.
struct Place {
    path: PathBuf,
    real: PathBuf,
}

#[derive(Default)]
struct Search {
    files: Files,
    found: Vec<PathBuf>,
    /// The real paths of the folders and manifests so far.
    seen: HashSet<PathBuf>,
    links: VecDeque<Place>,
}

impl Search {
    fn visit(&mut self, top: Place) -> Result<()> {
        let (mut folders, mut links) = (vec![top], Vec::new());
        while let Some(folder) = folders.pop() {
            if !self.seen.insert(folder.real.clone()) {
                continue;
            }
            // A pack's many resources cost only their names: the listing itself says which entries are folders.
            for Entry { name, kind } in
                self.files.list(&folder.path).map_err(|error| unreadable(&folder.path, &error))?
            {
                let place = || Place { path: folder.path.join(&name), real: folder.real.join(&name) };
                match name.as_encoded_bytes() {
                    [b'.', ..] | b"__MACOSX" | b"node_modules" => {}
                    _ if kind == FileKind::Folder => folders.push(place()),
                    _ if kind == FileKind::Link => links.push(place()),
                    name if is_manifest(name) => self.add(place()),
                    _ => {}
                }
            }
        }
        links.sort_by(|left, right| left.path.cmp(&right.path));
        self.links.extend(links);
        Ok(())
    }

    fn follow(&mut self, link: Place) -> Result<()> {
        let target = Place { real: self.files.absolute(&link.real), path: link.path };
        if !self.files.is_folder(&target.real) {
            // A broken link is kept too, so that reading it says what is wrong.
            if is_manifest(target.path.as_os_str().as_encoded_bytes()) {
                self.add(target);
            }
        } else if !link.real.starts_with(&target.real) {
            self.visit(target)?;
        }
        Ok(())
    }

    fn add(&mut self, manifest: Place) {
        if self.seen.insert(manifest.real) {
            self.found.push(manifest.path);
        }
    }
}

fn is_manifest(name: &[u8]) -> bool {
    name.ends_with(MANIFEST_SUFFIX.as_bytes())
}

fn unreadable(path: &Path, cause: &io::Error) -> Error {
    error_in(path, format_args!("cannot be read: {cause}"))
}
