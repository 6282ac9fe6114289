//! Structure files, and how placing one turns and flips it.

use dps_game::math::{BlockPos, Vec3, wrap_degrees};
use dps_game::{BlockState, Profile};
use dps_nbt::Compound;
use dps_nbt::binary::{self, BinaryError, Compression, IntRecord};

use crate::block::saved_block_state;
use crate::decode::{Decode, DecodeError, Node, Result};
use crate::{Mirror, Registries, TemplateRotation, upgrade_saved_data};

/// The contents of a structure file.
#[derive(Clone, Debug, PartialEq)]
pub struct Structure {
    /// Its lengths along x, y and z.
    pub size: [i32; 3],
    /// At least one. The game picks among several, as for the wood of a shipwreck.
    pub palettes: Vec<Vec<BlockState>>,
    /// Its blocks that have no data. A position that has no block is left as it is.
    pub runs: Vec<BlockRun>,
    /// The others, each a run of one, with the data of their block entities.
    pub blocks_with_data: Vec<(BlockRun, Compound)>,
    /// Its entities.
    pub entities: Vec<StructureEntity>,
    /// The names in its palettes that this version has no block for. As in the game, they stand for air.
    pub unknown_blocks: Vec<String>,
}

/// Neighbours of one state in a structure, from north to south.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockRun {
    /// The first, from the structure's origin.
    pub start: BlockPos,
    /// How many there are.
    pub len: u16,
    /// An index that is valid in every palette.
    pub state: u32,
}

/// An entity of a structure.
#[derive(Clone, Debug, PartialEq)]
pub struct StructureEntity {
    /// From the structure's origin.
    pub pos: Vec3,
    /// The block that it is in or hangs in, from the structure's origin.
    pub block_pos: BlockPos,
    /// Its data, with its `id`.
    pub nbt: Compound,
}

impl Structure {
    /// Reads the bytes of an `.nbt` file.
    pub fn read(bytes: &[u8], registries: &Registries) -> Result<Self> {
        let damaged = |error: BinaryError| DecodeError::new(error.to_string());
        let mut runs = Vec::new();
        let mut take = |block: &IntRecord| {
            let run = || Some(BlockRun::one(block.list("pos")?.into(), block.int("state")?.try_into().ok()?));
            run().filter(|_| block.field_count() == 2).map(|run| run.add_to(&mut runs)).is_some()
        };
        let rest = binary::read_sifting(bytes, Compression::Gzip, "blocks", &mut take).map_err(damaged)?;
        let is_complete = |structure: &Self| {
            let states = count_states(&structure.palettes);
            structure.runs.is_empty() && runs.iter().all(|run| (run.state as usize) < states)
        };
        match Self::from_tag(&rest.into(), registries).ok().filter(is_complete) {
            Some(structure) => Ok(Self { runs, ..structure }),
            // Only the whole list gives an unusual block its place in the order, and an error its index.
            None => {
                Self::from_tag(&binary::read(bytes, Compression::Gzip).map_err(damaged)?.into(), registries)
            }
        }
    }

    /// Puts its blocks in the order in which the game places them, which decides those that a seed leaves out: full
    /// blocks, then other shapes, then block entities, each by y, x and z.
    pub fn sort_blocks(&mut self, profile: &Profile) {
        let palette = self.palettes.first().into_iter().flatten();
        let is_partial: Vec<_> = palette.map(|&state| !profile.blocks().is_full_cube(state)).collect();
        let rank = |run: &BlockRun, pos: BlockPos| (is_partial[run.state as usize], pos.y, pos.x, pos.z);
        let is_in_order = |a: &BlockRun, b: &BlockRun| {
            rank(a, a.start.offset(0, 0, i32::from(a.len) - 1)) <= rank(b, b.start)
        };
        // The game saves them in order.
        if !self.runs.is_sorted_by(is_in_order) {
            let mut blocks: Vec<_> =
                std::mem::take(&mut self.runs).into_iter().flat_map(BlockRun::blocks).collect();
            blocks.sort_by_key(|block| rank(block, block.start));
            blocks.into_iter().for_each(|block| block.add_to(&mut self.runs));
        }
        self.runs.shrink_to_fit();
        self.blocks_with_data.sort_by_key(|(BlockRun { start, .. }, _)| (start.y, start.x, start.z));
    }
}

fn count_states(palettes: &[Vec<BlockState>]) -> usize {
    palettes.iter().map(Vec::len).min().unwrap_or(0)
}

