//! What fails leaves things as they were.

use std::fs;

use serde_json::{Value, json};

use super::harness::{Pack, dps};

#[test]
fn a_failed_create_reload_fixture_or_import_changes_nothing() {
    let pack = Pack::new().function("main", "return 1");
    let mut server = pack.serve();
    server.run("summon pig");
    let before = server.result("snapshot", Value::Null);

    pack.write("save/region/r.0.0.mca", [0xFF; 9000]);
    pack.write("data/t/function/main.mcfunction", "return 2");
    pack.write("pack.mcmeta", "{");
    let scores = json!([{"target": "#a", "objective": "new", "value": 1}]);
    let bad_entity = json!({"gameTime": 9, "scores": scores, "entities": [{"type": "cow"}, {"type": "pgi"}]});
    let bad_save = json!({"gameTime": 9, "save": {"path": pack.path().join("save"), "chunks": [[0, 0]]}});
    for (method, params, words) in [
        ("createSandbox", json!({"packs": [pack.path()]}), "invalid JSON"),
        ("createSandbox", json!({"version": "1.7.10"}), "1.7.10"),
        ("reload", Value::Null, "invalid JSON"),
        ("resetWorld", Value::Null, "invalid JSON"),
        ("applyWorldFixture", json!({"world": bad_entity}), "pgi"),
        ("applyWorldFixture", json!({"world": bad_save}), "chunk 0 0"),
    ] {
        server.refuses(method, params, words);
        assert_eq!(server.result("snapshot", Value::Null), before, "{method}");
    }
    assert_eq!(server.run("function t:main")["returnValue"], 1);
}

#[test]
fn a_report_replaces_its_file_and_never_writes_into_it() {
    let pack = Pack::new().file("data/t/test/a.mcfunction", "say a");
    let run = |flag| vec!["run", "--pack", ".", "--command", "say a", flag];
    let runs =
        ["--snapshot-file", "--report-file", "--trace-file", "--outputs-file", "--coverage-file"].map(run);
    for (index, arguments) in runs.into_iter().chain([vec!["test", "--junit"]]).enumerate() {
        let report = pack.write(&format!("out{index}/report"), "");
        // It stands for a reader that has the old file open.
        let reader = pack.path().join(format!("reader{index}"));
        fs::hard_link(&report, &reader).unwrap();
        let output = dps(&arguments).arg(&report).current_dir(pack.path()).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        assert_eq!(fs::read_to_string(reader).unwrap(), "", "{arguments:?}");
        assert_ne!(fs::read_to_string(&report).unwrap(), "");
        assert_eq!(fs::read_dir(report.parent().unwrap()).unwrap().count(), 1);
    }
}
