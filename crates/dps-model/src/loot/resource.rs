//! Predicates, tables and modifiers that are named or written in place.

use dps_game::{Id, Registry};
use dps_nbt::{Reader, SyntaxError};
use triomphe::Arc;

use super::{Entry, Function, ItemModifier, LootTable};
use crate::Registries;
use crate::decode::{self, Decode, Node};
use crate::predicate::Condition;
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
            Some('{' | '[' | '"' | '\'') => decode::read_snbt(reader, registries)?,
            _ => Self::Named(Id::read(reader)?),
        };
        if let Self::Named(id) = &resource {
            registries.check_loaded(T::REGISTRY, id, reader.span_from(start))?;
        }
        Ok(resource)
    }
}

impl<T: Inlinable> Decode for Resource<T> {
    fn decode(node: Node<'_>) -> decode::Result<Self> {
        if node.is_string() {
            node.decode().map(Self::Named)
        } else {
            node.decode().map(|value| Self::Inline(Arc::new(value)))
        }
    }
}
