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

pub mod catalog;
mod nbt;
mod packs;
#[cfg(feature = "render")]
pub mod render;
mod sandbox;
#[cfg(test)]
mod twin_tests;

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
pub use dps_engine::cancellation::Cancellation;
pub use dps_engine::commands::blocks::{MAX_COSTLY_FILL_VOLUME, MAX_REGION_VOLUME};
pub use dps_engine::driver::game_test::GameTest;
pub use dps_engine::explain::{Caller, Clue, LineOutcome, TracedLine};
pub use dps_engine::machine::game_test::Mismatch;
pub use dps_engine::observe::coverage::{CoverageOptions, CoverageReport, FunctionCoverage, LineCoverage};
pub use dps_engine::observe::history::{Diffs, ListenerId, MAX_HISTORY_BYTES, Point, Trace, make_portable};
pub use dps_engine::observe::profiler::{
    ChainProfile, FunctionProfile, MAX_PROFILED_DEPTH, MAX_PROFILED_STACKS, ProfileReport, SelectorLine,
    TickProfile,
};
pub use dps_engine::options::{Limits, StopOnError, TestDialect, TraceMode, UnsupportedMode};
pub use dps_game::Id;
pub use dps_model::text::{Segment, TextColor};
pub use dps_model::{Color, Difficulty, GameMode};
pub use dps_nbt::closest;
pub use dps_pack::Version;
pub use dps_pack::resources::{Behavior, MissingReference, ResourceEntry, ResourceSummary, ResourceType};
pub use dps_rules::context::{Channel, Origin, Output, Payload, SelectorProfile, Targets};
pub use dps_rules::event::{BlockPoint, EventTrace, PlayerEvent};
pub use dps_rules::loot::MAX_LOOT_STACKS;
pub use dps_rules::progress::advancement::{AdvancementFailure, AdvancementUpdate, MAX_REWARD_DEPTH};
pub use dps_rules::query::predicate::{MAX_LOOT_NESTING, MAX_LOOT_STEPS};
pub use dps_source::files;
pub use dps_syntax::editor::{Completions, Suggestion, SuggestionKind, TokenClass};
pub use dps_world::diff::{DiffEntry, DiffKind, diff, state_diff};
pub use dps_world::entity::MAX_ENTITIES;
pub use dps_world::{BossBarColor, BossBarStyle, CollisionRule, RenderType, Visibility, Weather};

pub use self::nbt::{Nbt, NbtType};
pub use self::packs::find_packs;
pub use self::sandbox::{
    Anchor, BlockInfo, BorderInfo, BossBarInfo, EntityFilter, EntityInfo, ExecutionContext, Explanation,
    FunctionSource, FunctionText, GameTestResult, HistoryMut, HistoryView, LevelInfo, LootItem,
    MAX_CHECKPOINTS, MAX_REPLAYED_COMMANDS, NameKind, ObjectiveInfo, PacksView, RunResult, Sandbox,
    SandboxBuilder, ScheduleInfo, SpawnInfo, TeamInfo, TestArea, Tracked, WorldView,
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/guides/embedding.md")]
struct EmbeddingGuide;
