//! Listing a pack that is a folder, and keeping its links from leading out of it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use dps_source::files::{Entry, FileKind, Files, ShowPath};

use crate::parallel::map_in_parallel;
use crate::{Problem, ProblemCode};

/// The most files and folders that are listed in one `data` folder.
pub const MAX_FILES: usize = 1_000_000;

const LISTED_AT_ONCE: usize = 32;

pub(crate) struct Folder {
    pub(crate) files: Files,
    pub(crate) root: PathBuf,
}

/// A folder that is still to be listed.
struct Pending {
    path: PathBuf,
    /// Its path inside the pack, with `/` between its parts.
    name: String,
    real: PathBuf,
    depth: usize,
    /// What it holds, if it was listed beside another.
    entries: Option<io::Result<Vec<Entry>>>,
}

impl Folder {
    /// Refuses a path that a link takes outside the pack.
    pub(crate) fn confine(&self, path: &Path) -> Result<(), Problem> {
        let is_inside =
            |target: &Path| self.files.real_path(&self.root).is_ok_and(|root| target.starts_with(root));
        if self.files.real_path(path).ok().is_none_or(|target| is_inside(&target)) {
            return Ok(());
        }
        Err(Problem::new(
            ProblemCode::LinkOut,
            path.shown(),
            "a link takes this outside the pack, so it is not read",
        )
        .with_hint("the game refuses such links too; copy the files in, or make them a pack of their own"))
    }

    /// The path as the disk has it, whatever its letter case.
    pub(crate) fn in_any_case(&self, path: &str) -> Option<String> {
        let mut names = Vec::new();
        for wanted in path.split('/') {
            let entries = self.files.list(&self.root.join(names.join("/"))).ok()?.into_iter();
            let alike = entries.map(|entry| entry.name).filter(|name| name.eq_ignore_ascii_case(wanted));
            names.push(alike.min_by_key(|name| name != wanted)?.into_string().ok()?);
        }
        Some(names.join("/"))
    }

    /// The files anywhere under `folder`, sorted.
    pub(crate) fn walk(&self, folder: &str, problems: &mut Vec<Problem>) -> Result<Vec<String>, Problem> {
        let start = self.root.join(folder);
        if !(self.files.is_folder(&start) && self.files.has_exactly(&self.root, folder)) {
            return Ok(Vec::new());
        }
        if let Err(problem) = self.confine(&start) {
            problems.push(problem);
            return Ok(Vec::new());
        }
        let real = self.files.absolute(&start);
        let mut pending =
            vec![Pending { path: start.clone(), name: folder.to_owned(), real, depth: 0, entries: None }];
        let (mut found, mut failures, mut count) = (Vec::new(), Vec::new(), 0);
        // The real paths of the folder that is being listed and of those on the way to it.
        let mut holders = Vec::new();
        while let Some((Pending { path, name, real, depth, .. }, entries)) = self.list_last(&mut pending) {
            holders.truncate(depth);
            holders.push(real);
            let entries = entries.unwrap_or_else(|cause| {
                failures.push(Problem::unreadable(path.shown(), cause));
                Vec::new()
            });
            count += entries.len();
            if count > MAX_FILES {
                let message = format!("holds more than the limit of {MAX_FILES} files and folders");
                return Err(Problem::new(ProblemCode::TooLarge, start.shown(), message));
            }
            for Entry { name: own, kind } in entries {
                let name = [&name, "/", &own.to_string_lossy()].concat();
                let target = match kind {
                    FileKind::Link => self.follow(&path.join(&own), &holders),
                    FileKind::Folder => Ok((kind, holders[depth].join(&own))),
                    _ => Ok((kind, PathBuf::new())),
                };
                match target {
                    Ok((FileKind::File, _)) => found.push(name),
                    Ok((FileKind::Folder, real)) => {
                        pending.push(Pending {
                            path: path.join(&own),
                            name,
                            real,
                            depth: depth + 1,
                            entries: None,
                        });
                    }
                    Ok(_) => {}
                    Err(problem) => failures.push(problem),
                }
            }
        }
        found.sort();
        failures.sort_by(|left, right| left.file.cmp(&right.file));
        problems.append(&mut failures);
        Ok(found)
    }

    /// Takes the last of `pending`, with what it holds. Those whose turn comes next are listed at the same time.
    fn list_last(&self, pending: &mut Vec<Pending>) -> Option<(Pending, io::Result<Vec<Entry>>)> {
        let unlisted =
            pending.iter().rev().take(LISTED_AT_ONCE).take_while(|folder| folder.entries.is_none());
        let listings = map_in_parallel(&Vec::from_iter(unlisted), |folder| {
            // The whole list is then nearly in order, which leaves little to sort on one core.
            self.files.list(&folder.path).map(|mut entries| {
                entries.sort_unstable_by(|left, right| left.name.cmp(&right.name));
                entries
            })
        });
        pending.iter_mut().rev().zip(listings).for_each(|(folder, entries)| folder.entries = Some(entries));
        let mut last = pending.pop()?;
        last.entries.take().map(|entries| (last, entries))
    }

    /// What a link leads to, and its real path.
    fn follow(&self, link: &Path, holders: &[PathBuf]) -> Result<(FileKind, PathBuf), Problem> {
        let broken = |message| Problem::new(ProblemCode::BrokenLink, link.shown(), message);
        let target = self.files.metadata(link).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => broken("links to nothing, so it is ignored"),
            _ => Problem::unreadable(link.shown(), cause),
        })?;
        let real = self.files.absolute(link);
        if holders.contains(&real) {
            return Err(broken("links to a folder that holds it, so it is ignored"));
        }
        self.confine(link).map(|()| (target.kind, real))
    }
}
