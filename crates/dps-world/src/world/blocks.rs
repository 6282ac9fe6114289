//! Reading and writing single blocks.

use dps_game::BlockState;
use dps_game::math::{BlockPos, Direction, Vec3};
use triomphe::Arc;

use super::World;
use crate::block_entity::BlockEntity;
use crate::blocks::{
    Machines, Offset, Probed, RankCursor, SIDE, Section, SectionPos, SectionSnapshot, SectionWriter, Site,
    Terrain,
};
use crate::shared::grown;
use crate::{DimensionId, Name};

impl World {
    /// Those of every dimension.
    pub(crate) fn block_entities(&self) -> impl Iterator<Item = &BlockEntity> {
        let sections = self.state.blocks.terrains.iter().flat_map(Terrain::sections);
        sections.flat_map(|(_, section)| section.block_entities.values()).map(|shared| &**shared)
    }

    #[inline]
    fn terrain(&self, dimension: DimensionId) -> Option<&Terrain> {
        self.state.blocks.terrains.get(dimension.index())
    }

    #[inline]
    pub(crate) fn section(&self, dimension: DimensionId, at: SectionPos) -> Option<&Arc<Section>> {
        self.terrain(dimension)?.section(at)
    }

    /// The terrain, once the journal has the section that is about to change.
    fn terrain_mut(&mut self, dimension: DimensionId, at: SectionPos) -> (&mut Terrain, &mut Machines) {
        self.probed = None;
        let terrain = grown(&mut self.state.blocks.terrains, dimension.index());
        self.journal.record_section(dimension, at, || terrain.section(at).cloned());
        (terrain, &mut self.state.blocks.machines)
    }

