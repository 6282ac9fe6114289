//! Consecutive lines of score arithmetic whose scores all lie in one page.
//!
//! Compiled packs keep their variables in one objective, and names that are met together get neighbouring ids.
//! A batch finds the page once, and its guards pick between values in place of branching, since what they
//! test is usually data.

use std::hint::select_unpredictable;

use dps_model::score::Operation;
use dps_world::{ScorePageId, ScorePlaces};
use smallvec::SmallVec;

use super::instruction::{Cost, Op};
use crate::commands::execute::Comparison;
use crate::commands::scoreboard::Slot;

/// Fewer lines than this are not worth finding the page for.
pub(super) const MIN_BATCH_LINES: u32 = 3;

#[derive(Debug)]
pub(crate) struct Batch {
    pub(crate) page: ScorePageId,
    /// The scores that it reads or writes, which must all be set.
    pub(crate) places: ScorePlaces,
    steps: Vec<Step>,
    pub(crate) lines: u32,
    /// What it takes from each count of commands if every guard passes: 1 for a line, and 1 for a guard.
    pub(crate) highest_cost: u32,
}

/// `target = (left OPERATION right) + constant`, with places in the page for operands.
///
/// A command has only two operands, so packs write `a = b`, `a *= c` and `a += 1`. Such lines become one step.
#[derive(Clone, Copy, Debug)]
struct Step {
    guard: Guard,
    kind: Kind,
    target: u8,
    left: u8,
    right: u8,
    constant: i32,
    lines: u32,
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
enum Guard {
    None,
    /// Passes the values from `first` up to `width` above it, wrapping round.
    Range {
        score: u8,
        first: i32,
        width: u32,
    },
    Compare {
        left: u8,
        right: u8,
        comparison: Comparison,
        expected: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Zero,
    Left,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

/// How far a batch came.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reached {
    /// How many times it ran to its end.
    pub rounds: u32,
    /// In any round after those, the lines that ended. The next is unstarted, and it or a later one divides by zero.
    pub lines: u32,
    /// How many guards passed in all.
    pub passed: u32,
}

impl Batch {
    /// A batch of as many of `lines` as can be in one, if the first can.
    pub(super) fn longest<'a>(lines: impl Iterator<Item = &'a [(Op, Cost)]>) -> Option<Self> {
        let (mut page, mut places, mut steps) = (None, ScorePlaces::default(), Vec::<Step>::new());
        let (mut count, mut highest_cost) = (0, 0);
        for ops in lines {
            let mut used = SmallVec::<[u8; 4]>::new();
            let step = Step::of_line(ops, &mut |slot: Slot| {
                let (found, place) = ScorePageId::of(slot.objective, slot.holder);
                used.push(place);
                (*page.get_or_insert(found) == found).then_some(place)
            });
            let Some(step) = step else { break };
            match steps.last_mut() {
                Some(last) if let Some(both) = last.then(step) => *last = both,
                _ => steps.push(step),
            }
            used.into_iter().for_each(|place| places.insert(place));
            (count, highest_cost) = (count + 1, highest_cost + ops.len() as u32);
        }
        Some(Self { page: page.filter(|_| count > 0)?, places, steps, lines: count, highest_cost })
    }

    #[inline(never)]
    pub(crate) fn run(&self, scores: &mut [i32; 256], rounds: u32) -> Reached {
        let mut passed = 0;
        for round in 0..rounds {
            for step in &self.steps {
                // Each kind has its own copy of a step's code, so the processor learns where each one's operands come from.
                let has_passed = match step.kind {
                    Kind::Zero => step.take(scores, |_, _| Some(0)),
                    Kind::Left => step.take(scores, |left, _| Some(left)),
                    Kind::Add => step.operate(scores, Operation::Add),
                    Kind::Subtract => step.operate(scores, Operation::Subtract),
                    Kind::Multiply => step.operate(scores, Operation::Multiply),
                    Kind::Divide => step.operate(scores, Operation::Divide),
                    Kind::Remainder => step.operate(scores, Operation::Remainder),
                    Kind::Min => step.operate(scores, Operation::Min),
                    Kind::Max => step.operate(scores, Operation::Max),
                };
                let Some(has_passed) = has_passed else {
                    return Reached { rounds: round, lines: self.lines_before(step), passed };
                };
                passed += u32::from(has_passed);
            }
        }
        Reached { rounds, lines: 0, passed }
    }

