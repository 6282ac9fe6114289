//! The steps of a path, and what each does to one tag.

use std::borrow::Cow;

use super::collection::{self, list_accepts, position};
use crate::{Compound, Dialect, Key, List, Tag};

/// One step of a path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(u8)] // A plain discriminant is quicker to test than one folded into the key.
pub enum Node {
    /// `name`
    Key(Key),
    /// `[3]`, or `[-1]` for the last element.
    Index(i32),
    /// `[]`
    AllElements,
    /// `[{id:1}]`
    ElementsMatching(Compound),
    /// `name{id:1}`
    KeyMatching(Key, Compound),
    /// `{id:1}`, only at the start.
    RootMatching(Compound),
}

/// What [`NbtPath::part_mut`](super::NbtPath::part_mut) lends out.
#[derive(Debug)]
pub enum PathPart<'a> {
    Key(&'a mut Key),
    Index(&'a mut i32),
    Filter(&'a mut Compound),
    Fixed,
}

fn matches(tag: &Tag, pattern: &Compound) -> bool {
    tag.as_compound().is_some_and(|compound| compound.matches(pattern))
}

impl Node {
    /// Makes the empty container that this node looks into.
    #[inline]
    pub(super) fn empty_parent(&self) -> fn() -> Tag {
        match self {
            Self::Key(_) | Self::KeyMatching(..) | Self::RootMatching(_) => || Tag::Compound(Compound::new()),
            Self::Index(_) | Self::AllElements | Self::ElementsMatching(_) => || Tag::List(List::new()),
        }
    }

    /// Adds what this node matches in `parent` to `found`.
    pub(super) fn find<'a>(&self, parent: &'a Tag, found: &mut impl Extend<Cow<'a, Tag>>) {
        match (self, parent) {
            (Self::Key(key), Tag::Compound(compound)) => {
                found.extend(compound.get_key(key).map(Cow::Borrowed))
            }
            (Self::KeyMatching(key, pattern), Tag::Compound(compound)) => {
                found.extend(compound.get_key(key).filter(|tag| matches(tag, pattern)).map(Cow::Borrowed));
            }
            (Self::RootMatching(pattern), _) if matches(parent, pattern) => {
                found.extend([Cow::Borrowed(parent)])
            }
            (Self::ElementsMatching(pattern), Tag::List(list)) => {
                let places = list.places_matching(pattern).into_iter();
                found.extend(places.filter_map(|place| list.get(place)).map(Cow::Borrowed));
            }
            (Self::AllElements, Tag::List(list)) => found.extend(list.iter().map(Cow::Borrowed)),
            (Self::AllElements, _) => found.extend(parent.elements().into_iter().flatten().map(Cow::Owned)),
            (Self::Index(index), Tag::List(list)) => {
                found.extend(position(*index, list.len()).and_then(|at| list.get(at)).map(Cow::Borrowed));
            }
            (Self::Index(index), _) => {
                let at = parent.element_count().and_then(|len| position(*index, len));
                found.extend(at.and_then(|at| parent.element(at)).map(Cow::Owned));
            }
            _ => {}
        }
    }

    /// As [`find`](Self::find), to change. An array's elements are left out: nothing can be written into them.
    pub(super) fn find_mut<'a>(&self, parent: &'a mut Tag, found: &mut impl Extend<&'a mut Tag>) {
        match (self, parent) {
            (Self::Key(key), Tag::Compound(compound)) => found.extend(compound.get_key_mut(key)),
            (Self::KeyMatching(key, pattern), Tag::Compound(compound)) => {
                found.extend(compound.get_key_mut(key).filter(|tag| matches(tag, pattern)));
            }
            (Self::ElementsMatching(pattern), Tag::List(list)) => {
                let places = list.places_matching(pattern);
                found.extend(list.pick_mut(places));
            }
            (Self::AllElements, Tag::List(list)) => found.extend(list.iter_mut()),
            (Self::Index(index), Tag::List(list)) => {
                found.extend(position(*index, list.len()).and_then(|at| list.get_mut(at)));
            }
            (Self::RootMatching(pattern), root) => found.extend(matches(root, pattern).then_some(root)),
            _ => {}
        }
    }

    /// As [`find_mut`](Self::find_mut), after giving this node something to match in `parent`, if it has nothing and
    /// the game would create it.
    pub(super) fn find_or_create<'a>(
        &self,
        parent: &'a mut Tag,
        default: fn() -> Tag,
        dialect: Dialect,
        found: &mut impl Extend<&'a mut Tag>,
    ) {
        match (self, parent) {
            (Self::Key(key), Tag::Compound(compound)) => {
                found.extend([compound.get_or_insert_with(key, default)])
            }
            (Self::KeyMatching(key, pattern), Tag::Compound(compound)) => {
                let tag = compound.get_or_insert_with(key, || pattern.clone().into());
                found.extend(matches(tag, pattern).then_some(tag));
            }
            (Self::AllElements, Tag::List(list)) => {
                if list.is_empty() {
                    list.push(default());
                }
                found.extend(list.iter_mut());
            }
            (Self::ElementsMatching(pattern), Tag::List(list)) => {
                let (mut places, element) = (list.places_matching(pattern), Tag::Compound(pattern.clone()));
                if places.is_empty() && list_accepts(list, &element, dialect) {
                    places.push(list.len());
                    list.push(element);
                }
                found.extend(list.pick_mut(places));
            }
            (_, parent) => self.find_mut(parent, found),
        }
    }

    /// How many copies of a value [`set`](Self::set) would store in `parent`, or one if that is more.
    pub(super) fn copies_set(&self, parent: &Tag) -> usize {
        match (self, parent) {
            (Self::AllElements, Tag::List(list)) => list.len(),
            (Self::ElementsMatching(pattern), Tag::List(list)) => list.places_matching(pattern).len(),
            _ => 1,
        }
        .max(1)
    }

    /// Sets what this node names in `parent`, and counts the changes.
    pub(super) fn set(&self, parent: &mut Tag, value: &Tag, dialect: Dialect) -> usize {
        match (self, parent) {
            (Self::Key(key), Tag::Compound(compound)) => {
                usize::from(compound.insert(key, value).as_ref() != Some(value))
            }
            (Self::KeyMatching(key, pattern), Tag::Compound(compound)) => {
                let target = compound.get_key_mut(key).filter(|tag| matches(tag, pattern));
                target.is_some_and(|tag| tag.replace_if_different(value)).into()
            }
            (Self::ElementsMatching(_), Tag::List(list)) if list.is_empty() => {
                list.push(value);
                1
            }
            (Self::ElementsMatching(pattern), Tag::List(list)) if list_accepts(list, value, dialect) => {
                let places = list.places_matching(pattern);
                list.pick_mut(places).map(|tag| usize::from(tag.replace_if_different(value))).sum()
            }
            (Self::AllElements, parent) => collection::set_all(parent, value, dialect),
            (Self::Index(index), parent) => collection::set(parent, *index, value, dialect).into(),
            _ => 0,
        }
    }

    /// Removes what this node matches in `parent`, and counts it.
    pub(super) fn remove(&self, parent: &mut Tag) -> usize {
        match (self, parent) {
            (Self::Key(key), Tag::Compound(compound)) => compound.remove_key(key).is_some().into(),
            (Self::KeyMatching(key, pattern), Tag::Compound(compound)) => {
                let found = compound.get_key(key).is_some_and(|tag| matches(tag, pattern));
                (found && compound.remove_key(key).is_some()).into()
            }
            (Self::ElementsMatching(pattern), Tag::List(list)) => {
                let (places, mut next) = (list.places_matching(pattern), 0..);
                let mut doomed = places.iter().peekable();
                match places[..] {
                    [] => {}
                    [only] => _ = list.remove(only),
                    _ => {
                        list.retain(|_| next.next().is_none_or(|place| doomed.next_if_eq(&&place).is_none()))
                    }
                }
                places.len()
            }
            (Self::AllElements, parent) => collection::clear(parent),
            (Self::Index(index), parent) => collection::remove(parent, *index).is_some().into(),
            _ => 0,
        }
    }
}
