//! A sorted map in copy-on-write chunks.

use std::borrow::Borrow;
use std::cmp::Ordering;

use triomphe::Arc;

/// The size past which a chunk splits. It bounds what one write moves or copies.
const CHUNK_BYTES: usize = 4096;

#[derive(Clone, Debug)]
struct Chunk<K, V> {
    keys: Vec<K>,
    values: Vec<V>,
}

/// A sorted map that clones in constant time, knows each key's index, and can be compared with an earlier
/// clone of itself without reading the parts that they share.
#[derive(Clone, Debug)]
pub struct SortedMap<K, V> {
    /// No chunk is empty, unless it is the only one.
    chunks: Arc<Vec<Arc<Chunk<K, V>>>>,
    len: usize,
}

/// A [`SortedMap`] of keys alone.
pub type SortedSet<K> = SortedMap<K, ()>;

/// Where a key was last seen. It is checked before use, so the map may have changed since.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hint {
    chunk: usize,
    index: usize,
}

/// A key whose value may differ between two maps.
#[derive(Debug)]
pub(crate) struct Difference<'a, K, V> {
    pub(crate) key: &'a K,
    /// The key's index in the later map, or in the earlier one if it was removed.
    pub(crate) index: usize,
    pub(crate) before: Option<&'a V>,
    pub(crate) after: Option<&'a V>,
}

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self { chunks: Arc::default(), len: 0 }
    }
}

impl<K, V> SortedMap<K, V> {
    /// The number of entries.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The keys in order, a run at a time.
    #[inline]
    pub fn slices(&self) -> impl Iterator<Item = &[K]> + Clone {
        self.chunks.iter().map(|chunk| chunk.keys.as_slice())
    }

    /// The keys in order.
    #[inline]
    pub fn keys(&self) -> impl Iterator<Item = &K> + Clone {
        self.slices().flatten()
    }

    /// The values in the order of their keys.
    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.chunks.iter().flat_map(|chunk| &chunk.values)
    }

    /// The entries in order.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.keys().zip(self.values())
    }
}

impl<K: Clone + Ord, V: Clone> SortedMap<K, V> {
    /// The chunk that holds `key` or would take it, and the outcome of a binary search in that chunk.
    fn search<Q: Ord + ?Sized>(&self, key: &Q) -> (usize, Result<usize, usize>)
    where
        K: Borrow<Q>,
    {
        let is_before = |chunk: &Arc<Chunk<K, V>>| chunk.keys.last().is_some_and(|last| last.borrow() < key);
        let Some((last, others)) = self.chunks.split_last() else { return (0, Err(0)) };
        if is_before(last) {
            return (others.len(), Err(last.keys.len()));
        }
        let chunk = others.partition_point(is_before);
        (chunk, self.chunks[chunk].keys.binary_search_by(|other| other.borrow().cmp(key)))
    }

    /// The least key that is greater than `key`.
    pub(crate) fn key_after(&self, key: &K) -> Option<&K> {
        self.key_after_hinted(key, &mut Hint::default())
    }

    /// The same, without a search if `key` is what the last call with this `hint` gave.
    #[inline]
    pub(crate) fn key_after_hinted(&self, key: &K, hint: &mut Hint) -> Option<&K> {
        let key_at = |Hint { chunk, index }| self.chunks.get(chunk)?.keys.get(index);
        if key_at(*hint) == Some(key) {
            hint.index += 1;
        } else {
            let (chunk, found) = self.search(key);
            *hint = Hint { chunk, index: found.map_or_else(|vacant| vacant, |index| index + 1) };
        }
        key_at(*hint).or_else(|| {
            *hint = Hint { chunk: hint.chunk + 1, index: 0 };
            key_at(*hint)
        })
    }

    fn chunk_mut(&mut self, chunk: usize) -> &mut Chunk<K, V> {
        let chunks = Arc::make_mut(&mut self.chunks);
        if chunks.is_empty() {
            chunks.push(Arc::new(Chunk { keys: Vec::new(), values: Vec::new() }));
        }
        Arc::make_mut(&mut chunks[chunk])
    }

