//! `dps commands`.

use datapack_sandbox::{Result, catalog};
use dps_test::{OutputFormat, Signature};
use serde_json::{Value, json};

use crate::flags::VersionFlag;
use crate::status::Status;
use crate::table::{Table, TableFlags};

const FORMAT: OutputFormat = OutputFormat::new(
    "a table of commands",
    &[
        Signature::Text(r"\S+ (exact|modeled|observed-noop|unsupported) - "),
        Signature::Text(r"\| Command \| Behavior \|.*\n(\|.*\n?)*\z"),
        Signature::Object(&["version", "commands"]),
    ],
);

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    version: VersionFlag,
    #[command(flatten)]
    table: TableFlags,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let version = args.version.get()?;
    let commands = || catalog::commands_in(version).map(|(word, info)| (word, info.behavior.as_str(), info));
    let records = commands().map(|(word, behavior, info)| {
        json!({
            "command": word,
            "behavior": behavior,
            "description": info.description,
            "group": info.group.as_str(),
            "differences": info.differences,
        })
    });
    let table = Table {
        name: "command table",
        format: FORMAT,
        lines: commands()
            .map(|(word, behavior, info)| format!("{word} {behavior} - {}", info.description))
            .collect(),
        json: json!({"version": version.id(), "commands": records.collect::<Value>()}),
        header: &["Command", "Behavior", "Description"],
        rows: commands()
            .map(|(word, behavior, info)| {
                vec![format!("`{word}`"), format!("`{behavior}`"), info.description.into()]
            })
            .collect(),
    };
    args.table.deliver(&table, &[])
}
