//! 1.21.5: `tooltip_display` replaces `show_in_tooltip`, `hide_tooltip` and `hide_additional_tooltip`.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::tree::{Node, path_of};

pub(super) const RULES: &[Rule] = &[
    Rule {
        since: Profile::has_tooltip_display,
        on: &["DataComponentPatch"],
        when: When::First,
        apply: patch,
    },
    Rule {
        since: Profile::has_tooltip_display,
        on: &["DataComponentExactPredicate"],
        when: When::First,
        apply: test,
    },
];

/// The components whose lines `hide_additional_tooltip` hid.
const ADDITIONAL: &str = "banner_patterns bees block_entity_data block_state bundle_contents charged_projectiles \
    container container_loot firework_explosion fireworks instrument map_id painting/variant pot_decorations \
    potion_contents tropical_fish/pattern written_book_content";

fn patch(context: &mut Context, components: &mut Node) {
    if context.is_test() || components.items().iter().any(|it| it.value.holds_target()) {
        return test(context, components);
    }
    let mut hidden = Vec::new();
    for component in components.items_mut().iter_mut().filter(|it| !it.is("custom_data")) {
        match component.value.take("show_in_tooltip").map(|flag| flag.number()) {
            Some(Some(0.0)) => hidden.push(path_of(&component.key).to_owned()),
            Some(None) => {
                context.leave("`show_in_tooltip` is gone; list the component in `tooltip_display` to hide it")
            }
            _ => {}
        }
    }
    if components.take("hide_additional_tooltip").is_some() {
        hidden.extend(ADDITIONAL.split_whitespace().map(str::to_owned));
    }
    let mut display =
        Node::map(components.take("hide_tooltip").map(|_| ("hide_tooltip", Node::scalar(true))));
    if !hidden.is_empty() {
        display.add(
            "hidden_components",
            Node::list(hidden.iter().map(|it| Node::string(&format!("minecraft:{it}")))),
        );
    }
    if !display.items().is_empty() {
        components.add("minecraft:tooltip_display", display);
    }
}

/// What else an item hides is unknown here, so there is no whole `tooltip_display` to write or to compare with.
fn test(context: &mut Context, components: &mut Node) {
    if let Some(flag) = components.get_mut("hide_tooltip").filter(|flag| flag.is_map()) {
        flag.add("hide_tooltip", Node::scalar(true));
    }
    let hides = |value: &Node| value.get("show_in_tooltip").is_some_and(|flag| flag.number() != Some(1.0));
    let is_hidden = components.items().iter().any(|it| !it.is("custom_data") && hides(&it.value));
    if components.has("hide_additional_tooltip") || (is_hidden && !context.is_test()) {
        context
            .leave("an item hides a component by listing it in the `hidden_components` of `tooltip_display`");
    }
}
