//! An earlier NBT value, kept as its differences from the present one.
//!
//! Keeping a clone instead would make the next write copy every container on its path, so that a scope around
//! each of many appends would take quadratic time.

use std::collections::BTreeMap;

use dps_nbt::Node;
use dps_nbt::{Compound, List, Tag};
use smol_str::SmolStr;

use crate::StorageEdit;

#[derive(Clone, Debug)]
pub(crate) enum Earlier {
    /// The value itself, or its absence.
    Whole(Option<Tag>),
    /// It was and still is a compound, and differs at most at these keys.
    Keys(BTreeMap<SmolStr, Earlier>),
    /// It was and still is a list.
    Elements(EarlierList),
}

/// A list that has changed at its ends, or inside its elements.
#[derive(Clone, Debug)]
pub(crate) struct EarlierList {
    pub(crate) len: usize,
    /// The elements that may differ, by their earlier index. One that was removed is here whole.
    pub(crate) changed: BTreeMap<usize, Earlier>,
    shift: Shift,
    /// The length before the latest edit, if that was at the front and is not in `shift` yet. An edit is recorded
    /// before it is made, so only a later length shows what it did.
    len_before_front_edit: Option<usize>,
}

/// What has happened at the front of a list.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shift {
    /// How many of the earlier elements have gone.
    pub(crate) removed: usize,
    /// How many new ones come before the rest.
    pub(crate) added: usize,
}

impl Shift {
    /// The present index of an earlier element, or of a new one that has taken its place.
    pub(crate) fn successor(self, old: usize) -> Option<usize> {
        old.checked_sub(self.removed).map(|kept| kept + self.added).or((old < self.added).then_some(old))
    }

    /// This and then `later`, in a list that first had `len` elements.
    fn then(self, later: Self, len: usize) -> Self {
        let undone = later.removed.min(self.added);
        Self {
            removed: len.min(self.removed + later.removed - undone),
            added: self.added - undone + later.added,
        }
    }
}

impl EarlierList {
    fn new(list: &List, changed: Option<(usize, Earlier)>, is_at_front: bool) -> Self {
        Self {
            len: list.len(),
            changed: changed.into_iter().collect(),
            shift: Shift::default(),
            len_before_front_edit: is_at_front.then_some(list.len()),
        }
    }

    pub(crate) fn shift(&self, present_len: usize) -> Shift {
        let before = self.len_before_front_edit.unwrap_or(present_len);
        let latest =
            Shift { removed: before.saturating_sub(present_len), added: present_len.saturating_sub(before) };
        self.shift.then(latest, self.len)
    }

    pub(crate) fn rebuild(&self, present: &List) -> List {
        let shift = self.shift(present.len());
        let elements = (0..self.len).filter_map(|old| {
            let element = shift.successor(old).and_then(|new| present.get(new));
            self.changed.get(&old).map_or_else(|| element.cloned(), |earlier| earlier.rebuild(element))
        });
        elements.collect()
    }

    fn absorb(&mut self, later: Self) {
        let (shift, len) = (self.shift(later.len), self.len);
        let of_earlier_elements = later.changed.into_iter().filter_map(|(between, record)| {
            let old = between.checked_sub(shift.added)? + shift.removed;
            (old < len).then_some((old, record))
        });
        absorb_each(&mut self.changed, of_earlier_elements);
        (self.shift, self.len_before_front_edit) =
            (shift.then(later.shift, len), later.len_before_front_edit);
    }
}

pub(crate) fn field<'a>(parent: Option<&'a Tag>, key: &str) -> Option<&'a Tag> {
    parent?.as_compound()?.get(key)
}

impl Earlier {
    /// A compound that has not changed yet.
    pub(crate) fn unchanged() -> Self {
        Self::Keys(BTreeMap::new())
    }

    pub(crate) fn of_root(root: &Compound) -> Self {
        Self::Whole(Some(Tag::Compound(root.clone())))
    }

    /// Keeps as little of `value` as an `edit` at `path` can change.
    pub(crate) fn capture(value: Option<&Tag>, path: &[Node], edit: StorageEdit) -> Self {
        let whole = || Self::Whole(value.cloned());
        match (value, path) {
            (Some(Tag::Compound(compound)), [Node::Key(key) | Node::KeyMatching(key, _), rest @ ..]) => {
                Self::Keys([(key.as_str().into(), Self::capture(compound.get_key(key), rest, edit))].into())
            }
            (Some(Tag::List(list)), [Node::Index(index), rest @ ..]) => {
                let len = list.len();
                let from_start =
                    if *index < 0 { len.checked_add_signed(*index as isize) } else { Some(*index as usize) };
                let Some(index) = from_start.filter(|index| *index < len) else { return whole() };
                let moves_others = rest.is_empty() && edit == StorageEdit::Remove && index + 1 < len;
                if moves_others && index > 0 {
                    return whole();
                }
                let element = Self::capture(list.get(index), rest, edit);
                Self::Elements(EarlierList::new(list, Some((index, element)), moves_others))
            }
            (Some(Tag::List(list)), []) if matches!(edit, StorageEdit::Append | StorageEdit::Prepend) => {
                Self::Elements(EarlierList::new(list, None, edit == StorageEdit::Prepend))
            }
            _ => whole(),
        }
    }

    /// The earlier value, given the present one.
    pub(crate) fn rebuild(&self, present: Option<&Tag>) -> Option<Tag> {
        match self {
            Self::Whole(value) => value.clone(),
            Self::Keys(changed) => {
                let mut compound = present?.as_compound()?.clone();
                for (key, earlier) in changed {
                    match earlier.rebuild(field(present, key)) {
                        Some(value) => compound.insert(key.as_str(), value),
                        None => compound.remove(key),
                    };
                }
                Some(Tag::Compound(compound))
            }
            Self::Elements(list) => Some(Tag::List(list.rebuild(present?.as_list()?))),
        }
    }

    /// Extends this record over the writes that `later` recorded, which all came after its own.
    pub(crate) fn absorb(&mut self, later: Self) {
        match (&mut *self, later) {
            (Self::Whole(_), _) => {}
            (_, Self::Whole(between)) => *self = Self::Whole(self.rebuild(between.as_ref())),
            (Self::Keys(changed), Self::Keys(later)) => absorb_each(changed, later),
            (Self::Elements(list), Self::Elements(later)) => list.absorb(later),
            // A value only changes type under a `Whole`.
            (Self::Keys(_), Self::Elements(_)) | (Self::Elements(_), Self::Keys(_)) => {}
        }
    }
}

fn absorb_each<K: Ord>(changed: &mut BTreeMap<K, Earlier>, later: impl IntoIterator<Item = (K, Earlier)>) {
    for (key, later) in later {
        match changed.get_mut(&key) {
            Some(earlier) => earlier.absorb(later),
            None => drop(changed.insert(key, later)),
        }
    }
}
