//! Moves through a run, forwards and backwards.

use std::sync::Arc;

use crate::breakpoints::{Breakpoints, Hit, Tally};
use crate::program::{Ending, Program};
use crate::search::{Cause, Goal, Message, Search};
use crate::stop::Stop;
use crate::timeline::{Interrupted, Interrupts, Position, Timeline};

/// A way to move.
#[derive(Clone, Debug)]
pub(crate) enum Move {
    Forward(Goal),
    StepBack,
    ReverseContinue,
}

/// Where a move has led.
pub(crate) enum Arrival {
    Stopped(Cause),
    /// There is nothing earlier to go back to.
    Start,
    Ended,
}

pub(crate) struct Debugger {
    pub(crate) program: Arc<dyn Program>,
    timeline: Timeline,
    breakpoints: Arc<Breakpoints>,
    /// `None` before the first point.
    position: Option<Position>,
    pub(crate) stop: Option<Stop>,
    /// The furthest point that was ever reached.
    furthest: Option<Position>,
    /// Where the last few steps forwards began, so that a step back undoes one, whatever its kind.
    trail: Vec<Position>,
    /// The hits up to a position.
    tally: (Option<Position>, Tally),
}

impl Debugger {
    pub(crate) fn new(program: Arc<dyn Program>, interrupts: Interrupts) -> Self {
        let timeline = Timeline::new(program.clone(), interrupts);
        let (breakpoints, trail, tally) = Default::default();
        Self { program, timeline, breakpoints, position: None, stop: None, furthest: None, trail, tally }
    }

    pub(crate) fn set_breakpoints(&mut self, breakpoints: Breakpoints) {
        (self.breakpoints, self.tally) = (breakpoints.into(), Default::default());
    }

    pub(crate) fn ending(&self) -> Option<&Ending> {
        self.timeline.ending()
    }

    pub(crate) fn step_over(&self) -> Goal {
        Goal::Over { depth: self.stop.as_ref().map_or(usize::MAX, |stop| stop.depth) }
    }

    pub(crate) fn step_out(&self) -> Goal {
        let chain = self.position.map_or(0, |position| position.chain);
        Goal::Out { depth: self.stop.as_ref().map_or(usize::MAX, |stop| stop.depth), chain }
    }

    /// Must be called once for each move that the client asks for, however often that is interrupted.
    pub(crate) fn begin(&mut self, way: &Move) {
        match way {
            Move::Forward(Goal::Breakpoint) | Move::ReverseContinue => self.trail.clear(),
            Move::Forward(_) => self.trail.extend(self.position),
            Move::StepBack => {}
        }
    }

    /// Lines for the console go to `tell`. After an interruption, the same move goes on from where it has come.
    pub(crate) fn go(&mut self, way: &Move, tell: &mut dyn FnMut(Message)) -> Result<Arrival, Interrupted> {
        if self.timeline.interrupts.cancellation.is_requested() {
            self.timeline.finish();
            return Ok(Arrival::Ended);
        }
        let found = match way {
            Move::Forward(goal) => return self.forward(goal.clone(), tell),
            Move::StepBack => self.last_step()?.map(|position| (position, Cause::Goal)),
            Move::ReverseContinue => self.last_hit()?,
        };
        let (position, arrival) = match found {
            Some((position, cause)) => (Some(position), Arrival::Stopped(cause)),
            None => (self.first_step()?, Arrival::Start),
        };
        position.into_iter().try_for_each(|position| self.visit(position))?;
        self.trail.retain(|&earlier| Some(earlier) < position);
        Ok(arrival)
    }

    fn search(&self, goal: Goal, breakpoints: Arc<Breakpoints>) -> Search {
        Search::new(goal, breakpoints, self.timeline.interrupts.clone())
    }

