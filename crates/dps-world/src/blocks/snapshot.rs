//! Sections for readers that keep work between looks at the world, as the renderer does.

use dps_game::BlockState;
use dps_game::math::BlockPos;
use triomphe::Arc;

use super::section::{Offset, SIDE, Section, SectionPos};

/// A cube of 16 blocks a side, as it was when it was taken. It shares the world's memory.
#[derive(Clone, Debug)]
pub struct SectionSnapshot {
    pub(crate) at: SectionPos,
    pub(crate) section: Arc<Section>,
}

impl SectionSnapshot {
    /// Its lowest corner.
    pub fn origin(&self) -> BlockPos {
        self.at.join(Offset { y: 0, z: 0, x: 0 })
    }

    /// The blocks from west to east at a y and a z, both counted from the origin and below 16.
    #[inline]
    pub fn row(&self, y: usize, z: usize) -> [BlockState; SIDE] {
        self.section.row(y, z)
    }

    /// Whether nothing wrote to the section between the two snapshots. It compares no blocks.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.at == other.at && Arc::ptr_eq(&self.section, &other.section)
    }
}
