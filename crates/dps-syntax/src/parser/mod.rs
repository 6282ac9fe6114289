//! Turning a line into tokens.

mod arguments;
mod check;
mod experiments;
mod failure;
mod outline;
mod parts;
mod recovery;
mod resources;
mod scalars;
mod walk;

use dps_game::{CommandNode, Parser};
use dps_model::Registries;
use dps_nbt::{Reader, SyntaxError, java};

pub use arguments::MAX_MESSAGE_LENGTH;
pub(crate) use arguments::read as read_argument;
pub use check::{Argument, check};
pub use outline::Outline;
pub use parts::{Part, split};
pub(crate) use recovery::argument_end;
pub use recovery::{Recovered, Unexplained, recover};

use crate::{Command, Grammar};
use failure::Failure;
use walk::walk;

/// The most UTF-16 units in a command. The game enforces it from 1.20.5.
pub const MAX_COMMAND_LENGTH: usize = 2_000_000;

/// Parses one command, which has no leading `/` and no spaces around it.
///
/// # Errors
/// If the game would refuse the text. Where it could be read in several ways, the error is that of the
/// reading that got furthest.
pub fn parse(grammar: &Grammar, registries: &Registries, text: &str) -> Result<Command, SyntaxError> {
    read_command(grammar, registries, text).map_err(|failure| match failure {
        Failure::TooLong => failure.explain(grammar, text),
        _ => blame_lookalike(failure.explain(grammar, text), text),
    })
}

/// As [`parse`], without the cost of saying what is wrong.
pub fn try_parse(grammar: &Grammar, registries: &Registries, text: &str) -> Option<Command> {
    read_command(grammar, registries, text).ok()
}

fn read_command<'a>(
    grammar: &'a Grammar,
    registries: &Registries,
    text: &str,
) -> Result<Command, Failure<'a>> {
    // Few lines have more tokens than this, and counting their words takes longer than growing the list.
    let tokens = Vec::with_capacity((text.len() / 5 + 1).min(32));
    walk(grammar, registries, text, tokens).map(|tokens| Command { tokens })
}

fn is_too_long(grammar: &Grammar, text: &str) -> bool {
    text.len() > MAX_COMMAND_LENGTH
        && grammar.profile().has_function_line_limit()
        && java::utf16_len(text) > MAX_COMMAND_LENGTH
}

/// Text from a web page or a word processor has characters that pass for a space or a quote.
fn blame_lookalike(error: SyntaxError, text: &str) -> SyntaxError {
    let span = error.span().range();
    let culprit = text.get(span.start..text.ceil_char_boundary(span.end + 1)).unwrap_or_default();
    let hint = culprit.chars().find_map(|character| {
        let advice = match character {
            '\u{200b}' => "is invisible; delete it",
            '“' | '”' | '‘' | '’' => "is a curly quote; type a straight one",
            _ if character.is_whitespace() && character != ' ' => "looks like a space; type a plain one",
            _ => return None,
        };
        Some(format!("U+{:04X} {advice}", u32::from(character)))
    });
    hint.into_iter().fold(error, SyntaxError::with_hint)
}

/// The text before the first space.
pub(crate) fn first_word(text: &str) -> &str {
    Reader::new(text).read_to_space()
}

/// False only if the argument is sure to fail, which spares `tp` from building errors that no one reads.
pub(crate) fn can_begin_with(argument: &CommandNode, next: Option<char>) -> bool {
    match argument.parser {
        Some(Parser::Vec3) => matches!(next, Some('~' | '^' | '0'..='9' | '.' | '-' | ' ')),
        Some(Parser::Entity { .. }) => !matches!(next, Some('~' | '^')),
        _ => true,
    }
}
