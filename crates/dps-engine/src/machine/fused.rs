//! The fastest route: a frame's instructions, for as long as nothing needs the machine's stacks.

use dps_model::score::Operation;
use dps_rules::context::{Completion, Source};
use dps_world::World;

use super::budget::Budget;
use super::direct::{self, Direct};
use super::frames::{Entry, Frame, FrameState};
use super::stages::{Branch, PendingStore};
use super::{Halt, Host, Machine};
use crate::commands::line::{Line, Stage, Tail};
use crate::commands::scoreboard::Slot;
use crate::commands::shape::Shape;
use crate::compile::Function;
use crate::compile::batch::Batch;
use crate::compile::fuse::{Code, Cost, Instruction, Op};

impl<'a> Machine<'a> {
    /// Runs lines and moves between frames, until a frame needs the plain route.
    #[inline(never)]
    pub(super) fn run_fused(&mut self) -> Result<(), Halt> {
        // The caller of a typed command wants its outcome, which only the plain route keeps.
        while let Some(frame) = self.frames.last().filter(|frame| !frame.function.is_typed()) {
            match frame.state {
                FrameState::Running => self.run_frame()?,
                FrameState::Forwarding => self.leave(Some(self.returned.unwrap_or(Completion::FAILED))),
                FrameState::Storing { last_store, is_returning } => {
                    self.with_line(|machine, line| machine.store_answer(line, last_store, is_returning))?;
                }
                FrameState::Waiting => break,
            }
        }
        Ok(())
    }

    /// Runs the innermost frame until it needs the machine, and does what it needs.
    #[inline(always)]
    fn run_frame(&mut self) -> Result<(), Halt> {
        let may_call = self.frames.len() < self.frame_capacity;
        let Self { frames, host, budget, cancellation, stores, .. } = self;
        let Some(frame) = frames.last_mut() else { return Ok(()) };
        let code = &frame.function.code;
        let is_quiet = !host.server.wants_feedback();
        loop {
            let mut instruction = &code.instructions[frame.pc as usize];
            if instruction.op.is_arithmetic() {
                instruction = run_arithmetic(code, frame.pc, host.server.world, budget, is_quiet);
            }
            frame.pc = instruction.next_line;
            let (source, mut state) = (&frame.source, FrameState::Running);
            let direct = match instruction.op {
                Op::End => {
                    self.leave(None);
                    return Ok(());
                }
                _ if cancellation.is_requested() => Direct::Declined,
                Op::Return(answer) if budget.try_pay(instruction.cost) => Direct::Returned(answer.into()),
                Op::ReturnScore(score)
                    if is_quiet
                        && let Some(value) = read(host.server.world, score)
                        && budget.try_pay(instruction.cost) =>
                {
                    Direct::Returned(Completion::succeeded(value).into())
                }
                Op::Call(callee) => match host.program.callable(callee) {
                    Some(function) if may_call && budget.try_pay(instruction.cost) => Direct::Call(function),
                    _ => Direct::Declined,
                },
                _ => match frame
                    .lowered(instruction.line)
                    .map(|line| (line, line.shape, &*line.stages, &line.tail))
                {
                    Some((_, Shape::Bare, _, Tail::Command(command))) => {
                        direct::run_bare(command, source, host, budget)
                    }
                    Some((_, Shape::Stored, [Stage::Store(store), _], Tail::Command(command))) => {
                        direct::run_stored(store, command, source, host, budget)
                    }
                    Some((_, Shape::Returned, _, Tail::Command(command))) => {
                        direct::run_returned(command, source, host, budget)
                    }
                    Some((line, Shape::Staged, ..)) => {
                        let mut source = *source;
                        match direct::run_staged(line, &mut source, host, budget, may_call) {
                            Direct::Call(function) => {
                                let Some(pc) = start_call(function, host, budget) else { continue };
                                frames.push(Frame::running(function, source, pc));
                                return Ok(());
                            }
                            other => other,
                        }
                    }
                    Some((line, Shape::MacroCall, _, Tail::Call(call))) if may_call => {
                        match direct::prepare_call(line, call, *source, host, budget) {
                            Ok(Entry { function, instance, source }) => {
                                host.runtime.coverage.count_call(function);
                                frames.push(Frame { instance, ..Frame::running(function, source, 0) });
                                return Ok(());
                            }
                            Err(other) => other,
                        }
                    }
                    Some((line, Shape::StoredCall, ..)) if may_call => {
                        start_stored_call(line, source, host, budget, stores, &mut state)
                    }
                    _ => Direct::Declined,
                },
            };
            match direct {
                Direct::Ended => continue,
                Direct::Returned(answer) => self.leave(Some(answer.into())),
                Direct::Call(function) => {
                    let pc = match state {
                        FrameState::Running => start_call(function, host, budget),
                        _ => Some(0),
                    };
                    let Some(pc) = pc else { continue };
                    frame.state = state;
                    let callee = Frame::running(function, frame.source, pc);
                    frames.push(callee);
                }
                Direct::Declined => {
                    let source = frame.source;
                    self.with_line(|machine, line| machine.run_straight(line, &source))?;
                }
                Direct::Unfinished(rest) => {
                    self.with_line(|machine, line| machine.finish_direct(line, *rest))?
                }
            }
            return Ok(());
        }
    }
}

