//! The form in which each version saves an item component, where that can differ from what was written.

mod combat;
mod contents;
mod usage;

use dps_game::{Id, Profile, Registry};
use dps_nbt::{Compound, Tag};
use dps_schema::Subject;

pub use self::contents::POT_SIDES;
pub(crate) use self::contents::normalize_profile;
use super::ItemPredicate;
use crate::Registries;
use crate::block::PropertyMatchers;
use crate::components::shape::Shape::{
    self, Abbreviable, Bool, Custom, Entry, EntryOrInline, FormerTag, Int, Map, Record, Set, When,
};
use crate::components::shape::{
    FLOAT, Field, INT, NON_NEGATIVE_FLOAT, NON_NEGATIVE_INT, POSITIVE_INT, STRING, collection, flag, list,
    optional, record, required,
};
use crate::decode::{DecodeError, Node, Result, parse_id};

/// Components that exist only while the game runs, and that no command or file can name.
const TRANSIENT: [&str; 3] = ["creative_slot_lock", "map_post_processing", "additional_trade_cost"];

/// Checks a value of the component `id` and returns it as the game would save it.
pub fn normalize_component(id: &Id, value: Node<'_>) -> Result<Tag> {
    check_component(id, value.registries())?;
    let subject = Subject::Component(id.path());
    match shape_of(id.path()) {
        Some(shape) => shape.normalize(value).map_err(|error| value.dating(subject, error)),
        None => value.checked_as(subject),
    }
}

/// Checks that the version has the component `id`.
pub(super) fn check_component(id: &Id, registries: &Registries) -> Result<()> {
    registries.check(Registry::DataComponentType, id)?;
    if TRANSIENT.contains(&id.path()) {
        return Err(DecodeError::new(format!("the component `{id}` is never saved, so it cannot be named")));
    }
    Ok(())
}

/// The component that a key names.
pub(super) fn component_id(key: &str, registries: &Registries) -> Result<Id> {
    let id = parse_id(key)?;
    check_component(&id, registries).map(|()| id)
}

const SHOW_IN_TOOLTIP: Field = flag("show_in_tooltip", true).when(|profile| !profile.has_tooltip_display());
/// A component that says something by being there.
const MARKER: Shape = Custom(|_| Ok(Compound::new().into()));
const SOUND: Shape = Custom(|node| {
    const INLINE: Shape = Record(&[required("sound_id", Shape::Id), optional("range", FLOAT)]);
    if node.is_map() { INLINE.normalize(node) } else { Entry(Registry::SoundEvent).normalize(node) }
});

/// The shape of a component that until 1.21.5 was wrapped in a record, beside `show_in_tooltip`.
macro_rules! once_wrapped {
    ($field:literal, $shape:expr) => {
        When(
            Profile::has_tooltip_display,
            &$shape,
            &Abbreviable(&[required($field, $shape), SHOW_IN_TOOLTIP]),
        )
    };
}

const LEVEL: Shape = When(Profile::has_consumable_component, &Int(1, 255), &Int(0, 255));
const ENCHANTMENTS: Shape = once_wrapped!("levels", Map(&Entry(Registry::Enchantment), &LEVEL));
const ATTRIBUTE_MODIFIERS: Shape = once_wrapped!("modifiers", list(&combat::ATTRIBUTE_MODIFIER));
const DYED_COLOR: Shape = once_wrapped!("rgb", Shape::Rgb);
const JUKEBOX_PLAYABLE: Shape = once_wrapped!("song", EntryOrInline(Registry::JukeboxSong));
const ADVENTURE_BLOCKS: Shape = once_wrapped!("predicates", Custom(block_predicates));

const CUSTOM_MODEL_DATA: Shape = When(
    Profile::has_custom_model_data_lists,
    &Record(&[
        collection("floats", list(&FLOAT)),
        collection("flags", list(&Bool)),
        collection("strings", list(&STRING)),
        collection("colors", list(&Shape::Rgb)),
    ]),
    &INT,
);

const TOOLTIP_DISPLAY: Shape = Record(&[
    flag("hide_tooltip", false),
    collection("hidden_components", list(&Entry(Registry::DataComponentType))),
]);

const TRIM: Shape = Record(&[
    required("material", EntryOrInline(Registry::TrimMaterial)),
    required("pattern", EntryOrInline(Registry::TrimPattern)),
    SHOW_IN_TOOLTIP,
]);

