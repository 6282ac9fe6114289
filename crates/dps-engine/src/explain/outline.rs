//! A line as its subcommands and its last command. Lowering keeps no text, so the line is parsed again.

use std::ops::Range;

use dps_pack::resources::Resources;
use dps_syntax::{Token, Value};

/// The words that begin a subcommand of `execute`.
const SUBCOMMANDS: [&str; 14] = [
    "align",
    "anchored",
    "as",
    "at",
    "facing",
    "if",
    "in",
    "on",
    "positioned",
    "rotated",
    "run",
    "store",
    "summon",
    "unless",
];

#[derive(Debug)]
pub(super) struct Outline<'t> {
    text: &'t str,
    tokens: Vec<Token>,
    /// The tokens of each stage of the lowered line, and then those of its tail.
    parts: Vec<Range<usize>>,
}

/// A subcommand, or the command that ends a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part<'o> {
    line: &'o str,
    tokens: &'o [Token],
}

impl<'t> Outline<'t> {
    /// `text` may be a macro line that is not filled in.
    pub(super) fn of(resources: &Resources, text: &'t str) -> Self {
        let tokens = dps_syntax::recover(&resources.typed_grammar, &resources.terse_registries, text).tokens;
        let word = |index: usize| tokens.get(index).and_then(Token::literal).unwrap_or_default();
        let (mut parts, mut start, mut is_in_chain) = (Vec::new(), 0, false);
        while start < tokens.len() {
            let end = match word(start) {
                "execute" if !is_in_chain => {
                    (start, is_in_chain) = (start + 1, true);
                    continue;
                }
                "return" if !is_in_chain && word(start + 1) == "run" => start + 2,
                _ if !is_in_chain => tokens.len(),
                "run" => {
                    is_in_chain = false;
                    start + 1
                }
                // The second word may be the `as` of `positioned as`.
                _ => (start + 2..tokens.len())
                    .find(|&next| SUBCOMMANDS.contains(&word(next)))
                    .unwrap_or(tokens.len()),
            };
            parts.push(start..end);
            start = end;
        }
        Self { text, tokens, parts }
    }

    pub(super) fn parts(&self) -> impl DoubleEndedIterator<Item = Part<'_>> {
        self.parts.iter().map(|range| Part { line: self.text, tokens: &self.tokens[range.clone()] })
    }

    pub(super) fn part(&self, index: usize) -> Option<Part<'_>> {
        self.parts().nth(index)
    }

    pub(super) fn tail(&self) -> Option<Part<'_>> {
        self.parts().next_back()
    }
}

impl<'o> Part<'o> {
    /// As it is written.
    pub(super) fn text(self) -> &'o str {
        let ends = self.tokens.first().zip(self.tokens.last());
        ends.and_then(|(first, last)| self.line.get(first.span.range().start..last.span.range().end))
            .unwrap_or_default()
    }

    /// The text of each token.
    pub(super) fn words(self) -> Vec<&'o str> {
        self.tokens.iter().map(|token| self.line.get(token.span.range()).unwrap_or_default()).collect()
    }

    pub(super) fn value(self, index: usize) -> Option<&'o Value> {
        self.tokens.get(index).map(|token| &token.value)
    }

    pub(super) fn values(self) -> impl Iterator<Item = &'o Value> {
        self.tokens.iter().map(|token| &token.value)
    }

    /// Without its first `count` tokens.
    pub(super) fn after(self, count: usize) -> Self {
        Self { tokens: self.tokens.get(count..).unwrap_or_default(), ..self }
    }
}
