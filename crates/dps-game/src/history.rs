//! What to tell the author of a name that belongs to another release.

use crate::registry::Capability;
use crate::{Id, IdList, Profile, Registry};

/// Entries that changed their id, the older first. Attributes follow a rule instead.
const RENAMED: &[(Registry, &str, &str)] = &[
    (Registry::Block, "chain", "iron_chain"),
    (Registry::Block, "grass", "short_grass"),
    (Registry::DataComponentType, "fire_resistant", "damage_resistant"),
    (Registry::DataComponentType, "hide_additional_tooltip", "tooltip_display"),
    (Registry::DataComponentType, "hide_tooltip", "tooltip_display"),
    (Registry::DataComponentType, "swing_animation", "attack_animation"),
    (Registry::Enchantment, "sweeping", "sweeping_edge"),
    (Registry::EntityType, "potion", "splash_potion"),
    (Registry::Item, "chain", "iron_chain"),
    (Registry::Item, "grass", "short_grass"),
    (Registry::Item, "scute", "turtle_scute"),
    (Registry::LootConditionType, "block_state_property", "match_block"),
    (Registry::LootConditionType, "value_check", "int_value_check"),
    (Registry::LootConditionType, "random_chance_with_looting", "random_chance_with_enchanted_bonus"),
    (Registry::LootFunctionType, "copy_nbt", "copy_custom_data"),
    (Registry::LootFunctionType, "looting_enchant", "enchanted_count_increase"),
    (Registry::LootFunctionType, "set_nbt", "set_custom_data"),
    (Registry::SoundEvent, "block.sand.wind", "block.dry_grass.ambient"),
    (Registry::TriggerType, "killed_by_crossbow", "killed_by_arrow"),
];

/// The same for tags.
const RENAMED_TAGS: &[(Registry, &str, &str)] = &[
    (Registry::Block, "bamboo_plantable_on", "supports_bamboo"),
    (Registry::Block, "big_dripleaf_placeable", "supports_big_dripleaf"),
    (Registry::Block, "concrete_powder", "concrete_powders"),
    (Registry::Block, "convertable_to_mud", "convertible_to_mud"),
    (Registry::Block, "dead_bush_may_place_on", "dry_vegetation_may_place_on"),
    (Registry::Block, "dead_bush_may_place_on", "supports_dry_vegetation"),
    (Registry::Block, "dry_vegetation_may_place_on", "supports_dry_vegetation"),
    (Registry::Block, "mushroom_grow_block", "overrides_mushroom_light_requirement"),
    (Registry::Block, "plays_ambient_desert_block_sounds", "triggers_ambient_desert_sand_block_sounds"),
    (Registry::Block, "small_dripleaf_placeable", "supports_small_dripleaf"),
    (Registry::Block, "snow_layer_can_survive_on", "support_override_snow_layer"),
    (Registry::Block, "snow_layer_cannot_survive_on", "cannot_support_snow_layer"),
    (Registry::Item, "axolotl_tempt_items", "axolotl_food"),
    (Registry::Item, "enchantable/sword", "enchantable/sweeping"),
    (Registry::Structure, "on_jungle_explorer_maps", "on_jungle_pyramid_maps"),
    (Registry::Structure, "on_ocean_explorer_maps", "on_ocean_monument_maps"),
    (Registry::Structure, "on_swamp_explorer_maps", "on_swamp_hut_maps"),
    (Registry::Structure, "on_trial_chambers_maps", "on_buried_trial_chambers_maps"),
    (Registry::Structure, "on_woodland_explorer_maps", "on_woodland_mansion_maps"),
];

/// What became of ids that have no one successor, with the question that says whether a release has the change.
const RESHAPED: &[(Registry, &str, Capability, &str)] = &[
    (
        Registry::Timeline,
        "daytime",
        Profile::has_world_clocks,
        "since 26.1 the time of day is `time query minecraft:day`",
    ),
    (
        Registry::Enchantment,
        "levels",
        Profile::has_bare_enchantment_maps,
        "1.21.5 removed the key `levels`; write the enchantments in its place",
    ),
    (
        Registry::EntityType,
        "boat",
        Profile::has_boat_type_per_wood,
        "1.21.2 gave each wood its own type, such as `oak_boat`, and `#boat` has them all",
    ),
    (
        Registry::LootConditionType,
        "reference",
        Profile::has_typed_loot,
        "26.3 removed it; write the predicate's id in place of the object",
    ),
    (
        Registry::LootFunctionType,
        "reference",
        Profile::has_typed_loot,
        "26.3 removed it; write the item modifier's id in place of the object",
    ),
];

/// The starts of the names of slots that changed, and which releases have the new one.
const RENAMED_SLOTS: [(Capability, &str, &str); 3] = [
    (Profile::has_body_slot, "horse.armor", "armor.body"),
    (Profile::has_saddle_slot, "horse.saddle", "saddle"),
    (Profile::has_mob_inventory_slots, "villager.", "mob.inventory."),
];

