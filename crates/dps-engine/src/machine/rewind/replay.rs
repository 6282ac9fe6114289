//! The points of a chain that is being replayed, at each of which a debugger can stop.

use std::any::Any;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use dps_diagnostic::{Error, Fault};
use dps_game::Id;
use dps_nbt::Compound;
use dps_rules::context::{Output, Source};
use dps_world::World;

use super::{Rewind, State};
use crate::compile::Program;
use crate::machine::Host;
use crate::machine::frames::Frame;

/// Looks at the points of a replay.
pub trait Inspector: Any + Send + Sync {
    /// To break is to end the replay.
    fn inspect(&mut self, point: &Point<'_, '_>) -> ControlFlow<()>;

    /// Whether [`OpenLine`]s should have their text and their arguments, which takes time at every line.
    fn reads_lines(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug)]
pub enum PointKind<'a> {
    /// A line is about to start.
    Line,
    /// The command at the end of an `execute` is about to run, for one of its branches.
    Branch,
    /// The line has had an effect, or all of its effects.
    Effect,
    Warning(&'a Fault),
    /// The chain is about to end with this error.
    Error(&'a Error),
}

/// A line that has started and not ended.
#[derive(Clone, Debug)]
pub struct OpenLine {
    pub file: Option<Arc<str>>,
    pub line: Option<u32>,
    /// Who runs it, and where. In an `execute`, this is the branch that ran its command last.
    pub source: Source,
    /// How many lines are open down to this one. A test counts as one more around its ticks.
    pub depth: usize,
    /// Whether it stands for the condition of an assertion, and is no line of its own.
    pub is_probe: bool,
    /// These are filled in only for an inspector that [reads lines](Inspector::reads_lines).
    pub function: Option<Id>,
    pub command: String,
    pub arguments: Option<Compound>,
}

/// One moment of a replay.
#[derive(Debug)]
pub struct Point<'p, 'a> {
    pub kind: PointKind<'p>,
    /// Its number in the chain, from 0.
    pub number: u64,
    /// Outermost first.
    pub lines: &'p [OpenLine],
    program: &'p Arc<Program>,
    host: &'p Host<'a>,
    outputs_before: usize,
}

impl Point<'_, '_> {
    pub fn world(&self) -> &World {
        self.host.server.world
    }

    /// A copy of all that has come to be.
    pub fn state(&self) -> State {
        State::of(self.program.clone(), self.host)
    }

    /// The outputs since the point before.
    pub fn outputs(&self) -> impl Iterator<Item = &Output> {
        self.host.runtime.history.outputs.since(self.outputs_before).map(|output| &**output)
    }
}

pub(in crate::machine) struct Replay {
    program: Arc<Program>,
    inspector: Box<dyn Inspector>,
    lines: Vec<OpenLine>,
    outer_depth: usize,
    points: u64,
    outputs: usize,
    is_over: bool,
}

impl fmt::Debug for Replay {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Replay").field("points", &self.points).finish_non_exhaustive()
    }
}

/// What the machine tells a replay.
pub(in crate::machine) struct Mark<'m, 'a> {
    pub(in crate::machine) kind: PointKind<'m>,
    /// The innermost frame, and how many there are over all chains.
    pub(in crate::machine) frame: &'m Frame<'a>,
    pub(in crate::machine) frame_count: usize,
    /// That of a line or a branch that is about to start.
    pub(in crate::machine) source: Option<Source>,
}

impl Replay {
    pub(super) fn new(start: &State, inspector: Box<dyn Inspector>) -> Self {
        let is_between_lines =
            start.runtime.test.as_ref().is_some_and(|test| test.line.is_some() && !test.is_stepping);
        let (program, outer_depth) = (start.program.clone(), usize::from(is_between_lines));
        Self { program, inspector, lines: Vec::new(), outer_depth, points: 0, outputs: 0, is_over: false }
    }

    pub(super) fn into_inspector<I: Inspector>(self) -> I {
        *(self.inspector as Box<dyn Any>).downcast().expect("a replay keeps the inspector that it was given")
    }

    pub(in crate::machine) fn open_lines(&self) -> usize {
        self.lines.len()
    }

    /// Forgets the lines of a chain that has ended inside a line of another.
    pub(in crate::machine) fn close_lines(&mut self, still_open: usize) {
        self.lines.truncate(still_open);
    }

    /// Shows a point to the inspector of the replay that `host` is running.
    pub(in crate::machine) fn mark(host: &mut Host, mark: &Mark) {
        let mut rewind = std::mem::take(&mut host.runtime.rewind);
        if let Some(replay) = Rewind::replay(&mut rewind).filter(|replay| !replay.is_over) {
            replay.follow(mark);
            let Self { program, inspector, lines, points, outputs, .. } = replay;
            let point =
                Point { kind: mark.kind, number: *points, lines, program, host, outputs_before: *outputs };
            let is_over = inspector.inspect(&point).is_break() || matches!(mark.kind, PointKind::Error(_));
            (*points, *outputs, replay.is_over) = (*points + 1, host.runtime.history.outputs.len(), is_over);
            if is_over {
                host.runtime.cancellation.request();
            }
        }
        host.runtime.rewind = rewind;
    }

    fn follow(&mut self, &Mark { kind, frame, frame_count, source }: &Mark) {
        let starts_line = matches!(kind, PointKind::Line);
        self.lines.truncate(frame_count - usize::from(starts_line));
        match (source, self.lines.last_mut()) {
            (Some(source), caller) if starts_line => {
                let (function, reads_lines) = (frame.function, self.inspector.reads_lines());
                let line = OpenLine {
                    file: function.file.clone(),
                    line: frame.line().and_then(|line| line.number),
                    source,
                    depth: caller.map_or(self.outer_depth, |caller| caller.depth)
                        + usize::from(!function.is_probe),
                    is_probe: function.is_probe,
                    function: function.id.as_ref().filter(|_| reads_lines).cloned(),
                    command: if reads_lines { frame.command() } else { String::new() },
                    arguments: frame
                        .instance
                        .as_ref()
                        .filter(|_| reads_lines)
                        .map(|it| it.arguments(&function.templates)),
                };
                self.lines.push(line);
            }
            (Some(source), Some(line)) => line.source = source,
            _ => {}
        }
    }
}
