//! Looks through the points of a run for one to stop at.

use std::cmp::Ordering;
use std::ops::ControlFlow;
use std::sync::Arc;

use dps_diagnostic::Diagnostic;
use dps_engine::machine::rewind::{Inspector, Point, PointKind};
use dps_rules::context::Channel;

use crate::breakpoints::{Breakpoints, Hit, Tally};
use crate::timeline::{Interrupts, Position};

/// How many lines for the console one chain may give. The rest are counted.
const MAX_MESSAGES: usize = 10_000;

/// Where to stop, besides at a breakpoint.
#[derive(Clone, Debug)]
pub(crate) enum Goal {
    Breakpoint,
    /// At the first line of a file, or of any.
    Entry(Option<String>),
    /// At any line or branch.
    Step,
    /// At one that is no deeper.
    Over {
        depth: usize,
    },
    /// At one that is less deep. From the top, that is in a later chain.
    Out {
        depth: usize,
        chain: usize,
    },
}

/// How deep a point is. A branch counts as a call from its line.
pub(crate) fn depth(point: &Point) -> usize {
    point.lines.last().map_or(0, |line| line.depth) + usize::from(matches!(point.kind, PointKind::Branch))
}

fn is_step(point: &Point) -> bool {
    matches!(point.kind, PointKind::Line | PointKind::Branch)
        && point.lines.last().is_some_and(|line| !line.is_probe)
}

impl Goal {
    fn is_reached(&self, point: &Point, at: Position) -> bool {
        is_step(point)
            && match self {
                Self::Breakpoint => false,
                Self::Entry(None) | Self::Step => true,
                Self::Entry(Some(file)) => {
                    point.lines.last().is_some_and(|it| it.file.as_deref() == Some(file))
                }
                Self::Over { depth: limit } => depth(point) <= *limit,
                Self::Out { depth: 1, chain } => depth(point) == 1 && at.chain > *chain,
                Self::Out { depth: limit, .. } => depth(point) < *limit,
            }
    }
}

/// Why a search ended at a point.
#[derive(Clone, Debug)]
pub(crate) enum Cause {
    Goal,
    Hit(Hit),
    /// Something else needs doing, after which the search can go on from there.
    Interrupt,
}

/// A line for the debug console.
#[derive(Debug)]
pub(crate) enum Message {
    Output(String),
    Warning(String),
    Log(String),
}

/// One pass forwards over some points, through one chain after another.
pub(crate) struct Search {
    pub(crate) goal: Goal,
    pub(crate) breakpoints: Arc<Breakpoints>,
    pub(crate) tally: Tally,
    /// The last point that the tally has counted.
    pub(crate) counted: Option<Position>,
    /// Points up to this one are only counted.
    pub(crate) after: Option<Position>,
    /// If it is given, the last stop before it is wanted, and otherwise the first.
    pub(crate) before: Option<Position>,
    /// The furthest point whose outputs the client has had.
    pub(crate) furthest: Option<Position>,
    pub(crate) interrupts: Interrupts,
    pub(crate) chain: usize,
    /// The last point after `after` that was looked at.
    pub(crate) last: Option<Position>,
    pub(crate) found: Option<(Position, Cause)>,
    /// Whether it was interrupted where it could not stop.
    pub(crate) is_given_up: bool,
    pub(crate) messages: Vec<Message>,
    pub(crate) unlisted_messages: usize,
}

impl Search {
    pub(crate) fn new(goal: Goal, breakpoints: Arc<Breakpoints>, interrupts: Interrupts) -> Self {
        Self {
            goal,
            breakpoints,
            tally: Tally::default(),
            counted: None,
            after: None,
            before: None,
            furthest: None,
            interrupts,
            chain: 0,
            last: None,
            found: None,
            is_given_up: false,
            messages: Vec::new(),
            unlisted_messages: 0,
        }
    }

    fn tell(&mut self, message: impl FnOnce() -> Message) {
        if self.messages.len() < MAX_MESSAGES {
            self.messages.push(message())
        } else {
            self.unlisted_messages += 1
        }
    }

    fn tell_news(&mut self, point: &Point) {
        for output in
            point.outputs().filter(|output| !matches!(output.channel, Channel::Data | Channel::Warning))
        {
            self.tell(|| Message::Output(format!("[{}] {}", output.channel, output.text)));
        }
        if let (PointKind::Warning(fault), Some(line)) = (point.kind, point.lines.last()) {
            let (file, line) = (line.file.as_deref().map(Into::into), line.line);
            self.tell(|| Message::Warning(Diagnostic { file, line, ..fault.unplaced() }.to_string()));
        }
    }
}

impl Inspector for Search {
    fn inspect(&mut self, point: &Point) -> ControlFlow<()> {
        let at = Position { chain: self.chain, point: point.number };
        if self.before.is_some_and(|before| at >= before) {
            return ControlFlow::Break(());
        }
        let (mut log, is_forward) = (Vec::new(), self.before.is_none());
        let hit = match Some(at).cmp(&self.counted) {
            Ordering::Less => None,
            Ordering::Equal => {
                self.breakpoints.prime(point, &mut self.tally);
                None
            }
            Ordering::Greater => self.breakpoints.hit(point, &mut self.tally, &mut log),
        };
        let is_new = Some(at) > self.after;
        if is_forward && Some(at) > self.furthest {
            self.furthest = Some(at);
            self.tell_news(point);
        }
        if is_forward && is_new {
            self.last = Some(at);
            log.into_iter().for_each(|text| self.tell(|| Message::Log(text)));
        }
        let mut cause =
            hit.map(Cause::Hit).or(self.goal.is_reached(point, at).then_some(Cause::Goal)).filter(|_| is_new);
        if cause.is_none() && self.interrupts.check().is_err() {
            self.is_given_up = !(is_forward && is_new);
            cause = (is_step(point) && !self.is_given_up).then_some(Cause::Interrupt);
        }
        let is_over = self.is_given_up || is_forward && cause.is_some();
        if let Some(cause) = cause {
            self.found = Some((at, cause));
        }
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
