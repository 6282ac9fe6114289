//! Tests of a place.

use dps_game::math::{BlockPos, Vec3};
use dps_game::{BlockState, Blocks, Id};
use dps_model::IdSet;
use dps_model::predicate::{BlockTest, FluidTest, LocationPredicate, Surroundings};
use dps_world::{DimensionId, Site};

use super::observer::Observer;
use crate::query::light::{can_see_sky, light_level};

/// How far below a place a campfire can be and still smoke it.
const SMOKE_HEIGHT: i32 = 5;

impl Observer<'_> {
    #[inline]
    pub(crate) fn location_matches(
        &self,
        predicate: &LocationPredicate,
        dimension: DimensionId,
        point: Vec3,
    ) -> bool {
        let pos = point.block();
        predicate.position.as_ref().is_none_or(|bounds| bounds.contains(point))
            && predicate.dimension.as_ref().is_none_or(|id| self.world.names().resolve(dimension) == id)
            && predicate.block.as_ref().is_none_or(|block| self.block_matches(block, dimension, pos))
            && predicate.surroundings.as_ref().is_none_or(|it| self.surroundings_match(it, dimension, pos))
    }

    fn surroundings_match(&self, predicate: &Surroundings, dimension: DimensionId, pos: BlockPos) -> bool {
        let needs_block = predicate.biomes.is_some()
            || predicate.smokey.is_some()
            || predicate.light.is_some()
            || predicate.fluid.is_some();
        (!needs_block || self.world.is_in_bounds(dimension, pos))
            && predicate
                .biomes
                .as_ref()
                .is_none_or(|biomes| biomes.contains(&self.world.biome(dimension, pos)))
            && predicate.smokey.is_none_or(|expected| self.is_smoky(dimension, pos) == expected)
            && predicate.fluid.as_ref().is_none_or(|fluid| self.fluid_matches(fluid, dimension, pos))
            && predicate.can_see_sky.is_none_or(|expected| can_see_sky(self.world, Site { dimension, pos }) == expected)
            // No structure is ever generated, so no place is in one.
            && !predicate.in_structure
            && predicate.light.is_none_or(|range| range.contains(light_level(self.world, Site { dimension, pos }).into()))
    }

    #[inline]
    pub(crate) fn block_matches(&self, test: &BlockTest, dimension: DimensionId, pos: BlockPos) -> bool {
        let state = self.world.block(dimension, pos);
        self.state_matches(test, state, dimension, Some(pos))
            && (state != BlockState::AIR || self.world.is_in_bounds(dimension, pos))
    }

    /// Tests a block state, and the block entity at `pos`.
    #[inline]
    pub(super) fn state_matches(
        &self,
        test: &BlockTest,
        state: BlockState,
        dimension: DimensionId,
        pos: Option<BlockPos>,
    ) -> bool {
        let profile = self.world.profile();
        let block = profile.blocks().block_of(state);
        let is_in = |set: &Option<IdSet>| set.as_ref().is_none_or(|set| set.contains_block(block));
        is_in(&test.blocks)
            && is_in(&test.tag)
            && test.state.as_ref().is_none_or(|properties| properties.matches(profile, state))
            && (test.nbt.is_none() && test.components.is_none()
                || pos.is_some_and(|pos| self.block_entity_matches(test, dimension, pos)))
    }

    fn block_entity_matches(&self, test: &BlockTest, dimension: DimensionId, pos: BlockPos) -> bool {
        self.world.block_entity(dimension, pos).is_some_and(|block_entity| {
            test.nbt.as_ref().is_none_or(|pattern| block_entity.save_with_position(pos).matches(pattern))
                && test.components.as_ref().is_none_or(|matchers| {
                    let registries = &self.resources.registries;
                    matchers.matches(&super::block_entity_components(block_entity, registries), registries)
                })
        })
    }

    fn fluid_matches(&self, test: &FluidTest, dimension: DimensionId, pos: BlockPos) -> bool {
        let fluid = Fluid::of(self.world.profile().blocks(), self.world.block(dimension, pos));
        let id = Id::minecraft(fluid.name);
        let is_in = |set: &Option<IdSet>| set.as_ref().is_none_or(|set| set.contains(&id));
        is_in(&test.fluids)
            && is_in(&test.tag)
            && test.state.as_ref().is_none_or(|state| state.matches_fluid(|name| fluid.property(name)))
    }

    pub(super) fn is_water(&self, dimension: DimensionId, pos: BlockPos) -> bool {
        Fluid::of(self.world.profile().blocks(), self.world.block(dimension, pos)).name.ends_with("water")
    }

    /// Smoke rises through one solid block, if that sits right on the campfire.
    fn is_smoky(&self, dimension: DimensionId, pos: BlockPos) -> bool {
        let blocks = self.world.profile().blocks();
        let below = |depth: i32| self.world.block(dimension, pos.offset(0, -depth, 0));
        let is_lit_campfire = |state| {
            blocks.id(blocks.block_of(state)).path().ends_with("campfire")
                && blocks.value(state, "lit") == Some("true")
        };
        let first_solid = (1..=SMOKE_HEIGHT).find(|&depth| !blocks.collision_boxes(below(depth)).is_empty());
        first_solid.is_some_and(|depth| is_lit_campfire(below(depth)) || is_lit_campfire(below(depth + 1)))
    }
}

/// The fluid in a block.
struct Fluid {
    name: &'static str,
    /// The `level` of the fluid's block: 0 for a source, and from 8 when falling.
    block_level: usize,
}

impl Fluid {
    fn of(blocks: &Blocks, state: BlockState) -> Self {
        let block_level = blocks.value(state, "level").and_then(|level| level.parse().ok()).unwrap_or(0);
        let (name, block_level) = match (blocks.id(blocks.block_of(state)).path(), block_level) {
            ("water", 0) | ("kelp" | "kelp_plant" | "seagrass" | "tall_seagrass" | "bubble_column", _) => {
                ("water", 0)
            }
            ("lava", 0) => ("lava", 0),
            ("water", level) => ("flowing_water", level),
            ("lava", level) => ("flowing_lava", level),
            _ if blocks.value(state, "waterlogged") == Some("true") => ("water", 0),
            _ => ("empty", 0),
        };
        Self { name, block_level }
    }

    fn property(&self, name: &str) -> Option<&'static str> {
        const LEVELS: [&str; 7] = ["7", "6", "5", "4", "3", "2", "1"];
        match name {
            "falling" if self.name != "empty" => {
                Some(if self.block_level > LEVELS.len() { "true" } else { "false" })
            }
            "level" => Some(LEVELS.get(self.block_level.checked_sub(1)?).unwrap_or(&"8")),
            _ => None,
        }
    }
}
