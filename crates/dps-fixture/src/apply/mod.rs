//! Applying a fixture, all or nothing.

mod blocks;
mod entities;
mod level;
mod player_update;

use std::path::Path;

use dps_model::decode::{Result, parse_id};
use dps_world::entity::DroppedKey;
use dps_world::{DimensionId, World};
use uuid::Uuid;

pub use self::blocks::MAX_FIXTURE_BLOCKS;
pub use self::entities::statistic_named;
pub use self::player_update::PlayerUpdate;
use crate::error::{InField, SetupError, each, each_entry, optional};
use crate::setup::{Layers, NbtSetup, SaveImport, WorldSetup};

/// One application of a fixture and of the files that it extends.
struct Applier<'a> {
    world: &'a mut World,
    /// Each rider with its vehicle. They are linked at the end, when both are sure to exist.
    rides: Vec<(Uuid, Uuid)>,
    dropped: Vec<DroppedKey>,
}

impl WorldSetup {
    /// Applies it to a world. Its relative paths start from `base`. On an error the world is left as it was.
    ///
    /// Returns the keys of its NBT that entities and block entities discarded.
    #[doc(hidden)]
    pub fn apply(&self, world: &mut World, base: &Path) -> Result<Vec<DroppedKey>, SetupError> {
        let mut layers = Layers::default();
        layers.read_parents(self, base)?;
        let checkpoint = world.checkpoint();
        let mut applier = Applier { world, rides: Vec::new(), dropped: Vec::new() };
        let outcome = applier.apply_all(&layers, self, base).map(|()| applier.dropped);
        if outcome.is_err() {
            world.restore(&checkpoint);
        }
        outcome
    }
}

impl Applier<'_> {
    fn apply_all(&mut self, parents: &Layers, setup: &WorldSetup, base: &Path) -> Result<(), SetupError> {
        for layer in &parents.read {
            self.apply(&layer.setup, &layer.base)
                .map_err(|error| SetupError::from(error).in_file(&layer.file))?;
        }
        self.apply(setup, base)?;
        Ok(self.link_riders().in_field("entities")?)
    }

    fn apply(&mut self, setup: &WorldSetup, base: &Path) -> Result<()> {
        self.level(setup)?;
        optional("save", &setup.save, |save| self.save(save, base))?;
        each("saves", &setup.saves, |save| self.save(save, base))?;
        each("scores", &setup.scores, |score| self.score(score))?;
        each("storages", &setup.storages, |storage| self.storage(&storage.id, &storage.value))?;
        each_entry("storage", &setup.storage, |id, value| self.storage(id, value))?;
        each("regions", &setup.regions, |region| self.region(region))?;
        each("structures", &setup.structures, |structure| self.structure(structure))?;
        each("blocks", &setup.blocks, |block| self.block(block, None))?;
        each("entities", &setup.entities, |entity| self.entity(entity, None))?;
        each("players", &setup.players, |player| self.player(player))
    }

    /// The dimension that the field `dimension` names, or the overworld.
    fn dimension(&mut self, id: &Option<String>) -> Result<DimensionId> {
        let id = optional("dimension", id, |id| parse_id(id))?;
        Ok(id.map_or(DimensionId::OVERWORLD, |id| self.world.names_mut().intern(&id)))
    }

    fn save(&mut self, import: &SaveImport, base: &Path) -> Result<()> {
        let dimension = self.dimension(&import.dimension)?;
        self.dropped.extend(import.apply(self.world, base, dimension)?);
        Ok(())
    }

    fn storage(&mut self, id: &str, value: &NbtSetup) -> Result<()> {
        let id = self.world.names_mut().intern(&parse_id(id)?);
        *self.world.storage_mut(id) = value.compound(self.world.profile())?;
        Ok(())
    }
}
