//! A snapshot that is written out only as far as it is read.

use dps_nbt::{Compound, List, Tag};
use rustc_hash::FxHashSet;
use serde_json::{Map, Value};

use super::runs::Run;
use super::{MAX_SNAPSHOT_BLOCKS, MAX_SNAPSHOT_NBT_SIZE, PARTS, Part, TooLarge, level, total_size};
use crate::block_entity::BlockEntity;
use crate::entity::Entity;
use crate::{StorageId, World};

type Result<T> = std::result::Result<T, TooLarge>;

/// A value in a snapshot. Moving to a member or an element writes out none of its neighbours.
#[derive(Clone, Debug)]
pub struct SnapshotPart<'a>(Node<'a>);

#[derive(Clone, Debug)]
enum Node<'a> {
    Root(&'a World),
    Storages(&'a World),
    Entities(&'a World),
    Players(&'a World),
    Blocks(&'a World),
    Compound(Compound),
    List(List),
    Written(Value),
}

impl World {
    /// The [snapshot](Self::snapshot), with nothing written out yet.
    pub fn snapshot_root(&self) -> SnapshotPart<'_> {
        SnapshotPart(Node::Root(self))
    }

    /// An entity's entry in a snapshot: that in `players` if it is a player, which alone has its effects.
    pub fn entity_json(&self, entity: &Entity) -> Result<Value> {
        check_size([entity.save(&self.names)])?;
        let player = entity.player_json(&self.names, &self.uuid_lookup());
        Ok(player.unwrap_or_else(|| entity.to_json(&self.names, &self.uuid_lookup())))
    }

    /// The entries of the entities that `is_wanted` accepts, in the order of snapshots: players last, by name.
    pub fn entities_json_where(&self, is_wanted: impl Fn(&Entity) -> bool) -> Result<Vec<Value>> {
        let others = self.listed_entities().filter(|entity| !entity.is_player());
        let wanted: Vec<_> = others.chain(self.listed_players()).filter(|entity| is_wanted(entity)).collect();
        check_size(wanted.iter().map(|entity| entity.save(&self.names)))?;
        wanted.into_iter().map(|entity| self.entity_json(entity)).collect()
    }

    fn entity_part(&self, entity: &Entity) -> Result<SnapshotPart<'_>> {
        check_size([entity.save(&self.names)])?;
        Ok(entity.to_json(&self.names, &self.uuid_lookup()).into())
    }

    fn block_part(&self, Run { dimensions: [_, dimension], start, .. }: Run) -> Result<SnapshotPart<'_>> {
        check_size(self.block_entity(dimension, start).map(BlockEntity::save))?;
        Ok(self.block_json(dimension, start).into())
    }
}

/// Refuses NBT that is too much to write out.
pub(super) fn check_size(roots: impl IntoIterator<Item = Compound>) -> Result<()> {
    if total_size(roots) > MAX_SNAPSHOT_NBT_SIZE { Err(TooLarge::Nbt) } else { Ok(()) }
}

impl From<Value> for SnapshotPart<'_> {
    fn from(json: Value) -> Self {
        Self(Node::Written(json))
    }
}

impl From<&Tag> for SnapshotPart<'_> {
    fn from(tag: &Tag) -> Self {
        Self(match tag {
            Tag::Compound(compound) => Node::Compound(compound.clone()),
            Tag::List(list) => Node::List(list.clone()),
            _ => Node::Written(tag.to_json()),
        })
    }
}

