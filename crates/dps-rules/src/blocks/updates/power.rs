//! Redstone power, from a source to its neighbours and through the block that it is on.

use dps_game::math::Direction;
use dps_world::{Site, World};

use super::{Updates, gaps, prime_fully, shapes, support};
use crate::blocks::kind::{Role, Unmodelled};
use crate::blocks::machines::{command_block, crafter};
use crate::query::Block;

/// How long a lamp stays lit without power.
const LAMP_DELAY: u16 = 4;

/// How long a dispenser, a dropper or a crafter takes to act.
const FIRING_DELAY: u16 = 4;

/// Whether a source is on.
pub(super) fn is_on(block: Block) -> bool {
    match block.role() {
        Role::RedstoneBlock => true,
        Role::RedstoneTorch => block.is("lit"),
        Role::Lever | Role::Button(_) | Role::Plate(_) => {
            block.is("powered") || block.number("power") > Some(0)
        }
        _ => false,
    }
}

/// The side on which a source that is on powers a block strongly, so that this powers its own neighbours.
pub(super) fn strong_side(source: Block) -> Option<Direction> {
    match source.role() {
        Role::RedstoneBlock => None,
        _ if !is_on(source) => None,
        Role::RedstoneTorch => Some(Direction::Up),
        _ => Some(support::side_of(source)),
    }
}

/// Whether power reaches `site` from its neighbour on one side.
pub(super) fn comes_from(world: &World, site: Site, side: Direction) -> bool {
    let next = site.neighbour(side);
    let block = Block::at(world, next);
    if block.is_air() {
        return false;
    }
    if is_on(block) {
        return block.role() != Role::RedstoneTorch || support::side_of(block) != side.opposite();
    }
    let is_source =
        |side: Direction| strong_side(Block::at(world, next.neighbour(side))) == Some(side.opposite());
    Direction::ALL.into_iter().any(is_source) && block.conducts()
}

pub(in crate::blocks) fn is_powered(world: &World, site: Site) -> bool {
    Direction::ALL.into_iter().any(|side| comes_from(world, site, side))
}

impl Updates<'_, '_> {
    pub(super) fn follow_power(&mut self, site: Site, block: Block) {
        let role = block.role();
        if !role.takes_power() {
            return;
        }
        gaps::note_sensors(self.server, site);
        let world = &*self.server.world;
        let is_on = is_powered(world, site)
            || match role {
                Role::Dispenser | Role::Dropper => is_powered(world, site.neighbour(Direction::Up)),
                Role::Door => {
                    shapes::other_half(block).is_some_and(|(side, _)| is_powered(world, site.neighbour(side)))
                }
                _ => false,
            };
        let powered = block.with_flag("powered", is_on);
        match role {
            Role::Lamp if is_on => self.restate(site, block.with_flag("lit", true)),
            Role::Lamp if block.is("lit") => self.schedule(site, block, LAMP_DELAY),
            Role::Bulb if powered != block => {
                self.restate(site, powered.with_flag("lit", block.is("lit") != is_on))
            }
            Role::Door | Role::Hatch if powered != block => {
                self.restate(site, powered.with_flag("open", is_on))
            }
            Role::Indicator => self.restate(site, powered),
            Role::Dripleaf if is_on => self.right_leaf(site, block),
            Role::Hopper => self.restate(site, block.with_flag("enabled", !is_on)),
            Role::Dispenser | Role::Dropper | Role::Crafter if is_on != block.is("triggered") => {
                if is_on {
                    self.schedule(site, block, FIRING_DELAY);
                }
                if role == Role::Crafter {
                    crafter::set_triggered(self.server.world, site, is_on);
                }
                self.restate(
                    site,
                    block.with_flag("triggered", is_on).with_flag("crafting", is_on && block.is("crafting")),
                );
            }
            Role::CommandBlock => command_block::set_powered(self.server.world, site, is_on),
            Role::Tnt if is_on && prime_fully(self.server, site) => {
                self.write(site, Block::named(self.server.world, "air"));
            }
            Role::RedstoneTorch if comes_from(self.server.world, site, support::side_of(block)) => {
                gaps::note_asked(self.server, site, "how power turns a redstone torch off");
            }
            Role::Unmodelled(what) => gaps::follow_power(self.server, site, block, what),
            _ => {}
        }
    }
}

impl Role {
    pub(super) fn takes_power(self) -> bool {
        match self {
            Self::Inert | Self::RedstoneBlock | Self::Lever | Self::Button(_) | Self::Plate(_) => false,
            Self::Falling | Self::Fluid | Self::Leaves | Self::TilledSoil => false,
            Self::Unmodelled(what) => {
                matches!(
                    what,
                    Unmodelled::Wire | Unmodelled::Diode | Unmodelled::Piston | Unmodelled::Appliance
                )
            }
            _ => true,
        }
    }
}
