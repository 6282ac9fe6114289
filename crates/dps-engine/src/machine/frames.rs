//! The stack of running functions.

use std::ops::Deref;

use dps_diagnostic::StackFrame;
use dps_diagnostic::{DiagnosticCode, Fault};
use dps_nbt::Compound;
use dps_rules::context::{Completion, Source};
use dps_rules::context::{MAX_RECORDED_FRAMES, Origin};

use super::macros::Instance;
use super::{Halt, Host, Machine, Runtime};
use crate::commands::line::Line;
use crate::compile::{Body, Code, Function, FunctionLine};
use crate::observe::coverage::CoverageCounts;

/// How many unfinished functions fit on the stack. The game's only limit is its memory.
pub(crate) const MAX_FRAMES: usize = 1 << 21;

/// Up to this depth, callers that have nothing left to do are kept for the sake of call stacks.
const FRAMES_KEPT_WHOLE: usize = 1 << 12;

/// What a frame does when it is innermost again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum FrameState {
    /// Starts its next line.
    Running,
    /// Returns its callee's answer, as `return run function` does.
    Forwarding,
    /// Hands its callee's answer to its line's only store, which is the last of [`Machine::stores`].
    Storing { store: u32, is_returning: bool },
    /// Starts the next of [`Machine::calls`], of which those from `first_call` on are its line's. Nothing needs their answers.
    Calling { first_call: u32 },
    /// Resumes the innermost of [`Machine::waiting`].
    Waiting,
}

pub(super) struct Frame<'a> {
    pub(super) function: &'a Function,
    pub(super) code: &'a Code,
    pub(super) instance: Option<Box<Instance>>,
    pub(super) source: Source,
    /// The first instruction of the next line.
    pub(super) pc: u32,
    pub(super) state: FrameState,
}

/// The running functions, the innermost last.
///
/// A frame that has ended keeps its place, and the next is written over it field by field. One that was put together
/// elsewhere would be copied in wider pieces than it was written in, which stalls the processor for longer than a call takes.
#[derive(Default)]
pub(super) struct Frames<'a> {
    places: Vec<Frame<'a>>,
    len: usize,
    /// How many calls the innermost frame [stands for](Self::fold) besides its own. Only the stream leaves any.
    folded: usize,
}

impl<'a> Deref for Frames<'a> {
    type Target = [Frame<'a>];

    fn deref(&self) -> &[Frame<'a>] {
        &self.places[..self.len]
    }
}

impl<'a> Frames<'a> {
    #[inline(always)]
    pub(super) fn depth(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn innermost(&mut self) -> Option<&mut Frame<'a>> {
        self.places.get_mut(self.len.wrapping_sub(1))
    }

    /// Starts `function`, and gives its frame, which has yet to get its source and any instance.
    #[inline(always)]
    pub(super) fn push(&mut self, function: &'a Function, coverage: &mut CoverageCounts) -> &mut Frame<'a> {
        coverage.count_calls(function, 1);
        self.unfold();
        if self.len == self.places.len() {
            self.add_place(function);
        }
        let frame = &mut self.places[self.len];
        (frame.function, frame.code, frame.pc, frame.state) =
            (function, function.code(), 0, FrameState::Running);
        self.len += 1;
        frame
    }

    /// The same for a call that is ready.
    #[inline(always)]
    pub(super) fn enter(&mut self, entry: Entry<'a>, coverage: &mut CoverageCounts) {
        let frame = self.push(entry.function, coverage);
        frame.source = entry.source;
        if let Some(instance) = entry.instance {
            frame.instance = Some(instance);
        }
    }

    /// Lets the innermost frame serve for a call of its own function that ends its last line, which is how packs loop.
    ///
    /// The caller's frame would only be there for call stacks, so it is made when another route or another call needs it.
    #[inline(always)]
    pub(super) fn fold(&mut self) -> Option<&mut Frame<'a>> {
        self.folded += 1;
        self.innermost()
    }

    #[inline(always)]
    pub(super) fn is_folded(&self) -> bool {
        self.folded > 0
    }

