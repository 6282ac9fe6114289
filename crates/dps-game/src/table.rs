//! Reads the generated tables.
//!
//! A table is tab-separated text that serves every version. A row starts with two letters: the first and last
//! [`DataSet`] that has it, `a` being the oldest. The last is `~` for a row that is still current, so a new release
//! rewrites only the rows that it changes. A line `[name]` opens a section, and `#` a comment. The tables are part of
//! the program, so a malformed one is a bug and panics; a test decodes all of them.

use std::fmt::Debug;
use std::str::{FromStr, Split};

use crate::DataSet;

impl DataSet {
    /// What a row has in place of its last data set while the newest still has it. It sorts after every letter.
    pub const OPEN_END: u8 = b'~';

    /// The letter that marks its rows in a table.
    pub const fn letter(self) -> u8 {
        const { assert!(Self::ALL.len() <= 26, "the tables have run out of letters") };
        b'a' + self as u8
    }

    /// The rows of a table, or of one section, that this data set has.
    pub(crate) fn rows(self, table: &'static str) -> impl Iterator<Item = Row> {
        let letter = self.letter();
        table.lines().filter_map(move |line| match *line.as_bytes() {
            [first @ b'a'..=b'z', last, b'\t', ..] if (first..=last).contains(&letter) => {
                Some(Row(line[3..].split('\t')))
            }
            _ => None,
        })
    }
}

/// The lines under `[name]`; empty if the table has no such section.
pub(crate) fn section(table: &'static str, name: &str) -> &'static str {
    table.split('[').find_map(|section| section.strip_prefix(name)?.strip_prefix(']')).unwrap_or_default()
}

/// A cursor over the fields of a row. Empty fields at the end are left out of the file.
pub(crate) struct Row(Split<'static, char>);

impl Row {
    pub(crate) fn text(&mut self) -> &'static str {
        self.0.next().unwrap_or_default()
    }

    pub(crate) fn optional_text(&mut self) -> Option<&'static str> {
        Some(self.text()).filter(|text| !text.is_empty())
    }

    pub(crate) fn value<T: FromStr<Err: Debug>>(&mut self) -> T {
        value(self.text())
    }

    pub(crate) fn optional_value<T: FromStr<Err: Debug>>(&mut self) -> Option<T> {
        self.optional_text().map(value)
    }
}

pub(crate) fn value<T: FromStr<Err: Debug>>(field: &str) -> T {
    field.parse().expect("a generated table holds well-formed values")
}

/// Splits a field of the form `key=value`.
pub(crate) fn pair(field: &'static str) -> (&'static str, &'static str) {
    field.split_once('=').expect("a generated table holds `key=value` here")
}
