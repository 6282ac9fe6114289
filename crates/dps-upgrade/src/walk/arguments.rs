//! The arguments that have values inside them. Each function gives the new text of one that changes.

use dps_game::{Profile, Registry};
use dps_nbt::Reader;
use dps_schema::{Reference, Subject};

use super::Walker;
use super::holders::Holder;
use crate::context::Usage;
use crate::tree::{Item, Node, Syntax, path_of, read, read_options, read_whole};
use crate::{ids, rules};

/// The type of all that a selector finds. `executor` is the type of `@s`.
pub(super) fn selected_type(selector: &str, executor: Option<&str>) -> Option<String> {
    let (variable, options) = split_id(selector);
    let options = read_options(&mut Reader::new(options));
    let mut types =
        options.iter().flat_map(Node::items).filter(|it| it.key == "type" && it.operator() == "=");
    match (types.next().and_then(|it| it.value.text()), variable) {
        (Some(kind), _) => Some(kind),
        (_, "@a" | "@p" | "@r") => Some("player".to_owned()),
        (_, "@s") => executor.map(str::to_owned),
        _ => None,
    }
}

/// Splits before the first bracket.
fn split_id(text: &str) -> (&str, &str) {
    text.split_at(text.find(['[', '{']).unwrap_or(text.len()))
}

fn if_changed(old: &str, new: String) -> Option<String> {
    (new != old).then_some(new)
}

