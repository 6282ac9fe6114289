//! The geometry of the vanilla dimension types.

use crate::id_list::named_table;
use crate::{Id, IdList, Profile};

const TABLE: &str = include_str!("../tables/dimension_types.tsv");

/// A vanilla dimension type. Each vanilla dimension has the type with its own id.
#[derive(Debug, Clone, PartialEq)]
pub struct DimensionType {
    /// The lowest block.
    pub min_y: i32,
    /// How many blocks high it is.
    pub height: i32,
    /// How many overworld blocks one of its blocks spans horizontally.
    pub coordinate_scale: f64,
    pub has_skylight: bool,
    /// The world clock that `time` uses there.
    pub default_clock: Option<Id>,
}

/// The vanilla dimension types of a release.
#[derive(Debug)]
pub struct DimensionTypes {
    ids: IdList,
    entries: Vec<DimensionType>,
}

named_table!(DimensionTypes => DimensionType);

impl DimensionTypes {
    pub(crate) fn decode(profile: &Profile) -> DimensionTypes {
        let (ids, entries) = IdList::with_entries(profile.data, TABLE, |mut row| DimensionType {
            min_y: row.value(),
            height: row.value(),
            coordinate_scale: row.value(),
            has_skylight: row.value(),
            default_clock: row.optional_text().map(Id::minecraft),
        });
        DimensionTypes { ids, entries }
    }
}