    #[inline(always)]
    pub(super) fn unfold(&mut self) {
        if self.is_folded() {
            self.add_callers();
        }
    }

    #[inline(never)]
    fn add_callers(&mut self) {
        let Some(&mut Frame { function, code, source, pc, state, .. }) = self.innermost() else { return };
        let (first, last) = (self.len - 1, self.len - 1 + std::mem::take(&mut self.folded));
        while self.places.len() <= last {
            self.add_place(function);
        }
        for frame in &mut self.places[first..=last] {
            (frame.function, frame.code, frame.source) = (function, code, source);
            (frame.pc, frame.state) = (code.instructions.len() as u32 - 1, FrameState::Running);
        }
        (self.places[last].pc, self.places[last].state, self.len) = (pc, state, last + 1);
    }

    #[cold]
    fn add_place(&mut self, function: &'a Function) {
        let (code, source, state) = (function.code(), Source::SERVER, FrameState::Running);
        self.places.push(Frame { function, code, instance: None, source, pc: 0, state });
    }

    /// Ends the innermost frame, wherever it is.
    #[inline(always)]
    pub(super) fn leave(&mut self, runtime: &mut Runtime) {
        if let Some(frame) = self.innermost().filter(|frame| !frame.is_at_end()) {
            runtime.coverage.count_exit(frame.function, frame.lines_started());
        }
        self.pop(runtime);
    }

    /// The same, for one that has run all its lines.
    #[inline(always)]
    pub(super) fn pop(&mut self, runtime: &mut Runtime) {
        let Some(frame) = self.innermost() else { return };
        if let Some(instance) = frame.instance.take() {
            runtime.macros.recycle(frame.function.index, instance);
        }
        (self.len, self.folded) = (self.len - 1, 0);
    }

    /// The innermost frame stays, because it is the one that is calling.
    fn drop_redundant(&mut self, runtime: &mut Runtime) {
        let count = std::mem::take(&mut self.len);
        for next in 0..count {
            self.places.swap(self.len, next);
            self.len += 1;
            if matches!(&**self, [.., caller, frame] if next + 1 < count && frame.is_redundant_under(caller))
            {
                self.leave(runtime);
            }
        }
    }
}

impl<'a> Frame<'a> {
    /// The line that started last.
    #[inline]
    pub(super) fn line(&self) -> Option<&'a FunctionLine> {
        self.function.lines.get(self.lines_started().checked_sub(1)?)
    }

    #[inline]
    pub(super) fn lines_started(&self) -> usize {
        self.code.instructions.get(self.pc as usize).map_or(0, |next| next.line as usize)
    }

    #[inline]
    pub(super) fn is_at_end(&self) -> bool {
        self.pc as usize + 1 == self.code.instructions.len()
    }

    /// That of [`Frame::line`].
    #[inline]
    pub(super) fn body(&self) -> Option<&'a Body> {
        self.code.bodies.get(self.lines_started().checked_sub(1)?)
    }

    /// A line of its function, with macro arguments filled in.
    #[inline(always)]
    pub(super) fn filled<'f>(&'f self, body: Option<&'f Body>) -> Option<&'f Line> {
        match body? {
            Body::Plain(line) => Some(line),
            Body::Macro(template) => Some(self.instance.as_ref()?.line(*template)),
        }
    }

    /// Moves past the next line.
    pub(super) fn step_over_line(&mut self) {
        self.pc = self.code.instructions[self.pc as usize].next_line;
    }

    /// The text of [`Frame::line`], with macro arguments filled in.
    pub(super) fn command(&self) -> String {
        self.line().map_or_else(String::new, |line| match (line.template(), &self.instance) {
            (Some(template), Some(instance)) => instance.text(&self.function.templates, template),
            _ => self.function.text_of(line).to_owned(),
        })
    }

    /// Whether the frame adds nothing to what its `caller` does with the answer that comes from further in.
    fn is_redundant_under(&self, caller: &Self) -> bool {
        let ends_without_answer = |frame: &Self| frame.state == FrameState::Running && frame.is_at_end();
        match self.state {
            FrameState::Forwarding => caller.state == FrameState::Forwarding || ends_without_answer(caller),
            _ => ends_without_answer(self) && ends_without_answer(caller),
        }
    }
}

