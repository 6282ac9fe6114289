//! What a block state does to entities and light. Decoded on first use, as most packs never ask.

use super::{BlockState, Blocks};
use crate::math::{Aabb, BlockPos, Vec3};
use crate::table::value;

const TABLE: &str = include_str!("../../tables/block_physics.tsv");
const SHAPES: &str = include_str!("../../tables/shapes.tsv");

/// One box of a block's shape, in blocks from its lowest corner. A fence's reaches above 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ShapeBox {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

impl ShapeBox {
    /// The whole block.
    pub const FULL: ShapeBox = ShapeBox { min: [0.0; 3], max: [1.0; 3] };

    /// The space that it takes up when its block is at `pos`.
    #[inline]
    pub fn at(&self, pos: BlockPos) -> Aabb {
        Aabb { min: pos.corner() + Vec3::from(self.min), max: pos.corner() + Vec3::from(self.max) }
    }

    /// Reads six numbers in sixteenths of a block.
    fn decode(field: &str) -> ShapeBox {
        let numbers: Vec<f64> = field.split(',').map(|number| value::<f64>(number) / 16.0).collect();
        ShapeBox { min: [numbers[0], numbers[1], numbers[2]], max: [numbers[3], numbers[4], numbers[5]] }
    }
}

/// The shapes, and a column per fact with an entry for each state.
#[derive(Debug, Default)]
pub(super) struct Physics {
    shapes: Vec<Vec<ShapeBox>>,
    collision_shape: Vec<u16>,
    light_emission: Vec<u16>,
    opacity: Vec<u16>,
}

impl Physics {
    fn decode(blocks: &Blocks) -> Physics {
        let mut physics = Physics::default();
        for mut row in blocks.data.rows(SHAPES) {
            let _number = row.text();
            physics.shapes.push(row.text().split_ascii_whitespace().map(ShapeBox::decode).collect());
        }
        for (block, mut row) in blocks.entries.iter().zip(blocks.data.rows(TABLE)) {
            let _name = row.text();
            for column in [&mut physics.collision_shape, &mut physics.light_emission, &mut physics.opacity] {
                column.extend(decode_runs(row.text()).iter().cycle().take(block.state_count.into()));
            }
        }
        physics
    }
}

/// Expands `7*2 3` to `7, 7, 3`. The pattern repeats until every state of the block has a value.
fn decode_runs(field: &str) -> Vec<u16> {
    let runs = field.split(' ').map(|run| run.split_once('*').unwrap_or((run, "1")));
    runs.flat_map(|(number, count)| std::iter::repeat_n(value(number), value(count))).collect()
}

impl Blocks {
    /// The boxes that entities collide with; none for a block that they pass through.
    #[inline]
    pub fn collision_boxes(&self, state: BlockState) -> &[ShapeBox] {
        let physics = self.physics();
        &physics.shapes[usize::from(physics.collision_shape[state.index()])]
    }

    /// Whether entities collide with the whole block.
    pub fn is_full_cube(&self, state: BlockState) -> bool {
        self.collision_boxes(state) == [ShapeBox::FULL]
    }

    /// The block light that the state gives off, from 0 to 15.
    pub fn light_emission(&self, state: BlockState) -> u8 {
        self.physics().light_emission[state.index()] as u8
    }

    /// How much light the state absorbs, from 0 (glass) to 15 (stone).
    pub fn opacity(&self, state: BlockState) -> u8 {
        self.physics().opacity[state.index()] as u8
    }

    #[inline]
    fn physics(&self) -> &Physics {
        self.physics.get_or_init(|| Physics::decode(self))
    }
}
