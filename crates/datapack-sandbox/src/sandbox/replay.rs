//! Running a game test again, to explain or to trace it.

use dps_engine::explain::{self, Inquiry};

use super::game_tests::relative;
use super::{GameTestResult, Sandbox};
use crate::{Clue, GameTest, LineOutcome, Trace, TraceMode, TracedLine};

/// The most commands that a failed test may have run and still be replayed. A watched command is many times slower.
pub const MAX_REPLAYED_COMMANDS: u64 = 2_000_000;

/// Why a game test's assertion did not hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// What the assertion saw beyond its [`Mismatch`](crate::Mismatch): the entity that came nearest and the option
    /// that excluded it, what the slots hold, or a predicate's false term.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seen: Option<String>,
    /// The lines that changed what it read, and those that could have, each followed by its own causes.
    pub clues: Vec<Clue>,
}

impl Sandbox {
    /// Explains the failed assertion in `result`, by replaying the load, the environment's setup and `test` a few
    /// times. Call it on the sandbox that the test's world was forked from, before that was
    /// [opened](Self::open_test_world).
    ///
    /// It gives `None` if no `assert` or `await` ended the test.
    pub fn explain_game_test(&self, test: &GameTest, result: &GameTestResult) -> Option<Explanation> {
        let check = result.check.as_ref()?;
        let (program, mut end) = (&*result.sandbox.program, result.sandbox.fork());
        let lines = test.compile(program, end.world.names_mut()).ok()?;
        let end = end.host().server;
        let (mut inquiry, seen) = Inquiry::begin(program, &lines, &end, check);
        let mut clues = match self.answer(&mut inquiry, &end, test, result) {
            Ok(()) => inquiry.clues(&end),
            Err(_) if self.cancellation().is_requested() => Vec::new(),
            Err(reason) => vec![Clue::from(format!("nothing more is known, because {reason}"))],
        };
        for clue in &mut clues {
            let labels = clue.file.iter_mut().chain(clue.callers.iter_mut().map(|caller| &mut caller.file));
            labels.chain([&mut clue.message]).for_each(|text| *text = relative(&result.area, text));
        }
        let is_news =
            |seen: &String| !seen.is_empty() && result.mismatch.as_ref().is_none_or(|it| it.actual != *seen);
        Some(Explanation { seen: Some(relative(&result.area, &seen)).filter(is_news), clues })
    }

    /// Replays a test for as long as `inquiry` has questions, or says why it cannot.
    fn answer(
        &self,
        inquiry: &mut Inquiry,
        end: &dps_rules::context::Server,
        test: &GameTest,
        result: &GameTestResult,
    ) -> Result<(), String> {
        let differs = || "the test did not end in the same way when it was replayed".to_owned();
        let prepare = |world: &mut Self| {
            world.open_test_world().and_then(|_| world.set_up_environment(test)).map_err(|_| differs())
        };
        let mut start = self.fork();
        start.stop_profiling();
        // A load that is too long to watch still leaves the test itself.
        let watches_load =
            result.sandbox.runtime.commands_run - self.runtime.commands_run <= MAX_REPLAYED_COMMANDS;
        let mut is_prepared = false;
        while let Some(witness) = inquiry.next_witness(end) {
            if result.commands > MAX_REPLAYED_COMMANDS {
                return Err(format!("a test of more than {MAX_REPLAYED_COMMANDS} commands is not replayed"));
            }
            if !watches_load && !std::mem::replace(&mut is_prepared, true) {
                prepare(&mut start)?;
            }
            let mut world = start.fork();
            world.runtime.witness = Some(Box::new(witness));
            world.books.missed_criteria = Some(Default::default());
            if watches_load {
                prepare(&mut world)?;
            }
            let mut replay = world.into_game_test(test, u32::MAX);
            if (replay.line, replay.ticks, &replay.mismatch) != (result.line, result.ticks, &result.mismatch)
            {
                return Err(differs());
            }
            let witness = replay.sandbox.runtime.witness.take().unwrap_or_default();
            inquiry.hear(*witness, &mut replay.sandbox.host().server);
        }
        Ok(())
    }

    /// Runs a test as [`run_game_test`](Self::run_game_test) does, and gives its lines and all that they and its ticks
    /// ran, in the order they started. The list ends early if the traces outgrow [their limit](crate::MAX_HISTORY_BYTES).
    pub fn trace_game_test(&self, test: &GameTest) -> Vec<TracedLine> {
        let mut world = self.fork();
        world.set_trace_mode(TraceMode::Light);
        let GameTestResult { sandbox, area, .. } = world.into_game_test(test, u32::MAX);
        let mut lines = explain::in_order(&sandbox.program.resources, &test.file(), sandbox.traces());
        lines
            .iter_mut()
            .flat_map(|line| &mut line.function)
            .for_each(|label| *label = relative(&area, label));
        lines
    }

    /// How one of this sandbox's traced lines came out, with the subcommand at which it stopped.
    pub fn outcome_of(&self, trace: &Trace) -> LineOutcome {
        explain::outcome_of(&self.program.resources, trace)
    }
}
