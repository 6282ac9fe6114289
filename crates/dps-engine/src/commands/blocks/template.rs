//! Placing a structure template.

use dps_diagnostic::{DiagnosticCode, Fault};
use dps_game::math::{BlockPos, Direction};
use dps_game::random::{Lcg, Random};
use dps_game::{BlockState, Blocks, Id};
use dps_model::structure::{BlockRun, Placement, Structure, StructureEntity};
use dps_nbt::{Compound, List, Tag};
use dps_rules::blocks::{Survey, finish_loading};
use dps_rules::context::{Failure, Fallible, Server, count};
use dps_rules::query::text;
use dps_world::block_entity::BlockEntity;
use dps_world::{BlockBox, DimensionId, World};

/// The horizontal directions by their yaw in quarter turns, which is how a painting saves its own.
const BY_QUARTER_TURN: [Direction; 4] =
    [Direction::South, Direction::West, Direction::North, Direction::East];

/// How far from its origin a template's blocks are updated.
const MAX_UPDATED_SIDE: i32 = 1024;

/// Leaves out some of a template's blocks.
#[derive(Debug)]
pub(super) struct Decay {
    /// The chance that a block stays.
    pub(super) integrity: f32,
    pub(super) random: Lcg,
}

/// Places a whole template with its entities, exactly as it was saved, and gives its size before any rotation.
pub(crate) fn place_template(
    server: &mut Server,
    dimension: DimensionId,
    id: &Id,
    placement: Placement,
) -> Fallible<[i32; 3]> {
    place_decayed(server, dimension, id, placement, None, true)
}

pub(super) fn place_decayed(
    server: &mut Server,
    dimension: DimensionId,
    id: &Id,
    placement: Placement,
    decay: Option<Decay>,
    is_strict: bool,
) -> Fallible<[i32; 3]> {
    let template = server.resources.template(id)?;
    if template.size.iter().any(|&length| length < 1)
        || template.runs.is_empty() && template.blocks_with_data.is_empty() && template.entities.is_empty()
    {
        return Err(Failure::error(format_args!("the structure template `{id}` is empty")));
    }
    for name in &template.unknown_blocks {
        let message =
            format_args!("`{id}` has the block `{name}`, which this version lacks, so air is placed");
        server.warn(Fault::new(DiagnosticCode::UnknownResource, message));
    }
    let survey =
        if is_strict { None } else { Survey::take(server.world, dimension, area_of(template, placement)) };
    place_blocks(server, dimension, template, placement, decay);
    survey.map_or(Ok(()), |survey| survey.update_all(server))?;
    template.entities.iter().for_each(|entity| place_entity(server, dimension, entity, placement));
    Ok(template.size)
}

/// The box that a template covers, whose size a file may overstate.
fn area_of(template: &Structure, placement: Placement) -> BlockBox {
    let far = BlockPos::from(template.size.map(|length| length.min(MAX_UPDATED_SIDE) - 1));
    BlockBox::new(placement.block_pos(BlockPos::ZERO), placement.block_pos(far))
}

fn place_blocks(
    server: &mut Server,
    dimension: DimensionId,
    template: &Structure,
    placement: Placement,
    mut decay: Option<Decay>,
) {
    let choices = count(template.palettes.len());
    let choice = match &mut decay {
        Some(decay) => decay.random.next_int_below(choices),
        None => Lcg::new(position_seed(placement.origin)).next_int_below(choices),
    };
    let Some(palette) = template.palettes.get(choice as usize) else { return };
    let palette: Vec<_> = palette.iter().map(|&state| placement.state(state, server.profile())).collect();
    let (blocks, south) = (server.profile().blocks(), turned_step(Direction::South, placement));
    let way = Direction::ALL.into_iter().find(|way| way.step() == south).unwrap_or(Direction::South);
    let place = |world: &mut World, run: BlockRun| {
        let (start, state) = (placement.block_pos(run.start), palette[run.state as usize]);
        world.replace_line(dimension, start, way, run.len.into(), |old| keeping_water(blocks, old, state));
    };
    let is_whole = decay.is_none();
    let mut stays = || !decay.as_mut().is_some_and(|decay| decay.random.next_float() > decay.integrity);
    for &run in &template.runs {
        if is_whole {
            place(server.world, run);
        } else {
            run.blocks().filter(|_| stays()).for_each(|block| place(server.world, block));
        }
    }
    for (block, nbt) in template.blocks_with_data.iter().filter(|_| stays()) {
        let pos = placement.block_pos(block.start);
        let state = keeping_water(blocks, server.world.block(dimension, pos), palette[block.state as usize]);
        server.world.set_block(dimension, pos, state);
        load_block_entity(server, dimension, pos, state, nbt);
    }
}

