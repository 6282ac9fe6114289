//! Reading an entity's keys.

use dps_game::math::{Rotation, Vec3};
use dps_game::{Id, Registry};
use dps_model::block::state_from_nbt;
use dps_model::item::ItemStack;
use dps_model::{EquipmentSlot, Registries};
use dps_nbt::{Compound, Tag, TagType};

use super::Field;
use super::save::{ARMOR, HANDS};
use crate::container::{Container, each_element, read_item};
use crate::entity::{DroppedKey, Effect, Entity, EntityTags, Family, Living};
use crate::keys::{Entry, Source, numbers, read_text};

/// A hanging entity ignores a saved block that is this far from its position.
const MAX_ANCHOR_DISTANCE: f64 = 16.0;

/// What a slime has before its `Size` is read, and keeps in versions where an absent `Health` changes nothing.
const UNSIZED_CUBE_HEALTH: f32 = 20.0;

impl Entity {
    /// Sets the defaults that a table of keys cannot give.
    pub(in crate::entity) fn fill_defaults(&mut self) {
        if self.class.has_contents
            && !matches!(self.family(), Family::Display | Family::Item | Family::ItemFrame)
        {
            let name = match self.class.name() {
                "fireball" | "small_fireball" => "fire_charge",
                "potion" => "splash_potion",
                name => name,
            };
            if let Some(item) = self.profile().items().get(name) {
                self.items.set(0, ItemStack::new(self.profile(), item, 1));
            }
        } else if self.family() == Family::Cube {
            self.grow_to(0);
            self.settle();
        } else if self.class.is_hanging() {
            self.move_to(self.pos);
            self.face_away_from_wall();
        }
    }

    /// Replaces its data, except for its UUID and passengers. `tags` are those that `nbt` names.
    pub(crate) fn load(
        &mut self,
        nbt: &Compound,
        tags: &EntityTags,
        registries: &Registries,
    ) -> Vec<DroppedKey> {
        let layout = &self.class.layout;
        let mut dropped: Vec<_> = layout.unknown_keys(nbt, &["id"]).collect();
        if self.family() == Family::Cube {
            self.grow_to(nbt.get("Size").and_then(Tag::as_i32).unwrap_or(0));
            if let Some(living) = self.living_mut() {
                living.health = UNSIZED_CUBE_HEALTH;
            }
        }
        for entry in layout.entries() {
            dropped.extend(self.load_entry(entry, nbt.get_key(&entry.key), tags, registries));
        }
        if self.class.name() == "falling_block" && !nbt.contains_key("HurtEntities") {
            let (profile, blocks) = (registries.profile(), registries.profile().blocks());
            let state = self.stored("BlockState").and_then(|state| state_from_nbt(profile, state));
            let is_anvil = |state| blocks.id(blocks.block_of(state)).path().ends_with("anvil");
            self.store("HurtEntities", state.is_some_and(is_anvil));
        }
        if self.class.is_hanging() {
            let anchor = self.anchor().center();
            let is_given = nbt.contains_key("block_pos") || nbt.contains_key("TileX");
            self.move_to(if is_given && anchor.distance(self.pos) < MAX_ANCHOR_DISTANCE {
                anchor
            } else {
                self.pos
            });
            self.face_away_from_wall();
        } else if self.class.name() == "cushion" && !nbt.contains_key("block_pos") {
            self.store("block_pos", crate::keys::block_pos_tag(self.pos.block()));
        }
        self.settle();
        dropped
    }

    /// Applies the rules that tie one key to another.
    pub(crate) fn settle(&mut self) {
        if self.living().is_some_and(|living| living.health > living.max_health())
            && let Some(living) = self.living_mut()
        {
            living.set_health(living.health);
        }
        if self.family() == Family::ItemFrame {
            self.items.update([0], |stack| (stack.count() > 1).then(|| stack.clone().with_count(1)));
            self.store("ItemRotation", (self.int("ItemRotation") % 8) as i8);
        } else if self.family() == Family::Horse {
            for slot in self.slot_count()..self.items.as_slice().len() {
                self.items.set(slot as u8, ItemStack::EMPTY);
            }
        }
    }

