//! Comparing what a scope recorded with the present state.

use std::collections::BTreeMap;

use dps_nbt::{Compound, List, Tag};
use serde::Serialize;
use serde_json::Value;
use smol_str::SmolStr;

use super::kept::KeptJson;
use super::{Change, Changes};
use crate::blocks::{ChangedRun, SIDE, Section};
use crate::diff::{Differ, MAX_INDEXED_LIST, Shape, align, pointer, push_key};
use crate::entity::Entity;
use crate::entity::snapshot::{Context, Part};
use crate::entity_store::SnapshotKey;
use crate::journal::{Earlier, EarlierList, Scope, field};
use crate::limits::{MAX_CHANGED_NBT_SIZE, MAX_CHANGES, MAX_SNAPSHOT_NBT_SIZE, TooLarge};
use crate::scoreboard::ScorePage;
use crate::shown::Shown;
use crate::{DimensionId, EntityId, Name, ObjectiveId, World};

type Result<T = ()> = std::result::Result<T, TooLarge>;

/// The changes found so far. Every pair of values is the earlier one, then the later.
#[derive(Default)]
pub(super) struct Found {
    pub(super) changes: Vec<Change>,
    /// How many things they are about, since one may be a run of blocks.
    pub(super) count: usize,
    pub(super) nbt_size: u64,
}

impl Found {
    fn push(&mut self, change: Change) -> Result {
        self.count_nbt(change.nbt_size())?;
        self.count += change.len() as usize;
        self.add(change);
        if self.count > MAX_CHANGES { Err(TooLarge::Changes) } else { Ok(()) }
    }

    fn count_nbt(&mut self, size: u64) -> Result {
        self.nbt_size = self.nbt_size.saturating_add(size);
        if self.nbt_size > MAX_CHANGED_NBT_SIZE { Err(TooLarge::ChangedNbt) } else { Ok(()) }
    }

    pub(super) fn compare_json(&mut self, path: String, shape: Shape, values: [Option<Value>; 2]) {
        let mut differ = Differ::default();
        differ.compare_owned(path, shape, values);
        for entry in differ.entries {
            self.keep_json(&entry.path, [&entry.before, &entry.after].map(Option::as_ref));
        }
    }

    fn compare_shown(&mut self, path: &mut String, shape: Shape, values: [Option<Shown>; 2]) {
        let values = values.each_ref().map(Option::as_ref);
        Shown::compare(path, shape, values, &mut |path, values| self.keep_json(path, values));
    }

    fn keep_json(&mut self, path: &str, values: [Option<&impl Serialize>; 2]) {
        self.count += 1;
        self.add(Change::Json { path: path.into(), values: values.map(|value| value.map(KeptJson::new)) });
    }

    /// Most lines make one change, and a trace keeps the list for good.
    fn add(&mut self, change: Change) {
        if self.changes.is_empty() {
            self.changes.reserve_exact(1);
        }
        self.changes.push(change);
    }

    /// Compares two states of an entity, apart from its NBT, without writing either out whole.
    fn compare_parts(
        &mut self,
        path: &mut String,
        versions @ [before, after]: [&Entity; 2],
        context: &Context,
    ) {
        for &part in Part::ALL {
            let is_settled = match part {
                Part::Uuid | Part::Type | Part::Nbt => true,
                Part::Special => before.has_same_special(after),
                _ => false,
            };
            if is_settled {
                continue;
            }
            let values =
                versions.map(|entity| Some(entity.part(part, context)).filter(|value| *value != Shown::Null));
            if values[0] != values[1] {
                let len = path.len();
                push_key(path, part.name());
                self.compare_shown(path, Shape::Entity.of_field(part.name()), values);
                path.truncate(len);
            }
        }
    }

    fn compare_earlier(&mut self, path: &mut String, earlier: &Earlier, present: Option<&Tag>) -> Result {
        match earlier {
            Earlier::Whole(before) => {
                if before
                    .as_ref()
                    .zip(present)
                    .is_some_and(|(before, after)| is_huge(before) && is_huge(after))
                {
                    return Err(TooLarge::Nbt);
                }
                self.compare_tags(path, before.as_ref(), present)
            }
            Earlier::Keys(changed) => changed.iter().try_for_each(|(key, earlier)| {
                at_key(path, key, |path| self.compare_earlier(path, earlier, field(present, key)))
            }),
            Earlier::Elements(list) => present
                .and_then(Tag::as_list)
                .map_or(Ok(()), |present| self.compare_list(path, list, present)),
        }
    }

