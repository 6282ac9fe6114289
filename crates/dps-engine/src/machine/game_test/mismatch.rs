//! What a failed check wanted and what it found, in words.

use std::fmt::Display;

use dps_model::range::IntRange;
use dps_pack::JavaPattern;
use dps_rules::context::{Completion, Fallible, Server, Source};

use crate::commands::execute::Condition;
use crate::commands::scoreboard::Score;
use crate::explain::nbt::{self, Nearest};
use crate::explain::shortened;

/// The most bytes of a value that are shown.
const MAX_SHOWN: usize = 600;

/// The two sides of a failed `assert` or `await`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Mismatch {
    /// What the test asked for.
    pub expected: String,
    /// What was there.
    pub actual: String,
}

impl Mismatch {
    pub(super) fn new(expected: impl Display, actual: impl Display) -> Self {
        Self {
            expected: shortened(expected.to_string(), MAX_SHOWN),
            actual: shortened(actual.to_string(), MAX_SHOWN),
        }
    }
}

/// `yes` for `assert`, and `no` for `assert not`.
fn either(expected: bool, yes: &'static str, no: &'static str) -> &'static str {
    if expected { yes } else { no }
}

pub(super) fn of_condition(
    server: &mut Server,
    source: &Source,
    condition: &Condition,
    expected: bool,
) -> Fallible<Mismatch> {
    let not = either(expected, "", "not ");
    Ok(match condition {
        Condition::ScoreInRange(score, range) => {
            let (name, value) = describe_score(server, source, score)?;
            Mismatch::new(format_args!("{name} {not}to be {}", describe_range(*range)), value)
        }
        Condition::ScoresCompare(left, comparison, right) => {
            let ((left, left_value), (right, right_value)) =
                (describe_score(server, source, left)?, describe_score(server, source, right)?);
            Mismatch::new(
                format_args!("{left} {not}to be {} {right}", comparison.in_words()),
                format_args!("{left_value} and {right_value}"),
            )
        }
        Condition::Data(target, path) => {
            let data = target.resolve(server, source)?.read(server.world, Some(path));
            Mismatch::new(
                format_args!("{} {}", either(expected, "data at", "no data at"), nbt::spell(path.nodes())),
                Nearest::on_path(&data, path).text(),
            )
        }
        Condition::Entity(selector) => {
            let found = selector.select(server, source)?.len();
            Mismatch::new(
                either(expected, "a matching entity", "no matching entity"),
                format_args!("{found} found"),
            )
        }
        Condition::Block(test) => {
            let pos = source.block_in_world(server.world, &test.0)?;
            let block = server.profile().blocks().state_text(server.world.block(source.dimension, pos));
            Mismatch::new(format_args!("the block at {pos} {not}to match"), block)
        }
        _ => Mismatch::new(
            format_args!("the condition {not}to hold"),
            either(expected, "it does not", "it does"),
        ),
    })
}

fn describe_score(server: &mut Server, source: &Source, score: &Score) -> Fallible<(String, String)> {
    let holder = score.holders.one(server, source)?;
    let (world, names) = (&*server.world, server.world.names());
    let value = world.score(score.objective, holder).map_or("unset".to_owned(), |value| value.to_string());
    Ok((format!("`{} {}`", names.resolve(holder), names.resolve(score.objective)), value))
}

fn describe_range(range: IntRange) -> String {
    match (range.min, range.max) {
        (Some(min), Some(max)) if min == max => min.to_string(),
        (Some(min), None) => format!("at least {min}"),
        (None, Some(max)) => format!("at most {max}"),
        _ => format!("in {range}"),
    }
}

pub(super) fn of_entities_inside(inside: usize, found: usize, expected: bool) -> Mismatch {
    let wanted =
        either(expected, "a matching entity in the test's area", "no matching entity in the test's area");
    Mismatch::new(wanted, format_args!("{found} found, {inside} of them inside"))
}

pub(super) fn of_error(reason: &str) -> Mismatch {
    Mismatch::new("a condition that can be evaluated", reason)
}

pub(super) fn of_items(found: i32, expected: bool) -> Mismatch {
    Mismatch::new(either(expected, "a matching item", "no matching item"), format_args!("{found} found"))
}

pub(super) fn of_loading(expected: bool) -> Mismatch {
    Mismatch::new(
        either(expected, "the position to be loaded", "the position not to be loaded"),
        either(
            expected,
            "its chunk is neither forced nor near a player",
            "its chunk is forced or near a player",
        ),
    )
}

pub(super) fn of_function(expected: bool) -> Mismatch {
    Mismatch::new(
        either(expected, "the function to return other than 0", "the function to return 0 or nothing"),
        either(expected, "it returned 0 or nothing", "it returned another number"),
    )
}

/// `messages` are those that were heard or, under `not`, those that match.
pub(super) fn of_chat(
    pattern: &JavaPattern,
    messages: &[&str],
    expected: bool,
    is_whole_test: bool,
) -> Mismatch {
    /// How many of the latest messages are shown.
    const SAMPLE: usize = 5;
    let window = either(is_whole_test, "since the test began", "in this tick");
    let wanted = format!("{} that matches `{pattern}` {window}", either(expected, "a message", "no message"));
    match messages.split_at(messages.len().saturating_sub(SAMPLE)) {
        (_, []) => Mismatch::new(wanted, "no message reached a player"),
        ([], latest) => Mismatch::new(wanted, format_args!("{latest:?}")),
        (earlier, latest) => {
            Mismatch::new(wanted, format_args!("{} earlier, then {latest:?}", earlier.len()))
        }
    }
}

/// `shown` is the branch that missed, and `reason` why the command last failed.
pub(super) fn of_command(
    outcomes: &[Completion],
    shown: usize,
    reason: Option<&str>,
    range: Option<IntRange>,
    expected: bool,
) -> Mismatch {
    let not = either(expected, "", "not ");
    let wanted = range.map_or(format!("the command {not}to succeed"), |range| {
        format!("the result {not}to be {}", describe_range(range))
    });
    let because = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
    let branch = match outcomes.len() {
        0 | 1 => String::new(),
        branches => format!(" in branch {} of {branches}", shown + 1),
    };
    match outcomes.get(shown) {
        None => {
            Mismatch::new(wanted, format_args!("no branch ran, or the function returned nothing{because}"))
        }
        Some(Completion { success: false, .. }) => {
            Mismatch::new(wanted, format_args!("it failed{branch}{because}"))
        }
        Some(Completion { result, .. }) => Mismatch::new(wanted, format_args!("it gave {result}{branch}")),
    }
}
