//! The part of a tick that belongs to entities and players.

use dps_game::GameruleId;
use dps_model::advancement::Trigger;
use dps_world::entity::{Entity, Happening};
use dps_world::{EntityId, World};

use crate::actions::Actor;
use crate::advancement::{self, Event};
use crate::outcome::Fallible;
use crate::select::Selection;
use crate::server::{Server, Source};
use crate::{Result, combat, statistics};

impl Server<'_> {
    /// Advances every entity, and then the players' own books. Rewards run as they are earned.
    pub(crate) fn tick_entities(&mut self, is_running: bool) -> Result<()> {
        let happenings = if is_running { self.world.tick_entities() } else { self.world.tick_players_only() };
        for (id, happening) in happenings {
            let outcome = react(self, id, happening);
            self.conclude(outcome)?;
        }
        for player in self.world.player_ids().keys().copied().collect::<Selection>() {
            Actor::new(self, player).go_on_using()?;
            let outcome = tick_player(self, player);
            self.conclude(outcome)?;
        }
        Ok(())
    }

    fn conclude(&mut self, outcome: Fallible<()>) -> Result<()> {
        outcome.or_else(|failure| self.report(failure))?;
        if self.runtime.deferred_calls.is_empty() { Ok(()) } else { self.settle() }
    }
}

fn react(server: &mut Server, id: EntityId, happening: Happening) -> Fallible<()> {
    match happening {
        Happening::EffectsChanged => advancement::fire(server, id, &Event::new(Trigger::EffectsChanged))?,
        Happening::Hurt(source, hurt) => combat::follow_up(server, id, &source, &hurt)?,
        Happening::Exploded => server.note_ambient("explosions"),
        Happening::WoreEnchantment => server.note_ambient("the effects of a pack's enchantments"),
        Happening::Removed => {}
    }
    Ok(())
}

fn tick_player(server: &mut Server, id: EntityId) -> Fallible<()> {
    let world = &mut *server.world;
    let Some(is_alive) = world.entity(id).filter(|_| world.contains_entity(id)).map(Entity::is_alive) else {
        return Ok(());
    };
    follow_camera(world, id);
    statistics::tick(world, id);
    if !is_alive && world.gamerule(GameruleId::IMMEDIATE_RESPAWN).as_bool() {
        combat::respawn(world, id);
    }
    Actor::new(server, id).collect_items()?;
    if advancement::listens_to_ticks(server) { advancement::tick(server, id) } else { Ok(()) }
}

/// Keeps a spectator with the entity that it looks through, until that dies or the player sneaks.
fn follow_camera(world: &mut World, id: EntityId) {
    let Some(player) = world.entity(id).and_then(Entity::player) else { return };
    let Some(camera) = player.camera else { return };
    let goes_on = !player.sneaking
        && world.contains_entity(camera)
        && world.entity(camera).is_some_and(Entity::is_alive);
    if goes_on {
        let Source { dimension, pos, rotation, .. } = Source::of_entity(world, camera);
        world.teleport(id, dimension, pos, rotation);
    }
    world.edit_entity(id, |entity| {
        entity.player_mut().map(|player| player.camera = goes_on.then_some(camera))
    });
}