    /// Takes time in proportion to what changed, however long the list is.
    fn compare_list(&mut self, path: &mut String, earlier: &EarlierList, present: &List) -> Result {
        let shift = earlier.shift(present.len());
        if shift.removed != shift.added && earlier.len.max(present.len()) <= MAX_INDEXED_LIST {
            let before = Tag::List(earlier.rebuild(present));
            return self.compare_tags(path, Some(&before), Some(&Tag::List(present.clone())));
        }
        for (&old, record) in &earlier.changed {
            let new = shift.successor(old).filter(|&new| new < present.len());
            let element = new.and_then(|new| present.get(new));
            at_index(path, new.unwrap_or(old), |path| self.compare_earlier(path, record, element))?;
        }
        let prepended = shift.removed..shift.added.min(present.len());
        let appended = earlier.len - shift.removed + shift.added..present.len();
        prepended
            .chain(appended)
            .try_for_each(|new| at_index(path, new, |path| self.compare_tags(path, None, present.get(new))))
    }

    fn compare_tags(&mut self, path: &mut String, before: Option<&Tag>, after: Option<&Tag>) -> Result {
        if before == after {
            return Ok(());
        }
        if let (Some(before), Some(after)) = (before, after) {
            if let (Tag::Compound(before), Tag::Compound(after)) = (before, after) {
                return self.compare_compounds(path, before, after);
            }
            if let (Some(before), Some(after)) = (before.elements(), after.elements()) {
                return self.compare_elements(path, &before.collect::<Vec<_>>(), &after.collect::<Vec<_>>());
            }
            // JSON has no types, so there `1b` is `1`.
            if before.as_f64().and(after.as_f64()).is_some() && before.to_json() == after.to_json() {
                return Ok(());
            }
        }
        self.push(Change::Nbt { path: path.as_str().into(), values: [before.cloned(), after.cloned()] })
    }

    fn compare_compounds(&mut self, path: &mut String, before: &Compound, after: &Compound) -> Result {
        // The keys of an entity, and of most compounds that were edited, keep their order.
        let mut in_order = after.iter().peekable();
        let mut kept = 0;
        for (key, old) in before {
            let new =
                in_order.next_if(|(next, _)| *next == key).map(|(_, new)| new).or_else(|| after.get_key(key));
            kept += usize::from(new.is_some());
            if new != Some(old) {
                at_key(path, key, |path| self.compare_tags(path, Some(old), new))?;
            }
        }
        let added = after.iter().filter(|(key, _)| before.get_key(key).is_none());
        (added.take(after.len() - kept))
            .try_for_each(|(key, new)| at_key(path, key, |path| self.compare_tags(path, None, Some(new))))
    }

    fn compare_elements(&mut self, path: &mut String, before: &[Tag], after: &[Tag]) -> Result {
        align(before, after).into_iter().try_for_each(|pair| {
            let (old, new) = (pair.old.map(|index| &before[index]), pair.new.map(|index| &after[index]));
            at_index(path, pair.index(), |path| self.compare_tags(path, old, new))
        })
    }
}

fn is_huge(tag: &Tag) -> bool {
    tag.measure().size > MAX_SNAPSHOT_NBT_SIZE
}

fn at_key(path: &mut String, key: &str, visit: impl FnOnce(&mut String) -> Result) -> Result {
    let len = path.len();
    push_key(path, key);
    visit(path).map(|()| path.truncate(len))
}

fn at_index(path: &mut String, index: usize, visit: impl FnOnce(&mut String) -> Result) -> Result {
    let len = path.len();
    push_key(path, itoa::Buffer::new().format(index));
    visit(path).map(|()| path.truncate(len))
}

/// Works out the indexes of the changed elements of a sorted array, taken in order.
#[derive(Default)]
struct Indexes {
    added: u64,
    removed: u64,
}

impl Indexes {
    /// The index of the first of `len` neighbours, given how many elements now come before it. That is the old index
    /// of what was removed, and the new one of anything else.
    fn next<T>(&mut self, rank: u64, len: u32, [before, after]: &[Option<T>; 2]) -> u64 {
        let index = if after.is_some() { rank } else { rank + self.removed - self.added };
        self.added += u64::from(before.is_none()) * u64::from(len);
        self.removed += u64::from(after.is_none()) * u64::from(len);
        index
    }
}

