//! What a client can ask of a world: a score or a storage path to watch, a condition, or a command's result.

use std::fmt;

use dps_engine::machine::rewind::State;
use dps_game::Id;
use dps_nbt::{Dialect, NbtPath, Reader, Tag};
use dps_rules::context::Source;
use dps_world::World;

use crate::wire::Refusal;

/// The most bytes of a value that are shown on one line.
const MAX_SHOWN: u64 = 400;

/// A value that can be read without running a command.
#[derive(Clone, Debug)]
pub(crate) enum Watch {
    Score { holder: String, objective: String },
    Storage(Id, Option<NbtPath>),
}

impl Watch {
    /// Reads `score HOLDER OBJECTIVE` or `storage ID [PATH]`. `None` if `text` has neither form.
    pub(crate) fn parse(text: &str, dialect: Dialect) -> Option<Result<Self, Refusal>> {
        let words: Vec<_> = text.trim().splitn(3, ' ').collect();
        let storage = |id, path: Option<&str>| {
            let id = Id::parse(id).map_err(|error| format!("`{id}` is not a valid id: {error}"))?;
            Ok(Self::Storage(id, path.map(|path| parse_path(path, dialect)).transpose()?))
        };
        match words[..] {
            ["score", holder, objective] if !holder.starts_with('@') && !objective.contains(' ') => {
                Some(Ok(Self::Score { holder: holder.to_owned(), objective: objective.to_owned() }))
            }
            ["storage", id] => Some(storage(id, None)),
            ["storage", id, path] => Some(storage(id, Some(path))),
            _ => None,
        }
    }

    /// Its value, if it has one. A path that matches several gives a list of them.
    pub(crate) fn read(&self, world: &World) -> Option<Tag> {
        let names = world.names();
        match self {
            Self::Score { holder, objective } => {
                world.score(names.lookup(objective.as_str())?, names.lookup(holder.as_str())?).map(Tag::Int)
            }
            Self::Storage(id, None) => Some(world.storage(names.lookup(id)?).clone().into()),
            Self::Storage(id, Some(path)) => {
                let mut found = path.get(world.storage(names.lookup(id)?)).ok()?;
                if found.len() == 1 { found.pop() } else { Some(Tag::List(found.into_iter().collect())) }
            }
        }
    }
}

fn parse_path(text: &str, dialect: Dialect) -> Result<NbtPath, Refusal> {
    let mut reader = Reader::new(text);
    let path = NbtPath::read(&mut reader, dialect).map_err(|error| format!("bad path `{text}`: {error}"))?;
    if reader.at_end() { Ok(path) } else { Err(format!("bad path `{text}`: it goes on after a space")) }
}

/// A value on one line. Of a large one, only its size.
pub(crate) struct Brief<'a>(pub(crate) Option<&'a Tag>);

impl fmt::Display for Brief<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(value) = self.0 else { return formatter.write_str("unset") };
        match (value, value.element_count()) {
            _ if value.measure().size <= MAX_SHOWN || value.as_str().is_some() => value.fmt(formatter),
            (Tag::Compound(members), _) => write!(formatter, "{{…}} ({} keys)", members.len()),
            (_, count) => write!(formatter, "[…] ({} elements)", count.unwrap_or_default()),
        }
    }
}

/// What an expression comes to.
pub(crate) enum Answer {
    Value(Option<Tag>),
    /// A command's result, or why it has none, and then its outputs.
    Command(String, Vec<String>),
}

pub(crate) fn evaluate(state: &State, expression: &str, source: &Source) -> Result<Answer, Refusal> {
    let (text, world) = (expression.trim(), state.world());
    if let Some(watch) = Watch::parse(text, world.profile().snbt_dialect()) {
        return Ok(Answer::Value(watch?.read(world)));
    }
    let command = match text.strip_prefix("score ") {
        Some(score) => format!("scoreboard players get {score}"),
        None => text.strip_prefix('/').unwrap_or(text).to_owned(),
    };
    let evaluation = state.evaluate(&command, source).map_err(|error| explain(&error))?;
    let results: Vec<_> =
        evaluation.outcomes.iter().filter(|it| it.success).map(|it| it.result.to_string()).collect();
    let result = match evaluation.reason {
        _ if !results.is_empty() => results.join(", "),
        Some(reason) => format!("failed: {reason}"),
        None if evaluation.outcomes.is_empty() => "no result".to_owned(),
        None => "failed".to_owned(),
    };
    Ok(Answer::Command(result, evaluation.outputs))
}

fn explain(error: &dps_diagnostic::Error) -> Refusal {
    let hint = error.diagnostic().and_then(|diagnostic| diagnostic.hint.as_ref());
    hint.map_or_else(|| error.message().to_owned(), |hint| format!("{} ({hint})", error.message()))
}

/// Whether some subcommands of `execute` come to a test that holds. A first `if` may be left out.
pub(crate) fn holds(state: &State, condition: &str, source: &Source) -> Result<bool, Refusal> {
    const MODIFIERS: [&str; 11] =
        ["align", "anchored", "as", "at", "facing", "if", "in", "on", "positioned", "rotated", "unless"];
    let condition = condition.trim().trim_start_matches('/').trim_start_matches("execute ");
    let start = if MODIFIERS.contains(&condition.split(' ').next().unwrap_or_default()) { "" } else { "if " };
    let evaluation =
        state.evaluate(&format!("execute {start}{condition}"), source).map_err(|error| explain(&error))?;
    Ok(evaluation.outcomes.iter().any(|outcome| outcome.success))
}

/// A log message with the value of each `{expression}`, inside which braces pair up.
pub(crate) fn interpolate(state: &State, message: &str, source: &Source) -> String {
    let (mut text, mut rest) = (String::new(), message);
    while let Some((before, after)) = rest.split_once('{') {
        let mut depth = 1;
        let Some(end) = after.bytes().position(|next| {
            depth += i32::from(next == b'{') - i32::from(next == b'}');
            depth == 0
        }) else {
            break;
        };
        let value = match evaluate(state, &after[..end], source) {
            Ok(Answer::Value(value)) => Brief(value.as_ref()).to_string(),
            Ok(Answer::Command(result, _)) => result,
            Err(refusal) => format!("<{refusal}>"),
        };
        text.extend([before, &value]);
        rest = &after[end + 1..];
    }
    text + rest
}
