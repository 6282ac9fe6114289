//! Loading, listing, linting and reloading packs.

use std::fs;
use std::path::Path;

use datapack_sandbox::{DiagnosticCode, ErrorCode, FunctionSource, Sandbox, Version, find_packs};

use super::{code, run, texts, with_functions};
use crate::pack::TestPack;

fn write(root: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        let path = root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

const FOR_1_21_4: (&str, &str) = ("pack.mcmeta", r#"{"pack": {"description": "", "pack_format": 61}}"#);
const MAIN: &str = "data/t/function/main.mcfunction";

fn invocations(sandbox: &Sandbox) -> Vec<u64> {
    sandbox
        .coverage(&Default::default())
        .unwrap()
        .functions
        .iter()
        .map(|function| function.invocations)
        .collect()
}

#[test]
fn later_packs_win_and_sources_win_over_them() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder.path().join("a"), &[FOR_1_21_4, (MAIN, "say a")]);
    write(&folder.path().join("b"), &[FOR_1_21_4, (MAIN, "say b")]);
    let packs = find_packs(folder.path()).unwrap();
    assert_eq!(Version::declared_by(&packs[0]).unwrap(), [Version::find("1.21.4").unwrap()]);

    let mut sandbox = Sandbox::builder().packs(packs).version_from_packs().build().unwrap();
    sandbox.run_function("t:main").unwrap();
    assert_eq!(sandbox.resource_summary().overridden_resources, 1);
    sandbox.upsert_function(FunctionSource::text("t:main", "say c").labelled("<cell>")).unwrap();
    sandbox.run_function("t:main").unwrap();
    assert_eq!((sandbox.version(), texts(&sandbox)), ("1.21.4", vec!["b", "c"]));

    let index = sandbox.resources();
    assert_eq!(index.iter().map(|entry| entry.active).collect::<Vec<_>>(), [false, false, true]);
    assert_eq!(
        (index[1].overridden_by.as_deref(), index[2].overrides.as_ref()),
        (Some("<cell>"), Some(&index[1].file))
    );
    let summary = sandbox.resource_summary();
    assert_eq!((summary.functions, summary.resource_index, summary.overridden_resources), (1, 3, 2));
}

#[test]
fn a_pack_for_another_version_loads_with_one_warning_output() {
    let sandbox = TestPack::new("1.21.4").builder().version("1.21.5").build().unwrap();
    assert!(sandbox.outputs().map(|output| output.command).eq(["datapack load"]));
    assert!(sandbox.warnings().map(|warning| warning.code).eq([DiagnosticCode::VersionMismatch]));
}

#[test]
fn bad_inputs_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    for builder in [
        Sandbox::builder().version("1.8"),
        Sandbox::builder().pack(folder.path().join("absent")),
        Sandbox::builder().game_data(folder.path().join("absent.jar")),
        Sandbox::builder().function(FunctionSource::file("t:folder", folder.path())),
        with_functions(&[("Not:Valid", "")]),
        with_functions(&[("twice", ""), ("minecraft:twice", "")]),
    ] {
        assert_eq!(code(builder.build()), Some(ErrorCode::InputFormat));
    }
}

#[test]
fn game_data_supplies_loot_and_english_and_stays_out_of_the_index() {
    let game = tempfile::tempdir().unwrap();
    let table = r#"{"pools": [{"rolls": 1, "entries": [{"type": "item", "name": "flint"}]}]}"#;
    let english = r#"{"demo.greeting": "Hello, %s"}"#;
    write(
        game.path(),
        &[
            ("data/minecraft/loot_table/blocks/gravel.json", table),
            ("assets/minecraft/lang/en_us.json", english),
        ],
    );
    let mut sandbox = Sandbox::builder().game_data(game.path()).build().unwrap();
    assert_eq!(
        sandbox.generate_loot("blocks/gravel", "empty", None, 1).unwrap()[0].id().as_str(),
        "minecraft:flint"
    );
    run(&mut sandbox, &["tellraw @a {translate:'demo.greeting',with:['you']}"]);
    assert_eq!((texts(&sandbox), sandbox.resources().len()), (vec!["Hello, you"], 0));
}

#[test]
fn a_reload_keeps_the_world_the_checkpoints_and_the_coverage_of_unchanged_functions() {
    let pack = tempfile::tempdir().unwrap();
    write(
        pack.path(),
        &[FOR_1_21_4, (MAIN, "function t:same"), ("data/t/function/same.mcfunction", "say old")],
    );
    let mut sandbox = Sandbox::builder().version("1.21.4").pack(pack.path()).build().unwrap();
    sandbox.run_function("t:main").unwrap();
    sandbox.save_checkpoint("kept").unwrap();

    write(pack.path(), &[(MAIN, "say new"), ("data/t/function/first.mcfunction", "")]);
    sandbox.reload().unwrap();
    assert_eq!(invocations(&sandbox), [0, 0, 1]);
    sandbox.restore_checkpoint("kept").unwrap();

    write(pack.path(), &[(MAIN, "say never"), ("pack.mcmeta", "{")]);
    assert_eq!(code(sandbox.reload()), Some(ErrorCode::InputFormat));
    sandbox.run_function("t:main").unwrap();
    assert_eq!(texts(&sandbox), ["old", "new"]);
}

