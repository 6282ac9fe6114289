//! What `run` and `check` store agrees with their exit code, and works from another folder.

use serde_json::Value;

use crate::project::Project;

fn json(project: &Project, file: &str) -> Value {
    serde_json::from_str(&project.read(file)).expect("JSON")
}

#[test]
fn the_report_of_a_run_agrees_with_its_exit_code() {
    let project =
        Project::pack().function("warns", "scoreboard players add #a nope 1").file("mine.png", "text");
    let cases = [
        ("-f demo:absent", 3),
        ("-c frobnicate", 2),
        ("-p absent", 2),
        ("--assert score:#a:n==0", 2),
        ("--assert predicate:demo:absent", 3),
        ("--assert {world:{seed:0,sed:1}}", 2),
        ("--assert world:seed=1", 1),
        ("--trace-filter success=maybe", 2),
        ("--screenshot-file mine.png", 2),
        ("--screenshot-file s.png --camera-player Nobody", 3),
        ("--max-snapshot-bytes 10", 3),
        ("-f demo:warns --deny-warnings", 1),
        ("--assert entity:zombi=0 --deny-warnings", 1),
        ("--min-coverage 100 --coverage-include dmeo:*", 1),
    ];
    for (flags, code) in cases {
        project.dps("run -p . --report-file r.json", 0);
        assert_eq!(json(&project, "r.json")["passed"], true);
        project.dps(&format!("run -p . --report-file r.json {flags}"), code);
        let report = json(&project, "r.json");
        assert!(report["passed"] == false && report["assertionFailures"][0].is_string(), "{flags}");
        assert!(report["snapshot"].is_object() && report["error"].is_object() == (code > 1), "{flags}");
    }
}

#[test]
fn the_reports_of_a_check_agree_with_its_exit_code() {
    let project = Project::pack().file("good.json", "{packs: ['.']}");
    let cases = [
        ("steps: [{function: 'demo:absent'}]}", "", 3),
        ("steps: [", "", 2),
        ("assertion: []}", "", 2),
        ("author: 'me'}", " --strict", 2),
        ("author: 'me'}", " --deny-warnings", 1),
        ("}", " --min-coverage 100 --coverage-include dmeo:*", 1),
        ("}", " absent.json", 2),
    ];
    for (rest, flags, code) in cases {
        let check = "check --report-file r.json --coverage-file c.json good.json";
        project.dps(check, 0);
        project.write("bad.json", &format!("{{packs: ['.'], {rest}"));
        project.dps(&format!("{check} bad.json{flags}"), code);
        for entries in [json(&project, "r.json"), json(&project, "c.json")] {
            let last = entries.as_array().and_then(|entries| entries.last()).expect("an entry");
            assert_eq!(last["passed"], false, "{rest}{flags}");
        }
    }
    project.write("bad.json", "{packs: ['.'], assertion: []}");
    project.dps("check bad.json --allow unknown-key", 0);
}

/// It has a pack for another version, a function file and a snapshot among its outputs, since each holds a path.
fn recorder() -> Project {
    let steps = "packs: ['.'], version: '26.1', steps: [{function: 'demo:f'}, {mcfunction: 'x.mcfunction'}, {snapshot: true}";
    Project::pack()
        .function("f", "say hi\nlocate biome plains\nfunction demo:load\nfunction demo:broken")
        .function("broken", "sya hi")
        .file("x.mcfunction", "say there")
        .file("record.json", &format!("{{{steps}, {{snapshot: 'golden.json'}}]}}"))
        .file(
            "compare.json",
            &format!("{{{steps}], assertions: [{{snapshot: {{equalsFile: 'golden.json'}}}}]}}"),
        )
}

#[test]
fn a_snapshot_is_the_same_in_any_folder() {
    let stored = [recorder(), recorder()].map(|project| {
        project.dps("check record.json", 0);
        project.dps("run -p . -f demo:f --mcfunction x.mcfunction --snapshot-file s.json", 0);
        project.dps("check compare.json", 0);
        [project.read("golden.json"), project.read("s.json")]
    });
    assert!(stored[0] == stored[1]);
    assert!(stored[0][1].contains(r#""file": "data/demo/function/f.mcfunction""#));
}

#[test]
fn a_golden_file_with_the_paths_of_another_machine_compares_by_the_rest() {
    let project = recorder();
    project.dps("check record.json", 0);
    let golden = project.read("golden.json");
    project.write("now.json", &golden);
    // In the text of the recorded snapshot, the same is escaped once more.
    let place = |root: &str, escaped: &str| {
        golden
            .replace(r#""file": ""#, &format!(r#""file": "{root}"#))
            .replace(r#"\"file\": \""#, &format!(r#"\"file\": \"{escaped}"#))
    };
    for old in
        [place("/home/ada/data/shop/", "/home/ada/data/shop/"), place(r"C:\\shop\\", r"C:\\\\shop\\\\")]
    {
        project.write("golden.json", &old);
        project.dps("check compare.json", 0);
        project.dps("diff --check golden.json now.json", 0);
        project.write("golden.json", &old.replace("function/f.mcfunction", "function/g.mcfunction"));
        project.dps("check compare.json", 1);
    }
}

#[test]
fn a_traced_queue_is_stored_in_linear_space() {
    let size = |count: usize| {
        let appends: String =
            (0..count).map(|n| format!("data modify storage demo:s a append value {n}\n")).collect();
        let turns =
            "function demo:turn\n".repeat(count) + &"data remove storage demo:s a[0]\n".repeat(count - 100);
        let turn =
            "data modify storage demo:s a append from storage demo:s a[0]\ndata remove storage demo:s a[0]";
        let project = Project::pack().function("f", &(appends + &turns)).function("turn", turn);
        project.dps("run -p . -f demo:f --snapshot-file s.json", 0);
        project.read("s.json").len()
    };
    assert!(size(400) < size(200) * 5 / 2);
}

#[test]
fn a_flag_without_effect_is_named() {
    let printed = Project::pack()
        .dps("run -p . --stdin-mode commands --render-hud --coverage-include x --mcfunction-id a:b", 0);
    for flag in ["stdin-mode", "render-hud", "coverage-include", "mcfunction-id"] {
        assert!(printed.contains(&format!("`--{flag}` has no effect without")), "{printed}");
    }
    let project = Project::empty()
        .file("none.txt", "# later")
        .file("w.json", "{extends: 'v.json'}")
        .file("v.json", "{sed: 1}");
    assert!(project.dps("run --assert-file none.txt", 2).contains("has no assertion"));
    assert!(project.dps("run --world w.json", 2).contains("did you mean `seed`?"));
}
