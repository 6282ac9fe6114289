//! Which tests run, on which versions and threads.

use snapbox::{assert_data_eq, str};

use super::three_tests;
use crate::project::Project;

#[test]
fn tests_are_selected_by_id_and_dealt_into_shards() {
    let project = three_tests();
    let list = |flags: &str| project.dps(&format!("test --list {flags}"), 0).replace('\n', " ");
    assert_eq!(list("--filter demo:b/*"), "demo:b/one demo:b/two ");
    assert_eq!(list("--filter demo:a *two"), "demo:a demo:b/two ");
    assert_eq!(list("--filter demo:* --skip *one --skip demo:a ."), "demo:b/two ");
    assert_eq!(
        [list("--shard 1/2"), list("--shard 2/2"), list("--shard 4/4")],
        ["demo:a demo:b/two ", "demo:b/one ", ""]
    );
    assert!(project.dps("test --skip *one", 0).ends_with("ok: 2 tests passed, 1 left out\n"));
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let project = (0..24).fold(Project::pack(), |project, number| {
        let text = format!("await delay {}\nexecute store result score #r n run random value 0..9\nassert score #r n matches ..{}", 48 - 2 * number, 12 - number / 2);
        project.test(&format!("t{number}"), &text)
    });
    let project = project.test("t2", "fail \"always\"");
    assert_eq!(project.dps("test -j 1", 1), project.dps("test -j 7", 1));
    assert_eq!(project.dps("test -j 1 --fail-fast", 1), project.dps("test -j 7 --fail-fast", 1));
    assert!(
        three_tests().dps("test --fail-fast", 1).ends_with("FAILED: 1 test passed, 1 failed, 1 not run\n")
    );
}

#[test]
fn every_declared_version_runs_with_its_overlays() {
    let metadata = r#"{"pack": {"description": "", "min_format": 88, "max_format": 94},
        "overlays": {"entries": [{"directory": "new", "min_format": 94, "max_format": 94}]}}"#;
    let project = Project::pack()
        .file("pack.mcmeta", metadata)
        .function("set", "scoreboard players set #x n 1")
        .file("new/data/demo/function/set.mcfunction", "scoreboard players set #x n 2")
        .test("set", "function demo:set\nassert score #x n matches 1");
    assert_data_eq!(
        project.dps("test --version all", 1),
        str![[r#"
running 3 tests on 3 versions
  PASS demo:set [1.21.9]
  PASS demo:set [1.21.10]
  FAIL demo:set [1.21.11]

--- FAIL demo:set [1.21.11]

error[test-failed]: the assertion does not hold
 --> data/demo/test/set.mcfunction:2:1
  |
2 | assert score #x n matches 1
  | ^^^^^^^^^^^^^^^^^^^^^^^^^^^
  |
  = expected: `#x n` to be 1
  =   actual: 2
  =     tick: 0

why:
  - in tick 0, `#x n` became 2
    --> new/data/demo/function/set.mcfunction:1  scoreboard players set #x n 2
    from data/demo/test/set.mcfunction:1

rerun: dps test --version 1.21.11 --filter demo:set

version  passed  failed  result
1.21.9        1       0  ok
1.21.10       1       0  ok
1.21.11       0       1  FAILED

FAILED: 2 tests passed, 1 failed

"#]]
    );
}

#[test]
fn manifests_run_beside_game_tests() {
    let manifest = |expected: i32| {
        format!(
            r##"{{"packs": [".."], "steps": [{{"load": true}}, {{"command": "scoreboard players set #x n 4"}}],
                "assertions": [{{"score": {{"target": "#x", "objective": "n", "equals": {expected}}}}}]}}"##
        )
    };
    let project = Project::pack()
        .test("a", "succeed")
        .file("checks/good.dps.json", &manifest(4))
        .file("checks/wrong.dps.json", &manifest(5));
    assert_data_eq!(
        project.dps("test", 1),
        str![[r##"
running 3 tests on 26.2
  PASS demo:a
  PASS checks/good.dps.json
  FAIL checks/wrong.dps.json

--- FAIL checks/wrong.dps.json

error[ASSERTION_FAILED]: assertion 1 (/assertions/0/score): score #x n expected 5 but was 4
 --> checks/wrong.dps.json:2
  |
2 | "assertions": [{"score": {"target": "#x", "objective": "n", "equals": 5}}]}
  | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^

rerun: dps test --filter checks/wrong.dps.json

FAILED: 2 tests passed, 1 failed

"##]]
    );
    project.dps("test checks/good.dps.json", 0);
    project.dps("test checks --filter checks/good.dps.json", 0);
}

