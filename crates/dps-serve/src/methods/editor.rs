//! Completions and checks, for editors.
//!
//! An editor does not say which file a line is in, so both know the commands of game tests.

use datapack_sandbox::{Diagnostic, ErrorCode, Result, Sandbox, SuggestionKind, catalog};
use serde::Serialize;

use crate::params::Params;
use crate::reply::{Answer, Reply};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Completions<'a> {
    suggestions: Vec<Suggestion<'a>>,
    inline_hint: &'a str,
    multiline_hints: &'a [String],
}

/// Its offsets count UTF-16 units, as editors do.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Suggestion<'a> {
    value: &'a str,
    description: &'a str,
    group: &'static str,
    append_space: bool,
    start: usize,
    end: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    behavior: Option<&'static str>,
}

pub(super) fn completions(sandbox: &Sandbox, params: Params, reply: Reply) -> Answer {
    let buffer = params.text("buffer")?.unwrap_or_default();
    let typed = params.optional("cursor")?.map_or(buffer, |cursor| before_cursor(buffer, cursor));
    let line = typed.rsplit('\n').next().unwrap_or_default().trim_start();
    let cursor = utf16_length(typed);
    let offset = |byte: usize| cursor - utf16_length(line.get(byte..).unwrap_or_default());

    let found = sandbox.test_completions(line);
    let word_start = typed.trim_end_matches(|character: char| !character.is_whitespace()).len();
    let word = buffer[word_start..].split(char::is_whitespace).next().unwrap_or_default();
    let suggestions = found.suggestions.iter().map(|suggestion| Suggestion {
        value: &suggestion.value,
        description: &suggestion.description,
        group: if suggestion.kind == SuggestionKind::Command { "commands" } else { "value" },
        append_space: suggestion.append_space,
        start: offset(suggestion.span.start),
        end: offset(suggestion.span.end),
        behavior: catalog::find(&suggestion.value)
            .filter(|_| suggestion.kind == SuggestionKind::Command)
            .map(|command| command.behavior.as_str()),
    });
    reply.send(&Completions {
        suggestions: suggestions.collect(),
        inline_hint: inline_hint(&found.usage, word.trim_start_matches('/')),
        multiline_hints: &found.usage,
    })
}

/// An editor shows the hint after the word at the cursor, so a usage that starts with that word is given without it.
fn inline_hint<'a>(usage: &'a [String], word: &str) -> &'a str {
    let after_word = usage.iter().find_map(|line| {
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        (first == word).then_some(rest)
    });
    after_word.or(usage.first().map(String::as_str)).unwrap_or_default()
}

/// A cursor outside the buffer is at its nearer end.
fn before_cursor(buffer: &str, cursor: i64) -> &str {
    let mut units = 0;
    let end = buffer.find(|character: char| {
        units += character.len_utf16() as i64;
        units > cursor
    });
    &buffer[..end.unwrap_or(buffer.len())]
}

fn utf16_length(text: &str) -> usize {
    text.encode_utf16().count()
}

#[derive(Serialize)]
struct Check<'a> {
    valid: bool,
    severity: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<ErrorCode>,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagnostic: Option<&'a Diagnostic>,
}

impl<'a> Check<'a> {
    fn of(outcome: &'a Result<()>) -> Self {
        match outcome {
            Ok(()) => Self {
                valid: true,
                severity: "ok",
                code: None,
                message: "the command is valid",
                diagnostic: None,
            },
            Err(error) => Self {
                valid: false,
                severity: "error",
                code: Some(error.code()),
                message: error.message(),
                diagnostic: error.diagnostic(),
            },
        }
    }
}

pub(super) fn check_command(sandbox: &Sandbox, params: Params, reply: Reply) -> Answer {
    let outcomes = sandbox.check_test_commands([params.required::<&str>("command")?]);
    reply.send(&outcomes.first().map(Check::of))
}

pub(super) fn check_commands(sandbox: &Sandbox, params: Params, reply: Reply) -> Answer {
    #[derive(Serialize)]
    struct Checks<'a> {
        checks: Vec<Check<'a>>,
    }
    let outcomes = sandbox.check_test_commands(params.texts("commands")?);
    reply.send(&Checks { checks: outcomes.iter().map(Check::of).collect() })
}
