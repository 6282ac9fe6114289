//! Setting projectiles, orbs and jumps going. What they do from then on is in `motion`.

use dps_game::math::{BlockPos, Direction, Rotation, Vec3, atan2};
use dps_game::random::Random;
use dps_model::Registries;
use dps_model::item::{ItemStack, component};
use dps_nbt::{Compound, Tag};
use dps_world::entity::Entity;
use dps_world::{DimensionId, EntityId, World};

/// An item that can be thrown or shot.
struct Missile {
    item: &'static str,
    entity: &'static str,
    /// Its speed from a player's hand, or for an arrow from a fully drawn bow.
    thrown_speed: f64,
    /// How many degrees above a player's aim it leaves.
    lift: f32,
    dispensed_speed: f64,
    /// How widely a dispenser scatters it, where a player's aim is 1.
    dispensed_scatter: f64,
}

const fn missile(item: &'static str, entity: &'static str, thrown_speed: f64) -> Missile {
    Missile { item, entity, thrown_speed, lift: 0.0, dispensed_speed: 1.1, dispensed_scatter: 6.0 }
}

const fn bottle(name: &'static str, thrown_speed: f64) -> Missile {
    Missile {
        lift: 20.0,
        dispensed_speed: 1.375,
        dispensed_scatter: 3.0,
        ..missile(name, name, thrown_speed)
    }
}

const fn charge(item: &'static str, entity: &'static str) -> Missile {
    Missile { dispensed_speed: 1.0, dispensed_scatter: 20.0 / 3.0, ..missile(item, entity, 1.5) }
}

static MISSILES: [Missile; 15] = [
    missile("arrow", "arrow", 3.0),
    missile("tipped_arrow", "arrow", 3.0),
    missile("spectral_arrow", "spectral_arrow", 3.0),
    missile("trident", "trident", 2.5),
    missile("snowball", "snowball", 1.5),
    missile("egg", "egg", 1.5),
    missile("blue_egg", "egg", 1.5),
    missile("brown_egg", "egg", 1.5),
    missile("ender_pearl", "ender_pearl", 1.5),
    bottle("experience_bottle", 0.7),
    bottle("splash_potion", 0.5),
    bottle("lingering_potion", 0.5),
    charge("wind_charge", "wind_charge"),
    charge("fire_charge", "small_fireball"),
    Missile {
        dispensed_speed: 0.5,
        dispensed_scatter: 1.0,
        ..missile("firework_rocket", "firework_rocket", 1.6)
    },
];

/// The most that a scatter of 1 adds to each axis of a direction.
const SCATTER: f64 = 0.017_227_5;
const BELOW_EYES: f64 = 0.1_f32 as f64;
/// How far from its centre a dispenser lets go.
const MUZZLE: f64 = 0.7;

/// The values that orbs come in.
const ORB_VALUES: [i32; 11] = [2477, 1237, 617, 307, 149, 73, 37, 17, 7, 3, 1];

/// How a player lets a projectile go.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shot<'a> {
    /// In blocks a tick, if not the item's own throwing speed.
    pub speed: Option<f64>,
    pub is_critical: bool,
    /// The bow or crossbow.
    pub weapon: Option<&'a ItemStack>,
    /// Whether the player keeps the item, so that only a creative one can pick the arrow up.
    pub is_free: bool,
    /// Degrees to the right of the player's aim.
    pub yaw_offset: f32,
}

fn missile_of(stack: &ItemStack) -> Option<&'static Missile> {
    MISSILES.iter().find(|missile| !stack.is_empty() && missile.item == stack.id().path())
}

/// Whether the item can be thrown or shot.
pub fn is_projectile(stack: &ItemStack) -> bool {
    missile_of(stack).is_some()
}

/// Throws or shoots one of `stack` where a player looks. The inventory and the statistics are left to the caller.
pub fn from_player(world: &mut World, player: EntityId, stack: &ItemStack, shot: Shot) -> Option<EntityId> {
    let (missile, shooter, table) = (missile_of(stack)?, world.entity(player)?, world.profile().sine_table());
    let view = |lift| {
        Rotation::new(shooter.rotation.yaw + shot.yaw_offset, shooter.rotation.pitch - lift)
            .view_vector(table)
    };
    let aim = Vec3 { y: view(missile.lift).y, ..view(0.0) };
    let (dimension, owner) = (shooter.dimension, shooter.uuid);
    let pos = shooter.eye_pos() - Vec3::new(0.0, BELOW_EYES, 0.0);
    let motion = scattered(world, aim, 1.0) * shot.speed.unwrap_or(missile.thrown_speed);
    let id = create(world, missile, stack, (dimension, pos), motion)?;
    world.edit_entity(id, |projectile| {
        projectile.store("Owner", owner);
        projectile.store("crit", shot.is_critical);
        projectile.store("pickup", if shot.is_free { 2_i8 } else { 1 });
        if let Some(weapon) = shot.weapon {
            projectile.store("weapon", weapon.save());
            projectile.store("ShotFromCrossbow", weapon.id().path() == "crossbow");
        }
    });
    Some(id)
}

/// Shoots one of `stack` from the dispenser at `pos`.
pub fn from_dispenser(
    world: &mut World,
    dimension: DimensionId,
    pos: BlockPos,
    facing: Direction,
    stack: &ItemStack,
) -> Option<EntityId> {
    let (missile, aim) = (missile_of(stack)?, facing.step().corner());
    let motion = scattered(world, aim, missile.dispensed_scatter) * missile.dispensed_speed;
    let id = create(world, missile, stack, (dimension, pos.center() + aim * MUZZLE), motion)?;
    world.edit_entity(id, |projectile| projectile.store("pickup", 1_i8));
    Some(id)
}

