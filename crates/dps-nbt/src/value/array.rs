//! Arrays of numbers, and iteration over any tag that has elements.

use std::fmt;
use std::ops::{Deref, Range};

use triomphe::Arc;

use crate::Tag;

/// The contents of a byte, int or long array. Cloning is O(1), and a clone is copied when first changed.
#[derive(Clone, Default)]
pub struct Array<T>(Option<Arc<Vec<T>>>);

impl<T: Clone> Array<T> {
    /// The numbers, to change.
    pub fn to_mut(&mut self) -> &mut Vec<T> {
        Arc::make_mut(self.0.get_or_insert_default())
    }
}

impl<T> Deref for Array<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.0.as_ref().map_or(&[], |numbers| numbers)
    }
}

impl<T: Eq> PartialEq for Array<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq::<[T]>(&**self, &**other) || **self == **other
    }
}

impl<T: Eq> Eq for Array<T> {}

impl<T: fmt::Debug> fmt::Debug for Array<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

impl<T> From<Vec<T>> for Array<T> {
    fn from(numbers: Vec<T>) -> Self {
        Self((!numbers.is_empty()).then(|| Arc::new(numbers)))
    }
}

impl<T> FromIterator<T> for Array<T> {
    fn from_iter<I: IntoIterator<Item = T>>(numbers: I) -> Self {
        Vec::from_iter(numbers).into()
    }
}

/// The elements of a list or an array, as tags. Made by [`Tag::elements`].
#[derive(Clone, Debug)]
pub struct Elements<'a> {
    pub(crate) collection: &'a Tag,
    pub(crate) indexes: Range<usize>,
}

impl Iterator for Elements<'_> {
    type Item = Tag;

    fn next(&mut self) -> Option<Tag> {
        self.collection.element(self.indexes.next()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indexes.size_hint()
    }
}

impl DoubleEndedIterator for Elements<'_> {
    fn next_back(&mut self) -> Option<Tag> {
        self.collection.element(self.indexes.next_back()?)
    }
}

impl ExactSizeIterator for Elements<'_> {}
