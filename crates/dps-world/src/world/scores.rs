//! Reading and writing scores.

use triomphe::Arc;

use super::World;
use crate::scoreboard::{Access, Column, PAGE, ScoreDetails, ScorePage, ScorePageId, ScoreSlots};
use crate::shared::grown;
use crate::{EntityId, HolderId, Name, ObjectiveId};

#[inline(always)]
fn score_in(pages: &[Option<Arc<ScorePage>>], holder: HolderId) -> Option<i32> {
    pages.get(holder.index() / PAGE)?.as_ref()?.scores[holder.index() % PAGE]
}

impl World {
    /// A holder's score. There is none in an objective that does not exist.
    #[inline]
    pub fn score(&self, objective: ObjectiveId, holder: HolderId) -> Option<i32> {
        score_in(&self.state.scoreboard.columns.get(objective.index())?.pages, holder)
    }

    /// Reads the scores of many entities in one objective.
    #[inline]
    pub fn entity_scores(&self, objective: ObjectiveId) -> impl Fn(EntityId) -> Option<i32> {
        let pages =
            self.state.scoreboard.columns.get(objective.index()).map_or(&[][..], |column| &column.pages);
        let holder_of = self.state.entities.holders();
        move |id| score_in(pages, holder_of(id)?)
    }

    /// A score to write in place, if it exists, its objective is writable, no checkpoint shares it and the
    /// journal already has it. Otherwise use [`Self::set_score`], after which all of that holds.
    #[inline]
    pub fn score_mut_fast(&mut self, objective: ObjectiveId, holder: HolderId) -> Option<&mut i32> {
        let (page, place) = ScorePageId::of(objective, holder);
        self.score_page_mut_fast(page)?[usize::from(place)].as_mut()
    }

    /// A whole page of scores, on the same terms as [`Self::score_mut_fast`]. Scores must stay set or unset.
    #[inline]
    pub fn score_page_mut_fast(&mut self, page: ScorePageId) -> Option<&mut ScoreSlots> {
        let column = self.state.scoreboard.columns.get_mut(page.objective.index())?;
        let page = Arc::get_mut(column.pages.get_mut(page.number as usize)?.as_mut()?)?;
        (page.stamp >= self.journal.stamp()).then_some(&mut page.scores)
    }

    /// Changes the score of each entity in turn, for as long as [`Self::score_mut_fast`] would give it.
    /// Returns how many were changed.
    #[inline]
    pub fn change_scores_fast(
        &mut self,
        objective: ObjectiveId,
        entities: &[EntityId],
        change: impl Fn(i32) -> i32,
    ) -> usize {
        let (holder_of, stamp) = (self.state.entities.holders(), self.journal.stamp());
        let Some(column) = self.state.scoreboard.columns.get_mut(objective.index()) else { return 0 };
        let pages = column.pages.as_mut_slice();
        let mut change_one = |id: EntityId| {
            let holder = holder_of(id)?.index();
            let page =
                Arc::get_mut(pages.get_mut(holder / PAGE)?.as_mut()?).filter(|page| page.stamp >= stamp)?;
            let score = page.scores[holder % PAGE].as_mut()?;
            *score = change(*score);
            Some(())
        };
        entities.iter().position(|&id| change_one(id).is_none()).unwrap_or(entities.len())
    }

    /// Sets a score, even in a read-only objective. Returns false if the objective does not exist.
    pub fn set_score(&mut self, objective: ObjectiveId, holder: HolderId, value: i32) -> bool {
        let exists = self.has_objective(objective);
        if exists {
            self.write_score(objective, holder, Some(value));
        }
        exists
    }

    /// Removes a score and says whether there was one.
    pub fn reset_score(&mut self, objective: ObjectiveId, holder: HolderId) -> bool {
        let exists = self.score(objective, holder).is_some();
        if exists {
            self.write_score(objective, holder, None);
            self.state.scoreboard.details.remove(&(objective, holder));
        }
        exists
    }

    /// Removes a holder's scores in every objective.
    pub fn reset_scores(&mut self, holder: HolderId) {
        for index in 0..self.state.scoreboard.columns.len() {
            self.reset_score(ObjectiveId::from_index(index), holder);
        }
    }

    fn write_score(&mut self, objective: ObjectiveId, holder: HolderId, score: Option<i32>) {
        let Some(column) = self.state.scoreboard.columns.get_mut(objective.index()) else { return };
        let number = holder.index() / PAGE;
        let page = grown(&mut column.pages, number);
        self.journal.record_scores(objective, number, page);
        let page = Arc::make_mut(page.get_or_insert_with(|| Arc::new(ScorePage::BLANK)));
        page.stamp = if column.access == Access::Writable { self.journal.stamp() } else { 0 };
        let old = std::mem::replace(&mut page.scores[holder.index() % PAGE], score);
        column.len = column.len + usize::from(score.is_some()) - usize::from(old.is_some());
    }

    /// The scores of an objective, in the order of their holders' names.
    pub fn scores_in(&self, objective: ObjectiveId) -> Vec<(HolderId, i32)> {
        let column = self.state.scoreboard.columns.get(objective.index());
        let mut scores: Vec<_> = column.into_iter().flat_map(Column::scores).collect();
        scores.sort_unstable_by_key(|(holder, _)| self.names.resolve(*holder));
        scores
    }

    /// The scores of a holder, in the order of their objectives' names.
    pub fn scores_of(&self, holder: HolderId) -> impl Iterator<Item = (ObjectiveId, i32)> {
        self.objectives()
            .filter_map(move |objective| Some((objective.id(), self.score(objective.id(), holder)?)))
    }

    /// Every holder that has a score, in the order of their names.
    pub fn score_holders(&self) -> Vec<HolderId> {
        let scores = self.state.scoreboard.columns.iter().flat_map(Column::scores);
        let mut holders: Vec<_> = scores.map(|(holder, _)| holder).collect();
        holders.sort_unstable();
        holders.dedup();
        holders.sort_unstable_by_key(|holder| self.names.resolve(*holder));
        holders
    }

    /// A score's display settings and trigger state, if any was ever set.
    pub fn score_details(&self, objective: ObjectiveId, holder: HolderId) -> Option<&ScoreDetails> {
        self.state.scoreboard.details.get(&(objective, holder))
    }

    /// A score's display settings and trigger state, to change. As in the game, an unset score becomes 0.
    /// Returns `None` if the objective does not exist.
    pub fn score_details_mut(
        &mut self,
        objective: ObjectiveId,
        holder: HolderId,
    ) -> Option<&mut ScoreDetails> {
        let exists = self.score(objective, holder).is_some() || self.set_score(objective, holder, 0);
        exists.then(|| self.state.scoreboard.details.get_or_default((objective, holder)))
    }
}
