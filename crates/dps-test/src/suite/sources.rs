//! What the paths on a command line stand for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use datapack_sandbox::{Result, find_packs};

use crate::files::absolute;
use crate::find_manifests;
use crate::json::error_in;

const PACK_METADATA: &str = "pack.mcmeta";

/// The packs and manifests of a project.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sources {
    /// The packs, which load together, lowest first.
    pub packs: Vec<PathBuf>,
    /// The manifests, each of which names its own packs.
    pub manifests: Vec<PathBuf>,
    /// The folder from which a manifest's path is written to make its id.
    pub root: PathBuf,
}

impl Sources {
    /// Each path is a pack, a zip, a folder of packs, a manifest or a folder that has manifests below it.
    ///
    /// # Errors
    /// If a path cannot be read, or is none of these.
    pub fn find(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let mut sources = Self::default();
        paths.into_iter().try_for_each(|path| sources.add(path.as_ref()))?;
        Ok(sources)
    }

    /// Adds those of `more` that it lacks, after its own, and gives them.
    pub fn include(&mut self, more: Self) -> Vec<PathBuf> {
        [add_new(&mut self.packs, more.packs), add_new(&mut self.manifests, more.manifests)].concat()
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        let metadata = path.metadata().map_err(|error| error_in(path, format!("cannot be read: {error}")))?;
        if metadata.is_dir() {
            return self.add_folder(path);
        }
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("json") => add_new(&mut self.manifests, [path.to_owned()]),
            Some("mcfunction" | "mcmeta") => {
                return Err(error_in(
                    path,
                    "is part of a pack; name the pack's folder, and pick tests by id",
                ));
            }
            _ => add_new(&mut self.packs, [path.to_owned()]),
        };
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let packs = find_packs(folder)?;
        let has_manifests = self.add_manifests_below(folder)?;
        let has_packs = packs != [folder] || folder.join(PACK_METADATA).is_file();
        // Opening a folder that is no pack says what it lacks.
        if has_packs || !has_manifests {
            add_new(&mut self.packs, packs);
        }
        Ok(())
    }

    /// Adds the [manifests below](find_manifests) `folder` in path order, and says whether there are any.
    ///
    /// # Errors
    /// If a folder cannot be read.
    pub fn add_manifests_below(&mut self, folder: &Path) -> Result<bool> {
        let found = find_manifests(folder)?;
        let has_any = !found.is_empty();
        add_new(&mut self.manifests, found);
        Ok(has_any)
    }
}

/// Adds the paths that lead somewhere new, and gives them.
fn add_new(known: &mut Vec<PathBuf>, found: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut seen: HashSet<_> = known.iter().map(|path| absolute(path)).collect();
    let new: Vec<_> = found.into_iter().filter(|path| seen.insert(absolute(path))).collect();
    known.extend_from_slice(&new);
    new
}