    pub(super) fn write_section<R>(
        &mut self,
        dimension: DimensionId,
        at: SectionPos,
        write: impl FnOnce(&mut SectionWriter<'_>) -> R,
    ) -> R {
        if let Some(sleep) = &mut self.state.entities.sleep {
            sleep.disturb(dimension, at);
        }
        let profile = self.profile;
        let (terrain, machines) = self.terrain_mut(dimension, at);
        terrain.write(profile, (dimension, at), machines, write)
    }

    /// The block at a position: air, wherever nothing was put.
    #[inline]
    pub fn block(&self, dimension: DimensionId, pos: BlockPos) -> BlockState {
        let (at, offset) = SectionPos::split(pos);
        self.section(dimension, at).map_or(BlockState::AIR, |section| section.get(offset))
    }

    /// The block at a point that [is in bounds](Self::is_in_bounds). It is quick at the same point as the last, or in the
    /// same section, as along a ray.
    #[inline(always)]
    pub fn probe_block(&mut self, dimension: DimensionId, point: Vec3) -> Option<BlockState> {
        if let Some(Probed { corner, section, last, .. }) =
            self.probed.as_mut().filter(|probed| probed.dimension == dimension)
        {
            let [x, y, z] = [point.x, point.y, point.z].map(f64::to_bits);
            if (x ^ last.0[0]) | (y ^ last.0[1]) | (z ^ last.0[2]) == 0 {
                return Some(last.1);
            }
            let pos = point.block();
            if ((pos.x ^ corner.x) | (pos.y ^ corner.y) | (pos.z ^ corner.z)).cast_unsigned() < SIDE as u32 {
                let (_, offset) = SectionPos::split(pos);
                *last = ([x, y, z], section.as_ref().map_or(BlockState::AIR, |section| section.get(offset)));
                return Some(last.1);
            }
        }
        self.probe_elsewhere(dimension, point.x, point.y, point.z)
    }

    /// The coordinates come apart so that they travel in registers.
    #[inline(never)]
    fn probe_elsewhere(&mut self, dimension: DimensionId, x: f64, y: f64, z: f64) -> Option<BlockState> {
        let pos = Vec3::new(x, y, z).block();
        let (at, offset) = SectionPos::split(pos);
        let [corner, top] = [0, SIDE - 1].map(|side| at.join(Offset { y: side, z: side, x: side }));
        if !(self.is_in_bounds(dimension, corner) && self.is_in_bounds(dimension, top)) {
            return self.is_in_bounds(dimension, pos).then(|| self.block(dimension, pos));
        }
        let section = self.section(dimension, at).cloned();
        let state = section.as_ref().map_or(BlockState::AIR, |section| section.get(offset));
        self.probed = Some(Probed { dimension, corner, section, last: ([x, y, z].map(f64::to_bits), state) });
        Some(state)
    }

    /// Sets a block and says whether its state changed, which it cannot outside the build limits.
    ///
    /// Another state of the same block keeps its block entity. Another block gets a new one, or none.
    pub fn set_block(&mut self, dimension: DimensionId, pos: BlockPos, state: BlockState) -> bool {
        let changes = self.is_in_bounds(dimension, pos) && self.block(dimension, pos) != state;
        if changes {
            if self.state.blocks.machines.has_sleepers() {
                self.wake_around(Site { dimension, pos });
            }
            let (at, offset) = SectionPos::split(pos);
            self.write_section(dimension, at, |writer| writer.map_block(offset, |_| state));
        }
        changes
    }

    /// As [`Self::set_block`] for `len` blocks in a line from `start`, each to what `replace` makes of the one there.
    pub fn replace_line(
        &mut self,
        dimension: DimensionId,
        start: BlockPos,
        way: Direction,
        len: usize,
        replace: impl Fn(BlockState) -> BlockState,
    ) {
        let (step, mut pos, mut left) = (way.step(), start, len);
        let next = |pos: BlockPos| pos.offset(step.x, step.y, step.z);
        while left > 0 {
            let (at, offset) = SectionPos::split(pos);
            // The part of the line that is in this section.
            let room = |place: usize, step: i32| [place + 1, SIDE, SIDE - place][(step + 1) as usize];
            let count =
                left.min(room(offset.x, step.x)).min(room(offset.y, step.y)).min(room(offset.z, step.z));
            let positions = std::iter::successors(Some(pos), |&pos| Some(next(pos))).take(count);
            let offsets = positions.clone().map(|pos| SectionPos::split(pos).1);
            let last = pos.offset(
                step.x * (count as i32 - 1),
                step.y * (count as i32 - 1),
                step.z * (count as i32 - 1),
            );
            let is_inside = self.is_in_bounds(dimension, pos) && self.is_in_bounds(dimension, last);
            let changes = |old| replace(old) != old;
            if !is_inside || self.state.blocks.machines.has_sleepers() {
                positions
                    .for_each(|pos| _ = self.set_block(dimension, pos, replace(self.block(dimension, pos))));
            } else if self.section(dimension, at).map_or_else(
                || changes(BlockState::AIR),
                |section| offsets.clone().any(|offset| changes(section.get(offset))),
            ) {
                self.write_section(dimension, at, |writer| {
                    offsets.for_each(|offset| writer.map_block(offset, &replace))
                });
            }
            (pos, left) = (next(last), left - count);
        }
    }

    /// The block entity at a position.
    pub fn block_entity(&self, dimension: DimensionId, pos: BlockPos) -> Option<&BlockEntity> {
        let (at, offset) = SectionPos::split(pos);
        self.section(dimension, at)?.block_entities.get(&offset).map(|shared| &**shared)
    }

    /// The block entity at a position, to change or to replace with another of its type.
    pub fn block_entity_mut(&mut self, dimension: DimensionId, pos: BlockPos) -> Option<&mut BlockEntity> {
        if self.state.blocks.machines.has_sleepers() {
            self.wake_around(Site { dimension, pos });
        }
        self.write_block_entity(dimension, pos)
    }

    /// A ticking block entity, for a change that its neighbours cannot see, such as to a timer.
    pub fn machine_mut(&mut self, site: Site) -> Option<&mut BlockEntity> {
        self.state.blocks.machines.wake(site);
        self.write_block_entity(site.dimension, site.pos)
    }

    fn write_block_entity(&mut self, dimension: DimensionId, pos: BlockPos) -> Option<&mut BlockEntity> {
        self.block_entity(dimension, pos)?;
        let (at, offset) = SectionPos::split(pos);
        self.terrain_mut(dimension, at).0.section_mut(at).block_entities.get_mut(&offset).map(Arc::make_mut)
    }

    /// The y of the highest block in a column that `is_surface` accepts. Air is never the surface.
    pub fn highest_block(
        &self,
        dimension: DimensionId,
        x: i32,
        z: i32,
        is_surface: impl Fn(BlockState) -> bool,
    ) -> Option<i32> {
        self.terrain(dimension)?.highest(x, z, is_surface)
    }

    /// Visits every block of a dimension other than air, by y, then z, then x.
    pub fn for_each_block(&self, dimension: DimensionId, visit: impl FnMut(BlockPos, BlockState)) {
        if let Some(terrain) = self.terrain(dimension) {
            terrain.for_each(visit);
        }
    }

    /// The number of blocks other than air in a dimension.
    pub fn block_count(&self, dimension: DimensionId) -> u64 {
        self.terrain(dimension).map_or(0, Terrain::len)
    }

    /// The dimensions that may hold blocks: the overworld, then the others by id.
    pub fn dimensions_with_blocks(&self) -> Vec<DimensionId> {
        let mut dimensions: Vec<_> =
            (0..self.state.blocks.terrains.len()).map(DimensionId::from_index).collect();
        dimensions.sort_by_key(|dimension| self.dimension_label(*dimension));
        dimensions
    }

    /// How many blocks a snapshot lists before those of `dimension`.
    pub(crate) fn blocks_before_dimension(&self, dimension: DimensionId) -> u64 {
        let earlier = self.dimensions_with_blocks().into_iter().take_while(|other| *other != dimension);
        earlier.map(|other| self.block_count(other)).sum()
    }

    /// How many blocks of its own dimension a snapshot lists before each position. It is quickest in that order.
    pub(crate) fn block_ranks(&self, dimension: DimensionId) -> impl FnMut(BlockPos) -> u64 {
        let (terrain, mut cursor) = (self.terrain(dimension), RankCursor::default());
        move |pos| terrain.map_or(0, |terrain| terrain.rank(pos, &mut cursor))
    }

    /// Every section of a dimension that holds a block.
    pub fn sections(&self, dimension: DimensionId) -> impl Iterator<Item = SectionSnapshot> {
        let sections = self.terrain(dimension).into_iter().flat_map(|terrain| terrain.sections());
        sections.map(|(at, section)| SectionSnapshot { at, section: Arc::clone(section) })
    }
}
