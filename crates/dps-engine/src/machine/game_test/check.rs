//! The conditions of `assert` and `await`.

use dps_diagnostic::{DiagnosticCode, Fault, Gap, Subject as Blamed};
use dps_model::range::IntRange;
use dps_pack::{JavaPattern, PatternError};
use dps_rules::context::{Completion, Event, Failure, Fallible, Server, Source, count};
use dps_rules::query::select::Selector;
use dps_world::{ChunkPos, DimensionId, World};

use super::mismatch::{self, Mismatch};
use crate::commands::function::Callee;
use crate::commands::game_test::{Check, Subject};
use crate::commands::line::{Line, Stage, Tail};
use crate::compile::Program;
use crate::machine::{Findings, Host, run_probe};

/// The result of a check that is met, or why it is not.
pub(super) type Finding = Result<i32, Unmet>;

#[derive(Clone, Debug)]
pub(crate) struct Unmet {
    pub mismatch: Mismatch,
    /// What the sandbox had to guess at, so that in the game the check may be met.
    pub gap: Option<Fault>,
}

impl From<Mismatch> for Unmet {
    fn from(mismatch: Mismatch) -> Self {
        Self { mismatch, gap: None }
    }
}

impl Check {
    /// A condition that cannot be evaluated meets neither `assert` nor `assert not`. One that the sandbox cannot
    /// even guess at ends the test.
    pub(super) fn evaluate(&self, host: &mut Host, source: &Source) -> Fallible<Finding> {
        let earlier_events = host.server.books.events.len();
        let finding = match self.compare(host, source) {
            Err(fatal @ Failure::Fatal(_)) => return Err(fatal),
            Err(Failure::Unsupported(what)) => return Err(Failure::Fatal(Fault::unsupported(what).into())),
            Err(Failure::Error(fault)) if is_gap(&fault) => return Err(Failure::Fatal(fault)),
            Err(failure) => return Ok(Err(mismatch::of_error(failure.reason()).into())),
            Ok(finding) => finding,
        };
        let mut faults =
            host.server.books.events.iter().skip(earlier_events).filter_map(|event| match event {
                Event::Warning(fault) => Some(fault.clone()),
                Event::Unsupported(what) => Some(Fault::unsupported(what)),
                Event::Output(_) => None,
            });
        Ok(match finding {
            // A selector's predicate that does not exist only warns, and matches nothing.
            Ok(_)
                if !self.expected
                    && let Some(fault) = faults.find(is_absence) =>
            {
                Err(mismatch::of_error(&fault.message).into())
            }
            Ok(result) => Ok(result),
            Err(unmet) => Err(Unmet { gap: unmet.gap.or_else(|| faults.find(is_gap)), ..unmet }),
        })
    }

    /// What `matches` of the condition make of the check.
    fn judge(&self, matches: i32, describe: impl FnOnce() -> Fallible<Mismatch>) -> Fallible<Finding> {
        Ok(if (matches > 0) == self.expected { Ok(matches.max(1)) } else { Err(describe()?.into()) })
    }

    fn compare(&self, host: &mut Host, source: &Source) -> Fallible<Finding> {
        let expected = self.expected;
        match &self.subject {
            Subject::Condition(condition) if self.text.trim_start_matches("not ").starts_with("items ") => {
                let items = condition.matches(&mut host.server, source)?;
                self.judge(items, || Ok(mismatch::of_items(items, expected)))
            }
            Subject::Condition(condition) => self.judge(condition.matches(&mut host.server, source)?, || {
                mismatch::of_condition(&mut host.server, source, condition, expected)
            }),
            Subject::CarriedItems(condition) => {
                let items = match condition.matches(&mut host.server, source) {
                    Err(Failure::NoEffect(_)) => 0,
                    outcome => outcome?,
                };
                self.judge(items, || Ok(mismatch::of_items(items, expected)))
            }
            Subject::Inside(selector) => {
                let found = selector.select(&mut host.server, source)?;
                let area =
                    host.runtime.test.as_ref().and_then(|test| test.area).map(|area| area.inflated(1.0));
                let is_inside = |id| {
                    host.server
                        .world
                        .entity(id)
                        .zip(area)
                        .is_some_and(|(entity, area)| area.contains(entity.pos))
                };
                let inside = found.iter().filter(|&&id| is_inside(id)).count();
                self.judge(count(inside), || Ok(mismatch::of_entities_inside(inside, found.len(), expected)))
            }
            Subject::Loaded(coordinates) => {
                let chunk = ChunkPos::containing(source.resolve(host.server.world, coordinates).block());
                let is_loaded = is_loaded(&mut host.server, source.dimension, chunk);
                self.judge(is_loaded.into(), || Ok(mismatch::of_loading(expected)))
            }
            Subject::Chat { pattern, receivers } => {
                self.compare_chat(host, source, pattern.as_ref().map_err(bad_pattern)?, receivers.as_ref())
            }
            Subject::Function(callee) => {
                let is_true = has_functions(host.program, callee)? && {
                    let stages = Box::new([Stage::TestFunction { callee: callee.clone(), expected: true }]);
                    let line = Line::new(stages, Tail::Return(Completion::succeeded(1)));
                    !probe(host, source, line)?.outcomes.is_empty()
                };
                self.judge(is_true.into(), || Ok(mismatch::of_function(expected)))
            }
            Subject::Command(command, range) => self.compare_command(host, source, command, *range),
            Subject::Unmodelled(what) => Err(Failure::Unsupported(what)),
        }
    }

