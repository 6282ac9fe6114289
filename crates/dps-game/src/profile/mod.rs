//! The supported releases, and what each can do.

mod capabilities;
mod releases;
mod sources;

use std::fmt;

use dps_nbt::Dialect;

pub use self::releases::DataSet;
use self::releases::{DEFAULT_RELEASE, PROFILES};
pub use self::sources::{LoginPacket, Pin, Sources};
use crate::math::SineTable;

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

impl Profile {
    /// Every supported release, oldest first.
    pub fn all() -> &'static [Profile] {
        PROFILES
    }

    /// The release with this name, such as `1.21.4`.
    pub fn by_id(id: &str) -> Option<&'static Profile> {
        PROFILES.iter().find(|profile| profile.id == id)
    }

    /// The newest supported release.
    pub fn latest() -> &'static Profile {
        &PROFILES[PROFILES.len() - 1]
    }

    /// The release that runs where nothing names one. It does not follow [`Self::latest`], so that adding a release
    /// changes the meaning of no program.
    pub fn default_release() -> &'static Profile {
        Self::by_id(DEFAULT_RELEASE).expect("the default is among the releases")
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

    /// The run of releases that share its tables.
    #[inline]
    pub fn data_set(&self) -> DataSet {
        self.data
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
