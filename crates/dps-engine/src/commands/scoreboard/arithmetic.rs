//! Reading and writing scores.

use dps_diagnostic::{DiagnosticCode, Fault};
use dps_model::score::Operation;
use dps_rules::context::{Detail, Failure, Outcome, Output, Server, Source};
use dps_rules::query::select::Holders;
use dps_world::{EntityId, HolderId, World};

use super::{Score, require_objective, require_writable, write_score};
use crate::commands::operand::{Operand, OperandVisitor};

#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum ScoreCommand {
    Get(Score),
    Set(Score, i32),
    Add(Score, i32),
    Remove(Score, i32),
    Operate(Score, Operation, Score),
}

impl ScoreCommand {
    /// A command that writes gives the sum of its targets' new scores.
    #[inline(never)]
    pub(crate) fn run(&self, server: &mut Server, source: &Source) -> Outcome {
        match self {
            Self::Get(score) => get(server, source, score),
            Self::Set(score, value) => update(server, source, score, |_| *value),
            Self::Add(score, amount) => update(server, source, score, |old| old.wrapping_add(*amount)),
            Self::Remove(score, amount) => update(server, source, score, |old| old.wrapping_sub(*amount)),
            Self::Operate(target, operation, operand) => operate(server, source, target, *operation, operand),
        }
    }

    /// [`run`](Self::run) for the usual case: one holder on each side, scores that exist, and nothing to report.
    /// In any other it does nothing.
    #[inline(always)]
    pub(crate) fn run_on_existing_scores(
        &self,
        server: &mut Server,
        executor: Option<EntityId>,
    ) -> Option<i32> {
        let (target, operation, operand) = match self {
            Self::Get(score) => {
                return score.get_plainly(server.world, executor).filter(|_| !server.wants_feedback());
            }
            Self::Set(target, value) => (target, Operation::Assign, *value),
            Self::Add(target, amount) => (target, Operation::Add, *amount),
            Self::Remove(target, amount) => (target, Operation::Subtract, *amount),
            Self::Operate(_, Operation::Swap, _) => return None,
            Self::Operate(target, operation, operand) => {
                (target, *operation, operand.get_plainly(server.world, executor)?)
            }
        };
        let score =
            server.world.score_mut_fast(target.objective, target.holders.plainly(server.world, executor)?)?;
        (*score, _) = operation.apply(*score, operand)?;
        Some(*score)
    }

    /// Runs it as each of `executors` in turn, for as long as that is the [usual case](Self::run_on_existing_scores),
    /// and gives the number of turns taken.
    pub(crate) fn run_as_each(&self, server: &mut Server, executors: &[EntityId]) -> usize {
        match *self {
            Self::Set(ref target, value) => change_as_each(server.world, target, executors, |_| value),
            Self::Add(ref target, amount) => {
                change_as_each(server.world, target, executors, |score| score.wrapping_add(amount))
            }
            Self::Remove(ref target, amount) => {
                change_as_each(server.world, target, executors, |score| score.wrapping_sub(amount))
            }
            Self::Operate(ref target, operation, ref operand)
                if let Some(turns) = operate_as_each(server.world, target, operation, operand, executors) =>
            {
                turns
            }
            _ => {
                let mut takes_turn =
                    |&executor: &EntityId| self.run_on_existing_scores(server, Some(executor)).is_some();
                executors.iter().position(|executor| !takes_turn(executor)).unwrap_or(executors.len())
            }
        }
    }

    #[inline(always)]
    pub(crate) fn visit_operands<'a>(&'a mut self, visit: &mut impl OperandVisitor<'a>) {
        match self {
            Self::Get(score) => score.visit_operands(visit),
            Self::Set(score, value) | Self::Add(score, value) | Self::Remove(score, value) => {
                score.visit_operands(visit);
                visit(Operand::Int(value));
            }
            Self::Operate(target, _, operand) => {
                target.visit_operands(visit);
                operand.visit_operands(visit);
            }
        }
    }
}

fn change_as_each(
    world: &mut World,
    target: &Score,
    executors: &[EntityId],
    change: impl Fn(i32) -> i32,
) -> usize {
    match target.holders {
        Holders::Executor => world.change_scores_fast(target.objective, executors, change),
        Holders::Named(holder) if let Some(score) = world.score_mut_fast(target.objective, holder) => {
            *score = executors.iter().fold(*score, |score, _| change(score));
            executors.len()
        }
        _ => 0,
    }
}

