//! The instruction for any line: a walk through its stages with one branch, which is kept in a local.
//!
//! It [hands the line over](super::handover) where that forks, or has something to report or to wait for.

use dps_rules::context::{Completion, Failure, Outcome, Source};
use dps_rules::query::select::Selection;

use super::Machine;
use super::handover::{Handover, Turn};
use super::macros::Instance;
use super::stages::{Branch, PendingStore, Progress};
use crate::commands::execute::{Fork, Store};
use crate::commands::function::Call;
use crate::commands::line::{Command, Line, Stage, Tail};
use crate::compile::Function;
use crate::compile::instruction::Cost;

/// What a line pays for a `run`, and for running its command or function once.
const RUN: Cost = Cost { commands: 1, chain: 0 };
const TAIL: Cost = Cost { commands: 0, chain: 1 };

/// How a walk ends. It leaves what needs dropping with the machine, so that this is quick to pass on.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Flow<'a> {
    Next,
    Return(Completion),
    /// The call is paid for. Its macro lines are in [`Machine::filled`], and any store is the last of the machine's.
    Call {
        function: &'a Function,
        has_store: bool,
        is_returning: bool,
    },
    /// See [`Machine::handover`].
    HandedOver,
}

/// What a line's only branch has passed.
#[derive(Clone, Copy, Default)]
struct Passed<'l> {
    return_run: bool,
    /// Its destination is the last on the machine's stack.
    store: Option<&'l Store>,
}

impl<'a> Machine<'a> {
    /// Pays for starting `line`, and for the `commands` so far, unless one branch could come to a limit in it, or the chain
    /// is cancelled.
    #[inline(always)]
    pub(super) fn start_walk(&mut self, line: &Line, commands: u32) -> bool {
        let highest_cost = Cost { commands: 1 + line.stages.len() as u32, chain: line.stage_cost + 1 };
        let may_start = self.budget.covers(highest_cost) && !self.cancellation.is_requested();
        if may_start {
            self.budget.pay(Cost { commands, chain: line.stage_cost });
        }
        may_start
    }

