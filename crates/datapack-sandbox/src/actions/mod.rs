//! What a player can do. Injected events and dummies both act through here.
//!
//! An action makes the game's state change, awards its statistics and fires its triggers. An event says
//! that something happened, so it calls the part of an action that follows from that. A dummy tries to do
//! it, so the game's checks come first.

mod blocks;
mod body;
mod consuming;
mod entities;
mod hands;
mod harvest;
mod items;
mod orientation;
mod presence;
mod spawning;
mod surfaces;
mod wear;

use dps_game::{Id, Registry};
use dps_model::item::ItemStack;
use dps_model::score::StatisticKind;
use dps_model::{EquipmentSlot, GameMode};
use dps_world::EntityId;
use dps_world::entity::{Entity, Player};

pub(crate) use self::presence::spawn_dummy;
use crate::advancement::{self, Event, Report};
use crate::machine::within_command;
use crate::outcome::{Failure, Fallible};
use crate::server::{Server, Source};
use crate::statistics;

/// The order in which a right click tries the hands.
const HANDS: [EquipmentSlot; 2] = [EquipmentSlot::MainHand, EquipmentSlot::OffHand];

const NO_PLAYER: Failure = Failure::NoEffect("no player was found");

/// A player who acts.
pub(crate) struct Actor<'s, 'a> {
    pub(crate) server: &'s mut Server<'a>,
    pub(crate) id: EntityId,
    /// What the action's own triggers did, if anyone asks.
    pub(crate) report: Option<Report>,
    /// Whether it acts as a client does, so that a reward runs as it is earned and not once the command has ended.
    pub(crate) is_outside_command: bool,
}

impl<'s, 'a> Actor<'s, 'a> {
    pub(crate) fn new(server: &'s mut Server<'a>, id: EntityId) -> Self {
        Self { server, id, report: None, is_outside_command: false }
    }

    pub(crate) fn fire(&mut self, event: &Event) -> Fallible<()> {
        match &mut self.report {
            Some(report) => advancement::fire_explained(self.server, self.id, event, report)?,
            None => advancement::fire(self.server, self.id, event)?,
        }
        if self.is_outside_command && !self.server.runtime.deferred_calls.is_empty() {
            within_command(self.server, |server| server.settle())?;
        }
        Ok(())
    }

    /// A copy of the stack in a hand or another equipment slot.
    pub(crate) fn held(&self, slot: EquipmentSlot) -> ItemStack {
        self.entity().map(|entity| entity.equipment(slot).clone()).unwrap_or_default()
    }

    pub(crate) fn place(&self) -> Source {
        Source::of_entity(self.server.world, self.id)
    }

    fn entity(&self) -> Fallible<&Entity> {
        self.server.world.entity(self.id).ok_or(NO_PLAYER)
    }

    fn player(&self) -> Fallible<&Player> {
        self.entity()?.player().ok_or(NO_PLAYER)
    }

    fn is_creative(&self) -> bool {
        self.player().is_ok_and(|player| player.abilities.instabuild)
    }

    /// Whether the game mode lets the player change blocks with `stack`.
    fn may_build_with(&self, stack: &ItemStack) -> Fallible<bool> {
        let has_exceptions =
            [("minecraft:can_break", "CanDestroy"), ("minecraft:can_place_on", "CanPlaceOn")]
                .into_iter()
                .any(|(component, key)| {
                    stack.component(component).or_else(|| stack.legacy_tag()?.get(key)).is_some()
                });
        match self.player()?.abilities.may_build {
            false if has_exceptions => {
                Err(Failure::Unsupported("the blocks that an item may change in adventure mode"))
            }
            may_build => Ok(may_build),
        }
    }

    fn require_body(&self) -> Fallible<()> {
        match self.player()?.game_mode() {
            GameMode::Spectator => Err(Failure::NoEffect("a spectator cannot touch anything")),
            _ => Ok(()),
        }
    }

    /// Changes the player, and fires the triggers that follow from the change, such as `inventory_changed`.
    fn edit<R>(&mut self, edit: impl FnOnce(&mut Entity) -> R) -> Fallible<R> {
        let id = self.id;
        advancement::watching(self.server, id, |server| server.world.edit_entity(id, edit))?.ok_or(NO_PLAYER)
    }

    /// Changes a part of the player that no trigger watches.
    fn edit_player<R>(&mut self, edit: impl FnOnce(&mut Player) -> R) -> Fallible<R> {
        self.server
            .world
            .edit_entity(self.id, |entity| entity.player_mut().map(edit))
            .flatten()
            .ok_or(NO_PLAYER)
    }

    fn award(&mut self, kind: StatisticKind, id: &Id, amount: i32) {
        statistics::award(self.server.world, self.id, kind, id, amount);
    }

    fn award_custom(&mut self, name: &str) {
        statistics::award_custom(self.server.world, self.id, name, 1);
    }

    fn award_use(&mut self, stack: &ItemStack) {
        if !stack.is_empty() {
            self.award(StatisticKind::Used, stack.id(), 1);
        }
    }

    /// Whether the vanilla tag `name` holds `id`.
    fn is_tagged(&self, registry: Registry, name: &str, id: &Id) -> bool {
        self.server.registries().tag(registry, &Id::minecraft(name)).is_some_and(|tag| tag.contains(id))
    }
}

/// Whether `name` is one of `patterns`, in which a leading `_` stands for any beginning.
fn is_among(name: &str, patterns: &str) -> bool {
    patterns
        .split_ascii_whitespace()
        .any(|it| if it.starts_with('_') { name.ends_with(it) } else { name == it })
}
