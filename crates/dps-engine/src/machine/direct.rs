//! The route for a line that changes nothing until its command runs, and has at most one store.
//!
//! It works beside the frame, without the machine. Any trouble before the command is left for another route to
//! meet again; whatever the command leaves to do is handed to [`straight`](super::straight).

use dps_rules::context::{Completion, Failure, Outcome, Source};

use super::Host;
use super::budget::Budget;
use super::frames::Entry;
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

/// Leaves the context of a call in `source`.
#[inline(never)]
pub(super) fn run_staged<'a>(
    line: &Line,
    source: &mut Source,
    host: &mut Host<'a>,
    budget: &mut Budget,
    may_call: bool,
) -> Direct<'a> {
    let cost = Cost { commands: 2, chain: line.stage_cost + 1 };
    if let Err(ending) = pass_stages(line, cost, source, host, budget) {
        return ending;
    }
    match &line.tail {
        Tail::Command(command) => {
            budget.pay(cost);
            run_last(command, source, host)
        }
        Tail::Call(call)
            if let Some(function) = host.program.only_plain_function(&call.callee)
                && may_call =>
        {
            budget.pay(cost);
            Direct::Call(function)
        }
        _ => Direct::Declined,
    }
}

/// Pays for a [`Shape::MacroCall`](crate::commands::shape::Shape::MacroCall), and gives what it starts.
#[inline(never)]
pub(super) fn prepare_call<'a>(
    line: &Line,
    call: &Call,
    mut source: Source,
    host: &mut Host<'a>,
    budget: &mut Budget,
) -> Result<Entry<'a>, Direct<'a>> {
    let cost = Cost { commands: 1 + u32::from(!line.stages.is_empty()), chain: line.stage_cost + 1 };
    pass_stages(line, cost, &mut source, host, budget)?;
    let function = host.program.only_function(&call.callee).filter(|function| function.is_macro());
    let (function, arguments) =
        function.zip(call.plain_arguments(host.server.world)).ok_or(Direct::Declined)?;
    let bound = Instance::bind(&mut host.runtime.macros, function, Some(arguments));
    let instance = bound.and_then(|bound| bound.fill(host, function)).map_err(|_| Direct::Declined)?;
    budget.pay(cost);
    Ok(Entry { function, instance: Some(instance), source })
}

/// Takes `source` through the stages before `run`, if the budget covers the line's whole `cost`.
#[inline(always)]
fn pass_stages<'a>(
    line: &Line,
    cost: Cost,
    source: &mut Source,
    host: &mut Host,
    budget: &mut Budget,
) -> Result<(), Direct<'a>> {
    if !budget.covers(cost) {
        return Err(Direct::Declined);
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
                return Err(Direct::Ended);
            }
            Err(_) => return Err(Direct::Declined),
        }
    }
    Ok(())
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