/// Notes the store of a [`Shape::StoredCall`], and leaves in `state` how its frame is to wait.
#[inline(always)]
fn start_stored_call<'a>(
    line: &Line,
    source: &Source,
    host: &mut Host<'a>,
    budget: &mut Budget,
    stores: &mut Vec<PendingStore>,
    state: &mut FrameState,
) -> Direct<'a> {
    if let ([Stage::Store(store), _], Tail::Call(call)) = (&*line.stages, &line.tail)
        && let Some(function) = host.program.only_plain_function(&call.callee)
        && let Some(destination) = store.plain_destination(host.server.world, source)
        && budget.try_pay(direct::STORED_COST)
    {
        *state = FrameState::Storing { last_store: stores.len() as u32, is_returning: false };
        PendingStore::push(stores, &mut Branch { source: *source, store: None }, 0, store, destination);
        host.runtime.coverage.count_call(function);
        return Direct::Call(function);
    }
    Direct::Declined
}

/// Runs guards, arithmetic and transfers from `pc` on, and gives the first other instruction, or the first that meets
/// something unusual. Its line is unstarted. A transfer gives no feedback, so it runs only if all `is_quiet`.
#[inline(never)]
fn run_arithmetic<'c>(
    code: &'c Code,
    mut pc: u32,
    world: &mut World,
    budget: &mut Budget,
    is_quiet: bool,
) -> &'c Instruction {
    loop {
        let instruction = &code.instructions[pc as usize];
        let cost = instruction.cost;
        let goes_on = match instruction.op {
            Op::Batch { index, end } => {
                let batch = &code.batches[index as usize];
                pc = match run_batch(batch, world, budget) {
                    lines if lines == batch.lines => end,
                    lines => code.skip_lines(pc + 1, lines),
                };
                continue;
            }
            Op::GuardRange { score, min, max, expected } => match read(world, score) {
                Some(value) => Some((min..=max).contains(&value) == expected),
                None => world.has_objective(score.objective).then_some(!expected),
            },
            Op::GuardCompare { left, right, comparison, expected } => read(world, left)
                .zip(read(world, right))
                .map(|(left, right)| comparison.holds(left, right) == expected),
            Op::Set { target, value } if budget.covers(cost) => {
                operate(world, target, Operation::Assign, Some(value))
            }
            Op::AddConstant { target, amount } if budget.covers(cost) => {
                operate(world, target, Operation::Add, Some(amount))
            }
            Op::Operate { target, operation, source } if budget.covers(cost) => {
                operate(world, target, operation, read(world, source))
            }
            Op::Transfer(index) if is_quiet && budget.covers(cost) => {
                code.transfers[index as usize].run(world).map(|()| false)
            }
            _ => None,
        };
        match goes_on {
            Some(true) => pc += 1,
            Some(false) if budget.try_pay(cost) => pc = instruction.next_line,
            _ => return instruction,
        }
    }
}

/// Counts a call and runs what needs no frame. Gives where a frame must carry on, unless the function has ended.
#[inline(always)]
fn start_call(function: &Function, host: &mut Host, budget: &mut Budget) -> Option<u32> {
    host.runtime.coverage.count_call(function);
    let code = &function.code;
    let Some(batch) = code.batches.first().filter(|_| code.is_one_batch) else { return Some(0) };
    let lines = run_batch(batch, host.server.world, budget);
    (lines < batch.lines).then(|| code.skip_lines(1, lines))
}

/// Gives the number of lines that ended.
fn run_batch(batch: &Batch, world: &mut World, budget: &mut Budget) -> u32 {
    let cost = |commands| Cost { commands, chain: commands };
    let scores =
        world.score_page_mut_fast(batch.page).filter(|_| budget.covers(cost(batch.lines + batch.guards)));
    let Some(reached) = scores.map(|scores| batch.run(scores)) else { return 0 };
    budget.pay(cost(reached.lines + reached.passed));
    reached.lines
}

#[inline(always)]
fn read(world: &World, score: Slot) -> Option<i32> {
    world.score(score.objective, score.holder)
}

/// Gives whether the line goes on, which it never does, or `None` if nothing could be done.
#[inline(always)]
fn operate(world: &mut World, target: Slot, operation: Operation, operand: Option<i32>) -> Option<bool> {
    let score = world.score_mut_fast(target.objective, target.holder)?;
    (*score, _) = operation.apply(*score, operand?)?;
    Some(false)
}
