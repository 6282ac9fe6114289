//! The tags of one entity.

use smallvec::SmallVec;

use crate::EntityTagId;

/// The game refuses more tags than this on one entity.
pub const MAX_TAGS: usize = 1024;

/// A small set of tags, in the order they were added.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct EntityTags(SmallVec<[EntityTagId; 4]>);

/// Every edit of an entity copies its tags, and a derived clone would do that one tag at a time.
impl Clone for EntityTags {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl EntityTags {
    /// Whether the entity has this tag.
    #[inline]
    pub fn contains(&self, tag: EntityTagId) -> bool {
        self.0.contains(&tag)
    }

    /// Adds a tag. False if it was there or there are [`MAX_TAGS`] already.
    pub fn insert(&mut self, tag: EntityTagId) -> bool {
        let added = self.0.len() < MAX_TAGS && !self.contains(tag);
        if added {
            self.0.push(tag);
        }
        added
    }

    /// Removes a tag. False if it was absent.
    pub fn remove(&mut self, tag: EntityTagId) -> bool {
        self.0.iter().position(|&held| held == tag).map(|index| self.0.remove(index)).is_some()
    }

    /// The tags, oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = EntityTagId> + Clone + '_ {
        self.0.iter().copied()
    }

    /// How many tags there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<EntityTagId> for EntityTags {
    fn from_iter<I: IntoIterator<Item = EntityTagId>>(tags: I) -> Self {
        let mut set = Self::default();
        for tag in tags {
            set.insert(tag);
        }
        set
    }
}
