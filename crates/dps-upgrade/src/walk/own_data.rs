//! A pack's own data keeps its meaning. What looks like a copy of the game's is pointed out, and not changed.

use dps_game::Profile;
use dps_nbt::{Dialect, Tag, snbt};
use dps_schema::JsonText;

use super::Walker;
use crate::context::Usage;
use crate::tree::{Node, Syntax};

impl Walker<'_> {
    /// Looks at a value that goes into a storage or to a macro, or at a path through one as a value.
    pub(super) fn stored_value(&mut self, value: &Node) {
        let is_json = |node: &Node| {
            node.is_quoted() && node.text().and_then(|it| JsonText::detect(&it)) == Some(JsonText::Structured)
        };
        if self.stage.step.gains(Profile::has_snbt_text) && value.any(&is_json) {
            self.context.leave(
                "a string of JSON is no longer read as text, and the pack's own data is not rewritten",
            );
        } else if value.any(&|node| {
            node.is_quoted() && node.text().is_some_and(|it| self.trial().command(&it).is_some())
        }) {
            self.context
                .leave("if this holds a command, its form changed, and the pack's own data is not rewritten");
        } else if value.any(&|node| self.would_change(node)) {
            self.context.leave("if this holds an item or an entity, its form changed, and the pack's own data is not rewritten");
        }
    }

    fn would_change(&self, node: &Node) -> bool {
        let is_item = node.has("components") || (node.has("id") && node.has("Count"));
        let is_entity = ["ArmorItems", "HandItems", "Attributes", "FallDistance", "Inventory"]
            .iter()
            .any(|it| node.has(it));
        let definitions = [("ItemStack", is_item), ("MobBase", is_entity), ("Player", is_entity)];
        definitions.into_iter().filter(|&(_, is_like)| is_like).any(|(definition, _)| {
            let (mut trial, mut copy) = (self.trial(), node.clone());
            trial.context.setting.usage = Usage::Test;
            trial.defined_as(&mut copy, definition);
            copy.print(Syntax::Snbt) != node.print(Syntax::Snbt)
        })
    }

    /// Quotes each word that was a string, and that the newer SNBT refuses or takes for a number, such as `007`.
    pub(super) fn keep_strings(&self, node: &mut Node) {
        if !self.stage.step.gains(Profile::has_modern_snbt) {
            return;
        }
        let Some(word) = node.raw().filter(|_| !node.is_quoted() && !node.is_hole()) else {
            return node.items_mut().iter_mut().for_each(|item| self.keep_strings(&mut item.value));
        };
        if let Ok(Tag::String(old)) = snbt::parse(word, Dialect::Legacy)
            && !matches!(snbt::parse(word, Dialect::Modern), Ok(Tag::String(_)))
        {
            node.set_text(&old);
        }
    }
}
