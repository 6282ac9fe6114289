//! 1.21.5: a recipe that trims armour names its pattern, which used to follow from its template.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] = &[Rule {
    since: Profile::has_trim_recipe_patterns,
    on: &["SmithingTrim"],
    when: When::Then,
    apply: upgrade,
}];

fn upgrade(_: &mut Context, recipe: &mut Node) {
    let template = recipe.id_at("template").unwrap_or_default();
    if let Some(pattern) = template.strip_suffix("_armor_trim_smithing_template") {
        recipe.add("pattern", Node::string(&format!("minecraft:{pattern}")));
    }
}
