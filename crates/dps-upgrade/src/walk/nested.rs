//! Strings that hold a command, a selector, an NBT path or SNBT, which the schemas only know as strings.

use super::Walker;
use super::holders::Holder;
use crate::context::Usage;
use crate::tree::{Node, Syntax, path_of};

impl Walker<'_> {
    /// Upgrades the member of `map` at `position` if it is such a string, and says whether it was.
    pub(super) fn nested(&mut self, map: &mut Node, position: usize, owner: &str) -> bool {
        let sibling = |keys: &[&str]| keys.iter().find_map(|key| map.get(key)?.text());
        let member = &map.items()[position];
        let inner = match (owner, path_of(&member.key)) {
            ("RunCommand" | "SuggestCommand", "value" | "command")
            | ("BaseCommandBlock", "Command")
            | ("DynamicRunCommand", "template") => Inner::Command,
            ("TextObject/selector", "selector")
            | ("TextObject/entity", "entity")
            | ("TextObject/score/score", "name") => Inner::Selector,
            ("TextObject/entity", "nbt") => Inner::Path(Holder::Entity(
                sibling(&["entity"]).and_then(|it| super::arguments::selected_type(&it, None)),
            )),
            ("TextObject/block", "nbt") => Inner::Path(Holder::Block(None)),
            ("TextObject/storage", "nbt") => Inner::Path(Holder::Pack),
            ("OldEntityPredicate" | "EntitySubPredicateMap", "nbt") => {
                Inner::Test(Holder::Entity(sibling(&["type", "entity_type"])))
            }
            ("BlockPredicate@advancement/predicate", "nbt") => {
                Inner::Test(Holder::Block(sibling(&["blocks"])))
            }
            ("CopyNbt", "ops") => Inner::Sources(source_of(map)),
            _ => return false,
        };
        let value = &mut map.items_mut()[position].value;
        let offset = value.offset.unwrap_or(self.context.setting.offset);
        self.within(|it| it.offset = offset, |walker| walker.inner(value, &inner));
        true
    }

    fn inner(&mut self, value: &mut Node, inner: &Inner) {
        match inner {
            Inner::Test(holder) if value.is_map() => {
                self.within(|it| it.usage = Usage::Test, |walker| walker.data_of(value, holder));
            }
            Inner::Sources(holder) => {
                let sources =
                    value.items_mut().iter_mut().filter_map(|operation| operation.value.get_mut("source"));
                sources.for_each(|source| self.inner(source, &Inner::Path(holder.clone())));
            }
            _ => {
                let Some(text) = value.text().filter(|_| !value.is_hole()) else { return };
                let upgraded = self.within(
                    |it| (it.syntax, it.usage, it.is_unchecked) = (Syntax::Snbt, Usage::Whole, true),
                    |walker| walker.inner_text(&text, inner),
                );
                upgraded.into_iter().for_each(|text| value.set_text(&text));
            }
        }
    }

    fn inner_text(&mut self, text: &str, inner: &Inner) -> Option<String> {
        match inner {
            Inner::Command => {
                let command = text.trim_start_matches([' ', '/']);
                Some(format!("{}{}", &text[..text.len() - command.len()], self.command(command)?))
            }
            Inner::Selector => self.selector(text, None),
            Inner::Path(holder) | Inner::Sources(holder) => self.path(text, holder, Usage::Test),
            Inner::Test(holder) => self.data(text, holder, Usage::Test),
        }
    }
}

enum Inner {
    Command,
    Selector,
    Path(Holder),
    /// NBT to compare with that of a holder.
    Test(Holder),
    /// A list of operations, each with a path as its `source`.
    Sources(Holder),
}

/// What a loot function copies NBT from.
fn source_of(function: &Node) -> Holder {
    let source = function.get("source");
    match source.and_then(|source| source.get("target").unwrap_or(source).text()).as_deref() {
        Some("block_entity") => Holder::Block(None),
        Some(_) => Holder::Entity(None),
        None => Holder::Pack,
    }
}
