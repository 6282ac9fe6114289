//! The changes that the table cannot describe, one to a file.

mod attribute_modifiers;
mod backgrounds;
mod biomes;
mod block_states;
mod conditions;
mod cooking_time;
mod dimension_types;
mod entity_variants;
mod food;
mod gamerules;
mod ingredients;
mod item_modifiers;
mod item_sprites;
mod item_tag;
mod locks;
mod looting;
mod nbt_text;
mod number_providers;
mod particles;
mod player_slots;
mod resting_fire;
mod saddles;
mod signs;
mod split_entities;
mod tooltips;
mod trim_recipes;
mod type_specific;

pub(crate) use self::attribute_modifiers::modifier_id;
pub(crate) use self::gamerules::upgrade_gamerule;
pub(crate) use self::item_tag::tests_of_tag;
pub(crate) use self::particles::{options_of_words, required_options};
pub(crate) use self::split_entities::{split_types, upgrade_type_test};
use crate::context::{Capability, Context};
use crate::tree::Node;

/// A change that needs code. It is made before the edits of the table.
pub(crate) struct Rule {
    /// What became true with the change.
    pub(crate) since: Capability,
    /// The definitions of the schemas whose values it is given, as the release before names them.
    pub(crate) on: &'static [&'static str],
    pub(crate) when: When,
    pub(crate) apply: fn(&mut Context, &mut Node),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum When {
    /// While the values inside still have their old form.
    First,
    /// Once the values inside have their new form.
    Then,
    /// After the edits of the table too.
    Last,
}

const COMPONENT_MAPS: &[&str] = &["DataComponentPatch", "DataComponentExactPredicate"];

/// Where two apply to one value at the same moment, they do so in this order.
pub(crate) const ALL: &[&[Rule]] = &[
    attribute_modifiers::RULES,
    backgrounds::RULES,
    biomes::RULES,
    block_states::RULES,
    conditions::RULES,
    cooking_time::RULES,
    dimension_types::RULES,
    entity_variants::RULES,
    food::RULES,
    gamerules::RULES,
    ingredients::RULES,
    item_modifiers::RULES,
    item_sprites::RULES,
    item_tag::RULES,
    locks::RULES,
    looting::RULES,
    nbt_text::RULES,
    number_providers::RULES,
    particles::RULES,
    player_slots::RULES,
    resting_fire::RULES,
    saddles::RULES,
    signs::RULES,
    split_entities::RULES,
    tooltips::RULES,
    trim_recipes::RULES,
    type_specific::RULES,
];