/// A function that is ready to start.
pub(super) struct Entry<'a> {
    pub(super) function: &'a Function,
    pub(super) instance: Option<Box<Instance>>,
    pub(super) source: Source,
}

impl<'a> Entry<'a> {
    /// Fills in the function's macro lines, which the game does before any of it runs.
    #[inline]
    pub(super) fn new(
        host: &mut Host,
        function: &'a Function,
        arguments: Option<&Compound>,
        source: &Source,
    ) -> Result<Self, Box<Fault>> {
        let instance = if function.is_macro() {
            Some(Instance::bind(&mut host.runtime.macros, function, arguments)?.fill(host, function)?)
        } else {
            None
        };
        Ok(Self { function, instance, source: *source })
    }
}

impl<'a> Machine<'a> {
    #[inline(always)]
    pub(super) fn enter(&mut self, entry: Entry<'a>) -> Result<(), Halt> {
        if !entry.function.is_typed() {
            self.charge_command()?;
            if self.host.runtime.settings.skip_calls {
                self.returned = None;
                return Ok(());
            }
            if self.frames.len() >= self.frame_capacity {
                self.make_room()?;
            }
        }
        self.frames.enter(entry, &mut self.host.runtime.coverage);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn leave(&mut self, answer: Option<Completion>) {
        self.returned = answer;
        self.frames.leave(self.host.runtime);
    }

    /// Checks the limits on depth, and says when to look again.
    ///
    /// A function that calls itself in its last line is the way to write a loop, and the game runs it in constant
    /// memory. So do we, by dropping the frames that have nothing left to do whenever the stack has doubled.
    #[cold]
    fn make_room(&mut self) -> Result<(), Halt> {
        let limit = self.host.runtime.settings.limits.max_function_depth;
        let typed = self.frames.first().is_some_and(|outermost| outermost.function.is_typed());
        let allowed = usize::try_from(limit).unwrap_or(usize::MAX).saturating_add(typed.into());
        if allowed <= MAX_FRAMES {
            self.frame_capacity = allowed;
        } else {
            if self.frames.len() >= FRAMES_KEPT_WHOLE {
                self.frames.drop_redundant(self.host.runtime);
            }
            let is_crowded = self.frames.len() > MAX_FRAMES / 8 * 7;
            self.frame_capacity =
                if is_crowded { 0 } else { (self.frames.len() * 2).clamp(FRAMES_KEPT_WHOLE, MAX_FRAMES) };
        }
        if self.frames.len() < self.frame_capacity {
            return Ok(());
        }
        let depth = self.frames.len() - usize::from(typed);
        let fault = Fault::new(
            DiagnosticCode::SandboxLimit,
            format_args!("functions are nested {depth} deep, which is the limit"),
        );
        Err(self.raise(&if allowed <= MAX_FRAMES {
            fault.with_hint("raise `maxFunctionDepth` (`--max-function-depth`); the game has no such limit")
        } else {
            fault.with_hint("look for a recursion that never ends")
        }))
    }
}

/// The running line.
pub(super) fn origin(frames: &[Frame]) -> Option<Origin> {
    let frame = frames.last()?;
    Some(Origin::new(frame.function.file.clone(), frame.line()?.number, frame.command(), call_stack(frames)))
}

pub(super) fn call_stack(frames: &[Frame]) -> Vec<StackFrame> {
    let innermost = &frames[frames.len().saturating_sub(MAX_RECORDED_FRAMES)..];
    // Each output and trace keeps one, so it has no room to spare.
    let mut stack = Vec::with_capacity(innermost.iter().filter(|frame| frame.function.id.is_some()).count());
    stack.extend(innermost.iter().filter_map(|frame| {
        let line = frame.line().and_then(|line| line.number);
        Some(StackFrame { id: frame.function.id.clone()?, file: frame.function.file.clone(), line })
    }));
    stack
}
