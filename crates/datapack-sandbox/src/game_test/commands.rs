//! `assert`, `await`, `succeed`, `fail` and `log`.

use std::sync::Arc;

use dps_model::text::Text;

use super::check::Check;
use super::{Mismatch, RunningTest, Wait};
use crate::DiagnosticCode;
use crate::lower::{Args, Lowered, Unmodelled, action};
use crate::outcome::{Completion, Failure, Fallible, Fault, Outcome};
use crate::server::{Server, Source};

pub(crate) fn lower(root: &str, args: &mut Args) -> Lowered {
    match root {
        "await" if args.eat("delay") => {
            let ticks = args.take()?;
            action(move |server, source| delay(server, source, ticks))
        }
        "assert" | "await" => {
            let (check, may_wait) = (Arc::new(Check::lower(args)?), root == "await");
            action(move |server, source| assert(server, source, &check, may_wait))
        }
        "succeed" => action(succeed),
        "fail" => {
            let message: Option<Text> = args.optional()?;
            action(move |server, source| fail(server, source, message.as_ref()))
        }
        "log" => {
            let message = args.take()?;
            action(move |server, source| log(server, source, &message))
        }
        _ => Err(Unmodelled::FORM),
    }
}

/// The test that the command runs for. A scheduled function, for one, has none.
fn test_of<'s>(server: &'s mut Server, source: &Source) -> Option<&'s mut RunningTest> {
    server.runtime.test.as_deref_mut().filter(|_| source.in_test)
}

/// Outside a test, PackTest's commands act as `return`, and Ward's are errors.
fn outside_test(server: &Server, answer: Completion) -> Outcome {
    Err(if server.program.is_ward() { Failure::error("no test is running") } else { Failure::Return(answer) })
}

fn assert(server: &mut Server, source: &Source, check: &Arc<Check>, may_wait: bool) -> Outcome {
    let Some(mismatch) = check.evaluate(server, source)? else { return Ok(1) };
    let waits_anywhere = server.program.is_ward();
    let Some(test) = test_of(server, source) else { return outside_test(server, Completion::FAILED) };
    let Mismatch { expected, actual } = test.mismatch.insert(mismatch);
    if may_wait && (waits_anywhere || test.is_await_line) {
        test.waits.push(Wait::Until(check.clone(), *source));
        return Ok(1);
    }
    Err(test_failed(format_args!("expected {expected}, but found: {actual}")))
}

fn delay(server: &mut Server, source: &Source, ticks: i32) -> Outcome {
    let waits_anywhere = server.program.is_ward();
    let Some(test) = test_of(server, source) else { return outside_test(server, Completion::FAILED) };
    if ticks > 0 && (waits_anywhere || test.is_await_line) {
        test.mismatch = None;
        test.waits.push(Wait::Ticks(ticks));
    }
    Ok(1)
}

fn succeed(server: &mut Server, source: &Source) -> Outcome {
    let Some(test) = test_of(server, source) else { return outside_test(server, Completion::succeeded(1)) };
    test.has_succeeded = true;
    Ok(1)
}

fn fail(server: &mut Server, source: &Source, message: Option<&Text>) -> Outcome {
    let message = message.map(|message| plain_text(server, source, message)).transpose()?;
    let Some(test) = test_of(server, source) else { return outside_test(server, Completion::FAILED) };
    test.mismatch = None;
    Err(test_failed(message.as_deref().unwrap_or("the test reached `fail`")))
}

fn log(server: &mut Server, source: &Source, message: &Text) -> Outcome {
    /// How many of a test's messages are kept.
    const MAX_LOGGED: usize = 1_000;
    let message = plain_text(server, source, message)?;
    let Some(test) = test_of(server, source) else { return outside_test(server, Completion::FAILED) };
    if test.log.len() < MAX_LOGGED {
        test.log.push(message);
    }
    Ok(1)
}

fn plain_text(server: &mut Server, source: &Source, text: &Text) -> Fallible<String> {
    let resolved = crate::text::resolve(server, source, text, source.entity)?;
    Ok(crate::text::plain(server, &resolved))
}

/// Abandons the test's line, however deep the call.
fn test_failed(message: impl std::fmt::Display) -> Failure {
    Failure::Fatal(Box::new(Fault::new(DiagnosticCode::TestFailed, message)))
}