impl World {
    pub(super) fn changes_since(&self, scope: &Scope) -> Changes {
        let mut found = Found::default();
        if let Some(before) = &scope.level {
            self.compare_level(before, &mut found);
        }
        let outcome = (self.compare_scores(scope, &mut found))
            .and_then(|()| self.compare_storages(scope, &mut found))
            .and_then(|()| self.compare_entities(scope, &mut found))
            .and_then(|()| self.compare_blocks(scope, &mut found));
        Changes::new(self.profile, outcome.map(|()| found))
    }

    fn compare_scores(&self, scope: &Scope, found: &mut Found) -> Result {
        let mut changed: Vec<(ObjectiveId, &SmolStr, [Option<i32>; 2])> = Vec::new();
        let column = |objective: ObjectiveId| self.state.scoreboard.columns.get(objective.index());
        for (&(objective, number), before) in &scope.scores {
            let after = column(objective).and_then(|column| column.pages.get(number)?.as_deref());
            let [before, after] = [before.as_deref(), after].map(|page| page.unwrap_or(&ScorePage::BLANK));
            before.compare(after, number, |holder, old, new| {
                changed.push((objective, self.names.stored(holder), [old, new]));
            });
        }
        changed.sort_unstable();
        for scores in changed.chunk_by(|a, b| a.0 == b.0) {
            let objective = self.names.stored(scores[0].0);
            let count = |side: usize| scores.iter().filter(|(.., values)| values[side].is_some()).count();
            let untouched = column(scores[0].0).map_or(0, |column| column.len) - count(1);
            if untouched == 0 && (count(0) == 0 || count(1) == 0) {
                // An objective with no scores is absent from snapshots, so it comes or goes as a whole.
                let all = |side: usize| {
                    let entries = scores
                        .iter()
                        .filter_map(|(_, holder, values)| Some((holder.as_str(), values[side]?)));
                    (count(side) > 0).then(|| entries.collect())
                };
                found.compare_json(pointer(&["scores", objective]), Shape::Plain, [all(0), all(1)]);
                continue;
            }
            for &(_, holder, values) in scores {
                found.push(Change::Score { objective: objective.clone(), holder: holder.clone(), values })?;
            }
        }
        Ok(())
    }

    fn compare_storages(&self, scope: &Scope, found: &mut Found) -> Result {
        for (&id, storage) in &scope.storages {
            let mut path = pointer(&["storage", self.names.resolve(id).as_str()]);
            let (root, earlier) = (self.storage(id), &storage.root);
            let present = Tag::Compound(root.clone());
            if root.is_empty() || was_empty(earlier, root) {
                // An empty storage is absent from snapshots, so it comes or goes as a whole.
                let is_shown = |tag: &&Tag| tag.as_compound().is_some_and(|root| !root.is_empty());
                let before = earlier.rebuild(Some(&present));
                found.compare_tags(
                    &mut path,
                    before.as_ref().filter(is_shown),
                    Some(&present).filter(is_shown),
                )?;
            } else {
                found.compare_earlier(&mut path, earlier, Some(&present))?;
            }
        }
        Ok(())
    }

