//! The names that lowering a command will ask for.
//!
//! The forks of a sandbox share its functions, but each has its own table of names from then on. So a function that is
//! lowered at its first call must have had all its names interned when it loaded.

use dps_game::Id;
use dps_model::score::Holders;
use dps_model::selector::{Selector, Test};
use dps_nbt::Compound;
use dps_syntax::{Argument, Value};
use dps_world::entity::Blueprint;
use dps_world::{DimensionId, EntityTagId, HolderId, Names, ObjectiveId, StorageId};
use smol_str::SmolStr;

/// The names in some commands, in the order in which they are written.
#[derive(Debug, Default)]
pub(super) struct Mentions {
    names: Vec<Mention>,
    /// Most functions keep to one objective, which is then listed once.
    last_objective: Option<SmolStr>,
    /// Whether there may be others, in a resource that a command names.
    pub(super) is_partial: bool,
}

#[derive(Debug)]
enum Mention {
    Objective(SmolStr),
    Holder(SmolStr),
    EntityTag(SmolStr),
    Storage(Id),
    Dimension(Id),
    /// The NBT of a `summon`, which has tags in it.
    Summoned(Compound),
}

impl Mentions {
    /// Takes note of an argument. To take a word for a name that it is not does no harm.
    pub(super) fn add(&mut self, Argument { after, name, value }: Argument) {
        match value {
            Value::String(objective) if name.ends_with("bjective") => self.add_objective(objective),
            Value::String(tag) if matches!(after, "add" | "remove") => {
                self.names.push(Mention::EntityTag(tag.clone()))
            }
            Value::Id(id) if after == "storage" => self.names.push(Mention::Storage(id.clone())),
            Value::Id(id) if name.ends_with("imension") => self.names.push(Mention::Dimension(id.clone())),
            Value::Compound(nbt) if after == "pos" => self.names.push(Mention::Summoned(nbt.clone())),
            Value::Holders(Holders::Name(holder) | Holders::Uuid(_, holder)) => {
                self.names.push(Mention::Holder(holder.clone()));
            }
            Value::Holders(Holders::Selector(selector)) | Value::Selector(selector) => {
                self.add_selector(selector)
            }
            Value::IntProvider(_) | Value::FloatProvider(_) => self.is_partial = true,
            _ => {}
        }
    }

    fn add_selector(&mut self, selector: &Selector) {
        for filter in &selector.filters {
            match &filter.test {
                Test::Tag(name) if !name.is_empty() => self.names.push(Mention::EntityTag(name.clone())),
                Test::Scores(scores) => scores.iter().for_each(|(name, _)| self.add_objective(name)),
                _ => {}
            }
        }
    }

    fn add_objective(&mut self, name: &SmolStr) {
        if self.last_objective.as_ref() != Some(name) {
            self.last_objective = Some(name.clone());
            self.names.push(Mention::Objective(name.clone()));
        }
    }

    pub(super) fn intern(self, names: &mut Names) {
        for mention in self.names {
            match mention {
                Mention::Objective(name) => _ = names.intern::<ObjectiveId>(&name),
                Mention::Holder(name) => _ = names.intern::<HolderId>(&name),
                Mention::EntityTag(name) => _ = names.intern::<EntityTagId>(&name),
                Mention::Storage(id) => _ = names.intern::<StorageId>(&id),
                Mention::Dimension(id) => _ = names.intern::<DimensionId>(&id),
                Mention::Summoned(nbt) => Blueprint::intern_names(&nbt, names),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use dps_game::{Features, Profile};
    use dps_pack::resources::{Memo, Resources};
    use dps_syntax::{TestDialect, check, examples, try_parse};

    use super::*;
    use crate::commands::lower::lower;

    /// Gives every argument that can hold a name one of its own.
    fn with_distinct_names(example: &str) -> String {
        let named = [
            ("@e[", "@e[tag=example,scores={example=1},"),
            (" @a", " @a[tag=!example]"),
            (" @p", " @p[scores={example=1}]"),
            // `time` names a clock, which must exist.
            ("minecraft:overworld", if example.starts_with("time") { "overworld" } else { "example:name" }),
            ("{example:1}", "{Tags:[example],Passengers:[{id:pig,Tags:[example]}]}"),
        ];
        let text = named.iter().fold(example.to_owned(), |text, (old, new)| text.replace(old, new));
        let mut pieces = text.split("example");
        let first = pieces.next().unwrap().to_owned();
        pieces.enumerate().fold(first, |text, (count, piece)| format!("{text}n{count}{piece}"))
    }

    #[test]
    fn lowering_needs_no_name_that_was_not_mentioned() {
        let (oldest, newest) = (&Profile::all()[0], Profile::all().last().unwrap());
        for (profile, tests) in [(oldest, TestDialect::PackTest), (newest, TestDialect::Ward)] {
            let resources =
                Resources::load(profile, &[], Features::default(), &[], Some(tests), &Memo::default());
            let (grammar, registries, mut named) = (&resources.typed_grammar, &resources.registries, 0);
            for example in examples(grammar, registries) {
                let text = with_distinct_names(&example);
                // One that needs an experiment does not parse.
                if try_parse(grammar, registries, &example).is_none() {
                    continue;
                }
                let command = try_parse(grammar, registries, &text).expect(&text);
                let (mut mentions, mut names) = (Mentions::default(), Names::default());
                assert!(check(grammar, registries, &text, &mut |argument| mentions.add(argument)));
                if !mentions.is_partial {
                    mentions.intern(&mut names);
                    let mentioned = names.count();
                    lower(&resources, &mut names, &text, command);
                    assert_eq!(names.count(), mentioned, "{text}");
                    named += usize::from(mentioned > Names::default().count());
                }
            }
            assert!(named > 500, "only {named} examples have names");
        }
    }
}
