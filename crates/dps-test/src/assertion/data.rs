//! Assertions about scores, storage, blocks and the snapshot.

use std::path::PathBuf;

use datapack_sandbox::setup::fixture_part;
use datapack_sandbox::{diff, make_portable};
use serde_json::{Value, json};

use super::comparison::{Comparison, Verdict, differs};
use super::{Evaluate, Pattern, ResourceId, Scene, ValuePath};
use crate::Detail;
use crate::json::{equal, quote, read_json, text};

/// How many differences from a golden file a failure lists.
const LISTED_DIFFERENCES: usize = 8;

fixture_part! {
    /// Tests of the value at a path. All that are given must hold, and one must be given.
    #[derive(Default)]
    Check {
        optional {
            /// Where the value is. The default is the root.
            path: ValuePath,
            /// The value. Numbers compare by value, and `true` equals `1b`.
            equals: Value,
            /// Whether there is a value.
            exists: bool,
            /// Whether there is none.
            missing: bool,
            /// A part of the value's text: the string itself, or else indented JSON.
            contains: String,
            /// A regular expression to find in that text.
            matches: Pattern,
        }
    }
}

impl Check {
    /// Starts the tests of the value at `path`.
    pub fn at(path: impl Into<ValuePath>) -> Self {
        Self::new().path(path)
    }

    pub(super) fn compare(&self, comparison: &mut Comparison, name: &str, root: &Value) {
        let actual = comparison.follow(self.path.as_ref(), root);
        let field = &format!("{name} {}", self.path.as_ref().map_or("", |path| &path.text));
        let field = field.trim();
        let is_empty = *self == Self { path: self.path.clone(), ..Self::new() };
        comparison.needs_one_of("`equals`, `exists`, `missing`, `contains` and `matches`", !is_empty);
        comparison.value(field, self.equals.as_ref(), actual);
        let reads_text = self.contains.is_some() || self.matches.is_some();
        for exists in [self.exists, self.missing.map(|missing| !missing), reads_text.then_some(true)] {
            let expected = if actual.is_null() { "to exist" } else { "to be missing" };
            comparison.require(exists != Some(actual.is_null()), || differs(field, expected, quote(actual)));
        }
        if reads_text && !actual.is_null() {
            let actual = text(actual);
            comparison.contains(field, self.contains.as_ref(), &actual);
            comparison.matches(field, self.matches.as_ref(), &actual);
        }
    }
}

impl Comparison {
    /// Applies a check, if there is one, to the field of that name in a record.
    pub(super) fn check(&mut self, field: &str, check: Option<&Check>, record: &Value) {
        if let Some(check) = check {
            check.compare(self, field, &record[field]);
        }
    }
}

fixture_part! {
    /// A score. One that is unset reads 0, and so, with a warning, does one in an unknown objective.
    #[schemars(extend("anyOf" = [{"required": ["equals"]}, {"required": ["min"]}, {"required": ["max"]}]))]
    Score {
        required {
            /// The score's holder.
            target: String,
            /// Its objective.
            objective: String,
        }
        optional {
            /// Its value.
            equals: i32,
            /// Its least value.
            min: i32,
            /// Its greatest value.
            max: i32,
        }
    }
}

impl Evaluate for Score {
    fn evaluate(&self, scene: &Scene) -> Verdict {
        let actual = scene.sandbox.score(&self.target, &self.objective);
        let bounds = [self.equals, self.min, self.max];
        let failure = Comparison::of(format!("score {} {}", self.target, self.objective), |comparison| {
            comparison.needs_one_of("`equals`, `min` and `max`", bounds != [None; 3]);
            comparison.bounds("", bounds, actual.unwrap_or(0));
        })?;
        Ok(failure.map(|failure| failure + if actual.is_none() { " (unset)" } else { "" }))
    }
}

fixture_part! {
    /// A value in command storage. A storage that was never written is missing.
    #[schemars(extend("anyOf" = [
        {"required": ["equals"]}, {"required": ["exists"]}, {"required": ["missing"]},
        {"required": ["contains"]}, {"required": ["matches"]},
    ]))]
    Storage {
        required {
            /// The storage.
            id: ResourceId,
        }
        optional {
            /// Where the value is. The default is the whole storage.
            path: ValuePath,
            /// The value. Numbers compare by value, and `true` equals `1b`.
            equals: Value,
            /// Whether there is a value.
            exists: bool,
            /// Whether there is none.
            missing: bool,
            /// A part of the value's text: the string itself, or else indented JSON.
            contains: String,
            /// A regular expression to find in that text.
            matches: Pattern,
        }
    }
}

impl Evaluate for Storage {
    fn evaluate(&self, scene: &Scene) -> Verdict {
        let Self { id, path, equals, exists, missing, contains, matches } = self.clone();
        let (id, check) = (id.id()?, Check { path, equals, exists, missing, contains, matches });
        let (stored, empty) = (&scene.state()?["storage"][id], json!({}));
        // As in the game, a storage that has been emptied is dropped, and reads as an empty compound.
        let root = if stored.is_null() && check.equals.as_ref() == Some(&empty) { &empty } else { stored };
        Comparison::of(format!("storage {id}"), |comparison| check.compare(comparison, "", root))
    }
}

