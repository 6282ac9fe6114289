//! Adding entities and players.

use crate::keys::dropped_inside;
use dps_game::EntityType;
use dps_game::math::Vec3;
use dps_game::random::Random;
use dps_model::item::ItemStack;
use dps_model::{Difficulty, GameMode};
use dps_nbt::{Compound, Tag};
use dps_schema::Subject;
use smallvec::SmallVec;
use uuid::Uuid;

use super::World;
use crate::entity::{
    Blueprint, Body, Class, Container, DropReason, DroppedKey, Entity, Food, Living, MAX_ENTITIES, Part,
    SummonError, Summoned, is_within_world, offline_uuid, passengers,
};
use crate::{DimensionId, EntityId};

impl World {
    /// Creates an entity and its `Passengers` at a position, which overrides any `Pos`.
    pub fn summon(
        &mut self,
        kind: EntityType,
        dimension: DimensionId,
        pos: Vec3,
        nbt: Option<&Compound>,
    ) -> Result<Summoned, SummonError> {
        if !is_within_world(pos) {
            return Err(SummonError::OutsideWorld);
        }
        match nbt {
            Some(nbt) => self.add_with_passengers(kind, dimension, Some(pos), nbt),
            None => {
                self.require_room_for(1)?;
                let entity = Entity::new(self.profile(), kind, self.new_uuid(), dimension, pos);
                Ok(Summoned { id: self.admit(entity, None)?, dropped: Vec::new() })
            }
        }
    }

    /// Whether the difficulty is peaceful and this is a type that cannot exist then.
    #[inline]
    pub fn is_too_hostile(&self, kind: EntityType) -> bool {
        self.settings().difficulty == Difficulty::Peaceful && Class::of(self.profile(), kind).is_monster
    }

    /// Drops a stack as an item entity that cannot be picked up for `pickup_delay` ticks. It hops, if the world
    /// is simulated.
    pub fn drop_item(
        &mut self,
        dimension: DimensionId,
        pos: Vec3,
        stack: ItemStack,
        pickup_delay: i16,
    ) -> Option<EntityId> {
        let kind = self.profile().entity_types().get("item").filter(|_| !stack.is_empty())?;
        let mut entity = Entity::new(self.profile(), kind, self.new_uuid(), dimension, pos);
        entity.items.set(0, stack);
        entity.store("PickupDelay", pickup_delay);
        if self.is_simulated() {
            let mut sideways = || self.random().next_double() * 0.2 - 0.1;
            entity.body.motion = Vec3::new(sideways(), 0.2, sideways());
        }
        self.admit(entity, None).ok()
    }

    /// Creates a saved entity, which has its own `id` and `Pos`, and its passengers.
    pub fn load_entity(&mut self, nbt: &Compound, dimension: DimensionId) -> Result<Summoned, SummonError> {
        self.add_with_passengers(self.saved_type(nbt)?, dimension, None, nbt)
    }

    pub(super) fn saved_type(&self, nbt: &Compound) -> Result<EntityType, SummonError> {
        let (types, name) =
            (self.profile().entity_types(), nbt.get("id").and_then(Tag::as_str).unwrap_or_default());
        types
            .get(name)
            .filter(|&kind| kind != types.player())
            .ok_or_else(|| SummonError::UnknownType(name.to_owned()))
    }

    fn add_with_passengers(
        &mut self,
        kind: EntityType,
        dimension: DimensionId,
        pos: Option<Vec3>,
        nbt: &Compound,
    ) -> Result<Summoned, SummonError> {
        let blueprint = self.blueprint(kind, nbt);
        Ok(Summoned { id: self.build(&blueprint, dimension, pos)?, dropped: blueprint.dropped })
    }

    pub(super) fn require_room_for(&self, entities: usize) -> Result<(), SummonError> {
        if self.entity_ids().len() + entities > MAX_ENTITIES { Err(SummonError::TooMany) } else { Ok(()) }
    }

    pub(super) fn admit(&mut self, entity: Entity, team: Option<&Tag>) -> Result<EntityId, SummonError> {
        let uuid = entity.uuid;
        let id = self.spawn(entity).ok_or(SummonError::DuplicateUuid(uuid))?;
        self.finish_loading(id, team);
        Ok(id)
    }

    /// Adds a player at the overworld's origin, in survival mode, with the offline UUID of the name.
    pub fn add_player(&mut self, name: &str) -> Result<EntityId, SummonError> {
        self.add_player_with_uuid(name, offline_uuid(name))
    }

