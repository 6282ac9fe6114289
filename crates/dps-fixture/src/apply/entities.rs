//! Applying a fixture's entities and players.

use dps_game::math::{BlockPos, Vec3};
use dps_game::{Id, Registry};
use dps_model::decode::{Decode, DecodeError, Result, parse_id, unknown};
use dps_model::item::ItemStack;
use dps_model::score::Criterion;
use dps_model::{EquipmentSlot, GameMode, Registries};
use dps_nbt::{Compound, Tag, compound};
use dps_world::entity::{Container, Effect, Entity, Experience, Living, Player, SpawnPoint, Statistic};
use dps_world::vector;
use dps_world::{EntityId, WorldSpawn};
use uuid::Uuid;

use super::Applier;
use super::level::{within, word};
use crate::error::{InField, each, each_entry, optional};
use crate::setup::{EffectEntry, EntitySetup, ItemSetup, PlayerSetup, SpawnSetup};

const SLOTS: [(&str, EquipmentSlot); 9] = [
    ("weapon.mainhand", EquipmentSlot::MainHand),
    ("hotbar.selected", EquipmentSlot::MainHand),
    ("weapon.offhand", EquipmentSlot::OffHand),
    ("armor.head", EquipmentSlot::Head),
    ("armor.chest", EquipmentSlot::Chest),
    ("armor.legs", EquipmentSlot::Legs),
    ("armor.feet", EquipmentSlot::Feet),
    ("armor.body", EquipmentSlot::Body),
    ("saddle", EquipmentSlot::Saddle),
];

const FULL_HEALTH: f64 = 20.0;
const FULL_FOOD: i32 = 20;

/// The statistic that a fixture or an assertion means: one written as its scoreboard criterion, such as
/// `minecraft.mined:minecraft.stone`, or else a custom one, such as `minecraft:jump`.
pub fn statistic_named(name: &str, registries: &Registries) -> Result<Statistic> {
    Ok(match Criterion::parse(name, registries) {
        Ok(Criterion::Statistic { kind, id }) => Statistic { kind: Id::minecraft(kind.name()), id },
        _ => Statistic { kind: Id::minecraft("custom"), id: parse_id(name)? },
    })
}

fn failure(error: impl ToString) -> DecodeError {
    DecodeError::new(error.to_string())
}

fn parse_uuid(text: &str) -> Result<Uuid> {
    dps_nbt::java::parse_uuid(text).ok_or_else(|| failure(format!("`{text}` is not a UUID")))
}

fn living(entity: &mut Entity) -> Result<&mut Living> {
    let id = entity.type_id();
    entity.living_mut().ok_or_else(|| failure(format!("{id} is not a living entity")))
}

/// Converts the list under `key`, if all of it can be.
fn retype(nbt: &mut Compound, key: &str, convert: fn(Tag) -> Option<Tag>) {
    let converted = nbt.get(key).and_then(Tag::elements).and_then(|numbers| numbers.map(convert).collect());
    nbt.extend(converted.map(|list| (key, Tag::List(list))));
}

