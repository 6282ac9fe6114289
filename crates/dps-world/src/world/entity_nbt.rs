//! Reading and editing an entity's NBT.

use std::borrow::Cow;
use std::cell::Cell;

use dps_nbt::{Compound, List, NbtPath, Node, Tag, compound};
use smallvec::SmallVec;

use super::World;
use crate::EntityId;
use crate::container::slotted_item;
use crate::entity::{DroppedKey, EditError, Edited, Entity, EntityTags, Family, Field, MAX_TAGS};
use crate::keys::Entry;

impl World {
    /// All of an entity's data, as `data get entity` sees it.
    pub fn entity_nbt(&self, id: EntityId) -> Option<Compound> {
        let entity = self.entity(id)?;
        let entries = entity.class.layout.entries().iter();
        let saved =
            entries.filter_map(|entry| self.save_entry(entity, entry).map(|it| (entry.key.clone(), it)));
        Some(Compound::of_distinct(saved))
    }

    /// An entity's data with its `id`, as saves, structures and `Passengers` hold it.
    pub fn entity_nbt_with_id(&self, id: EntityId) -> Option<Compound> {
        let mut nbt = self.entity_nbt(id)?;
        nbt.insert("id", self.entity(id)?.type_id());
        Some(nbt)
    }

    /// One top-level key of an entity's data, without saving the others.
    pub fn entity_nbt_key(&self, id: EntityId, key: &str) -> Option<Tag> {
        let entity = self.entity(id)?;
        self.save_entry(entity, entity.class.layout.entry(key)?)
    }

    /// What a path that [is single](NbtPath::is_single) matches in an entity's data.
    pub fn entity_nbt_at(&self, id: EntityId, path: &NbtPath) -> Option<Tag> {
        let entity = self.entity(id)?;
        let entry = entity.class.layout.entry_of(path.first_key()?)?;
        vector_place(entry, path)
            .and_then(|(field, index)| entity.vector_element(field, index))
            .or_else(|| path.get_under_first_key(&self.save_entry(entity, entry)?).map(Cow::into_owned))
    }

    /// As much of an entity's data as `path` can match. It may lack keys, and stacks that the path passes over.
    pub fn entity_nbt_along(&self, id: EntityId, path: &NbtPath) -> Option<Compound> {
        let Some(key) = path.first_key() else { return self.entity_nbt(id) };
        let entity = self.entity(id)?;
        let entry = entity.class.layout.entry_of(key)?;
        let value = match (path.nodes(), entity.slotted_stacks(entry)) {
            ([Node::Key(_), Node::ElementsMatching(filter), ..], Some(stacks)) => {
                let filter = Tag::Compound(filter.clone());
                let wanted =
                    stacks.filter(|(slot, stack)| stack.saved_form_matches(Some(*slot as i8), &filter));
                List::from_iter(wanted.map(|(slot, stack)| slotted_item(stack, slot))).into()
            }
            _ => self.save_entry(entity, entry)?,
        };
        Some(Compound::of_distinct([(key.clone(), value)]))
    }

    /// Whether an entity's data matches a pattern. At most the pattern's keys are saved.
    pub fn entity_nbt_matches(&self, id: EntityId, pattern: &Compound) -> bool {
        let Some(entity) = self.entity(id) else { return pattern.is_empty() };
        pattern.iter().all(|(key, wanted)| {
            entity.class.layout.entry_of(key).is_some_and(|entry| self.entry_matches(entity, entry, wanted))
        })
    }

    /// [`Self::entity_nbt_matches`], for a loop. The first key is looked up about once for each type.
    #[inline]
    pub fn entity_nbt_test(&self, pattern: &Compound) -> impl Fn(EntityId) -> bool {
        let (first, seen) = (pattern.iter().next(), [const { Cell::new(None) }; 16]);
        move |id| {
            let Some((entity, (key, wanted))) = self.entity(id).zip(first) else { return pattern.is_empty() };
            let last_seen = &seen[entity.kind.index() % seen.len()];
            let entry = match last_seen.get() {
                Some((kind, entry)) if kind == entity.kind => entry,
                _ => entity.class.layout.entry_of(key),
            };
            last_seen.set(Some((entity.kind, entry)));
            entry.is_some_and(|entry| self.entry_matches(entity, entry, wanted))
                && (pattern.len() == 1 || self.entity_nbt_matches(id, pattern))
        }
    }

    #[inline]
    fn entry_matches(&self, entity: &Entity, entry: &Entry<Field>, wanted: &Tag) -> bool {
        match self.age_of_sleeper(entity, &entry.key) {
            None if let Some(matches) = entity.entry_matches(entry, wanted, self.names()) => matches,
            _ => self.saved_entry_matches(entity, entry, wanted),
        }
    }

