//! Item frames and paintings, which drop if they have no wall or no room.

use dps_game::math::BlockPos;
use dps_world::entity::Entity;
use dps_world::{EntityId, World};

use super::terrain::Terrain;
use super::{Activity, entities_touching};
use crate::combat;
use crate::context::{Fallible, Server};
use crate::query::Block;

/// The game looks this often. Here one that has lost its hold always has the whole of that time.
const CHECK_PERIOD: u32 = 101;

/// How far behind its own box an entity feels for its wall.
const WALL_DEPTH: f64 = 0.5;
const MARGIN: f64 = 1e-7;

pub(super) fn tick(server: &mut Server, id: EntityId) -> Fallible<Activity> {
    let Some(entity) = server.world.entity(id) else { return Ok(Activity::Resting) };
    let loose_for = if holds(server.world, entity) { 0 } else { entity.body.ticks + 1 };
    if loose_for >= CHECK_PERIOD {
        combat::break_off(server.world, id);
    } else if loose_for != entity.body.ticks {
        server.world.edit_entity(id, |entity| entity.body.ticks = loose_for);
    }
    Ok(Activity::of(loose_for > 0))
}

fn holds(world: &World, entity: &Entity) -> bool {
    let Some(facing) = entity.facing().filter(|_| !entity.is_set("Fixed")) else { return true };
    let (hitbox, mut terrain) =
        (entity.bounding_box().inflated(-MARGIN), Terrain::new(world, entity.dimension));
    let wall = hitbox.moved(facing.opposite().step().corner() * WALL_DEPTH);
    let (min, max) = (wall.min.block(), wall.max.block());
    let columns = (min.x..=max.x).flat_map(|x| (min.z..=max.z).map(move |z| (x, z)));
    let is_backed =
        columns.flat_map(|(x, z)| (min.y..=max.y).map(move |y| BlockPos::new(x, y, z))).all(|pos| {
            let block = Block::new(world, world.block(entity.dimension, pos));
            block.is_solid(world) || block.is_among("repeater comparator")
        });
    let is_rival = |other: &Entity| other.uuid != entity.uuid && other.facing() == Some(facing);
    let around = terrain.survey(hitbox);
    is_backed
        && !terrain.is_embedded(hitbox, &around)
        && entities_touching(world, entity.dimension, hitbox, is_rival).is_empty()
}
