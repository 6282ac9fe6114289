//! Tests written in Rust.

use std::fmt::Write;
use std::panic::Location;
use std::path::Path;

use datapack_sandbox::setup::WorldSetup;
use datapack_sandbox::{Channel, CoverageOptions, PlayerEvent, Result, Sandbox, SandboxBuilder};

use crate::assertion::{self, Assertion, Assertions};
use crate::{Attempt, Baseline, Detail, refuse_mistakes};

/// How many of the last commands a failure shows.
const LAST_COMMANDS: usize = 5;
/// How many changes, and how many warnings, a failure shows.
const LISTED: usize = 40;

/// A fluent test: arrange a world, act on it, and assert. Failures add up, each with the line that found it, and
/// an action's error is one of them. End with [`require_passed`](Self::require_passed).
///
/// ```
/// use datapack_sandbox::setup::WorldSetup;
/// use datapack_sandbox::{FunctionSource, Sandbox};
/// use dps_test::QuickTest;
/// use dps_test::assertion::{Output, Score};
///
/// let source = FunctionSource::text("shop:buy", "scoreboard players remove Steve coins 3\nsay Sold");
/// QuickTest::new(Sandbox::builder().function(source))?
///     .world(WorldSetup::new().score("Steve", "coins", 10))
///     .function("shop:buy")
///     .assert(Score::new("Steve", "coins").equals(7))
///     .assert(Output::new().raw_text("Sold").count(1))
///     .assert_that("diff:/scores/coins/Steve=changed")
///     .require_passed();
/// # Ok::<(), datapack_sandbox::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "a test checks nothing until `require_passed` or `finish`"]
pub struct QuickTest {
    attempt: Attempt,
    has_acted: bool,
}

impl QuickTest {
    /// Builds the sandbox, with everything recorded. `#minecraft:load` does not run until [`load`](Self::load).
    ///
    /// # Errors
    /// As [`SandboxBuilder::build`].
    pub fn new(builder: SandboxBuilder) -> Result<Self> {
        let sandbox = Detail::FULL.configure(builder).build()?;
        let baseline = Baseline::take(&sandbox);
        Ok(Self { attempt: Attempt::new(sandbox, baseline), has_acted: false })
    }

    /// Runs one test in several sandboxes, such as one for each version.
    ///
    /// # Panics
    /// If any of them cannot be built or fails, with the explanations of all that did.
    #[track_caller]
    pub fn matrix(builders: impl IntoIterator<Item = SandboxBuilder>, test: impl Fn(Self) -> Self) {
        let explain = |builder| {
            Self::new(builder).map_or_else(|error| Some(error.to_string()), |new| test(new).explain())
        };
        let failures: Vec<_> = builders.into_iter().filter_map(explain).collect();
        assert!(failures.is_empty(), "{}", failures.join("\n"));
    }

    /// Applies a fixture, whose paths start from the working directory. Those applied before the first action are
    /// not among the [changes](Attempt::snapshot_diffs).
    #[track_caller]
    pub fn world(self, setup: WorldSetup) -> Self {
        let mut test = self.record(|attempt| attempt.sandbox.apply_setup(&setup, ""));
        if !test.has_acted {
            test.attempt.baseline = Baseline::take(&test.attempt.sandbox);
        }
        test
    }

    /// Prints chat as it is sent, where the test harness captures it.
    #[expect(clippy::print_stdout, reason = "only `println!` is captured by the test harness")]
    pub fn echo_chat(mut self) -> Self {
        self.attempt.sandbox.add_output_listener(|output| {
            if output.channel == Channel::Chat {
                println!("[{}] {}", output.tick, output.text);
            }
        });
        self
    }

    /// Runs `#minecraft:load`.
    #[track_caller]
    pub fn load(self) -> Self {
        self.act(Sandbox::run_load)
    }

    /// Lets ticks pass.
    #[track_caller]
    pub fn ticks(self, count: u64) -> Self {
        self.act(|sandbox| sandbox.run_ticks(count))
    }

    /// Calls a function as the server.
    #[track_caller]
    pub fn function(self, id: &str) -> Self {
        self.act(|sandbox| sandbox.run_function(id))
    }

    /// Runs a command as the server.
    #[track_caller]
    pub fn command(mut self, command: &str) -> Self {
        self.attempt.baseline.note_command(command);
        self.act(|sandbox| sandbox.run_command(command))
    }

    /// Has a player do something: use an item, break a block, press a key, click and so on.
    #[track_caller]
    pub fn event(self, event: PlayerEvent) -> Self {
        self.act(|sandbox| sandbox.inject_event(&event))
    }

