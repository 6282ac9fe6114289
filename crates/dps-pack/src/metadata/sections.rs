//! The optional sections of `pack.mcmeta`, each of which is an object with one list.

use dps_source::MAX_PER_FILE;
use dps_source::json::{Flaw, Path, Step};
use serde_json::Value;

use super::format::{Formats, Owner};
use crate::filter::{Filter, Patterns};

#[derive(Debug)]
pub(crate) struct Overlay {
    pub(crate) directory: String,
    pub(crate) formats: Formats,
}

/// As in the game, a section with any flaw is left out whole.
pub(super) struct Sections<'a> {
    pub(super) json: &'a Value,
    pub(super) flaws: Vec<Flaw>,
}

impl Sections<'_> {
    pub(super) fn overlays(&mut self) -> Vec<Overlay> {
        self.read("overlays", "entries", overlay).unwrap_or_default()
    }

    /// The ids of the flags that are turned on.
    pub(super) fn features(&mut self) -> Vec<String> {
        self.read("features", "enabled", |id| string(id).map(str::to_owned)).unwrap_or_default()
    }

    pub(super) fn filter(&mut self) -> Option<Filter> {
        let mut filter = Filter::default();
        self.read("filter", "block", |entry| {
            entry.as_object().ok_or_else(|| flaw("expected an object with `namespace` or `path`"))?;
            add_pattern(&mut filter.namespaces, entry, "namespace")?;
            add_pattern(&mut filter.paths, entry, "path")
        })?;
        Some(filter)
    }

    fn read<T>(
        &mut self,
        name: &str,
        list: &str,
        mut read: impl FnMut(&Value) -> Result<T, Flaw>,
    ) -> Option<Vec<T>> {
        let section = self.json.get(name)?;
        let (mut elements, key) = (Vec::new(), || Step::Key(list.into()));
        let flaws = match section.get(list) {
            _ if !section.is_object() => vec![flaw("it must be an object")],
            None => vec![flaw(format!("missing field `{list}`"))],
            Some(Value::Array(written)) => {
                let check = |(index, element)| match read(element) {
                    Ok(element) => {
                        elements.push(element);
                        None
                    }
                    Err(flaw) => Some(flaw.inside(Step::Index(index)).inside(key())),
                };
                written.iter().enumerate().filter_map(check).take(MAX_PER_FILE).collect()
            }
            Some(_) => vec![flaw(format!("`{list}` must be a list")).inside(key())],
        };
        let is_whole = flaws.is_empty();
        self.flaws.extend(flaws.into_iter().map(|flaw| {
            let message = format!("the section `{name}` is ignored: {flaw}");
            Flaw { message, ..flaw }.inside(Step::Key(name.into()))
        }));
        is_whole.then_some(elements)
    }
}

fn overlay(entry: &Value) -> Result<Overlay, Flaw> {
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || "-_.".contains(character);
    let (Some(fields), Some(directory)) = (entry.as_object(), entry["directory"].as_str()) else {
        return Err(flaw("each entry needs a `directory`"));
    };
    if matches!(directory, "" | "." | "..") || !directory.chars().all(is_allowed) {
        let message = format!(
            "the directory `{directory}` must be one folder, named with letters, digits, `-`, `_` and `.`"
        );
        return Err(Flaw::new(Path::default().key("directory"), message));
    }
    Ok(Overlay { directory: directory.to_owned(), formats: Formats::read(Owner::Overlay, fields) })
}

/// A part that is left out matches everything.
fn add_pattern(patterns: &mut Patterns, entry: &Value, part: &str) -> Result<(), Flaw> {
    let pattern = entry.get(part).map_or(Ok(""), string);
    let added = pattern.and_then(|pattern| patterns.add(pattern).map_err(|cause| flaw(cause.to_string())));
    added.map_err(|flaw| flaw.inside(Step::Key(part.into())))
}

fn string(value: &Value) -> Result<&str, Flaw> {
    value.as_str().ok_or_else(|| flaw("expected a string"))
}

fn flaw(message: impl Into<String>) -> Flaw {
    Flaw::new(Path::default(), message)
}