    /// Gives a slime the attributes of its `Size`.
    fn grow_to(&mut self, size: i32) {
        let (size, attributes) = (f64::from(size.clamp(0, 126) + 1), self.profile().attributes());
        let speed = f64::from(0.2 + 0.1 * size as f32);
        let armor = (self.class.name() == "magma_cube").then_some(("armor", size * 3.0));
        let Some(living) = self.living_mut() else { return };
        for (name, base) in [("max_health", size * size), ("movement_speed", speed), ("attack_damage", size)]
            .into_iter()
            .chain(armor)
        {
            if let Some(id) = attributes.get_unprefixed(name) {
                living.attributes.set_base(id, base);
            }
        }
    }

    pub(crate) fn load_entry(
        &mut self,
        entry: &Entry<Field>,
        value: Option<&Tag>,
        tags: &EntityTags,
        registries: &Registries,
    ) -> Option<DroppedKey> {
        let loaded = match &entry.source {
            _ if entry.sticky && value.is_none() => Ok(()),
            Source::Stored(stored) => stored.load(&mut self.stored, &entry.key, value, registries),
            Source::Field(Field::Tags) => {
                self.tags = tags.clone();
                each_element(value, |_, tag| {
                    tag.as_str().map(drop).ok_or_else(|| "expected strings".to_owned())
                })
            }
            Source::Field(field) => self.load_field(*field, value, registries),
        };
        loaded.err().map(|why| DroppedKey::invalid(&entry.key, why))
    }

    fn load_field(
        &mut self,
        field: Field,
        value: Option<&Tag>,
        registries: &Registries,
    ) -> Result<(), String> {
        match field {
            Field::Motion if self.is_misread(value, TagType::Double) => {
                self.body.motion = Vec3::ZERO;
                return Err("expected doubles, as in `[0d,1d,0d]`".to_owned());
            }
            Field::Rotation | Field::LevelRotation if self.is_misread(value, TagType::Float) => {
                self.rotation = Rotation::ZERO;
                return Err("expected floats, as in `[90f,0f]`".to_owned());
            }
            Field::Position => {
                let parts = value.map_or(Some([0.0; 3]), |tag| numbers(tag, Tag::as_f64));
                self.load_vector(field, parts.ok_or("expected three numbers")?)?;
            }
            Field::Motion => {
                let mut parts = [0.0; 3];
                let loaded =
                    load_or_default(&mut parts, value, |tag| numbers(tag, Tag::as_f64), "three numbers");
                self.load_vector(field, parts)?;
                return loaded;
            }
            Field::OnGround => {
                return load_or_default(&mut self.body.on_ground, value, Tag::as_bool, "a number");
            }
            Field::Fall => {
                return load_or_default(&mut self.body.fall_distance, value, Tag::as_f64, "a number");
            }
            Field::ShortFall => {
                let read = |tag: &Tag| tag.as_f32().map(f64::from);
                return load_or_default(&mut self.body.fall_distance, value, read, "a number");
            }
            Field::Rotation | Field::LevelRotation => {
                let angles = value.map_or(Some([0.0; 2]), |tag| numbers(tag, Tag::as_f32));
                let [yaw, pitch] = angles.ok_or("expected two finite numbers")?;
                self.load_vector(field, [yaw.into(), pitch.into(), 0.0])?;
            }
            Field::CustomName => {
                self.custom_name = None;
                self.set_custom_name(value.map(|name| read_text(name, registries)).transpose()?);
            }
            Field::Data | Field::MarkerData => {
                self.data = Compound::new();
                self.data =
                    value.map_or(Some(&self.data), Tag::as_compound).ok_or("expected a compound")?.clone();
            }
            Field::Contents => {
                let loaded = self.items.load_one(0, value, registries);
                if self.items.is_empty() && !self.class.is_hanging() {
                    self.fill_defaults();
                }
                loaded?;
            }
            Field::Items => {
                let first = self.first_saved_slot();
                self.items.load_slotted(value, first..first + self.class.slots, registries)?;
            }
            Field::Inventory => {
                self.items = Container::default();
                each_element(value, |_, item| read_item(item, registries).map(|stack| self.stow(stack)))?;
            }
            Field::Uuid | Field::Passengers | Field::Unsaved | Field::Team => {}
            Field::Dimension | Field::RootVehicle | Field::RespawnWithAngle | Field::Player => {}
            _ => self.living_mut().map_or(Ok(()), |living| living.load_field(field, value, registries))?,
        }
        Ok(())
    }

