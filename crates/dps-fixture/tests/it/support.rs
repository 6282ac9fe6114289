//! What the tests of fixtures and saves share.

use std::path::{Path, PathBuf};

use dps_fixture::{SetupError, WorldSetup};
use dps_game::{BlockState, Profile};
use dps_source::files::Files;
use dps_world::{DimensionId, World};
use serde_json::Value;

pub(crate) const OVERWORLD: DimensionId = DimensionId::OVERWORLD;

pub(crate) fn world() -> World {
    World::new(Profile::default_release())
}

pub(crate) fn snapshot(world: &World) -> Value {
    world.snapshot().expect("the world is small").into()
}

pub(crate) fn block(name: &str) -> BlockState {
    let blocks = Profile::default_release().blocks();
    blocks.default_state(blocks.get(name).expect("the block exists"))
}

pub(crate) fn apply(world: &mut World, base: &Path, fixture: Value) -> Result<(), SetupError> {
    WorldSetup::from_json(&fixture)?.apply(world, &Files::default(), base).map(drop)
}

/// A folder of real game files, which are not part of the repository.
pub(crate) fn sample(path: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path);
    let has_files = folder.read_dir().is_ok_and(|mut files| files.next().is_some());
    assert!(has_files, "{} is missing or empty", folder.display());
    folder
}
