//! Levers, buttons, pressure plates, and what swings by hand.

use dps_game::BlockState;
use dps_game::math::{Aabb, Axis, BlockPos, Vec3};
use dps_world::entity::{Entity, Family};
use dps_world::{DimensionId, Site, World};

use super::{Updates, gaps, power, shapes, support};
use crate::blocks::kind::{Material, Plate, Role, Unmodelled};
use crate::context::{Fallible, Server};
use crate::query::{Block, entities_touching, is_among};

const MAX_POWER: usize = 15;

/// The space in which a plate feels an entity.
const PLATE_SPACE: Aabb = Aabb { min: Vec3::new(0.0625, 0.0, 0.0625), max: Vec3::new(0.9375, 0.25, 0.9375) };

/// The entities that hold a wooden button down.
const ARROWS: &str = "arrow spectral_arrow trident";

impl Material {
    /// How long a button stays down.
    fn press_ticks(self) -> u16 {
        match self {
            Self::Stone => 20,
            Self::Wood => 30,
        }
    }
}

impl Plate {
    /// How long a pressed plate waits before it looks again.
    fn press_ticks(self) -> u16 {
        match self {
            Self::Plain(_) => 20,
            Self::Weighted(_) => 10,
        }
    }

    /// The power that the entities on it make it give.
    fn load(self, world: &World, site: Site) -> usize {
        let is_felt = |entity: &Entity| {
            has_weight(entity) && (self != Self::Plain(Material::Stone) || entity.living().is_some())
        };
        let count = count_entities(world, site, PLATE_SPACE, is_felt);
        match self {
            Self::Plain(_) => count.min(1) * MAX_POWER,
            Self::Weighted(per_level) => count.div_ceil(per_level.into()).min(MAX_POWER),
        }
    }
}

/// Presses a button, flips a lever, or swings what a hand can. False for any other block.
pub fn operate(server: &mut Server, dimension: DimensionId, pos: BlockPos) -> Fallible<bool> {
    let site = Site { dimension, pos };
    let block = Block::at(server.world, site);
    let changed = match block.role() {
        Role::Lever => block.with_flag("powered", !block.is("powered")),
        Role::Button(_) => block.with_flag("powered", true),
        Role::Door | Role::Hatch if !block.name().starts_with("iron_") => {
            block.with_flag("open", !block.is("open"))
        }
        _ => return Ok(false),
    };
    if server.world.is_simulated() {
        return Updates::run(server, |updates| updates.switch(site, block, changed)).map(|()| true);
    }
    if block.role() != Role::Door && block.role() != Role::Hatch {
        server.note_unsimulated("levers and buttons give no power");
    }
    if !matches!(block.role(), Role::Button(_)) {
        server.world.set_block(dimension, pos, changed.state);
    }
    if let Some((side, half)) = shapes::other_half(changed)
        && Block::at(server.world, site.neighbour(side)).id() == block.id()
    {
        server.world.set_block(dimension, pos.neighbour(side), half.state);
    }
    Ok(true)
}

/// What a block does because an entity's box overlaps it.
#[inline]
pub fn touch(server: &mut Server, dimension: DimensionId, pos: BlockPos, state: BlockState) -> Fallible<()> {
    let (site, block) = (Site { dimension, pos }, Block::new(server.world, state));
    match block.role() {
        Role::Plate(plate) if !power::is_on(block) => {
            Updates::run(server, |updates| updates.weigh(site, block, plate))
        }
        Role::Button(Material::Wood) if !power::is_on(block) && holds_arrow(server.world, site, block) => {
            operate(server, dimension, pos).map(drop)
        }
        Role::Dripleaf => Updates::run(server, |updates| updates.load_leaf(site, block)),
        Role::Unmodelled(Unmodelled::Tripwire) => {
            gaps::note_ambient(server, "tripwires");
            Ok(())
        }
        _ => Ok(()),
    }
}

impl Updates<'_, '_> {
    fn switch(&mut self, site: Site, old: Block, new: Block) {
        if new == old {
            return;
        }
        if let Role::Button(material) = new.role()
            && power::is_on(new)
        {
            self.schedule(site, new, material.press_ticks());
        }
        self.power_through_support(site, if power::is_on(new) { new } else { old });
        self.write(site, new);
    }

    pub(super) fn release_button(&mut self, site: Site, button: Block, material: Material) {
        if material == Material::Wood && holds_arrow(self.server.world, site, button) {
            self.schedule(site, button, material.press_ticks());
        } else {
            self.switch(site, button, button.with_flag("powered", false));
        }
    }

    /// A plate that appears under a resting entity is pressed in the next tick.
    pub(super) fn notice_load(&mut self, site: Site, block: Block, plate: Plate) {
        if !power::is_on(block) && plate.load(self.server.world, site) > 0 {
            self.schedule(site, block, 1);
        }
    }

    pub(super) fn weigh(&mut self, site: Site, block: Block, plate: Plate) {
        let load = plate.load(self.server.world, site);
        if load > 0 {
            self.schedule(site, block, plate.press_ticks());
        }
        self.switch(site, block, block.with_flag("powered", load > 0).with("power", &load.to_string()));
    }
}

pub(super) fn has_weight(entity: &Entity) -> bool {
    match entity.family() {
        Family::Marker | Family::Display | Family::Interaction => false,
        Family::ArmorStand => !entity.flag("Marker"),
        _ => entity.type_id().path() != "bat",
    }
}

fn holds_arrow(world: &World, site: Site, button: Block) -> bool {
    let side = support::side_of(button);
    let is_wide = |axis: Axis| axis == button.facing().clockwise().axis();
    let half_size = Axis::ALL.map(|axis| {
        if axis == side.axis() {
            0.0625
        } else if is_wide(axis) {
            0.1875
        } else {
            0.125
        }
    });
    let centre = Vec3::new(0.5, 0.5, 0.5) + side.step().corner() * 0.4375;
    let space = Aabb::new(centre - Vec3::from(half_size), centre + Vec3::from(half_size));
    count_entities(world, site, space, |entity| is_among(entity.type_id().path(), ARROWS)) > 0
}

/// `space` is measured from the block's corner.
pub(super) fn count_entities(
    world: &World,
    site: Site,
    space: Aabb,
    counts: impl Fn(&Entity) -> bool,
) -> usize {
    entities_touching(world, site.dimension, space.moved(site.pos.corner()), counts).len()
}
