//! The crate minecraft_data: the registries, blocks, items and entity sizes of one release.
//!
//! Its files are sections that start `;name;type;count`. Numbers are hexadecimal, `~n v` is `n` copies of
//! `v`, and floats are bit patterns.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use dps_game::DataSet;

/// The version that a data set pins.
pub(crate) fn version(data: DataSet) -> &'static str {
    data.sources().minecraft_data.version
}

/// Whether that version describes the data set itself, and not a later one.
pub(crate) fn describes(data: DataSet) -> bool {
    data.is_described_by(data.sources().minecraft_data)
}

/// The sections of all the crate's files.
pub(crate) struct Sections(BTreeMap<String, Vec<String>>);

impl Sections {
    pub(crate) fn load(version: &str) -> Result<Sections> {
        let folder = super::cargo_crate("minecraft_data", version)?.join("generated");
        let mut sections = BTreeMap::<String, Vec<String>>::new();
        for file in ["registries.txt", "block_state.txt", "item.txt", "entity.txt"] {
            let text = super::read(&folder.join(file))?;
            let mut current = "";
            for line in text.lines() {
                match line.strip_prefix(';') {
                    Some(header) => current = header.split([';', '#']).next().unwrap_or_default(),
                    None => sections.entry(current.to_owned()).or_default().push(line.to_owned()),
                }
            }
        }
        Ok(Sections(sections))
    }

    /// The lines of a section, such as the ids of a registry in the game's order.
    pub(crate) fn lines(&self, name: &str) -> Result<&[String]> {
        Ok(self.0.get(name).with_context(|| format!("minecraft_data has no section `{name}`"))?)
    }

    /// A section with a list of numbers on each line.
    pub(crate) fn lists(&self, name: &str) -> Result<Vec<Vec<usize>>> {
        self.lines(name)?.iter().map(|line| line.split_whitespace().map(hex).collect()).collect()
    }

    /// A section of single numbers, with its runs expanded.
    pub(crate) fn numbers(&self, name: &str) -> Result<Vec<usize>> {
        let mut numbers = Vec::new();
        for line in self.lines(name)? {
            let (count, number) =
                line.strip_prefix('~').and_then(|run| run.split_once(' ')).unwrap_or(("1", line));
            numbers.extend(std::iter::repeat_n(hex(number)?, hex(count)?));
        }
        Ok(numbers)
    }

    /// A section whose numbers each give the distance from one past the number before.
    pub(crate) fn deltas(&self, name: &str) -> Result<Vec<usize>> {
        let mut next = 0_u32;
        let absolute = |delta: usize| {
            let number = next.wrapping_add(delta as u32);
            next = number.wrapping_add(1);
            number as usize
        };
        Ok(self.numbers(name)?.into_iter().map(absolute).collect())
    }

    pub(crate) fn floats(&self, name: &str) -> Result<Vec<f32>> {
        Ok(self.numbers(name)?.into_iter().map(|bits| f32::from_bits(bits as u32)).collect())
    }

    pub(crate) fn doubles(&self, name: &str) -> Result<Vec<f64>> {
        Ok(self.numbers(name)?.into_iter().map(|bits| f64::from_bits(bits as u64)).collect())
    }
}

fn hex(text: &str) -> Result<usize> {
    usize::from_str_radix(text, 16).with_context(|| format!("`{text}` is not hexadecimal"))
}
