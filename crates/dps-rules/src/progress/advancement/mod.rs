//! Advancements: firing triggers, keeping progress and giving rewards.

mod check;
mod event;
mod progress;
mod watch;

use dps_game::Id;
use dps_model::advancement::Trigger;
use dps_pack::resources::Listener;
use dps_world::{EntityId, TICKS_PER_SECOND};
use smol_str::SmolStr;

pub use self::event::Event;
pub use self::progress::MAX_REWARD_DEPTH;
pub use self::progress::{set_all, set_criterion, unlock_recipes};
pub use self::watch::watching;
use crate::context::{Fallible, MissedCriterion, Server};

/// A criterion that changed for a player.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct AdvancementUpdate {
    /// The advancement.
    pub id: Id,
    /// The criterion.
    pub criterion: SmolStr,
    /// Whether the advancement was complete after the change.
    pub completed: bool,
}

/// A criterion that stayed open although its trigger fired.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct AdvancementFailure {
    /// The advancement.
    pub id: Id,
    /// The criterion.
    pub criterion: SmolStr,
    /// Which of its conditions did not hold.
    pub reason: String,
}

/// What a trigger did. Both lists are sorted by advancement, then criterion.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) met: Vec<AdvancementUpdate>,
    pub failures: Vec<AdvancementFailure>,
}

/// Fires a trigger for a player, and does nothing for any other entity. Reward functions are deferred.
#[inline]
pub fn fire(server: &mut Server, player: EntityId, event: &Event) -> Fallible<()> {
    if listens(server, event.trigger) { notify(server, player, event, None) } else { Ok(()) }
}

/// As [`fire`], adding to `report` the criteria newly met and why the other open ones were not.
pub(crate) fn fire_explained(
    server: &mut Server,
    player: EntityId,
    event: &Event,
    report: &mut Report,
) -> Fallible<()> {
    notify(server, player, event, Some(report))?;
    report.met.sort_by(|a, b| (&a.id, &a.criterion).cmp(&(&b.id, &b.criterion)));
    report.failures.sort_by(|a, b| (&a.id, &a.criterion).cmp(&(&b.id, &b.criterion)));
    Ok(())
}

/// Whether [`tick`] can do anything.
pub(crate) fn listens_to_ticks(server: &Server) -> bool {
    [Trigger::Tick, Trigger::EnterBlock, Trigger::Location]
        .into_iter()
        .any(|trigger| listens(server, trigger))
}

/// Fires the triggers that the passing of a tick does for one player.
pub fn tick(server: &mut Server, player: EntityId) -> Fallible<()> {
    fire(server, player, &Event::new(Trigger::Tick))?;
    if listens(server, Trigger::EnterBlock) {
        watch::enter_blocks(server, player)?;
    }
    if server.world.game_time() % TICKS_PER_SECOND == 0 {
        fire(server, player, &Event::new(Trigger::Location))?;
    }
    Ok(())
}

/// Whether any advancement has a criterion with this trigger.
#[inline]
pub(crate) fn listens(server: &Server, trigger: Trigger) -> bool {
    !server.resources.data.advancement_tree.listeners(trigger).is_empty()
}

/// As in the game, every open criterion is tested before any is granted.
fn notify(
    server: &mut Server,
    player: EntityId,
    event: &Event,
    mut report: Option<&mut Report>,
) -> Fallible<()> {
    let mut matched = Vec::new();
    for listener in server.resources.data.advancement_tree.listeners(event.trigger) {
        if !is_open(server, player, listener) {
            continue;
        }
        match (check::first_failure(server, player, listener, event)?, &mut report) {
            (None, _) => matched.push(listener),
            (Some(failure), Some(report)) => report.failures.push(AdvancementFailure {
                id: listener.id.clone(),
                criterion: listener.criterion().name.clone(),
                reason: check::explain(server, player, failure, event),
            }),
            (Some(failure), None) if server.books.missed_criteria.is_some() => {
                let reason = check::explain(server, player, failure, event);
                let miss = MissedCriterion { field: failure.0, reason, item: event.item.cloned() };
                let criterion = (listener.id.clone(), listener.criterion().name.clone());
                server.books.missed_criteria.get_or_insert_default().insert(criterion, miss);
            }
            (Some(_), None) => {}
        }
    }
    for listener in matched {
        let update = set_criterion(
            server,
            player,
            &listener.id,
            &listener.advancement,
            &listener.criterion().name,
            true,
        )?;
        if let Some(report) = &mut report {
            report.met.extend(update);
        }
    }
    Ok(())
}

fn is_open(server: &Server, player: EntityId, listener: &Listener) -> bool {
    let Some(player) = server.world.entity(player).and_then(|entity| entity.player()) else { return false };
    player.advancements.get(&listener.id).is_none_or(|progress| {
        let is_met = |name: &str| progress.get(name) == Some(&true);
        !is_met(&listener.criterion().name) && !listener.advancement.is_done(is_met)
    })
}
