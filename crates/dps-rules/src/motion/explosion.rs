//! Explosions: which blocks they reach, and what they do to entities.

use std::collections::BTreeSet;

use dps_game::BlockState;
use dps_game::math::{Aabb, BlockPos, Vec3};
use dps_game::random::Random;
use dps_model::advancement::Trigger;
use dps_model::item::ItemStack;
use dps_world::entity::{Entity, Family};
use dps_world::{DimensionId, EntityId, World};

use super::terrain::Terrain;
use super::{airborne, entities_touching, is_too_large};
use crate::context::{DamageSource, Fallible, Server, is_rule_on};
use crate::progress::advancement::listens;
use crate::query::predicate::{Context, Subject};
use crate::{blocks, combat};

/// The rays go through the outer cells of a grid with this many a side.
const GRID: i32 = 16;
const RAY_STEP: f32 = 0.3;
/// What a ray loses at each step, whatever it goes through.
const RAY_FADE: f32 = 0.225_000_01;
const FLUID_RESISTANCE: f32 = 100.0;

/// The most power that TNT can be given. A charged creeper can have twice as much.
const MAX_POWER: f32 = 256.0;

/// The shortest fuse of TNT that a blast lights, and how much longer it can be.
const CHAIN_FUSE: (i32, i32) = (10, 20);

/// What an explosion does besides pushing, which depends on what set it off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Harm {
    /// It hurts, and leaves the blocks alone.
    EntitiesOnly,
    Block,
    /// `mob_griefing` decides whether it breaks blocks.
    Mob,
    Tnt,
    /// It only pushes, by this many times as much, and works doors, levers and buttons.
    Gust(f64),
}

#[derive(Clone, Copy, Debug)]
pub struct Explosion {
    pub dimension: DimensionId,
    pub centre: Vec3,
    pub power: f32,
    /// The entity that explodes.
    pub cause: Option<EntityId>,
    pub harm: Harm,
    pub is_fiery: bool,
}

impl Explosion {
    pub fn new(dimension: DimensionId, centre: Vec3, power: f32) -> Self {
        Self {
            dimension,
            centre,
            power: power.clamp(0.0, MAX_POWER),
            cause: None,
            harm: Harm::Block,
            is_fiery: false,
        }
    }

    pub fn set_off(&self, server: &mut Server) -> Fallible<()> {
        if let Harm::Gust(push) = self.harm {
            return self.set_off_with(server, None, push);
        }
        let attacker = self.culprit(server.world);
        let kind = if attacker.is_some() { "player_explosion" } else { "explosion" };
        let damage = DamageSource { direct: self.cause, attacker, ..DamageSource::vanilla(kind) };
        self.set_off_with(server, Some(&damage), 1.0)
    }

    /// The same with the damage that it deals, if any, and how many times as hard as usual it pushes.
    pub(super) fn set_off_with(
        &self,
        server: &mut Server,
        damage: Option<&DamageSource>,
        push: f64,
    ) -> Fallible<()> {
        let reached = self.reached_blocks(server.world);
        self.strike_entities(server, damage, push)?;
        let decay_rule = match self.harm {
            Harm::Gust(_) => {
                // Both halves of a door swing together.
                let is_whole = |pos: &BlockPos| {
                    let half =
                        server.profile().blocks().value(server.world.block(self.dimension, *pos), "half");
                    half != Some("upper")
                };
                let workable: Vec<_> = reached.into_iter().filter(is_whole).collect();
                return workable
                    .into_iter()
                    .try_for_each(|pos| blocks::operate(server, self.dimension, pos).map(drop));
            }
            Harm::Mob if is_rule_on(server.world, "mob_griefing") => Some("mob_explosion_drop_decay"),
            Harm::Mob | Harm::EntitiesOnly => None,
            Harm::Block => Some("block_explosion_drop_decay"),
            Harm::Tnt => Some("tnt_explosion_drop_decay"),
        };
        if let Some(rule) = decay_rule {
            let radius = is_rule_on(server.world, rule).then_some(self.power);
            reached.iter().try_for_each(|&pos| self.blow_up(server, pos, radius))?;
        }
        reached.into_iter().filter(|_| self.is_fiery).try_for_each(|pos| self.kindle(server, pos))
    }

    /// The cells that a ray comes to with strength to spare. Air counts only if the blast is fiery.
    fn reached_blocks(&self, world: &mut World) -> BTreeSet<BlockPos> {
        let cells = (0..GRID.pow(3)).map(|index| [index / GRID / GRID, index / GRID % GRID, index % GRID]);
        let outer = cells.filter(|cell| cell.iter().any(|&part| part == 0 || part == GRID - 1));
        let ways = outer.map(|cell| Vec3::from(cell.map(|part| part as f32 / (GRID - 1) as f32 * 2.0 - 1.0)));
        let rays: Vec<_> = ways
            .map(|way| (way.normalized(), self.power * (0.7 + 0.6 * world.random().next_float())))
            .collect();
        let (mut terrain, mut reached) = (Terrain::new(world, self.dimension), BTreeSet::new());
        for (way, mut strength) in rays {
            let mut point = self.centre;
            while strength > 0.0 {
                let (pos, blocks) = (point.block(), terrain.blocks);
                let state = terrain.block(pos);
                if !blocks.is_air(state) {
                    strength -= (self.resistance(&terrain, state) + RAY_STEP) * RAY_STEP;
                }
                if strength > 0.0 && (self.is_fiery || !blocks.is_air(state)) {
                    reached.insert(pos);
                }
                (point, strength) = (point + way * RAY_STEP.into(), strength - RAY_FADE);
            }
        }
        reached
    }