impl Applier<'_> {
    /// `origin` is that of the structure that the entity is in.
    pub(super) fn entity(&mut self, setup: &EntitySetup, origin: Option<BlockPos>) -> Result<()> {
        let id = self.summon(setup, origin)?;
        for tag in &setup.tags {
            let tag = self.world.names_mut().intern(tag.as_str());
            self.world.add_tag(id, tag);
        }
        let uuid =
            self.edit(id, |applier, entity| applier.fill_entity(setup, entity).map(|()| entity.uuid))?;
        self.rides.extend(optional("vehicle", &setup.vehicle, |vehicle| Ok((uuid, parse_uuid(vehicle)?)))?);
        each("passengers", &setup.passengers, |rider| {
            parse_uuid(rider).map(|rider| self.rides.push((rider, uuid)))
        })
    }

    fn summon(&mut self, setup: &EntitySetup, origin: Option<BlockPos>) -> Result<EntityId> {
        let profile = self.world.profile();
        let types = profile.entity_types();
        let kind = self.entry(Registry::EntityType, &setup.kind, |id| types.get(id)).in_field("type")?;
        if kind == types.player() {
            return Err(failure("a player cannot be added as an entity").with_hint("list it under `players`"));
        }
        let mut nbt = optional("nbt", &setup.nbt, |nbt| nbt.compound(profile))?.unwrap_or_default();
        // JSON has no types of number, and older versions read only these.
        retype(&mut nbt, "Motion", |number| number.as_f64().map(Tag::Double));
        retype(&mut nbt, "Rotation", |number| number.as_f32().map(Tag::Float));
        nbt.extend(optional("uuid", &setup.uuid, |uuid| Ok(("UUID", parse_uuid(uuid)?)))?);
        let given = origin.and(setup.offset).or(setup.pos).or(setup.offset).map(Vec3::from);
        // In a structure, `Pos` is where the entity stood when it was copied, so it does not count.
        let saved = nbt.get("Pos").filter(|_| origin.is_none()).and_then(vector);
        let given = given.or(saved).unwrap_or(Vec3::ZERO);
        let (dimension, pos) =
            (self.dimension(&setup.dimension)?, origin.unwrap_or_default().corner() + given);
        let summoned = self.world.summon(kind, dimension, pos, Some(&nbt)).map_err(failure)?;
        self.dropped.extend(summoned.dropped);
        Ok(summoned.id)
    }

    /// Edits a copy of an entity, so that the edit can read the world, and then stores it.
    pub(super) fn edit<R>(
        &mut self,
        id: EntityId,
        edit: impl FnOnce(&Self, &mut Entity) -> Result<R>,
    ) -> Result<R> {
        let mut edited = self.world.entity(id).cloned().ok_or_else(|| failure("the entity is gone"))?;
        let result = edit(self, &mut edited)?;
        self.world.edit_entity(id, |entity| *entity = edited);
        Ok(result)
    }

    fn fill_entity(&self, setup: &EntitySetup, entity: &mut Entity) -> Result<()> {
        entity.rotation.yaw = setup.yaw.map_or(entity.rotation.yaw, |yaw| yaw as f32);
        entity.rotation.pitch = setup.pitch.map_or(entity.rotation.pitch, |pitch| pitch as f32);
        each_entry("equipment", &setup.equipment, |name, item| {
            let slot = SLOTS.iter().find(|(known, _)| *known == name);
            let (_, slot) =
                slot.ok_or_else(|| unknown("equipment slot", name, SLOTS.map(|(name, _)| name)))?;
            living(entity)?;
            entity.equip(*slot, item.stack(self.world.registries())?);
            Ok(())
        })?;
        each_entry("attributes", &setup.attributes, |name, base| {
            let attributes = self.world.profile().attributes();
            let find = |id: &Id| attributes.get(id).or_else(|| attributes.get_unprefixed(id.vanilla_path()?));
            let is_set =
                living(entity)?.attributes.set_base(self.entry(Registry::Attribute, name, find)?, *base);
            is_set.then_some(()).ok_or_else(|| failure(format!("{} has no such attribute", entity.type_id())))
        })?;
        self.add_effects(&setup.effects, entity)?;
        optional("health", &setup.health, |health| {
            living(entity).map(|living| living.set_health(*health as f32))
        })?;
        Ok(())
    }

    fn add_effects(&self, effects: &[EffectEntry], entity: &mut Entity) -> Result<()> {
        each("effects", effects, |EffectEntry(setup)| {
            let id = self.known_id(Registry::MobEffect, &setup.id)?;
            let duration = setup.duration_ticks.or(setup.duration).unwrap_or(Effect::INFINITE);
            let amplifier = within(setup.amplifier.unwrap_or(0), 0..=255).in_field("amplifier")? as u8;
            let living = living(entity)?;
            living.remove_effect(&id);
            living.add_effect(
                Effect::new(id, duration, amplifier).hiding_particles(setup.hide_particles == Some(true)),
            );
            Ok(())
        })
    }

    pub(super) fn link_riders(&mut self) -> Result<()> {
        for (rider_uuid, vehicle_uuid) in std::mem::take(&mut self.rides) {
            let refused = |cause: &str| failure(format!("{rider_uuid} cannot ride {vehicle_uuid}: {cause}"));
            let find = |uuid| {
                self.world.entity_by_uuid(uuid).ok_or_else(|| refused(&format!("no entity is {uuid}")))
            };
            let (rider, vehicle) = (find(rider_uuid)?, find(vehicle_uuid)?);
            if self.world.entity(rider).is_some_and(|rider| rider.vehicle != Some(vehicle)) {
                self.world.mount(rider, vehicle).map_err(|error| refused(&error.to_string()))?;
            }
        }
        Ok(())
    }

    fn container(&self, name: &str, items: &[ItemSetup], slots: u8) -> Result<Container> {
        let (mut container, mut free) = (Container::default(), 0..slots);
        each(name, items, |item| {
            let slot = free.next().ok_or_else(|| failure(format!("there are only {slots} slots")))?;
            item.stack(self.world.registries()).map(|stack| container.set(slot, stack))
        })?;
        Ok(container)
    }

    /// Finds a player, or adds one.
    pub(super) fn player_named(&mut self, name: &str) -> Result<EntityId> {
        self.world.player_by_name(name).map_or_else(|| self.world.add_player(name).map_err(failure), Ok)
    }

    pub(super) fn player(&mut self, setup: &PlayerSetup) -> Result<()> {
        let id = self.player_named(&setup.name)?;
        let dimension = self.dimension(&setup.dimension)?;
        self.edit(id, |applier, entity| {
            (entity.dimension, entity.pos) =
                (dimension, setup.pos.or(setup.position).map_or(Vec3::ZERO, Vec3::from));
            if !dps_world::entity::is_within_world(entity.pos) {
                return Err(failure("the position is outside the world").in_field("pos"));
            }
            if let Some(player) = entity.player_mut() {
                applier.reset_player(setup, player)?;
                applier.add_progress(setup, player)?;
            }
            applier.add_effects(&setup.effects, entity)?;
            living(entity).map(|living| living.set_health(setup.health.unwrap_or(FULL_HEALTH) as f32))
        })
    }

    fn reset_player(&self, setup: &PlayerSetup, player: &mut Player) -> Result<()> {
        let mode = setup.game_mode.clone().or_else(|| setup.gamemode.clone());
        player.set_game_mode(word("gameMode", &mode, GameMode::parse)?.unwrap_or_default());
        let level = setup.xp_levels.or(setup.xp_level).unwrap_or(0);
        player.experience = Experience { level, progress: 0.0, total: setup.xp.unwrap_or(0) };
        player.food.level = within(setup.food.unwrap_or(FULL_FOOD), 0..=FULL_FOOD).in_field("food")?;
        player.selected_slot =
            within(setup.selected_slot.unwrap_or(0), 0..=8).in_field("selectedSlot")? as u8;
        player.inventory = self.container("inventory", &setup.inventory, Player::INVENTORY_SLOTS)?;
        player.ender_items = self.container("enderItems", &setup.ender_items, Player::ENDER_CHEST_SLOTS)?;
        Ok(())
    }

    fn add_progress(&self, setup: &PlayerSetup, player: &mut Player) -> Result<()> {
        each("recipes", &setup.recipes, |id| parse_id(id).map(|id| player.recipes_mut().extend([id])))?;
        each_entry("stats", &setup.stats, |name, value| {
            player.statistics_mut().insert(statistic_named(name, self.world.registries())?, *value);
            Ok(())
        })?;
        let alias = setup.advancement_progress.as_ref().filter(|_| setup.advancements.is_empty());
        each_entry("advancements", alias.unwrap_or(&setup.advancements), |id, criteria| {
            let id = parse_id(id)?;
            for (criterion, is_met) in criteria {
                player.advancements.set(&id, criterion, *is_met);
            }
            Ok(())
        })?;
        if let Some(spawn) = optional("spawn", &setup.spawn, SpawnSetup::spawn)? {
            let WorldSpawn { pos, dimension, angle, pitch, forced } = spawn;
            player.spawn_point = Some(SpawnPoint { pos: pos.block(), dimension, angle, pitch, forced });
        }
        Ok(())
    }
}

