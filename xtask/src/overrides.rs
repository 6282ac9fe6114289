//! Reads the tables in `xtask/overrides`, which hold what no package does.
//!
//! A line is words separated by spaces. The first says which data sets it is for: `..` (all), `1.21` (that
//! one), `1.21..` (from), `..1.21` (before) or `1.20.5..1.21.2`. A line that starts with `#` is a comment.

use anyhow::Result;
use dps_game::DataSet;

use crate::files::{read, workspace};

/// The lines of an override table that apply to a data set, each as its remaining words.
pub(crate) fn lines(table: &str, data: DataSet) -> Result<Vec<Vec<String>>> {
    let text = read(&workspace().join(format!("xtask/overrides/{table}.txt")))?;
    let lines = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
        let mut words = line.split_whitespace();
        covers(words.next()?, data).then(|| words.map(str::to_owned).collect())
    });
    Ok(lines.collect())
}

fn covers(range: &str, data: DataSet) -> bool {
    let Some((from, before)) = range.split_once("..") else {
        return named(range) == data;
    };
    (from.is_empty() || named(from) <= data) && (before.is_empty() || data < named(before))
}

fn named(name: &str) -> DataSet {
    let found = DataSet::ALL.iter().find(|data| data.name() == name);
    *found.unwrap_or_else(|| panic!("an override names `{name}`, at which no data set starts"))
}

/// Whether a name fits one of several comma-separated patterns, each with at most one `*`.
pub(crate) fn matches(patterns: &str, name: &str) -> bool {
    patterns.split(',').any(|pattern| wildcard(pattern, name).is_some())
}

/// What the `*` of a pattern stands for in a name that fits it.
pub(crate) fn wildcard<'a>(pattern: &str, name: &'a str) -> Option<&'a str> {
    match pattern.split_once('*') {
        Some((prefix, suffix)) => name.strip_prefix(prefix)?.strip_suffix(suffix),
        None => (pattern == name).then_some(""),
    }
}

/// Applies edits to a list: `+name` appends and `-pattern` removes.
pub(crate) fn edit(list: &mut Vec<String>, edits: &[String]) {
    for edit in edits {
        match edit.split_at(1) {
            ("+", name) if list.iter().any(|known| known == name) => {}
            ("+", name) => list.push(name.to_owned()),
            ("-", pattern) => list.retain(|name| !matches(pattern, name)),
            _ => panic!("the override `{edit}` starts with neither + nor -"),
        }
    }
}