    fn resistance(&self, terrain: &Terrain, state: BlockState) -> f32 {
        let own = terrain.blocks[terrain.blocks.block_of(state)].blast_resistance;
        match self.harm {
            Harm::Gust(_) => 0.0,
            _ if terrain.material(state).fluid.is_some() => own.max(FLUID_RESISTANCE),
            _ => own,
        }
    }

    /// Who is to blame: whoever lit or shot the cause, or else the cause itself if it is alive.
    fn culprit(&self, world: &World) -> Option<EntityId> {
        let cause = world.entity(self.cause?)?;
        if cause.living().is_some() { self.cause } else { world.entity_by_uuid(cause.origin()?) }
    }

    fn strike_entities(
        &self,
        server: &mut Server,
        source: Option<&DamageSource>,
        factor: f64,
    ) -> Fallible<()> {
        let range = f64::from(self.power) * 2.0;
        let is_in_range = |entity: &Entity| {
            let is_ghostly = entity.family() == Family::ArmorStand && entity.is_set("Invisible");
            entity.pos.distance(self.centre) < range
                && !entity.is_inert()
                && !is_ghostly
                && !is_too_large(entity)
        };
        let area = Aabb::new(self.centre, self.centre).inflated(range + 1.0);
        for id in entities_touching(server.world, self.dimension, area, is_in_range) {
            let Some(entity) = server.world.entity(id).filter(|_| Some(id) != self.cause) else { continue };
            let impact =
                (1.0 - entity.pos.distance(self.centre) / range) * self.exposure(server.world, entity);
            let way = (if entity.family() == Family::Tnt { entity.pos } else { entity.eye_pos() }
                - self.centre)
                .normalized();
            let resistance =
                entity.living().and_then(|it| it.attributes.value_of("explosion_knockback_resistance"));
            let (push, is_player) =
                (way * (impact * (1.0 - resistance.unwrap_or(0.0)) * factor), entity.is_player());
            if let Some(source) = source {
                let damage = (impact * impact + impact) / 2.0 * 7.0 * range + 1.0;
                combat::hurt(server, id, damage as f32, source)?;
            }
            if !is_player {
                server.world.edit_entity(id, |entity| entity.body.motion = entity.body.motion + push);
            } else if matches!(self.harm, Harm::Gust(_)) {
                airborne::throw(server.world, id, push, self.cause);
            } else if listens(server, Trigger::FallAfterExplosion) {
                server.note_ambient("how a blast other than a gust throws a player");
            }
        }
        Ok(())
    }

    /// The share of the points on a grid over its hitbox from which the centre can be seen.
    fn exposure(&self, world: &World, entity: &Entity) -> f64 {
        let (hitbox, mut terrain) = (entity.bounding_box(), Terrain::new(world, self.dimension));
        let size = hitbox.max - hitbox.min;
        let spacing = size.to_array().map(|side| 1.0 / (side * 2.0 + 1.0));
        let [xs, ys, zs] =
            spacing.map(|spacing| (0..=(1.0 / spacing) as u32).map(move |index| f64::from(index) * spacing));
        let [dx, _, dz] = spacing.map(|spacing| (1.0 - (1.0 / spacing).floor() * spacing) / 2.0);
        let (mut seen, mut all) = (0.0, 0.0);
        for x in xs {
            for y in ys.clone() {
                for z in zs.clone() {
                    let point = hitbox.min + size.scaled(Vec3::new(x, y, z)) + Vec3::new(dx, 0.0, dz);
                    seen += f64::from(u8::from(terrain.is_clear(point, self.centre)));
                    all += 1.0;
                }
            }
        }
        seen / all
    }

    fn blow_up(&self, server: &mut Server, pos: BlockPos, radius: Option<f32>) -> Fallible<()> {
        let (table, state) = (server.profile().blocks(), server.world.block(self.dimension, pos));
        if table.is_air(state) {
            return Ok(());
        }
        if table.id(table.block_of(state)).path() != "tnt" {
            let context = Context {
                dimension: self.dimension,
                this: self.cause.map(Subject::InWorld),
                tool: Some(&ItemStack::EMPTY),
                explosion_radius: radius,
                ..Context::EMPTY
            };
            let drops = blocks::loot_in(server, pos, context)?;
            return blocks::remove(server, self.dimension, pos, drops);
        }
        let fuse = CHAIN_FUSE.0 + server.world.random().next_int_below(CHAIN_FUSE.1);
        blocks::prime_tnt(server, self.dimension, pos, fuse as i16);
        blocks::remove(server, self.dimension, pos, Vec::new())
    }

    /// Lights one in three of the empty cells that have a floor.
    fn kindle(&self, server: &mut Server, pos: BlockPos) -> Fallible<()> {
        let floor = server.world.block(self.dimension, pos.offset(0, -1, 0));
        if server.world.random().next_int_below(3) == 0 && server.profile().blocks().is_full_cube(floor) {
            super::light_fire(server, self.dimension, pos)?;
        }
        Ok(())
    }
}
