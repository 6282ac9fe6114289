//! The route that any path can take: all matches are carried along, a node at a time.

use std::borrow::Cow;

use smallvec::{SmallVec, smallvec};

use super::{MAX_MATCHES, Node, PathError, within_size_limit};
use crate::{Compound, Dialect, Tag};

type Matches<T> = SmallVec<[T; 4]>;

/// Replaces each of `parents` with what `find` adds for it.
fn step<T>(parents: Matches<T>, mut find: impl FnMut(T, &mut Matches<T>)) -> Result<Matches<T>, PathError> {
    let mut found = Matches::new();
    for parent in parents {
        find(parent, &mut found);
        if found.len() > MAX_MATCHES {
            return Err(PathError::TooLarge);
        }
    }
    if found.is_empty() { Err(PathError::NothingFound) } else { Ok(found) }
}

fn find<'a>(nodes: &[Node], root: &'a Tag) -> Result<Matches<Cow<'a, Tag>>, PathError> {
    nodes.iter().try_fold(smallvec![Cow::Borrowed(root)], |parents, node| {
        step(parents, |parent, found| {
            // An owned match is a number from an array, which has nothing inside.
            if let Cow::Borrowed(parent) = parent {
                node.find(parent, found);
            }
        })
    })
}

/// Follows `nodes`, creating what is missing: a container for the next node, and at the end `default()`.
fn find_or_create<'a>(
    nodes: &[Node],
    root: &'a mut Tag,
    default: fn() -> Tag,
    dialect: Dialect,
) -> Result<Matches<&'a mut Tag>, PathError> {
    nodes.iter().enumerate().try_fold(smallvec![root], |parents, (position, node)| {
        let default = nodes.get(position + 1).map_or(default, Node::empty_parent);
        step(parents, |parent, found| node.find_or_create(parent, default, dialect, found))
    })
}

/// Lends the root out as a tag, so that it needs no case of its own.
fn as_tag<T>(root: &mut Compound, change: impl FnOnce(&mut Tag) -> T) -> T {
    let mut tag = Tag::Compound(std::mem::take(root));
    let result = change(&mut tag);
    if let Tag::Compound(changed) = tag {
        *root = changed;
    }
    result
}

pub(super) fn get(nodes: &[Node], root: &Compound) -> Result<Vec<Tag>, PathError> {
    Ok(find(nodes, &root.clone().into())?.into_iter().map(Cow::into_owned).collect())
}

pub(super) fn count(nodes: &[Node], root: &Compound) -> usize {
    if let [Node::RootMatching(pattern)] = nodes {
        return root.matches(pattern).into();
    }
    match find(nodes, &root.clone().into()) {
        Ok(found) => found.len(),
        Err(PathError::TooLarge) => MAX_MATCHES,
        Err(_) => 0,
    }
}

pub(super) fn set(
    nodes: &[Node],
    root: &mut Compound,
    value: &Tag,
    size: u64,
    dialect: Dialect,
) -> Result<usize, PathError> {
    let (last, leading) = nodes.split_last().ok_or(PathError::NothingFound)?;
    as_tag(root, |root| {
        let parents = find_or_create(leading, root, last.empty_parent(), dialect)?;
        let copies: usize = parents.iter().map(|parent| last.copies_set(parent)).sum();
        within_size_limit(size.saturating_mul(copies as u64))?;
        Ok(parents.into_iter().map(|parent| last.set(parent, value, dialect)).sum())
    })
}

pub(super) fn change_each(
    nodes: &[Node],
    root: &mut Compound,
    default: fn() -> Tag,
    size: u64,
    dialect: Dialect,
    change: &mut dyn FnMut(&mut Tag) -> Result<bool, PathError>,
) -> Result<usize, PathError> {
    as_tag(root, |root| {
        let targets = find_or_create(nodes, root, default, dialect)?;
        within_size_limit(size.saturating_mul(targets.len() as u64))?;
        targets.into_iter().map(|target| change(target).map(usize::from)).sum()
    })
}

pub(super) fn remove(nodes: &[Node], root: &mut Compound) -> usize {
    let Some((last, leading)) = nodes.split_last() else { return 0 };
    as_tag(root, |root| {
        let parents = (leading.iter()).try_fold(smallvec![root], |parents, node| {
            step(parents, |parent, found| node.find_mut(parent, found))
        });
        parents.into_iter().flatten().map(|parent| last.remove(parent)).sum()
    })
}
