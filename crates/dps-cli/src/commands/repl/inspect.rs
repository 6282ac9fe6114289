//! What each topic of `inspect` shows. Nothing here changes the world.

use std::collections::BTreeMap;

use datapack_sandbox::{
    BlockInfo, EntityInfo, Error, ErrorCode, Id, Nbt, Point, ResourceEntry, Result, Sandbox, Version,
};
use serde_json::Value;

use super::request::unknown;
use crate::commands::resources::{REGISTRY_GROUPS, registry_group};
use crate::console::output_line;
use crate::diagnostics::relative;

pub(super) type Lines = Vec<String>;

const MAX_PRINTED_NBT: u64 = 128 << 20;

const LEVEL_KEYS: [&str; 10] = [
    "gameTime",
    "dayTime",
    "weather",
    "weatherDuration",
    "difficulty",
    "defaultGameMode",
    "seed",
    "worldSpawn",
    "tickRate",
    "tickFrozen",
];

/// A line for each member of an object or array.
fn lines_of(value: &Value) -> Lines {
    match value {
        Value::Object(members) => members.iter().map(|(key, value)| format!("{key} = {value}")).collect(),
        Value::Array(elements) => elements.iter().map(Value::to_string).collect(),
        other => vec![other.to_string()],
    }
}

fn members(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}

fn elements(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// Whether `word` is `name`, with or without `minecraft:`.
fn means(word: &str, name: &str) -> bool {
    word == name || name.strip_prefix("minecraft:") == Some(word)
}

/// The members of an object: all of them, or the one that `word` names.
fn chosen<'a>(object: &'a Value, what: &str, word: Option<&&str>) -> Result<Vec<(&'a str, &'a Value)>> {
    let found: Vec<_> =
        members(object).filter(|(name, _)| word.is_none_or(|word| means(word, name))).collect();
    match word {
        Some(word) if found.is_empty() => Err(unknown(what, word, members(object).map(|(name, _)| name))),
        _ => Ok(found),
    }
}

pub(super) fn part(sandbox: &Sandbox, key: &str) -> Result<Lines> {
    Ok(lines_of(&sandbox.world().json(&[key])?))
}

pub(super) fn member(sandbox: &Sandbox, key: &str, what: &str, words: &[&str]) -> Result<Lines> {
    let all = sandbox.world().json(&[key])?;
    let found = chosen(&all, what, words.first())?;
    Ok(found.into_iter().map(|(name, value)| format!("{name} = {value}")).collect())
}

pub(super) fn level(sandbox: &Sandbox, _: &[&str]) -> Result<Lines> {
    LEVEL_KEYS.iter().map(|&key| Ok(format!("{key} = {}", sandbox.world().json(&[key])?))).collect()
}

pub(super) fn scores(sandbox: &Sandbox, words: &[&str]) -> Result<Lines> {
    if let Some(objective) = words.get(1).filter(|&&word| sandbox.objectives().all(|name| name != word)) {
        return Err(unknown("objective", objective, sandbox.objectives()));
    }
    let objectives = sandbox.objectives().filter(|name| words.get(1).is_none_or(|word| word == name));
    let lines = objectives.flat_map(|objective| {
        let scores = sandbox.scores(objective).into_iter();
        let wanted = scores.filter(|(holder, _)| words.first().is_none_or(|word| word == holder));
        wanted.map(move |(holder, value)| format!("{holder} {objective} = {value}"))
    });
    Ok(lines.collect())
}

pub(super) fn storage(sandbox: &Sandbox, words: &[&str]) -> Result<Lines> {
    let Some(id) = words.first() else {
        return sandbox
            .world()
            .storage_ids()
            .map(|id| Ok(format!("{id} = {}", printable(sandbox.storage(id.as_str())?)?)))
            .collect();
    };
    let values = sandbox.storage(id)?.get_all(words.get(1).unwrap_or(&""))?;
    values.into_iter().map(|value| Ok(printable(value)?.to_string())).collect()
}

/// Sharing lets a pack make a value whose text would never end.
fn printable(value: Nbt) -> Result<Nbt> {
    if value.logical_size() > MAX_PRINTED_NBT {
        let message = format!("that is more than {} MiB of NBT; give a path into it", MAX_PRINTED_NBT >> 20);
        return Err(Error::new(ErrorCode::CommandError, message));
    }
    Ok(value)
}

