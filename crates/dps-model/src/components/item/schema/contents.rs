//! Components that hold other things: items, pages, entities, patterns.

use std::collections::BTreeMap;

use dps_game::{Profile, Registry};
use dps_nbt::{Tag, compound};

use crate::DyeColor;
use crate::components::shape::Shape::{
    self, Abbreviable, Custom, Entry, EntryOrInline, Int, List, Map, Record, Word, WordOf,
};
use crate::components::shape::{
    BLOCK_POSITION, FIREWORK_SHAPE, FLOAT, Field, INT, STRING, collection, flag, list, number, optional,
    record, required,
};
use crate::decode::{Node, Result};
use crate::item::ItemStack;

const DYE: Shape = Word(DyeColor::NAMES);

pub(super) fn shape_of(path: &str) -> Option<Shape> {
    Some(match path {
        "bundle_contents" | "charged_projectiles" => list(&ITEM),
        "sulfur_cube_content" => ITEM,
        "container" => Custom(container),
        "container_loot" => {
            const { Record(&[required("loot_table", Shape::Id), number("seed", Shape::Long, 0.0)]) }
        }
        "entity_data" => Custom(|node| typed_data(node, Registry::EntityType)),
        "block_entity_data" => Custom(|node| typed_data(node, Registry::BlockEntityType)),
        "bees" => list(&BEE),
        "writable_book_content" => WRITABLE_BOOK,
        "written_book_content" => WRITTEN_BOOK,
        "firework_explosion" => EXPLOSION,
        "fireworks" => FIREWORKS,
        "banner_patterns" => list(&BANNER_LAYER),
        "pot_decorations" => POT_DECORATIONS,
        "sign_text_front" | "sign_text_back" => Custom(sign_text),
        "map_decorations" => Map(&STRING, &MAP_DECORATION),
        "lodestone_tracker" => LODESTONE_TRACKER,
        "profile" => Custom(normalize_profile),
        _ => return None,
    })
}

pub(super) const ITEM: Shape = Custom(|node| {
    let stack =
        if node.profile().has_item_templates() { ItemStack::decode_or_id(node) } else { node.decode() };
    Ok(stack?.save_nested().into())
});

/// Slots are saved in order, and the last entry for a slot wins.
fn container(node: Node<'_>) -> Result<Tag> {
    let entries = node.list(|entry| {
        let slot = entry.required_with("slot", |slot| slot.int_in(0..=255))?;
        Ok((slot, entry.required_with("item", |item| ITEM.normalize(item))?))
    })?;
    let by_slot = BTreeMap::from_iter(entries);
    Ok(Tag::List(
        by_slot.into_iter().map(|(slot, item)| compound! {"slot" => slot, "item" => item}).collect(),
    ))
}

/// The data of an entity or a block entity, which must say what kind it is for.
fn typed_data(node: Node<'_>, kinds: Registry) -> Result<Tag> {
    let mut data = node.nbt()?;
    let as_tag = Tag::Compound(data.clone());
    let written = node.child(&as_tag)?;
    if node.profile().has_typed_entity_data() {
        data.insert("id", &written.required_with("id", |id| id.id_in(kinds))?);
    } else {
        written.required_with("id", Node::string)?;
    }
    Ok(data.into())
}

const BEE: Shape = Record(&[
    collection("entity_data", Shape::Nbt),
    required("ticks_in_hive", INT),
    required("min_ticks_in_hive", INT),
]);

/// A value beside its chat-filtered twin.
macro_rules! filterable {
    ($shape:expr) => {
        Abbreviable(&[required("raw", $shape), optional("filtered", $shape)])
    };
}

const WRITABLE_BOOK: Shape = Record(&[collection("pages", List(&filterable!(Shape::String(1024)), 100))]);

const WRITTEN_BOOK: Shape = Record(&[
    required("title", filterable!(Shape::String(32))),
    required("author", STRING),
    number("generation", Int(0, 3), 0.0),
    collection("pages", list(&filterable!(Shape::Text))),
    flag("resolved", false),
]);

