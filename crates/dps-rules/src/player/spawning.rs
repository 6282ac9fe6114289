//! The items that become entities: spawn eggs, item frames, armour stands, minecarts and rockets.

use dps_game::math::{Aabb, BlockPos, Direction, Vec3, wrap_degrees};
use dps_game::random::Random;
use dps_model::EquipmentSlot;
use dps_nbt::{Compound, List, Tag, compound};
use dps_world::entity::Entity;

use crate::actor::Actor;
use crate::context::{Failure, Fallible};
use crate::launch::{named_entity_data, rocket_lifetime};
use crate::query::{entities_touching, text};

pub(super) const PLACED_AS_ENTITIES: &str = "item_frame glow_item_frame armor_stand _spawn_egg";
pub(super) const MINECARTS: &str = "minecart _minecart";

/// How far above the bottom of a rail's block a minecart stands, and how much more on a slope.
const RAIL_HEIGHT: f64 = 0.0625;
const SLOPE_HEIGHT: f64 = 0.5;

const STAND_WIDTH: f32 = 0.5;
const STAND_HEIGHT: f32 = 1.975;
const FRAME_SIDE: f64 = 0.75;
const FRAME_DEPTH: f64 = 0.0625;

/// How far from the centre of the clicked block a rocket starts, and how fast it then rises and drifts.
const ROCKET_CLEARANCE: f64 = 0.65;
const ROCKET_LIFT: f64 = 0.05;
const ROCKET_DRIFT: f64 = 0.002_297;

impl Actor<'_, '_> {
    /// Puts the entity of a hand's item against a face. False if it cannot go there.
    pub(super) fn place_entity(
        &mut self,
        hand: EquipmentSlot,
        clicked: BlockPos,
        face: Direction,
    ) -> Fallible<bool> {
        let (stack, place) = (self.held(hand), self.place());
        let block = self.server.world.block(place.dimension, clicked);
        let is_solid = !self.server.profile().blocks().collision_boxes(block).is_empty();
        let (name, mut data) = (stack.id().path(), named_entity_data(&stack, self.server.registries()));
        let (kind, pos) = match name.strip_suffix("_spawn_egg") {
            Some(_) if self.block_id(block).path().ends_with("spawner") => {
                return Err(Failure::Unsupported("what a spawn egg does to a spawner"));
            }
            Some(mob) => {
                let kind = data.get("id").and_then(Tag::as_str).unwrap_or(mob).to_owned();
                (kind, Some(if is_solid { clicked.neighbour(face) } else { clicked }))
            }
            None if name == "armor_stand" => {
                let yaw = ((wrap_degrees(place.rotation.yaw - 180.0) + 22.5) / 45.0).floor() * 45.0;
                data.insert("Rotation", List::from_iter([yaw, 0.0]));
                (
                    name.to_owned(),
                    self.free_place(clicked, face)
                        .filter(|&pos| face != Direction::Down && self.has_room_for_stand(pos)),
                )
            }
            None => {
                if !data.contains_key("Facing") {
                    data.insert("Facing", face as i8);
                }
                let is_held_up = data.get("Fixed").and_then(Tag::as_bool) == Some(true)
                    || (is_solid && self.has_room_for_frame(clicked.neighbour(face), face));
                (name.to_owned(), is_held_up.then(|| clicked.neighbour(face)))
            }
        };
        pos.map_or(Ok(false), |pos| self.spawn_held(hand, &kind, pos.bottom_center(), &data).map(|()| true))
    }

    /// False if the block is no rail.
    pub(super) fn place_minecart(&mut self, hand: EquipmentSlot, clicked: BlockPos) -> Fallible<bool> {
        let (stack, rail) = (self.held(hand), self.block(clicked));
        if !rail.is_in(self.server.world, "#rails") {
            return Ok(false);
        }
        let is_sloped = rail.value("shape").is_some_and(|shape| shape.starts_with("ascending"));
        let height = RAIL_HEIGHT + if is_sloped { SLOPE_HEIGHT } else { 0.0 };
        let pos = clicked.bottom_center() + Vec3::new(0.0, height, 0.0);
        self.spawn_held(hand, stack.id().path(), pos, &named_entity_data(&stack, self.server.registries()))
            .map(|()| true)
    }

    /// Turns one of a hand's items into an entity.
    fn spawn_held(&mut self, hand: EquipmentSlot, kind: &str, pos: Vec3, data: &Compound) -> Fallible<()> {
        let stack = self.held(hand);
        self.spawn(kind, pos, data)?;
        self.award_use(&stack);
        self.spend(hand)
    }

    fn has_room_for_stand(&self, pos: BlockPos) -> bool {
        let space = Aabb::standing_at(pos.bottom_center(), STAND_WIDTH, STAND_HEIGHT);
        [pos, pos.neighbour(Direction::Up)].into_iter().all(|cell| !self.fills(cell, space))
            && entities_touching(self.server.world, self.place().dimension, space, |_| true).is_empty()
    }

    fn has_room_for_frame(&self, pos: BlockPos, facing: Direction) -> bool {
        let (outward, flat) =
            (facing.step().corner(), |step: f64| if step == 0.0 { FRAME_SIDE } else { FRAME_DEPTH });
        let (centre, size) =
            (pos.center() - outward * ((1.0 - FRAME_DEPTH) / 2.0), Vec3::from(outward.to_array().map(flat)));
        let space = Aabb::new(centre - size * 0.5, centre + size * 0.5);
        let is_rival = |entity: &Entity| entity.facing() == Some(facing);
        !self.fills(pos, space)
            && entities_touching(self.server.world, self.place().dimension, space, is_rival).is_empty()
    }

    /// Whether the shape of the block at `pos` reaches into `space`.
    fn fills(&self, pos: BlockPos, space: Aabb) -> bool {
        let shapes = self.server.profile().blocks().collision_boxes(self.block(pos).state);
        shapes.iter().any(|shape| shape.at(pos).intersects(&space))
    }

    /// Sends a rocket up from in front of a face.
    pub(super) fn set_off_rocket(
        &mut self,
        hand: EquipmentSlot,
        clicked: BlockPos,
        face: Direction,
    ) -> Fallible<()> {
        let rocket = self.held(hand);
        let [x, z] = [(); 2].map(|()| self.server.world.random().triangle(0.0, ROCKET_DRIFT));
        let data = compound! {
            "Owner" => self.entity()?.uuid,
            "Motion" => List::from_iter([x, ROCKET_LIFT, z]),
            "LifeTime" => rocket_lifetime(self.server.world, &rocket),
            "FireworksItem" => rocket.clone().with_count(1).save(),
        };
        self.spawn("firework_rocket", clicked.center() + face.step().corner() * ROCKET_CLEARANCE, &data)?;
        self.server.note_unsimulated("rockets do not fly");
        self.award_use(&rocket);
        self.spend(hand)
    }

    fn spawn(&mut self, kind: &str, pos: Vec3, data: &Compound) -> Fallible<()> {
        let (types, dimension) = (self.server.profile().entity_types(), self.place().dimension);
        let kind = types.get(kind).filter(|&kind| types[kind].is_summonable);
        let kind = kind.ok_or(Failure::NoEffect("the item names no entity that can be made"))?;
        let summoned = self.server.world.summon(kind, dimension, pos, Some(data)).map_err(Failure::error)?;
        self.server.warn_of_dropped(summoned.dropped);
        text::resolve_display(self.server, summoned.id);
        Ok(())
    }
}