pub(super) fn gamerule(sandbox: &Sandbox, words: &[&str]) -> Result<Lines> {
    let Some(rule) = words.first() else { return part(sandbox, "gamerules") };
    // The snapshot leaves out the rules that were never set.
    let mut copy = sandbox.fork();
    copy.set_command_feedback(true);
    let query = copy.track(|copy| copy.run_command(&format!("gamerule {rule}")));
    query.value.map(|_| query.outputs.iter().map(|output| output.text.clone()).collect())
}

pub(super) fn scoreboard(sandbox: &Sandbox, words: &[&str]) -> Result<Lines> {
    let parts = [("objectives", "objectiveDetails"), ("displays", "scoreboardDisplays")];
    if let Some(word) = words.first().filter(|&word| parts.iter().all(|(name, _)| name != word)) {
        return Err(Error::input(format!("expected `objectives` or `displays`, not `{word}`")));
    }
    let wanted = parts.iter().filter(|(name, _)| words.first().is_none_or(|word| word == name));
    Ok(wanted.map(|&(_, key)| part(sandbox, key)).collect::<Result<Vec<_>>>()?.concat())
}

/// A line for each entity, and the NBT too if there is just one.
pub(super) fn entities(sandbox: &Sandbox, words: &[&str]) -> Result<Lines> {
    let found = match words.first() {
        Some(selector) if selector.starts_with('@') => sandbox.entities(selector)?,
        word => {
            let mut all = sandbox.entities("@e")?;
            all.retain(|entity| word.is_none_or(|word| answers_to(entity, word)));
            all
        }
    };
    let mut lines: Lines = found.iter().map(describe).collect();
    if let ([entity], [_]) = (&found[..], words) {
        lines.push(entity.nbt.to_string());
    }
    Ok(lines)
}

fn answers_to(entity: &EntityInfo, word: &str) -> bool {
    [&entity.uuid, &entity.holder].into_iter().chain(&entity.tags).any(|name| name == word)
        || means(word, entity.kind.as_str())
}

fn describe(entity: &EntityInfo) -> String {
    let EntityInfo { kind, holder, dimension, position: Point { x, y, z }, tags, .. } = entity;
    let tags = if tags.is_empty() { String::new() } else { format!(", tagged {}", tags.join(" ")) };
    format!("{kind} {holder} at {x} {y} {z} in {dimension}{tags}")
}

/// A `~` counts from `origin`.
pub(super) fn position(words: &[&str], origin: [i32; 3]) -> Result<[i32; 3]> {
    let mut position = origin;
    for (coordinate, word) in position.iter_mut().zip(words) {
        let value = match word.strip_prefix('~') {
            Some("") => Some(*coordinate),
            Some(offset) => offset.parse().ok().and_then(|offset| coordinate.checked_add(offset)),
            None => word.parse().ok(),
        };
        *coordinate = value.ok_or_else(|| Error::input(format!("`{word}` is not a whole number")))?;
    }
    Ok(position)
}

pub(super) fn block(sandbox: &Sandbox, words: &[&str]) -> Result<Lines> {
    Ok(vec![block_text(sandbox.block(position(words, [0; 3])?))])
}

pub(super) fn block_text(block: BlockInfo) -> String {
    let properties: Vec<_> = block.properties.iter().map(|(name, value)| format!("{name}={value}")).collect();
    let state = if properties.is_empty() { String::new() } else { format!("[{}]", properties.join(",")) };
    format!("{}{state}{}", block.id, block.nbt.map(|nbt| nbt.to_string()).unwrap_or_default())
}

pub(super) fn biome(sandbox: &Sandbox, words: &[&str]) -> Result<Lines> {
    Ok(vec![sandbox.biome(position(words, [0; 3])?).to_string()])
}

/// The lines that `show` gives for the player whom the first word names, or for all, each after the name.
fn of_players(sandbox: &Sandbox, words: &[&str], show: impl Fn(&Value) -> Lines) -> Result<Lines> {
    let all = sandbox.world().json(&["players"])?;
    let players = chosen(&all, "player", words.first())?.into_iter();
    Ok(players
        .flat_map(|(name, player)| show(player).into_iter().map(move |line| format!("{name} {line}")))
        .collect())
}

pub(super) fn player(sandbox: &Sandbox, words: &[&str]) -> Result<Lines> {
    if words.is_empty() {
        return Ok(sandbox.entities("@a")?.iter().map(describe).collect());
    }
    of_players(sandbox, words, lines_of)
}

