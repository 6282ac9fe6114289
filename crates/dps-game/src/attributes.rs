//! Attributes and their ranges.

use rustc_hash::FxHashMap;

use crate::id_list::{dense_id, indexed_table};
use crate::{IdList, Profile};

const TABLE: &str = include_str!("../tables/attributes.tsv");

dense_id! {
    /// A kind of attribute.
    AttributeId
}

/// An attribute's default base value, and the range that its final value is clamped to.
#[derive(Debug)]
pub struct Attribute {
    pub default: f64,
    pub min: f64,
    pub max: f64,
    pub(crate) is_on_all_living: bool,
    pub(crate) is_on_all_mobs: bool,
}

/// Every attribute of a release. Index it with an [`AttributeId`].
#[derive(Debug)]
pub struct Attributes {
    ids: IdList,
    entries: Vec<Attribute>,
    unprefixed: FxHashMap<String, AttributeId>,
}

indexed_table!(Attributes, AttributeId => Attribute);

impl Attributes {
    pub(crate) fn decode(profile: &Profile) -> Attributes {
        let (ids, entries) = IdList::with_entries(profile.data, TABLE, |mut row| {
            let (default, min, max, holders) = (row.value(), row.value(), row.value(), row.text());
            Attribute {
                default,
                min,
                max,
                is_on_all_living: holders == "living",
                is_on_all_mobs: holders == "mob",
            }
        });
        let names = ids.iter().map(|id| id.path().split_once('.').map_or(id.path(), |(_, name)| name));
        let unprefixed = names.map(str::to_owned).zip((0..).map(AttributeId)).collect();
        Attributes { ids, entries, unprefixed }
    }

    /// Finds an attribute by its present-day path in any release: `max_health` finds `generic.max_health`.
    pub fn get_unprefixed(&self, path: &str) -> Option<AttributeId> {
        self.unprefixed.get(path).copied()
    }
}
