//! Reads the tables of keys that are compiled into the crate.
//!
//! A table is a series of sections. `[a b :c]` starts one for the types `a` and `b` that other
//! sections can also call `:c`; a leading `*` matches any prefix, and the first match wins. Its
//! lines are:
//!
//! | Line | Meaning |
//! | --- | --- |
//! | `use NAME` | Everything in that section |
//! | `set NAME NUMBER` | A fact about the type, such as its number of slots |
//! | `KEY =FIELD` | A key with a typed field |
//! | `KEY SNBT` | A stored key with this default, and its type unless `as:` gives one |
//! | `KEY ?` | A stored key that is absent by default |
//!
//! A later line for a key replaces an earlier one. Options follow: `from:VERSION`,
//! `before:VERSION`, `as:SHAPE`, `range:MIN..MAX` (clamps), `of:a|b` (allowed strings), `omit` (not
//! saved while it has the default) and `sticky` or `sticky_before:VERSION` (see [`Entry::sticky`]).

use dps_game::Profile;
use dps_nbt::{Compound, Dialect, Key, snbt};

use super::{Entry, Layout, Shape, Source, Stored};

impl<F> Layout<F> {
    /// The layout of the type `name`, or `None` if the table lacks it or a line of it is malformed.
    pub(crate) fn read(
        table: &'static str,
        name: &str,
        profile: &Profile,
        field: fn(&str) -> Option<F>,
    ) -> Option<Self> {
        let mut layout = Self::empty();
        layout.include(table, name, profile, field)?;
        Some(layout)
    }

    pub(crate) fn empty() -> Self {
        Self { entries: Vec::new(), places: Compound::new(), settings: Vec::new() }
    }

    fn include(
        &mut self,
        table: &'static str,
        name: &str,
        profile: &Profile,
        field: fn(&str) -> Option<F>,
    ) -> Option<()> {
        for line in section(table, name)? {
            let words: Vec<&'static str> = line.split(' ').collect();
            let (&[first, second], options) = words.split_first_chunk()?;
            if !applies(options, profile)? {
                continue;
            }
            match first {
                "use" => self.include(table, second, profile, field)?,
                "set" => self.settings.push((second, options.first()?.parse().ok()?)),
                key => {
                    let source = match second.strip_prefix('=') {
                        Some(name) => Source::Field(field(name)?),
                        None => Source::Stored(stored(second, options)?),
                    };
                    let sticky = match option(options, "sticky_before:") {
                        Some(version) => !has_reached(profile, version)?,
                        None => options.contains(&"sticky"),
                    };
                    self.define(Entry { key: Key::new(key), source, sticky });
                }
            }
        }
        Some(())
    }

    fn define(&mut self, entry: Entry<F>) {
        match self.place_of(&entry.key) {
            Some(earlier) => self.entries[earlier] = entry,
            None => {
                self.places.insert(&entry.key, self.entries.len() as i32);
                self.entries.push(entry);
            }
        }
    }
}

/// The lines of the first section that has this name.
fn section(table: &'static str, name: &str) -> Option<impl Iterator<Item = &'static str>> {
    let matches =
        |pattern: &str| pattern.strip_prefix('*').map_or(pattern == name, |end| name.ends_with(end));
    let mut sections = table.split("\n[").filter_map(|section| section.split_once(']'));
    let (_, body) = sections.find(|(names, _)| names.split(' ').any(matches))?;
    Some(body.lines().filter(|line| !line.is_empty() && !line.starts_with('#')))
}

fn option(options: &[&'static str], prefix: &str) -> Option<&'static str> {
    options.iter().find_map(|option| option.strip_prefix(prefix))
}

fn has_reached(profile: &Profile, version: &str) -> Option<bool> {
    Some(profile.data_version() >= Profile::by_id(version)?.data_version())
}

fn applies(options: &[&'static str], profile: &Profile) -> Option<bool> {
    let reached = |version| has_reached(profile, version);
    let started = option(options, "from:").map_or(Some(true), reached)?;
    let ended = option(options, "before:").map_or(Some(false), reached)?;
    Some(started && !ended)
}

fn stored(default_text: &str, options: &[&'static str]) -> Option<Stored> {
    let default = match default_text {
        "?" => None,
        text => Some(snbt::parse(text, Dialect::Modern).ok()?),
    };
    let shape = if let Some(name) = option(options, "as:") {
        Shape::named(name)?
    } else if let Some(words) = option(options, "of:") {
        Shape::OneOf(words)
    } else if let Some((min, max)) = option(options, "range:").and_then(|range| range.split_once("..")) {
        Shape::Clamped(default.as_ref()?.tag_type(), min.parse().ok()?, max.parse().ok()?)
    } else if matches!(default_text, "true" | "false") {
        Shape::Bool
    } else {
        Shape::Plain(default.as_ref()?.tag_type())
    };
    Some(Stored { shape, default, omit_default: options.contains(&"omit") })
}
