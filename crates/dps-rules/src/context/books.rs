//! What the rules leave behind for whoever runs them, and what they are told in return.

use std::collections::BTreeMap;

use dps_diagnostic::Fault;
use dps_game::Id;
use dps_model::item::ItemStack;
use dps_pack::resources::{FunctionId, PackId};
use smol_str::SmolStr;

use super::{ChatLog, Output, Source};

/// The rules run no function and keep no history. They note here what is to be run or recorded.
#[derive(Clone, Debug, Default)]
pub struct Books {
    /// What the running command has to report. The machine adds the place.
    pub events: Vec<Event>,
    /// Functions that the running command set off, oldest first.
    pub deferred_calls: Vec<(FunctionId, Source)>,
    /// How many advancements are giving their rewards, each completed by those of the last.
    pub(crate) reward_depth: u32,
    /// The packs that `reload` or `datapack` asked for, to be loaded once no chain runs.
    pub requested_packs: Option<Vec<PackId>>,
    /// What a game test can hear. It is there for as long as one runs.
    pub chat: Option<ChatLog>,
    /// The searches that have not yet been put down to a line, if [anyone counts](Audience::counts_searches).
    pub searches: SelectorProfile,
    /// The last miss of each advancement's criterion. It is there for as long as a failed test is replayed.
    pub missed_criteria: Option<BTreeMap<(Id, SmolStr), MissedCriterion>>,
    pub audience: Audience,
    /// The name of the command block whose command is running.
    pub(crate) sender: Option<String>,
    pub(crate) unsimulated: Unsimulated,
    /// Turns every fast path off, so that tests can compare each with its plain twin.
    pub forces_plain_route: bool,
}

impl Books {
    /// Whether the running command has left nothing to record and no function to run.
    #[inline(always)]
    pub fn is_settled(&self) -> bool {
        self.events.is_empty() && self.deferred_calls.is_empty()
    }
}

/// Why a criterion stayed open although its trigger fired.
#[derive(Clone, Debug)]
pub struct MissedCriterion {
    /// The first of its conditions that did not hold.
    pub field: &'static str,
    pub reason: String,
    /// The item that the trigger was fired with.
    pub item: Option<ItemStack>,
}

/// Whether the author has heard that the world stands still. Once is enough.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Unsimulated {
    #[default]
    Unnoticed,
    /// The next tick is to say that this did not happen.
    Due(&'static str),
    Told,
}

/// What anyone is looking at. The rules do not gather the rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Audience {
    /// The outputs on the `data` channel.
    pub reads_feedback: bool,
    /// The outputs of particles and sounds.
    pub sees_effects: bool,
    pub counts_searches: bool,
}

#[derive(Clone, Debug)]
pub enum Event {
    Output(Box<Output>),
    Warning(Fault),
    /// A part of the command's work, named here, is outside the model.
    Unsupported(&'static str),
}

impl Event {
    pub fn output(output: Output) -> Self {
        Self::Output(Box::new(output))
    }
}

/// What the selectors of one line cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SelectorProfile {
    /// How often one of them ran.
    pub searches: u64,
    /// How many entities they had to choose from, before any filter or limit: the players for `@a`, `@p` and `@r`,
    /// the entities in the box that a distance or volume gives, and otherwise all of them.
    pub scanned: u64,
}

impl SelectorProfile {
    #[doc(hidden)]
    pub fn add(&mut self, other: Self) {
        self.searches += other.searches;
        self.scanned += other.scanned;
    }
}
