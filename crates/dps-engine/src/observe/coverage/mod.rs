//! Which lines have run.

mod markers;
mod report;

use dps_pack::resources::FunctionId;

pub use self::report::{CoverageOptions, CoverageReport, FunctionCoverage, LineCoverage};
use crate::compile::Function;

/// Counts per call rather than per line: a line has run once for each call that did not leave before it.
#[derive(Clone, Debug, Default)]
pub struct CoverageCounts {
    functions: Vec<FunctionCounts>,
    /// Between chains, the lines that have run over the sandbox's life. Nothing resets it.
    lines_run: u64,
    /// Whether an observer counts the lines that get as far as their command.
    pub counts_branches: bool,
}

#[derive(Clone, Debug, Default)]
pub struct FunctionCounts {
    calls: u64,
    /// At index `n`, the calls that ended early after starting `n` lines.
    exits: Vec<u64>,
    /// For each line, how often its subcommands left it no branch.
    stops: Vec<u64>,
}

impl CoverageCounts {
    #[inline(always)]
    pub(crate) fn count_calls(&mut self, function: &Function, calls: u32) {
        self.lines_run += function.lines.len() as u64 * u64::from(calls);
        self.of(function.index).calls += u64::from(calls);
    }

    #[inline]
    pub(crate) fn count_exit(&mut self, function: &Function, lines_started: usize) {
        self.lines_run -= function.lines.len().saturating_sub(lines_started) as u64;
        count_at(&mut self.of(function.index).exits, lines_started);
    }

    pub(crate) fn count_stop(&mut self, function: &Function, line: usize) {
        count_at(&mut self.of(function.index).stops, line);
    }

    pub fn lines_run(&self) -> u64 {
        self.lines_run
    }

    pub fn clear(&mut self) {
        self.functions.clear();
    }

    pub fn forget(&mut self, function: FunctionId) {
        *self.of(function) = FunctionCounts::default();
    }

    pub fn get(&self, function: FunctionId) -> Option<&FunctionCounts> {
        self.functions.get(function.index()).filter(|counts| counts.calls > 0)
    }

    /// Adds counts that were taken of the same lines.
    pub fn add(&mut self, function: FunctionId, more: &FunctionCounts) {
        let counts = self.of(function);
        counts.calls += more.calls;
        for (sums, more) in [(&mut counts.exits, &more.exits), (&mut counts.stops, &more.stops)] {
            sums.resize(sums.len().max(more.len()), 0);
            sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
        }
    }

    pub fn calls(&self, function: FunctionId) -> u64 {
        self.get(function).map_or(0, |counts| counts.calls)
    }

    /// How often each line has started, without end.
    pub fn line_hits(&self, function: FunctionId) -> impl Iterator<Item = u64> {
        let exits = self.get(function).map_or(&[][..], |counts| &counts.exits);
        exits.iter().copied().chain(std::iter::repeat(0)).scan(self.calls(function), |running, exits| {
            *running -= exits;
            Some(*running)
        })
    }

    /// How often the line at an index has stopped before its command, if that is counted.
    fn line_stops(&self, function: FunctionId, line: usize) -> Option<u64> {
        let stops = self.get(function).and_then(|counts| counts.stops.get(line));
        self.counts_branches.then(|| stops.copied().unwrap_or(0))
    }

    #[inline(always)]
    fn of(&mut self, function: FunctionId) -> &mut FunctionCounts {
        if function.index() < self.functions.len() {
            &mut self.functions[function.index()]
        } else {
            self.add_up_to(function)
        }
    }

    #[cold]
    fn add_up_to(&mut self, function: FunctionId) -> &mut FunctionCounts {
        self.functions.resize_with(function.index() + 1, FunctionCounts::default);
        &mut self.functions[function.index()]
    }
}

#[inline]
fn count_at(counts: &mut Vec<u64>, index: usize) {
    if index >= counts.len() {
        counts.resize(index + 1, 0);
    }
    counts[index] += 1;
}
