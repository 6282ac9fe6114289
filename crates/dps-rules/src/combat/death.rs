//! The deaths of mobs and players: who gets the credit, and coming back.

use dps_game::GameruleId;
use dps_game::math::BlockPos;
use dps_model::EquipmentSlot;
use dps_model::advancement::Trigger;
use dps_model::score::{Criterion, StatisticKind};
use dps_nbt::{Tag, compound};
use dps_world::entity::{Dummy, Entity, Family, Timer};
use dps_world::{EntityId, HolderId, World};

use super::drops;
use crate::context::{DamageSource, Fallible, Server};
use crate::progress::advancement::{Event, fire, watching};
use crate::progress::statistics::{add_to_scores, award, award_custom, restart};
use crate::query::predicate::{Hit, Subject};
use crate::query::text::chat_name;

/// The victim has just run out of health.
pub(super) fn die(server: &mut Server, victim: EntityId, source: &DamageSource) -> Fallible<()> {
    let Some(entity) = server.world.entity(victim) else { return Ok(()) };
    let (kind, is_player) = (entity.type_id(), entity.is_player());
    // Whoever hurt it last gets the credit, even if something else finished it.
    let killer = entity.attacker().and_then(|uuid| server.world.entity_by_uuid(uuid));
    if entity.family() == Family::Cube && entity.int("Size") > 0 && server.world.is_simulated() {
        server.note_ambient("how a large slime or magma cube splits when it dies");
    }
    if is_player {
        announce(server, victim, source, killer);
    }
    if let Some(killer) = killer.filter(|&killer| killer != victim) {
        credit(server, killer, victim, source)?;
    }
    if let Some(attacker) = source.attacker {
        award(server.world, attacker, StatisticKind::Killed, kind, 1);
    }
    if is_player {
        record_death(server.world, victim);
        watching(server, victim, |server| drops::drop_inventory(server, victim))
    } else {
        drops::drop_loot(server, victim, source, killer)
    }
}

fn credit(server: &mut Server, killer: EntityId, victim: EntityId, source: &DamageSource) -> Fallible<()> {
    let world = &mut *server.world;
    let Some(winner) = world.entity(killer) else { return Ok(()) };
    let (kind, is_by_player) = (winner.type_id(), winner.is_player());
    award(world, victim, StatisticKind::KilledBy, kind, 1);
    if is_by_player {
        let is_player = world.entity(victim).is_some_and(Entity::is_player);
        count_kill(world, killer, is_player, world.entity_holder(victim));
    }
    let hit = Some(Hit { damage: source.into(), dealt: 0.0, taken: 0.0 });
    let about = |other, trigger| Event { hit, entity: Some(Subject::InWorld(other)), ..Event::new(trigger) };
    fire(server, victim, &about(killer, Trigger::EntityKilledPlayer))?;
    fire(server, killer, &about(victim, Trigger::PlayerKilledEntity))
}

/// The scores and statistics of a kill by a player. An event's stand-in is no score holder.
pub(crate) fn count_kill(world: &mut World, killer: EntityId, of_player: bool, loser: Option<HolderId>) {
    let Some(winner) = world.entity_holder(killer) else { return };
    add_to_scores(world, &Criterion::TotalKillCount, winner, 1);
    if of_player {
        award_custom(world, killer, "player_kills", 1);
        add_to_scores(world, &Criterion::PlayerKillCount, winner, 1);
    } else {
        award_custom(world, killer, "mob_kills", 1);
    }
    let Some(loser) = loser else { return };
    if let Some(color) = world.team_of(loser).and_then(|team| team.color()) {
        add_to_scores(world, &Criterion::TeamKill(color), winner, 1);
    }
    if let Some(color) = world.team_of(winner).and_then(|team| team.color()) {
        add_to_scores(world, &Criterion::KilledByTeam(color), loser, 1);
    }
}

