//! The conditions of `assert` and `await`.

use dps_diagnostic::{Fault, Subject as Blamed};
use dps_model::coordinates::Coordinates;
use dps_model::range::IntRange;
use dps_pack::{JavaPattern, PatternError};
use dps_world::{ChunkPos, World};
use smol_str::SmolStr;

use super::mismatch::{self, Mismatch};
use crate::commands::execute::Condition;
use crate::commands::function::Callee;
use crate::lower::{Args, Lowered, Unmodelled};
use crate::machine::{Findings, Line, Stage, Tail, run_probe};
use crate::outcome::{Completion, Failure, Fallible, count};
use crate::program::{Body, Function, Program};
use crate::runtime::Event;
use crate::select::Selector;
use crate::server::{Server, Source};
use crate::{DiagnosticCode, Gap};

/// A condition, and whether it must hold or not.
#[derive(Debug)]
pub(super) struct Check {
    subject: Subject,
    expected: bool,
}

#[derive(Debug)]
enum Subject {
    Condition(Condition),
    /// `items entity`, for which the mods take an empty selection as no items.
    CarriedItems(Condition),
    /// A selected entity is in the test's area, or within a block of it.
    Inside(Selector),
    Loaded(Coordinates),
    Chat {
        pattern: Result<JavaPattern, PatternError>,
        receivers: Option<Selector>,
    },
    Function(Callee),
    /// In every branch, a command succeeds or, given a range, has its result in it.
    Command(Function, Option<IntRange>),
    Unmodelled(&'static str),
}

/// The result of a check that is met, or why it is not.
pub(super) type Finding = Result<i32, Unmet>;

#[derive(Clone, Debug)]
pub(super) struct Unmet {
    pub(super) mismatch: Mismatch,
    /// What the sandbox had to guess at, so that in the game the check may be met.
    pub(super) gap: Option<Fault>,
}

impl From<Mismatch> for Unmet {
    fn from(mismatch: Mismatch) -> Self {
        Self { mismatch, gap: None }
    }
}

impl Subject {
    fn lower(args: &mut Args) -> Lowered<Self> {
        Ok(if args.eat("chat") {
            Self::Chat { pattern: JavaPattern::new(&args.take::<SmolStr>()?), receivers: args.optional()? }
        } else if args.eat("run") {
            Self::Command(args.rest_as_probe()?, None)
        } else if args.eat("result") {
            let range = args.take()?;
            args.word()?;
            Self::Command(args.rest_as_probe()?, Some(range))
        } else if args.eat("function") {
            Self::Function(args.take()?)
        } else if args.eat("loaded") {
            Self::Loaded(args.take()?)
        } else if args.rest_as_written().starts_with("items entity ") {
            Self::CarriedItems(Condition::lower(args)?)
        } else {
            match Condition::lower(args)? {
                Condition::Entity(selector) if args.eat("inside") => Self::Inside(selector),
                condition => Self::Condition(condition),
            }
        })
    }
}

impl Check {
    /// A condition that is not modelled stays a check, because as a command it would count as a success.
    pub(super) fn lower(args: &mut Args) -> Self {
        let expected = !args.eat("not");
        let subject = Subject::lower(args).unwrap_or_else(|Unmodelled(what)| {
            args.skip_rest();
            Subject::Unmodelled(what)
        });
        Self { subject, expected }
    }

