//! World state, its journal, checkpoints and snapshots. Internal to Datapack Sandbox.
//!
//! The parts of the state know nothing of the whole, which `world` puts together; `snapshot` and `changes` read it.
//!
//! All change goes through the methods of [`World`], which keep the indexes right and tell the journal. The
//! state is made of copy-on-write pieces, so a [`Checkpoint`] or a fork copies pointers and little else.

pub mod block_entity;
mod blocks;
mod changes;
mod container;
pub mod diff;
mod dimensions;
pub mod entity;
mod entity_store;
mod journal;
mod keys;
mod level;
mod limits;
mod names;
mod scoreboard;
mod shared;
mod shown;
mod snapshot;
mod storage;
mod world;

pub use blocks::{BlockBox, Region, SectionSnapshot, Site, Turn};
pub use changes::{Changes, Listed, Listing};
pub use diff::{DiffEntry, DiffKind};
pub use dimensions::HORIZONTAL_LIMIT;
pub use entity::EntityId;
pub use entity_store::{EntitySet, Resident};
pub use keys::vector;
pub use level::{
    Border, BossBar, BossBarColor, BossBarStyle, Callback, ChunkPos, Clock, RandomSequence, SavedBiomes,
    Schedule, Settings, TICKS_PER_DAY, TICKS_PER_SECOND, Weather, WorldSpawn,
};
pub use limits::{MAX_CHANGED_NBT_SIZE, MAX_CHANGES, MAX_SNAPSHOT_BLOCKS, MAX_SNAPSHOT_NBT_SIZE, TooLarge};
pub use names::{DimensionId, EntityTagId, HolderId, Name, Names, ObjectiveId, StorageId};
pub use scoreboard::{
    CollisionRule, MIN_SCORE_RUN, Objective, RenderType, ScoreDetails, ScorePageId, ScorePlaces, ScoreSlots,
    Team, TeamOptions, Visibility,
};
pub use shared::{SortedMap, SortedSet};
pub use shown::ShownBlock;
pub use snapshot::{SnapshotPart, WorldDiff, json_weight, team_json};
pub use storage::StorageEdit;
pub use world::{BlockReader, Checkpoint, World};
