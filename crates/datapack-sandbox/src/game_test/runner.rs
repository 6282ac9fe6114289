//! Steps a game test through its attempts, lines and ticks.

use std::sync::Arc;

use dps_world::EntityId;

use super::commands::{self, MORE_TIME, test_failed};
use super::state::{RunningTest, Wait};
use super::{GameTest, GameTestResult, area, environment, world};
use crate::actions::Actor;
use crate::machine::{Action, Command, Line};
use crate::outcome::Failure;
use crate::program::Function;
use crate::server::{Server, Source};
use crate::{DiagnosticCode, Error, ExecutionContext, Result, Sandbox};

impl Sandbox {
    /// Runs one test on a fork of this sandbox, in which [the world is open](Self::open_test_world) and the test's
    /// [environment is set up](Self::set_up_environment).
    ///
    /// A test with `@max_attempts` runs again in the same world until its verdict is clear. The result is that of the
    /// last attempt, with the commands and warnings of all.
    pub fn run_game_test(&self, test: &GameTest) -> GameTestResult {
        let mut sandbox = self.fork();
        let commands_before = sandbox.runtime.commands_run;
        let (mut warnings, mut context) = (Vec::new(), ExecutionContext::default());
        let outcome = match test.compile(&sandbox.program, sandbox.world.names_mut()) {
            Err(mut problems) => Err(problems.remove(0).into()),
            Ok(lines) => sandbox.operate(|server| {
                let lines: Vec<_> = lines.into_iter().map(Arc::new).collect();
                let outcome = run_attempts(server, test, &lines, &mut context);
                warnings = server.runtime.warnings.iter().cloned().collect();
                outcome.map(|()| None)
            }),
        };
        let (state, failure) = (*sandbox.runtime.test.take().unwrap_or_default(), outcome.err());
        GameTestResult {
            line: state.line_number(),
            mismatch: state
                .unmet
                .filter(|_| failure.as_ref().is_some_and(is_own_failure))
                .map(|it| it.mismatch),
            failure,
            ticks: state.ticks,
            commands: sandbox.runtime.commands_run - commands_before,
            log: state.log,
            warnings,
            context,
            sandbox,
        }
    }
}

/// Whether the mod would fail an attempt for `error`. Any other error is the sandbox's.
fn is_own_failure(error: &Error) -> bool {
    let code = error.diagnostic().map(|diagnostic| diagnostic.code);
    matches!(code, Some(DiagnosticCode::TestFailed | DiagnosticCode::GameLimit))
}

fn run_attempts(
    server: &mut Server,
    test: &GameTest,
    lines: &[Arc<Function>],
    context: &mut ExecutionContext,
) -> Result<()> {
    world::configure(server);
    let (mut attempts_left, mut successes_needed) =
        (test.directives.max_attempts, test.directives.required_successes);
    loop {
        let earlier_players: Vec<_> = server.world.player_ids().keys().copied().collect();
        let outcome = attempt(server, test, lines, context).or_else(|error| {
            // What the rest of its line does cannot undo a `succeed`.
            if state(server).has_succeeded { Ok(()) } else { Err(error) }
        });
        attempts_left = attempts_left.saturating_sub(1);
        successes_needed = successes_needed.saturating_sub(outcome.is_ok().into());
        match outcome {
            Ok(()) if successes_needed == 0 => return Ok(()),
            Ok(()) if attempts_left == 0 => {
                let fault = test_failed("the test has fewer attempts than it needs successes");
                return Err(test.script.diagnose(&fault).into());
            }
            Err(error) if attempts_left < successes_needed || !is_own_failure(&error) => return Err(error),
            _ => start_over(server, test, &earlier_players)?,
        }
    }
}

/// What Ward does between two attempts, the second of which is in a batch of its own.
fn start_over(server: &mut Server, test: &GameTest, earlier_players: &[EntityId]) -> Result<()> {
    server.settle()?;
    server.runtime.test = None;
    let players = server.world.player_ids().keys().copied();
    for dummy in players.filter(|player| !earlier_players.contains(player)).collect::<Vec<_>>() {
        Actor::new(server, dummy).leave();
    }
    server.world.settings_mut().is_frozen = false;
    // The environment's warnings are not the test's, and were given when it was first set up.
    let warnings = std::mem::take(&mut server.runtime.warnings);
    let outcome = environment::tear_down(server, test).and_then(|()| environment::set_up(server, test));
    server.runtime.warnings = warnings;
    outcome
}

fn attempt(
    server: &mut Server,
    test: &GameTest,
    lines: &[Arc<Function>],
    context: &mut ExecutionContext,
) -> Result<()> {
    let directives = &test.directives;
    let in_file = |failure: Failure| test.script.diagnose(&failure.into_fault());
    let (area, mut source) = area::build(server, directives).map_err(in_file)?;
    server.settle()?;
    (0..directives.setup_ticks).try_for_each(|_| next_tick(server))?;
    *state(server) = RunningTest { area: Some(area), timeout: directives.timeout, ..RunningTest::default() };
    source.entity = area::spawn_dummy(server, directives, &source).map_err(in_file)?;
    *context = ExecutionContext::of(server.world, &source);
    server.settle()?;
    for line in lines {
        state(server).line = Some(line.clone());
        step(server, line, &Source { in_test: true, ..source })?;
        while is_waiting(state(server)) {
            if state(server).ticks >= directives.timeout {
                return Err(timed_out(test, state(server)));
            }
            state(server).ticks += 1;
            next_tick(server)?;
            poll(server)?;
        }
        if state(server).has_succeeded {
            break;
        }
    }
    Ok(())
}

fn state<'s>(server: &'s mut Server) -> &'s mut RunningTest {
    server.runtime.test.get_or_insert_default()
}

fn is_waiting(state: &RunningTest) -> bool {
    !state.waits.is_empty() && !state.has_succeeded
}

/// Runs a line of the test, or a part of one.
fn step(server: &mut Server, line: &Function, source: &Source) -> Result<()> {
    world::generate_loaded_chunks(server);
    state(server).is_stepping = true;
    let outcome = server.run(line, None, source);
    state(server).is_stepping = false;
    outcome.map(drop)
}

fn next_tick(server: &mut Server) -> Result<()> {
    if !server.program.resources.is_ward() {
        state(server).chat.clear();
    }
    world::generate_loaded_chunks(server);
    server.tick()
}

/// Tries each wait once. One that is not over puts itself back.
fn poll(server: &mut Server) -> Result<()> {
    for wait in std::mem::take(&mut state(server).waits) {
        match wait {
            Wait::ForTick(end) if end <= state(server).ticks => {}
            Wait::ForTick(_) => state(server).waits.push(wait),
            Wait::Until(check, source) => {
                let again = Action::new(move |server, source| commands::assert(server, source, &check, true));
                let line = state(server).part_of_line(Line::of(Command::Other(again)));
                step(server, &line, &source)?;
            }
        }
    }
    if state(server).waits.iter().all(|wait| matches!(wait, Wait::ForTick(_))) {
        state(server).unmet = None;
    }
    Ok(())
}

fn timed_out(test: &GameTest, state: &RunningTest) -> Error {
    let fault = state.unmet.as_ref().and_then(|unmet| unmet.gap.clone()).unwrap_or_else(|| {
        test_failed(format_args!("still waiting after {} ticks", state.ticks)).with_hint(MORE_TIME)
    });
    test.script.diagnose_line(state.line_number().unwrap_or_default(), state.line_text(), &fault).into()
}