    /// The value of `key`.
    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        let (chunk, index) = self.search(key);
        index.ok().map(|index| &self.chunks[chunk].values[index])
    }

    /// The value of `key`, to change.
    pub fn get_mut<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        let (chunk, index) = self.search(key);
        index.ok().map(|index| &mut self.chunk_mut(chunk).values[index])
    }

    /// The values in the order of their keys, to change.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        Arc::make_mut(&mut self.chunks).iter_mut().flat_map(|chunk| &mut Arc::make_mut(chunk).values)
    }

    /// Whether `key` has an entry.
    pub fn contains<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.search(key).1.is_ok()
    }

    /// The value of `key`, which `make` supplies if there is none.
    pub fn get_or_insert_with(&mut self, key: &K, make: impl FnOnce() -> V) -> &mut V {
        let (chunk, index) = match self.search(key) {
            (chunk, Ok(index)) => (chunk, index),
            (chunk, Err(index)) => self.insert_at(chunk, index, key.clone(), make()),
        };
        &mut self.chunk_mut(chunk).values[index]
    }

    /// Sets the value of `key` and returns the one it had.
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        match self.search(&key) {
            (chunk, Ok(index)) => Some(std::mem::replace(&mut self.chunk_mut(chunk).values[index], value)),
            (chunk, Err(index)) => {
                self.insert_at(chunk, index, key, value);
                None
            }
        }
    }

    /// Returns where the entry is once a full chunk has split.
    fn insert_at(&mut self, number: usize, index: usize, key: K, value: V) -> (usize, usize) {
        self.len += 1;
        let chunk = self.chunk_mut(number);
        chunk.keys.insert(index, key);
        chunk.values.insert(index, value);
        if chunk.keys.len() <= (CHUNK_BYTES / size_of::<(K, V)>().max(1)).max(16) {
            return (number, index);
        }
        let half = chunk.keys.len() / 2;
        let upper = Chunk { keys: chunk.keys.split_off(half), values: chunk.values.split_off(half) };
        Arc::make_mut(&mut self.chunks).insert(number + 1, Arc::new(upper));
        if index < half { (number, index) } else { (number + 1, index - half) }
    }

    /// Removes the entry of `key` and returns its value.
    pub fn remove<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        let (number, index) = self.search(key);
        let index = index.ok()?;
        self.len -= 1;
        let chunk = self.chunk_mut(number);
        chunk.keys.remove(index);
        let value = chunk.values.remove(index);
        if chunk.keys.is_empty() && self.len > 0 {
            Arc::make_mut(&mut self.chunks).remove(number);
        }
        Some(value)
    }

    /// How many keys are below `key`.
    pub(crate) fn rank(&self, key: &K) -> usize {
        let (chunk, Ok(index) | Err(index)) = self.search(key);
        self.chunks.iter().take(chunk).map(|chunk| chunk.keys.len()).sum::<usize>() + index
    }

    /// The keys, in order, whose values differ in `after`.
    pub(crate) fn differences<'a>(&'a self, after: &'a Self) -> Vec<Difference<'a, K, V>>
    where
        V: PartialEq,
    {
        let mut found = Vec::new();
        if Arc::ptr_eq(&self.chunks, &after.chunks) {
            return found;
        }
        let (mut old, mut new) = (Cursor::new(self), Cursor::new(after));
        loop {
            while old.shares_chunk_with(&new) {
                old.skip_chunk();
                new.skip_chunk();
            }
            let (key, order) = match (old.key(), new.key()) {
                (Some(old), Some(new)) => (old.min(new), old.cmp(new)),
                (Some(old), None) => (old, Ordering::Less),
                (None, Some(new)) => (new, Ordering::Greater),
                (None, None) => return found,
            };
            let index = if order.is_lt() { old.index } else { new.index };
            let before = if order.is_le() { old.take() } else { None };
            let after = if order.is_ge() { new.take() } else { None };
            if before != after {
                found.push(Difference { key, index, before, after });
            }
        }
    }
}

impl<K: Clone + Ord> SortedSet<K> {
    /// Adds `key` and says whether it is new.
    pub fn add(&mut self, key: K) -> bool {
        self.insert(key, ()).is_none()
    }
}

impl<K: Clone + Ord, V: Clone + PartialEq> PartialEq for SortedMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.differences(other).is_empty()
    }
}

impl<K: Clone + Ord> FromIterator<K> for SortedSet<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        let mut set = Self::default();
        for key in keys {
            set.add(key);
        }
        set
    }
}

struct Cursor<'a, K, V> {
    chunks: &'a [Arc<Chunk<K, V>>],
    /// The place in the first of `chunks`.
    offset: usize,
    /// The place in the whole map.
    index: usize,
}

impl<'a, K, V> Cursor<'a, K, V> {
    fn new(map: &'a SortedMap<K, V>) -> Self {
        Self { chunks: &map.chunks, offset: 0, index: 0 }
    }

    fn shares_chunk_with(&self, other: &Self) -> bool {
        let chunks = self.chunks.first().zip(other.chunks.first());
        self.offset == other.offset && chunks.is_some_and(|(ours, theirs)| Arc::ptr_eq(ours, theirs))
    }

    fn skip_chunk(&mut self) {
        if let Some((first, rest)) = self.chunks.split_first() {
            self.index += first.keys.len() - self.offset;
            (self.chunks, self.offset) = (rest, 0);
        }
    }

    fn key(&self) -> Option<&'a K> {
        self.chunks.first()?.keys.get(self.offset)
    }

    fn take(&mut self) -> Option<&'a V> {
        let values = &self.chunks.first()?.values;
        let value = values.get(self.offset)?;
        self.offset += 1;
        self.index += 1;
        if self.offset == values.len() {
            self.skip_chunk();
        }
        Some(value)
    }
}
