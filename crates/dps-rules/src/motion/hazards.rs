//! What the blocks around an entity do to it: fire, lava, drowning, suffocation and thorns.

use dps_game::math::{Aabb, Vec3};
use dps_game::random::Random;
use dps_game::{Id, Registry};
use dps_world::entity::{Entity, Family};
use dps_world::{EntityId, Weather, World};

use super::materials::{Contact, Fluid};
use super::mover::Travel;
use super::terrain::Terrain;
use crate::context::{DamageSource, Fallible, Server};
use crate::{blocks, combat};

const FIRE_TICKS: i32 = 160;
const LAVA_FIRE_TICKS: i32 = 300;
const LAVA_DAMAGE: f32 = 4.0;
/// How long a player can stand in fire before catching it.
const PLAYER_FIRE_GRACE: i32 = 20;

const FULL_AIR: i32 = 300;
const BREATH: i32 = 4;
/// The `Air` at which it takes damage.
const LAST_GASP: i32 = -20;
const DROWNING_DAMAGE: f32 = 2.0;

/// Sets an entity on fire for at least this many ticks.
pub fn ignite(world: &mut World, id: EntityId, ticks: i32) {
    let Some(entity) = world.entity(id).filter(|entity| !entity.info().is_fire_immune) else { return };
    let scale = entity.living().and_then(|living| living.attributes.value_of("burning_time"));
    let ticks = (f64::from(ticks) * scale.unwrap_or(1.0)).ceil() as i16;
    if entity.int("Fire") < ticks.into() {
        world.edit_entity(id, |entity| entity.store("Fire", ticks));
    }
}

/// Puts out an entity's fire.
pub(super) fn extinguish(world: &mut World, id: EntityId) {
    world.edit_entity(id, |entity| entity.store("Fire", resting_fire(entity) as i16));
}

fn resting_fire(entity: &Entity) -> i32 {
    if entity.is_player() {
        -PLAYER_FIRE_GRACE
    } else {
        -i32::from(entity.profile().has_negative_resting_fire())
    }
}

/// Puts out an entity that is in water. This comes before the fire can hurt it.
#[inline]
pub(crate) fn douse(server: &mut Server, id: EntityId) {
    let Some(entity) = server.world.entity(id).filter(|entity| entity.counter("Fire") > 0) else { return };
    if super::is_too_large(entity) {
        return;
    }
    if Terrain::new(server.world, entity.dimension).survey(entity.bounding_box()).water.is_some() {
        extinguish(server.world, id);
    } else if server.world.settings().weather != Weather::Clear {
        server.note_ambient("rain that puts out a burning entity");
    }
}

/// Lets the blocks that an entity has come to act on it. Says whether they will again, even if it stays still.
#[inline]
pub(super) fn endure(server: &mut Server, id: EntityId, travel: &Travel) -> Fallible<bool> {
    let Some(entity) = server.world.entity(id) else { return Ok(false) };
    let is_on_magma = travel.floor.is_some_and(|floor| floor.is_hot);
    let is_unsettled =
        entity.is_set("Air") || (entity.counter("Fire") <= 0 && fire(entity) != resting_fire(entity));
    if travel.around.blocks.is_empty() && !is_on_magma && !is_unsettled && !needs_water(entity) {
        return Ok(false);
    }
    endure_each(server, id, travel, is_on_magma)
}

fn endure_each(server: &mut Server, id: EntityId, travel: &Travel, is_on_magma: bool) -> Fallible<bool> {
    let Some(entity) = server.world.entity(id) else { return Ok(false) };
    let (dimension, is_living) = (entity.dimension, entity.living().is_some());
    let breathes = is_living && entity.family() != Family::ArmorStand && entity.is_alive();
    let mut harms = Vec::new();
    if is_on_magma && breathes && !entity.player().is_some_and(|player| player.sneaking) {
        harms.push(("hot_floor", 1.0));
    }
    if breathes && is_buried(server.world, entity) && !can_crawl(server.world, entity) {
        harms.push(("in_wall", 1.0));
    }
    let terrain = Terrain::new(server.world, dimension);
    let contacts = travel.around.blocks.iter().filter_map(|&(_, state)| terrain.material(state).contact());
    let contacts: Vec<&Contact> = contacts.filter(|contact| is_living || !contact.spares_objects).collect();
    harms.extend(contacts.iter().filter_map(|contact| contact.damage));
    harms.extend(travel.around.lava.map(|_| ("lava", LAVA_DAMAGE)));
    if is_living && !breathes && entity.is_alive() && harms.iter().any(|&(kind, _)| kind != "cactus") {
        server.note_ambient("what fire does to an armour stand");
    }
    let is_short_of_air = breathes && breathe(server.world, id, travel, &mut harms);
    burn(server.world, id, travel, contacts.iter().any(|contact| contact.ignites));
    contacts.iter().filter_map(|contact| contact.gap).for_each(|gap| server.note_ambient(gap));
    for &(pos, state) in &travel.around.blocks {
        blocks::touch(server, dimension, pos, state)?;
    }
    if travel.around.has_current {
        server.note_unsupported("the current of a fluid that flows");
    }
    for &(kind, amount) in &harms {
        // Before campfires had a damage type, they burned as fire does.
        let is_known = server.registries().contains(Registry::DamageType, &Id::minecraft(kind));
        combat::hurt(server, id, amount, &DamageSource::vanilla(if is_known { kind } else { "in_fire" }))?;
    }
    Ok(is_short_of_air || !harms.is_empty())
}

