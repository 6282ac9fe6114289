//! Where the program was started.

use std::path::PathBuf;
use std::sync::LazyLock;

/// The working directory by its name, which still means something once a build has deleted and remade it.
pub(crate) static HERE: LazyLock<PathBuf> = LazyLock::new(|| dunce::canonicalize(".").unwrap_or_default());
