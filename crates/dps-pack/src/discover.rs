//! From a path that a user gave to the packs it stands for.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::metadata::METADATA_FILE;
use crate::{Pack, Problem, ProblemCode};

/// Folders whose packs are a tool's copies, not the user's own.
const GENERATED_FOLDERS: [&str; 5] = ["build", "dist", "node_modules", "out", "target"];

/// How far below a folder of packs a misplaced one is looked for.
const MAX_NESTING: usize = 3;

/// The packs at `path`: those in it, in name order, if it is a folder of packs, those in its `datapacks` if it is a
/// world, and otherwise `path` itself.
///
/// A path that is no pack at all is returned too, so that opening it says what is wrong. A folder of packs is refused
/// if it has another one deeper down, which the game would pass over.
pub fn find_packs(path: impl AsRef<Path>) -> Result<Vec<PathBuf>, Problem> {
    let path = path.as_ref();
    if !path.is_dir() || has_metadata(path) {
        return Ok(vec![path.to_owned()]);
    }
    if !is_world(path) {
        let packs = packs_in(path)?;
        return if packs.is_empty() {
            Ok(vec![path.to_owned()])
        } else {
            check_nesting(path).map(|()| packs)
        };
    }
    let folder = path.join("datapacks");
    let packs =
        if folder.is_dir() { check_nesting(&folder).and_then(|()| packs_in(&folder))? } else { Vec::new() };
    if packs.is_empty() {
        let message = "this is a world, and there is no pack in its `datapacks` folder";
        return Err(Problem::new(ProblemCode::MissingMetadata, path.display(), message));
    }
    Ok(packs)
}

fn packs_in(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let entries = folder.read_dir().map_err(|cause| Problem::unreadable(folder.display(), cause))?;
    let (mut packs, others): (Vec<_>, Vec<_>) =
        entries.flatten().map(|entry| entry.path()).partition(|path| is_zip(path) || has_metadata(path));
    if !packs.is_empty() {
        // Opening one of these says what it lacks.
        packs.extend(others.into_iter().filter(|path| !is_set_aside(path) && has_functions(path)));
    }
    packs.sort();
    Ok(packs)
}

fn check_nesting(folder: &Path) -> Result<(), Problem> {
    let may_hide_packs = |path: &Path| !has_metadata(path) && !is_set_aside(path);
    let is_in_reach = |entry: &DirEntry| {
        entry.depth() == 1 || entry.path().parent().is_some_and(may_hide_packs) && !is_set_aside(entry.path())
    };
    let is_data_pack = |path: &Path| {
        (is_zip(path) || has_metadata(path)) && Pack::open(path).is_ok_and(|pack| pack.has_files())
    };
    let entries =
        WalkDir::new(folder).min_depth(1).max_depth(MAX_NESTING).follow_links(true).sort_by_file_name();
    let mut deeper =
        entries.into_iter().filter_entry(is_in_reach).flatten().filter(|entry| entry.depth() > 1);
    let Some(nested) = deeper.find(|entry| is_data_pack(entry.path()) && !belongs_to_manifests(entry)) else {
        return Ok(());
    };
    let message = format!("this pack is not directly in `{}`, so it would be left out", folder.display());
    Err(Problem::new(ProblemCode::MissingMetadata, nested.path().display(), message)
        .with_hint("move it up beside the other packs, or name each pack that you want"))
}

/// Whether a folder on the way down to `pack` has manifests, which name their own packs.
fn belongs_to_manifests(pack: &DirEntry) -> bool {
    let mut folders = pack.path().ancestors().take(pack.depth()).skip(1);
    folders.any(|folder| children(folder).any(|child| file_name(&child).ends_with(".dps.json")))
}

/// Whether nobody would expect the packs at or below `path` to load with those around it.
fn is_set_aside(path: &Path) -> bool {
    let name = file_name(path);
    name.starts_with('.') || GENERATED_FOLDERS.contains(&name) || is_world(path)
}

fn has_functions(folder: &Path) -> bool {
    let holds = |namespace: PathBuf| {
        ["function", "functions", "test", "tests"].iter().any(|kind| namespace.join(kind).is_dir())
    };
    children(&folder.join("data")).any(holds)
}

fn has_metadata(folder: &Path) -> bool {
    folder.join(METADATA_FILE).is_file()
}

fn is_world(folder: &Path) -> bool {
    folder.join("level.dat").is_file()
}

fn is_zip(path: &Path) -> bool {
    let name = file_name(path);
    name.ends_with(".zip") && !crate::layout::is_resource_fork(name) && path.is_file()
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}
