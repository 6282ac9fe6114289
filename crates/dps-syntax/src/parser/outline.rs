//! Parsing a macro line again by reading only the arguments that have its holes in them.

use std::ops::Range;

use dps_game::{CommandNode, Parser};
use dps_model::Registries;
use dps_nbt::{Reader, Span};

use super::walk::{Tokens, Written, walk};
use super::{arguments, can_begin_with, experiments, first_word, is_too_long};
use crate::{Grammar, Token, Value};

/// The tokens of one expansion of a macro line, which can be made those of another.
#[derive(Debug)]
pub struct Outline {
    tokens: Vec<Token>,
    /// Where each token starts and ends.
    edges: Vec<[Edge; 2]>,
    variables: Vec<Variable>,
}

/// A place in any expansion: so far past the end of a hole, or past the start of the line.
#[derive(Clone, Copy, Debug)]
struct Edge {
    hole: Option<usize>,
    distance: usize,
}

/// An argument with a hole in it.
#[derive(Debug)]
struct Variable {
    token: usize,
    node: CommandNode,
    /// The literals that may stand in its place, and that would be preferred.
    rivals: Vec<&'static str>,
}

impl Edge {
    /// The place `offset`, which comes after the holes `before`.
    fn new(offset: usize, before: &[Range<usize>]) -> Option<Self> {
        let distance = offset.checked_sub(before.last().map_or(0, |hole| hole.end))?;
        Some(Self { hole: before.len().checked_sub(1), distance })
    }

    #[inline]
    fn offset(self, holes: &[Range<usize>]) -> usize {
        self.hole.and_then(|hole| holes.get(hole)).map_or(0, |hole| hole.end) + self.distance
    }
}

impl Outline {
    /// Parses `text`, whose `holes` are in order.
    ///
    /// There is an outline only if each hole lies within one argument, and if no other text in the holes could make
    /// the parser prefer another way through the grammar while those arguments still fit.
    pub fn new(
        grammar: &Grammar,
        registries: &Registries,
        text: &str,
        holes: &[Range<usize>],
    ) -> Option<Self> {
        let Lineage { tokens, parents } = walk(grammar, registries, text, Lineage::default()).ok()?;
        let (mut edges, mut variables, mut passed) = (Vec::new(), Vec::new(), 0);
        for (index, (token, parent)) in tokens.iter().zip(parents).enumerate() {
            let Range { start, end } = token.span.range();
            let first = passed;
            passed += holes[first..].iter().take_while(|hole| hole.start <= end).count();
            edges.push([Edge::new(start, &holes[..first])?, Edge::new(end, &holes[..passed])?]);
            let is_variable = passed > first;
            if is_variable && (token.literal().is_some() || holes[first].start < start) {
                return None;
            }
            if token.literal().is_some() || first == holes.len() {
                continue;
            }
            let place = parent.arguments().iter().position(|argument| argument.name == token.name)?;
            let chosen = parent.arguments()[place].parser?;
            let is_ruled_out = |earlier: &CommandNode| match (earlier.parser, chosen) {
                // A name ends at the first space of a position, where `teleport` wants the line to end.
                (Some(Parser::Entity { .. }), Parser::Vec3) if is_last(earlier) => true,
                _ => !is_variable && cannot_go_on(earlier, registries, text, start..end),
            };
            if !parent.arguments()[..place].iter().all(is_ruled_out) {
                return None;
            }
            if is_variable {
                let node = CommandNode::new_argument(token.name, chosen);
                let rivals = parent.literals().iter().map(|literal| literal.name).collect();
                variables.push(Variable { token: index, node, rivals });
            }
        }
        Some(Self { tokens, edges, variables })
    }

    /// The places among the tokens of those that have holes in them.
    pub fn variables(&self) -> impl Iterator<Item = usize> {
        self.variables.iter().map(|variable| variable.token)
    }

    /// Stops keeping the spans of the tokens from `end` on, which must all be fixed.
    pub fn neglect_spans_from(&mut self, end: usize) {
        self.edges.truncate(end);
    }

    /// The tokens of the last text that was given and that fitted.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// Takes on the tokens that [`parse`](super::parse) would give for `text`, which differs from the first only inside
    /// its `holes`. `None` if that needs the parser, because they would be of other kinds or because it does not parse.
    pub fn refill(
        &mut self,
        grammar: &Grammar,
        registries: &Registries,
        text: &str,
        holes: &[Range<usize>],
    ) -> Option<()> {
        if is_too_long(grammar, text) {
            return None;
        }
        let first = self.variables.first().map_or(0, |variable| variable.token);
        for (token, [start, end]) in self.tokens[first..].iter_mut().zip(&self.edges[first..]) {
            token.span = Span::new(start.offset(holes), end.offset(holes));
        }
        for Variable { token, node, rivals } in &self.variables {
            let token = &mut self.tokens[*token];
            let (span, mut reader) = (token.span.range(), Reader::new(text));
            reader.set_cursor(span.start);
            let is_literal = !rivals.is_empty() && rivals.contains(&first_word(reader.rest()));
            if span.is_empty()
                || is_literal
                || experiments::of_argument(grammar, node, &reader, span.start).is_some()
            {
                return None;
            }
            token.value = arguments::read(node, &mut reader, registries).ok()?;
            if reader.cursor() != span.end {
                return None;
            }
        }
        Some(())
    }
}

/// Whether reading the fixed text at `span` as `argument` is sure to fail, whatever follows it.
fn cannot_go_on(argument: &CommandNode, registries: &Registries, text: &str, span: Range<usize>) -> bool {
    let mut reader = Reader::new(text);
    reader.set_cursor(span.start);
    !can_begin_with(argument, reader.peek())
        || is_last(argument)
            && arguments::read(argument, &mut reader, registries).is_ok()
            && reader.cursor() == span.end
}

fn is_last(node: &CommandNode) -> bool {
    node.redirect.is_none() && node.literals().is_empty() && node.arguments().is_empty()
}

/// Tokens, and the node that each is a child of.
#[derive(Default)]
struct Lineage<'grammar> {
    tokens: Vec<Token>,
    parents: Vec<&'grammar CommandNode>,
}

impl<'grammar> Tokens<'grammar> for Lineage<'grammar> {
    fn add(
        &mut self,
        parent: &'grammar CommandNode,
        node: &'grammar CommandNode,
        value: &mut Value,
        written: Written,
    ) {
        self.tokens.add(parent, node, value, written);
        self.parents.push(parent);
    }

    fn count(&self) -> usize {
        self.tokens.len()
    }

    fn go_back(&mut self, count: usize) {
        self.tokens.truncate(count);
        self.parents.truncate(count);
    }
}
