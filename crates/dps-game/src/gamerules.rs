//! Gamerules, under both of the names that most of them have had.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::Profile;
use crate::id::table_key;
use crate::id_list::dense_id;
use crate::table::value;

const TABLE: &str = include_str!("../tables/gamerules.tsv");

dense_id! {
    /// A gamerule.
    GameruleId
}

/// The rules that the engine reads. The generator puts them first, in this order, in every release.
impl GameruleId {
    /// How many commands one chain may run.
    pub const MAX_COMMAND_SEQUENCE_LENGTH: GameruleId = GameruleId(0);
    /// How many contexts one command may fork into.
    pub const MAX_COMMAND_FORKS: GameruleId = GameruleId(1);
    /// How many blocks one command may change.
    pub const MAX_BLOCK_MODIFICATIONS: GameruleId = GameruleId(2);
    /// Whether players skip the death screen.
    pub const IMMEDIATE_RESPAWN: GameruleId = GameruleId(3);
    /// Whether players keep their items when they die.
    pub const KEEP_INVENTORY: GameruleId = GameruleId(4);
}

/// The value of a gamerule.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GameruleValue {
    Bool(bool),
    Int(i32),
}

impl GameruleValue {
    /// The value as a command's result: 1 or 0 for a boolean.
    pub fn as_i32(self) -> i32 {
        match self {
            GameruleValue::Bool(value) => value.into(),
            GameruleValue::Int(value) => value,
        }
    }

    /// Whether the value is true or not zero.
    pub fn as_bool(self) -> bool {
        self.as_i32() != 0
    }
}

impl fmt::Display for GameruleValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GameruleValue::Bool(value) => value.fmt(formatter),
            GameruleValue::Int(value) => value.fmt(formatter),
        }
    }
}

/// A gamerule's names, default and bounds.
#[derive(Debug)]
pub struct Gamerule {
    /// The name in this release, without `minecraft:`.
    pub name: &'static str,
    /// The name on the other side of the renaming in 1.21.11, if the rule exists there.
    pub other_name: Option<&'static str>,
    /// Whether `other_name` means the opposite, as `disableRaids` does of `raids`.
    pub is_other_name_inverted: bool,
    /// The value in a new world, which also gives the type.
    pub default: GameruleValue,
    pub min: i32,
    pub max: i32,
}

/// Every gamerule of a release. Index it with a [`GameruleId`].
#[derive(Debug)]
pub struct Gamerules {
    entries: Vec<Gamerule>,
    by_either_name: FxHashMap<&'static str, GameruleId>,
}

impl Gamerules {
    pub(crate) fn decode(profile: &Profile) -> Gamerules {
        let rules = profile.data.rows(TABLE).map(|mut row| {
            let (name, default, other_name) = (row.text(), row.text(), row.optional_text());
            Gamerule {
                name,
                other_name: other_name.map(|name| name.trim_start_matches('!')),
                is_other_name_inverted: other_name.is_some_and(|name| name.starts_with('!')),
                default: default
                    .parse()
                    .map_or_else(|_| GameruleValue::Int(value(default)), GameruleValue::Bool),
                min: row.optional_value().unwrap_or(i32::MIN),
                max: row.optional_value().unwrap_or(i32::MAX),
            }
        });
        let entries: Vec<Gamerule> = rules.collect();
        let mut by_either_name = FxHashMap::default();
        for (rule, id) in entries.iter().zip((0..).map(GameruleId)) {
            by_either_name.extend(rule.other_name.into_iter().chain([rule.name]).map(|name| (name, id)));
        }
        Gamerules { entries, by_either_name }
    }

    /// Finds a rule by its name in this release, with or without `minecraft:`.
    pub fn get(&self, name: impl AsRef<str>) -> Option<GameruleId> {
        let name = table_key(name.as_ref());
        self.by_either_name.get(name).copied().filter(|&id| self[id].name == name)
    }

    /// Finds a rule by its name in any release, and says whether that name means the opposite.
    pub fn get_by_either_name(&self, name: impl AsRef<str>) -> Option<(GameruleId, bool)> {
        let name = table_key(name.as_ref());
        let id = *self.by_either_name.get(name)?;
        Some((id, self[id].is_other_name_inverted && self[id].name != name))
    }

    /// Every rule with its id.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (GameruleId, &Gamerule)> {
        self.entries.iter().enumerate().map(|(index, rule)| (GameruleId::from_index(index), rule))
    }
}

impl std::ops::Index<GameruleId> for Gamerules {
    type Output = Gamerule;

    fn index(&self, id: GameruleId) -> &Gamerule {
        &self.entries[id.index()]
    }
}
