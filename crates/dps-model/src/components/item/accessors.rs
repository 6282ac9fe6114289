//! The facts about a stack that every version has, wherever it keeps them.

use dps_game::{Id, Profile, Registry};
use dps_nbt::{Compound, Key, Tag, compound};
use triomphe::Arc;

use super::{ItemStack, component};
use crate::decode::Node;
use crate::text::{HoverEvent, Text};
use crate::{Color, Registries};

impl ItemStack {
    /// The pack's own data: `custom_data`, or the whole `tag` in 1.20.4.
    pub fn custom_data(&self) -> Option<&Compound> {
        self.legacy_tag().or_else(|| self.component(component::CUSTOM_DATA)?.as_compound())
    }

    /// Replaces [`ItemStack::custom_data`]. An empty compound removes it.
    pub fn set_custom_data(&mut self, data: Compound) {
        if self.is_legacy() {
            self.tag = data;
            // A tool's tag always says how worn it is.
            if self.max_damage() > 0 {
                self.tag.insert("Damage", self.damage().max(0));
            }
        } else if !data.is_empty() {
            self.set_component(component::CUSTOM_DATA, data);
        } else if !self.patch().is_empty() {
            self.remove_component(component::CUSTOM_DATA);
        }
    }

    /// How much durability is used up.
    pub fn damage(&self) -> i32 {
        if self.is_legacy() {
            return self.tag.get("Damage").and_then(Tag::as_i32).unwrap_or(0);
        }
        self.int_component(component::DAMAGE).clamp(0, self.max_damage().max(0))
    }

    /// Changes [`ItemStack::damage`], within what the item can take.
    pub fn set_damage(&mut self, damage: i32) {
        if self.is_legacy() {
            self.tag.insert("Damage", damage.max(0));
        } else {
            self.set_component(component::DAMAGE, damage.clamp(0, self.max_damage().max(0)));
        }
    }

    /// The full durability; 0 for an item that has none.
    pub fn max_damage(&self) -> i32 {
        match self.kind() {
            Some((profile, item)) if self.is_legacy() => {
                profile.items()[item].max_damage.map_or(0, i32::from)
            }
            _ => self.int_component(component::MAX_DAMAGE),
        }
    }

    /// Whether the item wears out.
    pub fn is_damageable(&self) -> bool {
        let is_breakable = if self.is_legacy() {
            self.tag.get("Unbreakable").and_then(Tag::as_bool) != Some(true)
        } else {
            self.component(component::UNBREAKABLE).is_none() && self.component(component::DAMAGE).is_some()
        };
        is_breakable && self.max_damage() > 0
    }

    /// Whether damage of this type neither destroys the dropped item nor wears the worn one.
    pub fn resists(&self, damage_type: &Id, registries: &Registries) -> bool {
        let types = match self.component("minecraft:damage_resistant") {
            Some(value) => Node::new(value, registries)
                .required_with("types", |set| set.id_set(Registry::DamageType))
                .ok(),
            None if self.is_fire_resistant() => {
                registries.tag(Registry::DamageType, &Id::minecraft("is_fire"))
            }
            None => None,
        };
        types.is_some_and(|types| types.contains(damage_type))
    }

    fn is_fire_resistant(&self) -> bool {
        if !self.is_legacy() {
            return self.component("minecraft:fire_resistant").is_some();
        }
        let name = self.id().path();
        name == "ancient_debris" || (name.starts_with("netherite_") && !name.ends_with("template"))
    }

    /// The enchantments in effect, with their levels.
    pub fn enchantments(&self) -> Vec<(Id, i32)> {
        self.enchantments_in(component::ENCHANTMENTS, "Enchantments")
    }

    /// The enchantments that a book holds, with their levels.
    pub fn stored_enchantments(&self) -> Vec<(Id, i32)> {
        self.enchantments_in(component::STORED_ENCHANTMENTS, "StoredEnchantments")
    }

    /// The level of an enchantment in effect; 0 without it.
    pub fn enchantment_level(&self, enchantment: &Id) -> i32 {
        self.enchantments().into_iter().find(|(id, _)| id == enchantment).map_or(0, |(_, level)| level)
    }

    /// Sets the level of an enchantment, which an enchanted book stores instead. Level 0 removes it.
    pub fn set_enchantment(&mut self, enchantment: &Id, level: i32) {
        let Some((profile, _)) = self.kind() else { return };
        let (id, legacy_key) = match self.id().path() {
            "enchanted_book" => (component::STORED_ENCHANTMENTS, "StoredEnchantments"),
            _ => (component::ENCHANTMENTS, "Enchantments"),
        };
        let mut levels = self.enchantments_in(id, legacy_key);
        match levels.iter_mut().find(|(own, _)| own == enchantment) {
            Some((_, own_level)) => *own_level = level.min(255),
            None => levels.push((enchantment.clone(), level.min(255))),
        }
        levels.retain(|(_, level)| *level > 0);
        if !self.is_legacy() {
            let value = enchantments_value(self.component(id), &levels, profile);
            self.set_component(id, value);
        } else if levels.is_empty() {
            self.tag.remove(legacy_key);
        } else {
            let entries = levels.iter().map(|(id, level)| compound! {"id" => id, "lvl" => *level as i16});
            self.tag.insert(legacy_key, Tag::List(entries.collect()));
        }
    }

