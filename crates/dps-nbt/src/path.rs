//! NBT paths, and the reads and writes that `data` commands make through them.
//!
//! Every operation has a general route, which follows all matches a node at a time. A path of keys and
//! indexes alone matches at most one tag, and takes a route that allocates nothing.

mod collection;
mod general;
mod node;
mod single;
mod text;
#[cfg(test)]
mod twin_tests;

use std::borrow::Cow;

pub use node::{Node, PathPart};

use crate::measure::Change;
use crate::{Compound, Dialect, Key, MAX_DEPTH, MAX_LOGICAL_SIZE, Tag};

/// The most tags that one path may match at a time.
pub const MAX_MATCHES: usize = 1 << 24;

/// Why a path could not be read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PathError {
    /// Nothing is at the path, and for a write nothing could be created there.
    #[error("the path matches nothing")]
    NothingFound,
    /// One tag was wanted and the path matched more.
    #[error("the path matches several values, where one is needed")]
    SeveralFound,
    /// The target of an insertion is not a list or an array.
    #[error("expected a list")]
    ExpectedList,
    /// The source or target of a merge is not a compound.
    #[error("expected a compound")]
    ExpectedCompound,
    /// The place of an insertion is outside the list.
    #[error("the index {0} is outside the list")]
    InvalidIndex(i32),
    /// The write would pass [`MAX_DEPTH`].
    #[error("the result would be nested more than {MAX_DEPTH} deep")]
    TooDeep,
    /// The write would pass [`MAX_LOGICAL_SIZE`], or the path matches more than [`MAX_MATCHES`] tags.
    #[error("the result would be larger than the limit of {} MiB", MAX_LOGICAL_SIZE >> 20)]
    TooLarge,
}

/// A parsed path such as `Items[{Slot:0b}].count`, with the list rules of the version it was read for.
///
/// Writes give the number of tags changed, as the game counts them; 0 is the game's "Nothing changed".
/// As in the game, parents that a write creates stay even if the write then fails or changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NbtPath {
    /// Never empty.
    nodes: Box<[Node]>,
    dialect: Dialect,
    is_single: bool,
}

impl NbtPath {
    fn new(nodes: Vec<Node>, dialect: Dialect) -> Self {
        let is_single = matches!(nodes.first(), Some(Node::Key(_)))
            && nodes.iter().all(|node| matches!(node, Node::Key(_) | Node::Index(_)));
        Self { nodes: nodes.into(), dialect, is_single }
    }

    /// The steps of the path, of which there is at least one.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Whether the path is a key followed only by keys and indexes, and so matches at most one tag.
    #[inline]
    pub fn is_single(&self) -> bool {
        self.is_single
    }

    /// The only key of the root that the path looks at, unless it starts with a filter or an index.
    pub fn first_key(&self) -> Option<&Key> {
        match self.nodes.first()? {
            Node::Key(key) | Node::KeyMatching(key, _) => Some(key),
            _ => None,
        }
    }

