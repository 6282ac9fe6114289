//! How mobs and armour stands fall and slide, and how a player's jump rises and lands.

use dps_game::math::{Axis, Vec3};
use dps_game::{Id, Registry};
use dps_world::entity::{CommonAttribute, Entity, Family};
use dps_world::{EntityId, World};

use super::mover::{Landing, Mover, Travel};
use super::{Activity, airborne, crowding, explosives, hazards};
use crate::combat;
use crate::context::{DamageSource, Fallible, Server};

const GRAVITY: f64 = 0.08;
const SLOW_FALLING_GRAVITY: f64 = 0.01;
const SIDEWAYS_DRAG: f32 = 0.91;
const VERTICAL_DRAG: f32 = 0.98;
const WATER_DRAG: f64 = 0.8_f32 as f64;
const LAVA_DRAG: f64 = 0.5;
/// What is left each tick of the motion of a mob with `NoAI`, which never moves.
const IDLE_DRAG: f64 = 0.98;
/// A part of its motion that is slower than this stops.
const SLOWEST: f64 = 0.003;
const CLIMBING_SPEED: f64 = 0.15_f32 as f64;
const SAFE_FALL: f64 = 3.0;

pub(super) fn tick(server: &mut Server, id: EntityId) -> Fallible<Activity> {
    let world = &*server.world;
    let Some(entity) = world.entity(id) else { return Ok(Activity::Resting) };
    let is_stand = entity.family() == Family::ArmorStand;
    if is_stand && entity.is_set("Marker") {
        return Ok(Activity::Resting);
    }
    let (mut mover, is_lit) = (Mover::new(world, entity), entity.is_set("ignited"));
    let is_held = entity.vehicle.is_some() || (is_stand && entity.is_set("NoGravity"));
    // One that flies does not think either, so it stays where it is.
    if entity.is_set("NoAI") || entity.is_set("immovable") || entity.flies() {
        *mover.motion() = stilled(entity.body.motion * IDLE_DRAG);
    } else if !is_held {
        travel(world, &mut mover);
    }
    let travel = mover.travel;
    let has_moved = travel.commit(server.world, id);
    if let Some(landing) = travel.landing {
        take_fall(server, id, landing)?;
    }
    let is_beset = hazards::endure(server, id, &travel)?;
    if is_lit {
        explosives::swell(server, id)?;
    }
    Ok(Activity::of(has_moved || is_beset || is_lit))
}

/// A player goes where its client takes it, which here is nowhere but through the air until it lands.
pub(super) fn tick_player(server: &mut Server, id: EntityId) -> Fallible<Activity> {
    airborne::lift(server.world, id);
    let world = &*server.world;
    let Some(entity) = world.entity(id).filter(|entity| entity.is_alive() && !entity.is_spectator()) else {
        return Ok(Activity::Busy);
    };
    let mut mover = Mover::new(world, entity);
    let jump = entity.player().and_then(|player| player.jumped_from);
    if jump.is_some() {
        travel(world, &mut mover);
    } else {
        mover.stand();
    }
    let (is_hovering, is_levitating) =
        (jump.is_none() && hovers(&mut mover), airborne::is_levitating(entity));
    let mut travel = mover.travel;
    if let Some(height) = jump {
        let has_landed = !is_levitating && (travel.body.on_ground || travel.pos.y <= height);
        continue_jump(server.world, id, &mut travel, has_landed.then_some(height));
    }
    if is_hovering {
        server.note_ambient("the fall of a dummy that is put in the air");
    }
    if let Some(landing) = travel.landing {
        take_fall(server, id, landing)?;
    }
    airborne::follow(server, id)?;
    crowding::note_push(server, id);
    hazards::endure(server, id, &travel).map(|_| Activity::Busy)
}

/// Whether it is a dummy with nothing to stand on.
fn hovers(mover: &mut Mover) -> bool {
    mover.entity.player().is_some_and(|player| player.is_dummy())
        && airborne::is_loose(mover.entity)
        && !mover.entity.is_set("NoGravity")
        && mover.attribute(CommonAttribute::Gravity) != Some(0.0)
        && mover.terrain.clip(mover.hitbox(), Axis::Y, -SLOWEST).1.is_none()
}

/// `landing` is the least height at which it ends, if it does.
fn continue_jump(world: &mut World, id: EntityId, travel: &mut Travel, landing: Option<f64>) {
    if let Some(height) = landing {
        travel.pos.y = travel.pos.y.max(height);
        (travel.body.motion, travel.body.fall_distance) = (Vec3::ZERO, 0.0);
        world.edit_entity(id, |entity| {
            entity.player_mut().map(|it| (it.on_ground, it.jumped_from) = (true, None))
        });
    }
    travel.commit(world, id);
}

