//! A sparse array in copy-on-write pages.

use dps_nbt::unshared;
use triomphe::Arc;

use super::grown;

const PAGE: usize = 256;

#[derive(Clone, Debug)]
struct Page<T> {
    slots: [Option<T>; PAGE],
    used: usize,
}

impl<T> Page<T> {
    #[cold]
    #[inline(never)]
    fn blank() -> Arc<Self> {
        Arc::new(Self { slots: [const { None }; PAGE], used: 0 })
    }
}

/// A map from small integers, read with a few loads. A page that empties is freed.
#[derive(Clone, Debug)]
pub(crate) struct PagedArray<T> {
    pages: Vec<Option<Arc<Page<T>>>>,
}

impl<T> Default for PagedArray<T> {
    fn default() -> Self {
        Self { pages: Vec::new() }
    }
}

impl<T: Clone> PagedArray<T> {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<&T> {
        self.pages.get(index / PAGE)?.as_ref()?.slots[index % PAGE].as_ref()
    }

    /// [`Self::get`] for a loop over indexes that lie close together. It keeps the last page in hand.
    #[inline(always)]
    pub(crate) fn reader<'a>(&'a self) -> impl FnMut(usize) -> Option<&'a T> {
        let (mut last, mut slots) = (usize::MAX, None);
        move |index| {
            if index / PAGE != last {
                std::hint::cold_path();
                (last, slots) = (index / PAGE, Some(&self.pages.get(index / PAGE)?.as_ref()?.slots));
            }
            slots?[index % PAGE].as_ref()
        }
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        unshared(self.pages.get_mut(index / PAGE)?.as_mut()?).slots[index % PAGE].as_mut()
    }

    /// As [`Self::get_mut`], unless that would have to copy a page.
    #[inline(always)]
    pub(crate) fn get_unshared(&mut self, index: usize) -> Option<&mut T> {
        Arc::get_mut(self.pages.get_mut(index / PAGE)?.as_mut()?)?.slots[index % PAGE].as_mut()
    }

    #[inline(always)]
    fn page_mut(&mut self, index: usize) -> &mut Page<T> {
        unshared(match grown(&mut self.pages, index / PAGE) {
            Some(page) => page,
            vacant => vacant.insert(Page::blank()),
        })
    }

    #[inline(always)]
    pub(crate) fn get_or_default(&mut self, index: usize) -> &mut T
    where
        T: Default,
    {
        let page = self.page_mut(index);
        match &mut page.slots[index % PAGE] {
            Some(value) => value,
            vacant => {
                std::hint::cold_path();
                page.used += 1;
                vacant.insert(T::default())
            }
        }
    }

    pub(crate) fn insert(&mut self, index: usize, value: T) {
        let page = self.page_mut(index);
        page.used += usize::from(page.slots[index % PAGE].replace(value).is_none());
    }

    pub(crate) fn remove(&mut self, index: usize) -> Option<T> {
        self.get(index)?;
        // The last page stays, since whatever keeps emptying it is about to fill it again.
        let is_last = index / PAGE + 1 == self.pages.len();
        let place = self.pages.get_mut(index / PAGE)?;
        let page = Arc::make_mut(place.as_mut()?);
        let value = page.slots[index % PAGE].take();
        page.used -= 1;
        if page.used == 0 && !is_last {
            *place = None;
        }
        value
    }

    /// Frees the page before the one that holds `index`, if it emptied while it was the last.
    pub(crate) fn release_page_before(&mut self, index: usize) {
        if let Some(place) = (index / PAGE).checked_sub(1).and_then(|page| self.pages.get_mut(page)) {
            place.take_if(|page| page.used == 0);
        }
    }

    /// The entries by rising index.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        let pages = self.pages.iter().enumerate().filter_map(|(number, page)| Some((number, page.as_ref()?)));
        pages.flat_map(|(number, page)| {
            (number * PAGE..).zip(&page.slots).filter_map(|(index, slot)| Some((index, slot.as_ref()?)))
        })
    }
}
