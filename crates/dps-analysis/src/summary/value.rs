//! The facts inside NBT, text and JSON.
//!
//! They are known by their keys and not by a schema, so they are also found in a string, or in a file with a mistake.

use dps_game::{Id, Registry};
use dps_model::selector::Selector;
use dps_nbt::{Compound, Dialect, NbtPath, Tag, snbt};
use dps_syntax::file::Template;
use dps_syntax::recover;

use super::reader::Reader;
use crate::facts::holes::{Filled, UNKNOWN, is_unknown, shape};
use crate::facts::{
    Arguments, Call, Caller, DataAction, Executors, Role, Selection, Spot, Store, SymbolKind,
};

/// How deep a command or a value may lie in strings and still be read.
const MAX_NESTING: usize = 4;

/// How many bytes of keys may lead to a part of custom data that is followed.
const LONGEST_PATH: usize = 128;

fn string<'a>(compound: &'a Compound, key: &str) -> Option<&'a str> {
    compound.get(key)?.as_str()
}

/// Whether one of `keys` names the game's `kind`.
fn is_a(compound: &Compound, keys: &[&str], kind: &str) -> bool {
    keys.iter().filter_map(|key| string(compound, key)).any(|id| without_namespace(id) == kind)
}

fn without_namespace(id: &str) -> &str {
    id.strip_prefix("minecraft:").unwrap_or(id)
}

/// A string, or those of a list.
fn strings(value: &Tag) -> impl Iterator<Item = &str> {
    value.as_list().into_iter().flat_map(|list| list.iter()).chain([value]).filter_map(Tag::as_str)
}

