//! What a subcommand or an assertion sees.

use dps_rules::context::{Server, Source};
use dps_syntax::Value;

use super::fact::{Fact, Lead, Sight, Store};
use super::nbt::Nearest;
use super::outline::{Outline, Part};
use super::reading::{self, Reading};
use super::{selector, words};
use crate::commands::line::Stage;
use crate::commands::lower::lower_text;

/// How many branches of an asserted command are followed.
const MAX_BRANCHES: usize = 64;

/// What a subcommand sees for one branch, which it `is_passed` by or drops.
pub(super) fn of_stage(server: &mut Server, source: &Source, part: Part, is_passed: bool) -> Sight {
    match part.words()[..] {
        [word @ ("if" | "unless"), ..] => {
            condition(server, source, part.after(1), (word == "if") != is_passed)
                .unwrap_or_else(|sight| sight)
        }
        ["on", relation] => match source.entity {
            Some(id) => {
                let has = if is_passed { "has its" } else { "has no" };
                let text = format!("{} {has} {relation}", words::entity(server.world, id));
                Sight::new(text, (!is_passed).then(|| Fact::Presence(id).lead(server.world, [])))
            }
            None => Sight::new("there is no `@s` here", []),
        },
        _ => match part.values().find_map(reading::as_selector) {
            Some(written) => selector::examine(server, source, written),
            None => Sight::default(),
        },
    }
}

/// The same for several branches, of which the one that comes nearest to passing is told.
pub(super) fn of_stop(server: &mut Server, sources: &[Source], part: Part) -> Sight {
    let sights = sources.iter().map(|source| of_stage(server, source, part, false));
    sights.min_by_key(|sight| sight.distance).unwrap_or_default()
}

/// What the command that ends a line reads.
pub(super) fn of_tail(server: &mut Server, source: &Source, part: Part) -> Reading {
    match part.words()[..] {
        [word @ ("if" | "unless"), ..] => condition(server, source, part.after(1), word == "if"),
        _ => match reading::absent_target(server, source, part) {
            Some(miss) => Err(miss),
            None => reading::inputs(server, source, part),
        },
    }
}

/// What an unmet `assert` or `await` sees. The text is empty if its mismatch says all that there is to say.
pub(super) fn of_check(server: &mut Server, source: &Source, check: &str) -> Sight {
    let text = format!("assert {check}");
    let outline = Outline::of(server.resources, &text);
    let Some(part) = outline.tail().map(|tail| tail.after(1)) else { return Sight::default() };
    let wanted = part.words().first() != Some(&"not");
    let part = part.after(usize::from(!wanted));
    match part.words()[..] {
        ["run", ..] => of_command(server, source, part.after(1).text()),
        ["result", ..] => of_command(server, source, part.after(3).text()),
        ["chat", pattern, ..] => {
            let words = pattern.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 2);
            Sight::new("", [Lead::Message(words.map(str::to_owned).collect())])
        }
        ref words => match condition(server, source, part, wanted) {
            Ok(sight) if matches!(words, ["score" | "data" | "block", ..]) => Sight::new("", sight.leads),
            Ok(sight) | Err(sight) => sight,
        },
    }
}

/// Takes a command through its subcommands, as far as that needs no function run.
fn of_command(server: &mut Server, source: &Source, text: &str) -> Sight {
    let (resources, outline) = (server.resources, Outline::of(server.resources, text));
    let Ok(line) = lower_text(resources, server.world.names_mut(), &resources.typed_grammar, text) else {
        return Sight::default();
    };
    let mut sources = vec![*source];
    for (stage, part) in line.stages.iter().zip(outline.parts()) {
        let passed = sources.iter().flat_map(|source| branches(server, source, stage));
        let passed: Vec<_> = passed.take(MAX_BRANCHES).collect();
        if passed.is_empty() {
            let sight = of_stop(server, &sources, part);
            return Sight { text: format!("at `{}`, {}", words::brief(part.text()), sight.text), ..sight };
        }
        sources = passed;
    }
    let Some(tail) = outline.tail() else { return Sight::default() };
    let mut sight = of_tail(server, &sources[0], tail).unwrap_or_else(|sight| sight);
    if let ["function", name, ..] = tail.words()[..] {
        sight.leads.splice(..0, reading::answer(name));
    }
    sight
}

fn branches(server: &mut Server, source: &Source, stage: &Stage) -> Vec<Source> {
    let mut changed = *source;
    let passes = match stage {
        Stage::Test(test) => test.holds(server, source).unwrap_or(false),
        Stage::Modify(modifier) => modifier.apply(server, &mut changed).is_ok(),
        Stage::Fork(fork) => {
            let entities = fork.entities(server, source).unwrap_or_default();
            return entities.into_iter().map(|id| fork.adopt(server.world, source, id)).collect();
        }
        _ => true,
    };
    passes.then_some(changed).into_iter().collect()
}

/// `part` is what follows `if` or `assert`, and it did not come out as `wanted`.
fn condition(server: &mut Server, source: &Source, part: Part, wanted: bool) -> Reading {
    let rest = part.after(1);
    match (&part.words()[..], rest.value(0)) {
        (["score", _, _, "matches", ..], _) => {
            let goal = match rest.value(3) {
                Some(Value::IntRange(range)) if wanted => Some(*range),
                _ => None,
            };
            let sight = reading::score(server, source, rest)?;
            Ok(Sight::new(sight.text, sight.leads.into_iter().map(|lead| lead.with_goal(goal))))
        }
        (["score", ..], _) => {
            let left = reading::score(server, source, rest)?;
            Ok(reading::together([left, reading::score(server, source, rest.after(3))?]))
        }
        (["data", ..], _) => reading::data(server, source, rest),
        (["items", ..], _) => reading::items(server, source, rest),
        (["block", _, block], _) => {
            let mut sight = reading::block(server, source, rest, Some(block))?;
            sight.leads.extend(block_data(server, source, rest, &mut sight.text));
            Ok(sight)
        }
        (["entity", ..], Some(Value::Selector(written))) => Ok(selector::examine(server, source, written)),
        (["predicate", ..], Some(Value::Predicate(predicate))) => {
            Ok(selector::of_predicate(server, source, predicate, wanted))
        }
        (["function", name], _) => {
            let text = if wanted { "it returned 0 or nothing" } else { "it returned other than 0" };
            Ok(Sight::new(text, reading::answer(name)))
        }
        _ => Ok(Sight::default()),
    }
}

/// If `POS BLOCK` asks about the block's NBT, adds to `text` what that is.
fn block_data(server: &Server, source: &Source, part: Part, text: &mut String) -> Vec<Lead> {
    let (Some(Value::Position(pos)), Some(Value::BlockPredicate(wanted))) = (part.value(0), part.value(1))
    else {
        return Vec::new();
    };
    let (world, pos) = (&*server.world, source.resolve(server.world, pos).block());
    let Some((pattern, block)) = wanted.nbt.as_ref().zip(world.block_entity(source.dimension, pos)) else {
        return Vec::new();
    };
    let nearest = Nearest::in_pattern(&block.save_with_position(pos), pattern);
    let sight = selector::of_data(world, Store::Block(source.dimension, pos), nearest);
    *text += &format!(", and {}", sight.text);
    sight.leads
}
