//! Projectiles: how they fly, and what they come to first.

mod arrow;
mod impact;
mod kinds;
mod rocket;

use dps_game::math::{Aabb, Ray, Rotation, Vec3, wrap_degrees};
use dps_world::entity::{Entity, Family};
use dps_world::{EntityId, World, vector};

pub(crate) use self::arrow::ARROW_LIFETIME;
use self::kinds::{Flight, Kind};
use super::mover::{MAX_STEP, Mover, confined};
use super::terrain::{BlockHit, Terrain};
use super::{Activity, entities_touching, hazards};
use crate::context::{Driver, Fallible, Server};
use crate::launch::heading;

/// How much larger an entity is to a projectile than its hitbox.
const HIT_MARGIN: f64 = 0.3;
/// How much of the way to its heading it turns in a tick.
const TURN: f32 = 0.2;

/// What a step comes to.
#[derive(Clone, Copy, Debug)]
enum Target {
    Block(BlockHit),
    Entity(EntityId),
}

#[derive(Clone, Copy, Debug)]
struct Hit {
    point: Vec3,
    target: Target,
}

pub(super) fn tick(server: &mut Server, driver: &mut dyn Driver, id: EntityId) -> Fallible<Activity> {
    let Some(entity) = server.world.entity(id) else { return Ok(Activity::Resting) };
    let Some(kind) = Kind::of(entity) else {
        server.note_unsupported("the flight of shulker bullets and dragon fireballs");
        return Ok(Activity::Resting);
    };
    if entity.is_set("inGround") {
        return arrow::rest(server, id);
    } else if entity.vehicle.is_some() && kind.flight != Flight::Rocket {
        return Ok(Activity::Resting);
    }
    leave_owner(server.world, id);
    match kind.flight {
        Flight::Rocket => rocket::tick(server, id)?,
        _ => fly(server, driver, id, kind)?,
    }
    Ok(Activity::Busy)
}

fn fly(server: &mut Server, driver: &mut dyn Driver, id: EntityId, kind: &Kind) -> Fallible<()> {
    let world = &*server.world;
    let Some(entity) = world.entity(id) else { return Ok(()) };
    let Mover { mut terrain, travel, .. } = Mover::new(world, entity);
    let is_wet = travel.around.water.is_some();
    let is_dragged_first = kind.flight != Flight::Arrow && world.profile().has_drag_before_flight();
    let motion = if is_dragged_first { dragged(entity, kind, is_wet) } else { entity.body.motion };
    let hit = first_hit(world, &mut terrain, id, motion);
    server.world.edit_entity(id, |entity| {
        entity.rotation = turned(entity, motion);
        (entity.body.motion, entity.body.ticks) = (motion, entity.body.ticks.wrapping_add(1));
        if hit.is_none() {
            entity.pos = confined(entity.pos + limited(motion));
            entity.body.motion = if is_dragged_first { motion } else { dragged(entity, kind, is_wet) };
        }
    });
    hazards::endure(server, id, &travel)?;
    let Some(hit) = hit else { return Ok(()) };
    impact::note_reaction(server, id, hit);
    match kind.flight {
        Flight::Arrow => arrow::strike(server, driver, id, kind, hit, is_wet),
        _ => impact::burst(server, driver, id, kind, hit),
    }
}

fn limited(motion: Vec3) -> Vec3 {
    let length = motion.length();
    if length > MAX_STEP { motion * (MAX_STEP / length) } else { motion }
}

