//! What a sandbox keeps besides its packs, its world and the books of the rules.

use dps_rules::context::Audience;
use dps_world::{ChunkPos, DimensionId};
use rustc_hash::FxHashSet;

use super::MacroCache;
use super::game_test::RunningTest;
use super::rewind::Rewind;
use crate::cancellation::Cancellation;
use crate::explain::Witness;
use crate::observe::coverage::CoverageCounts;
use crate::observe::history::{History, Listeners};
use crate::observe::profiler::Profiler;
use crate::observe::warnings::Warnings;
use crate::options::{Settings, TraceMode};

#[derive(Clone, Debug, Default)]
pub struct Runtime {
    pub settings: Settings,
    pub cancellation: Cancellation,
    pub history: History,
    pub listeners: Listeners,
    /// The warnings of the running operation.
    pub warnings: Warnings,
    pub coverage: CoverageCounts,
    pub profiler: Profiler,
    pub rewind: Rewind,
    /// Gathers evidence while a failed test is replayed.
    pub witness: Option<Box<Witness>>,
    /// How many traced lines have started, and how many of those are still running, over all chains.
    pub(crate) traced_lines: (u64, usize),
    pub macros: MacroCache,
    /// Commands run over the sandbox's life.
    pub commands_run: u64,
    /// The value of `commands_run` from which the limit on commands counts.
    pub budget_start: u64,
    pub(crate) test: Option<Box<RunningTest>>,
    /// Whether this is the world of a game test, or one that tests are forked from.
    pub(crate) is_test_world: bool,
    /// The chunks of a test's world that have had their ground.
    pub(crate) generated_chunks: FxHashSet<(DimensionId, ChunkPos)>,
    /// Whether a command block has run, here or in the sandbox that this is a fork of.
    pub(crate) has_run_command_block: bool,
    /// How many chains are running inside a command of another.
    pub(crate) nested_chains: u32,
}

impl Runtime {
    pub fn new(settings: Settings, cancellation: Cancellation) -> Self {
        Self { settings, cancellation, ..Self::default() }
    }

    pub fn audience(&self) -> Audience {
        let Settings { limits, trace_mode, command_feedback, .. } = self.settings;
        Audience {
            reads_feedback: command_feedback,
            // No test can read a particle or a sound, so in a test's world they need another reader.
            sees_effects: !self.is_test_world
                || command_feedback
                || trace_mode != TraceMode::Off
                || limits.max_output_events != u64::MAX
                || !self.listeners.is_empty(),
            counts_searches: self.profiler.is_on(),
        }
    }

    pub(crate) fn commands_left(&self) -> u64 {
        self.settings.limits.max_commands.saturating_sub(self.commands_run - self.budget_start)
    }
}
