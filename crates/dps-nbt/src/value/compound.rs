//! Compounds: tags by name.

mod table;

use std::fmt;

use triomphe::Arc;

use self::table::{Slot, Table};
use crate::key::Fingerprint;
use crate::measure::Change;
use crate::{Key, Measure, Tag};

/// Tags by name, kept in insertion order and compared regardless of it. Cloning is O(1), and a clone is
/// copied when first changed.
#[derive(Clone, Default)]
pub struct Compound(Option<Arc<Table>>);

/// Builds a [`Compound`]: `compound! { "id" => "minecraft:stone", "count" => 1 }`.
#[macro_export]
macro_rules! compound {
    () => { $crate::Compound::new() };
    ($($key:expr => $value:expr),+ $(,)?) => {{
        let mut compound = $crate::Compound::new();
        $(compound.insert($key, $value);)+
        compound
    }};
}

impl Compound {
    /// An empty compound, which allocates nothing.
    #[inline]
    pub const fn new() -> Self {
        Self(None)
    }

    /// A compound of a few dozen entries at most, whose keys must all differ. That is quicker than inserting them.
    #[inline]
    pub fn of_distinct(entries: impl IntoIterator<Item = (Key, Tag)>) -> Self {
        let entries = entries.into_iter();
        let (least, most) = entries.size_hint();
        let table = Table::of_distinct(most.unwrap_or(least), entries);
        let compound = Self((table.len() > 0).then(|| Arc::new(table)));
        debug_assert!(
            compound.iter().enumerate().all(|(at, (key, _))| compound.position_of_key(key) == Some(at))
        );
        compound
    }

    /// The table, unshared. Copying it moves no entry, so positions found before stay valid.
    #[inline(always)]
    fn table_mut(&mut self) -> &mut Table {
        let table = crate::unshared(self.0.get_or_insert_default());
        table.measure.clear();
        table
    }

    #[inline]
    fn position(&self, key: &str) -> Option<usize> {
        self.0.as_ref()?.position(Fingerprint::of(key), || key)
    }

    #[inline(always)]
    fn position_of_key(&self, key: &Key) -> Option<usize> {
        self.0.as_ref()?.position(key.fingerprint(), || key.as_str())
    }

    /// The number of entries.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |table| table.len())
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether there is an entry named `key`.
    #[inline]
    pub fn contains_key(&self, key: &str) -> bool {
        self.position(key).is_some()
    }

    /// The tag named `key`.
    pub fn get(&self, key: &str) -> Option<&Tag> {
        self.0.as_ref()?.value(self.position(key)?)
    }

    /// As [`get`](Self::get), for a constant `key` that is seldom there. Its absence takes a few instructions.
    #[inline(always)]
    pub fn get_rare(&self, key: &str) -> Option<&Tag> {
        let fingerprint = Fingerprint::of(key);
        let table = self.0.as_ref().filter(|table| table.may_hold(fingerprint))?;
        table.value(table.position(fingerprint, || key)?)
    }

    /// As [`get`](Self::get), without hashing.
    #[inline(always)]
    pub fn get_key(&self, key: &Key) -> Option<&Tag> {
        self.0.as_ref()?.get(key)
    }