impl Decode for Structure {
    fn decode(node: Node<'_>) -> Result<Self> {
        let mut unknown_blocks = Vec::new();
        let mut palette = |palette: Node<'_>| {
            palette.list(|entry| {
                Ok(saved_block_state(entry.tag(), entry.profile()).unwrap_or_else(|name| {
                    unknown_blocks.push(name.to_owned());
                    BlockState::AIR
                }))
            })
        };
        let palettes = match node.optional_with("palettes", |palettes| palettes.list(&mut palette))? {
            Some(palettes) if !palettes.is_empty() => palettes,
            _ => vec![node.optional_with("palette", &mut palette)?.unwrap_or_default()],
        };
        let states = count_states(&palettes);
        let (mut runs, mut blocks_with_data) = (Vec::new(), Vec::new());
        let mut add_block = |node: Node<'_>| {
            let block = BlockRun::decode(node, states)?;
            match node.optional("nbt")? {
                Some(nbt) => blocks_with_data.push((block, nbt)),
                None => block.add_to(&mut runs),
            }
            Ok(())
        };
        node.optional_with("blocks", |blocks| blocks.list(&mut add_block))?;
        let entities: Vec<Option<StructureEntity>> = node
            .optional_with("entities", |entities| entities.list(StructureEntity::decode))?
            .unwrap_or_default();
        unknown_blocks.sort_unstable();
        unknown_blocks.dedup();
        let mut structure = Self {
            size: node.required("size")?,
            palettes,
            runs,
            blocks_with_data,
            entities: entities.into_iter().flatten().collect(),
            unknown_blocks,
        };
        if node.or("DataVersion", 0).unwrap_or(0) < node.profile().data_version() {
            let of_blocks = structure.blocks_with_data.iter_mut().map(|(_, nbt)| nbt);
            let of_entities = structure.entities.iter_mut().map(|entity| &mut entity.nbt);
            of_blocks.chain(of_entities).for_each(|nbt| upgrade_saved_data(nbt, node.profile()));
        }
        Ok(structure)
    }
}

impl BlockRun {
    fn one(start: BlockPos, state: u32) -> Self {
        Self { start, len: 1, state }
    }

    /// Each of its blocks, as a run of one.
    pub fn blocks(self) -> impl Iterator<Item = Self> {
        (0..self.len).map(move |step| Self::one(self.start.offset(0, 0, step.into()), self.state))
    }

    /// Adds a run of one after `runs`, as a part of the last if it carries that on.
    #[inline]
    fn add_to(self, runs: &mut Vec<Self>) {
        let BlockPos { x, y, z } = self.start;
        let leads_here = |last: &&mut Self| {
            (last.state, last.start.x, last.start.y) == (self.state, x, y)
                && last.start.z.checked_add(last.len.into()) == Some(z)
                && last.len < u16::MAX
        };
        match runs.last_mut().filter(leads_here) {
            Some(last) => last.len += 1,
            None => runs.push(self),
        }
    }

    fn decode(node: Node<'_>, states: usize) -> Result<Self> {
        let state = node.required_with("state", |state| {
            let index = u32::try_from(state.decode::<i32>()?).ok().filter(|&index| (index as usize) < states);
            index.ok_or_else(|| state.error(format!("the palette has only {states} entries")))
        })?;
        Ok(Self::one(node.required::<[i32; 3]>("pos")?.into(), state))
    }
}

impl StructureEntity {
    /// As in the game, an entry with no data is skipped.
    fn decode(node: Node<'_>) -> Result<Option<Self>> {
        let pos = Vec3::from(node.required::<[f64; 3]>("pos")?);
        let block_pos = node.optional::<[i32; 3]>("blockPos")?.map_or(pos.block(), BlockPos::from);
        Ok(node.optional("nbt")?.map(|nbt| Self { pos, block_pos, nbt }))
    }
}

/// How a structure is placed: flipped, then turned about the block at its origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// Where the structure's origin goes.
    pub origin: BlockPos,
    /// The flip.
    pub mirror: Mirror,
    /// The turn.
    pub rotation: TemplateRotation,
}

impl Placement {
    /// Moves a horizontal offset, given how to reflect one coordinate.
    fn orient<T>(&self, x: T, z: T, flip: fn(T) -> T) -> (T, T) {
        let (x, z) = match self.mirror {
            Mirror::None => (x, z),
            Mirror::LeftRight => (x, flip(z)),
            Mirror::FrontBack => (flip(x), z),
        };
        match self.rotation {
            TemplateRotation::None => (x, z),
            TemplateRotation::Clockwise90 => (flip(z), x),
            TemplateRotation::Clockwise180 => (flip(x), flip(z)),
            TemplateRotation::Counterclockwise90 => (z, flip(x)),
        }
    }

    /// Where a block of the structure goes.
    pub fn block_pos(&self, pos: BlockPos) -> BlockPos {
        let (x, z) = self.orient(pos.x, pos.z, i32::wrapping_neg);
        self.origin.offset(x, pos.y, z)
    }

    /// Where a point of the structure goes.
    pub fn point(&self, point: Vec3) -> Vec3 {
        let (x, z) = self.orient(point.x, point.z, |coordinate| 1.0 - coordinate);
        self.origin.corner() + Vec3::new(x, point.y, z)
    }

    /// What a block state of the structure becomes.
    pub fn state(&self, state: BlockState, profile: &'static Profile) -> BlockState {
        let blocks = profile.blocks();
        blocks.rotate(blocks.mirror(state, self.mirror.into()), self.rotation.into())
    }

    /// What the yaw of an entity of the structure becomes.
    pub fn yaw(&self, yaw: f32) -> f32 {
        let yaw = wrap_degrees(yaw);
        let mirrored = match self.mirror {
            Mirror::None => yaw,
            Mirror::LeftRight => 180.0 - yaw,
            Mirror::FrontBack => -yaw,
        };
        mirrored + 90.0 * f32::from(self.rotation as u8)
    }
}
