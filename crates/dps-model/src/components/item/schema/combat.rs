//! Components about attacking and defending.

use dps_game::{Profile, Registry};

use super::SOUND;
use crate::components::shape::Shape::{
    self, Custom, Double, Entry, EntryOrInline, Float, FormerTag, Record, Set, Word, WordOf,
};
use crate::components::shape::{
    EQUIPMENT_GROUP, FLOAT, Field, NON_NEGATIVE_FLOAT, NON_NEGATIVE_INT, POSITIVE_FLOAT, POSITIVE_INT,
    STRING, collection, flag, list, number, optional, record, required, word,
};
use crate::{AttributeOperation, SwingAnimation};

pub(super) fn shape_of(path: &str) -> Option<Shape> {
    Some(match path {
        "weapon" => WEAPON,
        "attack_range" => ATTACK_RANGE,
        "blocks_attacks" => BLOCKS_ATTACKS,
        "kinetic_weapon" => KINETIC_WEAPON,
        "piercing_weapon" => PIERCING_WEAPON,
        "swing_animation" | "attack_animation" | "interact_animation" => SWING_ANIMATION,
        "mob_visibility" => MOB_VISIBILITY,
        "minimum_attack_charge" => Float(0.0, 1.0),
        "damage_type" => EntryOrInline(Registry::DamageType),
        "damage_resistant" => const { Record(&[required("types", FormerTag(Registry::DamageType))]) },
        _ => return None,
    })
}

pub(super) const ATTRIBUTE_MODIFIER: Shape = Record(&[
    required("type", Entry(Registry::Attribute)),
    required("id", Shape::Id).when(Profile::has_modifier_ids),
    required("uuid", Shape::Uuid).when(|profile| !profile.has_modifier_ids()),
    required("name", STRING).when(|profile| !profile.has_modifier_ids()),
    required("amount", Double),
    required("operation", Word(AttributeOperation::NAMES)),
    word("slot", EQUIPMENT_GROUP, "any"),
    collection("display", MODIFIER_DISPLAY).when(Profile::has_modifier_display),
]);

/// The default display comes out empty, and so is not saved.
const MODIFIER_DISPLAY: Shape = Custom(|node| {
    const TYPE: Field = word("type", WordOf("AttributeDisplayType"), "default");
    let fields: &[Field] = match node.required_with("type", |kind| kind.string())? {
        "override" => const { &[TYPE, required("value", Shape::Text)] },
        _ => &[TYPE],
    };
    record(node, fields).map(Into::into)
});

const WEAPON: Shape = Record(&[
    number("item_damage_per_attack", NON_NEGATIVE_INT, 1.0),
    number("disable_blocking_for_seconds", NON_NEGATIVE_FLOAT, 0.0),
]);

const REACH: Shape = Float(0.0, 64.0);

const ATTACK_RANGE: Shape = Record(&[
    number("min_reach", REACH, 0.0),
    number("max_reach", REACH, 3.0),
    number("min_creative_reach", REACH, 0.0),
    number("max_creative_reach", REACH, 5.0),
    number("hitbox_margin", Float(0.0, 1.0), 0.3),
    number("mob_factor", Float(0.0, 2.0), 1.0),
]);

const DAMAGE_REDUCTION: Shape = Record(&[
    number("horizontal_blocking_angle", POSITIVE_FLOAT, 90.0),
    optional("type", Set(Registry::DamageType)),
    required("base", FLOAT),
    required("factor", FLOAT),
]);

const BLOCKS_ATTACKS: Shape = Record(&[
    number("block_delay_seconds", NON_NEGATIVE_FLOAT, 0.0),
    number("disable_cooldown_scale", NON_NEGATIVE_FLOAT, 1.0),
    optional("damage_reductions", list(&DAMAGE_REDUCTION)),
    optional(
        "item_damage",
        Record(&[
            required("threshold", NON_NEGATIVE_FLOAT),
            required("base", FLOAT),
            required("factor", FLOAT),
        ]),
    ),
    optional("bypassed_by", FormerTag(Registry::DamageType)),
    optional("block_sound", SOUND),
    optional("disabled_sound", SOUND),
]);

const KINETIC_CONDITION: Shape = Record(&[
    required("max_duration_ticks", NON_NEGATIVE_INT),
    number("min_speed", FLOAT, 0.0),
    number("min_relative_speed", FLOAT, 0.0),
]);

const KINETIC_WEAPON: Shape = Record(&[
    number("contact_cooldown_ticks", NON_NEGATIVE_INT, 10.0),
    number("delay_ticks", NON_NEGATIVE_INT, 0.0),
    optional("dismount_conditions", KINETIC_CONDITION),
    optional("knockback_conditions", KINETIC_CONDITION),
    optional("damage_conditions", KINETIC_CONDITION),
    number("forward_movement", FLOAT, 0.0),
    number("damage_multiplier", FLOAT, 1.0),
    optional("sound", SOUND),
    optional("hit_sound", SOUND),
]);

const PIERCING_WEAPON: Shape = Record(&[
    flag("deals_knockback", true),
    flag("dismounts", false),
    optional("sound", SOUND),
    optional("hit_sound", SOUND),
]);

const SWING_ANIMATION: Shape =
    Record(&[word("type", Word(SwingAnimation::NAMES), "whack"), number("duration", POSITIVE_INT, 6.0)]);

const MOB_VISIBILITY: Shape = Record(&[
    required("targeting_entity_types", Set(Registry::EntityType)),
    required("visibility", Float(0.0, 10.0)),
]);
