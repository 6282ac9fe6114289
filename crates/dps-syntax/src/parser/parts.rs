//! Which argument each word of a line is, whatever its value.

use dps_game::{CommandNode, Parser};
use dps_nbt::Span;

use super::recovery::{argument_end, next_run};
use super::{can_begin_with, first_word};
use crate::Grammar;

/// The most readings of one line that are tried.
const MAX_READINGS: usize = 64;

/// A literal or an argument, of which only the place is known.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// The literal itself, or the argument's name in the game's command tree.
    pub name: &'static str,
    /// The type of an argument.
    pub parser: Option<Parser>,
    /// Where it was written.
    pub span: Span,
}

/// Splits a command by its spaces, brackets and quotes. No value is read, so one may hold a macro's holes, name what
/// is not loaded or be of another version.
///
/// It goes on at the next `run` after a word that fits nowhere, and gives the longest reading if none is complete.
pub fn split(grammar: &Grammar, line: &str) -> Vec<Part> {
    let (mut parts, mut longest) = (Vec::new(), Vec::new());
    // Each has a node to try, where it would start, and how many parts come before it.
    let mut choices: Vec<(&CommandNode, usize, usize)> = Vec::new();
    let mut next = Some((grammar.root(), 0));
    let mut readings = 0;
    loop {
        if let Some((parent, offset)) = next.take() {
            let rest = &line[offset..];
            let possible =
                |node: &&CommandNode| rest.starts_with('$') || can_begin_with(node, rest.chars().next());
            let before = choices.len();
            match grammar.literal(parent, first_word(rest)) {
                Some(literal) => choices.push((literal, offset, parts.len())),
                None => choices.extend(
                    parent.arguments().iter().filter(possible).rev().map(|it| (it, offset, parts.len())),
                ),
            }
            if choices.len() == before {
                if let Some(run) = next_run(grammar, line, offset).filter(|_| choices.is_empty()) {
                    next = Some((grammar.execute(), run));
                    continue;
                }
                readings += 1;
            }
        }
        if parts.len() > longest.len() && choices.last().is_none_or(|&(.., count)| count < parts.len()) {
            longest.clone_from(&parts);
        }
        let Some((node, offset, count)) = choices.pop().filter(|_| readings < MAX_READINGS) else {
            return if parts.len() > longest.len() { parts } else { longest };
        };
        let end = match node.parser {
            None => offset + node.name.len(),
            // A score holder's name may have any bracket or quote.
            Some(Parser::ScoreHolder { .. }) if !line[offset..].starts_with('@') => {
                offset + first_word(&line[offset..]).len()
            }
            Some(_) => argument_end(node, line, offset),
        };
        parts.truncate(count);
        parts.push(Part { name: node.name, parser: node.parser, span: Span::new(offset, end) });
        if end < line.len() {
            next = Some((grammar.continuation(node), end + 1));
        } else if node.executable {
            return parts;
        } else {
            readings += 1;
        }
    }
}
