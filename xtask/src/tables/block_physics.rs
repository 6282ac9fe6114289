//! The collision shape, light and opacity of each block state.
//!
//! Only minecraft_data has light and opacity per state. A block of an older release takes them from there if it still
//! has the same properties, and otherwise has its default state's in every state.

use std::collections::BTreeMap;

use anyhow::Result;
use dps_game::DataSet;
use indexmap::IndexSet;

use super::blocks::{self, Block};
use crate::data_set::PerDataSet;
use crate::sources::minecraft_data::{self, Sections};
use crate::sources::prismarine::{self, CollisionShapes, ShapeIds};
use crate::table::{Table, row, words};

/// What minecraft_data says of a block, per state.
struct DetailedBlock {
    block: Block,
    light: Vec<usize>,
    /// Collision shapes and opacities; `None` if the shape depends on the block's place or neighbours.
    bounds: Option<(Vec<String>, Vec<usize>)>,
}

pub(super) fn tables(blocks: &PerDataSet<Vec<Block>>) -> Result<[Table; 2]> {
    let detailed =
        PerDataSet::pinned(minecraft_data::version, |version| detailed_blocks(&Sections::load(version)?))?;
    // Shapes are numbered from the oldest data set on, so that a new one only adds numbers at the end.
    let mut shapes = IndexSet::new();
    let (mut physics, mut shape_rows) = (BTreeMap::new(), BTreeMap::new());
    for &data in DataSet::ALL {
        physics.insert(data, rows(data, &blocks[data], &detailed[data], &mut shapes)?);
        shape_rows.insert(
            data,
            Vec::from_iter(shapes.iter().enumerate().map(|(number, shape)| row![number, shape])),
        );
    }
    let columns = "block, then per state (value*count; the pattern repeats): shape, light, opacity";
    Ok([
        Table::new("block_physics", columns).with_rows(|data| Ok(physics[&data].clone()))?,
        Table::new("shapes", "number, boxes in sixteenths of a block")
            .with_rows(|data| Ok(shape_rows[&data].clone()))?,
    ])
}

/// The row of each block. A shape's number is its index in `shapes`, which gains those that it lacks.
fn rows(
    data: DataSet,
    blocks: &[Block],
    detailed: &BTreeMap<String, DetailedBlock>,
    shapes: &mut IndexSet<String>,
) -> Result<Vec<String>> {
    let collisions: CollisionShapes = prismarine::load(data, "blockCollisionShapes")?;
    let plain: Vec<prismarine::Block> = prismarine::load(data, "blocks")?;
    let plain: BTreeMap<_, _> = plain.iter().map(|block| (&block.name, block)).collect();
    let rows = blocks.iter().map(|block| {
        let same = detailed.get(&block.name).filter(|other| other.block.properties == block.properties);
        let bounds = same.and_then(|same| same.bounds.as_ref());
        let (light, opacity) =
            plain.get(&block.name).map_or((0, 0), |plain| (plain.emit_light, plain.filter_light));
        let own_shapes = match bounds {
            Some((shapes, _)) if minecraft_data::describes(data) => shapes.clone(),
            _ => collision_shapes(&collisions, block, blocks),
        };
        row![
            block.name,
            runs(&own_shapes.into_iter().map(|shape| shapes.insert_full(shape).0).collect::<Vec<_>>()),
            same.map_or(light.to_string(), |same| runs(&same.light)),
            bounds.map_or(opacity.to_string(), |(_, opacities)| runs(opacities)),
        ]
    });
    Ok(rows.collect())
}

/// A block's shapes in minecraft-data. A block too new for it takes those of one with the same properties.
fn collision_shapes(collisions: &CollisionShapes, block: &Block, all: &[Block]) -> Vec<String> {
    let mut alike = all.iter().filter(|other| other.properties == block.properties);
    let ids = collisions
        .blocks
        .get(&block.name)
        .or_else(|| alike.find_map(|other| collisions.blocks.get(&other.name)));
    let ids = match ids {
        Some(ShapeIds::Shared(id)) => std::slice::from_ref(id),
        Some(ShapeIds::PerState(ids)) => ids,
        None => return vec![String::new()],
    };
    ids.iter().map(|id| shape_text(collisions.shapes[id].as_flattened())).collect()
}

fn detailed_blocks(sections: &Sections) -> Result<BTreeMap<String, DetailedBlock>> {
    const COLLISION_SHAPE: usize = 4;
    let doubles = sections.doubles("float64_table")?;
    let shape = |numbers: &Vec<usize>| shape_text(&numbers.iter().map(|&at| doubles[at]).collect::<Vec<_>>());
    let shapes: Vec<String> = sections.lists("shape_table")?.iter().map(shape).collect();
    let bounds = sections.lists("block_state_static_bounds_table")?;
    let patterns = sections.lists("block_state_static_bounds_map")?;
    let mut light = sections.numbers("block_state_luminance")?.into_iter();
    let blocks =
        blocks::from_sections(sections)?.into_iter().zip(sections.numbers("block_state_static_bounds")?);
    let describe = |(block, pattern): (Block, usize)| {
        let states = patterns[pattern].iter().map(|&index| &bounds[index]);
        let is_static = states.len() > 0 && states.clone().all(|state| !state.is_empty());
        let bounds = is_static
            .then(|| states.map(|state| (shapes[state[COLLISION_SHAPE]].clone(), state[0] >> 4)).unzip());
        let light = light.by_ref().take(block.state_count()).collect();
        (block.name.clone(), DetailedBlock { block, light, bounds })
    };
    Ok(blocks.map(describe).collect())
}

/// Boxes of six coordinates each, in sixteenths of a block.
fn shape_text(coordinates: &[f64]) -> String {
    let sixteenths = |coordinate: &f64| ((coordinate * 16.0 * 1e6).round() / 1e6).to_string();
    words(coordinates.chunks(6).map(|corners| corners.iter().map(sixteenths).collect::<Vec<_>>().join(",")))
}

/// The shortest pattern whose repetition gives the values, with its runs written `value*count`.
fn runs(values: &[usize]) -> String {
    let repeats = |&period: &usize| values.iter().zip(&values[period..]).all(|(first, later)| first == later);
    let period = (1..values.len()).find(repeats).unwrap_or(values.len());
    words(values[..period].chunk_by(|first, second| first == second).map(|run| match run.len() {
        1 => run[0].to_string(),
        count => format!("{}*{count}", run[0]),
    }))
}
