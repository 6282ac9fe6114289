//! The names that lowering a command will ask for.
//!
//! The forks of a sandbox share its functions, but each has its own table of names from then on. So a function that is
//! lowered at its first call must have had all its names interned when it loaded.

use std::ops::Range;

use dps_game::{Id, Parser};
use dps_model::score::Holders;
use dps_model::selector::{Selector, Test};
use dps_nbt::Compound;
use dps_syntax::{Argument, Value};
use dps_world::entity::Blueprint;
use dps_world::{DimensionId, EntityTagId, HolderId, Names, ObjectiveId, StorageId};

/// The names in some commands. Holders keep their order, so that those which are used together get neighbouring ids.
#[derive(Debug, Default)]
pub(super) struct Mentions {
    words: Vec<Word>,
    /// The text of those words, end to end.
    text: String,
    storages: Vec<Id>,
    dimensions: Vec<Id>,
    /// The NBT of each `summon`, which has tags in it.
    summoned: Vec<Compound>,
    /// Whether there may be others, in a resource that a command names.
    pub(super) is_partial: bool,
}

#[derive(Debug)]
struct Word {
    kind: Kind,
    /// Its kind, its length and its last byte, which tell most words apart.
    sketch: u32,
    text: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Objective,
    Holder,
    EntityTag,
}

/// A function names the same things again and again, and only one thread interns. So a name that is among the last so many
/// is not listed again.
const RECENT: usize = 12;

impl Mentions {
    /// With room for the names that a text of this length is likely to have.
    pub(super) fn for_text(text: &str) -> Self {
        let count = text.len().min(1 << 16) / 64;
        Self { words: Vec::with_capacity(count), text: String::with_capacity(8 * count), ..Self::default() }
    }

    /// Takes note of an argument. To take a word for a name that it is not does no harm.
    pub(super) fn add(&mut self, Argument { after, node, text, value }: Argument) {
        match value {
            None => match node.parser {
                Some(Parser::Objective) => self.add_word(Kind::Objective, text),
                Some(Parser::ScoreHolder { .. }) if text != "@s" => self.add_word(Kind::Holder, text),
                _ => {}
            },
            Some(Value::String(objective)) if node.name == "objective" => {
                self.add_word(Kind::Objective, objective)
            }
            Some(Value::String(tag)) if matches!(after, "add" | "remove") => {
                self.add_word(Kind::EntityTag, tag)
            }
            Some(Value::Id(id)) if after == "storage" => add_id(&mut self.storages, id),
            Some(Value::Id(id)) if node.name.ends_with("imension") => add_id(&mut self.dimensions, id),
            Some(Value::Compound(nbt)) if after == "pos" => self.summoned.push(nbt.clone()),
            Some(Value::Holders(Holders::Selector(selector)) | Value::Selector(selector)) => {
                self.add_selector(selector)
            }
            Some(Value::IntProvider(_) | Value::FloatProvider(_)) => self.is_partial = true,
            Some(_) => {}
        }
    }

    fn add_selector(&mut self, selector: &Selector) {
        for filter in &selector.filters {
            match &filter.test {
                Test::Tag(name) if !name.is_empty() => self.add_word(Kind::EntityTag, name),
                Test::Scores(scores) => {
                    scores.iter().for_each(|(name, _)| self.add_word(Kind::Objective, name))
                }
                _ => {}
            }
        }
    }

    fn add_word(&mut self, kind: Kind, word: &str) {
        let sketch = u32::from_le_bytes([kind as u8, word.len() as u8, word.bytes().last().unwrap_or(0), 0]);
        let is_same = |other: &Word| other.sketch == sketch && self.text[other.text.clone()] == *word;
        if !self.words.iter().rev().take(RECENT).any(is_same) {
            self.words.push(Word { kind, sketch, text: self.text.len()..self.text.len() + word.len() });
            self.text.push_str(word);
        }
    }

    pub(super) fn intern(self, names: &mut Names) {
        for Word { kind, text, .. } in self.words {
            match kind {
                Kind::Objective => _ = names.intern::<ObjectiveId>(&self.text[text]),
                Kind::Holder => _ = names.intern::<HolderId>(&self.text[text]),
                Kind::EntityTag => _ = names.intern::<EntityTagId>(&self.text[text]),
            }
        }
        self.storages.iter().for_each(|id| _ = names.intern::<StorageId>(id));
        self.dimensions.iter().for_each(|id| _ = names.intern::<DimensionId>(id));
        self.summoned.iter().for_each(|nbt| Blueprint::intern_names(nbt, names));
    }
}

fn add_id(ids: &mut Vec<Id>, id: &Id) {
    if !ids.iter().rev().take(RECENT).any(|other| other == id) {
        ids.push(id.clone());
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
