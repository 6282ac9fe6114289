//! All that is known at one point of a run.

use std::ops::ControlFlow;

use dps_diagnostic::Diagnostic;
use dps_engine::machine::rewind::{Chain, Inspector, OpenLine, Point, PointKind, State};
use dps_rules::context::Source;

use crate::program::Ending;
use crate::search::depth;

pub(crate) struct Stop {
    pub(crate) state: State,
    /// Innermost first.
    pub(crate) frames: Vec<OpenLine>,
    pub(crate) depth: usize,
    /// The warning or the error that this is the point of.
    pub(crate) problem: Option<Diagnostic>,
    pub(crate) is_error: bool,
}

struct Visit {
    point: u64,
    stop: Option<Stop>,
}

impl Inspector for Visit {
    fn inspect(&mut self, point: &Point) -> ControlFlow<()> {
        if point.number < self.point {
            return ControlFlow::Continue(());
        }
        let problem = match point.kind {
            PointKind::Warning(fault) => Some(fault.unplaced()),
            PointKind::Error(error) => error.diagnostic().cloned(),
            PointKind::Line | PointKind::Branch | PointKind::Effect => None,
        };
        // Each later try of an `await` is a probe with no line around it.
        let lines =
            point.lines.iter().enumerate().rev().filter(|(index, line)| !line.is_probe || *index == 0);
        self.stop = Some(Stop {
            state: point.state(),
            frames: lines.map(|(_, line)| line.clone()).collect(),
            depth: depth(point).max(1),
            problem,
            is_error: matches!(point.kind, PointKind::Error(_)),
        });
        ControlFlow::Break(())
    }

    fn reads_lines(&self) -> bool {
        true
    }
}

impl Stop {
    pub(crate) fn at(chain: &Chain, point: u64) -> Option<Self> {
        chain.replay(Visit { point, stop: None }).stop
    }

    /// The end of a run that failed outside any command, as at a timeout or at a manifest's assertion.
    pub(crate) fn at_failure(Ending { state, failure, .. }: &Ending, file: &str) -> Option<Self> {
        let failure = failure.as_ref()?;
        let frame = OpenLine {
            file: Some(failure.file.as_deref().unwrap_or(file).into()),
            line: failure.line.or(Some(1)),
            source: Source::SERVER,
            depth: 1,
            is_probe: false,
            function: None,
            command: failure.command.clone().unwrap_or_default(),
            arguments: None,
        };
        let (state, problem) = (state.as_ref()?.copy(), Some(failure.clone()));
        Some(Self { state, frames: vec![frame], depth: 1, problem, is_error: true })
    }
}
