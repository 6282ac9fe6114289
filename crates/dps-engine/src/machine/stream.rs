//! The fast route: the instructions of one frame after another, for as long as nothing is unusual.
//!
//! An instruction that cannot finish has changed nothing, and its line is [walked](super::walk) instead.

use std::convert::Infallible;

use dps_game::math::Vec3;
use dps_model::Anchor;
use dps_model::score::Operation;
use dps_rules::context::{Completion, Source};
use dps_world::World;

use super::Machine;
use super::frames::{FrameState, Frames};
use super::handover::Handover;
use super::stages::PendingStore;
use super::walk::Flow;
use crate::commands::data::read_number;
use crate::commands::line::Stage;
use crate::commands::scoreboard::Slot;
use crate::compile::batch::{Batch, Reached};
use crate::compile::instruction::{Cost, Instruction, Load, Op, Save};

impl<'a> Machine<'a> {
    /// Runs until the innermost frame needs the plain route, or there is none. That route is to carry on from the handover,
    /// or else as the frame's state says.
    ///
    /// Lines are borrowed from the frames, so those are out of the machine meanwhile, and nothing can be reported.
    pub(super) fn run_stream(&mut self) -> Option<Handover> {
        let mut frames = std::mem::take(&mut self.frames);
        self.run_frames(&mut frames);
        frames.unfold();
        self.frames = frames;
        self.handover.take()
    }

