//! The repository's own tools.
//!
//! `tables` generates the game tables, as `docs/internals/game-data.md` describes. `layers` checks that imports point
//! one way.

mod data_set;
mod files;
mod layers;
mod overrides;
mod sources;
mod table;
mod tables;

use std::fs;
use std::io::{Write, stderr};

use anyhow::{Context, Result, bail, ensure};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["layers", ref crates @ ..] => layers::check(crates),
        ["tables"] => write_tables(false),
        ["tables", "--check"] => write_tables(true),
        _ => bail!("usage: cargo xtask (tables [--check] | layers [CRATE]...)"),
    }
}

fn write_tables(only_check: bool) -> Result<()> {
    let mut stale = Vec::new();
    for table in tables::generate()? {
        let path = files::workspace().join("crates/dps-game/tables").join(table.file_name());
        let text = table.render();
        if fs::read_to_string(&path).is_ok_and(|current| current == text) {
            continue;
        }
        if only_check {
            stale.push(table.file_name());
        } else {
            fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
            writeln!(stderr(), "wrote {}", table.file_name())?;
        }
    }
    ensure!(stale.is_empty(), "out of date: {}; run `cargo xtask tables`", stale.join(", "));
    Ok(())
}
