//! Moving a box through the blocks.

use dps_game::BlockState;
use dps_game::math::{Aabb, Axis, Vec3};
use dps_world::entity::{Body, CommonAttribute, Entity, Family};
use dps_world::{EntityId, HORIZONTAL_LIMIT, World};

use super::materials::Surface;
use super::terrain::{Surroundings, TOLERANCE, Terrain};
use crate::query::is_among;

/// The longest step along an axis. Anything faster would leave the chunks that a server has loaded.
pub(super) const MAX_STEP: f64 = 128.0;

/// How far below the feet the block is that gives friction, and the one that is landed on.
const FRICTION_DEPTH: f64 = 0.500_001;
const LANDING_DEPTH: f64 = 0.2;

/// How far below its way a step reads: down to a fence or the block that gives friction, once gravity has acted.
const FOCUS_DEPTH: f64 = 0.6;

/// How much of a living entity's bounce anything else gets.
const OBJECT_BOUNCE: f64 = 0.8;
const MOB_STEP_HEIGHT: f64 = 0.6;

/// An entity during its tick. It changes a copy of the entity's state, and nothing in the world.
pub(super) struct Mover<'w> {
    pub(super) entity: &'w Entity,
    pub(super) terrain: Terrain<'w>,
    /// Its hitbox, with its feet at the origin.
    shape: Aabb,
    pub(super) travel: Travel,
}

/// What became of a [`Mover`].
#[derive(Debug)]
pub(super) struct Travel {
    pub(super) pos: Vec3,
    pub(super) body: Body,
    pub(super) around: Surroundings,
    pub(super) landing: Option<Landing>,
    /// What it stands on, if it has moved against it.
    pub(super) floor: Option<&'static Surface>,
    /// Whether a block cut its step short.
    pub(super) was_blocked: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub(super) distance: f64,
    pub(super) surface: &'static Surface,
}

/// A step, once the blocks have had their say.
#[derive(Clone, Copy)]
struct Clipped {
    step: Vec3,
    floor: Option<BlockState>,
}

impl<'w> Mover<'w> {
    #[inline]
    pub(super) fn new(world: &'w World, entity: &'w Entity) -> Self {
        let mut terrain = Terrain::new(world, entity.dimension);
        let shape = entity.bounding_box_at(Vec3::ZERO);
        let hitbox = shape.moved(entity.pos);
        if !matches!(entity.family(), Family::Arrow | Family::Projectile) {
            let mut way = hitbox.stretched(entity.body.motion);
            way.min.y -= FOCUS_DEPTH;
            terrain.focus_on(way);
        }
        let around = terrain.survey(hitbox);
        let body = Body { on_ground: entity.is_on_ground(), ..entity.body };
        let travel = Travel { pos: entity.pos, body, around, landing: None, floor: None, was_blocked: false };
        Self { entity, terrain, shape, travel }
    }

    #[inline]
    pub(super) fn hitbox(&self) -> Aabb {
        self.shape.moved(self.travel.pos)
    }

    #[inline]
    pub(super) fn motion(&mut self) -> &mut Vec3 {
        &mut self.travel.body.motion
    }

    /// `usual`, or 0 with `NoGravity`.
    #[inline]
    pub(super) fn gravity(&self, usual: f64) -> f64 {
        if self.entity.is_set("NoGravity") { 0.0 } else { usual }
    }

    #[inline]
    pub(super) fn attribute(&self, attribute: CommonAttribute) -> Option<f64> {
        self.entity.living()?.attributes.common(attribute)
    }

    /// That of the block below, if it is on the ground.
    pub(super) fn friction(&mut self) -> Option<f32> {
        self.travel.body.on_ground.then(|| self.surface_below(FRICTION_DEPTH).friction)
    }

