//! The one way to watch a chain run. While anything does, every line takes the plain route.

mod branches;
mod profile;
mod rewind;
mod trace;
mod witness;

use dps_diagnostic::{Error, ErrorCode, Fault};
use dps_rules::context::{Completion, Failure, Source};

use self::branches::CountingBranches;
use self::profile::Profiling;
use self::rewind::Replaying;
use self::trace::Tracing;
use self::witness::Witnessing;
use super::frames::Frame;
use super::stages::Branch;
use super::{Host, Machine};
use crate::compile::Function;

/// Watches one chain.
pub(super) trait Observer {
    /// Gives a warning to put on the running line, if it has one.
    fn see(&mut self, moment: Moment, scene: &mut Scene) -> Option<Fault>;
}

/// What has just happened. All of it is about the innermost frame.
#[derive(Clone, Copy)]
pub(super) enum Moment<'m> {
    LineStarted(&'m Source),
    /// A line that has subcommands is about to run its command for one branch.
    BranchStarted(&'m Source),
    /// The line has come to a subcommand, with the branches from `first_branch` on. There may be none left.
    StageReached {
        index: usize,
        first_branch: usize,
    },
    /// The same, for the command that ends the line.
    TailReached {
        first_branch: usize,
    },
    /// A subcommand or the command has failed for one branch.
    BranchFailed(&'m Failure),
    /// One of the line's branches has run its command, with or without success.
    BranchEnded {
        success: bool,
    },
    /// A function that the line called has given this answer.
    CallEnded(Option<Completion>),
    Failed(ErrorCode, &'m str),
    /// The line gives a warning.
    Warned(&'m Fault),
    /// The line ends its chain with an error.
    Halted(&'m Error),
    /// The line has gone as far as it can without entering or leaving a function.
    Stepped,
    /// The frame has no line open any more. It may have had none.
    LineEnded,
    /// The chain that began with this function takes no more steps. If it was cut short, its frames are still there.
    ChainStopped(&'m Function),
}

/// What an [`Observer`] can see of the machine.
pub(super) struct Scene<'m, 'a> {
    host: &'m mut Host<'a>,
    frames: &'m [Frame<'a>],
    /// Those of all running lines.
    branches: &'m [Branch],
    /// How many commands the chain has run. It is the same in every replay, so it also names the step.
    commands_run: u64,
    /// What is left of the game's allowance for the chain.
    chain_left: i64,
}

/// Those that the sandbox's settings ask for, for a chain that starts with the game's allowance at `limit`.
pub(super) fn wanted_by(host: &mut Host, limit: i64) -> Vec<Box<dyn Observer>> {
    let mut observers = Vec::<Box<dyn Observer>>::new();
    if let Some(tracing) = Tracing::begin(host) {
        observers.push(Box::new(tracing));
    }
    if let Some(profiling) = Profiling::begin(host, limit) {
        observers.push(Box::new(profiling));
    }
    if let Some(replaying) = Replaying::begin(host) {
        observers.push(Box::new(replaying));
    }
    if let Some(witnessing) = Witnessing::begin(host) {
        observers.push(Box::new(witnessing));
    }
    if host.runtime.coverage.counts_branches {
        observers.push(Box::new(CountingBranches));
    }
    observers
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn show(&mut self, moment: Moment) {
        if !self.observers.is_empty() {
            self.show_each(moment);
        }
    }

    #[inline(never)]
    fn show_each(&mut self, moment: Moment) {
        let (commands_run, chain_left) = (self.commands_run(), self.budget.chain_left);
        for index in 0..self.observers.len() {
            let mut scene = Scene {
                host: &mut self.host,
                frames: &self.frames,
                branches: &self.branches,
                commands_run,
                chain_left,
            };
            if let Some(fault) = self.observers[index].see(moment, &mut scene) {
                self.warn(&fault);
            }
        }
    }
}