    /// A condition that cannot be evaluated meets neither `assert` nor `assert not`. One that the sandbox cannot
    /// even guess at ends the test.
    pub(super) fn evaluate(&self, server: &mut Server, source: &Source) -> Fallible<Finding> {
        let earlier_events = server.runtime.events.len();
        let finding = match self.compare(server, source) {
            Err(fatal @ Failure::Fatal(_)) => return Err(fatal),
            Err(Failure::Unsupported(what)) => return Err(Failure::Fatal(Fault::unsupported(what).into())),
            Err(Failure::Error(fault)) if is_gap(&fault) => return Err(Failure::Fatal(fault)),
            Err(failure) => return Ok(Err(mismatch::of_error(failure.reason()).into())),
            Ok(finding) => finding,
        };
        let mut faults = server.runtime.events.iter().skip(earlier_events).filter_map(|event| match event {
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

    fn compare(&self, server: &mut Server, source: &Source) -> Fallible<Finding> {
        let expected = self.expected;
        match &self.subject {
            Subject::Condition(condition) => self.judge(condition.matches(server, source)?, || {
                mismatch::of_condition(server, source, condition, expected)
            }),
            Subject::CarriedItems(condition) => {
                let items = match condition.matches(server, source) {
                    Err(Failure::NoEffect(_)) => 0,
                    outcome => outcome?,
                };
                self.judge(items, || Ok(mismatch::of_items(items, expected)))
            }
            Subject::Inside(selector) => {
                let found = selector.select(server, source)?;
                let area =
                    server.runtime.test.as_ref().and_then(|test| test.area).map(|area| area.inflated(1.0));
                let is_inside = |id| {
                    server.world.entity(id).zip(area).is_some_and(|(entity, area)| area.contains(entity.pos))
                };
                let inside = found.iter().filter(|&&id| is_inside(id)).count();
                self.judge(count(inside), || Ok(mismatch::of_entities_inside(inside, found.len(), expected)))
            }
            Subject::Loaded(coordinates) => {
                let chunk = ChunkPos::containing(source.resolve(server.world, coordinates).block());
                let is_loaded = super::world::is_loaded(server, source.dimension, chunk);
                self.judge(is_loaded.into(), || Ok(mismatch::of_loading(expected)))
            }
            Subject::Chat { pattern, receivers } => {
                self.compare_chat(server, source, pattern.as_ref().map_err(bad_pattern)?, receivers.as_ref())
            }
            Subject::Function(callee) => {
                let is_true = has_functions(server.program, callee)? && {
                    let stages = Box::new([Stage::TestFunction { callee: callee.clone(), expected: true }]);
                    let line = Line::new(stages, Tail::Return(Completion::succeeded(1)));
                    !probe(server, source, line)?.outcomes.is_empty()
                };
                self.judge(is_true.into(), || Ok(mismatch::of_function(expected)))
            }
            Subject::Command(command, range) => self.compare_command(server, source, command, *range),
            Subject::Unmodelled(what) => Err(Failure::Unsupported(what)),
        }
    }

    fn compare_chat(
        &self,
        server: &mut Server,
        source: &Source,
        pattern: &JavaPattern,
        receivers: Option<&Selector>,
    ) -> Fallible<Finding> {
        const UNWORDED: &str = "the words of a death message that this could match";
        let receivers = receivers.map(|receivers| receivers.players(server, source)).transpose()?;
        let test = server.runtime.test.as_ref().ok_or_else(no_test)?;
        let heard = || test.chat.heard(receivers.as_deref());
        let mut matching = Vec::new();
        for text in heard().flatten() {
            matching.extend(pattern.is_found_in(text).map_err(|error| bad_pattern(&error))?.then_some(text));
        }
        let is_doubtful = matching.is_empty() && heard().any(|text| text.is_none());
        let finding = self.judge(count(matching.len()), || {
            let shown = if self.expected { heard().flatten().collect() } else { matching.clone() };
            Ok(mismatch::of_chat(pattern, &shown, self.expected, server.program.resources.is_ward()))
        })?;
        if is_doubtful && finding.is_ok() {
            server.note_unsupported(UNWORDED);
        }
        Ok(finding.map_err(|unmet| Unmet { gap: is_doubtful.then(|| Fault::unsupported(UNWORDED)), ..unmet }))
    }

    fn compare_command(
        &self,
        server: &mut Server,
        source: &Source,
        command: &Function,
        range: Option<IntRange>,
    ) -> Fallible<Finding> {
        let Some(Body::Plain(line)) = command.lines.first().map(|line| &line.body) else {
            return Err(Failure::Unsupported(Unmodelled::FORM.0));
        };
        let Findings { outcomes, faults, reason } = probe(server, source, line.clone())?;
        for fault in faults {
            if is_gap(&fault) || is_absence(&fault) {
                return Err(fault.into());
            }
            if !self.expected && is_misspelt_objective(server.world, &fault) {
                server.warn(fault);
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
    let runnable = callee.functions(program).and_then(|functions| {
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

fn probe(server: &mut Server, source: &Source, line: Line) -> Fallible<Findings> {
    let probe = server.runtime.test.as_ref().ok_or_else(no_test)?.part_of_line(line);
    run_probe(server, &probe, source)
}
