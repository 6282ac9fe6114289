//! Lists of tags.

use std::collections::{VecDeque, vec_deque};
use std::fmt;

use triomphe::Arc;

use crate::measure::{CachedMeasure, Change};
use crate::{Compound, Key, Measure, Tag};

type Places = smallvec::SmallVec<[usize; 4]>;

/// A list of tags that is cheap to change at both ends. Cloning is O(1), and a clone is copied when first
/// changed. Elements may differ in type: paths and SNBT enforce the legacy rule of one type per list.
#[derive(Clone, Default)]
pub struct List(Option<Arc<Contents>>);

#[derive(Clone, Default)]
struct Contents {
    elements: VecDeque<Tag>,
    measure: CachedMeasure,
}

impl List {
    /// An empty list, which allocates nothing.
    #[inline]
    pub const fn new() -> Self {
        Self(None)
    }

    #[inline]
    fn elements(&self) -> Option<&VecDeque<Tag>> {
        self.0.as_ref().map(|contents| &contents.elements)
    }

    #[inline(always)]
    fn elements_mut(&mut self) -> &mut VecDeque<Tag> {
        let contents = crate::unshared(self.0.get_or_insert_default());
        contents.measure.clear();
        &mut contents.elements
    }

    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.elements().map_or(0, VecDeque::len)
    }

    /// Whether there are no elements.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The element at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<&Tag> {
        self.elements()?.get(index)
    }

    /// The element at `index`, to change.
    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut Tag> {
        self.get_for(index, Change::Any)
    }

    #[inline(always)]
    pub(crate) fn get_for(&mut self, index: usize, change: Change) -> Option<&mut Tag> {
        let contents = crate::unshared(self.0.as_mut().filter(|contents| index < contents.elements.len())?);
        contents.measure.prepare_for(change);
        contents.elements.get_mut(index)
    }

    /// The first element.
    #[inline]
    pub fn first(&self) -> Option<&Tag> {
        self.get(0)
    }

    /// The last element.
    #[inline]
    pub fn last(&self) -> Option<&Tag> {
        self.elements()?.back()
    }

    /// The elements in order.
    #[inline]
    pub fn iter(&self) -> vec_deque::Iter<'_, Tag> {
        self.elements().map(VecDeque::iter).unwrap_or_default()
    }

    /// The elements in order, to change.
    pub fn iter_mut(&mut self) -> vec_deque::IterMut<'_, Tag> {
        if self.is_empty() { vec_deque::IterMut::default() } else { self.elements_mut().iter_mut() }
    }

    /// Adds an element at the end.
    #[inline]
    pub fn push(&mut self, element: impl Into<Tag>) {
        self.elements_mut().push_back(element.into());
    }

    /// Adds an element before the one at `index`, or at the end if there is none.
    #[inline]
    pub fn insert(&mut self, index: usize, element: impl Into<Tag>) {
        let elements = self.elements_mut();
        match index {
            _ if index >= elements.len() => elements.push_back(element.into()),
            0 => elements.push_front(element.into()),
            _ => elements.insert(index, element.into()),
        }
    }

    /// Takes out the element at `index`.
    #[inline]
    pub fn remove(&mut self, index: usize) -> Option<Tag> {
        match self.len().checked_sub(index)? {
            0 => None,
            1 => self.elements_mut().pop_back(),
            _ if index == 0 => self.elements_mut().pop_front(),
            _ => self.elements_mut().remove(index),
        }
    }

    /// Keeps only the elements that `keep` accepts.
    pub fn retain(&mut self, keep: impl FnMut(&Tag) -> bool) {
        if !self.is_empty() {
            self.elements_mut().retain(keep);
        }
    }

    /// Whether each element of `pattern` matches some element here. An empty pattern matches only an
    /// empty list, and no pattern matches a list shorter than itself.
    pub fn matches(&self, pattern: &List) -> bool {
        pattern.is_matched_by(self.iter(), |element, wanted| element.matches(wanted))
    }

    /// As [`matches`](Self::matches) with this list as the pattern, for `elements` that need not be tags.
    #[inline]
    pub fn is_matched_by<T>(
        &self,
        elements: impl Iterator<Item = T> + Clone,
        matches: impl Fn(T, &Tag) -> bool,
    ) -> bool {
        match self.len() {
            0 => elements.into_iter().next().is_none(),
            len => {
                elements.clone().nth(len - 1).is_some()
                    && self.iter().all(|wanted| elements.clone().any(|element| matches(element, wanted)))
            }
        }
    }

    /// The places of the compounds in it that match `pattern`, in order.
    pub(crate) fn places_matching(&self, pattern: &Compound) -> Places {
        // Nearly all fail on the pattern's first entry, so there is a tight loop for its usual types.
        match pattern.iter().next() {
            Some((key, &Tag::Int(wanted))) => {
                self.sift(pattern, key, |it| matches!(it, Tag::Int(it) if *it == wanted))
            }
            Some((key, Tag::String(wanted))) => {
                // Names in a list tend to share their start.
                let (length, last) = (wanted.len(), wanted.as_bytes().last().copied());
                let is_alike = |text: &str| text.len() == length && text.as_bytes().last().copied() == last;
                self.sift(pattern, key, |it| it.as_str().is_some_and(is_alike))
            }
            Some((key, _)) => self.sift(pattern, key, |_| true),
            None => {
                (0..self.len()).filter(|&place| matches!(self.get(place), Some(Tag::Compound(_)))).collect()
            }
        }
    }

    /// The same, given a test that the value of `key` passes in each of them.
    #[inline(always)]
    fn sift(&self, pattern: &Compound, key: &Key, may_match: impl Fn(&Tag) -> bool) -> Places {
        let (mut places, mut hint, mut first) = (Places::new(), 0, 0);
        for elements in <[_; 2]>::from(self.elements().map(VecDeque::as_slices).unwrap_or_default()) {
            for (place, element) in elements.iter().enumerate() {
                if let Tag::Compound(compound) = element
                    && compound.get_key_hinted(key, &mut hint).is_some_and(&may_match)
                    && compound.matches(pattern)
                {
                    places.push(first + place);
                }
            }
            first += elements.len();
        }
        places
    }

    /// The elements at `places`, which must rise, to change.
    pub(crate) fn pick_mut(&mut self, places: Places) -> impl Iterator<Item = &mut Tag> {
        let (mut elements, mut next) = (self.iter_mut(), 0);
        places
            .into_iter()
            .map_while(move |place| elements.nth(place - std::mem::replace(&mut next, place + 1)))
    }

    /// The list's size and depth.
    #[inline]
    pub fn measure(&self) -> Measure {
        let Some(contents) = &self.0 else { return Measure::leaf(0) };
        contents.measure.get_or(|| {
            self.iter().fold(Measure::leaf(0), |total, element| total.with_child(0, element.measure()))
        })
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Some(left), Some(right)) => Arc::ptr_eq(left, right) || left.elements == right.elements,
            _ => self.len() == other.len(),
        }
    }
}

impl Eq for List {}

impl fmt::Debug for List {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self).finish()
    }
}

impl From<Vec<Tag>> for List {
    #[inline]
    fn from(elements: Vec<Tag>) -> Self {
        if elements.is_empty() {
            return Self::new();
        }
        Self(Some(Arc::new(Contents { elements: elements.into(), measure: CachedMeasure::default() })))
    }
}

impl<T: Into<Tag>> FromIterator<T> for List {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        elements.into_iter().map(Into::into).collect::<Vec<Tag>>().into()
    }
}

impl<T: Into<Tag>> Extend<T> for List {
    fn extend<I: IntoIterator<Item = T>>(&mut self, elements: I) {
        self.elements_mut().extend(elements.into_iter().map(Into::into));
    }
}

impl<'a> IntoIterator for &'a List {
    type Item = &'a Tag;
    type IntoIter = vec_deque::Iter<'a, Tag>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
