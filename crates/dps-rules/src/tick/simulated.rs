//! The entities' part of a simulated tick, which visits only those that are awake.

use dps_diagnostic::Result;
use dps_world::EntityId;
use dps_world::entity::{Entity, Family};

use super::timers::{ITEM_LIFETIME, is_busy};
use super::upkeep::is_in_void;
use super::{conclude, run_timers};
use crate::context::{Driver, Server};
use crate::enchantment;
use crate::motion::{self, ARROW_LIFETIME, Activity};

/// Gives each entity its turn, oldest first, and each followed by its passengers. What they spawn waits for the next tick.
pub(super) fn tick_entities(server: &mut Server, driver: &mut dyn Driver) -> Result<()> {
    let (youngest, mut gaps) = (server.world.youngest_entity(), Gaps::default());
    server.world.begin_round();
    while let Some(id) = server.world.next_awake(youngest) {
        if server.world.entity(id).is_some_and(|entity| entity.vehicle.is_none()) {
            take_turn(server, driver, id, &mut gaps)?;
        }
    }
    if gaps.has_thinker {
        server.note_ambient("what a mob would do by itself");
    }
    if gaps.has_glider {
        server.note_unsupported("gliding with an elytra");
    }
    conclude(server, driver, Ok(()))
}

/// What was left out in a tick, to be said once.
#[derive(Default)]
struct Gaps {
    has_thinker: bool,
    has_glider: bool,
}

fn take_turn(server: &mut Server, driver: &mut dyn Driver, id: EntityId, gaps: &mut Gaps) -> Result<()> {
    let Some(entity) = server.world.entity(id) else { return Ok(()) };
    gaps.has_thinker |= entity.info().is_mob && entity.is_alive() && !entity.is_set("NoAI");
    gaps.has_glider |= entity.is_set("FallFlying");
    // TNT moves before its fuse burns down.
    let moves_first = entity.family() == Family::Tnt;
    let (is_wearer, mut has_tick_effects) = (enchantment::is_wearer(entity), false);
    if is_wearer {
        let outcome = motion::tick_wearer(server, id).map(|is_busy| has_tick_effects = is_busy);
        conclude(server, driver, outcome)?;
    }
    motion::douse(server, id);
    if !moves_first {
        run_timers(server, driver, id)?;
    }
    let outcome = motion::tick(server, driver, id);
    let is_still = matches!(outcome, Ok(Activity::Resting)) && !has_tick_effects;
    let outcome = outcome.and_then(|_| if is_wearer { motion::follow_wearer(server, id) } else { Ok(()) });
    let is_resting = is_still && server.books.deferred_calls.is_empty();
    conclude(server, driver, outcome)?;
    if moves_first {
        run_timers(server, driver, id)?;
    }
    let Some(entity) = server.world.entity(id) else { return Ok(()) };
    if entity.passengers.is_empty() {
        if is_resting && !is_busy(entity) && !is_in_void(server.world, entity) {
            server.world.put_to_sleep(id, turns_to_spare(entity));
            motion::note_solid(server, id);
        }
        return Ok(());
    }
    let passengers = entity.passengers.clone();
    server.world.seat_passengers(id);
    for passenger in passengers {
        if server.world.is_awake(passenger) {
            take_turn(server, driver, passenger, gaps)?;
        }
    }
    Ok(())
}

/// How many turns it can sleep through before the one in which its time runs out.
fn turns_to_spare(entity: &Entity) -> Option<u32> {
    let limit = if entity.family() == Family::Arrow { ARROW_LIFETIME } else { ITEM_LIFETIME };
    entity.lifetime().map(|(_, age)| (limit - age - 1).max(0) as u32)
}