impl ItemSetup {
    /// The stack that it describes.
    pub fn stack(&self, registries: &Registries) -> Result<ItemStack> {
        let profile = registries.profile();
        let name = self.id.as_deref().or(self.item.as_deref()).unwrap_or("air");
        let id = parse_id(name).in_field("id")?;
        registries.check(Registry::Item, &id).in_field("id")?;
        let count = within(self.count.unwrap_or(1), 0..=i32::MAX).in_field("count")?;
        if count == 0 || id.vanilla_path() == Some("air") {
            return Ok(ItemStack::EMPTY);
        }
        let custom_data =
            optional("nbt", &self.nbt, |nbt| nbt.compound(profile))?.filter(|nbt| !nbt.is_empty());
        let mut saved = compound! {"id" => id.as_str()};
        if profile.has_item_components() {
            let mut components: Compound = self
                .components
                .iter()
                .map(|(id, value)| (id.as_str(), Tag::from_plain_json(value)))
                .collect();
            components.extend(custom_data.map(|data| ("minecraft:custom_data", data)));
            saved.insert("components", components);
        } else if self.components.is_empty() {
            saved.insert("Count", 1_i8);
            saved.extend(custom_data.map(|data| ("tag", data)));
        } else {
            return Err(
                failure(format!("items have no components in {}", profile.id())).in_field("components")
            );
        }
        Ok(ItemStack::from_tag(&saved.into(), registries)?.with_count(count))
    }
}
