//! What a projectile does to what it hits.

use dps_game::math::Vec3;
use dps_game::random::Random;
use dps_game::{Id, Registry};
use dps_model::Difficulty;
use dps_model::enchantment::Hook;
use dps_model::item::ItemStack;
use dps_nbt::compound;
use dps_world::EntityId;
use dps_world::entity::{Effect, Entity};

use super::kinds::{Kind, Payload};
use super::{Hit, Target, owner_of};
use crate::context::{DamageSource, Driver, Failure, Fallible, Server, Source, is_rule_on};
use crate::motion::explosion::{Explosion, Harm};
use crate::motion::{damage_from, enchanted, hazards, light_fire, potions};
use crate::query::Block;
use crate::{combat, enchantment, launch};

const SNOW_ON_BLAZE: f32 = 3.0;
const PEARL_DAMAGE: f32 = 5.0;
const FLAME_TICKS: i32 = 100;
/// The speed that each point of a weapon's `knockback` gives, and the lift that comes with it.
const PUNCH: f64 = 0.6;
const PUNCH_LIFT: Vec3 = Vec3::new(0.0, 0.1, 0.0);
const CHICK_AGE: i32 = -24_000;
/// How far in front of a block a gust bursts.
const GUST_STANDOFF: f64 = 0.25;

const REACTIVE_BLOCKS: &str = "bell big_dripleaf chorus_flower decorated_pot target";
const KINDLING: &str = "tnt campfire soul_campfire candle candle_cake _candle _candle_cake";

/// Says so if the block that was hit would have done something.
pub(super) fn note_reaction(server: &mut Server, id: EntityId, hit: Hit) {
    let Target::Block(struck) = hit.target else { return };
    let block = Block::new(server.world, struck.state);
    if block.is_among(REACTIVE_BLOCKS) {
        server.note_unsupported(
            "what a target, bell, pot, dripleaf or chorus flower does when a projectile hits it",
        );
    } else if block.is_among(KINDLING)
        && !block.is("lit")
        && server.world.entity(id).is_some_and(Entity::is_on_fire)
    {
        server.note_unsupported("a burning projectile lighting TNT, a campfire or a candle");
    }
}

/// Deals a projectile's damage, and says whether it counted. What that sets off runs while the projectile is still there.
pub(super) fn hurt(
    server: &mut Server,
    driver: &mut dyn Driver,
    id: EntityId,
    victim: EntityId,
    kind: &str,
    amount: f32,
) -> Fallible<bool> {
    let mut source = damage_from(server.world, kind, id);
    if kind == "fireball" && source.attacker == Some(id) {
        source.kind = Id::minecraft("unattributed_fireball");
    }
    let dodges = server.world.entity(victim).is_some_and(|it| it.type_id().path() == "enderman");
    let is_hurt = !dodges && combat::hurt(server, victim, amount, &source)?.is_some();
    if is_hurt && server.world.entity(victim).is_some_and(|it| it.living().is_some()) {
        let weapon = enchantment::weapon_of(server.world, id);
        punch(server, id, victim, &source, &weapon)?;
        enchanted::post_attack(server, victim, &source, &weapon)?;
    }
    if !server.books.deferred_calls.is_empty() {
        driver.settle_within_command(server)?;
    }
    Ok(is_hurt)
}

/// The further push that a weapon's `knockback` gives along its projectile's path.
fn punch(
    server: &mut Server,
    id: EntityId,
    victim: EntityId,
    source: &DamageSource,
    weapon: &ItemStack,
) -> Fallible<()> {
    let strength = f64::from(enchantment::for_attack(server, Hook::Knockback, weapon, victim, source, 0.0)?);
    let Some((projectile, mob)) = server.world.entity(id).zip(server.world.entity(victim)) else {
        return Ok(());
    };
    let resistance =
        mob.living().and_then(|it| it.attributes.value_of("knockback_resistance")).unwrap_or(0.0);
    let push = projectile.body.motion.level().normalized() * (strength * PUNCH * (1.0 - resistance));
    if strength > 0.0 && push != Vec3::ZERO && push.is_finite() && !mob.is_player() {
        server.world.edit_entity(victim, |mob| mob.body.motion = mob.body.motion + push + PUNCH_LIFT);
    }
    Ok(())
}

