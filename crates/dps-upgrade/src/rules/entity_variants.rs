//! 1.21.5: a predicate tests an entity's variant as one of its `components`.

use dps_game::{Profile, Registry};

use super::{Rule, When};
use crate::context::Context;
use crate::edits::put;
use crate::tree::{Item, Node};

pub(super) const RULES: &[Rule] = &[Rule {
    since: Profile::has_entity_components,
    on: &["OldEntityPredicate"],
    when: When::Then,
    apply: upgrade,
}];

fn upgrade(context: &mut Context, predicate: &mut Node) {
    let Some(position) = predicate.position("type_specific") else { return };
    let specific = &mut predicate.items_mut()[position].value;
    let kind = specific.id_at("type").unwrap_or_default();
    let (key, component) = match &*kind {
        "sheep" => ("color", "color"),
        "salmon" => ("variant", "size"),
        "tropical_fish" => ("variant", "pattern"),
        _ => ("variant", "variant"),
    };
    let component = format!("minecraft:{kind}/{component}");
    // A component is compared with one value, so a list or a tag needs an `any_of`.
    let is_one = specific.get(key).and_then(Node::text).is_some_and(|id| !id.starts_with('#'));
    if !is_one || !context.step.new.registry(Registry::DataComponentType).contains(&component) {
        return;
    }
    let Some(variant) = specific.take(key) else { return };
    if specific.items().len() == 1 {
        predicate.take("type_specific");
    }
    put(predicate, position, &["components", &component], Item::new("", variant));
}
