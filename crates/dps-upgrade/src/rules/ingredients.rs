//! 1.21.2: an ingredient is an id, a `#tag` or a list of ids.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::Node;

pub(super) const RULES: &[Rule] = &[
    Rule { since: Profile::has_string_ingredients, on: &["IngredientValue"], when: When::Then, apply: name },
    Rule { since: Profile::has_string_ingredients, on: &["Ingredient"], when: When::Last, apply: lone_tag },
    Rule {
        since: Profile::has_string_ingredients,
        on: &["SmithingTransform", "SmithingTrim"],
        when: When::Then,
        apply: empty_slots,
    },
];

fn name(_: &mut Context, ingredient: &mut Node) {
    if let Some(item) = ingredient.take("item") {
        ingredient.replace(item);
    } else if let Some(tag) = ingredient.get("tag").and_then(Node::text) {
        ingredient.set_text(&format!("#{tag}"));
    }
}

fn lone_tag(context: &mut Context, ingredient: &mut Node) {
    let has_tag = ingredient.items().iter().any(|it| it.value.text().is_some_and(|id| id.starts_with('#')));
    if has_tag && !ingredient.unwrap_lone() {
        context.leave("a list of ingredients cannot have a tag in it, so make one tag of them all");
    }
}

fn empty_slots(_: &mut Context, recipe: &mut Node) {
    recipe.drop_empty_lists();
}
