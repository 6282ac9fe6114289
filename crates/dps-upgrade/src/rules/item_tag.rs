//! 1.20.5: an item has components in place of a `tag`, and what the game did not read goes in `custom_data`.
//!
//! A tag with any key that is not converted here stays whole, for the author.

use dps_game::{Profile, Registry};
use dps_schema::Reference;

use super::{Rule, When};
use crate::context::Context;
use crate::edits::{put, take};
use crate::ids;
use crate::tree::{Item, Node, Syntax, read_whole, without_suffix};

const fn rule(on: &'static [&'static str], apply: fn(&mut Context, &mut Node)) -> Rule {
    Rule { since: Profile::has_item_components, on, when: When::Then, apply }
}

pub(super) const RULES: &[Rule] = &[
    rule(&["SingleItemOfComponent"], stack),
    rule(&["AdvancementIcon"], |context, icon| in_string(context, icon, "nbt")),
    rule(&["ShowItem/contents"], |context, item| in_string(context, item, "tag")),
    rule(&["ItemPredicate"], predicate),
    rule(&["SetNbt"], set_nbt),
    rule(&["CopyNbt"], copy_nbt),
];

/// The keys whose values stay as they are, and where they go.
const MOVES: &[(&[&str], &[&str])] = &[
    (&["display", "Name"], &["minecraft:custom_name"]),
    (&["display", "Lore"], &["minecraft:lore"]),
    (&["display", "color"], &["minecraft:dyed_color", "rgb"]),
    (&["display", "MapColor"], &["minecraft:map_color"]),
    (&["Damage"], &["minecraft:damage"]),
    (&["RepairCost"], &["minecraft:repair_cost"]),
    (&["CustomModelData"], &["minecraft:custom_model_data"]),
    (&["Potion"], &["minecraft:potion_contents", "potion"]),
    (&["CustomPotionColor"], &["minecraft:potion_contents", "custom_color"]),
    (&["custom_potion_effects"], &["minecraft:potion_contents", "custom_effects"]),
    (&["Trim"], &["minecraft:trim"]),
    (&["map"], &["minecraft:map_id"]),
    (&["instrument"], &["minecraft:instrument"]),
    (&["Recipes"], &["minecraft:recipes"]),
];

/// The other keys that the game read. Some are converted where their values are plain.
const OTHERS: &str = "AttributeModifiers BlockEntityTag BlockStateTag BucketVariantTag CanDestroy CanPlaceOn Charged \
    ChargedProjectiles DebugProperty Decorations Enchantments EntityTag Explosion Fireworks HideFlags Items \
    LodestoneDimension LodestonePos LodestoneTracked SkullOwner StoredEnchantments Unbreakable display effects pages";

/// The component that each bit of `HideFlags` hid, the lowest first.
const HIDDEN: [&str; 8] = [
    "enchantments",
    "attribute_modifiers",
    "unbreakable",
    "can_break",
    "can_place_on",
    "stored_enchantments",
    "dyed_color",
    "trim",
];
/// This one hid what has no bit of its own, too.
const HIDES_ADDITIONAL: i32 = 1 << 5;

