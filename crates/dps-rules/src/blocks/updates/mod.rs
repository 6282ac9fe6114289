//! How a change to one block reaches its neighbours, and theirs.

mod dripleaf;
mod falling;
mod fluids;
mod gaps;
mod power;
mod shapes;
mod support;
mod survey;
mod switches;
mod tnt;

use dps_game::BlockState;
use dps_game::math::{Axis, BlockPos, Direction};
use dps_world::{DimensionId, Site, World};

pub use self::fluids::check_fluids_now;
pub(super) use self::gaps::{note_ambient, note_asked};
pub(super) use self::power::is_powered;
pub(super) use self::shapes::other_chest_half;
pub use self::survey::Survey;
pub use self::switches::{operate, touch};
pub(super) use self::tnt::prime_fully;
pub use self::tnt::prime_tnt;
use super::breaking;
use super::kind::{Joining, Role, Support};
use crate::context::{Fallible, Server};
use crate::query::Block;

/// The order in which the neighbours of a changed block look at their power, and then at their shape.
const POWER_ORDER: [Direction; 6] =
    [Direction::West, Direction::East, Direction::Down, Direction::Up, Direction::North, Direction::South];
const SHAPE_ORDER: [Direction; 6] =
    [Direction::West, Direction::East, Direction::North, Direction::South, Direction::Down, Direction::Up];

/// Writes exactly this state, updates its neighbours, and says whether it is new.
pub fn set(server: &mut Server, dimension: DimensionId, pos: BlockPos, state: BlockState) -> Fallible<bool> {
    let old = server.world.block(dimension, pos);
    let is_new = server.world.set_block(dimension, pos, state);
    follow_change(server, Site { dimension, pos }, old).map(|()| is_new)
}

/// Updates the neighbours of a block that has just replaced `old`, if the world is simulated.
#[inline]
pub fn follow_change(server: &mut Server, site: Site, old: BlockState) -> Fallible<()> {
    if !server.world.is_simulated() {
        return Ok(());
    }
    let old = Block::new(server.world, old);
    Updates::run(server, |updates| updates.announce(site, old))
}

/// Puts a block down as a player does: joined to its neighbours, powered by them, and with its other half.
pub fn place(
    server: &mut Server,
    dimension: DimensionId,
    pos: BlockPos,
    state: BlockState,
) -> Fallible<bool> {
    let (site, block) =
        (Site { dimension, pos }, Block::new(server.world, fit(server.world, dimension, pos, state)));
    let is_new = set(server, dimension, pos, block.state)?;
    if !is_new || !server.world.is_simulated() {
        return Ok(is_new);
    }
    Updates::run(server, |updates| {
        updates.pending.push(Update::Power(site));
        if let Some((side, half)) = shapes::other_half(block) {
            updates.write(site.neighbour(side), half);
        }
    })?;
    Ok(true)
}

/// A state as its neighbours shape it, if the world is simulated. One that they would break is left as it is.
#[inline]
pub fn fit(world: &World, dimension: DimensionId, pos: BlockPos, state: BlockState) -> BlockState {
    let (site, block) = (Site { dimension, pos }, Block::new(world, state));
    if !world.is_simulated() || block.is_air() || block.kind().joining == Joining::Alone {
        return state;
    }
    let fitted =
        SHAPE_ORDER.into_iter().try_fold(block, |block, side| shapes::follow(world, site, block, side));
    fitted.map_or(state, |block| block.state)
}

/// Whether a block has the support that it needs there.
pub fn can_stand(world: &World, dimension: DimensionId, pos: BlockPos, state: BlockState) -> bool {
    support::holds(world, Site { dimension, pos }, Block::new(world, state))
}

#[derive(Clone, Copy, Debug)]
enum Update {
    /// The block has just been written.
    Placed(Site),
    /// The power that reaches it may have changed.
    Power(Site),
    /// The block on this side of it has changed.
    Shape(Site, Direction),
}

/// The updates that are yet to run. What one sets off runs before the next, and never on the Rust stack.
pub(super) struct Updates<'a, 's> {
    pub(super) server: &'a mut Server<'s>,
    /// The next is last.
    pending: Vec<Update>,
}

impl<'a, 's> Updates<'a, 's> {
    /// Runs `start`, and all that follows from it.
    pub(super) fn run(server: &'a mut Server<'s>, start: impl FnOnce(&mut Self)) -> Fallible<()> {
        let mut updates = Self { server, pending: Vec::new() };
        start(&mut updates);
        updates.finish()
    }

    fn finish(mut self) -> Fallible<()> {
        while let Some(update) = self.pending.pop() {
            match update {
                Update::Placed(site) => self.arrive(site, self.block(site)),
                Update::Power(site) => self.follow_power(site, self.block(site)),
                Update::Shape(site, side) => self.follow_shape(site, self.block(site), side)?,
            }
        }
        Ok(())
    }

