//! Checks that imports point one way: between crates, and between the top-level modules of each.

mod crates;
mod cycles;
mod imports;
mod paths;
#[cfg(test)]
mod tests;

use std::io::{Write, stderr};

use anyhow::{Result, ensure};

use crate::files;

/// Checks the named crates, or all of them if none is named.
pub(crate) fn check(names: &[&str]) -> Result<()> {
    let mut packages = crates::of_workspace()?;
    for name in names {
        ensure!(packages.iter().any(|package| package.name == *name), "there is no crate `{name}`");
    }
    let mut problems = crates::misplaced(&packages);
    packages.retain(|package| names.is_empty() || names.contains(&package.name.as_str()));
    for package in &packages {
        for root in package.roots() {
            let root = root.strip_prefix(files::workspace()).unwrap_or(root);
            let imports = imports::of_crate(root, &|path| files::read(&files::workspace().join(path)))?;
            problems.extend(cycles::find(imports).iter().map(|cycle| format!("{}: {cycle}", package.name)));
        }
    }
    for problem in &problems {
        writeln!(stderr(), "{problem}\n")?;
    }
    ensure!(problems.is_empty(), "imports must point one way (problems: {})", problems.len());
    Ok(())
}
