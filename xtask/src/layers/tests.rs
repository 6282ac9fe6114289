use std::path::Path;

use anyhow::{Context, Result};
use serde_json::json;

use super::{crates, cycles, imports};

fn cycles_in(files: &[(&str, &str)]) -> Result<Vec<String>> {
    let read = |path: &Path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, text)| (*text).to_owned()).context("no such file")
    };
    Ok(cycles::find(imports::of_crate(Path::new("lib.rs"), &read)?).iter().map(ToString::to_string).collect())
}

/// Whether this source of the module `low` makes a cycle with `high`, which imports it.
fn reaches_up(low: &str) -> bool {
    let root =
        "mod high; mod low; pub use high::{High, inner::{self, Other as Renamed}}; pub use serde::Foreign;
        struct Through(High); struct Plain; impl Plain { fn f() {} } fn main() { high::run(Plain) }";
    let high = "use crate::low::Low; #[macro_export] macro_rules! exported { () => {} }";
    !cycles_in(&[("lib.rs", root), ("high.rs", high), ("low.rs", low)]).expect("it parses").is_empty()
}

#[test]
fn every_way_to_name_a_module_counts() {
    for source in [
        "use crate::high::High;",
        "use crate::{low::Low, high::{self}};",
        "use crate::high::*;",
        "use super::high;",
        "mod deep { use super::super::high; }",
        "fn f() { use crate::high::High; }",
        "fn f() -> Vec<crate::high::High> {}",
        "fn f() { println!(\"{}\", super::high::run()) }",
        "macro_rules! m { ($a:ident) => { $crate::high::run($a) } }",
        "macro_rules! m { () => { use $crate::{Plain, High}; } }",
        "crate::exported!();",
        "use crate::High;",
        "use crate::Renamed;",
        "use crate::inner::Other;",
        "use crate::Through;",
        "#[cfg(not(test))] use crate::High;",
    ] {
        assert!(reaches_up(source), "{source}");
    }
}

#[test]
fn tests_comments_and_other_names_do_not_count() {
    for source in [
        "/// See [`crate::High`].\nstruct Low;",
        "#[cfg(test)] mod tests;",
        "#[cfg(test)] use crate::High;",
        "impl Low { #[cfg(test)] fn f(_: crate::High) {} }",
        "mod high {} mod deep { use super::high; }",
        "use other::high::High;",
        "use crate::{Foreign, Plain};",
        "const TEXT: &str = \"crate::high\";",
    ] {
        assert!(!reaches_up(source), "{source}");
    }
}

#[test]
fn a_cycle_gives_the_place_of_each_step() -> Result<()> {
    let found = cycles_in(&[
        ("lib.rs", "mod a; mod b; mod c; mod outside { use crate::a; }"),
        ("a.rs", "\nuse crate::b::{One, Two};"),
        ("b/mod.rs", "mod part;"),
        ("b/part.rs", "use crate::c::C;"),
        ("c.rs", "fn f() {\n\n    super::a::g()\n}"),
    ])?;
    let expected = "an import cycle
  a -> b: a.rs:2 names `crate::b::One` (and 1 more)
  b -> c: b/part.rs:1 names `crate::c::C`
  c -> a: c.rs:3 names `super::a::g`";
    assert_eq!(found.concat().replace('\\', "/"), expected);
    Ok(())
}

#[test]
fn a_glob_that_would_hide_imports_is_refused() {
    for root in ["mod a {} pub use a::*;", "mod a { use super::*; }"] {
        let error = cycles_in(&[("lib.rs", root)]).expect_err(root).to_string();
        assert!(error.starts_with("lib.rs:1: a glob"), "{error}");
    }
}

#[test]
fn a_crate_depends_only_on_those_below_it() -> Result<()> {
    let package = |name, needs: &[&str]| {
        let dependencies: Vec<_> = needs.iter().map(|name| json!({"name": name})).collect();
        serde_json::from_value(json!({"name": name, "dependencies": dependencies, "targets": []}))
    };
    let packages = [package("dps-game", &["dps-nbt", "serde", "dps-world"])?, package("dps-new", &[])?];
    let problems = crates::misplaced(&packages);
    assert_eq!(problems.len(), 2);
    assert_eq!(problems[0], "dps-game depends on dps-world, which is above it");
    assert!(problems[1].starts_with("dps-new has no place"));
    Ok(())
}