/// The components that an item with this tag has.
fn components(context: &mut Context, tag: &Node) -> Option<Node> {
    let (mut rest, mut components) = (tag.clone(), Node::map([]));
    for (from, to) in MOVES {
        if let Some((_, item)) = take(&mut rest, from) {
            put(&mut components, usize::MAX, to, Item::new("", item.value));
        }
    }
    if rest.get("display").is_some_and(|display| display.is_map() && display.items().is_empty()) {
        rest.take("display");
    }
    convert(&mut rest, "Unbreakable", &mut components, "unbreakable", |flag| {
        (flag.number()? != 0.0).then(|| Node::map([]))
    });
    convert(&mut rest, "SkullOwner", &mut components, "profile", profile);
    convert(&mut rest, "AttributeModifiers", &mut components, "attribute_modifiers", modifiers);
    for (key, component) in [("Enchantments", "enchantments"), ("StoredEnchantments", "stored_enchantments")]
    {
        let is_glint = |list: &Node| matches!(list.items(), [only] if only.value.is_map() && only.value.items().is_empty());
        convert(&mut rest, key, &mut components, "enchantment_glint_override", |it| {
            is_glint(it).then(|| Node::scalar(true))
        });
        convert(&mut rest, key, &mut components, component, |list| levels(context, list));
    }
    if let Some(flags) = rest.get("HideFlags").and_then(Node::number) {
        rest.take("HideFlags");
        hide(&mut components, flags as i32);
    }
    let mut left = OTHERS.split_whitespace().filter(|key| rest.has(key)).peekable();
    if left.peek().is_some() || !tag.is_map() || rest.items().iter().any(|it| it.key.contains("$(")) {
        let keys: String = left.map(|key| format!(", `{key}` among it")).take(1).collect();
        context.leave(format_args!("an item's NBT became components, and this is not converted{keys}"));
        return None;
    }
    if !rest.items().is_empty() {
        rest.is_target = false;
        components.add("minecraft:custom_data", rest);
    }
    components.is_target = tag.is_target;
    Some(components)
}

fn convert(
    tag: &mut Node,
    key: &str,
    components: &mut Node,
    component: &str,
    value: impl FnOnce(&Node) -> Option<Node>,
) {
    if let Some(value) = tag.get(key).filter(|old| !old.holds_target()).and_then(value) {
        tag.take(key);
        components.add(&format!("minecraft:{component}"), value);
    }
}

fn levels(context: &mut Context, list: &Node) -> Option<Node> {
    let mut levels = list.is_list().then(|| Node::map([]))?;
    for entry in list.items() {
        let (id, level) = (entry.value.get("id")?.text()?, entry.value.get("lvl")?.raw()?);
        let id = ids::upgrade(context, Registry::Enchantment, Reference::Entry, &id).unwrap_or(id);
        let id = if id.contains(':') { id } else { format!("minecraft:{id}") };
        levels.add(&id, Node::scalar(without_suffix(level)));
    }
    Some(Node::map([("levels", levels)]))
}

fn profile(owner: &Node) -> Option<Node> {
    if !owner.is_map() {
        return (!owner.is_hole()).then(|| Node::map([("name", owner.clone())]));
    }
    let mut profile = renamed(owner, &[("Name", "name"), ("Id", "id")]);
    if let Some(properties) = owner.get("Properties") {
        let textures = properties.get("textures")?.items().iter().map(|texture| {
            let mut property = renamed(&texture.value, &[("Value", "value"), ("Signature", "signature")]);
            property.add_at(0, "name", Node::string("textures"));
            property
        });
        profile.add("properties", Node::list(textures));
    }
    Some(profile)
}

fn modifiers(list: &Node) -> Option<Node> {
    let keys = [
        ("AttributeName", "type"),
        ("Name", "name"),
        ("Amount", "amount"),
        ("UUID", "uuid"),
        ("Slot", "slot"),
    ];
    let modifiers = list.items().iter().map(|old| {
        let mut modifier = renamed(&old.value, &keys);
        let operation = old.value.get("Operation").map_or(Some(0.0), Node::number)?;
        let names = ["add_value", "add_multiplied_base", "add_multiplied_total"];
        modifier.add("operation", Node::string(names.get(operation as usize)?));
        modifier.add("name", Node::string(""));
        ["type", "amount", "uuid"].iter().all(|key| modifier.has(key)).then_some(modifier)
    });
    let modifiers = modifiers.collect::<Option<Vec<_>>>().filter(|_| list.is_list())?;
    Some(Node::map([("modifiers", Node::list(modifiers))]))
}

