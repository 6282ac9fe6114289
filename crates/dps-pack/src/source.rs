//! Where a pack's bytes are: a folder, a zip or memory.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use dps_source::files::{Files, ShowPath};
use zip::{ZipArchive, ZipReadOptions};

use crate::folder::Folder;
use crate::{Problem, ProblemCode};

/// The largest file that is read from a pack: 64 MiB.
pub const MAX_FILE_SIZE: u64 = 64 << 20;

/// The largest zip that is opened, both as it is and with its files inflated: 1 GiB.
pub const MAX_ZIP_SIZE: u64 = 1 << 30;

/// A tree of files, addressed by paths with `/` between their parts.
pub(crate) struct Source {
    /// The path that the user gave, or the name of a pack in memory.
    pub(crate) location: String,
    storage: Storage,
}

enum Storage {
    Folder(Folder),
    /// Clones of the archive share its bytes and directory, so each read takes its own and needs no lock.
    Zip {
        archive: ZipArchive<Cursor<Arc<[u8]>>>,
        entries: BTreeMap<String, usize>,
    },
    Memory(BTreeMap<String, Vec<u8>>),
}

impl Source {
    /// Opens a folder, or any other file as a zip.
    pub(crate) fn open(files: &Files, path: &Path, problems: &mut Vec<Problem>) -> Result<Self, Problem> {
        let location = path.shown();
        if files.is_folder(path) {
            return Ok(Self {
                location,
                storage: Storage::Folder(Folder { files: files.clone(), root: path.to_owned() }),
            });
        }
        if !files.is_file(path) {
            return Err(Problem::new(ProblemCode::Unreadable, location, "there is no such folder or zip"));
        }
        let bytes = read_file(files, path, MAX_ZIP_SIZE, || location.clone())?;
        Self::zip(location, bytes.into(), problems)
    }

    pub(crate) fn zip(
        location: String,
        bytes: Arc<[u8]>,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| {
            Problem::new(ProblemCode::Unreadable, &location, format!("not a zip, or one cut short: {cause}"))
                .with_hint("a pack is a folder or a .zip with pack.mcmeta at its top")
        })?;
        let mut inflated: u64 = 0;
        let mut entries = BTreeMap::new();
        for (index, name) in archive.file_names_raw().enumerate() {
            let name = String::from_utf8_lossy(name).into_owned();
            inflated = inflated.saturating_add(archive.by_index_data(index).map_or(0, |entry| entry.size()));
            if name.starts_with('/') || name.split('/').any(|part| part == "..") {
                let message = format!("the entry `{name}` points outside the zip, so it is ignored");
                problems.push(Problem::new(ProblemCode::UnsafePath, &location, message));
            } else if !name.ends_with('/') {
                entries.insert(name, index);
            }
        }
        if inflated > MAX_ZIP_SIZE {
            let message = format!("inflates to more than the limit of {} MiB", MAX_ZIP_SIZE >> 20);
            return Err(Problem::new(ProblemCode::TooLarge, location, message));
        }
        problems.extend(backslashes(&location, entries.keys()));
        Ok(Self { location, storage: Storage::Zip { archive, entries } })
    }

    pub(crate) fn memory(location: String, files: BTreeMap<String, Vec<u8>>) -> Self {
        Self { location, storage: Storage::Memory(files) }
    }

    /// How messages name the file at `path`.
    pub(crate) fn display(&self, path: &str) -> String {
        match &self.storage {
            Storage::Folder(Folder { root, .. }) => root.join(path).shown(),
            Storage::Zip { .. } => format!("{}!/{path}", self.location),
            Storage::Memory(_) => format!("{}/{path}", self.location),
        }
    }

    pub(crate) fn contains(&self, path: &str) -> bool {
        match &self.storage {
            Storage::Folder(Folder { files, root }) => {
                files.is_file(&root.join(path)) && files.has_exactly(root, path)
            }
            Storage::Zip { entries, .. } => entries.contains_key(path),
            Storage::Memory(files) => files.contains_key(path),
        }
    }

    /// How the source writes `path`, a file or a folder, if it has it only in another letter case.
    pub(crate) fn in_other_case(&self, path: &str) -> Option<String> {
        let start = |name: &String| {
            let (start, rest) = name.split_at_checked(path.len())?;
            (start.eq_ignore_ascii_case(path) && matches!(rest.chars().next(), None | Some('/')))
                .then(|| start.to_owned())
        };
        let found = match &self.storage {
            Storage::Folder(tree) => tree.in_any_case(path),
            Storage::Zip { entries, .. } => entries.keys().find_map(start),
            Storage::Memory(files) => files.keys().find_map(start),
        };
        found.filter(|found| found != path)
    }

    /// A folder inside this source that holds a file called `name`.
    pub(crate) fn folder_holding(&self, name: &str) -> Option<String> {
        let holder = |path: &String| path.strip_suffix(name)?.strip_suffix(['/', '\\']).map(str::to_owned);
        match &self.storage {
            Storage::Folder(Folder { files, root }) => (files.list(root).ok()?.into_iter())
                .map(|entry| entry.name.to_string_lossy().into_owned())
                .filter(|folder| self.contains(&format!("{folder}/{name}")))
                .min(),
            Storage::Zip { entries, .. } => entries.keys().find_map(holder),
            Storage::Memory(files) => files.keys().find_map(holder),
        }
    }

    /// The files anywhere under `folder`, sorted.
    pub(crate) fn list(&self, folder: &str, problems: &mut Vec<Problem>) -> Result<Vec<String>, Problem> {
        // `0` is the character after `/`.
        let under_folder = format!("{folder}/")..format!("{folder}0");
        match &self.storage {
            Storage::Folder(tree) => tree.walk(folder, problems),
            Storage::Zip { entries, .. } => {
                Ok(entries.range(under_folder).map(|(path, _)| path.clone()).collect())
            }
            Storage::Memory(files) => Ok(files.range(under_folder).map(|(path, _)| path.clone()).collect()),
        }
    }

    pub(crate) fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        let file = || self.display(path);
        let absent = || Problem::unreadable(file(), "there is no such file");
        match &self.storage {
            Storage::Folder(Folder { files, root }) => {
                read_file(files, &root.join(path), MAX_FILE_SIZE, file)
            }
            Storage::Zip { archive, entries } => {
                let mut archive = archive.clone();
                // The game does not compare checksums.
                let options = ZipReadOptions::new().ignore_crc32(true);
                let entry = archive.by_index_with_options(*entries.get(path).ok_or_else(absent)?, options);
                let entry = entry.map_err(|cause| Problem::unreadable(file(), cause))?;
                let size = entry.size();
                read_sized(entry, size, MAX_FILE_SIZE, file)
            }
            Storage::Memory(files) => files.get(path).cloned().ok_or_else(absent),
        }
    }

    /// The file as UTF-8. As in the game, bytes that are not valid become U+FFFD.
    pub(crate) fn text(&self, path: &str) -> Result<String, Problem> {
        let text = String::from_utf8(self.read(path)?);
        Ok(text.unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into_owned()))
    }

    /// The text of a file that did not come from [`list`](Self::list), which leaves out what links lead away to.
    pub(crate) fn unlisted_text(&self, path: &str) -> Result<String, Problem> {
        if let Storage::Folder(tree) = &self.storage {
            tree.confine(&tree.root.join(path))?;
        }
        self.text(path)
    }
}