    /// Whether the version takes a list for zeros because its numbers have another type, and they are not all zero.
    fn is_misread(&self, list: Option<&Tag>, wanted: TagType) -> bool {
        let is_lost = |it: Tag| it.tag_type() != wanted && it.as_f64().is_some_and(|number| number != 0.0);
        !self.profile().has_converted_number_lists()
            && list.and_then(Tag::elements).into_iter().flatten().any(is_lost)
    }

    /// Adds a stack to a mob's inventory, filling stacks before it starts new ones.
    fn stow(&mut self, mut stack: ItemStack) {
        let slots = 0..self.class.slots as u8;
        self.items.top_up(slots.clone(), &mut stack);
        self.items.fill_empty(slots, &mut stack);
    }
}

impl Living {
    fn load_field(
        &mut self,
        field: Field,
        value: Option<&Tag>,
        registries: &Registries,
    ) -> Result<(), String> {
        let number = value.and_then(Tag::as_f32);
        match field {
            Field::Attributes => return self.attributes.load(value),
            Field::Effects => return self.load_effects(value, registries),
            Field::Equipment => return self.load_equipment(value, registries),
            Field::ArmorItems => return self.load_row(&ARMOR, value, registries),
            Field::HandItems => return self.load_row(&HANDS, value, registries),
            Field::BodyItem => return self.equipment.load_one(EquipmentSlot::Body as u8, value, registries),
            Field::SaddleItem => {
                return self.equipment.load_one(EquipmentSlot::Saddle as u8, value, registries);
            }
            Field::Health => self.set_health(number.unwrap_or(self.max_health())),
            Field::Absorption => self.absorption = number.unwrap_or(0.0),
            Field::HurtTime => self.hurt_time = value.and_then(Tag::as_i16).unwrap_or(0),
            Field::DeathTime => self.death_time = value.and_then(Tag::as_i16).unwrap_or(0),
            _ => {}
        }
        if value.is_some() && number.is_none() { Err("expected a number".to_owned()) } else { Ok(()) }
    }

    /// Loaded effects bring no attribute modifiers, since those are saved with the attributes.
    fn load_effects(&mut self, list: Option<&Tag>, registries: &Registries) -> Result<(), String> {
        // Older versions only ever add to the effects that an entity has.
        if self.class.profile.has_equipment_nbt() {
            self.effects.clear();
        }
        each_element(list, |_, element| {
            let effect = element.as_compound().and_then(Effect::from_nbt).ok_or("an effect needs an `id`")?;
            check_effect(&effect.id, registries)?;
            match self.effects.iter_mut().find(|active| active.id == effect.id) {
                Some(active) => *active = effect,
                None => self.effects.push(effect),
            }
            Ok(())
        })
    }

    fn load_equipment(&mut self, value: Option<&Tag>, registries: &Registries) -> Result<(), String> {
        self.equipment = Container::default();
        let Some(value) = value else { return Ok(()) };
        let slots = value.as_compound().ok_or("expected a compound")?.iter().map(|(name, item)| {
            let slot = EquipmentSlot::from_name(name).ok_or_else(|| format!("there is no slot `{name}`"))?;
            self.equipment.load_one(slot as u8, Some(item), registries)
        });
        slots.fold(Ok(()), Result::and)
    }

    fn load_row(
        &mut self,
        slots: &[EquipmentSlot],
        list: Option<&Tag>,
        registries: &Registries,
    ) -> Result<(), String> {
        let items = list.and_then(Tag::as_list).ok_or("expected a list")?;
        let slots = slots.iter().enumerate();
        slots
            .map(|(index, &slot)| self.equipment.load_one(slot as u8, items.get(index), registries))
            .fold(Ok(()), Result::and)
    }
}

fn check_effect(id: &Id, registries: &Registries) -> Result<(), String> {
    if registries.contains(Registry::MobEffect, id) { Ok(()) } else { Err(format!("unknown effect `{id}`")) }
}

/// A value that cannot be read counts as absent.
fn load_or_default<T: Default>(
    field: &mut T,
    value: Option<&Tag>,
    read: impl FnOnce(&Tag) -> Option<T>,
    expected: &str,
) -> Result<(), String> {
    let loaded = value.map(read);
    let is_unreadable = matches!(loaded, Some(None));
    *field = loaded.flatten().unwrap_or_default();
    if is_unreadable { Err(format!("expected {expected}")) } else { Ok(()) }
}
