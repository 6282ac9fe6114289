//! The repository's own tools. `docs/internals/game-data.md` describes how the tables are made.

mod comparison;
mod data_set;
mod files;
mod layers;
mod overrides;
mod sources;
mod table;
mod tables;

use std::fs;
use std::io::{Write, stderr};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::comparison::Comparison;

const USAGE: &str = "usage: cargo xtask COMMAND

  tables                   rewrite the game tables, and say which releases' data that changes
  tables --check           fail if a table is out of date
  tables --same-as COMMIT  fail if a release that COMMIT had now has other data
  layers [CRATE]...        fail if imports do not point one way";

const TABLES: &str = "crates/dps-game/tables";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["tables"] => write_tables(false),
        ["tables", "--check"] => write_tables(true),
        ["tables", "--same-as", commit] => compare_tables(commit),
        ["layers", ref crates @ ..] => layers::check(crates),
        _ => bail!(USAGE),
    }
}

fn write_tables(only_check: bool) -> Result<()> {
    let (mut stale, mut comparison) = (Vec::new(), Comparison::default());
    for table in tables::generate()? {
        let (name, text) = (table.file_name(), table.render());
        let path = files::workspace().join(TABLES).join(&name);
        let current = fs::read_to_string(&path).unwrap_or_default();
        comparison.add(&name, &current, &text);
        if current == text {
            continue;
        }
        if only_check {
            stale.push(name);
        } else {
            fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
            writeln!(stderr(), "wrote {name}")?;
        }
    }
    ensure!(stale.is_empty(), "out of date: {}; run `cargo xtask tables`\n{comparison}", stale.join(", "));
    if !only_check {
        writeln!(stderr(), "{comparison}")?;
    }
    Ok(())
}

/// Compares the tables on disk with those of a commit.
fn compare_tables(commit: &str) -> Result<()> {
    let folder = files::workspace().join(TABLES);
    let git = |arguments: &[&str]| -> Result<String> {
        Ok(String::from_utf8(files::run(Command::new("git").args(arguments).current_dir(&folder))?)?)
    };
    let mut comparison = Comparison::default();
    let names = git(&["ls-tree", "--name-only", commit])?;
    ensure!(!names.is_empty(), "{commit} has no tables");
    for name in names.lines() {
        let current = fs::read_to_string(folder.join(name)).unwrap_or_default();
        comparison.add(name, &git(&["show", &format!("{commit}:./{name}")])?, &current);
    }
    ensure!(comparison.is_same(), "{comparison}");
    Ok(writeln!(stderr(), "{comparison}")?)
}
