//! What takes a player off the ground besides a jump, and the triggers of its rising and falling.

use dps_game::math::Vec3;
use dps_model::advancement::Trigger;
use dps_world::entity::{Entity, Flight};
use dps_world::{EntityId, World};

use crate::context::{Fallible, Server};
use crate::progress::advancement::{Event, fire};
use crate::query::predicate::Subject;

pub(super) fn is_levitating(player: &Entity) -> bool {
    player.living().is_some_and(|living| living.effect_named("levitation").is_some())
}

/// Whether nothing but gravity holds it where it is.
pub(super) fn is_loose(player: &Entity) -> bool {
    player.vehicle.is_none() && player.player().is_some_and(|player| !player.abilities.flying)
}

/// Has Levitation lift a player who stands. It will land no lower than it began.
pub(super) fn lift(world: &mut World, id: EntityId) {
    let is_standing = |entity: &Entity| entity.player().is_some_and(|player| player.jumped_from.is_none());
    if world.entity(id).is_some_and(|entity| is_levitating(entity) && is_standing(entity) && is_loose(entity))
    {
        world.edit_entity(id, |entity| {
            let height = entity.pos.y;
            entity.player_mut().map(|player| (player.on_ground, player.jumped_from) = (false, Some(height)))
        });
    }
}

/// Has a gust throw a player, who then lands wherever it meets the ground.
pub(super) fn throw(world: &mut World, id: EntityId, push: Vec3, cause: Option<EntityId>) {
    if push == Vec3::ZERO || !world.entity(id).is_some_and(is_loose) {
        return;
    }
    let cause = cause.and_then(|cause| world.entity(cause)).map(|cause| cause.clone().into());
    world.edit_entity(id, |entity| {
        entity.body.motion = entity.body.motion + push;
        let pos = entity.pos;
        entity.player_mut().map(|player| {
            (player.on_ground, player.jumped_from) = (false, Some(f64::NEG_INFINITY));
            player.flight.gust = Some((pos, cause));
        })
    });
}

/// The part of a fall that hurts. After a player's wind charge, that is only what lies below the place of the gust.
pub(super) fn harmful_part(entity: &Entity, distance: f64) -> f64 {
    match entity.player().and_then(|player| player.flight.gust.as_ref()) {
        Some((start, Some(cause))) if cause.type_id().path() == "wind_charge" => {
            distance.min(start.y - entity.pos.y)
        }
        _ => distance,
    }
}

/// Fires the triggers that follow from a player's step.
pub(super) fn follow(server: &mut Server, id: EntityId) -> Fallible<()> {
    let Some((entity, player)) = server.world.entity(id).and_then(|it| Some((it, it.player()?))) else {
        return Ok(());
    };
    let (before, now, is_airborne) =
        (player.flight.clone(), server.world.game_time(), player.jumped_from.is_some());
    let is_falling = is_airborne && entity.body.fall_distance > 0.0;
    let after = Flight {
        fall_start: is_falling.then(|| before.fall_start.unwrap_or(entity.pos)),
        levitation_start: is_levitating(entity).then(|| before.levitation_start.unwrap_or((entity.pos, now))),
        gust: before.gust.clone().filter(|_| is_airborne),
    };
    let is_alive = entity.is_alive();
    if after != before {
        server
            .world
            .edit_entity(id, |entity| entity.player_mut().map(|player| player.flight = after.clone()));
    }
    let from = |start, trigger| Event { start: Some(start), ..Event::new(trigger) };
    match (before.fall_start, after.fall_start, &after.gust) {
        (None, Some(top), Some((start, cause))) if start.y <= top.y => {
            let entity = cause.as_deref().map(Subject::StandIn);
            fire(server, id, &Event { entity, ..from(*start, Trigger::FallAfterExplosion) })?;
        }
        (Some(start), None, _) if is_alive => fire(server, id, &from(start, Trigger::FallFromHeight))?,
        _ => {}
    }
    after.levitation_start.map_or(Ok(()), |(start, since)| {
        fire(server, id, &Event { duration: (now - since) as i32, ..from(start, Trigger::Levitation) })
    })
}