    /// What can be changed of the node at `index` without making it another kind of node.
    #[inline]
    pub fn part_mut(&mut self, index: usize) -> Option<PathPart<'_>> {
        Some(match self.nodes.get_mut(index)? {
            Node::Key(key) => PathPart::Key(key),
            Node::Index(index) => PathPart::Index(index),
            Node::ElementsMatching(filter) | Node::KeyMatching(_, filter) | Node::RootMatching(filter) => {
                PathPart::Filter(filter)
            }
            Node::AllElements => PathPart::Fixed,
        })
    }

    /// Every tag that the path matches, of which there is at least one.
    pub fn get(&self, root: &Compound) -> Result<Vec<Tag>, PathError> {
        if self.is_single {
            return self.get_one(root).map(|tag| vec![tag.into_owned()]);
        }
        general::get(&self.nodes, root)
    }

    /// The one tag that the path matches. It is borrowed unless it is an array's element or a filter found it.
    #[inline(always)]
    pub fn get_one<'a>(&self, root: &'a Compound) -> Result<Cow<'a, Tag>, PathError> {
        if self.is_single {
            return single::get(&self.nodes, root).ok_or(PathError::NothingFound);
        }
        self.get_only_match(root).map(Cow::Owned)
    }

    /// What [`get_one`](Self::get_one) gives, if that is borrowed. A plain reference is much quicker to hand over.
    #[inline(always)]
    pub fn borrow_one<'a>(&self, root: &'a Compound) -> Option<&'a Tag> {
        single::follow(&self.nodes, root).filter(|(_, rest)| rest.is_empty()).map(|(tag, _)| tag)
    }

    /// What a path that [is single](Self::is_single) matches, given the value of its first key.
    pub fn get_under_first_key<'a>(&self, value: &'a Tag) -> Option<Cow<'a, Tag>> {
        single::get_within(value, self.nodes.get(1..).filter(|_| self.is_single)?)
    }

    #[inline(never)]
    fn get_only_match(&self, root: &Compound) -> Result<Tag, PathError> {
        let [tag] = general::get(&self.nodes, root)?.try_into().map_err(|_| PathError::SeveralFound)?;
        Ok(tag)
    }

    /// How many tags the path matches, up to [`MAX_MATCHES`].
    #[inline]
    pub fn count(&self, root: &Compound) -> usize {
        if self.is_single {
            return single::get(&self.nodes, root).is_some().into();
        }
        general::count(&self.nodes, root)
    }

    /// Sets every match to `value`, creating what is missing on the way.
    #[inline]
    pub fn set(&self, root: &mut Compound, value: Tag) -> Result<usize, PathError> {
        let size = self.admit(&value)?;
        if self.is_single {
            return single::set(&self.nodes, root, value, self.dialect);
        }
        general::set(&self.nodes, root, &value, size, self.dialect)
    }

    /// The int that the path [borrows](Self::borrow_one), to overwrite.
    #[inline(always)]
    pub fn int_mut<'a>(&self, root: &'a mut Compound) -> Option<&'a mut i32> {
        match single::get_mut(&self.nodes, root, Change::Number)? {
            Tag::Int(held) => Some(held),
            _ => None,
        }
    }

    /// As [`set`](Self::set) without the count, and quicker where a number replaces one of its own type.
    #[inline(always)]
    pub fn set_number(&self, root: &mut Compound, number: Tag) -> Result<(), PathError> {
        let held = if self.is_single { single::get_mut(&self.nodes, root, Change::Number) } else { None };
        match (held, &number) {
            (Some(Tag::Int(held)), Tag::Int(number)) => *held = *number,
            (Some(Tag::Byte(held)), Tag::Byte(number)) => *held = *number,
            (Some(Tag::Double(held)), Tag::Double(number)) => *held = *number,
            (Some(Tag::Float(held)), Tag::Float(number)) => *held = *number,
            _ => return self.set_uncounted(root, number),
        }
        // A number owns nothing, which the compiler cannot tell.
        std::mem::forget(number);
        Ok(())
    }

    #[inline(never)]
    fn set_uncounted(&self, root: &mut Compound, value: Tag) -> Result<(), PathError> {
        self.set(root, value).map(drop)
    }

    /// Adds `value` at the end of every matched list or array, creating a list if there is none.
    #[inline]
    pub fn append(&self, root: &mut Compound, value: Tag) -> Result<usize, PathError> {
        if !self.is_single {
            return self.insert(root, -1, &[value]);
        }
        self.admit(&value)?;
        single::append(&self.nodes, root, value, self.dialect)
    }

    /// Inserts `values` before `index` in every matched list or array, creating a list if there is none.
    /// Index 0 prepends and -1 appends. The count is of the lists that took at least one value.
    pub fn insert(&self, root: &mut Compound, index: i32, values: &[Tag]) -> Result<usize, PathError> {
        let size = self.admit_all(values)?;
        let insert = |target: &mut Tag| collection::insert_all(target, index, values, self.dialect);
        self.change_each(root, || Tag::List(crate::List::new()), size, insert)
    }

    /// Merges the compounds in `values` into every matched compound, creating one if there is none.
    pub fn merge(&self, root: &mut Compound, values: &[Tag]) -> Result<usize, PathError> {
        let size = self.admit_all(values)?;
        let mut source = Compound::new();
        for value in values {
            source.merge(value.as_compound().ok_or(PathError::ExpectedCompound)?);
        }
        self.change_each(
            root,
            || Tag::Compound(Compound::new()),
            size,
            |target| Ok(target.as_compound_mut().ok_or(PathError::ExpectedCompound)?.merge(&source)),
        )
    }

    /// Removes every match.
    #[inline]
    pub fn remove(&self, root: &mut Compound) -> usize {
        if self.is_single {
            return single::remove(&self.nodes, root).is_some().into();
        }
        general::remove(&self.nodes, root)
    }

    /// Applies `change` to every match, creating it with `default` if missing, and counts those that changed.
    fn change_each(
        &self,
        root: &mut Compound,
        default: fn() -> Tag,
        size: u64,
        mut change: impl FnMut(&mut Tag) -> Result<bool, PathError>,
    ) -> Result<usize, PathError> {
        if self.is_single {
            let target = single::get_or_create(&self.nodes, root, default).ok_or(PathError::NothingFound)?;
            return change(target).map(usize::from);
        }
        general::change_each(&self.nodes, root, default, size, self.dialect, &mut change)
    }

    /// Checks that `value` may be stored at the end of this path, and gives its size.
    #[inline(always)]
    fn admit(&self, value: &Tag) -> Result<u64, PathError> {
        value.check_limits(self.nodes.len())
    }

    fn admit_all(&self, values: &[Tag]) -> Result<u64, PathError> {
        if self.nodes.len() >= MAX_DEPTH {
            return Err(PathError::TooDeep);
        }
        values.iter().try_fold(0, |total, value| within_size_limit(total + self.admit(value)?))
    }
}

impl Tag {
    /// Checks that the tag may be stored inside `depth` containers, and gives its logical size.
    /// Paths do this for each value they write.
    #[inline(always)]
    pub fn check_limits(&self, depth: usize) -> Result<u64, PathError> {
        let measure = self.measure();
        if depth.saturating_add(measure.depth.into()) >= MAX_DEPTH {
            return Err(PathError::TooDeep);
        }
        within_size_limit(measure.size)
    }
}

#[inline]
fn within_size_limit(size: u64) -> Result<u64, PathError> {
    if size > MAX_LOGICAL_SIZE { Err(PathError::TooLarge) } else { Ok(size) }
}
