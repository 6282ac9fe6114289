//! `pack.mcmeta`. It is read before a version is chosen, and judged once one is.

mod format;
mod rules;

use dps_game::{Feature, Profile};
use serde::Deserialize;
use serde_json::{Map, Value};

use self::format::{Formats, Owner};
use self::rules::Breach;
use crate::filter::{Filter, FilterSection};
use crate::json::{self, Syntax};
use crate::source::Source;
use crate::{Problem, ProblemCode};

pub(crate) const METADATA_FILE: &str = "pack.mcmeta";

#[derive(Debug)]
pub(crate) struct Metadata {
    file: String,
    pub(crate) description: Value,
    pub(crate) formats: Formats,
    pub(crate) overlays: Vec<Overlay>,
    pub(crate) filter: Option<Filter>,
    /// The ids under `features.enabled`.
    features: Vec<String>,
    /// Where the file departs from the JSON standard, which only older versions let pass.
    loose_json: Option<Problem>,
}

#[derive(Debug)]
pub(crate) struct Overlay {
    pub(crate) directory: String,
    pub(crate) formats: Formats,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with an `entries` list")]
struct OverlaySection {
    entries: Vec<Map<String, Value>>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with an `enabled` list")]
struct FeatureSection {
    enabled: Vec<String>,
}

impl Metadata {
    /// Reads the metadata. As in the game, a malformed section other than `pack` is left out; it goes to `problems`.
    pub(crate) fn read(source: &Source, problems: &mut Vec<Problem>) -> Result<Self, Problem> {
        if !source.contains(METADATA_FILE) {
            return Err(missing(source));
        }
        let (file, text) = (source.display(METADATA_FILE), source.unlisted_text(METADATA_FILE)?);
        let parse =
            |syntax| json::parse::<Value>(&text, syntax, ProblemCode::InvalidMetadata, || file.clone());
        let invalid = |message: &str| Problem::new(ProblemCode::InvalidMetadata, &file, message);
        let sections = parse(Syntax::Tolerant)?;
        let pack =
            sections["pack"].as_object().ok_or_else(|| invalid("expected an object with a `pack` object"))?;
        let formats = Formats::read(Owner::Pack, pack);
        if formats.range(Profile::latest()).is_none() {
            let cause = formats.check_old_shapes().err().map(|breach| breach.message);
            return Err(invalid(cause.as_deref().unwrap_or("`pack` does not say which formats it is for"))
                .with_hint("give both `min_format` and `max_format`, or `pack_format` before 1.21.9"));
        }

        let mut sections = Sections { json: &sections, file: &file, problems };
        Ok(Self {
            description: pack.get("description").cloned().unwrap_or_default(),
            formats,
            overlays: sections.read("overlays", read_overlays).unwrap_or_default(),
            filter: sections.read("filter", |section: FilterSection| {
                Filter::compile(&section).map_err(|cause| cause.to_string())
            }),
            features: sections
                .read("features", |section: FeatureSection| Ok(section.enabled))
                .unwrap_or_default(),
            loose_json: parse(Syntax::Strict).err(),
            file,
        })
    }

    /// The flags that the pack asks for and `profile` knows.
    pub(crate) fn features(&self, profile: &Profile) -> impl Iterator<Item = Feature> {
        self.features.iter().filter_map(move |id| profile.features().get(id))
    }

    /// Whether `profile` reads the overlays. One entry that breaks a rule costs the pack all of them.
    pub(crate) fn has_valid_overlays(&self, profile: &Profile) -> bool {
        self.overlay_breaches(profile).next().is_none()
    }

    /// The rules of `profile` that the file breaks, and any format that is written with decimals.
    pub(crate) fn problems(&self, profile: &Profile) -> Vec<Problem> {
        let no_description = self.description.is_null().then(|| Breach {
            message: "`pack` has no `description`, which the game requires".to_owned(),
            hint: None,
        });
        let of_pack = self.formats.check(profile, self.formats.reach_old_versions(profile)).err();
        let of_pack =
            of_pack.map(|breach| Breach { message: format!("in `pack`: {}", breach.message), ..breach });
        let breaches = (no_description.into_iter().chain(of_pack))
            .chain(self.overlay_breaches(profile))
            .chain(self.features.iter().filter_map(|id| unknown_feature(id, profile)))
            .map(|Breach { message, hint }| Problem {
                hint,
                ..Problem::new(ProblemCode::MetadataRule, &self.file, message)
            });
        let loose_json = self.loose_json.clone().filter(|_| profile.has_strict_json());
        let loose_json = loose_json.map(|problem| Problem { code: ProblemCode::MetadataRule, ..problem });
        self.fraction().into_iter().chain(loose_json).chain(breaches).collect()
    }

