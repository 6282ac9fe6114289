//! Writing an entity's keys.

use dps_model::EquipmentSlot;
use dps_model::item::ItemStack;
use dps_nbt::{Compound, Key, List, Tag, java};

use super::Field;
use crate::container::{item_tag, slotted_item};
use crate::entity::{Entity, Family, Living};
use crate::keys::{Entry, Source, vector_tag};
use crate::{DimensionId, Names};

pub(super) const ARMOR: [EquipmentSlot; 4] =
    [EquipmentSlot::Feet, EquipmentSlot::Legs, EquipmentSlot::Chest, EquipmentSlot::Head];
pub(super) const HANDS: [EquipmentSlot; 2] = [EquipmentSlot::MainHand, EquipmentSlot::OffHand];

impl Entity {
    /// Its data, without the keys that hold other entities.
    pub fn save(&self, names: &Names) -> Compound {
        let entries = self.class.layout.entries().iter();
        Compound::of_distinct(
            entries.filter_map(|entry| self.save_entry(entry, names).map(|it| (entry.key.clone(), it))),
        )
    }

    #[inline(always)]
    pub(crate) fn save_entry(&self, entry: &Entry<Field>, names: &Names) -> Option<Tag> {
        match &entry.source {
            Source::Field(field) => self.save_field(entry, *field, names),
            Source::Stored(stored) => {
                let value = stored.saved(&self.stored, &entry.key)?;
                if self.saves(&entry.key) { Some(value.clone()) } else { None }
            }
        }
    }

    /// The stacks of an entry that is saved as a list of stacks, each with its `Slot`.
    #[inline]
    pub(crate) fn slotted_stacks(
        &self,
        entry: &Entry<Field>,
    ) -> Option<impl Iterator<Item = (usize, &ItemStack)> + Clone + use<'_>> {
        let (stacks, first, has_worn) = match (entry.field()?, &*entry.key) {
            (Field::Items, _) if self.saves("Items") => (&self.items, self.first_saved_slot(), false),
            (Field::Player, "Inventory") => (&self.player()?.inventory, 0, true),
            (Field::Player, "EnderItems") => (&self.player()?.ender_items, 0, false),
            _ => return None,
        };
        let worn = self.worn_in_inventory().filter(move |_| has_worn);
        Some(stacks.iter().map(move |(slot, stack)| (slot + first, stack)).chain(worn))
    }

    fn save_field(&self, entry: &Entry<Field>, field: Field, names: &Names) -> Option<Tag> {
        let profile = self.profile();
        match field {
            Field::Items | Field::Player if let Some(stacks) = self.slotted_stacks(entry) => {
                Some(List::from_iter(stacks.map(|(slot, stack)| slotted_item(stack, slot))).into())
            }
            Field::Items => None,
            Field::Position => Some(vector_tag(self.pos)),
            Field::Motion => Some(vector_tag(self.body.motion)),
            Field::OnGround => Some(self.body.on_ground.into()),
            Field::Fall => Some(self.body.fall_distance.into()),
            Field::ShortFall => Some((self.body.fall_distance as f32).into()),
            Field::Rotation | Field::LevelRotation => {
                Some(vec![Tag::from(self.rotation.yaw), Tag::from(self.rotation.pitch)].into())
            }
            Field::Uuid => Some(self.uuid.into()),
            Field::CustomName => self.custom_name().map(|name| name.to_stored(profile)),
            Field::Tags => (!self.tags.is_empty()).then(|| List::from_iter(self.tag_names(names)).into()),
            Field::MarkerData if !profile.has_entity_custom_data() => Some(self.data.clone().into()),
            Field::Data | Field::MarkerData => (!self.data.is_empty()).then(|| self.data.clone().into()),
            Field::Contents => item_tag(self.items.get(0)),
            Field::Inventory => {
                Some(List::from_iter(self.items.iter().map(|(_, stack)| stack.save())).into())
            }
            Field::Dimension => Some(names.resolve::<DimensionId>(self.dimension).into()),
            Field::Player | Field::RespawnWithAngle => self.save_player_key(&entry.key, field),
            _ => self.living()?.save_field(field),
        }
    }

    /// False for the keys that are saved only along with another.
    #[inline]
    pub(super) fn saves(&self, key: &str) -> bool {
        match key {
            "ItemRotation" | "ItemDropChance" => !self.items.is_empty() || self.profile().has_equipment_nbt(),
            "Items" if self.family() == Family::Horse => self.flag("ChestedHorse"),
            "Items" => !self.stored.contains_key("LootTable"),
            _ => true,
        }
    }

    /// A horse's chest once came after its saddle and armour.
    pub(super) fn first_saved_slot(&self) -> usize {
        if self.family() == Family::Horse && !self.profile().has_body_slot() { 2 } else { 0 }
    }

    /// Its tags in the order that the game saves and lists them, which is that of Java's `HashSet`.
    pub fn tag_names<'a>(&self, names: &'a Names) -> Vec<&'a str> {
        let mut tags: Vec<&str> = self.tags.iter().map(|tag| names.resolve(tag)).collect();
        let buckets = (tags.len() * 4).div_ceil(3).next_power_of_two().max(16) as u32;
        tags.sort_by_cached_key(|tag| {
            let hash = java::hash_code(tag) as u32;
            (hash ^ (hash >> 16)) % buckets
        });
        tags
    }
}

impl Living {
    fn save_field(&self, field: Field) -> Option<Tag> {
        let profile = self.class.profile;
        let worn = |slot: EquipmentSlot| item_tag(self.equipment.get(slot as usize));
        let row = |slots: &[EquipmentSlot]| {
            Some(
                List::from_iter(
                    slots.iter().map(|&slot| worn(slot).unwrap_or_else(|| Compound::new().into())),
                )
                .into(),
            )
        };
        match field {
            Field::Attributes => Some(self.attributes.save().into()),
            Field::Effects if self.effects.is_empty() => None,
            Field::Effects => {
                Some(List::from_iter(self.effects.iter().map(|effect| effect.to_nbt(profile))).into())
            }
            Field::Health => Some(self.health.into()),
            Field::Absorption => Some(self.absorption.into()),
            Field::HurtTime => Some(self.hurt_time.into()),
            Field::DeathTime => Some(self.death_time.into()),
            Field::Equipment if self.equipment.is_empty() => None,
            Field::Equipment => Some(
                Compound::of_distinct(self.equipment.iter().filter_map(|(slot, stack)| {
                    Some((Key::constant(EquipmentSlot::ALL.get(slot)?.name()), stack.save().into()))
                }))
                .into(),
            ),
            Field::ArmorItems => row(&ARMOR),
            Field::HandItems => row(&HANDS),
            Field::BodyItem => worn(EquipmentSlot::Body),
            Field::SaddleItem => worn(EquipmentSlot::Saddle),
            _ => None,
        }
    }
}