    /// Does anything else to the sandbox.
    #[track_caller]
    pub fn act<T>(mut self, action: impl FnOnce(&mut Sandbox) -> Result<T>) -> Self {
        self.has_acted = true;
        self.record(|attempt| action(&mut attempt.sandbox))
    }

    /// Checks the world as it is now against one of the [assertions](crate::assertion).
    #[track_caller]
    pub fn assert(mut self, assertion: impl Into<Assertion>) -> Self {
        let name = Location::caller().to_string();
        if let Err(error) = self.attempt.check([(name.as_str(), &assertion.into(), Path::new(""))]) {
            self.attempt.fail(error.to_string());
        }
        self
    }

    /// As [`assert`](Self::assert), from a shorthand such as `score:Steve:coins>=7`, or from JSON.
    #[track_caller]
    pub fn assert_that(mut self, assertion: &str) -> Self {
        match Assertions::parse(assertion).and_then(|read| refuse_mistakes(&read.warnings).map(|()| read)) {
            Ok(Assertions { list, warnings }) => {
                self.attempt.warn(warnings);
                self.assert(Assertion::All(list))
            }
            Err(error) => self.record(|_| Err::<(), _>(error)),
        }
    }

    /// Checks that enough of the packs has run.
    #[track_caller]
    pub fn assert_coverage(self, options: CoverageOptions) -> Self {
        self.record(|attempt| attempt.check_coverage(options))
    }

    #[track_caller]
    fn record<T>(mut self, work: impl FnOnce(&mut Attempt) -> Result<T>) -> Self {
        if let Err(error) = work(&mut self.attempt) {
            self.attempt.fail(format!("{}: {error}", Location::caller()));
        }
        self
    }

    /// The test so far: its failures, its records, its changes, its coverage and its sandbox.
    pub fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    /// The outputs that pass a filter. Its `count` and `order` are ignored.
    pub fn outputs(&self, filter: &assertion::Output) -> Vec<&datapack_sandbox::Output> {
        filter.select(self.attempt.outputs())
    }

    /// The traces that pass a filter. Its `count` is ignored.
    pub fn traces(&self, filter: &assertion::Trace) -> Vec<&datapack_sandbox::Trace> {
        filter.select(self.attempt.traces())
    }

    /// The player events that pass a filter. Its `count` is ignored.
    pub fn event_traces(&self, filter: &assertion::EventTrace) -> Vec<&datapack_sandbox::EventTrace> {
        filter.select(self.attempt.event_traces())
    }

    /// Ends the test without a verdict.
    pub fn finish(self) -> Attempt {
        self.attempt
    }

    /// Ends the test.
    ///
    /// # Panics
    /// If anything failed, with the failures, the warnings, the changes to the world and the last commands.
    #[track_caller]
    pub fn require_passed(self) -> Attempt {
        if let Some(explanation) = self.explain() {
            panic!("{explanation}");
        }
        self.attempt
    }

    fn explain(&self) -> Option<String> {
        let attempt = Some(&self.attempt).filter(|attempt| !attempt.passed())?;
        let changes = attempt.snapshot_diffs().map_or_else(
            |error| vec![error.to_string()],
            |diffs| {
                diffs
                    .iter()
                    .filter(|entry| !entry.path.starts_with("/outputs"))
                    .map(ToString::to_string)
                    .collect()
            },
        );
        let commands = attempt.sandbox.traces().rev().take(LAST_COMMANDS).rev().map(|trace| {
            format!("[{}] {} {}", trace.tick, if trace.success { "ok    " } else { "failed" }, trace.command)
        });
        let mut text = format!("the test failed in {}\n", attempt.sandbox.version());
        section(&mut text, "failures", &attempt.failures, usize::MAX);
        section(
            &mut text,
            "warnings",
            &attempt.warnings().map(ToString::to_string).collect::<Vec<_>>(),
            LISTED,
        );
        section(&mut text, "changes", &changes, LISTED);
        section(&mut text, "last commands", &commands.collect::<Vec<_>>(), LAST_COMMANDS);
        Some(text)
    }
}

fn section(text: &mut String, title: &str, lines: &[String], most: usize) {
    if !lines.is_empty() {
        let more = (lines.len() > most).then(|| format!("and {} more", lines.len() - most));
        let listed: Vec<_> = lines.iter().take(most).chain(&more).map(String::as_str).collect();
        // Writing to a string cannot fail.
        let _ = writeln!(text, "{title}:\n  {}", listed.join("\n  "));
    }
}
