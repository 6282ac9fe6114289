//! How a stack's components differ from its item's.

use dps_nbt::{Compound, Tag};

use super::schema::{component_id, normalize_component};
use crate::decode::{self, Decode, Node};

/// Components to set and components to remove, each keyed by its full id. Clones are cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ComponentPatch {
    values: Compound,
    /// Only the keys count.
    removed: Compound,
}

impl ComponentPatch {
    /// The patch that changes nothing.
    pub const EMPTY: Self = Self { values: Compound::new(), removed: Compound::new() };

    /// Whether it changes nothing.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.removed.is_empty()
    }

    /// The components that it sets.
    #[inline]
    pub fn values(&self) -> &Compound {
        &self.values
    }

    /// The ids of the components that it removes.
    pub fn removed(&self) -> impl Iterator<Item = &str> {
        self.removed.keys()
    }

    /// Whether it removes the component `id`.
    pub fn removes(&self, id: &str) -> bool {
        self.removed.contains_key(id)
    }

    /// Sets a component to a value in the form that [`normalize_component`] gives.
    pub fn set(&mut self, id: &str, value: Tag) {
        self.removed.remove(id);
        self.values.insert(id, value);
    }

    /// Removes a component, even one that the item has by default.
    pub fn remove(&mut self, id: &str) {
        self.values.remove(id);
        self.removed.insert(id, Compound::new());
    }

    /// Says nothing any more about the component `id`.
    pub fn forget(&mut self, id: &str) {
        self.values.remove(id);
        self.removed.remove(id);
    }

    /// The patch as the game saves it, with `!` before the id of a removal.
    pub fn to_compound(&self) -> Compound {
        let mut saved = self.values.clone();
        if !self.removed.is_empty() {
            saved.extend(self.removed().map(|id| (format!("!{id}"), Compound::new())));
        }
        saved
    }

    /// Decodes the valid entries and skips the rest, as loading a stack does.
    pub fn decode_valid(node: Node<'_>) -> Self {
        let mut patch = Self::EMPTY;
        for (key, value) in node.tag().as_compound().into_iter().flatten() {
            node.child(value).and_then(|value| patch.add_entry(key, value)).ok();
        }
        patch
    }

    fn add_entry(&mut self, key: &str, value: Node<'_>) -> decode::Result<()> {
        let removed = key.strip_prefix('!');
        let id = component_id(removed.unwrap_or(key), value.registries())?;
        match removed {
            Some(_) => self.remove(id.as_str()),
            None => self.set(id.as_str(), normalize_component(&id, value)?),
        }
        Ok(())
    }
}

impl Decode for ComponentPatch {
    fn decode(node: Node<'_>) -> decode::Result<Self> {
        let mut patch = Self::EMPTY;
        node.entries(|key, value| patch.add_entry(key, value))?;
        Ok(patch)
    }
}
