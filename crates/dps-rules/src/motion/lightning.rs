//! Lightning bolts.

use dps_game::math::{Aabb, Vec3};
use dps_model::Difficulty;
use dps_model::advancement::Trigger;
use dps_nbt::{Compound, Tag};
use dps_world::entity::Entity;
use dps_world::{DimensionId, EntityId};

use super::{Activity, entities_touching, hazards};
use crate::combat;
use crate::context::{DamageSource, Driver, Failure, Fallible, Server};
use crate::progress::advancement::{Event, fire, listens};
use crate::query::Block;
use crate::query::predicate::Subject;

const DAMAGE: f32 = 5.0;
const FIRE_TICKS: i32 = 160;
const REACH: Aabb = Aabb { min: Vec3::new(-3.0, -3.0, -3.0), max: Vec3::new(3.0, 9.0, 3.0) };
/// Where its bystanders are, and how far away a player is told of it.
const SIGHT: Aabb = Aabb { min: Vec3::new(-15.0, -15.0, -15.0), max: Vec3::new(15.0, 21.0, 15.0) };
const EARSHOT: f64 = 256.0;
/// A bolt lasts from 2 to about 30 ticks in the game, as it may flash again. Here it flashes once.
const LIFETIME: u32 = 8;

/// The mobs that it turns into others, unless the difficulty is peaceful.
const CONVERSIONS: [(&str, &str); 2] = [("pig", "zombified_piglin"), ("villager", "witch")];
const INHERITED_KEYS: [&str; 7] =
    ["Rotation", "NoAI", "NoGravity", "Silent", "CustomName", "CustomNameVisible", "Tags"];

pub(super) fn tick(server: &mut Server, driver: &mut dyn Driver, id: EntityId) -> Fallible<Activity> {
    let Some(bolt) = server.world.entity(id) else { return Ok(Activity::Resting) };
    let (dimension, pos, ticks) = (bolt.dimension, bolt.pos, bolt.body.ticks);
    server.world.edit_entity(id, |bolt| bolt.body.ticks += 1);
    if ticks == 0 {
        flash(server, id, dimension, pos)?;
    } else if ticks >= LIFETIME {
        tell_players(server, id)?;
        // Their rewards find the bolt still there.
        if !server.books.deferred_calls.is_empty() {
            driver.settle_within_command(server)?;
        }
        server.world.despawn(id);
    }
    Ok(Activity::Busy)
}

fn flash(server: &mut Server, id: EntityId, dimension: DimensionId, pos: Vec3) -> Fallible<()> {
    let block =
        |server: &Server, pos: Vec3| Block::new(server.world, server.world.block(dimension, pos.block()));
    let ground = block(server, pos - Vec3::new(0.0, 1e-6, 0.0)).name();
    if ground.ends_with("lightning_rod") || ground.contains("copper") {
        server.note_ambient("what lightning does to rods and copper");
    }
    let was_air = block(server, pos).is_air();
    if matches!(server.world.settings().difficulty, Difficulty::Normal | Difficulty::Hard) {
        super::light_fire(server, dimension, pos.block())?;
    }
    let has_lit_fire = was_air && !block(server, pos).is_air();
    let is_struck = |entity: &Entity| {
        entity.is_alive() && !entity.is_inert() && entity.type_id().path() != "lightning_bolt"
    };
    let struck = entities_touching(server.world, dimension, REACH.moved(pos), is_struck);
    server.world.edit_entity(id, |bolt| {
        bolt.body.has_lit_fire = has_lit_fire;
        struck.iter().for_each(|&victim| bolt.touched.spare(victim, 0, i32::MAX));
    });
    struck.into_iter().try_for_each(|victim| strike(server, victim))
}

/// Fires `lightning_strike`. The bystanders are those near it that it did not strike.
fn tell_players(server: &mut Server, id: EntityId) -> Fallible<()> {
    let world = &*server.world;
    let Some(bolt) = world.entity(id).filter(|_| listens(server, Trigger::LightningStrike)) else {
        return Ok(());
    };
    let mut others = entities_touching(world, bolt.dimension, SIGHT.moved(bolt.pos), Entity::is_alive);
    others.retain(|&mut other| other != id && !bolt.touched.spares(other, 0));
    let is_near =
        |player: &Entity| player.dimension == bolt.dimension && player.pos.distance(bolt.pos) < EARSHOT;
    let players =
        world.player_ids().keys().copied().filter(|&player| world.entity(player).is_some_and(is_near));
    let event =
        Event { entity: Some(Subject::InWorld(id)), others: &others, ..Event::new(Trigger::LightningStrike) };
    players.collect::<Vec<_>>().into_iter().try_for_each(|player| fire(server, player, &event))
}

fn strike(server: &mut Server, id: EntityId) -> Fallible<()> {
    let world = &mut *server.world;
    let Some(victim) = world.entity(id) else { return Ok(()) };
    let name = victim.type_id().path();
    let conversion = CONVERSIONS
        .iter()
        .find(|(from, _)| *from == name && world.settings().difficulty != Difficulty::Peaceful);
    if let Some(kind) = conversion.and_then(|(_, into)| world.profile().entity_types().get(into)) {
        let inherited =
            INHERITED_KEYS.into_iter().filter_map(|key| Some((key, world.entity_nbt_key(id, key)?)));
        let mut nbt: Compound = inherited.collect();
        nbt.extend([("PersistenceRequired", true), ("IsBaby", victim.is_baby())]);
        let (dimension, pos) = (victim.dimension, victim.pos);
        world.despawn(id);
        return world.summon(kind, dimension, pos, Some(&nbt)).map(drop).map_err(Failure::error);
    }
    if name == "mooshroom" {
        let other = if victim.stored("Type").and_then(Tag::as_str) == Some("red") { "brown" } else { "red" };
        world.edit_entity(id, |mooshroom| mooshroom.store("Type", other));
        return Ok(());
    }
    world.edit_entity(id, |victim| victim.store("powered", true));
    hazards::ignite(world, id, FIRE_TICKS);
    combat::hurt(server, id, DAMAGE, &DamageSource::vanilla("lightning_bolt")).map(drop)
}
