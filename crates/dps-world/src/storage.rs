//! Command storage.

use dps_nbt::Compound;

use crate::names::UsedNames;
use crate::shared::PagedArray;
use crate::{Name, StorageId};

/// What a write through [`World::storage_mut_at`](crate::World::storage_mut_at) does to the tags that its path matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageEdit {
    /// Replaces them or merges into them.
    Set,
    /// Adds elements at their ends.
    Append,
    /// Adds elements at their starts.
    Prepend,
    /// Adds elements anywhere in them.
    Insert,
    /// Removes them.
    Remove,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Storage {
    /// The journal's [`stamp`](crate::journal::Journal::stamp) when it last took the whole of `data`.
    pub(crate) stamp: u64,
    pub(crate) data: Compound,
}

/// Every storage. One that is empty counts as absent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Storages {
    pub(crate) entries: PagedArray<Storage>,
    empty: Compound,
}

impl Storages {
    #[inline]
    pub(crate) fn get(&self, id: StorageId) -> &Compound {
        self.entries.get(id.index()).map_or(&self.empty, |storage| &storage.data)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (StorageId, &Compound)> {
        let entries = self.entries.iter().filter(|(_, storage)| !storage.data.is_empty());
        entries.map(|(index, storage)| (StorageId::from_index(index), &storage.data))
    }

    pub(crate) fn mark_names(&self, used: &mut UsedNames) {
        self.iter().for_each(|(id, _)| used.storages.mark(id));
    }
}
