//! Entities do not push or stop one another here. This says so where the game would have them do it.
//!
//! Mobs that think, boats and minecarts are gaps already, and the other entities cannot be pushed.

use dps_world::entity::{Entity, Family};
use dps_world::{CollisionRule, EntityId, World};

use super::entities_touching;
use crate::context::Server;

/// Two that are nearer than this along both axes have no direction in which to part.
const LEAST_OFFSET: f64 = 0.01;

/// Notes the gap if a player overlaps something that would push it.
pub(super) fn note_push(server: &mut Server, id: EntityId) {
    let world = &*server.world;
    let Some(player) = world.entity(id).filter(|it| it.vehicle.is_none() && jostles(world, it)) else {
        return;
    };
    let would_push = |other: &Entity| {
        let offset = other.pos - player.pos;
        jostles(world, other)
            && other.vehicle != Some(id)
            && offset.x.abs().max(offset.z.abs()) >= LEAST_OFFSET
    };
    if !entities_touching(world, player.dimension, player.bounding_box(), would_push).is_empty() {
        server.note_ambient("how entities push one another");
    }
}

/// Notes the gap if a mob is one that others collide with, as with a block.
pub(crate) fn note_solid(server: &mut Server, id: EntityId) {
    let is_solid =
        |mob: &Entity| mob.info().is_mob && matches!(mob.type_id().path(), "shulker" | "happy_ghast");
    if server.world.entity(id).is_some_and(is_solid) {
        server.note_ambient("colliding with a shulker or a happy ghast");
    }
}

fn jostles(world: &World, entity: &Entity) -> bool {
    let rule = || world.team_of(entity.holder).and_then(|team| team.options.collision_rule);
    entity.living().is_some()
        && entity.is_alive()
        && entity.family() != Family::ArmorStand
        && entity.type_id().path() != "bat"
        && rule() != Some(CollisionRule::Never)
}
