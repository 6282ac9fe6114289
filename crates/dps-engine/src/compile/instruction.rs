//! The instructions that a line becomes.

use std::sync::Arc;

use dps_game::math::Vec3;
use dps_model::block::BlockPredicate;
use dps_model::coordinates::Coordinates;
use dps_model::score::Operation;
use dps_nbt::NbtPath;
use dps_pack::resources::FunctionId;
use dps_rules::context::Completion;
use dps_world::StorageId;

use super::Body;
use super::batch::Batch;
use crate::commands::execute::{Comparison, Condition, Modifier, Store, StoredNumber, Test};
use crate::commands::function::{Call, Callee};
use crate::commands::line::{Command, Line, Stage, Tail};
use crate::commands::scoreboard::{ScoreCommand, Slot};

/// What a line takes from the sandbox's count of commands and from the game's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cost {
    pub commands: u32,
    pub chain: u32,
}

/// A line is some guards and then one other instruction. A batch comes before the first of its lines.
#[derive(Debug)]
pub(crate) struct Instruction {
    pub(crate) op: Op,
    /// What the whole line costs if it ends at this instruction.
    pub(crate) cost: Cost,
    pub line: u32,
    /// Where the next line starts.
    pub(crate) next_line: u32,
}

#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Op {
    /// Runs as many lines of a batch as it can, and goes on after them. `end` is after its last.
    Batch {
        batch: Arc<Batch>,
        end: u32,
    },
    /// Skips the line unless the score's being in the range is `expected`.
    GuardRange {
        score: Slot,
        min: i32,
        max: i32,
        expected: bool,
    },
    /// Skips the line unless the comparison's outcome is `expected`.
    GuardCompare {
        left: Slot,
        right: Slot,
        comparison: Comparison,
        expected: bool,
    },
    /// `positioned`, of which a line has at most one. The instructions after it have `is_moved` set.
    Shift(Box<Vec3>),
    Position(Box<Coordinates>),
    /// Skips the line unless the block's matching is `expected`.
    GuardBlock {
        test: Box<BlockTest>,
        expected: bool,
        is_moved: bool,
    },
    Set {
        target: Slot,
        value: i32,
    },
    AddConstant {
        target: Slot,
        amount: i32,
    },
    /// Any operation but a swap.
    Operate {
        target: Slot,
        operation: Operation,
        source: Slot,
    },
    Load(Box<Load>),
    Save(Box<Save>),
    Call {
        callee: FunctionId,
        is_moved: bool,
        /// How many instructions in a row, from this one on, make the same call, as in a loop that is unrolled.
        times: u8,
    },
    /// `execute store … run function …`, with the index of the store's stage.
    StoredCall {
        callee: FunctionId,
        store: Box<Store>,
        stage: u32,
    },
    Return(Completion),
    /// `return run scoreboard players get …`
    ReturnScore(Slot),
    /// Walks the line from the first stage that is no instruction. Its cost is that of the line so far.
    Walk {
        stage: u32,
        is_moved: bool,
    },
    /// The line is a typed command. Its caller wants its outcome, which only the plain route keeps.
    Plain,
    End,
}

/// `block ~X ~Y ~Z PREDICATE`, with no NBT.
#[derive(Debug)]
pub(crate) struct BlockTest {
    pub(crate) offset: Vec3,
    pub(crate) predicate: BlockPredicate,
}

/// `execute store result score … run data get storage …`
#[derive(Debug)]
pub(crate) struct Load {
    pub(crate) score: Slot,
    pub(crate) storage: StorageId,
    pub(crate) path: NbtPath,
    pub(crate) scale: Option<f64>,
}

/// `execute store result storage … run scoreboard players get …`
#[derive(Debug)]
pub(crate) struct Save {
    pub(crate) score: Slot,
    pub(crate) storage: StorageId,
    pub(crate) number: StoredNumber,
}

/// A line's instructions, each with what the line costs if it ends there.
pub(super) type Ops = smallvec::SmallVec<[(Op, Cost); 2]>;

pub(super) fn fuse(body: &Body) -> Ops {
    let mut ops = Ops::new();
    let last = match body {
        Body::Plain(line) => fuse_line(line, &mut ops),
        Body::Macro(_) => (Op::Walk { stage: 0, is_moved: false }, Cost { commands: 1, chain: 0 }),
    };
    ops.push(last);
    ops
}

