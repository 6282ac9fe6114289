//! Objectives, scores and teams.

mod objectives;
mod scores;
mod teams;

use smol_str::SmolStr;
use triomphe::Arc;

pub use self::objectives::{Objective, RenderType};
pub(crate) use self::scores::{Access, Column, PAGE, ScorePage};
pub use self::scores::{MIN_SCORE_RUN, ScoreDetails, ScorePageId, ScorePlaces, ScoreSlots};
pub use self::teams::{CollisionRule, Team, TeamOptions, Visibility};
use crate::names::UsedNames;
use crate::shared::{HashedMap, PagedArray};
use crate::{HolderId, Name, ObjectiveId};

/// The parts of the scoreboard that are found by id. What is found by name is in the level.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scoreboard {
    /// By objective.
    pub(crate) columns: Vec<Column>,
    pub(crate) details: HashedMap<(ObjectiveId, HolderId), ScoreDetails>,
    /// The name of each holder's team.
    pub(crate) memberships: Arc<PagedArray<SmolStr>>,
}

impl Scoreboard {
    pub(crate) fn mark_names(&self, used: &mut UsedNames) {
        for (index, column) in self.columns.iter().enumerate().filter(|(_, column)| column.exists()) {
            used.objectives.mark(ObjectiveId::from_index(index));
            column.scores().for_each(|(holder, _)| used.holders.mark(holder));
        }
        self.memberships.iter().for_each(|(index, _)| used.holders.mark(HolderId::from_index(index)));
    }
}