    fn compare_entities(&self, scope: &Scope, found: &mut Found) -> Result {
        // Keyed as in snapshots, where an entity that takes over another's type and UUID is the same element.
        let mut entities: BTreeMap<SnapshotKey, [Option<&Entity>; 2]> = BTreeMap::new();
        let mut players: BTreeMap<&str, [Option<&Entity>; 2]> = BTreeMap::new();
        for (&id, before) in &scope.entities {
            let versions = [before.as_deref(), self.state.entities.present(id).map(|entity| &**entity)];
            if versions[0] == versions[1] {
                continue;
            }
            for (side, entity) in
                versions.into_iter().enumerate().filter_map(|(side, entity)| Some((side, entity?)))
            {
                entities.entry(self.snapshot_key(entity)).or_default()[side] = Some(entity);
                if entity.is_player() {
                    players.entry(self.names.resolve(entity.holder)).or_default()[side] = Some(entity);
                }
            }
        }
        let uuid_of = |id: EntityId| {
            let earlier = scope.entities.get(&id).and_then(Option::as_deref);
            earlier.or_else(|| self.entity(id)).map(|entity| entity.uuid)
        };
        let mut indexes = Indexes::default();
        for (key, versions) in entities {
            let index = indexes.next(self.state.entities.snapshot_order().rank(&key) as u64, 1, &versions);
            let mut path = pointer(&["entities", itoa::Buffer::new().format(index)]);
            let saved = versions.map(|entity| entity.map(|entity| entity.save(&self.names)));
            saved.iter().flatten().try_for_each(|saved| found.count_nbt(saved.measure().size))?;
            if let ([Some(before), Some(after)], [Some(old), Some(new)]) = (versions, &saved) {
                let context =
                    Context { names: &self.names, uuid_of: &uuid_of, shows_effects: !after.is_player() };
                found.compare_parts(&mut path, [before, after], &context);
                at_key(&mut path, Part::Nbt.name(), |path| found.compare_compounds(path, old, new))?;
            } else {
                let [old, new] = saved;
                let values = [(versions[0], old), (versions[1], new)]
                    .map(|(entity, saved)| Some(entity?.shown(saved?, &self.names, &uuid_of)));
                found.compare_shown(&mut path, Shape::Entity, values);
            }
        }
        for (name, versions) in players {
            let values = versions.map(|entity| entity?.shown_player(&self.names, &uuid_of));
            found.compare_shown(&mut pointer(&["players", name]), Shape::Entity, values);
        }
        Ok(())
    }

    fn compare_blocks(&self, scope: &Scope, found: &mut Found) -> Result {
        let mut indexes = Indexes::default();
        for (dimension, mut runs) in self.changed_blocks(scope)? {
            runs.sort_by_key(|run| (run.start.y, run.start.z, run.start.x));
            found.changes.reserve_exact(runs.len());
            let (first, mut rank_of) = (self.blocks_before_dimension(dimension), self.block_ranks(dimension));
            for run in runs {
                let index = indexes.next(first + rank_of(run.start), run.len, &run.values);
                found.push(Change::Blocks {
                    index,
                    dimension: self.dimension_label(dimension).cloned(),
                    run,
                })?;
            }
        }
        Ok(())
    }

    /// The dimensions come in the order of snapshots.
    fn changed_blocks(&self, scope: &Scope) -> Result<Vec<(DimensionId, Vec<ChangedRun>)>> {
        if scope.sections.is_empty() {
            return Ok(Vec::new());
        }
        let (air, mut total) = (Section::default(), 0);
        let mut changed = BTreeMap::new();
        let mut sections = Vec::from_iter(&scope.sections);
        sections.sort_unstable_by_key(|((dimension, at), _)| (dimension.index(), at.y, at.z, at.x));
        // By the y and z within a section, the run that the section to its east may carry on.
        let mut latest = [[0_u32; SIDE]; SIDE];
        for (&(dimension, at), before) in sections {
            let after = self.section(dimension, at).map_or(&air, |section| section);
            let (_, runs) = changed.entry(self.dimension_label(dimension)).or_insert((dimension, Vec::new()));
            let sections = [before.as_deref().unwrap_or(&air), after];
            sections[0].for_each_difference(after, |offset, len| {
                total += len as usize;
                let (start, latest) = (at.join(offset), &mut latest[offset.y][offset.z]);
                let is_bare = |section: &&Section| section.block_entities.get(&offset).is_none();
                let earlier =
                    runs.get_mut(*latest as usize).filter(|_| len > 1 || sections.iter().all(is_bare));
                let states = [sections[0].get(offset), after.get(offset)];
                if !earlier.is_some_and(|earlier: &mut ChangedRun| earlier.absorb(start, len, states)) {
                    *latest = runs.len() as u32;
                    runs.push(ChangedRun {
                        start,
                        len,
                        values: sections.map(|section| section.placed_block(offset)),
                    });
                }
            });
            if total > MAX_CHANGES {
                return Err(TooLarge::Changes);
            }
        }
        Ok(changed.into_values().collect())
    }
}

fn was_empty(earlier: &Earlier, root: &Compound) -> bool {
    match earlier {
        Earlier::Whole(before) => before.as_ref().and_then(Tag::as_compound).is_none_or(Compound::is_empty),
        Earlier::Keys(changed) => {
            changed.values().all(|earlier| matches!(earlier, Earlier::Whole(None)))
                && changed.keys().filter(|key| root.contains_key(key)).count() == root.len()
        }
        Earlier::Elements(_) => false,
    }
}
