//! The operating system's files.

use std::fs::{self, File, FileType};
use std::io;
use std::path::{Path, PathBuf};

use super::{Entry, FileKind, FileSystem, Metadata, OpenFile};

/// The operating system's files.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl FileSystem for Disk {
    fn open(&self, file: &Path) -> io::Result<Box<dyn OpenFile>> {
        Ok(Box::new(File::open(file)?))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let describe =
            |entry: fs::DirEntry| Ok(Entry { kind: kind(entry.file_type()?), name: entry.file_name() });
        fs::read_dir(folder)?.map(|entry| describe(entry?)).collect()
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let found = fs::metadata(path)?;
        Ok(Metadata { kind: kind(found.file_type()), len: found.len(), modified: found.modified().ok() })
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        dunce::canonicalize(path)
    }
}

impl OpenFile for File {
    fn size(&self) -> io::Result<u64> {
        self.metadata().map(|metadata| metadata.len())
    }
}

fn kind(file_type: FileType) -> FileKind {
    match file_type {
        _ if file_type.is_file() => FileKind::File,
        _ if file_type.is_dir() => FileKind::Folder,
        _ if file_type.is_symlink() => FileKind::Link,
        _ => FileKind::Other,
    }
}
