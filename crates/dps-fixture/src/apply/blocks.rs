//! Applying a fixture's blocks, regions and structures.

use dps_game::math::BlockPos;
use dps_game::{BlockState, Registry};
use dps_model::decode::{DecodeError, Result, unknown};
use dps_world::{BlockBox, DimensionId};
use indexmap::IndexMap;

use super::Applier;
use crate::error::{InField, each, each_entry, optional};
use crate::setup::{BlockSetup, NbtSetup, RegionSetup, Scalar, StructureSetup};

/// The most blocks in one region or structure of a fixture.
pub const MAX_FIXTURE_BLOCKS: u64 = 32_768;

fn check_size(blocks: u64) -> Result<()> {
    if blocks > MAX_FIXTURE_BLOCKS {
        return Err(DecodeError::new(format!(
            "it has {blocks} blocks, and the limit is {MAX_FIXTURE_BLOCKS}"
        )));
    }
    Ok(())
}

impl Applier<'_> {
    pub(super) fn region(&mut self, setup: &RegionSetup) -> Result<()> {
        let area = BlockBox::new(setup.from.into(), setup.to.into());
        check_size(area.volume())?;
        self.place(area, self.block_state(&setup.id, &setup.properties)?, &setup.nbt)
    }

    pub(super) fn structure(&mut self, setup: &StructureSetup) -> Result<()> {
        let origin =
            setup.origin.or(setup.pos).ok_or_else(|| DecodeError::new("missing field `origin`"))?.into();
        check_size(setup.blocks.len() as u64)?;
        each("blocks", &setup.blocks, |block| self.block(block, Some(origin)))?;
        each("entities", &setup.entities, |entity| self.entity(entity, Some(origin)))
    }

    /// `origin` is that of the structure that the block is in.
    pub(super) fn block(&mut self, setup: &BlockSetup, origin: Option<BlockPos>) -> Result<()> {
        let given =
            origin.and(setup.offset).or(setup.pos).ok_or_else(|| DecodeError::new("missing field `pos`"))?;
        let pos = origin.unwrap_or_default() + given.into();
        self.place(BlockBox::new(pos, pos), self.block_state(&setup.id, &setup.properties)?, &setup.nbt)
    }

    fn block_state(&self, id: &str, properties: &IndexMap<String, Scalar>) -> Result<BlockState> {
        let blocks = self.world.profile().blocks();
        let block = &blocks[self.entry(Registry::Block, id, |id| blocks.get(id)).in_field("id")?];
        let mut state = block.default_state;
        each_entry("properties", properties, |name, Scalar(value)| {
            let names = block.properties().iter().map(|property| property.name);
            let property = block.property(name).ok_or_else(|| unknown("block property", name, names))?;
            let values = property.values.iter().copied();
            let index =
                property.value_index(value).ok_or_else(|| unknown("property value", value, values))?;
            state = block.with_value_index(state, property, index);
            Ok(())
        })?;
        Ok(state)
    }

    fn place(&mut self, area: BlockBox, state: BlockState, nbt: &Option<NbtSetup>) -> Result<()> {
        let (world, dimension) = (&mut *self.world, DimensionId::OVERWORLD);
        if let Some(pos) = [area.min, area.max].into_iter().find(|pos| !world.is_in_bounds(dimension, *pos)) {
            return Err(DecodeError::new(format!("the position {pos} is outside the world")));
        }
        let nbt = optional("nbt", nbt, |nbt| nbt.compound(world.profile()))?.unwrap_or_default();
        // Clearing first gives a block that replaces its own kind a fresh block entity too.
        world.fill(dimension, area, BlockState::AIR);
        world.fill(dimension, area, state);
        if nbt.is_empty() {
            return Ok(());
        }
        let Some(mut block_entity) = world.block_entity(dimension, area.min).cloned() else {
            return Err(DecodeError::new("the block has no block entity to hold it").in_field("nbt"));
        };
        let mut merged = block_entity.save();
        merged.merge(&nbt);
        self.dropped.extend(block_entity.load(&merged, world.registries()));
        for pos in area.positions() {
            if let Some(target) = world.block_entity_mut(dimension, pos) {
                target.clone_from(&block_entity);
            }
        }
        Ok(())
    }
}
