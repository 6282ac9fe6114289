//! What the tests of the state share.

use std::path::{Path, PathBuf};

use dps_game::math::Vec3;
use dps_game::{BlockState, Profile};
use dps_world::{DimensionId, EntityId, World};
use proptest::test_runner::{Config, RngSeed};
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

pub(crate) fn summon(world: &mut World, kind: &str, pos: impl Into<Vec3>) -> EntityId {
    let kind = world.profile().entity_types().get(kind).expect("the type exists");
    world.summon(kind, OVERWORLD, pos.into(), None).expect("the position is in the world").id
}

/// The lines of the diff that the journal gives for `edit`.
pub(crate) fn changes(world: &mut World, edit: impl FnOnce(&mut World)) -> Vec<String> {
    world.begin_changes();
    edit(world);
    world.end_changes().entries().expect("little changed").iter().map(ToString::to_string).collect()
}

/// A folder of real game files, which are not part of the repository.
pub(crate) fn sample(path: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path);
    let has_files = folder.read_dir().is_ok_and(|mut files| files.next().is_some());
    assert!(has_files, "{} is missing or empty", folder.display());
    folder
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
