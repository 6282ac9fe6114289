//! The names that macro lines could make.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::facts::holes::fixed_parts;

/// Names with holes, by their text before the first hole and then after the last, and with the texts between.
#[derive(Default)]
pub(crate) struct Patterns<'a> {
    by_start: FxHashMap<&'a str, BTreeMap<&'a str, BTreeSet<Vec<&'a str>>>>,
    start_lengths: BTreeSet<usize>,
}

/// Names without a hole are left out.
impl<'a> FromIterator<&'a str> for Patterns<'a> {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        let mut patterns = Self::default();
        for name in names {
            if let [start, ref middle @ .., end] = fixed_parts(name).collect::<Vec<_>>()[..] {
                patterns.start_lengths.insert(start.len());
                patterns.by_start.entry(start).or_default().entry(end).or_default().insert(middle.to_vec());
            }
        }
        patterns
    }
}

impl Patterns<'_> {
    /// Whether the holes of any of them can be filled so that it is `name`.
    pub(crate) fn can_be(&self, name: &str) -> bool {
        let starts =
            self.start_lengths.range(..=name.len()).filter_map(|&length| name.split_at_checked(length));
        starts.filter_map(|(start, rest)| Some((self.by_start.get(start)?, rest))).any(|(by_end, rest)| {
            let ends = (0..=rest.len()).filter_map(|offset| rest.split_at_checked(offset));
            ends.filter_map(|(inside, end)| Some((by_end.get(end)?, inside)))
                .any(|(middles, inside)| middles.iter().any(|parts| has_in_order(inside, parts)))
        })
    }
}

fn has_in_order(text: &str, parts: &[&str]) -> bool {
    parts.iter().try_fold(text, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}