/// Slots go by the names that `item` gives them. An inventory slot also goes by its number alone.
pub(super) fn items(sandbox: &Sandbox, words: &[&str]) -> Result<Lines> {
    let is_wanted = |slot: &str| {
        words.get(1).is_none_or(|&word| {
            let hotbar = word.strip_prefix("hotbar.").unwrap_or(word);
            slot == word || slot.strip_prefix("container.") == Some(hotbar)
        })
    };
    of_players(sandbox, words, |player| {
        let numbered = [("container", "inventory"), ("enderchest", "enderItems")].map(|(prefix, key)| {
            elements(&player[key]).enumerate().map(move |(slot, item)| (format!("{prefix}.{slot}"), item))
        });
        let worn = members(&player["equipment"]).map(|(slot, item)| (slot.to_owned(), item));
        let held = numbered
            .into_iter()
            .flatten()
            .chain(worn)
            .filter(|(slot, item)| is_wanted(slot) && item["count"] != 0);
        held.map(|(slot, item)| format!("{slot} = {item}")).collect()
    })
}

pub(super) fn recipes(sandbox: &Sandbox, words: &[&str]) -> Result<Lines> {
    of_players(sandbox, words, |player| {
        let ids = elements(&player["recipes"]).filter_map(Value::as_str);
        ids.filter(|id| words.get(1).is_none_or(|word| means(word, id))).map(str::to_owned).collect()
    })
}

pub(super) fn progress(sandbox: &Sandbox, words: &[&str]) -> Result<Lines> {
    of_players(sandbox, words, |player| {
        let wanted = members(&player["advancements"])
            .filter(|(id, _)| words.get(1).is_none_or(|word| means(word, id)));
        wanted.map(|(id, criteria)| format!("{id} = {criteria}")).collect()
    })
}

fn active(sandbox: &Sandbox) -> impl Iterator<Item = ResourceEntry> {
    sandbox.resources().into_iter().filter(|entry| entry.active)
}

/// The ids of the resources of one kind, or the text of one.
pub(super) fn files(sandbox: &Sandbox, kind: &str, words: &[&str]) -> Result<Lines> {
    Ok(match words.first() {
        Some(id) => sandbox.resource_text(kind, id)?.lines().map(str::to_owned).collect(),
        None => {
            active(sandbox).filter(|entry| entry.kind == kind).map(|entry| entry.id.to_string()).collect()
        }
    })
}

pub(super) fn raw(sandbox: &Sandbox, words: &[&str]) -> Result<Lines> {
    if let [kind, id @ ..] = words {
        return files(sandbox, kind, id);
    }
    let mut counts = BTreeMap::<String, usize>::new();
    active(sandbox).for_each(|entry| *counts.entry(entry.kind).or_default() += 1);
    Ok(counts.iter().map(|(kind, count)| format!("{kind}: {count}")).collect())
}

pub(super) fn tags(sandbox: &Sandbox, words: &[&str]) -> Result<Lines> {
    let lines = active(sandbox).filter_map(|entry| {
        let registry =
            entry.kind.strip_prefix("tag/").filter(|name| words.first().is_none_or(|word| word == name))?;
        let members = sandbox.tag_members(registry, entry.id.as_str()).map_or_else(
            |_| "(not loaded)".to_owned(),
            |ids| ids.iter().map(Id::as_str).collect::<Vec<_>>().join(", "),
        );
        Some(format!("{registry} #{} = {members}", entry.id))
    });
    let mut lines: Lines = lines.collect();
    // Each pack that adds to a tag has a file for it.
    lines.dedup();
    Ok(lines)
}

pub(super) fn resources(sandbox: &Sandbox, words: &[&str]) -> Result<Lines> {
    let wanted =
        sandbox.resources().into_iter().filter(|entry| words.first().is_none_or(|&kind| entry.kind == kind));
    let line = |ResourceEntry { kind, id, file, active, .. }| {
        format!("{kind} {id} {}{}", relative(&file), if active { "" } else { " (overridden)" })
    };
    Ok(wanted.map(line).collect())
}

pub(super) fn registry(sandbox: &Sandbox, words: &[&str]) -> Result<Lines> {
    let version = Version::find(sandbox.version())?;
    let ids = |registry| version.registry(registry).unwrap_or_default();
    Ok(match words.first() {
        Some(group) => ids(registry_group(group)?.1).iter().map(Id::to_string).collect(),
        None => REGISTRY_GROUPS.map(|(group, registry)| format!("{group}: {}", ids(registry).len())).into(),
    })
}

pub(super) fn outputs(sandbox: &Sandbox, _: &[&str]) -> Result<Lines> {
    Ok(sandbox.outputs().map(output_line).collect())
}

pub(super) fn event_traces(sandbox: &Sandbox, _: &[&str]) -> Result<Lines> {
    Ok(sandbox.event_traces().map(|trace| serde_json::json!(trace).to_string()).collect())
}
