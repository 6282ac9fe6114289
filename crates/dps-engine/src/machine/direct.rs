//! The route for a line that changes nothing until its command runs, and has at most one store.
//!
//! It works beside the frame, without the machine. Any trouble before the command is left for another route to
//! meet again; whatever the command leaves to do is handed to [`straight`](super::straight).

use dps_rules::context::{Completion, Failure, Outcome, Source};

use super::Host;
use super::budget::Budget;
use super::macros::Instance;
use crate::commands::execute::{Destination, Store};
use crate::commands::function::Call;
use crate::commands::line::{Command, Line, Stage, Tail};
use crate::compile::Function;
use crate::compile::fuse::Cost;

pub(super) enum Direct<'a> {
    Ended,
    /// The line is unstarted.
    Declined,
    Returned(Answer),
    /// The line is paid for, and ends by calling this.
    Call(&'a Function),
    Unfinished(Box<Unfinished>),
}

/// A [`Completion`] as one word, so that a [`Direct`] is returned in registers.
#[derive(Clone, Copy)]
pub(super) struct Answer(u64);

impl From<Completion> for Answer {
    #[inline(always)]
    fn from(Completion { success, result }: Completion) -> Self {
        Self(u64::from(success) << 32 | u64::from(result.cast_unsigned()))
    }
}

impl From<Answer> for Completion {
    #[inline(always)]
    fn from(Answer(word): Answer) -> Self {
        Self { success: word >> 32 != 0, result: word as i32 }
    }
}

/// A line whose command has run, and has an error, an output or a reward for the machine to deal with.
pub(super) struct Unfinished {
    pub(super) source: Source,
    /// Where the store that is the line's first stage has yet to write.
    pub(super) destination: Option<Destination>,
    pub(super) outcome: Outcome,
}

/// What a line with one stage that costs, and a `run`, pays.
pub(super) const STORED_COST: Cost = Cost { commands: 2, chain: 2 };

#[inline(never)]
pub(super) fn run_bare<'a>(
    command: &Command,
    source: &Source,
    host: &mut Host,
    budget: &mut Budget,
) -> Direct<'a> {
    if !budget.try_pay(Cost { commands: 1, chain: 1 }) {
        return Direct::Declined;
    }
    run_last(command, source, host)
}

#[inline(never)]
pub(super) fn run_returned<'a>(
    command: &Command,
    source: &Source,
    host: &mut Host,
    budget: &mut Budget,
) -> Direct<'a> {
    if !budget.try_pay(Cost { commands: 2, chain: 1 }) {
        return Direct::Declined;
    }
    let outcome = command.run_directly(host, source);
    match quiet_completion(&outcome) {
        Some(completion) if host.server.books.is_settled() => Direct::Returned(completion.into()),
        _ => unfinished(source, None, outcome),
    }
}

#[inline(never)]
pub(super) fn run_stored<'a>(
    store: &Store,
    command: &Command,
    source: &Source,
    host: &mut Host,
    budget: &mut Budget,
) -> Direct<'a> {
    let Some(destination) =
        store.plain_destination(host.server.world, source).filter(|_| budget.try_pay(STORED_COST))
    else {
        return Direct::Declined;
    };
    let outcome = command.run_directly(host, source);
    match quiet_completion(&outcome) {
        Some(completion)
            if host.server.books.is_settled()
                && store.overwrite(host.server.world, &destination, completion) =>
        {
            Direct::Ended
        }
        _ => unfinished(source, Some(destination), outcome),
    }
}

/// Leaves the context of a call in `source`, and its macro lines in `instance`.
#[inline(never)]
pub(super) fn run_staged<'a>(
    line: &Line,
    source: &mut Source,
    host: &mut Host<'a>,
    budget: &mut Budget,
    may_call: bool,
    instance: &mut Option<Box<Instance>>,
) -> Direct<'a> {
    let cost = Cost { commands: 1 + u32::from(!line.stages.is_empty()), chain: line.stage_cost + 1 };
    if !budget.covers(cost) {
        return Direct::Declined;
    }
    for stage in &line.stages {
        let goes_on = match stage {
            Stage::Test(test) => test.holds(&mut host.server, source),
            Stage::Modify(modifier) => modifier.apply(&mut host.server, source).map(|()| true),
            Stage::Fork(fork) => fork.follow(&mut host.server, source),
            _ => break,
        };
        match goes_on {
            Ok(true) => {}
            Ok(false) => {
                budget.pay(Cost { commands: 1, chain: line.stage_cost });
                return Direct::Ended;
            }
            Err(_) => return Direct::Declined,
        }
    }
    match &line.tail {
        Tail::Command(command) => {
            budget.pay(cost);
            run_last(command, source, host)
        }
        Tail::Call(call) if may_call => {
            let function = match call.arguments {
                None => host.program.only_plain_function(&call.callee),
                Some(_) => fill_in(call, host, instance),
            };
            function.inspect(|_| budget.pay(cost)).map_or(Direct::Declined, Direct::Call)
        }
        _ => Direct::Declined,
    }
}

/// The one function that a call with arguments runs. If it has macro lines, they are left in `instance`.
#[inline(never)]
fn fill_in<'a>(
    call: &Call,
    host: &mut Host<'a>,
    instance: &mut Option<Box<Instance>>,
) -> Option<&'a Function> {
    let function = host.program.only_function(&call.callee)?;
    let arguments = call.plain_arguments(host.server.world)?;
    if function.is_macro() {
        let bound = Instance::bind(&mut host.runtime.macros, function, Some(arguments)).ok()?;
        *instance = Some(bound.fill(host, function).ok()?);
    }
    Some(function)
}

#[inline(always)]
fn run_last<'a>(command: &Command, source: &Source, host: &mut Host) -> Direct<'a> {
    let outcome = command.run_directly(host, source);
    match quiet_completion(&outcome) {
        Some(_) if host.server.books.is_settled() => Direct::Ended,
        _ => unfinished(source, None, outcome),
    }
}

/// What the pack sees of an outcome that nobody else needs to hear of.
#[inline(always)]
fn quiet_completion(outcome: &Outcome) -> Option<Completion> {
    match outcome {
        Ok(result) => Some(Completion::succeeded(*result)),
        Err(Failure::NoEffect(_)) => Some(Completion::FAILED),
        Err(_) => None,
    }
}

#[cold]
fn unfinished<'a>(source: &Source, destination: Option<Destination>, outcome: Outcome) -> Direct<'a> {
    Direct::Unfinished(Box::new(Unfinished { source: *source, destination, outcome }))
}
