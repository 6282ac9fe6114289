//! Where entities are kept, and the indexes that selectors start from.

mod grid;
mod sleep;

use dps_game::EntityType;
use smol_str::SmolStr;
use triomphe::Arc;
use uuid::Uuid;

use self::grid::Grid;
pub use self::grid::Resident;
pub(crate) use self::grid::{Cell, Placement, is_oversized};
use self::sleep::Round;
pub(crate) use self::sleep::Sleep;
use crate::entity::{Entity, EntityId, EntityTags};
use crate::names::UsedNames;
use crate::scoreboard::PAGE;
use crate::shared::{HashedMap, PagedArray, SortedSet};
use crate::{EntityTagId, HolderId, MIN_SCORE_RUN, Name};

/// A sorted list of entities, read with [`keys`](SortedSet::keys) or [`slices`](SortedSet::slices).
pub type EntitySet = SortedSet<EntityId>;

/// Where an entity stands in a snapshot: by the id of its type, then by UUID.
pub(crate) type SnapshotKey = (&'static str, Uuid);

/// An entity, beside what a scan wants to know without following the pointer.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub(crate) entity: Arc<Entity>,
    pub(crate) holder: HolderId,
    /// How many of the entities just before it have the holders just before its own, as those summoned together do.
    pub(crate) in_step: u8,
    pub(crate) kind: EntityType,
    pub(crate) is_removed: bool,
    pub(crate) is_oversized: bool,
    /// Its index among the residents of its cell.
    pub(crate) place_in_cell: u32,
    /// The first round that it has slept through and not been aged for.
    pub(crate) asleep_since: Option<Round>,
    /// The journal's stamp when it last recorded the entity.
    pub(crate) stamp: u64,
}

/// The indexes that only a spawn or a despawn changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    pub(crate) all: EntitySet,
    pub(crate) players: EntitySet,
    pub(crate) by_kind: PagedArray<EntitySet>,
    pub(crate) by_uuid: HashedMap<Uuid, EntityId>,
    pub(crate) by_holder: HashedMap<HolderId, EntityId>,
    /// In lower case, since the game finds players whatever the case.
    pub(crate) by_player_name: HashedMap<SmolStr, EntityId>,
    pub(crate) snapshot_order: crate::SortedMap<SnapshotKey, EntityId>,
    /// Always empty: the answer for a type or tag that no entity has.
    pub(crate) none: EntitySet,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct EntityStore {
    pub(crate) slots: PagedArray<Slot>,
    pub(crate) next_id: u32,
    /// Despawned, but still readable until [`World::forget_removed`](crate::World::forget_removed).
    pub(crate) removed: Vec<EntityId>,
    /// How many of those in the world have run out of health.
    pub(crate) dead: usize,
    pub(crate) roster: Arc<Roster>,
    pub(crate) by_tag: Arc<PagedArray<EntitySet>>,
    pub(crate) grid: Grid,
    /// There from the first simulated tick.
    pub(crate) sleep: Option<Sleep>,
}

pub(crate) fn mark_entity_names(entity: &Entity, used: &mut UsedNames) {
    used.holders.mark(entity.holder);
    entity.tags.iter().for_each(|tag| used.entity_tags.mark(tag));
}

impl EntityStore {
    pub(crate) fn mark_names(&self, used: &mut UsedNames) {
        self.slots.iter().for_each(|(_, slot)| mark_entity_names(&slot.entity, used));
    }

    #[inline]
    pub(crate) fn holder(&self, id: EntityId) -> Option<HolderId> {
        self.slots.get(id.index()).map(|slot| slot.holder)
    }

    /// [`Self::holder`], for a loop.
    #[inline]
    pub(crate) fn holders(&self) -> impl FnMut(EntityId) -> Option<HolderId> {
        let mut slot_at = self.slots.reader();
        move |id| slot_at(id.index()).map(|slot| slot.holder)
    }

    /// The holder of the first of `ids`, and how many of them follow one another while their holders do so in one page of
    /// scores. `None` if that is too few to be worth knowing.
    #[inline]
    pub(crate) fn run_of_holders(&self, ids: &[EntityId]) -> Option<(HolderId, usize)> {
        let first = *ids.first()?;
        let is_in_step = |&len: &usize| {
            ids[len - 1].index() == first.index() + len - 1
                && self
                    .slots
                    .get(ids[len - 1].index())
                    .is_some_and(|last| usize::from(last.in_step) >= len - 1)
                && ids[..len].iter().zip(first.0..).fold(0, |strays, (id, wanted)| strays | (id.0 ^ wanted))
                    == 0
        };
        let holder = self.holder(first)?;
        let most = ids.len().min(PAGE - holder.index() % PAGE);
        let lengths = std::iter::successors(Some(most), |len| Some(len / 2));
        Some((holder, lengths.take_while(|&len| len >= MIN_SCORE_RUN).find(is_in_step)?))
    }

    /// The entity, unless it was despawned.
    pub(crate) fn present(&self, id: EntityId) -> Option<&Arc<Entity>> {
        self.slots.get(id.index()).filter(|slot| !slot.is_removed).map(|slot| &slot.entity)
    }

    pub(crate) fn snapshot_order(&self) -> &crate::SortedMap<SnapshotKey, EntityId> {
        &self.roster.snapshot_order
    }

    pub(crate) fn index_tag(&mut self, tag: EntityTagId, id: EntityId) {
        Arc::make_mut(&mut self.by_tag).get_or_default(tag.index()).add(id);
    }

    pub(crate) fn unindex_tag(&mut self, tag: EntityTagId, id: EntityId) {
        if let Some(tagged) = Arc::make_mut(&mut self.by_tag).get_mut(tag.index()) {
            tagged.remove(&id);
        }
    }

    pub(crate) fn reindex_tags(&mut self, id: EntityId, before: &EntityTags, after: &EntityTags) {
        before.iter().filter(|tag| !after.contains(*tag)).for_each(|tag| self.unindex_tag(tag, id));
        after.iter().filter(|tag| !before.contains(*tag)).for_each(|tag| self.index_tag(tag, id));
    }

    pub(crate) fn leave_cell(&mut self, cell: Cell, place: u32) {
        if let Some(moved) = self.grid.remove(cell, place).and_then(|moved| self.slots.get_mut(moved.index()))
        {
            moved.place_in_cell = place;
        }
    }

    /// Brings the spatial index up to date with an entity that was at `place` among the residents of its cell.
    pub(crate) fn relocate(&mut self, resident: Resident, place: u32, from: Placement, to: Placement) {
        let (old_cell, cell) = (Cell::of(from), Cell::of(to));
        if cell == old_cell {
            return self.grid.update(cell, place, resident);
        }
        self.leave_cell(old_cell, place);
        let place = self.grid.insert(cell, resident);
        if let Some(slot) = self.slots.get_mut(resident.id.index()) {
            slot.place_in_cell = place;
        }
    }
}
