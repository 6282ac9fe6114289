//! The changes of one scope, kept compactly until someone wants them as diff entries.

mod compare;
mod level;

use dps_game::math::BlockPos;
use dps_game::{Id, Profile};
use dps_nbt::Tag;
use serde_json::Value;
use smol_str::SmolStr;

use self::compare::Found;
use crate::blocks::PlacedBlock;
use crate::diff::{DiffEntry, DiffKind, Differ, Shape, pointer};
use crate::snapshot::block_json;
use crate::{TooLarge, World};

#[derive(Clone, Debug)]
enum Change {
    Score { objective: SmolStr, holder: SmolStr, values: [Option<i32>; 2] },
    Block { index: u64, dimension: Option<Id>, pos: BlockPos, values: [Option<PlacedBlock>; 2] },
    Nbt { path: Box<str>, values: [Option<Tag>; 2] },
    Json { path: Box<str>, values: [Option<KeptJson>; 2] },
}

/// What changed in a scope. It refers to nothing in the world, so it stays valid whatever happens there.
#[derive(Clone, Debug, Default)]
pub struct Changes(Option<Box<Contents>>);

#[derive(Clone, Debug)]
struct Contents {
    profile: &'static Profile,
    changes: Result<Box<[Change]>, TooLarge>,
    nbt_size: u64,
}

impl World {
    /// Opens a scope that records changes, inside any that are open. With none open, nothing is recorded.
    pub fn begin_changes(&mut self) {
        self.journal.open();
    }

    /// Closes the innermost scope and returns what changed in it, including in the scopes that it enclosed.
    pub fn end_changes(&mut self) -> Changes {
        let Some(scope) = self.journal.scopes.pop() else { return Changes::default() };
        let changes = self.changes_since(&scope);
        self.journal.close(scope);
        changes
    }

    /// Closes the innermost scope without working out its changes. They still count in the scope around it.
    pub fn discard_changes(&mut self) {
        if let Some(scope) = self.journal.scopes.pop() {
            self.journal.close(scope);
        }
    }

    /// How many scopes are open.
    pub fn open_scopes(&self) -> usize {
        self.journal.scopes.len()
    }
}

impl Changes {
    fn new(profile: &'static Profile, found: Result<Found, TooLarge>) -> Self {
        let is_empty = found.as_ref().is_ok_and(|found| found.changes.is_empty());
        let nbt_size = found.as_ref().map_or(0, |found| found.nbt_size);
        let changes = found.map(|found| found.changes.into_boxed_slice());
        Self((!is_empty).then(|| Box::new(Contents { profile, changes, nbt_size })))
    }

    /// Roughly how many bytes they take, if nothing in them were shared.
    pub fn footprint(&self) -> u64 {
        self.0.as_ref().map_or(0, |contents| {
            contents.changes.as_deref().map_or(0, size_of_val) as u64 + contents.nbt_size
        })
    }

    /// Whether the snapshot is the same after the scope as before it.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Fails as [`Self::entries`] would, without writing them.
    pub fn listable(&self) -> Result<(), TooLarge> {
        self.0.as_ref().map_or(Ok(()), |contents| contents.changes.as_ref().map(drop).map_err(Clone::clone))
    }

    /// The diff between the snapshots before and after the scope, sorted by path.
    pub fn entries(&self) -> Result<Vec<DiffEntry>, TooLarge> {
        self.listable().map(|()| self.iter().collect())
    }

    /// As [`Self::entries`], or none if that fails. A JSON tree is many times the size of its text, so what came or
    /// went as a whole only becomes one when its turn comes.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = DiffEntry> {
        let mut rows = Vec::new();
        if let Some(contents) = &self.0 {
            contents.changes.iter().flatten().for_each(|change| change.list(contents.profile, &mut rows));
        }
        rows.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
        rows.into_iter().map(Row::into_entry)
    }
}

/// An entry that has its place in the order, but maybe not yet its values.
enum Row<'a> {
    Written(Box<DiffEntry>),
    Whole { path: Box<str>, kind: DiffKind, change: &'a Change, profile: &'static Profile },
}