    #[inline(never)]
    fn saved_entry_matches(&self, entity: &Entity, entry: &Entry<Field>, wanted: &Tag) -> bool {
        self.save_entry(entity, entry).is_some_and(|value| value.matches(wanted))
    }

    #[inline(always)]
    fn save_entry(&self, entity: &Entity, entry: &Entry<Field>) -> Option<Tag> {
        match entry.field() {
            Some(field @ (Field::Passengers | Field::RootVehicle)) => self.save_relatives(entity, *field),
            _ if let Some(age) = self.age_of_sleeper(entity, &entry.key) => Some(age),
            _ => entity.save_entry(entry, self.names()),
        }
    }

    fn save_relatives(&self, entity: &Entity, field: Field) -> Option<Tag> {
        match field {
            Field::Passengers => {
                let riders =
                    entity.passengers.iter().filter(|&&id| self.entity(id).is_some_and(|it| !it.is_player()));
                let saved: List = riders.filter_map(|&id| self.entity_nbt_with_id(id)).collect();
                (!saved.is_empty()).then(|| saved.into())
            }
            _ => {
                let vehicle = entity.vehicle?;
                let root = self.entity_nbt_with_id(self.root_vehicle(vehicle))?;
                Some(compound! {"Attach" => self.entity(vehicle)?.uuid, "Entity" => root}.into())
            }
        }
    }

    /// Edits an entity's data as `data` and `execute store` do. Nothing changes if `edit` fails.
    ///
    /// `first_key` is the only top-level key that `edit` reads or writes, if there is just one. The
    /// compound then may hold that key alone, which is much quicker.
    pub fn edit_entity_nbt<T, E: From<EditError>>(
        &mut self,
        id: EntityId,
        first_key: Option<&str>,
        edit: impl FnOnce(&mut Compound) -> Result<T, E>,
    ) -> Result<Edited<T>, E> {
        let entity = self.editable(id)?;
        let Some(entry) = first_key.and_then(|key| entity.independent_entry(key)) else {
            let mut nbt = self.entity_nbt(id).unwrap_or_default();
            let value = edit(&mut nbt)?;
            return Ok(Edited { value, dropped: self.load_entity_nbt(id, &nbt) });
        };
        let mut nbt: Compound =
            self.save_entry(entity, entry).map(|value| (&entry.key, value)).into_iter().collect();
        let value = edit(&mut nbt)?;
        Ok(Edited { value, dropped: self.load_entry(id, entry, nbt.get_key(&entry.key)) })
    }

    /// Replaces or removes one top-level key, as [`World::edit_entity_nbt`] would.
    pub fn set_entity_nbt_key(
        &mut self,
        id: EntityId,
        key: &str,
        value: Option<Tag>,
    ) -> Result<Vec<DroppedKey>, EditError> {
        if let Some(entry) = self.editable(id)?.independent_entry(key) {
            return Ok(self.load_entry(id, entry, value.as_ref()));
        }
        let edited = self.edit_entity_nbt(id, None, |nbt| {
            Ok::<_, EditError>(match value {
                Some(value) => nbt.insert(key, value),
                None => nbt.remove(key),
            })
        });
        edited.map(|edited| edited.dropped)
    }

    /// Sets one element of `Pos`, `Motion` or `Rotation` as [`World::edit_entity_nbt`] would, and says whether that
    /// was a change. `None` if `path` names anything else, or the value is not a finite number of the element's type.
    pub fn set_entity_vector_element(&mut self, id: EntityId, path: &NbtPath, value: &Tag) -> Option<bool> {
        let (entity, [Node::Key(key), Node::Index(_)]) = (self.editable(id).ok()?, path.nodes()) else {
            return None;
        };
        let entry = entity.class.layout.entry_of(key).filter(|entry| entity.is_independent(entry))?;
        let (field, index) = vector_place(entry, path)?;
        let held = entity.vector_element(field, index).filter(|held| held.tag_type() == value.tag_type())?;
        if held == *value {
            return Some(false);
        }
        let mut parts = entity.vector(field)?;
        parts[index] = value.as_f64()?;
        parts.iter().all(|part| part.is_finite()).then(|| {
            self.load_part(id, None, None, |entity| entity.load_vector(field, parts));
            true
        })
    }

