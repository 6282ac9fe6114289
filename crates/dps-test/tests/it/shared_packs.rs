//! The manifests of one run load their packs once, and do not see each other.

use datapack_sandbox::{Limits, Result, Version};
use dps_test::{Manifest, RunOptions};
use rayon::prelude::*;
use tempfile::TempDir;

use crate::manifests::folder;

const FUNCTION: &str = "p/data/t/function/f.mcfunction";

fn project(manifests: &[(&str, &str)]) -> TempDir {
    let pack = [
        ("p/pack.mcmeta", r#"{"pack": {"description": "", "min_format": 107, "max_format": 107}}"#),
        (FUNCTION, "say old"),
    ];
    folder(&[&pack, manifests].concat())
}

#[test]
fn packs_are_read_once_for_one_set_of_options() -> Result<()> {
    let rest = "packs: ['p'], steps: [{function: 't:f'}], assertions: [{output: {rawText: 'old', count: 1}}";
    let other =
        format!("{{seed: 7, unsupported: 'error', {rest}, {{world: {{seed: 7}}}}, {{trace: {{}}}}]}}");
    let folder = project(&[("a.json", &format!("{{{rest}, {{world: {{seed: 0}}}}]}}")), ("b.json", &other)]);
    let passes = |name, options: &RunOptions| {
        Ok::<_, datapack_sandbox::Error>(Manifest::load(folder.path().join(name))?.run(options)?.passed())
    };
    let mut options = RunOptions::default();
    assert!(passes("a.json", &options)?);
    std::fs::write(folder.path().join(FUNCTION), "say new").expect("the file is written");
    assert!(passes("b.json", &options)? && passes("a.json", &options)?);
    assert!(!passes("a.json", &options.clone())?);
    options.sandbox = options.sandbox.limits(Limits::default());
    assert!(!passes("a.json", &options)?);
    Ok(())
}

#[test]
fn threads_of_a_pool_wait_for_one_another() -> Result<()> {
    let names: Vec<_> = (0..300).map(|n| format!("p/data/t/function/g{n}.mcfunction")).collect();
    let functions = names.iter().map(|name| (name.as_str(), "say a\nsay b"));
    let folder = project(&functions.chain([("a.json", "{packs: ['p']}")]).collect::<Vec<_>>());
    let (manifest, options) = (Manifest::load(folder.path().join("a.json"))?, RunOptions::default());
    let versions: Vec<_> = Version::all().rev().take(3).collect::<Vec<_>>().repeat(30);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(8).build().expect("threads");
    let run = |version: &Version| {
        manifest.run_version(*version, &options).map(|attempt| attempt.sandbox().version())
    };
    let ran = pool.install(|| versions.par_iter().map(run).collect::<Result<Vec<_>>>())?;
    assert_eq!(ran, versions.iter().map(|version| version.id()).collect::<Vec<_>>());
    Ok(())
}