    fn forward(&mut self, goal: Goal, tell: &mut dyn FnMut(Message)) -> Result<Arrival, Interrupted> {
        let (counted, tally) = match &self.tally {
            _ if !self.breakpoints.count_hits() => (self.position, Tally::default()),
            (counted, tally) if *counted <= self.position => (*counted, tally.clone()),
            _ => Default::default(),
        };
        let (after, furthest, chain) = (self.position, self.furthest, counted.map_or(0, |at| at.chain));
        let mut search =
            Search { counted, tally, after, furthest, chain, ..self.search(goal, self.breakpoints.clone()) };
        while search.found.is_none() {
            let chain =
                match self.timeline.interrupts.check().and_then(|()| self.timeline.chain(search.chain)) {
                    Ok(Some(chain)) => chain,
                    Ok(None) => return Ok(self.end(search.chain)),
                    Err(interrupted) => {
                        search.found = Some((search.last.ok_or(interrupted)?, Cause::Interrupt));
                        break;
                    }
                };
            search = chain.replay(search);
            self.furthest = search.furthest;
            search.messages.drain(..).for_each(&mut *tell);
            if let count @ 1.. = std::mem::take(&mut search.unlisted_messages) {
                tell(Message::Log(format!("({count} more messages)")));
            }
            if search.is_given_up {
                return Err(Interrupted);
            }
            search.chain += 1;
        }
        let Some((position, cause)) = search.found else { return Ok(Arrival::Ended) };
        self.visit(position)?;
        self.tally = (Some(position), search.tally);
        Ok(Arrival::Stopped(cause))
    }

    /// A failure that no command raised is shown at the end, once.
    fn end(&mut self, chain: usize) -> Arrival {
        let is_due = self.breakpoints.on_failures && !self.stop.as_ref().is_some_and(|stop| stop.is_error);
        let stop =
            self.ending().filter(|_| is_due).and_then(|ending| Stop::at_failure(ending, self.program.file()));
        (self.position, self.stop) = (Some(Position { chain, point: 0 }), stop);
        if self.stop.is_some() { Arrival::Stopped(Cause::Hit(Hit::Failure)) } else { Arrival::Ended }
    }

    fn visit(&mut self, position: Position) -> Result<(), Interrupted> {
        self.stop = self.timeline.chain(position.chain)?.and_then(|chain| Stop::at(chain, position.point));
        self.position = Some(position);
        Ok(())
    }

    fn last_step(&mut self) -> Result<Option<Position>, Interrupted> {
        let (Some(before), None) = (self.position, self.trail.last()) else {
            return Ok(self.trail.last().copied());
        };
        for chain in (0..=before.chain).rev() {
            let end = before.min(Position { chain: chain + 1, point: 0 });
            if let Some((position, _)) =
                self.last_between(chain, end, self.search(Goal::Step, Arc::default()))?
            {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    fn last_hit(&mut self) -> Result<Option<(Position, Cause)>, Interrupted> {
        let Some(before) = self.position else { return Ok(None) };
        let hits = |debugger: &Self| debugger.search(Goal::Breakpoint, debugger.breakpoints.clone());
        let first_kept = self.timeline.first_kept();
        if first_kept > 0
            && !self.breakpoints.count_hits()
            && let Some(found) = self.last_between(first_kept, before, hits(self))?
        {
            return Ok(Some(found));
        }
        self.last_between(0, before, hits(self))
    }

    fn first_step(&mut self) -> Result<Option<Position>, Interrupted> {
        let mut search = self.search(Goal::Step, Arc::default());
        while let (None, Some(chain)) = (&search.found, self.timeline.chain(search.chain)?) {
            search = chain.replay(search);
            search.chain += 1;
        }
        Ok(search.found.map(|(position, _)| position))
    }

    /// The last stop of `search` from the start of `chain` up to `before`.
    fn last_between(
        &mut self,
        chain: usize,
        before: Position,
        search: Search,
    ) -> Result<Option<(Position, Cause)>, Interrupted> {
        let mut search = Search { chain, before: Some(before), ..search };
        while (Position { chain: search.chain, point: 0 }) < before
            && let Some(chain) = self.timeline.chain(search.chain)?
        {
            search = chain.replay(search);
            if search.is_given_up {
                return Err(Interrupted);
            }
            search.chain += 1;
        }
        Ok(search.found)
    }
}