impl Row<'_> {
    fn sort_key(&self) -> (&str, DiffKind) {
        match self {
            Self::Written(entry) => entry.sort_key(),
            Self::Whole { path, kind, .. } => (path, *kind),
        }
    }

    fn into_entry(self) -> DiffEntry {
        match self {
            Self::Written(entry) => *entry,
            Self::Whole { path, change, profile, .. } => {
                let [before, after] = change.values(profile);
                DiffEntry::new(path.into(), before, after)
            }
        }
    }
}

impl Change {
    fn nbt_size(&self) -> u64 {
        match self {
            Self::Nbt { values, .. } => values.iter().flatten().map(|tag| tag.measure().size).sum(),
            Self::Block { values, .. } => {
                let block_entities = values.iter().flatten().filter_map(|block| block.block_entity.as_ref());
                block_entities.map(|block_entity| block_entity.save().measure().size).sum()
            }
            Self::Score { .. } | Self::Json { .. } => 0,
        }
    }

    fn list<'a>(&'a self, profile: &'static Profile, rows: &mut Vec<Row<'a>>) {
        let (path, kind) = match self {
            Self::Score { objective, holder, values } => {
                (pointer(&["scores", objective, holder]), DiffKind::of(values))
            }
            Self::Block { index, values, .. } => (format!("/blocks/{index}"), DiffKind::of(values)),
            Self::Nbt { path, values } => (path.to_string(), DiffKind::of(values)),
            Self::Json { path, values } => (path.to_string(), DiffKind::of(values)),
        };
        if kind == DiffKind::Changed && matches!(self, Self::Block { .. } | Self::Nbt { .. }) {
            let mut differ = Differ::default();
            let shape = if matches!(self, Self::Block { .. }) { Shape::Block } else { Shape::Nbt };
            differ.compare_owned(path, shape, self.values(profile));
            rows.extend(differ.entries.into_iter().map(|entry| Row::Written(Box::new(entry))));
        } else {
            rows.push(Row::Whole { path: path.into(), kind, change: self, profile });
        }
    }

    fn values(&self, profile: &'static Profile) -> [Option<Value>; 2] {
        match self {
            Self::Score { values, .. } => values.map(|score| score.map(Value::from)),
            Self::Block { dimension, pos, values, .. } => {
                let json = |block: &PlacedBlock| {
                    block_json(profile, dimension.as_ref(), *pos, block.state, block.block_entity.as_deref())
                };
                values.each_ref().map(|block| block.as_ref().map(json))
            }
            Self::Nbt { values, .. } => values.each_ref().map(|tag| tag.as_ref().map(Tag::to_json)),
            Self::Json { values, .. } => values.each_ref().map(|json| json.as_ref().map(KeptJson::to_value)),
        }
    }
}

impl From<DiffEntry> for Change {
    fn from(DiffEntry { path, before, after, .. }: DiffEntry) -> Self {
        Self::Json { path: path.into(), values: [before, after].map(|value| value.map(KeptJson::new)) }
    }
}

/// A JSON value. An object or an array is kept as text, unless it is too deep to be read back.
#[derive(Clone, Debug)]
enum KeptJson {
    Text(Box<str>),
    Tree(Box<Value>),
}

impl KeptJson {
    /// One less than what `serde_json` reads.
    const MAX_TEXT_DEPTH: usize = 127;

    fn new(value: Value) -> Self {
        fn is_within(depth: usize, value: &Value) -> bool {
            let is_inner_within = |inner| depth > 1 && is_within(depth - 1, inner);
            match value {
                Value::Array(elements) => elements.iter().all(is_inner_within),
                Value::Object(fields) => fields.values().all(is_inner_within),
                _ => true,
            }
        }
        let is_worth_packing =
            (value.is_object() || value.is_array()) && is_within(Self::MAX_TEXT_DEPTH, &value);
        let text = is_worth_packing.then(|| serde_json::to_string(&value).ok()).flatten();
        text.map_or_else(|| Self::Tree(Box::new(value)), |text| Self::Text(text.into()))
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Text(text) => serde_json::from_str(text).unwrap_or_default(),
            Self::Tree(value) => (**value).clone(),
        }
    }
}
