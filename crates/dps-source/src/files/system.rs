//! What a source of files must be able to do.

use std::ffi::OsString;
use std::fmt::Debug;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Where packs, fixtures, saves, assets and tests are read from.
///
/// What is absent gives [`io::ErrorKind::NotFound`].
pub trait FileSystem: Send + Sync {
    /// Opens a file for reading.
    fn open(&self, file: &Path) -> io::Result<Box<dyn OpenFile>>;

    /// What is directly in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>>;

    /// What is at `path`, following links.
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;

    /// The one name of something that exists: from the root, with no links and no `..`.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;
}

/// A file that is open for reading.
pub trait OpenFile: Read + Seek + Debug + Send + Sync {
    /// How many bytes it has.
    fn size(&self) -> io::Result<u64>;
}

/// What a path names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A regular file.
    File,
    /// A folder.
    Folder,
    /// A symbolic link. Only a [listing](FileSystem::list) shows one.
    Link,
    /// A pipe, a socket or a device.
    Other,
}

/// One name in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The name, without the folder.
    pub name: OsString,
    /// What it is, without following a link.
    pub kind: FileKind,
}

/// What is known of a path without opening it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metadata {
    /// What it is.
    pub kind: FileKind,
    /// A file's size in bytes.
    pub len: u64,
    /// When it last changed, if that is known. What was read from it may be kept while this and its size stay the same.
    pub modified: Option<SystemTime>,
}
