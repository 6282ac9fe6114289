//! What changed, found without comparing whole worlds.
//!
//! An open scope keeps what each page of scores, storage, entity and section was before its first write. When
//! the scope ends, those alone are compared with the present state, and are then handed to the scope around it.

mod earlier_nbt;

use dps_nbt::{Compound, NbtPath, Tag, unshared};
use rustc_hash::FxHashMap;
use triomphe::Arc;

pub(crate) use self::earlier_nbt::{Earlier, EarlierList, field};
use crate::blocks::{Section, SectionPos};
use crate::entity::Entity;
use crate::entity_store::{Slot, mark_entity_names};
use crate::level::Level;
use crate::names::UsedNames;
use crate::scoreboard::ScorePage;
use crate::storage::Storages;
use crate::{DimensionId, EntityId, ObjectiveId, StorageEdit, StorageId};

/// The stamp while no scope is open. It is above the 0 that marks what was never written.
const IDLE: u64 = 1;

/// After this many edits to one storage a scope takes the whole of it, and further edits cost nothing.
const MAX_SEPARATE_EDITS: u32 = 512;

/// A storage as it was, and how many edits were recorded one by one.
#[derive(Clone, Debug)]
pub(crate) struct EarlierStorage {
    pub(crate) root: Earlier,
    edits: u32,
}

/// The earlier state of everything written since a scope began. `None` stands for what did not exist.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    serial: u64,
    /// By objective and page number.
    pub(crate) scores: FxHashMap<(ObjectiveId, usize), Option<Arc<ScorePage>>>,
    pub(crate) storages: FxHashMap<StorageId, EarlierStorage>,
    pub(crate) entities: FxHashMap<EntityId, Option<Arc<Entity>>>,
    pub(crate) sections: FxHashMap<(DimensionId, SectionPos), Option<Arc<Section>>>,
    pub(crate) level: Option<Arc<Level>>,
}

fn keep_first<K: Eq + std::hash::Hash, V>(first: &mut FxHashMap<K, V>, later: FxHashMap<K, V>) {
    for (key, value) in later {
        first.entry(key).or_insert(value);
    }
}

impl Scope {
    /// Takes over the records of a scope that ran inside this one.
    fn absorb(&mut self, inner: Self) {
        keep_first(&mut self.scores, inner.scores);
        keep_first(&mut self.entities, inner.entities);
        keep_first(&mut self.sections, inner.sections);
        self.level = self.level.take().or(inner.level);
        for (id, storage) in inner.storages {
            self.absorb_storage(id, storage.root);
        }
    }

