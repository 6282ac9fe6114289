//! Blocks in the order of snapshots, a run at a time, so that millions of them take milliseconds.

use std::collections::BTreeMap;

use dps_game::BlockState;
use dps_game::math::BlockPos;

use crate::{DimensionId, SectionSnapshot, World};

const SIDE: usize = 16;

/// Neighbours from west to east that differ in nothing but their position. Pairs are the earlier, then the later.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    /// It means nothing on a side that has air.
    pub(super) dimensions: [DimensionId; 2],
    pub(super) start: BlockPos,
    pub(super) len: i32,
    pub(super) states: [BlockState; 2],
    /// Such a block is a run of its own, and is like no other.
    pub(super) has_block_entity: bool,
}

impl Run {
    /// The block so many places along, as a run of its own.
    pub(super) fn block(self, offset: i32) -> Self {
        Self { start: BlockPos { x: self.start.x + offset, ..self.start }, len: 1, ..self }
    }

    /// Its block at these coordinates, or the first if any x will do.
    pub(super) fn block_at(self, [x, y, z]: [Option<i32>; 3]) -> Option<Self> {
        let offset = x.map_or(0, |x| x.saturating_sub(self.start.x));
        let is_in_row = y.is_none_or(|y| y == self.start.y) && z.is_none_or(|z| z == self.start.z);
        (is_in_row && (0..self.len).contains(&offset)).then(|| self.block(offset))
    }
}

/// The earlier and the later sections of one dimension, by the y, z and x of their corners.
type Sections = BTreeMap<[i32; 3], [Option<SectionSnapshot>; 2]>;

impl World {
    /// Visits the blocks that differ from those of `earlier`, or else from air, until `visit` gives something. A
    /// block entity is visited if its section was written to, whether or not it differs.
    pub(super) fn find_run<T>(
        &self,
        earlier: Option<&Self>,
        mut visit: impl FnMut(Run) -> Option<T>,
    ) -> Option<T> {
        let mut dimensions = BTreeMap::new();
        for (side, world) in earlier.map(|earlier| (0, earlier)).into_iter().chain([(1, self)]) {
            for dimension in world.dimensions_with_blocks() {
                let label = world.dimension_label(dimension);
                let (ids, sections) = dimensions.entry(label).or_insert(([dimension; 2], Sections::new()));
                ids[side] = dimension;
                for section in world.sections(dimension) {
                    let BlockPos { x, y, z } = section.origin();
                    sections.entry([y, z, x]).or_default()[side] = Some(section);
                }
            }
        }
        dimensions.into_values().find_map(|(ids, sections)| self.find_run_among(ids, sections, &mut visit))
    }

    fn find_run_among<T>(
        &self,
        dimensions: [DimensionId; 2],
        mut sections: Sections,
        visit: &mut impl FnMut(Run) -> Option<T>,
    ) -> Option<T> {
        sections.retain(|_, pair| !matches!(pair, [Some(earlier), Some(later)] if earlier.is_same_as(later)));
        let sections = Vec::from_iter(sections);
        let slabs = sections.chunk_by(|(a, _), (b, _)| a[0] == b[0]);
        let layers = slabs.flat_map(|slab| (0..SIDE).map(move |y| (slab, y)));
        let bands = layers
            .flat_map(|(slab, y)| slab.chunk_by(|(a, _), (b, _)| a[1] == b[1]).map(move |band| (band, y)));
        let mut lines = bands.flat_map(|(band, y)| (0..SIDE).map(move |z| (band, y, z)));
        lines.find_map(|(band, y, z)| {
            band.iter().find_map(|([corner_y, corner_z, x], [earlier, later])| {
                let row = |section: &Option<SectionSnapshot>| {
                    section.as_ref().map_or([BlockState::AIR; SIDE], |section| section.row(y, z))
                };
                let west = BlockPos::new(*x, corner_y + y as i32, corner_z + z as i32);
                self.find_run_in_row(dimensions, west, [row(earlier), row(later)], visit)
            })
        })
    }

    #[inline]
    fn find_run_in_row<T>(
        &self,
        dimensions: [DimensionId; 2],
        west: BlockPos,
        [earlier, later]: [[BlockState; SIDE]; 2],
        visit: &mut impl FnMut(Run) -> Option<T>,
    ) -> Option<T> {
        let blocks = self.profile.blocks();
        let is_holder =
            |state| state != BlockState::AIR && blocks[blocks.block_of(state)].block_entity.is_some();
        let is_uniform = earlier == [earlier[0]; SIDE] && later == [later[0]; SIDE];
        let mut x = 0;
        while x < SIDE {
            let states = [earlier[x], later[x]];
            let has_block_entity = is_holder(states[0]) || is_holder(states[1]);
            let len = match (has_block_entity, is_uniform) {
                (true, _) => 1,
                (false, true) => SIDE,
                (false, false) => (x..SIDE).take_while(|&x| [earlier[x], later[x]] == states).count(),
            };
            let start = BlockPos { x: west.x + x as i32, ..west };
            if (has_block_entity || states[0] != states[1])
                && let Some(found) =
                    visit(Run { dimensions, start, len: len as i32, states, has_block_entity })
            {
                return Some(found);
            }
            x += len;
        }
        None
    }

    /// The block with this index in a snapshot.
    pub(super) fn listed_block(&self, mut index: u64) -> Option<Run> {
        self.find_run(None, |run| match index.checked_sub(run.len as u64) {
            Some(rest) => {
                index = rest;
                None
            }
            None => Some(run.block(index as i32)),
        })
    }
}