pub(crate) fn record_death(world: &mut World, player: EntityId) {
    let Some(entity) = world.entity(player) else { return };
    let (holder, BlockPos { x, y, z }) = (entity.holder, entity.pos.block());
    let dimension = world.names().resolve(entity.dimension);
    let place = compound! {"dimension" => dimension, "pos" => Tag::from(vec![x, y, z])};
    let respawns_at_once = world.gamerule(GameruleId::IMMEDIATE_RESPAWN).as_bool();
    world.edit_entity(player, |entity| {
        set_respawn_due(entity, respawns_at_once);
        entity.store("LastDeathLocation", place);
        if entity.int("Fire") > 0 {
            entity.store("Fire", 0_i16);
        }
    });
    add_to_scores(world, &Criterion::DeathCount, holder, 1);
    award_custom(world, player, "deaths", 1);
    restart(world, player, Timer::TimeSinceDeath);
    restart(world, player, Timer::TimeSinceRest);
}

/// Whether a death is announced, and in which words if the sandbox knows them.
fn announce(server: &mut Server, victim: EntityId, source: &DamageSource, killer: Option<EntityId>) {
    let (world, rules) = (&*server.world, server.profile().gamerules());
    let rule = rules.get("show_death_messages").or_else(|| rules.get("showDeathMessages"));
    if server.books.chat.is_none() || rule.is_some_and(|rule| !world.gamerule(rule).as_bool()) {
        return;
    }
    let has_named_weapon = |attacker| {
        let weapon = world.entity(attacker).map(|attacker| attacker.equipment(EquipmentSlot::MainHand));
        weapon.is_some_and(|weapon| weapon.component("minecraft:custom_name").is_some())
    };
    let fate = match (source.kind.vanilla_path(), source.attacker.or(killer)) {
        (Some("generic_kill"), None) => Some("was killed".to_owned()),
        (Some("generic"), None) => Some("died".to_owned()),
        (Some("player_attack" | "mob_attack"), Some(attacker))
            if source.attacker.is_some() && !has_named_weapon(attacker) =>
        {
            Some(format!("was slain by {}", chat_name(server, attacker)))
        }
        _ => None,
    };
    let message = fate.map(|fate| format!("{} {fate}", chat_name(server, victim)));
    server.overhear_broadcast(message.as_deref(), None);
}

/// What the immediate-respawn rule does for a dead player. A dummy waits for the next tick.
pub fn respawn(world: &mut World, player: EntityId) {
    if dummy_of(world, player).is_none() {
        bring_back(world, player);
    }
}

/// Brings back the dummies that died under the immediate-respawn rule, whatever the rule is now.
pub fn respawn_due_dummies(world: &mut World) {
    let players = world.player_ids().keys().copied();
    let due = players.filter(|&player| dummy_of(world, player).is_some_and(|dummy| dummy.is_respawn_due));
    due.collect::<Vec<_>>().into_iter().for_each(|dummy| bring_back(world, dummy));
}

/// Brings a player back at its own spawn point. Without one, a dummy comes back as it first spawned, and any other
/// player at the world's spawn.
pub(crate) fn bring_back(world: &mut World, id: EntityId) {
    let Some(player) = world.entity(id).and_then(Entity::player) else { return };
    let origin = player.dummy.filter(|_| player.spawn_point.is_none());
    let spawn = &world.settings().spawn;
    let (named, block) = player
        .spawn_point
        .as_ref()
        .map_or_else(|| (spawn.dimension.clone(), spawn.pos.block()), |own| (own.dimension.clone(), own.pos));
    let (dimension, pos) = origin.map_or_else(
        || (world.names_mut().intern(&named), block.bottom_center()),
        |it| (it.dimension, it.pos),
    );
    world.respawn(id, dimension, pos, world.gamerule(GameruleId::KEEP_INVENTORY).as_bool());
    world.edit_entity(id, |entity| {
        entity.rotation = origin.map_or(entity.rotation, |origin| origin.rotation);
        set_respawn_due(entity, false);
    });
}

fn dummy_of(world: &World, player: EntityId) -> Option<Dummy> {
    world.entity(player)?.player()?.dummy
}

fn set_respawn_due(entity: &mut Entity, is_due: bool) {
    if let Some(dummy) = entity.player_mut().and_then(|player| player.dummy.as_mut()) {
        dummy.is_respawn_due = is_due;
    }
}