    fn compare_chat(
        &self,
        host: &mut Host,
        source: &Source,
        pattern: &JavaPattern,
        receivers: Option<&Selector>,
    ) -> Fallible<Finding> {
        const UNWORDED: &str = "the words of a death message that this could match";
        let receivers = receivers.map(|receivers| receivers.players(&mut host.server, source)).transpose()?;
        let chat = host.server.books.chat.as_ref().ok_or_else(no_test)?;
        let heard = || chat.heard(receivers.as_deref());
        let mut matching = Vec::new();
        for text in heard().flatten() {
            matching.extend(pattern.is_found_in(text).map_err(|error| bad_pattern(&error))?.then_some(text));
        }
        let is_doubtful = matching.is_empty() && heard().any(|text| text.is_none());
        let finding = self.judge(count(matching.len()), || {
            let shown = if self.expected { heard().flatten().collect() } else { matching.clone() };
            Ok(mismatch::of_chat(pattern, &shown, self.expected, host.program.resources.is_ward()))
        })?;
        if is_doubtful && finding.is_ok() {
            host.server.note_unsupported(UNWORDED);
        }
        Ok(finding.map_err(|unmet| Unmet { gap: is_doubtful.then(|| Fault::unsupported(UNWORDED)), ..unmet }))
    }

    fn compare_command(
        &self,
        host: &mut Host,
        source: &Source,
        line: &Line,
        range: Option<IntRange>,
    ) -> Fallible<Finding> {
        let Findings { outcomes, faults, reason } = probe(host, source, line.clone())?;
        for fault in faults {
            if is_gap(&fault) || is_absence(&fault) {
                return Err(fault.into());
            }
            if !self.expected && is_misspelt_objective(host.server.world, &fault) {
                host.server.warn(fault);
            }
        }
        let is_hit =
            |outcome: &Completion| range.map_or(outcome.success, |range| range.contains(outcome.result));
        let holds = !outcomes.is_empty() && outcomes.iter().all(is_hit);
        self.judge(holds.into(), || {
            let shown = outcomes.iter().position(|outcome| !is_hit(outcome)).unwrap_or(0);
            Ok(mismatch::of_command(&outcomes, shown, reason.as_deref(), range, self.expected))
        })
    }
}

pub(super) fn no_test() -> Failure {
    Failure::error("no test is running")
}

fn is_gap(fault: &Fault) -> bool {
    fault.gap == Some(Gap::Asked)
}

/// Whether a function or another resource is not there, which a test cannot have meant to find out.
fn is_absence(fault: &Fault) -> bool {
    matches!(fault.code, DiagnosticCode::UnknownFunction | DiagnosticCode::UnknownResource)
        || fault.code.is_load_error()
}

/// A test may well check that an objective is gone, but hardly one whose name is nearly another's.
fn is_misspelt_objective(world: &World, fault: &Fault) -> bool {
    let (DiagnosticCode::UnknownObjective, Blamed::Word(name)) = (fault.code, &fault.subject) else {
        return false;
    };
    dps_nbt::closest(name, world.objectives().map(|objective| objective.name())).is_some()
}

fn bad_pattern(error: &PatternError) -> Failure {
    match error {
        PatternError::Invalid(_) => Failure::error(error),
        PatternError::Unsupported(_) => Fault::new(DiagnosticCode::Unsupported, error).into(),
        PatternError::TooSlow => Failure::limit(error),
    }
}

/// Whether `callee` has any function to run. One that cannot run fails the test at once, even under `await`.
fn has_functions(program: &Program, callee: &Callee) -> Fallible<bool> {
    let runnable = callee.functions(&program.resources).and_then(|functions| {
        functions.iter().try_for_each(|&function| match program.loaded(function)? {
            function if function.is_macro() => {
                let message =
                    format!("`{}` needs macro arguments, and a condition gives it none", function.name());
                Err(Fault::new(DiagnosticCode::MacroArgument, message).about(function.name()).into())
            }
            _ => Ok(()),
        })
    });
    match runnable {
        Ok(()) => Ok(true),
        Err(Failure::NoEffect(_)) => Ok(false),
        Err(failure) => {
            Err(Failure::Fatal(Fault { code: DiagnosticCode::TestFailed, ..failure.into_fault() }.into()))
        }
    }
}

fn probe(host: &mut Host, source: &Source, line: Line) -> Fallible<Findings> {
    let probe = host.runtime.test.as_ref().ok_or_else(no_test)?.part_of_line(line);
    run_probe(host, &probe, source)
}

/// Commands reach every position here, but on Ward's server only forced chunks and those near a player are loaded.
fn is_loaded(server: &mut Server, dimension: DimensionId, chunk: ChunkPos) -> bool {
    /// The least and the greatest distance, in chunks, that a server can be set to simulate around a player.
    const SIMULATED: [u32; 2] = [2, 32];
    if server.world.is_chunk_forced(dimension, chunk) {
        return true;
    }
    let players = server.world.player_ids().keys().filter_map(|&id| server.world.entity(id));
    let distances = players.filter(|player| player.dimension == dimension).map(|player| {
        let own = ChunkPos::containing(player.pos.block());
        own.x.abs_diff(chunk.x).max(own.z.abs_diff(chunk.z))
    });
    let Some(distance) = distances.min().filter(|&distance| distance <= SIMULATED[1]) else { return false };
    if distance > SIMULATED[0] {
        server.note_unsupported("how far from a player chunks are loaded");
    }
    true
}