const EXPLOSION: Shape = Record(&[
    required("shape", FIREWORK_SHAPE),
    collection("colors", list(&INT)),
    collection("fade_colors", list(&INT)),
    flag("has_trail", false),
    flag("has_twinkle", false),
]);

const FIREWORKS: Shape = Record(&[
    number("flight_duration", Shape::UnsignedByte, 0.0),
    collection("explosions", List(&EXPLOSION, 256)),
]);

const BANNER_LAYER: Shape =
    Record(&[required("pattern", EntryOrInline(Registry::BannerPattern)), required("color", DYE)]);

/// The sides of a decorated pot, in the order in which versions before 26.3 list them.
pub const POT_SIDES: [&str; 4] = ["back", "left", "right", "front"];

const POT_DECORATIONS: Shape = Shape::When(
    Profile::has_pot_decoration_stacks,
    &Custom(|node| record(node, &POT_SIDES.map(|side| optional(side, ITEM))).map(Into::into)),
    &Custom(pot_decorations),
);

/// A side of a sign saves its colour and its glow even when they are the usual ones.
fn sign_text(node: Node<'_>) -> Result<Tag> {
    const LINES: Shape = Custom(|lines| {
        lines.decode::<[Tag; 4]>()?;
        List(&Shape::Text, 4).normalize(lines)
    });
    const FIELDS: &[Field] = &[
        required("messages", LINES),
        optional("filtered_messages", LINES),
        optional("color", DYE),
        optional("has_glowing_text", Shape::Bool),
    ];
    let mut saved = compound! {"color" => "black", "has_glowing_text" => false};
    saved.merge(&record(node, FIELDS)?);
    Ok(saved.into())
}

/// A pot always has four sides, and a plain one is a brick.
fn pot_decorations(node: Node<'_>) -> Result<Tag> {
    let sides = List(&Entry(Registry::Item), 4).normalize(node)?;
    let sides = sides.elements().into_iter().flatten();
    Ok(Tag::List(sides.chain(std::iter::repeat("minecraft:brick".into())).take(4).collect()))
}

const MAP_DECORATION: Shape = Record(&[
    required("type", Entry(Registry::MapDecorationType)),
    required("x", Shape::Double),
    required("z", Shape::Double),
    required("rotation", FLOAT),
]);

const LODESTONE_TRACKER: Shape = Record(&[
    optional("target", Record(&[required("dimension", Shape::Id), required("pos", BLOCK_POSITION)])),
    flag("tracked", true),
]);

/// A player's profile, or just a name.
pub(crate) fn normalize_profile(node: Node<'_>) -> Result<Tag> {
    const PROFILE: Shape = Abbreviable(&[
        optional("name", Custom(player_name)),
        optional("id", Shape::Uuid),
        collection("properties", Custom(profile_properties)),
        optional("texture", Shape::Id).when(Profile::has_object_text),
        optional("cape", Shape::Id).when(Profile::has_object_text),
        optional("elytra", Shape::Id).when(Profile::has_object_text),
        optional("model", WordOf("PlayerModelType")).when(Profile::has_object_text),
    ]);
    PROFILE.normalize(node)
}

fn player_name(node: Node<'_>) -> Result<Tag> {
    if !node.string()?.chars().all(|character| character.is_ascii_graphic()) {
        return Err(node.error("a player's name has only visible ASCII characters"));
    }
    Shape::String(16).normalize(node)
}

/// A list of properties, or a map from each name to its values.
fn profile_properties(node: Node<'_>) -> Result<Tag> {
    const FIELDS: &[Field] =
        &[required("name", STRING), required("value", STRING), optional("signature", STRING)];
    let properties = if node.is_map() {
        let property =
            |name: &str, value: Node<'_>| Ok(compound! {"name" => name, "value" => value.string()?});
        node.entries(|name, values| values.list(|value| property(name, value)))?.concat()
    } else {
        node.list(|property| record(property, FIELDS))?
    };
    Ok(Tag::List(properties.into_iter().collect()))
}
