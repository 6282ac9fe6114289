//! Scores: for each objective, a column of copy-on-write pages indexed by holder.

use dps_model::text::{NumberFormat, Text};
use triomphe::Arc;

use crate::{HolderId, Name, ObjectiveId};

pub(crate) const PAGE: usize = 256;

/// The fewest entities whose scores are read or changed at once, where they lie side by side.
pub const MIN_SCORE_RUN: usize = 16;

/// The scores in one page, by their places there.
#[derive(Clone, Debug)]
pub struct ScoreSlots {
    /// 0 for a score that is not set.
    values: [i32; PAGE],
    /// 1 or 0, and not a `bool`, so that eight can be read at once.
    is_set: [u8; PAGE],
}

impl ScoreSlots {
    #[inline(always)]
    pub(crate) fn get(&self, place: u8) -> Option<i32> {
        (self.is_set[usize::from(place)] != 0).then_some(self.values[usize::from(place)])
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, place: u8) -> Option<&mut i32> {
        (self.is_set[usize::from(place)] != 0).then_some(&mut self.values[usize::from(place)])
    }

    /// `len` scores from `place` on, if they are all in this page and set.
    #[inline]
    pub(crate) fn run(&self, place: u8, len: usize) -> Option<&[i32]> {
        let are_set =
            self.is_set[usize::from(place)..].get(..len)?.iter().fold(1, |all, is_set| all & is_set) == 1;
        self.values[usize::from(place)..].get(..len).filter(|_| are_set)
    }

    #[inline]
    pub(crate) fn run_mut(&mut self, place: u8, len: usize) -> Option<&mut [i32]> {
        self.run(place, len)?;
        self.values[usize::from(place)..].get_mut(..len)
    }

    /// Sets or unsets a score, and gives what it was.
    pub(crate) fn replace(&mut self, place: u8, score: Option<i32>) -> Option<i32> {
        let old = self.get(place);
        self.values[usize::from(place)] = score.unwrap_or(0);
        self.is_set[usize::from(place)] = score.is_some().into();
        old
    }

    /// The values, to read and write at `places`, if all the scores there are set.
    #[inline(always)]
    pub fn all_set(&mut self, places: &ScorePlaces) -> Option<&mut [i32; PAGE]> {
        let groups = self.is_set.as_chunks().0;
        let has_all = |&(group, wanted): &(u8, u64)| {
            u64::from_le_bytes(groups[usize::from(group) % groups.len()]) & wanted == wanted
        };
        places.0.iter().all(has_all).then_some(&mut self.values)
    }

    fn iter(&self) -> impl Iterator<Item = Option<i32>> {
        (0..=u8::MAX).map(|place| self.get(place))
    }
}

/// Some places in a page: each group of eight that has any, with a byte of 1 for each.
#[derive(Clone, Debug, Default)]
pub struct ScorePlaces(Vec<(u8, u64)>);

impl ScorePlaces {
    /// Adds a place.
    pub fn insert(&mut self, place: u8) {
        let (group, flag) = (place / 8, 1 << (place % 8 * 8));
        match self.0.iter_mut().find(|(known, _)| *known == group) {
            Some((_, flags)) => *flags |= flag,
            None => self.0.push((group, flag)),
        }
    }
}

/// Which page some scores are kept in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScorePageId {
    pub(crate) objective: ObjectiveId,
    pub(crate) number: u32,
}

impl ScorePageId {
    /// The page of a score, and its place there.
    #[inline]
    pub fn of(objective: ObjectiveId, holder: HolderId) -> (Self, u8) {
        (Self { objective, number: (holder.index() / PAGE) as u32 }, (holder.index() % PAGE) as u8)
    }
}

/// The scores of consecutive holders in one objective.
#[derive(Clone, Debug)]
pub(crate) struct ScorePage {
    /// The journal's [`stamp`](crate::journal::Journal::stamp) at the last general write, or 0 in a read-only
    /// objective. One comparison thus tells whether a write may skip both the journal and that check.
    pub(crate) stamp: u64,
    pub(crate) scores: ScoreSlots,
}

impl ScorePage {
    pub(crate) const BLANK: Self =
        Self { stamp: 0, scores: ScoreSlots { values: [0; PAGE], is_set: [0; PAGE] } };

    /// The scores, given the page's place in its column.
    pub(crate) fn scores(&self, number: usize) -> impl Iterator<Item = (HolderId, i32)> {
        let slots = (number * PAGE..).zip(self.scores.iter());
        slots.filter_map(|(index, score)| Some((HolderId::from_index(index), score?)))
    }

    /// Calls `visit` with each holder whose score differs in `after`, and with both scores.
    pub(crate) fn compare(
        &self,
        after: &Self,
        number: usize,
        mut visit: impl FnMut(HolderId, Option<i32>, Option<i32>),
    ) {
        const GROUP: usize = 16;
        let (before, after) = (&self.scores, &after.scores);
        for first in (0..PAGE).step_by(GROUP) {
            let group = first..first + GROUP;
            if before.values[group.clone()] == after.values[group.clone()]
                && before.is_set[group.clone()] == after.is_set[group.clone()]
            {
                continue;
            }
            for place in group {
                let (old, new) = (before.get(place as u8), after.get(place as u8));
                if old != new {
                    visit(HolderId::from_index(number * PAGE + place), old, new);
                }
            }
        }
    }
}

/// Whether an objective exists, and whether commands may write it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Access {
    #[default]
    Absent,
    ReadOnly,
    Writable,
}

/// The scores of one objective.
#[derive(Clone, Debug, Default)]
pub(crate) struct Column {
    pub(crate) pages: Vec<Option<Arc<ScorePage>>>,
    /// The number of scores.
    pub(crate) len: usize,
    pub(crate) access: Access,
}

impl Column {
    #[inline]
    pub(super) fn exists(&self) -> bool {
        self.access != Access::Absent
    }

    pub(crate) fn scores(&self) -> impl Iterator<Item = (HolderId, i32)> {
        let pages = self.pages.iter().enumerate().filter_map(|(number, page)| Some((number, page.as_ref()?)));
        pages.flat_map(|(number, page)| page.scores(number))
    }
}

/// What a score has besides its value. Snapshots do not show it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScoreDetails {
    /// Shown in place of the holder's name.
    pub display_name: Option<Text>,
    /// Overrides the objective's format.
    pub number_format: Option<NumberFormat>,
    /// Whether the holder may use `/trigger` on it.
    pub is_enabled: bool,
}
