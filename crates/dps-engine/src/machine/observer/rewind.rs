//! Tells the [`Replay`] of a debugger what the machine does.

use dps_diagnostic::Fault;

use super::{Moment, Observer, Scene};
use crate::machine::Host;
use crate::machine::rewind::{Mark, PointKind, Replay};

pub(super) struct Replaying {
    /// How many lines of other chains are running around this one.
    outer_lines: usize,
}

impl Replaying {
    pub(super) fn begin(host: &mut Host) -> Option<Self> {
        Some(Self { outer_lines: host.runtime.rewind.replay()?.open_lines() })
    }
}

impl Observer for Replaying {
    fn see(&mut self, moment: Moment, scene: &mut Scene) -> Option<Fault> {
        let (kind, source) = match moment {
            Moment::LineStarted(source) => (PointKind::Line, Some(*source)),
            Moment::BranchStarted(source) => (PointKind::Branch, Some(*source)),
            Moment::Stepped => (PointKind::Effect, None),
            Moment::Warned(fault) => (PointKind::Warning(fault), None),
            Moment::Halted(error) => (PointKind::Error(error), None),
            Moment::ChainStopped(_) => {
                scene.host.runtime.rewind.replay()?.close_lines(self.outer_lines);
                return None;
            }
            _ => return None,
        };
        // A function that has no lines has no points.
        let frame = scene.frames.last().filter(|frame| frame.line().is_some())?;
        Replay::mark(
            scene.host,
            &Mark { kind, frame, frame_count: self.outer_lines + scene.frames.len(), source },
        );
        None
    }
}
