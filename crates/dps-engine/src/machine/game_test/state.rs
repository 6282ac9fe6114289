//! What the test commands share with the runner.

use std::sync::Arc;

use dps_game::math::{Aabb, BlockPos};
use dps_rules::context::Source;

use super::Mismatch;
use super::check::Unmet;
use crate::commands::game_test::{Check, Subject};
use crate::commands::line::Line;
use crate::compile::Function;
use crate::explain::relative_to;
use crate::machine::Host;

/// One attempt at a test.
#[derive(Clone, Debug, Default)]
pub(crate) struct RunningTest {
    pub(crate) area: Option<Aabb>,
    pub(crate) timeout: u32,
    /// The ticks that have passed since its first line.
    pub ticks: u32,
    /// The last of its own lines that started.
    pub line: Option<Arc<Function>>,
    /// Whether that line or one of its waits is running, and not the rest of the tick.
    pub(crate) is_stepping: bool,
    /// What holds back the next line.
    pub(crate) waits: Vec<Wait>,
    pub(crate) has_succeeded: bool,
    /// How the last check that was not met came out.
    pub(crate) unmet: Option<Unmet>,
    /// That check, and its context.
    pub(crate) last_check: Option<(Arc<Check>, Source)>,
    pub log: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Wait {
    Until(Arc<Check>, Source),
    ForTick(u32),
}

impl RunningTest {
    pub(crate) fn line_number(&self) -> Option<u32> {
        self.line.as_ref()?.lines.first()?.number
    }

    pub(crate) fn line_text(&self) -> &str {
        self.line.as_ref().and_then(|line| Some(line.text_of(line.lines.first()?))).unwrap_or_default()
    }

    /// How the last check that was not met came out, with positions as the test would write them.
    pub(crate) fn mismatch(&self) -> Option<Mismatch> {
        let mismatch = &self.unmet.as_ref()?.mismatch;
        // What is said in chat is no position, even if it looks like one.
        let is_chat =
            self.last_check.as_ref().is_some_and(|(check, _)| matches!(check.subject, Subject::Chat { .. }));
        let Some(BlockPos { x, y, z }) = self.area.filter(|_| !is_chat).map(|area| area.min.block()) else {
            return Some(mismatch.clone());
        };
        Some(Mismatch::new(
            relative_to([x, y, z], &mismatch.expected),
            relative_to([x, y, z], &mismatch.actual),
        ))
    }

    /// `command` as a part of the running line, so that what it reports has that line's place.
    pub(crate) fn part_of_line(&self, command: Line) -> Function {
        let mut part = Function::probe(command, self.line_text());
        part.file = self.line.as_ref().and_then(|line| line.file.clone());
        part.lines.iter_mut().for_each(|line| line.number = self.line_number());
        part
    }
}

impl Host<'_> {
    /// The test that a command runs for. Under PackTest it travels with the source, so an advancement's reward has
    /// none. Under Ward it is there for all that a line of the test sets off. A scheduled function has none in either.
    pub(crate) fn test_of(&mut self, source: &Source) -> Option<&mut RunningTest> {
        let is_ward = self.program.resources.is_ward();
        self.runtime
            .test
            .as_deref_mut()
            .filter(|test| if is_ward { test.is_stepping } else { source.in_test })
    }

    /// The ticks since the first line of the running test, once that has started.
    pub(crate) fn test_tick(&self) -> Option<u32> {
        self.runtime.test.as_ref().filter(|test| test.line.is_some()).map(|test| test.ticks)
    }

    /// In a replay, has what the game did since the last chain put down to the present tick.
    pub(crate) fn show_witness(&mut self) {
        let tick = self.test_tick();
        if let Some(witness) = &mut self.runtime.witness {
            witness.look_between_chains(self.server.world, tick);
        }
    }

    /// Whether a line of a test is running that fails if the game cuts it short.
    pub(crate) fn must_finish_line(&self) -> bool {
        self.program.resources.is_ward() && self.runtime.test.as_ref().is_some_and(|test| test.is_stepping)
    }
}
