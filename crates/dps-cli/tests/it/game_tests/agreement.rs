//! Every report agrees with the exit code, and none replaces a file of the user's.

use crate::project::Project;

fn passing() -> Project {
    Project::pack().function("unused", "say 1").test("a", "succeed")
}

/// Whether the JUnit report and the annotations of a run each have a failure.
fn reports_of(project: &Project, flags: &str, code: i32) -> (bool, bool) {
    let printed = project.dps(format!("test --junit j.xml --annotations github {flags}").trim_end(), code);
    let xml = project.read("j.xml");
    (
        xml.contains("<failure") || xml.contains("<error"),
        printed.contains("\n::error ") || printed.starts_with("::error "),
    )
}

#[test]
fn whatever_fails_the_run_fails_the_reports() {
    let teardown = passing()
        .function("down", "say 1\nsay 2\nsay 3\nsay 4")
        .file("data/demo/test_environment/e.json", r#"{"type": "function", "teardown": "demo:down"}"#)
        .test("a", "# @environment demo:e\nsucceed");
    let busy = passing().file("data/minecraft/tags/function/tick.json", r#"{"values": ["demo:unused"]}"#);
    let runs = [
        (passing().test("b", "locate biome plains"), ""),
        (passing().function("broken", "sya hi"), ""),
        (passing().test("b", "scoreboard players add #x absent 1"), "--deny-warnings"),
        (passing(), "--minimum-line-coverage 100"),
        (busy, "--max-commands-per-tick 0"),
        (teardown, "--max-commands 3"),
    ];
    for (index, (project, flags)) in runs.iter().enumerate() {
        assert_eq!(reports_of(project, flags, 1), (true, true), "run {index}");
    }
    let optional = passing().test("b", "# @optional\nfail").test("c", "# @optional\nlocate biome plains");
    assert_eq!(reports_of(&optional, "", 0), (false, false));
}

#[test]
fn bad_input_leaves_no_green_report_behind() {
    let project = passing();
    assert_eq!(reports_of(&project, "", 0), (false, false));
    assert_eq!(reports_of(&project, "--filter other:*", 2), (true, true));
}

#[test]
fn junit_has_only_characters_that_xml_allows() {
    let project = Project::pack().test("a", "log \"a \\uffff\"\nfail \"b \\ufffe\"");
    project.dps("test --junit j.xml", 1);
    let xml = project.read("j.xml");
    assert!(xml.contains("a \u{fffd}") && !xml.contains(['\u{fffe}', '\u{ffff}']), "{xml}");
}

#[test]
fn a_report_replaces_only_an_earlier_report() {
    let project =
        passing().file("docs/index.html", "<h1>Mine</h1>").file("notes.txt", "mine").function("empty", "");
    let empty = "data/demo/function/empty.mcfunction";
    for flags in ["--html docs", "--lcov notes.txt", "--junit pack.mcmeta", &format!("--junit {empty}")] {
        assert!(project.dps(&format!("test {flags}"), 2).contains("will not be written"), "{flags}");
    }
    assert_eq!([project.read("docs/index.html"), project.read("notes.txt")], ["<h1>Mine</h1>", "mine"]);
    assert_eq!(project.read(empty), "");
    for _ in 0..2 {
        project.dps("test --html pages --lcov lcov.info --junit j.xml", 0);
    }
}

#[test]
fn failing_fast_measures_the_same_on_any_number_of_threads() {
    let slow = Project::pack().test("a", "# @timeout 90000\nawait delay 80000t\nfail");
    let project = (0..8).fold(slow, |project, index| {
        project
            .function(&format!("f{index}"), "say 1")
            .test(&format!("b{index}"), &format!("function demo:f{index}"))
    });
    let run = |jobs| project.dps(&format!("test --fail-fast --coverage --profile -j {jobs}"), 1);
    assert_eq!(run(1), run(4));
}
