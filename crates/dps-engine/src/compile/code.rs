//! A function's lowered lines, and its stream of instructions.

use std::sync::Arc;

use super::batch::{Batch, MIN_BATCH_LINES};
use super::instruction::{Cost, Instruction, Op, Ops, fuse};
use crate::commands::line::Line;

#[derive(Debug)]
pub(crate) struct Code {
    /// One for each line.
    pub(crate) bodies: Box<[Body]>,
    /// The last is [`Op::End`].
    pub(crate) instructions: Box<[Instruction]>,
    /// The batch that holds every line, if one does. A call can run that without a frame.
    pub(crate) whole: Option<Arc<Batch>>,
}

#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Body {
    Plain(Line),
    /// An index into the function's templates.
    Macro(usize),
}

impl Code {
    pub(super) fn new(bodies: Box<[Body]>) -> Self {
        let fused: Vec<Ops> = bodies.iter().map(fuse).collect();
        let batches = find_batches(&fused);
        let whole =
            batches.first().map(|(_, batch)| batch).filter(|it| it.lines as usize == bodies.len()).cloned();
        let mut batches = batches.into_iter().peekable();
        let mut instructions =
            Vec::with_capacity(fused.iter().map(Ops::len).sum::<usize>() + batches.len() + 1);
        for (line, ops) in (0..).zip(fused) {
            let start = instructions.len();
            let batch = batches.next_if(|(first, _)| *first == line).map(|(_, batch)| {
                // Each command that it can count is one instruction.
                let end = start as u32 + 1 + batch.highest_cost;
                (Op::Batch { batch, end }, Cost::default())
            });
            let next_line = (start + usize::from(batch.is_some()) + ops.len()) as u32;
            let ops = batch.into_iter().chain(ops);
            instructions.extend(ops.map(|(op, cost)| Instruction { op, cost, line, next_line }));
        }
        count_repeated_calls(&mut instructions);
        let (line, next_line) = (bodies.len() as u32, instructions.len() as u32);
        instructions.push(Instruction { op: Op::End, cost: Cost::default(), line, next_line });
        Self { bodies, instructions: instructions.into(), whole }
    }

    pub(super) fn typed(line: Line) -> Self {
        let instruction = |op, line| Instruction { op, cost: Cost::default(), line, next_line: 1 };
        let instructions = Box::new([instruction(Op::Plain, 0), instruction(Op::End, 1)]);
        Self { bodies: Box::new([Body::Plain(line)]), instructions, whole: None }
    }

    /// Where the line starts that comes `count` lines after the one at `pc`.
    #[cold]
    pub(crate) fn skip_lines(&self, pc: u32, count: u32) -> u32 {
        (0..count).fold(pc, |pc, _| self.instructions[pc as usize].next_line)
    }
}

/// Each batch, after the index of its first line.
fn find_batches(fused: &[Ops]) -> Vec<(u32, Arc<Batch>)> {
    let (mut batches, mut first) = (Vec::new(), 0);
    while first < fused.len() {
        let batch = Batch::longest(fused[first..].iter().map(Ops::as_slice));
        let lines = batch.as_ref().map_or(1, |batch| batch.lines);
        let is_worthwhile = lines >= MIN_BATCH_LINES || lines as usize == fused.len();
        batches.extend(batch.filter(|_| is_worthwhile).map(|batch| (first as u32, Arc::new(batch))));
        first += lines as usize;
    }
    batches
}

fn count_repeated_calls(instructions: &mut [Instruction]) {
    let mut next = None;
    for Instruction { op, cost, .. } in instructions.iter_mut().rev() {
        let Op::Call { callee, times, .. } = op else {
            next = None;
            continue;
        };
        if let Some((call, later)) = next
            && call == (*callee, *cost)
        {
            *times = times.saturating_add(later);
        }
        next = Some(((*callee, *cost), *times));
    }
}