    #[inline]
    fn surface_below(&mut self, depth: f64) -> &'static Surface {
        let state = self.terrain.block_at(self.travel.pos - Vec3::new(0.0, depth, 0.0));
        self.terrain.material(state).surface()
    }

    /// Moves by its motion, as far as the blocks allow.
    pub(super) fn advance(&mut self) {
        let body = &mut self.travel.body;
        body.motion =
            body.motion.to_array().map(|part| if part.abs() < TOLERANCE { 0.0 } else { part }).into();
        let wanted = match body.snag.take() {
            Some(factors) => std::mem::take(&mut body.motion).scaled(*factors),
            None => body.motion,
        };
        let wanted = shortened(wanted);
        let Clipped { step, floor } = self.clip_or_step_up(wanted);
        self.go(step);
        let floor = floor.map(|obstacle| self.floor(obstacle));
        (self.travel.floor, self.travel.was_blocked) = (floor, step != wanted);
        self.travel.body.on_ground = floor.is_some();
        self.fall(step.y);
        if self.travel.was_blocked {
            self.rebound(wanted, step);
        }
        self.wade();
    }

    /// Stays where it is, and feels what it stands on.
    pub(super) fn stand(&mut self) {
        self.travel.floor = self.travel.body.on_ground.then(|| self.surface_below(LANDING_DEPTH));
    }

    /// Moves by its motion, through any block.
    pub(super) fn drift(&mut self) {
        self.travel.body.on_ground = false;
        self.go(shortened(self.travel.body.motion));
    }

    /// Moves without regard to the blocks.
    pub(super) fn go(&mut self, step: Vec3) {
        if step == Vec3::ZERO {
            return;
        }
        let start = self.hitbox();
        self.travel.pos = confined(self.travel.pos + step);
        self.travel.around = self.terrain.survey(self.hitbox());
        if self.terrain.has_met_contact && self.entity.profile().has_swept_block_effects() {
            self.sweep(start, step);
        }
    }

    /// Adds the blocks that it passed through on the way.
    #[cold]
    fn sweep(&mut self, start: Aabb, step: Vec3) {
        let samples = step.length().ceil() as u32;
        for sample in 1..samples {
            let passed = self.terrain.survey(start.moved(step * (f64::from(sample) / f64::from(samples))));
            for block in passed.blocks {
                if !self.travel.around.blocks.contains(&block) {
                    self.travel.around.blocks.push(block);
                }
            }
        }
    }

    fn clip(&mut self, hitbox: Aabb, wanted: Vec3) -> Clipped {
        let (y, obstacle) = self.terrain.clip(hitbox, Axis::Y, wanted.y);
        let mut step = Vec3::new(0.0, y, 0.0);
        let takes_z_first = wanted.x.abs() < wanted.z.abs();
        if takes_z_first {
            step.z = self.terrain.clip(hitbox.moved(step), Axis::Z, wanted.z).0;
        }
        step.x = self.terrain.clip(hitbox.moved(step), Axis::X, wanted.x).0;
        if !takes_z_first {
            step.z = self.terrain.clip(hitbox.moved(step), Axis::Z, wanted.z).0;
        }
        Clipped { step, floor: obstacle.filter(|_| wanted.y < 0.0) }
    }

    fn clip_or_step_up(&mut self, wanted: Vec3) -> Clipped {
        let hitbox = self.hitbox();
        let plain = self.clip(hitbox, wanted);
        let is_standing = self.travel.body.on_ground || plain.floor.is_some();
        if plain.step.level() == wanted.level() || !is_standing || self.entity.living().is_none() {
            return plain;
        }
        let usual = if self.entity.family() == Family::ArmorStand { 0.0 } else { MOB_STEP_HEIGHT };
        let height = self.attribute(CommonAttribute::StepHeight).unwrap_or(usual);
        let raised = self.clip(hitbox, Vec3 { y: height, ..wanted }).step;
        if raised.level().length() <= plain.step.level().length() {
            return plain;
        }
        let dropped = self.clip(hitbox.moved(raised), Vec3::new(0.0, wanted.y - raised.y, 0.0));
        Clipped { step: raised + dropped.step, ..dropped }
    }

    /// The surface under its middle, or at an edge that of the block which holds it up.
    fn floor(&mut self, obstacle: BlockState) -> &'static Surface {
        let below = self.terrain.block_at(self.travel.pos - Vec3::new(0.0, LANDING_DEPTH, 0.0));
        self.terrain.material(if below == BlockState::AIR { obstacle } else { below }).surface()
    }

    fn fall(&mut self, rise: f64) {
        let Travel { body, around, floor, landing, .. } = &mut self.travel;
        let drop = (-rise as f32).max(0.0);
        if around.water.is_some() {
            body.fall_distance = 0.0;
        } else if self.entity.profile().has_landing_step_in_falls() {
            body.fall_distance += f64::from(drop);
        } else if floor.is_none() {
            body.fall_distance = f64::from(body.fall_distance as f32 + drop);
        }
        if let Some(surface) = *floor {
            let distance = std::mem::take(&mut body.fall_distance);
            *landing = (distance > 0.0).then_some(Landing { distance, surface });
        } else if around.lava.is_some() {
            body.fall_distance *= 0.5;
        }
    }

    /// Stops or turns back each part of its motion that a block cut short.
    fn rebound(&mut self, wanted: Vec3, step: Vec3) {
        /// A bounce that is slower than this would never die down.
        const SLOWEST_BOUNCE: f64 = 0.1;
        let own = self.attribute(CommonAttribute::Bounciness).unwrap_or(0.0);
        let share = if self.entity.living().is_some() { 1.0 } else { OBJECT_BOUNCE };
        let of_floor = self.travel.floor.map_or(0.0, |floor| floor.bounce * share);
        let turned = |speed: f64, bounce: f64| if bounce > 0.0 { -speed * bounce } else { 0.0 };
        let motion = self.motion();
        if step.x != wanted.x {
            motion.x = turned(motion.x, own);
        }
        if step.y != wanted.y {
            motion.y =
                turned(motion.y, of_floor.max(if motion.y.abs() > SLOWEST_BOUNCE { own } else { 0.0 }));
        }
        if step.z != wanted.z {
            motion.z = turned(motion.z, own);
        }
    }

    /// Lets the blocks that it is on and in slow it down.
    fn wade(&mut self) {
        if self.motion().level() != Vec3::ZERO {
            let factors = [0.0, FRICTION_DEPTH].map(|depth| self.surface_below(depth).speed_factor);
            let factor = f64::from(factors[0].min(factors[1]));
            self.travel.body.motion = self.travel.body.motion.scaled(Vec3::new(factor, 1.0, factor));
        }
        for &(_, state) in &self.travel.around.blocks {
            let contact = self.terrain.material(state).contact();
            let felt = contact.filter(|contact| !contact.spares_objects || self.entity.living().is_some());
            let felt = felt.filter(|contact| !is_among(self.entity.type_id().path(), contact.natives));
            if let Some(snag) = felt.and_then(|contact| contact.snag.as_ref()) {
                (self.travel.body.snag, self.travel.body.fall_distance) = (Some(snag), 0.0);
            }
        }
    }
}

/// A position, held to the edges of the world.
pub(super) fn confined(pos: Vec3) -> Vec3 {
    let limit = f64::from(HORIZONTAL_LIMIT);
    pos.to_array().map(|part| part.clamp(-limit, limit)).into()
}

fn shortened(step: Vec3) -> Vec3 {
    step.to_array().map(|part| part.clamp(-MAX_STEP, MAX_STEP)).into()
}

impl Travel {
    /// Writes it to the world, and says whether that changed anything but the entity's age.
    #[inline]
    pub(super) fn commit(&self, world: &mut World, id: EntityId) -> bool {
        let has_changed =
            world.entity(id).is_some_and(|entity| (entity.pos, entity.body) != (self.pos, self.body));
        world.set_movement(id, self.pos, &Body { ticks: self.body.ticks.wrapping_add(1), ..self.body });
        has_changed
    }
}
