//! The components and variants of entities, read from the NBT keys that hold them.

use std::cell::OnceCell;

use dps_game::Registry;
use dps_model::DyeColor;
use dps_model::item::{Components, component};
use dps_nbt::{Compound, Tag};
use dps_world::entity::Entity;
use smol_str::SmolStr;

const AXOLOTLS: &[&str] = &["lucy", "wild", "gold", "cyan", "blue"];
const HORSES: &[&str] = &["white", "creamy", "chestnut", "brown", "black", "gray", "dark_brown"];
const LLAMAS: &[&str] = &["creamy", "white", "brown", "gray"];
const PARROTS: &[&str] = &["red_blue", "blue", "green", "yellow_blue", "gray"];
const RABBITS: &[&str] = &["brown", "white", "black", "white_splotched", "gold", "salt"];
const KILLER_RABBIT: i32 = 99;
const SMALL_FISH: &[&str] = &["kob", "sunstreak", "snooper", "dasher", "brinely", "spotty"];
const LARGE_FISH: &[&str] = &["flopper", "stripey", "glitter", "blockfish", "betty", "clayfish"];

/// An entity's components, which are gathered only if a test asks for more than its custom data.
pub(super) struct EntityComponents<'a> {
    entity: &'a Entity,
    all: OnceCell<Compound>,
}

impl<'a> EntityComponents<'a> {
    pub(super) fn of(entity: &'a Entity) -> Self {
        Self { entity, all: OnceCell::new() }
    }
}

impl Components for EntityComponents<'_> {
    fn component(&self, id: &str) -> Option<&Tag> {
        self.all.get_or_init(|| entity_components(self.entity)).get(id)
    }

    fn custom_component(&self) -> Option<&Compound> {
        Some(&self.entity.data)
    }
}

/// An entity's components by their full ids, as an item would hold them.
pub(crate) fn entity_components(entity: &Entity) -> Compound {
    let kind = entity.type_id().path().trim_start_matches("trader_").replace("zombie_villager", "villager");
    let types = entity.profile().registry(Registry::DataComponentType);
    let mut components: Compound = types
        .iter()
        .filter_map(|id| {
            Some((
                id.as_str(),
                mob_component(entity, id.path().strip_prefix(kind.as_str())?.strip_prefix('/')?)?,
            ))
        })
        .collect();
    if let Some(name) = entity.custom_name() {
        components.insert(component::CUSTOM_NAME, name.to_stored(entity.profile()));
    }
    components.insert(component::CUSTOM_DATA, entity.data.clone());
    components
}

/// The value of a component such as `cat/collar`, by the part after the slash.
fn mob_component(entity: &Entity, part: &str) -> Option<Tag> {
    let value = match part {
        "variant" | "size" | "pattern" => variant(entity),
        "sound_variant" => text(entity.stored("sound_variant")?),
        "collar" => pick(DyeColor::NAMES, entity.int("CollarColor")),
        "color" => entity.stored("color").map_or_else(|| pick(DyeColor::NAMES, entity.int("Color")), text),
        "base_color" => pick(DyeColor::NAMES, variant_byte(entity, 2)),
        "pattern_color" => pick(DyeColor::NAMES, variant_byte(entity, 3)),
        _ => None,
    };
    value.map(Tag::String)
}

/// The name of a mob's, boat's or painting's variant.
pub(super) fn variant(entity: &Entity) -> Option<SmolStr> {
    match entity.type_id().path() {
        "axolotl" => pick(AXOLOTLS, variant_byte(entity, 0)),
        "horse" => pick(HORSES, variant_byte(entity, 0)),
        "llama" | "trader_llama" => pick(LLAMAS, variant_byte(entity, 0)),
        "parrot" => pick(PARROTS, variant_byte(entity, 0)),
        "rabbit" if entity.int("RabbitType") == KILLER_RABBIT => Some("evil".into()),
        "rabbit" => pick(RABBITS, entity.int("RabbitType")),
        "tropical_fish" if variant_byte(entity, 0) == 0 => pick(SMALL_FISH, variant_byte(entity, 1)),
        "tropical_fish" => pick(LARGE_FISH, variant_byte(entity, 1)),
        "villager" | "zombie_villager" => text(entity.stored("VillagerData")?.as_compound()?.get("type")?),
        _ => ["variant", "Type", "type"].into_iter().find_map(|key| text(entity.stored(key)?)),
    }
}

/// One of the four bytes that the key `Variant` packs, from the lowest.
fn variant_byte(entity: &Entity, index: u32) -> i32 {
    entity.int("Variant") >> (8 * index) & 0xFF
}

fn pick(names: &[&'static str], index: i32) -> Option<SmolStr> {
    names.get(usize::try_from(index).ok()?).copied().map(SmolStr::new_static)
}

fn text(tag: &Tag) -> Option<SmolStr> {
    tag.as_str().map(SmolStr::new)
}