/// What a step in a direction of the structure becomes.
fn turned_step(direction: Direction, placement: Placement) -> BlockPos {
    Placement { origin: BlockPos::ZERO, ..placement }.block_pos(direction.step())
}

/// The seed that the game derives from a position.
fn position_seed(BlockPos { x, y, z }: BlockPos) -> i64 {
    let mixed = i64::from(x.wrapping_mul(3_129_871)) ^ (i64::from(z) * 116_129_781) ^ i64::from(y);
    mixed.wrapping_mul(mixed.wrapping_mul(42_317_861).wrapping_add(11)) >> 16
}

/// A block that can hold water takes up the still water that it replaces.
#[inline]
fn keeping_water(blocks: &Blocks, old: BlockState, state: BlockState) -> BlockState {
    if old == BlockState::AIR || old == state { state } else { flooded(blocks, old, state) }
}

fn flooded(blocks: &Blocks, old: BlockState, state: BlockState) -> BlockState {
    let is_still_water = || {
        blocks.value(old, "waterlogged") == Some("true")
            || blocks.id(blocks.block_of(old)).path() == "water" && blocks.value(old, "level") == Some("0")
    };
    if !is_still_water() || blocks.value(state, "type") == Some("double") {
        return state;
    }
    blocks.with(state, "waterlogged", "true").unwrap_or(state)
}

fn load_block_entity(
    server: &mut Server,
    dimension: DimensionId,
    pos: BlockPos,
    state: BlockState,
    nbt: &Compound,
) {
    let Some(mut loaded) = BlockEntity::new(server.profile(), state) else { return };
    let dropped = loaded.load(nbt, server.registries());
    server.warn_of_dropped(dropped);
    if loaded.loot_table().is_some() {
        loaded.store("LootTableSeed", server.world.random().next_long());
    }
    if let Some(placed) = server.world.block_entity_mut(dimension, pos) {
        *placed = loaded;
        finish_loading(server, dimension, pos);
    }
}

fn place_entity(server: &mut Server, dimension: DimensionId, entity: &StructureEntity, placement: Placement) {
    let mut nbt = entity.nbt.clone();
    forget_uuids(&mut nbt);
    let rotation = nbt.get("Rotation").and_then(Tag::as_list);
    let [yaw, pitch] =
        [0, 1].map(|index| rotation.and_then(|angles| angles.get(index)?.as_f32()).unwrap_or(0.0));
    nbt.insert("Rotation", [placement.yaw(yaw), pitch].into_iter().map(Tag::from).collect::<List>());
    let pos = if turn_hanging(&mut nbt, placement) {
        placement.block_pos(entity.block_pos).center()
    } else {
        placement.point(entity.pos)
    };
    nbt.insert("Pos", pos.to_array().into_iter().map(Tag::from).collect::<List>());
    match server.world.load_entity(&nbt, dimension) {
        Ok(summoned) => {
            server.warn_of_dropped(summoned.dropped);
            text::resolve_display(server, summoned.id);
        }
        Err(error) => {
            let message = format_args!("an entity of the structure is left out: {error}");
            server.warn(Fault::new(DiagnosticCode::CommandFailed, message));
        }
    }
}

/// Each placing makes new entities. NBT's own limit on depth bounds the recursion.
fn forget_uuids(nbt: &mut Compound) {
    nbt.remove("UUID");
    if let Some(passengers) = nbt.get_mut("Passengers").and_then(Tag::as_list_mut) {
        passengers.iter_mut().filter_map(Tag::as_compound_mut).for_each(forget_uuids);
    }
}

/// Turns an item frame or a painting and frees it from the block it was saved in. False for any other entity.
fn turn_hanging(nbt: &mut Compound, placement: Placement) -> bool {
    let kind = nbt.get("id").and_then(Tag::as_str).and_then(|id| Id::parse(id).ok());
    let (key, directions): (_, &[Direction]) = match kind.as_ref().and_then(Id::vanilla_path) {
        Some("item_frame" | "glow_item_frame") => ("Facing", &Direction::ALL),
        Some("painting") => ("facing", &BY_QUARTER_TURN),
        _ => return false,
    };
    let saved = nbt.get(key).and_then(Tag::as_i32).unwrap_or(0).unsigned_abs() as usize;
    let step = turned_step(directions[saved % directions.len()], placement);
    if let Some(turned) = directions.iter().position(|direction| direction.step() == step) {
        nbt.insert(key, turned as i8);
    }
    nbt.retain(|key, _| !matches!(&**key, "block_pos" | "TileX" | "TileY" | "TileZ"));
    true
}