fn stilled(motion: Vec3) -> Vec3 {
    motion.to_array().map(|part| if part.abs() < SLOWEST { 0.0 } else { part }).into()
}

fn effect_level(entity: &Entity, name: &str) -> Option<f64> {
    entity.living()?.effect_named(name).map(|effect| f64::from(effect.amplifier) + 1.0)
}

fn travel(world: &World, mover: &mut Mover) {
    *mover.motion() = stilled(mover.travel.body.motion);
    let mut gravity = mover.gravity(mover.attribute(CommonAttribute::Gravity).unwrap_or(GRAVITY));
    let levitation = effect_level(mover.entity, "levitation");
    let falls_slowly = effect_level(mover.entity, "slow_falling").is_some();
    if falls_slowly && mover.motion().y <= 0.0 {
        gravity = gravity.min(SLOW_FALLING_GRAVITY);
    }
    if falls_slowly || levitation.is_some() {
        mover.travel.body.fall_distance = 0.0;
    }
    let around = &mover.travel.around;
    let fluid = around.water.map(|_| (WATER_DRAG, 16.0)).or(around.lava.map(|_| (LAVA_DRAG, 4.0)));
    if let Some((drag, buoyancy)) = fluid {
        mover.advance();
        *mover.motion() = mover.travel.body.motion * drag - Vec3::new(0.0, gravity / buoyancy, 0.0);
        return;
    }
    let friction = mover
        .friction()
        .map_or(1.0, |friction| modified(friction, mover.attribute(CommonAttribute::FrictionModifier)));
    if is_climbing(world, mover) {
        let Vec3 { x, y, z } = mover.travel.body.motion;
        let [x, z] = [x, z].map(|part| part.clamp(-CLIMBING_SPEED, CLIMBING_SPEED));
        (mover.travel.body.motion, mover.travel.body.fall_distance) =
            (Vec3::new(x, y.max(-CLIMBING_SPEED), z), 0.0);
    }
    mover.advance();
    let air = mover.attribute(CommonAttribute::AirDragModifier);
    let (sideways, motion) = (f64::from(friction * modified(SIDEWAYS_DRAG, air)), mover.motion());
    motion.y += levitation.map_or(-gravity, |level| (0.05 * level - motion.y) * 0.2);
    *motion = motion.scaled(Vec3::new(sideways, modified(VERTICAL_DRAG, air).into(), sideways));
}

/// A factor that keeps a share of the speed, once an attribute has scaled what it takes away.
fn modified(factor: f32, modifier: Option<f64>) -> f32 {
    let modifier = modifier.filter(|&modifier| modifier != 1.0);
    modifier.map_or(factor, |modifier| (1.0 - (1.0 - factor) * modifier as f32).clamp(0.0, 1.0))
}

fn is_climbing(world: &World, mover: &Mover) -> bool {
    let at_feet = mover.travel.around.blocks.iter().find(|(pos, _)| *pos == mover.travel.pos.block());
    at_feet.is_some_and(|&(_, state)| {
        let climbable = world.registries().tag(Registry::Block, &Id::minecraft("climbable"));
        climbable.is_some_and(|blocks| blocks.contains_block(mover.terrain.blocks.block_of(state)))
    })
}

fn take_fall(server: &mut Server, id: EntityId, Landing { distance, surface }: Landing) -> Fallible<()> {
    let Some(entity) = server.world.entity(id) else { return Ok(()) };
    let attribute = |name| entity.living()?.attributes.value_of(name);
    let safe = attribute("safe_fall_distance")
        .unwrap_or_else(|| SAFE_FALL + effect_level(entity, "jump_boost").unwrap_or(0.0));
    let excess =
        airborne::harmful_part(entity, distance) * surface.fall_distance_factor + surface.extra_fall - safe;
    let factor = surface.fall_damage_factor * attribute("fall_damage_multiplier").unwrap_or(1.0);
    let damage = if server.profile().has_landing_step_in_falls() {
        ((excess + 1e-6) * factor).floor() as f32
    } else {
        ((excess * factor) as f32).ceil()
    };
    if damage > 0.0 && entity.family() != Family::ArmorStand {
        let kind = if surface.extra_fall > 0.0 { "stalagmite" } else { "fall" };
        combat::hurt(server, id, damage, &DamageSource::vanilla(kind))?;
    }
    Ok(())
}
