//! A file that does not load fails the run.

use snapbox::{assert_data_eq, str};

use crate::project::Project;

fn broken() -> Project {
    Project::pack().function("broken", "give @s minecraft:emerlad").test("a", "succeed")
}

#[test]
fn a_function_that_does_not_load_fails_a_run_whose_tests_pass() {
    assert_data_eq!(
        broken().dps("test", 1),
        str![[r#"
running 1 test on 26.2
  PASS demo:a

error[syntax]: unknown item `minecraft:emerlad`
 --> data/demo/function/broken.mcfunction:1:9
  |
1 | give @s minecraft:emerlad
  |         ^^^^^^^^^^^^^^^^^
  |
  = note: `demo:broken` does not load, so none of its lines runs
  = help: did you mean `minecraft:emerald`?

FAILED: 1 test passed, 1 file did not load

"#]]
    );
}

#[test]
fn an_allowed_file_is_counted() {
    let printed = broken().dps("test --allow syntax:demo:broken", 0);
    assert!(printed.ends_with("accepted: 1 file that did not load\nok: 1 test passed\n"), "{printed}");
}

#[test]
fn so_does_any_other_file() {
    let files = [
        ("data/demo/predicate/a.json", "{"),
        ("data/demo/predicate/past_our_limit.json", &"[".repeat(200)),
        ("data/demo/tags/function/a.json", r#"{"values": ["demo:absent"]}"#),
        ("data/demo/test/unselected.mcfunction", "asert entity @s"),
    ];
    for (file, text) in files {
        let printed = Project::pack().test("a", "succeed").file(file, text).dps("test demo:a", 1);
        assert!(printed.contains(file) && printed.ends_with(", 1 file did not load\n"), "{printed}");
    }
}

#[test]
fn the_packs_of_a_manifest_must_load_too() {
    let manifest = r#"{"packs": ["."], "assertions": [{"entityCount": {"type": "pig", "equals": 0}}]}"#;
    let project = broken().file("a.dps.json", manifest);
    assert!(project.dps("test a.dps.json", 1).ends_with("FAILED: 1 test passed, 1 file did not load\n"));
}

#[test]
fn no_test_passes_in_a_world_that_would_not_open() {
    let project =
        Project::pack().file("data/demo/dimension/a.json", "{").test("a", "succeed").test("b", "succeed");
    assert_data_eq!(
        project.dps("test", 1),
        str![[r#"
running 2 tests on 26.2
  FAIL demo:a
  FAIL demo:b

--- FAIL demo:a, and 1 more test for the same reason

error[broken-world]: the world does not open, because this dimension file is broken: invalid JSON: this object is not closed
 --> data/demo/dimension/a.json:1:1
  |
1 | {
  | ^

rerun: dps test --filter demo:a

FAILED: 0 tests passed, 2 failed, 1 file did not load

"#]]
    );
}
