//! Fixtures and the import of saved worlds. Internal to Datapack Sandbox.
//!
//! A fixture describes a world, in code or in JSON. Applying one runs no command and none of the game's rules.

mod apply;
mod declare;
mod error;
mod json;
mod save;
mod setup;

pub use apply::{MAX_FIXTURE_BLOCKS, PlayerUpdate, statistic_named};
pub use error::SetupError;
pub use json::{JsonFile, parse_lenient_json, refusal};
pub use save::MAX_IMPORTED_CHUNKS;
pub use setup::{
    BiomeSetup, BlockSetup, BorderSetup, BossBarSetup, EffectEntry, EffectSetup, EntitySetup, ItemSetup,
    MAX_FIXTURE_FILES, NbtSetup, PlayerSetup, RegionSetup, SaveImport, Scalar, ScoreSetup, SpawnSetup,
    StorageSetup, StructureSetup, TeamSetup, WorldSetup,
};
