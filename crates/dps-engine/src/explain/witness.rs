//! What one replay records: a tally of every line, the changes of some facts, and a close look at some lines.

use std::cmp::Reverse;
use std::sync::Arc;

use dps_pack::resources::FunctionId;
use dps_rules::context::{Failure, Server, Source};
use dps_world::World;
use rustc_hash::FxHashMap;

use super::fact::{Fact, Sight, Value, on_copy};
use super::outline::Outline;
use super::{condition, words};
use crate::compile::{Function, FunctionLine};

/// How many different lines are remembered of those that changed a fact.
const MAX_WRITERS: usize = 4;
/// How many of a line's callers are.
const MAX_CALLERS: usize = 16;
/// How many of a line's branches are.
const MAX_SOURCES: usize = 8;
/// A line is looked at this many times, and then ever more seldom.
const FREE_LOOKS: u64 = 256;
/// How many bytes of watched NBT a replay compares, before it gives those facts up.
const MAX_COMPARED: u64 = 1 << 28;

/// The count of the lines that have started, which is the same in every replay.
pub(super) type Step = u64;

/// A line of a function or of the test.
pub(super) type LineKey = (FunctionId, u32);

/// Where a line is written. That of a command block or a click has a label and no number.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spot {
    pub(super) function: FunctionId,
    pub(super) file: Option<Arc<str>>,
    pub(super) line: Option<u32>,
    is_probe: bool,
}

impl Spot {
    pub(crate) fn of(function: &Function, line: &FunctionLine) -> Self {
        Self {
            function: function.index,
            file: function.file.clone(),
            line: line.number,
            is_probe: function.is_probe,
        }
    }

    pub(super) fn key(&self) -> Option<LineKey> {
        Some((self.function, self.line.filter(|_| !self.is_probe)?))
    }
}

/// What the machine can tell of its innermost line.
pub(crate) struct Running<'r, 'a> {
    pub(crate) server: &'r Server<'a>,
    /// `None` before the test's first line.
    pub(crate) tick: Option<u32>,
    /// Gives its text, with macro arguments filled in.
    pub(crate) command: &'r dyn Fn() -> String,
}

/// One time that a line ran.
#[derive(Clone, Debug)]
pub(super) struct Visit {
    pub(super) step: Step,
    pub(super) tick: Option<u32>,
    /// The line and then its callers. It is empty for what the game did by itself.
    pub(super) stack: Vec<Spot>,
    pub(super) command: String,
    /// The command of the block or the click that it ran for.
    pub(super) stored_command: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Change {
    pub(super) visit: Visit,
    pub(super) before: Value,
    pub(super) after: Value,
    /// The line's context, if it had just one.
    pub(super) source: Option<Source>,
    /// How many changes that line has made.
    pub(super) count: u64,
}

impl Change {
    /// Whether a function made it, or a command that one has put in a block or a click.
    pub(super) fn is_by_pack(&self) -> bool {
        self.visit.stack.first().is_some_and(|spot| spot.function != FunctionId::TYPED || spot.line.is_none())
    }
}

/// A fact, up to a step.
#[derive(Clone, Debug)]
pub(super) struct Watch {
    pub(super) fact: Fact,
    pub(super) until: Step,
    value: Option<Value>,
    /// The last change of each of the last few writers, latest first.
    pub(super) changes: Vec<Change>,
    /// Whether it grew too costly to follow, so that `changes` may lack the last.
    pub(super) is_given_up: bool,
}

impl Watch {
    pub(super) fn new(fact: Fact, until: Step) -> Self {
        Self { fact, until, value: None, changes: Vec::new(), is_given_up: false }
    }