/// Some Windows tools write `data\demo\…`, which to the game is one long name at the top of the zip.
fn backslashes<'a>(location: &str, names: impl Iterator<Item = &'a String>) -> Option<Problem> {
    let is_data = |name: &str| name.split(['/', '\\']).take(2).any(|folder| folder == "data");
    let mut lost = names.filter(|name| name.contains('\\') && !name.ends_with('\\') && is_data(name));
    let first = lost.next()?;
    let others = match lost.count() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    let message =
        format!("the game does not find `{first}`{others}: it takes a backslash as part of the name");
    let hint = "make the zip with a tool that writes `/` between folders";
    Some(Problem::new(ProblemCode::Backslashes, location, message).with_hint(hint))
}

fn read_file(files: &Files, path: &Path, limit: u64, name: impl Fn() -> String) -> Result<Vec<u8>, Problem> {
    let opened = files.open(path).and_then(|file| Ok((file.size()?, file)));
    let (size, file) = opened.map_err(|cause| Problem::unreadable(name(), cause))?;
    // Asking whether there is more is a tenth of reading a small file. So only a size of 0 is doubted, which special files claim.
    read_sized(file.take(size.max(1)), size, limit, name)
}

/// Reads a file that claims to have `size` bytes, and refuses one that turns out to have more.
fn read_sized(file: impl Read, size: u64, limit: u64, name: impl Fn() -> String) -> Result<Vec<u8>, Problem> {
    if size > limit {
        let message = format!("larger than the limit of {} MiB", limit >> 20);
        return Err(Problem::new(ProblemCode::TooLarge, name(), message));
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    match file.take(size + 1).read_to_end(&mut bytes) {
        Ok(read) if read as u64 <= size => Ok(bytes),
        Ok(_) => Err(Problem::unreadable(name(), "it is longer than its stated size")),
        Err(cause) => Err(Problem::unreadable(name(), cause)),
    }
}
