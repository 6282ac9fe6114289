//! The lines that could change a fact or call a function, as far as their text tells.

use dps_diagnostic::Subject;
use dps_game::Id;
use dps_model::range::IntRange;
use dps_nbt::Node;
use dps_pack::resources::{FunctionId, Resources};
use dps_rules::slots::SlotHolder;
use dps_syntax::Value;
use rustc_hash::FxHashMap;

use super::fact::{Fact, Store};
use super::outline::{Outline, Part};
use super::witness::LineKey;
use crate::compile::{Function, FunctionLine, Program};

/// How many lines are parsed in the search for one fact's writers.
const MAX_PARSED: usize = 4096;

/// How many calls, and how many lines before each, count as being on the way to a line.
const MAX_ON_THE_WAY: usize = 8;

/// A line of a function or of the test.
#[derive(Clone, Copy, Debug)]
pub(super) struct Suspect<'p> {
    pub(super) function: &'p Function,
    pub(super) line: &'p FunctionLine,
}

impl<'p> Suspect<'p> {
    pub(super) fn key(self) -> LineKey {
        (self.function.index, self.line.number.unwrap_or_default())
    }

    pub(super) fn text(self) -> &'p str {
        self.function.text_of(self.line)
    }

    pub(super) fn mentions(self, name: &str) -> bool {
        !name.is_empty() && Subject::find_word(self.text(), name).is_some()
    }

    pub(super) fn all_of(function: &'p Function) -> impl DoubleEndedIterator<Item = Self> {
        function.lines.iter().map(move |line| Self { function, line })
    }
}

/// How surely a line is about a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Aim {
    /// It changes things of that kind.
    Kind,
    /// It names the score, the path or the tag.
    Named,
}

#[derive(Debug)]
pub(super) struct Suspects<'p> {
    pub(super) program: &'p Program,
    pub(super) test: &'p [Function],
    /// The lines that name each function, or a tag that has it.
    callers: FxHashMap<FunctionId, Vec<Suspect<'p>>>,
    /// The macro lines that fill in a function's name, each with the part before the hole.
    macro_callers: Vec<(&'p str, Suspect<'p>)>,
}

impl<'p> Suspects<'p> {
    pub(super) fn new(program: &'p Program, test: &'p [Function]) -> Self {
        let mut suspects = Self { program, test, callers: FxHashMap::default(), macro_callers: Vec::new() };
        let functions = &program.resources.functions;
        for suspect in test.iter().chain(program.loaded_functions()).flat_map(Suspect::all_of) {
            for rest in suspect.text().split("function ").skip(1) {
                let end = rest.find(|c| !Id::is_allowed_char(c) && c != '#').unwrap_or(rest.len());
                if rest[end..].starts_with("$(") {
                    suspects.macro_callers.push((&rest[..end], suspect));
                } else if let Ok(id) = Id::parse(rest[..end].trim_start_matches('#')) {
                    let named = functions.find(&id);
                    for &callee in
                        if rest.starts_with('#') { functions.tagged(&id) } else { named.as_slice() }
                    {
                        suspects.callers.entry(callee).or_default().push(suspect);
                    }
                }
            }
        }
        suspects
    }

    /// The lines of the packs.
    pub(super) fn lines(&self) -> impl Iterator<Item = Suspect<'p>> + use<'p> {
        self.program.loaded_functions().flat_map(Suspect::all_of)
    }

