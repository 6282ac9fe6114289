//! A cube of 16 blocks a side.

use std::ops::Range;

use dps_game::math::BlockPos;
use dps_game::{BlockState, Blocks, Profile};
use dps_nbt::unshared;
use triomphe::Arc;

use super::{Machines, Site};
use crate::block_entity::BlockEntity;
use crate::{DimensionId, SortedMap};

pub(crate) const SIDE: usize = 16;

/// The blocks of a section that share a y and a z.
pub(super) type Row = [BlockState; SIDE];

/// Where a section is, in sections.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SectionPos {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) z: i32,
}

/// Where a block is in its section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Offset {
    pub(crate) y: usize,
    pub(crate) z: usize,
    pub(crate) x: usize,
}

impl SectionPos {
    #[inline]
    pub(crate) fn split(pos: BlockPos) -> (Self, Offset) {
        let [x, y, z] = pos.to_array().map(|coordinate| coordinate as usize % SIDE);
        (Self { x: pos.x >> 4, y: pos.y >> 4, z: pos.z >> 4 }, Offset { y, z, x })
    }

    #[inline]
    pub(crate) fn join(self, Offset { y, z, x }: Offset) -> BlockPos {
        BlockPos::new(self.x << 4 | x as i32, self.y << 4 | y as i32, self.z << 4 | z as i32)
    }
}

/// The blocks of a section that share a y. Floors and empty air take no memory, and a write copies 512 bytes.
#[derive(Clone, Debug)]
enum Layer {
    Uniform(BlockState),
    Mixed(Arc<[Row; SIDE]>),
}

impl Layer {
    #[inline]
    fn row(&self, z: usize) -> Row {
        match self {
            Self::Uniform(state) => [*state; SIDE],
            Self::Mixed(rows) => rows[z],
        }
    }

    #[inline]
    fn rows_mut(&mut self) -> &mut [Row; SIDE] {
        match self {
            Self::Mixed(rows) => unshared(rows),
            Self::Uniform(state) => {
                *self = Self::filled_with(*state);
                self.rows_mut()
            }
        }
    }

    #[cold]
    fn filled_with(state: BlockState) -> Self {
        Self::Mixed(Arc::new([[state; SIDE]; SIDE]))
    }

    fn is_shared_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Uniform(ours), Self::Uniform(theirs)) => ours == theirs,
            (Self::Mixed(ours), Self::Mixed(theirs)) => Arc::ptr_eq(ours, theirs),
            _ => false,
        }
    }
}

#[inline]
pub(super) fn count_blocks(states: &[BlockState]) -> u32 {
    states.iter().map(|state| u32::from(*state != BlockState::AIR)).sum()
}

#[derive(Clone, Debug)]
pub(crate) struct Section {
    layers: [Layer; SIDE],
    /// The number of blocks that are not air.
    pub(super) len: u32,
    pub(crate) block_entities: SortedMap<Offset, Arc<BlockEntity>>,
}

impl Default for Section {
    fn default() -> Self {
        Self {
            layers: [const { Layer::Uniform(BlockState::AIR) }; SIDE],
            len: 0,
            block_entities: SortedMap::default(),
        }
    }
}

impl Section {
    /// Visits the blocks from `low` to `high` that are not air, by y, then z, then x.
    #[inline]
    pub(crate) fn for_each_within(
        &self,
        low: Offset,
        high: Offset,
        mut visit: impl FnMut(Offset, BlockState),
    ) {
        for y in low.y..high.y + 1 {
            if matches!(self.layers[y], Layer::Uniform(BlockState::AIR)) {
                continue;
            }
            for z in low.z..high.z + 1 {
                for x in low.x..high.x + 1 {
                    let state = self.get(Offset { y, z, x });
                    if state != BlockState::AIR {
                        visit(Offset { y, z, x }, state);
                    }
                }
            }
        }
    }

    #[inline]
    pub(crate) fn get(&self, Offset { y, z, x }: Offset) -> BlockState {
        match &self.layers[y] {
            Layer::Uniform(state) => *state,
            Layer::Mixed(rows) => rows[z][x],
        }
    }

    #[inline]
    pub(crate) fn row(&self, y: usize, z: usize) -> Row {
        self.layers[y].row(z)
    }

    /// The state that fills a layer, if one is known to.
    pub(crate) fn uniform(&self, y: usize) -> Option<BlockState> {
        match self.layers[y] {
            Layer::Uniform(state) => Some(state),
            Layer::Mixed(_) => None,
        }
    }

    /// Visits where the state or the block entity differs in `after`, in order: single blocks, and whole rows that
    /// changed alike. Each is its first offset and its length.
    #[inline]
    pub(crate) fn for_each_difference(&self, after: &Self, mut visit: impl FnMut(Offset, u32)) {
        let is_bare = self.block_entities.is_empty() && after.block_entities.is_empty();
        let mut singles = Vec::new();
        for y in (0..SIDE).filter(|&y| !self.layers[y].is_shared_with(&after.layers[y])) {
            for z in 0..SIDE {
                let (old, new) = (self.row(y, z), after.row(y, z));
                if rows_match(&old, &new) {
                    continue;
                }
                let changed = (0..SIDE).filter(|&x| old[x] != new[x]).map(|x| Offset { y, z, x });
                if !is_bare {
                    singles.extend(changed);
                } else if is_uniform(&old) && is_uniform(&new) {
                    visit(Offset { y, z, x: 0 }, SIDE as u32);
                } else {
                    changed.for_each(|offset| visit(offset, 1));
                }
            }
        }
        if !is_bare {
            let block_entities = self.block_entities.differences(&after.block_entities);
            singles.extend(block_entities.iter().map(|changed| *changed.key));
            singles.sort();
            singles.dedup();
            singles.into_iter().for_each(|offset| visit(offset, 1));
        }
    }
}

