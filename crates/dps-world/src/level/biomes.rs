//! Biomes, which the game keeps in cells of 4 by 4 by 4 blocks.

use std::sync::Arc;

use dps_game::Id;
use dps_game::math::BlockPos;
use smallvec::SmallVec;

use crate::{DimensionId, SortedMap};

/// Where a snapshot lists a biome, in the snapshot's order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BiomePlace {
    pub(crate) dimension: Option<Id>,
    pub(crate) y: i32,
    pub(crate) z: i32,
    pub(crate) x: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub(crate) biome: Id,
    /// The blocks in it that have an entry in the listing.
    pub(crate) listed: SmallVec<[BlockPos; 1]>,
}

/// The biomes of the cells of one section of a saved chunk.
#[derive(Debug)]
pub struct SavedBiomes {
    pub palette: Box<[Id]>,
    /// Indexes into the palette, by y, z and x.
    pub cells: [u8; Self::CELLS],
}

impl SavedBiomes {
    pub const CELLS: usize = 64;

    pub(crate) fn at(&self, pos: BlockPos) -> &Id {
        let [x, y, z] = [pos.x, pos.y, pos.z].map(|coordinate| (coordinate >> 2 & 3) as usize);
        &self.palette[usize::from(self.cells[y << 4 | z << 2 | x])]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Biomes {
    /// What imported sections have beneath the cells that were set, by their lowest corner. Snapshots leave it out.
    pub(crate) saved: SortedMap<(DimensionId, BlockPos), Arc<SavedBiomes>>,
    /// By their lowest corner.
    pub(crate) cells: SortedMap<(DimensionId, BlockPos), Cell>,
    /// A fixture's entries at the very blocks that it named, and the corner of every other cell that was set.
    pub(crate) listing: SortedMap<BiomePlace, Id>,
}
