//! The vanilla ids of one registry, and the look-ups that tables build on them.

use rustc_hash::FxHashMap;

use crate::id::table_key;
use crate::table::Row;
use crate::{DataSet, Id};

/// The vanilla ids of a registry, each with a dense index. The order is not the game's.
#[derive(Debug, Default)]
pub struct IdList {
    ids: Vec<Id>,
    indexes: FxHashMap<&'static str, u32>,
    is_complete: bool,
}

impl IdList {
    /// Reads a section of the registry table, where a row `*` vouches that the list is complete.
    pub(crate) fn decode(data: DataSet, section: &'static str) -> IdList {
        let mut list = IdList::default();
        for mut row in data.rows(section) {
            match row.text() {
                "*" => list.is_complete = true,
                path => list.push(path),
            }
        }
        list
    }

    /// Reads a table whose rows start with an id, decoding the rest of each row with `entry`.
    pub(crate) fn with_entries<T>(
        data: DataSet,
        table: &'static str,
        mut entry: impl FnMut(Row) -> T,
    ) -> (IdList, Vec<T>) {
        let mut list = IdList { is_complete: true, ..IdList::default() };
        let entries = data.rows(table).map(|mut row| {
            list.push(row.text());
            entry(row)
        });
        let entries = entries.collect();
        (list, entries)
    }

    fn push(&mut self, path: &'static str) {
        self.indexes.insert(path, self.ids.len() as u32);
        self.ids.push(Id::minecraft(path));
    }

    /// Whether these are exactly the version's vanilla ids. If not, an id missing here may still exist in the
    /// game, and must not be rejected.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The index of an id, written with or without `minecraft:`.
    pub fn index_of(&self, id: impl AsRef<str>) -> Option<usize> {
        self.indexes.get(table_key(id.as_ref())).map(|&index| index as usize)
    }

    /// Whether the list has an id, written with or without `minecraft:`.
    pub fn contains(&self, id: impl AsRef<str>) -> bool {
        self.index_of(id).is_some()
    }

    /// The id at an index.
    pub fn id(&self, index: usize) -> Option<&Id> {
        self.ids.get(index)
    }

    /// The ids in index order.
    pub fn as_slice(&self) -> &[Id] {
        &self.ids
    }

    /// The ids in index order.
    pub fn iter(&self) -> std::slice::Iter<'_, Id> {
        self.ids.iter()
    }

    /// The number of ids.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether there are no ids.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }
}

/// Declares the dense index of a table's entries.
macro_rules! dense_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// It means something only to the profile that gave it out.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u16);

        impl $name {
            /// The position in the table, counted from 0 without gaps.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            /// The inverse of `index`.
            pub const fn from_index(index: usize) -> Self {
                Self(index as u16)
            }
        }
    };
}

/// Gives a table with the fields `ids` and `entries` its look-ups by name and by dense index.
macro_rules! indexed_table {
    ($table:ident, $index:ident => $entry:ident) => {
        impl $table {
            /// Finds an entry by its id, with or without `minecraft:`.
            pub fn get(&self, id: impl AsRef<str>) -> Option<$index> {
                self.ids.index_of(id).map($index::from_index)
            }

            /// The id of an entry.
            pub fn id(&self, index: $index) -> &$crate::Id {
                &self.ids.as_slice()[index.index()]
            }

            /// Every id, in the order of the dense indexes.
            pub fn ids(&self) -> &$crate::IdList {
                &self.ids
            }

            /// Every entry with its index.
            pub fn iter(&self) -> impl ExactSizeIterator<Item = ($index, &$entry)> {
                self.entries.iter().enumerate().map(|(index, entry)| ($index::from_index(index), entry))
            }
        }

        impl std::ops::Index<$index> for $table {
            type Output = $entry;

            fn index(&self, index: $index) -> &$entry {
                &self.entries[index.index()]
            }
        }
    };
}

/// Gives a table with the fields `ids` and `entries` its look-up by name.
macro_rules! named_table {
    ($table:ident => $entry:ident) => {
        impl $table {
            /// Finds an entry by its id, with or without `minecraft:`.
            pub fn get(&self, id: impl AsRef<str>) -> Option<&$entry> {
                self.entries.get(self.ids.index_of(id)?)
            }

            /// Every entry with its id.
            pub fn iter(&self) -> impl ExactSizeIterator<Item = (&$crate::Id, &$entry)> {
                self.ids.iter().zip(&self.entries)
            }
        }
    };
}

pub(crate) use {dense_id, indexed_table, named_table};
