//! Sets of registry entries: the members of a tag, or a list written in place.

use std::fmt;
use std::sync::OnceLock;

use dps_game::{BlockId, EntityType, Id, ItemId, Profile, Registry};
use dps_nbt::Tag;
use rustc_hash::FxHashSet;
use triomphe::Arc;

/// Up to this many members, a scan is quicker than hashing.
const SCAN_LIMIT: usize = 8;

/// An ordered set of entries of one registry. Clones are cheap, and a dense id is tested by one bit.
#[derive(Clone)]
pub struct IdSet(Arc<Members>);

struct Members {
    tag_name: Option<Id>,
    ids: Vec<Id>,
    /// A bit per dense id, for the registries that have them.
    bits: Vec<u64>,
    lookup: OnceLock<FxHashSet<Id>>,
}

impl IdSet {
    /// The set of `ids`, which are the members of the tag `tag_name` if there is one.
    pub fn new(profile: &Profile, registry: Registry, tag_name: Option<Id>, ids: Vec<Id>) -> Self {
        let mut bits = Vec::new();
        if matches!(registry, Registry::Block | Registry::Item | Registry::EntityType) {
            let entries = profile.registry(registry);
            bits.resize(entries.len().div_ceil(64), 0);
            for index in ids.iter().filter_map(|id| entries.index_of(id)) {
                bits[index / 64] |= 1 << (index % 64);
            }
        }
        Self(Arc::new(Members { tag_name, ids, bits, lookup: OnceLock::new() }))
    }

    /// The tag that these are the members of, without its `#`.
    pub fn tag_name(&self) -> Option<&Id> {
        self.0.tag_name.as_ref()
    }

    /// The members, in the order that they were listed.
    pub fn ids(&self) -> &[Id] {
        &self.0.ids
    }

    /// Whether `id` is a member.
    pub fn contains(&self, id: &Id) -> bool {
        let Members { ids, lookup, .. } = &*self.0;
        if ids.len() <= SCAN_LIMIT {
            return ids.contains(id);
        }
        lookup.get_or_init(|| ids.iter().cloned().collect()).contains(id)
    }

    /// Whether this set of blocks has `block`.
    #[inline]
    pub fn contains_block(&self, block: BlockId) -> bool {
        self.has_bit(block.index())
    }

    /// Whether this set of items has `item`.
    #[inline]
    pub fn contains_item(&self, item: ItemId) -> bool {
        self.has_bit(item.index())
    }

    /// Whether this set of entity types has `kind`.
    #[inline]
    pub fn contains_entity_type(&self, kind: EntityType) -> bool {
        self.has_bit(kind.index())
    }

    /// [`Self::contains_entity_type`], for a loop.
    #[inline]
    pub fn entity_type_test(&self) -> impl Fn(EntityType) -> bool {
        let bits = self.0.bits.as_slice();
        move |kind| bits.get(kind.index() / 64).is_some_and(|word| word >> (kind.index() % 64) & 1 == 1)
    }

    /// The set as the game saves it: `#tag`, a single id, or a list.
    pub fn to_tag(&self) -> Tag {
        match (self.tag_name(), self.ids()) {
            (Some(name), _) => format!("#{name}").into(),
            (None, [only]) => only.into(),
            (None, ids) => Tag::List(ids.iter().collect()),
        }
    }

    #[inline]
    fn has_bit(&self, index: usize) -> bool {
        self.0.bits.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }
}

impl PartialEq for IdSet {
    fn eq(&self, other: &Self) -> bool {
        self.tag_name() == other.tag_name() && self.ids() == other.ids()
    }
}

impl Eq for IdSet {}

impl fmt::Debug for IdSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tag_name() {
            Some(name) => write!(formatter, "#{name}"),
            None => self.ids().fmt(formatter),
        }
    }
}
