//! Collections whose clones share memory, so that a checkpoint copies pointers and a write copies one piece.

mod hashed;
mod paged;
mod sorted;
mod strip;

pub(crate) use self::hashed::HashedMap;
pub(crate) use self::paged::PagedArray;
pub(crate) use self::sorted::{Difference, Hint};
pub use self::sorted::{SortedMap, SortedSet};
pub(crate) use self::strip::{Prefix, Strip};

/// The element at `index`, after growing `vector` with defaults to reach it.
#[inline(always)]
pub(crate) fn grown<T: Default>(vector: &mut Vec<T>, index: usize) -> &mut T {
    #[cold]
    fn grow<T: Default>(vector: &mut Vec<T>, len: usize) {
        vector.resize_with(len, T::default);
    }

    if index >= vector.len() {
        grow(vector, index + 1);
    }
    &mut vector[index]
}
