//! What a line asks for.

use datapack_sandbox::{Error, Result, closest};

/// The REPL's own commands: their usage, and what they do.
pub(super) const COMMANDS: &[(&str, &str)] = &[
    ("help [TOPIC]", "Explain the REPL, or one of its commands or the game's"),
    ("status", "Show the version, the time, and who runs commands"),
    ("load", "Run #minecraft:load"),
    ("load fixture FILE", "Apply a world fixture"),
    ("reload", "Read the packs again, and keep the world"),
    ("tick [N]", "Let N ticks pass, or one"),
    ("player NAME", "Add a player"),
    ("event player NAME TYPE [ID] [DETAIL]", "Make something happen to a player"),
    ("inspect TOPIC", "Show a part of the world or the packs: see `help inspect`"),
    ("trace on|off|status", "Print each line that runs"),
    ("diff last", "Show in full what the last action changed"),
    ("rerun last", "Repeat the last action"),
    ("reset world", "Return to the world as it was at the start"),
    ("snapshot [FILE]", "Print the world as JSON, or write it"),
    ("screenshot FILE", "Draw the world, or a test's area, as a PNG"),
    ("exit", "Leave, as Ctrl-D does"),
    ("quit", "The same as `exit`"),
];

#[derive(Debug)]
pub(super) enum Request<'a> {
    Nothing,
    Exit,
    Help(&'a str),
    Status,
    Reload,
    Inspect(&'a str),
    /// Turns tracing on or off, or only asks.
    Trace(Option<bool>),
    DiffLast,
    RerunLast,
    ResetWorld,
    Snapshot(Option<&'a str>),
    Screenshot(&'a str),
    Act(Action),
}

/// A request that may change the world, and can be repeated.
#[derive(Clone, Debug)]
pub(super) enum Action {
    Load,
    Fixture(String),
    Tick(u64),
    AddPlayer(String),
    Event(String),
    Command(String),
}

impl<'a> Request<'a> {
    /// Whatever is not the REPL's own is a game command. So is any line that starts with `/`.
    pub(super) fn parse(line: &'a str) -> Result<Self> {
        let line = line.trim();
        let (word, rest) = split_word(line);
        Ok(match (word, split_word(rest)) {
            _ if line.is_empty() || line.starts_with('#') => Self::Nothing,
            ("exit" | "quit", ("", _)) => Self::Exit,
            ("help", _) => Self::Help(rest),
            ("status", ("", _)) => Self::Status,
            ("reload", ("", _)) => Self::Reload,
            ("inspect", _) => Self::Inspect(rest),
            ("trace", ("on", "")) => Self::Trace(Some(true)),
            ("trace", ("off", "")) => Self::Trace(Some(false)),
            ("trace", ("status" | "", "")) => Self::Trace(None),
            ("diff", ("last", "")) => Self::DiffLast,
            ("rerun", ("last", "")) => Self::RerunLast,
            ("reset", ("world", "")) => Self::ResetWorld,
            ("snapshot", _) => Self::Snapshot(Some(rest).filter(|file| !file.is_empty())),
            ("screenshot", _) if !rest.is_empty() => Self::Screenshot(rest),
            ("load", ("", _)) => Self::Act(Action::Load),
            ("load", ("fixture", file)) if !file.is_empty() => Self::Act(Action::Fixture(file.to_owned())),
            ("tick", ("", _)) => Self::Act(Action::Tick(1)),
            ("tick", _) if !rest.starts_with(char::is_alphabetic) => {
                Self::Act(Action::Tick(tick_count(rest)?))
            }
            ("player", (name, "")) if !name.is_empty() => Self::Act(Action::AddPlayer(name.to_owned())),
            ("event", ("player", _)) => Self::Act(Action::Event(rest.to_owned())),
            _ if word != "tick" && usages(word).next().is_some() => {
                let usages: Vec<_> = usages(word).map(|(usage, _)| format!("`{usage}`")).collect();
                return Err(Error::input(format!("expected {}", usages.join(" or "))));
            }
            _ => Self::Act(Action::Command(line.to_owned())),
        })
    }
}

fn tick_count(text: &str) -> Result<u64> {
    text.parse().map_err(|_| Error::input(format!("`{text}` is not a number of ticks")))
}

/// The rows of [`COMMANDS`] that start with `word`.
pub(super) fn usages(word: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    COMMANDS.iter().copied().filter(move |(usage, _)| split_word(usage).0 == word)
}

/// The first word, and what follows the space after it.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The error for a `word` that is none of `known`.
pub(super) fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let hint = closest(word, known).map(|near| format!("; did you mean `{near}`?"));
    Error::input(format!("unknown {what} `{word}`{}", hint.unwrap_or_default()))
}
