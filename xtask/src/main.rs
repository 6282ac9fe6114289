//! Generates the game tables and checks that they are current. `docs/internals/game-data.md` describes the method.

mod data_set;
mod overrides;
mod sources;
mod table;
mod tables;

use std::fs;
use std::io::{Write, stderr};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let only_check = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["tables"] => false,
        ["tables", "--check"] => true,
        _ => bail!("usage: cargo xtask tables [--check]"),
    };
    let mut stale = Vec::new();
    for table in tables::generate()? {
        let path = workspace().join("crates/dps-game/tables").join(table.file_name());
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

/// The root of the repository.
fn workspace() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}
