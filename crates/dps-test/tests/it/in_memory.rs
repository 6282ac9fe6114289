//! A project that is on no disk.

use datapack_sandbox::files::MemoryFiles;
use datapack_sandbox::{Result, TestDialect};
use dps_test::suite::{Selection, Sources, Suite, SuiteOptions, Verdict};

const MANIFEST: &str = "{
    include: 'base.json', world: {extends: 'world.json'},
    steps: [{mcfunction: 'step.mcfunction'}],
    assertions: [{score: {target: '#a', objective: 'n', equals: 3}}, {snapshot: {path: 'gameTime', equalsFile: 'time.json'}}],
}";

#[test]
fn a_suite_reads_everything_from_the_files_that_it_is_given() -> Result<()> {
    let files = MemoryFiles::new();
    let project = [
        ("pack/pack.mcmeta", r#"{"pack": {"description": "", "min_format": 107, "max_format": 107}}"#),
        ("pack/data/t/function/add.mcfunction", "scoreboard players add #a n 1"),
        (
            "pack/data/t/test/a.mcfunction",
            "scoreboard objectives add n dummy\nfunction t:add\nassert score #a n matches 1",
        ),
        ("a.dps.json", MANIFEST),
        ("base.json", "{version: '26.2', packs: ['pack']}"),
        ("world.json", "{gameTime: 7, scores: [{target: '#a', objective: 'n', value: 2}]}"),
        ("step.mcfunction", "function t:add"),
        ("time.json", "7"),
    ];
    project.iter().for_each(|(path, text)| files.insert(format!("/nowhere/{path}"), *text));
    let verdicts = || -> Result<Vec<_>> {
        let sources = Sources::find_in(files.clone(), ["/nowhere"])?;
        let suite = Suite::load(&sources, &Suite::builder(TestDialect::ForVersion), &[])?;
        let report = suite.plan(&Selection::default())?.run(&SuiteOptions::default(), &())?;
        Ok(report.tests.iter().map(|test| test.verdict).collect())
    };
    assert_eq!(verdicts()?, [Verdict::Passed; 2]);
    files.insert("/nowhere/pack/data/t/function/add.mcfunction", "scoreboard players add #a n 5");
    assert_eq!(verdicts()?, [Verdict::Failed; 2]);
    Ok(())
}
