//! Scores: for each objective, a column of copy-on-write pages indexed by holder.

use dps_model::text::{NumberFormat, Text};
use triomphe::Arc;

use crate::{HolderId, Name, ObjectiveId};

pub(crate) const PAGE: usize = 256;

/// The scores in one page.
pub type ScoreSlots = [Option<i32>; PAGE];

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
    pub(crate) const BLANK: Self = Self { stamp: 0, scores: [None; PAGE] };

    /// The scores, given the page's place in its column.
    pub(crate) fn scores(&self, number: usize) -> impl Iterator<Item = (HolderId, i32)> {
        let slots = (number * PAGE..).zip(&self.scores);
        slots.filter_map(|(index, score)| Some((HolderId::from_index(index), (*score)?)))
    }

    /// Calls `visit` with each holder whose score differs in `after`, and with both scores.
    pub(crate) fn compare(
        &self,
        after: &Self,
        number: usize,
        mut visit: impl FnMut(HolderId, Option<i32>, Option<i32>),
    ) {
        for (index, (&before, &after)) in (number * PAGE..).zip(self.scores.iter().zip(&after.scores)) {
            if before != after {
                visit(HolderId::from_index(index), before, after);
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
