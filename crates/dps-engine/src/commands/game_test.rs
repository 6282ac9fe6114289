//! `assert`, `await`, `succeed`, `fail`, `log` and `dummy`, as data for the machine to act on.

use std::sync::Arc;

use dps_model::coordinates::Coordinates;
use dps_model::range::IntRange;
use dps_model::text::Text;
use dps_pack::{JavaPattern, PatternError};
use dps_rules::query::select::Selector;
use smol_str::SmolStr;

use super::dummy::Order;
use super::execute::Condition;
use super::function::Callee;
use super::line::{Command, Line};
use super::lower::{Args, Lowered, Unmodelled};

#[derive(Debug)]
pub(crate) enum TestCommand {
    Assert(Arc<Check>),
    Await(Arc<Check>),
    Delay { ticks: u32 },
    Succeed,
    Fail(Option<Text>),
    Log(Text),
    Dummy(Selector, Order),
}

pub(crate) fn lower(root: &str, args: &mut Args) -> Lowered {
    let command = match root {
        "await" if args.eat("delay") => TestCommand::Delay { ticks: args.take::<i32>()?.unsigned_abs() },
        "await" => TestCommand::Await(Arc::new(Check::lower(args))),
        "assert" => TestCommand::Assert(Arc::new(Check::lower(args))),
        "succeed" => TestCommand::Succeed,
        "fail" => TestCommand::Fail(args.optional()?),
        "log" => TestCommand::Log(args.take()?),
        _ => return Err(Unmodelled::FORM),
    };
    Ok(Command::GameTest(Arc::new(command)))
}

/// A condition, and whether it must hold or not.
#[derive(Debug)]
pub(crate) struct Check {
    pub(crate) subject: Subject,
    pub expected: bool,
    /// As it is written, from any `not` on.
    pub(crate) text: Box<str>,
}

#[derive(Debug)]
pub(crate) enum Subject {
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
    Command(Line, Option<IntRange>),
    Unmodelled(&'static str),
}

impl Subject {
    fn lower(args: &mut Args) -> Lowered<Self> {
        Ok(if args.eat("chat") {
            Self::Chat { pattern: JavaPattern::new(&args.take::<SmolStr>()?), receivers: args.optional()? }
        } else if args.eat("run") {
            Self::Command(args.rest_as_line()?, None)
        } else if args.eat("result") {
            let range = args.take()?;
            args.word()?;
            Self::Command(args.rest_as_line()?, Some(range))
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
    fn lower(args: &mut Args) -> Self {
        let text = args.rest_as_written().into();
        let expected = !args.eat("not");
        let subject = Subject::lower(args).unwrap_or_else(|Unmodelled(what)| {
            args.skip_rest();
            Subject::Unmodelled(what)
        });
        Self { subject, expected, text }
    }
}