    pub(super) fn find(&self, (function, number): LineKey) -> Option<Suspect<'p>> {
        Suspect::all_of(self.program.function(function)?).find(|it| it.line.number == Some(number))
    }

    pub(super) fn callers(&self, function: &Function) -> Vec<Suspect<'p>> {
        let by_macro = self.macro_callers.iter().filter(|(start, _)| function.name().starts_with(start));
        let named = self.callers.get(&function.index).into_iter().flatten().copied();
        named
            .chain(by_macro.map(|&(_, line)| line))
            .filter(|line| line.function.index != function.index)
            .collect()
    }

    /// The nearest of the lines that come before `line`, in its function and in those that call it.
    pub(super) fn on_the_way_to(&self, line: Suspect<'p>) -> Vec<Suspect<'p>> {
        let (mut calls, mut next) = (vec![line], 0);
        while let Some(&call) = calls.get(next).filter(|_| calls.len() < MAX_ON_THE_WAY) {
            calls
                .extend(self.callers(call.function).into_iter().filter(|it| !it.function.is_typed()).take(2));
            next += 1;
        }
        // A guard is a line that can return.
        let guards = |call: Suspect<'p>| {
            let earlier =
                Suspect::all_of(call.function).take_while(move |it| it.line.number < call.line.number);
            earlier.take(MAX_ON_THE_WAY).filter(|it| it.text().contains(" run return"))
        };
        calls.iter().flat_map(|&call| guards(call)).chain(calls[1..].iter().copied()).collect()
    }

    /// The lines of the packs that could change `fact`, perhaps to what is `wanted`.
    pub(super) fn writers(&self, fact: &Fact, wanted: Option<&String>) -> Vec<(Suspect<'p>, Aim)> {
        let (resources, wanted) = (&self.program.resources, wanted.map(String::as_str));
        let needles = [needles(resources, fact), wanted.into_iter().collect()].concat();
        let likely = self.lines().filter(|line| needles.iter().any(|needle| line.text().contains(needle)));
        let mut likely: Vec<_> = likely.collect();
        // A compiled pack keeps nearly all its scores in one objective.
        if let Fact::Score { holder, is_of_entity: false, .. } = fact
            && likely.len() > MAX_PARSED
        {
            likely.retain(|line| line.mentions(holder));
        }
        let aimed = likely.into_iter().take(MAX_PARSED).filter_map(|line| {
            let outline = Outline::of(resources, line.text());
            Some((line, outline.parts().map(|part| aim(resources, part, fact, wanted)).max().flatten()?))
        });
        aimed.collect()
    }
}

/// Whether all that a line could do to a score or a tag is to lead away from `goal`.
pub(super) fn leads_away(resources: &Resources, line: Suspect, goal: IntRange) -> bool {
    let outline = Outline::of(resources, line.text());
    let is_storing = outline.parts().any(|part| part.words().first() == Some(&"store"));
    match outline.tail().map(Part::words).unwrap_or_default()[..] {
        _ if is_storing => false,
        ["scoreboard", "players", "set", _, _, value] => {
            value.parse().is_ok_and(|value| !goal.contains(value))
        }
        ["scoreboard", "players", "reset", ..] | ["tag", _, "remove", _] => true,
        _ => false,
    }
}

/// A writer has one of these in its text.
fn needles<'f>(resources: &Resources, fact: &'f Fact) -> Vec<&'f str> {
    match fact {
        Fact::Score { objective, .. } => vec![objective],
        Fact::Data(Store::Storage(id), _) => vec![id.path()],
        Fact::Data(_, steps) => {
            first_key(steps).into_iter().chain(commands_for(fact).iter().copied()).collect()
        }
        Fact::Tag(_, tag) | Fact::Bearers(tag) => vec![tag],
        Fact::Population(kind) => {
            vec![resources.registries.profile().entity_types().id(*kind).path(), "loot"]
        }
        _ => commands_for(fact).to_vec(),
    }
}

fn first_key(steps: &[Node]) -> Option<&str> {
    steps.first().and_then(key_of)
}

fn key_of(node: &Node) -> Option<&str> {
    match node {
        Node::Key(key) | Node::KeyMatching(key, _) => Some(key),
        _ => None,
    }
}

