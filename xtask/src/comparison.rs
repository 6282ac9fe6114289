//! Says which releases two texts of the tables give different data.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::table::{LEGEND, row, words};

/// The text of each table, by its file name.
pub(crate) type Texts = BTreeMap<String, String>;

/// For each data set that the earlier tables had, by name, the tables in which it now has other rows.
///
/// A table or a section that is new changes nothing, since nothing read it before.
pub(crate) struct Comparison(BTreeMap<String, BTreeSet<String>>);

impl Comparison {
    pub(crate) fn of(before: Texts, after: Texts) -> Self {
        let [before, after] = [before, after].map(with_shapes_spelt_out);
        let mut changes = BTreeMap::<_, BTreeSet<_>>::new();
        for (table, text) in &before {
            let later = rows_by_data_set(after.get(table).map_or("", String::as_str));
            for (key @ (data, section), rows) in rows_by_data_set(text) {
                let is_changed = later.get(&key).map_or(&[][..], Vec::as_slice) != rows;
                changes
                    .entry(data.to_owned())
                    .or_default()
                    .extend(is_changed.then(|| format!("{table}{section}")));
            }
        }
        Self(changes)
    }

    pub(crate) fn is_same(&self) -> bool {
        self.0.values().all(BTreeSet::is_empty)
    }
}

/// Puts each collision shape in place of its number, which means nothing outside the tables.
fn with_shapes_spelt_out(mut texts: Texts) -> Texts {
    let shapes = texts.remove("shapes.tsv").unwrap_or_default();
    let numbered = shapes.lines().filter_map(|line| Some(line.split_once('\t')?.1));
    let shapes: BTreeMap<_, _> = numbered.map(|row| row.split_once('\t').unwrap_or((row, ""))).collect();
    let spell_run = |run: &str| {
        let (number, count) = run.split_once('*').unwrap_or((run, "1"));
        format!("{:?}*{count}", shapes.get(number))
    };
    let spell_row = |line: &str| match line.splitn(4, '\t').collect::<Vec<_>>()[..] {
        [range, block, runs, rest] => row![range, block, words(runs.split(' ').map(spell_run)), rest] + "\n",
        _ => format!("{line}\n"),
    };
    texts
        .entry("block_physics.tsv".to_owned())
        .and_modify(|text| *text = text.lines().map(spell_row).collect());
    texts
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
        let before = format!("{LEGEND} a=1 b=2\n[x]\naa\told\na~\tone\nb~\ttwo\n");
        let after = format!("{LEGEND} a=1 b=2 c=3\n{rows}");
        let comparison = Comparison::of([("t".into(), before)].into(), [("t".into(), after)].into());
        assert_eq!(comparison.is_same(), comparison.to_string().starts_with("2 of"));
        comparison.to_string()
    }

    #[test]
    fn rows_that_begin_or_end_with_a_new_release_change_nothing() {
        let summary = after_adding_a_release("[x]\naa\told\nab\tone\nc~\tnew\nb~\ttwo\n[y]\na~\t*\n");
        assert_eq!(summary, "2 of the 2 earlier data sets are unchanged");
    }

    #[test]
    fn shapes_count_and_their_numbers_do_not() {
        let texts = |number, shape| {
            let physics = format!("{LEGEND} a=1\na~\tslab\t{number}*2\t0\t0\n");
            Texts::from([
                ("block_physics.tsv".into(), physics),
                ("shapes.tsv".into(), format!("a~\t{number}\t{shape}\n")),
            ])
        };
        assert!(Comparison::of(texts(1, "low"), texts(2, "low")).is_same());
        assert!(!Comparison::of(texts(1, "low"), texts(1, "high")).is_same());
    }

    #[test]
    fn a_row_that_an_older_release_gains_loses_or_moves_is_a_change() {
        for rows in ["aa\told\na~\tone\nb~\ttwo\nb~\tnew", "aa\told\na~\tone", "aa\told\nb~\ttwo\na~\tone"] {
            let expected = "the data of 2 changes in t[x]\n1 of the 2 earlier data sets are unchanged";
            assert_eq!(after_adding_a_release(&format!("[x]\n{rows}\n")), expected);
        }
    }
}