    /// Goes on from the stage at `first`, and leaves the context of a call in `source`.
    #[inline(always)]
    pub(super) fn walk(
        &mut self,
        line: &Line,
        first: usize,
        source: &mut Source,
        may_call: bool,
    ) -> Flow<'a> {
        if first == line.stages.len() {
            self.walk_tail(line, source, Passed::default(), may_call)
        } else {
            self.walk_stages(line, first, source, may_call)
        }
    }

    #[inline(never)]
    fn walk_stages(&mut self, line: &Line, first: usize, source: &mut Source, may_call: bool) -> Flow<'a> {
        let (mut passed, has_room_for_store) = (Passed::default(), self.has_room_for_store());
        for index in first..line.stages.len() {
            let stage = &line.stages[index];
            let server = &mut self.host.server;
            let goes_on = match stage {
                Stage::Run | Stage::ReturnRun => {
                    passed.return_run |= matches!(stage, Stage::ReturnRun);
                    self.budget.pay(RUN);
                    continue;
                }
                Stage::Test(test) => test.holds(server, source),
                Stage::Modify(modifier) => modifier.apply(server, source).map(|()| true),
                Stage::Store(store) if passed.store.is_none() && store.is_single() && has_room_for_store => {
                    // Each way pushes its own, since moving a destination that was just put together stalls the processor.
                    if let Some(plain) = store.plain_destination(server.world, source) {
                        self.stores.push(PendingStore::first(index, store, plain));
                        passed.store = Some(store);
                        continue;
                    }
                    store.destination(server, source).map(|destination| {
                        self.stores.push(PendingStore::first(index, store, destination));
                        passed.store = Some(store);
                        true
                    })
                }
                Stage::Fork(fork) if fork.is_single() => fork.follow(server, source),
                Stage::Fork(fork) => match fork.entities(server, source) {
                    Ok(ref mut found) if !found.is_empty() => {
                        return self.walk_fork(line, index + 1, passed, (fork, source), found);
                    }
                    none => none.map(|_| false),
                },
                Stage::Store(_) | Stage::TestFunction { .. } => {
                    return self.hand_over(index, passed, [*source], Turn::Reached);
                }
            };
            match goes_on {
                Ok(true) => {}
                Ok(false) | Err(Failure::NoEffect(_)) if self.host.server.books.events.is_empty() => {
                    return self.end_walk(passed, Completion::FAILED);
                }
                dropped => {
                    return self.hand_over(
                        index,
                        passed,
                        [],
                        dropped.err().map_or(Turn::Reached, Turn::Failed),
                    );
                }
            }
        }
        self.walk_tail(line, source, passed, may_call)
    }

    #[inline(always)]
    fn walk_tail(&mut self, line: &Line, source: &Source, passed: Passed, may_call: bool) -> Flow<'a> {
        let is_quiet = self.host.server.books.events.is_empty();
        match &line.tail {
            Tail::Command(command) => self.walk_command(line, command, source, passed),
            Tail::Call(call)
                if may_call
                    && is_quiet
                    && let Some(function) = self.prepare(call) =>
            {
                self.budget.pay(TAIL);
                Flow::Call { function, has_store: passed.store.is_some(), is_returning: passed.return_run }
            }
            &Tail::Return(answer) if passed.store.is_none() && is_quiet => Flow::Return(answer),
            Tail::Call(_) | Tail::Return(_) => {
                self.hand_over(line.stages.len(), passed, [*source], Turn::Reached)
            }
        }
    }

    #[inline(always)]
    fn walk_command(&mut self, line: &Line, command: &Command, source: &Source, passed: Passed) -> Flow<'a> {
        self.budget.pay(TAIL);
        let outcome = command.run_directly(&mut self.host, source);
        let Some(completion) = self.quiet_completion(&outcome) else {
            return self.hand_over(line.stages.len(), passed, [*source], Turn::Ran(outcome));
        };
        // Neither kind of quiet outcome owns anything, which the compiler cannot tell.
        std::mem::forget(outcome);
        if let (Some(store), Some(PendingStore { destination, .. })) = (passed.store, self.stores.last())
            && !store.overwrite(self.host.server.world, destination, completion)
        {
            let written = store.write(&mut self.host.server, destination, completion);
            if written.is_err() || !self.host.server.books.is_settled() {
                return self.hand_over(
                    line.stages.len(),
                    passed,
                    [*source],
                    Turn::Stored(completion, written.err()),
                );
            }
        }
        self.end_walk(passed, completion)
    }

    /// Goes on at `stage` from a fork that has found `entities`.
    ///
    /// `as … run` with a command that ends by itself needs no branches: each entity takes its turn as the executor.
    #[inline(never)]
    fn walk_fork(
        &mut self,
        line: &Line,
        mut stage: usize,
        passed: Passed,
        (fork, parent): (&Fork, &Source),
        entities: &mut Selection,
    ) -> Flow<'a> {
        if !self.has_room_for_forks(entities.len(), 0) {
            return self.hand_over(stage, passed, [], Turn::Crowded(entities.len()));
        }
        while let Some(Stage::Test(test)) = line.stages.get(stage)
            && fork.only_sets_executor()
            && test.sift(self.host.server.world, entities)
        {
            stage += 1;
        }
        let (mut left, count) = (entities.as_slice(), entities.len() as u32);
        let is_loop = fork.only_sets_executor()
            && passed.store.is_none()
            && !passed.return_run
            && self.host.server.books.events.is_empty()
            && self.budget.covers(Cost { commands: count, chain: count });
        let (true, [Stage::Run], Tail::Command(command)) = (is_loop, &line.stages[stage..], &line.tail)
        else {
            let (progress, store) = (self.progress_of(stage, passed), self.store_of(passed));
            let world = &*self.host.server.world;
            self.branches
                .extend(left.iter().map(|&id| Branch { source: fork.adopt(world, parent, id), store }));
            self.handover = Some(Handover { progress, turn: Turn::Reached });
            return Flow::HandedOver;
        };
        self.budget.pay(Cost { commands: count, chain: 0 });
        let as_one = |&id| Source { entity: Some(id), ..*parent };
        loop {
            if let Command::Score(arithmetic) = command {
                let taken = arithmetic.run_as_each(&mut self.host.server, left);
                self.budget.pay(Cost { commands: 0, chain: taken as u32 });
                left = &left[taken..];
            }
            let [next, later @ ..] = left else { return Flow::Next };
            if self.cancellation.is_requested() {
                return self.hand_over(stage + 1, passed, left.iter().map(as_one), Turn::Reached);
            }
            self.budget.pay(TAIL);
            let outcome = command.run_directly(&mut self.host, &as_one(next));
            if self.quiet_completion(&outcome).is_none() {
                return self.hand_over(stage + 1, passed, left.iter().map(as_one), Turn::Ran(outcome));
            }
            left = later;
        }
    }

    /// What the pack sees of an outcome, if nobody else needs to hear of it and it has set nothing off.
    #[inline(always)]
    fn quiet_completion(&self, outcome: &Outcome) -> Option<Completion> {
        let completion = match outcome {
            Ok(result) => Completion::succeeded(*result),
            Err(Failure::NoEffect(_)) => Completion::FAILED,
            Err(_) => return None,
        };
        self.host.server.books.is_settled().then_some(completion)
    }

    /// What a call starts, if that is one function and its arguments are at hand.
    #[inline(always)]
    fn prepare(&mut self, call: &Call) -> Option<&'a Function> {
        let host = &mut self.host;
        let function = host.program.only_function(&call.callee)?;
        if call.arguments.is_none() {
            return (!function.is_macro()).then_some(function);
        }
        let arguments = call.plain_arguments(host.server.world)?;
        if function.is_macro() {
            let Ok(bound) = Instance::bind(&mut host.runtime.macros, function, Some(arguments)) else {
                return None;
            };
            let Ok(instance) = bound.fill(host, function) else { return None };
            self.filled = Some(instance);
        }
        Some(function)
    }

    #[inline(always)]
    fn end_walk(&mut self, passed: Passed, answer: Completion) -> Flow<'a> {
        if passed.store.is_some() {
            self.stores.pop();
        }
        if passed.return_run { Flow::Return(answer) } else { Flow::Next }
    }

    /// Leaves the line to the plain route, with a branch for each of `sources`.
    #[inline(never)]
    fn hand_over(
        &mut self,
        stage: usize,
        passed: Passed,
        sources: impl IntoIterator<Item = Source>,
        turn: Turn,
    ) -> Flow<'a> {
        let (progress, store) = (self.progress_of(stage, passed), self.store_of(passed));
        self.branches.extend(sources.into_iter().map(|source| Branch { source, store }));
        self.handover = Some(Handover { progress, turn });
        Flow::HandedOver
    }

    fn progress_of(&self, stage: usize, passed: Passed) -> Progress {
        let stores = self.stores.len() - usize::from(passed.store.is_some());
        Progress { stage, is_returning: passed.return_run, stores, ..self.fresh_progress() }
    }

    #[inline(always)]
    fn store_of(&self, passed: Passed) -> Option<u32> {
        passed.store.map(|_| self.stores.len() as u32 - 1)
    }
}