#[test]
fn an_upsert_reaches_old_callers_and_lasts_through_a_reload() {
    let mut sandbox = with_functions(&[("t:main", "function t:macro {a:1}"), ("t:macro", "$say old $(a)")])
        .build()
        .unwrap();
    let fork = sandbox.fork();
    sandbox.run_function("t:main").unwrap();
    for (id, text) in
        [("t:main", "# The same lines.\nfunction t:macro {a:1}"), ("t:macro", "say new\n$say $(a)")]
    {
        assert_eq!(sandbox.upsert_function(FunctionSource::text(id, text)).unwrap(), []);
    }
    assert_eq!(invocations(&sandbox), [0, 1]);
    sandbox.run_function("t:main").unwrap();
    sandbox.reload().unwrap();
    sandbox.run_function("t:main").unwrap();
    assert_eq!(texts(&sandbox), ["old 1", "new", "1", "new", "1"]);
    assert_eq!(fork.function_source("t:macro").unwrap().source, "$say old $(a)");
}

#[test]
fn a_function_that_does_not_parse_reports_until_it_is_mended() {
    let mut sandbox = Sandbox::builder().build().unwrap();
    let problems = sandbox.upsert_function(FunctionSource::text("t:main", "# Note.\nsya hi")).unwrap();
    assert_eq!((problems[0].code, problems[0].line), (DiagnosticCode::Syntax, Some(2)));
    assert_eq!(code(sandbox.run_function("t:main")), Some(ErrorCode::InputFormat));
    assert_eq!(sandbox.function_source("t:main").unwrap().source, "sya hi");
    sandbox.upsert_function(FunctionSource::text("t:main", "say hi")).unwrap();
    assert_eq!(sandbox.warnings().count(), 0);
}

#[test]
fn missing_references_are_listed_until_an_upsert_supplies_them() {
    let advancement = r#"{"criteria": {"a": {"trigger": "impossible"}}, "rewards": {"function": "t:prize", "loot": ["t:chest"]}}"#;
    let pack = TestPack::new("26.2")
        .file("data/minecraft/tags/function/load.json", r#"{"values": ["t:load"]}"#)
        .file("data/t/advancement/root.json", advancement);
    let mut sandbox = pack.builder().build().unwrap();
    let missing = |sandbox: &Sandbox| -> Vec<_> {
        sandbox.resource_summary().missing_references.iter().map(ToString::to_string).collect()
    };
    let chest = "advancement t:root rewards.loot -> loot_table t:chest";
    let prize = "advancement t:root rewards.function -> function t:prize";
    assert_eq!(missing(&sandbox), ["#minecraft:load -> function t:load", prize, chest]);
    for id in ["t:load", "t:prize", "t:other"] {
        sandbox.upsert_function(FunctionSource::text(id, "say hi")).unwrap();
        missing(&sandbox);
    }
    assert_eq!((missing(&sandbox), sandbox.resource_summary().functions), (vec![chest.to_owned()], 3));
    assert_eq!(sandbox.tag_members("function", "#load").unwrap()[0].as_str(), "t:load");
    assert_eq!(sandbox.resource_text("advancement", "t:root").unwrap(), advancement);
}

#[test]
fn lint_points_at_each_callee_that_does_not_exist() {
    let lines = [
        "function t:main {n:1}",
        "execute if function t:a run schedule function #t:b 1t",
        "$function t:c {n:$(n)}",
        "$function t:dynamic_$(n)",
        "schedule clear t:harmless",
        "say function t:words",
    ];
    let sandbox = with_functions(&[("t:main", &lines.join("\n"))]).build().unwrap();
    let found = sandbox.lint_with_notes();
    let blamed =
        found.iter().map(|problem| &problem.command.as_ref().unwrap()[problem.span.clone().unwrap()]);
    assert_eq!(blamed.collect::<Vec<_>>(), ["t:a", "#t:b", "t:c"]);
    assert_eq!((found[0].line, found[0].column), (Some(2), Some(21)));
}

#[test]
fn lint_and_completions_follow_an_upsert_and_a_reload() {
    let pack = tempfile::tempdir().unwrap();
    write(pack.path(), &[FOR_1_21_4, (MAIN, "team add red\nexecute as @a \\\n  run function t:helper")]);
    let mut sandbox = Sandbox::builder().version("1.21.4").pack(pack.path()).build().unwrap();
    let seen = |sandbox: &Sandbox| {
        let found = sandbox.lint().into_iter().map(|it| format!("{} {:?}", it.code, it.line.zip(it.column)));
        let teams = sandbox.completions("team join ").suggestions.into_iter().map(|it| it.value);
        found.chain(teams).collect::<Vec<_>>()
    };
    assert_eq!(seen(&sandbox), ["unknown-function Some((3, 16))", "red"]);

    let fork = sandbox.fork();
    sandbox.upsert_function(FunctionSource::text("t:helper", "team add blue\n$sya $(a)")).unwrap();
    assert_eq!(seen(&sandbox), ["macro-argument Some((3, 16))", "macro-syntax Some((2, 2))", "blue", "red"]);
    assert_eq!(seen(&fork), ["unknown-function Some((3, 16))", "red"]);

    write(pack.path(), &[(MAIN, "team add green")]);
    sandbox.reload().unwrap();
    assert_eq!(seen(&sandbox), ["macro-syntax Some((2, 2))", "blue", "green"]);
}

#[test]
fn the_coverage_of_forks_adds_up_and_can_be_reset() {
    let mut sandbox =
        with_functions(&[("t:main", "execute if entity @e[type=pig] run return 1\nsay on")]).build().unwrap();
    let mut forks = [sandbox.fork(), sandbox.fork()];
    run(&mut forks[0], &["summon pig"]);
    for fork in &mut forks {
        fork.run_function("t:main").unwrap();
        sandbox.history_mut().add_coverage_of(fork);
    }
    let report = sandbox.coverage(&Default::default()).unwrap();
    assert!(report.functions[0].lines.iter().map(|line| line.hits).eq([2, 1]));
    sandbox.reset_coverage();
    assert_eq!(invocations(&sandbox), [0]);
}