fn renamed(map: &Node, keys: &[(&str, &'static str)]) -> Node {
    Node::map(keys.iter().filter_map(|&(old, new)| Some((new, map.get(old)?.clone()))))
}

fn hide(components: &mut Node, flags: i32) {
    for (_, component) in HIDDEN.iter().enumerate().filter(|(bit, _)| flags & (1 << bit) != 0) {
        components
            .get_mut(component)
            .into_iter()
            .for_each(|it| it.add("show_in_tooltip", Node::scalar(false)));
    }
    if flags & HIDES_ADDITIONAL != 0 {
        components.add("minecraft:hide_additional_tooltip", Node::map([]));
    }
}

fn stack(context: &mut Context, stack: &mut Node) {
    for member in stack.items_mut().iter_mut().filter(|member| member.key == "tag") {
        if let Some(components) = components(context, &member.value) {
            (member.key, member.value) = ("components".to_owned(), components);
        }
    }
}

/// The tag in a string of SNBT.
fn written(owner: &Node, key: &str) -> Option<Node> {
    read_whole(&owner.get(key)?.text()?, Syntax::Snbt)
}

/// JSON has no types of number, so the pack's own data stays a string of SNBT.
fn for_json(mut components: Node) -> Node {
    if let Some(data) = components.get_mut("custom_data") {
        *data = Node::string(&data.print(Syntax::Snbt));
    }
    components.respell(Syntax::Json);
    components
}

fn in_string(context: &mut Context, owner: &mut Node, key: &str) {
    if let Some(components) = written(owner, key).and_then(|tag| components(context, &tag)) {
        owner.take(key);
        owner.add("components", for_json(components));
    }
}

/// The components that must be equal, and the custom data that must be among an item's, for it to match a tag.
pub(crate) fn tests_of_tag(context: &mut Context, tag: &Node) -> Option<(Node, Option<Node>)> {
    let mut exact = components(context, tag)?;
    let data = exact.take("custom_data");
    // A tag matched an item that had more in these than it listed.
    if let Some(partial) = exact.items().iter().find(|it| !it.value.items().is_empty()) {
        context.leave(format_args!(
            "an item's NBT became components, and this test of `{}` is not converted",
            partial.key
        ));
        return None;
    }
    Some((exact, data))
}

fn predicate(context: &mut Context, predicate: &mut Node) {
    let Some((exact, data)) = written(predicate, "nbt").and_then(|tag| tests_of_tag(context, &tag)) else {
        return;
    };
    predicate.take("nbt");
    if !exact.items().is_empty() {
        predicate.add("components", for_json(exact));
    }
    if let Some(data) = data {
        let data = Item::new("", Node::string(&data.print(Syntax::Snbt)));
        put(predicate, usize::MAX, &["predicates", "minecraft:custom_data"], data);
    }
}

/// The function has been renamed `set_custom_data` by now, which is right for a tag that has nothing else.
fn set_nbt(context: &mut Context, function: &mut Node) {
    let Some(mut components) = written(function, "tag").and_then(|tag| components(context, &tag)) else {
        return;
    };
    let data = components.take("custom_data");
    if components.items().is_empty() {
        return;
    }
    let call = |name, key, value| Node::map([("function", Node::string(name)), (key, value)]);
    let mut new = call("minecraft:set_components", "components", for_json(components));
    if let Some(data) = data {
        let data = call("minecraft:set_custom_data", "tag", Node::string(&data.print(Syntax::Snbt)));
        new = call("minecraft:sequence", "functions", Node::list([new, data]));
    }
    if let Some(conditions) = function.take("conditions") {
        // A sequence takes none of its own.
        match new.get_mut("functions") {
            Some(both) => {
                both.items_mut().iter_mut().for_each(|it| it.value.add("conditions", conditions.clone()))
            }
            None => new.add("conditions", conditions),
        }
    }
    function.replace(new);
}

fn copy_nbt(context: &mut Context, function: &mut Node) {
    let targets =
        function.get("ops").into_iter().flat_map(Node::items).filter_map(|it| it.value.get("target")?.text());
    for target in targets.collect::<Vec<_>>() {
        let key = target.split(['.', '[', '{']).next().unwrap_or_default();
        if OTHERS.split_whitespace().chain(MOVES.iter().map(|(from, _)| from[0])).any(|known| known == key) {
            context.leave(format_args!(
                "`copy_custom_data` writes only custom data, but `{key}` became a component"
            ));
        }
    }
}
