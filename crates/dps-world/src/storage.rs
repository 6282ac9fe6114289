//! Command storage.

use dps_nbt::{Compound, NbtPath};

use crate::names::UsedNames;
use crate::shared::PagedArray;
use crate::{Name, StorageId, World};

/// What a write through [`World::storage_mut_at`] does to the tags that its path matches.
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
struct Storage {
    /// The journal's [`stamp`](crate::journal::Journal::stamp) when it last took the whole of `data`.
    stamp: u64,
    data: Compound,
}

/// Every storage. One that is empty counts as absent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Storages {
    entries: PagedArray<Storage>,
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

impl World {
    /// The contents of a storage, which are empty if nothing was stored.
    #[inline]
    pub fn storage(&self, id: StorageId) -> &Compound {
        self.state.storages.get(id)
    }

    /// The contents of a storage, to change in any way.
    #[inline]
    pub fn storage_mut(&mut self, id: StorageId) -> &mut Compound {
        let storage = self.state.storages.entries.get_or_default(id.index());
        if storage.stamp < self.journal.stamp() {
            self.journal.record_storage(id, &storage.data);
            storage.stamp = self.journal.stamp();
        }
        &mut storage.data
    }

    /// The contents of a storage, to make one `edit` at `path` and no other change.
    ///
    /// The journal then keeps only what is at that path, so a long list is not copied to append to it.
    #[inline]
    pub fn storage_mut_at(&mut self, id: StorageId, path: &NbtPath, edit: StorageEdit) -> &mut Compound {
        let storage = self.state.storages.entries.get_or_default(id.index());
        if storage.stamp < self.journal.stamp()
            && self.journal.record_storage_edit(id, &storage.data, path, edit)
        {
            storage.stamp = self.journal.stamp();
        }
        &mut storage.data
    }

    /// The storages that hold something, in the order of their ids.
    pub fn storages(&self) -> Vec<(StorageId, &Compound)> {
        let mut storages: Vec<_> = self.state.storages.iter().collect();
        storages.sort_unstable_by_key(|(id, _)| self.names.resolve(*id));
        storages
    }
}
