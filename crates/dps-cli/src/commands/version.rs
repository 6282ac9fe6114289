//! `dps version`.

use std::collections::{BTreeSet, HashSet};

use datapack_sandbox::{Error, Result, Version, catalog};
use dps_test::{OutputFormat, Signature};
use serde_json::{Value, json};

use super::resources::REGISTRY_GROUPS;
use crate::status::Status;
use crate::table::{Table, TableFlags};

const LISTING: OutputFormat = OutputFormat::new(
    "a table of versions",
    &[
        Signature::Text(r"\S+ java=\d+ pack_format="),
        Signature::Text(r"\| Version \| Java \|.*\n(\|.*\n?)*\z"),
        Signature::Object(&["default", "profiles"]),
    ],
);

const COMPARISON: OutputFormat = OutputFormat::new(
    "a comparison of versions",
    &[Signature::Text(r"[\d.]+ -> [\d.]+\r?\n"), Signature::Object(&["from", "to", "dataPackFormat"])],
);

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Two versions to compare
    #[arg(num_args = 2, value_names = ["FROM", "TO"], conflicts_with_all = ["docs", "check"])]
    versions: Vec<String>,
    #[command(flatten)]
    table: TableFlags,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    if args.table.check.is_some() && !args.table.docs {
        return Err(Error::input("`--check` needs `--docs`"));
    }
    let table = match &args.versions[..] {
        [] => listing(args.table.json),
        [from, to] => comparison(Version::find(from)?, Version::find(to)?),
        _ => return Err(Error::input("give two versions to compare, or none to list them all")),
    };
    args.table.deliver(&table, &[])
}

fn description(version: Version) -> String {
    format!("Minecraft: Java Edition {version}")
}

/// The JSON needs every table of every version, so it is made only on demand.
fn listing(has_json: bool) -> Table {
    let line = |version: Version| {
        let default = if version == Version::default() { " default" } else { "" };
        let (java, format, data) = (version.java_major(), version.pack_format(), version.data_version());
        format!("{version} java={java} pack_format={format} data={data}{default} - {}", description(version))
    };
    let row = |version: Version| {
        let (java, data) = (version.java_major().to_string(), version.data_version().to_string());
        vec![format!("`{version}`"), java, data, version.pack_format(), description(version)]
    };
    let profiles: Vec<_> = Version::all().filter(|_| has_json).map(profile).collect();
    Table {
        name: "version table",
        format: LISTING,
        lines: Version::all().map(line).collect(),
        json: json!({"default": Version::default().id(), "profiles": profiles}),
        header: &["Version", "Java", "Data version", "Pack format", "Description"],
        rows: Version::all().map(row).collect(),
    }
}

fn profile(version: Version) -> Value {
    let registries = REGISTRY_GROUPS.map(|(group, name)| (group, version.registry(name).unwrap_or_default()));
    let folders = version.resource_types().into_iter().map(|kind| (kind.name, json!([kind.folder])));
    let items = if version.has_item_components() { "item-components" } else { "item-tags" };
    let text = if version.has_snbt_text() { "snbt-text" } else { "json-text" };
    json!({
        "id": version.id(),
        "javaMajor": version.java_major(),
        "dataVersion": version.data_version(),
        "dataPackFormat": version.pack_format(),
        "description": description(version),
        "nbtSchema": format!("{items}+{text}"),
        "resourceDirectories": folders.collect::<Value>(),
        "commandRoots": catalog::commands_in(version).map(|(word, _)| word).collect::<Value>(),
        "registryCounts": registries.iter().map(|(group, ids)| (*group, ids.len())).collect::<Value>(),
        "registries": registries.iter().map(|(group, ids)| (*group, json!(ids))).collect::<Value>(),
    })
}

fn comparison(from: Version, to: Version) -> Table {
    let mut lines = vec![format!("{from} -> {to}")];
    let mut json = compare("", &profile(from), &profile(to), &mut lines);
    (json["from"], json["to"]) = (from.id().into(), to.id().into());
    Table { name: "version diff", format: COMPARISON, lines, json, header: &[], rows: Vec::new() }
}

/// Compares objects by key, arrays as sets, and the rest as wholes. Each difference also adds a line.
fn compare(name: &str, from: &Value, to: &Value, lines: &mut Vec<String>) -> Value {
    if let (Value::Object(from_fields), Value::Object(to_fields)) = (from, to) {
        let mut seen = HashSet::new();
        let keys = from_fields.keys().chain(to_fields.keys()).filter(|key| seen.insert(*key));
        let field = |key: &String| {
            (key.clone(), compare(format!("{name} {key}").trim_start(), &from[key], &to[key], lines))
        };
        return keys.map(field).collect();
    }
    if from.is_array() || to.is_array() {
        let [from, to]: [BTreeSet<_>; 2] =
            [from, to].map(|list| list.as_array().into_iter().flatten().filter_map(Value::as_str).collect());
        let (added, removed) = (Vec::from_iter(&to - &from), Vec::from_iter(&from - &to));
        for (verb, words) in [("added", &added), ("removed", &removed)] {
            lines.extend((!words.is_empty()).then(|| format!("{name} {verb}: {}", words.join(", "))));
        }
        return json!({"added": added, "removed": removed, "unchanged": &from & &to, "changed": from != to});
    }
    if from != to && !matches!(name, "id" | "description") {
        lines.push(format!("{name}: {from} -> {to}").replace('"', ""));
    }
    json!({"from": from, "to": to, "changed": from != to})
}