/// The end of a projectile that does not survive a hit.
pub(super) fn burst(
    server: &mut Server,
    driver: &mut dyn Driver,
    id: EntityId,
    kind: &Kind,
    hit: Hit,
) -> Fallible<()> {
    let victim = if let Target::Entity(victim) = hit.target { Some(victim) } else { None };
    let mut is_hurt = false;
    if let Some((victim, (damage_type, amount))) = victim.zip(kind.damage) {
        let is_blaze = server.world.entity(victim).is_some_and(|it| it.type_id().path() == "blaze");
        let amount = if kind.payload == Payload::Snow && is_blaze { SNOW_ON_BLAZE } else { amount };
        is_hurt = hurt(server, driver, id, victim, damage_type, amount)?;
    }
    let Some(projectile) = server.world.entity(id) else { return Ok(()) };
    let (dimension, short_of_it) =
        (projectile.dimension, |distance| hit.point - projectile.body.motion.normalized() * distance);
    let blast = |power| Explosion {
        cause: Some(id),
        harm: Harm::Mob,
        ..Explosion::new(dimension, short_of_it(1e-3), power)
    };
    match (kind.payload, victim.filter(|_| is_hurt)) {
        (Payload::Chick, _) => hatch(server, id)?,
        (Payload::Teleport, _) => teleport_owner(server, id)?,
        (Payload::Experience, _) => {
            let pos = projectile.pos;
            let points =
                3 + server.world.random().next_int_below(5) + server.world.random().next_int_below(5);
            launch::experience(server.world, dimension, pos, points);
        }
        (Payload::Potion, _) => potions::shatter(server, id, hit.point, victim)?,
        (Payload::Flame, Some(victim)) => hazards::ignite(server.world, victim, FLAME_TICKS),
        (Payload::Flame, None) if victim.is_none() => {
            light_fire(server, dimension, short_of_it(1e-3).block())?
        }
        (Payload::Blast, _) => {
            let is_fiery = is_rule_on(server.world, "mob_griefing");
            Explosion { is_fiery, ..blast(projectile.int("ExplosionPower") as f32) }.set_off(server)?;
        }
        (Payload::Wither, hurt) => {
            let explosion = blast(1.0);
            hurt.map_or(Ok(()), |victim| wither(server, victim))?;
            explosion.set_off(server)?;
        }
        (Payload::Gust(power, push), _) => {
            let centre = if victim.is_some() { projectile.pos } else { short_of_it(GUST_STANDOFF) };
            Explosion { centre, harm: Harm::Gust(push), ..blast(power) }.set_off(server)?;
        }
        _ => {}
    }
    server.world.despawn(id);
    Ok(())
}

fn wither(server: &mut Server, victim: EntityId) -> Fallible<()> {
    let ticks = match server.world.settings().difficulty {
        Difficulty::Normal => 200,
        Difficulty::Hard => 800,
        _ => return Ok(()),
    };
    potions::give(server, victim, Effect::new(Id::minecraft("wither"), ticks, 1))
}

/// One egg in 8 has a chick in it, and one of those in 32 has four.
fn hatch(server: &mut Server, egg: EntityId) -> Fallible<()> {
    let world = &mut *server.world;
    let Source { dimension, pos, .. } = Source::of_entity(world, egg);
    let Some(chicken) =
        world.profile().entity_types().get("chicken").filter(|_| world.random().next_int_below(8) == 0)
    else {
        return Ok(());
    };
    for _ in 0..if world.random().next_int_below(32) == 0 { 4 } else { 1 } {
        world
            .summon(chicken, dimension, pos, Some(&compound! {"Age" => CHICK_AGE}))
            .map_err(Failure::error)?;
    }
    Ok(())
}

fn teleport_owner(server: &mut Server, pearl: EntityId) -> Fallible<()> {
    let world = &mut *server.world;
    let Source { dimension, pos, .. } = Source::of_entity(world, pearl);
    let Some(id) = world.entity(pearl).and_then(|pearl| owner_of(world, pearl)) else { return Ok(()) };
    let Some(owner) = world.entity(id).filter(|owner| owner.is_alive()) else { return Ok(()) };
    let is_player = owner.is_player();
    world.teleport(id, dimension, pos, owner.rotation);
    world.edit_entity(id, |owner| (owner.body.motion, owner.body.fall_distance) = (Vec3::ZERO, 0.0));
    if is_player {
        let has_own_type = world.registries().contains(Registry::DamageType, &Id::minecraft("ender_pearl"));
        combat::hurt(
            server,
            id,
            PEARL_DAMAGE,
            &DamageSource::vanilla(if has_own_type { "ender_pearl" } else { "fall" }),
        )?;
    }
    Ok(())
}