    /// The scheduled tick of a block that is no machine.
    pub(super) fn tick(server: &'a mut Server<'s>, site: Site, block: Block) -> Fallible<()> {
        let mut updates = Self { server, pending: Vec::new() };
        match block.role() {
            Role::Button(material) => updates.release_button(site, block, material),
            Role::Plate(plate) => updates.weigh(site, block, plate),
            Role::Lamp if !is_powered(updates.server.world, site) => {
                updates.restate(site, block.with_flag("lit", false))
            }
            Role::Dripleaf => updates.tick_leaf(site, block),
            Role::Falling => updates.fall(site, block),
            Role::Leaves => updates.restate(site, shapes::measure_leaves(updates.server.world, site, block)),
            Role::TilledSoil => updates.write(site, Block::named(updates.server.world, "dirt")),
            Role::Unmodelled(what) => gaps::tick(updates.server, site, block, what),
            _ if !support::holds(updates.server.world, site, block) => updates.destroy(site)?,
            _ => {}
        }
        updates.finish()
    }

    /// The scheduled tick of water or lava.
    pub(super) fn tick_fluid(server: &mut Server, site: Site) {
        fluids::tick(server, site);
    }

    pub(super) fn block(&self, site: Site) -> Block {
        Block::at(self.server.world, site)
    }

    pub(super) fn schedule(&mut self, site: Site, block: Block, delay: u16) {
        self.server.world.schedule_block_tick(site, block.id(), delay);
    }

    fn write(&mut self, site: Site, block: Block) {
        let old = self.block(site);
        if self.server.world.set_block(site.dimension, site.pos, block.state) {
            self.announce(site, old);
        }
    }

    /// Changes a block's state in a way that no neighbour's power depends on.
    pub(super) fn restate(&mut self, site: Site, block: Block) {
        if self.server.world.set_block(site.dimension, site.pos, block.state) {
            let neighbours = SHAPE_ORDER.map(|side| Update::Shape(site.neighbour(side), side.opposite()));
            self.pending.extend(neighbours.into_iter().rev());
        }
    }

    fn destroy(&mut self, site: Site) -> Fallible<()> {
        let old = self.block(site);
        breaking::shatter(self.server, site)?;
        self.announce(site, old);
        Ok(())
    }

    /// Queues what follows from `old` having been replaced.
    fn announce(&mut self, site: Site, old: Block) {
        let new = self.block(site);
        if new == old {
            return;
        }
        let listens = Direction::ALL.map(|side| self.block(site.neighbour(side)).is_reactive());
        if listens.contains(&true) {
            let sides =
                |order: [Direction; 6]| order.into_iter().rev().filter(|&side| listens[side as usize]);
            self.pending
                .extend(sides(SHAPE_ORDER).map(|side| Update::Shape(site.neighbour(side), side.opposite())));
            self.pending.extend(sides(POWER_ORDER).map(|side| Update::Power(site.neighbour(side))));
        }
        if new.is_reactive() {
            self.pending.push(Update::Placed(site));
        }
        if old.id() != new.id() && old.is_reactive() {
            self.power_through_support(site, old);
        }
    }

    fn power_around(&mut self, site: Site) {
        self.pending.extend(POWER_ORDER.into_iter().rev().map(|side| Update::Power(site.neighbour(side))));
    }

    /// Tells the neighbours of the block that `source` powers strongly, if there is one.
    fn power_through_support(&mut self, site: Site, source: Block) {
        if let Some(side) = power::strong_side(source) {
            self.power_around(site.neighbour(side));
        }
    }

    fn arrive(&mut self, site: Site, block: Block) {
        self.stir_fluid(site, block);
        match block.role() {
            Role::Hopper | Role::Tnt | Role::Bulb => self.follow_power(site, block),
            Role::RedstoneTorch => self.power_through_support(site, block),
            Role::Plate(plate) => self.notice_load(site, block, plate),
            Role::Falling => self.loosen(site, block),
            Role::Leaves => self.schedule(site, block, 1),
            Role::Unmodelled(what) => gaps::arrive(self.server, site, block, what),
            _ => {}
        }
    }

    fn follow_shape(&mut self, site: Site, block: Block, side: Direction) -> Fallible<()> {
        if !block.is_reactive() {
            return Ok(());
        }
        self.stir_fluid(site, block);
        let kind = block.kind();
        match kind.role {
            Role::Falling => self.loosen(site, block),
            Role::Leaves => self.schedule(site, block, 1),
            Role::TilledSoil if side == Direction::Up && support::is_smothered(self.server.world, site) => {
                self.schedule(site, block, 1);
            }
            Role::Unmodelled(what) => gaps::follow_shape(self.server, site, block, side, what),
            _ => {}
        }
        if kind.joining == Joining::Unmodelled && (kind.role != Role::Indicator || side.axis() == Axis::Y) {
            gaps::note_ambient(self.server, &format!("how `{}` follows its neighbours", block.name()));
        }
        let world = &*self.server.world;
        let stands = !support::depends_on(block, side) || support::holds(world, site, block);
        match shapes::follow(world, site, block, side) {
            Some(joined) if stands && joined != block => self.restate(site, joined),
            Some(_) if stands => {}
            Some(_) if matches!(kind.support, Support::Stalk(_)) => self.schedule(site, block, 1),
            _ => self.destroy(site)?,
        }
        Ok(())
    }
}