    fn overlay_breaches(&self, profile: &Profile) -> impl Iterator<Item = Breach> {
        let needs_old_fields =
            self.overlays.iter().any(|overlay| overlay.formats.reach_old_versions(profile));
        self.overlays.iter().filter_map(move |Overlay { directory, formats }| {
            let Breach { message, hint } = formats.check(profile, needs_old_fields).err()?;
            Some(Breach {
                message: format!("in the overlay `{directory}`: {message}, so no overlay applies"),
                hint,
            })
        })
    }

    fn fraction(&self) -> Option<Problem> {
        let overlays = self.overlays.iter().map(|overlay| &overlay.formats);
        let number = std::iter::once(&self.formats).chain(overlays).find_map(|formats| formats.fraction)?;
        let message =
            format!("the game drops the decimals of the format {number}, and reads {}", number.trunc());
        let pair = number.to_string().replace('.', ", ");
        let hint = format!("a minor format is written `[{pair}]`, in `min_format` and `max_format` only");
        Some(Problem::new(ProblemCode::FractionalFormat, &self.file, message).with_hint(hint))
    }
}

/// The optional sections of the file.
struct Sections<'a> {
    json: &'a Value,
    file: &'a str,
    problems: &'a mut Vec<Problem>,
}

impl<'a> Sections<'a> {
    fn read<S: Deserialize<'a>, T>(
        &mut self,
        name: &str,
        read: impl FnOnce(S) -> Result<T, String>,
    ) -> Option<T> {
        let outcome = match self.json.get(name)? {
            section @ Value::Object(_) => {
                S::deserialize(section).map_err(|cause| cause.to_string()).and_then(read)
            }
            _ => Err("it must be an object".to_owned()),
        };
        let ignored = |cause| format!("the section `{name}` is ignored: {cause}");
        outcome
            .map_err(|cause| {
                self.problems.push(Problem::new(ProblemCode::MetadataRule, self.file, ignored(cause)))
            })
            .ok()
    }
}

fn read_overlays(section: OverlaySection) -> Result<Vec<Overlay>, String> {
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || "-_.".contains(character);
    let read = |entry: &Map<String, Value>| match entry.get("directory").and_then(Value::as_str) {
        None => Err("each entry needs a `directory`".to_owned()),
        Some(directory) if matches!(directory, "" | "." | "..") || !directory.chars().all(is_allowed) => {
            Err(format!(
                "the directory `{directory}` must be one folder, named with letters, digits, `-`, `_` and `.`"
            ))
        }
        Some(directory) => {
            Ok(Overlay { directory: directory.to_owned(), formats: Formats::read(Owner::Overlay, entry) })
        }
    };
    section.entries.iter().map(read).collect()
}

fn unknown_feature(id: &str, profile: &Profile) -> Option<Breach> {
    let known = profile.features();
    known.get(id).is_none().then(|| {
        let names: Vec<_> = known.iter().map(|feature| format!("`{}`", feature.name())).collect();
        Breach {
            message: format!("in `features`: {profile} has no feature flag `{id}`"),
            hint: Some(format!("its flags are {}", names.join(", "))),
        }
    })
}

fn missing(source: &Source) -> Problem {
    let problem = |message: &str| Problem::new(ProblemCode::MissingMetadata, &source.location, message);
    match source.folder_holding(METADATA_FILE) {
        Some(folder) => {
            problem(&format!("pack.mcmeta is inside `{folder}/`, but the game looks only at the top"))
                .with_hint(format!("the pack is what `{folder}` holds: use that folder, or zip its contents"))
        }
        None if source.contains("pack.mcmeta.txt") => {
            problem("there is no pack.mcmeta").with_hint("rename `pack.mcmeta.txt` to `pack.mcmeta`")
        }
        None => {
            problem("there is no pack.mcmeta").with_hint("a pack has pack.mcmeta beside its `data` folder")
        }
    }
}
