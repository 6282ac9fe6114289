//! Runs Minecraft: Java Edition datapacks without the game.
//!
//! ```
//! use datapack_sandbox::Sandbox;
//!
//! let mut sandbox = Sandbox::builder().version("26.2").build()?;
//! sandbox.run_command("scoreboard objectives add runs dummy")?;
//! sandbox.run_command("scoreboard players add #demo runs 1")?;
//! assert_eq!(sandbox.score("#demo", "runs"), Some(1));
//! # Ok::<(), datapack_sandbox::Error>(())
//! ```
//!
//! Start at [`Sandbox::builder`]. A [`Sandbox`] runs [commands](Sandbox::run_command),
//! [functions](Sandbox::run_function) and [ticks](Sandbox::run_ticks), [tracks](Sandbox::track) what they do, and
//! gives its world as [typed values](Sandbox::storage) or as a [snapshot](Sandbox::snapshot).
//!
//! | Feature | Default | Adds |
//! | --- | --- | --- |
//! | `parallel` | on | Parsing on several threads. Turn it off for WebAssembly |
//! | `render` | off | The `render` module: screenshots and recordings |

#![warn(missing_docs)]

mod actions;
mod advancement;
mod cancellation;
pub mod catalog;
mod chains;
mod combat;
mod commands;
mod coverage;
mod entity_tick;
mod event;
mod game_test;
mod history;
mod loot;
mod lower;
mod machine;
mod nbt;
mod options;
mod outcome;
mod packs;
mod predicate;
mod profiler;
mod program;
#[cfg(feature = "render")]
pub mod render;
mod runtime;
mod sandbox;
mod select;
mod server;
mod statistics;
mod text;
mod warnings;

/// Fixtures: a starting world, built in code or read from JSON.
pub mod setup {
    // For the test crate, whose manifests are declared and read as fixtures are.
    #[doc(hidden)]
    pub use dps_fixture::fixture_part;

    pub use dps_fixture::{
        BiomeSetup, BlockSetup, BorderSetup, BossBarSetup, EffectEntry, EffectSetup, EntitySetup, ItemSetup,
        MAX_FIXTURE_BLOCKS, NbtSetup, PlayerSetup, PlayerUpdate, RegionSetup, SaveImport, Scalar, ScoreSetup,
        SetupError, SpawnSetup, StorageSetup, StructureSetup, TeamSetup, WorldSetup, parse_lenient_json,
    };
}

pub use dps_diagnostic::{
    Diagnostic, DiagnosticCode, Error, ErrorCode, Gap, Location, Result, Severity, StackFrame,
};
pub use dps_game::Id;
pub use dps_model::text::{Segment, TextColor};
pub use dps_model::{Color, Difficulty, GameMode};
pub use dps_nbt::closest;
pub use dps_pack::Version;
pub use dps_pack::resources::{Behavior, MissingReference, ResourceEntry, ResourceSummary, ResourceType};
pub use dps_source::files;
pub use dps_syntax::editor::TokenClass;
pub use dps_world::diff::{DiffEntry, DiffKind, diff, state_diff};
pub use dps_world::entity::MAX_ENTITIES;
pub use dps_world::{BossBarColor, BossBarStyle, CollisionRule, RenderType, Visibility, Weather};

pub use self::advancement::{AdvancementFailure, AdvancementUpdate, MAX_REWARD_DEPTH};
pub use self::cancellation::Cancellation;
pub use self::commands::blocks::{MAX_COSTLY_FILL_VOLUME, MAX_REGION_VOLUME};
pub use self::coverage::{CoverageOptions, CoverageReport, FunctionCoverage, LineCoverage};
pub use self::event::{BlockPoint, EventTrace, PlayerEvent};
pub use self::game_test::{GameTest, GameTestResult, Mismatch, TestDialect};
pub use self::history::{
    Channel, Diffs, ListenerId, MAX_HISTORY_BYTES, Origin, Output, Point, Trace, make_portable,
};
pub use self::loot::MAX_LOOT_STACKS;
pub use self::nbt::{Nbt, NbtType};
pub use self::options::{Limits, StopOnError, TraceMode, UnsupportedMode};
pub use self::packs::find_packs;
pub use self::predicate::{MAX_LOOT_NESTING, MAX_LOOT_STEPS};
pub use self::profiler::{
    ChainProfile, FunctionProfile, MAX_PROFILED_DEPTH, MAX_PROFILED_STACKS, ProfileReport, SelectorLine,
    SelectorProfile, TickProfile,
};
pub use self::sandbox::{
    Anchor, BlockInfo, BorderInfo, BossBarInfo, Completions, EntityFilter, EntityInfo, ExecutionContext,
    FunctionSource, FunctionText, LevelInfo, LootItem, MAX_CHECKPOINTS, NameKind, ObjectiveInfo, RunResult,
    Sandbox, SandboxBuilder, ScheduleInfo, SpawnInfo, Suggestion, SuggestionKind, TeamInfo, Tracked,
    WorldView,
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/guides/embedding.md")]
struct EmbeddingGuide;