    /// The name given by an anvil or a command.
    pub fn custom_name(&self, registries: &Registries) -> Option<Text> {
        Text::from_stored(self.displayed(component::CUSTOM_NAME, "Name")?, registries).ok()
    }

    /// Changes or removes [`ItemStack::custom_name`].
    pub fn set_custom_name(&mut self, name: Option<&Text>) {
        let Some((profile, _)) = self.kind() else { return };
        self.set_displayed(component::CUSTOM_NAME, "Name", name.map(|name| name.to_stored(profile)));
    }

    /// The lines under the name.
    pub fn lore(&self, registries: &Registries) -> Vec<Text> {
        let lines = self.displayed(component::LORE, "Lore").and_then(Tag::as_list).into_iter().flatten();
        lines.filter_map(|line| Text::from_stored(line, registries).ok()).collect()
    }

    /// Replaces [`ItemStack::lore`].
    pub fn set_lore(&mut self, lines: &[Text]) {
        let Some((profile, _)) = self.kind() else { return };
        let lines = Tag::List(lines.iter().map(|line| line.to_stored(profile)).collect());
        self.set_displayed(component::LORE, "Lore", Some(lines));
    }

    /// The name that a tooltip starts with: the custom name, or else the item's.
    pub fn name(&self, registries: &Registries) -> Text {
        let item_name = || Text::from_stored(self.component(component::ITEM_NAME)?, registries).ok();
        let translated = || Text::translate(registries.profile().items().translation_key(self.item()), []);
        self.custom_name(registries).or_else(item_name).unwrap_or_else(translated)
    }

    /// The name as chat shows it: in square brackets, in the rarity's colour, with the item as its tooltip.
    pub fn display_name(&self, registries: &Registries) -> Text {
        let mut name = Text::default().append(self.name(registries));
        name.style.italic = self.custom_name(registries).map(|_| true);
        let color = match self.component(component::RARITY).and_then(Tag::as_str) {
            Some("uncommon") => Color::Yellow,
            Some("rare") => Color::Aqua,
            Some("epic") => Color::LightPurple,
            _ => Color::White,
        };
        let mut text = Text::translate("chat.square_brackets", [name]).colored(color);
        text.style.hover_event = (!self.is_empty()).then(|| Arc::new(HoverEvent::Item(self.clone())));
        text
    }

    fn int_component(&self, id: &str) -> i32 {
        self.component(id).and_then(Tag::as_i32).unwrap_or(0)
    }

    fn enchantments_in(&self, id: &str, legacy_key: &str) -> Vec<(Id, i32)> {
        if !self.is_legacy() {
            return self.component(id).map(enchantment_levels).unwrap_or_default();
        }
        let entries = self.tag.get(legacy_key).and_then(Tag::as_list).into_iter().flatten();
        let entry = |entry: &Tag| {
            let entry = entry.as_compound()?;
            let level = entry.get("lvl").and_then(Tag::as_i32).unwrap_or(0);
            Some((Id::parse(entry.get("id")?.as_str()?).ok()?, level.clamp(0, 255)))
        };
        entries.filter_map(entry).collect()
    }

    /// A component that 1.20.4 keeps under `display`.
    fn displayed(&self, id: &str, legacy_key: &str) -> Option<&Tag> {
        if self.is_legacy() {
            self.tag.get("display")?.as_compound()?.get(legacy_key)
        } else {
            self.component(id)
        }
    }

    fn set_displayed(&mut self, id: &str, legacy_key: &str, value: Option<Tag>) {
        if !self.is_legacy() {
            return match value {
                Some(value) => self.set_component(id, value),
                None => self.remove_component(id),
            };
        }
        let mut display = self.tag.get("display").and_then(Tag::as_compound).cloned().unwrap_or_default();
        match value {
            Some(value) => display.insert(legacy_key, value),
            None => display.remove(legacy_key),
        };
        if display.is_empty() {
            self.tag.remove("display")
        } else {
            self.tag.insert("display", display)
        };
    }
}

/// The levels in an `enchantments` component, which until 1.21.5 has them under `levels`.
pub(super) fn enchantment_levels(value: &Tag) -> Vec<(Id, i32)> {
    let levels = value.as_compound().map(|map| map.get("levels").and_then(Tag::as_compound).unwrap_or(map));
    let entry = |(id, level): (&Key, &Tag)| Some((Id::parse(id).ok()?, level.as_i32()?));
    levels.into_iter().flatten().filter_map(entry).collect()
}

fn enchantments_value(previous: Option<&Tag>, levels: &[(Id, i32)], profile: &Profile) -> Compound {
    let levels: Compound = levels.iter().map(|(id, level)| (id.as_str(), *level)).collect();
    if profile.has_tooltip_display() {
        return levels;
    }
    let mut value = previous.and_then(Tag::as_compound).cloned().unwrap_or_default();
    value.insert("levels", levels);
    value
}