/// Adds the line's leading guards, and gives the instruction that ends it.
fn fuse_line(line: &Line, ops: &mut Ops) -> (Op, Cost) {
    let mut cost = Cost { commands: 1, chain: line.stage_cost };
    let (mut stages, mut is_moved) = (&*line.stages, false);
    loop {
        match stages {
            [Stage::Run, ..] => cost.commands += 1,
            [Stage::Test(test), ..] if let Some(guard) = guard(test, is_moved) => ops.push((guard, cost)),
            [Stage::Modify(modifier), ..]
                if let (Modifier::Positioned(to), false) = (&**modifier, is_moved) =>
            {
                ops.push((
                    to.as_offset().map_or_else(|| Op::Position(Box::new(*to)), |by| Op::Shift(by.into())),
                    cost,
                ));
                is_moved = true;
            }
            _ => break,
        }
        stages = &stages[1..];
    }
    let stage = (line.stages.len() - stages.len()) as u32;
    match ending(stages, &line.tail, stage, is_moved) {
        Some(op @ Op::Return(_)) => (op, cost),
        // Any stages that are left end in one `run`.
        Some(op) => {
            (op, Cost { commands: cost.commands + u32::from(!stages.is_empty()), chain: cost.chain + 1 })
        }
        None => (Op::Walk { stage, is_moved }, cost),
    }
}

/// The one instruction for a line's last `stages`, of which the first has the index `stage`, and for its `tail`.
fn ending(stages: &[Stage], tail: &Tail, stage: u32, is_moved: bool) -> Option<Op> {
    Some(match (stages, tail) {
        ([], Tail::Command(Command::Score(command))) => score_op(command)?,
        ([], Tail::Call(Call { callee: Callee::Function(function), arguments: None })) => {
            Op::Call { callee: *function, is_moved, times: 1 }
        }
        ([], Tail::Return(answer)) => Op::Return(*answer),
        ([Stage::ReturnRun], Tail::Command(Command::Score(ScoreCommand::Get(score)))) => {
            Op::ReturnScore(score.slot()?)
        }
        ([Stage::Store(store), Stage::Run], Tail::Command(command)) => transfer(store, command)?,
        (
            [Stage::Store(store), Stage::Run],
            Tail::Call(Call { callee: Callee::Function(callee), arguments: None }),
        ) if !is_moved => Op::StoredCall { callee: *callee, store: store.clone(), stage },
        _ => return None,
    })
}

fn guard(test: &Test, is_moved: bool) -> Option<Op> {
    let expected = test.expected;
    Some(match &test.condition {
        Condition::ScoreInRange(score, range) => Op::GuardRange {
            score: score.slot()?,
            min: range.min.unwrap_or(i32::MIN),
            max: range.max.unwrap_or(i32::MAX),
            expected,
        },
        Condition::ScoresCompare(left, comparison, right) => {
            Op::GuardCompare { left: left.slot()?, right: right.slot()?, comparison: *comparison, expected }
        }
        Condition::Block(test) if let (at, predicate @ BlockPredicate { nbt: None, .. }) = &**test => {
            let test = Box::new(BlockTest { offset: at.as_offset()?, predicate: predicate.clone() });
            Op::GuardBlock { test, expected, is_moved }
        }
        _ => return None,
    })
}

fn score_op(command: &ScoreCommand) -> Option<Op> {
    Some(match command {
        ScoreCommand::Set(target, value) => Op::Set { target: target.slot()?, value: *value },
        ScoreCommand::Add(target, amount) => Op::AddConstant { target: target.slot()?, amount: *amount },
        ScoreCommand::Remove(target, amount) => {
            Op::AddConstant { target: target.slot()?, amount: amount.wrapping_neg() }
        }
        ScoreCommand::Operate(_, Operation::Swap, _) | ScoreCommand::Get(_) => return None,
        ScoreCommand::Operate(target, operation, source) => {
            Op::Operate { target: target.slot()?, operation: *operation, source: source.slot()? }
        }
    })
}

/// Compiled packs keep their stacks and macro arguments in storages, and so move numbers to and fro.
fn transfer(store: &Store, command: &Command) -> Option<Op> {
    match command {
        _ if store.takes_success() => None,
        Command::Data(command) => {
            let (score, (storage, path, scale)) = (store.slot()?, command.as_storage_get()?);
            Some(Op::Load(Box::new(Load { score, storage, path: path.clone(), scale })))
        }
        Command::Score(ScoreCommand::Get(score)) => {
            let (score, (storage, number)) = (score.slot()?, store.in_storage()?);
            Some(Op::Save(Box::new(Save { score, storage, number: number.clone() })))
        }
        _ => None,
    }
}
