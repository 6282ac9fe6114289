//! The route for a line that has one branch, which is kept in a local and not on the machine's stacks.
//!
//! It can hand a line over to the plain route at any stage, and does so when the line forks or must wait
//! for more than one function.

use dps_rules::context::{Completion, Failure, Outcome, Source};
use dps_rules::query::select::Selection;

use super::direct::Unfinished;
use super::frames::{Entry, FrameState};
use super::stages::{Branch, PendingStore, Progress};
use super::{Halt, Machine};
use crate::commands::execute::Fork;
use crate::commands::function::Call;
use crate::commands::line::{Command, Line, Stage, Tail};
use crate::compile::Function;

/// A line's only branch, and what the line has put on the machine's stacks.
struct Straight {
    branch: Branch,
    is_returning: bool,
    first_store: usize,
}

impl<'a> Machine<'a> {
    #[inline(never)]
    pub(super) fn run_straight(&mut self, line: &Line, source: &Source) -> Result<(), Halt> {
        self.charge_line(line)?;
        let mut state = Straight {
            branch: Branch { source: *source, store: None },
            is_returning: false,
            first_store: self.stores.len(),
        };
        for (index, stage) in line.stages.iter().enumerate() {
            let source = &mut state.branch.source;
            let goes_on = match stage {
                Stage::Run | Stage::ReturnRun => {
                    state.is_returning |= matches!(stage, Stage::ReturnRun);
                    self.count_commands(1)?;
                    continue;
                }
                Stage::Test(test) => test.holds(&mut self.host.server, source),
                Stage::Modify(modifier) => modifier.apply(&mut self.host.server, source).map(|()| true),
                Stage::Store(store) => {
                    Self::pass_store(&mut self.host.server, &mut self.stores, &mut state.branch, index, store)
                }
                Stage::Fork(fork) if fork.is_single() => fork.follow(&mut self.host.server, source),
                Stage::Fork(fork) => match self.entities_of(fork, source, 0)? {
                    Some(entities) if !entities.is_empty() => {
                        return self.fork_straight(line, &state, index, fork, entities);
                    }
                    _ => Ok(false),
                },
                Stage::TestFunction { .. } => return self.hand_over(line, &state, index),
            };
            match goes_on {
                Ok(true) => {}
                Ok(false) => return self.end_straight(&state, Completion::FAILED),
                Err(failure) => {
                    self.absorb(failure, None)?;
                    return self.end_straight(&state, Completion::FAILED);
                }
            }
        }
        match &line.tail {
            Tail::Command(command) => {
                self.charge_command()?;
                let outcome = command.run_directly(&mut self.host, &state.branch.source);
                self.finish_command(line, &mut state, command, outcome)
            }
            Tail::Call(call) => match self.host.program.only_function(&call.callee) {
                Some(function) => self.call_straight(line, &state, call, function),
                None => self.hand_over(line, &state, line.stages.len()),
            },
            &Tail::Return(answer) => {
                self.write_stores(line, state.branch.store, answer)?;
                self.end_straight(&Straight { is_returning: true, ..state }, answer)
            }
        }
    }

    /// Takes over a line from the [`direct`](super::direct) route, after its command has run.
    pub(super) fn finish_direct(&mut self, line: &Line, rest: Unfinished) -> Result<(), Halt> {
        let Tail::Command(command) = &line.tail else { return Ok(()) };
        let mut state = Straight {
            branch: Branch { source: rest.source, store: None },
            is_returning: false,
            first_store: self.stores.len(),
        };
        match (&*line.stages, rest.destination) {
            ([Stage::Store(store), ..], Some(destination)) => {
                PendingStore::push(&mut self.stores, &mut state.branch, 0, store, destination)
            }
            (stages, _) => state.is_returning = matches!(stages, [Stage::ReturnRun]),
        }
        self.finish_command(line, &mut state, command, rest.outcome)
    }

    #[inline]
    fn finish_command(
        &mut self,
        line: &Line,
        state: &mut Straight,
        command: &Command,
        outcome: Outcome,
    ) -> Result<(), Halt> {
        let completion = match outcome {
            Ok(result) => Completion::succeeded(result),
            Err(failure) => {
                state.is_returning |= matches!(failure, Failure::Return(_));
                self.absorb(failure, Some((&state.branch, state.is_returning)))?
            }
        };
        self.write_stores(line, state.branch.store, completion)?;
        if self.host.server.books.deferred_calls.is_empty() {
            return self.end_straight(state, completion);
        }
        let progress = self.progress_of(state, line.stages.len());
        self.run_rewards(line, Progress { answer: Some(completion), ..progress }, command)
    }

