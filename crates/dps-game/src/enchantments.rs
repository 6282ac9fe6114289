//! The numbers of the vanilla enchantments. Their effects are not included.

use crate::id_list::named_table;
use crate::table::Row;
use crate::{IdList, Profile, TagEntry};

const TABLE: &str = include_str!("../tables/enchantments.tsv");

/// An enchanting cost that grows with the level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cost {
    pub base: i32,
    pub per_level_above_first: i32,
}

impl Cost {
    /// The cost at a level.
    pub fn at(self, level: i32) -> i32 {
        self.base.wrapping_add(self.per_level_above_first.wrapping_mul(level.wrapping_sub(1)))
    }
}

/// A vanilla enchantment.
#[derive(Debug)]
pub struct Enchantment {
    pub max_level: i32,
    pub weight: i32,
    pub anvil_cost: i32,
    pub min_cost: Cost,
    pub max_cost: Cost,
    /// The items that can have it.
    pub supported_items: Vec<TagEntry>,
    /// The items that an enchanting table puts it on; empty if those are the supported items.
    pub primary_items: Vec<TagEntry>,
    /// The enchantments that it cannot be combined with.
    pub exclusive_set: Vec<TagEntry>,
    /// Whether the definition is borrowed from a neighbouring release.
    pub is_approximate: bool,
}

/// The vanilla enchantments of a release.
#[derive(Debug)]
pub struct Enchantments {
    ids: IdList,
    entries: Vec<Enchantment>,
}

named_table!(Enchantments => Enchantment);

impl Enchantments {
    pub(crate) fn decode(profile: &Profile) -> Enchantments {
        let cost = |row: &mut Row| Cost { base: row.value(), per_level_above_first: row.value() };
        let set = |row: &mut Row| row.text().split_ascii_whitespace().map(TagEntry::decode).collect();
        let (ids, entries) = IdList::with_entries(profile.data, TABLE, |mut row| Enchantment {
            max_level: row.value(),
            weight: row.value(),
            anvil_cost: row.value(),
            min_cost: cost(&mut row),
            max_cost: cost(&mut row),
            supported_items: set(&mut row),
            primary_items: set(&mut row),
            exclusive_set: set(&mut row),
            is_approximate: row.text() == "approximate",
        });
        Enchantments { ids, entries }
    }
}