    #[inline(never)]
    fn run_frames(&mut self, frames: &mut Frames<'a>) -> Option<Infallible> {
        let is_quiet = !self.host.server.wants_feedback();
        // Where the running line's `positioned` has taken it.
        let mut moved = Vec3::ZERO;
        'frames: loop {
            let mut depth = frames.depth();
            let mut frame = frames.innermost()?;
            if !matches!(frame.state, FrameState::Running) {
                self.resume(frames)?;
                continue;
            }
            let (mut instructions, mut pc) = (&*frame.code.instructions, frame.pc);
            let answer = loop {
                let instruction @ Instruction { op, cost, next_line, .. } = &instructions[pc as usize];
                let world = &mut *self.host.server.world;
                // Goes on after a guard that could be tested, or a line that could be run. Otherwise it falls through.
                macro_rules! guard {
                    ($passes:expr) => {
                        match $passes {
                            Some(true) => {
                                pc += 1;
                                continue;
                            }
                            Some(false) => end_line!(Some(())),
                            None => {}
                        }
                    };
                }
                macro_rules! end_line {
                    ($effect:expr) => {
                        if self.budget.try_pay(*cost) {
                            if $effect.is_some() {
                                pc = *next_line;
                                continue;
                            }
                            self.budget.refund(*cost);
                        }
                    };
                }
                match *op {
                    Op::Batch { ref batch, end } => {
                        pc = match self.run_batch(batch, 1, Cost::default()) {
                            Some(Reached { rounds: 1, .. }) => end,
                            reached => frame.code.skip_lines(pc + 1, reached.map_or(0, |it| it.lines)),
                        };
                        continue;
                    }
                    Op::GuardRange { score, min, max, expected } => guard!(match read(world, score) {
                        Some(value) => Some((min..=max).contains(&value) == expected),
                        None => world.has_objective(score.objective).then_some(!expected),
                    }),
                    Op::GuardCompare { left, right, comparison, expected } => {
                        let values = read(world, left).zip(read(world, right));
                        guard!(values.map(|(left, right)| comparison.holds(left, right) == expected))
                    }
                    Op::GuardBlock { ref test, expected, is_moved } => {
                        // By coordinates, since a choice between whole points would keep `moved` in memory.
                        let here = frame.source.pos;
                        let pick = |moved, here| if is_moved { moved } else { here };
                        let point = test.offset
                            + Vec3::new(pick(moved.x, here.x), pick(moved.y, here.y), pick(moved.z, here.z));
                        let state = world.probe_block(frame.source.dimension, point);
                        guard!(state.map(|state| test.predicate.matches_state(state) == expected))
                    }
                    Op::Shift(ref offset) => {
                        (moved, pc) = (**offset + frame.source.pos, pc + 1);
                        continue;
                    }
                    Op::Position(ref to) => {
                        let Vec3 { x, y, z } = frame.source.resolve(world, to);
                        (moved, pc) = (Vec3::new(x, y, z), pc + 1);
                        continue;
                    }
                    Op::Set { target, value } => {
                        end_line!(operate(world, target, Operation::Assign, Some(value)))
                    }
                    Op::AddConstant { target, amount } => {
                        end_line!(operate(world, target, Operation::Add, Some(amount)))
                    }
                    Op::Operate { target, operation, source } => {
                        end_line!(operate(world, target, operation, read(world, source)))
                    }
                    Op::Load(ref it) if is_quiet => end_line!(load(world, it)),
                    Op::Save(ref it) if is_quiet => end_line!(save(world, it)),
                    Op::Call { callee, is_moved, .. }
                        if callee == frame.function.index
                            && pc as usize + 2 == instructions.len()
                            && frame.instance.is_none()
                            && depth < self.frame_capacity
                            && self.pay_for_call(*cost) =>
                    {
                        self.host.runtime.coverage.count_calls(frame.function, 1);
                        if is_moved {
                            move_to(&mut frame.source, moved);
                        }
                        (frame, pc, depth) = (frames.fold()?, 0, depth + 1);
                        continue;
                    }
                    Op::Call { callee, is_moved, times }
                        if depth < self.frame_capacity
                            && let Some(function) = self.host.program.function(callee) =>
                    {
                        let code = function.code();
                        let start = match &code.whole {
                            Some(batch) if let Some(reached) = self.run_batch(batch, times.into(), *cost) => {
                                self.host.runtime.coverage.count_calls(function, reached.rounds);
                                pc += reached.rounds;
                                if reached.rounds == u32::from(times) {
                                    continue;
                                }
                                self.budget.pay(*cost);
                                Some(code.skip_lines(1, reached.lines))
                            }
                            _ => (!function.is_macro() && self.pay_for_call(*cost)).then_some(0),
                        };
                        if let Some(start) = start {
                            let source = frame.source;
                            frame.pc = pc + 1;
                            frame = frames.push(function, &mut self.host.runtime.coverage);
                            frame.source = source;
                            if is_moved {
                                move_to(&mut frame.source, moved);
                            }
                            (instructions, pc, depth) = (&code.instructions, start, depth + 1);
                            continue;
                        }
                    }
                    Op::StoredCall { callee, ref store, stage }
                        if depth < self.frame_capacity
                            && let Some(function) = self.host.program.function(callee)
                            && !function.is_macro()
                            && self.pay_for_call(*cost) =>
                    {
                        if let Some(destination) =
                            store.plain_destination(self.host.server.world, &frame.source)
                            && self.has_room_for_store()
                        {
                            self.stores.push(PendingStore::first(stage as usize, store, destination));
                            let state = FrameState::Storing {
                                store: self.stores.len() as u32 - 1,
                                is_returning: false,
                            };
                            (frame.pc, frame.state) = (*next_line, state);
                            let source = frame.source;
                            frame = frames.push(function, &mut self.host.runtime.coverage);
                            frame.source = source;
                            (instructions, pc, depth) = (&frame.code.instructions, 0, depth + 1);
                            continue;
                        }
                        self.budget.refund(*cost);
                    }
                    Op::Return(answer) if self.budget.try_pay(*cost) => break answer,
                    Op::ReturnScore(score)
                        if is_quiet
                            && let Some(result) = read(self.host.server.world, score)
                            && self.budget.try_pay(*cost) =>
                    {
                        break Completion { success: true, result };
                    }
                    Op::End => {
                        self.returned = None;
                        frames.pop(self.host.runtime);
                        continue 'frames;
                    }
                    Op::Plain => return None,
                    _ => {}
                }
                let (stage, commands, is_moved) = match *op {
                    Op::Walk { stage, is_moved } => (stage as usize, cost.commands, is_moved),
                    _ => (0, 1, false),
                };
                let line = frame.filled(frame.code.bodies.get(instruction.line as usize));
                let Some(line) = line.filter(|line| self.start_walk(line, commands)) else {
                    frame.pc = pc;
                    return None;
                };
                let mut source = frame.source;
                if is_moved {
                    move_to(&mut source, moved);
                }
                match self.walk(line, stage, &mut source, depth < self.frame_capacity) {
                    Flow::Next => pc = *next_line,
                    Flow::Return(answer) => break answer,
                    Flow::Call { function, has_store, is_returning } => {
                        frame.pc = *next_line;
                        if has_store {
                            frame.state =
                                FrameState::Storing { store: self.stores.len() as u32 - 1, is_returning };
                        } else if is_returning {
                            frame.state = FrameState::Forwarding;
                        }
                        frame = frames.push(function, &mut self.host.runtime.coverage);
                        (frame.source, frame.instance) = (source, self.filled.take());
                        (instructions, pc, depth) = (&frame.code.instructions, 0, depth + 1);
                    }
                    Flow::HandedOver => {
                        frame.pc = *next_line;
                        return None;
                    }
                }
            };
            frame.pc = instructions[pc as usize].next_line;
            // A caller that was folded away would drop the answer.
            self.returned = (!frames.is_folded()).then_some(answer);
            frames.leave(self.host.runtime);
        }
    }

    /// Goes on with a line whose function has ended, unless that needs the plain route.
    #[inline(always)]
    fn resume(&mut self, frames: &mut Frames<'a>) -> Option<()> {
        let may_call = frames.depth() < self.frame_capacity;
        let frame = frames.innermost()?;
        let is_returning = match frame.state {
            FrameState::Forwarding => true,
            FrameState::Storing { is_returning, .. } => {
                if let Some(answer) = self.returned {
                    let pending = self.stores.last()?;
                    let Stage::Store(store) = frame.filled(frame.body())?.stages.get(pending.stage)? else {
                        return None;
                    };
                    store.overwrite(self.host.server.world, &pending.destination, answer).then_some(())?;
                }
                self.stores.pop();
                frame.state = FrameState::Running;
                is_returning
            }
            FrameState::Calling { first_call }
                if may_call && self.pay_for_call(Cost { commands: 0, chain: 1 }) =>
            {
                let entry;
                (entry, frame.state) = self.next_queued(first_call)?;
                frames.enter(entry, &mut self.host.runtime.coverage);
                false
            }
            _ => return None,
        };
        if is_returning {
            self.returned.get_or_insert(Completion::FAILED);
            frames.leave(self.host.runtime);
        }
        Some(())
    }

    /// Says no if that would come to a limit, or the chain is cancelled.
    #[inline(always)]
    fn pay_for_call(&mut self, cost: Cost) -> bool {
        !self.cancellation.is_requested() && self.budget.try_pay(cost)
    }

    /// Runs `batch` up to `rounds` times, and pays for it, and for a `call` of each round that ends. `None` if it cannot start.
    #[inline(always)]
    fn run_batch(&mut self, batch: &Batch, rounds: u32, call: Cost) -> Option<Reached> {
        let cost = |rounds: u32, each: u32, more: u32| {
            let total = |call: u32| rounds.saturating_mul(call + each) + more;
            Cost { commands: total(call.commands), chain: total(call.chain) }
        };
        let page = self.host.server.world.score_page_mut_fast(batch.page)?;
        let scores = page
            .all_set(&batch.places)
            .filter(|_| self.budget.covers(cost(rounds, batch.highest_cost, 0)))?;
        let reached = batch.run(scores, rounds);
        self.budget.pay(cost(reached.rounds, batch.lines, reached.lines + reached.passed));
        Some(reached)
    }
}

/// Does what `positioned` does. It goes by coordinates, so that `to` can stay in registers.
#[inline(always)]
fn move_to(source: &mut Source, to: Vec3) {
    (source.pos, source.anchor) = (Vec3::new(to.x, to.y, to.z), Anchor::Feet);
}

#[inline(always)]
fn read(world: &World, score: Slot) -> Option<i32> {
    world.score(score.objective, score.holder)
}

/// `None` if nothing could be done, as for the two after it.
#[inline(always)]
fn operate(world: &mut World, target: Slot, operation: Operation, operand: Option<i32>) -> Option<()> {
    let score = world.score_mut_fast(target.objective, target.holder)?;
    (*score, _) = operation.apply(*score, operand?)?;
    Some(())
}

#[inline(never)]
fn load(world: &mut World, Load { score, storage, path, scale }: &Load) -> Option<()> {
    let value = read_number(world, *storage, path, *scale)?;
    *world.score_mut_fast(score.objective, score.holder)? = value;
    Some(())
}

#[inline(never)]
fn save(world: &mut World, Save { score, storage, number }: &Save) -> Option<()> {
    number.write_to_storage(world, *storage, read(world, *score)?).then_some(())
}
