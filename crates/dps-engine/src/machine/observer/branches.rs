//! Tells coverage of each line that stops before its command.

use dps_diagnostic::Fault;

use super::{Moment, Observer, Scene};

pub(super) struct CountingBranches;

impl Observer for CountingBranches {
    fn see(&mut self, moment: Moment, scene: &mut Scene) -> Option<Fault> {
        if matches!(moment, Moment::TailReached { first_branch } if first_branch == scene.branches.len()) {
            let frame = scene.frames.last()?;
            scene.host.runtime.coverage.count_stop(frame.function, frame.lines_started().checked_sub(1)?);
        }
        None
    }
}