    /// As [`get_key`](Self::get_key), looking first where `hint` says that the last compound had it.
    #[inline(always)]
    pub(crate) fn get_key_hinted(&self, key: &Key, hint: &mut usize) -> Option<&Tag> {
        #[cold]
        fn look_around<'a>(compound: &'a Compound, key: &Key, hint: &mut usize) -> Option<&'a Tag> {
            *hint = compound.position_of_key(key)?;
            compound.0.as_ref()?.value(*hint)
        }

        match self.0.as_ref()?.slots().get(*hint) {
            Some(Some((held, value))) if held == key => Some(value),
            _ => look_around(self, key, hint),
        }
    }

    /// The tag named `key`, to change.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Tag> {
        let position = self.position(key)?;
        self.table_mut().value_mut(position)
    }

    /// As [`get_mut`](Self::get_mut), without hashing.
    #[inline(always)]
    pub fn get_key_mut(&mut self, key: &Key) -> Option<&mut Tag> {
        let position = self.position_of_key(key)?;
        self.table_mut().value_mut(position)
    }

    /// As [`get_key_mut`](Self::get_key_mut), for a key that is almost surely there. It unshares before it looks.
    #[inline(always)]
    pub(crate) fn get_likely_key_mut(&mut self, key: &Key, change: Change) -> Option<&mut Tag> {
        let table = crate::unshared(self.0.as_mut()?);
        table.measure.prepare_for(change);
        table.get_mut(key)
    }

    /// The tag named `key`, which is first set to `default()` if there is none.
    #[inline]
    pub fn get_or_insert_with(&mut self, key: &Key, default: impl FnOnce() -> Tag) -> &mut Tag {
        let found = self.position_of_key(key);
        let table = self.table_mut();
        let position = found.unwrap_or_else(|| table.push(key.clone(), default()));
        table.value_mut(position).expect("the entry was just found or added")
    }

    /// Sets an entry, which keeps its place if it exists, and gives the tag it held.
    #[inline]
    pub fn insert(&mut self, key: impl Into<Key>, value: impl Into<Tag>) -> Option<Tag> {
        self.insert_entry(key.into(), value.into())
    }

    fn insert_entry(&mut self, key: Key, value: Tag) -> Option<Tag> {
        if let Some(existing) = self.get_key_mut(&key) {
            return Some(std::mem::replace(existing, value));
        }
        self.table_mut().push(key, value);
        None
    }

    /// Sets an entry without hashing, and tells whether that was a change.
    #[inline]
    pub fn set_key(&mut self, key: &Key, value: Tag) -> bool {
        let Some(existing) = self.get_key_mut(key) else {
            self.table_mut().push(key.clone(), value);
            return true;
        };
        let different = *existing != value;
        if different {
            *existing = value;
        }
        different
    }

    /// Takes out the tag named `key`.
    pub fn remove(&mut self, key: &str) -> Option<Tag> {
        let position = self.position(key)?;
        self.table_mut().remove(position)
    }

    /// As [`remove`](Self::remove), without hashing.
    #[inline]
    pub fn remove_key(&mut self, key: &Key) -> Option<Tag> {
        let position = self.position_of_key(key)?;
        self.table_mut().remove(position)
    }

    /// Keeps only the entries that `keep` accepts.
    pub fn retain(&mut self, mut keep: impl FnMut(&Key, &Tag) -> bool) {
        let table = self.table_mut();
        for slot in table.slots_mut() {
            slot.take_if(|(key, value)| !keep(key, value));
        }
        table.rebuild();
    }

    /// The entries in insertion order.
    #[inline]
    pub fn iter(&self) -> Entries<'_> {
        Entries(self.0.as_ref().map(|table| table.slots().iter()).unwrap_or_default())
    }

    /// The entries in insertion order, with tags to change.
    #[inline]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&Key, &mut Tag)> {
        self.table_mut().slots_mut().iter_mut().flatten().map(|(key, value)| (&*key, value))
    }

    /// The keys in insertion order.
    pub fn keys(&self) -> impl Iterator<Item = &str> + Clone {
        self.iter().map(|(key, _)| key.as_str())
    }

    /// Copies the entries of `other` in, merging compounds into compounds and replacing all else.
    /// Tells whether anything changed.
    pub fn merge(&mut self, other: &Compound) -> bool {
        if self.is_empty() {
            self.clone_from(other);
            return !other.is_empty();
        }
        if self.is_same(other) {
            return false;
        }
        other.iter().fold(false, |changed, (key, value)| self.merge_entry(key, value) | changed)
    }

    fn merge_entry(&mut self, key: &Key, value: &Tag) -> bool {
        match (self.get_key_mut(key), value) {
            (Some(Tag::Compound(existing)), Tag::Compound(value)) => existing.merge(value),
            (Some(existing), _) => existing.replace_if_different(value),
            (None, _) => {
                self.table_mut().push(key.clone(), value.clone());
                true
            }
        }
    }

    /// Whether every entry of `pattern` is matched by the entry here with the same key.
    pub fn matches(&self, pattern: &Compound) -> bool {
        for (key, wanted) in pattern {
            if !self.get_key(key).is_some_and(|value| value.matches(wanted)) {
                return false;
            }
        }
        true
    }

    /// Whether the two share their contents, which proves them equal in O(1).
    #[inline]
    pub fn is_same(&self, other: &Compound) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }

    /// The compound's size and depth.
    #[inline]
    pub fn measure(&self) -> Measure {
        let Some(table) = &self.0 else { return Measure::leaf(0) };
        table.measure.get_or(|| {
            self.iter()
                .fold(Measure::leaf(0), |total, (key, value)| total.with_child(key.len(), value.measure()))
        })
    }
}

/// The entries of a compound, in insertion order.
#[derive(Clone, Debug)]
pub struct Entries<'a>(std::slice::Iter<'a, Slot>);

impl<'a> Iterator for Entries<'a> {
    type Item = (&'a Key, &'a Tag);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.find_map(|slot| slot.as_ref().map(|(key, value)| (key, value)))
    }
}

impl<'a> IntoIterator for &'a Compound {
    type Item = (&'a Key, &'a Tag);
    type IntoIter = Entries<'a>;

    fn into_iter(self) -> Entries<'a> {
        self.iter()
    }
}

impl PartialEq for Compound {
    fn eq(&self, other: &Self) -> bool {
        self.is_same(other)
            || self.len() == other.len() && self.iter().all(|(key, value)| other.get_key(key) == Some(value))
    }
}

impl Eq for Compound {}

impl fmt::Debug for Compound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self).finish()
    }
}

impl<K: Into<Key>, V: Into<Tag>> Extend<(K, V)> for Compound {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        for (key, value) in entries {
            self.insert(key, value);
        }
    }
}

impl<K: Into<Key>, V: Into<Tag>> FromIterator<(K, V)> for Compound {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut compound = Self::new();
        compound.extend(entries);
        compound
    }
}