impl Reader<'_> {
    /// Reads the compounds in some SNBT or JSON. `tags` is what an entity's `Tags` mean there.
    pub(super) fn text(&mut self, text: &str, tags: Role, spot: Spot) {
        let mut reader = dps_nbt::Reader::new(text);
        loop {
            let before = reader.read_while(|next| next != '{').trim_end_matches(['=', '~', ' ']);
            let read = |dialect| {
                let mut reader = reader;
                snbt::read_compound(&mut reader, dialect).ok().map(|compound| (compound, reader))
            };
            // Each dialect takes some JSON that the other does not.
            match (!reader.at_end()).then(|| read(Dialect::Modern).or_else(|| read(Dialect::Legacy))) {
                Some(Some((compound, rest))) => {
                    match before.ends_with("custom_data") {
                        true => self.custom_data("", &compound.into(), tags, spot),
                        false => self.compound(&compound, tags, spot),
                    }
                    reader = rest;
                }
                Some(None) => return self.loosen(reader.rest()),
                None => return,
            }
        }
    }

    pub(super) fn value(&mut self, value: &Tag, tags: Role, spot: Spot) {
        match value {
            Tag::Compound(compound) => self.compound(compound, tags, spot),
            Tag::List(elements) => elements.iter().for_each(|element| self.value(element, tags, spot)),
            Tag::String(text) if text.starts_with(['{', '[']) => {
                self.nested(|reader| reader.text(text, tags, spot))
            }
            _ => {}
        }
    }

    pub(super) fn compound(&mut self, compound: &Compound, tags: Role, spot: Spot) {
        for (key, value) in compound.iter() {
            let key = without_namespace(key);
            self.member(compound, key, value, tags, spot);
            match key {
                "custom_data" | "data" => self.custom_data("", value, tags, spot),
                "tag" if is_a(compound, &["function", "type"], "set_custom_data") => {
                    self.custom_data("", value, Role::Definition, spot);
                }
                "predicate" | "conditions" | "criteria" | "requirements" => {
                    self.value(value, Role::Reference, spot)
                }
                _ => self.value(value, tags, spot),
            }
        }
    }

    /// The pack's own data, in which no key has a meaning for the game. `path` leads to `value`.
    fn custom_data(&mut self, path: &str, value: &Tag, role: Role, spot: Spot) {
        match value {
            _ if path.len() > LONGEST_PATH => self.loosen_strings(value),
            // What is copied there may have any keys.
            _ if is_unknown(value) => {
                self.symbol(role, SymbolKind::CustomData, format!("{path}{UNKNOWN}"), spot)
            }
            Tag::Compound(members) => members.iter().for_each(|(key, value)| {
                let path = format!("{path}{key}");
                self.symbol(role, SymbolKind::CustomData, path.as_str(), spot);
                self.custom_data(&(path + "/"), value, role, spot);
            }),
            Tag::List(elements) => {
                elements.iter().for_each(|element| self.custom_data(path, element, role, spot))
            }
            Tag::String(text) if path.is_empty() => {
                if let Ok(inner) = snbt::parse(text, self.profile().snbt_dialect()) {
                    self.nested(|reader| reader.custom_data(path, &inner, role, spot));
                }
            }
            Tag::String(text) => {
                self.symbol(role, SymbolKind::CustomData, format!("{path}{text}"), spot);
                if role == Role::Definition {
                    self.loosen(text);
                }
            }
            _ => {}
        }
    }

    fn member(&mut self, compound: &Compound, key: &str, value: &Tag, tags: Role, spot: Spot) {
        let is_test = tags != Role::Definition;
        match (key, value) {
            ("Tags", _) => self.names(value, tags, SymbolKind::EntityTag, spot.after("Tags")),
            ("entity_tags", Tag::Compound(lists)) => {
                for (list, names) in lists.iter() {
                    let role = if list.as_str() == "none_of" { Role::Exclusion } else { Role::Reference };
                    self.names(names, role, SymbolKind::EntityTag, spot.after("entity_tags"));
                }
            }
            ("Team", _) => self.names(value, Role::Reference, SymbolKind::Team, spot.after("Team")),
            ("team", _) if is_test => {
                self.names(value, Role::Reference, SymbolKind::Team, spot.after("team"))
            }
            ("scores", Tag::Compound(scores)) if is_a(compound, &["condition", "type"], "entity_scores") => {
                for name in scores.keys() {
                    self.symbol(Role::Reference, SymbolKind::Objective, name, spot.after("\"scores"));
                }
            }
            ("score", Tag::Compound(score)) => {
                self.shown_score(string(score, "name"), string(score, "objective"), spot);
            }
            ("score", Tag::String(objective)) if is_a(compound, &["type"], "score") => {
                let target = compound.get("target").and_then(Tag::as_compound);
                self.shown_score(target.and_then(|target| string(target, "name")), Some(objective), spot);
            }
            ("selector", Tag::String(selector)) => drop(self.selector_text(selector, spot)),
            ("nbt" | "path", Tag::String(path)) => self.shown_data(compound, path, spot),
            ("command" | "value", Tag::String(command))
                if is_a(compound, &["action", "type"], "run_command") =>
            {
                self.embedded(command, Executors::players(self.profile()), spot);
            }
            ("command" | "value", Tag::String(start))
                if is_a(compound, &["action", "type"], "suggest_command") =>
            {
                self.loosen(start);
            }
            ("template", Tag::String(command)) if is_a(compound, &["type"], "dynamic/run_command") => {
                let filled = Template::parse(&format!("${command}")).map(|it| Filled::new(&it).command);
                self.embedded(
                    filled.as_ref().map_or(command, |it| it),
                    Executors::players(self.profile()),
                    spot,
                );
            }
            ("Command", Tag::String(command)) if !is_test => {
                self.embedded(command, Executors::ANY_ENTITY, spot)
            }
            ("function", Tag::String(id)) if is_a(compound, &["type"], "run_function") => {
                self.call_of(id, Caller::Enchantment, Executors::ANY_ENTITY, spot.after("\"function\""));
            }
            ("rewards", Tag::Compound(rewards)) => {
                let id = string(rewards, "function").unwrap_or_default();
                self.call_of(
                    id,
                    Caller::Reward,
                    Executors::players(self.profile()),
                    spot.after("\"function\""),
                );
            }
            ("recipe_id" | "recipe" | "recipes", _) if is_test => {
                self.ids(value, Registry::Recipe, spot.after("\"recipe"))
            }
            // Any table that does not exist is a way to drop nothing.
            ("DeathLootTable", Tag::String(id))
                if ["empty", "none", "null"].iter().any(|it| id.ends_with(it)) => {}
            ("LootTable" | "DeathLootTable", _) => {
                self.ids(value, Registry::LootTable, spot.after("LootTable"))
            }
            ("loot_table", _) => self.ids(value, Registry::LootTable, spot.after("loot_table")),
            ("advancements", Tag::Compound(all)) if is_test => all.keys().for_each(|id| {
                self.ids(&id.into(), Registry::Advancement, spot.after("advancements"));
            }),
            _ => {}
        }
    }

    fn names(&mut self, value: &Tag, role: Role, kind: SymbolKind, spot: Spot) {
        strings(value).for_each(|name| self.symbol(role, kind, name, spot));
    }

    fn ids(&mut self, value: &Tag, registry: Registry, spot: Spot) {
        let ids = strings(value).filter(|id| !id.is_empty()).filter_map(|id| Id::parse(id).ok());
        ids.for_each(|id| self.resource(registry, &id, spot));
    }

    fn call_of(&mut self, id: &str, caller: Caller, executors: Executors, spot: Spot) {
        if let Some(callee) = Id::parse(id).ok().filter(|_| !id.is_empty()) {
            let (executor, arguments) = (Selection::of(executors), Arguments::None(caller));
            self.call(Call { callee, is_tag: false, executor, arguments, spot });
        }
    }

    fn shown_score(&mut self, holder: Option<&str>, objective: Option<&str>, spot: Spot) {
        let Some(objective) = objective else { return };
        self.symbol(Role::Reference, SymbolKind::Objective, objective, spot.after("score"));
        match holder {
            Some(selector) if selector.starts_with('@') => drop(self.selector_text(selector, spot)),
            Some("*") | None => {}
            Some(holder) => self.score(Role::Reference, holder, objective, spot.after("score")),
        }
    }

    fn shown_data(&mut self, compound: &Compound, path: &str, spot: Spot) {
        let store = match (string(compound, "storage"), string(compound, "entity")) {
            (Some(storage), _) => Id::parse(storage).ok().map(Store::Storage),
            (_, Some(selector)) if selector.starts_with('@') => {
                self.selector_text(selector, spot).map(Store::Entity)
            }
            _ => None,
        };
        let path = NbtPath::read(&mut dps_nbt::Reader::new(path), self.profile().snbt_dialect());
        if let (Some(store), Ok(path)) = (store, path) {
            self.nested(|reader| reader.data(store, DataAction::Read, shape(path.nodes(), UNKNOWN), spot));
        }
    }

    fn selector_text(&mut self, text: &str, spot: Spot) -> Option<Selection> {
        let selector = Selector::parse(text, &self.resources.terse_registries).ok()?;
        self.nested(|reader| reader.selector(&selector, spot));
        if self.is_in_message {
            self.require_executor(&selector, spot);
        }
        Some(self.selection(&selector))
    }

    /// A command in a string, which `executors` run.
    fn embedded(&mut self, text: &str, executors: Executors, spot: Spot) {
        let (resources, command) = (self.resources, text.strip_prefix('/').unwrap_or(text));
        let found = recover(&resources.typed_grammar, &resources.terse_registries, command);
        if !found.errors.is_empty() {
            self.facts.embedded.push((spot, command.into()));
        }
        let outer = std::mem::replace(&mut self.executor, Selection::of(executors));
        self.nested(|reader| reader.command(command, &found.tokens, &|_| spot));
        self.executor = outer;
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self)) {
        if self.nesting < MAX_NESTING {
            self.nesting += 1;
            read(self);
            self.nesting -= 1;
        }
    }
}
