//! Predicates, tables, modifiers, providers and slot sources that are named or written in place.

use dps_game::{Id, Registry, UPGRADE_HINT};
use dps_nbt::{Reader, SyntaxError};
use triomphe::Arc;

use super::{Entry, Function, ItemModifier, LootTable, SlotSource};
use crate::Registries;
use crate::decode::{self, Decode, Node};
use crate::predicate::Condition;
use crate::predicate::provider::{Number, Provider};
use crate::reference::References;

impl References {
    pub(crate) fn add_functions(&mut self, functions: &[Function]) {
        functions.iter().for_each(|function| function.find_references(self));
    }

    pub(crate) fn add_entries(&mut self, entries: &[Entry]) {
        entries.iter().for_each(|entry| entry.find_references(self));
    }
}

/// A kind of file that a command can also spell out in place.
pub trait Inlinable: Decode {
    /// Where the files of this kind are registered.
    const REGISTRY: Registry;

    /// Decodes a whole file, or a command's argument. From 26.3 neither may be an id or a list, as a field may.
    fn decode_root(node: Node<'_>) -> decode::Result<Self> {
        if node.profile().has_typed_loot() && (node.is_string() || node.is_list()) {
            let error = node.expected("a map");
            return Err(match Self::REGISTRY {
                Registry::Predicate => {
                    error.with_hint(format!("since 26.3 it goes in the `terms` of an `all_of`{UPGRADE_HINT}"))
                }
                Registry::ItemModifier => error.with_hint(format!(
                    "since 26.3 it goes in the `functions` of a `sequence`{UPGRADE_HINT}"
                )),
                Registry::SlotSource => error.with_hint("put it in the `terms` of a `group`"),
                _ => error,
            });
        }
        node.decode()
    }
}

impl Inlinable for Condition {
    const REGISTRY: Registry = Registry::Predicate;
}

impl Inlinable for LootTable {
    const REGISTRY: Registry = Registry::LootTable;
}

impl Inlinable for ItemModifier {
    const REGISTRY: Registry = Registry::ItemModifier;
}

impl Inlinable for SlotSource {
    const REGISTRY: Registry = Registry::SlotSource;
}

impl<N: Number> Inlinable for Provider<N> {
    const REGISTRY: Registry = N::KIND.registry();
}

/// A file's id, or its content written in place.
#[derive(Debug, Clone)]
pub enum Resource<T> {
    /// The id, which is looked up when used.
    Named(Id),
    /// The content.
    Inline(Arc<T>),
}

impl<T: Inlinable> Resource<T> {
    /// Reads a command argument: an id or, in versions that allow it, SNBT. Those versions also look the id up.
    pub fn read(reader: &mut Reader<'_>, registries: &Registries) -> Result<Self, SyntaxError> {
        if !registries.profile().has_inline_loot() {
            return Id::read(reader).map(Self::Named);
        }
        let start = reader.cursor();
        let resource = match reader.peek() {
            Some('{' | '[' | '"' | '\'') => decode::read_snbt_with(reader, registries, |node| {
                if node.is_string() { node.decode().map(Self::Named) } else { node.decode() }
            })?,
            _ => Self::Named(Id::read(reader)?),
        };
        if let Self::Named(id) = &resource {
            registries.check_loaded(T::REGISTRY, id, reader.span_from(start))?;
        }
        Ok(resource)
    }

    /// Decodes one, a list of them, or a `#tag`.
    pub(crate) fn decode_set(node: Node<'_>) -> decode::Result<Vec<Self>> {
        node.holders(T::REGISTRY, Self::Named, Self::decode)
    }
}

impl<T> Resource<T> {
    /// The id, unless the content is written in place.
    pub fn id(&self) -> Option<&Id> {
        match self {
            Self::Named(id) => Some(id),
            Self::Inline(_) => None,
        }
    }
}

impl<T: Inlinable> Decode for Resource<T> {
    fn decode(node: Node<'_>) -> decode::Result<Self> {
        if !node.is_string() {
            T::decode_root(node).map(|value| Self::Inline(Arc::new(value)))
        } else if node.profile().has_reloadable_registries() {
            node.reference(T::REGISTRY).map(Self::Named)
        } else {
            node.decode().map(Self::Named)
        }
    }
}
