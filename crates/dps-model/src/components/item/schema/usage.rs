//! Components about eating, drinking, wearing, burning and mining with an item.

use dps_game::{Profile, Registry};
use dps_nbt::{Compound, Tag};

use super::SOUND;
use super::contents::ITEM;
use crate::components::shape::Shape::{
    self, Abbreviable, Bool, Custom, Entry, Float, Record, Set, UnsignedByte, When, WordOf,
};
use crate::components::shape::{
    EQUIPMENT_SLOT, FLOAT, Field, INT, NON_NEGATIVE_FLOAT, NON_NEGATIVE_INT, POSITIVE_FLOAT, POSITIVE_INT,
    STRING, collection, flag, list, number, optional, record, required, typed_record, word,
};
use crate::decode::{Node, Result};

pub(super) fn shape_of(path: &str) -> Option<Shape> {
    Some(match path {
        "food" => FOOD,
        "consumable" => CONSUMABLE,
        "death_protection" => const { Record(&[collection("death_effects", list(&CONSUME_EFFECT))]) },
        "use_remainder" => ITEM,
        "use_cooldown" => USE_COOLDOWN,
        "use_effects" => USE_EFFECTS,
        "potion_contents" => POTION_CONTENTS,
        "suspicious_stew_effects" => list(&STEW_EFFECT),
        "equippable" => EQUIPPABLE,
        "tool" => TOOL,
        "enchantable" => const { Record(&[required("value", POSITIVE_INT)]) },
        "repairable" => const { Record(&[required("items", Set(Registry::Item))]) },
        "cooking_fuel" => const { Record(&[required("burn_time", INT_OR_PROVIDER), SPEED_MULTIPLIER]) },
        "brewing_fuel" => const { Record(&[required("uses", INT_OR_PROVIDER), SPEED_MULTIPLIER]) },
        "compostable" => const { Record(&[required("layers", INT_OR_PROVIDER)]) },
        "villager_food" => const { Record(&[required("nutrition", POSITIVE_INT)]) },
        _ => return None,
    })
}

/// A provider's id is looked up only when the item is used.
const INT_OR_PROVIDER: Shape = Custom(|node| if node.is_string() { Shape::Id } else { INT }.normalize(node));
const FLOAT_OR_PROVIDER: Shape =
    Custom(|node| if node.is_string() { Shape::Id } else { FLOAT }.normalize(node));
const SPEED_MULTIPLIER: Field = required("speed_multiplier", FLOAT_OR_PROVIDER);

const PROBABILITY: Field = number("probability", Float(0.0, 1.0), 1.0);
const EFFECT_ID: Field = required("id", Entry(Registry::MobEffect));
const STEW_EFFECT: Shape = Record(&[EFFECT_ID, number("duration", INT, 160.0)]);

const EFFECT: Shape = Custom(|node| {
    let mut saved = record(node, &[EFFECT_ID])?;
    saved.merge(&effect_details(node)?);
    Ok(saved.into())
});

fn effect_details(node: Node<'_>) -> Result<Compound> {
    const FIELDS: &[Field] = &[
        number("amplifier", UnsignedByte, 0.0),
        number("duration", INT, 0.0),
        flag("ambient", false),
        flag("show_particles", true),
    ];
    let mut saved = record(node, FIELDS)?;
    saved.insert("show_icon", node.or("show_icon", node.or("show_particles", true)?)?);
    saved
        .extend(node.optional_with("hidden_effect", effect_details)?.map(|hidden| ("hidden_effect", hidden)));
    Ok(saved)
}

const FOOD: Shape = {
    const NUTRITION: Field = required("nutrition", NON_NEGATIVE_INT);
    const SATURATION: Field = required("saturation", FLOAT);
    const CAN_ALWAYS_EAT: Field = flag("can_always_eat", false);
    When(
        Profile::has_consumable_component,
        &Record(&[NUTRITION, SATURATION, CAN_ALWAYS_EAT]),
        &Record(&[
            NUTRITION,
            SATURATION,
            CAN_ALWAYS_EAT,
            number("eat_seconds", POSITIVE_FLOAT, 1.6),
            optional("using_converts_to", Custom(uncounted_item)).when(Profile::has_modifier_ids),
            collection("effects", list(&Record(&[required("effect", EFFECT), PROBABILITY]))),
        ]),
    )
};

fn uncounted_item(node: Node<'_>) -> Result<Tag> {
    let mut saved = node.decode::<crate::item::ItemStack>()?.save();
    saved.remove("count");
    Ok(saved.into())
}

const CONSUME_EFFECT: Shape = Custom(|node| {
    const TYPES: &[(&str, &[Field])] = &[
        ("apply_effects", &[required("effects", list(&EFFECT)), PROBABILITY]),
        ("remove_effects", &[required("effects", Set(Registry::MobEffect))]),
        ("clear_all_effects", &[]),
        (
            "teleport_randomly",
            &[
                number("diameter", POSITIVE_FLOAT, 16.0),
                flag("directional_particles", true).when(Profile::has_directional_teleport_particles),
            ],
        ),
        ("play_sound", &[required("sound", SOUND)]),
    ];
    typed_record(node, "consume effect", TYPES)
});

const CONSUMABLE: Shape = Record(&[
    number("consume_seconds", NON_NEGATIVE_FLOAT, 1.6),
    word("animation", WordOf("ItemUseAnimation"), "eat"),
    word("sound", SOUND, "minecraft:entity.generic.eat"),
    flag("has_consume_particles", true),
    collection("on_consume_effects", list(&CONSUME_EFFECT)),
]);

const USE_COOLDOWN: Shape =
    Record(&[required("seconds", POSITIVE_FLOAT), optional("cooldown_group", Shape::Id)]);

const USE_EFFECTS: Shape = Record(&[
    flag("can_sprint", false),
    flag("interact_vibrations", true),
    number("speed_multiplier", Float(0.0, 1.0), 0.2),
]);

const POTION_CONTENTS: Shape = Abbreviable(&[
    optional("potion", Entry(Registry::Potion)),
    optional("custom_color", INT),
    collection("custom_effects", list(&EFFECT)),
    optional("custom_name", STRING).when(Profile::has_consumable_component),
]);

const EQUIPPABLE: Shape = Record(&[
    required("slot", EQUIPMENT_SLOT),
    word("equip_sound", SOUND, "minecraft:item.armor.equip_generic"),
    optional("asset_id", Shape::Id).when(Profile::has_equipment_assets),
    optional("model", Shape::Id).when(|profile| !profile.has_equipment_assets()),
    optional("camera_overlay", Shape::Id),
    optional("allowed_entities", Set(Registry::EntityType)),
    flag("dispensable", true),
    flag("swappable", true),
    flag("damage_on_hurt", true),
    flag("equip_on_interact", false).when(Profile::has_saddle_slot),
    flag("can_be_sheared", false).when(Profile::has_shearable_equipment),
    word("shearing_sound", SOUND, "minecraft:item.shears.snip").when(Profile::has_shearable_equipment),
]);

const TOOL_RULE: Shape = Record(&[
    required("blocks", Set(Registry::Block)),
    optional("speed", POSITIVE_FLOAT),
    optional("correct_for_drops", Bool),
]);

const TOOL: Shape = Record(&[
    required("rules", list(&TOOL_RULE)),
    number("default_mining_speed", FLOAT, 1.0),
    number("damage_per_block", NON_NEGATIVE_INT, 1.0),
    flag("can_destroy_blocks_in_creative", true).when(Profile::has_tooltip_display),
]);