    fn add(&mut self, mut change: Change) {
        let same = self.changes.iter().position(|it| it.visit.stack.first() == change.visit.stack.first());
        change.count += same.map_or(0, |index| self.changes.remove(index).count);
        self.changes.insert(0, change);
        self.changes.truncate(MAX_WRITERS);
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub(super) starts: u64,
    /// How often it got as far as its last command.
    pub(super) runs: u64,
    pub(super) successes: u64,
    pub(super) last_start: Step,
    pub(super) last_run: Step,
}

/// A close look at a line, from a step on.
#[derive(Clone, Debug, Default)]
pub(super) struct Study {
    pub(super) since: Step,
    looks: u64,
    /// The time that it came nearest to running, and did not.
    pub(super) stop: Option<Stop>,
    /// The last time that it ran.
    pub(super) run: Option<Run>,
}

impl Study {
    pub(super) fn since(since: Step) -> Self {
        Self { since, ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Stop {
    pub(super) visit: Visit,
    pub(super) stage: usize,
    pub(super) subcommand: String,
    pub(super) sight: Sight,
}

#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) visit: Visit,
    pub(super) source: Source,
    /// Who ran it, and where, in words.
    pub(super) context: String,
    /// The last condition that it passed, and what that saw.
    pub(super) guard: Option<(String, Sight)>,
    /// What its command read, or why that found nothing to act on.
    pub(super) reading: Result<Sight, Sight>,
    pub(super) failure: Option<String>,
}

#[derive(Clone, Debug)]
struct OpenLine {
    spot: Spot,
    step: Step,
    /// The branches that came to each subcommand, if the line is being studied this time.
    stages: Option<Vec<Vec<Source>>>,
    source: Option<Source>,
    /// That of a line which may start a chain of its own, during which the machine cannot tell it.
    command: Option<String>,
}

/// Follows one replay, through all its chains.
#[derive(Clone, Debug, Default)]
pub struct Witness {
    pub(super) watches: Vec<Watch>,
    pub(super) studies: FxHashMap<LineKey, Study>,
    pub(super) tallies: FxHashMap<LineKey, Tally>,
    /// Outermost first.
    open: Vec<OpenLine>,
    step: Step,
    compared: u64,
}

impl Witness {
    /// Whether it has nothing to watch and no line to study.
    pub(super) fn is_idle(&self) -> bool {
        self.watches.is_empty() && self.studies.is_empty()
    }

    pub(crate) fn running_lines(&self) -> usize {
        self.open.len()
    }

    pub(crate) fn start_line(&mut self, spot: Spot, running: &Running) {
        self.step += 1;
        let mut stages = None;
        if let Some(key) = spot.key() {
            let tally = self.tallies.entry(key).or_default();
            (tally.starts, tally.last_start) = (tally.starts + 1, self.step);
            if let Some(study) = self.studies.get_mut(&key).filter(|study| study.since < self.step) {
                study.looks += 1;
                let stride = (study.looks.next_power_of_two() / FREE_LOOKS).max(1);
                stages = study.looks.is_multiple_of(stride).then(Vec::new);
            }
        }
        let command = (spot.function == FunctionId::TYPED).then(running.command);
        self.open.push(OpenLine { spot, step: self.step, stages, source: None, command });
    }

    pub(crate) fn reach_stage(&mut self, index: usize, sources: impl ExactSizeIterator<Item = Source>) {
        let stages = self.open.last_mut().and_then(|line| line.stages.as_mut());
        if let Some(stages) = stages.filter(|stages| stages.len() == index && sources.len() > 0) {
            stages.push(sources.take(MAX_SOURCES).collect());
        }
    }

    pub(crate) fn reach_tail(
        &mut self,
        mut sources: impl ExactSizeIterator<Item = Source>,
        running: &Running,
    ) {
        let Some(line) = self.open.last_mut() else { return };
        let first = sources.next();
        line.source = first.filter(|_| sources.len() == 0);
        let Some(key) = line.spot.key() else { return };
        if first.is_some() {
            let tally = self.tallies.entry(key).or_default();
            (tally.runs, tally.last_run) = (tally.runs + 1, line.step);
        }
        let (stages, executor) = (line.stages.take(), first.and_then(|source| source.entity));
        let is_its_turn = |watch: &&mut Watch| executor.is_some_and(|id| watch.fact == Fact::Turns(id));
        if let Some(watch) = self.watches.iter_mut().find(is_its_turn).filter(|watch| self.step < watch.until)
        {
            let visit = visit(&self.open, self.step, running.tick, (running.command)());
            watch.add(Change { visit, before: Value::Unset, after: Value::Unset, source: first, count: 1 });
        }
        let Some(stages) = stages else { return };
        let visit = visit(&self.open, self.step, running.tick, (running.command)());
        let Some(study) = self.studies.get_mut(&key) else { return };
        on_copy(running.server, |server| match first {
            Some(source) => study.run = Run::of(server, visit, &stages, &source),
            None => study.note_stop(server, visit, &stages),
        });
    }

    pub(crate) fn fail_branch(&mut self, failure: &Failure) {
        let Some(line) = self.open.last() else { return };
        let run = line.spot.key().and_then(|key| self.studies.get_mut(&key)?.run.as_mut());
        if let Some(run) = run.filter(|run| run.visit.step == line.step) {
            run.failure = Some(failure.reason().to_owned());
        }
    }

    pub(crate) fn succeed(&mut self) {
        if let Some(key) = self.open.last().and_then(|line| line.spot.key()) {
            self.tallies.entry(key).or_default().successes += 1;
        }
    }

    pub(crate) fn end_lines(&mut self, still_running: usize) {
        self.open.truncate(still_running);
    }

    /// Puts any change since the last look down to the innermost line.
    pub(crate) fn look(&mut self, running: &Running) {
        self.compare(running.server.world, running.tick, running.command);
    }

    /// Puts it down to the line around the chains, or if there is none, to the game.
    pub(crate) fn look_between_chains(&mut self, world: &World, tick: Option<u32>) {
        let command = self.open.last().and_then(|line| line.command.clone()).unwrap_or_default();
        self.compare(world, tick, &|| command.clone());
    }

    fn compare(&mut self, world: &World, tick: Option<u32>, command: &dyn Fn() -> String) {
        for watch in self.watches.iter_mut().filter(|watch| self.step < watch.until && !watch.is_given_up) {
            let after = watch.fact.read(world);
            if let Value::Nbt(tag) = &after {
                self.compared += tag.measure().size;
                watch.is_given_up = self.compared > MAX_COMPARED;
            }
            let Some(before) =
                watch.value.replace(after.clone()).filter(|before| before.differs_from(&after))
            else {
                continue;
            };
            let line = self.open.last();
            // Building the test's area and spawning its dummy is nobody's doing.
            if line.is_none() && tick.is_none() {
                continue;
            }
            let visit = visit(&self.open, line.map_or(self.step, |line| line.step), tick, command());
            watch.add(Change { visit, before, after, source: line.and_then(|it| it.source), count: 1 });
        }
    }
}

fn visit(open: &[OpenLine], step: Step, tick: Option<u32>, command: String) -> Visit {
    let stack = open.iter().rev().filter(|line| !line.spot.is_probe).take(1 + MAX_CALLERS);
    let stored = stack.clone().find(|line| line.spot.line.is_none());
    Visit {
        stored_command: stored.and_then(|line| line.command.clone()),
        step,
        tick,
        stack: stack.map(|line| line.spot.clone()).collect(),
        command,
    }
}

impl Study {
    fn note_stop(&mut self, server: &mut Server, visit: Visit, stages: &[Vec<Source>]) {
        let Some((stage, sources)) = stages.iter().enumerate().next_back() else { return };
        if self.stop.as_ref().is_some_and(|best| best.stage > stage) {
            return;
        }
        let outline = Outline::of(server.resources, &visit.command);
        let Some(part) = outline.part(stage) else { return };
        let (subcommand, sight) = (words::brief(part.text()), condition::of_stop(server, sources, part));
        let rank = |stage, sight: &Sight| (stage, Reverse(sight.distance));
        if self.stop.as_ref().is_none_or(|best| rank(best.stage, &best.sight) <= rank(stage, &sight)) {
            self.stop = Some(Stop { visit, stage, subcommand, sight });
        }
    }
}

impl Run {
    fn of(server: &mut Server, visit: Visit, stages: &[Vec<Source>], source: &Source) -> Option<Self> {
        let outline = Outline::of(server.resources, &visit.command);
        let guards = outline.parts().zip(stages);
        let guard =
            guards.filter(|(part, _)| matches!(part.words()[..], ["if" | "unless" | "on", ..])).last();
        let guard = guard.map(|(part, sources)| {
            (words::brief(part.text()), condition::of_stage(server, &sources[0], part, true))
        });
        let reading = condition::of_tail(server, source, outline.tail()?);
        Some(Self {
            source: *source,
            context: words::context(server.world, source),
            guard,
            reading,
            failure: None,
            visit,
        })
    }
}