    /// Merges `patch` into an entity's data as [`World::edit_entity_nbt`] would, but saves and loads only its keys.
    /// The value says whether anything changed. `None` if that takes the other keys too.
    pub fn merge_entity_keys(&mut self, id: EntityId, patch: &Compound) -> Option<Edited<bool>> {
        let entity = self.editable(id).ok().filter(|entity| entity.survives_reloading())?;
        let (layout, mut is_changed) = (&entity.class.layout, false);
        let mut merged: SmallVec<[(usize, Tag); 4]> = SmallVec::new();
        for (key, given) in patch {
            let place =
                layout.place_of(key).filter(|&place| entity.is_independent(&layout.entries()[place]))?;
            let value = match (self.save_entry(entity, &layout.entries()[place]), given) {
                (Some(Tag::Compound(mut held)), Tag::Compound(given)) => {
                    is_changed |= held.merge(given);
                    held.into()
                }
                (held, _) => {
                    is_changed |= held.as_ref() != Some(given);
                    given.clone()
                }
            };
            merged.push((place, value));
        }
        if !is_changed {
            return Some(Edited { value: false, dropped: Vec::new() });
        }
        // A key may depend on one that is loaded before it, as `Health` does on the attributes.
        merged.sort_unstable_by_key(|(place, _)| *place);
        let (tags, registries) = (self.intern_tags(patch.get_rare("Tags")), self.registries().clone());
        let dropped =
            self.load_part(id, patch.get_rare("start_interpolation"), patch.get_rare("Team"), |entity| {
                entity.reload_vectors(patch);
                let load = |(place, value): &(usize, Tag)| {
                    entity.load_entry(&layout.entries()[*place], Some(value), &tags, &registries)
                };
                merged.iter().filter_map(load).collect()
            });
        Some(Edited { value: true, dropped: dropped.unwrap_or_default() })
    }

    fn editable(&self, id: EntityId) -> Result<&Entity, EditError> {
        let entity = self.entity(id).ok_or(EditError::NoEntity)?;
        if entity.is_player() { Err(EditError::Player) } else { Ok(entity) }
    }

    /// Loads all of an entity's data, except its UUID and passengers. Fixtures use it for players too.
    pub fn load_entity_nbt(&mut self, id: EntityId, nbt: &Compound) -> Vec<DroppedKey> {
        let (tags, registries) = (self.intern_tags(nbt.get("Tags")), self.registries().clone());
        let (now, delay) = (self.game_time(), nbt.get("start_interpolation"));
        let load = |entity: &mut Entity| entity.load(nbt, &tags, &registries);
        let dropped = self.edit_entity(id, |entity| entity.interpolating(now, delay, load));
        self.finish_loading(id, nbt.get("Team"));
        dropped.unwrap_or_default()
    }

    fn load_entry(&mut self, id: EntityId, entry: &Entry<Field>, value: Option<&Tag>) -> Vec<DroppedKey> {
        let value_if = |field| value.filter(|_| entry.field() == Some(&field));
        let (tags, registries) = (self.intern_tags(value_if(Field::Tags)), self.registries().clone());
        let delay = value.filter(|_| &*entry.key == "start_interpolation");
        let load = |entity: &mut Entity| entity.load_entry(entry, value, &tags, &registries);
        Vec::from_iter(self.load_part(id, delay, value_if(Field::Team), load).flatten())
    }

    /// Runs `load` on some of an entity's keys, of which `start_interpolation` is `delay` and `Team` is `team`.
    fn load_part<R>(
        &mut self,
        id: EntityId,
        delay: Option<&Tag>,
        team: Option<&Tag>,
        load: impl FnOnce(&mut Entity) -> R,
    ) -> Option<R> {
        let now = self.game_time();
        let result = self.edit_entity(id, |entity| {
            entity.interpolating(now, delay, |entity| {
                let result = load(entity);
                entity.settle();
                result
            })
        });
        self.finish_loading(id, team);
        result
    }

    pub(super) fn intern_tags(&mut self, list: Option<&Tag>) -> EntityTags {
        let Some(list) = list.and_then(Tag::as_list) else { return EntityTags::default() };
        let names = list.iter().filter_map(Tag::as_str);
        names.take(MAX_TAGS).map(|name| self.names_mut().intern(name)).collect()
    }

    /// The effects of loading that reach beyond the entity.
    pub(super) fn finish_loading(&mut self, id: EntityId, team: Option<&Tag>) {
        let Some(entity) = self.entity(id) else { return };
        if entity.family() == Family::Item && entity.items.is_empty() {
            self.despawn(id);
        } else if let Some(team) = team.and_then(Tag::as_str).filter(|_| entity.class.layout.has("Team")) {
            self.join_team(team, entity.holder);
        }
    }
}

/// The entry's typed field and the index into it, if `path` is its key and then an index from the start.
#[inline]
fn vector_place(entry: &Entry<Field>, path: &NbtPath) -> Option<(Field, usize)> {
    let [Node::Key(_), Node::Index(index)] = path.nodes() else { return None };
    Some((*entry.field()?, usize::try_from(*index).ok()?))
}
