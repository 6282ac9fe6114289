//! The walk of a value along the schemas.

use dps_game::Profile;
use dps_schema::{Domain, Position, Reading, Subject};

use super::Walker;
use super::holders::Holder;
use crate::context::Usage;
use crate::rules::When;
use crate::tree::{Node, Syntax, read_whole};
use crate::{edits, ids};

impl Walker<'_> {
    pub(crate) fn subject(&mut self, node: &mut Node, subject: Subject<'_>) {
        if let Some(position) = Position::of(self.stage.step.old, subject) {
            self.value(node, position);
        }
    }

    pub(super) fn defined_as(&mut self, node: &mut Node, definition: &str) {
        if let Some(position) = Position::of_definition(self.stage.step.old, definition) {
            self.value(node, position);
        }
    }

    fn value(&mut self, node: &mut Node, position: Position<'_>) {
        let (outline, outer) = (node.outline(), self.context.setting.offset);
        let reading = position.read(&outline);
        let is = |definition| reading.definitions().contains(&definition);
        self.context.setting.offset = node.offset.unwrap_or(outer);
        if node.raw().is_some() && reading.holds_json() {
            self.json_text(node);
        } else if node.is_map() && is("AnyEntity/object") && !is("EntityBase") {
            self.data_of(node, &Holder::Entity(None));
        } else if node.is_map() && is("BlockEntityData/object") && !is("BlockEntity") {
            self.data_of(node, &Holder::Block(None));
        } else {
            self.run_rules(node, &reading, When::First);
            self.contents(node, &reading);
            self.run_rules(node, &reading, When::Then);
            for change in self.stage.changes.iter().filter(|it| it.definitions.iter().copied().any(is)) {
                edits::apply(&mut self.context, &change.edit, node);
            }
            self.run_rules(node, &reading, When::Last);
            self.keys(node, &reading);
        }
        self.context.setting.offset = outer;
    }

    fn run_rules(&mut self, node: &mut Node, reading: &Reading<'_>, when: When) {
        let applies = |on: &[&str]| on.iter().any(|name| reading.definitions().contains(name));
        for rule in self.stage.rules.iter().filter(|rule| rule.when == when && applies(rule.on)) {
            (rule.apply)(&mut self.context, node);
        }
    }

    fn contents(&mut self, node: &mut Node, reading: &Reading<'_>) {
        if node.is_map() {
            return self.members(node, reading);
        }
        if let Some(element) = reading.element() {
            for item in node.items_mut() {
                let is_replaced = self.context.setting.usage == Usage::Merge && item.index.is_none();
                let usage = if is_replaced { Usage::Replace } else { self.context.setting.usage };
                self.within(|it| it.usage = usage, |walker| walker.value(&mut item.value, element));
            }
        } else if let Some(new) = node.text().and_then(|text| self.id(&text, reading)) {
            node.set_text(&new);
        }
    }

    fn members(&mut self, map: &mut Node, reading: &Reading<'_>) {
        let outer = (self.context.setting.owner, std::mem::take(&mut self.context.key));
        for position in 0..map.items().len() {
            let key = map.items()[position].key.clone();
            let Some(member) = reading.member(&key) else {
                self.unread_keys += 1;
                continue;
            };
            if !self.nested(map, position, member.owner) {
                self.context.setting.owner = member.owner;
                self.context.key.clone_from(&key);
                self.value(&mut map.items_mut()[position].value, member.value);
            }
        }
        (self.context.setting.owner, self.context.key) = outer;
    }

    /// Renames the keys that are ids.
    fn keys(&mut self, map: &mut Node, reading: &Reading<'_>) {
        for item in map.items_mut().iter_mut().filter(|item| !item.key.is_empty()) {
            let (old, any_string) = (item.key.clone(), "".into());
            let position = reading.member(&old).and_then(|member| member.key);
            if let Some(new) = position.and_then(|position| self.id(&old, &position.read(&any_string))) {
                item.key = new;
            }
        }
    }

    /// The new spelling of a string that names something.
    fn id(&mut self, text: &str, reading: &Reading<'_>) -> Option<String> {
        reading.references().find_map(|(domain, reference, mark)| {
            let Domain::Listed(registry) = domain else { return None };
            let new = ids::upgrade(&mut self.context, registry, reference, text.strip_prefix(mark)?)?;
            Some(format!("{mark}{new}"))
        })
    }

    /// A string that holds a text component as JSON, which from 1.21.5 is that component itself.
    fn json_text(&mut self, string: &mut Node) {
        let json = string.text().unwrap_or_default();
        let is_converted = self.stage.step.gains(Profile::has_snbt_text);
        let text = read_whole(&json, Syntax::Json).filter(|text| text.raw().is_none() || text.is_quoted());
        let Some(mut text) = text else {
            if is_converted
                && (self.context.keeps_old_form(string) || (string.is_quoted() && json.contains("$(")))
            {
                self.context.leave("text is no longer a string of JSON, so check what this is given");
            }
            return;
        };
        let before = text.print(Syntax::Json);
        self.within(|it| it.syntax = Syntax::Json, |walker| walker.subject(&mut text, Subject::Text));
        if is_converted {
            text.respell(self.context.setting.syntax);
            if text.is_map() && self.context.setting.usage == Usage::Merge {
                // A compound would be merged with the text that is there. A list replaces it, as the string did.
                text.wrap(|text| Node::list([text]));
            }
            string.replace(text);
        } else if text.print(Syntax::Json) != before {
            string.set_text(&text.print(Syntax::Json));
        }
    }
}
