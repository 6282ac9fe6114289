//! Blocks, their properties, and a dense number for each of their states.

mod physics;
mod transform;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use self::physics::Physics;
pub use self::physics::ShapeBox;
pub use self::transform::{Mirror, QuarterTurns};
use crate::id_list::{dense_id, indexed_table};
use crate::table::pair;
use crate::{DataSet, Id, IdList, Profile};

const TABLE: &str = include_str!("../../tables/blocks.tsv");

dense_id! {
    /// A kind of block.
    BlockId
}

dense_id! {
    /// A block with a value for each of its properties.
    BlockState
}

impl BlockId {
    /// `minecraft:air`, in every profile.
    pub const AIR: BlockId = BlockId(0);
}

impl BlockState {
    /// `minecraft:air`, in every profile.
    pub const AIR: BlockState = BlockState(0);
}

impl Default for BlockState {
    fn default() -> BlockState {
        BlockState::AIR
    }
}

/// A property of a block, such as `facing`.
#[derive(Debug, PartialEq, Eq)]
pub struct Property {
    pub name: &'static str,
    /// The values in the game's order.
    pub values: Vec<&'static str>,
    /// How far apart two states are that differ by one step in this property alone.
    stride: u16,
}

impl Property {
    /// The position of a value in `values`.
    pub fn value_index(&self, value: &str) -> Option<usize> {
        self.values.iter().position(|&known| known == value)
    }

    fn decode_all(field: &'static str) -> Arc<[Property]> {
        let mut properties = Vec::new();
        let mut stride = 1;
        for (name, values) in field.split_ascii_whitespace().rev().map(pair) {
            let values: Vec<_> = values.split(',').collect();
            let count = values.len() as u16;
            properties.push(Property { name, values, stride });
            stride *= count;
        }
        properties.into_iter().rev().collect()
    }
}

/// What all the states of a block share.
#[derive(Debug)]
pub struct Block {
    pub default_state: BlockState,
    /// How long it takes to break; -1 if it cannot be broken.
    pub hardness: f32,
    pub blast_resistance: f32,
    /// The type of its block entity.
    pub block_entity: Option<Id>,
    /// How many slots commands can reach in it, if it is a container.
    pub container_size: Option<u8>,
    properties: Arc<[Property]>,
    first_state: u16,
    state_count: u16,
}

impl Block {
    /// The properties, sorted by name.
    pub fn properties(&self) -> &[Property] {
        &self.properties
    }

    /// The property with this name.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    /// Every state of the block.
    pub fn states(&self) -> impl ExactSizeIterator<Item = BlockState> + use<> {
        (self.first_state..self.first_state + self.state_count).map(BlockState)
    }

    /// The position in `property.values` of the value that a state of this block has.
    pub fn value_index(&self, state: BlockState, property: &Property) -> usize {
        usize::from((state.0 - self.first_state) / property.stride) % property.values.len()
    }

    /// A state of this block with one property set to the value at `index`, which must be in range.
    pub fn with_value_index(&self, state: BlockState, property: &Property, index: usize) -> BlockState {
        let cleared = state.0 - self.value_index(state, property) as u16 * property.stride;
        BlockState(cleared + index as u16 * property.stride)
    }
}

/// Every block of a release. Index it with a [`BlockId`].
#[derive(Debug)]
pub struct Blocks {
    ids: IdList,
    entries: Vec<Block>,
    block_of_state: Vec<BlockId>,
    data: DataSet,
    physics: OnceLock<Physics>,
}

indexed_table!(Blocks, BlockId => Block);

impl Blocks {
    pub(crate) fn decode(profile: &Profile) -> Blocks {
        let mut shared_properties = FxHashMap::default();
        let mut block_of_state = Vec::new();
        let mut block = BlockId::AIR;
        let (ids, entries) = IdList::with_entries(profile.data, TABLE, |mut row| {
            let (hardness, blast_resistance) = (row.value(), row.value());
            let field = row.text();
            let properties = shared_properties.entry(field).or_insert_with(|| Property::decode_all(field));
            let state_count = properties.first().map_or(1, |first| first.stride * first.values.len() as u16);
            let first_state = block_of_state.len() as u16;
            block_of_state.resize(usize::from(first_state + state_count), block);
            block.0 += 1;
            Block {
                default_state: BlockState(first_state + row.optional_value().unwrap_or(0)),
                hardness,
                blast_resistance,
                block_entity: row.optional_text().map(Id::minecraft),
                container_size: row.optional_value(),
                properties: Arc::clone(properties),
                first_state,
                state_count,
            }
        });
        Blocks { ids, entries, block_of_state, data: profile.data, physics: OnceLock::new() }
    }

    /// How many states all the blocks have together.
    pub fn state_count(&self) -> usize {
        self.block_of_state.len()
    }

    /// The block that a state belongs to.
    #[inline]
    pub fn block_of(&self, state: BlockState) -> BlockId {
        self.block_of_state[state.index()]
    }

    /// The state that a block has when no property is given.
    pub fn default_state(&self, block: BlockId) -> BlockState {
        self[block].default_state
    }

    /// Whether the state is air, cave air or void air.
    pub fn is_air(&self, state: BlockState) -> bool {
        // The generator puts these three first, and each has one state.
        state.0 < 3
    }

    /// The value of a property, if the state's block has it.
    pub fn value(&self, state: BlockState, property: &str) -> Option<&'static str> {
        let block = &self[self.block_of(state)];
        let property = block.property(property)?;
        Some(property.values[block.value_index(state, property)])
    }

    /// Each property of a state with its value, sorted by name.
    pub fn values(&self, state: BlockState) -> impl ExactSizeIterator<Item = (&'static str, &'static str)> {
        let block = &self[self.block_of(state)];
        let properties = block.properties.iter();
        properties.map(move |property| (property.name, property.values[block.value_index(state, property)]))
    }

    /// The state with one property changed, if the block has that property and value.
    pub fn with(&self, state: BlockState, property: &str, value: &str) -> Option<BlockState> {
        let block = &self[self.block_of(state)];
        let property = block.property(property)?;
        Some(block.with_value_index(state, property, property.value_index(value)?))
    }

    /// A state as commands write it: `minecraft:oak_log[axis=y]`.
    pub fn state_text(&self, state: BlockState) -> String {
        let id = self.id(self.block_of(state));
        let values: Vec<_> = self.values(state).map(|(name, value)| format!("{name}={value}")).collect();
        if values.is_empty() { id.to_string() } else { format!("{id}[{}]", values.join(",")) }
    }
}