/// For an operation between `@s` and a variable, which is a holder that no executor can be. Otherwise `None`.
fn operate_as_each(
    world: &mut World,
    target: &Score,
    operation: Operation,
    operand: &Score,
    executors: &[EntityId],
) -> Option<usize> {
    let is_variable = |holder| world.entity_by_holder(holder).is_none();
    match (&target.holders, &operand.holders) {
        _ if operation == Operation::Swap => None,
        (Holders::Executor, &Holders::Named(holder)) if is_variable(holder) => {
            let operand =
                world.score(operand.objective, holder).filter(|&it| operation.apply(0, it).is_some())?;
            let change = |score| operation.apply(score, operand).map_or(score, |(result, _)| result);
            Some(world.change_scores_fast(target.objective, executors, change))
        }
        (&Holders::Named(holder), Holders::Executor) if is_variable(holder) => {
            let mut total = *world.score_mut_fast(target.objective, holder)?;
            let operands = executors.iter().copied().map_while(world.entity_scores(operand.objective));
            let turns = operands
                .map_while(|operand| operation.apply(total, operand).map(|(result, _)| total = result))
                .count();
            *world.score_mut_fast(target.objective, holder)? = total;
            Some(turns)
        }
        _ => None,
    }
}

#[inline]
fn get(server: &mut Server, source: &Source, score: &Score) -> Outcome {
    let holder = score.holders.one(server, source)?;
    let Some(value) = server.world.score(score.objective, holder) else {
        require_objective(server.world, score.objective)?;
        return Err(Failure::NoEffect("the score is not set"));
    };
    server.feedback(|world| {
        let (target, objective) = (world.names().resolve(holder), world.names().resolve(score.objective));
        Output::data("scoreboard players get", value).with_payload(Detail::Score {
            target: target.into(),
            objective: objective.into(),
            value,
        })
    });
    Ok(value)
}

#[inline]
fn update(server: &mut Server, source: &Source, score: &Score, change: impl Fn(i32) -> i32) -> Outcome {
    for_each_holder(server, source, score, |world, holder| {
        if let Some(value) = world.score_mut_fast(score.objective, holder) {
            *value = change(*value);
            return Ok(*value);
        }
        let value = change(world.score(score.objective, holder).unwrap_or(0));
        write_score(world, score.objective, holder, value).map(|()| value)
    })
}

/// Adds up what `visit` gives for each holder.
#[inline]
fn for_each_holder(
    server: &mut Server,
    source: &Source,
    score: &Score,
    mut visit: impl FnMut(&mut World, HolderId) -> Outcome,
) -> Outcome {
    if score.holders.is_single() {
        let holder = score.holders.one(server, source)?;
        return visit(server.world, holder);
    }
    let holders = score.holders.all(server, source)?;
    holders.into_iter().try_fold(0_i32, |sum, holder| Ok(sum.wrapping_add(visit(server.world, holder)?)))
}

/// Each target takes each operand in turn. Scores that are not set, on either side, become 0 first.
fn operate(
    server: &mut Server,
    source: &Source,
    target: &Score,
    operation: Operation,
    operand: &Score,
) -> Outcome {
    let targets = target.holders.all(server, source)?;
    require_writable(server.world, target.objective)?;
    let operands = operand.holders.all(server, source)?;
    require_objective(server.world, operand.objective)?;
    let world = &mut *server.world;
    let mut sum = 0_i32;
    for &holder in &targets {
        let mut value = get_or_create(world, target, holder);
        for &other in &operands {
            let (result, left_behind) =
                operation.apply(value, get_or_create(world, operand, other)).ok_or_else(division_by_zero)?;
            write_score(world, target.objective, holder, result)?;
            if operation == Operation::Swap {
                write_score(world, operand.objective, other, left_behind)?;
            }
            value = result;
        }
        sum = sum.wrapping_add(value);
    }
    Ok(sum)
}

#[inline]
fn get_or_create(world: &mut World, score: &Score, holder: HolderId) -> i32 {
    world.score(score.objective, holder).unwrap_or_else(|| {
        world.set_score(score.objective, holder, 0);
        0
    })
}

#[cold]
fn division_by_zero() -> Fault {
    Fault::new(DiagnosticCode::DivisionByZero, "division by zero")
        .with_hint("the score on the right is 0 or not set; the one on the left is unchanged")
}
