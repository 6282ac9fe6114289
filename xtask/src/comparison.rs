//! Says which releases two texts of the tables give different data.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::table::LEGEND;

/// For each data set that the earlier tables had, by name, the tables in which it now has other rows.
///
/// A table or a section that is new changes nothing, since nothing read it before.
#[derive(Default)]
pub(crate) struct Comparison(BTreeMap<String, BTreeSet<String>>);

impl Comparison {
    /// Compares two texts of one table.
    pub(crate) fn add(&mut self, table: &str, before: &str, after: &str) {
        let later = rows_by_data_set(after);
        for (key @ (data, section), rows) in rows_by_data_set(before) {
            let changed = self.0.entry(data.to_owned()).or_default();
            if later.get(&key).unwrap_or(&Vec::new()) != &rows {
                changed.insert(format!("{table}{section}"));
            }
        }
    }

    pub(crate) fn is_same(&self) -> bool {
        self.0.values().all(BTreeSet::is_empty)
    }
}

/// The rows that `dps-game` would read, by the name of the data set and then by section.
fn rows_by_data_set(text: &str) -> BTreeMap<(&str, &str), Vec<&str>> {
    let legend = text.lines().find_map(|line| line.strip_prefix(LEGEND)).unwrap_or_default();
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for (letter, data) in legend.split_whitespace().filter_map(|entry| entry.split_once('=')) {
        let mut section = "";
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let Some((range, row)) = line.split_once('\t') else {
                section = line;
                continue;
            };
            let is_had =
                range.split_at_checked(1).is_some_and(|(first, last)| (first..=last).contains(&letter));
            all.entry((data, section)).or_default().extend(is_had.then_some(row));
        }
    }
    all
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (same, changed): (Vec<_>, Vec<_>) = self.0.iter().partition(|(_, tables)| tables.is_empty());
        for (data, tables) in changed {
            let tables: Vec<_> = tables.iter().map(String::as_str).collect();
            writeln!(formatter, "the data of {data} changes in {}", tables.join(", "))?;
        }
        write!(formatter, "{} of the {} earlier data sets are unchanged", same.len(), self.0.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_adding_a_release(rows: &str) -> String {
        let mut comparison = Comparison::default();
        let before = format!("{LEGEND} a=1 b=2\n[x]\naa\told\na~\tone\nb~\ttwo\n");
        comparison.add("t", &before, &format!("{LEGEND} a=1 b=2 c=3\n{rows}"));
        assert_eq!(comparison.is_same(), comparison.to_string().starts_with("2 of"));
        comparison.to_string()
    }

    #[test]
    fn rows_that_begin_or_end_with_a_new_release_change_nothing() {
        let summary = after_adding_a_release("[x]\naa\told\nab\tone\nc~\tnew\nb~\ttwo\n[y]\na~\t*\n");
        assert_eq!(summary, "2 of the 2 earlier data sets are unchanged");
    }

    #[test]
    fn a_row_that_an_older_release_gains_loses_or_moves_is_a_change() {
        for rows in ["aa\told\na~\tone\nb~\ttwo\nb~\tnew", "aa\told\na~\tone", "aa\told\nb~\ttwo\na~\tone"] {
            let expected = "the data of 2 changes in t[x]\n1 of the 2 earlier data sets are unchanged";
            assert_eq!(after_adding_a_release(&format!("[x]\n{rows}\n")), expected);
        }
    }
}