    #[cold]
    fn lines_before(&self, stop: &Step) -> u32 {
        self.steps.iter().take_while(|&step| !std::ptr::eq(step, stop)).map(|step| step.lines).sum()
    }
}

impl Step {
    #[inline(always)]
    fn operate(&self, scores: &mut [i32; 256], operation: Operation) -> Option<bool> {
        self.take(scores, |left, right| operation.apply(left, right).map(|(result, _)| result))
    }

    /// Says whether it had a guard and passed it. `None` for a division by zero, which changes nothing.
    #[inline(always)]
    fn take(&self, scores: &mut [i32; 256], apply: impl Fn(i32, i32) -> Option<i32>) -> Option<bool> {
        let read = |place: u8| scores[usize::from(place)];
        let result = apply(read(self.left), read(self.right))?.wrapping_add(self.constant);
        let passes = match self.guard {
            Guard::None => {
                scores[usize::from(self.target)] = result;
                return Some(false);
            }
            Guard::Range { score, first, width } => read(score).wrapping_sub(first).cast_unsigned() <= width,
            Guard::Compare { left, right, comparison, expected } => {
                comparison.holds(read(left), read(right)) == expected
            }
        };
        let target = &mut scores[usize::from(self.target)];
        *target = select_unpredictable(passes, result, *target);
        Some(passes)
    }

    /// A line that repeats its `run` costs more than a batch charges, and so is no step.
    fn of_line(ops: &[(Op, Cost)], place: &mut impl FnMut(Slot) -> Option<u8>) -> Option<Self> {
        let (guard, op) = match ops {
            [(op, Cost { commands: 1, chain: 1 })] => (Guard::None, op),
            [(guard, _), (op, Cost { commands: 2, chain: 2 })] => (Guard::of(guard, place)?, op),
            _ => return None,
        };
        let (kind, target, left, right, constant) = match *op {
            Op::Set { target, value } => (Kind::Zero, target, target, target, value),
            Op::AddConstant { target, amount } => (Kind::Left, target, target, target, amount),
            Op::Operate { target, operation: Operation::Assign, source } => {
                (Kind::Left, target, source, source, 0)
            }
            Op::Operate { target, operation, source } => (Kind::of(operation)?, target, target, source, 0),
            _ => return None,
        };
        let (target, left, right) = (place(target)?, place(left)?, place(right)?);
        Some(Self { guard, kind, target, left, right, constant, lines: 1 })
    }

    /// The one step that does this and then `next`, if there is one.
    fn then(self, next: Self) -> Option<Self> {
        let lines = self.lines + next.lines;
        let unchanged = |place| if place == self.target { self.left } else { place };
        match (self, next) {
            _ if !matches!((self.guard, next.guard), (Guard::None, Guard::None))
                || self.target != next.target =>
            {
                None
            }
            (_, Self { kind: Kind::Left, .. }) if next.left == self.target => {
                Some(Self { constant: self.constant.wrapping_add(next.constant), lines, ..self })
            }
            (Self { kind: Kind::Left, constant: 0, .. }, _) => {
                Some(Self { left: unchanged(next.left), right: unchanged(next.right), lines, ..next })
            }
            _ => None,
        }
    }
}

impl Guard {
    fn of(op: &Op, place: &mut impl FnMut(Slot) -> Option<u8>) -> Option<Self> {
        Some(match *op {
            Op::GuardRange { score, min, max, expected: true } => {
                Self::Range { score: place(score)?, first: min, width: max.abs_diff(min) }
            }
            Op::GuardRange { score, min, max, expected: false } => {
                let width = (u32::MAX - max.abs_diff(min)).checked_sub(1)?;
                Self::Range { score: place(score)?, first: max.wrapping_add(1), width }
            }
            Op::GuardCompare { left, right, comparison, expected } => {
                Self::Compare { left: place(left)?, right: place(right)?, comparison, expected }
            }
            _ => return None,
        })
    }
}

impl Kind {
    fn of(operation: Operation) -> Option<Self> {
        Some(match operation {
            Operation::Add => Self::Add,
            Operation::Subtract => Self::Subtract,
            Operation::Multiply => Self::Multiply,
            Operation::Divide => Self::Divide,
            Operation::Remainder => Self::Remainder,
            Operation::Min => Self::Min,
            Operation::Max => Self::Max,
            Operation::Assign | Operation::Swap => return None,
        })
    }
}
