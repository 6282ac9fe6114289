//! The sections of one dimension, nested by y, z and x as snapshots list blocks.
//!
//! Each level counts its blocks, so a block's index in a snapshot is a few short sums.

use dps_game::math::BlockPos;
use dps_game::{BlockState, Profile};
use triomphe::Arc;

use super::Machines;
use super::section::{Offset, SIDE, Section, SectionPos, SectionWriter, count_blocks};
use crate::DimensionId;
use crate::shared::{Prefix, Strip};

/// The sections that share a y and a z.
#[derive(Clone, Debug, Default)]
struct Band {
    sections: Strip<Section>,
    /// The blocks in each row, by y and then z.
    counts: [[u32; SIDE]; SIDE],
}

/// The sections that share a y.
#[derive(Clone, Debug, Default)]
struct Slab {
    bands: Strip<Band>,
    /// The blocks at each y.
    counts: [u64; SIDE],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Terrain {
    slabs: Strip<Slab>,
}

/// What the last [rank](Terrain::rank) summed up, so that those of a long row do not each sum it again.
#[derive(Debug, Default)]
pub(crate) struct RankCursor {
    last: Option<BlockPos>,
    bands: Prefix,
    sections: Prefix,
}

impl RankCursor {
    /// Forgets the sums that do not lead to `pos`.
    fn move_to(&mut self, pos: BlockPos) {
        let last = self.last.replace(pos).filter(|last| last.y == pos.y && last.z <= pos.z);
        if last.is_none() {
            self.bands = Prefix::default();
        }
        if last.is_none_or(|last| last.z != pos.z || last.x > pos.x) {
            self.sections = Prefix::default();
        }
    }
}

fn total(counts: &[u32]) -> u64 {
    counts.iter().copied().map(u64::from).sum()
}

impl Terrain {
    /// The number of blocks that are not air.
    pub(crate) fn len(&self) -> u64 {
        self.slabs.iter().flat_map(|(_, slab)| slab.counts).sum()
    }

    #[inline]
    pub(crate) fn section(&self, at: SectionPos) -> Option<&Arc<Section>> {
        self.slabs.get(at.y)?.bands.get(at.z)?.sections.get(at.x)
    }

    pub(crate) fn sections(&self) -> impl Iterator<Item = (SectionPos, &Arc<Section>)> {
        let bands =
            self.slabs.iter().flat_map(|(y, slab)| slab.bands.iter().map(move |(z, band)| (y, z, band)));
        bands.flat_map(|(y, z, band)| {
            band.sections.shared().map(move |(x, section)| (SectionPos { x, y, z }, section))
        })
    }

    /// Writes to a section, which exists only for as long as it holds a block.
    pub(crate) fn write<R>(
        &mut self,
        profile: &'static Profile,
        place @ (_, at): (DimensionId, SectionPos),
        machines: &mut Machines,
        write: impl FnOnce(&mut SectionWriter<'_>) -> R,
    ) -> R {
        let slab = self.slabs.get_or_default(at.y);
        let band = slab.bands.get_or_default(at.z);
        let section = band.sections.get_or_default(at.x);
        let (row_counts, layer_counts) = (&mut band.counts, &mut slab.counts);
        let result = write(&mut SectionWriter {
            profile,
            blocks: profile.blocks(),
            place,
            section,
            machines,
            row_counts,
            layer_counts,
        });
        if section.len == 0 {
            band.sections.remove(at.x);
            if band.sections.is_empty() {
                slab.bands.remove(at.z);
            }
            if slab.bands.is_empty() {
                self.slabs.remove(at.y);
            }
        }
        result
    }

    /// A section that exists, to change its block entities.
    pub(crate) fn section_mut(&mut self, at: SectionPos) -> &mut Section {
        self.slabs.get_or_default(at.y).bands.get_or_default(at.z).sections.get_or_default(at.x)
    }

    /// How many blocks come before `pos` by y, then z, then x.
    pub(crate) fn rank(&self, pos: BlockPos, cursor: &mut RankCursor) -> u64 {
        cursor.move_to(pos);
        let (at, Offset { y, z, x }) = SectionPos::split(pos);
        let mut rank = self.slabs.below(at.y).flat_map(|slab| slab.counts).sum();
        let Some(slab) = self.slabs.get(at.y) else { return rank };
        rank += slab.counts[..y].iter().sum::<u64>();
        rank += slab.bands.sum_below(at.z, slab.counts[y], &mut cursor.bands, |band| total(&band.counts[y]));
        let Some(band) = slab.bands.get(at.z) else { return rank };
        rank += total(&band.counts[y][..z]);
        rank += band.sections.sum_below(at.x, band.counts[y][z].into(), &mut cursor.sections, |section| {
            count_blocks(&section.row(y, z)).into()
        });
        rank + band.sections.get(at.x).map_or(0, |section| count_blocks(&section.row(y, z)[..x]).into())
    }

    /// Visits every block that is not air, by y, then z, then x.
    pub(crate) fn for_each(&self, mut visit: impl FnMut(BlockPos, BlockState)) {
        for (slab_y, slab) in self.slabs.iter() {
            for y in (0..SIDE).filter(|&y| slab.counts[y] > 0) {
                for (band_z, band) in slab.bands.iter() {
                    band.for_each_at(slab_y, band_z, y, &mut visit);
                }
            }
        }
    }

    /// The y of the highest block in a column that `is_surface` accepts. It is not asked about air.
    pub(crate) fn highest(&self, x: i32, z: i32, is_surface: impl Fn(BlockState) -> bool) -> Option<i32> {
        let (column, offset) = SectionPos::split(BlockPos::new(x, 0, z));
        self.slabs.iter().rev().find_map(|(slab_y, slab)| {
            let section = slab.bands.get(column.z)?.sections.get(column.x)?;
            let state_at = |y| section.get(Offset { y, ..offset });
            let y = (0..SIDE).rfind(|&y| state_at(y) != BlockState::AIR && is_surface(state_at(y)))?;
            Some(slab_y << 4 | y as i32)
        })
    }
}

impl Band {
    fn for_each_at(&self, slab_y: i32, band_z: i32, y: usize, visit: &mut impl FnMut(BlockPos, BlockState)) {
        for z in (0..SIDE).filter(|&z| self.counts[y][z] > 0) {
            for (section_x, section) in self.sections.iter() {
                let at = SectionPos { x: section_x, y: slab_y, z: band_z };
                let row = section.row(y, z).into_iter().enumerate();
                for (x, state) in row.filter(|(_, state)| *state != BlockState::AIR) {
                    visit(at.join(Offset { y, z, x }), state);
                }
            }
        }
    }
}
