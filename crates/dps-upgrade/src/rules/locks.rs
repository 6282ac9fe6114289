//! 1.21.2: a lock is an item predicate, and no longer the name of its key.

use dps_game::Profile;

use super::{COMPONENT_MAPS, Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] = &[
    Rule {
        since: Profile::has_lock_predicate,
        on: &["Lockable"],
        when: When::Then,
        apply: |context, it| upgrade(context, it, "Lock"),
    },
    Rule {
        since: Profile::has_lock_predicate,
        on: COMPONENT_MAPS,
        when: When::Then,
        apply: |context, it| upgrade(context, it, "lock"),
    },
];

fn upgrade(context: &mut Context, owner: &mut Node, key: &str) {
    let Some(lock) = owner.get_mut(key) else { return };
    let Some(name) = lock.text() else { return };
    if name.is_empty() && context.is_whole() {
        owner.take(key);
    } else if name.is_empty() || lock.is_hole() {
        context.leave("`lock` is an item predicate, and a container is unlocked by removing it");
    } else {
        let json = Node::string(Node::string(&name).raw().unwrap_or_default());
        lock.replace(Node::map([("components", Node::map([("minecraft:custom_name", json)]))]));
    }
}
