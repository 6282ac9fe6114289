//! Assertions about scores, storage and blocks.

use datapack_sandbox::setup::fixture_part;
use serde_json::{Value, json};

use super::comparison::{Comparison, Verdict, differs};
use super::{Evaluate, Pattern, ResourceId, Scene, ValuePath};
use crate::json::{quote, text};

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
        self.compare_found(comparison, name, actual);
    }

    fn reads_text(&self) -> bool {
        self.contains.is_some() || self.matches.is_some()
    }

    /// Tests what the path has led to, which is `null` if it has led nowhere.
    pub(super) fn compare_found(&self, comparison: &mut Comparison, name: &str, actual: &Value) {
        let field = &format!("{name} {}", self.path.as_ref().map_or("", |path| &path.text));
        let field = field.trim();
        let is_empty = *self == Self { path: self.path.clone(), ..Self::new() };
        comparison.needs_one_of("`equals`, `exists`, `missing`, `contains` and `matches`", !is_empty);
        comparison.value(field, self.equals.as_ref(), actual);
        let reads_text = self.reads_text();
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
        // As in the game, a storage that has been emptied is dropped, and reads as an empty compound.
        let empty = check.equals.clone().filter(|expected| *expected == json!({}));
        let root = scene.part(&["storage", id])?.unwrap_or_else(|| empty.unwrap_or_default().into());
        let found = scene.find(root, ValuePath::segments(check.path.as_ref())?)?;
        let actual = if check.reads_text() {
            scene.whole(found)?
        } else {
            scene.excerpt(found, [check.equals.as_ref()])?.json
        };
        Comparison::of(format!("storage {id}"), |comparison| check.compare_found(comparison, "", &actual))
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
