//! Reading and setting biomes.

use std::sync::Arc;

use dps_game::Id;
use dps_game::math::BlockPos;
use smallvec::SmallVec;

use super::World;
use crate::DimensionId;
use crate::level::{BiomePlace, Cell, SavedBiomes};

fn cell_corner(pos: BlockPos) -> BlockPos {
    BlockPos::new(pos.x & !3, pos.y & !3, pos.z & !3)
}

fn section_corner(pos: BlockPos) -> BlockPos {
    BlockPos::new(pos.x & !15, pos.y & !15, pos.z & !15)
}

impl World {
    fn biome_place(&self, dimension: DimensionId, BlockPos { x, y, z }: BlockPos) -> BiomePlace {
        BiomePlace { dimension: self.dimension_label(dimension).cloned(), y, z, x }
    }

    /// The biome that a fixture gave this very block or, failing that, the one set in its cell or imported with its chunk.
    pub fn biome_if_set(&self, dimension: DimensionId, pos: BlockPos) -> Option<&Id> {
        let biomes = &self.level().biomes;
        let Some(cell) = biomes.cells.get(&(dimension, cell_corner(pos))) else {
            return biomes.saved.get(&(dimension, section_corner(pos))).map(|section| section.at(pos));
        };
        Some(biomes.listing.get(&self.biome_place(dimension, pos)).unwrap_or(&cell.biome))
    }

    /// The biome at a block. Where none was set it is `nether_wastes`, `the_end` or `plains`, by dimension.
    pub fn biome(&self, dimension: DimensionId, pos: BlockPos) -> Id {
        self.biome_if_set(dimension, pos).cloned().unwrap_or_else(|| {
            Id::minecraft(match dimension {
                DimensionId::NETHER => "nether_wastes",
                DimensionId::END => "the_end",
                _ => "plains",
            })
        })
    }

    /// Sets the biome of the cell that holds `pos`, as `fillbiome` does.
    pub fn set_biome(&mut self, dimension: DimensionId, pos: BlockPos, biome: &Id) {
        let corner = cell_corner(pos);
        let listed = self.level().biomes.cells.get(&(dimension, corner)).map(|cell| cell.listed.clone());
        for pos in listed.unwrap_or(SmallVec::from_buf([corner])) {
            self.list_biome(dimension, pos, biome);
        }
    }

    /// Gives the section that holds `pos` the biomes that a save has for it.
    pub fn import_biomes(&mut self, dimension: DimensionId, pos: BlockPos, biomes: SavedBiomes) {
        self.level_mut().biomes.saved.insert((dimension, section_corner(pos)), Arc::new(biomes));
    }

    /// Sets the biome of the cell that holds `pos`, and has snapshots list it at `pos`.
    pub fn list_biome(&mut self, dimension: DimensionId, pos: BlockPos, biome: &Id) {
        let place = self.biome_place(dimension, pos);
        let biomes = &mut self.level_mut().biomes;
        let blank = || Cell { biome: biome.clone(), listed: SmallVec::new() };
        let cell = biomes.cells.get_or_insert_with(&(dimension, cell_corner(pos)), blank);
        cell.biome = biome.clone();
        if biomes.listing.insert(place, biome.clone()).is_none() {
            cell.listed.push(pos);
        }
    }
}