fixture_part! {
    /// A block in the overworld.
    Block {
        required {
            /// Its position.
            pos: [i32; 3],
        }
        optional {
            /// Its id.
            id: ResourceId,
            /// Whether it is anything but air.
            exists: bool,
            /// A test of its block entity.
            nbt: Check,
        }
    }
}

impl Evaluate for Block {
    fn evaluate(&self, scene: &Scene) -> Verdict {
        let ([x, y, z], block) = (self.pos, scene.sandbox.block(self.pos));
        let block = json!({"id": block.id, "nbt": block.nbt.map(|nbt| nbt.to_json())});
        let id = Some(&block["id"]).filter(|id| *id != "minecraft:air").unwrap_or(&Value::Null);
        Comparison::of(format!("block {x} {y} {z}"), |comparison| {
            comparison.needs_one_of("`id`, `exists` and `nbt`", *self != Self::new(self.pos));
            if self.exists.is_some() {
                comparison.existing(self.exists, id);
            }
            comparison.id("id", self.id.as_ref(), &block);
            comparison.check("nbt", self.nbt.as_ref(), &block);
        })
    }
}

fixture_part! {
    /// A part of the final snapshot.
    #[derive(Default)]
    #[schemars(extend("anyOf" = [
        {"required": ["equals"]}, {"required": ["equalsFile"]}, {"required": ["exists"]}, {"required": ["missing"]},
    ]))]
    Snapshot {
        optional {
            /// Where the value is. The default is the whole snapshot.
            path: ValuePath,
            /// The value.
            equals: Value,
            /// A JSON file that holds the value.
            equals_file: PathBuf,
            /// Whether there is a value.
            exists: bool,
            /// Whether there is none.
            missing: bool,
        }
    }
}

impl Snapshot {
    /// The key of the snapshot that the path starts with, or nothing for the whole.
    fn root_key(&self) -> &str {
        let path = self.path.as_ref().map_or("", |path| path.text.trim());
        path.split(['.', '[', '{']).next().unwrap_or_default()
    }

    /// An expected value as the scene would have it. One that was stored may hold another folder's paths.
    fn portable(&self, expected: Value) -> Value {
        if !self.reads_history() {
            return expected;
        }
        let is_file = self.path.as_ref().is_some_and(|path| path.text.ends_with(".file"));
        let key = if is_file { "file" } else { "value" };
        let mut place = json!({"command": null, key: expected});
        make_portable(&mut place);
        place[key].take()
    }

    fn reads_history(&self) -> bool {
        matches!(self.root_key(), "" | "outputs" | "traces" | "playerEventTraces" | "version")
    }
}

impl Evaluate for Snapshot {
    fn evaluate(&self, scene: &Scene) -> Verdict {
        let snapshot = if self.reads_history() { scene.snapshot()? } else { scene.state()? };
        let file = self.equals_file.as_ref().map(|file| scene.base.join(file));
        let golden = file.as_ref().filter(|file| file.exists()).map(|file| read_json(file)).transpose()?;
        let Self { path, equals, exists, missing, .. } = self.clone();
        let [golden, equals] =
            [golden, equals].map(|expected| expected.map(|expected| self.portable(expected)));
        Comparison::of("snapshot", |comparison| {
            let actual = comparison.follow(path.as_ref(), snapshot);
            if let Some(file) = &file {
                let field = path.as_ref().map_or("", |path| &path.text);
                comparison.require(golden.as_ref().is_some_and(|golden| equal(golden, actual)), || {
                    let difference = golden_difference(golden.as_ref(), actual);
                    format!("{field} expected to equal {} but {difference}", file.display())
                });
            }
            if file.is_none() || equals.is_some() || exists.or(missing).is_some() {
                Check { path, equals, exists, missing, ..Check::new() }.compare(comparison, "", snapshot);
            }
        })
    }

    fn detail(&self) -> Detail {
        Detail::FULL.when(matches!(self.root_key(), "" | "traces"))
            | Detail::FEEDBACK.when(self.root_key() == "outputs")
    }
}

fn golden_difference(golden: Option<&Value>, actual: &Value) -> String {
    let Some(golden) = golden else { return "that file does not exist".to_owned() };
    if actual.is_null() {
        return "was missing".to_owned();
    }
    let mut entries = diff(golden, actual);
    entries
        .retain(|entry| !entry.before.as_ref().zip(entry.after.as_ref()).is_some_and(|(a, b)| equal(a, b)));
    let lines: Vec<_> = entries.iter().take(LISTED_DIFFERENCES).map(ToString::to_string).collect();
    let more = entries.len() - lines.len();
    format!(
        "differs: {}{}",
        lines.join(", "),
        if more > 0 { format!(" and {more} more") } else { String::new() }
    )
}
