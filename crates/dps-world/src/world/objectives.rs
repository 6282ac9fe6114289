//! Adding, removing and displaying objectives.

use dps_model::score::{Criterion, DisplaySlot};
use smol_str::ToSmolStr;

use super::World;
use crate::scoreboard::{Access, Objective};
use crate::shared::grown;
use crate::{Name, ObjectiveId};

impl World {
    #[inline]
    fn access(&self, objective: ObjectiveId) -> Access {
        self.state.scoreboard.columns.get(objective.index()).map_or(Access::Absent, |column| column.access)
    }

    /// Whether the objective exists.
    #[inline]
    pub fn has_objective(&self, objective: ObjectiveId) -> bool {
        self.access(objective) != Access::Absent
    }

    /// Whether the objective exists and commands may set its scores.
    #[inline]
    pub fn is_writable(&self, objective: ObjectiveId) -> bool {
        self.access(objective) == Access::Writable
    }

    /// An objective, if it exists.
    pub fn objective(&self, objective: ObjectiveId) -> Option<&Objective> {
        self.level().objectives.get(self.names.resolve(objective))
    }

    /// An objective, to change how it is displayed.
    pub fn objective_mut(&mut self, objective: ObjectiveId) -> Option<&mut Objective> {
        let name = self.names.stored(objective).clone();
        self.level_mut().objectives.get_mut(&name)
    }

    /// The objectives in the order of their names.
    pub fn objectives(&self) -> impl Iterator<Item = &Objective> {
        self.level().objectives.values()
    }

    /// The objectives by name, in a form that is cheap to keep.
    pub fn objectives_by_name(&self) -> &crate::SortedMap<smol_str::SmolStr, Objective> {
        &self.level().objectives
    }

    /// The objectives that count `criterion`.
    pub fn objectives_counting(&self, criterion: &Criterion) -> impl Iterator<Item = ObjectiveId> {
        self.level().criteria.get(criterion).into_iter().flat_map(|objectives| objectives.keys().copied())
    }

    /// Adds an objective that is titled by its name. Returns false if it already exists.
    pub fn add_objective(&mut self, id: ObjectiveId, criterion: Criterion) -> bool {
        if self.has_objective(id) {
            return false;
        }
        let access = if criterion.is_read_only() { Access::ReadOnly } else { Access::Writable };
        grown(&mut self.state.scoreboard.columns, id.index()).access = access;
        let name = self.names.stored(id).clone();
        let level = self.level_mut();
        level.criteria.get_or_default(criterion.clone()).add(id);
        level.objectives.insert(name.clone(), Objective::new(id, name, criterion));
        true
    }

    /// Removes an objective with its scores, and clears the slots that display it. Says whether it existed.
    pub fn remove_objective(&mut self, id: ObjectiveId) -> bool {
        let name = self.names.stored(id).clone();
        let level = self.level_mut();
        let Some(objective) = level.objectives.remove(&name) else { return false };
        level.criteria.get_or_default(objective.criterion).remove(&id);
        for (slot, _) in level.displays.clone().iter().filter(|(_, shown)| **shown == name) {
            level.displays.remove(slot);
        }
        let column = std::mem::take(grown(&mut self.state.scoreboard.columns, id.index()));
        for (number, page) in column.pages.iter().enumerate().filter(|(_, page)| page.is_some()) {
            self.journal.record_scores(id, number, page);
        }
        column.scores().for_each(|(holder, _)| self.state.scoreboard.details.remove(&(id, holder)));
        true
    }

    /// The objective that a slot displays.
    pub fn displayed_objective(&self, slot: DisplaySlot) -> Option<&Objective> {
        self.level().objectives.get(self.level().displays.get(&slot.to_smolstr())?)
    }

    /// Displays an objective in a slot, or clears the slot.
    pub fn set_displayed_objective(&mut self, slot: DisplaySlot, objective: Option<ObjectiveId>) {
        match objective.and_then(|id| self.objective(id)).map(|objective| objective.name.clone()) {
            Some(name) => self.level_mut().displays.insert(slot.to_smolstr(), name),
            None => self.level_mut().displays.remove(&slot.to_smolstr()),
        };
    }
}
