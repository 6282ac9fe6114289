//! Reading many blocks that lie close together.

use dps_game::BlockState;
use dps_game::math::BlockPos;

use super::World;
use crate::DimensionId;
use crate::blocks::{Section, SectionPos};

/// The blocks of one dimension. It remembers the section that it last looked in.
#[derive(Clone, Debug)]
pub struct BlockReader<'w> {
    world: &'w World,
    dimension: DimensionId,
    at: SectionPos,
    section: Option<&'w Section>,
}

impl<'w> BlockReader<'w> {
    /// A reader of this dimension.
    #[inline]
    pub fn new(world: &'w World, dimension: DimensionId) -> Self {
        let nowhere = SectionPos { x: i32::MAX, y: i32::MAX, z: i32::MAX };
        Self { world, dimension, at: nowhere, section: None }
    }

    /// As [`World::block`].
    #[inline]
    pub fn get(&mut self, pos: BlockPos) -> BlockState {
        let (at, offset) = SectionPos::split(pos);
        self.section(at).map_or(BlockState::AIR, |section| section.get(offset))
    }

    /// Visits the blocks from `low` to `high` that are not air, by y, then z, then x.
    #[inline]
    pub fn for_each(&mut self, low: BlockPos, high: BlockPos, mut visit: impl FnMut(BlockPos, BlockState)) {
        let ((at, first), (other, last)) = (SectionPos::split(low), SectionPos::split(high));
        if at == other {
            let Some(section) = self.section(at) else { return };
            return section.for_each_within(first, last, |offset, state| visit(at.join(offset), state));
        }
        for y in low.y..high.y.saturating_add(1) {
            for z in low.z..high.z.saturating_add(1) {
                for x in low.x..high.x.saturating_add(1) {
                    let pos = BlockPos::new(x, y, z);
                    let state = self.get(pos);
                    if state != BlockState::AIR {
                        visit(pos, state);
                    }
                }
            }
        }
    }

    #[inline]
    fn section(&mut self, at: SectionPos) -> Option<&'w Section> {
        if at != self.at {
            (self.at, self.section) = (at, self.world.section(self.dimension, at).map(|shared| &**shared));
        }
        self.section
    }
}
