//! What the paths on a command line stand for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use datapack_sandbox::Result;
use dps_pack::find_packs;
use dps_pack::resources::problems::unopenable;
use dps_source::files::{FileKind, Files};

use crate::json::error_in;
use crate::manifest::manifests_in;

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
    pub(super) files: Files,
}

impl Sources {
    /// Each path is a pack, a zip, a folder of packs, a manifest or a folder that has manifests below it.
    ///
    /// # Errors
    /// If a path cannot be read, or is none of these.
    pub fn find(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        Self::find_in(Files::default(), paths)
    }

    /// As [`find`](Self::find), among `files`. A suite of these sources reads everything from there.
    ///
    /// # Errors
    /// The same.
    pub fn find_in(
        files: impl Into<Files>,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self> {
        let mut sources = Self { files: files.into(), ..Self::default() };
        paths.into_iter().try_for_each(|path| sources.add(path.as_ref()))?;
        Ok(sources)
    }

    /// Adds those of `more` that it lacks, after its own, and gives them.
    pub fn include(&mut self, more: Self) -> Vec<PathBuf> {
        [
            add_new(&self.files, &mut self.packs, more.packs),
            add_new(&self.files, &mut self.manifests, more.manifests),
        ]
        .concat()
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        let metadata =
            self.files.metadata(path).map_err(|error| error_in(path, format!("cannot be read: {error}")))?;
        if metadata.kind == FileKind::Folder {
            return self.add_folder(path);
        }
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("json") => add_new(&self.files, &mut self.manifests, [path.to_owned()]),
            Some("mcfunction" | "mcmeta") => {
                return Err(error_in(
                    path,
                    "is part of a pack; name the pack's folder, and pick tests by id",
                ));
            }
            _ => add_new(&self.files, &mut self.packs, [path.to_owned()]),
        };
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let packs = find_packs(&self.files, folder).map_err(|problem| unopenable(&problem))?;
        let has_manifests = self.add_manifests_below(folder)?;
        let has_packs = packs != [folder] || self.files.is_file(&folder.join(PACK_METADATA));
        // Opening a folder that is no pack says what it lacks.
        if has_packs || !has_manifests {
            add_new(&self.files, &mut self.packs, packs);
        }
        Ok(())
    }

    /// Adds the [manifests below](crate::find_manifests) `folder` in path order, and says whether there are any.
    ///
    /// # Errors
    /// If a folder cannot be read.
    pub fn add_manifests_below(&mut self, folder: &Path) -> Result<bool> {
        let found = manifests_in(&self.files, folder)?;
        let has_any = !found.is_empty();
        add_new(&self.files, &mut self.manifests, found);
        Ok(has_any)
    }
}

/// Adds the paths that lead somewhere new, and gives them.
fn add_new(
    files: &Files,
    known: &mut Vec<PathBuf>,
    found: impl IntoIterator<Item = PathBuf>,
) -> Vec<PathBuf> {
    let mut seen: HashSet<_> = known.iter().map(|path| files.absolute(path)).collect();
    let new: Vec<_> = found.into_iter().filter(|path| seen.insert(files.absolute(path))).collect();
    known.extend_from_slice(&new);
    new
}