/// How a hint ends if an upgrade makes the change.
pub const UPGRADE_HINT: &str = "; `dps upgrade` rewrites it";

impl Profile {
    /// Says which releases have something that this one lacks. `None` if this one has it, or none does.
    pub fn dating(&self, has_it: impl Fn(&Profile) -> bool) -> Option<String> {
        let mut others = Profile::all().iter().filter(|profile| has_it(profile));
        let first = others.next().filter(|_| !has_it(self))?;
        Some(if first.data_version() > self.data_version() {
            format!("it was added in {first}, and this is {self}")
        } else {
            format!("it was last in {}, and this is {self}", others.next_back().unwrap_or(first))
        })
    }

    /// What this release calls an entry that is `path` on the other side of a renaming.
    pub fn renamed_entry(&self, registry: Registry, path: &str) -> Option<&'static str> {
        let known = self.registry(registry);
        match registry {
            Registry::Attribute => known.iter().map(Id::path).find(|own| unprefixed(own) == unprefixed(path)),
            _ => other_name(RENAMED, registry, path, known),
        }
    }

    /// As [`renamed_entry`](Self::renamed_entry), for a tag.
    pub fn renamed_tag(&self, registry: Registry, path: &str) -> Option<&'static str> {
        other_name(RENAMED_TAGS, registry, path, self.tags(registry).ids())
    }

    /// What this release calls a slot that had this name in an earlier one, and the release that renamed it.
    pub fn renamed_slot(&self, name: &str) -> Option<(String, &'static Profile)> {
        let mut renamed = RENAMED_SLOTS.iter().filter(|(has_it, ..)| has_it(self));
        renamed.find_map(|(has_it, old, new)| {
            Some((format!("{new}{}", name.strip_prefix(old)?), Profile::all().iter().find(|it| has_it(it))?))
        })
    }

    /// Says which releases have an entry that this one lacks, and what this one calls it.
    pub fn entry_history(&self, registry: Registry, id: &Id) -> Option<String> {
        let path = id.vanilla_path()?;
        let reshaped = RESHAPED.iter().find(|(owner, old, ..)| (*owner, *old) == (registry, path));
        if let Some((.., advice)) = reshaped.filter(|(_, _, is_gone, _)| is_gone(self)) {
            return Some(format!("{advice}{UPGRADE_HINT}"));
        }
        let own_name = self.renamed_entry(registry, path).map(|name| format!("`{name}` instead"));
        self.history(|profile| profile.registry(registry).contains(id), own_name)
    }

    /// As [`entry_history`](Self::entry_history), for a tag. The id has no `#`.
    pub fn tag_history(&self, registry: Registry, id: &Id) -> Option<String> {
        let own_name =
            self.renamed_tag(registry, id.vanilla_path()?).map(|name| format!("`#{name}` instead"));
        self.history(|profile| profile.tags(registry).contains(id), own_name)
    }

    /// As [`entry_history`](Self::entry_history), for a gamerule.
    pub fn gamerule_history(&self, name: &str) -> Option<String> {
        let has_it = |profile: &Profile| profile.gamerules().get(name).is_some();
        let rules = self.gamerules();
        let own_name = match rules.get_by_either_name(name) {
            Some((rule, false)) => Some(format!("`{}` instead", rules[rule].name)),
            Some((rule, true)) => Some(format!("`{}` instead, with the opposite meaning", rules[rule].name)),
            None if name == "doFireTick" => {
                Some("`fire_spread_radius_around_player` instead, where 0 stops fire".to_owned())
            }
            None => None,
        };
        self.dating(has_it).and_then(|_| self.history(has_it, own_name))
    }

    fn history(&self, has_it: impl Fn(&Profile) -> bool, own_name: Option<String>) -> Option<String> {
        let is_old = Profile::all().iter().take_while(|profile| *profile != self).any(&has_it);
        let upgrade = if is_old { UPGRADE_HINT } else { "" };
        match (self.dating(has_it), own_name) {
            (Some(dating), Some(name)) => Some(format!("{dating}, which has {name}{upgrade}")),
            (None, Some(name)) => Some(format!("{self} has {name}")),
            (dating, None) => dating,
        }
    }
}

/// The name among `known` of what is called `path` on the other side of a renaming.
fn other_name(
    renamed: &[(Registry, &'static str, &'static str)],
    registry: Registry,
    path: &str,
    known: &IdList,
) -> Option<&'static str> {
    let pairs = renamed.iter().filter(|(owner, ..)| *owner == registry);
    let both_ways = pairs.flat_map(|&(_, old, new)| [(old, new), (new, old)]);
    both_ways.filter(|&(from, _)| from == path).map(|(_, to)| to).find(|to| known.contains(to))
}

/// An attribute's name without `generic.` or the like.
fn unprefixed(attribute: &str) -> &str {
    attribute.split_once('.').map_or(attribute, |(_, name)| name)
}