fn scattered(world: &mut World, aim: Vec3, scatter: f64) -> Vec3 {
    aim.normalized() + Vec3::from([(); 3].map(|()| world.random().triangle(0.0, SCATTER * scatter)))
}

fn create(
    world: &mut World,
    missile: &Missile,
    stack: &ItemStack,
    (dimension, pos): (DimensionId, Vec3),
    motion: Vec3,
) -> Option<EntityId> {
    let types = world.profile().entity_types();
    // Older versions have one type for both kinds of potion.
    let kind = types.get(missile.entity).or_else(|| types.get("potion"))?;
    let (mut nbt, item) = (Compound::new(), stack.clone().with_count(1).save());
    for key in ["Potion", "custom_potion_effects"] {
        nbt.extend(stack.legacy_tag().and_then(|tag| Some((key, tag.get(key)?.clone()))));
    }
    // Each type keeps the one of these that it has.
    nbt.extend(["item", "Item", "FireworksItem"].map(|key| (key, item.clone())));
    match missile.entity {
        "firework_rocket" => {
            nbt.insert("LifeTime", rocket_lifetime(world, stack));
            nbt.insert("ShotAtAngle", true);
        }
        "wind_charge" => _ = nbt.insert("acceleration_power", 0.0_f64),
        "small_fireball" => {
            nbt.insert("power", Tag::List((motion.normalized() * 0.1).to_array().into_iter().collect()));
        }
        _ => {}
    }
    let id = world.summon(kind, dimension, pos, Some(&nbt)).ok()?.id;
    world.edit_entity(id, |projectile| {
        (projectile.body.motion, projectile.rotation) = (motion, heading(motion));
    });
    Some(id)
}

/// A field of a rocket's fireworks, which has another name in versions without components.
pub(crate) fn rocket_field<'s>(rocket: &'s ItemStack, name: &str, legacy_name: &str) -> Option<&'s Tag> {
    match rocket.legacy_tag() {
        Some(tag) => tag.get("Fireworks")?.as_compound()?.get(legacy_name),
        None => rocket.component("minecraft:fireworks")?.as_compound()?.get(name),
    }
}

/// How many ticks a rocket flies before it bursts.
pub(crate) fn rocket_lifetime(world: &mut World, rocket: &ItemStack) -> i32 {
    let flight = rocket_field(rocket, "flight_duration", "Flight").and_then(Tag::as_i8).unwrap_or(0);
    10 * (1 + i32::from(flight)) + world.random().next_int_below(6) + world.random().next_int_below(7)
}

/// The `Rotation` of a projectile that flies this way. Both of its angles are the opposite of a mob's.
pub(crate) fn heading(motion: Vec3) -> Rotation {
    let degrees = |y, x| atan2(y, x).to_degrees() as f32;
    Rotation::new(degrees(motion.x, motion.z), degrees(motion.y, motion.level().length()))
}

/// Scatters experience as orbs, if the world is simulated.
pub fn experience(world: &mut World, dimension: DimensionId, pos: Vec3, mut points: i32) {
    let kind = world.profile().entity_types().get("experience_orb").filter(|_| world.is_simulated());
    while let Some((kind, value)) = kind.zip(ORB_VALUES.into_iter().find(|&value| value <= points)) {
        points -= value;
        let Ok(orb) = world.summon(kind, dimension, pos, None) else { return };
        let [x, y, z] = [(); 3].map(|()| world.random().next_double() * 0.4);
        world.edit_entity(orb.id, |orb| {
            orb.store("Value", value as i16);
            orb.body.motion = Vec3::new(x - 0.2, y, z - 0.2);
        });
    }
}

/// Has a player leave the ground, if the world is simulated. It lands no lower than it began.
pub fn jump(world: &mut World, player: EntityId) {
    const STRENGTH: f64 = 0.42_f32 as f64;
    const BOOST_PER_LEVEL: f64 = 0.1_f32 as f64;
    let leap = |entity: &mut Entity| {
        let (living, height) = (entity.living()?, entity.pos.y);
        let boost = living.effect_named("jump_boost").map_or(0.0, |effect| f64::from(effect.amplifier) + 1.0);
        entity.body.motion.y =
            living.attributes.value_of("jump_strength").unwrap_or(STRENGTH) + boost * BOOST_PER_LEVEL;
        entity.player_mut().map(|player| (player.on_ground, player.jumped_from) = (false, Some(height)))
    };
    if world.is_simulated() {
        world.edit_entity(player, leap);
    }
}

/// The data of the entity that an item makes. The game merges it into one that exists already,
/// so it brings no passengers and no UUID.
pub(crate) fn entity_data(stack: &ItemStack) -> Compound {
    let own = stack.component(component::ENTITY_DATA).or_else(|| stack.legacy_tag()?.get("EntityTag"));
    let mut data = own.and_then(Tag::as_compound).cloned().unwrap_or_default();
    data.retain(|key, _| !matches!(key.as_str(), "Passengers" | "UUID"));
    data
}

/// The same for an entity that is placed, which also takes the item's name.
pub(crate) fn named_entity_data(stack: &ItemStack, registries: &Registries) -> Compound {
    let mut data = entity_data(stack);
    let name = stack.custom_name(registries).filter(|_| !data.contains_key("CustomName"));
    data.extend(name.map(|name| ("CustomName", name.to_stored(registries.profile()))));
    data
}
