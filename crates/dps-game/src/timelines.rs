//! The vanilla timelines, as far as `time` reads them.

use crate::id_list::named_table;
use crate::table::{pair, value};
use crate::{Id, IdList, Profile};

const TABLE: &str = include_str!("../tables/timelines.tsv");

/// A named moment on a timeline, such as `minecraft:noon`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TimeMarker {
    pub id: Id,
    /// Ticks from the start of the period.
    pub ticks: i32,
}

/// A vanilla timeline.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Timeline {
    /// The world clock that drives it, in a release that has clocks.
    pub clock: Option<Id>,
    /// After how many ticks it repeats, if it does.
    pub period: Option<i32>,
    pub markers: Vec<TimeMarker>,
}

/// The vanilla timelines of a release.
#[derive(Debug)]
pub struct Timelines {
    ids: IdList,
    entries: Vec<Timeline>,
}

named_table!(Timelines => Timeline);

impl Timelines {
    pub(crate) fn decode(profile: &Profile) -> Timelines {
        let marker = |(path, ticks)| TimeMarker { id: Id::minecraft(path), ticks: value(ticks) };
        let (ids, entries) = IdList::with_entries(profile.data, TABLE, |mut row| Timeline {
            clock: row.optional_text().map(Id::minecraft),
            period: row.optional_value(),
            markers: row.text().split_ascii_whitespace().map(pair).map(marker).collect(),
        });
        Timelines { ids, entries }
    }
}
