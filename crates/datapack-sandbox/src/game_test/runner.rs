//! Steps a game test through its lines and ticks.

use dps_game::random::Random;

use super::{GameTest, GameTestResult, RunningTest, Wait, area};
use crate::outcome::Fault;
use crate::program::Function;
use crate::server::{Server, Source};
use crate::{DiagnosticCode, Error, ExecutionContext, Result, Sandbox};

impl Sandbox {
    /// Runs one test on a fork of this sandbox, in which `#minecraft:load` has run and the test's
    /// [environment is set up](Self::set_up_environment).
    ///
    /// A test with `@max_attempts` runs on further forks, each with other random numbers, until its verdict is
    /// clear. The result is that of the last.
    pub fn run_game_test(&self, test: &GameTest) -> GameTestResult {
        let (allowed, required) = (test.directives.max_attempts, test.directives.required_successes);
        let (mut attempts, mut successes) = (0, 0);
        loop {
            let mut sandbox = self.fork();
            (0..attempts).for_each(|_| _ = sandbox.world.random().next_long());
            let result = attempt(sandbox, test);
            attempts += 1;
            successes += u32::from(result.failure.is_none());
            let is_decided = match result.failure {
                None => successes >= required,
                Some(_) => {
                    successes + allowed.saturating_sub(attempts) < required
                        || self.cancellation().is_requested()
                }
            };
            if is_decided {
                return result;
            }
        }
    }
}

fn attempt(mut sandbox: Sandbox, test: &GameTest) -> GameTestResult {
    let commands_before = sandbox.runtime.commands_run;
    let (mut ticks, mut warnings, mut context) = (0, Vec::new(), ExecutionContext::default());
    let outcome = match test.compile(&sandbox.program, sandbox.world.names_mut()) {
        Err(mut problems) => Err(problems.remove(0).into()),
        Ok(lines) => sandbox.operate(|server| {
            let outcome = run(server, test, &lines, &mut ticks, &mut context);
            warnings = server.runtime.warnings.iter().cloned().collect();
            outcome.map(|()| None)
        }),
    };
    let state = sandbox.runtime.test.take();
    let has_succeeded = state.as_ref().is_some_and(|state| state.has_succeeded);
    let line = state.as_ref().and_then(|state| state.line);
    let (mismatch, log) = state.map(|state| (state.mismatch, state.log)).unwrap_or_default();
    let failure = outcome.err().filter(|_| !has_succeeded);
    GameTestResult {
        mismatch: mismatch.filter(|_| failure.is_some()),
        failure,
        line,
        ticks,
        commands: sandbox.runtime.commands_run - commands_before,
        log,
        warnings,
        context,
        sandbox,
    }
}

fn run(
    server: &mut Server,
    test: &GameTest,
    lines: &[Function],
    ticks: &mut u32,
    context: &mut ExecutionContext,
) -> Result<()> {
    let (area, source) = area::prepare(server, &test.directives)
        .map_err(|failure| test.script.diagnose(&failure.into_fault()))?;
    *context = ExecutionContext::of(server.world, &source);
    server.settle()?;
    server.runtime.test = Some(Box::new(RunningTest {
        area,
        first_output: server.runtime.history.outputs.len(),
        waits: Vec::new(),
        has_succeeded: false,
        line: None,
        is_await_line: false,
        mismatch: None,
        log: Vec::new(),
    }));
    (0..test.directives.setup_ticks).try_for_each(|_| next_tick(server))?;
    for line in lines {
        let Some(first) = line.lines.first() else { continue };
        let text = line.text_of(first);
        with_test(server, |state| {
            state.line = first.number;
            state.is_await_line = text.starts_with("await ");
        });
        server.run(line, None, &Source { in_test: true, ..source })?;
        while is_waiting(server) {
            if *ticks >= test.directives.timeout {
                return Err(timed_out(line, text, *ticks));
            }
            *ticks += 1;
            next_tick(server)?;
            poll(server)?;
        }
        if server.runtime.test.as_ref().is_some_and(|state| state.has_succeeded) {
            break;
        }
    }
    Ok(())
}

fn with_test(server: &mut Server, change: impl FnOnce(&mut RunningTest)) {
    server.runtime.test.as_deref_mut().map(change);
}

fn is_waiting(server: &Server) -> bool {
    server.runtime.test.as_ref().is_some_and(|state| !state.waits.is_empty() && !state.has_succeeded)
}

fn next_tick(server: &mut Server) -> Result<()> {
    let first_output = server.runtime.history.outputs.len();
    with_test(server, |state| state.first_output = first_output);
    server.tick()
}

/// Tries each wait once, and keeps those that are not over.
fn poll(server: &mut Server) -> Result<()> {
    let waits =
        server.runtime.test.as_mut().map(|state| std::mem::take(&mut state.waits)).unwrap_or_default();
    for wait in waits {
        let remaining = match wait {
            Wait::Ticks(left) => (left > 1).then_some(Wait::Ticks(left - 1)),
            Wait::Until(check, source) => {
                let mismatch =
                    check.evaluate(server, &source).map_err(|failure| failure.into_fault().unplaced())?;
                let is_unmet = mismatch.is_some();
                with_test(server, |state| state.mismatch = mismatch);
                is_unmet.then_some(Wait::Until(check, source))
            }
        };
        with_test(server, |state| state.waits.extend(remaining));
    }
    server.settle()
}

fn timed_out(line: &Function, text: &str, ticks: u32) -> Error {
    let fault = Fault::new(DiagnosticCode::TestFailed, format_args!("still waiting after {ticks} ticks"))
        .with_hint("a test that needs longer can say `# @timeout TICKS` at its top");
    line.lines
        .first()
        .map_or_else(|| fault.unplaced(), |first| line.diagnose(first, text.to_owned(), &fault))
        .into()
}
