//! Blocks and their block entities.

mod region;
mod section;
mod snapshot;
mod terrain;

use dps_game::BlockState;
use dps_game::math::BlockPos;
use triomphe::Arc;

pub(crate) use self::region::Part;
pub use self::region::{BlockBox, Region};
pub(crate) use self::section::{Offset, SIDE, Section, SectionPos, SectionWriter};
pub use self::snapshot::SectionSnapshot;
pub(crate) use self::terrain::Terrain;
use crate::DimensionId;
use crate::block_entity::BlockEntity;

#[derive(Clone, Debug, Default)]
pub(crate) struct Blocks {
    /// By dimension.
    pub(crate) terrains: Vec<Terrain>,
    /// The section that [`World::probe_block`](crate::World::probe_block) looked in last, if nothing was written since.
    pub(crate) probed: Option<Probed>,
}

#[derive(Clone, Debug)]
pub(crate) struct Probed {
    pub(crate) dimension: DimensionId,
    pub(crate) at: SectionPos,
    pub(crate) section: Option<Arc<Section>>,
}

/// A block that is not air.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlacedBlock {
    pub(crate) state: BlockState,
    pub(crate) block_entity: Option<Arc<BlockEntity>>,
}

impl Section {
    /// Each position whose block differs in `after`, with both blocks.
    pub(crate) fn compare<'a>(
        &'a self,
        after: &'a Self,
        at: SectionPos,
    ) -> impl Iterator<Item = (BlockPos, [Option<PlacedBlock>; 2])> {
        self.differences(after).into_iter().map(move |offset| {
            let blocks = [self, after].map(|section| {
                let (state, block_entity) =
                    (section.get(offset), section.block_entities.get(&offset).cloned());
                (state != BlockState::AIR).then_some(PlacedBlock { state, block_entity })
            });
            (at.join(offset), blocks)
        })
    }
}
