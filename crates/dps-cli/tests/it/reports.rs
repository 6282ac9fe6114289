//! The files and annotations of `dps test`.

use snapbox::{IntoData, assert_data_eq, str};

use crate::project::Project;

fn half_covered() -> Project {
    Project::pack()
        .function(
            "pick",
            "# <b>Picks</b>\nexecute if score #x n matches 1 \\\n  run return 1\nsay <script>\nsay two",
        )
        .function("unused", "say never")
        .test("a", "scoreboard players set #x n 1\nfunction demo:pick")
        .test("b", "scoreboard players set #x n 1\nfunction demo:pick")
}

#[test]
fn junit_has_one_case_for_each_test() {
    let project = Project::pack()
        .test("bad", "fail \"<a> & \\u001b[31m]]>\"")
        .test("good", "log \"hello\"")
        .test("maybe", "# @optional\nfail \"later\"");
    project.dps("test --junit out/junit.xml", 1);
    let xml = project.read("out/junit.xml");
    let without_times: String = xml
        .split(" time=\"")
        .enumerate()
        .map(|(index, part)| match index {
            0 => part,
            _ => part.split_once('"').unwrap().1,
        })
        .collect();
    assert_data_eq!(without_times, str![[r#"
<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="dps" tests="3" skipped="1" failures="1" errors="0">
    <testsuite name="26.2" tests="3" skipped="1" errors="0" failures="1">
        <testcase name="demo:bad" classname="demo">
            <failure message="&lt;a&gt; &amp; ]]&gt;" type="ASSERTION_FAILED">error[test-failed]: &lt;a&gt; &amp; \u{1b}[31m]]&gt;
 --&gt; data/demo/test/bad.mcfunction:1:1
  |
1 | fail &quot;&lt;a&gt; &amp; \u001b[31m]]&gt;&quot;
  | ^^^^^^^^^^^^^^^^^^^^^^^^^^
  |
  =     tick: 0

rerun: dps test --filter demo:bad</failure>
        </testcase>
        <testcase name="demo:good" classname="demo">
            <system-out>hello</system-out>
        </testcase>
        <testcase name="demo:maybe" classname="demo">
            <skipped message="optional, and failed: later" type="ASSERTION_FAILED">error[test-failed]: later
 --&gt; data/demo/test/maybe.mcfunction:2:1
  |
2 | fail &quot;later&quot;
  | ^^^^^^^^^^^^
  |
  =     tick: 0

rerun: dps test --filter demo:maybe</skipped>
        </testcase>
    </testsuite>
</testsuites>

"#]].raw());
}

#[test]
fn coverage_counts_the_shared_load_once() {
    let project = half_covered();
    assert_data_eq!(
        project.dps("test -q --lcov lcov.info", 0),
        str![[r#"
running 2 tests on 26.2

coverage       functions  lines      %  conditions  missed lines
demo                 2/3    2/5  40.0%         1/1
  demo:pick          1/1    1/3  33.3%         1/1  4-5
  demo:unused        0/1    0/1   0.0%         0/0  1
total                2/3    2/5  40.0%         1/1

LCOV report written: lcov.info
ok: 2 tests passed

"#]]
    );
    assert_data_eq!(
        project.read("lcov.info"),
        str![[r#"
TN:
SF:data/demo/function/load.mcfunction
FN:1,demo:load
FNDA:1,demo:load
FNF:1
FNH:1
DA:1,1
LF:1
LH:1
end_of_record
TN:
SF:data/demo/function/pick.mcfunction
FN:2,demo:pick
FNDA:2,demo:pick
FNF:1
FNH:1
BRDA:2,0,0,2
BRDA:2,0,1,0
BRF:2
BRH:1
DA:2,2
DA:4,0
DA:5,0
LF:3
LH:1
end_of_record
TN:
SF:data/demo/function/unused.mcfunction
FN:1,demo:unused
FNDA:0,demo:unused
FNF:1
FNH:0
DA:1,0
LF:1
LH:0
end_of_record

"#]]
    );
}

#[test]
fn a_coverage_minimum_fails_the_run() {
    let project = half_covered();
    assert!(
        project.dps("test --min-coverage 41", 1).contains("line coverage is 40.0%, below the minimum of 41%")
    );
    project.dps("test --min-coverage 40", 0);
    project.dps("test --min-function-coverage 100 --coverage-exclude demo:unused", 0);
    project.dps("test --min-coverage 101", 2);
}

#[test]
fn html_marks_each_line_and_keeps_pack_text_as_text() {
    let project = half_covered();
    project.dps("test --html site", 0);
    assert!(project.read("site/index.html").contains(r#"<a href="namespace-demo.html">demo</a>"#));
    let page = project.read("site/namespace-demo.html");
    for row in [
        r#"<tr class="muted"><td>1</td><td></td><td># &lt;b&gt;Picks&lt;/b&gt;</td>"#,
        r#"<tr class="hit"><td>2</td><td>2 of 2×</td>"#,
        r#"<tr class="hit"><td>3</td><td></td>"#,
        r#"<tr class="missed"><td>4</td><td>0×</td><td>say &lt;script&gt;</td>"#,
    ] {
        assert!(page.contains(row), "{row}");
    }
}

#[test]
fn annotations_point_at_the_test_and_keep_pack_text_on_one_line() {
    let project = Project::pack()
        .function("give_up", "fail \"100%\\n::warning::forged\"")
        .test("a", "say first\nfunction demo:give_up");
    let output = project.command("test").env("GITHUB_ACTIONS", "true").output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let commands: Vec<_> = printed.lines().filter(|line| line.trim_start().starts_with("::")).collect();
    assert_data_eq!(
        commands.join("\n"),
        str!["::error file=data/demo/test/a.mcfunction,line=2,title=demo%3Aa::100%25%0A::warning::forged"]
    );
}
