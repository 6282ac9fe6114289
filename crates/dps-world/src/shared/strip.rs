//! Copy-on-write values along one axis.

use triomphe::Arc;

/// Values by section coordinate, in order. Builds are mostly contiguous, which lets a read skip the search.
#[derive(Clone, Debug)]
pub(crate) struct Strip<T> {
    entries: Vec<(i32, Arc<T>)>,
}

impl<T> Default for Strip<T> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<T: Clone + Default> Strip<T> {
    #[inline]
    fn search(&self, key: i32) -> Result<usize, usize> {
        let guess = self.entries.first().map_or(0, |(first, _)| key.wrapping_sub(*first) as usize);
        match self.entries.get(guess) {
            Some((found, _)) if *found == key => Ok(guess),
            _ => self.entries.binary_search_by_key(&key, |(key, _)| *key),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline]
    pub(crate) fn get(&self, key: i32) -> Option<&Arc<T>> {
        self.entries.get(self.search(key).ok()?).map(|(_, value)| value)
    }

    pub(crate) fn get_or_default(&mut self, key: i32) -> &mut T {
        let index = self.search(key).unwrap_or_else(|index| {
            self.entries.insert(index, (key, Arc::default()));
            index
        });
        Arc::make_mut(&mut self.entries[index].1)
    }

    pub(crate) fn remove(&mut self, key: i32) {
        if let Ok(index) = self.search(key) {
            self.entries.remove(index);
        }
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (i32, &T)> {
        self.entries.iter().map(|(key, value)| (*key, &**value))
    }

    /// Like [`Self::iter`], for a caller that shares the values.
    pub(crate) fn shared(&self) -> impl Iterator<Item = (i32, &Arc<T>)> {
        self.entries.iter().map(|(key, value)| (*key, value))
    }

    /// The values whose key is below `key`.
    pub(crate) fn below(&self, key: i32) -> impl Iterator<Item = &T> {
        self.iter().take_while(move |(other, _)| *other < key).map(|(_, value)| value)
    }

    /// The sum of `size` over [`Self::below`], given its `total` over all.
    ///
    /// It counts on from the `last` such sum, which was for no higher key, or else back from the end, if that is nearer.
    pub(crate) fn sum_below(&self, key: i32, total: u64, last: &mut Prefix, size: impl Fn(&T) -> u64) -> u64 {
        let len = self.search(key).unwrap_or_else(|place| place);
        let (below, rest) = (&self.entries[last.len..len], &self.entries[len..]);
        let sum = |entries: &[(i32, Arc<T>)]| entries.iter().map(|(_, value)| size(value)).sum::<u64>();
        *last = Prefix {
            len,
            sum: if below.len() <= rest.len() { last.sum + sum(below) } else { total - sum(rest) },
        };
        last.sum
    }
}

/// A sum over the first values of a [`Strip`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Prefix {
    len: usize,
    sum: u64,
}