fn fire(entity: &Entity) -> i32 {
    if entity.is_player() && !entity.is_set("Fire") { -PLAYER_FIRE_GRACE } else { entity.counter("Fire") }
}

fn burn(world: &mut World, id: EntityId, travel: &Travel, is_in_fire: bool) {
    let Some(entity) = world.entity(id) else { return };
    let (fire, resting) = (fire(entity), resting_fire(entity));
    if travel.around.lava.is_some() {
        ignite(world, id, LAVA_FIRE_TICKS);
    } else if is_in_fire && fire < -1 {
        world.edit_entity(id, |entity| entity.store("Fire", fire as i16 + 1));
    } else if is_in_fire {
        ignite(world, id, FIRE_TICKS);
    } else if fire <= 0 && fire != resting {
        extinguish(world, id);
    }
}

/// Whether its eyes are in a whole block that cannot be seen through.
fn is_buried(world: &World, entity: &Entity) -> bool {
    let (blocks, reach) = (world.profile().blocks(), f64::from(entity.width()) * 0.4);
    let corners = [-reach, reach].into_iter().flat_map(|x| [-reach, reach].map(|z| Vec3::new(x, 0.0, z)));
    let mut states = corners.map(|corner| world.block(entity.dimension, (entity.eye_pos() + corner).block()));
    entity.type_id().path() != "vex"
        && states.any(|state| {
            let name = blocks.id(blocks.block_of(state)).path();
            let is_opaque = blocks.opacity(state) == 15 && name != "tinted_glass";
            blocks.is_full_cube(state) && (is_opaque || name == "barrier")
        })
}

/// Whether it is a player with room to lie down, as the game has it do under a low ceiling.
fn can_crawl(world: &World, entity: &Entity) -> bool {
    let lying = Aabb::standing_at(entity.pos, entity.width(), entity.width());
    let mut terrain = Terrain::new(world, entity.dimension);
    let around = terrain.survey(lying);
    entity.is_player() && !terrain.is_embedded(lying, &around)
}

/// Spends or regains air, and says whether it has less than it can hold.
fn breathe(world: &mut World, id: EntityId, travel: &Travel, harms: &mut Vec<(&'static str, f32)>) -> bool {
    let Some(entity) = world.entity(id) else { return false };
    let (air, eyes) = (entity.int("Air"), entity.eye_pos());
    let fluid = Terrain::new(world, entity.dimension).fluid_at(eyes.block());
    let is_submerged = fluid.is_some_and(|(fluid, top)| fluid == Fluid::Water && top > eyes.y);
    let bonus = entity.living().and_then(|living| living.attributes.value_of("oxygen_bonus")).unwrap_or(0.0);
    let (can_breathe, breath) = if needs_water(entity) {
        (travel.around.water.is_some(), FULL_AIR - LAST_GASP)
    } else {
        (!is_submerged || has_gills(world, entity), BREATH)
    };
    let left = if can_breathe {
        if air >= FULL_AIR {
            return false;
        }
        (air + breath).min(FULL_AIR)
    } else if bonus > 0.0 && world.random().next_double() >= 1.0 / (bonus + 1.0) {
        air
    } else if air - 1 <= LAST_GASP {
        harms.push(("drown", DROWNING_DAMAGE));
        0
    } else {
        air - 1
    };
    world.edit_entity(id, |entity| entity.store("Air", left as i16));
    true
}

/// Whether it runs out of air on land.
#[inline]
fn needs_water(entity: &Entity) -> bool {
    entity.family() == Family::Fish
}

fn has_gills(world: &World, entity: &Entity) -> bool {
    let types = world.registries().tag(Registry::EntityType, &Id::minecraft("can_breathe_under_water"));
    let has_effect = |name| entity.living().is_some_and(|living| living.effect_named(name).is_some());
    types.is_some_and(|types| types.contains_entity_type(entity.kind))
        || entity.type_id().path() == "iron_golem"
        || ["water_breathing", "conduit_power"].into_iter().any(has_effect)
        || entity.player().is_some_and(|player| player.abilities.invulnerable)
}
