//! Arrows and tridents, which stick in blocks and bounce off what they cannot hurt.

use dps_game::Id;
use dps_game::math::{Aabb, Vec3};
use dps_game::random::Random;
use dps_model::advancement::Trigger;
use dps_model::block::state_to_nbt;
use dps_model::enchantment::Hook;
use dps_model::item::ItemStack;
use dps_nbt::Tag;
use dps_world::entity::Effect;
use dps_world::{EntityId, World};

use super::kinds::{Kind, Payload};
use super::{Hit, Target, dragged, impact, limited, owner_of};
use crate::context::{Driver, Fallible, Server};
use crate::enchantment::{self, built_in};
use crate::motion::enchanted::Wielded;
use crate::motion::mover::{Mover, confined};
use crate::motion::terrain::BlockHit;
use crate::motion::{Activity, damage_from, hazards, potions};
use crate::progress::advancement::{Event, fire};

/// The `life` at which it vanishes from the ground.
pub(crate) const ARROW_LIFETIME: i32 = 1200;
/// How far it stays out of the block that it hits, and how near a shape must stay to hold it.
const BACK_OFF: f64 = 0.05_f32 as f64;
const GRIP: f64 = 0.06;
/// How far inside a block its `hit_block` effects take place.
const INSET: f64 = 1e-5;
const SHAKE_TICKS: i8 = 7;
const BURN_TICKS: i32 = 100;
/// What becomes of its motion when the damage is refused, and of a trident's after any hit.
const ARROW_BOUNCE: f64 = -0.1;
const TRIDENT_BOUNCE: Vec3 = Vec3::new(-0.01, -0.1, -0.01);

/// A tick in the ground, from which it falls if the block has gone.
pub(super) fn rest(server: &mut Server, id: EntityId) -> Fallible<Activity> {
    let world = &mut *server.world;
    let Some(arrow) = world.entity(id) else { return Ok(Activity::Resting) };
    let Mover { mut terrain, travel, .. } = Mover::new(world, arrow);
    let grip = Aabb::new(arrow.pos, arrow.pos).inflated(GRIP);
    let near = terrain.survey(grip);
    // One that was summoned as stuck never had a block to lose.
    let is_held = terrain.is_embedded(grip, &near) || !arrow.is_set("inBlockState");
    let (shake, life) = (arrow.counter("shake"), arrow.counter("life"));
    if !is_held {
        let scatter = Vec3::from([(); 3].map(|()| f64::from(world.random().next_float() * 0.2)));
        world.edit_entity(id, |arrow| {
            arrow.body.motion = arrow.body.motion.scaled(scatter);
            ["inGround", "life"].into_iter().for_each(|key| arrow.reset(key));
        });
    } else if life + 1 >= ARROW_LIFETIME {
        world.despawn(id);
    } else {
        world.edit_entity(id, |arrow| {
            arrow.grow_older(1);
            arrow.store("shake", (shake - 1).max(0) as i8);
        });
    }
    let is_beset = hazards::endure(server, id, &travel)?;
    Ok(Activity::of(!is_held || shake > 1 || is_beset))
}

pub(super) fn strike(
    server: &mut Server,
    driver: &mut dyn Driver,
    id: EntityId,
    kind: &Kind,
    hit: Hit,
    is_wet: bool,
) -> Fallible<()> {
    let weapon = enchantment::weapon_of(server.world, id);
    let owner = server.world.entity(id).and_then(|arrow| owner_of(server.world, arrow));
    if owner.is_some() && enchantment::has(server, &weapon, Hook::TridentReturnAcceleration) {
        server.note_unsupported("the return of a loyal trident");
    }
    match hit.target {
        Target::Block(block) => {
            stick(server.world, id, hit.point, block);
            // The point lies on a face, which may belong to the next cell.
            let corner = block.pos.corner();
            let inside = |point: f64, least: f64| point.max(least + INSET).min(least + 1.0 - INSET);
            let Vec3 { x, y, z } = hit.point;
            let point = Vec3::new(inside(x, corner.x), inside(y, corner.y), inside(z, corner.z));
            Wielded { stack: &weapon, owner, slot: None }.hit_block(server, id, point, block.state)?;
        }
        Target::Entity(victim) => wound(server, driver, id, kind, victim, &weapon)?,
    }
    server.world.edit_entity(id, |arrow| {
        if !(arrow.is_set("inGround") && arrow.profile().has_still_stuck_arrows()) {
            arrow.pos = confined(arrow.pos + limited(arrow.body.motion));
            arrow.body.motion = dragged(arrow, kind, is_wet);
        }
    });
    Ok(())
}

