//! The supported releases, and the way in to each one's tables.

use std::fmt;
use std::sync::OnceLock;

use dps_nbt::Dialect;

use crate::math::SineTable;
use crate::table::{DataSet, section};
use crate::{
    Attributes, Blocks, CommandTree, DimensionTypes, Effects, Enchantments, EntityTypes, Gamerules, IdList,
    Items, Registry, Tags, Timelines,
};

const REGISTRIES: &str = include_str!("../tables/registries.tsv");

/// A data pack format. Formats before 82 have no minor part, which counts as 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackFormat {
    pub major: u32,
    pub minor: u32,
}

impl fmt::Display for PackFormat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.minor {
            0 => write!(formatter, "{}", self.major),
            minor => write!(formatter, "{}.{minor}", self.major),
        }
    }
}

/// One release of the game.
pub struct Profile {
    id: &'static str,
    data_version: i32,
    pack_format: PackFormat,
    java_major: u32,
    pub(crate) data: DataSet,
}

const fn release(
    id: &'static str,
    data: DataSet,
    data_version: i32,
    format: (u32, u32),
    java: u32,
) -> Profile {
    let pack_format = PackFormat { major: format.0, minor: format.1 };
    Profile { id, data_version, pack_format, java_major: java, data }
}

static PROFILES: [Profile; 19] = [
    release("1.20.4", DataSet::V1_20_4, 3700, (26, 0), 17),
    release("1.20.5", DataSet::V1_20_5, 3837, (41, 0), 21),
    release("1.20.6", DataSet::V1_20_5, 3839, (41, 0), 21),
    release("1.21", DataSet::V1_21, 3953, (48, 0), 21),
    release("1.21.1", DataSet::V1_21, 3955, (48, 0), 21),
    release("1.21.2", DataSet::V1_21_2, 4080, (57, 0), 21),
    release("1.21.3", DataSet::V1_21_2, 4082, (57, 0), 21),
    release("1.21.4", DataSet::V1_21_4, 4189, (61, 0), 21),
    release("1.21.5", DataSet::V1_21_5, 4325, (71, 0), 21),
    release("1.21.6", DataSet::V1_21_6, 4435, (80, 0), 21),
    release("1.21.7", DataSet::V1_21_7, 4438, (81, 0), 21),
    release("1.21.8", DataSet::V1_21_7, 4440, (81, 0), 21),
    release("1.21.9", DataSet::V1_21_9, 4554, (88, 0), 21),
    release("1.21.10", DataSet::V1_21_9, 4556, (88, 0), 21),
    release("1.21.11", DataSet::V1_21_11, 4671, (94, 1), 21),
    release("26.1", DataSet::V26_1, 4786, (101, 1), 25),
    release("26.1.1", DataSet::V26_1, 4788, (101, 1), 25),
    release("26.1.2", DataSet::V26_1, 4790, (101, 1), 25),
    release("26.2", DataSet::V26_2, 4903, (107, 1), 25),
];

/// Declares a method per table that decodes it once for each data set.
macro_rules! lazy_tables {
    ($($(#[$doc:meta])* $name:ident: $table:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name(&self) -> &'static $table {
            static TABLES: [OnceLock<$table>; DATA_SETS] = [const { OnceLock::new() }; DATA_SETS];
            TABLES[self.data as usize].get_or_init(|| $table::decode(self))
        }
    )*};
}

const DATA_SETS: usize = DataSet::V26_2 as usize + 1;

/// One lazily decoded value for each registry of each data set. Boxed, to keep the unused ones small.
type PerRegistry<T> = [[OnceLock<Box<T>>; Registry::ALL.len()]; DATA_SETS];

const fn per_registry<T>() -> PerRegistry<T> {
    [const { [const { OnceLock::new() }; Registry::ALL.len()] }; DATA_SETS]
}

impl Profile {
    /// Every supported release, oldest first.
    pub fn all() -> &'static [Profile] {
        &PROFILES
    }

    /// The release with this name, such as `1.21.4`.
    pub fn by_id(id: &str) -> Option<&'static Profile> {
        PROFILES.iter().find(|profile| profile.id == id)
    }

    /// The newest supported release.
    pub fn latest() -> &'static Profile {
        &PROFILES[PROFILES.len() - 1]
    }

    /// The release's name, such as `1.21.4`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// The `DataVersion` that the release writes into saves and structures.
    pub fn data_version(&self) -> i32 {
        self.data_version
    }

    /// The data pack format that the release reads.
    pub fn pack_format(&self) -> PackFormat {
        self.pack_format
    }

    /// The Java release that the game runs on, which decides how it prints floating-point numbers.
    pub fn java_major(&self) -> u32 {
        self.java_major
    }

    /// Whether the two releases have the same registries and the same data pack of their own.
    pub fn shares_data_with(&self, other: &Profile) -> bool {
        self.data == other.data
    }

    /// How the release reads and prints SNBT.
    pub fn snbt_dialect(&self) -> Dialect {
        if self.has_modern_snbt() { Dialect::Modern } else { Dialect::Legacy }
    }

    /// How the release looks up sines and cosines.
    #[inline]
    pub fn sine_table(&self) -> SineTable {
        if self.has_double_sine_index() { SineTable::DoubleIndex } else { SineTable::FloatIndex }
    }

    /// The vanilla ids of a registry. For blocks, items, entity types and attributes, an index in the list
    /// is the entry's dense id.
    pub fn registry(&self, registry: Registry) -> &'static IdList {
        static LISTS: PerRegistry<IdList> = per_registry();
        match registry {
            Registry::Attribute => self.attributes().ids(),
            Registry::Block => self.blocks().ids(),
            Registry::EntityType => self.entity_types().ids(),
            Registry::Item => self.items().ids(),
            _ => LISTS[self.data as usize][registry as usize]
                .get_or_init(|| Box::new(IdList::decode(self.data, section(REGISTRIES, registry.name())))),
        }
    }

    /// The vanilla tags of a registry.
    pub fn tags(&self, registry: Registry) -> &'static Tags {
        static TAGS: PerRegistry<Tags> = per_registry();
        TAGS[self.data as usize][registry as usize].get_or_init(|| Box::new(Tags::decode(self, registry)))
    }

    lazy_tables! {
        /// The command grammar.
        commands: CommandTree,
        /// Blocks and their states.
        blocks: Blocks,
        /// Items and their default components.
        items: Items,
        /// Entity types.
        entity_types: EntityTypes,
        /// Attributes and their ranges.
        attributes: Attributes,
        /// Status effects.
        effects: Effects,
        /// The vanilla enchantments.
        enchantments: Enchantments,
        /// Gamerules.
        gamerules: Gamerules,
        /// The vanilla dimension types.
        dimension_types: DimensionTypes,
        /// The vanilla timelines and their time markers.
        timelines: Timelines,
    }
}

impl PartialEq for Profile {
    fn eq(&self, other: &Profile) -> bool {
        self.data_version == other.data_version
    }
}

impl Eq for Profile {}

impl fmt::Display for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.id)
    }
}

impl fmt::Debug for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Profile({})", self.id)
    }
}
