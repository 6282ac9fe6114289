//! 26.3: a cooking recipe must give its time, and it is the fuel that makes smokers and blast furnaces twice as fast.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] = &[Rule {
    since: Profile::has_required_cooking_time,
    on: &["Smelting"],
    when: When::Then,
    apply: upgrade,
}];

fn upgrade(_: &mut Context, recipe: &mut Node) {
    let (default, factor) = match recipe.id_at("type").as_deref() {
        Some("smoking" | "blasting") => (100.0, 2.0),
        Some("campfire_cooking") => (100.0, 1.0),
        _ => (200.0, 1.0),
    };
    recipe.add("cookingtime", Node::scalar(default));
    if let Some(time) = recipe.get_mut("cookingtime") {
        time.replace(Node::scalar(time.number().unwrap_or(default).trunc() * factor));
    }
}