#[test]
fn a_test_is_named_by_its_id_or_its_file() {
    let project = three_tests();
    assert_eq!(project.dps("test --list demo:a demo:b/t*", 0), "demo:a\ndemo:b/two\n");
    assert_eq!(project.dps("test --list data/demo/test/b/one.mcfunction", 0), "demo:b/one\n");
    assert!(
        project
            .dps("test data/demo/test/b/one.mcfunction", 1)
            .contains("rerun: dps test . --filter demo:b/one")
    );
    project.dps("test data/demo/function/load.mcfunction", 2);
}

const NO_PIG: &str = r#""assertions": [{"entityCount": {"type": "pig", "equals": 0}}]"#;
const ONE_PIG: &str = r#""assertions": [{"entityCount": {"type": "pig", "equals": 1}}]"#;

#[test]
fn every_part_of_a_selection_must_take_a_test() {
    let project = three_tests();
    assert!(project.dps("test demo:a demo:b/tow", 2).contains("did you mean `demo:b/two`?"));
    assert!(project.dps("test demo:a demo:b/two --skip *two", 2).contains("leaves out those that match"));
    project.write("data/demo/tests/old.mcfunction", "fail");
    assert!(project.dps("test data/demo/tests/old.mcfunction", 2).contains("would not run"));
}

#[test]
fn a_manifest_beside_a_single_test_runs_too() {
    let project = three_tests()
        .file("checks/named.dps.json", &format!(r#"{{"packs": [".."], {ONE_PIG}}}"#))
        .file("other.dps.json", &format!(r#"{{"packs": ["."], {ONE_PIG}}}"#));
    for words in ["demo:a checks", "data/demo/test/a.mcfunction checks/named.dps.json"] {
        assert_eq!(project.dps(&format!("test --list {words}"), 0), "demo:a\nchecks/named.dps.json\n");
    }
}

#[test]
fn a_test_file_runs_even_if_the_project_lacks_its_pack() {
    let metadata = Project::pack().read("pack.mcmeta");
    let project = Project::empty()
        .file("dps.toml", "packs = ['one']")
        .file("one/pack.mcmeta", &metadata)
        .file("one/data/demo/test/a.mcfunction", "succeed")
        .file("two/pack.mcmeta", &metadata)
        .file("two/data/demo/test/a.mcfunction", "fail \"the named one\"");
    let printed = project.dps("test two/data/demo/test/a.mcfunction", 1);
    assert!(printed.contains("the named one"), "{printed}");
    assert_eq!(project.dps(rerun_of(&printed), 1), printed);
}

#[test]
fn the_version_applies_to_manifests() {
    let project = Project::pack();
    let first_line = |versions: &str, code| {
        project.write("a.dps.json", &format!(r#"{{{versions} "packs": ["."], {NO_PIG}}}"#));
        project.dps("test a.dps.json --version 1.21.4", code).lines().next().unwrap_or_default().to_owned()
    };
    assert_eq!(first_line("", 0), "running 1 test on 1.21.4");
    assert_eq!(first_line(r#""versions": ["1.21.4", "26.2"],"#, 0), "running 1 test on 1.21.4");
    assert!(first_line(r#""version": "26.2","#, 2).contains("is for 26.2, so no test would run on 1.21.4"));
}

#[test]
fn manifests_are_found_among_a_packs_resources() {
    let project =
        three_tests().file("data/demo/test/c.dps.json", &format!(r#"{{"packs": ["../../.."], {NO_PIG}}}"#));
    assert!(project.dps("test --list", 0).contains("data/demo/test/c.dps.json"));
}

#[test]
fn a_setting_that_finds_nothing_is_refused() {
    let project = three_tests().file("dps.toml", "manifests = ['.']");
    assert!(project.dps("test", 2).contains("`manifests` names `.`, which has no manifests"));
}

#[test]
fn the_rerun_line_keeps_what_was_allowed() {
    let project = Project::pack().file("a.dps.json", &format!(r#"{{"note": 1, "packs": ["."], {ONE_PIG}}}"#));
    project.dps(rerun_of(&project.dps("test a.dps.json --allow unknown-key", 1)), 1);
}

fn rerun_of(printed: &str) -> &str {
    printed.lines().find_map(|line| line.strip_prefix("rerun: dps ")).unwrap_or_default()
}