const LOCK: Shape = When(
    Profile::has_lock_predicate,
    &Custom(|node| node.decode::<ItemPredicate>().map(|_| node.tag().clone())),
    &STRING,
);

/// One arm per component. One that is missing here is checked against its schema, and saved as it was written.
fn shape_of(path: &str) -> Option<Shape> {
    Some(match path {
        "custom_data" | "bucket_entity_data" => Shape::Nbt,
        "custom_name" | "item_name" => Shape::Text,
        "lore" => Shape::List(&Shape::Text, 256),
        "max_stack_size" => Int(1, 99),
        "max_damage" => POSITIVE_INT,
        "damage" | "repair_cost" => NON_NEGATIVE_INT,
        "unbreakable" => Record(&[SHOW_IN_TOOLTIP]),
        "enchantments" | "stored_enchantments" => ENCHANTMENTS,
        "enchantment_glint_override" => Bool,
        "attribute_modifiers" => ATTRIBUTE_MODIFIERS,
        "can_break" | "can_place_on" => ADVENTURE_BLOCKS,
        "custom_model_data" => CUSTOM_MODEL_DATA,
        "tooltip_display" => TOOLTIP_DISPLAY,
        "item_model" | "tooltip_style" | "note_block_sound" => Shape::Id,
        "fire_resistant"
        | "glider"
        | "hide_additional_tooltip"
        | "hide_tooltip"
        | "intangible_projectile"
        | "waxed" => MARKER,
        "dyed_color" => DYED_COLOR,
        "trim" => TRIM,
        "lock" => LOCK,
        "jukebox_playable" => JUKEBOX_PLAYABLE,
        "break_sound" => SOUND,
        "map_color" | "map_id" => INT,
        "ominous_bottle_amplifier" => Int(0, 4),
        "potion_duration_scale" => NON_NEGATIVE_FLOAT,
        "instrument" => EntryOrInline(Registry::Instrument),
        "provides_trim_material" => EntryOrInline(Registry::TrimMaterial),
        "provides_banner_patterns" => FormerTag(Registry::BannerPattern),
        "provides_pottery_pattern" => EntryOrInline(Registry::DecoratedPotPattern),
        "block_transformer" => Entry(Registry::BlockTransformer),
        "recipes" => list(&Shape::Id),
        "debug_stick_state" => Map(&Entry(Registry::Block), &STRING),
        "villager/variant" => Entry(Registry::VillagerType),
        _ => usage::shape_of(path)
            .or_else(|| combat::shape_of(path))
            .or_else(|| contents::shape_of(path))
            .or_else(|| mob_variant(path))?,
    })
}

/// A component such as `wolf/variant`, if its values are the entries of a registry.
fn mob_variant(path: &str) -> Option<Shape> {
    let (mob, name) = path.split_once('/')?;
    Registry::by_name(&format!("{mob}_{name}")).map(EntryOrInline)
}

/// One block predicate or several. From 1.21.5 a list of one is saved as its element.
fn block_predicates(node: Node<'_>) -> Result<Tag> {
    const FIELDS: &[Field] = &[
        optional("blocks", Set(Registry::Block)),
        optional("state", Custom(|state| state.decode::<PropertyMatchers>().map(|_| state.tag().clone()))),
        optional("nbt", Custom(|nbt| Ok(Tag::from(nbt.nbt()?).to_snbt(nbt.profile().snbt_dialect()).into()))),
        collection("components", Shape::Any).when(Profile::has_tooltip_display),
        collection("predicates", Shape::Any).when(Profile::has_tooltip_display),
    ];
    match node.one_or_many(|predicate| record(predicate, FIELDS))?.as_slice() {
        [] => Err(node.error("expected at least one block predicate")),
        [only] if node.profile().has_tooltip_display() => Ok(only.clone().into()),
        several => Ok(Tag::List(several.iter().cloned().collect())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shapes_agree_with_the_schema_table() {
        let mut found = Vec::new();
        for profile in Profile::all().iter().filter(|profile| profile.has_item_components()) {
            let registries = Registries::vanilla(profile);
            for name in profile.registry(Registry::DataComponentType).iter().map(Id::path) {
                let places =
                    shape_of(name).map(|it| it.disagreements(&registries, Subject::Component(name), ""));
                found.extend(places.into_iter().flatten().map(|place| format!("{profile} {name}={place}")));
            }
        }
        assert!(found.is_empty(), "{}", found.join("\n"));
    }
}