/// Unlike `==`, it never stops early, so it compiles to a few vector instructions.
#[inline]
fn rows_match(one: &Row, other: &Row) -> bool {
    one.iter().zip(other).fold(true, |matches, (one, other)| matches & (one == other))
}

#[inline]
pub(crate) fn is_uniform(row: &Row) -> bool {
    rows_match(row, &[row[0]; SIDE])
}

/// Writes to a section, keeping its block entities and the counts of blocks right.
pub(crate) struct SectionWriter<'a> {
    pub(super) profile: &'static Profile,
    pub(super) blocks: &'static Blocks,
    pub(super) place: (DimensionId, SectionPos),
    pub(super) section: &'a mut Section,
    pub(super) machines: &'a mut Machines,
    /// By y, then z.
    pub(super) row_counts: &'a mut [[u32; SIDE]; SIDE],
    /// By y.
    pub(super) layer_counts: &'a mut [u64; SIDE],
}

impl SectionWriter<'_> {
    #[inline]
    fn recount(&mut self, y: usize, z: usize, old: u32, new: u32) {
        self.section.len = self.section.len + new - old;
        self.row_counts[y][z] = self.row_counts[y][z] + new - old;
        self.layer_counts[y] = self.layer_counts[y] + u64::from(new) - u64::from(old);
    }

    fn has_block_entity(&self, state: BlockState) -> bool {
        self.blocks[self.blocks.block_of(state)].block_entity.is_some()
    }

    /// Replaces each state in part of a row by what `replace` makes of it. Returns how many changed.
    #[inline]
    pub(crate) fn map_row(
        &mut self,
        (y, z): (usize, usize),
        span: Range<usize>,
        mut replace: impl FnMut(usize, BlockState) -> BlockState,
    ) -> u64 {
        let old = self.section.row(y, z);
        let mut new = old;
        for x in span {
            new[x] = replace(x, old[x]);
        }
        if new == old { 0 } else { self.replace_row(y, z, old, new) }
    }

    /// Replaces one block by what `replace` makes of it.
    #[inline]
    pub(crate) fn map_block(&mut self, offset: Offset, replace: impl FnOnce(BlockState) -> BlockState) {
        let old = self.section.get(offset);
        let new = replace(old);
        if new == old {
            return;
        }
        self.section.layers[offset.y].rows_mut()[offset.z][offset.x] = new;
        self.recount(offset.y, offset.z, count_blocks(&[old]), count_blocks(&[new]));
        self.follow_change(offset, old, new);
    }

    #[inline]
    fn follow_change(&mut self, offset: Offset, old: BlockState, new: BlockState) {
        let (was, is) = (self.blocks.block_of(old), self.blocks.block_of(new));
        if was != is && (self.blocks[was].block_entity.is_some() || self.blocks[is].block_entity.is_some()) {
            self.renew_block_entity(offset, new);
        }
    }

    fn replace_row(&mut self, y: usize, z: usize, old: Row, new: Row) -> u64 {
        self.section.layers[y].rows_mut()[z] = new;
        self.recount(y, z, count_blocks(&old), count_blocks(&new));
        let mut changed = 0;
        for x in (0..SIDE).filter(|&x| old[x] != new[x]) {
            changed += 1;
            self.follow_change(Offset { y, z, x }, old[x], new[x]);
        }
        changed
    }

    fn renew_block_entity(&mut self, offset: Offset, state: BlockState) {
        let site = Site { dimension: self.place.0, pos: self.place.1.join(offset) };
        let new = BlockEntity::new(self.profile, state);
        let ticks = new.as_ref().is_some_and(BlockEntity::ticks);
        let old = match new {
            Some(block_entity) => self.section.block_entities.insert(offset, Arc::new(block_entity)),
            None => self.section.block_entities.remove(&offset),
        };
        if old.is_some_and(|old| old.ticks()) {
            self.machines.remove(site);
        }
        if ticks {
            self.machines.add(site);
        }
    }

    /// Fills a whole layer. Returns how many states changed.
    pub(crate) fn fill_layer(&mut self, y: usize, state: BlockState) -> u64 {
        let mut changed = 0;
        if self.section.block_entities.is_empty() && !self.has_block_entity(state) {
            for z in 0..SIDE {
                let old = self.section.row(y, z);
                changed += old.iter().filter(|old| **old != state).count() as u64;
                self.recount(y, z, count_blocks(&old), count_blocks(&[state; SIDE]));
            }
        } else {
            changed = (0..SIDE).map(|z| self.map_row((y, z), 0..SIDE, |_, _| state)).sum();
        }
        self.section.layers[y] = Layer::Uniform(state);
        changed
    }
}
