//! What a command cannot name while an experiment is off.
//!
//! As in the game, only an argument's own id counts: a selector's `type`, a criterion and NBT may name anything.

use dps_game::{CommandNode, Feature, Id, Parser, Registry};
use dps_nbt::{Reader, Span};

use crate::Grammar;

/// The disabled experiment that adds `word`, a literal child of `parent`.
#[inline]
pub(super) fn of_literal(grammar: &Grammar, parent: &CommandNode, word: &str) -> Option<Feature> {
    if parent.name != "gamerule" {
        return None;
    }
    Feature::of_gamerule(word).filter(|&feature| grammar.disabled_features().contains(feature))
}

/// The disabled experiment that adds what the well-formed `argument` at `start` names, and where that name is.
#[inline(always)]
pub(super) fn of_argument(
    grammar: &Grammar,
    argument: &CommandNode,
    reader: &Reader<'_>,
    start: usize,
) -> Option<(Feature, Span)> {
    let registry = match argument.parser? {
        Parser::BlockState | Parser::BlockPredicate => Registry::Block,
        Parser::ItemStack | Parser::ItemPredicate => Registry::Item,
        Parser::Resource(registry) => registry,
        _ => return None,
    };
    of_entry(grammar, registry, reader.text(), start)
}

fn of_entry(grammar: &Grammar, registry: Registry, text: &str, start: usize) -> Option<(Feature, Span)> {
    let disabled = grammar.disabled_features();
    if !disabled.add_to(registry) {
        return None;
    }
    let mut reader = Reader::new(text);
    reader.set_cursor(start);
    let feature = disabled.adding(registry, &Id::read(&mut reader).ok()?)?;
    Some((feature, reader.span_from(start)))
}
