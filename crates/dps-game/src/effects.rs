//! Status effects.

use crate::id_list::named_table;
use crate::{IdList, Profile};

const TABLE: &str = include_str!("../tables/effects.tsv");

/// A kind of status effect.
#[derive(Debug)]
pub struct Effect {
    /// Whether it acts at once, so that `effect give` counts its duration in ticks.
    pub is_instant: bool,
}

/// Every status effect of a release.
#[derive(Debug)]
pub struct Effects {
    ids: IdList,
    entries: Vec<Effect>,
}

named_table!(Effects => Effect);

impl Effects {
    pub(crate) fn decode(profile: &Profile) -> Effects {
        let (ids, entries) = IdList::with_entries(profile.data, TABLE, |mut row| Effect {
            is_instant: row.text() == "instant",
        });
        Effects { ids, entries }
    }
}
