//! Blocks and their block entities.

mod machines;
mod region;
mod section;
mod snapshot;
mod terrain;
mod ticks;

use dps_game::BlockState;
use dps_game::math::BlockPos;
use triomphe::Arc;

pub(crate) use self::machines::Machines;
pub use self::machines::{Site, Turn};
pub(crate) use self::region::Part;
pub use self::region::{BlockBox, Region};
pub(crate) use self::section::{Offset, SIDE, Section, SectionPos, SectionWriter, is_uniform};
pub use self::snapshot::SectionSnapshot;
pub(crate) use self::terrain::{RankCursor, Terrain};
pub(crate) use self::ticks::BlockTicks;
use crate::DimensionId;
use crate::block_entity::BlockEntity;

#[derive(Clone, Debug, Default)]
pub(crate) struct Blocks {
    /// By dimension.
    pub(crate) terrains: Vec<Terrain>,
    pub(crate) ticks: BlockTicks,
    pub(crate) machines: Machines,
}

/// A section that lies wholly within the build limits.
#[derive(Clone, Debug)]
pub(crate) struct Probed {
    pub(crate) dimension: DimensionId,
    /// Its lowest corner.
    pub(crate) corner: BlockPos,
    pub(crate) section: Option<Arc<Section>>,
    /// The last point in it that was asked about, as bits, and the block there.
    pub(crate) last: ([u64; 3], BlockState),
}

/// A block that is not air.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlacedBlock {
    pub(crate) state: BlockState,
    pub(crate) block_entity: Option<Arc<BlockEntity>>,
}

/// Neighbours from west to east that changed in the same way. One with a block entity stands alone.
#[derive(Clone, Debug)]
pub(crate) struct ChangedRun {
    pub(crate) start: BlockPos,
    pub(crate) len: u32,
    /// The earlier block, then the later.
    pub(crate) values: [Option<PlacedBlock>; 2],
}

impl ChangedRun {
    /// The earlier and the later state, unless there is a block entity too.
    pub(crate) fn bare_states(&self) -> Option<[BlockState; 2]> {
        let state = |block: &Option<PlacedBlock>| match block {
            Some(block) => block.block_entity.is_none().then_some(block.state),
            None => Some(BlockState::AIR),
        };
        Some([state(&self.values[0])?, state(&self.values[1])?])
    }

    /// Takes in the `len` blocks from `start`, which changed between `states`, if they carry it on.
    #[inline]
    pub(crate) fn absorb(&mut self, start: BlockPos, len: u32, states: [BlockState; 2]) -> bool {
        let end = BlockPos { x: self.start.x + self.len as i32, ..self.start };
        let carries_on = start == end && self.bare_states() == Some(states);
        if carries_on {
            self.len += len;
        }
        carries_on
    }
}

impl Section {
    pub(crate) fn placed_block(&self, offset: Offset) -> Option<PlacedBlock> {
        let state = self.get(offset);
        (state != BlockState::AIR)
            .then(|| PlacedBlock { state, block_entity: self.block_entities.get(&offset).cloned() })
    }
}
