//! The storages, entities and block entities that hold NBT.

use std::borrow::Cow;

use dps_game::math::BlockPos;
use dps_nbt::{Compound, NbtPath, Node, PathError, Tag};
use dps_world::{DimensionId, EntityId, StorageId, World};

use crate::context::holder_name;

/// Something that holds NBT.
#[derive(Clone, Copy, Debug)]
pub enum DataPlace {
    Storage(StorageId),
    Entity(EntityId),
    Block(DimensionId, BlockPos),
}

impl DataPlace {
    /// Its data, or at least as much of it as `path` can reach.
    #[inline]
    pub fn read<'w>(self, world: &'w World, path: Option<&NbtPath>) -> Cow<'w, Compound> {
        match self {
            Self::Storage(storage) => Cow::Borrowed(world.storage(storage)),
            Self::Entity(id) => Cow::Owned(match path.and_then(NbtPath::first_key) {
                Some(key) => {
                    Compound::of_distinct(world.entity_nbt_key(id, key).map(|value| (key.clone(), value)))
                }
                None => world.entity_nbt(id).unwrap_or_default(),
            }),
            Self::Block(dimension, pos) => Cow::Owned(
                world
                    .block_entity(dimension, pos)
                    .map(|found| found.save_with_position(pos))
                    .unwrap_or_default(),
            ),
        }
    }

    /// The one tag that `path` matches in its data.
    #[inline]
    pub fn get_one<'w>(self, world: &'w World, path: &NbtPath) -> Result<Cow<'w, Tag>, PathError> {
        match self {
            Self::Storage(storage) => path.get_one(world.storage(storage)),
            Self::Entity(id) if path.is_single() => {
                world.entity_nbt_at(id, path).map(Cow::Owned).ok_or(PathError::NothingFound)
            }
            _ => path.get_one(&self.read_along(world, path)).map(|tag| Cow::Owned(tag.into_owned())),
        }
    }

    /// How many tags `path` matches in its data.
    #[inline]
    pub fn count(self, world: &World, path: &NbtPath) -> usize {
        match (self, path.nodes()) {
            (Self::Entity(id), [Node::RootMatching(pattern)]) => world.entity_nbt_matches(id, pattern).into(),
            (Self::Entity(id), _) if path.is_single() => world.entity_nbt_at(id, path).is_some().into(),
            _ => path.count(&self.read_along(world, path)),
        }
    }

    /// As [`Self::read`], and perhaps without what `path` passes over. It must not be written back.
    #[inline]
    pub fn read_along<'w>(self, world: &'w World, path: &NbtPath) -> Cow<'w, Compound> {
        match self {
            Self::Entity(id) => Cow::Owned(world.entity_nbt_along(id, path).unwrap_or_default()),
            Self::Block(dimension, pos) if let Some(key) = path.first_key() => {
                let value = world.block_entity(dimension, pos).and_then(|found| found.save_key(key, pos));
                Cow::Owned(Compound::of_distinct(value.map(|value| (key.clone(), value))))
            }
            _ => self.read(world, Some(path)),
        }
    }

    pub fn kind(self) -> &'static str {
        match self {
            Self::Storage(_) => "storage",
            Self::Entity(_) => "entity",
            Self::Block(..) => "block",
        }
    }

    /// How outputs name it.
    pub fn label(self, world: &World) -> String {
        match self {
            Self::Storage(storage) => world.names().resolve(storage).to_string(),
            Self::Entity(id) => holder_name(world, id).to_owned(),
            Self::Block(_, pos) => pos.to_string(),
        }
    }
}