    fn absorb_storage(&mut self, id: StorageId, later: Earlier) -> &mut EarlierStorage {
        let storage =
            self.storages.entry(id).or_insert(EarlierStorage { root: Earlier::unchanged(), edits: 0 });
        storage.root.absorb(later);
        storage
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Journal {
    /// The outermost first.
    pub(crate) scopes: Vec<Scope>,
    stamp: u64,
    last_serial: u64,
}

impl Default for Journal {
    fn default() -> Self {
        Self { scopes: Vec::new(), stamp: IDLE, last_serial: IDLE }
    }
}

impl Journal {
    /// The serial number of the innermost scope. Serial numbers only rise, so whatever carries this stamp or a
    /// later one was recorded by this scope or by one that it has absorbed.
    #[inline]
    pub(crate) fn stamp(&self) -> u64 {
        self.stamp
    }

    pub(crate) fn last_serial(&self) -> u64 {
        self.last_serial
    }

    pub(crate) fn open(&mut self) {
        self.last_serial += 1;
        self.stamp = self.last_serial;
        self.scopes.push(Scope { serial: self.stamp, ..Scope::default() });
    }

    /// Leaves a scope that was taken off the stack.
    pub(crate) fn close(&mut self, scope: Scope) {
        self.stamp = self.scopes.last().map_or(IDLE, |outer| outer.serial);
        if let Some(outer) = self.scopes.last_mut() {
            outer.absorb(scope);
        }
    }

    /// Prepares for a return to the state as it was when `serial` was the last to have been given out.
    pub(crate) fn restart_scopes_after(&mut self, serial: u64) {
        // A checkpoint of a fork may carry stamps that this journal has yet to reach.
        let kept_up_to = if serial > self.last_serial { IDLE } else { serial };
        self.last_serial = self.last_serial.max(serial);
        let depth = self.scopes.len();
        while let Some(scope) = self.scopes.pop_if(|scope| scope.serial > kept_up_to) {
            self.close(scope);
        }
        while self.scopes.len() < depth {
            self.open();
        }
    }

    /// Makes every record of a storage whole, since a record of single edits only holds until a restore.
    pub(crate) fn settle_storages(&mut self, storages: &Storages) {
        let mut later: FxHashMap<StorageId, Earlier> = FxHashMap::default();
        for scope in self.scopes.iter_mut().rev() {
            for (id, storage) in &mut scope.storages {
                storage.root.absorb(later.remove(id).unwrap_or_else(|| Earlier::of_root(storages.get(*id))));
                later.insert(*id, storage.root.clone());
            }
        }
    }

    pub(crate) fn record_scores(
        &mut self,
        objective: ObjectiveId,
        number: usize,
        page: &Option<Arc<ScorePage>>,
    ) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.scores.entry((objective, number)).or_insert_with(|| page.clone());
        }
    }

    #[cold]
    pub(crate) fn record_storage(&mut self, id: StorageId, root: &Compound) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.absorb_storage(id, Earlier::of_root(root));
        }
    }

    /// Says whether later edits in this scope can go unrecorded.
    #[cold]
    pub(crate) fn record_storage_edit(
        &mut self,
        id: StorageId,
        root: &Compound,
        path: &NbtPath,
        edit: StorageEdit,
    ) -> bool {
        let Some(scope) = self.scopes.last_mut() else { return true };
        let earlier = Earlier::capture(Some(&Tag::Compound(root.clone())), path.nodes(), edit);
        let storage = scope.absorb_storage(id, earlier);
        storage.edits += 1;
        if storage.edits > MAX_SEPARATE_EDITS {
            storage.root.absorb(Earlier::of_root(root));
        }
        matches!(storage.root, Earlier::Whole(_))
    }

    /// The entity in a slot, to change.
    #[inline]
    pub(crate) fn entity_mut<'s>(&mut self, id: EntityId, slot: &'s mut Slot) -> &'s mut Entity {
        if slot.stamp < self.stamp && !slot.is_removed {
            self.record_entity(id, Some(&slot.entity));
            slot.stamp = self.stamp;
        }
        unshared(&mut slot.entity)
    }

    pub(crate) fn record_entity(&mut self, id: EntityId, entity: Option<&Arc<Entity>>) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.entities.entry(id).or_insert_with(|| entity.cloned());
        }
    }

    #[inline]
    pub(crate) fn record_section(
        &mut self,
        dimension: DimensionId,
        at: SectionPos,
        section: impl FnOnce() -> Option<Arc<Section>>,
    ) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.sections.entry((dimension, at)).or_insert_with(section);
        }
    }

    #[inline]
    pub(crate) fn record_level(&mut self, level: &Arc<Level>) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.level.get_or_insert_with(|| level.clone());
        }
    }

    pub(crate) fn mark_names(&self, used: &mut UsedNames) {
        for scope in &self.scopes {
            for (&(objective, number), page) in &scope.scores {
                used.objectives.mark(objective);
                let scores = page.iter().flat_map(|page| page.scores(number));
                scores.for_each(|(holder, _)| used.holders.mark(holder));
            }
            scope.storages.keys().for_each(|id| used.storages.mark(*id));
            scope.entities.values().flatten().for_each(|entity| mark_entity_names(entity, used));
        }
    }
}