impl SnapshotPart<'_> {
    /// Its JSON, if that is already written.
    pub fn written(&self) -> Option<&Value> {
        if let Node::Written(json) = &self.0 { Some(json) } else { None }
    }

    /// The keys of an object, in order. Anything else has none.
    pub fn keys(&self) -> Vec<String> {
        match &self.0 {
            Node::Root(world) => {
                let settings = level::settings(world.settings()).into_iter().map(|(key, _)| key);
                settings.chain(PARTS.map(|(key, _)| key.to_owned())).collect()
            }
            Node::Storages(world) => {
                world.storages().into_iter().map(|(id, _)| world.names.resolve(id).to_string()).collect()
            }
            Node::Players(world) => world
                .listed_players()
                .iter()
                .map(|player| world.names.resolve(player.holder).into())
                .collect(),
            Node::Compound(compound) => compound.keys().map(str::to_owned).collect(),
            Node::Written(Value::Object(members)) => members.keys().cloned().collect(),
            _ => Vec::new(),
        }
    }

    /// A member of an object.
    pub fn get(&self, key: &str) -> Result<Option<Self>> {
        Ok(match &self.0 {
            Node::Root(world) => match PARTS.iter().find(|(name, _)| *name == key) {
                Some((_, part)) => Some(Self(match part {
                    Part::Small(write) => Node::Written(write(world)),
                    Part::Storages => Node::Storages(world),
                    Part::Entities => Node::Entities(world),
                    Part::Blocks => Node::Blocks(world),
                    Part::Players => Node::Players(world),
                })),
                None => level::settings(world.settings()).remove(key).map(Self::from),
            },
            Node::Storages(world) => {
                let id = dps_game::Id::parse(key).ok().filter(|id| id.as_str() == key);
                let root = id.and_then(|id| world.names.lookup::<StorageId>(&id)).map(|id| world.storage(id));
                root.filter(|root| !root.is_empty()).map(|root| Self(Node::Compound(root.clone())))
            }
            Node::Players(world) => {
                let player = world.player_by_name(key).and_then(|id| world.entity(id));
                let player = player.filter(|player| world.names.resolve(player.holder) == key);
                player.map(|player| world.entity_json(player)).transpose()?.map(Self::from)
            }
            Node::Compound(compound) => compound.get(key).map(Self::from),
            Node::Written(json) => json.get(key).cloned().map(Self::from),
            Node::Entities(_) | Node::Blocks(_) | Node::List(_) => None,
        })
    }

    /// What some keys lead to, one after another.
    pub fn at(&self, keys: &[&str]) -> Result<Option<Self>> {
        keys.iter().try_fold(Some(self.clone()), |part, key| part.map_or(Ok(None), |part| part.get(key)))
    }

    /// How many elements it has, if it is an array.
    pub fn element_count(&self) -> Option<u64> {
        match &self.0 {
            Node::Entities(world) => Some(world.state.entities.snapshot_order().len() as u64),
            Node::Blocks(world) => Some(world.total_blocks()),
            Node::List(list) => Some(list.len() as u64),
            Node::Written(Value::Array(elements)) => Some(elements.len() as u64),
            _ => None,
        }
    }

    /// An element of an array.
    pub fn element(&self, index: usize) -> Result<Option<Self>> {
        match &self.0 {
            Node::Entities(world) => {
                world.listed_entities().nth(index).map(|entity| world.entity_part(entity))
            }
            Node::Blocks(world) => world.listed_block(index as u64).map(|block| world.block_part(block)),
            Node::List(list) => list.get(index).map(|tag| Ok(tag.into())),
            Node::Written(json) => json.get(index).map(|element| Ok(element.clone().into())),
            _ => None,
        }
        .transpose()
    }

    /// Visits the elements of an array in order, until `visit` gives something.
    fn find_element<T>(&self, mut visit: impl FnMut(Self) -> Result<Option<T>>) -> Result<Option<T>> {
        let mut visit = |element: Result<Self>| element.and_then(&mut visit).transpose();
        match &self.0 {
            Node::Entities(world) => {
                world.listed_entities().find_map(|entity| visit(world.entity_part(entity)))
            }
            Node::Blocks(world) => {
                world.find_run(None, |run| (0..run.len).find_map(|x| visit(world.block_part(run.block(x)))))
            }
            Node::List(list) => list.iter().find_map(|tag| visit(Ok(tag.into()))),
            Node::Written(Value::Array(all)) => {
                all.iter().find_map(|element| visit(Ok(element.clone().into())))
            }
            _ => None,
        }
        .transpose()
    }

    /// Visits the elements of an array in order, until `visit` gives something. Of the blocks it visits only those at
    /// these coordinates, and only the first of those that differ in nothing but their position.
    pub fn search<T>(
        &self,
        coordinates: [Option<i32>; 3],
        mut visit: impl FnMut(Self) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let Node::Blocks(world) = &self.0 else { return self.find_element(visit) };
        let (mut seen, mut last) = (FxHashSet::default(), None);
        let found = world.find_run(None, |run| {
            let (block, kind) = (run.block_at(coordinates)?, (run.dimensions[1], run.states[1]));
            let is_new = run.has_block_entity || (last.replace(kind) != Some(kind) && seen.insert(kind));
            is_new.then(|| world.block_part(block).and_then(&mut visit).transpose())?
        });
        found.transpose()
    }

    /// All of it.
    pub fn to_json(&self) -> Result<Value> {
        match &self.0 {
            Node::Root(world) => return world.snapshot().map(Value::from),
            Node::Storages(world) => check_size(world.storages().into_iter().map(|(_, root)| root.clone()))?,
            Node::Entities(world) => check_size(world.listed_entities().map(|it| it.save(&world.names)))?,
            Node::Players(world) => {
                check_size(world.listed_players().iter().map(|it| it.save(&world.names)))?
            }
            Node::Blocks(world) if world.total_blocks() > MAX_SNAPSHOT_BLOCKS => {
                return Err(TooLarge::Blocks);
            }
            Node::Blocks(world) => check_size(world.block_entities().map(BlockEntity::save))?,
            Node::Compound(compound) => check_size([compound.clone()])?,
            Node::List(list) if list.measure().size > MAX_SNAPSHOT_NBT_SIZE => return Err(TooLarge::Nbt),
            Node::List(_) | Node::Written(_) => {}
        }
        self.beginning(&mut { u64::MAX })
    }

    /// As much of its start as `allowance` pays for, by [`json_weight`]. It is whole if some allowance is left.
    pub fn beginning(&self, allowance: &mut u64) -> Result<Value> {
        if let Some(json) = self.written() {
            *allowance = allowance.saturating_sub(json_weight(json));
            return Ok(json.clone());
        }
        *allowance = allowance.saturating_sub(1);
        if self.element_count().is_some() {
            let mut elements = Vec::new();
            self.find_element(|element| {
                elements.push(element.beginning(allowance)?);
                Ok((*allowance == 0).then_some(()))
            })?;
            return Ok(elements.into());
        }
        let mut members = Map::new();
        for key in self.keys() {
            let Some(member) = self.get(&key)?.filter(|_| *allowance > 0) else { break };
            members.insert(key, member.beginning(allowance)?);
        }
        Ok(members.into())
    }
}

/// Roughly how much memory some JSON takes, counted in values.
pub fn json_weight(json: &Value) -> u64 {
    1 + match json {
        Value::Array(elements) => elements.iter().map(json_weight).sum(),
        Value::Object(members) => members.values().map(json_weight).sum(),
        Value::String(text) => (text.len() / size_of::<Value>()) as u64,
        _ => 0,
    }
}
