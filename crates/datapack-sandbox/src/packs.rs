//! From a path that a user gave to the packs that it stands for.

use std::path::{Path, PathBuf};

use dps_pack::resources::problems::unopenable;
use dps_source::files::Files;

use crate::Result;

/// The packs in a folder of packs, or in a world's `datapacks`, in name order. Any other path is given back as it is.
///
/// # Errors
///
/// If the folder cannot be listed, is a world without packs, or has a pack nested deeper than the others.
pub fn find_packs(path: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    dps_pack::find_packs(&Files::default(), path).map_err(|problem| unopenable(&problem))
}
