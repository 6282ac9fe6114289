//! Matching an entity's keys against a pattern, without saving those that are costly to save.

use dps_model::EquipmentSlot;
use dps_model::item::ItemStack;
use dps_nbt::{Compound, Key, Tag};

use super::Field;
use crate::entity::{Container, Entity};
use crate::keys::{Entry, Source};
use crate::{EntityTagId, Names};

impl Entity {
    /// Whether what the entry is saved as matches `wanted`, or `None` if it has to be saved to tell.
    #[inline]
    pub(crate) fn entry_matches(&self, entry: &Entry<Field>, wanted: &Tag, names: &Names) -> Option<bool> {
        let field = match &entry.source {
            Source::Field(field) => *field,
            Source::Stored(stored) => {
                let value = stored.saved(&self.stored, &entry.key);
                return Some(value.is_some_and(|value| value.matches(wanted)) && self.saves(&entry.key));
            }
        };
        match (field, wanted) {
            (Field::Data | Field::MarkerData, Tag::Compound(wanted)) if !self.data.is_empty() => {
                Some(self.data.matches(wanted))
            }
            (Field::HurtTime, &Tag::Short(wanted)) => Some(self.living()?.hurt_time == wanted),
            (Field::Equipment, Tag::Compound(wanted)) => Some(is_worn(&self.living()?.equipment, wanted)),
            _ => self.collection_matches(entry, field, wanted, names),
        }
    }

    #[inline(never)]
    fn collection_matches(
        &self,
        entry: &Entry<Field>,
        field: Field,
        wanted: &Tag,
        names: &Names,
    ) -> Option<bool> {
        Some(match (field, wanted) {
            (Field::Tags, Tag::List(wanted)) => {
                let tags = self.tags.iter().map(|tag| names.resolve::<EntityTagId>(tag));
                !self.tags.is_empty()
                    && wanted.is_matched_by(tags, |tag, wanted| wanted.as_str() == Some(tag))
            }
            (Field::Contents, _) => holds(self.items.get(0), wanted),
            (Field::Player, _) if &*entry.key == "SelectedItem" => {
                self.is_player() && holds(self.equipment(EquipmentSlot::MainHand), wanted)
            }
            (Field::Items | Field::Player, Tag::List(wanted)) => {
                let stacks = self.slotted_stacks(entry)?;
                wanted.is_matched_by(stacks, |(slot, stack), wanted| {
                    stack.saved_form_matches(Some(slot as i8), wanted)
                })
            }
            _ => return None,
        })
    }
}

#[inline]
fn holds(stack: &ItemStack, wanted: &Tag) -> bool {
    !stack.is_empty() && stack.saved_form_matches(None, wanted)
}

fn is_worn(equipment: &Container, wanted: &Compound) -> bool {
    let matches = |(name, wanted): (&Key, &Tag)| {
        EquipmentSlot::from_name(name).is_some_and(|slot| holds(equipment.get(slot as usize), wanted))
    };
    !equipment.is_empty() && wanted.iter().all(matches)
}
