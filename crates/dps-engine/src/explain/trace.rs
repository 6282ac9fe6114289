//! The lines of a traced run, in the order they started.

use std::sync::Arc;

use dps_pack::resources::Resources;
use serde::Serialize;

use super::outline::Outline;
use crate::observe::history::Trace;

/// One line that ran in a game test.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TracedLine {
    /// The ticks that had passed since the test's first line.
    pub tick: u32,
    /// How many lines were running around it.
    pub depth: usize,
    /// Its function's id, or a label such as `<click>`. A line of the test itself has none.
    pub function: Option<String>,
    /// Its number in its file.
    pub line: Option<u32>,
    /// Its text, with macro arguments filled in.
    pub command: String,
    /// How it came out.
    pub outcome: LineOutcome,
}

/// How a traced line came out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum LineOutcome {
    /// Its command succeeded in some branch.
    Succeeded,
    /// Its command ran, and failed in the way that packs rely on, as when there is nothing to change.
    Failed,
    /// This subcommand of `execute` left no branch to run the command in.
    Stopped(String),
    /// It met this error.
    Error(String),
}

pub fn outcome_of(resources: &Resources, trace: &Trace) -> LineOutcome {
    match (&trace.error_message, trace.course.stop) {
        (Some(message), _) => LineOutcome::Error(message.clone()),
        (None, Some(stage)) => {
            let outline = Outline::of(resources, &trace.command);
            LineOutcome::Stopped(outline.part(stage).map(|part| part.text().to_owned()).unwrap_or_default())
        }
        (None, None) if trace.success => LineOutcome::Succeeded,
        (None, None) => LineOutcome::Failed,
    }
}

/// The lines from the first one of the test in `file` on. Traces are recorded as their lines end.
pub fn in_order<'t>(
    resources: &Resources,
    file: &str,
    traces: impl Iterator<Item = &'t Trace>,
) -> Vec<TracedLine> {
    let mut traces: Vec<_> = traces.filter(|trace| !trace.course.is_probe).collect();
    traces.sort_by_key(|trace| trace.course.order);
    let is_own = |trace: &Trace| trace.source.file.as_deref() == Some(file);
    let from_first = &traces[traces.iter().position(|trace| is_own(trace)).unwrap_or(0)..];
    let mut lines: Vec<_> = Vec::with_capacity(from_first.len());
    for trace in from_first {
        let function = trace.source.function_stack.last().map(|frame| frame.id.to_string());
        let label = || trace.source.file.as_ref().filter(|_| !is_own(trace)).map(Arc::to_string);
        lines.push(TracedLine {
            tick: trace.course.tick,
            depth: trace.course.nesting,
            function: function.or_else(label),
            line: trace.source.line,
            command: trace.command.clone(),
            outcome: outcome_of(resources, trace),
        });
    }
    lines
}