    /// See [`World::add_player`].
    pub fn add_player_with_uuid(&mut self, name: &str, uuid: Uuid) -> Result<EntityId, SummonError> {
        if self.player_by_name(name).is_some() {
            return Err(SummonError::DuplicateName(name.to_owned()));
        }
        self.admit(Entity::new_player(self.profile(), name, uuid), None)
    }

    /// Brings a player back with full health and food, and no effects or modifiers.
    ///
    /// Items and experience stay only if `keep_inventory` is true or the player is a spectator.
    pub fn respawn(&mut self, id: EntityId, dimension: DimensionId, pos: Vec3, keep_inventory: bool) {
        self.dismount(id);
        self.edit_entity(id, |entity| {
            let (Some(old), Some(player)) = (entity.living().cloned(), entity.player_mut()) else { return };
            let mut living = Living::new(old.class);
            for attribute in old.attributes.changed() {
                attribute.base.map(|base| living.attributes.set_base(attribute.id, base));
            }
            living.set_health(living.max_health());
            (player.food, player.sneaking, player.sprinting) = (Food::default(), false, false);
            (player.on_ground, player.jumped_from, player.flight) = (true, None, Default::default());
            player.tally.reported = None;
            if keep_inventory || player.game_mode() == GameMode::Spectator {
                living.equipment = old.equipment;
            } else {
                (player.inventory, player.experience, player.score) =
                    (Container::default(), Default::default(), 0);
            }
            let last_death = entity.stored.remove("LastDeathLocation");
            entity.stored = last_death.map(|place| ("LastDeathLocation", place)).into_iter().collect();
            entity.living = Some(living.into());
            (entity.dimension, entity.pos, entity.body) = (dimension, pos, Body::default());
        });
    }

    /// Reads an entity and its `Passengers` without adding them.
    pub fn blueprint(&mut self, kind: EntityType, nbt: &Compound) -> Blueprint {
        let (mut parts, mut dropped) = (Vec::new(), Vec::new());
        let kind_id = self.profile().entity_types().id(kind);
        let mut pending = vec![(kind, nbt, None)];
        while let Some((kind, nbt, vehicle)) = pending.pop() {
            let mut entity =
                Entity::new(self.profile(), kind, Uuid::nil(), DimensionId::OVERWORLD, Vec3::ZERO);
            let tags = self.intern_tags(nbt.get("Tags"));
            dropped.extend(entity.load(nbt, &tags, self.registries()));
            for passenger in passengers(nbt).rev() {
                match self.saved_type(passenger) {
                    Ok(kind) => pending.push((kind, passenger, Some(parts.len()))),
                    Err(error) => dropped.push(DroppedKey {
                        key: "Passengers".into(),
                        reason: DropReason::Invalid(error.to_string()),
                    }),
                }
            }
            let uuid = nbt.get("UUID").and_then(Tag::as_uuid);
            parts.push(Part { entity, uuid, team: nbt.get("Team").cloned(), vehicle });
        }
        let inside = dropped_inside(self.registries(), Subject::Entity(kind_id.as_str()), nbt, &dropped);
        dropped.extend(inside);
        Blueprint { parts, dropped }
    }

    /// Adds a blueprint's entities, and returns the one at the bottom. A position overrides any `Pos`.
    pub fn build(
        &mut self,
        blueprint: &Blueprint,
        dimension: DimensionId,
        pos: Option<Vec3>,
    ) -> Result<EntityId, SummonError> {
        if pos.is_some_and(|pos| !is_within_world(pos)) {
            return Err(SummonError::OutsideWorld);
        }
        if let Some(uuid) = self.first_taken_uuid(blueprint) {
            return Err(SummonError::DuplicateUuid(uuid));
        }
        self.require_room_for(blueprint.parts.len())?;
        let mut ids = SmallVec::<[EntityId; 8]>::new();
        for part in &blueprint.parts {
            let uuid = part.uuid.unwrap_or_else(|| self.new_uuid());
            let mut entity = part.entity.clone();
            (entity.uuid, entity.dimension) = (uuid, dimension);
            if let Some(pos) = pos {
                entity.move_to(pos);
            }
            let id = self.admit(entity, part.team.as_ref())?;
            if let Some(vehicle) = part.vehicle {
                // A passenger that cannot ride, as on a marker, stays on its own.
                self.mount(id, ids[vehicle]).ok();
            }
            ids.push(id);
        }
        Ok(ids[0])
    }

    fn first_taken_uuid(&self, blueprint: &Blueprint) -> Option<Uuid> {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut fixed = blueprint.parts.iter().filter_map(|part| part.uuid);
        fixed.find(|&uuid| {
            self.entity_by_uuid(uuid).is_some() || (blueprint.parts.len() > 1 && !seen.insert(uuid))
        })
    }
}
