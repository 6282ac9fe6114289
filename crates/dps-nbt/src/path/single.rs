//! The route for a key followed by keys and indexes: one walk, and no allocation.

use std::borrow::Cow;

use super::collection::{self, list_accepts, position};
use super::{Node, PathError};
use crate::measure::Change;
use crate::{Compound, Dialect, List, Tag};

/// Follows `nodes` through compounds and lists. Gives the tag where they end, and the nodes that are left.
#[inline(always)]
pub(super) fn follow<'a, 'n>(nodes: &'n [Node], root: &'a Compound) -> Option<(&'a Tag, &'n [Node])> {
    let [Node::Key(first), rest @ ..] = nodes else { return None };
    descend(root.get_key(first)?, rest)
}

#[inline(always)]
fn descend<'a, 'n>(mut tag: &'a Tag, mut rest: &'n [Node]) -> Option<(&'a Tag, &'n [Node])> {
    while let [node, later @ ..] = rest {
        tag = match node {
            Node::Key(key) if let Tag::Compound(compound) = tag => compound.get_key(key)?,
            Node::Index(index) if let Tag::List(list) = tag => list.get(position(*index, list.len())?)?,
            _ => break,
        };
        rest = later;
    }
    Some((tag, rest))
}

#[inline(always)]
pub(super) fn get<'a>(nodes: &[Node], root: &'a Compound) -> Option<Cow<'a, Tag>> {
    let [Node::Key(first), rest @ ..] = nodes else { return None };
    get_within(root.get_key(first)?, rest)
}

#[inline(always)]
pub(super) fn get_within<'a>(tag: &'a Tag, nodes: &[Node]) -> Option<Cow<'a, Tag>> {
    match descend(tag, nodes)? {
        (tag, []) => Some(Cow::Borrowed(tag)),
        (array, [Node::Index(index)]) => {
            array.element(position(*index, array.element_count()?)?).map(Cow::Owned)
        }
        _ => None,
    }
}

#[inline(always)]
fn element_mut(list: &mut List, index: i32, change: Change) -> Option<&mut Tag> {
    list.get_for(position(index, list.len())?, change)
}

/// What is on the way is unshared even if the path then matches nothing.
#[inline(always)]
pub(super) fn get_mut<'a>(nodes: &[Node], root: &'a mut Compound, change: Change) -> Option<&'a mut Tag> {
    let [Node::Key(first), rest @ ..] = nodes else { return None };
    let mut tag = root.get_likely_key_mut(first, change)?;
    for node in rest {
        tag = match node {
            Node::Key(key) if let Tag::Compound(compound) = tag => {
                compound.get_likely_key_mut(key, change)?
            }
            Node::Index(index) if let Tag::List(list) = tag => element_mut(list, *index, change)?,
            _ => return None,
        };
    }
    Some(tag)
}

/// Follows `nodes`, creating missing keys: a container for the next node, and at the end `default()`.
#[inline]
pub(super) fn get_or_create<'a>(
    nodes: &[Node],
    root: &'a mut Compound,
    default: impl Fn() -> Tag,
) -> Option<&'a mut Tag> {
    let create = |next: Option<&Node>| next.map_or_else(&default, |next| next.empty_parent()());
    let [Node::Key(first), rest @ ..] = nodes else { return None };
    let mut tag = root.get_or_insert_with(first, || create(rest.first()));
    for (position, node) in rest.iter().enumerate() {
        tag = match (node, tag) {
            (Node::Key(key), Tag::Compound(compound)) => {
                compound.get_or_insert_with(key, || create(rest.get(position + 1)))
            }
            (Node::Index(index), Tag::List(list)) => element_mut(list, *index, Change::Any)?,
            _ => return None,
        };
    }
    Some(tag)
}

#[inline]
pub(super) fn set(
    nodes: &[Node],
    root: &mut Compound,
    value: Tag,
    dialect: Dialect,
) -> Result<usize, PathError> {
    let changed = match nodes {
        [Node::Key(key)] => root.set_key(key, value),
        [leading @ .., last] => {
            let parent = get_or_create(leading, root, || last.empty_parent()());
            match (last, parent.ok_or(PathError::NothingFound)?) {
                (Node::Key(key), Tag::Compound(compound)) => compound.set_key(key, value),
                (Node::Index(index), parent) => collection::set(parent, *index, &value, dialect),
                _ => false,
            }
        }
        [] => false,
    };
    Ok(changed.into())
}

#[inline]
pub(super) fn append(
    nodes: &[Node],
    root: &mut Compound,
    value: Tag,
    dialect: Dialect,
) -> Result<usize, PathError> {
    match get_or_create(nodes, root, || Tag::List(List::new())).ok_or(PathError::NothingFound)? {
        Tag::List(list) if list_accepts(list, &value, dialect) => {
            list.push(value);
            Ok(1)
        }
        other => collection::insert_all(other, -1, &[value], dialect).map(usize::from),
    }
}

#[inline]
pub(super) fn remove(nodes: &[Node], root: &mut Compound) -> Option<Tag> {
    match nodes {
        [Node::Key(key)] => root.remove_key(key),
        [leading @ .., Node::Key(key)] => {
            get_mut(leading, root, Change::Any)?.as_compound_mut()?.remove_key(key)
        }
        [leading @ .., Node::Index(index)] => match get_mut(leading, root, Change::Any)? {
            Tag::List(list) => list.remove(position(*index, list.len())?),
            array => collection::remove(array, *index),
        },
        _ => None,
    }
}
