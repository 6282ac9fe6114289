//! Steps a game test through its attempts, lines and ticks.

use std::sync::Arc;

use dps_diagnostic::{DiagnosticCode, Error, Result};
use dps_game::math::Aabb;
use dps_rules::actor::Actor;
use dps_rules::context::{ChatLog, Failure, Source};
use dps_world::{EntityId, World};

use super::{GameTest, area, environment, world};
use crate::commands::game_test::TestCommand;
use crate::commands::line::{Command, Line};
use crate::compile::Function;
use crate::explain::FailedCheck;
use crate::machine::Host;
use crate::machine::game_test::{MORE_TIME, Mismatch, RunningTest, Wait, test_failed};

/// What is left of a test's last attempt.
#[derive(Debug)]
pub struct Ending {
    pub line: Option<u32>,
    pub mismatch: Option<Mismatch>,
    /// The check that has that mismatch.
    pub check: Option<FailedCheck>,
    /// The test's area, if it came to be built.
    pub area: Option<Aabb>,
    pub ticks: u32,
    pub log: Vec<String>,
}

impl Ending {
    /// Ends the running test, which stopped with `failure` or passed.
    pub fn take(host: &mut Host, failure: Option<&Error>) -> Self {
        let state = end(host);
        let line = state.line_number();
        let mismatch = state.mismatch().filter(|_| failure.is_some_and(is_own_failure));
        let check = state.last_check.filter(|_| mismatch.is_some());
        Self {
            line,
            mismatch,
            check: check.map(|(check, source)| FailedCheck { text: check.text.clone(), source }),
            area: state.area,
            ticks: state.ticks,
            log: state.log,
        }
    }
}

fn end(host: &mut Host) -> RunningTest {
    host.server.books.chat = None;
    *host.runtime.test.take().unwrap_or_default()
}

/// Whether the mod would fail an attempt for `error`. Any other error is the sandbox's.
fn is_own_failure(error: &Error) -> bool {
    let code = error.diagnostic().map(|diagnostic| diagnostic.code);
    matches!(code, Some(DiagnosticCode::TestFailed | DiagnosticCode::GameLimit))
}

/// Runs `test` until its verdict is clear. `on_start` is told who the lines of each attempt run as.
pub fn run_attempts(
    host: &mut Host,
    test: &GameTest,
    lines: Vec<Function>,
    on_start: &mut dyn FnMut(&World, &Source),
) -> Result<()> {
    let lines: Vec<_> = lines.into_iter().map(Arc::new).collect();
    world::configure(host);
    host.note_unwritten_output(lines.iter().map(Arc::as_ref));
    let (mut attempts_left, mut successes_needed) =
        (test.directives.max_attempts, test.directives.required_successes);
    loop {
        let earlier_players: Vec<_> = host.server.world.player_ids().keys().copied().collect();
        let outcome = attempt(host, test, &lines, on_start).or_else(|error| {
            // What the rest of its line does cannot undo a `succeed`.
            if state(host).has_succeeded { Ok(()) } else { Err(error) }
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
            _ => start_over(host, test, &earlier_players)?,
        }
    }
}

/// What Ward does between two attempts, the second of which is in a batch of its own.
fn start_over(host: &mut Host, test: &GameTest, earlier_players: &[EntityId]) -> Result<()> {
    host.settle()?;
    end(host);
    let players = host.server.world.player_ids().keys().copied();
    for dummy in players.filter(|player| !earlier_players.contains(player)).collect::<Vec<_>>() {
        Actor::new(&mut host.server, dummy).leave();
    }
    host.server.world.settings_mut().is_frozen = false;
    // The environment's warnings are not the test's, and were given when it was first set up.
    let warnings = std::mem::take(&mut host.runtime.warnings);
    let outcome = environment::tear_down(host, test).and_then(|()| environment::set_up(host, test));
    host.runtime.warnings = warnings;
    outcome
}

fn attempt(
    host: &mut Host,
    test: &GameTest,
    lines: &[Arc<Function>],
    on_start: &mut dyn FnMut(&World, &Source),
) -> Result<()> {
    let directives = &test.directives;
    let in_file = |failure: Failure| test.script.diagnose(&failure.into_fault());
    let (area, mut source) = area::build(host, directives).map_err(in_file)?;
    host.settle()?;
    (0..directives.setup_ticks).try_for_each(|_| next_tick(host))?;
    *state(host) = RunningTest { area: Some(area), timeout: directives.timeout, ..RunningTest::default() };
    host.server.books.chat = Some(ChatLog::default());
    source.entity = area::spawn_dummy(host, directives, &source).map_err(in_file)?;
    on_start(host.server.world, &source);
    host.settle()?;
    host.show_witness();
    for line in lines {
        state(host).line = Some(line.clone());
        step(host, line, &Source { in_test: true, ..source })?;
        while is_waiting(state(host)) {
            if state(host).ticks >= directives.timeout {
                return Err(timed_out(test, state(host)));
            }
            state(host).ticks += 1;
            next_tick(host)?;
            poll(host)?;
        }
        if state(host).has_succeeded {
            break;
        }
    }
    Ok(())
}

fn state<'s>(host: &'s mut Host) -> &'s mut RunningTest {
    host.runtime.test.get_or_insert_default()
}

fn is_waiting(state: &RunningTest) -> bool {
    !state.waits.is_empty() && !state.has_succeeded
}

/// Runs a line of the test, or a part of one.
fn step(host: &mut Host, line: &Function, source: &Source) -> Result<()> {
    world::generate_loaded_chunks(host);
    state(host).is_stepping = true;
    let outcome = host.run(line, None, source);
    state(host).is_stepping = false;
    outcome.map(drop)
}

fn next_tick(host: &mut Host) -> Result<()> {
    if !host.program.resources.is_ward() {
        host.server.books.chat.get_or_insert_default().clear();
    }
    world::generate_loaded_chunks(host);
    host.tick()?;
    host.show_witness();
    Ok(())
}

/// Tries each wait once. One that is not over puts itself back.
fn poll(host: &mut Host) -> Result<()> {
    for wait in std::mem::take(&mut state(host).waits) {
        match wait {
            Wait::ForTick(end) if end <= state(host).ticks => {}
            Wait::ForTick(_) => state(host).waits.push(wait),
            Wait::Until(check, source) => {
                let again = Command::GameTest(Arc::new(TestCommand::Await(check)));
                let line = state(host).part_of_line(Line::of(again));
                step(host, &line, &source)?;
            }
        }
    }
    if state(host).waits.iter().all(|wait| matches!(wait, Wait::ForTick(_))) {
        state(host).unmet = None;
    }
    Ok(())
}

fn timed_out(test: &GameTest, state: &RunningTest) -> Error {
    let fault = state.unmet.as_ref().and_then(|unmet| unmet.gap.clone()).unwrap_or_else(|| {
        test_failed(format_args!("still waiting after {} ticks", state.ticks)).with_hint(MORE_TIME)
    });
    test.script.diagnose_line(state.line_number().unwrap_or_default(), state.line_text(), &fault).into()
}