    #[inline]
    fn call_straight(
        &mut self,
        line: &Line,
        state: &Straight,
        call: &Call,
        function: &'a Function,
    ) -> Result<(), Halt> {
        let source = &state.branch.source;
        let entry = call.arguments(&mut self.host.server, source).and_then(|arguments| {
            Entry::new(&mut self.host, function, arguments.as_ref(), source).map_err(Failure::Error)
        });
        let entry = match entry {
            Ok(entry) => entry,
            Err(failure) => {
                let completion = self.absorb(failure, Some((&state.branch, state.is_returning)))?;
                self.write_stores(line, state.branch.store, completion)?;
                return self.end_straight(state, Completion::FAILED);
            }
        };
        self.settle_events()?;
        match (state.branch.store, state.is_returning) {
            (None, false) => {}
            (None, true) => self.set_state(FrameState::Forwarding),
            (Some(last_store), is_returning) => {
                self.set_state(FrameState::Storing { last_store, is_returning })
            }
        }
        self.enter(entry)
    }

    /// Ends a line in the state [`FrameState::Storing`], now that its function has.
    #[inline]
    pub(super) fn store_answer(
        &mut self,
        line: &Line,
        last_store: u32,
        is_returning: bool,
    ) -> Result<(), Halt> {
        self.set_state(FrameState::Running);
        let answer = self.returned;
        if let Some(answer) = answer {
            self.write_stores(line, Some(last_store), answer)?;
        }
        let first_store = self.stores_up_to(last_store).last().unwrap_or(last_store);
        self.stores.truncate(first_store as usize);
        self.settle_events()?;
        if is_returning {
            self.leave(Some(answer.unwrap_or(Completion::FAILED)));
        }
        Ok(())
    }

    /// Goes on from a fork that has found `entities`.
    ///
    /// `as … run` with a command that ends by itself needs no branches: each entity takes its turn as the executor.
    fn fork_straight(
        &mut self,
        line: &Line,
        state: &Straight,
        stage: usize,
        fork: &Fork,
        mut entities: Selection,
    ) -> Result<(), Halt> {
        let (mut branch, mut stage) = (state.branch, stage + 1);
        while let Some(Stage::Test(test)) = line.stages.get(stage)
            && fork.only_sets_executor()
            && test.sift(self.host.server.world, &mut entities)
        {
            stage += 1;
        }
        let is_plain_loop = fork.only_sets_executor() && branch.store.is_none() && !state.is_returning;
        let (true, [Stage::Run], Tail::Command(command)) = (is_plain_loop, &line.stages[stage..], &line.tail)
        else {
            let (progress, world) = (self.progress_of(state, stage), &*self.host.server.world);
            let adopt = |&entity| Branch { source: fork.adopt(world, &branch.source, entity), ..branch };
            self.branches.extend(entities.iter().map(adopt));
            let step = self.run_stages(line, progress)?;
            return self.take(step);
        };
        self.count_commands(entities.len())?;
        let mut turn = 0;
        while turn < entities.len() {
            if let Command::Score(arithmetic) = command {
                let affordable =
                    usize::try_from(self.budget.chain_left).unwrap_or(0).min(entities.len() - turn);
                let taken = arithmetic.run_as_each(&mut self.host.server, &entities[turn..turn + affordable]);
                self.budget.chain_left -= taken as i64;
                turn += taken;
            }
            let Some(&entity) = entities.get(turn) else { break };
            turn += 1;
            self.charge_command()?;
            branch.source.entity = Some(entity);
            if let Err(failure) = command.run_directly(&mut self.host, &branch.source) {
                let is_return = matches!(failure, Failure::Return(_));
                let completion = self.absorb(failure, Some((&branch, false)))?;
                if is_return {
                    return self.end_straight(&Straight { is_returning: true, ..*state }, completion);
                }
            }
            self.settle_events()?;
            if !self.host.server.books.deferred_calls.is_empty() {
                let progress = self.progress_of(state, line.stages.len());
                let waiting =
                    entities[turn..].iter().map(|&next| Source { entity: Some(next), ..branch.source });
                self.branches.extend(waiting.map(|source| Branch { source, store: None }));
                return self.run_rewards(line, progress, command);
            }
        }
        self.settle_events()
    }

    #[inline]
    fn end_straight(&mut self, state: &Straight, answer: Completion) -> Result<(), Halt> {
        self.stores.truncate(state.first_store);
        self.settle_events()?;
        if state.is_returning {
            self.leave(Some(answer));
        }
        Ok(())
    }

    /// Lets the plain route carry on from `stage`.
    #[inline(never)]
    fn hand_over(&mut self, line: &Line, state: &Straight, stage: usize) -> Result<(), Halt> {
        let progress = self.progress_of(state, stage);
        self.branches.push(state.branch);
        let step = self.run_stages(line, progress)?;
        self.take(step)
    }

    /// Lets the plain route run the functions that `command` set off, then the branches that are left.
    #[cold]
    fn run_rewards(&mut self, line: &Line, progress: Progress, command: &Command) -> Result<(), Halt> {
        self.settle_events()?;
        self.queue_rewards(&progress)?;
        let step = self.run_commands(line, progress, command)?;
        self.take(step)
    }

    fn progress_of(&self, state: &Straight, stage: usize) -> Progress {
        Progress {
            stage,
            is_returning: state.is_returning,
            stores: state.first_store,
            ..self.fresh_progress()
        }
    }
}