impl Walker<'_> {
    /// An argument that is one value of SNBT.
    pub(super) fn snbt(&mut self, text: &str, upgrade: impl FnOnce(&mut Self, &mut Node)) -> Option<String> {
        let mut value = read_whole(text, Syntax::Snbt)?;
        self.keep_strings(&mut value);
        upgrade(self, &mut value);
        if_changed(text, value.print(Syntax::Snbt))
    }

    pub(super) fn data(&mut self, text: &str, holder: &Holder, usage: Usage) -> Option<String> {
        self.within(
            |it| it.usage = usage,
            |walker| walker.snbt(text, |walker, data| walker.data_of(data, holder)),
        )
    }

    /// A resource that may be written in place of its id.
    pub(super) fn inline(&mut self, text: &str, registry: Registry) -> Option<String> {
        let subject = Subject::Resource(self.stage.step.old.registry_name(registry));
        text.starts_with(['{', '['])
            .then(|| self.snbt(text, |walker, value| walker.subject(value, subject)))?
    }

    /// A text component or a style.
    pub(super) fn text(&mut self, text: &str, subject: Subject<'_>) -> Option<String> {
        let step = self.stage.step;
        let syntax = if step.old.has_snbt_text() { Syntax::Snbt } else { Syntax::Json };
        let mut value = read_whole(text, syntax)?;
        self.within(|it| it.syntax = syntax, |walker| walker.subject(&mut value, subject));
        if step.gains(Profile::has_snbt_text) {
            value.respell(Syntax::Snbt);
        }
        if_changed(text, value.print(syntax))
    }

    pub(super) fn selector(&mut self, text: &str, executor: Option<&str>) -> Option<String> {
        let (variable, options) = split_id(text);
        let mut reader = Reader::new(options);
        let mut options = variable.starts_with('@').then(|| read_options(&mut reader))??;
        let holder = Holder::Entity(selected_type(text, executor));
        for Item { key, value, .. } in options.items_mut() {
            match (&**key, value.raw()) {
                ("nbt", None) => {
                    self.keep_strings(value);
                    self.within(|it| it.usage = Usage::Test, |walker| walker.data_of(value, &holder));
                }
                ("type", Some(kind)) => {
                    let split = rules::upgrade_type_test(&mut self.context, kind).map(str::to_owned);
                    let new =
                        split.or_else(|| ids::upgrade_either(&mut self.context, Registry::EntityType, kind));
                    new.into_iter().for_each(|kind| *value = Node::scalar(kind));
                }
                _ => {}
            }
        }
        if_changed(text, format!("{variable}{}{}", options.print(Syntax::Snbt), reader.rest()))
    }

    /// The type and the NBT of `summon`, of which the second may be absent.
    pub(super) fn summoned(&mut self, kind: &str, nbt: Option<&str>) -> (Option<String>, Option<String>) {
        let written = nbt.and_then(|nbt| read_whole(nbt, Syntax::Snbt)).filter(Node::is_map);
        let mut entity = written.clone().unwrap_or_else(|| Node::map([]));
        self.keep_strings(&mut entity);
        // The last of two counts, and the game too puts the type over any `id` that is written.
        entity.group().into_iter().for_each(|members| members.push(Item::new("id", Node::string(kind))));
        self.defined_as(&mut entity, "AnyEntity");
        let new_kind = entity.take("id").and_then(|id| if_changed(kind, id.text()?));
        let is_written = written.is_some() || (nbt.is_none() && !entity.items().is_empty());
        (
            new_kind,
            is_written.then(|| if_changed(nbt.unwrap_or_default(), entity.print(Syntax::Snbt))).flatten(),
        )
    }

    /// A block state or a test of one, with any NBT.
    pub(super) fn block(&mut self, text: &str, usage: Usage) -> Option<String> {
        let (id, rest) = split_id(text);
        let (properties, nbt) = rest.split_at(rest.find('{').unwrap_or(rest.len()));
        let new_id = ids::upgrade_either(&mut self.context, Registry::Block, id);
        let new_nbt = self.data(nbt, &Holder::Block(Some(id.to_owned())), usage);
        if_changed(
            text,
            format!("{}{properties}{}", new_id.as_deref().unwrap_or(id), new_nbt.as_deref().unwrap_or(nbt)),
        )
    }

    /// An item, or a test of one.
    pub(super) fn item(&mut self, text: &str, usage: Usage) -> Option<String> {
        let (id, rest) = split_id(text);
        let new_id = ids::upgrade_either(&mut self.context, Registry::Item, id);
        let new_rest = self.within(
            |it| it.usage = usage,
            |walker| match rest.starts_with('{') {
                true => walker.item_tag(rest),
                false => walker.components(rest),
            },
        );
        if_changed(
            text,
            format!("{}{}", new_id.as_deref().unwrap_or(id), new_rest.as_deref().unwrap_or(rest)),
        )
    }

    fn components(&mut self, text: &str) -> Option<String> {
        let mut reader = Reader::new(text);
        let mut components = read_options(&mut reader)?;
        self.keep_strings(&mut components);
        if self.context.is_test() {
            components.items_mut().iter_mut().for_each(|test| self.component_test(test));
        } else {
            self.defined_as(&mut components, "DataComponentPatch");
        }
        Some(components.print(Syntax::Snbt) + reader.rest())
    }

    /// Tests are joined by `,` and `|`, so each is upgraded by itself.
    fn component_test(&mut self, test: &mut Item) {
        let name = test.key.trim_start_matches('!').to_owned();
        let definition = match &*test.operator() {
            "=" => "DataComponentExactPredicate",
            "~" => "DataComponentPredicate",
            _ => {
                let new =
                    ids::upgrade(&mut self.context, Registry::DataComponentType, Reference::Entry, &name);
                return new.into_iter().for_each(|new| test.key = test.key.replace(&name, &new));
            }
        };
        let mut alone = Node::map([(&*name, test.value.clone())]);
        self.defined_as(&mut alone, definition);
        match alone.items() {
            [new] => (test.key, test.value) = (test.key.replace(&name, &new.key), new.value.clone()),
            _ => self.context.leave(format_args!("`{name}` was split into several components")),
        }
    }

    fn item_tag(&mut self, text: &str) -> Option<String> {
        let tag =
            read_whole(text, Syntax::Snbt).filter(|_| self.stage.step.gains(Profile::has_item_components))?;
        if self.context.is_test() {
            let (exact, data) = rules::tests_of_tag(&mut self.context, &tag)?;
            let data = data.map(|data| format!("minecraft:custom_data~{}", data.print(Syntax::Snbt)));
            return Some(options(&exact, data));
        }
        let mut stack = Node::map([("tag", tag)]);
        self.defined_as(&mut stack, "ItemStack");
        Some(options(stack.get("components")?, None))
    }

    /// A particle, and how many of the words after it were its options.
    pub(super) fn particle(&mut self, text: &str, words: &[&str]) -> Option<(String, usize)> {
        let (id, written) = split_id(text);
        let new_id = ids::upgrade(&mut self.context, Registry::ParticleType, Reference::Entry, id);
        let has_words = self.stage.step.gains(Profile::has_snbt_particle_options) && written.is_empty();
        let (mut options, count) =
            match has_words.then(|| rules::options_of_words(path_of(id), words)).flatten() {
                Some(options) => options,
                None if written.is_empty() => (Node::map([]), 0),
                None => (
                    read(&mut Reader::new(written), Syntax::Snbt)
                        .filter(|it| it.print(Syntax::Snbt) == written)?,
                    0,
                ),
            };
        self.keep_strings(&mut options);
        self.subject(&mut options, Subject::Particle(id));
        rules::required_options(&mut self.context, path_of(id), &mut options);
        let options =
            if options.items().is_empty() { written.to_owned() } else { options.print(Syntax::Snbt) };
        Some((if_changed(text, format!("{}{options}", new_id.as_deref().unwrap_or(id)))?, count))
    }
}

/// Components and one further test as `[key=value,…]`, or nothing if there are none.
fn options(components: &Node, last: Option<String>) -> String {
    let option = |item: &Item| format!("{}={}", item.key, item.value.print(Syntax::Snbt));
    let all: Vec<_> = components.items().iter().map(option).chain(last).collect();
    if all.is_empty() { String::new() } else { format!("[{}]", all.join(",")) }
}
