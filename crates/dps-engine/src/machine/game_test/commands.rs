//! What `assert`, `await`, `succeed`, `fail` and `log` do.

use std::sync::Arc;

use dps_diagnostic::{DiagnosticCode, Fault};
use dps_model::text::Text;
use dps_rules::context::{Completion, Failure, Fallible, Outcome, Source};
use dps_rules::query::select::Selector;
use dps_rules::query::text;

use super::check::no_test;
use super::state::{RunningTest, Wait};
use crate::commands::dummy::{self, Order};
use crate::commands::game_test::{Check, TestCommand};
use crate::machine::Host;

pub(crate) const MORE_TIME: &str = "a test that needs longer can say `# @timeout TICKS` at its top";

impl TestCommand {
    #[inline(never)]
    pub(crate) fn run(&self, host: &mut Host, source: &Source) -> Outcome {
        match self {
            Self::Assert(check) => assert(host, source, check, false),
            Self::Await(check) => assert(host, source, check, true),
            Self::Delay { ticks } => delay(host, source, *ticks),
            Self::Succeed => succeed(host, source),
            Self::Fail(message) => fail(host, source, message.as_ref()),
            Self::Log(message) => log(host, source, message),
            Self::Dummy(selector, order) => command_dummy(host, source, selector, order),
        }
    }
}

/// An action that does nothing is most likely a mistake in the test, which would otherwise fail only later.
fn command_dummy(host: &mut Host, source: &Source, dummy: &Selector, order: &Order) -> Outcome {
    let is_deliberate = host.runtime.test.is_none() || order.only_sets_state();
    let (server, mut driver) = host.split();
    dummy::give_order(server, &mut driver, source, dummy, order).map_err(|failure| match failure {
        Failure::NoEffect(reason) if !is_deliberate => Fault::new(DiagnosticCode::CommandFailed, reason)
            .with_hint("the dummy did nothing; if that is meant, check it with `assert not run` or `execute store success`")
            .into(),
        failure => failure,
    })
}

/// Outside a test, Ward's commands are errors. PackTest's act as `return`, which decides no test.
fn outside_test(host: &mut Host, answer: Completion) -> Outcome {
    if host.program.resources.is_ward() {
        return Err(no_test());
    }
    if host.runtime.test.is_some() {
        let message = "this only returns from its function, because it does not run for the test";
        host.server.warn(Fault::new(DiagnosticCode::CommandFailed, message).with_hint(
            "a scheduled function, a tick function and a reward have no test; set a score there, and `await` it",
        ));
    }
    Err(Failure::Return(answer))
}

/// PackTest waits only for a line that begins with `await`.
fn can_wait(test: &RunningTest, is_ward: bool) -> bool {
    is_ward || test.line_text().starts_with("await ")
}

fn assert(host: &mut Host, source: &Source, check: &Arc<Check>, may_wait: bool) -> Outcome {
    let is_ward = host.program.resources.is_ward();
    if is_ward && host.test_of(source).is_none() {
        return Err(no_test());
    }
    let unmet = match check.evaluate(host, source)? {
        Ok(matches) => return Ok(if is_ward && !may_wait { matches } else { 1 }),
        Err(unmet) => unmet,
    };
    let Some(test) = host.test_of(source) else { return outside_test(host, Completion::FAILED) };
    let waits = may_wait && can_wait(test, is_ward);
    test.last_check = Some((check.clone(), *source));
    let gap = test.unmet.insert(unmet).gap.as_ref().filter(|_| !waits).cloned();
    if waits {
        test.waits.push(Wait::Until(check.clone(), *source));
        return Ok(1);
    }
    let sides = test.mismatch().map(|it| format!("expected {}, but found: {}", it.expected, it.actual));
    let fault = gap.unwrap_or_else(|| test_failed(sides.unwrap_or_default()));
    Err(end_test(fault))
}

fn delay(host: &mut Host, source: &Source, ticks: u32) -> Outcome {
    let is_ward = host.program.resources.is_ward();
    let Some(test) = host.test_of(source) else { return outside_test(host, Completion::FAILED) };
    test.unmet = None;
    if !can_wait(test, is_ward) {
        let fault = test_failed(
            "PackTest waits only at the start of a test's line, and fails the test anywhere else",
        );
        return Err(end_test(fault.with_hint("give `await delay` a line of its own in the test's file")));
    }
    let end = test.ticks.saturating_add(ticks);
    if is_ward && end > test.timeout {
        let fault =
            test_failed(format_args!("the delay ends at tick {end}, after the timeout of {}", test.timeout));
        return Err(end_test(fault.with_hint(MORE_TIME)));
    }
    // Ward looks at a wait only in the next tick, however short it is.
    if is_ward || ticks > 0 {
        test.waits.push(Wait::ForTick(end));
    }
    Ok(1)
}

fn succeed(host: &mut Host, source: &Source) -> Outcome {
    let answer = Completion::succeeded(1);
    let Some(test) = host.test_of(source) else { return outside_test(host, answer) };
    test.has_succeeded = true;
    if host.program.resources.is_ward() { Ok(1) } else { Err(Failure::Return(answer)) }
}

fn fail(host: &mut Host, source: &Source, message: Option<&Text>) -> Outcome {
    let message = message.map(|message| plain_text(host, source, message)).transpose()?;
    let Some(test) = host.test_of(source) else { return outside_test(host, Completion::FAILED) };
    test.unmet = None;
    Err(end_test(test_failed(message.as_deref().unwrap_or("the test reached `fail`"))))
}

fn log(host: &mut Host, source: &Source, message: &Text) -> Outcome {
    /// How many of a test's messages are kept.
    const MAX_LOGGED: usize = 1_000;
    let message = plain_text(host, source, message)?;
    let Some(test) = host.test_of(source) else { return outside_test(host, Completion::FAILED) };
    if test.log.len() < MAX_LOGGED {
        test.log.push(message);
    }
    Ok(1)
}

/// Text that cannot be resolved gives the reason in its place.
fn plain_text(host: &mut Host, source: &Source, text: &Text) -> Fallible<String> {
    match text::resolve(&mut host.server, source, text, source.entity) {
        Ok(resolved) => Ok(text::plain(&host.server, &resolved)),
        Err(fatal @ Failure::Fatal(_)) => Err(fatal),
        Err(failure) => Ok(failure.into_fault().message),
    }
}

pub(crate) fn test_failed(message: impl std::fmt::Display) -> Fault {
    Fault::new(DiagnosticCode::TestFailed, message)
}

/// Abandons the test's line, however deep the call.
fn end_test(fault: Fault) -> Failure {
    Failure::Fatal(Box::new(fault))
}
