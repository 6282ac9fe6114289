//! Fixture files, and the files that they extend.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::WorldSetup;
use super::values::Paths;
use crate::error::{Origin, SetupError};
use crate::json::JsonFile;

/// The most files that one fixture may draw on, counting a file each time it is reached.
pub const MAX_FIXTURE_FILES: usize = 256;

/// The largest fixture, manifest, lone function or external chunk: 64 MiB.
pub const MAX_INPUT_SIZE: u64 = 64 << 20;

/// A fixture with the folder that its paths start from.
pub(crate) struct Layer {
    pub(crate) setup: WorldSetup,
    pub(crate) base: PathBuf,
}

impl WorldSetup {
    /// Reads a fixture file. Its relative paths start from the folder that is given when it is applied.
    ///
    /// # Errors
    /// If the file cannot be read, or as for [`WorldSetup::from_json`].
    pub fn from_file(file: impl AsRef<Path>) -> Result<Self, SetupError> {
        let path = file.as_ref();
        let text =
            open_input(path).and_then(io::read_to_string).map_err(|cause| unreadable(cause).in_file(path))?;
        let file = Arc::new(JsonFile::new(path, text));
        let json: Value = file.document.parse().map_err(|error| SetupError::of_syntax(&file, &error))?;
        let origin = Origin::new(file, json.get("world").is_some());
        Ok(Self { origin: origin.clone(), ..Self::from_json(&json).map_err(|error| origin.place(error))? })
    }

    /// The fixture files that it extends, directly or through others, each once. One that cannot be read is listed too.
    pub fn parent_files(&self, base: &Path) -> Vec<PathBuf> {
        let mut files: Vec<_> = self.parents(base).collect();
        let (mut seen, mut next) = (HashSet::new(), 0);
        while let Some(file) = files.get(next).filter(|_| next < MAX_FIXTURE_FILES).cloned() {
            if !seen.insert(fs::canonicalize(&file).unwrap_or_else(|_| file.clone())) {
                files.remove(next);
                continue;
            }
            if let Ok(setup) = Self::from_file(&file) {
                files.extend(setup.parents(folder_of(&file)));
            }
            next += 1;
        }
        files.truncate(next);
        files
    }

    /// Everything that applying it reads: its [parent files](Self::parent_files), and the saves that it or they import.
    pub fn inputs(&self, base: &Path) -> Vec<PathBuf> {
        let saves = |setup: &Self, base: &Path| -> Vec<_> {
            setup.save.iter().chain(&setup.saves).map(|save| base.join(&save.path)).collect()
        };
        let files = self.parent_files(base);
        let inherited =
            files.iter().filter_map(|file| Some(saves(&Self::from_file(file).ok()?, folder_of(file))));
        let saves: Vec<_> = inherited.flatten().chain(saves(self, base)).collect();
        [files, saves].concat()
    }

    fn parents(&self, base: &Path) -> impl Iterator<Item = PathBuf> {
        let keys = [&self.extends, &self.fixture, &self.fixtures];
        keys.into_iter().flatten().flat_map(Paths::iter).map(move |path| base.join(path))
    }
}

/// Opens a file that a caller named, for reading whole.
///
/// # Errors
/// If it cannot be opened, is larger than [`MAX_INPUT_SIZE`], or is a pipe or a device, which might never end.
pub fn open_input(path: &Path) -> io::Result<File> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > MAX_INPUT_SIZE {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", MAX_INPUT_SIZE >> 20)));
    }
    File::open(path)
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

fn unreadable(cause: io::Error) -> SetupError {
    SetupError::new(format!("the file cannot be read: {cause}"))
}

/// Reads the files that a fixture extends, and theirs.
#[derive(Default)]
pub(crate) struct Layers {
    /// In the order in which they apply.
    pub(crate) read: Vec<Layer>,
    /// The files being read, the outermost first.
    open: Vec<PathBuf>,
}

impl Layers {
    pub(crate) fn read_parents(&mut self, setup: &WorldSetup, base: &Path) -> Result<(), SetupError> {
        setup.parents(base).try_for_each(|file| self.read_file(&file).map_err(|error| error.in_file(&file)))
    }

    fn read_file(&mut self, file: &Path) -> Result<(), SetupError> {
        let identity = fs::canonicalize(file).map_err(unreadable)?;
        if self.open.contains(&identity) {
            return Err(SetupError::new("the file extends itself, directly or through others"));
        }
        if self.read.len() + self.open.len() >= MAX_FIXTURE_FILES {
            return Err(SetupError::new(format!("a fixture can draw on at most {MAX_FIXTURE_FILES} files")));
        }
        let (setup, base) = (WorldSetup::from_file(file)?, folder_of(file).to_owned());
        self.open.push(identity);
        self.read_parents(&setup, &base)?;
        self.open.pop();
        self.read.push(Layer { setup, base });
        Ok(())
    }
}