/// Its motion after a tick's drag and gravity, in the order that its kind has in this version.
fn dragged(entity: &Entity, kind: &Kind, is_wet: bool) -> Vec3 {
    let (motion, profile) = (entity.body.motion, entity.profile());
    let drag = f64::from(if is_wet { kind.water_drag } else { kind.drag });
    if kind.flight == Flight::Powered {
        let thrust =
            entity.stored("acceleration_power").and_then(|power| Some(motion.normalized() * power.as_f64()?));
        let thrust =
            thrust.or_else(|| entity.stored("power").and_then(vector)).filter(|thrust| thrust.is_finite());
        return limited((motion + limited(thrust.unwrap_or_default())) * drag);
    }
    let gravity = if profile.has_double_gravity() { kind.gravity } else { f64::from(kind.gravity as f32) };
    let pull = Vec3::new(0.0, if entity.is_set("NoGravity") { 0.0 } else { gravity }, 0.0);
    if kind.flight == Flight::Thrown && profile.has_drag_before_flight() {
        (motion - pull) * drag
    } else {
        motion * drag - pull
    }
}

fn turned(entity: &Entity, motion: Vec3) -> Rotation {
    if motion == Vec3::ZERO {
        return entity.rotation;
    }
    let (now, goal) = (entity.rotation, heading(motion));
    let towards = |from: f32, to: f32| wrap_degrees(from + wrap_degrees(to - from) * TURN);
    if now == Rotation::ZERO {
        goal
    } else {
        Rotation::new(towards(now.yaw, goal.yaw), towards(now.pitch, goal.pitch))
    }
}

fn owner_of(world: &World, projectile: &Entity) -> Option<EntityId> {
    world.entity_by_uuid(projectile.origin()?)
}

/// Notes that it has been shot, and whether it is clear of its owner, which it can hit from then on.
fn leave_owner(world: &mut World, id: EntityId) {
    let Some(entity) = world.entity(id).filter(|it| !it.is_set("LeftOwner") || !it.is_set("HasBeenShot"))
    else {
        return;
    };
    let (start, end) = (entity.bounding_box(), entity.bounding_box().moved(entity.body.motion));
    let is_near =
        |owner: &Entity| [start, end].iter().any(|it| it.inflated(1.0).intersects(&owner.bounding_box()));
    let has_left = entity.is_set("LeftOwner")
        || !owner_of(world, entity).and_then(|id| world.entity(id)).is_some_and(is_near);
    world.edit_entity(id, |entity| {
        entity.store("HasBeenShot", true);
        entity.store("LeftOwner", has_left);
    });
}

/// The first block along a step, or an entity that comes before it.
fn first_hit(world: &World, terrain: &mut Terrain, id: EntityId, motion: Vec3) -> Option<Hit> {
    let projectile = world.entity(id)?;
    let path = Ray { start: projectile.pos, reach: limited(motion) };
    let block =
        terrain.cast(path).map(|hit| Hit { point: path.at(hit.fraction), target: Target::Block(hit) });
    let path = block.map_or(path, |hit| Ray { reach: hit.point - path.start, ..path });
    let margin = match projectile.body.ticks {
        ticks if world.profile().has_growing_hit_margin() => {
            ((f64::from(ticks) - 1.0) / 20.0).clamp(0.0, HIT_MARGIN)
        }
        _ => HIT_MARGIN,
    };
    let can_be_hit = |entity: &Entity| {
        // Two charges of a volley pass through each other.
        let is_comrade = entity.kind == projectile.kind;
        entity.is_pickable() && entity.is_alive() && entity.family() != Family::Interaction && !is_comrade
    };
    let area = Aabb::new(path.start, path.at(1.0)).inflated(margin + f64::EPSILON.sqrt());
    let near = entities_touching(world, projectile.dimension, area, can_be_hit);
    let entries = near.into_iter().filter(|&other| !spares(world, projectile, other));
    let entries = entries
        .filter_map(|other| Some((path.entry(world.entity(other)?.bounding_box().inflated(margin))?, other)));
    let nearest = entries.min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(fraction, other)| Hit { point: path.at(fraction), target: Target::Entity(other) }).or(block)
}

fn spares(world: &World, projectile: &Entity, other: EntityId) -> bool {
    let owner = owner_of(world, projectile).filter(|_| !projectile.is_set("LeftOwner"));
    owner.is_some_and(|owner| world.root_vehicle(owner) == world.root_vehicle(other))
        || projectile.is_set("DealtDamage")
        || projectile.touched.spares(other, 0)
}