fn stick(world: &mut World, id: EntityId, point: Vec3, block: BlockHit) {
    let profile = world.profile();
    world.edit_entity(id, |arrow| {
        let flight = arrow.body.motion;
        if profile.has_still_stuck_arrows() {
            let signs =
                Vec3::from(flight.to_array().map(|part| if part == 0.0 { 0.0 } else { part.signum() }));
            (arrow.pos, arrow.body.motion) = (point - signs * BACK_OFF, Vec3::ZERO);
        } else {
            arrow.body.motion = point - arrow.pos;
            arrow.pos = arrow.pos - flight.normalized() * BACK_OFF;
        }
        arrow.store("inGround", true);
        arrow.store("inBlockState", state_to_nbt(profile, block.state));
        arrow.store("shake", SHAKE_TICKS);
        ["crit", "PierceLevel"].into_iter().for_each(|key| arrow.reset(key));
        arrow.touched = Default::default();
    });
}

fn wound(
    server: &mut Server,
    driver: &mut dyn Driver,
    id: EntityId,
    kind: &Kind,
    victim: EntityId,
    weapon: &ItemStack,
) -> Fallible<()> {
    let Some((arrow, (damage_type, fixed))) = server.world.entity(id).zip(kind.damage) else { return Ok(()) };
    let is_trident = kind.payload == Payload::Trident;
    let plain =
        if is_trident { fixed.into() } else { arrow.stored("damage").and_then(Tag::as_f64).unwrap_or(0.0) };
    let source = damage_from(server.world, damage_type, id);
    let sharpened = plain as f32 + built_in::sharpness(server.world, weapon);
    let damage = enchantment::for_attack(server, Hook::Damage, weapon, victim, &source, sharpened)?;
    if is_trident {
        impact::hurt(server, driver, id, victim, damage_type, damage)?;
        server.world.edit_entity(id, |trident| {
            trident.store("DealtDamage", true);
            trident.body.motion = trident.body.motion.scaled(TRIDENT_BOUNCE);
        });
        return Ok(());
    }
    let Some(arrow) = server.world.entity(id) else { return Ok(()) };
    // Only a weapon rounds it to 32 bits.
    let per_speed = if weapon.is_empty() { plain } else { damage.into() };
    let mut amount = (f64::from(arrow.body.motion.length() as f32) * per_speed).ceil().max(0.0) as i32;
    let (is_burning, glow) = (arrow.is_on_fire(), arrow.int("Duration"));
    let goes_on = arrow.touched.count() < arrow.counter("PierceLevel").max(0) as usize;
    if arrow.is_set("crit") {
        amount = amount.saturating_add(server.world.random().next_int_below(amount / 2 + 2));
    }
    if !impact::hurt(server, driver, id, victim, damage_type, amount as f32)? {
        server.world.edit_entity(id, |arrow| arrow.body.motion = arrow.body.motion * ARROW_BOUNCE);
        return Ok(());
    }
    if is_burning {
        hazards::ignite(server.world, victim, BURN_TICKS);
    }
    if kind.payload == Payload::Glow {
        potions::give(server, victim, Effect::new(Id::minecraft("glowing"), glow, 0))?;
    } else {
        potions::sting(server, id, victim)?;
    }
    tell_shooter(server, id, victim, weapon)?;
    if !server.books.deferred_calls.is_empty() {
        driver.settle_within_command(server)?;
    }
    if goes_on {
        server.world.edit_entity(id, |arrow| arrow.touched.spare(victim, 0, i32::MAX));
    } else {
        server.world.despawn(id);
    }
    Ok(())
}

/// Fires the trigger of a kill, with all that the arrow has killed so far.
fn tell_shooter(server: &mut Server, id: EntityId, victim: EntityId, weapon: &ItemStack) -> Fallible<()> {
    let world = &*server.world;
    let Some((arrow, owner)) = world.entity(id).and_then(|arrow| Some((arrow, owner_of(world, arrow)?)))
    else {
        return Ok(());
    };
    let is_dead = |&id: &EntityId| world.entity(id).is_some_and(|it| it.living().is_some() && !it.is_alive());
    let others: Vec<_> = arrow.touched.ids().chain([victim]).filter(is_dead).collect();
    let is_from_crossbow = weapon.id().path() == "crossbow" || arrow.is_set("ShotFromCrossbow");
    // No version has both.
    let triggers =
        [Trigger::KilledByArrow].into_iter().chain(is_from_crossbow.then_some(Trigger::KilledByCrossbow));
    triggers.filter(|_| !others.is_empty()).try_for_each(|trigger| {
        fire(server, owner, &Event { item: Some(weapon), others: &others, ..Event::new(trigger) })
    })
}