/// The commands that change facts of this kind without naming them.
fn commands_for(fact: &Fact) -> &'static [&'static str] {
    const OF_ITEMS: &[&str] = &["item", "give", "clear", "loot"];
    const OF_PLACES: &[&str] = &["tp", "teleport", "spreadplayers", "spawnpoint"];
    match fact {
        Fact::Block(..) => &["setblock", "fill", "clone", "place"],
        Fact::Slots(SlotHolder::Block(..), _) => &["item", "loot"],
        Fact::Slots(..) => OF_ITEMS,
        Fact::Team(_) => &["team"],
        Fact::Position(_) => OF_PLACES,
        Fact::Presence(_) => &["kill"],
        Fact::Data(Store::Entity(_), steps) => match first_key(steps).unwrap_or_default() {
            "active_effects" => &["effect"],
            "attributes" | "Attributes" => &["attribute"],
            "Health" => &["damage"],
            "Pos" => OF_PLACES,
            "Rotation" => &["rotate", "tp", "teleport"],
            "XpLevel" | "XpP" | "XpTotal" => &["xp", "experience"],
            "playerGameType" => &["gamemode"],
            "Inventory" | "SelectedItem" | "equipment" => OF_ITEMS,
            _ => &[],
        },
        _ => &[],
    }
}

fn aim(resources: &Resources, part: Part, fact: &Fact, wanted: Option<&str>) -> Option<Aim> {
    let words = part.words();
    let mentions = |name: &str| Subject::find_word(part.text(), name).is_some();
    let is_named = match (fact, &words[..]) {
        (
            Fact::Score { holder, objective, is_of_entity },
            ["store", _, "score", who, what]
            | ["scoreboard", "players", "set" | "add" | "remove" | "reset" | "operation", who, what, ..],
        ) => {
            let may_be_it = *who == "*" || who.contains("$(") || *is_of_entity && who.starts_with('@');
            // Short names are all alike.
            let is_misspelt = holder.len() > 4 && dps_nbt::closest(holder, [*who]).is_some();
            what == objective && (may_be_it || is_misspelt || who == holder)
        }
        (Fact::Score { objective, .. }, ["trigger", what, ..]) => what == objective,
        (
            Fact::Data(store, steps),
            ["store", _, kind, target, ..] | ["data", "modify" | "merge" | "remove", kind, target, ..],
        ) => {
            let is_store = match store {
                Store::Storage(id) => *kind == "storage" && Id::parse(target).is_ok_and(|named| named == *id),
                Store::Entity(_) => *kind == "entity",
                Store::Block(..) => *kind == "block",
            };
            is_store
                && match part.value(4) {
                    Some(Value::Path(path)) => {
                        path.nodes().iter().zip(steps).all(|(written, read)| key_of(written) == key_of(read))
                    }
                    _ => first_key(steps).is_some_and(mentions),
                }
        }
        (Fact::Tag(_, tag) | Fact::Bearers(tag), ["tag", _, _, name]) => name == tag,
        (Fact::Tag(_, tag) | Fact::Bearers(tag), ["summon", ..] | ["data", "modify" | "merge", ..]) => {
            part.text().contains("Tags") && mentions(tag)
        }
        (Fact::Population(kind), ["summon", name, ..]) => {
            Id::parse(name).is_ok_and(|id| id == *resources.registries.profile().entity_types().id(*kind))
        }
        (Fact::Population(kind), ["loot", "spawn", ..]) => {
            return (resources.registries.profile().entity_types().id(*kind).path() == "item")
                .then_some(Aim::Kind);
        }
        (Fact::Slots(SlotHolder::Entity(_), _), ["item", _, "block", ..]) => false,
        (Fact::Slots(SlotHolder::Block(..), _), ["item", _, "entity", ..]) => false,
        // An item that is put anywhere may be picked up or passed on.
        (Fact::Slots(..), ["summon" | "setblock" | "data", ..]) => {
            return wanted.is_some_and(mentions).then_some(Aim::Kind);
        }
        (Fact::Team(_), ["team", "add" | "modify" | "list", ..]) => false,
        (_, [command, ..]) => return commands_for(fact).contains(command).then_some(Aim::Kind),
        (_, []) => false,
    };
    is_named.then_some(Aim::Named)
}
