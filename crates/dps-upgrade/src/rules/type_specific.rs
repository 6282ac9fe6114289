//! 26.2: an entity predicate's `type_specific` has its type in its key.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] = &[Rule {
    since: Profile::has_keyed_entity_predicates,
    on: &["OldEntityPredicate"],
    when: When::Then,
    apply: upgrade,
}];

fn upgrade(_: &mut Context, predicate: &mut Node) {
    let Some(position) = predicate.position("type_specific") else { return };
    let member = &mut predicate.items_mut()[position];
    match member.value.id_at("type").as_deref() {
        Some("slime") => member.key = "type_specific/cube_mob".to_owned(),
        Some(kind @ ("fishing_hook" | "lightning" | "player" | "raider" | "sheep")) => {
            member.key = format!("type_specific/{kind}");
        }
        _ => return,
    }
    member.value.take("type");
}
