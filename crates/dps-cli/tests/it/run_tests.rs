//! The protocol's `runTests`.

use serde_json::{Value, json};

use crate::project::Project;

#[test]
fn tests_run_from_paths_or_from_the_open_sandbox_with_its_edits() {
    let project = Project::pack()
        .function("set", "scoreboard players set #x n 1")
        .test("a", "function demo:set\nassert score #x n matches 1")
        .test("b", "succeed");
    let requests = [
        ("runTests", json!({"paths": ["."]})),
        ("createSandbox", json!({"packs": ["."]})),
        ("upsertFunctionSource", json!({"id": "demo:set", "text": "scoreboard players set #x n 2"})),
        ("runTests", json!({"filter": ["demo:a"]})),
        ("runTests", json!({"filter": ["other:*"]})),
    ];
    let answers = serve(&project, &requests);
    let answer = |id: usize| &answers[id];

    assert_eq!((&answer(0)["result"]["passed"], &answer(0)["result"]["total"]), (&json!(true), &json!(2)));
    let edited = &answer(3)["result"]["tests"][0];
    assert_eq!((&edited["verdict"], &edited["line"]), (&json!("failed"), &json!(2)), "{answers:?}");
    assert_eq!(edited["failures"][0]["code"], "ASSERTION_FAILED");
    assert_eq!(answer(4)["error"]["code"], "INPUT_FORMAT");
}

#[test]
fn the_verdicts_are_those_of_the_command_line() {
    let project = Project::pack().test("a", "locate biome plains").function("broken", "sya hi");
    let requests = [
        ("runTests", json!({"paths": ["."]})),
        ("runTests", json!({"paths": ["."], "unsupported": "warn", "allow": ["syntax"]})),
        ("createSandbox", json!({"packs": ["."], "unsupported": "error"})),
        ("runTests", json!({"allow": ["syntax"]})),
    ];
    let answers = serve(&project, &requests);
    let summary = |id: usize| {
        let result = &answers[id]["result"];
        let codes = result["loadErrors"].as_array().into_iter().flatten().map(|error| &error["code"]);
        json!([
            result["passed"],
            result["tests"][0]["verdict"],
            result["inconclusive"],
            codes.collect::<Vec<_>>()
        ])
    };
    assert_eq!(summary(0), json!([false, "inconclusive", 1, ["syntax"]]));
    assert_eq!(answers[0]["result"]["tests"][0]["doubts"][0]["gap"], "asked");
    assert_eq!(summary(1), json!([true, "passed", 0, []]));
    assert_eq!(summary(3), json!([false, "failed", 0, []]));
}

/// The answers, without the greeting.
fn serve(project: &Project, requests: &[(&str, Value)]) -> Vec<Value> {
    let line =
        |(id, (method, params))| format!("{}\n", json!({"id": id, "method": method, "params": params}));
    let input: String = requests.iter().cloned().enumerate().map(line).collect();
    let output = snapbox::cmd::Command::from_std(project.command("serve")).stdin(input).output();
    let printed = output.map(|output| output.stdout).unwrap_or_default();
    serde_json::Deserializer::from_slice(&printed).into_iter().flatten().skip(1).collect()
}
