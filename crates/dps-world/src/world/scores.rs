//! Reading and writing scores.

use triomphe::Arc;

use super::World;
use crate::scoreboard::{
    Access, Column, MIN_SCORE_RUN, PAGE, ScoreDetails, ScorePage, ScorePageId, ScoreSlots,
};
use crate::shared::grown;
use crate::{EntityId, HolderId, Name, ObjectiveId};

/// The number of a holder's page, and its place there.
#[inline(always)]
fn locate(holder: HolderId) -> (usize, u8) {
    (holder.index() / PAGE, (holder.index() % PAGE) as u8)
}

/// A page that no checkpoint shares, and that the journal with this `stamp` already has.
#[inline(always)]
fn writable(column: &mut Column, number: usize, stamp: u64) -> Option<&mut ScoreSlots> {
    let page = Arc::get_mut(column.pages.get_mut(number)?.as_mut()?)?;
    (page.stamp >= stamp).then_some(&mut page.scores)
}

impl World {
    /// A holder's score. There is none in an objective that does not exist.
    #[inline]
    pub fn score(&self, objective: ObjectiveId, holder: HolderId) -> Option<i32> {
        let (number, place) = locate(holder);
        self.state.scoreboard.columns.get(objective.index())?.pages.get(number)?.as_ref()?.scores.get(place)
    }

    /// Reads the scores of many entities in one objective. Those spawned together share pages, so it keeps the last.
    #[inline(always)]
    pub fn entity_scores(&self, objective: ObjectiveId) -> impl FnMut(EntityId) -> Option<i32> {
        let pages =
            self.state.scoreboard.columns.get(objective.index()).map_or(&[][..], |column| &column.pages);
        let mut holder_of = self.state.entities.holders();
        let (mut last, mut scores) = (usize::MAX, &ScorePage::BLANK.scores);
        move |id| {
            let (number, place) = locate(holder_of(id)?);
            if number != last {
                std::hint::cold_path();
                (last, scores) = (number, &pages.get(number)?.as_ref()?.scores);
            }
            scores.get(place)
        }
    }

    /// The scores of the first of `entities`, if many of those are set and lie side by side.
    #[inline]
    pub fn score_run(&self, objective: ObjectiveId, entities: &[EntityId]) -> Option<&[i32]> {
        let (holder, len) = self.state.entities.run_of_holders(entities)?;
        let (number, place) = locate(holder);
        self.state
            .scoreboard
            .columns
            .get(objective.index())?
            .pages
            .get(number)?
            .as_ref()?
            .scores
            .run(place, len)
    }

    /// A score to write in place, if it exists, its objective is writable, no checkpoint shares it and the
    /// journal already has it. Otherwise use [`Self::set_score`], after which all of that holds.
    #[inline(always)]
    pub fn score_mut_fast(&mut self, objective: ObjectiveId, holder: HolderId) -> Option<&mut i32> {
        let (page, place) = ScorePageId::of(objective, holder);
        self.score_page_mut_fast(page)?.get_mut(place)
    }

    /// A whole page of scores, on the same terms as [`Self::score_mut_fast`].
    #[inline]
    pub fn score_page_mut_fast(&mut self, page: ScorePageId) -> Option<&mut ScoreSlots> {
        let column = self.state.scoreboard.columns.get_mut(page.objective.index())?;
        writable(column, page.number as usize, self.journal.stamp())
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
        let (store, stamp) = (&self.state.entities, self.journal.stamp());
        let Some(column) = self.state.scoreboard.columns.get_mut(objective.index()) else { return 0 };
        let (mut holder_of, mut done) = (store.holders(), 0);
        while done < entities.len() {
            if let Some((holder, len)) = store.run_of_holders(&entities[done..])
                && let (number, place) = locate(holder)
                && let Some(scores) =
                    writable(column, number, stamp).and_then(|page| page.run_mut(place, len))
            {
                for score in scores {
                    *score = change(*score);
                }
                done += len;
                continue;
            }
            for &id in entities[done..].iter().take(MIN_SCORE_RUN) {
                let found = holder_of(id).map(locate);
                let score = found.and_then(|(number, place)| writable(column, number, stamp)?.get_mut(place));
                let Some(score) = score else { return done };
                (*score, done) = (change(*score), done + 1);
            }
        }
        done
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
        let (number, place) = locate(holder);
        let page = grown(&mut column.pages, number);
        self.journal.record_scores(objective, number, page);
        let page = Arc::make_mut(page.get_or_insert_with(|| Arc::new(ScorePage::BLANK)));
        page.stamp = if column.access == Access::Writable { self.journal.stamp() } else { 0 };
        let old = page.scores.replace(place, score);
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
