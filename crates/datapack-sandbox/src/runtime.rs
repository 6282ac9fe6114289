//! What a sandbox keeps besides its packs and its world.

use dps_diagnostic::Fault;
use dps_pack::resources::{FunctionId, PackId};
use dps_world::{ChunkPos, DimensionId};
use rustc_hash::FxHashSet;

use crate::coverage::CoverageCounts;
use crate::game_test::RunningTest;
use crate::history::{History, Listeners, Output};
use crate::machine::MacroCache;
use crate::options::Settings;
use crate::profiler::Profiler;
use crate::server::Source;
use crate::warnings::Warnings;
use crate::{Cancellation, TraceMode};

#[derive(Clone, Debug, Default)]
pub(crate) struct Runtime {
    pub(crate) settings: Settings,
    pub(crate) cancellation: Cancellation,
    pub(crate) history: History,
    pub(crate) listeners: Listeners,
    /// The warnings of the running operation.
    pub(crate) warnings: Warnings,
    pub(crate) coverage: CoverageCounts,
    pub(crate) profiler: Profiler,
    pub(crate) macros: MacroCache,
    /// Commands run over the sandbox's life.
    pub(crate) commands_run: u64,
    /// The value of `commands_run` from which the limit on commands counts.
    pub(crate) budget_start: u64,
    /// What the running command has to report. The machine adds the place.
    pub(crate) events: Vec<Event>,
    /// Functions that the running command set off, oldest first.
    pub(crate) deferred_calls: Vec<(FunctionId, Source)>,
    /// How many advancements are giving their rewards, each completed by those of the last.
    pub(crate) reward_depth: u32,
    pub(crate) test: Option<Box<RunningTest>>,
    /// Whether this is the world of a game test, or one that tests are forked from.
    pub(crate) is_test_world: bool,
    /// The chunks of a test's world that have had their ground.
    pub(crate) generated_chunks: FxHashSet<(DimensionId, ChunkPos)>,
    /// How many chains are running inside a command of another.
    pub(crate) nested_chains: u32,
    /// The packs that `reload` or `datapack` asked for, to be loaded once no chain runs.
    pub(crate) requested_packs: Option<Vec<PackId>>,
    /// Turns every fast path off, so that tests can compare each with its plain twin.
    pub(crate) forces_plain_route: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Event {
    Output(Box<Output>),
    Warning(Fault),
    /// A part of the command's work, named here, is outside the model.
    Unsupported(&'static str),
}

impl Event {
    pub(crate) fn output(output: Output) -> Self {
        Self::Output(Box::new(output))
    }
}

impl Runtime {
    /// Whether the running command has left nothing to record and no function to run.
    #[inline(always)]
    pub(crate) fn is_settled(&self) -> bool {
        self.events.is_empty() && self.deferred_calls.is_empty()
    }

    /// Whether particles and sounds give outputs. No test can read one, so in a test's world they do so only for a
    /// listener, a trace, command feedback or a cap on outputs.
    pub(crate) fn shows_effects(&self) -> bool {
        let Settings { limits, trace_mode, command_feedback, .. } = self.settings;
        !self.is_test_world
            || command_feedback
            || trace_mode != TraceMode::Off
            || limits.max_output_events != u64::MAX
            || !self.listeners.is_empty()
    }

    pub(crate) fn commands_left(&self) -> u64 {
        self.settings.limits.max_commands.saturating_sub(self.commands_run - self.budget_start)
    }
}
