//! What each release did to the keys and words of the one before, from `changes.txt`.
//!
//! The table is part of the program, so a malformed one is a bug and panics; a test decodes it.

use std::sync::LazyLock;

use dps_game::{DataSet, Profile, UPGRADE_HINT};

/// One edit that brings a value up to a release.
#[derive(Debug)]
pub struct Change {
    /// The first data set that has the new form.
    pub since: DataSet,
    /// The definitions whose values it applies to, as the data set before names them.
    pub definitions: Vec<&'static str>,
    /// What to do.
    pub edit: Edit,
}

/// Keys from the outermost in. A last one of `[]` stands for a list of one element.
pub type Keys = Vec<&'static str>;

/// What became of a key or a word.
#[derive(Debug)]
pub enum Edit {
    /// A value has another place. Several sources become the elements of one list, and the elements of one source go to
    /// several destinations.
    Move {
        /// Where it was.
        from: Vec<Keys>,
        /// Where it is now.
        to: Vec<Keys>,
        /// How it is now written, if that changed too.
        form: Option<Form>,
    },
    /// The members of this key's compound now stand in its place. Any other value stands for the whole, if it is alone.
    Inline(&'static str),
    /// The key has no effect any more, and nothing is lost without it.
    Remove(&'static str),
    /// A key that could be left out must now be written, to mean what it did.
    Add {
        /// Where it stands.
        keys: Keys,
        /// Its former default as JSON, or the key whose value it shared.
        value: &'static str,
    },
    /// One value was replaced by another. Both are JSON.
    Word {
        /// The key that it stands under, unless it is the value of the definition itself.
        key: Option<&'static str>,
        /// What it was.
        old: &'static str,
        /// What it is.
        new: &'static str,
    },
    /// The key is gone, and only the author can say what to do.
    Leave {
        /// The key.
        key: &'static str,
        /// What there is instead.
        advice: &'static str,
    },
}

/// How a moved value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A number of this type.
    Int,
    /// A number of this type.
    Float,
    /// A number of this type.
    Double,
    /// An array of ints.
    Ints,
    /// An id with `#` before it.
    Tag,
}

impl Change {
    /// The changes that a data set made, in the order in which to apply them.
    pub fn of(data: DataSet) -> impl Iterator<Item = &'static Change> + Clone {
        static ALL: LazyLock<Vec<Change>> = LazyLock::new(|| {
            let lines = include_str!("changes.txt").lines();
            lines.filter(|line| !line.is_empty() && !line.starts_with('#')).flat_map(decode_line).collect()
        });
        ALL.iter().filter(move |change| change.since == data)
    }

    /// Says which key of a compound became the `missing` one, by `profile` or before.
    pub fn advice(profile: &Profile, missing: &str, has: impl Fn(&str) -> bool) -> Option<String> {
        let mut changes =
            DataSet::ALL[..=profile.data_set() as usize].iter().rev().flat_map(|&data| Self::of(data));
        changes.find_map(|change| {
            let Edit::Move { from, .. } = &change.edit else { return None };
            let old = from[0][0];
            (has(old) && change.moves(old, missing))
                .then(|| format!("`{missing}` replaced `{old}` in {}{UPGRADE_HINT}", change.since.name()))
        })
    }

    /// Whether it takes a value away from under `key`, with no help from the author.
    pub(crate) fn mends(&self, key: &str) -> bool {
        match &self.edit {
            Edit::Move { from, .. } => from.iter().any(|keys| keys.contains(&key)),
            Edit::Inline(own) | Edit::Remove(own) => *own == key,
            _ => false,
        }
    }

    /// Whether it takes a value from under the key `old` to somewhere under `new`.
    pub(crate) fn moves(&self, old: &str, new: &str) -> bool {
        let starts = |paths: &[Keys], key| paths.iter().any(|keys| keys[0] == key);
        matches!(&self.edit, Edit::Move { from, to, .. } if starts(from, old) && starts(to, new))
    }
}

fn decode_line(line: &'static str) -> Vec<Change> {
    let (line, left) =
        line.split_once(" ?").map_or((line, None), |(line, left)| (line, left.split_once(' ')));
    let mut words = line.split(' ');
    let release = words.next().and_then(Profile::by_id).expect("a change starts with a release");
    let definitions: Vec<_> = words.next().expect("a change names definitions").split(',').collect();
    let edits = words.map(decode_edit).chain(left.map(|(key, advice)| Edit::Leave { key, advice }));
    edits.map(|edit| Change { since: release.data_set(), definitions: definitions.clone(), edit }).collect()
}

fn decode_edit(word: &'static str) -> Edit {
    if let Some(key) = word.strip_prefix('-') {
        return Edit::Remove(key);
    }
    if let Some((key, value)) = word.strip_prefix('+').and_then(|word| word.split_once('=')) {
        return Edit::Add { keys: decode_keys(key), value };
    }
    let (from, to) = word.split_once('>').unwrap_or_else(|| panic!("the change `{word}` is malformed"));
    if let Some((key, old)) = from.split_once('=') {
        return Edit::Word { key: Some(key), old, new: to };
    }
    if from.starts_with('"') {
        return Edit::Word { key: None, old: from, new: to };
    }
    if to == "*" {
        return Edit::Inline(from);
    }
    let (to, form) = to.split_once('(').map_or((to, None), |(to, form)| (to, Some(decode_form(form))));
    let paths = |text: &'static str| text.split(',').map(decode_keys).collect();
    Edit::Move { from: paths(from), to: paths(to), form }
}

fn decode_keys(path: &'static str) -> Keys {
    let keys = path.trim_end_matches("[]");
    keys.split('.').chain((keys != path).then_some("[]")).collect()
}

fn decode_form(name: &str) -> Form {
    match name {
        "int)" => Form::Int,
        "float)" => Form::Float,
        "double)" => Form::Double,
        "ints)" => Form::Ints,
        "tag)" => Form::Tag,
        _ => panic!("a change has the unknown form `({name}`"),
    }
}

#[cfg(test)]
mod tests {
    use dps_game::SchemaText;

    use super::*;
    use crate::position::without_parameters;

    #[test]
    fn every_change_names_definitions_of_the_release_before() {
        for (&before, &data) in DataSet::ALL.iter().zip(&DataSet::ALL[1..]) {
            for name in Change::of(data).flat_map(|change| &change.definitions) {
                let mut named = SchemaText::all().iter().filter(|it| without_parameters(it.name()) == *name);
                assert!(named.any(|it| it.members(before).next().is_some()), "{name} before {}", data.name());
            }
        }
    }
}
