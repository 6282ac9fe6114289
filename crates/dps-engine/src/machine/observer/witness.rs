//! Shows the [`Witness`](crate::explain::Witness) of a replay what the machine does.

use dps_diagnostic::Fault;

use super::{Moment, Observer, Scene};
use crate::explain::{Running, Spot};
use crate::machine::Host;

pub(super) struct Witnessing {
    /// How many lines of other chains are running around this one.
    outer_lines: usize,
    has_started: bool,
}

impl Witnessing {
    pub(super) fn begin(host: &Host) -> Option<Self> {
        Some(Self { outer_lines: host.runtime.witness.as_ref()?.running_lines(), has_started: false })
    }
}

impl Observer for Witnessing {
    fn see(&mut self, moment: Moment, scene: &mut Scene) -> Option<Fault> {
        let (frame, host) = (scene.frames.last()?, &mut *scene.host);
        let tick = host.test_tick();
        let witness = host.runtime.witness.as_deref_mut()?;
        let running = Running { server: &host.server, tick, command: &|| frame.command() };
        let sources = |first: usize| scene.branches.iter().skip(first).map(|branch| branch.source);
        match moment {
            Moment::LineStarted(_) => {
                // What has changed between two chains is not this line's doing.
                if !std::mem::replace(&mut self.has_started, true) {
                    witness.look_between_chains(host.server.world, tick);
                }
                witness.start_line(Spot::of(frame.function, frame.line()?), &running);
            }
            Moment::StageReached { index, first_branch } => witness.reach_stage(index, sources(first_branch)),
            Moment::TailReached { first_branch } => witness.reach_tail(sources(first_branch), &running),
            Moment::BranchFailed(failure) => witness.fail_branch(failure),
            Moment::BranchEnded { success: true } => witness.succeed(),
            Moment::Stepped | Moment::ChainStopped(_) => witness.look(&running),
            Moment::LineEnded => witness.end_lines(self.outer_lines + scene.frames.len() - 1),
            _ => {}
        }
        None
    }
}
