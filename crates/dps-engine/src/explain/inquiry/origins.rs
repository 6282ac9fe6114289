//! Where a name, an item or a message comes from, when no change of a fact leads there.

use std::cmp::Reverse;

use dps_diagnostic::Subject;
use dps_game::Registry;
use dps_model::score::Criterion;
use dps_nbt::Node;
use dps_pack::Kind;
use dps_rules::context::Source;

use super::{Account, MAX_SUSPECTS};
use crate::explain::fact::{Fact, Lead, Sight, Store, Topic, Value, on_copy};
use crate::explain::outline::{Outline, Part};
use crate::explain::suspects::Suspect;
use crate::explain::witness::{Change, Spot, Step, Visit};
use crate::explain::{reading, words};

impl<'p> Account<'_, 'p, '_> {
    /// What else bears on a fact that no line of the packs has changed.
    pub(super) fn tell_other_sources(
        &mut self,
        fact: &Fact,
        names: &[String],
        is_unwritten: bool,
        depth: usize,
    ) {
        match fact {
            Fact::Score { objective, is_of_entity, .. } => {
                let world = &*self.end.world;
                let known = world.names().lookup(objective.as_str()).and_then(|id| world.objective(id));
                let creation = format!("objectives add {objective} ");
                let line = self.suspects.lines().find(|line| line.text().contains(&creation));
                let is_counted = known.is_some_and(|objective| *objective.criterion() != Criterion::Dummy);
                match (known, line) {
                    (None, Some(line)) => {
                        self.tell_line(line, &format!("this could create `{objective}`"), depth)
                    }
                    (None, None) => self.say(format!("no line of the packs creates `{objective}`"), depth),
                    (Some(_), Some(line)) if is_counted => {
                        self.say_of_line(
                            line,
                            format!("the game counts `{objective}`, by this criterion"),
                            depth,
                        );
                    }
                    (Some(_), Some(line)) if is_unwritten && *is_of_entity => {
                        self.say_of_line(
                            line,
                            format!("the game does not count `{objective}` either"),
                            depth,
                        );
                    }
                    _ => {}
                }
            }
            Fact::Slots(..) => names.iter().take(1).for_each(|item| {
                self.tell_files_that_have(item, &format!("this file names `{item}`"), depth)
            }),
            _ => {}
        }
        if let Some((name, _)) = name_of(fact).filter(|_| is_unwritten) {
            self.tell_mentions(name, depth);
        }
    }

    /// The lines that ran and have a name which nothing writes.
    fn tell_mentions(&mut self, name: &str, depth: usize) {
        let is_mention = |line: &Suspect| {
            line.mentions(name) && !["objectives", "assert", "await"].iter().any(|word| line.mentions(word))
        };
        let lines: Vec<_> = self.untold_lines_that_ran().filter(is_mention).take(MAX_SUSPECTS).collect();
        for line in lines {
            self.told_lines.insert(line.key());
            self.say_of_line(line, format!("this has `{name}` too"), depth);
        }
    }

