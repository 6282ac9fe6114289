//! Types of entity that became several: boats by their wood in 1.21.2, and thrown potions in 1.21.5.

use dps_game::{Profile, Registry};

use super::{Rule, When};
use crate::context::{Context, Step};
use crate::tree::{Item, Node, path_of};

pub(super) const RULES: &[Rule] = &[
    Rule { since: Profile::has_boat_type_per_wood, on: &["AnyEntity/object"], when: When::Then, apply: boat },
    Rule {
        since: Profile::has_split_potion_entities,
        on: &["AnyEntity/object"],
        when: When::Then,
        apply: potion,
    },
    Rule {
        since: Profile::has_boat_type_per_wood,
        on: &["EntityTypePredicate"],
        when: When::First,
        apply: predicate,
    },
    Rule {
        since: Profile::has_split_potion_entities,
        on: &["EntityTypePredicate"],
        when: When::First,
        apply: predicate,
    },
];

/// The types that together are what `kind` was, if it was split in this step.
pub(crate) fn split_types(step: Step, kind: &str) -> Option<Vec<String>> {
    let is_part: fn(&str) -> bool = match path_of(kind) {
        "boat" if step.gains(Profile::has_boat_type_per_wood) => |it| is_boat(it) && !it.contains("_chest_"),
        "chest_boat" if step.gains(Profile::has_boat_type_per_wood) => {
            |it| is_boat(it) && it.contains("_chest_")
        }
        "potion" if step.gains(Profile::has_split_potion_entities) => |it| it.ends_with("_potion"),
        _ => return None,
    };
    let types = step.new.registry(Registry::EntityType).iter().filter(|id| is_part(id.path()));
    // Pale oak was an experiment at first, and no older boat was of it.
    Some(types.filter(|id| !id.path().starts_with("pale_")).map(|id| id.as_str().to_owned()).collect())
}

fn is_boat(kind: &str) -> bool {
    kind.ends_with("_boat") || kind.ends_with("_raft")
}

/// What a selector's `type` must be to find the same entities, if it has to change and is not merely renamed.
pub(crate) fn upgrade_type_test(context: &mut Context, kind: &str) -> Option<&'static str> {
    split_types(context.step, kind)?;
    match path_of(kind) {
        "boat" => return Some("#minecraft:boat"),
        "chest_boat" => context.leave("each wood has its own chest boat, so make a tag of them all"),
        _ => context
            .leave("`potion` became `splash_potion`, and a thrown `lingering_potion` is now another type"),
    }
    None
}

fn predicate(context: &mut Context, kinds: &mut Node) {
    let step = context.step;
    let split = |kind: &Node| Some(split_types(step, &kind.text()?)?.into_iter().map(|it| Node::string(&it)));
    if let Some(types) = split(kinds) {
        kinds.replace(Node::list(types));
    } else if kinds.items().iter().any(|kind| split(&kind.value).is_some()) {
        let each =
            |kind: &Item| split(&kind.value).map_or_else(|| vec![kind.value.clone()], Iterator::collect);
        kinds.replace(Node::list(kinds.items().iter().flat_map(each).collect::<Vec<_>>()));
    }
}

fn boat(_: &mut Context, entity: &mut Node) {
    let Some(kind) = entity.id_at("id").filter(|kind| kind == "boat" || kind == "chest_boat") else { return };
    if entity.get("Type").is_some_and(Node::is_hole) {
        return;
    }
    let wood = entity.take("Type").and_then(|wood| wood.text()).unwrap_or_else(|| "oak".to_owned());
    let kind = if wood == "bamboo" { kind.replace("boat", "raft") } else { kind };
    set_type(entity, &format!("{wood}_{kind}"));
}

/// The id has been renamed by now.
fn potion(_: &mut Context, entity: &mut Node) {
    let item = entity.get("Item").and_then(|item| item.id_at("id"));
    if entity.id_at("id").as_deref() == Some("splash_potion") && item.as_deref() == Some("lingering_potion") {
        set_type(entity, "lingering_potion");
    }
}

fn set_type(entity: &mut Node, kind: &str) {
    if let Some(id) = entity.get_mut("id") {
        let old = id.text().unwrap_or_default();
        id.set_text(&old.replace(path_of(&old), kind));
    }
}