    /// The lines that ran and have a fact's name spelt a little otherwise. It says whether there are any. Names
    /// are often alike on purpose, so it can keep to the lines that `must_fail` each time.
    pub(super) fn tell_misspellings(&mut self, fact: &Fact, must_fail: bool, depth: usize) -> bool {
        let Some((name, kind)) = name_of(fact) else { return false };
        let misspelt = |line: Suspect<'p>| {
            let words = line.text().split(|c: char| !c.is_alphanumeric() && !"_.-+".contains(c));
            // A key stands in a path.
            let words = words.flat_map(|word| [word, word.rsplit('.').next().unwrap_or(word)]);
            let alike = words.filter(|word| word.len().abs_diff(name.len()) <= 1 && word.len() > 3);
            dps_nbt::closest(name, alike).filter(|&word| word != name).map(|word| (line, word))
        };
        let lines = self.untold_lines_that_ran().filter(|line| line.text().to_lowercase().contains(kind));
        let found = only_few(lines.filter(|&line| !must_fail || self.is_in_vain(line)).filter_map(misspelt));
        for &(line, word) in &found {
            self.told_lines.insert(line.key());
            self.say_of_line(line, format!("this has `{word}`, not `{name}`"), depth);
        }
        !found.is_empty()
    }

    /// Whether a line's command ran, and failed every time. A call or a test has no success that could be missed.
    fn is_in_vain(&self, line: Suspect) -> bool {
        let has_effect =
            |tail: Part| !matches!(tail.words()[..], ["function" | "return" | "if" | "unless" | "clear", ..]);
        let tally = self.tally(line);
        tally.runs > 0
            && tally.successes == 0
            && Outline::of(self.end.resources, line.text()).tail().is_some_and(has_effect)
    }

    /// The commands that failed in the functions which the test itself called.
    pub(super) fn tell_failed_setup(&mut self) {
        let is_called =
            |line: &Suspect| self.suspects.callers(line.function).iter().any(|it| it.function.is_typed());
        for line in
            only_few(self.untold_lines_that_ran().filter(|&line| self.is_in_vain(line)).filter(is_called))
        {
            self.tell_line(line, "this had no effect", 0);
        }
    }

    fn untold_lines_that_ran(&self) -> impl Iterator<Item = Suspect<'p>> {
        self.suspects
            .lines()
            .filter(|&line| self.tally(line).runs > 0 && !self.told_lines.contains(&line.key()))
    }

    /// The files that can put a name on an item or an entity.
    fn tell_files_that_have(&mut self, name: &str, message: &str, depth: usize) {
        let kinds = [Registry::Recipe, Registry::LootTable, Registry::ItemModifier].map(Kind::Entry);
        let files = kinds.iter().flat_map(|kind| self.end.resources.index.active(kind));
        let files = files.filter(|file| !file.pack.is_game()).filter_map(|file| {
            let text = file.text().ok()?;
            let found = Subject::find_word(&text, name)?;
            Some((file, text[..found.start].matches('\n').count() as u32 + 1))
        });
        for (file, line) in only_few(files) {
            self.say_of_file(file, Some(line), message.to_owned(), depth);
        }
    }

    /// The lines that ran and have `text` in their last command, or else the files that have it.
    pub(super) fn tell_origin(&mut self, text: &str, message: &str, depth: usize) {
        let is_origin = |&line: &Suspect| {
            let spells_it = |tail: Part| Subject::find_word(tail.text(), text).is_some();
            self.tally(line).successes > 0
                && line.mentions(text)
                && Outline::of(self.end.resources, line.text()).tail().is_some_and(spells_it)
        };
        let origins = only_few(self.suspects.lines().filter(is_origin));
        if origins.is_empty() {
            self.tell_files_that_have(text, message, depth);
        }
        for line in origins {
            if self.told_lines.insert(line.key()) {
                self.say_of_line(line, message.to_owned(), depth);
            }
        }
    }

    /// Where a pack made the item that the dummy last acted with.
    pub(super) fn tell_last_action(&mut self) {
        let is_action = |line: &Suspect| {
            line.mentions("dummy") && ["use", "attack", "mine"].iter().any(|action| line.mentions(action))
        };
        let mut lines = self.suspects.test.iter().flat_map(Suspect::all_of);
        let Some(line) = lines.rfind(|line| is_action(line) && self.tally(*line).runs > 0) else { return };
        if let Some(run) = self.study(line, 0).and_then(|study| study.run.as_ref()) {
            self.tell_held_item(&run.visit, Some(run.source), 0);
        }
    }

    /// If `action` is a dummy's, where a pack gave it what it held then.
    pub(super) fn tell_held_item(&mut self, action: &Visit, source: Option<Source>, depth: usize) {
        let outline = Outline::of(self.end.resources, &action.command);
        let tail = outline.tail().filter(|tail| tail.words().contains(&"dummy"));
        let sight =
            source.zip(tail).map(|(source, tail)| on_copy(self.end, |it| reading::inputs(it, &source, tail)));
        let Some(Ok(Sight { leads, .. })) = sight else { return };
        let [Lead::Fact(hand)] = &leads[..] else { return };
        let Some(watch) = self.watch(&hand.fact, action.step) else { return };
        // Using an item changes it too.
        let is_replaced =
            |change: &&Change| change.is_by_pack() || change.visit.command.contains("item replace");
        if let Some(change) = watch.changes.iter().find(is_replaced).filter(|change| change.is_by_pack())
            && change.after != Value::Stacks(Vec::new())
            && change.visit.stack.first().and_then(Spot::key).is_none_or(|key| self.told_lines.insert(key))
        {
            let line = action.stack.first().and_then(|spot| spot.line).unwrap_or_default();
            self.say_of_visit(
                &change.visit,
                format!("the item that the dummy held in line {line} is from here"),
                depth,
            );
        }
    }

    /// What the packs did beside a fact that none of their lines aims at: to the same holder, storage or entity.
    pub(super) fn tell_near_misses(&mut self, topic: &Topic, until: Step, depth: usize) {
        let (wider, what) = match &topic.fact {
            Fact::Score { holder, .. } => {
                (Fact::Scores(holder.clone()), "changed another score of that holder")
            }
            Fact::Data(store @ Store::Storage(_), steps) if let [parent @ .., _] = &steps[..] => {
                (Fact::Data(store.clone(), parent.to_vec()), "changed the data around it")
            }
            &Fact::Presence(id) => (Fact::Turns(id), "ran as it"),
            _ => return,
        };
        let Some(watch) = self.watch(&wider, until) else { return };
        for change in watch.changes.iter().filter(|change| change.is_by_pack()).take(MAX_SUSPECTS) {
            if change.visit.stack.first().and_then(Spot::key).is_none_or(|key| self.told_lines.insert(key)) {
                self.say_of_visit(
                    &change.visit,
                    format!("{}, this {what}", words::when(change.visit.tick)),
                    depth,
                );
            }
        }
    }

    pub(super) fn tell_senders(&mut self, parts: &[String], depth: usize) {
        let sends =
            |line: &Suspect| ["tellraw", "say", "msg", "tell", "me"].iter().any(|it| line.mentions(it));
        let shared = |line: Suspect| parts.iter().filter(|word| line.text().contains(word.as_str())).count();
        let likeliest = self.suspects.lines().filter(sends).min_by_key(|&line| Reverse(shared(line)));
        if let Some(line) = likeliest.filter(|&line| 2 * shared(line) >= parts.len().max(1)) {
            self.tell_line(line, "this could send such a message", depth);
        }
    }
}

/// A name that many places have says nothing about any of them.
fn only_few<T>(places: impl Iterator<Item = T>) -> Vec<T> {
    Some(places.take(MAX_SUSPECTS + 1).collect::<Vec<_>>())
        .filter(|few| few.len() <= MAX_SUSPECTS)
        .unwrap_or_default()
}

/// The name that a pack chose for a fact, and a word that the lines which use such names have.
fn name_of(fact: &Fact) -> Option<(&str, &'static str)> {
    match fact {
        Fact::Score { objective, .. } => Some((objective, "score")),
        Fact::Tag(_, tag) | Fact::Bearers(tag) => Some((tag, "tag")),
        Fact::Data(Store::Storage(_), steps) if let Some(Node::Key(key)) = steps.last() => {
            Some((key, "storage"))
        }
        _ => None,
    }
}
